"""Cutting the library's scenes into examples for the two nets."""

import math

import cv2
import numpy as np
from numpy.random import Generator

from hardware.vision import nets
from hardware.vision.pictures import Array, Picture, cut, turning
from hardware.vision.training.library import Library
from hardware.vision.training.paint import chance, spread
from hardware.vision.training.scenes import SIDE

WINDOW = 128
"""The width of the pieces that the spotter learns from."""

FINDABLE, LEGIBLE, WHOLE = 0.45, 0.88, 0.96
"""The shares of a top face that must show for it to be found, to be read, and to count as not hidden."""

UNKNOWN = -1

type Where = tuple[int, Array, float]
"""A scene, a place in it and a size."""

_CELLS = (np.indices((WINDOW // nets.STRIDE,) * 2)[::-1] + 0.5) * nets.STRIDE - 0.5


def window(rng: Generator, library: Library) -> tuple[Picture, Array]:
    """A piece of a scene, and for each cell: heat, weight, shift (2) and log size of the nearest die."""
    scene = int(rng.integers(len(library.scenes)))
    size, dice = library.scenes[scene]["size"], library.dice_in(scene)
    if chance(rng, 0.06):  # Too large to be found at this scale; its pips must not be taken for dice.
        zoom = min(4, spread(rng, 70, 170) / size)
    else:
        zoom = np.clip(spread(rng, nets.SMALLEST, nets.LARGEST) / size, 0.34, 1.6)
    slack = abs(SIDE - WINDOW / zoom) / 2
    centre = SIDE / 2 + rng.uniform(-slack, slack, 2)
    axes = _spin(rng, library, scene) @ _stretch(rng) / zoom
    picture = _retouched(rng, cut(library.pictures[scene], centre[0], centre[1], axes * WINDOW, WINDOW))

    target = np.zeros((5, *_CELLS.shape[1:]), np.float32)
    target[1] = 1
    if len(dice):
        places, sizes = (dice["place"] - centre) @ np.linalg.inv(axes).T + (WINDOW - 1) / 2, dice["size"] * zoom
        shifts = places[:, :, None, None] - _CELLS
        distances = np.hypot(shifts[:, 0], shifts[:, 1])
        nearest = distances.argmin(axis=0)
        inside = (np.abs(places - WINDOW / 2) < WINDOW / 2 - sizes[:, None] * 0.1).all(axis=1)
        wanted = (inside & (dice["visible"] > FINDABLE) & ~dice["faint"] & (sizes < nets.LARGEST * 1.1))[nearest]
        distance, edge = distances.min(axis=0), sizes[nearest]
        core = distance < np.maximum(5.7, edge * 0.2)
        target[0] = core & wanted
        doubtful = (distance < np.maximum(7.5, edge * 0.36)) & (edge < nets.LARGEST * 1.4)
        target[1] = (target[0] > 0) | ~doubtful
        target[2:4] = np.take_along_axis(shifts, nearest[None, None], axis=0)[0] / nets.STRIDE
        target[4] = np.log(edge / nets.TYPICAL)
    return picture, target


def close_up(rng: Generator, library: Library, where: Where) -> tuple[Picture, Array]:
    """A close-up and its answers: kind, whether it is a die, hidden, shift (2), scale, lean (2) and turn (2)."""
    scene, place, size = where
    spin = _spin(rng, library, scene)
    axes = spin @ _stretch(rng) * size
    picture = cut(library.pictures[scene], place[0], place[1], axes * nets.CLOSE_UP_SPAN, nets.CLOSE_UP)

    answers = np.array([nets.NOTHING, 0, UNKNOWN, 0, 0, 0, 0, 0, 0, 0], np.float32)
    dice = library.dice_in(scene)
    if len(dice):
        offsets = dice["place"] - place
        misses = np.hypot(offsets[:, 0], offsets[:, 1]) / dice["size"]
        die, miss = dice[misses.argmin()], misses.min()
        scale = math.log(die["size"] / size)
        if miss < 0.3 and abs(scale) < 0.45 and die["visible"] > FINDABLE and not die["faint"]:
            edge = turning(die["turn"])[:, 0] @ spin
            turn = 4 * math.atan2(edge[1], edge[0])
            hidden = 1 if die["visible"] < LEGIBLE or die["stacked"] else 0 if die["visible"] > WHOLE else UNKNOWN
            answers[:3] = die["kind"] if die["visible"] > LEGIBLE else UNKNOWN, 1, hidden
            answers[3:5] = np.linalg.solve(axes, die["place"] - place)
            answers[5:] = scale, *(die["lean"] @ spin), math.cos(turn), math.sin(turn)
        elif miss < 0.42 and abs(scale) < 0.62 and die["visible"] > 0.1:
            answers[:2] = UNKNOWN
    return _retouched(rng, picture), answers


def somewhere(rng: Generator, library: Library, alarms: Array) -> Where:
    """On a die, beside one, or where the spotter raised a false alarm."""
    lot = rng.random()
    if lot < 0.28:
        scene, x, y, size = alarms[rng.integers(len(alarms))]
        return int(scene), rng.normal((x, y), size * 0.06), size * math.exp(rng.normal(0, 0.12))
    die = library.dice[library.lots[rng.integers(len(library.lots))]]
    place, size = die["place"], float(die["size"])
    if lot < 0.31:  # A side face.
        place = place - die["lean"] * size * 0.5 + rng.normal(0, size * 0.35, 2)
    elif lot < 0.325:  # One pip, or several dice at once.
        place, size = rng.normal(place, size * 0.25), size * (spread(rng, 0.25, 0.5) if lot < 0.32 else 2.4)
    else:
        sloppiness = 0.04 if chance(rng, 0.5) else 0.11
        place, size = rng.normal(place, size * sloppiness), size * math.exp(rng.normal(0, sloppiness * 1.5))
    return int(die["scene"]), place, size


def _spin(rng: Generator, library: Library, scene: int) -> Array:
    """A turn and perhaps a mirror; steep views stay the right way up."""
    angle = rng.normal(0, 0.1) if library.scenes[scene]["steep"] else rng.uniform(0, math.tau)
    spin: Array = turning(angle) * (1 if chance(rng, 0.5) else -1, 1)
    return spin


def _stretch(rng: Generator) -> Array:
    """Now and then, a picture whose proportions were changed."""
    return np.diag(np.exp(np.array([1, -1]) * rng.uniform(-0.32, 0.32) * chance(rng, 0.2)))


def _retouched(rng: Generator, picture: Picture) -> Picture:
    mix = np.eye(3)[rng.permutation(3)] if chance(rng, 0.4) else np.eye(3)
    if chance(rng, 0.06):
        mix = np.tile((0.114, 0.587, 0.299), (3, 1))
    if chance(rng, 0.25):
        amount = rng.uniform(-0.8, 1.2)
        picture = cv2.addWeighted(picture, 1 + amount, cv2.blur(picture, (3, 3)), -amount, 0)
    return cv2.transform(picture, mix * rng.uniform(0.75, 1.2))
