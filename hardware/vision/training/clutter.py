"""Things on a table that are not dice, and the hands that hide dice."""

import math

import cv2
import numpy as np
from numpy.random import Generator

from hardware.vision.pictures import Array, Picture, turning
from hardware.vision.training import marks, paint
from hardware.vision.training.paint import chance, pick, spread


def scatter(rng: Generator, ground: Picture, size: float, count: int) -> None:
    things = (_coin, _coin, _ball, _pawn, _card, _pen, _cable, _specks, _block, _gadget, _doodle, _loop, figure)
    for _ in range(count):
        pick(rng, things)(rng, ground, rng.random(2) * ground.shape[1::-1], size)


def hand(rng: Generator, shape: tuple[int, ...], tip: Array, size: float) -> tuple[Picture, Array]:
    """A hand with a fingertip at `tip`, and its mask."""
    skin = paint.hsv(rng.uniform(0.01, 0.08), rng.uniform(0.2, 0.6), rng.uniform(0.3, 1))
    layer, mask = np.full((*shape[:2], 3), skin, np.uint8), np.zeros(shape[:2], np.uint8)
    back, width = paint.heading(rng), size * rng.uniform(0.7, 1.2)
    across, first = back[::-1] * (1, -1), int(rng.integers(4))
    palm = tip + back * width * 5.5 + across * width * (1.5 - first)
    paint.stroke(mask, np.array([palm, palm + back * width * 12]), (255,), width * 4)
    for finger in np.arange(4) - first:
        end = tip + abs(finger) * back * width * rng.uniform(0, 0.9) + finger * across * width * rng.uniform(1, 1.6)
        bone = np.array([end, tip + back * width * 4.5 + finger * across * width])
        paint.stroke(mask, bone, (255,), width * 0.92)
        nail = paint.rounded_box(width * 0.65, width * 0.55, width * 0.22) @ np.array([back, across])
        paint.fill(layer, end + nail, paint.colour(rng) if chance(rng, 0.1) else [part * 1.1 + 15 for part in skin])
    roundness = paint.blur(mask, width * 0.25) / np.float32(255)
    return paint.shaded(layer, 0.3 + 0.75 * roundness + paint.noise(rng, shape, width / 4) * 0.04), mask


def figure(rng: Generator, ground: Picture, place: Array, size: float) -> None:
    """A small illustration: a clump of round trees, or a blot of colour full of detail."""
    size *= spread(rng, 0.5, 1.5)
    if chance(rng, 0.25):
        body = paint.colour(rng)
        for offset in rng.normal(0, size * 0.7, (rng.integers(2, 8), 2)):
            _ball(rng, ground, place + offset, size, body)
        return
    palette = [pick(rng, (paint.white, paint.colour))(rng), *(paint.colour(rng) for _ in range(2))]
    for part in range(rng.integers(3, 12)):
        outline = paint.blob(rng) @ turning(rng.uniform(0, math.tau)) * size * 0.8 / (1 + part * 0.7)
        paint.fill(ground, place + rng.normal(0, size * 0.22, 2) + outline, pick(rng, palette) if part else palette[0])


def _loop(rng: Generator, ground: Picture, place: Array, size: float) -> None:
    """A ring, a rubber band or a loop of cord, through which the table shows."""
    outline = paint.polygon(24) * rng.uniform(0.45, 1, 2) @ turning(rng.uniform(0, math.tau)) * size
    paint.stroke(ground, place + outline, paint.colour(rng), size * rng.uniform(0.04, 0.2), closed=True)


def _solid(rng: Generator, ground: Picture, outline: Array, ink: paint.Colour, height: float) -> None:
    """A shape with a dark side or shadow."""
    paint.fill(ground, outline + paint.heading(rng) * height, [part * 0.35 for part in ink])
    paint.fill(ground, outline, ink)


def _coin(rng: Generator, ground: Picture, place: Array, size: float) -> None:
    """A coin, a counter, a poker chip or a button."""
    radius, body = size * rng.uniform(0.35, 1.1), paint.colour(rng)
    _solid(rng, ground, place + paint.polygon(28) * radius, body, size * rng.uniform(0, 0.12))
    ink = paint.contrasting(rng, body) if chance(rng, 0.6) else [part * 0.7 for part in body]
    if chance(rng, 0.5):
        paint.disc(ground, place, radius * rng.uniform(0.6, 0.95), ink, max(1, round(radius * 0.08)))
    match rng.integers(5):
        case 0 | 1:
            paint.write(rng, ground, paint.word(rng, int(rng.integers(1, 3))), place, radius, ink)
        case 2:
            paint.fill(ground, place + paint.blob(rng) * radius * 0.6, ink)
        case 3:
            for hole in paint.polygon(pick(rng, (2, 4)), rng.random()):
                paint.disc(ground, place + hole * radius * 0.28, radius * 0.09, ink)


def _ball(rng: Generator, ground: Picture, place: Array, size: float, ink: paint.Colour | None = None) -> None:
    """A marble, a knob or the head of a pawn, with the glint that looks like one pip."""
    radius, body, lit = size * rng.uniform(0.25, 0.7), np.array(ink or paint.colour(rng)), paint.heading(rng)
    paint.disc(ground, place - lit * radius * 0.3, radius, paint.black(rng))
    for step in np.linspace(0, 0.8, 7):
        paint.disc(ground, place + lit * radius * step * 0.4, radius * (1 - step), (body * (0.6 + step * 0.6)).tolist())
    if not ink:
        paint.disc(ground, place + lit * radius * rng.random() / 2, radius * rng.uniform(0.05, 0.25), paint.white(rng))


