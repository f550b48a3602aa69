"""A rendered tray under a camera that stands still, for measuring and testing what a table would see."""

import math
from collections.abc import Sequence
from dataclasses import replace

import cv2
import numpy as np

from hardware.vision.pictures import Array, Picture
from hardware.vision.training import clutter, looks, marks, paint, scenes
from hardware.vision.training.cube import Pose
from hardware.vision.training.looks import Make
from hardware.vision.training.paint import Colour
from hardware.vision.training.scenes import Die

WHITE, BLACK, ORANGE, RED = (235, 240, 240), (25, 25, 25), (25, 125, 245), (35, 30, 200)
COMBAT_FACES = ("slash", "shot", "block") * 2


class Studio:
    """A square of felt, a lamp, and dice of `size` pixels."""

    def __init__(self, seed: int, side: int = 256, size: float = 34, felt: Colour = (60, 105, 40)) -> None:
        self.rng, self.side, self.size = np.random.default_rng(seed), side, size
        self._lamp = replace(scenes.random_lamp(self.rng), ambient=0.7)
        cloth = np.full((side, side, 3), felt, np.uint8)
        self._felt = paint.shaded(cloth, 1 + paint.noise(self.rng, cloth.shape, 2) * 0.03)

    def pip_dice(self, body: Colour = WHITE, ink: Colour = BLACK) -> Make:
        return self._plain(body, ink, marks.pip_stencils(self.rng), pips=True)

    def combat_dice(self, body: Colour, ink: Colour = WHITE) -> Make:
        """A cutlass, a pistol and a shield, in the order of COMBAT_FACES."""
        outlines = (
            [(76, 16), (70, 40), (42, 64), (48, 72), (42, 76), (36, 70), (24, 80), (18, 74), (29, 62), (22, 55)],
            [(16, 32), (80, 32), (80, 43), (52, 45), (50, 56), (40, 56), (36, 76), (18, 72), (25, 46)],
            [(48, 18), (60, 25), (73, 25), (71, 56), (48, 80), (25, 56), (23, 25), (36, 25)],
        )
        stencils = [marks.blank() for _ in outlines]
        for stencil, outline in zip(stencils, outlines, strict=True):
            paint.fill(stencil, np.array(outline), (255,))
        return self._plain(body, ink, stencils * 2, pips=False)

    def pose(self, x: float, y: float, turn: float = 0.3) -> Pose:
        """Lying flat, seen from above the middle of the tray."""
        return Pose(x, y, self.size, (np.array([x, y]) / self.side - 0.5) * 0.4, turn)

    def scatter(self, count: int) -> list[Pose]:
        """Where so many thrown dice come to rest."""
        while len(poses := scenes.lay_out(self.rng, count, self.side, self.size, np.zeros(2), margin=0.9)) < count:
            pass
        return poses

    def tumbling(self, die: Die, away: float) -> Die:
        """The die on its way in from the left, with `away` from 1 at the edge of the tray to 0 where it will rest."""
        lean, turn = paint.heading(self.rng) * self.rng.uniform(0.3, 0.6), self.rng.uniform(0, math.tau)
        pose = replace(die.pose, x=die.pose.x * (1 - away), lean=lean, turn=turn)
        return replace(die, pose=pose, face=int(self.rng.integers(6)))

    def canvas(self, dice: Sequence[Die]) -> Array:
        # The same seed each time, so that a die which has not moved keeps its sides and its shadow.
        return scenes.draw_dice(np.random.default_rng(0), self._felt, dice, self._lamp)[0]

    def picture(self, dice: Sequence[Die], *, hand: tuple[float, float] | None = None, light: float = 1) -> Picture:
        """What the camera sees, perhaps with a fingertip at `hand`."""
        picture = cv2.convertScaleAbs(paint.blur(self.canvas(dice), 0.5), alpha=255)
        if hand:
            cv2.copyTo(*clutter.hand(self.rng, picture.shape, np.array(hand), self.size * 1.2), picture)
        return cv2.convertScaleAbs(picture, alpha=light)

    def _plain(self, body: Colour, ink: Colour, stencils: list[Array], *, pips: bool) -> Make:
        make = looks.make_of(self.rng, self.size, body, [ink] * 6, stencils, pips=pips, flawless=True)
        return replace(make, gloss=0.2, ink_gloss=0.2, clearness=0, metallic=False)
