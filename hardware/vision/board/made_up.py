"""Made-up games, laid out and photographed, on which the reader is measured beyond the real photographs."""

import math
import string
from collections.abc import Callable, Sequence
from dataclasses import dataclass

import cv2
import numpy as np
from numpy.random import Generator

from companion.boards import EMPTY, Cells, SeenPawn
from hardware.vision.board.grid import centres_of, layout, project
from hardware.vision.pictures import Array, Picture
from hardware.vision.training.lens import photograph

_PITCH, _SIDE, _MIDDLE = 64, 80, 40
_INK = (25, 25, 30)
_PAINTS = ((40, 40, 210), (30, 130, 240), (50, 215, 235), (70, 170, 50), (210, 110, 30), (160, 60, 130))

type Colour = Sequence[float]


@dataclass(frozen=True)
class Game:
    cells: Cells
    faces: dict[str, Picture]
    filled: float = 1
    """The share of cells that have a tile."""
    pieces: float = 0
    """The share of cells on which a piece stands."""
    upright: bool = False
    """Whether tiles are always laid the same way up."""


@dataclass(frozen=True)
class Scene:
    picture: Picture
    corners: Array
    """The anchors' exact centres."""
    tiles: list[str]
    turns: list[int]
    pieces: list[SeenPawn]


def _ground(rng: Generator, colour: Colour, grain: float) -> Picture:
    clouds = cv2.resize(rng.normal(0, grain, (10, 10, 1)) + rng.normal(0, grain / 3, (10, 10, 3)), (_SIDE, _SIDE))
    return np.asarray(np.clip(clouds + colour, 0, 255), np.uint8)


def _written(face: Picture, text: str, size: float, ink: Colour = _INK) -> Picture:
    (width, height), _ = cv2.getTextSize(text, cv2.FONT_HERSHEY_DUPLEX, size, 2)
    corner = _MIDDLE - width // 2, _MIDDLE + height // 2
    return cv2.putText(face.copy(), text, corner, cv2.FONT_HERSHEY_DUPLEX, size, ink, 2, cv2.LINE_AA)


def _star(face: Picture, points: int, inner: float, radius: float, colour: Colour, at: Colour = (0, 0)) -> Picture:
    angles = (np.arange(2 * points) / points - 0.5) * math.pi
    outline = np.column_stack([np.cos(angles), np.sin(angles)]) * np.tile([1, inner], points)[:, None] * radius
    return cv2.fillPoly(face, [np.rint(outline + at + _MIDDLE).astype(np.int32)], colour, cv2.LINE_AA)


def _letters(rng: Generator) -> Game:
    letters = (letter for letter in string.ascii_uppercase if letter != "Z")  # A turned N.
    faces = {letter: _written(_ground(rng, (170, 210, 230), 4), letter, 1.4) for letter in letters}
    return Game(layout("square:15x15"), faces, filled=0.35)


def _numbers(rng: Generator) -> Game:
    faces = {str(number): _written(_ground(rng, (225, 230, 230), 2), str(number), 1.05) for number in range(10, 50)}
    return Game(layout("square:14x14"), faces, filled=0.35)


def _sums(rng: Generator) -> Game:
    """Some of these are each other upside down."""
    numbers = (*range(13), 16, 18, 19, 61, 66, 81, 91, 99)
    faces = {str(number): _written(_ground(rng, (225, 230, 230), 2), str(number), 1.05) for number in numbers}
    return Game(layout("square:14x14"), faces, filled=0.25, upright=True)


def _shapes(rng: Generator) -> Game:
    outlines = ((12, 1), (2, 1), (4, 0.35), (8, 0.55), (3, 0.5), (5, 0.45))
    faces = {
        f"{shape}-{paint}": _star(_ground(rng, _INK, 2), points, inner, 23, colour)
        for shape, (points, inner) in enumerate(outlines)
        for paint, colour in enumerate(_PAINTS)
    }
    return Game(layout("square:10x10"), faces, filled=0.6)


def _islands(rng: Generator) -> Game:
    island = _star(_ground(rng, (220, 170, 110), 14), 7, 0.8, 25, (90, 180, 120))
    faces = {letter: _written(island, letter, 0.9) for letter in "ABCDEFGHJKLM"}
    return Game(layout("square:5x5"), faces, pieces=0.15)


def _landscapes(rng: Generator) -> Game:
    faces = {}
    for number in range(14):
        face = _ground(rng, (_PAINTS[number % 4] + rng.uniform(0, 40, 3)).tolist(), 15)
        for _ in range(14):
            colour, place = rng.uniform(20, 235, 3).tolist(), rng.uniform(-28, 28, 2).tolist()
            _star(face, int(rng.integers(2, 6)), rng.uniform(0.3, 1), rng.uniform(3, 9), colour, place)
        faces[f"land {number}"] = face
    return Game(layout("hex:3"), faces, pieces=0.3)


_MAKERS: dict[str, Callable[[Generator], Game]] = {
    "letters": _letters,
    "numbers": _numbers,
    "sums": _sums,
    "shapes": _shapes,
    "islands": _islands,
    "landscapes": _landscapes,
}
NAMES = tuple(_MAKERS)


def game(name: str) -> Game:
    return _MAKERS[name](np.random.default_rng(0))


