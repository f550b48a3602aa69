"""A board's cells, and what the camera sees on them.

Board coordinates are in cell pitches, the distance between two neighbours' centres, with x to the east and y south.
"""

import math
from typing import Literal

from msgspec import Struct

type Spot = tuple[float, float]

EMPTY, BACK = "empty", "back"
"""What a cell with no tile reads as, and a tile that lies face down."""
HEX_ROW = math.sqrt(3) / 2


class Cells(Struct, frozen=True):
    """Each cell's centre by its name. The four `anchors` are the cells to tap, clockwise from the north-west."""

    centres: dict[str, Spot]
    anchors: tuple[str, str, str, str]
    shape: Literal["square", "pointy hex", "flat hex"] = "square"

    @property
    def sides(self) -> int:
        return 4 if self.shape == "square" else 6

    def at(self, spot: Spot, favour: str | None = None) -> str | None:
        """The cell that a point lies in; near a border, the cell in `favour` is given the benefit of the doubt."""
        if favour and self._holds(favour, spot, 0.6):
            return favour
        cell = min(self.centres, key=lambda name: math.dist(self.centres[name], spot))
        return cell if self._holds(cell, spot, 0.55) else None

    def _holds(self, cell: str, spot: Spot, reach: float) -> bool:
        (x, y), start = self.centres[cell], math.pi / 6 * (self.shape == "flat hex")
        normals = (start + math.tau * side / self.sides for side in range(self.sides))
        return all((spot[0] - x) * math.cos(angle) + (spot[1] - y) * math.sin(angle) <= reach for angle in normals)


class SeenTile(Struct, frozen=True):
    """One cell's tile ("?" if there is no guess), and how many sides it is turned clockwise from its lesson."""

    tile: str
    turn: int = 0
    sure: bool = True
    crop: bytes = b""
    """The cell seen square on; a taught set makes its lessons of these."""


class SeenPawn(Struct, frozen=True):
    """A pawn's name, and its centre and width in board coordinates."""

    pawn: str
    spot: Spot
    size: float
    sure: bool = True


class SeenBoard(Struct, frozen=True):
    """A board at rest, with no hand over it."""

    tiles: dict[str, SeenTile]
    pawns: tuple[SeenPawn, ...]

    def spot_of(self, pawn: str) -> Spot | None:
        return next((seen.spot for seen in self.pawns if seen.pawn == pawn and seen.sure), None)


class BoardLook(Struct, frozen=True):
    """What the camera last made of the table: the `board` if it has found it, and whether a hand is over it.

    `to_picture` is the homography, row by row, from board coordinates to fractions of the picture's width and height.
    """

    board: SeenBoard | None = None
    stirred: bool = False
    printed: bool = False
    to_picture: tuple[float, ...] = ()

    def in_picture(self, spot: Spot) -> Spot:
        x, y, depth = (a * spot[0] + b * spot[1] + c for a, b, c in zip(*[iter(self.to_picture)] * 3, strict=True))
        return x / depth, y / depth
