"""The part of `Rules` that is the same for any game whose top step asks the question and takes the answer."""

from collections.abc import Iterable, Sequence
from typing import Any

from companion.engine.adjusting import Change
from companion.engine.events import Event
from companion.engine.flow import Flow, State
from companion.engine.prompts import Adjustment, Answer, Prompt


class StepRules[Play: Flow[Any, Any], Pack]:
    """A game adds its `play_type`, `start`, `changes`, `view` and `pieces`."""

    play_type: type[Play]

    def __init__(self, pack: Pack) -> None:
        self.pack = pack

    def play(self, state: State[Any, Any]) -> Play:
        return self.play_type(state, self.pack)

    def changes(self, play: Play) -> Iterable[Change]:
        """The Adjust menu of a game that is not over."""
        raise NotImplementedError

    def take(self, play: Play, answer: Answer) -> None:
        play.steps[-1].take(play, answer)

    def adjusted(self, play: Play) -> None:
        """Forget whatever an adjustment may have made untrue."""

    def prompts(self, state: State[Any, Any]) -> Sequence[Prompt]:
        play = self.play(state)
        first = state.steps[-1].ask(play) if state.steps else None
        return [first, *state.steps[-1].also(play)] if first else []

    def adjustments(self, state: State[Any, Any]) -> Sequence[Adjustment]:
        changes = self.changes(self.play(state)) if state.steps else ()
        return [adjustment for adjustment, _ in changes if adjustment.options]

    def apply(self, state: State[Any, Any], answer: Answer) -> Sequence[Event]:
        play = self.play(state)
        if answer.adjusts:
            next(change for adjustment, change in self.changes(play) if answer.is_for(adjustment))(*answer.values)
            self.adjusted(play)
        else:
            self.take(play, answer)
        play.settle()
        return play.events
