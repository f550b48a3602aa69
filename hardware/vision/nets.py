"""The two trained nets: one spots top faces in a picture, the other takes a close look at each."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from importlib import resources

import cv2
import numpy as np
import onnxruntime

from hardware.vision.pictures import Array, Picture, Pyramid, turning

NOTHING, MARKED = 0, 7
"""The kinds of face are NOTHING, 1 to 6 pips, and MARKED for a numeral, a letter, a symbol or a blank."""

STRIDE = 8
SMALLEST, TYPICAL, LARGEST = 10, 22, 48
"""The edges, in pixels, of the dice that the spotter finds without the picture being scaled."""

WORKING_AREA = 560 * 560
"""Larger pictures are shrunk to this many pixels before dice are looked for."""

MOST_SPOTS = 80
_AT_ONCE = 8
"""The runtime keeps the memory of its largest batch for good."""

CLOSE_UP, CLOSE_UP_SPAN = 56, 1.9
"""A close-up's width in pixels, and in edges of the die."""

KIND, HIDDEN, SHIFT, SCALE, LEAN, TURN = slice(0, 8), 8, slice(9, 11), 11, slice(12, 14), slice(14, 16)
"""Where each answer is in the examiner's output."""

_STRAIGHT = np.eye(2)


@dataclass(frozen=True)
class Spot:
    """Where a top face may be, how long its edge is, and how strongly the spotter thinks so."""

    x: float
    y: float
    size: float
    heat: float

    def distance(self, other: "Spot") -> float:
        """From middle to middle, in edges of the larger."""
        return math.hypot(self.x - other.x, self.y - other.y) / max(self.size, other.size)


@dataclass(frozen=True)
class Top(Spot):
    """A top face after a close look."""

    kinds: Array
    """The probability of each kind of face."""
    hidden: float
    """The probability that it is partly covered, or one of a stack."""
    lean: Array
    """Its normal as that shows in the picture: zero from straight above."""
    turn: float
    """The angle of its edges, within a quarter turn."""


def shipped(name: str) -> bytes:
    return (resources.files("hardware.vision") / "weights" / f"{name}.onnx").read_bytes()


class Net:
    def __init__(self, weights: bytes) -> None:
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = options.inter_op_num_threads = 1
        options.log_severity_level = 3
        self._session = onnxruntime.InferenceSession(weights, options, providers=["CPUExecutionProvider"])

    def run(self, pixels: Array) -> Array:
        output: Array = self._session.run(None, {"pixels": pixels})[0]
        return output


class Spotter(Net):
    def spot(self, picture: Pyramid, least: float) -> list[Spot]:
        """Everything with at least this much heat, hottest first, at every scale."""
        scale, found = min(1, math.sqrt(WORKING_AREA / (picture.height * picture.width))), [np.empty((0, 4))]
        while min(picture.height, picture.width) * scale >= 2 * SMALLEST:
            level = picture.shrunk(scale)
            across, down = picture.width / level.shape[1], picture.height / level.shape[0]
            found.append(self._spot_at_one_scale(level, across, down, least))
            scale /= 3
        left = np.vstack(found)
        spots: list[Spot] = []
        while len(left) and len(spots) < MOST_SPOTS:
            spots.append(best := Spot(*left[left[:, 3].argmax()].tolist()))
            xs, ys, sizes, _ = left.T
            apart = np.hypot(xs - best.x, ys - best.y) > 0.4 * np.maximum(sizes, best.size)
            left = left[apart | (np.abs(np.log(sizes / best.size)) > 0.5)]
        return spots

    def _spot_at_one_scale(self, level: Picture, across: float, down: float, least: float) -> Array:
        below, beside = (-length % (2 * STRIDE) for length in level.shape[:2])
        padded = cv2.copyMakeBorder(level, 0, below, 0, beside, cv2.BORDER_REPLICATE)
        score, dx, dy, scale = self.run(padded[None])[0]
        heat = _sigmoid(score)
        rows, columns = np.nonzero((heat >= least) & (heat >= 0.8 * cv2.dilate(heat, np.ones((3, 3)))))
        xs = (columns + 0.5 + dx[rows, columns]) * STRIDE * across - 0.5
        ys = (rows + 0.5 + dy[rows, columns]) * STRIDE * down - 0.5
        sizes = np.exp(scale[rows, columns]) * TYPICAL * across
        return np.column_stack([xs, ys, sizes, heat[rows, columns]])


class Examiner(Net):
    def examine(self, picture: Pyramid, spots: Sequence[Spot], view: Array = _STRAIGHT) -> list[Top]:
        """A close look at each spot; `view` is a matrix that turns, mirrors or widens the close-ups."""
        if not spots:
            return []
        close_ups, zoom = _close_ups(picture, spots, view), math.hypot(*view[0])
        outputs = np.vstack([self.run(close_ups[start : start + _AT_ONCE]) for start in range(0, len(spots), _AT_ONCE)])
        tops = []
        for spot, output in zip(spots, outputs.astype(float), strict=True):
            x, y = (spot.x, spot.y) + view @ output[SHIFT] * spot.size
            odds = np.exp(output[KIND] - output[KIND].max())
            size, lean = spot.size * zoom * math.exp(output[SCALE]), view @ output[LEAN] / zoom
            edge = view @ turning(math.atan2(*output[TURN][::-1]) / 4)[:, 0]
            hidden = float(_sigmoid(output[HIDDEN]))
            tops.append(Top(x, y, size, spot.heat, odds / odds.sum(), hidden, lean, math.atan2(edge[1], edge[0])))
        return tops


def _close_ups(picture: Pyramid, spots: Sequence[Spot], view: Array) -> Array:
    return np.stack([picture.cut(spot.x, spot.y, view * CLOSE_UP_SPAN * spot.size, CLOSE_UP) for spot in spots])


def _sigmoid(score: Array) -> Array:
    probability: Array = 0.5 + 0.5 * np.tanh(score / 2)
    return probability
