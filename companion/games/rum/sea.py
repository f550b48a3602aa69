"""The sea's shape. A tile is known by its number: 0 is the Hideout, and the rest count in reading order."""

from collections.abc import Collection
from functools import lru_cache
from typing import Any

import msgspec

type Hex = tuple[int, int]
"""Axial coordinates: so many tiles east, and so many south-east, of the Hideout."""

HIDEOUT = 0
TILES, WIDEST = 30, 4
NUMBERS = range(1, TILES + 1)
"""Every tile but the Hideout."""
COMPASS: tuple[Hex, ...] = ((1, -1), (1, 0), (0, 1), (-1, 1), (-1, 0), (0, -1))
"""Clockwise from the north-east."""


def apart(one: Hex, other: Hex) -> int:
    across, down = one[0] - other[0], one[1] - other[1]
    return max(abs(across), abs(down), abs(across + down))


def within(radius: int) -> list[Hex]:
    span = range(-radius, radius + 1)
    return [(across, down) for down in span for across in span if 0 < apart((across, down), (0, 0)) <= radius]


STANDARD = tuple(place for place in within(3) if place not in [(3 * across, 3 * down) for across, down in COMPASS])


class Sea:
    def __init__(self, shape: Collection[Hex]) -> None:
        self.places: list[Hex] = [(0, 0), *sorted(shape, key=lambda place: place[::-1])]
        numbers = {place: number for number, place in enumerate(self.places)}
        self.beside = [
            [numbers[near] for step in COMPASS if (near := (across + step[0], down + step[1])) in numbers]
            for across, down in self.places
        ]

    def distance(self, one: int, other: int) -> int:
        """As the cannonball flies."""
        return apart(self.places[one], self.places[other])

    def steps_from(self, start: int, barred: Collection[int] = ()) -> dict[int, int]:
        """How far it is to sail to each tile that can be reached."""
        away, queue = {start: 0}, [start]
        for tile in queue:
            for near in self.beside[tile]:
                if near not in away and near not in barred:
                    away[near] = away[tile] + 1
                    queue.append(near)
        return away


@lru_cache(maxsize=16)
def sea_of(shape: tuple[Hex, ...]) -> Sea:
    return Sea(shape)


def shape_of(layout: Any) -> tuple[Hex, ...]:
    """The shape that a set-up asks for."""
    return STANDARD if layout is None else msgspec.convert(layout, tuple[Hex, ...])


def fault(shape: Collection[Hex]) -> str | None:
    """Why a game cannot be played on this shape, if it cannot."""
    if len(set(shape)) != TILES or len(shape) != TILES:
        return f"The sea needs {TILES} tiles, and has {len(set(shape))}."
    if not set(shape) <= set(within(WIDEST)):
        return f"Every tile must lie within {WIDEST} of the Hideout."
    return None if len(Sea(shape).steps_from(HIDEOUT)) == TILES + 1 else "Some tiles are cut off from the Hideout."
