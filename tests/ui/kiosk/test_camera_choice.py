"""Choosing cameras by their previews. A fake webcam's shade identifies it."""

import re

import pytest

from hardware import pi, watcher
from hardware.cameras import assignment
from ui.kiosk.app import connect_devices


@pytest.fixture
def boot(start_kiosk, usb_bus, monkeypatch):
    """Returns a new kiosk with its cameras open, after closing the previous one."""
    monkeypatch.setattr(watcher, "RETRY", 0.02)
    monkeypatch.setattr(assignment, "_LIVE_SOURCE", re.compile(f"{assignment._LIVE_SOURCE.pattern}|.*/dev/v4l/.+"))
    monkeypatch.setattr("ui.kiosk.devices.Devices.sound", lambda *_: None)
    drivers = []

    def boot_kiosk(camera=None):
        if drivers:
            drivers[-1].window.close()
        drivers.append(driver := start_kiosk())
        driver.window.give(lambda: connect_devices(driver.kiosk, camera))
        return driver

    return boot_kiosk


def wait_for_shades(qtbot, kiosk, *expected):
    """Wait until the dice camera and the board camera show the `expected` shades."""

    def get_shades():
        watchers = kiosk.kiosk.devices.watcher, kiosk.kiosk.devices.board_watcher
        frames = [camera_watcher and camera_watcher.latest for camera_watcher in watchers]
        return tuple(frame and frame.picture[0, 0, 0] for frame in frames)

    qtbot.waitUntil(lambda: get_shades() == expected, timeout=20_000)
    qtbot.wait(1)


def test_cameras_are_chosen_by_preview_and_keep_their_roles_after_a_reboot(boot, usb_bus, qtbot):
    usb_bus.plug("Twin", 2, 90)
    usb_bus.plug("Twin", 1, 40)
    kiosk = boot()
    kiosk.tap("Settings", "Camera", "Camera: USB camera 2")
    qtbot.waitUntil(lambda: kiosk.kiosk.preview is not None and kiosk.kiosk.preview.rgb[0] == 90, timeout=20_000)
    kiosk.tap("The board", "Sky Islands")
    assert "Board camera: USB camera 2" not in kiosk.keys
    kiosk.tap("Board camera: USB camera 1")
    wait_for_shades(qtbot, kiosk, 90, 40)

    usb_bus.unplug_all()
    usb_bus.plug("Twin", 1, 40)
    usb_bus.plug("Twin", 2, 90)
    wait_for_shades(qtbot, boot(), 90, 40)


def test_giving_the_dice_the_boards_camera_swaps_the_roles(boot, usb_bus, qtbot):
    usb_bus.plug("A", 1, 40)
    usb_bus.plug("B", 2, 90)
    kiosk = boot()
    kiosk.tap("Settings", "Camera", "The board", "Sky Islands", "Board camera: USB camera 2", "Done")
    wait_for_shades(qtbot, kiosk, 40, 90)
    kiosk.tap("Camera", "Camera: USB camera 2")
    wait_for_shades(qtbot, kiosk, 90, 40)


def test_a_camera_from_the_command_line_is_not_remembered(boot, usb_bus, qtbot):
    usb_bus.plug("A", 1, 40)
    usb_bus.plug("B", 2, 90)
    kiosk = boot("usb:1")
    wait_for_shades(qtbot, kiosk, 90, 90)
    assert kiosk.kiosk.preferences.camera_bindings == {}


def test_the_screens_give_the_reason_why_picamera2_cannot_be_loaded(boot, qtbot, monkeypatch):
    monkeypatch.setattr(pi, "is_pi", lambda: True)
    monkeypatch.setattr(pi, "has_pins", lambda: False)
    monkeypatch.setattr(pi, "set_backlight", lambda on: None)
    kiosk = boot()
    kiosk.tap("Settings", "Camera")
    qtbot.waitUntil(lambda: "Picamera2 cannot be loaded (ModuleNotFoundError" in kiosk.words, timeout=20_000)
    kiosk.tap("Done", "Self-test", "Camera")
    assert "Picamera2 cannot be loaded (ModuleNotFoundError" in kiosk.words
