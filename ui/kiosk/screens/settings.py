"""Settings: the camera, which way the board faces, the sound, the hardware and the way out."""

import os
from functools import partial
from typing import TYPE_CHECKING

from companion.engine.announcer import Sound
from hardware.display import OURS
from ui.kiosk.canvas import Canvas
from ui.kiosk.screen import Screen
from ui.kiosk.screens.camera import CameraScreen
from ui.kiosk.screens.dialogs import AreYouSure
from ui.kiosk.screens.power import shut_down
from ui.kiosk.screens.teach import choose_die
from ui.kiosk.widgets.buttons import button, choices

if TYPE_CHECKING:
    from ui.kiosk.kiosk import Kiosk

NORTHS = {0: "Up", 1: "Right", 2: "Down", 3: "Left"}
ROWS = "Camera", "North on screen", "Volume", "Hardware", "Files", "Finish"


def turn_board(kiosk: "Kiosk") -> None:
    kiosk.remember(north=(kiosk.preferences.north + 1) % 4)


def toggle_mute(kiosk: "Kiosk") -> None:
    kiosk.remember(muted=not kiosk.preferences.muted)


class SettingsScreen(Screen):
    def draw(self, canvas: Canvas) -> None:
        kiosk, soft = self.kiosk, canvas.palette.soft
        _, body = self.page(canvas, "Settings")
        rows = []
        for row, name in zip(body.grid(1, len(ROWS), 10), ROWS, strict=True):
            left, rest = row.cut_left(164, 10)
            canvas.text(left, name, 19, style="bold")
            rows.append(rest)
        camera, north, volume, hardware, files, ending = rows
        tray, teach = camera.grid(2)
        label = f"Set it up ({kiosk.tray.value})"
        button(canvas, tray, label, lambda: kiosk.open(CameraScreen(kiosk)), "camera", key="Camera")
        button(canvas, teach, "Teach your own dice", lambda: choose_die(kiosk), "school")
        choices(canvas, north, "North", NORTHS, kiosk.preferences.north, lambda north: kiosk.remember(north=north))
        level = 0 if kiosk.preferences.muted else kiosk.preferences.volume
        choices(canvas, volume, "Volume", {0: "Mute", **{n: str(n) for n in range(1, 6)}}, level, self._set_volume)
        guide, self_test, buttons = hardware.grid(3)
        button(canvas, guide, "Welcome guide", self._guide, "sign-direction")
        button(canvas, self_test, "Self-test", self._test, "stethoscope")
        button(canvas, buttons, "Buttons and keys", self._show_buttons, "gesture-tap")
        canvas.text(files, str(kiosk.home), 15, soft)
        first, second = ending.grid(2)
        button(canvas, first, "Quit", self._ask_to_quit, "exit-to-app")
        if kiosk.power.in_charge:
            button(canvas, second, "Shut down", self._ask_to_shut_down, "power")

    def _guide(self) -> None:
        from ui.kiosk.screens.welcome import Welcome

        self.kiosk.open(Welcome(self.kiosk))

    def _test(self) -> None:
        from ui.kiosk.screens.service import ServiceScreen

        self.kiosk.open(ServiceScreen(self.kiosk))

    def _show_buttons(self) -> None:
        from ui.kiosk.screens.buttons import ButtonsScreen

        self.kiosk.open(ButtonsScreen(self.kiosk, {}))

    def _set_volume(self, level: int) -> None:
        self.kiosk.remember(muted=not level, volume=level or self.kiosk.preferences.volume)
        if speaker := self.kiosk.devices.speaker:
            speaker.loudness = self.kiosk.preferences.loudness
            speaker.play([Sound("bell")])

    def _ask_to_quit(self) -> None:
        text = "Every game is saved."
        if OURS in os.environ:
            text = "Every game is saved. The Pi goes to its desktop or login prompt until it is next switched on."
        self.kiosk.open(AreYouSure(self.kiosk, "Quit?", text, "Hold to quit", self.kiosk.quit))

    def _ask_to_shut_down(self) -> None:
        text = "Every game is saved. Holding the Undo button on the home screen does the same."
        self.kiosk.open(AreYouSure(self.kiosk, "Shut down?", text, "Hold to shut down", partial(shut_down, self.kiosk)))
