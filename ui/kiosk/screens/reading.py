"""Screens to read: the log, and a game's rules and rulings."""

from functools import partial
from typing import TYPE_CHECKING

from companion.engine.events import NewRound, Reveal
from companion.engine.packs import read_guide
from companion.engine.rules import Game
from companion.engine.session import Session
from ui.kiosk.canvas import Canvas, fit
from ui.kiosk.screen import Screen
from ui.kiosk.widgets.buttons import Pager, button
from ui.kiosk.widgets.marks import mark, subject

if TYPE_CHECKING:
    from ui.kiosk.kiosk import Kiosk


class LogScreen(Screen):
    """The public log, newest first."""

    EACH = 12

    def __init__(self, kiosk: "Kiosk", session: Session) -> None:
        super().__init__(kiosk)
        self.events, self.players, self.pager = session.log()[::-1], session.sight().players, Pager()

    def draw(self, canvas: Canvas) -> None:
        end, body = self.page(canvas, "The log, newest first")
        self.pager.draw(canvas, end, self.events, self.EACH)
        canvas.panel(body, canvas.palette.panel)
        if not self.events:
            canvas.text(body, "Nothing has happened yet.", 18, canvas.palette.soft, align="centre")
        for row, event in zip(
            body.inset(14, 8).grid(1, self.EACH, 0), self.pager.of(self.events, self.EACH), strict=False
        ):
            icon, words = row.cut_left(24, 8)
            if isinstance(event, NewRound):
                canvas.icon(icon.centre, "flag-variant", 18, canvas.palette.gold)
                canvas.text(words, event.text.spell(self.players), 19, canvas.palette.gold, "title")
            else:
                mark(canvas, icon.centre, subject(event.text) or "circle-small", 19, canvas.palette.soft, self.players)
                seen, words = words.cut_right(24, 4)
                if isinstance(event, Reveal):
                    canvas.icon(seen.centre, "eye", 18, canvas.palette.soft)
                canvas.text(words, event.text.spell(self.players), 17)


class GuideScreen(Screen):
    EACH = 4

    def __init__(self, kiosk: "Kiosk", game: Game) -> None:
        super().__init__(kiosk)
        self.title, self.chapters = game.title, read_guide(game).chapters
        self.chapter, self.pager = self.chapters[0], Pager()

    def draw(self, canvas: Canvas) -> None:
        end, body = self.page(canvas, self.title)
        self.pager.draw(canvas, end, self.chapter.points, self.EACH)
        tabs, body = body.cut_left(176, 10)
        for place, (tab, chapter) in enumerate(zip(tabs.grid(1, len(self.chapters)), self.chapters, strict=True)):
            button(canvas, tab, chapter.title, partial(self._turn_to, place), chosen=chapter is self.chapter)
        canvas.panel(body, canvas.palette.panel)
        points = self.pager.of(self.chapter.points, self.EACH)
        body = body.inset(16, 8)
        # The points share the page by their lengths, in one size of type.
        for size in range(19, 12, -1):
            heights = [28 + fit(text, "plain", size, body.w, body.h).height for _, text in points]
            if (gap := (body.h - sum(heights)) / len(points)) >= 6:
                break
        for height, (name, text) in zip(heights, points, strict=True):
            row, body = body.cut_top(height, min(gap, 24))
            top, rest = row.cut_top(28)
            canvas.text(top, name, 21, canvas.palette.gold, "title")
            canvas.text(rest, text, size, align="top")

    def _turn_to(self, place: int) -> None:
        self.chapter, self.pager = self.chapters[place], Pager()
