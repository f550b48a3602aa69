"""The demonstration: a game that is not saved, with the virtual table in place of the cameras."""

import gc
import secrets
from collections.abc import Callable, Collection
from functools import partial
from typing import TYPE_CHECKING

from PyQt6.QtCore import QRectF
from PyQt6.QtGui import QImage, QPainter

from companion.boards import BoardLook
from companion.engine.packs import read_pack
from companion.engine.prompts import Roll
from companion.engine.rules import Game, Setup
from companion.engine.session import Session
from companion.engine.survey import open_prompt
from companion.engine.table import Table
from companion.engine.words import Player
from hardware.boards import OwnBoard
from hardware.lessons import Corrections
from ui.kiosk.box import Box
from ui.kiosk.canvas import Canvas
from ui.kiosk.devices import SAME_CAMERA
from ui.kiosk.screens.dialogs import Item, Menu
from ui.kiosk.screens.game import GameScreen
from ui.kiosk.screens.home import choose_demo
from ui.kiosk.screens.printing import PrintScreen
from ui.kiosk.screens.setup import SetupScreen
from ui.kiosk.widgets.buttons import button
from ui.printing.sets import printed_set
from ui.virtual.players import Players
from ui.virtual.table import VirtualTable

if TYPE_CHECKING:
    from ui.kiosk.kiosk import Kiosk

SLIPS = 0.12
STRIP = 56


def start(
    kiosk: "Kiosk", game: Game, seed: str = "", slips: float = SLIPS, wait: Callable[[float], object] | None = None
) -> "DemoScreen":
    seed, seats = seed or secrets.token_hex(8), max(game.seats[0] + 1, 3)
    setup = Setup(tuple(map(Player, range(seats))), ours=game.usually_ours)
    kiosk.play(Session.new(game, setup, read_pack(game), seed), DemoScreen)
    screen = kiosk.playing
    assert isinstance(screen, DemoScreen)
    # Earlier demos are reference cycles that own about 30 MB of images each. The automatic collector is triggered by
    # object counts, not by bytes, so it would let dozens of them accumulate.
    gc.collect()
    screen.begin(seed, slips, wait)
    return screen


class _NoLessons(Corrections):
    def follow(self) -> None:
        """Drawn dice must not be taught as the table's own."""


