"""The kiosk's own keyboard, since the system's is hidden behind a full-screen window."""

import unicodedata
from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING

from companion.engine.words import LONGEST_NAME
from ui.kiosk.box import Box
from ui.kiosk.canvas import Canvas
from ui.kiosk.screen import Screen
from ui.kiosk.widgets.buttons import Action, button

if TYPE_CHECKING:
    from ui.kiosk.kiosk import Kiosk

LETTERS = ("qwertyuiop", "asdfghjkl'", "zxcvbnm-.")
OTHERS = ("áàâäãåæçčéèê", "ëíîïłñóôöõøš", "ßúùûüýž12345")


class Keyboard(Screen):
    """Asks for a name; the first key replaces the old one, and an empty name means the colour's.

    With `onward` there is a button that keeps the name and asks for the next player's.
    """

    def __init__(
        self, kiosk: "Kiosk", title: str, name: str, done: Callable[[str], object], onward: Action | None = None
    ) -> None:
        super().__init__(kiosk)
        self.title, self.name, self.done, self.onward = title, name, done, onward
        self.fresh, self.accents = True, False
        self.shifted: bool | None = None

    @property
    def capital(self) -> bool:
        starts_a_word = self.fresh or self.name[-1:] in ("", " ", "-")
        return starts_a_word if self.shifted is None else self.shifted

    def draw(self, canvas: Canvas) -> None:
        end, body = self.page(canvas, self.title)
        if self.onward:
            button(canvas, end, "Next player", partial(self._finish, self.onward), "account-arrow-right")
        field, body = body.cut_top(64, 12)
        rub, field = field.cut_right(96, 8)
        canvas.panel(field, canvas.palette.paper)
        shown = self.name if self.fresh and self.name else f"{self.name}|"
        canvas.text(field.inset(16, 4), shown, 30, canvas.palette.sepia, "title")
        button(canvas, rub, "Rub out", partial(self.typed, "\b"), "backspace-outline", bare=True)
        *rows, bar = body.grid(1, 4)
        for row, letters in zip(rows, OTHERS if self.accents else LETTERS, strict=True):
            for cell, letter in zip(row.grid(len(letters)), letters, strict=True):
                self._key(canvas, cell, letter)
        shift, accents, *_ = cells = bar.grid(6)
        button(canvas, shift, "Capital", self._shift, "apple-keyboard-shift", bare=True, chosen=self.capital)
        button(canvas, accents, "abc" if self.accents else "áöñ", self._flip)
        button(canvas, cells[2]._replace(w=cells[3].right - cells[2].x), "Space", partial(self.typed, " "))
        button(canvas, cells[4]._replace(w=bar.right - cells[4].x), "Done", self._finish, primary=True)

    @property
    def allows_repeat(self) -> bool:
        return True

    def typed(self, text: str) -> bool:
        if text == "\b":
            self.name = self.name[:-1]
        elif text.isprintable():
            self.name = unicodedata.normalize("NFC", text if self.fresh else self.name + text)[:LONGEST_NAME]
        else:
            return False
        self.fresh, self.shifted = False, None
        return True

    def _key(self, canvas: Canvas, box: Box, letter: str) -> None:
        shown = letter.upper() if self.capital and len(letter.upper()) == 1 else letter
        button(canvas, box, shown, partial(self.typed, shown), key=f"Key {letter}", size=24)

    def _shift(self) -> None:
        self.shifted = not self.capital

    def _flip(self) -> None:
        self.accents = not self.accents

    def _finish(self, then: Action = lambda: None) -> None:
        self.close()
        self.done(self.name.strip())
        then()
