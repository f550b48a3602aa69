"""The commands that list, export and import games. They print only what the shared screen shows."""

import sys
from datetime import datetime
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from companion.errors import BadFile

if TYPE_CHECKING:
    from companion.engine.catalogue import Catalogue
    from companion.engine.shelf import Shelf

app = typer.Typer()


def _open_shelf() -> "Shelf":
    from companion.engine.shelf import Shelf
    from companion.files import home
    from companion.games import GAMES
    from companion.permissions import restrict_data_directory

    restrict_data_directory(home())
    return Shelf(home() / "saves", GAMES, lambda warning: print(_plain(warning), file=sys.stderr))


def _catalogue() -> "Catalogue":
    from companion.engine.catalogue import Catalogue

    return Catalogue(_open_shelf()).read()


def _plain(text: str) -> str:
    """Names are typed by people, and must not steer the terminal."""
    return "".join(letter if letter.isprintable() else " " for letter in text)


@app.callback(invoke_without_command=True)
def saves(
    context: typer.Context, as_json: Annotated[bool, typer.Option("--json", help="Print one JSON list.")] = False
) -> None:
    """List, export and import saved games. With no command, it lists them, the last played first."""
    if not context.invoked_subcommand:
        list_saves(as_json)


@app.command("list")
def list_saves(as_json: Annotated[bool, typer.Option("--json", help="Print one JSON list.")] = False) -> None:
    """List the saved games, the last played first."""
    import json

    catalogue = _catalogue()
    for problem in catalogue.problems:
        print(problem, file=sys.stderr)
    if as_json:
        games = [
            {
                "name": record.name,
                "game": record.game,
                "status": record.status,
                "played": datetime.fromtimestamp(record.played).astimezone().isoformat(timespec="seconds"),
                "players": record.player_names,
                "result": record.result or None,
                "winners": [record.player_names[seat] for seat in record.winners],
                "path": str(catalogue.folder / record.file),
            }
            for record in catalogue.records
        ]
        print(json.dumps(games))
        return
    if not catalogue.records:
        print(f"There are no saved games in {catalogue.folder}.")
    width = max((len(record.name) for record in catalogue.records), default=0)
    for record in catalogue.records:
        played, players = f"{datetime.fromtimestamp(record.played):%Y-%m-%d %H:%M}", ", ".join(record.player_names)
        print(_plain(f"{record.name:{width}}  {played}  {record.status:8}  {players}. {record.result}".rstrip()))


@app.command()
def export(
    name: Annotated[str, typer.Argument(help="A game's name as it is listed, or any part that only it has.")],
    to: Annotated[Path, typer.Argument(help="A new file, or a folder.")] = Path(),
) -> None:
    """Copy a game into one file, which another kiosk can import."""
    from companion.engine.transfer import export_save

    catalogue, name = _catalogue(), Path(name).name.removesuffix(".save")
    found = [record for record in catalogue.records if record.name == name]
    found = found or [record for record in catalogue.records if name in record.name]
    if not found:
        unreadable = [problem for problem in catalogue.problems if name in problem]
        raise BadFile(unreadable[0] if unreadable else f"No saved game is called {name!r}; see `companion saves`.")
    if len(found) > 1:
        some = ", ".join(record.name for record in found[:5])
        raise BadFile(f"{len(found)} saved games have {name!r} in their names; give more of the name, as in {some}.")
    (record,) = found
    to = to / f"{record.name}.save" if to.is_dir() else to
    export_save(catalogue.folder / record.file, to, catalogue.shelf.complain)
    print(f"Exported {record.name} to {to}.")
    if not record.result:
        print("The game is not over, and the file holds its secrets: give it only to someone who will not look.")


@app.command("import")
def import_saves(files: Annotated[list[Path], typer.Argument(help="Files that `export` wrote.")]) -> None:
    """Check saves and add them to this kiosk's games, or restore those that were put away. Nothing is replaced."""
    from companion.engine.transfer import import_save

    shelf, refused = _open_shelf(), False
    for file in files:
        try:
            path, new, twin, is_restored = import_save(file, shelf)
        except BadFile as error:
            print(error, file=sys.stderr)
            refused = True
            continue
        if new:
            print(f"Imported {file} as {path.stem}.")
        elif is_restored:
            print(f"Restored {path.stem}, which was put away. It is under Continue again.")
        else:
            print(f"All of {file} is already here, in {path.stem}.")
        if twin:
            print(f"{twin} is the same game at another point, and is kept too.")
    raise typer.Exit(refused)