class DemoScreen(GameScreen):
    """The game screen, with the camera's view of the table over its board, and that board small beneath it."""

    def __init__(self, kiosk: "Kiosk", table: Table) -> None:
        self._own = OwnBoard(None, table.session.game.name, kiosk.complain)
        super().__init__(kiosk, table)
        self.corrections = _NoLessons(kiosk.lessons, table)
        self._cameras = kiosk.devices.source, kiosk.devices.board_source
        self.paused, self.shows_table = False, True

    def begin(self, seed: str, slips: float, wait: Callable[[float], object] | None) -> None:
        devices, session = self.kiosk.devices, self.table.session
        self.virtual = virtual = VirtualTable(printed_set(session.game, session.referee.pack))
        virtual.wait = wait or virtual.wait
        self.players = Players(self, virtual, seed, slips)
        devices.watch_both(lambda: virtual, SAME_CAMERA, virtual.tray_region)

    @property
    def own(self) -> OwnBoard:
        return self._own

    @property
    def own_dice(self) -> Collection[str]:
        return ()

    @property
    def counting(self) -> bool:
        return not self.paused or super().counting

    def tick(self) -> None:
        super().tick()
        if not self.paused:
            self.players.follow()

    def follow_board(self, look: BoardLook, fresh: bool) -> None:
        super().follow_board(look, fresh)
        if self.paused:
            self.players.stand_by()

    def left(self) -> None:
        super().left()
        self.kiosk.devices.watch_both(*self._cameras, self.kiosk.preferences.tray)

    def split(self, canvas: Canvas) -> tuple[Box, Box]:  # type: ignore[override]
        board, column = super().split(canvas)
        above = board.cut_bottom(STRIP, 14)[1]
        return (board if self._table_in_view else Box.around(above.centre, above.h)), column

    @property
    def _table_in_view(self) -> bool:
        """A game with no board needs the table only while dice are thrown."""
        throwing = self.virtual.busy or isinstance(open_prompt(self.sight), Roll)
        return self.shows_table if self.following else throwing

    def draw_over(self, canvas: Canvas, board: Box, marks: Callable[[Canvas], None]) -> None:
        canvas.moving |= self.virtual.busy
        if not self._table_in_view:
            marks(canvas)
            strip = super().split(canvas)[0].cut_bottom(STRIP)[0]
            bar, words = strip.cut_right(len(self._buttons) * 76 - 4, 6)
            self._caption(canvas, words, bar, 15)
            return
        canvas.targets[:] = [target for target in canvas.targets if not board.holds(target.box.centre)]
        with canvas.saved() as painter:
            painter.setClipRect(QRectF(*board.inset(-12)))
            canvas.backdrop()
        view = self.virtual.in_view
        picture, below = board.cut_top(min(board.h - 156, board.w * view.h / view.w), 6)
        self._camera(canvas, picture)
        small, below = below.cut_left(below.h, 10)
        with canvas.saved() as painter:
            painter.translate(small.x, small.y)
            painter.scale(small.w / board.w, small.w / board.w)
            painter.translate(-board.x, -board.y)
            self.scene.draw_board(canvas, board, self.sight, (), lambda _: None)
            marks(canvas)
        bar, words = below.cut_bottom(52, 4)
        self._caption(canvas, words, bar, 19)

    def _caption(self, canvas: Canvas, words: Box, bar: Box, size: int) -> None:
        title, words = words.cut_top(16)
        what = "bots at a virtual table" if self.following else "bots at a game with no board"
        canvas.text(title, f"Demo: {what}", 12, canvas.palette.gold, "bold")
        doing = "The bots wait while you play by touch." if self.paused else self.players.doing
        doing = "That was a whole game. Now play one!" if self.sight.view.outcome else doing
        canvas.text(words, doing, size, style="title")
        for cell, item in zip(bar.grid(len(self._buttons), gap=4), self._buttons, strict=True):
            button(canvas, cell, item.label, item.action, item.icon, key=item.key)

    @property
    def _buttons(self) -> list[Item]:
        if self.sight.view.outcome:
            return [
                Item("Play it", "play", self._set_up),
                Item("Print it", "printer", self._print),
                Item("More", "movie-open-play", partial(choose_demo, self.kiosk)),
            ]
        label, icon = ("Go on", "play") if self.paused else ("Take over", "pause")
        pause = Item(label, icon, lambda: setattr(self, "paused", not self.paused), "Pause the players")
        label, icon = ("Big board", "magnify-plus") if self.shows_table else ("Table", "camera")
        view = [Item(label, icon, self._switch)] if self.following else []
        return [pause, *view, Item("Leave", "close", self.kiosk.go_home)]

    def _menu(self) -> None:
        """It has no way to the cameras' screens, where the virtual table would be taken for the real one."""
        kiosk, session = self.kiosk, self.table.session
        items = [
            *self._log_rules_and_sound(),
            Item("Play this game", "play", self._set_up),
            Item("Another demo", "movie-open-play", partial(choose_demo, kiosk)),
            Item("Leave the demo", "home", kiosk.go_home),
        ]
        kiosk.open(Menu(kiosk, f"{session.game.title}: a demo", items))

    def _set_up(self) -> None:
        self.kiosk.go_home()
        self.kiosk.open(SetupScreen(self.kiosk, self.table.session.game))

    def _print(self) -> None:
        self.kiosk.go_home()
        self.kiosk.open(screen := PrintScreen(self.kiosk))
        screen.game = self.table.session.game

    def _camera(self, canvas: Canvas, box: Box) -> None:
        picture, view = self.virtual.picture, self.virtual.in_view
        zoom = min(box.w / view.w, box.h / view.h)
        box = Box.around(box.centre, view.w * zoom, view.h * zoom)
        height, width = picture.shape[:2]
        image = QImage(picture.tobytes(), width, height, 3 * width, QImage.Format.Format_BGR888)
        with canvas.saved() as painter:
            painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform)
            painter.drawImage(QRectF(*box), image, QRectF(*view))
        canvas.panel(box, None, canvas.palette.faint, 3, 2)

    def _switch(self) -> None:
        self.shows_table = not self.shows_table
