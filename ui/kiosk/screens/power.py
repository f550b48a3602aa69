"""The screens of sleeping and of shutting down."""

from typing import TYPE_CHECKING

from companion.buttons import Button, Control, Press
from hardware import pi
from ui.kiosk.box import Box
from ui.kiosk.canvas import Canvas
from ui.kiosk.controls import Target
from ui.kiosk.screen import Screen
from ui.kiosk.screens.dialogs import Message

if TYPE_CHECKING:
    from ui.kiosk.kiosk import Kiosk

LONG_HOLD = 3.0
UNSEEN = 0.15
"""The share of the hold that passes with nothing shown, so that a tap on Undo does not flash."""


def shut_down(kiosk: "Kiosk") -> None:
    pi.shut_down()
    kiosk.open(Message(kiosk, "Shutting down. Unplug the Pi once the screen is dark and its green light has stopped."))


class Asleep(Screen):
    """Black, until a tap or a press, which does nothing else."""

    @property
    def lamps(self) -> set[Button]:
        return set()

    def takes(self, press: Press) -> bool:
        if press.down:
            self.close()
        return True

    def draw(self, canvas: Canvas) -> None:
        canvas.panel(canvas.box.inset(-2), "#000000", radius=0)
        canvas.offer(Target("Wake", canvas.box, self.close))


class HoldingToShutDown(Screen):
    """Open for as long as Undo is held."""

    sheet = True

    def __init__(self, kiosk: "Kiosk") -> None:
        super().__init__(kiosk)
        self._since = kiosk.clock()

    @property
    def progress(self) -> float:
        return min(1.0, (self.kiosk.clock() - self._since) / LONG_HOLD)

    def takes(self, press: Press) -> bool:
        if press != Press(Control.UNDO):
            self.close()
        return True

    def released(self, button: Button) -> None:
        self.close()

    def draw(self, canvas: Canvas) -> None:
        canvas.moving = True
        if self.progress < UNSEEN:
            return
        canvas.veil()
        canvas.offer(Target("Cancel", canvas.box, self.close))
        box = Box.around(canvas.box.centre, 520, 190)
        canvas.panel(box, canvas.palette.panel, canvas.palette.faint, 16)
        bar, words = box.inset(28).cut_bottom(18, 10)
        note, words = words.cut_bottom(34)
        canvas.text(note, "Let go, or tap the screen, to carry on.", 17, canvas.palette.soft, align="centre")
        canvas.text(words, "Keep holding to shut down", 30, style="title", align="centre")
        canvas.panel(bar, canvas.palette.night, radius=9)
        canvas.panel(bar.cut_left(bar.w * self.progress)[0], canvas.palette.gold, radius=9)
