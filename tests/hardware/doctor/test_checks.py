import shutil
from types import SimpleNamespace

import cv2
import pytest

from companion.buttons import Control, Press
from companion.devices import Region
from companion.settings import Wiring
from hardware import display, pi
from hardware.cameras import Frame
from hardware.doctor import Status, machine
from hardware.doctor.buttons import PATIENCE, STUCK, Trial
from hardware.doctor.camera import check_view
from hardware.vision.reader import DiceReader
from hardware.vision.training.scenes import Die
from hardware.vision.training.tray import Studio
from tests.driver import Clock
from tests.programs import program


def tray(size=40, dice=2, light=1):
    studio = Studio(1, side=360, size=size)
    return studio.picture([Die(pose, studio.pip_dice(), 3) for pose in studio.scatter(dice)], light=light)


def faults(picture, rate=30, region=None):
    first, last = Frame(picture, 0, 0), Frame(picture, 1, rate)
    checks = check_view(first, last, region or Region(), DiceReader().read(picture))
    return {check.name: check.status for check in checks if check.status is not Status.OK}


def test_a_good_view_passes_even_with_pure_white_dice():
    assert faults(tray()) == faults(tray(light=1.5)) == {}


def test_each_fault_of_a_view_is_told_apart():
    assert faults(tray(), rate=8) == {"frame rate": Status.WARNING}
    assert faults(tray(), rate=3) == {"frame rate": Status.FAILED}
    assert faults(cv2.GaussianBlur(tray(), (0, 0), 3)) == {"focus": Status.WARNING}
    assert faults(tray(light=0.2)) == {"exposure": Status.WARNING}
    assert faults(tray(light=8))["exposure"] is Status.FAILED
    assert faults(tray(size=19)) == {"die size": Status.FAILED}
    assert faults(tray(dice=0)) == {"focus": Status.UNTESTED, "die size": Status.UNTESTED}


def test_glare_counts_only_inside_the_tray():
    picture = tray()
    picture[:14] = 255
    assert faults(picture) == {"glare": Status.WARNING}
    assert faults(picture, region=Region(top=0.05)) == {}


@pytest.mark.parametrize(
    ("script", "status", "told"),
    [
        ("echo throttled=0x0", Status.OK, "No under-voltage"),
        ("echo throttled=0x50005", Status.FAILED, "official supply"),
        ("echo throttled=0x50000", Status.WARNING, "dipped"),
        ("echo throttled=0x80000", Status.WARNING, "fan"),
        ("echo no access; exit 255", Status.UNTESTED, "no access"),
    ],
)
def test_the_supply_is_judged_by_the_firmwares_flags(monkeypatch, tmp_path, script, status, told):
    monkeypatch.setattr(pi, "is_pi", lambda: True)
    program(monkeypatch, tmp_path, "vcgencmd", script)
    check = machine.check_power()
    assert check.status is status
    assert told in check.advice


@pytest.mark.parametrize(("free", "status"), [(2000, Status.OK), (300, Status.WARNING), (10, Status.FAILED)])
def test_a_filling_card_is_noticed_and_the_trial_leaves_nothing(monkeypatch, home, free, status):
    monkeypatch.setattr(shutil, "disk_usage", lambda path: SimpleNamespace(free=free * 1_000_000))
    assert machine.check_storage(home).status is status
    assert not list(home.iterdir())


def test_a_pi_needs_a_display_that_is_large_enough_and_on_its_side(monkeypatch):
    monkeypatch.setattr(pi, "is_pi", lambda: True)
    found = [machine.check_display(size).status for size in (None, (720, 1280), (480, 320), (800, 480))]
    assert found == [Status.FAILED, Status.WARNING, Status.WARNING, Status.OK]


@pytest.mark.parametrize(("properties", "status"), [("2", Status.OK), ("5", Status.ABSENT)])
def test_a_touchscreen_is_told_from_a_touchpad(monkeypatch, tmp_path, properties, status):
    (tmp_path / "input0").mkdir()
    (tmp_path / "input0/properties").write_text(f"{properties}\n")
    monkeypatch.setattr(display, "INPUTS", tmp_path)
    assert machine.check_touch().status is status


def test_a_trial_names_each_wiring_fault_and_its_pin():
    clock, wiring = Clock(), {Control.NEXT: Wiring(6, 16), 0: Wiring(17, 18), 1: Wiring(27), 2: Wiring(22)}
    trial = Trial([*wiring, 3, 4], wiring, clock)

    def click(button):
        trial.hear(Press(button))
        trial.hear(Press(button, down=False))

    def wait(seconds):
        clock.now += seconds
        trial.tick()

    trial.hear(Press(Control.CONFIRM, down=False))
    click(Control.NEXT)
    trial.lamp_is_dark()
    click(0)
    click(2)
    wait(PATIENCE)
    trial.hear(Press(3))
    wait(STUCK)
    trial.skip()
    assert trial.asked is None
    assert [(each.name, each.status, each.advice[:40]) for checks in trial.found.values() for each in checks] == [
        ("next button", "ok", "It works."),
        ("next lamp", "ok", "It lights."),
        ("red button", "ok", "It works."),
        ("red lamp", "failed", "It stays dark. Check its wire to GPIO 18"),
        ("yellow button", "failed", "It came as Blue. Move its wire, or assig"),
        ("blue button", "failed", "No press came. Check its wires to GPIO 2"),
        ("green button", "failed", "Green stays down. Wire a switch by its C"),
        ("orange button", "absent", "It was skipped."),
    ]


def test_with_a_console_on_a_pi_a_fault_may_be_at_either():
    now = 0
    trial = Trial([0], {0: Wiring(17)}, lambda: now, console=True)
    assert trial.has_lamp
    trial.lamp_is_dark()
    now = PATIENCE
    trial.tick()
    button, lamp = (check.advice for check in trial.found[0])
    assert "to the console or GPIO 17 and" in button
    assert "to the console, and" in lamp
