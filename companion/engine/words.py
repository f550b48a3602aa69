"""Sentences for players, kept as whole templates so that names can change and stay plain text."""

import unicodedata
from collections.abc import Sequence
from functools import lru_cache

from msgspec import Struct

type Seat = int

COLOURS = ("Red", "Yellow", "Blue", "Green", "Orange", "Purple", "Pink", "Teal", "Brown", "White", "Lime", "Grey")
LONGEST_NAME = 16
MAX_QUALIFIED_NAME_LENGTH = 11
"""With its colour, a name of this length is no wider than the longest name."""


class Player(Struct, frozen=True):
    """Who sits in a seat; `colour` indexes COLOURS, and is also the number of their button."""

    colour: int
    name: str = ""

    def __post_init__(self) -> None:
        if not 0 <= self.colour < len(COLOURS) or len(self.name) > LONGEST_NAME:
            raise ValueError(f"A player needs a known colour and a name of at most {LONGEST_NAME} letters")

    def __str__(self) -> str:
        return self.name or COLOURS[self.colour]


class QualifiedPlayer(Player, frozen=True):
    """A player whose name alone could mean another seat, and so is shown and spoken with their colour."""

    def __str__(self) -> str:
        is_long = len(self.name) > MAX_QUALIFIED_NAME_LENGTH
        name = f"{self.name[: MAX_QUALIFIED_NAME_LENGTH - 1]}…" if is_long else self.name
        return f"{name} ({COLOURS[self.colour]})"


def normalise_name(name: str) -> str:
    """Return `name` without what is easily missed on the screen or in speech: case, accents, spaces, punctuation."""
    return "".join(filter(str.isalnum, unicodedata.normalize("NFKD", name).casefold()))


@lru_cache(maxsize=64)
def distinguish_players(players: tuple[Player, ...]) -> tuple[Player, ...]:
    """Return `players` such that no two are displayed or spoken alike, and none like another seat's colour."""

    def qualify(player: Player) -> Player:
        return QualifiedPlayer(player.colour, player.name) if player.name else player

    def is_ambiguous(seat: int) -> bool:
        others = players[:seat] + players[seat + 1 :]
        names = ["", *(other.name for other in others), *(COLOURS[other.colour] for other in others)]
        return normalise_name(players[seat].name) in map(normalise_name, names)

    distinguished = tuple(qualify(player) if is_ambiguous(seat) else player for seat, player in enumerate(players))
    if len({normalise_name(str(player)) for player in distinguished}) < len(players):
        return tuple(map(qualify, players))
    return distinguished


class Who(Struct, frozen=True):
    """A field that reads as the names of some seats."""

    seats: tuple[Seat, ...]


class Line(Struct, frozen=True, omit_defaults=True):
    """A template and its fields. Text from packs and players is only ever a field."""

    template: str
    fields: dict[str, str | int | Who] = {}

    def spell(self, players: Sequence[Player] = ()) -> str:
        players = distinguish_players(tuple(players))
        return self.template.format_map(
            {
                name: listed([str(players[seat]) for seat in field.seats]) if isinstance(field, Who) else field
                for name, field in self.fields.items()
            }
        )


def say(template: str, **fields: str | int | Who) -> Line:
    return Line(template, fields)


def verbatim(text: str) -> Line:
    """Text that is shown as it is, braces and all."""
    return say("{text}", text=text)


def who(*seats: Seat) -> Who:
    return Who(seats)


def listed(names: Sequence[str]) -> str:
    return " and ".join(filter(None, [", ".join(names[:-1]), *names[-1:]]))
