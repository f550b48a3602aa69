"""One camera's frames, turned into throws and previews. The kiosk and `read-throws` both run this."""

import math
from collections.abc import Sequence

import cv2
import numpy as np
from msgspec.structs import replace

from companion.devices import Preview, Region, SeenDie, Throw, Tray
from hardware.cameras import Frame
from hardware.vision.nets import Top
from hardware.vision.pictures import Array, Picture, Pyramid
from hardware.vision.reader import DiceReader, Sighting
from hardware.vision.taught import TaughtSet
from hardware.vision.throws import ThrowTracker

IDLE_PAUSE = 0.15
"""Seconds between looks at a tray in which nothing happens."""
PREVIEW_WIDTH = 640

_MARGIN = 0.1
"""How far beyond the tray, as a share of its size, the reader looks, so that it sees the whole of a die at its wall."""


class Watch:
    """The dice in one region of one camera's picture."""

    def __init__(self, reader: DiceReader, region: Region) -> None:
        self.reader, self.region = reader, region
        self.out_of_bounds: Array | None = None
        """The outline of a part of the picture in which dice do not count."""
        self._shape: tuple[int, ...] = ()
        self._left = self._top = 0
        self._tracker = ThrowTracker(self._sight)

    @property
    def state(self) -> Tray:
        return self._tracker.state

    @property
    def pause(self) -> float:
        """How long the next frame can wait."""
        return IDLE_PAUSE if self._tracker.calm else 0

    def read_by(self, taught: TaughtSet | None, stickers: TaughtSet | None = None) -> None:
        """Change between pips and taught sets. What only the new way can see was not thrown just now."""
        if taught is not self.reader.taught or stickers is not self.reader.stickers:
            self.reader.taught, self.reader.stickers = taught, stickers
            self._tracker.look_again()

    def see(self, frame: Frame) -> Throw | None:
        if frame.picture.shape != self._shape:
            self._shape, self._tracker = frame.picture.shape, ThrowTracker(self._sight)
        (height, width), region = self._shape[:2], self.region
        columns, rows = _widened(region.left, region.right, width), _widened(region.top, region.bottom, height)
        self._left, self._top = columns.start, rows.start
        thrown = self._tracker.see(blanked(frame.picture, self.out_of_bounds)[rows, columns], frame.time)
        return Throw(self._placed(thrown), frame.number) if thrown else None

    def dice(self, scale: float) -> tuple[SeenDie, ...]:
        return self._placed(self._tracker.dice, scale)

    def _sight(self, tray: Picture, level: Sequence[Top]) -> list[Sighting]:
        (height, width), region = self._shape[:2], self.region
        return [
            each
            for each in self.reader.sight(tray, level)
            if region.left <= min(max((each.die.x + self._left) / width, 0), 1) <= region.right
            and region.top <= min(max((each.die.y + self._top) / height, 0), 1) <= region.bottom
        ]

    def _placed(self, dice: tuple[SeenDie, ...], scale: float = 1) -> tuple[SeenDie, ...]:
        """The dice in pixels of the whole picture at this scale."""
        return tuple(
            replace(
                die,
                x=round((die.x + self._left) * scale),
                y=round((die.y + self._top) * scale),
                size=round(die.size * scale),
            )
            for die in dice
        )


def blanked(picture: Picture, outline: Array | None) -> Picture:
    """The picture with a part painted out, so that neither its tiles nor the hands over it cost a reading."""
    return picture if outline is None else cv2.fillConvexPoly(picture.copy(), outline.astype(np.int32), (96, 96, 96))


def preview(frame: Frame, tray: Watch | None) -> Preview:
    scale = min(1, PREVIEW_WIDTH / frame.picture.shape[1])
    rgb = cv2.cvtColor(Pyramid(frame.picture).shrunk(scale), cv2.COLOR_BGR2RGB)
    return Preview(rgb.shape[1], rgb.shape[0], rgb.tobytes(), tray.dice(scale) if tray else ())


def _widened(start: float, end: float, length: int) -> slice:
    margin = (end - start) * _MARGIN
    return slice(max(0, math.floor((start - margin) * length)), math.ceil((end + margin) * length))
