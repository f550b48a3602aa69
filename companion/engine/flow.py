"""A game's flow as a stack of small steps, in which an interruption simply goes on top."""

from collections.abc import Sequence
from typing import Any

from msgspec import Struct

from companion.engine.events import Event, NewRound, Reveal, Told
from companion.engine.prompts import Answer, Prompt
from companion.engine.words import Line, Who


class Step[Play: Flow[Any, Any]](Struct, tag=True, tag_field="step", omit_defaults=True):
    """Something still to be done, saved under its class's name.

    One that asks nothing is done, with no values, as soon as it comes to the top.
    """

    def ask(self, play: Play) -> Prompt | None:
        return None

    def waits(self, play: Play) -> bool:
        """Whether it asks anything; a step whose prompt is costly to build can say so sooner."""
        return self.ask(play) is not None

    def also(self, play: Play) -> Sequence[Prompt]:
        """Other prompts that are open beside the first."""
        return ()

    def take(self, play: Play, answer: Answer) -> None:
        """Take the answer to any of those prompts, while this is the top step."""
        play.steps.pop().do(play, *answer.values)

    def do(self, play: Play, *values: str) -> None:
        raise NotImplementedError

    def skip(self, play: Play) -> None:
        """Do the least that lets the game go on without this step."""


class State[World, AnyStep](Struct):
    """The table, and the stack of what is still to be done, with the next step last."""

    world: World
    steps: list[AnyStep]


def opening[World, AnyStep](world: World, *steps: AnyStep) -> State[World, AnyStep]:
    """The state in which these steps are to be done, in this order."""
    return State(world, list(reversed(steps)))


class Flow[World, Pack]:
    """One answer being played out: the state that it changes, and what has happened so far."""

    def __init__(self, state: State[World, Any], pack: Pack) -> None:
        self.world, self.pack = state.world, pack
        self.steps: list[Step[Any]] = state.steps
        self.events: list[Event] = []

    @property
    def top(self) -> Step[Any] | None:
        """The next step, or None once the game is over."""
        return self.steps[-1] if self.steps else None

    def then(self, *steps: Step[Any]) -> None:
        """Do these next, in this order."""
        self.steps.extend(reversed(steps))

    def cut_short(self) -> None:
        """Drop every step but the bottom one, which starts the next turn or round."""
        del self.steps[1:]

    def settle(self) -> None:
        """Do the steps that ask nothing, up to the first that does."""
        while self.steps and not self.steps[-1].waits(self):
            self.steps.pop().do(self)

    def tell(self, template: str, **fields: str | int | Who) -> None:
        self.events.append(Told(Line(template, fields)))

    def ring(self, template: str, **fields: str | int | Who) -> None:
        """Tell of something that makes the table look up, with the bell."""
        self.events.append(Told(Line(template, fields), sound="bell"))

    def reveal(self, template: str, **fields: str | int | Who) -> None:
        self.events.append(Reveal(Line(template, fields)))

    def new_round(self, template: str, **fields: str | int | Who) -> None:
        self.events.append(NewRound(Line(template, fields)))

    def end_game(self, why: Line, sound: str = "fanfare") -> None:
        self.steps.clear()
        self.events.append(Reveal(why, sound=sound))

    def take_card(self, deck: list[str], discards: list[str], card: str, name: str) -> None:
        """Take a drawn card out of its deck, which is remade from the discards if it had run out."""
        if not deck:
            deck += discards
            discards.clear()
            self.tell("The used {name} are shuffled into a new deck.", name=name)
        deck.remove(card)
