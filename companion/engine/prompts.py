"""What rules can ask, and what comes back."""

from collections.abc import Iterable
from functools import cache

from msgspec import Struct

from companion.engine.words import Line, Seat, say, who

CARDBOARD = "?"
"""Drawn in place of a face-down card that the table holds, so that the kiosk never knows it."""

SKIP = "skip"
"""The key of the adjustment that drops a stuck step; every game offers it."""


def retire_key(seat: Seat) -> str:
    """The key of the adjustment that takes a seat out of the game; every game offers it."""
    return f"retire:{seat}"


class Option(Struct, frozen=True):
    """One legal answer. With a `route` it is a place on the board, the route's last, and the scene lights it.

    One that `needs_sound` is left off the screen when the kiosk cannot speak, and one that `backs_out` is never
    pressed by a seat's button unless it was picked, since people press twice when they hurry. One with a `warning`
    is taken only after the player has read that and confirmed: a pass that wastes something, or a pick that reveals.
    """

    id: str
    label: Line
    icon: str = ""
    route: tuple[str, ...] = ()
    primary: bool = False
    hold: bool = False
    needs_sound: bool = False
    backs_out: bool = False
    warning: Line | None = None


DONE = Option("done", say("Done"), primary=True)
NEVER_MIND = Option("pass", say("Never mind"), primary=True, backs_out=True)


@cache
def seat_option(seat: Seat) -> Option:
    return Option(str(seat), say("{who}", who=who(seat)), icon=f"seat:{seat}")


def seat_options(seats: Iterable[Seat]) -> tuple[Option, ...]:
    return tuple(map(seat_option, seats))


class Die(Struct, frozen=True):
    """A six-sided die; an ordinary one stands in for it, with n pips meaning `faces[n - 1]`.

    Dice of one name have the same faces, whatever their colour, and are taught as one.
    """

    name: str
    faces: tuple[str, ...]
    colour: str = ""
    icons: dict[str, str] = {}

    @property
    def different_faces(self) -> tuple[str, ...]:
        return tuple(dict.fromkeys(self.faces))

    def pips_for(self, face: str) -> tuple[int, ...]:
        return tuple(pips for pips, shown in enumerate(self.faces, 1) if shown == face)


class Prompt(Struct, frozen=True, kw_only=True):
    """A question; `key` tells it from the others that are open, and with no `seat` anyone may answer.

    Nobody waits for an `aside`: it is a seat's chance to interrupt, with one option, or a time limit.
    """

    key: str
    text: Line
    seat: Seat | None = None
    hint: Line | None = None
    speech: Line | None = None
    aside: bool = False

    def accepts(self, values: tuple[str, ...]) -> bool:
        raise NotImplementedError


class Choose(Prompt, frozen=True, kw_only=True):
    """Pick one option. Only its own seat sees the options of a `secret` one.

    A secret one's options are shown in a changing order, to hide the choice, unless they must be `in_order`.
    """

    options: tuple[Option, ...]
    secret: bool = False
    in_order: bool = False

    def accepts(self, values: tuple[str, ...]) -> bool:
        return any(values == (option.id,) for option in self.options)


class Adjustment(Choose, frozen=True, kw_only=True):
    """A change that the table may make at any time, listed under `group`."""

    group: str


class Count(Prompt, frozen=True, kw_only=True):
    """Give a whole number that only the table knows."""

    most: int

    def accepts(self, values: tuple[str, ...]) -> bool:
        number = values[0] if len(values) == 1 else ""
        return number.isdecimal() and len(number) <= len(str(self.most)) and int(number) <= self.most


class Roll(Prompt, frozen=True, kw_only=True):
    """Roll `count` of one die, or choose one of the things to do `instead`.

    A die `against` them is told by its colour, and its face comes last. Such a roll also accepts fewer than `count`,
    which the kiosk submits only after the player has confirmed that no more were thrown.
    """

    die: Die
    count: int = 1
    against: Die | None = None
    instead: tuple[Option, ...] = ()

    @property
    def dice(self) -> tuple[Die, ...]:
        """The most that can be thrown."""
        return (self.die,) * self.count + ((self.against,) if self.against else ())

    def thrown(self, faces: int) -> tuple[Die, ...]:
        """The dice behind an answer with so many faces."""
        return (*self.dice[: min(self.count, faces - 1)], self.against) if self.against else self.dice

    def is_rolled(self, values: tuple[str, ...]) -> bool:
        if self.against:
            return (
                1 < len(values) <= self.count + 1
                and values[-1] in self.against.faces
                and set(values[:-1]) <= set(self.die.faces)
            )
        return len(values) == self.count and set(values) <= set(self.die.faces)

    def accepts(self, values: tuple[str, ...]) -> bool:
        return self.is_rolled(values) or any(values == (option.id,) for option in self.instead)


class Draw(Prompt, frozen=True, kw_only=True):
    """Draw one of `pile`. A table that holds the deck names one of `outcomes`; with none, the card is CARDBOARD.

    The kiosk draws at once from its own decks, unless the draw has a `button` to wait for.
    """

    deck: str
    pile: tuple[str, ...]
    outcomes: tuple[Option, ...] = ()
    button: Line | None = None


class Countdown(Prompt, frozen=True, kw_only=True):
    """Let time pass; the clock answers it with no values. People may end it early only if it has a `done` label."""

    seconds: float
    done: Line | None = None

    def accepts(self, values: tuple[str, ...]) -> bool:
        return not values


class Answer(Struct, frozen=True, omit_defaults=True):
    """The values given to the prompt or adjustment with this key and seat."""

    key: str
    values: tuple[str, ...] = ()
    seat: Seat | None = None
    adjusts: bool = False

    @classmethod
    def to(cls, prompt: Prompt, *values: str) -> "Answer":
        return cls(prompt.key, values, prompt.seat, isinstance(prompt, Adjustment))

    def is_for(self, prompt: Prompt) -> bool:
        return (self.key, self.seat, self.adjusts) == (prompt.key, prompt.seat, isinstance(prompt, Adjustment))
