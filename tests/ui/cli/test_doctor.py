import json
import sys

import cv2
import pytest
from gpiozero import Device
from gpiozero.pins.mock import MockFactory
from PyQt6.QtCore import QLockFile
from typer.testing import CliRunner

from companion.buttons import Control
from companion.preferences import Preferences
from hardware import pi
from hardware.console.finding import Finding, State
from hardware.doctor import devices
from hardware.doctor.buttons import Trial
from hardware.vision.training.scenes import Die
from hardware.vision.training.tray import Studio
from tests.programs import displays
from ui.cli import examination
from ui.cli.commands import app


@pytest.fixture(autouse=True)
def bare_machine(monkeypatch, tmp_path, home):
    for name in ("DISPLAY", "WAYLAND_DISPLAY", "GPIOZERO_PIN_FACTORY"):
        monkeypatch.delenv(name, raising=False)
    displays(monkeypatch, tmp_path)
    monkeypatch.setattr(pi, "is_pi", lambda: False)
    monkeypatch.setattr(examination, "probe", Finding)
    monkeypatch.setitem(sys.modules, "sounddevice", None)
    Preferences(camera="off").save(home)


@pytest.fixture
def pins(monkeypatch, home):
    (home / "settings.toml").write_text("[buttons]\nnext = { pin = 6, lamp = 16 }\nred = { pin = 17, lamp = 18 }")
    monkeypatch.setenv("GPIOZERO_PIN_FACTORY", "mock")
    monkeypatch.setattr(Device, "pin_factory", MockFactory())
    yield Device.pin_factory
    Device.pin_factory.reset()


def doctor(*words):
    done = CliRunner().invoke(app, ["doctor", "--json", *words], catch_exceptions=False)
    (checks,) = json.loads(done.stdout).values()
    assert all(list(check) == ["name", "status", "advice"] and check["advice"] for check in checks)
    assert done.exit_code == any(check["status"] == "failed" for check in checks)
    return {check["name"]: f"{check['status']}: {check['advice']}" for check in checks}


def test_absent_hardware_is_no_error():
    found = doctor()
    assert all(found[name].startswith("absent") for name in ("camera", "buttons", "console", "sound", "power"))
    assert found["storage"].startswith("ok")
    assert CliRunner().invoke(app, ["doctor"]).exit_code == 0


def test_a_portrait_panel_is_reported_as_the_kiosk_will_show_it(monkeypatch, tmp_path):
    displays(monkeypatch, tmp_path, DSI_1="720x1280")
    assert doctor()["display"] == "ok: The picture is 1280x720."


def test_a_display_that_qt_cannot_open_is_a_finding_and_no_crash(monkeypatch):
    monkeypatch.setenv("WAYLAND_DISPLAY", "none")
    monkeypatch.setenv("QT_QPA_PLATFORM", "no-such-plugin")
    assert "failed: Qt cannot open the display" in doctor()["display"]


def test_damaged_settings_fail_and_stay_where_they_are(home):
    (home / "settings.toml").write_text("rotate = 45")
    assert "in rotate: there is no 45; the choices are" in doctor()["settings"]
    assert (home / "settings.toml").read_text() == "rotate = 45"


def test_a_console_that_needs_flashing_fails(monkeypatch):
    monkeypatch.setattr(examination, "probe", lambda: Finding(State.WRONG_VERSION, "/dev/ttyACM0", 0))
    assert doctor()["console"].startswith("failed")


def test_a_running_kiosk_is_left_its_devices(home):
    lock = QLockFile(str(home / "kiosk.lock"))
    assert lock.tryLock()
    assert all("Settings, Self-test" in doctor()[name] for name in ("camera", "buttons", "console"))


def test_the_camera_is_measured(tmp_path, monkeypatch):
    monkeypatch.setattr(devices, "SETTLING", 0.1)
    monkeypatch.setattr(devices, "WATCHED", 0.2)
    studio = Studio(1, size=40)
    picture = studio.picture([Die(studio.pose(120, 130), studio.pip_dice(), 4)])
    video = cv2.VideoWriter(str(tmp_path / "tray.avi"), cv2.VideoWriter.fourcc(*"MJPG"), 20, (256, 256))
    for _ in range(200):
        video.write(picture)
    video.release()
    found = doctor("--camera", str(tmp_path / "tray.avi"))
    assert found["frame rate"] == "ok: 20 frames a second."
    assert int(found["die size"].split()[4]) == pytest.approx(40, abs=3)
    assert all(found[name].startswith("ok") for name in ("camera", "exposure", "glare", "focus"))


def test_a_button_that_is_down_with_nobody_there_is_named(pins, monkeypatch):
    assert doctor()["buttons"].startswith("untested")
    monkeypatch.setattr(pins.pin(17), "_get_state", lambda: False)
    assert doctor()["buttons"].startswith("failed: Held down: red.")


def test_each_button_is_asked_for_by_its_lamp(pins, monkeypatch):
    class Watched(Trial):
        """Someone presses the button whose lamp is lit, and lets go once the press has been heard."""

        def tick(self):
            for button, switch, lamp in ((Control.NEXT, 6, 16), (0, 17, 18)):
                pressing = pins.pin(lamp).state and self.asked == button and self._down is None
                pins.pin(switch).drive_low() if pressing else pins.pin(switch).drive_high()

    monkeypatch.setattr(examination, "Trial", Watched)
    monkeypatch.setattr(examination, "_typed", list)
    found = doctor("--press")
    assert all(found[f"{name} {part}"].startswith("ok") for name in ("next", "red") for part in ("button", "lamp"))
