"""Following dice from frame to frame, so that each throw counts exactly once."""

import math
from collections import deque
from collections.abc import Callable, Sequence
from dataclasses import dataclass

from companion.devices import Doubt, SeenDie, Tray
from hardware.vision import lie, marks
from hardware.vision.changes import Glance
from hardware.vision.matching import SAME
from hardware.vision.nets import Top
from hardware.vision.pictures import Picture
from hardware.vision.reader import Sighting

REST = 0.15
"""Seconds for which dice must lie still."""
PATIENCE = 0.7
"""Seconds for which a throw waits for an unsure die to clear, or for something else to stop moving."""
CALM = 0.5
"""Seconds without change after which the tray is only glanced at."""
MEMORY = 60
"""Seconds for which a covered die is expected back once others have been thrown."""

# Distances, in edges of the die.
_STILL, _IN_PLACE, _SLIDE, _NUDGE = 0.06, 0.15, 0.7, 1.5
_WOBBLE = math.radians(12)


@dataclass(eq=False)
class _Fresh:
    """A die that has not been counted, and when and where it was first seen as it lies now."""

    sighting: Sighting
    first: Sighting
    since: float
    seen: float


@dataclass(eq=False)
class _Lying:
    """A die that has been counted, or that was there from the start."""

    sighting: Sighting
    glance: Glance
    seen: float
    thrown: bool = False
    """It is one of the latest throw."""
    gone: bool = False
    """Its place has been seen bare."""


