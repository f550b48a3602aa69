"""The unfinished games: those to continue, and those that were put away."""

from datetime import datetime
from functools import partial
from typing import TYPE_CHECKING

from companion.engine.savefile import ABANDONED
from companion.engine.shelf import Saved
from companion.engine.words import listed
from ui.kiosk.box import Box
from ui.kiosk.canvas import Canvas
from ui.kiosk.controls import Target
from ui.kiosk.screen import Screen
from ui.kiosk.screens.dialogs import AreYouSure
from ui.kiosk.widgets.buttons import Pager, button, plate
from ui.kiosk.widgets.marks import badge

if TYPE_CHECKING:
    from ui.kiosk.kiosk import Kiosk

ROWS_PER_PAGE = 5
PHONES_NOTE = "Phones are on"


def resume_game(kiosk: "Kiosk", saved: Saved) -> None:
    kiosk.play(kiosk.shelf.open(saved.path))


class SavesScreen(Screen):
    """`saves` is the home screen's list, and is updated in place."""

    def __init__(self, kiosk: "Kiosk", saves: list[Saved]) -> None:
        super().__init__(kiosk)
        self.saves, self.pager = saves, Pager()
        self.abandoned_saves = kiosk.shelf.list_abandoned()

    def draw(self, canvas: Canvas) -> None:
        end, body = self.page(canvas, "Continue a game")
        self.pager.draw(canvas, end, self.saves, ROWS_PER_PAGE)
        if self.abandoned_saves:
            box = end.moved(-end.w - 8, 0) if len(self.saves) > ROWS_PER_PAGE else end
            button(canvas, box, "Restore a game", lambda: self.kiosk.open(RestoreScreen(self)), "archive-arrow-up")
        if not self.saves:
            canvas.text(body, "There is no game to continue.", 20, canvas.palette.soft, align="centre")
        for row, saved in zip(body.grid(1, ROWS_PER_PAGE), self.pager.of(self.saves, ROWS_PER_PAGE), strict=False):
            archive_box, row = row.cut_right(84, 6)
            name = saved.path.name
            target = Target(name, row, partial(resume_game, self.kiosk, saved), primary=saved is self.saves[0])
            _draw_summary(canvas, row, saved, plate(canvas, target))
            button(canvas, archive_box, "Put away", partial(self._confirm, saved), "archive", key=f"Put away {name}")

    def reload_lists(self) -> None:
        self.saves[:] = self.kiosk.shelf.in_play()
        self.abandoned_saves = self.kiosk.shelf.list_abandoned()

    def _confirm(self, saved: Saved) -> None:
        text = "It leaves this list. Restore a game, at the top of this screen, brings it back."
        action = partial(self._archive_game, saved)
        self.kiosk.open(AreYouSure(self.kiosk, "Put this game away?", text, "Hold to put away", action))

    def _archive_game(self, saved: Saved) -> None:
        self.kiosk.shelf.file_away(saved.path, ABANDONED)
        self.reload_lists()


class RestoreScreen(Screen):
    """The games that were put away. A tap moves one back to `saves_screen`."""

    def __init__(self, saves_screen: SavesScreen) -> None:
        super().__init__(saves_screen.kiosk)
        self.saves_screen, self.pager = saves_screen, Pager()

    def draw(self, canvas: Canvas) -> None:
        saves = self.saves_screen.abandoned_saves
        end, body = self.page(canvas, "Tap a game to restore it")
        self.pager.draw(canvas, end, saves, ROWS_PER_PAGE)
        for row, saved in zip(body.grid(1, ROWS_PER_PAGE), self.pager.of(saves, ROWS_PER_PAGE), strict=False):
            target = Target(f"Restore {saved.path.name}", row, partial(self._restore_game, saved), prompt=True)
            _draw_summary(canvas, row, saved, plate(canvas, target))

    def _restore_game(self, saved: Saved) -> None:
        self.kiosk.shelf.restore_game(saved.path)
        self.saves_screen.pager = Pager()
        self.saves_screen.reload_lists()
        self.close()


def _draw_summary(canvas: Canvas, box: Box, saved: Saved, text_colour: str) -> None:
    badges_box, text_box = box.inset(14, 6).cut_right(min(36 * len(saved.players), 288), 8)
    for cell, player in zip(badges_box.grid(len(saved.players) or 1, gap=0), saved.players, strict=False):
        badge(canvas, cell.centre, min(30, cell.w - 2), player)
    if saved.has_phones:
        phones_box, text_box = text_box.cut_right(60, 4)
        canvas.text(phones_box, PHONES_NOTE, 15, text_colour, "bold", "centre")
    title_box, names_box = text_box.grid(1, 2, 0)
    played = datetime.fromtimestamp(saved.played)
    canvas.text(title_box, f"{saved.game.title}, {played.day} {played:%b, %H:%M}", 21, text_colour, "title")
    canvas.text(names_box, listed([str(player) for player in saved.players]), 15, text_colour)
