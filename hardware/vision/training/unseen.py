"""A style of picture that training never sees: outlined, flat-shaded dice on terrazzo or contour lines."""

import cv2
import numpy as np
from numpy.random import Generator

from hardware.vision.pictures import Picture
from hardware.vision.training import marks, paint, scenes
from hardware.vision.training.cube import Pose

_SIDE = 480
_SQUARE = np.array([(-1, -1), (1, -1), (1, 1), (-1, 1)])


def drawn_scene(seed: int) -> tuple[Picture, list[str]]:
    """A picture and the faces that it shows."""
    rng = np.random.default_rng(seed)
    picture, lean = _floor(rng), paint.heading(rng) * rng.uniform(0, 0.35)
    poses = scenes.lay_out(rng, int(rng.integers(1, 9)), _SIDE, paint.spread(rng, 24, 90), lean, margin=1)
    body = paint.pick(rng, (paint.white, paint.vivid))(rng)
    ink, faces = paint.contrasting(rng, body), []
    for pose in sorted(poses, key=lambda pose: -lean @ (pose.x, pose.y)):
        faces.append(int(rng.integers(1, 7)))
        _draw(rng, picture, pose, faces[-1], body, ink)
    return picture, [str(face) for face in faces]


def _floor(rng: Generator) -> Picture:
    height = paint.noise(rng, (_SIDE, _SIDE), paint.spread(rng, 25, 120))
    palette = np.array([paint.dull(rng) for _ in range(6)], np.uint8)
    if paint.chance(rng, 0.5):
        bands: Picture = palette[(height * 3).astype(int) % 2]
        return bands
    seeds = (rng.random((_SIDE, _SIDE)) > paint.spread(rng, 0.0005, 0.005)).astype(np.uint8)
    _, chips = cv2.distanceTransformWithLabels(seeds, cv2.DIST_L2, 3)
    terrazzo: Picture = palette[chips.astype(int) % len(palette)]
    return terrazzo


def _draw(rng: Generator, picture: Picture, pose: Pose, top: int, body: paint.Colour, ink: paint.Colour) -> None:
    sides = [count for count in marks.PIPS if count not in (top, 7 - top)]
    normals = [(1, 0, 0), (0, 1, 0), (0, -1, 0), (-1, 0, 0), (0, 0, 1)]
    for count, normal in zip([*sides, top], np.array(normals), strict=True):
        if (pose.rotation @ normal)[2] > 0.03:
            axes = np.eye(3)[normal == 0]
            outline = pose.project(normal + _SQUARE @ axes)
            paint.fill(picture, outline, [part * (1 if count == top else rng.uniform(0.55, 0.8)) for part in body])
            paint.stroke(picture, outline, [part * 0.3 for part in body], pose.size / 40, closed=True)
            for pip in np.array(marks.PIPS[count]) * 0.52:
                paint.fill(picture, pose.project(normal + (pip + paint.polygon(16) * 0.17) @ axes), ink)
