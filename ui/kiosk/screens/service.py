"""The self-test, as a screen: the checks of `companion doctor`, on the devices that the kiosk is holding."""

import os
from functools import partial
from typing import TYPE_CHECKING

from msgspec.structs import replace

from companion.buttons import Button
from companion.engine.announcer import Sound
from companion.settings import change_settings
from hardware import display
from hardware.cameras import Frame
from hardware.doctor import Check, Status, devices, machine, worst
from hardware.doctor.user_files import check_user_files
from hardware.voice.outputs import AUTOMATIC
from hardware.voice.speaker import Speaker
from ui.kiosk.box import Box
from ui.kiosk.canvas import Canvas
from ui.kiosk.controls import Target
from ui.kiosk.screen import Screen
from ui.kiosk.screens.buttons import ButtonsScreen, check_buttons
from ui.kiosk.screens.camera import CameraScreen
from ui.kiosk.screens.dialogs import Item, Menu
from ui.kiosk.screens.report import ReportSheet
from ui.kiosk.widgets.buttons import Action, button, plate
from ui.kiosk.widgets.checks import check_rows, status_mark

if TYPE_CHECKING:
    from ui.kiosk.kiosk import Kiosk

TOPICS = ("Display", "Camera", "Buttons", "Console", "Sound", "Storage", "Power")
WATCHED = 1.0
"""Seconds between the two frames that the camera is judged by."""


class ServiceScreen(Screen):
    reads_dice = True
    """So that a die thrown to try the camera is no throw in a game."""

    def __init__(self, kiosk: "Kiosk") -> None:
        super().__init__(kiosk)
        self.topic = TOPICS[0]
        self.tried: dict[Button, list[Check]] = {}
        self._report: ReportSheet | None = None
        self._first: Frame | None = None
        self._view = [Check("camera", Status.UNTESTED, "Looking…")]
        self._look_again()

    def left(self) -> None:
        if watcher := self.kiosk.devices.watcher:
            watcher.previewing = False

    def draw(self, canvas: Canvas) -> None:
        end, body = self.page(canvas, "Self-test")
        button(canvas, end, "Test again", self._look_again, "refresh")
        checks = self._checks(canvas)
        report_box = Box(end.x - 168, end.y, 160, end.h)
        button(canvas, report_box, "Report", partial(self._open_report, checks), "file-document-outline")
        tabs, body = body.cut_left(176, 10)
        for tab, topic in zip(tabs.grid(1, len(TOPICS)), TOPICS, strict=True):
            ink = plate(canvas, Target(topic, tab, partial(self._turn_to, topic)), topic == self.topic)
            icon, words = tab.inset(10, 3).cut_left(28, 8)
            status_mark(canvas, icon.centre, worst(checks[topic]).status)
            canvas.text(words, topic, 18, ink, "bold")
        if action := self._action():
            bar, body = body.cut_bottom(52, 8)
            if self.topic == "Sound":
                bar, other = bar.grid(2, gap=10)
                button(canvas, other, "Change the output", self._open_output_menu, "speaker", size=20)
            button(canvas, bar, *action, primary=True)
        check_rows(canvas, body, checks[self.topic])

    def _checks(self, canvas: Canvas) -> dict[str, list[Check]]:
        return {
            "Display": [machine.check_display(_pixels(canvas)), self._touch],
            "Camera": self._camera(),
            "Buttons": check_buttons(self.kiosk, self.tried),
            "Console": [machine.check_console(self.kiosk.console.finding)],
            "Sound": machine.check_sound(self.kiosk.devices.speaker),
            "Storage": self._storage,
            "Power": [self._power],
        }

    def _action(self) -> tuple[str, Action, str] | None:
        kiosk = self.kiosk
        if self.topic == "Display" and display.OURS in os.environ:
            return "Turn the screen over", partial(turn_over, kiosk), "rotate-3d-variant"
        if self.topic == "Camera":
            return "See the picture", lambda: kiosk.open(CameraScreen(kiosk)), "camera"
        if self.topic in ("Buttons", "Console"):
            return "Try and assign the buttons", lambda: kiosk.open(ButtonsScreen(kiosk, self.tried)), "gesture-tap"
        if self.topic == "Sound" and (speaker := kiosk.devices.speaker) and speaker.has_output:
            return "Ring the bell", partial(speaker.play, [Sound("bell")]), "bell"
        return None

    def _open_report(self, checks_by_topic: dict[str, list[Check]]) -> None:
        if not (self._report and self._report.is_busy):
            self._report = ReportSheet(self.kiosk, [check for checks in checks_by_topic.values() for check in checks])
        self.kiosk.open(self._report)

    def _open_output_menu(self) -> None:
        if (speaker := self.kiosk.devices.speaker) is None:
            return
        labels = {AUTOMATIC: "Automatic"} | {output.name: output.name for output in speaker.selection.available}
        items = []
        for name, label in labels.items():
            icon = "radiobox-marked" if name == self.kiosk.preferences.sound_output else "radiobox-blank"
            items.append(Item(label, icon, partial(self._set_output, speaker, name)))
        self.kiosk.open(Menu(self.kiosk, "Sound output", items))

    def _set_output(self, speaker: Speaker, output_name: str) -> None:
        self.kiosk.remember(sound_output=output_name)
        speaker.set_output(output_name)
        speaker.play([Sound("bell")])

    def _turn_to(self, topic: str) -> None:
        self.topic = topic

    def _look_again(self) -> None:
        """Take the checks that are too slow for every frame."""
        self._touch, self._power = machine.check_touch(), machine.check_power()
        self._storage = [machine.check_storage(self.kiosk.home), *check_user_files(self.kiosk.home)]
        if speaker := self.kiosk.devices.speaker:
            speaker.request_scan()

    def _camera(self) -> list[Check]:
        kiosk, watcher = self.kiosk, self.kiosk.devices.watcher
        if watcher:
            watcher.previewing = True  # The camera's own screen ends this when it closes.
        preview, frame = kiosk.preview, watcher.latest if watcher else None
        if preview is None or frame is None:
            self._first = None
            return [devices.no_camera(str(kiosk.devices.source), watcher.loss if watcher else None)]
        if self._first is None or not 0 <= frame.time - self._first.time < 5 * WATCHED:
            self._first = frame
        elif frame.time - self._first.time >= WATCHED:
            from hardware.doctor.camera import check_view

            zoom = frame.picture.shape[1] / preview.width
            dice = [
                replace(die, x=round(die.x * zoom), y=round(die.y * zoom), size=round(die.size * zoom))
                for die in preview.dice
            ]
            self._view, self._first = check_view(self._first, frame, kiosk.preferences.tray, dice), frame
        return devices.add_pi_fault(self._view, kiosk.devices.cameras)


def turn_over(kiosk: "Kiosk") -> None:
    if found := display.find_display():
        degrees = (found.rotation(kiosk.settings) + 180) % 360
        kiosk.settings = change_settings(kiosk.home, rotate=degrees)
        found.turn(degrees)


def _pixels(canvas: Canvas) -> tuple[int, int]:
    scale = canvas.painter.deviceTransform().m11()
    return round(canvas.box.w * scale), round(canvas.box.h * scale)
