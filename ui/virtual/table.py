"""A table under a camera, with a game's printed set on it. It knows nothing of the game's rules."""

import itertools
import math
import time
from collections import deque
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial

import cv2
import numpy as np

from companion.boards import BACK, Spot
from companion.devices import Region
from hardware.cameras import SIZE, Frame
from hardware.vision.board.grid import project
from hardware.vision.pictures import Array, Picture
from ui.kiosk.box import Box, Point
from ui.kiosk.look import SEAT_COLOURS
from ui.kiosk.widgets.routes import between
from ui.printing.sets import PITCH, PrintedSet
from ui.virtual import tray
from ui.virtual.sprites import Sprite, arm, placing, wood

RATE = 30
MAT_HEIGHT, MAT_WIDTH, KEYSTONE = 680, 920, 0.04
REACH = 760
"""How far a hand is drawn back, in pixels, when it is out of the picture."""


@dataclass(eq=False)
class Thing:
    """A tile or a pawn, at a spot in board coordinates."""

    name: str
    spot: Spot
    degrees: float = 0
    is_pawn: bool = False


@dataclass(frozen=True)
class Carry:
    """A thing's way to its new place, and how it ends up turned; a `rider` is on a tile and needs no hand."""

    thing: Thing
    way: Sequence[Spot]
    degrees: float | None = None
    rider: bool = False


