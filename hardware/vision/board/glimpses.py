"""Reading a tile from the little that shows between the pawns on it."""

import math

import cv2
import numpy as np

from hardware.vision.board.looks import PITCH, SIDE, opposed
from hardware.vision.pictures import Array

_WIDTH, _SLIDE = 38, 3
_START = (SIDE - _WIDTH) // 2
_SCALES = np.array([1, 3, 2.5], np.float32)
"""Of brightness and the two hues, so that each tells about as much."""


def _outline(shape: str) -> Array:
    """Which pixels of a crop's middle belong to the tile, right into its corners."""
    sides, start = 4 if shape == "square" else 6, math.pi / 6 * (shape == "flat hex")
    ys, xs = (np.mgrid[:_WIDTH, :_WIDTH] - (_WIDTH - 1) / 2) / PITCH
    angles = start + np.arange(sides)[:, None, None] * math.tau / sides
    return np.asarray((xs * np.cos(angles) + ys * np.sin(angles)).max(axis=0) < 0.465)


class Glimpses:
    """Lessons' colours, to compare with a crop's pixel by pixel where both are in view."""

    def __init__(self, lessons: Array, shape: str, sides: int) -> None:
        ys, xs = np.nonzero(_outline(shape))
        pixels, slides = (ys + _START) * SIDE + xs + _START, np.arange(-_SLIDE, _SLIDE + 1)
        self._sides, self._views = sides, (slides[:, None] * SIDE + slides).reshape(-1, 1) + pixels
        self._prints = _planes(lessons).take(pixels, axis=2).swapaxes(1, 2)

    def gaps(self, crop: Array) -> Array:
        """For each lesson and turn, the mean squared difference at the best slide, with a shadow mostly excused."""
        middle = (SIDE - 1) / 2
        backs = (cv2.getRotationMatrix2D((middle, middle), 360 * turn / self._sides, 1) for turn in range(self._sides))
        turned = _planes(np.array([cv2.warpAffine(crop, back, (SIDE, SIDE), flags=cv2.INTER_CUBIC) for back in backs]))
        return np.column_stack([self._least_gaps(one.take(self._views, axis=1)) for one in turned.swapaxes(0, 1)])

    def _least_gaps(self, views: Array) -> Array:
        (light, *_, seen, squares), (own_light, *_, taught, own_squares) = views, self._prints
        misfits = squares @ taught + seen @ own_squares - 2 * (views[:3] @ self._prints[:3]).sum(axis=0)
        area = seen @ taught + 1
        shadow = (light @ taught - seen @ own_light) / area
        return np.asarray(((misfits + 1) / area - 0.9 * shadow**2).min(axis=0))


def _planes(crops: Array) -> Array:
    """By plane, crop and pixel: brightness and two hues, whether it is in view, and the colours' sum of squares."""
    *colours, shown = opposed(crops.reshape(-1, SIDE, 4))
    shown = (shown > 0.9).astype(np.float32)
    share = shown / (cv2.GaussianBlur(shown, (3, 3), 0.6) + 1e-6)
    soft = (
        np.array([cv2.GaussianBlur(plane * shown, (3, 3), 0.6) for plane in colours]) * _SCALES[:, None, None] * share
    )
    return np.array([*soft, shown, (soft**2).sum(axis=0)]).reshape(5, len(crops), -1)
