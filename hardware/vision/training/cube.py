"""Ray-casting one rounded die or domino into a picture."""

import math
from dataclasses import dataclass

import cv2
import numpy as np

from hardware.vision.pictures import Array, turning
from hardware.vision.training.looks import Make

CORNERS = np.array([(x, y, z) for x in (-1, 1) for y in (-1, 1) for z in (-1, 1)], np.float64)


@dataclass(frozen=True)
class Lamp:
    """The light on a scene. Directions have x to the right, y down the picture and z up from the table."""

    towards: Array
    ambient: float
    glints: Array
    """Directions of the bright things that glossy dice reflect, one a row."""


@dataclass(frozen=True)
class Pose:
    """Where the middle of a die's top face is in the picture, its edge in pixels, and how it is turned."""

    x: float
    y: float
    size: float
    lean: Array
    """The top face's normal as it shows in the picture: zero from straight above, longer at a slant."""
    turn: float
    distance: float = 30
    """From the camera, in half edges."""

    @property
    def rotation(self) -> Array:
        """From the die's own axes to the camera's."""
        spin = np.eye(3)
        spin[:2, :2] = turning(self.turn)
        return np.asarray(tilting(self.lean) @ spin)

    def project(self, points: Array) -> Array:
        """Where points given in the die's own axes, one a row, fall in the picture."""
        seen = (points - (0, 0, 1)) @ self.rotation.T
        places: Array = seen[:, :2] / (1 - seen[:, 2:] / self.distance) * self.size / 2 + (self.x, self.y)
        return places


def tilting(lean: Array) -> Array:
    """The shortest rotation that makes the z axis show as `lean`."""
    length = float(np.hypot(*lean)) + 1e-9
    return np.asarray(cv2.Rodrigues(np.array([-lean[1], lean[0], 0]) / length * math.asin(min(length, 0.999)))[0])


def draw_die(
    canvas: Array, pose: Pose, make: Make, faces: Array, lamp: Lamp
) -> tuple[tuple[slice, slice], Array, Array]:
    """Draw on a canvas of floats, showing `faces` on +z, +x, +y, -z, -x, -y; return the box, and its die and top."""
    outline = pose.project(CORNERS * make.half_extents + make.centre)
    left, top = np.clip(np.floor(outline.min(axis=0)) - 1, 0, np.array(canvas.shape[1::-1]) - 2).astype(int)
    right, bottom = np.clip(np.ceil(outline.max(axis=0)) + 2, (left + 2, top + 2), canvas.shape[1::-1]).astype(int)
    box, shape = np.s_[top:bottom, left:right], (bottom - top, right - left)

    rotation = pose.rotation.astype(np.float32)
    rays = np.empty((3, *shape), np.float32)
    rays[0] = (np.arange(left, right) - pose.x) * 2 / pose.size
    rays[1] = (np.arange(top, bottom)[:, None] - pose.y) * 2 / pose.size
    rays[2] = -pose.distance
    rays = _unit(rotation.T @ rays.reshape(3, -1))
    eye = (rotation[2] * pose.distance + np.array([0, 0, 1], np.float32) - make.centre)[:, None]
    points, gap = _march(eye, rays, make)
    cover: Array = np.clip(1.1 - gap * pose.size / 2, 0, 1).reshape(shape)

    light = np.vstack([lamp.towards, lamp.glints]).astype(np.float32)
    light[:, :2] = light[:, :2] @ turning(pose.turn)
    colours = _shade(points, rays, make, faces, light, lamp.ambient, shape)
    cover = cv2.GaussianBlur(cover, (3, 3), 0.3 + make.waxiness * pose.size / 80)
    canvas[box] += (colours - canvas[box]) * cover[..., None]
    on_top = (points[2] > 0.85) & (np.abs(points[:2]).max(axis=0) < 0.75)
    return box, cover > 0.5, on_top.reshape(shape) & (cover > 0.5)


def _length(vectors: Array) -> Array:
    lengths: Array = np.sqrt((vectors * vectors).sum(axis=0))
    return lengths


def _unit(vectors: Array) -> Array:
    units: Array = vectors / (_length(vectors) + 1e-9)
    return units


def _outside(points: Array, make: Make) -> Array:
    core = (make.half_extents.astype(float) - make.rounding).astype(np.float32)[:, None]
    outside: Array = points - np.clip(points, -core, core)
    return outside


def _march(eye: Array, rays: Array, make: Make) -> tuple[Array, Array]:
    """Where each ray comes nearest to the die, and how far from it that is."""
    entry = ((-np.sign(rays) * make.half_extents[:, None] - eye) / (rays + 1e-9)).max(axis=0)
    nearest = -(eye * rays).sum(axis=0)
    chord = np.sqrt(np.maximum(make.sphere**2 - (eye * eye).sum() + nearest**2, 0))
    points = eye + rays * np.maximum(np.minimum(entry, nearest + 1.5 * make.half_extents[0]), nearest - chord)
    best, least = points, np.full(rays.shape[1], 9, np.float32)
    for _ in range(6):
        gap = np.maximum(_length(_outside(points, make)) - make.rounding, _length(points) - make.sphere)
        best, least = np.where(gap < least, points, best), np.minimum(gap, least)
        points = points + rays * gap * 1.3
    return best, least


