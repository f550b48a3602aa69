"""What a cell looks like: its mix of colours, its texture, and its pattern with the light taken out."""

from dataclasses import dataclass
from functools import cache
from typing import Self

import cv2
import numpy as np

from hardware.vision.pictures import Array

PITCH, SIDE = 32, 48
"""The pixels to a cell, and to a crop, at which tiles are compared."""

PLAIN = 0.12
"""The pattern energy below which a tile counts as plain."""
_DARK = 20
"""Added to every brightness, so that noise in black does not count as colour or pattern."""
_FAINT = 0.06
"""Contrast below this is the grain of paper or camera."""


@cache
def window(sides: int, width: int = SIDE, pitch: int = PITCH) -> Array:
    """How much each pixel of a centred crop counts; the rim may show a seam or a neighbour, so it fades."""
    ys, xs = np.abs(np.mgrid[:width, :width] - (width - 1) / 2) / pitch
    reach = (xs**8 + ys**8) ** (1 / 8) + 0.03 if sides == 4 else np.hypot(xs, ys)
    return np.asarray(np.clip((0.49 - reach) / 0.09, 0, 1), np.float32)


@cache
def focus(sides: int, width: int = SIDE, pitch: int = PITCH) -> Array:
    """The window for patterns, which leans on the middle: a tile's edge looks different beside each neighbour."""
    ys, xs = (np.mgrid[:width, :width] - (width - 1) / 2) / pitch
    return np.asarray(window(sides, width, pitch) * np.exp(-0.5 * (xs**4 + ys**4) / 0.27**4), np.float32)


@dataclass(frozen=True)
class Looks:
    """One row in each array for each crop."""

    colours: Array
    texture: Array
    planes: Array
    """At each pixel: pattern, redness, yellowness, and whether it is in view."""
    light: Array
    """At each pixel, the logarithm of its brightness."""

    @classmethod
    def of(cls, crops: Array, sides: int, colours: Array | None = None) -> Self:
        planes, light, fine, detail = _layers(crops)
        texture = _texture(fine.reshape(-1, SIDE, SIDE), detail.reshape(-1, SIDE, SIDE), planes[..., 3], sides)
        return cls(
            colours_of(crops, sides) if colours is None else colours, texture, planes, light.reshape(-1, SIDE, SIDE)
        )

    def __getitem__(self, crop: Array) -> Self:
        return type(self)(self.colours[crop], self.texture[crop], self.planes[crop], self.light[crop])


def planes_of(crops: Array) -> Array:
    return _layers(crops)[0]


def _layers(crops: Array) -> tuple[Array, Array, Array, Array]:
    """The planes, and the brightness as it is, a little blurred, and less its surroundings."""
    tall = crops.reshape(-1, SIDE, 4)
    light, red, yellow, shown = opposed(tall)
    fine, broad = (blur(light * shown, sigma) / (blur(shown, sigma) + 1e-4) for sigma in (0.6, 2.5))
    detail = (fine - broad) * shown
    contrast = np.sqrt(blur(detail**2, 2.5) + _FAINT**2)
    planes = cv2.merge([detail / contrast, red, yellow, shown]).reshape(-1, SIDE, SIDE, 4)
    return planes, light, fine, detail


def unlikeness(some: Array, others: Array) -> Array:
    """From 0 to 1, for each pair of mixes of colour or of texture."""
    return np.asarray(np.maximum(1 - some @ others.T, 0))


def sample(crops: Array, sides: int) -> tuple[Array, Array]:
    """Every fourth pixel of each cell, and how much each counts."""
    chosen = np.zeros((SIDE, SIDE), bool)
    chosen[1::2, 1::2] = window(sides)[1::2, 1::2] > 0
    pixels = crops.reshape(len(crops), -1, 4).take(np.flatnonzero(chosen), axis=1)
    return pixels, window(sides)[chosen] * (pixels[..., 3] > 200) + np.float32(1e-6)


def colours_of(crops: Array, sides: int) -> Array:
    pixels, weights = sample(crops, sides)
    light, red, yellow, _ = opposed(pixels)
    return _mix(weights, (light, 3.0, 5.6, 6), (_eased(red), -0.6, 0.7, 11), (_eased(yellow), -0.7, 0.6, 11))


def _eased(hue: Array) -> Array:
    """Near grey a small change of hue tells more than it does in a strong colour."""
    return np.asarray(hue / np.sqrt(np.abs(hue) + 0.15))


def _texture(fine: Array, detail: Array, shown: Array, sides: int) -> Array:
    inside = window(sides) > 0
    spots = np.flatnonzero(inside)
    tall = fine.reshape(-1, SIDE)
    slope = cv2.magnitude(cv2.Sobel(tall, -1, 1, 0, ksize=1), cv2.Sobel(tall, -1, 0, 1, ksize=1))
    slope, detail, shown = (plane.reshape(len(fine), -1).take(spots, axis=1) for plane in (slope, detail, shown))
    ring = np.hypot(*(np.array(np.nonzero(inside), np.float32) - (SIDE - 1) / 2)) / PITCH
    return _mix(
        window(sides)[inside] * shown + 1e-6,
        (np.log(slope + 0.03), -3.5, 0.3, 7),
        (detail / (np.abs(detail) + 0.1), -0.9, 0.9, 7),
        (ring, 0.1, 0.45, 3),
    )


def _mix(weights: Array, *measures: tuple[Array, float, float, int]) -> Array:
    """A smooth histogram of each row, as a unit vector; a measure is its values, range and number of bins."""
    count = len(weights)
    index = np.arange(count, dtype=np.int32)[:, None]
    for values, low, high, bins in measures:
        index = index * (2 * bins) + ((values - low) * (2 * bins / (high - low))).astype(np.int32).clip(0, 2 * bins - 1)
    size = count * int(np.prod([2 * bins for *_, bins in measures]))
    mix: Array = np.zeros(size, np.float32)
    np.add.at(mix, index.ravel(), weights.astype(np.float32).ravel())
    after = 1
    for *_, bins in reversed(measures):
        spread = np.exp(-0.5 * ((np.arange(2 * bins) - 0.5 - 2 * np.arange(bins)[:, None]) / 1.1) ** 2)
        spread = (spread / spread.sum(axis=0) * (spread > 1e-3)).astype(np.float32)
        mix = mix.reshape(-1, 2 * bins) @ spread.T if after == 1 else spread @ mix.reshape(-1, 2 * bins, after)
        after *= bins
    mix = mix.reshape(count, -1)
    return np.asarray(np.sqrt(mix / mix.sum(axis=1, keepdims=True)))


def opposed(pixels: Array) -> tuple[Array, Array, Array, Array]:
    """The logarithm of brightness, two hues that brightness does not change, and whether each pixel is in view."""
    blue, green, red, shown = (plane.astype(np.float32) for plane in cv2.split(pixels))
    total = blue + green + red + 3 * _DARK
    return np.log(total / 3), (red - green) / total, ((red + green) / 2 - blue) / total, shown / 255


def blur(plane: Array, sigma: float) -> Array:
    return cv2.GaussianBlur(plane, (2 * round(2.2 * sigma) + 1,) * 2, sigma)
