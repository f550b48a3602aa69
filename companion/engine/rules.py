"""What a game gives the engine."""

from collections.abc import Callable, Hashable, Mapping, Sequence
from dataclasses import dataclass
from random import Random
from typing import Any, Protocol

from msgspec import Struct

from companion.engine.events import Event
from companion.engine.prompts import Adjustment, Answer, Choose, Die, Prompt
from companion.engine.race import Position, Race
from companion.engine.survey import Surveyor
from companion.engine.words import Line, Player, Seat


class Setup(Struct, frozen=True):
    """The table's choices. Players are in clockwise order, and `ours` names the decks that stay cardboard."""

    players: tuple[Player, ...]
    first: Seat = 0
    ours: tuple[str, ...] = ()
    switches: dict[str, str] = {}
    layout: Any = None


class Card(Struct, frozen=True):
    """A card as it is shown; `notes` say what came of it."""

    title: str
    text: str
    icon: str
    house: bool = False
    notes: tuple[Line, ...] = ()
    value: int | None = None


class Outcome(Struct, frozen=True):
    """How a game ended; `side` names the winners in a game of teams, and `roles` what each seat played as."""

    text: Line
    winners: tuple[Seat, ...]
    side: str | None = None
    roles: tuple[str, ...] = ()


class View(Struct, frozen=True, kw_only=True):
    """What every game shows: the face-up card, the viewer's own secrets, who is out, and the end."""

    card: Card | None = None
    hand: tuple[Card, ...] = ()
    out: tuple[Seat, ...] = ()
    outcome: Outcome | None = None

    @property
    def eliminated(self) -> tuple[Seat, ...]:
        """Those who are `out`, and in some games the fallen too, who stay at the table."""
        return self.out


class Rules[State](Protocol):
    """A game's rules, which know no clock, no random numbers and no I/O."""

    def start(self, setup: Setup) -> State: ...

    def prompts(self, state: State) -> Sequence[Prompt]: ...

    def adjustments(self, state: State) -> Sequence[Adjustment]: ...

    def apply(self, state: State, answer: Answer) -> Sequence[Event]:
        """Change `state` by an answer that has already been checked."""

    def view(self, state: State, viewer: Seat | None) -> View:
        """Build up what the viewer may know; None is the shared screen."""

    def pieces(self, state: State) -> Mapping[str, Line]:
        """Say where each real piece belongs, so that an undo can name those that move."""


class Audit[State](Protocol):
    """What the conformance suite needs to know of a game's insides."""

    def census(self, state: State) -> Mapping[Hashable, int]:
        """Count the pieces and cards, which no answer may make or lose."""

    def reshuffle(self, state: State, viewer: Seat | None, random: Random) -> None:
        """Change every secret that the viewer does not know."""


@dataclass(frozen=True, eq=False)
class Switch:
    """A ruling that the table may change; the first choice is the default.

    An `expansion` adds whole parts to a game, perhaps only for so many `players`.
    """

    key: str
    label: str
    choices: Mapping[str, str]
    expansion: bool = False
    players: int | None = None

    def chosen(self, switches: Mapping[str, str]) -> str:
        value = switches.get(self.key, "")
        return value if value in self.choices else next(iter(self.choices))


@dataclass(frozen=True)
class Game:
    """One title. `version` numbers the shape of its state, and `decks` maps each deck to its name.

    The `bot` may answer an aside with "" to let it pass, and `phrases` are got ready to be spoken on time.
    The decks in `usually_ours` stay cardboard even when the kiosk deals the rest, and `layouts`
    lists the set-ups for so many players that the conformance suite must cover. A game with a board has a `surveyor`,
    through which the camera follows it. `race` is given the pack and a finished game's steps, for its recap.
    """

    name: str
    title: str
    blurb: str
    seats: range
    version: int
    state_type: type
    pack_type: type
    rules: Callable[[Any], Rules[Any]]
    audit: Audit[Any]
    bot: Callable[[Any, Choose, Random], str]
    decks: Mapping[str, str]
    dice: Callable[[Any], Sequence[Die]]
    switches: Sequence[Switch] = ()
    phrases: Sequence[str] = ()
    usually_ours: tuple[str, ...] = ()
    layouts: Callable[[int], Sequence[Any]] = lambda players: (None,)
    first_player: str = "Starts"
    surveyor: type[Surveyor] | None = None
    race: Callable[[Any, Sequence[Position[Any]]], Race] | None = None
