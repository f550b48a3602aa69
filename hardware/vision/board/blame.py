"""Finding the lesson that is behind a misreading."""

from collections.abc import Sequence

import cv2
import numpy as np

from hardware.vision.board.crops import PITCH, SIDE, decode
from hardware.vision.board.taught import TileLesson
from hardware.vision.pictures import Array

_RINGS, _SPOKES = 12, 48


def most_like(crop: bytes, lessons: Sequence[TileLesson]) -> TileLesson:
    """The lesson whose picture is nearest to a cell's, whichever way either is turned."""
    seen = _unrolled(crop)
    turned = np.array([np.roll(seen, spoke, axis=0) for spoke in range(_SPOKES)])
    return min(lessons, key=lambda lesson: np.abs(turned - _unrolled(lesson.picture)).mean(axis=(1, 2, 3)).min())


def _unrolled(crop: bytes) -> Array:
    picture = cv2.GaussianBlur(decode(crop)[..., :3].astype(np.float32), (0, 0), PITCH / 40)
    return cv2.warpPolar(picture, (_RINGS, _SPOKES), ((SIDE - 1) / 2,) * 2, PITCH * 0.45, cv2.INTER_LINEAR)
