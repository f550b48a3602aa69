"""What the service runs: labwc with nothing in it but the kiosk, which is started again if it crashes."""

import os
import shlex
import subprocess
import sys
import time
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import NoReturn

from companion.errors import BadFile, Refused
from companion.settings import Settings, look_at_settings
from hardware.display import OURS, Display, find_display

PAUSE = 1.0
"""Seconds between looks for a display, and between a crash and the next start."""
SETTLED = 30.0
MOST_FALSE_STARTS = 5
"""After so many crashes in a row, each within SETTLED seconds of starting, the screen is handed back."""

# Touch turns with the picture only if it is tied to that display. With no idle program here, nothing blanks.
CONFIGURATION = """<?xml version="1.0"?>
<labwc_config>
  <touch mapToOutput="{name}" mouseEmulation="no"/>
</labwc_config>
"""


def start_compositor(program: Path) -> NoReturn:
    while not (display := find_display()):
        time.sleep(PAUSE)
    folder = Path(os.environ["XDG_RUNTIME_DIR"]) / "table-companion"
    folder.mkdir(exist_ok=True)
    (folder / "rc.xml").write_text(CONFIGURATION.format(name=display.name))
    inside = shlex.join([str(program), "session", "--inside"])
    environment = os.environ | {OURS: display.name, "QT_QPA_PLATFORM": "wayland"}
    os.execvpe("labwc", ["labwc", "-C", str(folder), "-S", inside], environment)


def keep_kiosk_running(program: Path, home: Path, clock: Callable[[], float] = time.monotonic) -> None:
    """Return when someone quits the kiosk, the compositor has gone, or the kiosk will not stay up."""
    compositor, false_starts = Path("/proc", os.environ["LABWC_PID"]), 0
    while compositor.exists():
        if display := find_display():
            _turn(display, home)
        started = clock()
        status = subprocess.call([program])
        if status == 0:
            return
        false_starts = false_starts + 1 if clock() - started < SETTLED else 0
        print(f"The kiosk ended with status {status}.", file=sys.stderr)
        if false_starts == MOST_FALSE_STARTS:
            raise Refused("The kiosk will not stay up. Run: companion doctor")
        time.sleep(PAUSE)


def _turn(display: Display, home: Path) -> None:
    settings = Settings()
    with suppress(BadFile):  # The kiosk will tell of it, on the screen.
        settings = look_at_settings(home)
    try:
        display.turn(display.rotation(settings))
    except Refused as error:
        print(error, file=sys.stderr)
