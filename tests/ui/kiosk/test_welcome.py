"""The first start."""

import os
import subprocess
import sys

import pytest
from gpiozero import Device
from gpiozero.pins.mock import MockFactory
from PyQt6.QtCore import Qt

from companion.devices import Region, Tray
from companion.settings import look_at_settings
from hardware import pi
from hardware.display import OURS
from hardware.doctor.buttons import PATIENCE
from tests.programs import displays, program
from tests.throws import RenderedTray
from tests.ui.kiosk.test_look import check
from ui.kiosk.app import connect_devices, greet
from ui.kiosk.screens.welcome import Welcome

SIZES = [(800, 480), (1280, 720)]
LEAVE = "Leave the guide"

# The real program, which says what is on its screen and quits.
FIRST_SCREEN = """
import sys
from ui.kiosk import app
app.connect_devices = lambda kiosk, *cameras: (print(type(kiosk.top).__name__), kiosk.quit())
app.start_demo = lambda kiosk, game: None
app.run(None, demo=sys.argv[1])
"""


@pytest.fixture
def start(start_kiosk):
    def greeted(**options):
        kiosk = start_kiosk(**options)
        kiosk.window.give(lambda: greet(kiosk.kiosk))
        kiosk.wait()
        return kiosk

    return greeted


def gold(kiosk):
    check(kiosk)
    return kiosk.kiosk.controls.focus.key


def test_the_program_opens_it_once_and_never_for_a_demo():
    def first_screen(demo):
        command = [sys.executable, "-c", FIRST_SCREEN, demo]
        return subprocess.check_output(
            command, text=True, env=os.environ | {"QT_QPA_PLATFORM": "offscreen"}, timeout=60
        )

    assert [first_screen(demo).strip() for demo in ("skies", "", "")] == ["Home", "Welcome", "Home"]


@pytest.mark.parametrize("size", SIZES)
def test_with_no_hardware_it_says_that_touch_will_do_and_one_tap_leaves(start, size):
    kiosk = start(size=size)
    assert "Touch alone plays every game" in kiosk.words
    assert gold(kiosk) == LEAVE
    kiosk.tap(LEAVE)
    assert "New game" in kiosk.keys


def test_a_volume_chosen_in_a_demo_does_not_cost_a_newcomer_the_guide(start_kiosk, start):
    start_kiosk().kiosk.remember(volume=2)
    assert isinstance(start().kiosk.top, Welcome)


@pytest.mark.parametrize("path", ["preferences.json", "saves/finished/skies.save"])
def test_someone_who_upgrades_is_not_shown_it_but_finds_it_in_settings(start, home, path):
    (home / path).parent.mkdir(parents=True)
    (home / path).write_text('{"camera": "off"}')
    kiosk = start()
    kiosk.tap("Settings")
    check(kiosk)
    kiosk.tap("Welcome guide", LEAVE)
    assert "Self-test" in kiosk.keys


def test_a_complaint_is_read_first(start, home):
    home.mkdir()
    (home / "settings.toml").write_text("rotate = 45")
    kiosk = start()
    assert "settings.toml" in kiosk.words
    kiosk.tap("OK")
    assert isinstance(kiosk.kiosk.top, Welcome)


@pytest.mark.parametrize("size", SIZES)
def test_the_gold_button_leads_through_what_is_plugged_in(start, qtbot, monkeypatch, size):
    monkeypatch.setenv("GPIOZERO_PIN_FACTORY", "mock")
    monkeypatch.setattr(Device, "pin_factory", MockFactory())
    kiosk, tray = start(size=size), RenderedTray()
    kiosk.kiosk.devices.wire(kiosk.kiosk.settings.wiring, None)
    kiosk.kiosk.devices.watch(lambda: tray, Region())
    qtbot.waitUntil(lambda: kiosk.kiosk.tray is not Tray.NO_CAMERA, timeout=30_000)
    assert "Skip" in kiosk.words
    kiosk.tap(gold(kiosk))
    qtbot.waitUntil(lambda: "Tray" in kiosk.keys, timeout=30_000)
    kiosk.down("Tray", 0.2, 0.2)
    kiosk.up(kiosk.point("Tray", 0.8, 0.8))
    kiosk.tap("Done")
    assert "The tray is marked" in kiosk.words
    kiosk.tap(gold(kiosk), "Sky Islands", "Done")
    kiosk.tap(gold(kiosk), "Try them all")
    kiosk.wait(PATIENCE)
    kiosk.wait()
    kiosk.wait()
    kiosk.tap("Close", "Back")
    assert "Something needs mending" in kiosk.words
    assert gold(kiosk) == LEAVE


def test_undo_skips_it(start):
    kiosk = start()
    kiosk.key(Qt.Key.Key_Escape)
    assert "New game" in kiosk.keys


def test_it_leads_to_the_demo_and_to_printing(start):
    kiosk = start()
    kiosk.tap("Print a set")
    assert "Make the PDF" in kiosk.keys
    kiosk.tap("Back", "Demo")
    assert "Watch bots play" in kiosk.words


def test_in_a_game_it_offers_no_demo_and_leads_back_to_the_game(kiosk):
    kiosk.play()
    kiosk.tap("Menu", "Settings", "Welcome guide")
    assert "Demo" not in kiosk.keys
    kiosk.tap(LEAVE, "Back")
    assert kiosk.kiosk.top is kiosk.kiosk.playing


def test_a_screen_that_is_upside_down_is_turned_over_there(start, monkeypatch, tmp_path, home):
    monkeypatch.setenv(OURS, "DSI-1")
    displays(monkeypatch, tmp_path, DSI_1="720x1280")
    program(monkeypatch, tmp_path, "wlr-randr")
    kiosk = start()
    check(kiosk)
    kiosk.tap("Turn the screen over")
    assert look_at_settings(home).rotate == 270


def test_pins_that_cannot_be_used_are_named_and_the_rest_starts(start, monkeypatch):
    def refuse():
        raise OSError("no GPIO chip")

    kiosk = start()
    monkeypatch.setattr(pi, "has_pins", lambda: True)
    monkeypatch.setattr(pi, "pins", refuse)
    monkeypatch.setitem(sys.modules, "sounddevice", None)
    kiosk.window.give(lambda: connect_devices(kiosk.kiosk, "off"))
    assert "The buttons cannot be used (no GPIO chip)" in kiosk.words
    assert kiosk.kiosk.devices.speaker
    kiosk.wait()
    kiosk.tap("OK")
    assert "Something needs mending" in kiosk.words
