"""What a game tells of itself once it is over: who stood where at each step, and the moments that mattered."""

from collections.abc import Iterator, Sequence
from typing import Literal, NamedTuple

from companion.engine.events import Event
from companion.engine.prompts import Answer
from companion.engine.words import Line, Seat


class Position[State](NamedTuple):
    """A move that stands, what everyone was told of it, and the state that was saved after it."""

    state: State
    answer: Answer | None
    news: tuple[Event, ...]


class Runner(NamedTuple):
    """A seat, or else something with a `name` and an `icon`. It has a score for each step until it is out."""

    scores: Sequence[int]
    seat: Seat | None = None
    name: str = ""
    icon: str = ""
    note: str = ""


class Chart(NamedTuple):
    """Scores over time, as lines together or as a strip each; lanes show only how long each runner lasted."""

    title: str
    runners: Sequence[Runner]
    goal: int | None = None
    style: Literal["lines", "strips", "lanes"] = "lines"


class Moment(NamedTuple):
    """Something that may have turned the game. The recap keeps the weightiest."""

    step: int
    text: Line
    weight: float


class Race(NamedTuple):
    charts: Sequence[Chart]
    moments: Sequence[Moment]


type Brings = Literal["", "level", "lead", "last lead"]
WEIGHTS: dict[Brings, float] = {"": 0, "level": 2, "lead": 5, "last lead": 100}


class Swing(NamedTuple):
    """A change in a seat's score, and whether it drew them level, put them ahead, or put them ahead for good.

    Its `weight` is what that brings, and 10 more for a change as large as the game's best score.
    """

    step: int
    seat: Seat
    change: int
    brings: Brings
    weight: float


def swings(runners: Sequence[Runner]) -> Iterator[Swing]:
    """Every change in the scores of runners who are listed by seat."""
    steps = max(len(runner.scores) for runner in runners)
    best = max(1, *(score for runner in runners for score in runner.scores))
    for seat, runner in enumerate(runners):
        rivals = [each.scores for each in runners if each is not runner]
        ahead = [
            score - max((scores[step] for scores in rivals if step < len(scores)), default=0)
            for step, score in enumerate(runner.scores)
        ]
        for step in range(1, len(ahead)):
            if change := runner.scores[step] - runner.scores[step - 1]:
                brings: Brings = "level" if change > 0 and ahead[step] == 0 else ""
                if change > 0 and ahead[step - 1] <= 0 < ahead[step]:
                    brings = "last lead" if len(ahead) == steps and min(ahead[step:]) > 0 else "lead"
                yield Swing(step, seat, change, brings, WEIGHTS[brings] + 10 * abs(change) / best)
