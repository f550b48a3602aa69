"""Cells cut out of a board, as they are matched and as taught sets keep them."""

from collections.abc import Sequence

import cv2
import numpy as np

from companion.boards import Cells, SeenPawn
from hardware.vision.board import looks
from hardware.vision.board.grid import Homography, centres_of, flatten
from hardware.vision.board.light import Light
from hardware.vision.pictures import Array, Picture, decode_square_png

PITCH, SIDE = 2 * looks.PITCH, 2 * looks.SIDE
"""A crop's pixels to a cell, and its width, which leaves room to centre and turn the tile."""
_MARGIN = (SIDE + 3) / 2 / PITCH


class Cutter:
    """A board seen square on, with a fourth channel that is 0 where a pawn hides it."""

    def __init__(self, picture: Picture, cells: Cells, homography: Homography, pawns: Sequence[SeenPawn]) -> None:
        flat = flatten(picture, cells, homography, PITCH, margin=_MARGIN)
        self._board = cv2.cvtColor(flat.picture, cv2.COLOR_BGR2BGRA)
        corners = np.rint((flat.pixels(centres_of(cells)) - (SIDE - 1) / 2) / 2).astype(int)
        self._corners = dict(zip(cells.centres, corners, strict=True))
        if pawns:
            shown = np.full(self._board.shape[:2], 255, np.uint8)
            for pawn in pawns:
                x, y = np.rint(flat.pixels(pawn.spot)).astype(int)
                cv2.circle(shown, (x, y), round(pawn.size * PITCH * 0.56), 0, cv2.FILLED)
            self._board[..., 3] = shown
        self._small = reduced(self._board)

    def cut(self, cell: str) -> Array:
        x, y = 2 * self._corners[cell]
        return self._board[y : y + SIDE, x : x + SIDE]

    def all_reduced(self, light: Light | None = None) -> Array:
        """Every cell. Crops overlap, so a `light` is undone before they are cut."""
        small = light.undo(self._small) if light else self._small
        return np.array([small[y : y + SIDE // 2, x : x + SIDE // 2] for x, y in self._corners.values()])


def reduced(crop: Array) -> Array:
    """A crop at the size at which tiles are compared."""
    return cv2.resize(
        crop[: crop.shape[0] // 2 * 2, : crop.shape[1] // 2 * 2], None, fx=0.5, fy=0.5, interpolation=cv2.INTER_AREA
    )


def encode(crop: Array) -> bytes:
    return cv2.imencode(".png", crop)[1].tobytes()


def decode(picture: bytes) -> Array:
    """The crop in a lesson's PNG file."""
    crop = decode_square_png(picture, SIDE, cv2.IMREAD_UNCHANGED)
    if crop.shape[2:] != (4,) or crop.dtype != np.uint8:
        raise ValueError("a lesson's picture is damaged: it must be 8-bit RGBA")
    return crop
