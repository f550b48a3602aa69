"""Why a press did nothing, shown beside the finger."""

from ui.kiosk.box import Box
from ui.kiosk.canvas import Canvas
from ui.kiosk.controls import Hint

WIDTH_PX, HEIGHT_PX, OFFSET_PX = 230, 34, 56


def draw_hint(canvas: Canvas, hint: Hint) -> None:
    x, y = hint.point
    x = min(max(x, WIDTH_PX / 2 + 4), canvas.box.w - WIDTH_PX / 2 - 4)
    box = Box.around((x, y - OFFSET_PX if y > OFFSET_PX + HEIGHT_PX else y + OFFSET_PX), WIDTH_PX, HEIGHT_PX)
    canvas.panel(box, canvas.palette.paper, canvas.palette.night, HEIGHT_PX / 2)
    canvas.text(box.inset(8, 0), hint.text, 16, canvas.palette.sepia, "bold", "centre")
