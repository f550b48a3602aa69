"""All that one viewer is shown at one moment."""

from itertools import islice

from msgspec import Struct

from companion.engine.events import Event
from companion.engine.inputs import By
from companion.engine.journal import Journal, Move
from companion.engine.prompts import Choose, Die, Prompt
from companion.engine.rules import View
from companion.engine.words import Line, Player, Seat, say

RECENT_MOVES = 6


class Asked(Struct, frozen=True):
    """An open prompt and the number to answer it by."""

    number: int
    prompt: Prompt


class Rewind(Struct, frozen=True):
    """What going back would take back, and the secrets seen since, which call for the table's agreement."""

    label: Line
    secrets: tuple[Line, ...]


class Reading(Struct, frozen=True):
    """A recent roll, `age` moves ago. The kiosk's own rolls cannot be misread, so they have no `amend`."""

    place: int
    age: int
    die: Die
    faces: tuple[str, ...]
    label: Line
    amend: Rewind | None
    against: Die | None = None

    def die_of(self, which: int) -> Die:
        return self.against if self.against and which == len(self.faces) - 1 else self.die


class Sight(Struct, frozen=True):
    """Readings come newest first; `news` is what the last move did, and `reopen` undoes a countdown's end."""

    players: tuple[Player, ...]
    view: View
    asked: tuple[Asked, ...]
    adjust_number: int
    news: tuple[Event, ...]
    undo: Rewind | None
    redo: Line | None
    readings: tuple[Reading, ...]
    reopen: Rewind | None

    @property
    def awaited(self) -> list[Asked]:
        return [asked for asked in self.asked if not asked.prompt.aside]

    @property
    def asides(self) -> dict[Seat, Asked]:
        """Each seat's chance to interrupt."""
        return {each.prompt.seat: each for each in self.asked if each.prompt.aside and each.prompt.seat is not None}

    @property
    def stuck(self) -> bool:
        """Whether the game goes on but nothing can be answered."""
        dead_ends = (isinstance(a.prompt, Choose) and not (a.prompt.options or a.prompt.secret) for a in self.awaited)
        return self.view.outcome is None and all(dead_ends)

    def spell(self, line: Line) -> str:
        return line.spell(self.players)


def as_seen(prompt: Prompt, viewer: Seat | None) -> Prompt:
    if isinstance(prompt, Choose) and prompt.secret and viewer != prompt.seat:
        return Choose(key=prompt.key, text=prompt.text, seat=prompt.seat, hint=prompt.hint, options=(), secret=True)
    return prompt


def label_of(move: Move, viewer: Seat | None) -> Line:
    return next((event.text for event in move.events if event.is_seen_by(viewer)), say("A choice was made."))


def rewind_to(journal: Journal, place: int, viewer: Seat | None) -> Rewind:
    secrets = [
        event.text if event.is_seen_by(viewer) else say("Someone learnt a secret.")
        for event in journal.reveals_since(place)
    ]
    return Rewind(label_of(journal.move(place), viewer), tuple(secrets))


def readings(journal: Journal, viewer: Seat | None) -> tuple[Reading, ...]:
    return tuple(
        Reading(
            place,
            age,
            move.die,
            move.answer.values,
            label_of(move, viewer),
            None if move.by is By.KIOSK else rewind_to(journal, place, viewer),
            move.against,
        )
        for age, (place, move) in enumerate(islice(journal.back(), RECENT_MOVES))
        if move.die and move.answer
    )