def scene(rng: Generator, made: Game, harsh: bool = False) -> Scene:
    """Tiles laid a little askew, seen at a slant of up to 30 degrees, in changing light that may be `harsh`."""
    centres, sides = centres_of(made.cells), made.cells.sides
    spots = np.rint((centres - centres.min(axis=0) + 1.2) * _PITCH).astype(int)
    width, height = spots.max(axis=0) + round(1.2 * _PITCH)
    table = np.full((height, width, 3), (95, 120, 70), np.uint8)
    tiles = [str(rng.choice(list(made.faces))) if rng.random() < made.filled else EMPTY for _ in spots]
    turns = rng.integers(1 if made.upright else sides, size=len(spots)).tolist()
    for number, spot in enumerate(spots):
        bare = _ground(np.random.default_rng(number), (130, 160, 100) if number % 7 else _PAINTS[number % 5], 3)
        _lay(table, bare if number % 7 else _written(bare, "x2", 0.7), spot, 0, sides, 0.97)
    for tile, turn, spot in zip(tiles, turns, spots, strict=True):
        if tile != EMPTY:
            askew = spot + rng.normal(0, 2, 2).clip(-5, 5).astype(int)
            _lay(table, made.faces[tile], askew, 360 * turn / sides + rng.normal(0, 2.5), sides, 0.92)
    pieces = []
    for cell in np.flatnonzero(rng.random(len(spots)) < made.pieces):
        angle, size = rng.uniform(0, math.tau), rng.uniform(0.25, 0.36)
        step = np.array([math.cos(angle), math.sin(angle)]) * rng.uniform(0.28, 0.42)
        colour = _PAINTS[rng.integers(len(_PAINTS))]
        cv2.circle(table, (spots[cell] + step * _PITCH).astype(int), round(size * _PITCH / 2), colour, -1, cv2.LINE_AA)
        pieces.append(SeenPawn("piece", tuple((centres[cell] + step).tolist()), size))
    scale = min(1.2, 800 / width)
    picture, matrix = slanted(table, rng.uniform(0, 30), rng.uniform(0, math.tau), scale)
    pitch = _PITCH * scale
    picture = photograph(rng, picture / np.float32(290), pitch * 0.6) if harsh else relit(rng, picture, pitch)
    anchors = [list(made.cells.centres).index(name) for name in made.cells.anchors]
    return Scene(picture, project(matrix, spots[anchors]), tiles, turns, pieces)


def relit(rng: Generator, picture: Picture, pitch: float) -> Picture:
    """The picture in a dimmer, tinted and uneven light, with a shadow, blur and noise."""
    height, width = picture.shape[:2]
    light = cv2.resize(rng.uniform(0.75, 1.2, (2, 2)).astype(np.float32), (width, height)) * rng.uniform(0.6, 1)
    shadow = cv2.resize((rng.random((6, 6)) < 0.15).astype(np.float32), (width, height))
    tint = np.exp(rng.uniform(-0.15, 0.15, 3)).astype(np.float32)
    lit = picture * (light * (1 - 0.4 * shadow))[..., None] * tint
    blurred = cv2.GaussianBlur(lit, (0, 0), pitch * rng.uniform(0.005, 0.025))
    return np.asarray(np.clip(blurred + 3 * rng.standard_normal(lit.shape, np.float32), 0, 255), np.uint8)


def slanted(picture: Picture, degrees: float, bearing: float, scale: float = 1) -> tuple[Picture, Array]:
    """A flat picture as a camera sees it that leans so far, and the matrix that took it there."""
    height, width = picture.shape[:2]
    tilt = cv2.Rodrigues(np.array([math.cos(bearing), math.sin(bearing), 0]) * math.radians(degrees))[0]
    away = 1.5 * max(width, height)
    view = np.diag([away * scale, away * scale, 1]) @ np.column_stack([tilt[:, :2], (0, 0, away)])
    matrix = view @ np.array([[1, 0, -width / 2], [0, 1, -height / 2], [0, 0, 1]])
    outline = project(matrix, [(0, 0), (width, 0), (width, height), (0, height)])
    left, top = outline.min(axis=0)
    matrix = np.array([[1, 0, -left], [0, 1, -top], [0, 0, 1]]) @ matrix
    size = np.ptp(outline, axis=0).astype(int).tolist()
    return cv2.warpPerspective(picture, matrix, size, borderValue=cv2.mean(picture)), matrix


def _lay(table: Picture, face: Picture, spot: Array, degrees: float, sides: int, width: float) -> None:
    angles = (np.arange(sides) + 0.5) * math.tau / sides + math.radians(degrees)
    outline = np.column_stack([np.cos(angles), np.sin(angles)]) * width * _PITCH / 2 / math.cos(math.pi / sides)
    mask = cv2.fillPoly(np.zeros((_SIDE, _SIDE), np.uint8), [np.rint(outline + _MIDDLE).astype(np.int32)], (1,))
    turned = cv2.warpAffine(face, cv2.getRotationMatrix2D((_MIDDLE, _MIDDLE), -degrees, 1), (_SIDE, _SIDE))
    x, y = spot - _MIDDLE
    np.copyto(table[y : y + _SIDE, x : x + _SIDE], turned, where=mask[..., None] > 0)
