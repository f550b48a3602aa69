"""A mat across pages, to be trimmed and taped."""

import math
from dataclasses import dataclass

from PyQt6.QtCore import QRectF

from ui.kiosk.box import Box
from ui.kiosk.canvas import Canvas
from ui.printing.sets import PITCH, Drawing, PrintedSet
from ui.printing.sheet import ACCENT, BLEED, BODY, INK, MM, SHEET, Page, corners_of, cut_marks

BOARD = Box.around((0, 0), 180 * MM, 226 * MM)
"""A board of one page."""


@dataclass(frozen=True)
class Part:
    """One page's share of a mat, numbered row by row; a `turned` one is printed with north to the right."""

    printed: PrintedSet
    number: int
    columns: int
    rows: int
    turned: bool

    @property
    def region(self) -> Box:
        """In board coordinates."""
        return self.printed.mat.grid(self.columns, self.rows, 0)[self.number]

    @property
    def box(self) -> Box:
        """Where it is on the page."""
        width, height = (length * self.printed.pitch_mm * MM for length in self.region[2:])
        return Box.around((0, 0), height, width) if self.turned else Box.around((0, 0), width, height)

    @property
    def page(self) -> Page:
        title = f"The mat, part {self.number + 1} of {self.columns * self.rows}"
        return Page(title, "Trim at the marks, lay the parts edge to edge, and tape them from behind.", self._draw)

    def _draw(self, canvas: Canvas) -> None:
        scale, (x, y) = self.printed.pitch_mm * MM, self.region.centre
        with canvas.saved() as painter:
            painter.setClipRect(QRectF(*self.box.inset(-BLEED)))
            painter.rotate(90 * self.turned)
            painter.scale(scale / PITCH, scale / PITCH)
            painter.translate(-x * PITCH, -y * PITCH)
            self.printed.draw_mat(canvas)
        cut_marks(canvas, corners_of(self.box), 3 * MM)
        self._draw_joins(canvas)
        for number, cell in enumerate(Box(30, SHEET.y, 40, 24).grid(self.columns, self.rows, 1)):
            canvas.panel(cell, ACCENT if number == self.number else None, ACCENT, 0, 0.5)
            canvas.text(cell, str(number + 1), 8, "#ffffff" if number == self.number else ACCENT, "bold", "centre")

    def _draw_joins(self, canvas: Canvas) -> None:
        row, column = divmod(self.number, self.columns)
        for side, (down, across) in enumerate(((-1, 0), (0, 1), (1, 0), (0, -1))):
            if 0 <= row + down < self.rows and 0 <= column + across < self.columns:
                beside = self.number + down * self.columns + across
                reach = (self.region.w if across else self.region.h) * self.printed.pitch_mm * MM / 2
                quarters = (side + self.turned) % 4
                # Words along the bottom edge stay the right way up.
                with canvas.fitted(Box.around((0, 0), 100), 0 if quarters == 2 else quarters):
                    words = Box.around((0, (reach + BLEED + 7) * (1 if quarters == 2 else -1)), 300, 12)
                    canvas.text(words, f"This edge joins part {beside + 1}", 10, INK, "bold", "centre")


def parts_of(printed: PrintedSet) -> list[Part]:
    """The mat on as few pages as it will go."""

    def needed(turned: bool) -> tuple[int, int]:
        wide, tall = (BODY.h, BODY.w) if turned else (BODY.w, BODY.h)
        scale = printed.pitch_mm * MM
        return math.ceil(printed.mat.w * scale / wide), math.ceil(printed.mat.h * scale / tall)

    turned = math.prod(needed(True)) < math.prod(needed(False))
    return [Part(printed, number, *needed(turned), turned) for number in range(math.prod(needed(turned)))]


def board_page(title: str, board: Drawing) -> Page:
    def draw(canvas: Canvas) -> None:
        board(canvas, BOARD)
        cut_marks(canvas, corners_of(BOARD), 3 * MM)

    return Page(title, "Trim at the marks.", draw)
