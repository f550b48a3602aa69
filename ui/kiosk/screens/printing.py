"""Printing a game's house set: choose the game and the paper, and take the PDF away or send it to a printer."""

from collections.abc import Callable, Hashable
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path
from threading import Thread
from typing import TYPE_CHECKING

from PyQt6.QtCore import QLocale, QRectF

from companion.engine.rules import Game
from ui.kiosk.box import Box
from ui.kiosk.canvas import Canvas
from ui.kiosk.controls import SMALLEST, Target
from ui.kiosk.screen import Screen
from ui.kiosk.widgets.buttons import button, choices, plate
from ui.printing import delivery
from ui.printing.papers import Paper
from ui.scenes import scene_for

if TYPE_CHECKING:
    from ui.kiosk.kiosk import Kiosk

PAPERS = {paper: paper.title() for paper in Paper}


@dataclass(frozen=True)
class Outcome:
    words: str
    bad: bool = False
    pdf: Path | None = None
    printer: str | None = None
    """Where the PDF may be sent."""


READY = Outcome("Everything to cut out, and a player aid, as a PDF. Plug in a USB stick to take it away.")


class PrintScreen(Screen):
    def __init__(self, kiosk: "Kiosk") -> None:
        super().__init__(kiosk)
        self.scenes = [(game, scene_for(game)) for game in kiosk.games.values()]
        self.game = self.scenes[0][0]
        in_inches = QLocale().measurementSystem() == QLocale.MeasurementSystem.ImperialUSSystem
        self.paper = Paper.LETTER if in_inches else Paper.A4
        self.outcome, self.busy = READY, False

    @property
    def moment(self) -> Hashable:
        return self.busy

    def draw(self, canvas: Canvas) -> None:
        palette, outcome = canvas.palette, self.outcome
        end, body = self.page(canvas, "Print a set")
        choices(canvas, end, "Paper", PAPERS, self.paper, lambda paper: self._choose(self.game, paper))
        buttons, body = body.cut_bottom(SMALLEST + 8, 10)
        news, games = body.cut_bottom(84, 10)
        for cell, (game, scene) in zip(games.grid(len(self.scenes), gap=10), self.scenes, strict=True):
            target = Target(game.title, cell, partial(self._choose, game, self.paper), prompt=True)
            ink = plate(canvas, target, chosen=game is self.game)
            title, picture = cell.inset(6).cut_bottom(56, 2)
            _cover(canvas, picture, scene.draw_cover)
            canvas.text(title.inset(4, 0), game.title, 20, ink, "title", "centre")
            if game is self.game:
                canvas.oval(Box.around((picture.x + 22, picture.y + 22), 32), palette.gold)
                canvas.icon((picture.x + 22, picture.y + 22), "check-bold", 22, palette.sepia)
        canvas.panel(news, palette.panel)
        canvas.text(news.inset(14, 6), outcome.words, 17, palette.warning if outcome.bad else palette.ink)
        make = None if self.busy else partial(self._start, "Making the PDF…", self._make)
        if outcome.printer:
            buttons, other = buttons.grid(2, gap=10)
            send = partial(self._start, "Sending it to the printer…", partial(self._send, outcome))
            button(canvas, other, f"Print on {outcome.printer}", send, "printer", primary=True, key="Print")
        button(canvas, buttons, "Make the PDF", make, "file-pdf-box", primary=not outcome.printer, size=20)

    def _choose(self, game: Game, paper: Paper) -> None:
        if not self.busy:
            self.game, self.paper, self.outcome = game, paper, READY

    def _start(self, words: str, work: Callable[[], Outcome]) -> None:
        def run() -> None:
            outcome = Outcome("Something went wrong. Try again.", bad=True)
            try:
                outcome = work()
            except delivery.Undelivered as error:
                outcome = Outcome(str(error), bad=True)
            finally:
                self.kiosk.devices.post(partial(self._finish, outcome))

        self.outcome, self.busy = Outcome(words), True
        Thread(target=run, name="printing", daemon=True).start()

    def _finish(self, outcome: Outcome) -> None:
        self.outcome, self.busy = outcome, False

    def _make(self) -> Outcome:
        pdf = delivery.make(self.game.name, self.paper, self.kiosk.home / "printouts")
        made = Outcome(f"Saved as {pdf}. Print it at actual size.", pdf=pdf, printer=delivery.printer())
        try:
            copied = delivery.copy_to_stick(pdf)
        except delivery.Undelivered as error:
            return replace(made, words=f"Saved as {pdf}, but not on the USB stick. {error}", bad=True)
        words = f"{pdf.name} is on the USB stick, which you can pull out now. Print it at actual size."
        return replace(made, words=words) if copied else made

    def _send(self, made: Outcome) -> Outcome:
        assert made.pdf
        assert made.printer
        try:
            delivery.send(made.pdf, self.paper, made.printer)
        except delivery.Undelivered as error:
            return replace(made, words=f"{made.printer} did not take it. {error}", bad=True)
        return Outcome(f"Sent to {made.printer}. The first page says how to make up the set.")


def _cover(canvas: Canvas, box: Box, draw_cover: Callable[[Canvas, Box], None]) -> None:
    """The right of a game's cover, where its subject is."""
    scale = max(box.h / 480, box.w / 800)
    with canvas.saved() as painter:
        painter.setClipRect(QRectF(*box))
        painter.translate(min(box.x, max(box.right - 800 * scale, box.centre[0] - 616 * scale)), box.y)
        painter.scale(scale, scale)
        draw_cover(canvas, Box(0, 0, 800, 480))
