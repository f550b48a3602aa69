"""Marks on the screen's board for what the camera sees on the real one."""

import math
from collections.abc import Callable, Sequence

from PyQt6.QtCore import QRectF

from companion.engine.survey import Piece
from ui.kiosk.box import Box
from ui.kiosk.canvas import Canvas
from ui.kiosk.look import SHAPE_INK, colour
from ui.kiosk.widgets.routes import between

type Where = Callable[[str], Box | None]
ALARM = "#ff6f5e"
SMALLEST_RING = 30


def ring(canvas: Canvas, cell: Box | None, ink: str, part: float = 1, icon: str = "") -> None:
    """Circle a cell, or so much of it clockwise from the top."""
    if cell is None:
        return
    box = Box.around(cell.centre, max(SMALLEST_RING, cell.w * 0.94))
    canvas.oval(box, None, colour(SHAPE_INK, 0.8), 8)
    canvas.brush(None, ink, 4.5).drawArc(QRectF(*box), 90 * 16, -round(360 * 16 * part))
    if icon:
        tag = Box.around(box.at(0.88, 0.12), 24)
        canvas.oval(tag, ink, SHAPE_INK, 2)
        canvas.icon(tag.centre, icon, 17, SHAPE_INK)


def point_out(canvas: Canvas, where: Where, pieces: Sequence[Piece], wrong: bool) -> None:
    """Ring where each piece belongs, with an arrow from where it is."""
    ink = ALARM if wrong else canvas.palette.warning
    for piece in pieces:
        here, there = where(piece.here or piece.there), where(piece.there)
        if here and there and here != there:
            _arrow(canvas, here, there, ink)
            if wrong:
                ring(canvas, here, ink, icon="exclamation-thick")
        misplaced = wrong and here == there
        ring(canvas, there, ink if misplaced else canvas.palette.warning, 1, "exclamation-thick" if misplaced else "")


def _arrow(canvas: Canvas, start: Box, end: Box, ink: str) -> None:
    length = start.distance(end.centre)
    clear = min(0.4, start.w * 0.3 / length)
    tail, (x, y) = between(start.centre, end.centre, clear), between(start.centre, end.centre, 1 - clear)
    angle = math.atan2(y - tail[1], x - tail[0])
    left, right = ((x - 11 * math.cos(angle + bend), y - 11 * math.sin(angle + bend)) for bend in (0.55, -0.55))
    for paint, width in ((SHAPE_INK, 8), (ink, 4)):
        canvas.line([tail, (x, y), left, (x, y), right], paint, width)
