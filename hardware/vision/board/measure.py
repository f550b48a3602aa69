"""Scoring the tile reader beyond the photographs as they are: `python -m hardware.vision.board.measure [FOLDER...]`."""

import math
import time
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Annotated

import numpy as np
import typer
from numpy.random import Generator

from companion.boards import EMPTY, Cells
from hardware.vision.board import made_up
from hardware.vision.board.grid import fit, from_corners, pitch_in, project
from hardware.vision.board.taught import TileSet
from hardware.vision.board.teaching import Shot, lessons_in, teach
from hardware.vision.board.tiles import TileReader
from hardware.vision.pictures import Array, Picture

TAP_ERROR = 0.15
"""In pitches, each way."""


def tapped(rng: Generator, picture: Picture, cells: Cells, corners: Array, tiles: Sequence[str]) -> Shot:
    """A board whose exact corners were tapped roughly."""
    anchors = np.array([cells.centres[name] for name in cells.anchors])
    taps = project(from_corners(cells, corners.tolist()), anchors + rng.uniform(-TAP_ERROR, TAP_ERROR, (4, 2)))
    return Shot("", picture, cells, fit(picture, cells, taps.tolist()), tiles)


def altered(rng: Generator, shot: Shot) -> Shot:
    """The photograph from 30 degrees further over, in other light."""
    picture, matrix = made_up.slanted(shot.picture, 30, rng.uniform(0, math.tau))
    corners = project(matrix @ shot.homography, [shot.cells.centres[name] for name in shot.cells.anchors])
    picture = made_up.relit(rng, picture, pitch_in(shot.cells, shot.homography))
    return tapped(rng, picture, shot.cells, corners, shot.tiles)


def made_up_shots(rng: Generator, name: str, count: int, harsh: bool = False) -> list[Shot]:
    game = made_up.game(name)
    scenes = (made_up.scene(rng, game, harsh) for _ in range(count))
    return [tapped(rng, scene.picture, game.cells, scene.corners, scene.tiles) for scene in scenes]


def taught_once(shot: Shot) -> TileSet:
    """As in play: one lesson each in two thirds of a board's tiles, and its empty cells."""
    kinds = [tile for tile in dict.fromkeys(shot.tiles) if tile != EMPTY]
    firsts = {shot.tiles.index(tile) for tile in kinds[: len(kinds) * 2 // 3]}
    tiles = [tile if tile == EMPTY or place in firsts else "" for place, tile in enumerate(shot.tiles)]
    return teach([replace(shot, tiles=tiles)])


def tally(taught: TileSet, shots: Sequence[Shot]) -> Counter[str]:
    """Cells surely and rightly read as empty are not counted, and those of untaught tiles are counted apart."""
    reader, counts = TileReader(taught), Counter[str](pictures=len(shots))
    reader.read(shots[0].picture, shots[0].cells, shots[0].homography)
    for shot in shots:
        start = time.process_time()
        seen = reader.read(shot.picture, shot.cells, shot.homography)
        counts["microseconds"] += round(10**6 * (time.process_time() - start))
        for truth, cell in zip(shot.tiles, seen.values(), strict=True):
            if truth not in taught.names:
                counts.update({"untaught": 1, "untaught but sure": cell.sure})
            elif not (truth == cell.tile == EMPTY and cell.sure):
                right = cell.tile == truth
                counts.update(cells=1, right=right, asked=not cell.sure, silent=cell.sure and not right)
    return counts


def learnt_in_play(shots: Sequence[Shot]) -> TileSet:
    """With no teaching beforehand: each cell that the reader asks about is named, and becomes a lesson."""
    taught = TileSet()
    reader = TileReader(taught)
    for shot in shots:
        unnamed = dict(zip(shot.cells.centres, shot.tiles, strict=True))
        while True:
            seen = reader.read(shot.picture, shot.cells, shot.homography, only=unnamed, crops=True)
            asked = next((cell for cell in seen if not seen[cell].sure), None)
            if asked is None:
                break
            taught.add(unnamed.pop(asked), seen[asked])
    return taught


def on_photographs(rng: Generator, folder: Path) -> Iterator[tuple[str, Counter[str]]]:
    lessons, tests = (list(lessons_in(folder / f"{name}.jsonl")) for name in ("teach", "test"))
    yield "altered", tally(teach(lessons), [altered(rng, shot) for shot in tests])
    in_play = learnt_in_play(lessons)
    yield f"{len(in_play.lessons)} cells named as asked", tally(in_play, tests)
    every, swapped = lessons + tests, Counter[str]()
    for _ in range(4):
        shots = [every[number] for number in rng.permutation(len(every))]
        swapped += tally(teach(shots[: len(lessons)]), shots[len(lessons) :])
    yield "other lessons", swapped


def on_made_up(rng: Generator, name: str) -> Iterator[tuple[str, Counter[str]]]:
    lessons, tests = made_up_shots(rng, name, 2), made_up_shots(rng, name, 15)
    taught = teach(lessons)
    yield "two boards taught", tally(taught, tests)
    yield "harsh light", tally(taught, made_up_shots(rng, name, 15, harsh=True))
    yield "one lesson a tile", tally(taught_once(lessons[0]), tests)


def main(
    folders: Annotated[list[Path] | None, typer.Argument(help="Each holds teach.jsonl and test.jsonl.")] = None,
) -> None:
    """Score the reader on folders of photographs or, without any, on made-up games."""
    rng = np.random.default_rng(1)
    trials = {folder.name: on_photographs(rng, folder) for folder in folders or ()}
    for name, results in (trials or {name: on_made_up(rng, name) for name in made_up.NAMES}).items():
        for how, counts in results:
            cells, pace = counts["cells"], counts["microseconds"] / counts["pictures"] / 1000
            typer.echo(
                f"{name}, {how}: {counts['right'] / cells:.1%} of {cells} right, {counts['asked'] / cells:.1%} asked, "
                f"{counts['silent']} silent; {counts['untaught but sure']} of {counts['untaught']} untaught "
                f"but sure; {pace:.0f} ms"
            )


if __name__ == "__main__":
    typer.run(main)
