"""Opening the kiosk, if there is a display for it."""

import os
import sys

NO_DISPLAY = """\
There is no display, so the kiosk cannot open. These work without one:
  companion simulate skies    bots play whole games
  companion read-dice IMAGE   reads the dice in a picture
  companion read-throws VIDEO reads the throws in a video
  make test                   runs the tests
In a checkout, the command is .venv/bin/companion."""


def open_kiosk(camera: str | None = None, board_camera: str | None = None, demo: str | None = None) -> None:
    if sys.platform == "linux" and not any(map(os.environ.get, ("DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM"))):
        sys.exit(NO_DISPLAY)
    from ui.kiosk.app import run

    sys.exit(run(camera, board_camera, demo))
