"""The virtual table's dice tray."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

import cv2

from hardware.vision.pictures import Picture
from hardware.vision.training.looks import Make
from hardware.vision.training.scenes import Die
from hardware.vision.training.tray import BLACK, ORANGE, RED, WHITE, Studio

SIDE, WALL = 290, 14
PLASTICS = {"orange": (ORANGE, BLACK), "red": (RED, WHITE)}
"""Only the dice that the kiosk tells apart by colour have one."""


def _framed(picture: Picture, width: int, colour: tuple[int, int, int]) -> Picture:
    return cv2.copyMakeBorder(picture, width, width, width, width, cv2.BORDER_CONSTANT, value=colour)


class DiceTray:
    def __init__(self, seed: int) -> None:
        self._studio = Studio(seed, SIDE, 38)
        self._makes: dict[str, Make] = {}
        self.dice: list[Die] = []
        self._drawn: tuple[list[Die], Picture] | None = None

    def picture(self) -> Picture:
        if self._drawn is None or self._drawn[0] is not self.dice:
            felt = _framed(self._studio.picture(self.dice), 4, (22, 34, 48))
            self._drawn = self.dice, _framed(felt, WALL - 4, (36, 56, 88))
        return self._drawn[1]

    def throw(self, dice: Sequence[tuple[str, int]]) -> Iterator[None]:
        """Tumble dice of these colours in, to show these pips; it yields after each frame."""
        studio, poses = self._studio, self._studio.scatter(len(dice))
        resting = [Die(pose, self._make(colour), pips - 1) for pose, (colour, pips) in zip(poses, dice, strict=True)]
        for frame in range(11, 0, -1):
            away = (frame / 12) ** 2
            rolling = [studio.tumbling(die, away) for die in resting]
            # They settle by rocking on their last face.
            self.dice = (
                rolling
                if frame > 2
                else [
                    replace(
                        die, pose=replace(each.pose, lean=each.pose.lean * frame / 3, turn=die.pose.turn + frame / 5)
                    )
                    for die, each in zip(resting, rolling, strict=True)
                ]
            )
            yield
        self.dice = resting

    def _make(self, colour: str) -> Make:
        if colour not in self._makes:
            self._makes[colour] = self._studio.pip_dice(*PLASTICS.get(colour, (WHITE, BLACK)))
        return self._makes[colour]
