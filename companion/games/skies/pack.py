"""The shape of a Sky Islands pack."""

from typing import Annotated

from msgspec import Meta, Struct

from companion.engine.prompts import Die
from companion.games.skies import layout
from companion.games.skies.board import Board
from companion.games.skies.cards import TOLD, AnyCard, EventCard, Title


class Treasure(Struct, frozen=True, forbid_unknown_fields=True):
    title: Title
    value: Annotated[int, Meta(ge=0, le=999)]
    icon: str = "treasure-chest"


class Pack(Struct, frozen=True, forbid_unknown_fields=True):
    movement_die: Annotated[tuple[Annotated[int, Meta(ge=1, le=4)], ...], Meta(min_length=6, max_length=6)]
    layout: Board
    treasures: Annotated[tuple[Treasure, ...], Meta(min_length=12, max_length=12)]
    events: Annotated[tuple[AnyCard, ...], Meta(min_length=1, max_length=500)]

    def __post_init__(self) -> None:
        layout.check(self.layout)

    @property
    def die(self) -> Die:
        return Die("movement", tuple(map(str, self.movement_die)))

    def event(self, card: str) -> EventCard:
        return TOLD[card] if card in TOLD else self.events[int(card)]

    def treasure(self, card: str) -> Treasure:
        return self.treasures[int(card)]
