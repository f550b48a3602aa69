"""What is printed on dice and on things that are not dice: pips, letters and symbols."""

import cv2
import numpy as np
from numpy.random import Generator

from hardware.vision.pictures import Array
from hardware.vision.training import paint
from hardware.vision.training.paint import chance

SIDE = 96
"""The width of a mark's stencil, in pixels."""

_INK = (255,)
_MIDDLE = np.full(2, (SIDE - 1) / 2)
_CORNERS = [(-1, -1), (1, 1), (-1, 1), (1, -1)]
PIPS = {
    1: [(0, 0)],
    2: _CORNERS[:2],
    3: [*_CORNERS[:2], (0, 0)],
    4: _CORNERS,
    5: [*_CORNERS, (0, 0)],
    6: [*_CORNERS, (-1, 0), (1, 0)],
}


def blank() -> Array:
    return np.zeros((SIDE, SIDE), np.uint8)


def pip_stencils(rng: Generator) -> list[Array]:
    """The faces 1 to 6 in one maker's proportions."""
    reach = rng.uniform(0.17, 0.31)
    radius = min(rng.uniform(0.068, 0.13), reach * 0.53)
    big_one = rng.uniform(1.2, 2.1) if chance(rng, 0.25) else 1
    narrow_six = max(rng.uniform(0.55, 1), 1.2 * radius / reach) if chance(rng, 0.5) else 1
    long_six = min(max(rng.uniform(0.95, 1.15), 2.1 * radius / reach), 0.33 / reach)
    close_two = rng.uniform(0.7, 1) if chance(rng, 0.25) else 1
    upright_two = chance(rng, 0.03)
    mirror = paint.pick(rng, (-1, 1))
    stencils = []
    for count, places in PIPS.items():
        stencil = blank()
        squeeze = {2: (close_two * (not upright_two), close_two), 6: (narrow_six, long_six)}.get(count, (1, 1))
        for place in np.array(places) * squeeze * (mirror, 1):
            centre = _MIDDLE + SIDE * (place * reach + rng.normal(0, 0.005, 2))
            paint.disc(stencil, centre, SIDE * radius * (big_one if count == 1 else 1) - 0.5, _INK)
        stencils.append(stencil)
    if chance(rng, 0.1):  # A maker's name beside the one.
        for y in (0.2, 0.8)[: rng.integers(1, 3)]:
            name = paint.word(rng, int(rng.integers(4, 8)))
            paint.write(rng, stencils[0], name, np.array([0.5, y]) * SIDE, SIDE * rng.uniform(0.14, 0.25), _INK)
    return stencils


def letter(rng: Generator) -> Array:
    stencil, text = blank(), paint.word(rng, 2 if chance(rng, 0.12) else 1)
    height = SIDE * rng.uniform(0.5, 0.9) / len(text) ** 0.5
    paint.write(rng, stencil, text, _MIDDLE, height, _INK)
    if chance(rng, 0.15):
        paint.stroke(stencil, _MIDDLE + height * np.array([[-0.3, 0.5], [0.3, 0.5]]), _INK, rng.uniform(2, 5))
    if chance(rng, 0.4):
        stencil = cv2.dilate(stencil, np.ones(tuple(rng.integers(2, 6, 2)), np.uint8))
    return stencil


def symbol(rng: Generator) -> Array:
    """A made-up emblem of solid shapes, outlines, strokes and holes."""
    stencil, reach = blank(), SIDE * rng.uniform(0.26, 0.44)
    for part in range(rng.integers(1, 5)):
        size = reach * (rng.uniform(0.25, 0.8) if part else 1)
        centre = _MIDDLE + paint.heading(rng) * rng.random() * (reach - size)
        ink = (0,) if part and chance(rng, 0.4) else _INK
        match rng.integers(6):
            case 0:
                paint.stroke(stencil, centre + size * paint.blob(rng), ink, rng.uniform(2, 7), closed=True)
            case 1:
                line = np.vstack([(-0.7, -0.7), rng.uniform(-0.8, 0.8, (rng.integers(4), 2)), (0.7, 0.7)])
                paint.stroke(stencil, centre + size * line, ink, rng.uniform(3, 11))
            case 2:
                paint.disc(stencil, centre, size, ink, int(rng.integers(2, 8)))
            case _:
                paint.fill(stencil, centre + size * paint.blob(rng), ink)
    return stencil


def any_mark(rng: Generator) -> Array:
    return letter(rng) if chance(rng, 0.5) else symbol(rng)
