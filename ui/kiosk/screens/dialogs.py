"""Small sheets: a message, a question that takes a hold, a menu."""

import math
from collections.abc import Sequence
from functools import partial
from typing import TYPE_CHECKING, NamedTuple

from ui.kiosk.canvas import Canvas, fit
from ui.kiosk.screen import Sheet
from ui.kiosk.widgets.buttons import Action, Pager, button

if TYPE_CHECKING:
    from ui.kiosk.kiosk import Kiosk


def _height_for(text: str, width: float, most: float) -> float:
    """How tall a sheet with a title, this text and a row of buttons needs to be."""
    return min(most, 176 + math.ceil(fit(text, "plain", 18, width - 32, most).height))


class Message(Sheet):
    def __init__(self, kiosk: "Kiosk", text: str) -> None:
        super().__init__(kiosk)
        self.text = text

    def draw(self, canvas: Canvas) -> None:
        bar, body = self.frame(canvas, "Please note", 620, _height_for(self.text, 620, 320)).cut_bottom(56, 8)
        canvas.text(body, self.text, 18, align="top")
        button(canvas, bar.cut_right(180)[0], "OK", self.close, primary=True)


class AreYouSure(Sheet):
    """Asks for a hold before something that cannot be taken back."""

    def __init__(self, kiosk: "Kiosk", title: str, text: str, label: str, action: Action) -> None:
        super().__init__(kiosk)
        self.title, self.text, self.label, self.action = title, text, label, action

    def draw(self, canvas: Canvas) -> None:
        bar, body = self.frame(canvas, self.title, 600, _height_for(self.text, 600, 330)).cut_bottom(60, 8)
        canvas.text(body, self.text, 18, align="top")
        no, yes = bar.cut_left(180, 10)
        button(canvas, no, "Leave it", self.close)
        button(canvas, yes, self.label, self._agree, primary=True, hold=True)

    def _agree(self) -> None:
        self.close()
        self.action()


class Confirmation(Sheet):
    """Asks before a choice that wastes or reveals something. The primary button goes back, so mashing never agrees."""

    def __init__(self, kiosk: "Kiosk", warning: str, label: str, action: Action) -> None:
        super().__init__(kiosk)
        self.warning, self.label, self.action = warning, label, action

    def draw(self, canvas: Canvas) -> None:
        bar, body = self.frame(canvas, "Are you sure?", 600, _height_for(self.warning, 600, 330)).cut_bottom(60, 8)
        canvas.text(body, self.warning, 18, align="top")
        back, confirm = bar.cut_right(200, 10)
        button(canvas, confirm, self.label, self._confirm, prompt=True, key="Confirm", size=20)
        button(canvas, back, "No, go back", self.close, primary=True, key="Go back")

    def _confirm(self) -> None:
        self.close()
        self.action()


class Item(NamedTuple):
    label: str
    icon: str
    action: Action | None
    key: str = ""


class Menu(Sheet):
    def __init__(self, kiosk: "Kiosk", title: str, items: Sequence[Item]) -> None:
        super().__init__(kiosk)
        self.title, self.items, self.pager = title, items, Pager()

    def draw(self, canvas: Canvas) -> None:
        columns = 2 if len(self.items) <= 10 else 3
        rows = min(5, math.ceil(len(self.items) / columns))
        body = self.frame(canvas, self.title, 600, 78 + rows * 70)
        for cell, item in self.pager.cells(canvas, body, self.items, columns):
            action = partial(self._choose, item) if item.action else None
            button(canvas, cell, item.label, action, item.icon, prompt=True, key=item.key)

    def _choose(self, item: Item) -> None:
        self.close()
        if item.action:
            item.action()
