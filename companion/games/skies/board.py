"""The 5x5 sky and what lies on it. Row 0 is north."""

from enum import StrEnum
from typing import NamedTuple

from msgspec import Struct
from msgspec.structs import replace

SIZE = 5
DEPOT = "Depot"
ISLANDS = ("A", "B", "C", "D")
CURRENTS = 2


class Side(StrEnum):
    NORTH = "north"
    EAST = "east"
    SOUTH = "south"
    WEST = "west"

    def turned(self, quarters: int) -> "Side":
        return SIDES[(SIDES.index(self) + quarters) % 4]

    @property
    def opposite(self) -> "Side":
        return self.turned(2)


SIDES = tuple(Side)
STRIDES = {Side.NORTH: (-1, 0), Side.EAST: (0, 1), Side.SOUTH: (1, 0), Side.WEST: (0, -1)}


class Square(NamedTuple):
    row: int
    column: int

    def beside(self, side: Side) -> "Square":
        """The next square, round the edge of the board if need be."""
        down, across = STRIDES[side]
        return Square((self.row + down) % SIZE, (self.column + across) % SIZE)

    def __str__(self) -> str:
        return f"{self.row},{self.column}"


SQUARES = tuple(Square(row, column) for row in range(SIZE) for column in range(SIZE))
CENTRE = Square(2, 2)


class Dock(Struct, frozen=True):
    """One side of an island or of the Depot. A ship here has no square of its own, so it travels with the island."""

    port: str
    side: Side

    def __str__(self) -> str:
        return f"{self.port}:{self.side}"


type Place = Square | Dock


def square_named(name: str) -> Square:
    return Square(*map(int, name.split(",")))


def place_named(name: str) -> Place:
    port, _, side = name.partition(":")
    return Dock(port, Side(side)) if side else square_named(name)


class Port(Struct, frozen=True, forbid_unknown_fields=True):
    """An island or the Depot."""

    name: str
    square: Square
    docks: tuple[Side, ...]


class Current(Struct, frozen=True, forbid_unknown_fields=True):
    square: Square
    flow: Side


THE_DEPOT = Port(DEPOT, CENTRE, SIDES)


class Board(Struct, frozen=True, forbid_unknown_fields=True):
    islands: tuple[Port, Port, Port, Port]
    whirlpools: tuple[Square, Square]
    currents: tuple[Current, ...] = ()

    @property
    def ports(self) -> tuple[Port, ...]:
        return (*self.islands, THE_DEPOT)

    @property
    def docks(self) -> list[Dock]:
        return [Dock(port.name, side) for port in self.ports for side in port.docks]

    @property
    def taken(self) -> list[Square]:
        return [*(piece.square for piece in self.ports), *self.whirlpools, *(each.square for each in self.currents)]

    @property
    def empty_sky(self) -> list[Square]:
        taken = self.taken
        return [square for square in SQUARES if square not in taken]

    def port(self, name: str) -> Port:
        return THE_DEPOT if name == DEPOT else self.islands[ISLANDS.index(name)]

    def port_at(self, square: Square) -> Port | None:
        return next((port for port in self.ports if port.square == square), None)

    def current_at(self, square: Square) -> Current | None:
        return next((current for current in self.currents if current.square == square), None)

    def square_of(self, place: Place) -> Square:
        return self.port(place.port).square if isinstance(place, Dock) else place

    def with_island(self, island: Port) -> "Board":
        return replace(self, islands=tuple(island if each.name == island.name else each for each in self.islands))

    def with_current(self, current: Current | None, instead_of: Square | None = None) -> "Board":
        kept = tuple(each for each in self.currents if each.square != instead_of)
        return replace(self, currents=(*kept, current) if current else kept)

    def exchanged(self, one: Square, other: Square) -> "Board":
        """The board with whatever lies on two squares changing places, turned as it was."""
        moved = {one: other, other: one}
        return replace(
            self,
            islands=tuple(replace(each, square=moved.get(each.square, each.square)) for each in self.islands),
            whirlpools=tuple(moved.get(square, square) for square in self.whirlpools),
            currents=tuple(replace(each, square=moved.get(each.square, each.square)) for each in self.currents),
        )
