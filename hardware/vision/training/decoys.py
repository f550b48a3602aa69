"""Scenes with decoys: dominoes and playing cards, whose pips resemble a die's."""

import math
from collections.abc import Sequence
from dataclasses import replace

import numpy as np
from numpy.random import Generator

from hardware.vision.pictures import Array, Picture, foreshortening, turning
from hardware.vision.training import clutter, grounds, lens, looks, marks, paint, scenes
from hardware.vision.training.cube import Pose
from hardware.vision.training.paint import chance, pick, spread
from hardware.vision.training.scenes import SIDE, Die

_CARD_PIPS = [
    [(0, 0)],
    [(0, -1), (0, 1)],
    [(0, -1), (0, 0), (0, 1)],
    *(marks.PIPS[count] for count in (4, 5, 6)),
    [*marks.PIPS[6], (0, -0.5)],
    [*marks.PIPS[6], (0, -0.5), (0, 0.5)],
]


def render_decoy_scene(seed: Sequence[int], *, with_dominoes: bool, with_dice: bool) -> tuple[Picture, list[Pose]]:
    """Return an image with dominoes or else cards, and the poses of any dice beside them."""
    rng = np.random.default_rng(seed)
    size, lean = spread(rng, 14, 60), scenes.draw_camera_lean(rng)
    ground = grounds.random_ground(rng, SIDE, size, ordinary=chance(rng, 0.4))
    clutter.scatter(rng, ground, size, int(rng.integers(3)))
    for _ in range(0 if with_dominoes else rng.integers(2, 9)):
        _draw_card(rng, ground, rng.random(2) * SIDE, size * spread(rng, 0.8, 2.5))
    dominoes = _lay_out_dominoes(rng, size, lean) if with_dominoes else []
    domino_points = [end for each in dominoes for end in each.pose.project(np.array([(-1, 0, 1), (1, 0, 1)]))]
    make = looks.random_make(rng, size, pips=True, ordinary=chance(rng, 0.7))
    poses = [
        pose
        for pose in scenes.lay_out(rng, int(rng.integers(1, 7)) if with_dice else 0, SIDE, size, lean)
        if all(math.dist((pose.x, pose.y), point) > 1.5 * size for point in domino_points)
    ]
    pieces = [*dominoes, *(Die(pose, make, int(rng.integers(6))) for pose in poses)]
    canvas = scenes.draw_dice(rng, scenes.foreshorten_ground(ground, lean), pieces, scenes.random_lamp(rng))[0]
    return lens.photograph(rng, canvas, size), poses


def _lay_out_dominoes(rng: Generator, size: float, lean: Array) -> list[Die]:
    """Return dominoes of one set, scattered or in chains. In an oblique view they may stand on their long edges."""
    stencils, bar = [marks.blank(), *marks.pip_stencils(rng)], _make_bar_stencil(rng)
    body = pick(rng, (paint.white, paint.white, paint.ivory, paint.black, paint.vivid, paint.vivid, paint.brown))(rng)
    ink = paint.contrasting(rng, body) if chance(rng, 0.3) else paint.black(rng) if body[1] > 140 else paint.white(rng)
    has_coloured_pips, thickness, material_seed = chance(rng, 0.1), rng.uniform(0.1, 0.5), rng.integers(2**32)
    rounding = rng.uniform(0.05, min(thickness, 0.3))
    is_standing = lean[1] < -0.4 and chance(rng, 0.35)
    if is_standing:
        lean = np.array([rng.normal(0, 0.15), min(0.8, math.sqrt(1 - lean[1] ** 2))]).clip(-0.4, 0.8)
    dominoes = []
    for point, turn in _draw_domino_positions(rng, SIDE / size, is_standing):
        halves = [stencils[index] for index in rng.integers(7, size=2)]
        halves = [half.T if chance(rng, 0.9) else half for half in halves]
        faces = [np.maximum(halves[0], bar), np.maximum(halves[1], bar[:, ::-1]), *[marks.blank()] * 4]
        inks = [paint.contrasting(rng, body) if has_coloured_pips else ink for _ in faces]
        make = looks.make_of(np.random.default_rng(material_seed), size, body, inks, faces, pips=True)
        make = replace(make, domino_thickness=thickness, rounding=rounding, sphere=4, clearness=0)
        x, y = foreshortening(lean) @ point * size + SIDE / 2
        dominoes.append(Die(Pose(x, y, size, lean, turn), make, 0))
    return dominoes


