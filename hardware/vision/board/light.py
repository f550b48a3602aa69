"""Working out how the light on a board differs from the light of its lessons."""

from dataclasses import dataclass, replace

import cv2
import numpy as np

from hardware.vision.board.looks import SIDE, sample
from hardware.vision.pictures import Array

_AXES = np.array([[1 / 3, 1 / 3, 1 / 3], [0, -1, 1], [-1, 0.5, 0.5]], np.float32)
"""From the logarithms of blue, green and red to brightness, redness and yellowness."""
_CHANGE = np.array([0.5, 0.15, 0.25], np.float32)
"""How much a room's light commonly changes along those axes."""
_SCATTER = np.array([0.2, 0.06, 0.09, 0.06], np.float32)
"""How much two showings of a tile differ in one light, along those axes and in contrast."""
_STIFFNESS = 4 / np.array([0.3, 0.3, 0.3, 0.25, 0.1, 0.2]) ** 2
"""How firmly each of a light's numbers is held to the first guess."""
_MAX_SATURATION_FACTOR = 6
_BURNT, _ROOM = 0.1, 0.2
"""As logarithms: how far beyond white a cell's middle may be taken, and how far below it one is put instead."""


@dataclass(frozen=True)
class Light:
    """What turns a picture's colours into those that the lessons have; all zeros change nothing."""

    gains: Array
    """The logarithms of what blue, green and red are multiplied by."""
    saturation: float = 0
    haze: float = 0
    curve: float = 0

    def undo(self, crops: Array) -> Array:
        tall, matrix = crops.reshape(-1, crops.shape[-2], 4), np.eye(4)
        matrix[:3, :3] = self._mixing()
        table = np.column_stack([self._toned(np.linspace(0, 1, 256)[:, None]) * 255, np.arange(256)])
        tinted = cv2.LUT(tall, table.round().clip(0, 255).astype(np.uint8)[None])
        return cv2.transform(tinted, matrix).reshape(crops.shape)

    def sparing(self, crops: Array) -> dict[int, "Light"]:
        """A dimmer light for each cell that this one would burn out, as it does the few that a shadow has missed."""
        middles = crops[:, SIDE // 4 : -SIDE // 4 : 2, SIDE // 4 : -SIDE // 4 : 2, :3].reshape(len(crops), -1, 3)
        excess = np.log(self._toned(np.median(middles, axis=1) / 255).max(axis=1))
        burnt = np.flatnonzero(excess > _BURNT).tolist()
        return {cell: replace(self, gains=self.gains - (excess[cell] + _ROOM) / np.exp(self.curve)) for cell in burnt}

    def applied(self, colours: Array) -> Array:
        """The same for colours from 0 to 1."""
        return np.asarray(self._toned(colours) @ self._mixing())

    def _toned(self, colours: Array) -> Array:
        clear = np.maximum((colours * np.exp(self.gains) - self.haze) / (1 - self.haze), 1e-4)
        return np.asarray(0.5 * (2 * clear) ** np.exp(self.curve))

    def _mixing(self) -> Array:
        return np.asarray(np.eye(3) + np.expm1(self.saturation) * (np.eye(3) - 1 / 3))


UNCHANGED = Light(np.zeros(3))


def varied(crops: Array, count: int) -> Array:
    """Which cells to judge the light by. Too many of one colour would agree to any light that made them some tile."""
    if len(crops) <= count:
        return np.arange(len(crops))
    middle = slice(SIDE // 4, -SIDE // 4, 3)
    colours = np.log(crops[:, middle, middle, :3].mean(axis=(1, 2), dtype=np.float32) + 12) @ _AXES.T / _SCATTER[:3]
    lengths = np.vecdot(colours, colours)
    crowds = (lengths[:, None] + lengths - 2 * colours @ colours.T < 2).sum(axis=1)
    return np.argsort(np.random.default_rng(0).exponential(size=len(crops)) * crowds**0.7)[:count]


def tones(crops: Array, sides: int) -> Array:
    """Each cell's mean colour along the axes, and its contrast."""
    pixels, weights = sample(crops, sides)
    weights = (weights / weights.sum(axis=1, keepdims=True))[:, None]
    colours = pixels[..., :3].astype(np.float32)
    light = np.log(colours @ _AXES[0] + 20)[..., None]
    contrast = np.sqrt(weights @ (light - weights @ light) ** 2)
    return np.column_stack([np.log((weights @ colours)[:, 0] + 12) @ _AXES.T, contrast[:, 0]])


def guess(seen: Array, taught: Array, patterns: Array) -> Light:
    """The gains with which most cells have the tone of a lesson that is also near in the gaps between `patterns`."""
    gaps = (taught - seen[:, None]) / _SCATTER
    alike, gaps = gaps[..., 3] ** 2 + (gaps[..., :3] ** 2).sum(axis=2), gaps[..., :3]
    alike += 3 * np.log(patterns / patterns.min(axis=1, keepdims=True))
    stiffness = 2 * (_SCATTER[:3] / _CHANGE) ** 2
    shifts = np.vstack([np.zeros(3), np.diag(_CHANGE), -np.diag(_CHANGE)]).astype(np.float32) / _SCATTER[:3]
    cells = np.arange(len(gaps))
    for _ in range(6):
        misfits = alike - 2 * (gaps @ shifts.T).transpose(2, 0, 1)
        nearest = misfits.argmin(axis=2)
        misfit = misfits.min(axis=2) + (shifts**2).sum(axis=1)[:, None]
        merits = -3 * np.log1p(misfit / 3).sum(axis=1) - shifts**2 @ stiffness
        pull = 1 / (1 + misfit[..., None] / 3)
        shifts = (pull * gaps[cells, nearest]).sum(axis=1) / (pull.sum(axis=1) + stiffness)
    return Light(np.linalg.solve(_AXES, shifts[merits.argmax()] * _SCATTER[:3]))


def shades(crops: Array, sides: int) -> Array:
    """The mean colour, from 0 to 1, of each quarter of each cell's pixels from the darkest to the lightest."""
    pixels, weights = sample(crops, sides)
    colours = pixels[..., :3] / np.float32(255)
    order, rows = np.argsort(colours @ _AXES[0]), np.arange(len(crops))[:, None]
    colours, weights = colours[rows, order], weights[rows, order]
    quarters = (np.cumsum(weights, axis=1) / weights.sum(axis=1, keepdims=True) * 3.999).astype(int)
    groups = (quarters[:, None] == np.arange(4)[:, None]) * weights[:, None]
    return np.asarray(groups @ colours / (groups.sum(axis=2, keepdims=True) + 1e-9))


def clearing(seen: Array, taught: Array) -> list[Light]:
    """If the cells' shades are all paler than the lessons' darkest, the light that clears such a haze."""
    (dark, bright), (taught_dark, taught_bright) = (np.quantile(some, (0.03, 0.95), (0, 1)) for some in (seen, taught))
    gains = (taught_bright - taught_dark + 0.05) / (bright - dark + 0.05)
    veil = float((dark * gains - taught_dark).mean())
    return [Light(np.log(gains / (1 + veil)), haze=veil / (1 + veil))] if veil > 0.2 else []


def measure_saturation_loss(seen: Array, taught: Array) -> float:
    """Return the factor by which the tones `taught` vary more in hue than the tones `seen`."""
    seen_spread, taught_spread = (float(np.linalg.norm(each[:, 1:3].std(axis=0))) for each in (seen, taught))
    return taught_spread / (seen_spread + 1e-6)


def guess_desaturated(seen: Array, taught: Array, patterns: Array) -> list[Light]:
    """Return a light that restores saturation, if the cells' tones vary much less in hue than the lessons' do."""
    factor = min(measure_saturation_loss(seen, taught), _MAX_SATURATION_FACTOR)
    if factor < 2:
        return []
    desaturated = taught / np.array([1, factor, factor, 1], np.float32)
    return [replace(guess(seen, desaturated, patterns), saturation=float(np.log(factor)))]


def refined(first: Light, seen: Array, taught: Array, trust: Array) -> Light:
    """The light with which cells' shades come nearest their lessons', if each pair has so much `trust`."""
    usable = np.sqrt(trust)[:, None, None] * (seen.max(axis=2, keepdims=True) < 0.97)
    goal = np.log(taught + 0.1) @ _AXES.T

    def misfits(numbers: Array) -> Array:
        colours = Light(numbers[:3], *numbers[3:]).applied(seen)
        gaps = np.log(np.maximum(colours, 0) + 0.1) @ _AXES.T - goal
        gaps[..., 0] -= 0.7 * gaps[..., 0].mean(axis=1, keepdims=True)  # A shadow may lie on any one cell.
        return np.asarray(gaps / (0.08, 0.05, 0.07) * usable)

    numbers = start = np.array([*first.gains, first.saturation, first.haze, first.curve])
    for _ in range(3):
        misfit = misfits(numbers)
        slopes = np.array([(misfits(numbers + nudge) - misfit).ravel() / 0.01 for nudge in np.eye(6) / 100])
        weighed = slopes * np.repeat(1 / (1 + (misfit**2).mean(axis=2)), 3)
        pull = weighed @ misfit.ravel() + _STIFFNESS * (numbers - start)
        step = np.linalg.solve(weighed @ slopes.T + np.diag(_STIFFNESS), pull).clip(-0.3, 0.3)
        numbers = numbers - step
        numbers[3:] = numbers[3:].clip((-0.5, -0.2, -0.6), (max(0.8, first.saturation), 0.6, 0.6))
        if np.abs(step).max() < 0.03:
            break
    return Light(numbers[:3], *numbers[3:])
