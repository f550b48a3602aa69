"""What the kiosk says and sounds. It is worked out from the shared screen's sight alone, so it holds no secret."""

import math
from dataclasses import dataclass

from companion.engine.events import Reveal
from companion.engine.prompts import Countdown
from companion.engine.sight import Asked
from companion.engine.table import Table

TICKS = 5


@dataclass(frozen=True)
class Speech:
    text: str


@dataclass(frozen=True)
class Sound:
    name: str


type Cue = Speech | Sound


class Announcer:
    def __init__(self, table: Table) -> None:
        self.table = table
        self._entries = len(table.session.journal.entries)
        self._given: dict[int, set[object]] = {}

    def cues(self) -> list[Cue]:
        """All that has become due since the last call."""
        sight, journal, cues = self.table.sight, self.table.session.journal, list[Cue]()
        # Only a move that has just been made is news; one that an undo has uncovered is not.
        if journal.now.head >= self._entries:
            for event in sight.news:
                cues += [Sound(event.sound)] * bool(event.sound)
                cues += [Speech(sight.spell(event.text))] * (isinstance(event, Reveal) or bool(event.sound))
        self._entries = len(journal.entries)
        self._given = {asked.number: self._given.get(asked.number, set()) for asked in sight.awaited}
        for asked in sight.awaited:
            due = self._due(asked)
            cues += [cue for name, cue in due.items() if name not in self._given[asked.number]]
            self._given[asked.number].update(due)
        return cues

    def _due(self, asked: Asked) -> dict[object, Cue]:
        prompt, timer = asked.prompt, self.table.timers.get(asked.number)
        due: dict[object, Cue] = {}
        if prompt.speech and (timer is None or timer.running):
            due[timer and timer.repeats] = Speech(self.table.sight.spell(prompt.speech))
        # A line that is timed to be spoken has no ticks; talking time has them at its end.
        ticking = isinstance(prompt, Countdown) and (prompt.done or not prompt.speech)
        if ticking and timer and timer.running and 0 < timer.left <= TICKS:
            due[timer.repeats, math.ceil(timer.left)] = Sound("tick")
        return due
