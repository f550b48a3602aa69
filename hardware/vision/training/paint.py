"""Random colours, noises and shapes, which everything in a scene is painted with."""

import colorsys
import math
import string
from collections.abc import Sequence

import cv2
import numpy as np
from numpy.random import Generator

from hardware.vision.pictures import Array, Picture, turning

type Colour = tuple[float, float, float]
"""Blue, green and red, from 0 to 255."""

_SHIFT = 4  # OpenCV draws between pixels when given fixed-point coordinates.


def pick[T](rng: Generator, options: Sequence[T]) -> T:
    return options[int(rng.integers(len(options)))]


def chance(rng: Generator, probability: float) -> bool:
    return rng.random() < probability


def spread(rng: Generator, low: float, high: float) -> float:
    """A number in a range, with each doubling equally likely."""
    return math.exp(rng.uniform(math.log(low), math.log(high)))


def heading(rng: Generator) -> Array:
    return turning(rng.uniform(0, math.tau))[:, 0]


def hsv(hue: float, saturation: float, value: float) -> Colour:
    red, green, blue = colorsys.hsv_to_rgb(hue % 1, saturation, value)
    return 255 * blue, 255 * green, 255 * red


def white(rng: Generator) -> Colour:
    return hsv(rng.normal(0.13, 0.04), rng.uniform(0, 0.6) ** 2, rng.uniform(0.8, 1))


def ivory(rng: Generator) -> Colour:
    return hsv(rng.normal(0.11, 0.02), rng.uniform(0.1, 0.5), rng.uniform(0.7, 1))


def black(rng: Generator) -> Colour:
    return hsv(rng.random(), rng.uniform(0, 0.5), rng.uniform(0.02, 0.18))


def vivid(rng: Generator) -> Colour:
    hue = rng.normal(0, 0.02) if chance(rng, 0.25) else rng.random()
    return hsv(hue, rng.uniform(0.55, 1), rng.uniform(0.35, 1))


def dull(rng: Generator) -> Colour:
    return hsv(rng.random(), rng.uniform(0, 0.5), rng.uniform(0.15, 0.9))


def brown(rng: Generator) -> Colour:
    return hsv(rng.uniform(0.02, 0.12), rng.uniform(0.15, 0.8), rng.uniform(0.3, 0.95))


def colour(rng: Generator) -> Colour:
    return pick(rng, (white, black, vivid, vivid, dull, brown))(rng)


def contrasting(rng: Generator, ground: Colour) -> Colour:
    """An ink that a maker would print on this colour."""
    while True:
        ink = pick(rng, (white, white, white, black, black, black, black, vivid, vivid, dull))(rng)
        if abs(np.dot(np.subtract(ink, ground), (0.15, 0.55, 0.3))) > 75:
            return ink


def noise(rng: Generator, shape: tuple[int, ...], grain: float, stretch: float = 1) -> Array:
    """Smooth noise of about unit strength, with features `grain` pixels high and `stretch` times as wide."""
    height, width = shape[:2]
    coarse = rng.standard_normal((int(height / grain) + 2, int(width / grain / stretch) + 2), dtype=np.float32)
    return cv2.resize(coarse, (width, height), interpolation=cv2.INTER_CUBIC)


def blur(picture: Array, sigma: float) -> Array:
    if sigma <= 3:
        return cv2.GaussianBlur(picture, (0, 0), sigma)
    height, width = picture.shape[:2]
    size = math.ceil(width * 1.5 / sigma), math.ceil(height * 1.5 / sigma)
    small = cv2.resize(picture, size, interpolation=cv2.INTER_AREA)
    return cv2.resize(cv2.GaussianBlur(small, (0, 0), 1.5), (width, height))


def shaded(picture: Picture, light: Array) -> Picture:
    """The picture with each pixel multiplied by that of a grey layer."""
    return cv2.multiply(picture, cv2.cvtColor(light, cv2.COLOR_GRAY2BGR), dtype=cv2.CV_8U)


def _fixed(points: Array) -> Array:
    return np.asarray(np.round(points * (1 << _SHIFT)), np.int32)


def fill(canvas: Picture, points: Array, ink: Sequence[float]) -> None:
    cv2.fillPoly(canvas, [_fixed(points)], ink, cv2.LINE_AA, _SHIFT)


def stroke(canvas: Picture, points: Array, ink: Sequence[float], width: float, *, closed: bool = False) -> None:
    cv2.polylines(canvas, [_fixed(points)], closed, ink, max(1, round(width)), cv2.LINE_AA, _SHIFT)


def disc(canvas: Picture, centre: Array, radius: float, ink: Sequence[float], width: int = -1) -> None:
    x, y = (round(float(part) * (1 << _SHIFT)) for part in centre)
    cv2.circle(canvas, (x, y), round(radius * (1 << _SHIFT)), ink, width, cv2.LINE_AA, _SHIFT)


def polygon(corners: int, angle: float = 0) -> Array:
    """A regular polygon within the unit circle."""
    angles = angle + np.arange(corners) * math.tau / corners
    return np.column_stack([np.cos(angles), np.sin(angles)])


def rounded_box(width: float, height: float, radius: float) -> Array:
    """The outline of a box around the origin."""
    arc = polygon(16, math.tau / 32)
    outline: Array = arc * radius + np.sign(arc) * (width / 2 - radius, height / 2 - radius)
    return outline


def blob(rng: Generator) -> Array:
    """A random outline within the unit circle: a star, a blot or something with a mirror line."""
    corners = int(rng.integers(3, 10))
    match rng.integers(4):
        case 0:
            star: Array = polygon(2 * corners, rng.random()) * np.tile([1, rng.uniform(0.25, 0.8)], corners)[:, None]
            return star
        case 1:
            return polygon(corners + 2, rng.random()) * rng.uniform(0.3, 1, (corners + 2, 1))
        case 2:
            return polygon(min(corners, 6), rng.random())
    half = np.column_stack([rng.uniform(0.04, 0.7, corners), np.sort(rng.uniform(-0.9, 0.9, corners))])
    half[[0, -1], 1] = -0.8, 0.8
    return np.vstack([half, half[::-1] * (-1, 1)])


def word(rng: Generator, length: int) -> str:
    alphabet = pick(rng, (string.digits, string.ascii_uppercase, string.ascii_uppercase, string.ascii_lowercase))
    return "".join(pick(rng, alphabet) for _ in range(length))


def write(rng: Generator, canvas: Picture, text: str, centre: Array, height: float, ink: Sequence[float]) -> None:
    """Write in a random face and weight, centred on a point."""
    font, weight = int(rng.integers(5)), max(1, round(height * rng.uniform(0.04, 0.2)))
    scale = cv2.getFontScaleFromHeight(font, max(4, round(height)), weight)
    (wide, high), _ = cv2.getTextSize(text, font, scale, weight)
    corner = round(centre[0] - wide / 2), round(centre[1] + high * 0.4)
    cv2.putText(canvas, text, corner, font, scale, ink, weight, cv2.LINE_AA)
