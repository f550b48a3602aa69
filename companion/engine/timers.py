"""What runs on the monotonic clock: countdowns and peeks."""

from collections.abc import Callable

type Clock = Callable[[], float]

LONGEST_PEEK, LONGEST_CHOICE = 8.0, 30.0
LATE_TAP_SECONDS = 1.6
"""How long after a countdown's end an input is taken to be meant for that countdown."""


class Timer:
    """A span of time that can be paused and repeated; it starts paused."""

    def __init__(self, seconds: float, clock: Clock) -> None:
        self.seconds, self._clock = seconds, clock
        self._left = seconds
        self.repeats = 0
        self._since: float | None = None

    @property
    def running(self) -> bool:
        return self._since is not None

    @property
    def left(self) -> float:
        return max(0.0, self._left - (0 if self._since is None else self._clock() - self._since))

    def run(self) -> None:
        self._left, self._since = self.left, self._clock()

    def pause(self) -> None:
        self._left, self._since = self.left, None

    def repeat(self) -> None:
        self._left, self._since, self.repeats = self.seconds, self._clock(), self.repeats + 1
