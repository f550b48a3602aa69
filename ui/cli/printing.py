"""The command that prints a game's house set."""

from pathlib import Path
from typing import Annotated

import typer

from ui.cli.games import game_named
from ui.printing.papers import Paper

app = typer.Typer()


@app.command("print")
def print_set(
    game: Annotated[str, typer.Argument(help="skies, station, rum or tortuga.")],
    out: Annotated[Path, typer.Option(metavar="FILE", readable=False, help="Where to save the PDF.")],
    paper: Annotated[Paper, typer.Option(case_sensitive=False, help="The size of the paper.")] = Paper.A4,
    pack: Annotated[
        Path | None, typer.Option(metavar="FILE", help="A pack to print; by default the one that the kiosk plays with.")
    ] = None,
) -> None:
    """Write a game's house set as a PDF, to print at actual size."""
    chosen = game_named(game)

    from companion.engine.packs import OwnPacks, read_pack
    from companion.files import home
    from ui.printing.booklet import Booklet

    booklet = Booklet(chosen, read_pack(chosen, pack) if pack else OwnPacks(chosen, home()).read_in_use())
    booklet.save(out, paper)
    typer.echo(f"Wrote {len(booklet.pages)} pages to {typer.format_filename(out)}. Print them at actual size.")
