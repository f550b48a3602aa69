"""Turns touches and the Confirm and Next buttons into actions on what was last drawn. It knows no Qt."""

import math
from collections.abc import Callable, Hashable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from companion.engine.timers import Clock
from ui.kiosk.box import Box, Point
from ui.kiosk.guard import Activation, PressGuard

HOLD = 0.8
REPEAT_AFTER, REPEAT_EVERY = 0.45, 0.22
SMALLEST = 48
MAX_TAP_SECONDS = 1.5
"""A finger that stays on a tap target for longer is resting."""
SIMULTANEOUS_SECONDS = 0.25
"""A finger that has been on a tap target for longer when another lands is resting."""
EDGE_PX = 24
"""A finger that lands this near the screen's edge may be gripping it, so it can tap but not hold."""
MIN_SLIDE_PX = 40
"""A finger that moves less far while it holds a secret open has drifted, and chooses nothing."""
HINT_SECONDS = 2.0
MOUSE, BUTTON = -1, -2
"""Contact ids that no finger has."""


@dataclass(frozen=True)
class Target:
    """Something to press. Next reaches those that answer the `prompt` first.

    `held` is told when a press begins and ends, and `dragged` where a finger has gone from and to. One that `is_claim`
    is a seat's race against a countdown: a late tap still reaches it, and so does one beside another player's.
    """

    key: str
    box: Box
    action: Callable[[], object] = lambda: None
    primary: bool = False
    prompt: bool = False
    hold: bool = False
    held: Callable[[bool], None] | None = None
    dragged: Callable[[Point, Point], None] | None = None
    is_claim: bool = False

    @property
    def is_answer(self) -> bool:
        return self.primary or self.prompt or self.dragged is not None


@dataclass
class Grip:
    """A press in progress, which does nothing if it lasts beyond `deadline`. `start` is None for a button."""

    target: Target
    since: float
    start: Point | None
    deadline: float = math.inf
    choice: Target | None = None
    """The answer that a finger which is holding a secret open has slid onto."""


class Hint(NamedTuple):
    """Why the press at `point` did nothing, shown until `end_time`."""

    text: str
    point: Point
    end_time: float


