"""The self-test in a terminal."""

import os
import queue
import subprocess
import sys
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, suppress
from functools import partial
from pathlib import Path

from rich.console import Console
from rich.table import Table
from rich.text import Text

from companion.buttons import Press
from companion.errors import BadFile
from companion.permissions import restrict_data_directory
from companion.preferences import read_preferences
from companion.settings import Settings, look_at_settings
from hardware import pi
from hardware.buttons import Buttons
from hardware.console.ports import probe
from hardware.console.watcher import ConsoleWatcher
from hardware.display import find_display
from hardware.doctor import Check, Status, devices, machine
from hardware.doctor.buttons import NAMES, Trial
from hardware.doctor.user_files import check_user_files

INKS = {Status.OK: "green", Status.WARNING: "yellow", Status.FAILED: "bold red"}
HELD = "The kiosk is using it. Test it there, under Settings, Self-test, or quit the kiosk first."
WHITE = 0xFFFFFF
HOW = "Press each button as its lamp lights. If the lamp is dark, first type d and Enter. To skip one, just Enter."

# Qt aborts when it cannot reach a display, so it is asked in a process of its own.
ASK_QT = """
from PyQt6.QtGui import QGuiApplication
application = QGuiApplication([])
screen = application.primaryScreen()
size = screen.size() * screen.devicePixelRatio()
print(size.width(), size.height())
"""


def examine(home: Path, camera: str | None, press: bool) -> Iterator[Check]:
    restrict_data_directory(home)
    settings, preferences = Settings(), read_preferences(home, lambda warning: None)
    with suppress(BadFile):
        settings = look_at_settings(home)
    yield _display(settings)
    yield machine.check_touch()
    if _kiosk_is_running(home):
        yield from (Check(name, Status.UNTESTED, HELD) for name in ("camera", "buttons", "console"))
    else:
        yield from devices.try_camera(camera, preferences, settings)
        pins, console = devices.try_pins(settings), machine.check_console(probe())
        wired, plugged = pins.status is Status.UNTESTED, console.status is Status.OK
        if not (press and wired):
            yield pins
        if press and (wired or plugged):
            yield from _try_buttons(settings, wired, plugged)
        yield console
    yield from devices.try_sound(home, preferences.sound_output)
    yield machine.check_storage(home)
    yield from check_user_files(home)
    yield machine.check_power()


def show(checks: list[Check]) -> None:
    table = Table(box=None, show_header=False)
    for check in checks:
        table.add_row(check.name, Text(check.status, INKS.get(check.status, "dim")), Text(check.advice))
    Console().print(table)


def _display(settings: Settings) -> Check:
    if sys.platform == "linux" and not any(map(os.environ.get, ("DISPLAY", "WAYLAND_DISPLAY"))):
        if (found := find_display()) is None:
            return machine.check_display(None)
        sideways = found.rotation(settings) % 180
        return machine.check_display((found.height, found.width) if sideways else (found.width, found.height))
    done = subprocess.run([sys.executable, "-c", ASK_QT], capture_output=True, text=True)
    if done.returncode:
        said = done.stderr.strip().splitlines() or ["no reason is given"]
        cause = said[-1] if said[0].startswith("Traceback") else said[0]
        advice = f"Qt cannot open the display ({cause}). On a Pi, run: companion setup"
        return Check("display", Status.FAILED, advice)
    width, height = map(int, done.stdout.split()[-2:])
    return machine.check_display((width, height))


def _kiosk_is_running(home: Path) -> bool:
    try:
        from PyQt6.QtCore import QLockFile
    except ImportError:
        return False
    lock = QLockFile(str(home / "kiosk.lock"))
    lock.setStaleLockTime(0)
    return not lock.tryLock() and lock.error() == QLockFile.LockError.LockFailedError


def _try_buttons(settings: Settings, wired: bool, plugged: bool) -> list[Check]:
    wiring = settings.wiring if wired else {}
    trial = Trial([each for each in NAMES if each in wiring or plugged], wiring, time.monotonic, plugged)
    news: queue.SimpleQueue[Callable[[], None]] = queue.SimpleQueue()

    def hear(press: Press) -> None:
        news.put(partial(trial.hear, press))

    def read_keys() -> None:
        for line in _typed():
            news.put(trial.lamp_is_dark if line.strip().lower() == b"d" else trial.skip)

    with ExitStack() as held:
        buttons = held.enter_context(Buttons(wiring, pi.pins(), hear)) if wired else None
        console = held.enter_context(ConsoleWatcher(hear, lambda _: None)) if plugged else None
        threading.Thread(target=read_keys, daemon=True).start()
        print(HOW, file=sys.stderr)
        while (asked := trial.asked) is not None:
            print(f"Press {NAMES[asked]}", file=sys.stderr)
            if buttons:
                buttons.light(trial.lamps)
            if console:
                console.roles, console.lights = settings.console_roles, {asked: WHITE}
            while trial.asked == asked:
                with suppress(queue.Empty):
                    news.get(timeout=0.1)()
                trial.tick()
    return [check for checks in trial.found.values() for check in checks]


def _typed() -> Iterator[bytes]:
    # Unbuffered, since Python cannot exit while another thread waits on sys.stdin.
    return iter(partial(os.read, sys.stdin.fileno(), 80), b"")
