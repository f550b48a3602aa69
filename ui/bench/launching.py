"""How long the real command takes to show its home screen."""

import os
import statistics
import subprocess
import sys
import time
from pathlib import Path

from companion.preferences import Preferences

LAUNCHES, SHORT_LAUNCHES = 9, 3
UNTIL_PAINTED = """
import os, ui.cli, ui.kiosk.app, ui.kiosk.window as window
ui.kiosk.app.connect_devices = lambda *_: None  # A running kiosk may be holding them.
paint = window.Window.paintEvent
window.Window.paintEvent = lambda *given: (paint(*given), os._exit(0))
ui.cli.main()
"""


def start(scratch: Path, is_short: bool = False) -> dict[str, float]:
    # With no preferences at all, the first-start guide would show instead.
    Preferences(newcomer=False).save(scratch)
    environment = os.environ | {"COMPANION_HOME": str(scratch), "QT_QPA_PLATFORM": "offscreen"}
    seconds = []
    for _ in range(SHORT_LAUNCHES if is_short else LAUNCHES):
        began = time.perf_counter()
        subprocess.run([sys.executable, "-c", UNTIL_PAINTED], env=environment, cwd=scratch, check=True)
        seconds.append(time.perf_counter() - began)
    return {"start_ms": 1000 * statistics.median(seconds)}
