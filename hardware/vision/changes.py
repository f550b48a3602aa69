"""Comparing two pictures of the tray, which is far cheaper than reading one."""

import math

import cv2
import numpy as np

from hardware.vision.nets import Spot
from hardware.vision.pictures import Array, Picture, cut

_GLANCE_AREA = 200 * 150
_PATCH = 24
_FROM_MIDDLE = np.hypot(*(np.mgrid[:_PATCH, :_PATCH] - (_PATCH - 1) / 2)) / _PATCH


class Glance:
    """A small copy of a picture."""

    def __init__(self, picture: Picture) -> None:
        height, width = picture.shape[:2]
        self.scale = min(0.5, math.sqrt(_GLANCE_AREA / (height * width)))
        twice = [2 * math.ceil(length * self.scale) for length in (width, height)]
        self.pixels = cv2.resize(cv2.resize(picture, twice), None, fx=0.5, fy=0.5, interpolation=cv2.INTER_AREA)
        self.brightness = sum(cv2.mean(self.pixels)) / 3

    def differs(self, earlier: "Glance") -> bool:
        """Whether anything with an edge has changed; soft shadows, flicker and noise have none."""
        return cv2.countNonZero(self._sharp_changes(earlier)) > 2

    def relit(self, earlier: "Glance") -> bool:
        """Whether the earlier picture was too dark, beside this one, to have shown the same dice."""
        return self.brightness > 3 * earlier.brightness + 4

    def tumbles(self, earlier: "Glance", size: float) -> bool:
        """Whether something about as large as a die moved by itself; a hand's changes reach the picture's edge."""
        edge = size * self.scale
        faint = (cv2.cvtColor(cv2.absdiff(self.pixels, earlier.pixels), cv2.COLOR_BGR2GRAY) > 5).astype(np.uint8)
        joined = cv2.dilate(faint, np.ones((round(edge) | 1,) * 2, np.uint8))
        count, patches, boxes, _ = cv2.connectedComponentsWithStats(joined)
        sharp = np.bincount(patches[self._sharp_changes(earlier) > 0].astype(np.intp), minlength=count)
        corners, extents = boxes[:, :2], boxes[:, 2:4]
        alone = (corners > 0).all(axis=1) & (corners + extents < faint.shape[::-1]).all(axis=1)
        return bool((alone & (extents.max(axis=1) < 6 * edge) & (sharp > 0.3 * edge**2))[1:].any())

    def same_at(self, earlier: "Glance", spot: Spot) -> bool:
        """Whether a die's place shows the same pattern, however it is lit."""
        for span, least in ((1.4, 0.93), (0.8, 0.8)):  # The die's outline, and then its face.
            now, then = (glance._patch(spot, span).mean(axis=2) for glance in (self, earlier))
            if then.std() < 2 or cv2.matchTemplate(now, then, cv2.TM_CCOEFF_NORMED)[0, 0] < least:
                return False
        return True

    def bare_at(self, earlier: "Glance", spot: Spot) -> bool:
        """Whether the die that lay there has gone, and is not just covered: the floor around it now runs through."""
        now, then = (glance._patch(spot, 3) for glance in (self, earlier))
        around, middle = (_FROM_MIDDLE > 0.33) & (_FROM_MIDDLE < 0.5), _FROM_MIDDLE < 0.15
        floor = np.median(now[around], axis=0)
        tolerance = 8 + 0.12 * floor.max()
        undisturbed = (np.abs(now - then).max(axis=2)[around] < tolerance).mean() > 0.6
        like_floor = (np.abs(now[middle, None] - now[around]).max(axis=2) < tolerance).mean(axis=1) > 0.2
        changed = np.abs(now - then).max(axis=2)[middle].mean() > tolerance
        return bool(undisturbed and like_floor.mean() > 0.8 and changed)

    def _patch(self, spot: Spot, span: float) -> Array:
        axes = np.eye(2) * spot.size * self.scale * span
        return cut(self.pixels, spot.x * self.scale, spot.y * self.scale, axes, _PATCH).astype(np.float32)

    def _sharp_changes(self, earlier: "Glance") -> Array:
        change = cv2.subtract(self.pixels, earlier.pixels, dtype=cv2.CV_16S)
        sharp = cv2.convertScaleAbs(cv2.subtract(change, cv2.blur(change, (7, 7))))
        least = 7 + self.brightness / 12
        return cv2.bitwise_not(cv2.inRange(sharp, np.zeros(3), np.full(3, least)))
