"""A finished game, looked back on. It reads the saved snapshots, and plays no rule again."""

from collections import Counter
from collections.abc import Sequence
from typing import Any

from companion.engine.events import NewRound, Reveal
from companion.engine.journal import Entry, Header, Journal
from companion.engine.race import Chart, Moment, Position, Race, Runner
from companion.engine.referee import Referee
from companion.engine.rules import Game, View
from companion.engine.sight import Sight
from companion.engine.words import Line, distinguish_players
from companion.errors import Refused

TURNING_POINTS = 5


def _weightiest(moments: Sequence[Moment]) -> list[Moment]:
    """The few that mattered most, in order. A sentence counts for less each time it is used, to keep them varied."""
    left, used = set(range(len(moments))), Counter[str]()
    for _ in moments[:TURNING_POINTS]:
        best = max(left, key=lambda each: (moments[each].weight * 0.6 ** used[moments[each].text.template], each))
        left.remove(best)
        used[moments[best].text.template] += 1
    return sorted((each for place, each in enumerate(moments) if place not in left), key=lambda each: each.step)


class Recap:
    """`steps` are the moves that stand and that the table was told of, with the first and the last."""

    def __init__(self, game: Game, header: Header, entries: Sequence[Entry]) -> None:
        referee, journal = Referee(game, header), Journal(entries)
        self.game, self.players, self._rules = game, distinguish_players(journal.now.players), referee.rules
        self.steps: list[Position[Any]] = []
        for place, move in reversed(list(journal.back())):
            news = tuple(event for event in move.events if event.is_seen_by(None))
            if news or move.parent is None or place == journal.now.head:
                self.steps.append(Position(referee.state(move.snapshot), move.answer, news))
        if (outcome := self._view(-1).outcome) is None:
            raise Refused("That game is not over yet.")
        self.outcome = outcome
        self.rounds = {
            step: event.text
            for step, each in enumerate(self.steps)
            for event in each.news
            if isinstance(event, NewRound)
        }
        self.charts, moments = game.race(referee.pack, self.steps) if game.race else self._plain_race()
        self.turning_points = _weightiest(moments)

    @property
    def last_word(self) -> Line | None:
        """How the game ended, where that says more than its result."""
        lines = [event.text for event in self.steps[-1].news if isinstance(event, Reveal)]
        return lines[-1] if lines and lines[-1] != self.outcome.text else None

    def round_at(self, step: int) -> Line | None:
        return next((name for first, name in reversed(self.rounds.items()) if first <= step), None)

    def sight(self, step: int) -> Sight:
        """The shared screen as it was after a step, with nothing to answer."""
        return Sight(self.players, self._view(step), (), 0, self.steps[step].news, None, None, (), None)

    def _view(self, step: int) -> View:
        return self._rules.view(self.steps[step].state, None)

    def _plain_race(self) -> Race:
        """What can be told of any game: who lasted how long, and the secrets that came out."""
        outs = [self._view(step).out for step in range(len(self.steps))]
        runners = [
            Runner([1 for out in outs if seat not in out], seat, note=role)
            for seat, role in enumerate(self.outcome.roles or [""] * len(self.players))
        ]
        moments = [
            Moment(step, event.text, 1 + 9 * isinstance(event, Reveal))
            for step, each in enumerate(self.steps)
            for event in each.news
            if not isinstance(event, NewRound)
        ]
        return Race([Chart("Who lasted how long", runners, style="lanes")], moments)
