"""A stand-in for systemctl is first on PATH throughout, so nothing is ever shut down."""

import pytest

from companion.buttons import Control, Press
from hardware import pi
from tests.programs import program
from ui.kiosk.power import SLEEP_AFTER
from ui.kiosk.screens.power import LONG_HOLD

OFF = "--no-ask-password poweroff\n"


@pytest.fixture(autouse=True)
def systemctl(monkeypatch, tmp_path):
    return program(monkeypatch, tmp_path, "systemctl")


@pytest.fixture
def backlight(monkeypatch, tmp_path):
    (tmp_path / "panel").mkdir()
    (tmp_path / "panel/bl_power").write_text("4")
    monkeypatch.setattr(pi, "BACKLIGHTS", tmp_path)
    return tmp_path / "panel/bl_power"


@pytest.fixture
def on_a_pi(backlight, kiosk, monkeypatch):
    monkeypatch.setattr(pi, "is_pi", lambda: True)
    kiosk.window.give(kiosk.kiosk.power.start)
    return kiosk


def hold(kiosk, button, seconds):
    kiosk.window.give(lambda: kiosk.kiosk.press(Press(button)))
    kiosk.wait(seconds)
    kiosk.window.give(lambda: kiosk.kiosk.press(Press(button, down=False)))
    kiosk.wait()


def test_shutting_down_from_the_screen_takes_a_hold(on_a_pi, systemctl):
    on_a_pi.tap("Settings", "Shut down", "Hold to shut down")
    assert systemctl.read_text() == ""
    on_a_pi.hold("Hold to shut down")
    assert systemctl.read_text() == OFF
    assert "Shutting down" in on_a_pi.words


def test_a_long_hold_on_undo_shuts_down_only_from_the_home_screen(on_a_pi, systemctl):
    on_a_pi.tap("Settings")
    hold(on_a_pi, Control.UNDO, LONG_HOLD + 1)
    hold(on_a_pi, Control.UNDO, LONG_HOLD - 0.1)
    on_a_pi.wait(LONG_HOLD)
    assert systemctl.read_text() == ""
    assert "New game" in on_a_pi.keys
    hold(on_a_pi, Control.UNDO, LONG_HOLD + 0.1)
    assert systemctl.read_text() == OFF


def test_a_tap_overrules_a_stuck_undo_button(on_a_pi, systemctl):
    on_a_pi.window.give(lambda: on_a_pi.kiosk.press(Press(Control.UNDO)))
    on_a_pi.wait(1)
    on_a_pi.tap("Cancel")
    on_a_pi.wait(LONG_HOLD)
    assert systemctl.read_text() == ""


def test_a_refusal_to_shut_down_is_shown(on_a_pi, monkeypatch, tmp_path):
    program(monkeypatch, tmp_path, "systemctl", "echo Access denied >&2; exit 1")
    hold(on_a_pi, Control.UNDO, LONG_HOLD + 0.1)
    assert "Access denied" in on_a_pi.words


def test_a_laptop_is_never_shut_down_or_blanked(kiosk, systemctl, monkeypatch):
    monkeypatch.setattr(pi, "is_pi", lambda: False)
    kiosk.window.give(kiosk.kiosk.power.start)
    hold(kiosk, Control.UNDO, SLEEP_AFTER + 1)
    kiosk.tap("Settings")
    assert "Shut down" not in kiosk.keys
    assert systemctl.read_text() == ""


def test_a_game_never_blanks_and_leaving_it_starts_the_wait_afresh(on_a_pi, backlight):
    on_a_pi.play()
    on_a_pi.wait(10 * SLEEP_AFTER)
    assert "Adjust" in on_a_pi.keys
    on_a_pi.clock.now += SLEEP_AFTER
    on_a_pi.window.give(on_a_pi.kiosk.go_home)
    assert "New game" in on_a_pi.keys
    assert backlight.read_text() == "0"


@pytest.mark.parametrize("waker", ["tap", Control.CONFIRM, Control.UNDO])
def test_what_wakes_the_screen_does_nothing_else(on_a_pi, backlight, systemctl, waker):
    x, y = on_a_pi.target("New game").box.centre
    on_a_pi.wait(SLEEP_AFTER + 1)
    on_a_pi.wait()
    assert (on_a_pi.keys, backlight.read_text(), on_a_pi.kiosk.lamps) == (["Wake"], "4", set())
    if waker == "tap":
        on_a_pi.down("Wake", x / 800, y / 480)
        on_a_pi.up()
    else:
        hold(on_a_pi, waker, LONG_HOLD + 1)
    assert "New game" in on_a_pi.keys
    assert (backlight.read_text(), systemctl.read_text()) == ("0", "")
