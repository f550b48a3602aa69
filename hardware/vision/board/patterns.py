"""Laying lessons over cells, at the turn and place where their patterns agree best.

A lesson at one of its turns is a *print*, numbered `lesson * sides + turn`.
"""

import math
from dataclasses import dataclass

import cv2
import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from hardware.vision.board.looks import PITCH, PLAIN, SIDE, focus, window
from hardware.vision.pictures import Array, turning

_HALF, _ROUGH, _SLIDE = SIDE // 2, 14, 4
"""In pixels of a halved crop: its width, a rough pattern's width, and how far that slides each way."""
_SHIFTS = (np.mgrid[-_SLIDE : _SLIDE + 1, -_SLIDE : _SLIDE + 1][::-1].reshape(2, -1).T * 2).astype(np.float32)
_STRAIN = 0.01 * (_SHIFTS**2).sum(axis=1)
_SHAPES = 39
"""At first, patterns are compared as mixes of this many principal shapes, which is quicker than by pixels."""

_ARM = 3 / PITCH
_NUDGES = np.zeros((4, 3, 3), np.float32)
"""A slide each way, a twist and a growth, each of which moves a pattern by about a pixel."""
_NUDGES[0, 0, 2], _NUDGES[1, 1, 2] = 1, 1
_NUDGES[2, :2, :2], _NUDGES[3, :2, :2] = turning(math.pi / 2) * _ARM, np.eye(2) * _ARM
_STIFFNESS, _BOLDEST = np.diag(np.array([1, 1, 1.5, 4], np.float32)), np.array([1, 1, 1, 0.3], np.float32)
_AT_ONCE = 64
"""Working on few overlays at a time keeps them in the processor's cache."""