class VirtualTable:
    """A camera. Moves are queued from any thread and acted out as frames are read; `wait` lets real time pass."""

    def __init__(self, pieces: PrintedSet, seed: int = 0, wait: Callable[[float], object] = time.sleep) -> None:
        self.pieces, self.wait, self.tray = pieces, wait, tray.DiceTray(seed)
        self.things: list[Thing] = []
        self.light = 1.0
        self._script: deque[Iterator[object]] = deque()
        self._held: list[Thing] = []
        self._hands: list[tuple[int, Array]] = []
        self._number, self._read_at = 0, time.monotonic()
        self._still: tuple[object, Picture] | None = None
        self._wood = wood(*SIZE)
        self._grain = np.random.default_rng(seed).integers(0, 5, (SIZE[1] + 8, SIZE[0], 3), np.uint8)
        self._arms = [arm(seat, sleeve) for seat, sleeve in enumerate(SEAT_COLOURS)]
        self._arrange(pieces.mat)
        self.picture = self._drawn()

    @property
    def busy(self) -> bool:
        return bool(self._script)

    @property
    def tray_region(self) -> Region:
        box, (width, height) = self.tray_box, SIZE
        return Region(box.x / width, box.y / height, box.right / width, box.bottom / height)

    def spare_spot(self, number: int) -> Spot:
        """Where pieces that are not in play are kept, below the tray."""
        x, y = self.tray_box.at(0.2 + 0.3 * (number % 3), 1.3 + 0.42 * (number // 3))
        return tuple(project(np.linalg.inv(self.to_picture), [(x, y)])[0].tolist())

    def carry(self, colour: int, carries: Sequence[Carry]) -> None:
        self._script.append(self._carrying(colour, carries))

    def flip(self, colour: int, thing: Thing, face: str) -> None:
        self._script.append(
            self._reaching(colour, [self._in_picture(thing.spot)], partial(setattr, thing, "name", face))
        )

    def throw(self, colour: int, dice: Sequence[tuple[str, int]]) -> None:
        if self.tray.dice:
            self._script.append(self._reaching(colour, [self.tray_box.centre], partial(setattr, self.tray, "dice", [])))
        self._script += [itertools.repeat(None, 8), self.tray.throw(dice)]

    def read(self, pause: float = 0) -> Frame:
        # People watch this camera too, so it never skips much of a move.
        steps = min(2 if self.busy else RATE, max(1, round(pause * RATE)))
        self.wait(max(0.0, steps / RATE - (time.monotonic() - self._read_at)))
        self._read_at = time.monotonic()
        for _ in range(steps):
            self._number += 1
            if self._script and next(self._script[0], StopIteration) is StopIteration:
                self._script.popleft()
        self.picture = self._drawn()
        return Frame(self.picture, self._number / RATE, self._number)

    def close(self) -> None:
        pass

    def _arrange(self, mat: Box) -> None:
        """Lay out the mat, seen at a slight slant, with the tray beside it."""
        scale = min(MAT_HEIGHT / mat.h, MAT_WIDTH / mat.w) if mat.w else 0
        side, pieces = tray.SIDE + 2 * tray.WALL, self.pieces
        both = Box.around((SIZE[0] / 2, SIZE[1] / 2), mat.w * scale + 8 + side, max(side, mat.h * scale))
        seen, beside = both.cut_left(mat.w * scale, 8)
        self.tray_box, self.in_view = Box(round(beside.x), round(beside.y), side, side), both.inset(-14)
        self.to_picture: Array = np.eye(3)
        self._sprites: dict[tuple[str, bool], Sprite] = {}
        self._mat: Sprite | None = None
        if not mat.w:
            return
        here = [mat.at(*corner) for corner in ((0, 0), (1, 0), (1, 1), (0, 1))]
        there = [seen.at(*corner) for corner in ((KEYSTONE, 0.01), (1 - KEYSTONE, 0), (1, 0.99), (0, 1))]
        self.to_picture = cv2.getPerspectiveTransform(np.array(here, np.float32), np.array(there, np.float32))
        sharpness, square = 1.3 * scale / PITCH, Box.around((0, 0), 1.2 * PITCH)
        self._mat = Sprite.of(pieces.mat_in_units, sharpness, pieces.draw_mat)
        for name in {*pieces.tiles, BACK} if pieces.tiles else ():
            self._sprites[name, False] = Sprite.of(
                square, sharpness, partial(pieces.draw_tile, centre=(0, 0), name=name)
            )
        for name in pieces.pawns:
            self._sprites[name, True] = Sprite.of(
                square, sharpness, partial(pieces.draw_pawn, centre=(0, 0), name=name)
            )

    def _in_picture(self, spot: Spot) -> Point:
        return tuple(project(self.to_picture, [spot])[0].tolist())

    def reach(self, colour: int, points: Sequence[Point], part: float) -> None:
        """Put a hand so far on its way to each point. Players sit on both long sides of the table."""
        self._hands = []
        for number, (x, y) in enumerate(sorted(points) if part else ()):
            degrees = 180 * (colour % 2) + (14 - 30 * (number % 2)) * (1 if colour % 4 < 2 else -1)
            away = placing(0, REACH * (1 - part) ** 2, 0)
            self._hands.append((colour, placing(x, y, degrees, 1.1) @ away))

    def _reaching(self, colour: int, points: Sequence[Point], then: Callable[[], object]) -> Iterator[None]:
        for frame in range(-8, 9):
            self.reach(colour, points, 1 - abs(frame) / 8)
            if not frame:
                then()
            yield

    def _carrying(self, colour: int, carries: Sequence[Carry]) -> Iterator[None]:
        def hands(part: float) -> None:
            self.reach(colour, [self._in_picture(each.thing.spot) for each in carries if not each.rider], part)

        starts = [(each.thing.spot, each.thing.degrees) for each in carries]
        for frame in range(1, 10):
            hands(frame / 9)
            yield
        self._held = [each.thing for each in carries]
        frames = 10 + 6 * max(len(each.way) for each in carries)
        for frame in range(1, frames + 1):
            part = (1 - math.cos(math.pi * frame / frames)) / 2
            for each, (spot, degrees) in zip(carries, starts, strict=True):
                way, along = [spot, *each.way], part * len(each.way)
                leg = min(int(along), len(each.way) - 1)
                each.thing.spot = between(way[leg], way[leg + 1], along - leg)
                if each.degrees is not None:
                    each.thing.degrees = degrees + part * math.remainder(each.degrees - degrees, 360)
            hands(1)
            yield
        self._held = []
        for frame in range(8, -1, -1):
            hands(frame / 9)
            yield

    def _drawn(self) -> Picture:
        lying = sorted((thing for thing in self.things if thing not in self._held), key=lambda thing: thing.is_pawn)
        lie = [(thing.name, thing.spot, thing.degrees) for thing in lying], self.to_picture.tobytes()
        if self._still is None or self._still[0] != lie:
            self._still = lie, self._wood.copy()
            if self._mat:
                self._mat.lay(self._still[1], self.to_picture @ placing(0, 0, 0, 1 / PITCH), 3)
            for thing in lying:
                self._lay(self._still[1], thing, 2)
        picture, box = self._still[1].copy(), self.tray_box
        picture[int(box.y) : int(box.bottom), int(box.x) : int(box.right)] = self.tray.picture()
        for thing in sorted(self._held, key=lambda thing: thing.is_pawn):
            self._lay(picture, thing, 8)
        for colour, where in self._hands:
            self._arms[colour].lay(picture, where, 14)
        grain = self._grain[self._number % 8 :][: SIZE[1]]
        return cv2.addWeighted(picture, self.light, grain, 1, -2)

    def _lay(self, picture: Picture, thing: Thing, shadow: float) -> None:
        where = self.to_picture @ placing(*thing.spot, thing.degrees, 1 / PITCH)
        self._sprites[thing.name, thing.is_pawn].lay(picture, where, shadow)
