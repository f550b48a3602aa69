"""The shape of a pack for The Last Station: the party table, the events and the poison cards."""

from typing import Annotated, Literal

from msgspec import Meta, Struct

from companion.games.station.cast import Character, Party

SEATS = range(5, 13)
NORMAL_CARDS = 3

type Title = Annotated[str, Meta(min_length=1, max_length=32)]
type Text = Annotated[str, Meta(max_length=200)]


class Parties(Struct, frozen=True, forbid_unknown_fields=True):
    """One row of the party table."""

    allies: int
    normal: Annotated[int, Meta(ge=0)]
    special: Annotated[int, Meta(ge=0)]
    hidden: Annotated[int, Meta(ge=0)]
    name: Title = "Our own"
    house: bool = True

    def __post_init__(self) -> None:
        mercenaries = self.normal + self.special + self.hidden
        if not self.allies > mercenaries >= 1:
            raise ValueError("There must be a mercenary, and more allies than mercenaries")
        if self.special > 1 or self.hidden > 1 or self.normal > NORMAL_CARDS:
            raise ValueError("There are three normal mercenaries, one special and one hidden")
        if self.allies + mercenaries not in SEATS:
            raise ValueError("The game is for 5 to 12 players")

    @property
    def cards(self) -> list[Party]:
        counts = (self.allies, self.normal, self.special, self.hidden)
        return [party for party, count in zip(Party, counts, strict=True) for _ in range(count)]


class Perk(Struct, frozen=True, forbid_unknown_fields=True):
    """What an event does for, or to, some characters; `revealed` is the cards' (R)."""

    characters: Annotated[tuple[Character, ...], Meta(min_length=1, max_length=4)]
    effect: Literal["exempt", "shield", "refresh", "drafted"]
    revealed: bool = False

    def __post_init__(self) -> None:
        if self.effect == "drafted" and not self.revealed:
            raise ValueError("Nobody would claim a penalty, so `drafted` needs `revealed = true`")


type Cast = Literal["nobody", "dm", "pick", "vote", "neighbours", "lots", "die", "everyone", "fallen"]
type Effect = Literal[
    "talk", "eliminate", "poison", "poison_one", "cure", "contest", "show_character", "show_side", "any_mercenary",
    "whisper", "show_spare", "refresh", "disable", "shield", "take_token", "force_vote", "no_vote",
]  # fmt: skip
REVEALING = ("show_character", "show_side", "any_mercenary", "show_spare")
NEEDING_NOBODY = ("talk", "show_spare", "force_vote", "no_vote")


class EventCard(Struct, frozen=True, forbid_unknown_fields=True):
    """An event: `who` (and how many) take part, then what happens to them."""

    title: Title
    text: Text
    effect: Effect = "talk"
    who: Cast = "nobody"
    count: Annotated[int, Meta(ge=1, le=6)] = 1
    with_dm: bool = False
    seconds: Annotated[int, Meta(ge=0, le=600)] = 0
    silence: bool = False
    blood: bool = False
    number: Annotated[int, Meta(ge=0, le=12)] = 0
    star: bool = False
    x: bool = False
    perk: Perk | None = None

    def __post_init__(self) -> None:
        if self.who == "nobody" and self.effect not in NEEDING_NOBODY:
            raise ValueError(f"The effect {self.effect!r} needs a `who`")
        if self.count > 1 and self.who not in ("pick", "fallen", "lots", "die"):
            raise ValueError(f"`count` means nothing with who = {self.who!r}")
        players = 2 if self.who in ("everyone", "neighbours") else self.count + (self.with_dm and self.who != "dm")
        if self.effect == "contest" and players < 2:
            raise ValueError("A contest needs at least two players")
        if self.who == "fallen" and self.effect not in ("show_character", "show_side", "whisper"):
            raise ValueError("The fallen can only have a card shown or whispered")


class Ceremony(Struct, frozen=True, forbid_unknown_fields=True):
    """The first or the last event, whose working is fixed."""

    title: Title
    text: Text


class Poison(Struct, frozen=True, forbid_unknown_fields=True):
    title: Title
    fatal: bool = False


class Pack(Struct, frozen=True, forbid_unknown_fields=True):
    parties: tuple[Parties, ...]
    poisons: Annotated[tuple[Poison, ...], Meta(min_length=4, max_length=4)]
    opening: Ceremony
    final: Ceremony
    events: Annotated[tuple[EventCard, ...], Meta(min_length=1, max_length=500)]

    def __post_init__(self) -> None:
        for seats in SEATS:
            if not self.parties_for(seats):
                raise ValueError(f"The party table has no row for {seats} players")
        for deck in (self.events, [event for event in self.events if not event.star]):
            if 3 * sum(event.blood for event in deck) < len(deck):
                raise ValueError("A third of the events must be blood events, with or without the starred ones")

    def parties_for(self, seats: int) -> list[Parties]:
        return [row for row in self.parties if len(row.cards) == seats]
