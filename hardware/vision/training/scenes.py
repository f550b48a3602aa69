"""Whole rendered scenes, with the truth about each die in them."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace

import cv2
import numpy as np
from numpy.random import Generator

from hardware.vision.pictures import Array, Picture, foreshortening, turning
from hardware.vision.training import clutter, grounds, lens, looks, paint
from hardware.vision.training.cube import CORNERS, Lamp, Pose, draw_die
from hardware.vision.training.looks import Make
from hardware.vision.training.paint import chance, pick, spread

SIDE = 224
ANY_WAY_UP = math.sin(math.radians(36))
"""Up to this slant the top face is the one that shows most; beyond it, only being uppermost in the picture tells."""


@dataclass(frozen=True)
class Die:
    """A die in a scene; `face` counts from 0, and a die at level 1 lies on another."""

    pose: Pose
    make: Make
    face: int
    stacked: bool = False
    level: int = 0


@dataclass(frozen=True)
class Truth:
    """What the nets are to learn of one die; `visible` is the share of its top face that can be seen."""

    pose: Pose
    kind: int
    visible: float
    stacked: bool
    faint: bool


@dataclass(frozen=True)
class Scene:
    picture: Picture
    dice: tuple[Truth, ...]
    size: float
    steep: bool


def random_scene(seed: Sequence[int], *, side: int = SIDE, empty: bool = False) -> Scene:
    rng = np.random.default_rng(seed)
    # Large dice matter: were only false alarms ever sharp in close-up, the nets would learn that dice are blurred.
    size = spread(rng, *pick(rng, ((12, 22), (22, 36), (30, 55), (30, 55), (50, 75), (55, 100))))
    lean = draw_camera_lean(rng)
    # Most real trays are plain, and nets raised only on chaos are least sure of the simplest pictures.
    ordinary = chance(rng, 0.15 if empty else 0.45)
    ground = grounds.random_ground(rng, side, size, ordinary=ordinary)
    clutter.scatter(rng, ground, size, int(rng.integers(1, 10) if empty else rng.integers(2 if ordinary else 6)))

    pips = chance(rng, 0.75)
    makes = [
        looks.random_make(
            rng, size, pips=pips != chance(rng, 0.1), ordinary=pips and chance(rng, 0.75 if ordinary else 0.35)
        )
        for _ in range(rng.integers(1, 4))
    ]
    count = 0 if empty else 1 + int(rng.random() ** 1.6 * min(15, 2 + (side / size) ** 2 / 2.5))
    poses = lay_out(rng, count, side, size, lean)
    dice = [Die(pose, pick(rng, makes), int(rng.integers(6))) for pose in poses]
    if dice and chance(rng, 0.13):
        dice[0] = replace(dice[0], stacked=True)
        dice.append(stack_on(rng, dice[0]))
    canvas, owners, areas = draw_dice(rng, foreshorten_ground(ground, lean), dice, random_lamp(rng))
    if chance(rng, 0.17):
        near = np.array([dice[0].pose.x, dice[0].pose.y]) if dice else rng.random(2) * side
        layer, mask = clutter.hand(rng, canvas.shape, near + paint.heading(rng) * size * rng.uniform(0.2, 1.3), size)
        share = paint.blur(mask, spread(rng, 0.6, 3)) / np.float32(255)
        canvas = cv2.blendLinear(canvas, layer / np.float32(255), 1 - share, share)
        owners[mask > 127] = 0
    picture = lens.photograph(rng, canvas, size)
    showing = np.bincount(owners.ravel(), minlength=len(dice) + 1)[1:]
    truths = tuple(
        Truth(die.pose, die.make.kinds[die.face], min(1, seen / area), die.stacked, _faint(picture, owners == number))
        for number, (die, seen, area) in enumerate(zip(dice, showing, areas, strict=True), 1)
    )
    return Scene(picture, truths, size, steep=np.hypot(*lean) > ANY_WAY_UP - 0.07)


def draw_camera_lean(rng: Generator) -> Array:
    """Return the table's normal in the image, for an upright oblique camera or a roughly overhead one."""
    if chance(rng, 0.33):
        return np.asarray(turning(rng.normal(0, 0.2)) @ (0, -math.sin(math.radians(rng.uniform(22, 63)))))
    return paint.heading(rng) * math.sin(math.radians(34 * rng.random() ** 1.5))


def random_lamp(rng: Generator) -> Lamp:
    slants = np.radians(rng.uniform(5, (62, 75, 75)))
    directions = np.array([(*paint.heading(rng) * math.sin(slant), math.cos(slant)) for slant in slants])
    return Lamp(directions[0], rng.uniform(0.15, 1), directions[1 : rng.integers(1, 4)])


