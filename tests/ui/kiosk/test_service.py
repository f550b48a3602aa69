import pytest
from gpiozero import Device
from gpiozero.pins.mock import MockFactory

from companion.buttons import Control
from companion.devices import Region
from companion.settings import Wiring, look_at_settings
from hardware.display import OURS
from hardware.doctor.buttons import PATIENCE
from tests.programs import displays, program
from tests.throws import RenderedTray
from tests.ui.kiosk.test_look import check
from ui.kiosk.screens.buttons import ButtonsScreen
from ui.kiosk.screens.service import TOPICS

MINE = "# My box\n[buttons]\nconfirm = { pin = 5, lamp = 12 } # big\nred = { pin = 17, lamp = 18 }\n"


@pytest.fixture
def wired(start_kiosk, home, monkeypatch, qtbot):
    home.mkdir()
    (home / "settings.toml").write_text(MINE)
    monkeypatch.setenv("GPIOZERO_PIN_FACTORY", "mock")
    monkeypatch.setattr(Device, "pin_factory", MockFactory())
    kiosk, heard = start_kiosk(), []
    kiosk.pins = Device.pin_factory
    kiosk.kiosk.devices.wire(kiosk.kiosk.settings.wiring, None)
    kiosk.kiosk.devices.pressed.connect(heard.append)

    def click(pin):
        for drive in (kiosk.pins.pin(pin).drive_low, kiosk.pins.pin(pin).drive_high):
            heard.clear()
            drive()
            qtbot.waitUntil(lambda: bool(heard))
        qtbot.wait(1)
        kiosk.wait()

    kiosk.click = click
    return kiosk


def back_at_the_buttons(kiosk, qtbot):
    qtbot.waitUntil(lambda: isinstance(kiosk.kiosk.top, ButtonsScreen))
    kiosk.wait()


@pytest.mark.parametrize("size", [(800, 480), (1280, 720)])
def test_every_topic_fits_and_the_display_is_measured(start_kiosk, size):
    kiosk = start_kiosk(size=size)
    kiosk.tap("Settings", "Self-test")
    assert "The picture is {}x{}.".format(*size) in kiosk.words
    for topic in TOPICS:
        kiosk.tap(topic)
        check(kiosk)


def test_the_camera_is_judged_live_and_a_trial_throw_is_no_move(kiosk, qtbot):
    tray = RenderedTray()
    kiosk.play()
    before = kiosk.log
    kiosk.kiosk.devices.watch(lambda: tray, Region())
    kiosk.tap("Menu", "Settings", "Self-test", "Camera")
    qtbot.waitUntil(lambda: "Put a die in the tray" in kiosk.words, timeout=30_000)
    tray.throw(4)
    qtbot.waitUntil(lambda: "pixels wide; 24 are enough" in kiosk.words, timeout=30_000)
    check(kiosk)
    kiosk.tap("Back")
    assert not kiosk.kiosk.devices.watcher.previewing
    assert kiosk.log == before


def test_the_screen_is_turned_over_and_stays_so(kiosk, monkeypatch, tmp_path, home):
    monkeypatch.setenv(OURS, "DSI-1")
    displays(monkeypatch, tmp_path, DSI_1="720x1280")
    turns = program(monkeypatch, tmp_path, "wlr-randr")
    kiosk.tap("Settings", "Self-test", "Turn the screen over")
    assert turns.read_text() == "--output DSI-1 --transform 270\n"
    assert look_at_settings(home).rotate == 270


def test_each_lamp_is_lit_alone_and_a_fault_is_reported_with_its_pin(wired, qtbot):
    wired.tap("Settings", "Self-test", "Buttons", "Try and assign the buttons", "Try them all")
    assert (wired.pins.pin(12).state, wired.pins.pin(18).state) == (True, False)
    wired.click(5)
    assert (wired.pins.pin(12).state, wired.pins.pin(18).state) == (False, True)
    wired.tap("Its lamp is dark")
    check(wired)
    wired.click(17)
    back_at_the_buttons(wired, qtbot)
    wired.tap("Back")
    assert "It stays dark. Check its wire to GPIO 18" in wired.words


def test_a_button_is_assigned_by_pressing_it_and_works_at_once(wired, qtbot, home):
    wired.tap("Settings", "Buttons and keys", "Assign undo")
    check(wired)
    wired.pins.pin(18).drive_low()
    back_at_the_buttons(wired, qtbot)
    assert look_at_settings(home).wiring == {Control.CONFIRM: Wiring(5, 12), 0: Wiring(17), Control.UNDO: Wiring(18)}
    assert (home / "settings.toml").read_text().startswith(MINE[: MINE.index("red")])
    check(wired)
    wired.click(18)
    assert "Self-test" in wired.keys


def test_with_no_press_nothing_changes_and_the_buttons_come_back(wired, qtbot, home):
    wired.tap("Settings", "Buttons and keys", "Assign red")
    wired.wait(PATIENCE)
    back_at_the_buttons(wired, qtbot)
    assert (home / "settings.toml").read_text() == MINE
    wired.click(5)
    assert "Press Confirm" in wired.words


def test_a_second_press_of_confirm_is_not_taken_for_the_answer(wired, qtbot, home):
    wired.tap("Settings", "Buttons and keys")
    wired.tap("Assign red", wait=False)
    with qtbot.waitSignal(wired.kiosk.devices.posted):
        wired.pins.pin(5).drive_low()
    qtbot.wait(1)
    assert "Press the button for Red" in wired.words
    assert (home / "settings.toml").read_text() == MINE


def test_a_button_can_be_left_with_no_pin(wired, home):
    wired.tap("Settings", "Buttons and keys", "Assign red")
    wired.hold("Hold to leave it with no pin")
    assert list(look_at_settings(home).buttons) == ["confirm"]
