"""Seat options that are confirmed before they reveal a card or put a life at risk."""

from collections.abc import Callable, Iterable, Sequence

from msgspec.structs import replace

from companion.engine.prompts import NEVER_MIND, Option, seat_option
from companion.engine.words import Line, Seat, say, who
from companion.games.station.play import Play

BACK_OUT = replace(NEVER_MIND, icon="close", primary=False)
"""The way out of a prompt that has a more sensible answer."""

EFFECT_WARNINGS = {
    "show_character": "Show the character of {who}? It cannot be hidden again.",
    "show_side": "Show the side of {who}? It cannot be hidden again.",
    "whisper": "Tell the DM the side of {who}?",
    "any_mercenary": "Ask if there is a mercenary among {who}?",
    "eliminate": "Eliminate {who}?",
    "poison": "Poison {who}?",
    "poison_one": "Poison one of {who}?",
    "contest": "Send {who} into a contest for their lives?",
}


def build_seat_options(seats: Iterable[Seat], get_warning: Callable[[Seat], Line | None]) -> tuple[Option, ...]:
    return tuple(replace(seat_option(seat), warning=get_warning(seat)) for seat in seats)


def get_event_warning(play: Play, picked_seats: Sequence[Seat]) -> Line | None:
    """Return the confirmation for completing the event's cast with `picked_seats`, or None if it is harmless."""
    event, card = play.world.event, play.card
    if event is None or card is None or card.effect not in EFFECT_WARNINGS:
        return None
    seats = [event.stand_ins.get(seat, seat) for seat in (*event.involved, *picked_seats) if seat not in event.excused]
    return say(EFFECT_WARNINGS[card.effect], who=who(*seats))
