"""The guide that the first start opens: what each device is for, what has been found, and the way to set it up."""

import os
from functools import partial
from typing import TYPE_CHECKING, NamedTuple

from companion.devices import Region, Tray
from hardware.display import OURS
from hardware.doctor import Status, worst
from ui.kiosk.box import Box
from ui.kiosk.canvas import Canvas
from ui.kiosk.controls import SMALLEST
from ui.kiosk.devices import NO_CAMERA, SAME_CAMERA
from ui.kiosk.screen import MARGIN, Screen
from ui.kiosk.screens.board_camera import show_board_camera
from ui.kiosk.screens.buttons import ButtonsScreen, Tried, check_buttons
from ui.kiosk.screens.camera import CameraScreen
from ui.kiosk.screens.home import choose_demo, show_printing
from ui.kiosk.screens.service import turn_over
from ui.kiosk.widgets.buttons import Action, button
from ui.kiosk.widgets.checks import status_mark

if TYPE_CHECKING:
    from ui.kiosk.kiosk import Kiosk

DICE, BOARD, BUTTONS = "Dice camera", "Board camera", "Buttons"
BUTTON_NEWS = {
    Status.OK: "Those tried all work",
    Status.UNTESTED: "Not tried yet",
    Status.FAILED: "Something needs mending",
    Status.ABSENT: "None found; keys work",
}


class Step(NamedTuple):
    """One device. Its status is UNTESTED while it is there and waits to be set up."""

    title: str
    icon: str
    purpose: str
    status: Status
    news: str
    label: str
    action: Action


class Welcome(Screen):
    """The gold button leads through the devices that are there, and then out."""

    def __init__(self, kiosk: "Kiosk") -> None:
        super().__init__(kiosk)
        self.visited: set[str] = set()
        self.tried: Tried = {}

    def draw(self, canvas: Canvas) -> None:
        steps = self._dice(), self._board(), self._buttons()
        due = next((step for step in steps if step.status is Status.UNTESTED and step.title not in self.visited), None)
        heading, body = canvas.box.inset(MARGIN).cut_top(SMALLEST, 4)
        way_out, heading = heading.cut_right(180, 8)
        button(canvas, way_out, "Skip" if due else "Let's play", self.close, primary=not due, key="Leave the guide")
        if OURS in os.environ:
            turn, heading = heading.cut_right(180, 8)
            button(canvas, turn, "Turn the screen over", partial(turn_over, self.kiosk), "rotate-3d-variant")
        canvas.text(heading.inset(4, 0), "Welcome to the table", 32, style="title")
        line, body = body.cut_top(40, 6)
        canvas.text(line.inset(4, 0), "Touch alone plays every game. These extras only make it quicker.", 20)
        bar, cards = body.cut_bottom(64, 10)
        for card, step in zip(cards.grid(len(steps), gap=10), steps, strict=True):
            self._draw_step(canvas, card, step, step is due)
        self._draw_without(canvas, bar)

    def _draw_step(self, canvas: Canvas, card: Box, step: Step, due: bool) -> None:
        palette = canvas.palette
        canvas.panel(card, palette.panel, palette.gold if due else None, 14)
        way_in, card = card.inset(12).cut_bottom(54, 6)
        button(canvas, way_in, step.label, partial(self._visit, step), primary=due)
        icon, card = card.cut_top(60)
        canvas.icon(icon.centre, step.icon, 52, palette.gold)
        title, card = card.cut_top(34, 2)
        canvas.text(title, step.title, 24, style="title", align="centre")
        found, purpose = card.cut_bottom(32, 2)
        canvas.text(purpose, step.purpose, 16, align="centre")
        mark, news = found.cut_left(26, 6)
        status_mark(canvas, mark.centre, step.status, 22)
        canvas.text(news, step.news, 15, palette.soft)

    def _draw_without(self, canvas: Canvas, bar: Box) -> None:
        words, demo, printing = bar.grid(3, gap=10)
        canvas.text(words.inset(4, 0), "No hardware, or no game?\nWatch one, or print your own.", 16)
        # A demo would take the place of the game in play.
        watch = None if self.kiosk.playing else partial(choose_demo, self.kiosk)
        button(canvas, demo.inset(0, 4), "Demo", watch, "movie-open-play")
        button(canvas, printing.inset(0, 4), "Print a set", partial(show_printing, self.kiosk), "printer")

    def _dice(self) -> Step:
        kiosk = self.kiosk
        if kiosk.tray is Tray.NO_CAMERA:
            found = Status.ABSENT, "Switched off" if kiosk.devices.source == NO_CAMERA else "No camera found"
        elif kiosk.preferences.tray == Region():
            found = Status.OK if DICE in self.visited else Status.UNTESTED, "A camera is found"
        else:
            found = Status.OK, "The tray is marked"
        purpose = "It reads each throw, so that nobody taps the faces."
        return Step(DICE, "dice-multiple", purpose, *found, "Mark the tray", self._show_camera)

    def _board(self) -> Step:
        kiosk, source = self.kiosk, self.kiosk.devices.board_source
        if source == NO_CAMERA:
            found = Status.ABSENT, "Switched off"
        elif source == SAME_CAMERA and kiosk.tray is Tray.NO_CAMERA:
            found = Status.ABSENT, "No camera found"
        else:
            status = Status.OK if BOARD in self.visited else Status.UNTESTED
            found = status, "Shares the dice camera" if source == SAME_CAMERA else "Has a camera of its own"
        purpose = "It follows the pawns, so that nobody taps the moves."
        return Step(BOARD, "grid", purpose, *found, "Show it a board", partial(show_board_camera, kiosk))

    def _buttons(self) -> Step:
        status = worst(check_buttons(self.kiosk, self.tried)).status
        purpose = "Each player has one, and it lights up on their turn."
        return Step(BUTTONS, "gesture-tap", purpose, status, BUTTON_NEWS[status], "Try the buttons", self._try)

    def _visit(self, step: Step) -> None:
        self.visited.add(step.title)
        step.action()

    def _show_camera(self) -> None:
        self.kiosk.open(CameraScreen(self.kiosk))

    def _try(self) -> None:
        self.kiosk.open(ButtonsScreen(self.kiosk, self.tried))
