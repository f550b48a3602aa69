"""The commands that read boards from files."""

from collections.abc import Mapping
from itertools import groupby
from pathlib import Path
from typing import Annotated

import msgspec
import typer

from companion.boards import Cells, SeenTile
from hardware.vision.board.taught import TileSet
from ui.cli.dice import Json, Out

app = typer.Typer()


@app.command()
def teach_tiles(
    lessons: Annotated[Path, typer.Argument(readable=False, help="A .jsonl file of boards and the tiles on them.")],
    out: Out,
    json: Json = False,
) -> None:
    """Learn the tiles of any game from photographs."""
    from hardware.vision.board.teaching import lessons_in, teach

    taught = teach(lessons_in(lessons))
    taught.save(out)
    if json:
        typer.echo(msgspec.json.encode({"lessons": len(taught.lessons), "tiles": taught.names}))
    else:
        typer.echo(f"Lessons: {len(taught.lessons)}. Tiles: {', '.join(taught.names)}.")


@app.command()
def read_tiles(
    shots: Annotated[Path, typer.Argument(readable=False, help="A .jsonl file of photographs and their corners.")],
    taught: Annotated[Path, typer.Option("--set", metavar="FILE", readable=False, help="The taught set of tiles.")],
    json: Json = False,
) -> None:
    """Read the tiles on boards in photographs."""
    from hardware.vision.board.teaching import shots_in
    from hardware.vision.board.tiles import TileReader

    reader = TileReader(TileSet.load(taught))
    for shot in shots_in(shots):
        seen = reader.read(shot.picture, shot.cells, shot.homography)
        if json:
            cells = [{"tile": cell.tile, "turn": cell.turn, "sure": cell.sure} for cell in seen.values()]
            typer.echo(msgspec.json.encode({"image": shot.image, "cells": cells}))
        else:
            typer.echo(f"{shot.image}:\n{_for_people(shot.cells, seen)}")


def _for_people(cells: Cells, seen: Mapping[str, SeenTile]) -> str:
    """The board row by row, with a question mark after each unsure tile."""
    words = {name: cell.tile if cell.sure else f"{cell.tile.removesuffix('?')}?" for name, cell in seen.items()}
    width = max(map(len, words.values())) + 2
    rows = [list(row) for _, row in groupby(words, key=lambda name: cells.centres[name][1])]
    longest = max(map(len, rows))
    lines = ("".join(words[name].ljust(width) for name in row).center(longest * width) for row in rows)
    return "\n".join(f"  {line}".rstrip() for line in lines)
