"""Numbers for open prompts. Each viewer has their own, or a gap in the count would betray a secret prompt."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, field

from companion.engine.prompts import Prompt
from companion.engine.words import Seat

type Name = tuple[str, Seat | None] | None
"""A prompt's key and seat; None stands for the Adjust menu, which is always open."""


def name_of(prompt: Prompt) -> Name:
    return prompt.key, prompt.seat


@dataclass(frozen=True)
class Numbering:
    """One viewer's numbers: each holds while its prompt is open, and is never given again."""

    last: int = 0
    open: dict[Name, int] = field(default_factory=dict)

    def renewed(self, prompts: Sequence[Prompt], closed: Collection[Name]) -> "Numbering":
        last, numbers = self.last, {}
        for name in (None, *map(name_of, prompts)):
            if name in self.open and name not in closed:
                numbers[name] = self.open[name]
            else:
                numbers[name] = last = last + 1
        return Numbering(last, numbers)
