"""Tables, cloths and printed boards for dice to lie on."""

import math

import cv2
import numpy as np
from numpy.random import Generator

from hardware.vision.pictures import Array, Picture, turning
from hardware.vision.training import clutter, paint
from hardware.vision.training.paint import chance, pick, spread


def random_ground(rng: Generator, side: int, size: float, *, ordinary: bool) -> Picture:
    """A square of table whose patterns are in proportion to dice of `size` pixels."""
    ground = _one_ground(rng, side, size, ordinary=ordinary)
    if chance(rng, 0.25):  # The edge of a mat, a tray or a sheet of paper.
        outline = paint.polygon(pick(rng, (4, 4, 6, 40)), rng.random()) * side * rng.uniform(0.4, 1)
        outline += rng.random(2) * side
        inside = np.zeros((side, side), np.uint8)
        paint.fill(inside, outline, (255,))
        cv2.copyTo(_one_ground(rng, side, size, ordinary=ordinary), inside, ground)
        if chance(rng, 0.5):
            paint.stroke(ground, outline, paint.colour(rng), size * spread(rng, 0.04, 0.8), closed=True)
    return ground


def _one_ground(rng: Generator, side: int, size: float, *, ordinary: bool) -> Picture:
    ground = np.empty((side, side, 3), np.uint8)
    base = pick(rng, (paint.white, paint.ivory, paint.brown, paint.dull, paint.colour)) if ordinary else paint.colour
    cv2.rectangle(ground, (0, 0), (side, side), base(rng), -1)
    quiet = (_plain, _plain, _plain, _wood, _wood, _pile, _relief, _relief)
    busy = (_dots, _dots, _checks, _weave, _leaves, _painting, _painting, _board, _board, _board, _page)
    pattern = pick(rng, quiet if ordinary or chance(rng, 0.25) else busy)
    ground = pattern(rng, ground, size)
    grain = paint.noise(rng, ground.shape, spread(rng, 1.5, 6)) * spread(rng, 0.005, 0.08)
    ground = paint.shaded(
        ground, 1 + grain + paint.noise(rng, ground.shape, spread(rng, 15, 90)) * rng.uniform(0, 0.08)
    )
    spin = cv2.getRotationMatrix2D((side / 2, side / 2), rng.uniform(0, 360) * chance(rng, 0.8), 1)
    return cv2.warpAffine(ground, spin, (side, side), borderMode=cv2.BORDER_REFLECT)


def _plain(rng: Generator, ground: Picture, size: float) -> Picture:
    return ground


def _wood(rng: Generator, ground: Picture, size: float) -> Picture:
    ground[:] = paint.brown(rng)
    rings = paint.noise(rng, ground.shape, spread(rng, 20, 90), rng.uniform(2, 8)) * rng.uniform(2, 14)
    fibres = paint.noise(rng, ground.shape, spread(rng, 1, 4), rng.uniform(5, 30))
    return paint.shaded(ground, 1 + np.sin(rings) * rng.uniform(0.02, 0.2) + fibres * rng.uniform(0.02, 0.15))


def _pile(rng: Generator, ground: Picture, size: float) -> Picture:
    """Carpet, stone or hide."""
    tufts = paint.noise(rng, ground.shape, max(1.5, size * spread(rng, 0.05, 0.5)))
    if chance(rng, 0.4):
        tufts = np.clip((tufts - rng.uniform(0, 1.3)) * 4, 0, 2) * pick(rng, (-1, 1))
    return paint.shaded(ground, 1 + tufts * rng.uniform(0.1, 0.45))


