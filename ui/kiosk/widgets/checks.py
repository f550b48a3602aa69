"""The self-test's findings."""

from collections.abc import Sequence

from hardware.doctor import Check, Status
from ui.kiosk.box import Box, Point
from ui.kiosk.canvas import Canvas

ICONS = {
    Status.OK: "check-circle",
    Status.ABSENT: "minus-circle-outline",
    Status.UNTESTED: "help-circle-outline",
    Status.WARNING: "alert",
    Status.FAILED: "close-octagon",
}
MOST_ROWS = 6


def status_mark(canvas: Canvas, centre: Point, status: Status, size: float = 26) -> None:
    palette = canvas.palette
    inks = {Status.OK: palette.good, Status.WARNING: palette.gold, Status.FAILED: palette.warning}
    canvas.icon(centre, ICONS[status], size, inks.get(status, palette.soft))


def check_rows(canvas: Canvas, box: Box, checks: Sequence[Check]) -> None:
    """The first few checks, each with its advice."""
    canvas.panel(box, canvas.palette.panel)
    checks = checks[:MOST_ROWS]
    for row, check in zip(box.inset(12, 6).grid(1, max(4, len(checks)), 2), checks, strict=False):
        icon, row = row.cut_left(28, 8)
        name, advice = row.cut_left(112, 6)
        status_mark(canvas, icon.centre, check.status)
        canvas.text(name, check.name.capitalize(), 17, style="bold")
        canvas.text(advice, check.advice, 16)
