"""The camera's live picture."""

from PyQt6.QtCore import QRectF
from PyQt6.QtGui import QImage, QPainter

from companion.boards import Spot
from companion.devices import Preview
from ui.kiosk.box import Box
from ui.kiosk.canvas import Canvas

LOUPE, ZOOM = 130, 3


def viewfinder(canvas: Canvas, stage: Box, preview: Preview | None, without: str = "") -> Box | None:
    """Draw the picture as large as fits, or else say what to do `without` one; the result is where it is."""
    canvas.panel(stage, "#05090f")
    if preview is None:
        canvas.text(stage.inset(60), without, 18, canvas.palette.soft, align="centre")
        return None
    zoom = min(stage.w / preview.width, stage.h / preview.height)
    box = Box.around(stage.centre, preview.width * zoom, preview.height * zoom)
    _draw(canvas, box, preview)
    return box


def loupe(canvas: Canvas, picture: Box, preview: Preview, finger: Spot) -> None:
    """Show what is under a finger, enlarged, in a corner that the hand does not hide."""
    box = Box(picture.x + 8 if finger[0] > 0.5 else picture.right - LOUPE - 8, picture.y + 8, LOUPE, LOUPE)
    (x, y), w, h = box.centre, picture.w * ZOOM, picture.h * ZOOM
    canvas.panel(box, "#05090f", radius=0)
    with canvas.saved() as painter:
        painter.setClipRect(QRectF(*box))
        _draw(canvas, Box(x - finger[0] * w, y - finger[1] * h, w, h), preview)
    canvas.panel(box, None, canvas.palette.gold, 3, 3)
    canvas.icon(box.centre, "crosshairs", 34, canvas.palette.gold)


def _draw(canvas: Canvas, box: Box, preview: Preview) -> None:
    image = QImage(preview.rgb, preview.width, preview.height, preview.width * 3, QImage.Format.Format_RGB888)
    with canvas.saved() as painter:
        painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform)
        painter.drawImage(QRectF(*box), image)