def _sample(texture: Array, face: Array, across: Array, down: Array, shape: tuple[int, int]) -> Array:
    side = texture.shape[0]
    xs = (np.clip(across, -0.95, 0.95) + 1 + 2 * face) * (side / 2) - 0.5
    ys = (np.clip(down, -0.95, 0.95) + 1) * (side / 2) - 0.5
    texels = cv2.remap(texture, xs.reshape(shape), ys.reshape(shape), cv2.INTER_LINEAR, borderMode=cv2.BORDER_REPLICATE)
    return np.ascontiguousarray(texels.reshape(-1, texture.shape[2]).T)


def _shade(
    points: Array, rays: Array, make: Make, faces: Array, light: Array, ambient: float, shape: tuple[int, int]
) -> Array:
    x, y, z = points
    reach = np.abs(points) + (1 - make.half_extents[:, None])
    on_z = (reach[2] >= reach[0]) & (reach[2] >= reach[1])
    on_x = ~on_z & (reach[0] >= reach[1])
    side = np.where(on_z, 3 * (z < 0), np.where(on_x, 1 + 3 * (x < 0), 2 + 3 * (y < 0)))
    face, across, down = faces.astype(np.float32)[side], np.where(on_x, y, x), np.where(on_z, y, z)
    if make.domino_thickness:
        face, across = np.where(side == 0, x > 0, 2).astype(np.float32), x - np.sign(x)
    skin, slopes = _sample(make.skin, face, across, down, shape), _sample(make.slopes, face, across, down, shape)
    albedo, ink = skin[:3], skin[3]

    on_sphere = np.clip((_length(points) - make.sphere) * 2 / make.rounding + 1, 0, 1)
    normals = _unit(_outside(points, make)) * (1 - on_sphere) + _unit(points) * on_sphere
    normals[0] += slopes[0] * ~on_x
    normals[1] += slopes[0] * on_x + slopes[1] * on_z
    normals[2] += slopes[1] * ~on_z
    normals = _unit(normals)

    sky = ambient * (0.72 + 0.28 * normals[2]) * (0.88 + 0.12 * z)
    brightness = (sky + (1 - ambient) * np.maximum(light[0] @ normals, 0) / (0.4 + 0.6 * light[0, 2])) ** 0.7
    # Red light wanders farthest, so the shade on a waxy die is warm.
    within = make.waxiness * np.array([[0.75], [0.9], [1]], np.float32)
    brightness = brightness + (0.86 + 0.08 * z - brightness) * within
    if make.clearness:  # The far faces show through, bent, and light pools near the edges.
        bend = rays.mean(axis=1)
        far = faces.astype(np.float32)[(side + 3) % 6]
        ghost = _sample(make.skin, far, across * 1.1 + bend[0], down * 1.1 + bend[1], shape)[3]
        pools = np.sin(3 * across + 5 * light[0, 0] + face) * np.sin(2.5 * down + 5 * light[0, 1] + 2 * face)
        albedo = albedo * (1 + make.clearness * (1 - ink) * (0.45 * ghost + 0.35 * pools - 0.3))
        albedo += make.clearness * 0.07 * ghost * (1 - ink)
    mirrored = rays - 2 * (rays * normals).sum(axis=0) * normals
    if make.metallic:
        albedo = albedo * (1 + ink * (0.55 * (light[0] @ mirrored) - 0.3))
    glints = np.exp((light @ mirrored - 1) * make.shine).sum(axis=0)
    # A whole flat face that mirrors the lamp is washed out but stays legible.
    flat = np.clip((np.abs(normals).max(axis=0) - 0.97) / 0.03, 0, 1)
    glints = np.minimum(glints * (make.gloss + (make.ink_gloss - make.gloss) * ink), 1 - 0.7 * flat)
    # Plastic mirrors the room more, the more steeply it is seen.
    glints += min(make.gloss, 0.7) * (1 - np.abs((rays * normals).sum(axis=0))) ** 3 * np.maximum(mirrored[2], 0)
    if make.gloss > 0.5:  # Polished faces are never quite flat, so they mirror lamps in patches.
        ripple = np.sin(2.3 * across + 9 * light[0, 0] + face) * np.sin(2.9 * down + 9 * light[0, 1] + across)
        glints += np.clip(ripple * 2 - 0.8, 0, 1) * (make.gloss - 0.5) * 0.5 * abs(light[-1, 0]) * on_z
    colours: Array = albedo * brightness * (1 - 0.5 * glints) + glints
    return colours.T.reshape(*shape, 3)