def _relief(rng: Generator, ground: Picture, size: float) -> Picture:
    """Leather, loops of wool or crumpled cloth, lit from one side."""
    grain = max(3, size * spread(rng, 0.15, 1))
    if chance(rng, 0.5):
        seeds = (rng.random(ground.shape[:2], np.float32) > grain**-2).astype(np.uint8)
        height: Array = -((cv2.distanceTransform(seeds, cv2.DIST_L2, 3) / grain) ** 2) * 3
    else:
        height = np.abs(paint.noise(rng, ground.shape, grain, spread(rng, 1, 2.5))) ** rng.uniform(0.5, 1.2)
    height += paint.noise(rng, ground.shape, max(1.5, grain / 3.5)) * rng.uniform(0.03, 0.3)
    slope = cv2.Sobel(height, -1, 1, 0)
    light = slope / slope.std() * rng.uniform(0.03, 0.25) + (height - height.mean()) * rng.uniform(0, 0.4)
    return paint.shaded(ground, 1 + light)


def _weave(rng: Generator, ground: Picture, size: float) -> Picture:
    """One small motif repeated, not quite regularly."""
    side, (wide, high) = (
        len(ground),
        np.clip(size * spread(rng, 0.2, 1.3) * rng.uniform(0.7, 1.3, 2), 4, 80).astype(int),
    )
    motif, threads = ground[:high, :wide].copy(), [paint.colour(rng) for _ in range(2)]
    for _ in range(rng.integers(1, 5)):
        outline = pick(rng, (paint.blob(rng), paint.rounded_box(1.6, rng.uniform(0.6, 1.6), 0.3)))
        paint.fill(
            motif, (rng.uniform(0.3, 0.7, 2) + outline * rng.uniform(0.15, 0.45)) * (wide, high), pick(rng, threads)
        )
    waver = wide * rng.uniform(0, 0.15)
    ys, xs = (along + paint.noise(rng, ground.shape, wide) * waver for along in np.indices((side, side), np.float32))
    woven = cv2.remap(motif, xs.astype(np.float32), ys.astype(np.float32), cv2.INTER_LINEAR, borderMode=cv2.BORDER_WRAP)
    return paint.shaded(woven, 1 + paint.noise(rng, ground.shape, max(1.5, wide / 4)) * rng.uniform(0.05, 0.35))


def _painting(rng: Generator, ground: Picture, size: float) -> Picture:
    """A game's artwork: washes of colour with trees, rocks and small figures."""
    rough = sum(paint.noise(rng, ground.shape, grain) * grain ** rng.uniform(0.4, 1) for grain in (3, 8, 22, 60))
    stops = np.array([[paint.colour(rng) for _ in range(rng.integers(2, 6))]], np.uint8)
    shades = cv2.resize(stops, (256, 1))
    ground = cv2.applyColorMap(
        cv2.convertScaleAbs(np.asarray(rough), alpha=45 / np.std(rough), beta=128), shades[0, :, None]
    )
    for _ in range(rng.integers(2, 9)):
        clutter.figure(rng, ground, rng.random(2) * len(ground), size)
    return ground


