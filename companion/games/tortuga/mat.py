"""The sea mat: flat-topped hexes in columns A to U and rows 1 to 15, with every other column half a hex lower."""

from collections.abc import Collection
from typing import NamedTuple

COLUMNS, ROWS = 21, 15
SIGHT = 10
HEADINGS = ("N", "NE", "SE", "S", "SW", "NW")
STRIDES = dict(zip(HEADINGS, ((0, -2), (1, -1), (1, 1), (0, 2), (-1, 1), (-1, -1)), strict=True))
"""So many columns, and so many half rows."""


class Hex(NamedTuple):
    column: int
    row: int

    @property
    def half_rows(self) -> int:
        return 2 * self.row + self.column % 2

    def onward(self, heading: str) -> "Hex":
        across, down = STRIDES[heading]
        return Hex(self.column + across, (self.half_rows + down) // 2)

    def distance(self, other: "Hex") -> int:
        across, down = abs(self.column - other.column), abs(self.half_rows - other.half_rows)
        return across + max(0, (down - across) // 2)

    def __str__(self) -> str:
        return f"{chr(ord('A') + self.column)}{self.row + 1}"


HEXES = {str(place): place for place in (Hex(column, row) for column in range(COLUMNS) for row in range(ROWS))}
EDGE = [place for place in HEXES.values() if place.column in (0, COLUMNS - 1) or place.row in (0, ROWS - 1)]
MIDDLE = Hex(COLUMNS // 2, ROWS // 2)


def wind_bonus(wind: str, heading: str) -> int:
    """By the letters on the die, as the rulebook has it, and not by the angle."""
    if heading == wind:
        return 2
    if HEADINGS.index(heading) == (HEADINGS.index(wind) + 3) % 6:
        return -1
    return 1 if set(heading) & set(wind) else 0


def course(start: Hex, heading: str, speed: int, taken: Collection[Hex]) -> list[Hex]:
    """The hexes entered on one heading, up to the mat's edge or another ship."""
    places = [start]
    while len(places) <= speed:
        place = places[-1].onward(heading)
        if not (0 <= place.column < COLUMNS and 0 <= place.row < ROWS) or place in taken:
            break
        places.append(place)
    return places[1:]
