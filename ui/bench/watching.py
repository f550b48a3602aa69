"""The memory and the processor that a kiosk takes with its camera on."""

import itertools
import time
from functools import partial
from pathlib import Path

import cv2
import numpy as np
from PyQt6.QtCore import QEventLoop, QTimer

from companion.devices import Region
from companion.engine.simulate import bot_reply
from companion.games import GAMES
from hardware.cameras import Frame
from ui.bench.memory import MemorySampler
from ui.bench.playing import full_table
from ui.staging import staged

RATE, IDLE_SECONDS = 30, 4
STILL = 3
"""The film's last frames differ only by noise."""


class Film:
    """Like a USB camera, it decodes a JPEG for each frame that is asked for."""

    def __init__(self, folder: Path) -> None:
        self.jpegs, self._numbers = [path.read_bytes() for path in sorted(folder.glob("*.jpg"))], itertools.count()

    def read(self, pause: float = 0) -> Frame:
        time.sleep(pause + 0.5 / RATE)
        jpegs, number = self.jpegs, next(self._numbers)
        picture = cv2.imdecode(np.frombuffer(jpegs[number % len(jpegs)], np.uint8), cv2.IMREAD_COLOR)
        assert picture is not None
        return Frame(picture, time.monotonic(), number)

    def close(self) -> None:
        pass


def watch(scratch: Path, name: str) -> dict[str, float]:
    """A whole game while dice move in the tray, and then a new one at which nothing happens."""
    game, film = GAMES[name], Film(scratch)
    with staged(within=scratch) as stage:
        with MemorySampler() as memory:
            stage.start(game, full_table(game), "watch")
            stage.do(partial(stage.kiosk.devices.watch, lambda: film, Region()))
            while stage.table.sight.asked:
                stage.do(partial(stage.table.submit, bot_reply(stage.table.session, stage.random)))
                _wait(0)
            film.jpegs = film.jpegs[-STILL:]
            stage.start(game, full_table(game), "idle")
            for _ in range(8):
                _wait(0.25)
                stage.do(lambda: None)
        began = time.process_time()
        _wait(IDLE_SECONDS)
        busy = (time.process_time() - began) / IDLE_SECONDS
    return {"idle_cpu_percent": 100 * busy, "rss_mb": memory.peak_bytes / 2**20}


def _wait(seconds: float) -> None:
    loop = QEventLoop()
    QTimer.singleShot(round(1000 * seconds), loop.quit)
    loop.exec()
