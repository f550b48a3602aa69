"""Whether a cell shows the very tile of a lesson, perhaps under a piece, or only one that is like it."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Self

import cv2
import numpy as np

from hardware.vision.board.looks import PLAIN, SIDE, Looks, blur, focus, window
from hardware.vision.pictures import Array

_PIECE, _GREY_PIECE, _HALO = (cv2.getStructuringElement(cv2.MORPH_ELLIPSE, (width, width)) for width in (7, 10, 9))
"""Pieces are at least so wide; one that is only darker or lighter than the tile must be wider than a pip."""
_STIFFNESS, _MOST_EXCUSED = np.eye(2, dtype=np.float32), np.array([0.3, 1], np.float32)


@dataclass(frozen=True)
class Misfit:
    """How a cell differs from a lesson that is laid over it, leaving out whatever looks like a piece."""

    pattern: float
    mark: float
    """The gap in pattern at the one small place where it is greatest."""
    hue: float
    covered: float
    """The share of the lesson's pattern that is under what looks like a piece."""
    shown: float
    """The share of the tile that no known pawn hides."""
    recoloured: bool = False
    """What looks like a piece leaves the pattern whole, so this is the same print in another colour."""
    halo_mark: float = 0
    """The greatest local gap in brightness just outside a piece, where the piece's edge distorts the pattern."""

    @classmethod
    def total(cls) -> Self:
        return cls(pattern=1, mark=4, hue=1, covered=0, shown=1)

    def beats(self, other: "Misfit") -> bool:
        """Whether this is the very tile, and the other shows a difference that rules it out."""
        by_mark = other.mark > 3 * self.mark + 0.06 and other.hue > self.hue - 0.015
        return self.is_same and (by_mark or other.hue > 1.4 * self.hue + 0.005 or other.covered > self.covered + 0.3)

    @property
    def is_same(self) -> bool:
        exact = self.pattern < 0.2 and self.mark < 0.15 and self.hue < 0.08
        return self.is_like and exact and self.covered < 0.3 and self.shown > 0.2

    @property
    def is_like(self) -> bool:
        return self.pattern < 0.35 and self.hue < 0.11 and self.covered < 0.4 and not self.recoloured

    @property
    def differs_near_piece(self) -> bool:
        """Whether there is a piece, and a localised difference outside it that may be part of a distinguishing mark."""
        return self.halo_mark > 0.07 or (self.covered > 0 and self.mark > 0.06 + 1.5 * self.pattern)

    @property
    def is_even(self) -> bool:
        """Whether the differences are spread out, as a poor picture makes them, and not in one place."""
        return self.mark < 0.12 + 2 * self.pattern


def misfits(seen: Looks, taught: Looks, poses: Array, sides: int) -> list[Misfit]:
    """Each cell against the lesson in the same row, at that pose. Rows are stacked, for each step to be one call."""
    centre, flags = np.full(2, (SIDE - 1) / 2), cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP
    matrices = np.dstack([poses[..., :2], poses[..., 2] + centre - poses[..., :2] @ centre])
    planes, light = (
        np.array([cv2.warpAffine(*each, (SIDE, SIDE), flags=flags) for each in zip(part, matrices, strict=True)])
        for part in (seen.planes, seen.light)
    )
    (pattern, red, yellow, shown), (own, own_red, own_yellow, own_shown) = (
        [plane.reshape(light.shape) for plane in cv2.split(each.reshape(-1, SIDE, 4))]
        for each in (planes, taught.planes)
    )
    shown = shown * own_shown
    weights, hues = focus(sides) * shown, np.sqrt((red - own_red) ** 2 + (yellow - own_yellow) ** 2)
    brighter = _subtract_median((light - taught.light) * shown, sides)
    piece = _piece(hues * shown, brighter)
    halo = _each(cv2.dilate, piece, _HALO)
    clear, ring = weights * (1 - halo), weights * (halo - _each(cv2.dilate, piece, np.ones((3, 3), np.uint8)))
    misfit, energy = _unexplained(pattern, own, clear) ** 2 * clear, pattern**2 + own**2
    telling, area = weights * (own**2 + PLAIN / 2), clear.sum(axis=(1, 2))
    covered = _dot(telling, piece) / (telling.sum(axis=(1, 2)) + 1e-3)
    whole = _dot((pattern - own) ** 2, weights) < 0.03 * _dot(energy, weights)
    columns = (
        misfit.sum(axis=(1, 2)) / (_dot(energy, clear) + PLAIN * area + 1e-3),
        _each(blur, misfit, 1.5).max(axis=(1, 2)),
        _dot(hues, clear) / (area + 1e-3),
        covered,
        _dot(shown, window(sides)[None]) / window(sides).sum(),
        whole & (covered > 0.15),
        _each(blur, brighter**2 * ring, 1.5).max(axis=(1, 2)),
    )
    return list(map(Misfit, *(column.tolist() for column in columns)))


def _each(filtered: Callable[..., Array], crops: Array, *options: object) -> Array:
    """Filter crops as one tall picture; their rims, which count for nothing, keep them apart."""
    return filtered(crops.reshape(-1, SIDE), *options).reshape(crops.shape)


def _dot(some: Array, others: Array) -> Array:
    return np.asarray(np.vecdot(some.reshape(-1, SIDE * SIDE), others.reshape(-1, SIDE * SIDE)))


def _subtract_median(planes: Array, sides: int) -> Array:
    values = np.sort(planes.reshape(len(planes), -1).take(np.flatnonzero(window(sides)), axis=1))
    return np.asarray(planes - values[:, values.shape[1] // 2, None, None])


def _piece(hues: Array, brighter: Array) -> Array:
    tinted = hues > 0.1
    unlike = tinted | (np.abs(brighter) > 0.4)
    blobs = (
        _each(cv2.morphologyEx, mask.view(np.uint8), cv2.MORPH_OPEN, width)
        for mask, width in ((tinted, _PIECE), (unlike, _GREY_PIECE))
    )
    return np.asarray(np.maximum(*blobs))


def _unexplained(seen: Array, taught: Array, weights: Array) -> Array:
    """The difference between two patterns that remains after allowing for contrast and focus."""
    both, gap = seen + taught, seen - taught
    excuses = np.stack([both, both - _each(blur, both, 1)], axis=1).reshape(len(gap), 2, -1)
    weighed = excuses * weights.reshape(len(gap), 1, -1)
    amounts = np.linalg.solve(weighed @ excuses.swapaxes(1, 2) + _STIFFNESS, weighed @ gap.reshape(len(gap), -1, 1))
    return np.asarray(gap - (amounts.swapaxes(1, 2).clip(-_MOST_EXCUSED, _MOST_EXCUSED) @ excuses).reshape(gap.shape))
