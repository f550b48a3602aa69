"""The commands that copy a pack and check one."""

import re
from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from companion.errors import BadFile
from ui import icons
from ui.cli.games import game_named

if TYPE_CHECKING:
    from companion.engine.rules import Game

app = typer.Typer()

LONGEST_TITLE = 32


@app.command()
def copy_pack(
    game: Annotated[str, typer.Argument(help="The game's short name, such as skies.")],
    name: Annotated[str, typer.Argument(help="What the kiosk is to call the copy.")],
    source: Annotated[Path | None, typer.Option("--from", help="A pack to copy instead of the house pack.")] = None,
) -> None:
    """Copy a pack into the kiosk's folder, where it can be edited and then chosen at set-up."""
    from companion.engine.packs import OwnPacks, house_pack, read_pack
    from companion.files import home, write_whole

    chosen, name = game_named(game), name.removesuffix(".toml")
    if not re.fullmatch(r"\w[\w '&.()-]*", name) or len(name) > LONGEST_TITLE:
        raise typer.BadParameter(f"A pack's name is up to {LONGEST_TITLE} letters, digits, spaces and hyphens.")
    read_pack(chosen, source)
    path = OwnPacks(chosen, home()).path_for(name)
    try:
        if path.exists():
            raise BadFile(f"The pack {path} is already there, and has been left alone.")
        write_whole(path, (source or house_pack(chosen)).read_bytes())
    except OSError as error:
        raise BadFile(f"The pack {path} cannot be written: {error.strerror}.") from error
    print(path)
    typer.echo(f"Edit it, try it with `companion check-pack`, and choose “{name}” when you set up a game.", err=True)


@app.command()
def check_pack(
    file: Annotated[Path, typer.Argument(help="The pack.")],
    game: Annotated[str | None, typer.Option(help="Whose pack it is, if its contents do not tell.")] = None,
    games: Annotated[int, typer.Option(min=0, max=10_000, help="How many games bots play with it.")] = 12,
) -> None:
    """Say whether a pack can be played, or else where it is wrong."""
    import logging
    from itertools import cycle

    import msgspec

    from companion.engine.packs import read_pack
    from companion.engine.playtest import fault_in_play, tables
    from companion.engine.words import listed

    chosen = game_named(game) if game else _game_of(file)
    pack = read_pack(chosen, file)
    # A rule that fails is told of in one sentence, below.
    logging.getLogger("companion").addHandler(logging.NullHandler())
    for number, setup in zip(range(games), cycle(tables(chosen)), strict=False):
        if fault := fault_in_play(chosen, pack, setup, str(number)):
            raise BadFile(f"The pack {file} reads well but cannot be played: {fault}.")
    contents = msgspec.to_builtins(pack)
    print(f"{file} is a sound pack for {chosen.title}.")
    if section_counts := list(_counts(contents)):
        print(f"It has {listed(section_counts)}.")
    if games:
        print(f"Bots played {games} games with it, and finished them all." if games > 1 else "Bots finished a game.")
    for icon in sorted(set(_icons(contents)) - set(icons.codes())):
        print(f"There is no icon called {icon!r}, so a question mark will be shown.")


def _game_of(file: Path) -> "Game":
    """The game whose pack has the most sections in common with this file."""
    from companion.files import parse_toml, reading
    from companion.games import GAMES

    with reading(file, "pack") as text:
        if not (sections := parse_toml(text).keys()):
            raise ValueError("it is empty")
    shared = {name: len(sections & getattr(game.pack_type, "__struct_fields__", ())) for name, game in GAMES.items()}
    best, *others = (name for name, count in shared.items() if count == max(shared.values()))
    if others:
        raise BadFile(f"The pack {file} does not look like any one game's; name the game with --game.")
    return GAMES[best]


def _counts(contents: dict[str, Any]) -> Iterator[str]:
    for section, entries in contents.items():
        if isinstance(entries, tuple) and entries and isinstance(entries[0], dict):
            count, label = sum(entry.get("copies", 1) for entry in entries), section.replace("_", " ")
            yield f"1 entry in {label}" if count == 1 else f"{count} {label}"


def _icons(contents: dict[str, Any]) -> Iterator[str]:
    for entries in contents.values():
        if isinstance(entries, tuple):
            yield from (entry["icon"] for entry in entries if isinstance(entry, dict) and "icon" in entry)