class Controls:
    def __init__(self, clock: Clock) -> None:
        self.clock, self.guard = clock, PressGuard(clock)
        self.targets: Sequence[Target] = ()
        self.bounds = Box(0, 0, 0, 0)
        self.grips: dict[int, Grip] = {}
        """By contact id."""
        self.ringed = False
        self._hint: Hint | None = None
        self._completed_hold_contact: int | None = None
        self._focus: str | None = None
        self._moment: Hashable = None
        self._repeat_at: float | None = None

    @property
    def busy(self) -> bool:
        """Whether time alone will change what is drawn."""
        is_holding = any(grip.target.hold for grip in self.grips.values())
        return is_holding or self._repeat_at is not None or self.hint is not None

    @property
    def is_holding_open(self) -> bool:
        return any(grip.target.held for grip in self.grips.values())

    @property
    def hint(self) -> Hint | None:
        return self._hint if self._hint and self.clock() < self._hint.end_time else None

    @property
    def focus(self) -> Target | None:
        """What Confirm would press."""
        chosen = (target for target in self.targets if target.key == self._focus)
        return next(chosen, None) or next((target for target in self.targets if target.primary), None)

    @property
    def picked(self) -> Target | None:
        """The target that Next has moved the ring to, if it has moved it."""
        return self.focus if self.ringed and self._focus else None

    def follow(self, moment: Hashable) -> None:
        """Note what the screen is asking; when that changes, every press in progress but a claim is dropped."""
        if moment != self._moment:
            self._moment, self._focus, self._repeat_at, self._hint = moment, None, None, None
            self.guard.on_screen_change()
            self._drop(lambda grip: not grip.target.is_claim)

    def let_go(self) -> None:
        self._repeat_at = None
        self._drop(lambda grip: True)

    def hears_button(self) -> bool:
        """Whether a press counts; one that comes too soon starts the wait again, so mashing never gets through."""
        self.ringed = True
        if self.guard.is_deaf:
            self.guard.extend_deafness()
        return not self.guard.is_deaf

    def progress(self, key: str) -> float | None:
        """How far a press on this target has got towards a hold, or None if there is none."""
        starts = [grip.since for grip in self.grips.values() if (grip.choice or grip.target).key == key]
        return min(1.0, (self.clock() - min(starts)) / HOLD) if starts else None

    def find_objection(self, target: Target, point: Point | None, button: Hashable = None) -> str | None:
        """Return why pressing `target` now, at `point` or with `button`, would be a fumble, or else None."""
        if self.guard.is_late and target.is_answer and not target.is_claim:
            return "The countdown has ended"
        activation, keys = Activation(target.key, self.clock(), point, button), [other.key for other in self.targets]
        if not target.held and self.guard.is_double_tap(activation, target.is_answer or target.is_claim, keys):
            return "Double tap ignored"
        return None

    def touch(self, point: Point, contact: int = MOUSE) -> None:
        now, target, self._hint = self.clock(), self._find_target(point), None
        self._drop(lambda grip: grip.deadline < math.inf and now - grip.since > SIMULTANEOUS_SECONDS)
        if self.is_holding_open and not (target and target.prompt):
            return
        self.ringed = False
        if target is None or (self.guard.is_deaf and not target.is_claim):
            return
        if objection := self.find_objection(target, point):
            self._show_hint(objection, point)
            return
        is_finger = contact != MOUSE
        is_at_edge = is_finger and not self.bounds.inset(EDGE_PX).holds(point)
        if is_at_edge and (target.hold or target.held):
            return
        can_rest = is_at_edge if target.dragged else is_finger and not (target.hold or target.held)
        self._grip(contact, Grip(target, now, point, now + MAX_TAP_SECONDS if can_rest else math.inf))
        self.slide(point, contact)

    def slide(self, point: Point, contact: int = MOUSE) -> None:
        grip = self.grips.get(contact)
        if grip is None or grip.start is None:
            return
        if grip.target.dragged:
            if math.dist(grip.start, point) > SMALLEST / 3:
                grip.deadline = math.inf
            grip.target.dragged(grip.start, point)
        elif grip.target.held:
            under = self._find_target(point) if math.dist(grip.start, point) >= MIN_SLIDE_PX else None
            grip.choice = under if under and under.prompt else None
        elif not grip.target.box.inset(-SMALLEST / 3).holds(point):
            del self.grips[contact]

    def lift(self, point: Point, contact: int = MOUSE) -> None:
        self.slide(point, contact)
        if contact == self._completed_hold_contact:
            # A double tap is timed from the finger's lifting, not from the end of the hold.
            self.guard.restart_timer()
            self._completed_hold_contact = None
        grip = self.grips.pop(contact, None)
        if grip is None or self.clock() > grip.deadline:
            return
        target: Target | None = grip.target
        if grip.target.held:
            target = grip.choice
        elif grip.target.is_claim:
            target = next((other for other in self.targets if other.key == grip.target.key), None)
        if target and target.hold:
            self._show_hint("Press and hold", point)
        elif target:
            self._activate(target, point)
        if grip.target.held:
            grip.target.held(False)

    def confirm(self, down: bool, button: Hashable = None) -> None:
        """Press or release the focused target with Confirm, or with a seat's `button`."""
        if not down:
            self._drop(lambda grip: grip.start is None)
        elif self.hears_button() and not self.is_holding_open:
            target = self.focus
            if target is None:
                self.step(1)
            elif objection := self.find_objection(target, None, button):
                self._show_hint(objection, target.box.centre)
            elif target.hold or target.held:
                self._grip(BUTTON, Grip(target, self.clock(), None))
            else:
                self._activate(target, None, button)

    def press_directly(self, target: Target, button: Hashable) -> None:
        """Activate `target`, which need not be drawn or focused, unless this is a double press of `button`."""
        if not self.find_objection(target, None, button):
            self._activate(target, None, button)

    def next(self, down: bool) -> None:
        self._repeat_at = self.clock() + REPEAT_AFTER if down else None
        if down:
            self.step(1)

    def step(self, by: int) -> None:
        self.ringed = True
        self.guard.record(None)
        order = sorted((t for t in self.targets if not t.dragged), key=lambda t: (not t.primary, not t.prompt))
        if order:
            focus = self.focus
            self._focus = order[(order.index(focus) + by) % len(order) if focus else 0].key

    def tick(self) -> None:
        now = self.clock()
        if self._repeat_at is not None and now >= self._repeat_at:
            self._repeat_at = now + REPEAT_EVERY
            self.step(1)
        for contact, grip in self.grips.items():
            if grip.target.hold and now - grip.since >= HOLD:
                self._completed_hold_contact = contact
                self._activate(grip.target, grip.start)
                return

    def _grip(self, contact: int, grip: Grip) -> None:
        self.grips[contact] = grip
        if grip.target.held:
            grip.target.held(True)

    def _activate(self, target: Target, point: Point | None, button: Hashable = None) -> None:
        self._drop(lambda grip: not (grip.target.held or (grip.target.is_claim and target.is_claim)))
        self.guard.record(Activation(target.key, self.clock(), point, button))
        target.action()

    def _drop(self, predicate: Callable[[Grip], bool]) -> None:
        """End the presses that satisfy `predicate`, without their actions."""
        for contact, grip in list(self.grips.items()):
            if predicate(grip):
                del self.grips[contact]
                if grip.target.held:
                    grip.target.held(False)

    def _show_hint(self, text: str, point: Point) -> None:
        self._hint = Hint(text, point, self.clock() + HINT_SECONDS)

    def _find_target(self, point: Point) -> Target | None:
        """A claim wins. Docks overlap their neighbours, so otherwise the target with the nearest centre does."""
        touched = [target for target in self.targets if target.box.holds(point)]
        return min(touched, key=lambda target: (not target.is_claim, target.box.distance(point)), default=None)
