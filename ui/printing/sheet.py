"""What every page has: a heading, a ruler, a credit and cut marks. There are four units to a millimetre."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass

from ui.kiosk.box import Box, Point
from ui.kiosk.canvas import Canvas

MM = 4
SHEET = Box.around((0, 0), 190 * MM, 262 * MM)
"""What both A4 and Letter have room for. The origin is the paper's centre, so a mirrored back lies behind its front."""
BODY = SHEET.inset(0, 15 * MM)
INK, SOFT, RULE, ACCENT = "#1c2330", "#566070", "#c3c9d2", "#8a4a12"
RULER_MM = 100
BLEED = 1.1 * MM
"""How far ink runs past a cut, so that a careless one leaves no white edge."""


@dataclass(frozen=True)
class Page:
    title: str
    note: str
    draw: Callable[[Canvas], None]


def draw_margins(canvas: Canvas, page: Page, game: str, credit: str, folio: str) -> None:
    heading = SHEET.cut_top(10 * MM)[0]
    name, heading = heading.cut_right(200)
    title, note = heading.cut_top(25)
    canvas.text(title, page.title, 22, INK, "title")
    canvas.text(note._replace(w=SHEET.w), page.note, 11, SOFT)
    canvas.text(name.cut_top(25)[0], game, 15, ACCENT, "title", "right")
    ruler, footing = SHEET.cut_bottom(9 * MM)[0].cut_left(RULER_MM * MM, 24)
    _ruler(canvas, ruler)
    number, footing = footing.cut_right(44, 6)
    canvas.text(footing, credit, 8, SOFT)
    canvas.text(number, folio, 11, INK, "bold", "right")


def _ruler(canvas: Canvas, box: Box) -> None:
    canvas.line([(box.x, box.y), (box.right, box.y)], INK, 0.6)
    for mm in range(RULER_MM + 1):
        x = box.x + mm * MM
        canvas.line([(x, box.y), (x, box.y + (11 if mm % 10 == 0 else 7 if mm % 5 == 0 else 4))], INK, 0.5)
        if mm % 10 == 0:
            canvas.text(Box.around((x, box.y + 17), 20, 10), str(mm), 8, INK, align="centre")
    words = f"This ruler is {RULER_MM} mm long. If it is not, print again at “Actual size” or 100%."
    canvas.text(box.cut_bottom(12)[0], words, 8, SOFT)


def corners_of(box: Box) -> list[Point]:
    return [box.at(0, 0), box.at(1, 0), box.at(1, 1), box.at(0, 1)]


def cut_marks(canvas: Canvas, corners: Sequence[Point], length: float = 2 * MM) -> None:
    """Carry each side of a shape on past both its corners, clear of the ink."""
    clear = 1.3 * MM
    for one, other in zip(corners, [*corners[1:], corners[0]], strict=True):
        for (x, y), start in ((one, other), (other, one)):
            across, down = ((x - start[0]) / math.dist(one, other), (y - start[1]) / math.dist(one, other))
            canvas.line([(x + across * far, y + down * far) for far in (clear, clear + length)], INK, 0.5)