def _pawn(rng: Generator, ground: Picture, place: Array, size: float) -> None:
    outline = paint.blob(rng) @ turning(rng.uniform(0, math.tau)) * size * rng.uniform(0.5, 1.1)
    _solid(rng, ground, place + outline, paint.vivid(rng), size * rng.uniform(0.1, 0.4))
    if chance(rng, 0.5):
        _ball(rng, ground, place, size * 0.7)


def _card(rng: Generator, ground: Picture, place: Array, size: float) -> None:
    width, spin = size * rng.uniform(1.8, 4), turning(rng.uniform(0, math.tau))
    _solid(rng, ground, place + paint.rounded_box(width, width * 1.45, width * 0.07) @ spin, paint.white(rng), 1)
    suit, ink = paint.blob(rng) * width * 0.11, pick(rng, (paint.black, paint.vivid))(rng)
    for spot in np.array(marks.PIPS[int(rng.integers(1, 7))]) * (0.22, 0.42) * width:
        paint.fill(ground, place + (spot + suit) @ spin, ink)
    for corner in (-1, 1):
        where = place + corner * width * np.array([0.39, 0.6]) @ spin
        paint.write(rng, ground, paint.word(rng, 1), where, width * 0.22, ink)


def _pen(rng: Generator, ground: Picture, place: Array, size: float) -> None:
    along, width = paint.heading(rng) * size, size * rng.uniform(0.3, 0.8)
    stops = np.cumsum(rng.uniform(0.4, 3.5, 4))
    for start, end in zip([0, *stops], stops, strict=False):
        paint.stroke(ground, place + np.outer([start, end], along), paint.colour(rng), width)
    paint.stroke(ground, place + np.outer(stops[[0, 2]], along), paint.white(rng), width * 0.12)


def _cable(rng: Generator, ground: Picture, place: Array, size: float) -> None:
    angles = rng.uniform(0, math.tau) + np.cumsum(rng.normal(rng.normal(0, 0.15), 0.1, 30))
    path = place + np.cumsum(np.column_stack([np.cos(angles), np.sin(angles)]), axis=0) * size * 0.25
    ink = pick(rng, (paint.black, paint.colour))(rng)
    paint.stroke(ground, path, ink, size * rng.uniform(0.08, 0.35))
    paint.stroke(ground, path[:5], ink, size * rng.uniform(0.4, 0.9))
    for glint in path[:5]:
        paint.disc(ground, glint + rng.normal(0, size * 0.12, 2), size * rng.uniform(0.01, 0.06), paint.dull(rng))


def _specks(rng: Generator, ground: Picture, place: Array, size: float) -> None:
    """Spots in the pattern of pips or in none, straight on the table."""
    ink, radius = pick(rng, (paint.black, paint.white, paint.colour))(rng), size * rng.uniform(0.04, 0.16)
    spots = np.array(marks.PIPS[int(rng.integers(1, 7))]) * 0.27 if chance(rng, 0.15) else rng.normal(0, 0.7, (7, 2))
    for spot in spots @ turning(rng.uniform(0, math.tau)):
        paint.disc(ground, place + spot * size, radius, ink)


def _block(rng: Generator, ground: Picture, place: Array, size: float) -> None:
    width = size * rng.uniform(0.3, 1)
    outline = paint.rounded_box(width, width * rng.uniform(1.5, 4), width * rng.uniform(0, 0.3))
    _solid(
        rng, ground, place + outline @ turning(rng.uniform(0, math.tau)), paint.colour(rng), width * rng.random() / 2
    )


def _gadget(rng: Generator, ground: Picture, place: Array, size: float) -> None:
    """A phone, a box or a laptop, with holes and screws near its rounded corners."""
    extent, spin = size * rng.uniform((2.2, 5), (3.5, 9)), turning(rng.uniform(0, math.tau))
    body = paint.colour(rng)
    outline = paint.rounded_box(extent[0], extent[1], size * rng.uniform(0.05, 0.6))
    _solid(rng, ground, place + outline @ spin, body, size * rng.uniform(0, 0.3))
    ink = paint.contrasting(rng, body)
    for corner in marks.PIPS[4][:: rng.integers(2, 5)]:
        spot = (extent / 2 - size * rng.uniform(0.3, 0.7)) * corner
        paint.disc(ground, place + spot @ spin, size * rng.uniform(0.03, 0.2), ink)


def _doodle(rng: Generator, ground: Picture, place: Array, size: float) -> None:
    """A letter or emblem printed on the table, with no die around it."""
    scale = size * spread(rng, 0.6, 2) / marks.SIDE
    matrix = np.column_stack([turning(rng.uniform(0, math.tau)) * scale, place])
    share = cv2.warpAffine(marks.any_mark(rng), matrix, ground.shape[1::-1]) / np.float32(255)
    ground[:] = cv2.blendLinear(ground, np.full_like(ground, paint.colour(rng)), 1 - share, share)
