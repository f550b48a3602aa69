"""Teaching tiles from whole boards, and the files that list photographs of boards."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

import msgspec
import numpy as np

from companion.boards import Cells, Spot
from hardware.vision.board.crops import decode, reduced
from hardware.vision.board.grid import Homography, fit, layout
from hardware.vision.board.looks import Looks, unlikeness
from hardware.vision.board.taught import MAX_TILE_KINDS, TileLesson, TileSet
from hardware.vision.board.tiles import TileReader
from hardware.vision.files import each_line, name_in
from hardware.vision.image_files import load_picture
from hardware.vision.pictures import Picture

_ROOM, _FEWEST, _MOST = 320, 3, 48
"""How many lessons a set keeps in all, and the bounds on how many of one tile."""


@dataclass(frozen=True)
class Shot:
    """A photograph of a board, and the name of each cell's tile if it is a lesson."""

    image: str
    picture: Picture
    cells: Cells
    homography: Homography
    tiles: Sequence[str] = ()


class _Line(msgspec.Struct):
    image: str
    layout: str
    corners: list[Spot]


class _LessonLine(_Line):
    cells: list[str | int]


def shots_in(path: Path) -> Iterator[Shot]:
    """The boards that a file lists, one a line."""
    return each_line(path, "list of shots", _Line, lambda line: _shot(line, path.parent), needs="board")


def lessons_in(path: Path) -> Iterator[Shot]:
    """The boards that a file lists with their tiles, one a line."""
    sides: set[int] = set()
    names: set[str] = set()

    def lesson(line: _LessonLine) -> Shot:
        shot = _shot(line, path.parent, [name_in(tile) for tile in line.cells])
        if len(shot.tiles) != len(shot.cells.centres):
            raise ValueError(f"{line.layout} has {len(shot.cells.centres)} cells, but {len(shot.tiles)} are named")
        if "" in shot.tiles:
            raise ValueError(f"cell {shot.tiles.index('') + 1} has no name")
        if sides - {shot.cells.sides}:
            raise ValueError("square and hex tiles cannot be in one set")
        if len(names.union(shot.tiles)) > MAX_TILE_KINDS:
            raise ValueError(f"there are more than the limit of {MAX_TILE_KINDS} kinds of tile")
        sides.add(shot.cells.sides)
        names.update(shot.tiles)
        return shot

    return each_line(path, "lesson file", _LessonLine, lesson, needs="board")


def teach(shots: Iterable[Shot]) -> TileSet:
    """Learn every cell whose tile has a name."""
    taught = TileSet()
    reader = TileReader(taught)
    for shot in shots:
        seen = reader.read(shot.picture, shot.cells, shot.homography, crops=True)
        for tile, cell in zip(shot.tiles, seen.values(), strict=True):
            if tile:
                taught.add(tile, cell)
        _thin(taught, shot.cells.sides)
    return taught


def _shot(line: _Line, folder: Path, tiles: Sequence[str] = ()) -> Shot:
    cells, picture = layout(line.layout), load_picture(folder / line.image)
    return Shot(line.image, picture, cells, fit(picture, cells, line.corners), tiles)


def _thin(taught: TileSet, sides: int) -> None:
    """Forget the commonest tiles' most ordinary lessons, since each lesson slows every reading."""
    groups = [[lesson for lesson in taught.lessons if lesson.tile == tile] for tile in taught.names]
    fitting = (n for n in range(_MOST, _FEWEST, -1) if sum(min(n, len(group)) for group in groups) <= _ROOM)
    most = next(fitting, _FEWEST)
    for group in groups:
        for lesson in _spare(group, most, sides) if len(group) > most else ():
            taught.remove(lesson.id)


def _spare(lessons: Sequence[TileLesson], keep: int, sides: int) -> list[TileLesson]:
    """What is left after taking the most typical lesson, and then each time the least like those taken."""
    looks = Looks.of(np.array([reduced(decode(lesson.picture)) for lesson in lessons]), sides)
    gaps = unlikeness(looks.colours, looks.colours) + unlikeness(looks.texture, looks.texture)
    np.fill_diagonal(gaps, -1)
    nearest = gaps[gaps.sum(axis=1).argmin()]
    for _ in range(keep - 1):
        nearest = np.minimum(nearest, gaps[nearest.argmax()])
    return [lesson for lesson, gap in zip(lessons, nearest, strict=True) if gap >= 0]
