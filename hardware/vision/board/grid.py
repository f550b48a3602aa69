"""Where a board lies in a picture, and the board seen square on."""

import math
import re
from collections.abc import Sequence
from dataclasses import dataclass

import cv2
import numpy as np

from companion.boards import HEX_ROW, Cells, Spot
from hardware.vision.board import seams
from hardware.vision.pictures import Array, Picture

Homography = Array
"""The 3x3 matrix that takes board coordinates to a picture's pixels."""

MOST_CELLS = 1000
SMALLEST_PITCH = 6
"""In pixels; nothing can be read from a smaller cell."""


def layout(shorthand: str) -> Cells:
    """The cells of `square:ROWSxCOLUMNS` or `hex:RADIUS`, named "0", "1", ... row by row."""
    text = "".join(shorthand.lower().split())
    if square := re.fullmatch(r"square:(\d{1,9})x(\d{1,9})", text):
        rows, columns = map(int, square.groups())
        _check_size(shorthand, min(rows, columns), rows * columns)
        return _in_rows([[(column, row) for column in range(columns)] for row in range(rows)])
    if hexagon := re.fullmatch(r"hex:(\d{1,9})", text):
        radius = int(hexagon[1])
        _check_size(shorthand, radius + 1, 3 * radius * (radius + 1) + 1)
        lengths = {row: 2 * radius + 1 - abs(row) for row in range(-radius, radius + 1)}
        lines = [[(n - (length - 1) / 2, row * HEX_ROW) for n in range(length)] for row, length in lengths.items()]
        return _in_rows(lines, hexes=True)
    raise ValueError(f"the layout {shorthand!r} is neither square:ROWSxCOLUMNS nor hex:RADIUS")


def _check_size(shorthand: str, narrowest: int, count: int) -> None:
    if narrowest < 2:
        raise ValueError(f"the layout {shorthand} is too small to have four corner cells")
    if count > MOST_CELLS:
        raise ValueError(f"the layout {shorthand} has more than the limit of {MOST_CELLS} cells")


def _in_rows(rows: Sequence[Sequence[Spot]], hexes: bool = False) -> Cells:
    centres = {str(number): spot for number, spot in enumerate(spot for row in rows for spot in row)}
    anchors = "0", str(len(rows[0]) - 1), str(len(centres) - 1), str(len(centres) - len(rows[-1]))
    return Cells(centres, anchors, "pointy hex" if hexes else "square")


def centres_of(cells: Cells) -> Array:
    return np.array(list(cells.centres.values()), float)


def project(homography: Homography, spots: Array | Sequence[Spot]) -> Array:
    """Where points go, as rows of x and y."""
    return cv2.perspectiveTransform(np.asarray(spots, float).reshape(-1, 1, 2), homography).reshape(-1, 2)


def pitch_in(cells: Cells, homography: Homography) -> float:
    """How many pixels of the picture a typical cell is wide."""
    depths = centres_of(cells) @ homography[2, :2] + homography[2, 2]
    return math.sqrt(float(np.median(np.abs(np.linalg.det(homography) / depths**3))))


def from_corners(cells: Cells, corners: Sequence[Spot]) -> Homography:
    """The board whose anchors are centred exactly on four taps."""
    if len(corners) != 4:
        raise ValueError(f"a board needs four corners, not {len(corners)}")
    taps = np.array(corners, float)
    if not (np.abs(taps) < 1e6).all():
        raise ValueError("a corner lies far outside the picture")
    sides = np.roll(taps, -1, axis=0) - taps
    bends = sides[:, 0] * np.roll(sides[:, 1], -1) - sides[:, 1] * np.roll(sides[:, 0], -1)
    if (bends < 0).all():
        raise ValueError("the corners go anticlockwise, and must go clockwise from the first cell")
    if not (bends > 0).all():
        raise ValueError("the corners must be four different cells, in order round the board")
    homography = _through(cells, taps)
    depths = centres_of(cells) @ homography[2, :2] + homography[2, 2]
    if depths.min() * depths.max() <= 0 or np.abs(depths).max() > 5 * np.abs(depths).min():
        raise ValueError("the corners do not have the shape of this board from any angle that can be read")
    if pitch_in(cells, homography) < SMALLEST_PITCH:
        raise ValueError(f"the corners are so close that a cell is under {SMALLEST_PITCH} pixels wide")
    return homography


def fit(picture: Picture, cells: Cells, corners: Sequence[Spot]) -> Homography:
    """The board that four rough taps point out."""
    homography = from_corners(cells, corners)
    height, width = picture.shape[:2]
    for x, y in corners:
        if not (0 <= x <= width and 0 <= y <= height):
            raise ValueError(f"the corner at {x:g}, {y:g} is outside the picture, which is {width} by {height}")
    flat = flatten(picture, cells, homography, seams.PITCH, margin=1.2)
    moved = project(homography, seams.settle(flat.picture, flat.origin, cells))
    return _through(cells, moved)


def _through(cells: Cells, corners: Array) -> Homography:
    anchors = np.array([cells.centres[name] for name in cells.anchors], np.float32)
    return cv2.getPerspectiveTransform(anchors, corners.astype(np.float32))


@dataclass(frozen=True)
class Flat:
    """A board seen square on, `pitch` pixels to a cell, with the board's point `origin` at pixel (0, 0)."""

    picture: Picture
    origin: Array
    pitch: float

    def pixels(self, spots: Array | Spot | Sequence[Spot]) -> Array:
        """Where one or more points of the board are in this picture."""
        return np.asarray((np.asarray(spots) - self.origin) * self.pitch)

    def spots(self, pixels: Array | Spot | Sequence[Spot]) -> Array:
        """Where one or more pixels of this picture are on the board."""
        return np.asarray(np.asarray(pixels) / self.pitch + self.origin)


def flatten(picture: Picture, cells: Cells, homography: Homography, pitch_px: float, margin: float = 1) -> Flat:
    """The board seen square on, out to `margin` pitches beyond its outer cells' centres."""
    centres = centres_of(cells)
    origin = centres.min(axis=0) - margin
    width, height = np.ceil((centres.max(axis=0) + margin - origin) * pitch_px).astype(int) + 1
    matrix = homography @ np.array([[1 / pitch_px, 0, origin[0]], [0, 1 / pitch_px, origin[1]], [0, 0, 1]])
    # Warping alone would alias, so a large picture is halved first.
    for _ in range(int(math.log2(max(1, pitch_in(cells, homography) / pitch_px * 1.3)))):
        even = picture[: picture.shape[0] // 2 * 2, : picture.shape[1] // 2 * 2]
        picture = cv2.resize(even, None, fx=0.5, fy=0.5, interpolation=cv2.INTER_AREA) if even.size else picture
        matrix = np.array([[0.5, 0, -0.25], [0, 0.5, -0.25], [0, 0, 1]]) @ matrix
    flags = cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP
    flat = cv2.warpPerspective(picture, matrix, (width, height), flags=flags, borderMode=cv2.BORDER_REPLICATE)
    return Flat(flat, origin, pitch_px)