def _dots(rng: Generator, ground: Picture, size: float) -> Picture:
    """Polka dots, pegboard or mesh: pips with no die around them."""
    step, ink = max(5, round(size * spread(rng, 0.2, 1.2))), paint.contrasting(rng, tuple(ground[0, 0] * 1.0))
    cell, radius, stagger = ground[: 2 * step, :step].copy(), step * rng.uniform(0.1, 0.42), pick(rng, (0, 0.5))
    cell = np.ascontiguousarray(cv2.resize(cell, (step, 2 * step)))
    for place in (0.5, 0.5), (0.5 - stagger, 1.5), (0.5 + stagger, 1.5):
        paint.disc(cell, np.array(place) * step, radius, ink)
    side = len(ground)
    return np.ascontiguousarray(np.tile(cell, (side // step // 2 + 1, side // step + 1, 1))[:side, :side])


def _checks(rng: Generator, ground: Picture, size: float) -> Picture:
    """Stripes, gingham, a weave or a chessboard."""
    period = max(3, size * spread(rng, 0.1, 3))
    bands = ((np.arange(len(ground)) / period) % 1 < rng.uniform(0.1, 0.6)).astype(np.float32)
    rows, columns = np.meshgrid(bands, bands)
    share = pick(rng, (rows, (rows + columns) / 2, np.abs(rows - columns), np.maximum(rows, columns)))
    return cv2.blendLinear(ground, np.full_like(ground, paint.colour(rng)), 1 - share, share)


def _leaves(rng: Generator, ground: Picture, size: float) -> Picture:
    """Heaped shapes of every size, which have the statistics of a cluttered photograph."""
    palette = [paint.colour(rng) for _ in range(rng.integers(2, 9))]
    outlines = [paint.blob(rng) for _ in range(6)] + [paint.polygon(20), paint.polygon(4, rng.random())]
    count = int(spread(rng, 20, 260))
    radii = np.sort(size * 0.08 / rng.uniform(0.03, 1, count) ** 0.9)[::-1]
    for radius, place in zip(radii, rng.random((count, 2)) * len(ground), strict=True):
        paint.fill(ground, place + pick(rng, outlines) * radius, pick(rng, palette))
    return paint.blur(ground, rng.uniform(0.3, 1.2))


def _board(rng: Generator, ground: Picture, size: float) -> Picture:
    """Illustrated square or hexagonal tiles, some with number tokens."""
    step, hexes = min(100, max(24, size * spread(rng, 0.9, 4))), chance(rng, 0.5)
    outline = paint.polygon(6, math.pi / 6) * step * 0.57 if hexes else paint.rounded_box(step, step, step * 0.05)
    outline *= rng.uniform(0.88, 0.99)
    palette, token = [paint.colour(rng) for _ in range(5)], paint.white(rng)
    inks = [token, *palette]
    details = [paint.blob(rng) @ turning(rng.random()) * step * spread(rng, 0.04, 0.2) for _ in range(6)]
    details += [paint.polygon(10) * step * rng.uniform(0.015, 0.05)] * int(rng.integers(12))
    tokens = rng.random()
    if chance(rng, 0.4):  # Neighbours of one colour, parted only by a seam.
        palette[1:4] = [palette[0]] * 3
        ground[:] = np.multiply(palette[0], rng.uniform(0.3, 0.8))
    for row in range(int(len(ground) / step / 0.87) + 2):
        for column in range(int(len(ground) / step) + 2):
            centre = np.array((column - row % 2 / 2, row * 0.87) if hexes else (column, row)) * step
            paint.fill(ground, centre + outline, pick(rng, palette))
            for offset in rng.uniform(-0.42, 0.42, (rng.integers(2 + int(step / 5)), 2)):
                paint.fill(ground, centre + offset * step + pick(rng, details), pick(rng, inks))
            if step > 40 and chance(rng, 0.3):
                clutter.figure(rng, ground, centre + rng.uniform(-0.25, 0.25, 2) * step, step * 0.3)
            if hexes and chance(rng, tokens):
                paint.disc(ground, centre, step * 0.19, token)
                paint.write(rng, ground, str(rng.integers(2, 13)), centre, step * 0.2, paint.black(rng))
    return paint.shaded(ground, 1 + paint.noise(rng, ground.shape, rng.uniform(2, 5)) * rng.uniform(0, 0.2))


def _page(rng: Generator, ground: Picture, size: float) -> Picture:
    """Print, rules and scribbles."""
    paper = paint.white(rng) if chance(rng, 0.7) else paint.colour(rng)
    ground[:] = paper
    ink, height, side = paint.contrasting(rng, paper), max(7, size * spread(rng, 0.2, 1.2)), len(ground)
    for y in np.arange(0, side, height * rng.uniform(1.2, 3)):
        text = " ".join(paint.word(rng, int(rng.integers(1, 6))) for _ in range(rng.integers(1, 6)))
        paint.write(rng, ground, text, np.array([rng.random() * side, y]), height, ink)
    for _ in range(rng.integers(8)):
        paint.stroke(ground, rng.random(2) * side + paint.blob(rng) * size * spread(rng, 0.4, 3), ink, 1, closed=True)
    return ground
