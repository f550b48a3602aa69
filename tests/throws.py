"""A camera over a rendered tray, in which a test throws the dice."""

import itertools
import queue

from hardware.cameras import Frame
from hardware.vision.training.scenes import Die
from hardware.vision.training.tray import Studio

RATE = 30


class RenderedTray:
    """Its clock runs as fast as its frames are read, so a throw takes no real time."""

    def __init__(self, seed=1):
        self.studio = Studio(seed)
        self.make = self.studio.pip_dice()
        self._lying = []
        self._throws = queue.SimpleQueue()
        self._picture = self.studio.picture([])
        self._coming = iter([self._picture])
        self._number = -1

    def throw(self, *faces):
        """Take the old dice away and throw new ones that show these pips. It returns at once."""
        self._throws.put(faces)

    def read(self, pause=0):
        picture = next(self._coming, None)
        if picture is None:
            try:
                self._coming = self._film(self._throws.get(timeout=0.02))
            except queue.Empty:
                self._number += round(pause * RATE)
        else:
            self._picture = picture
        self._number += 1
        return Frame(self._picture, self._number / RATE, self._number)

    def close(self):
        pass

    def _film(self, faces):
        studio = self.studio
        if self._lying:
            yield studio.picture(self._lying, hand=(self._lying[0].pose.x, self._lying[0].pose.y))
            yield from itertools.repeat(studio.picture([]), 6)
        poses = studio.scatter(len(faces))
        self._lying = [Die(pose, self.make, face - 1) for pose, face in zip(poses, faces, strict=True)]
        for away in (0.7, 0.4, 0.15):
            yield studio.picture([studio.tumbling(die, away) for die in self._lying])
        yield from itertools.repeat(studio.picture(self._lying), RATE)
