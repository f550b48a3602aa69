"""Drawing with no screen, and turning Qt's pictures into OpenCV's."""

from collections.abc import Callable, Hashable, Iterator
from contextlib import contextmanager
from functools import cache
from typing import TYPE_CHECKING

from PyQt6.QtCore import QCoreApplication, QPointF, QRectF, Qt
from PyQt6.QtGui import QBrush, QColor, QGradient, QImage, QPaintDevice, QPainter, QPainterPath, QPolygonF
from PyQt6.QtWidgets import QApplication

from ui.kiosk.box import Box, Point
from ui.kiosk.canvas import Canvas, Paint
from ui.kiosk.controls import Controls
from ui.kiosk.look import Palette

if TYPE_CHECKING:
    from hardware.vision.pictures import Picture

WASH = 256
"""The width in pixels of a picture of a gradient."""


class _Shapes(Canvas):
    """A canvas that keeps every shape a shape, where the screen would keep a picture of it."""

    def stamp(self, box: Box, key: Hashable, draw: Callable[[Canvas, Box], None]) -> None:
        with self.saved() as painter:
            painter.translate(box.x, box.y)
            draw(self, Box(0, 0, box.w, box.h))

    def panel(self, box: Box, fill: Paint, edge: Paint = None, radius: float = 10, width: float = 1.5) -> None:
        shape = QPainterPath()
        shape.addRoundedRect(QRectF(*box), radius, radius)
        super().panel(box, self._unless_washed(shape, fill), edge, radius, width)

    def oval(self, box: Box, fill: Paint, edge: Paint = None, width: float = 1.5) -> None:
        shape = QPainterPath()
        shape.addEllipse(QRectF(*box))
        super().oval(box, self._unless_washed(shape, fill), edge, width)

    def polygon(self, points: list[Point], fill: Paint, edge: Paint = None, width: float = 1.5) -> None:
        shape = QPainterPath()
        shape.addPolygon(QPolygonF([QPointF(*point) for point in points]))
        super().polygon(points, self._unless_washed(shape, fill), edge, width)

    def _unless_washed(self, shape: QPainterPath, fill: Paint) -> Paint:
        """Paint a gradient that fades out as a picture, since some PDF readers would make it solid; or hand it back."""
        if not isinstance(fill, QGradient) or all(shade.alpha() == 255 for _, shade in fill.stops()):
            return fill
        bounds, wash = shape.boundingRect(), QImage(WASH, WASH, QImage.Format.Format_ARGB32)
        wash.fill(Qt.GlobalColor.transparent)
        with QPainter(wash) as painter:
            painter.scale(WASH / bounds.width(), WASH / bounds.height())
            painter.translate(-bounds.topLeft())
            painter.fillRect(bounds, QBrush(fill))
        with self.saved() as painter:
            painter.setRenderHints(
                QPainter.RenderHint.SmoothPixmapTransform | QPainter.RenderHint.LosslessImageRendering
            )
            painter.setClipPath(shape, Qt.ClipOperation.IntersectClip)
            painter.drawImage(bounds, wash)
        return None


@cache
def start_qt() -> QCoreApplication:
    """Fonts need an application, though not a display."""
    return QApplication.instance() or QApplication(["companion", "-platform", "offscreen"])


@contextmanager
def drawing_on(device: QPaintDevice, box: Box, palette: Palette) -> Iterator[Canvas]:
    """A canvas on which the box fills the device's width."""
    with QPainter(device) as painter:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.scale(device.width() / box.w, device.width() / box.w)
        painter.translate(-box.x, -box.y)
        yield _Shapes(painter, box, Controls(lambda: 0), palette)


def rendered(box: Box, width: int, ground: str, draw: Callable[[Canvas], None]) -> "Picture":
    """What is drawn in a box, as a picture so many pixels wide."""
    image = QImage(width, round(width * box.h / box.w), QImage.Format.Format_RGB32)
    image.fill(QColor(ground))
    with drawing_on(image, box, Palette()) as canvas:
        draw(canvas)
    return _picture_of(image)


def _picture_of(image: QImage) -> "Picture":
    import numpy as np

    bits = image.constBits()
    assert bits is not None
    pixels = np.frombuffer(bits.asstring(image.sizeInBytes()), np.uint8)
    return np.ascontiguousarray(pixels.reshape(image.height(), image.width(), 4)[..., :3])
