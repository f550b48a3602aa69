"""Which presses were meant for an earlier screen: mashing, the second half of a double tap, and a late tap."""

import math
from collections.abc import Collection, Hashable
from typing import NamedTuple

from companion.engine.timers import Clock
from ui.kiosk.box import Point

GUARD = 0.3
"""Seconds for which something new ignores every press."""
DOUBLE_TAP_SECONDS = 1.1
DOUBLE_TAP_RADIUS_PX = 36


class Activation(NamedTuple):
    """A target's activation by a touch at `point`, or by `button`."""

    key: str
    time: float
    point: Point | None = None
    button: Hashable = None

    def has_same_source(self, other: "Activation") -> bool:
        if self.point and other.point:
            return math.dist(self.point, other.point) <= DOUBLE_TAP_RADIUS_PX
        return (self.point, self.button) == (other.point, other.button)


class PressGuard:
    """The kiosk sets the attributes after each input.

    No tap is a double tap while the screen `allows_repeat`. Until the clock reads `late_until`, an answer is taken to
    be meant for the countdown that has just ended.
    """

    def __init__(self, clock: Clock) -> None:
        self.allows_repeat = False
        self.late_until = -math.inf
        self._clock = clock
        self._deaf_until = 0.0
        self._last: Activation | None = None
        self._has_screen_changed = False

    @property
    def is_deaf(self) -> bool:
        return self._clock() < self._deaf_until

    @property
    def is_late(self) -> bool:
        return self._clock() < self.late_until

    def on_screen_change(self) -> None:
        self._deaf_until, self._has_screen_changed = self._clock() + GUARD, True

    def extend_deafness(self) -> None:
        self._deaf_until = self._clock() + GUARD

    def record(self, activation: Activation | None) -> None:
        """Note the latest activation; None is a deliberate input after which no press is a double tap."""
        self._last, self._has_screen_changed = activation, False

    def restart_timer(self) -> None:
        self._last = self._last and self._last._replace(time=self._clock())

    def is_double_tap(self, activation: Activation, is_answer: bool, offered_keys: Collection[str]) -> bool:
        """Whether `activation` repeats the last one's gesture on what has replaced its target, or on a new prompt."""
        last = self._last
        if self.allows_repeat or last is None or not last.has_same_source(activation):
            return False
        if activation.time - last.time >= DOUBLE_TAP_SECONDS:
            return False
        if activation.key == last.key:
            return is_answer and self._has_screen_changed
        return self._has_screen_changed or last.key not in offered_keys
