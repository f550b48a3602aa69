"""What the table has yet to copy on the real board."""

from collections.abc import Sequence

from companion.engine.sight import Sight
from companion.engine.words import Line
from ui.kiosk.box import Box
from ui.kiosk.canvas import Canvas


def draw_reminder(canvas: Canvas, box: Box, sight: Sight, lines: Sequence[Line]) -> None:
    """Draw `lines` as one paragraph on a highlighted panel that fills `box`."""
    canvas.panel(box.inset(0.75), canvas.palette.panel, canvas.palette.gold, 8)
    canvas.text(box.inset(8, 2), " ".join(map(sight.spell, lines)), 16, canvas.palette.gold, "bold")