class RoughPatterns:
    """Prints at half size, to slide over cells."""

    def __init__(self, planes: Array, sides: int) -> None:
        spots = (np.mgrid[:_ROUGH, :_ROUGH][::-1].reshape(2, -1).T - (_ROUGH - 1) / 2).astype(np.float32)
        lessons, turns = np.divmod(np.arange(len(planes) * sides), sides)
        halves = _halved(planes[..., 0])
        backwards = _poses(-turns, sides, np.zeros((len(turns), 2)))
        prints = np.vstack([_pick(half[None], 0, spots, backwards[lessons == n]) for n, half in enumerate(halves)])
        self._focus = focus(sides, _ROUGH, PITCH // 2).ravel()
        self._root = np.sqrt(self._focus)
        self._prints = prints * self._root
        self._basis = np.linalg.eigh(self._prints.T @ self._prints)[1][:, -_SHAPES:].copy()
        self._coded = (self._prints @ self._basis).T.copy()

    def glance(self, planes: Array) -> Array:
        """Very roughly, the gap between each cell and each print."""
        views, shown = _views(planes)
        basis, coded = self._basis * self._root[:, None], np.vstack([-2 * self._coded, np.ones_like(self._coded[0])])
        least, own = np.empty((len(planes), coded.shape[1]), np.float32), np.empty((len(planes), 1), np.float32)
        for cell, view in enumerate(views):
            shapes = view.reshape(len(_SHIFTS), -1) @ basis
            energies = np.vecdot(shapes, shapes)
            least[cell] = (np.column_stack([shapes, energies + _STRAIN]) @ coded).min(axis=0)
            own[cell] = energies[len(_SHIFTS) // 2]
        taught = (self._coded**2).sum(axis=0) - (1 - shown) @ (self._prints**2).T
        return self._gaps(least + taught, own + taught)

    def slide(self, planes: Array, prints: Array) -> tuple[Array, Array]:
        """For each cell's row of prints: roughly the least gap, and the shift that gives it."""
        views, shown = _views(planes)
        misfits = np.empty((*prints.shape, len(_SHIFTS)), np.float32)
        own, taught = np.empty((len(planes), len(_SHIFTS)), np.float32), np.empty(prints.shape, np.float32)
        for cell, view in enumerate(views):
            pixels, chosen = view.reshape(len(_SHIFTS), -1) * self._root, self._prints[prints[cell]]
            own[cell], taught[cell] = np.vecdot(pixels, pixels), chosen**2 @ shown[cell]
            misfits[cell] = own[cell] + _STRAIN - 2 * chosen @ pixels.T
        best = misfits.argmin(axis=2)
        # A parabola through the neighbouring shifts finds the best one between pixels.
        steps = (np.abs(_SHIFTS[best]) < 2 * _SLIDE) * np.array([1, 2 * _SLIDE + 1])
        least, before, after = (np.take_along_axis(misfits, best[..., None] + way * steps, 2) for way in (0, -1, 1))
        between = (before - after) / (2 * (before + after - 2 * least) + 1e-3)
        misfit = least[..., 0] - ((before - after) * between / 4).sum(axis=2) + taught
        return self._gaps(misfit, np.take_along_axis(own, best, 1) + taught), _SHIFTS[best] + 2 * between

    def _gaps(self, misfits: Array, energies: Array) -> Array:
        return np.asarray(np.maximum(misfits, 0) / (np.maximum(energies, 0) + PLAIN * self._focus.sum() / 2))


@dataclass(frozen=True)
class Overlays:
    """Lessons laid over cells, with a row in each array for each overlay."""

    cells: Array
    lessons: Array
    turns: Array
    poses: Array
    """The 2x3 matrix from the lesson's pixels to the cell's, both measured from the centre."""
    gaps: Array
    """In the pattern of the middle and of the whole (0 if the same, about 1 if unrelated), and in hue."""


class FinePatterns:
    """Lessons at full size, to lay exactly over cells."""

    def __init__(self, planes: Array, sides: int) -> None:
        inside = window(sides) > 0
        self._sides, self._focus, self._window = sides, focus(sides)[inside], window(sides)[inside]
        self._spots = (np.argwhere(inside)[:, ::-1] - (SIDE - 1) / 2).astype(np.float32)
        self._points = np.ascontiguousarray(planes[:, inside].transpose(2, 0, 1))
        self._few = np.flatnonzero(np.argwhere(inside).sum(axis=1) % 2 * (self._focus > 0.1))
        down, across = (slope[:, inside][:, self._few] for slope in np.gradient(planes[..., 0], axis=(1, 2)))
        xs, ys = self._spots[self._few].T * _ARM
        slopes = np.stack([across, down, xs * down - ys * across, xs * across + ys * down], axis=1)
        weighed = slopes * self._focus[self._few]
        self._solvers = 1.2 * np.linalg.inv(weighed @ slopes.swapaxes(1, 2) + _STIFFNESS) @ weighed
        self._goals = self._points[0][:, self._few]

    def lay(self, planes: Array, cells: Array, prints: Array, shifts: Array) -> Overlays:
        """Each print over its cell, nudged from a rough shift until they agree."""
        lessons, turns = np.divmod(prints, self._sides)
        poses, gaps = _poses(turns, self._sides, shifts), np.empty((3, len(cells)), np.float32)
        pattern, shown = planes[..., 0].copy(), planes[..., 3].copy()
        for start in range(0, len(cells), _AT_ONCE):
            some = slice(start, start + _AT_ONCE)
            poses[some] = self._nudged(pattern, shown, cells[some], lessons[some], poses[some])
            gaps[:, some] = self._gaps(_pick(planes, cells[some], self._spots, poses[some]), lessons[some])
        return Overlays(cells, lessons, turns, poses, gaps.T)

    def _nudged(self, pattern: Array, shown: Array, cells: Array, lessons: Array, poses: Array) -> Array:
        """The Lucas-Kanade method."""
        few, solvers = self._spots[self._few], self._solvers[lessons]
        goals = self._goals[lessons] * _pick(shown, cells, few, poses)
        for _ in range(3):
            misfits = (goals - _pick(pattern, cells, few, poses)).clip(-1, 1)
            nudges = (solvers @ misfits[..., None])[..., 0].clip(-_BOLDEST, _BOLDEST)
            poses = poses + poses @ (nudges @ _NUDGES.reshape(4, 9)).reshape(-1, 3, 3)
        return poses

    def _gaps(self, points: Array, lessons: Array) -> list[Array]:
        seen, taught = cv2.split(points), self._points[:, lessons]
        shown = seen[3] * taught[3]
        misfit, energy = (seen[0] - taught[0]) ** 2 * shown, (seen[0] ** 2 + taught[0] ** 2 + PLAIN) * shown
        hues = np.minimum(cv2.magnitude(seen[1] - taught[1], seen[2] - taught[2]), 0.2) * shown
        shares = (misfit, energy, self._focus), (misfit, energy, self._window), (hues, shown, self._window)
        return [part @ weights / (whole @ weights + 1e-3) for part, whole, weights in shares]


def _poses(turns: Array, sides: int, shifts: Array) -> Array:
    axes = np.array([turning(math.tau * turn / sides) for turn in range(sides)])
    return np.concatenate([axes[turns], shifts[..., None]], axis=2).astype(np.float32)


def _pick(crops: Array, which: Array | int, spots: Array, poses: Array) -> Array:
    """For each pose, its crop's values where that puts the spots."""
    side, points = crops.shape[1], np.vstack([spots.T, np.ones(len(spots), np.float32)])
    centred = poses + np.array([0, 0, (side - 1) / 2], np.float32)
    centred[:, 1, 2] += which * side
    tall = crops.reshape(-1, *crops.shape[2:])
    return cv2.remap(tall, centred[:, 0] @ points, centred[:, 1] @ points, cv2.INTER_LINEAR)


def _views(planes: Array) -> tuple[Array, Array]:
    """Each cell's rough pattern at every shift, and how much of the unshifted one is in view."""
    start = (_HALF - _ROUGH) // 2
    near, middle = slice(start - _SLIDE, start + _SLIDE + 1), slice(start, start + _ROUGH)
    views = sliding_window_view(_halved(planes[..., 0]), (_ROUGH, _ROUGH), axis=(1, 2))[:, near, near]
    return views, planes[:, ::2, ::2, 3][:, middle, middle].reshape(len(planes), -1)


def _halved(plane: Array) -> Array:
    tall = cv2.GaussianBlur(np.ascontiguousarray(plane).reshape(-1, SIDE), (5, 5), 1.1)
    return cv2.resize(tall, None, fx=0.5, fy=0.5, interpolation=cv2.INTER_AREA).reshape(-1, _HALF, _HALF)