class ThrowTracker:
    """Give it every picture of one tray, in order; it says which dice have just been thrown."""

    def __init__(self, sight: Callable[[Picture, Sequence[Top]], list[Sighting]]) -> None:
        self.state = Tray.READY
        self.dice: tuple[SeenDie, ...] = ()
        self.calm = False
        self._sight, self._stale = sight, False
        self._sightings: list[Sighting] = []
        self._lying: list[_Lying] = []
        self._fresh: list[_Fresh] = []
        self._rolled: list[Sighting] = []
        self._level: deque[Top] = deque(maxlen=20)
        self._unconfirmed_top: Top | None = None
        self._last_read: Glance | None = None
        self._last_calm: Glance | None = None
        self._changed = self._tumbled = self._followed = -math.inf

    def see(self, picture: Picture, now: float) -> tuple[SeenDie, ...]:
        """The dice that this picture, taken at `now` seconds, shows to have been thrown; usually none."""
        glance, earlier = Glance(picture), self._last_read
        if earlier is None or self._stale or glance.differs(earlier) or glance.relit(earlier):
            self._stale = False
            self._sightings, self._last_read, self._changed = self._sight(picture, self._level), glance, now
            self.dice = tuple(sighting.die for sighting in self._sightings)
            if earlier and self._sightings and glance.tumbles(earlier, self._sightings[0].top.size):
                self._tumbled = now
        elif self.calm:
            return ()
        if earlier is None:
            self._lying, self._last_calm = [_Lying(each, glance, now) for each in self._sightings], glance
            return ()

        self._follow_fresh(self._follow_lying(glance, now), now)
        thrown = self._count(glance, now) if self._settled(now) else ()
        self.calm = not self._fresh and now - self._changed > CALM
        if self.calm:
            self._lying = [lying for lying in self._lying if not lying.gone]
            self._last_calm, self._rolled = glance, []
        showing = any(lying.thrown and not lying.gone and now - lying.seen < CALM for lying in self._lying)
        self.state = Tray.ROLLING if self._fresh else Tray.READ if showing else Tray.READY
        return thrown

    def look_again(self) -> None:
        """Read the next picture even if nothing has changed, because faces now have other names."""
        self._stale = True

    def _follow_lying(self, glance: Glance, now: float) -> list[Sighting]:
        """Find the counted dice again, and return the sightings that are none of them."""
        unclaimed = list(self._sightings)
        for claims in (self._stayed, self._slid):
            for lying in self._lying:
                nearest = min(unclaimed, key=lambda each: each.top.distance(lying.sighting.top), default=None)
                if nearest and lying.seen < now and claims(lying, nearest):
                    unclaimed = [each for each in unclaimed if each is not nearest]
                    lying.seen, lying.gone = now, False
                    if nearest.die.sure or not (
                        _covered(nearest) or (lying.sighting.die.sure and claims == self._stayed)
                    ):
                        lying.sighting, lying.glance = nearest, glance
        for lying in self._lying:
            if lying.seen < now and not lying.gone:
                lying.gone = glance.bare_at(lying.glance, lying.sighting.top)
        self._followed = now
        return unclaimed

    def _stayed(self, lying: _Lying, sighting: Sighting) -> bool:
        distance = sighting.top.distance(lying.sighting.top)
        if lying.gone and self._rolled:
            return False
        if _covered(sighting) or _covered(lying.sighting):
            return distance < 2 * _IN_PLACE and not lying.gone
        if distance > _IN_PLACE or not _unturned(sighting, lying.sighting):
            return False
        return _same_face(sighting, lying.sighting) or _same_print(sighting, lying.sighting)

    def _slid(self, lying: _Lying, sighting: Sighting) -> bool:
        in_sight = not lying.gone and self._followed - lying.seen < REST
        return in_sight and sighting.top.distance(lying.sighting.top) < _SLIDE and _same_face(sighting, lying.sighting)

    def _follow_fresh(self, sightings: list[Sighting], now: float) -> None:
        before, self._fresh = self._fresh, []
        for sighting in sightings:
            same = next((fresh for fresh in before if _still(fresh.first, sighting)), None)
            if same:
                before.remove(same)
                # A die that has not moved is what it was when it was seen best.
                best = same.sighting if same.sighting.die.sure and not sighting.die.sure else sighting
                self._fresh.append(_Fresh(best, same.first, same.since, now))
            else:
                self._fresh.append(_Fresh(sighting, sighting, now, now))
        for lost in before:
            if now - lost.seen < REST and all(lost.first.top.distance(each.top) > _SLIDE for each in sightings):
                self._fresh.append(lost)  # It may only have been missed for a frame.
            elif not _covered(lost.sighting):
                self._rolled = [*self._rolled[-20:], lost.sighting]

    def _settled(self, now: float) -> bool:
        if not self._fresh or any(fresh.seen < now for fresh in self._fresh):
            return False
        rested = now - max(fresh.since for fresh in self._fresh)
        clear = now - self._tumbled > REST / 2 and all(fresh.sighting.die.sure for fresh in self._fresh)
        return rested > (REST if clear else PATIENCE)

    def _count(self, glance: Glance, now: float) -> tuple[SeenDie, ...]:
        """Turn the fresh dice into lying ones, and return those that were thrown."""
        arrived, self._fresh = [_Lying(fresh.sighting, glance, now) for fresh in self._fresh], []
        before = self._last_calm or glance
        new = [die for die in arrived if not (glance.relit(before) or glance.same_at(before, die.sighting.top))]
        thrown = [die for die in new if not self._was_nudged(die, now)]
        if not thrown and self._showed_other_faces(new):
            thrown = new
        self._lying = [
            lying
            for lying in self._lying
            if all(lying.sighting.top.distance(die.sighting.top) > 0.5 for die in arrived)
        ]
        if thrown:
            self._lying = [lying for lying in self._lying if not lying.gone and now - lying.seen < MEMORY]
            for lying in (*self._lying, *arrived):
                lying.thrown = lying in thrown
        self._lying += arrived
        self._last_calm, self._rolled = glance, []
        return tuple(self._calibrate_level(die.sighting).die for die in thrown)

    def _calibrate_level(self, sighting: Sighting) -> Sighting:
        """Record a confident `sighting` as lying flat, and return it, marked as cocked if that cannot be established.

        With no other die to compare with, a cocked die is identical to a flat one under a slanted camera. A later throw
        with the same lean establishes the camera's slant.
        """
        if not sighting.die.sure:
            return sighting
        if not self._level and len(self._sightings) == 1 and not lie.is_flat_alone(sighting.top, self._unconfirmed_top):
            self._unconfirmed_top = sighting.top
            return sighting.named(sighting.die.face, Doubt.COCKED)
        self._level.append(sighting.top)
        return sighting

    def _showed_other_faces(self, dice: list[_Lying]) -> bool:
        """Whether these tumbled on their way; one doubtful glimpse may have been a finger over a pip."""
        others = [each for each in self._rolled if not any(_same_face(each, die.sighting) for die in dice)]
        return len(others) > 1 or any(each.die.sure for each in others)

    def _was_nudged(self, die: _Lying, now: float) -> bool:
        """Whether it is a counted die that moved a little while out of sight; if so it takes that one's place."""
        for lying in self._lying:
            near = lying.sighting.top.distance(die.sighting.top) < _NUDGE
            if near and lying.seen < now and not lying.gone and _same_face(lying.sighting, die.sighting):
                self._lying.remove(lying)
                die.thrown = lying.thrown
                return True
        return False


def _covered(sighting: Sighting) -> bool:
    return sighting.die.doubt is Doubt.HIDDEN


def _unturned(one: Sighting, other: Sighting) -> bool:
    return abs(math.remainder(one.top.turn - other.top.turn, math.pi / 2)) < _WOBBLE


def _still(one: Sighting, other: Sighting) -> bool:
    if one.die.sure and other.die.sure:
        return one.top.distance(other.top) < _STILL and _unturned(one, other) and one.die.face == other.die.face
    return one.top.distance(other.top) < _IN_PLACE


def _same_face(one: Sighting, other: Sighting) -> bool:
    if Doubt.UNTAUGHT in (one.die.doubt, other.die.doubt) or "?" in (one.die.face, other.die.face):
        return _same_print(one, other)
    return one.die.face == other.die.face


def _same_print(one: Sighting, other: Sighting) -> bool:
    return marks.difference(marks.mark_of(one.die.crop), marks.mark_of(other.die.crop)) < SAME
