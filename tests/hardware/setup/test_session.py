import itertools
import os
import shlex
from pathlib import Path
from xml.etree import ElementTree

import pytest

from companion.errors import Refused
from hardware.setup import session
from tests.programs import displays, program


@pytest.fixture
def turns(monkeypatch, tmp_path):
    monkeypatch.setattr(session, "PAUSE", 0)
    monkeypatch.setenv("LABWC_PID", str(os.getpid()))
    displays(monkeypatch, tmp_path, HDMI_A_1="1920x1080", HDMI_A_2="", DSI_2="720x1280")
    return program(monkeypatch, tmp_path, "wlr-randr")


@pytest.fixture
def kiosk_that_crashes(monkeypatch, tmp_path, turns):
    def make(times):
        script = f'[ $(wc -l < "{tmp_path}/companion.calls") -gt {times} ] || kill -KILL $$'
        return program(monkeypatch, tmp_path, "companion", script)

    return make


def test_touch_is_tied_to_the_ribbon_display(turns, monkeypatch, tmp_path):
    started = []
    monkeypatch.setenv("XDG_RUNTIME_DIR", str(tmp_path))
    monkeypatch.setattr(os, "execvpe", lambda file, args, env: started.extend(args))
    session.start_compositor(Path("/my games/companion"))
    _, _, folder, _, command = started
    assert ElementTree.parse(Path(folder, "rc.xml")).find("touch").get("mapToOutput") == "DSI-2"
    assert shlex.split(command) == ["/my games/companion", "session", "--inside"]


@pytest.mark.parametrize(
    ("settings", "transform"),
    [("", "90"), ("rotate = 270", "270"), ('rotate = "0"', "normal"), ("rotate = 45", "90")],
)
def test_the_picture_is_turned_and_damaged_settings_are_left_for_the_kiosk_to_tell_of(
    turns, kiosk_that_crashes, tmp_path, settings, transform
):
    kiosk_that_crashes(0)
    (tmp_path / "settings.toml").write_text(settings)
    session.keep_kiosk_running(Path("companion"), tmp_path)
    assert turns.read_text() == f"--output DSI-2 --transform {transform}\n"
    assert (tmp_path / "settings.toml").read_text() == settings


def test_a_crash_is_followed_by_a_start_and_a_quit_is_not(kiosk_that_crashes, home):
    starts = kiosk_that_crashes(8)
    session.keep_kiosk_running(Path("companion"), home, itertools.count(step=session.SETTLED).__next__)
    assert len(starts.read_text().splitlines()) == 9


def test_a_kiosk_that_will_not_stay_up_hands_the_screen_back(kiosk_that_crashes, home):
    starts = kiosk_that_crashes(100)
    with pytest.raises(Refused, match="companion doctor"):
        session.keep_kiosk_running(Path("companion"), home, lambda: 0)
    assert len(starts.read_text().splitlines()) == session.MOST_FALSE_STARTS


def test_nothing_is_started_once_the_compositor_has_gone(kiosk_that_crashes, home, monkeypatch):
    starts = kiosk_that_crashes(0)
    monkeypatch.setenv("LABWC_PID", "0")
    session.keep_kiosk_running(Path("companion"), home)
    assert starts.read_text() == ""
