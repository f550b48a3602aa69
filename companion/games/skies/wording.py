"""How places are named to players, who count rows and columns from 1."""

from collections.abc import Iterable
from functools import cache

from companion.engine.prompts import Option
from companion.engine.words import Line, say
from companion.games.skies.board import DEPOT, SIDES, Board, Dock, Place, Side
from companion.games.skies.flight import Route


def name(place: Place) -> str:
    if not isinstance(place, Dock):
        return f"row {place.row + 1}, column {place.column + 1}"
    return f"the Depot's {place.side} dock" if place.port == DEPOT else f"{place.port}'s {place.side} dock"


def route_option(route: Route) -> Option:
    return Option(str(route[-1]), say("Go to {place}", place=name(route[-1])), route=tuple(map(str, route)))


@cache
def _place_option(place: Place) -> Option:
    return Option(str(place), say("At {place}", place=name(place)), route=(str(place),))


def place_options(places: Iterable[Place]) -> tuple[Option, ...]:
    return tuple(map(_place_option, places))


def island_options(board: Board, names: Iterable[str]) -> tuple[Option, ...]:
    return tuple(Option(each, say("Island {name}", name=each), route=(str(board.port(each).square),)) for each in names)


def side_options(sides: Iterable[Side] = SIDES) -> tuple[Option, ...]:
    return tuple(Option(side.value, Line(side.capitalize()), icon=f"side:{side}") for side in sides)


TURN_OPTIONS = (
    Option("1", say("Clockwise"), "rotate-right"),
    Option("3", say("Anticlockwise"), "rotate-left"),
    Option("2", say("Half round"), "sync"),
)
