"""Starts the kiosk: the log, the window, and then whatever devices there are."""

import logging
import os
import signal
import sys
import time
from collections.abc import Iterator
from contextlib import suppress
from logging.handlers import RotatingFileHandler
from pathlib import Path

from PyQt6.QtCore import QLockFile, Qt, QTimer
from PyQt6.QtWidgets import QApplication

from companion.errors import BadFile
from companion.files import home
from companion.games import GAMES
from companion.permissions import GROUP_AND_OTHER_BITS
from hardware import pi
from ui.kiosk.kiosk import Kiosk
from ui.kiosk.screens.home import start_demo
from ui.kiosk.window import Window

BACKUP_INTERVAL_MS = 500


def run(camera: str | None, board_camera: str | None = None, demo: str | None = None) -> int:
    # Libraries create the log and the lock file.
    os.umask(GROUP_AND_OTHER_BITS)
    folder = home()
    handler: logging.Handler = logging.NullHandler()
    with suppress(OSError):
        folder.mkdir(parents=True, exist_ok=True)
        handler = RotatingFileHandler(folder / "companion.log", maxBytes=1_000_000, backupCount=1, encoding="utf-8")
    logging.basicConfig(handlers=[handler], format="%(asctime)s %(name)s %(message)s")
    lock = QLockFile(str(folder / "kiosk.lock"))
    # A power cut can leave an empty lock, which only its age shows to be stale. A live kiosk's is never taken.
    lock.setStaleLockTime(1)
    if not lock.tryLock() and lock.error() == QLockFile.LockError.LockFailedError:
        raise BadFile(f"Table Companion is already running with the saves in {folder}.")
    # PyQt would otherwise abort on an error in a slot.
    sys.excepthook = lambda kind, error, trace: logging.error("Unexpected error", exc_info=(kind, error, trace))
    # Every answer is already on disk, so Ctrl-C may simply end the program.
    signal.signal(signal.SIGINT, signal.SIG_DFL)

    application = QApplication(["companion"])
    kiosk = Kiosk(folder, GAMES, time.monotonic)
    if not demo:
        kiosk.handle(lambda: greet(kiosk))
    window = Window(kiosk)
    window.resize(1280, 720)
    if kiosk.settings.screen == "full" or (kiosk.settings.screen == "auto" and pi.is_pi()):
        if pi.is_pi():
            window.setCursor(Qt.CursorShape.BlankCursor)
        window.showFullScreen()
    else:
        window.show()
    QTimer.singleShot(50, lambda: window.give(lambda: connect_devices(kiosk, camera, board_camera)))
    if demo:
        QTimer.singleShot(60, lambda: window.give(lambda: start_demo(kiosk, GAMES[demo])))
    schedule_backups(kiosk, kiosk.shelf.back_up_archive())
    return application.exec()


def schedule_backups(kiosk: Kiosk, backups: Iterator[Path]) -> None:
    """Advance `backups` by one game at each interval, and only while no game is in play, so that no input waits."""

    def back_up_next_game() -> None:
        if kiosk.playing or next(backups, None):
            schedule_backups(kiosk, backups)

    QTimer.singleShot(BACKUP_INTERVAL_MS, back_up_next_game)


def greet(kiosk: Kiosk) -> None:
    """Open the guide, once, for someone who has never used the kiosk."""
    if kiosk.preferences.newcomer and not any(kiosk.shelf.folder.rglob("*.save")):
        from ui.kiosk.screens.welcome import Welcome

        # It goes under any complaint that is already showing.
        kiosk.screens.insert(1, Welcome(kiosk))
        kiosk.remember(newcomer=False)


def connect_devices(kiosk: Kiosk, camera: str | None, board_camera: str | None = None) -> None:
    if pi.has_pins():
        from ui.kiosk.screens.buttons import wire_buttons

        wire_buttons(kiosk, kiosk.settings.wiring)
    for part in kiosk.parts:
        part.start()
    preferences = kiosk.preferences
    kiosk.devices.sound(kiosk.home / "voice", preferences.sound_output)
    kiosk.devices.watch_both(camera or preferences.camera, board_camera or preferences.board_camera, preferences.tray)
