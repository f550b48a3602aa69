"""The kiosk's own drawings, as pictures for a phone."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from PyQt6.QtCore import QBuffer
from PyQt6.QtGui import QImage, QPainter

from companion.engine.prompts import Option
from companion.engine.sight import Sight
from ui.kiosk.box import Box
from ui.kiosk.canvas import Canvas
from ui.kiosk.controls import Controls
from ui.kiosk.look import colour
from ui.kiosk.screen import MARGIN
from ui.scenes.plain import Scene

BOARD, COVER = Box(0, 0, 480, 480), Box(0, 0, 800, 480)
SHARPNESS, QUALITY = 1.75, 82


class Board(NamedTuple):
    """`targets` maps the id of each option that can be tapped to its box, in the image's 480 units."""

    picture: QImage
    targets: dict[str, Box]


def cover(scene: Scene) -> QImage:
    return _paint(scene, COVER, 0, lambda canvas: scene.draw_cover(canvas, COVER))[0]


def board(scene: Scene, sight: Sight, lit: Sequence[Option], north: int) -> Board:
    """The board as the kiosk shows it. Each of its targets is pressed, to learn which option it stands for."""
    chosen: list[Option] = []
    box, targets = BOARD.inset(MARGIN), {}
    picture, canvas = _paint(scene, BOARD, north, lambda art: scene.draw_board(art, box, sight, lit, chosen.append))
    for target in canvas.targets:
        target.action()
        if chosen:
            targets[chosen.pop().id] = target.box
    return Board(picture, targets)


def jpeg(picture: QImage) -> bytes:
    """Any thread may call this."""
    file = QBuffer()
    picture.save(file, "JPEG", QUALITY)
    return file.data().data()


def _paint(scene: Scene, box: Box, north: int, draw: Callable[[Canvas], None]) -> tuple[QImage, Canvas]:
    picture = QImage(round(box.w * SHARPNESS), round(box.h * SHARPNESS), QImage.Format.Format_RGB32)
    picture.fill(colour(scene.palette.night))
    with QPainter(picture) as painter:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.scale(SHARPNESS, SHARPNESS)
        draw(canvas := Canvas(painter, box, Controls(lambda: 0), scene.palette, north))
    return picture, canvas
