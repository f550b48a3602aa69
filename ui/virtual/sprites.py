"""Cut-out pictures of the things on the virtual table, and laying them into a camera's frame."""

from collections.abc import Callable
from dataclasses import dataclass

import cv2
import numpy as np
from PyQt6.QtCore import Qt
from PyQt6.QtGui import QImage

from hardware.vision.board.grid import project
from hardware.vision.pictures import Array, Picture
from ui.kiosk.box import Box
from ui.kiosk.canvas import Canvas
from ui.kiosk.look import Palette, colour
from ui.printing.raster import drawing_on

SKINS = ("#e9b994", "#a8714b", "#f3cfb3", "#6f4630", "#d39d73")


@dataclass(frozen=True)
class Sprite:
    """Blue, green, red and cover, with the colours already scaled by the cover; `box` is where it was drawn."""

    pixels: Array
    box: Box

    @classmethod
    def of(cls, box: Box, scale: float, draw: Callable[[Canvas], object]) -> "Sprite":
        image = QImage(round(box.w * scale), round(box.h * scale), QImage.Format.Format_ARGB32_Premultiplied)
        image.fill(Qt.GlobalColor.transparent)
        with drawing_on(image, box, Palette()) as canvas:
            draw(canvas)
        bits = image.constBits()
        assert bits
        pixels = np.frombuffer(bits.asstring(image.sizeInBytes()), np.uint8)
        return cls(pixels.reshape(image.height(), image.width(), 4), box)

    def lay(self, picture: Picture, to_picture: Array, shadow: float = 0) -> None:
        """Draw it through a homography from its own units, with a shadow so many pixels long."""
        height, width = self.pixels.shape[:2]
        unit = self.box.w / width
        matrix = to_picture @ np.array([[unit, 0, self.box.x + unit / 2], [0, unit, self.box.y + unit / 2], [0, 0, 1]])
        corners = project(matrix, [(0, 0), (width, 0), (width, height), (0, height)])
        left, top = np.clip(corners.min(axis=0) - 2 * shadow, 0, picture.shape[1::-1]).astype(int)
        right, bottom = np.clip(corners.max(axis=0) + 3 * shadow + 2, 0, picture.shape[1::-1]).astype(int)
        if left == right or top == bottom:
            return
        part, size = picture[top:bottom, left:right], (right - left, bottom - top)
        warped = cv2.warpPerspective(self.pixels, shifting(-left, -top) @ matrix, size)
        cover = cv2.extractChannel(warped, 3)
        if shadow:
            soft = cv2.blur(cv2.warpAffine(cover, shifting(shadow * 0.7, shadow)[:2], size), (round(shadow) + 2,) * 2)
            cover = cv2.max(cover, cv2.convertScaleAbs(soft, alpha=0.35))
        showing = cv2.multiply(part, cv2.cvtColor(255 - cover, cv2.COLOR_GRAY2BGR), scale=1 / 255)
        part[:] = cv2.add(showing, cv2.cvtColor(warped, cv2.COLOR_BGRA2BGR))


def shifting(x: float, y: float) -> Array:
    return np.array([[1, 0, x], [0, 1, y], [0, 0, 1]], float)


def placing(x: float, y: float, degrees: float, scale: float = 1) -> Array:
    """Turn clockwise about the origin, and move it to a point."""
    return np.asarray(shifting(x, y) @ np.vstack([cv2.getRotationMatrix2D((0, 0), -degrees, scale), (0, 0, 1)]))


def arm(player: int, sleeve: str) -> Sprite:
    """An arm that reaches up the picture, in pixels, and pinches what is at the origin."""
    skin = colour(SKINS[player % len(SKINS)])
    crease = skin.darker(130)

    def draw(canvas: Canvas) -> None:
        fingers = (
            ([(-18, 128), (-46, 78), (-24, 22)], 28),
            ([(58, 118), (76, 80), (72, 58)], 20),
            ([(42, 100), (58, 58), (52, 32)], 23),
            ([(22, 96), (36, 48), (30, 16)], 24),
            ([(0, 98), (12, 44), (8, 4)], 24),
        )
        for joints, width in fingers:
            canvas.line(list(joints), crease, width + 3)
            canvas.line(list(joints), skin, width)
            canvas.oval(Box.around(joints[-1], width * 0.55, width * 0.66), skin.lighter(122))
        palm: list[tuple[float, float]] = [(-12, 96), (20, 88), (58, 108), (58, 160), (50, 260), (-8, 260), (-18, 140)]
        canvas.polygon(palm, skin, skin, 20)
        cloth = colour(sleeve).darker(135)
        canvas.polygon([(-24, 250), (66, 250), (90, 900), (-48, 900)], cloth, cloth.darker(130), 4)
        canvas.panel(Box(-28, 226, 98, 34), cloth.darker(125), radius=8)

    return Sprite.of(Box(-70, -20, 170, 920), 1, draw)


def wood(width: int, height: int) -> Picture:
    random = np.random.default_rng(3)
    grain = sum(
        cv2.resize(random.normal(0, depth, (height // fine, 7)), (width, height), interpolation=cv2.INTER_CUBIC)
        for fine, depth in ((3, 0.025), (14, 0.035), (90, 0.04))
    )
    planks = np.where(np.arange(height) % 190 < 2, 0.6, 1)[:, None]
    return np.asarray((((1 + grain) * planks)[..., None] * (58, 92, 134)).astype(np.uint8))
