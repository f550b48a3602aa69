"""What is printed on a top face, apart from the colour of the die, the light and the way it lies."""

import math
from dataclasses import dataclass
from functools import cache, cached_property, lru_cache

import cv2
import numpy as np

from hardware.vision.nets import Top
from hardware.vision.pictures import Array, Picture, Pyramid, cut, decode_square_png, foreshortening, turning

CROP, CROP_SPAN = 64, 1.2
"""A crop's width in pixels, and in edges of the die. Taught sets store crops, so these belong to their format."""

SIDE = 40
_TURNS = 48
_SKETCH = 20
_XS, _YS = (np.mgrid[:CROP, :CROP][::-1].astype(np.float32) - (CROP - 1) / 2) * CROP_SPAN / CROP
_REACH = (np.abs(_XS) ** 3 + np.abs(_YS) ** 3) ** (1 / 3)
_PRINT = np.clip((0.42 - _REACH) / 0.06, 0, 1)
_MIDDLE = np.flatnonzero(_REACH < 0.36)
_CROSS = np.flatnonzero((np.minimum(np.abs(_XS), np.abs(_YS)) < 0.1) & (_REACH > 0.1) & (_REACH < 0.44))
_RIM = np.flatnonzero((_REACH > 0.33) & (_REACH < 0.43))
_STRONG, _STEEPEST = (round(share * (len(_MIDDLE) - 1)) for share in (0.92, 0.98))
"""Ranks among the middle's slopes."""
_ALL_COLOURS = np.ones(3, np.float32)
"""A product with this sums a pixel's colours, far faster than `sum` does."""


def crop(picture: Pyramid, top: Top) -> Picture:
    """A top face seen square on."""
    axes = foreshortening(top.lean) @ turning(top.turn) * top.size * CROP_SPAN
    return picture.cut(top.x, top.y, axes, CROP)


@dataclass(frozen=True, eq=False)
class Mark:
    outlines: Array
    """Where the colour changes sharply, from 0 to 1, centred on itself. Shade and soft glare have no outline."""
    blank: bool
    ink_colour: Array
    body_colour: Array

    @cached_property
    def sketches(self) -> Array:
        """The outlines, small and of unit length, at each of many turns."""
        return self._compute_sketches(_TURNS)

    @cached_property
    def upright_sketch(self) -> Array:
        """The first of `sketches`. A lesson needs no other, which saves 75 kB for each."""
        return np.asarray(self._compute_sketches(1)[0])

    def _compute_sketches(self, turn_count: int) -> Array:
        blurred, (xs, ys) = cv2.GaussianBlur(self.outlines, (0, 0), 1.3), _sketch_points()
        sketches = cv2.remap(blurred, xs[:turn_count], ys[:turn_count], cv2.INTER_LINEAR)
        sketches -= sketches.mean(axis=1, keepdims=True)
        return np.asarray(sketches / (np.sqrt(np.vecdot(sketches, sketches))[:, None] + 1e-6))


def body_colour(face: Picture, *, pips: bool = False) -> Array:
    """The colour of the die itself, which shows around a print and between pips."""
    colours = np.sort(face.reshape(-1, 3).take(_CROSS if pips else _RIM, axis=0).T, kind="stable")
    return np.asarray(colours[:, colours.shape[1] // 2], np.float32)


@lru_cache(maxsize=256)
def mark_of(png: bytes) -> Mark:
    face = decode_square_png(png, CROP, cv2.IMREAD_COLOR)
    pixels, body = cv2.GaussianBlur(face.astype(np.float32), (0, 0), 0.6), body_colour(face)
    steepness = np.sqrt((cv2.Sobel(pixels, -1, 1, 0) ** 2 + cv2.Sobel(pixels, -1, 0, 1) ** 2) @ _ALL_COLOURS)
    strong, steepest = np.sort(steepness.take(_MIDDLE))[[_STRONG, _STEEPEST]]
    shades = np.clip((steepness / (max(strong, steepest / 2) + 10) - 0.25) / 0.55, 0, 1) * _PRINT
    moments = cv2.moments(shades + 1e-6)
    x, y = moments["m10"] / moments["m00"], moments["m01"] / moments["m00"]
    outlines = cut(shades, x, y, np.eye(2) * CROP / CROP_SPAN, SIDE)
    middle = pixels.reshape(-1, 3).take(_MIDDLE, axis=0)
    inkiness = ((middle - body) ** 2 @ _ALL_COLOURS) ** 2 + 1
    ink = inkiness @ middle / inkiness.sum()
    return Mark(outlines, bool(steepest < 0.3 * body.max() + 10), ink, body)


@cache
def _spin(turn: int, side: int) -> Array:
    """From the pixels of a turned copy of this size to those of the print."""
    matrix = turning(turn * math.tau / _TURNS) * SIDE / side
    return np.column_stack([matrix, (SIDE - 1) / 2 - matrix.sum(axis=1) * (side - 1) / 2]).astype(np.float32)


@cache
def _sketch_points() -> tuple[Array, Array]:
    """The xs and ys in a print of each sketch's pixels."""
    ys, xs = np.mgrid[:_SKETCH, :_SKETCH].reshape(2, -1)
    points = np.array([_spin(turn, _SKETCH) @ (xs, ys, np.ones_like(xs)) for turn in range(_TURNS)], np.float32)
    return points[:, 0].copy(), points[:, 1].copy()


def difference(seen: Mark, known: Mark) -> float:
    """How unlike two prints are when laid over each other as well as can be: near 0 if the same, 1 at most."""
    if seen.blank and known.blank:
        return 0
    fits = (seen.sketches @ known.upright_sketch).tolist()
    least = max(fits) - 0.06
    peaks = [
        turn for turn, fit in enumerate(fits) if fit > least and fit >= max(fits[turn - 1], fits[turn + 1 - _TURNS])
    ]
    # A print that is almost symmetric fits at several turns, and only a close look tells which is right.
    turns = sorted(peaks, key=lambda turn: -fits[turn])[:3]
    return min(_difference_at(seen.outlines, known.outlines, turn) for turn in turns)


def _difference_at(seen: Array, known: Array, turn: int) -> float:
    enough = cv2.TERM_CRITERIA_COUNT | cv2.TERM_CRITERIA_EPS, 12, 0.002
    try:
        _, warp = cv2.findTransformECC(known, seen, _spin(turn, SIDE).copy(), cv2.MOTION_AFFINE, enough)
    except cv2.error:  # It does not converge on prints that have nothing in common.
        return 1
    laid = cv2.warpAffine(seen, warp, (SIDE, SIDE), flags=cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP)
    laid, known = (cv2.GaussianBlur(shades, (0, 0), 0.8) for shades in (laid, known))
    overall = 1 - float(np.vdot(laid, known)) / (cv2.norm(laid) * cv2.norm(known) + 1e-6)
    # One missing stroke is all that tells E from F, so the worst place counts as well as the whole.
    worst = cv2.norm(cv2.GaussianBlur(laid - known, (0, 0), 1.3), cv2.NORM_INF)
    stretch = max(abs(math.log(scale + 1e-6)) for scale in cv2.SVDecomp(warp[:, :2])[0].flat)
    return min(1, 1.5 * overall + 0.4 * worst**2 + max(0, stretch - 0.15))
