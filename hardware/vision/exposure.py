"""Exposure for the dice and the board, where a camera's own control would expose for the felt."""

import math
from collections import deque
from collections.abc import Sequence

import cv2
import numpy as np

from companion.devices import Doubt, Region, SeenDie
from hardware.cameras import Frame
from hardware.vision.pictures import Array, Picture

INTERVAL_SECONDS = 0.5
TARGET_HIGHLIGHT = 0.55
"""The linear level, out of 1, for the subjects' brightest channel. It leaves headroom for a lighter die."""
TOLERANCE_STOPS = 0.4
MAX_STEP_STOPS = 4.0
CLIPPING_STEP_STOPS = 1.5
CONTRAST_HISTORY_SECONDS = 120
MAX_HISTORY_FACTOR = 2.5
"""How many times darker than the subjects in view require the picture is kept for a recent lighter one."""
MAX_CONTRAST = 64

_GAMMA = 2.2
_CLIPPED_LEVEL = 250
_SAMPLE_STEP_PX = 8
_GLINT_FRACTION = 0.1
"""A bright spot narrower than this fraction of a die is a reflection, not a pip."""


class ExposureController:
    """Learns the contrast between the subjects and their background, then holds the background at the matching level.

    So the exposure is already right when dice land in an empty tray. Until a subject has been seen it changes nothing.
    """

    def __init__(self) -> None:
        self._contrasts: deque[tuple[float, float]] = deque()
        self._region: Region | None = None
        self._next_time = -math.inf
        self._previous_error_stops = 0.0
        self._is_manual = False
        self._clipped_total_us = math.inf
        self._discard_until = -math.inf

    def correct_clipping(self, frame: Frame, dice: Sequence[SeenDie]) -> bool:
        """Lower the exposure if `dice`, which have just landed, are clipped. Return whether to discard `frame`.

        Clipping turns orange into yellow, so a throw waits for the correction, but never for a camera that ignores it.
        """
        if frame.exposure is None:
            return False
        if frame.exposure.total_us > self._clipped_total_us * 0.9:
            return frame.time < self._discard_until
        if max((_measure_die(frame.picture, die) for die in dice), default=0) <= 1:
            return False
        self._clipped_total_us, self._discard_until = frame.exposure.total_us, frame.time + INTERVAL_SECONDS
        frame.exposure.set_total_us(frame.exposure.total_us / 2**CLIPPING_STEP_STOPS)
        return True

    def update(self, frame: Frame, region: Region, dice: Sequence[SeenDie], board_outline: Array | None) -> None:
        """Meter `frame`, whose background is `region`, and correct the exposure if the last metering agreed."""
        if frame.exposure is None or frame.time < self._next_time:
            return
        self._next_time, self._clipped_total_us = frame.time + INTERVAL_SECONDS, math.inf
        background = _measure_background(frame.picture, region)
        highlights = [_measure_die(frame.picture, die) for die in dice if die.doubt is not Doubt.HIDDEN]
        if board_outline is not None:
            highlights.append(_measure_board(frame.picture, board_outline))
        if highlights:
            self._record_contrast(frame.time, region, max(highlights) / background)
        if not self._contrasts or region != self._region:
            return
        recent_contrast = max(contrast for _, contrast in self._contrasts)
        contrast = min(recent_contrast, MAX_HISTORY_FACTOR * self._contrasts[-1][1])
        error_stops = math.log2(TARGET_HIGHLIGHT / contrast / background)
        # A passing hand changes one metering, and not two alike.
        is_steady = abs(error_stops - self._previous_error_stops) < TOLERANCE_STOPS
        self._previous_error_stops = error_stops
        if is_steady and (abs(error_stops) > TOLERANCE_STOPS or not self._is_manual):
            step_stops = max(-MAX_STEP_STOPS, min(MAX_STEP_STOPS, error_stops))
            frame.exposure.set_total_us(frame.exposure.total_us * 2**step_stops)
            self._is_manual = True

    def _record_contrast(self, now: float, region: Region, contrast: float) -> None:
        while self._contrasts and (region != self._region or now - self._contrasts[0][0] > CONTRAST_HISTORY_SECONDS):
            self._contrasts.popleft()
        self._region = region
        self._contrasts.append((now, max(1, min(MAX_CONTRAST, contrast))))


def _to_linear(level: float) -> float:
    """Return the linear level, out of 1, of an 8-bit `level`. A clipped one is taken to be a stop over."""
    return 2.0 if level >= _CLIPPED_LEVEL else math.pow(max(level, 1) / 255, _GAMMA)


def _measure_background(picture: Picture, region: Region) -> float:
    height, width = picture.shape[:2]
    rows = slice(int(region.top * height), math.ceil(region.bottom * height), _SAMPLE_STEP_PX)
    columns = slice(int(region.left * width), math.ceil(region.right * width), _SAMPLE_STEP_PX)
    return _to_linear(float(np.median(picture[rows, columns].max(axis=2))))


def _measure_die(picture: Picture, die: SeenDie) -> float:
    face = cv2.getRectSubPix(picture, (die.size, die.size), (die.x, die.y)).max(axis=2)
    kernel = np.ones((max(1, round(die.size * _GLINT_FRACTION)),) * 2, np.uint8)
    return _to_linear(float(cv2.erode(face, kernel).max()))


def _measure_board(picture: Picture, outline: Array) -> float:
    samples = picture[::_SAMPLE_STEP_PX, ::_SAMPLE_STEP_PX].max(axis=2)
    mask = cv2.fillConvexPoly(np.zeros_like(samples), (outline / _SAMPLE_STEP_PX).astype(np.int32), 1)
    return _to_linear(float(np.percentile(samples[mask > 0], 99))) if mask.any() else 0.0
