"""The tiles that the reader has been taught. Importing this module loads no heavy library."""

from pathlib import Path
from typing import Annotated, Literal, Self

import msgspec

from companion.boards import SeenTile
from hardware.vision.taught import Lessons, read_taught, write_taught

MAX_TILE_KINDS = 200


class TileLesson(msgspec.Struct, frozen=True):
    """One showing of a tile."""

    id: int
    tile: Annotated[str, msgspec.Meta(min_length=1)]
    picture: bytes
    """The cell seen square on, as a PNG file that is transparent where a pawn stood."""
    turn: Annotated[int, msgspec.Meta(ge=0, le=5)] = 0
    """How many sides the tile in the picture is turned clockwise."""


class _File(msgspec.Struct, tag_field="format", tag="taught tiles"):
    version: Literal[1]
    lessons: tuple[TileLesson, ...]


class TileSet(Lessons[TileLesson]):
    """Lessons in the tiles of one game. One thread may change it while another reads tiles with it."""

    @classmethod
    def load(cls, path: Path) -> Self:
        from hardware.vision.board.crops import decode

        with read_taught(path, _File) as file:
            if (kind_count := len({lesson.tile for lesson in file.lessons})) > MAX_TILE_KINDS:
                raise ValueError(f"it has {kind_count} kinds of tile, more than the limit of {MAX_TILE_KINDS}")
            for lesson in file.lessons:
                decode(lesson.picture)
            return cls(file.lessons)

    def save(self, path: Path) -> None:
        write_taught(path, _File(version=1, lessons=self.lessons))

    @property
    def names(self) -> tuple[str, ...]:
        """In the order in which they were first taught."""
        return tuple(dict.fromkeys(lesson.tile for lesson in self.lessons))

    def add(self, tile: str, seen: SeenTile, turn: int = 0) -> int:
        """Learn that this cell shows this tile, turned so many sides clockwise; the result identifies the lesson."""
        if not (tile and seen.crop):
            raise ValueError("A lesson needs a tile's name and a cell that the camera saw")
        if not 0 <= turn <= 5:
            raise ValueError(f"A tile cannot be turned {turn} sides")
        return self._keep(TileLesson(self._last_id + 1, tile, seen.crop, turn))
