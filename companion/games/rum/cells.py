"""The sea as the camera knows it: a cell is named by its tile's number, and the Hideout is at the origin."""

import math
from itertools import combinations

from companion.boards import HEX_ROW, Cells, Spot
from companion.games.rum.sea import Hex, sea_of

HIDEOUT_TILE, GHOST_PAWN = "Hideout", "Ghost"
WIDE_ENOUGH = 4
"""Twice the area of any three corners, in square pitches, for a slip of the finger to matter little."""


def centre(place: Hex) -> Spot:
    return place[0] + place[1] / 2, place[1] * HEX_ROW


def _narrowest(corners: list[Spot]) -> float:
    """Twice the least area of three corners in a row; it is negative unless they run clockwise."""
    threes = zip(corners, corners[1:] + corners[:1], corners[2:] + corners[:2], strict=True)
    return min((b[0] - a[0]) * (c[1] - b[1]) - (b[1] - a[1]) * (c[0] - b[0]) for a, b, c in threes)


def cells(shape: tuple[Hex, ...]) -> Cells:
    centres = {str(tile): centre(place) for tile, place in enumerate(sea_of(shape).places)}
    corners: list[str] = []
    for east, south in ((-1, -1), (1, -1), (1, 1), (-1, 1)):
        free = (cell for cell in centres if cell not in corners)
        corners.append(max(free, key=lambda cell: 1.1 * east * centres[cell][0] + south * centres[cell][1]))
    if _narrowest([centres[cell] for cell in corners]) < WIDE_ENOUGH:
        # In an odd shape, three of those may lie nearly in a line.
        x, y = (sum(each) / len(centres) for each in zip(*centres.values(), strict=True))
        clockwise = sorted(centres, key=lambda cell: math.atan2(centres[cell][1] - y, centres[cell][0] - x))
        coast = [cell for cell in clockwise if len(sea_of(shape).beside[int(cell)]) <= 3]
        corners = list(max(combinations(coast, 4), key=lambda four: _narrowest([centres[cell] for cell in four])))
    return Cells(centres, (corners[0], corners[1], corners[2], corners[3]), "pointy hex")
