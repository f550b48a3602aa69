"""The first screen: new game, continue, settings."""

from functools import partial
from typing import TYPE_CHECKING

from PyQt6.QtCore import QRectF

from companion.engine.rules import Game
from ui.kiosk.box import Box
from ui.kiosk.canvas import Canvas
from ui.kiosk.controls import Target
from ui.kiosk.screen import Screen
from ui.kiosk.screens.dialogs import Item, Menu
from ui.kiosk.screens.saves import PHONES_NOTE, SavesScreen, resume_game
from ui.kiosk.screens.settings import SettingsScreen
from ui.kiosk.screens.setup import SetupScreen
from ui.kiosk.widgets.buttons import button, plate
from ui.scenes import scene_for

if TYPE_CHECKING:
    from ui.kiosk.kiosk import Kiosk


class Home(Screen):
    def __init__(self, kiosk: "Kiosk") -> None:
        super().__init__(kiosk)
        self.saves = kiosk.shelf.in_play()
        self.cover = scene_for(self.saves[0].game if self.saves else next(iter(kiosk.games.values())))

    def draw(self, canvas: Canvas) -> None:
        # A game may have been imported while this screen was showing.
        self.saves = self.saves or self.kiosk.shelf.in_play()
        self.cover.draw_cover(canvas, canvas.box)
        column = Box(40, canvas.box.h / 2 - 205, 310, 410)
        title, column = column.cut_top(122)
        canvas.text(title.cut_top(62)[0], "Table", 58, style="title")
        canvas.text(title.cut_bottom(72)[0], "Companion", 58, style="title")
        line, column = column.cut_top(44, 16)
        canvas.text(line, "It reads the table and keeps the secrets. You play the game.", 16, align="top")
        first, second, third = column.grid(1, 3, 12)
        saved, first = first.cut_right(98, 8)
        button(canvas, first, "New game", self._new_game, "plus-thick", primary=not self.saves, size=22)
        button(canvas, saved, "Saved games", self._show_saves, "archive")
        past, second = second.cut_right(98, 8)
        if self.saves:
            self._draw_continue(canvas, second)
        else:
            button(canvas, second, "Continue", None, "play", size=22)
        button(canvas, past, "Past games", self._past, "trophy")
        demo, printing, settings = third.grid(3, gap=8)
        button(canvas, demo, "Demo", partial(choose_demo, self.kiosk), "movie-open-play")
        button(canvas, printing, "Print a set", partial(show_printing, self.kiosk), "printer")
        button(canvas, settings, "Settings", lambda: self.kiosk.open(SettingsScreen(self.kiosk)), "cog")

    def _draw_continue(self, canvas: Canvas, box: Box) -> None:
        ink = plate(canvas, Target("Continue", box, self._continue, primary=True))
        picture, words = box.inset(8).cut_left(32, 6)
        has_phones = self.saves[0].has_phones
        canvas.icon(picture.centre, "cellphone" if has_phones else "play", 24, ink)
        if has_phones:
            note, words = words.inset(0, -5).cut_bottom(18)
            canvas.text(note, PHONES_NOTE, 14, ink, "bold")
        label, below = words.cut_top(words.h * 0.6)
        canvas.text(label, "Continue", 22, ink, "bold")
        which = self.saves[0].game.title if len(self.saves) == 1 else f"One of {len(self.saves):,} games"
        canvas.text(below, which, 14, ink, align="top")

    def _past(self) -> None:
        from ui.kiosk.screens.past import PastScreen

        self.kiosk.open(PastScreen(self.kiosk))

    def _new_game(self) -> None:
        self.kiosk.open(GamesScreen(self.kiosk))

    def _continue(self) -> None:
        self.saves = self.kiosk.shelf.in_play()
        if len(self.saves) == 1:
            resume_game(self.kiosk, self.saves[0])
        elif self.saves:
            self.kiosk.open(SavesScreen(self.kiosk, self.saves))

    def _show_saves(self) -> None:
        self.saves = self.kiosk.shelf.in_play()
        self.kiosk.open(SavesScreen(self.kiosk, self.saves))


class GamesScreen(Screen):
    def __init__(self, kiosk: "Kiosk") -> None:
        super().__init__(kiosk)
        self.scenes = [(game, scene_for(game)) for game in kiosk.games.values()]

    def draw(self, canvas: Canvas) -> None:
        _, body = self.page(canvas, "Which game?")
        for cell, (game, scene) in zip(body.grid(len(self.scenes), gap=12), self.scenes, strict=True):
            plate(canvas, Target(game.title, cell, partial(self._set_up, game), prompt=True))
            words, picture = cell.inset(6).cut_bottom(176, 4)
            with canvas.saved() as painter:
                painter.setClipRect(QRectF(*picture))
                # A cover keeps its subject to the right, away from the home screen's buttons.
                width = max(picture.w, picture.h * 5 / 3)
                painter.translate(
                    min(picture.x, max(picture.right - width, picture.centre[0] - width * 0.77)), picture.y
                )
                painter.scale(picture.h / 480, picture.h / 480)
                scene.draw_cover(canvas, Box(0, 0, width * 480 / picture.h, 480))
            title, words = words.inset(6, 4).cut_top(58, 2)
            canvas.text(title, game.title, 24, style="title")
            players, words = words.cut_bottom(26)
            canvas.text(words, game.blurb, 15, align="top")
            canvas.text(players, f"{game.seats[0]} to {game.seats[-1]} players", 16, canvas.palette.gold, "bold")

    def _set_up(self, game: Game) -> None:
        self.kiosk.open(SetupScreen(self.kiosk, game))


def show_printing(kiosk: "Kiosk") -> None:
    from ui.kiosk.screens.printing import PrintScreen

    kiosk.open(PrintScreen(kiosk))


def choose_demo(kiosk: "Kiosk") -> None:
    items = [Item(game.title, "movie-open-play", partial(start_demo, kiosk, game)) for game in kiosk.games.values()]
    kiosk.open(Menu(kiosk, "Watch bots play on a virtual table", items))


def start_demo(kiosk: "Kiosk", game: Game) -> None:
    from ui.virtual.demo import start

    start(kiosk, game)
