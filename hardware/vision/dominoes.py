"""Detects pip faces that are halves of dominoes, which the nets classify as dice."""

from collections.abc import Sequence

import cv2
import numpy as np

from hardware.vision.marks import CROP, body_colour
from hardware.vision.nets import Top
from hardware.vision.pictures import Array, Pyramid, foreshortening, turning

_EDGE_PX, _CROP_PX = 32, 104
"""The face's edge and the crop's width. The slices below index this crop, with the other half to the right."""
_FACE, _FACE_WITH_RIM, _MIDDLE_ROWS = slice(40, 64), slice(33, 71), slice(43, 61)
_FLANK_ROWS = slice(33, 43), slice(61, 71)
_BAR_COLUMNS, _FAR_COLUMNS = np.arange(64, 76), slice(86, 98)
_SHEARS = (-0.15, 0, 0.15)

_MIN_BAR_CONTRAST, _MAX_BODY_DISTANCE, _MAX_FLANK_DISTANCES = 0.3, 0.15, (0.3, 0.4)
"""As fractions of the colour distance between the body and the pips."""


def contains_dominoes(picture: Pyramid, tops: Sequence[Top]) -> bool:
    """Return whether some of the pip faces `tops` are halves of dominoes.

    One bar among several faces is not enough, since the seam between two touching dice can resemble it.
    """
    bar_count = sum(_has_dividing_bar(picture, top) for top in tops)
    return bar_count >= (1 if len(tops) <= 2 else 2)


def _has_dividing_bar(picture: Pyramid, top: Top) -> bool:
    """Return whether a side of the face is a bar in the pips' colour, with the same body around and beyond it."""
    axes = foreshortening(top.lean) @ turning(top.turn) * top.size * _CROP_PX / _EDGE_PX
    crop = picture.cut(top.x, top.y, axes, _CROP_PX)
    offsets = crop - body_colour(cv2.resize(crop[_FACE_WITH_RIM, _FACE_WITH_RIM], (CROP, CROP)), pips=True)
    distances = np.sqrt(offsets**2 @ np.ones(3, np.float32))
    pip_distance = _get_quantile(distances[_FACE, _FACE], 0.98) + 1e-3
    distances /= pip_distance
    turns = [
        turn
        for turn in range(4)
        if _get_quantile(np.rot90(distances, turn)[_MIDDLE_ROWS, _FAR_COLUMNS], 0.35) < _MAX_BODY_DISTANCE
    ]
    if not turns:
        return False
    face_distances = distances[_FACE, _FACE]
    pip_offset = offsets[_FACE, _FACE][face_distances >= min(0.9, face_distances.max())].mean(axis=0)
    pip_likeness = offsets @ pip_offset / (pip_offset @ pip_offset + 1e-3)
    return any(_has_bar_on_right(np.rot90(pip_likeness, turn), np.rot90(distances, turn)) for turn in turns)


def _has_bar_on_right(pip_likeness: Array, distances: Array) -> bool:
    profiles = np.array([_measure_ridges(pip_likeness, shear) for shear in _SHEARS]).max(axis=0)
    column = int(_BAR_COLUMNS[profiles.argmax()])
    other_half = distances[_MIDDLE_ROWS, column + 4 : column + 26]
    # The seam between two touching dice runs their whole length, whereas a bar stops short of both edges.
    crossings = distances[:, column - 4 : column + 4].max(axis=1)
    flanks = np.sort([crossings[rows].min() for rows in _FLANK_ROWS])
    is_one_body = _get_quantile(other_half, 0.35) < _MAX_BODY_DISTANCE and (flanks < _MAX_FLANK_DISTANCES).all()
    return bool(is_one_body and profiles.max() > _MIN_BAR_CONTRAST)


def _measure_ridges(pip_likeness: Array, shear: float) -> Array:
    """Return, for each of _BAR_COLUMNS, the median contrast of a thin line with slope `shear` through it."""
    matrix = np.array([[1, -shear, shear * (_CROP_PX - 1) / 2], [0, 1, 0]])
    rows = cv2.warpAffine(np.ascontiguousarray(pip_likeness), matrix, (_CROP_PX, _CROP_PX))[_MIDDLE_ROWS]
    ridges = rows[:, _BAR_COLUMNS] - np.maximum(rows[:, _BAR_COLUMNS - 3], rows[:, _BAR_COLUMNS + 3])
    return np.asarray(np.median(cv2.dilate(ridges, np.ones((1, 2))), axis=0))


def _get_quantile(values: Array, fraction: float) -> float:
    """Return the nearest-rank quantile, which is several times faster than `np.quantile` on small arrays."""
    return float(np.sort(values, axis=None)[round(fraction * (values.size - 1))])