def _draw_domino_positions(rng: Generator, side_edges: float, is_standing: bool) -> list[tuple[Array, float]]:
    """Return the centre, in edges from the middle of the scene, and the angle of each domino. None overlap."""
    positions: list[tuple[Array, float]] = []
    half_centres: list[Array] = []
    chain_probability, gap = pick(rng, (0, 0.6, 0.95)), 1 + spread(rng, 0.01, 0.2)
    for _ in range(rng.integers(3, 25)):
        point = rng.uniform(-0.4, 0.4, 2) * side_edges
        turn = rng.normal(0, 0.25) if is_standing else rng.uniform(0, math.tau)
        if positions and chance(rng, chain_probability):
            # End to end, side by side, across the end, or around a corner.
            joints = ((2, 0, 0), (2, 0, 0), (0, 1, 0), (1, 1, 0), (1.5, 0, 1), (1.5, 0.5, 1), (0.5, 1.5, 1))
            along, across, quarter_turns = joints[0] if is_standing else pick(rng, joints)
            other_point, other_turn = pick(rng, positions)
            point = other_point + turning(other_turn) @ ((along, across) * rng.choice((-gap, gap), 2))
            turn = other_turn + quarter_turns * math.pi / 2 + rng.normal(0, 0.03)
        halves = [point + turning(turn)[:, 0] * offset for offset in (-0.5, 0.5)]
        is_clear = all(math.dist(half, other) > 0.98 for half in halves for other in half_centres)
        if is_clear and np.abs(point).max() < side_edges / 2:
            positions.append((point, turn))
            half_centres += halves
    return positions


def _make_bar_stencil(rng: Generator) -> Array:
    """Return the left half's part of the dividing bar, perhaps with a central pin."""
    stencil, half_length = marks.blank(), round(marks.SIDE * rng.uniform(0.3, 0.48))
    middle, half_width = marks.SIDE // 2, int(rng.integers(3, 8))
    stencil[middle - half_length : middle + half_length, -half_width:] = int(rng.integers(110, 256))
    if chance(rng, 0.3):
        paint.disc(stencil, np.array([marks.SIDE, middle]), rng.uniform(5, 10), (pick(rng, (0, 120, 255)),))
    return stencil


def _draw_card(rng: Generator, ground: Picture, centre: Array, width: float) -> None:
    rotation, height = turning(rng.uniform(0, math.tau)), width * rng.uniform(1.35, 1.6)
    outline, paper = centre + paint.rounded_box(width, height, width * 0.07) @ rotation, paint.white(rng)
    paint.fill(ground, outline + paint.heading(rng) * width * 0.015, [value * rng.uniform(0.3, 0.8) for value in paper])
    paint.fill(ground, outline, paper)
    ink = paint.black(rng) if chance(rng, 0.5) else paint.hsv(0, 0.85, rng.uniform(0.6, 0.9))
    suit = _make_suit_outline(rng) * width * rng.uniform(0.08, 0.13)
    for pip in np.array(pick(rng, _CARD_PIPS)) * (width * rng.uniform(0.17, 0.24), height * rng.uniform(0.26, 0.32)):
        paint.fill(ground, centre + (pip + suit * (-1 if pip[1] > 0 else 1)) @ rotation, ink)
    rank = paint.word(rng, 1)
    for sign in (-1, 1):
        corner = sign * np.array([0.4 * width, 0.42 * height])
        paint.write(rng, ground, rank, centre + corner @ rotation, width * 0.12, ink)
        paint.fill(ground, centre + (corner * (1, 0.75) + suit * 0.45) @ rotation, ink)


def _make_suit_outline(rng: Generator) -> Array:
    """Return a diamond, a heart, a spade or a club, about 1 in radius."""
    angles = np.arange(24) * math.tau / 24
    heart = np.column_stack([np.sin(angles) ** 3, 0.35 * np.cos(2 * angles) - 0.9 * np.cos(angles)])
    club = paint.polygon(24, -math.pi / 2) * (0.55 + 0.5 * np.abs(np.cos(1.5 * angles)))[:, None]
    return np.asarray(pick(rng, (paint.polygon(4) * (0.85, 1.2), heart, -heart, club)))
