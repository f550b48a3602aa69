"""Buttons, and pages of them."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial

from PyQt6.QtCore import QRectF

from companion.engine.prompts import Option
from companion.engine.words import Player
from ui.kiosk.box import Box
from ui.kiosk.canvas import Canvas, fade
from ui.kiosk.controls import SMALLEST, Target
from ui.kiosk.look import colour
from ui.kiosk.widgets.marks import mark

type Action = Callable[[], object]
NARROWEST = 100


def plate(canvas: Canvas, target: Target, chosen: bool = False) -> str:
    """Draw and offer a blank button; the result is the ink for its label."""
    palette, box, progress = canvas.palette, target.box, canvas.offer(target)
    if target.primary:
        canvas.panel(box, fade(box, palette.gold, palette.amber))
    else:
        canvas.panel(box.inset(0.75), palette.button, palette.gold if chosen else None)
    if progress is not None:
        with canvas.saved() as painter:
            painter.setClipRect(QRectF(*box.cut_left(box.w * (progress if target.hold else 1))[0]))
            canvas.panel(box, colour("#ffffff", 0.55 if target.primary else 0.2))
    return palette.sepia if target.primary else palette.gold if chosen else palette.ink


def button(
    canvas: Canvas,
    box: Box,
    label: str,
    action: Action | None,
    icon: str = "",
    *,
    primary: bool = False,
    prompt: bool = False,
    hold: bool = False,
    chosen: bool = False,
    bare: bool = False,
    players: Sequence[Player] = (),
    key: str = "",
    size: int = 0,
) -> None:
    """A button, greyed if it has no action; a `bare` one shows only its icon, and `key` tells twins apart."""
    if action is None:
        canvas.panel(box.inset(0.75), colour(canvas.palette.night, 0.7), canvas.palette.button)
        ink = "#8598b3"
    else:
        ink = plate(canvas, Target(key or label, box, action, primary, prompt, hold), chosen)
    size = size or (20 if primary else 16)
    if bare:
        mark(canvas, box.centre, icon, 26, ink, players)
    elif not icon:
        canvas.text(box.inset(5, 3), label, size, ink, "bold", "centre")
    elif box.w < 116 and len(label) > 16:
        canvas.text(box.inset(4, 2), label, 14, ink, "bold", "centre")
    elif box.w < 116:
        mark(canvas, (box.centre[0], box.centre[1] - 9), icon, 22, ink, players)
        canvas.text(Box.around((box.centre[0], box.centre[1] + 13), box.w - 4, 16), label, 13, ink, "bold", "centre")
    else:
        left, rest = box.inset(8, 3).cut_left(32, 6)
        mark(canvas, left.centre, icon, 24, ink, players)
        canvas.text(rest, label, size, ink, "bold")


def choices[T](
    canvas: Canvas, box: Box, name: str, labels: dict[T, str], chosen: T, choose: Callable[[T], object]
) -> None:
    """A row of buttons of which one is chosen; `name` tells them from others with the same labels."""
    for cell, (value, label) in zip(box.grid(len(labels)), labels.items(), strict=True):
        ink = plate(canvas, Target(f"{name}: {label}", cell, partial(choose, value)), value == chosen)
        canvas.text(cell.inset(5, 3), label, 15, ink, "bold", "centre")


@dataclass
class Pager:
    """Which page of a long list is showing; there are no scroll bars."""

    page: int = 0

    def turn(self, by: int) -> None:
        self.page += by

    def of[T](self, items: Sequence[T], each: int) -> Sequence[T]:
        self.page %= self.pages(items, each)
        return items[self.page * each : (self.page + 1) * each]

    def pages(self, items: Sequence[object], each: int) -> int:
        return max(1, math.ceil(len(items) / each))

    def draw(self, canvas: Canvas, box: Box, items: Sequence[object], each: int) -> None:
        if (pages := self.pages(items, each)) > 1:
            back, middle, onward = box.grid(3)
            button(canvas, back, "Page before", partial(self.turn, -1), "chevron-left", bare=True)
            canvas.text(middle, f"{self.page % pages + 1} / {pages}", 15, canvas.palette.soft, align="centre")
            button(canvas, onward, "Next page", partial(self.turn, 1), "chevron-right", bare=True)

    def cells[T](self, canvas: Canvas, box: Box, items: Sequence[T], columns: int = 2) -> list[tuple[Box, T]]:
        """Share a box among the items, giving its last cell to "More" if they do not all fit."""
        rows = max(1, min(int((box.h + 6) // (SMALLEST + 6)), math.ceil(len(items) / columns)))
        cells = box.cut_top(min(box.h, rows * 70 - 6))[0].grid(columns, rows)
        if len(items) > len(cells):
            button(canvas, cells.pop(), "More", partial(self.turn, 1), "dots-horizontal", prompt=True)
        return list(zip(cells, self.of(items, len(cells)), strict=False))


def option_button(
    canvas: Canvas, box: Box, option: Option, players: Sequence[Player], choose: Callable[[Option], object]
) -> None:
    label, icon = option.label.spell(players), "" if option.primary else option.icon
    action = partial(choose, option)
    key = option.icon if option.icon.startswith("seat:") else label
    button(
        canvas,
        box,
        label,
        action,
        icon,
        primary=option.primary,
        prompt=True,
        hold=option.hold,
        players=players,
        key=key,
    )


def get_option_cells[T](canvas: Canvas, box: Box, pager: Pager, items: Sequence[T]) -> list[tuple[Box, T]]:
    """Return a cell of `box` for each of `items` on the current page, in as few columns as fit them."""
    rows = max(1, int((box.h + 6) // (SMALLEST + 6)))
    columns = 1 if len(items) == 1 else min(max(2, math.ceil(len(items) / rows)), int(box.w // NARROWEST))
    return pager.cells(canvas, box, items, columns)


def option_grid(
    canvas: Canvas,
    box: Box,
    pager: Pager,
    options: Sequence[Option],
    players: Sequence[Player],
    choose: Callable[[Option], object],
) -> None:
    for cell, option in get_option_cells(canvas, box, pager, options):
        option_button(canvas, cell, option, players, choose)
