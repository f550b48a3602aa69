"""Where the Ghost goes."""

from collections.abc import Collection, Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from companion.games.rum.sea import COMPASS, HIDEOUT, Sea


class Prey(NamedTuple):
    """A treasure in play: on a ship if it has a `seat`, or else the pair in `slot`."""

    value: int
    at: int
    seat: int | None
    slot: int


def hunt(
    sea: Sea, start: int, sails: int, attacks: int, prey: Sequence[Prey], ships: Collection[int]
) -> tuple[tuple[int, ...], Prey | None]:
    """The route of one leg, and the treasure at its end if it gets that far.

    It wants the most valuable, then the nearest. Ties go to the end with most ships in range, then to a treasure
    on a ship, then to the first route in compass order.
    """
    away = sea.steps_from(start, barred=[HIDEOUT])
    reachable = [each for each in prey if each.at in away]
    if not reachable:
        return (start,), None
    best = min((-each.value, away[each.at]) for each in reachable)

    def rank(choice: tuple[tuple[int, ...], Prey]) -> tuple[int, bool, list[int]]:
        route, wanted = choice
        in_range = sum(at != HIDEOUT and attacks > 0 and sea.distance(route[-1], at) <= attacks for at in ships)
        return -in_range, wanted.seat is None, [_heading(sea, *step) for step in pairwise(route)]

    choices = [
        (route, each)
        for each in reachable
        if (-each.value, away[each.at]) == best
        for route in _shortest(sea, (start,), sea.steps_from(each.at, barred=[HIDEOUT]), sails)
    ]
    route, wanted = min(choices, key=rank)
    return route, wanted if route[-1] == wanted.at else None


def _shortest(sea: Sea, route: tuple[int, ...], to_go: dict[int, int], sails: int) -> Iterator[tuple[int, ...]]:
    here = route[-1]
    if not sails or not to_go[here]:
        yield route
        return
    for near in sea.beside[here]:
        if to_go.get(near) == to_go[here] - 1:
            yield from _shortest(sea, (*route, near), to_go, sails - 1)


def _heading(sea: Sea, start: int, end: int) -> int:
    (across, down), (to_across, to_down) = sea.places[start], sea.places[end]
    return COMPASS.index((to_across - across, to_down - down))
