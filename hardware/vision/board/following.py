"""Following a board with no markers when it, or the camera, is bumped."""

import math

import cv2
import numpy as np

from companion.boards import Cells
from hardware.vision.board.grid import Flat, Homography, centres_of, flatten
from hardware.vision.pictures import Array, Picture

_WIDTH, _EDGE, _REACH = 110, 0.7, 0.45
"""How many pixels wide the board is compared at; its rim, in pitches; and how far it is searched for, in widths."""
_IN_PLACE, _FOUND, _BETTER = 0.9, 0.6, 0.04
"""Correlations with the board as it was last seen."""
_TURNS, _ZOOMS = range(-42, 43, 6), (0.9, 1, 1.1)
_REFINE = (cv2.TERM_CRITERIA_COUNT | cv2.TERM_CRITERIA_EPS, 40, 1e-4)


class Follower:
    """Remembers, in memory only, how the board looked; the whole of it is matched, since its tiles may be all alike."""

    def __init__(self, picture: Picture, cells: Cells, homography: Homography) -> None:
        self.cells = cells
        self._across = float(np.ptp(centres_of(cells), axis=0).max()) + 2 * _EDGE
        self.keep(picture, homography)

    def keep(self, picture: Picture, homography: Homography) -> None:
        """Take this as the way that the board looks now."""
        self.homography, self._known = homography, self._flat(picture, homography, _EDGE)

    def find(self, picture: Picture) -> Homography | None:
        """Where the board lies now; None if it is hidden or gone."""
        stayed = self._likeness(picture, self.homography)
        tries = [self._refined(picture, self.homography)]
        if stayed < _IN_PLACE:
            tries.append(self._refined(picture, self._searched(picture)))
        likeness, best = max(((self._likeness(picture, each), each) for each in tries), key=lambda pair: pair[0])
        # Moved pieces also make a slightly different place fit slightly better, which would add up to a drift.
        if likeness > max(_FOUND, stayed + _BETTER):
            return best
        return self.homography if stayed > _FOUND else None

    def _flat(self, picture: Picture, homography: Homography, margin: float) -> Flat:
        flat = flatten(picture, self.cells, homography, _WIDTH / self._across, margin)
        colours = flat.picture.astype(np.float32) + 10
        # Detail, rather than brightness, so that a shadow is not taken for an edge of the board.
        detail = np.log(cv2.GaussianBlur(colours, (0, 0), 0.8) / cv2.GaussianBlur(colours, (0, 0), 6))
        return Flat(detail, flat.origin, flat.pitch)

    def _likeness(self, picture: Picture, homography: Homography) -> float:
        now = self._flat(picture, homography, _EDGE).picture
        return float(cv2.matchTemplate(now, self._known.picture, cv2.TM_CCOEFF_NORMED)[0, 0])

    def _searched(self, picture: Picture) -> Homography:
        """The best of every shift, turn and zoom, roughly."""
        wide = self._flat(picture, self.homography, _EDGE + _REACH * self._across)
        known, around = (cv2.pyrDown(each.picture) for each in (self._known, wide))
        middle, best, move = (around.shape[1] / 2, around.shape[0] / 2), -math.inf, np.eye(3)
        for degrees in _TURNS:
            for zoom in _ZOOMS:
                turn = cv2.getRotationMatrix2D(middle, degrees, zoom)
                turned = cv2.warpAffine(
                    around, turn, around.shape[1::-1], flags=cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP
                )
                _, score, _, (x, y) = cv2.minMaxLoc(cv2.matchTemplate(turned, known, cv2.TM_CCOEFF_NORMED))
                if score > best:
                    best, move = score, np.vstack([turn, (0, 0, 1)]) @ np.array([[1, 0, x], [0, 1, y], [0, 0, 1]])
        return self._moved(self.homography, wide, np.diag([2, 2, 1]) @ move @ np.diag([0.5, 0.5, 1]))

    def _refined(self, picture: Picture, homography: Homography) -> Homography:
        wide = self._flat(picture, homography, _EDGE + 1)
        x, y = wide.pixels(self._known.origin)
        move = np.array([[1, 0, x], [0, 1, y], [0, 0, 1]], np.float32)
        try:
            known, around = self._known.picture.sum(axis=2), wide.picture.sum(axis=2)
            found = cv2.findTransformECC(known, around, move, cv2.MOTION_HOMOGRAPHY, _REFINE)[1]
        except cv2.error:  # It did not converge.
            return homography
        return self._moved(homography, wide, found)

    def _moved(self, homography: Homography, wide: Flat, move: Array) -> Homography:
        """The board, given where the known picture's pixels have gone in a wider one."""
        return np.asarray(homography @ np.linalg.inv(_to_pixels(wide)) @ move @ _to_pixels(self._known))


def _to_pixels(flat: Flat) -> Array:
    x, y = flat.pixels((0, 0))
    return np.array([[flat.pitch, 0, x], [0, flat.pitch, y], [0, 0, 1]])