def lay_out(rng: Generator, count: int, side: int, size: float, lean: Array, *, margin: float = 0.2) -> list[Pose]:
    """Up to `count` dice, apart, touching or in rows, at least `margin` edges inside the picture."""
    squash, huddle = foreshortening(lean), pick(rng, (0, 0.3, 0.8))
    rows, gap = chance(rng, 0.12), rng.uniform(1.02, 1.35)
    distance = spread(rng, 16, 80)
    placed: list[tuple[Array, float]] = []
    for _ in range(count * 5):
        if len(placed) == count:
            break
        spot, turn = np.linalg.solve(squash, rng.uniform(-0.5, 0.5, 2) * side), rng.uniform(0, math.tau)
        room = 1.3
        if placed and (rows or chance(rng, huddle)):
            other, other_turn = pick(rng, placed)
            if rows or chance(rng, 0.4):
                turn, room = other_turn + rng.integers(4) * math.pi / 2 + rng.normal(0, 0.04), 1
                spot = other + turning(turn) @ (gap if rows else 1.04, rng.normal(0, 0.02 if rows else 0.3)) * size
            else:
                spot, room = other + paint.heading(rng) * size * rng.uniform(1.17, 1.45), 1.16
        inside = np.abs(squash @ spot).max() < side / 2 - max(margin, (not placed) * 0.75) * size
        if inside and all(math.dist(spot, other) > room * size for other, _ in placed):
            placed.append((spot, turn))
    poses = []
    for spot, turn in placed:
        place = squash @ spot
        own_lean = lean + np.clip(place / size / distance * 1.2, -0.12, 0.12)
        own_lean *= min(1, 0.9 / (np.hypot(*own_lean) + 1e-9))
        x, y = place + side / 2
        poses.append(Pose(x, y, size * rng.uniform(0.95, 1.05), own_lean, turn, distance))
    return poses


def draw_dice(rng: Generator, ground: Picture, dice: Sequence[Die], lamp: Lamp) -> tuple[Array, Array, list[float]]:
    """A canvas of floats with dice and shadows; which top face, from 1, owns each pixel; and their whole areas."""
    canvas = ground * _light_past(rng, ground.shape, dice, lamp) / np.float32(255)
    owners, areas = np.zeros(ground.shape[:2], np.uint8), [1.0] * len(dice)
    lean = np.mean([die.pose.lean for die in dice], axis=0) if dice else np.zeros(2)
    far_first = sorted(enumerate(dice), key=lambda each: (each[1].level, -lean @ (each[1].pose.x, each[1].pose.y)))
    for number, die in far_first:
        beside = rng.permutation([face for face in range(3) if face not in (die.face, 5 - die.face)])
        near = np.array([die.face, *(pick(rng, (face, 5 - face)) for face in beside)])
        if die.level:
            canvas *= _light_past(rng, canvas.shape, [die], lamp)
        box, body, top = draw_die(canvas, die.pose, die.make, np.concatenate([near, 5 - near]), lamp)
        owners[box][body] = 0
        owners[box][top] = number + 1
        corners = die.pose.project(CORNERS[[1, 3, 7, 5]] * (0.75, 0.75, 1))
        in_frame = corners.min() >= 0 and (corners < ground.shape[1::-1]).all()
        areas[number] = max(1, int(top.sum()) if in_frame else cv2.contourArea(corners.astype(np.float32)))
    return canvas, owners, areas


def _faint(picture: Picture, top: Array) -> bool:
    """Whether a face is too washed out to learn from: a net made to read those sees dice in carpets."""
    return bool(cv2.meanStdDev(picture, mask=top.view(np.uint8))[1].max() < 10)


def foreshorten_ground(ground: Picture, lean: Array) -> Picture:
    side, squash = len(ground), foreshortening(lean)
    matrix = np.column_stack([squash, (np.eye(2) - squash).sum(axis=1) * side / 2])
    return cv2.warpAffine(ground, matrix, (side, side), borderMode=cv2.BORDER_REFLECT)


def stack_on(rng: Generator, below: Die) -> Die:
    pose = below.pose
    x, y = (pose.x, pose.y) + (pose.lean + paint.heading(rng) * rng.uniform(0.22, 0.5)) * pose.size
    above = replace(pose, x=x, y=y, size=pose.size * 1.07, turn=rng.uniform(0, math.tau))
    return Die(above, below.make, int(rng.integers(6)), stacked=True, level=1)


def _light_past(rng: Generator, shape: tuple[int, ...], dice: Sequence[Die], lamp: Lamp) -> Array:
    """How much light reaches what these dice lie on."""
    cast, contact = np.zeros((2, *shape[:2]), np.uint8)
    for die in dice:
        run = np.append(lamp.towards[:2] @ turning(die.pose.turn) / lamp.towards[2], 1)
        box = CORNERS * die.make.half_extents + die.make.centre
        corners = box * (0.9, 0.9, 1)
        fallen = die.pose.project(corners - np.outer(corners[:, 2] - box[0, 2], run)).astype(np.float32)
        paint.fill(cast, cv2.convexHull(fallen)[:, 0], (255,))
        paint.fill(contact, die.pose.project(box[[0, 2, 6, 4]]), (255,))
    size = dice[0].pose.size if dice else 10
    light = 1 - paint.blur(cast, size * spread(rng, 0.02, 0.3)) * np.float32((1 - lamp.ambient) * 1.15 / 255)
    light *= 1 - paint.blur(contact, size * rng.uniform(0.05, 0.2)) * np.float32(max(0, rng.uniform(-0.3, 0.8)) / 255)
    return cv2.cvtColor(light, cv2.COLOR_GRAY2BGR)
