"""Steps back and forth through a finished game on its own board. Nothing here can change it."""

from functools import partial
from typing import TYPE_CHECKING

from companion.engine.events import NewRound
from companion.engine.recap import Recap
from ui.kiosk.box import Box, Point
from ui.kiosk.canvas import Canvas
from ui.kiosk.controls import SMALLEST, Target
from ui.kiosk.screen import Screen
from ui.kiosk.screens.game import GameScreen
from ui.kiosk.widgets.buttons import button
from ui.kiosk.widgets.cards import wide_card
from ui.kiosk.widgets.race import PIN, pin, spread
from ui.scenes import scene_for

if TYPE_CHECKING:
    from ui.kiosk.kiosk import Kiosk

ROOM_FOR_A_CARD = 190


class ReplayScreen(Screen):
    def __init__(self, kiosk: "Kiosk", recap: Recap, step: int) -> None:
        super().__init__(kiosk)
        self.recap, self.scene, self.last = recap, scene_for(recap.game), len(recap.steps) - 1
        self.go(step)

    def go(self, step: int) -> None:
        self.step = min(max(step, 0), self.last)
        self.sight = self.recap.sight(self.step)

    def draw(self, canvas: Canvas) -> None:
        canvas.palette = self.scene.palette
        canvas.backdrop()
        board, column = GameScreen.split(canvas)
        self.scene.draw_board(canvas, board, self.sight, (), lambda _: None)
        heading, column = column.cut_top(SMALLEST, 6)
        bar, column = column.cut_bottom(56, 2)
        slider, column = column.cut_bottom(SMALLEST, 4)
        if not self.scene.seats_on_board:
            seats, column = column.cut_bottom(self.scene.seats_height(self.sight), 6)
            self.scene.draw_seats(canvas, seats, self.sight)
        self._heading(canvas, heading)
        self._news(canvas, column)
        self._slider(canvas, slider)
        self._buttons(canvas, bar)

    def _heading(self, canvas: Canvas, box: Box) -> None:
        back, box = box.cut_right(62, 4)
        button(canvas, back, "Back", self.close, "close", bare=True)
        title, below = box.cut_top(30)
        name = self.recap.round_at(self.step)
        canvas.text(title, self.sight.spell(name) if name else "Setting out", 26, style="title")
        canvas.text(below, f"Step {self.step + 1} of {self.last + 1}", 14, canvas.palette.soft)

    def _news(self, canvas: Canvas, box: Box) -> None:
        sight, card = self.sight, self.sight.view.card
        news = [event.text for event in sight.news if not isinstance(event, NewRound)]
        if turns := [sight.spell(each.text) for each in self.recap.turning_points if each.step == self.step]:
            top, box = box.cut_top(min(box.h * 0.5, 46 * len(turns)), 4)
            canvas.text(top, " ".join(turns), 17, canvas.palette.gold, "bold", "top")
        if card and box.h >= ROOM_FOR_A_CARD:
            bottom, box = box.cut_bottom(min(132, box.h * 0.5), 4)
            wide_card(canvas, bottom, card, sight.players)
            news = [line for line in news if line not in card.notes]
        between = "\n" if len(news) * 44 <= box.h else " "
        canvas.text(box, between.join(map(sight.spell, news[-8:])), 17, align="top")

    def _slider(self, canvas: Canvas, box: Box) -> None:
        palette, track = canvas.palette, box.inset(PIN / 2 + 2, 0).cut_bottom(26)[0].inset(0, 10)
        canvas.offer(Target("Slider", box, dragged=partial(self._slide, track)))

        def x(step: int) -> float:
            return track.x + track.w * step / max(1, self.last)

        canvas.panel(track, palette.faint, radius=3)
        canvas.panel(track.cut_left(x(self.step) - track.x)[0], palette.gold, radius=3)
        wanted = [x(moment.step) for moment in self.recap.turning_points]
        for number, (at, place) in enumerate(zip(wanted, spread(wanted, PIN, track.x, track.right), strict=True), 1):
            canvas.line([(place, box.y + PIN / 2), (at, track.centre[1])], palette.paper, 1.2)
            pin(canvas, (place, box.y + PIN / 2), number)
        canvas.oval(Box.around((x(self.step), track.centre[1]), 18), palette.gold, palette.night, 2)

    def _slide(self, track: Box, start: Point, finger: Point) -> None:
        self.go(round((finger[0] - track.x) / track.w * self.last))

    def _buttons(self, canvas: Canvas, box: Box) -> None:
        step, rounds = self.step, self.recap.rounds
        ways = (
            ("Round before", "skip-previous", max((first for first in rounds if first < step), default=0)),
            ("Step back", "chevron-left", max(step - 1, 0)),
            ("Step on", "chevron-right", min(step + 1, self.last)),
            ("Next round", "skip-next", min((first for first in rounds if first > step), default=self.last)),
        )
        for cell, (label, icon, to) in zip(box.grid(4, gap=4), ways, strict=True):
            action = partial(self.go, to) if to != step else None
            button(canvas, cell, label, action, icon, primary=label == "Step on", prompt=True, bare=True)
