"""Building a game's Adjust menu: each adjustment comes with what it does."""

from collections.abc import Callable, Iterable, Iterator
from functools import partial
from typing import Any

from companion.engine.flow import Flow
from companion.engine.prompts import SKIP, Adjustment, Option, retire_key, seat_options
from companion.engine.words import Line, Seat, say, who

type Change = tuple[Adjustment, Callable[[str], object]]


def offer(group: str, key: str, text: Line, options: Iterable[Option], change: Callable[[str], object]) -> Change:
    return Adjustment(group=group, key=key, text=text, options=tuple(options)), change


def to_a_seat(group: str, key: str, label: str, seats: Iterable[Seat], change: Callable[[Seat], object]) -> Change:
    return offer(group, key, Line(label), seat_options(seats), lambda seat: change(int(seat)))


def at_once(group: str, key: str, label: Line, change: Callable[[], object], hold: bool = False) -> Change:
    return offer(group, key, label, [Option(key, label, hold=hold)], lambda _: change())


def skipping(group: str, play: Flow[Any, Any]) -> Change:
    def skip() -> None:
        play.tell("Adjusted: a step was skipped.")
        play.steps.pop().skip(play)

    return at_once(group, SKIP, say("Skip this step"), skip, hold=True)


def retiring[Play: Flow[Any, Any]](
    play: Play, seats: Iterable[Seat], retire: Callable[[Play, Seat], object]
) -> Iterator[Change]:
    def leave(seat: Seat, _: str) -> None:
        play.tell("{who} leaves the game.", who=who(seat))
        retire(play, seat)

    option = Option("retire", say("Hold to retire"), "exit-run", hold=True)
    for seat in seats:
        yield offer("Seats", retire_key(seat), say("Retire {who}", who=who(seat)), [option], partial(leave, seat))
