"""A kiosk with no screen and a scratch folder, played by bots, for the screenshots and the benchmark."""

import os
import tempfile
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from random import Random

from PyQt6.QtWidgets import QApplication

from companion.engine.packs import read_pack
from companion.engine.rules import Game, Setup
from companion.engine.sight import Sight
from companion.engine.simulate import bot_reply
from companion.engine.table import Table
from companion.engine.words import Player
from companion.games import GAMES
from ui.kiosk.kiosk import Kiosk
from ui.kiosk.window import Window


class Stage:
    def __init__(self, home: Path, size: tuple[int, int]) -> None:
        self.now, self.random = 0.0, Random(0)
        self.kiosk = Kiosk(home, GAMES, lambda: self.now)
        self.window = Window(self.kiosk)
        self.window.resize(*size)
        self.window.show()
        QApplication.processEvents()

    @property
    def table(self) -> Table:
        assert self.kiosk.playing
        return self.kiosk.playing.table

    def do(self, action: Callable[[], object]) -> None:
        """Give an input, and let its animation finish."""
        self.window.give(action)
        self.now += 1
        self.window.tick()

    def action(self, key: str) -> Callable[[], object]:
        return next(target for target in self.kiosk.controls.targets if target.key == key).action

    def tap(self, key: str) -> None:
        self.do(self.action(key))

    def start(self, game: Game, players: tuple[Player, ...], seed: str, pack: object = None) -> None:
        self.do(lambda: self.kiosk.play(self.kiosk.shelf.start(game, Setup(players), pack or read_pack(game), seed)))

    def play_until(self, reached: Callable[[Sight], object]) -> None:
        while not reached(self.table.sight):
            reply = bot_reply(self.table.session, self.random)
            self.table.submit(reply)
        self.do(lambda: None)


@contextmanager
def staged(size: tuple[int, int] = (1280, 720), within: Path | None = None) -> Iterator[Stage]:
    os.environ["QT_QPA_PLATFORM"] = "offscreen"
    application = QApplication.instance() or QApplication([])
    with tempfile.TemporaryDirectory(dir=within) as home:
        stage = Stage(Path(home), size)
        try:
            yield stage
        finally:
            stage.window.close()
            application.processEvents()
