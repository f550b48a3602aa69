"""The recap of a finished game: its result, its race and its turning points."""

from functools import partial
from itertools import count
from typing import TYPE_CHECKING

from companion.engine.recap import TURNING_POINTS, Recap
from ui.kiosk.box import Box
from ui.kiosk.canvas import Canvas
from ui.kiosk.controls import SMALLEST, Target
from ui.kiosk.screen import MARGIN, Screen
from ui.kiosk.screens.replay import ReplayScreen
from ui.kiosk.widgets.buttons import button, plate
from ui.kiosk.widgets.race import PIN, RaceChart, pin
from ui.scenes import scene_for

if TYPE_CHECKING:
    from ui.kiosk.kiosk import Kiosk

_pictures = count()


class RecapScreen(Screen):
    def __init__(self, kiosk: "Kiosk", recap: Recap) -> None:
        super().__init__(kiosk)
        self.recap, self.scene, self._picture = recap, scene_for(recap.game), next(_pictures)

    def draw(self, canvas: Canvas) -> None:
        canvas.palette = self.scene.palette
        canvas.backdrop()
        heading, body = canvas.box.inset(MARGIN).cut_top(56, 8)
        self._heading(canvas, heading)
        column, chart = body.cut_right(264, 10)
        canvas.stamp(chart, ("race", self._picture), self._chart)
        bar, column = column.cut_bottom(56, 8)
        self._turning_points(canvas, column)
        if self.kiosk.playing:
            finish, bar = bar.cut_right(132, 6)
            button(canvas, finish, "Finish", self.kiosk.go_home, primary=True)
        button(canvas, bar, "Step through", partial(self._replay, 0), "play-pause", primary=not self.kiosk.playing)

    def _heading(self, canvas: Canvas, box: Box) -> None:
        recap, palette = self.recap, canvas.palette
        back, box = box.cut_left(64, 14)
        button(canvas, back.cut_top(SMALLEST)[0], "Back", self.close, "arrow-left", bare=True)
        cup, box = box.cut_left(44, 8)
        canvas.icon(cup.at(0.5, 0.46), "trophy" if recap.outcome.winners else "skull", 42, palette.gold)
        result, below = box.cut_top(36)
        canvas.text(result, recap.outcome.text.spell(recap.players), 32, palette.gold, "title")
        title, last = recap.game.title, recap.last_word.spell(recap.players) if recap.last_word else ""
        lines = filter(None, ["" if title.lower() in last.lower() else title, last])
        canvas.text(below, "  ·  ".join(lines), 15, palette.soft)

    def _chart(self, canvas: Canvas, box: Box) -> None:
        canvas.panel(box, canvas.palette.panel, radius=14)
        RaceChart(canvas, self.recap, box).draw()

    def _turning_points(self, canvas: Canvas, box: Box) -> None:
        recap, palette = self.recap, canvas.palette
        if not recap.turning_points:
            canvas.text(box, "It was over before anything could turn it.", 17, palette.soft, align="centre")
        for number, (row, moment) in enumerate(zip(box.grid(1, TURNING_POINTS), recap.turning_points, strict=False), 1):
            plate(canvas, Target(f"Turning point {number}", row, partial(self._replay, moment.step)))
            left, words = row.inset(8, 5).cut_left(PIN, 8)
            pin(canvas, left.centre, number)
            canvas.text(words, moment.text.spell(recap.players), 16)

    def _replay(self, step: int) -> None:
        self.kiosk.open(ReplayScreen(self.kiosk, self.recap, step))
