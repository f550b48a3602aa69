"""Which camera each role gets. A fake webcam's shade identifies it."""

import sys
from contextlib import closing
from types import SimpleNamespace

import pytest

from companion.devices import CameraRole
from companion.preferences import Preferences
from companion.settings import Settings
from hardware import pi
from hardware.cameras import CameraFaultError, CameraLost
from hardware.cameras.pool import CameraPool
from hardware.doctor import Status
from hardware.doctor.devices import try_camera
from tests.stand_ins import Picamera2

DICE, BOARD = CameraRole
TRAY_SHADE, BOARD_SHADE, OTHER_SHADE, PI_SHADE = 10, 20, 30, 0


def create_pool(source, board_source="same", bindings=None):
    pool = CameraPool(bindings=bindings)
    pool.sources = {DICE: source, BOARD: board_source}
    return pool


def read_shade(pool, role):
    """Return the shade of the camera that `role` opens, or None if it gets none."""
    try:
        with closing(pool.open_camera(role)) as camera:
            return camera.read().picture[0, 0, 0]
    except CameraLost:
        return None


def read_shades(pool):
    """The board opens first, which must not matter."""
    board_shade = read_shade(pool, BOARD)
    return read_shade(pool, DICE), board_shade


@pytest.mark.parametrize("sources", [("auto", "usb"), ("usb", "usb"), ("usb:0", "usb:1")])
@pytest.mark.parametrize("board_model", ["A", "B"])
def test_a_lost_camera_never_takes_the_others_device(usb_bus, sources, board_model):
    usb_bus.plug(board_model, 2, BOARD_SHADE)
    tray = usb_bus.plug("A", 1, TRAY_SHADE)
    pool = create_pool(*sources)
    assert read_shades(pool) == (TRAY_SHADE, BOARD_SHADE)
    usb_bus.unplug(tray)
    assert read_shades(pool) == (None, BOARD_SHADE)
    usb_bus.plug("A", 3, TRAY_SHADE)
    assert read_shades(pool) == (TRAY_SHADE, BOARD_SHADE)


def reboot(usb_bus, models, ports):
    """Return a new pool with the old one's bindings, after the cameras have come up in the other order at `ports`."""
    usb_bus.plug(models[1], 2, BOARD_SHADE)
    usb_bus.plug(models[0], 1, TRAY_SHADE)
    pool = create_pool("auto", "usb")
    assert read_shades(pool) == (TRAY_SHADE, BOARD_SHADE)
    usb_bus.unplug_all()
    usb_bus.plug(models[0], ports[0], TRAY_SHADE)
    usb_bus.plug(models[1], ports[1], BOARD_SHADE)
    return create_pool("auto", "usb", pool.bindings)


@pytest.mark.parametrize(("models", "ports"), [("AA", (1, 2)), ("AA", (4, 2)), ("AB", (2, 1)), ("AB", (4, 3))])
def test_roles_survive_a_reboot(usb_bus, models, ports):
    assert read_shades(reboot(usb_bus, models, ports)) == (TRAY_SHADE, BOARD_SHADE)


def test_identical_cameras_that_have_both_moved_are_not_guessed(usb_bus):
    assert read_shades(reboot(usb_bus, "AA", (4, 3))) == (None, None)


def test_a_chosen_camera_is_not_replaced_by_another_model(usb_bus):
    usb_bus.plug("Laptop", 1, OTHER_SHADE)
    tray = usb_bus.plug("Webcam", 2, TRAY_SHADE)
    pool = create_pool("usb:1")
    assert read_shade(pool, DICE) == TRAY_SHADE
    usb_bus.unplug(tray)
    with pytest.raises(CameraLost, match="same port, or choose another"):
        pool.open_camera(DICE)


def test_any_camera_skips_one_that_does_not_open(usb_bus):
    usb_bus.plug("A", 1, False)
    usb_bus.plug("B", 2, TRAY_SHADE)
    assert read_shade(create_pool("auto"), DICE) == TRAY_SHADE


def test_any_camera_leaves_the_pi_camera_to_the_board(usb_bus, monkeypatch):
    monkeypatch.setitem(sys.modules, "picamera2", SimpleNamespace(Picamera2=Picamera2))
    usb_bus.plug("A", 1, TRAY_SHADE)
    assert read_shades(create_pool("auto", "pi")) == (TRAY_SHADE, PI_SHADE)
    assert read_shades(create_pool("auto", "usb")) == (PI_SHADE, TRAY_SHADE)


@pytest.mark.parametrize("error", ["ModuleNotFoundError('No libcamera', name='libcamera')", "ValueError('dtype size')"])
def test_a_failed_import_is_logged_once_and_shown_with_its_reason(usb_bus, tmp_path, monkeypatch, caplog, error):
    (tmp_path / "picamera2.py").write_text(f"raise {error}")
    monkeypatch.syspath_prepend(tmp_path)
    monkeypatch.delitem(sys.modules, "picamera2")
    pool, reason = create_pool("auto"), error.split("'")[1]
    for _ in range(2):
        with pytest.raises(CameraFaultError, match=reason):
            pool.open_camera(DICE)
    assert len(caplog.records) == 1
    assert reason in caplog.text
    [check] = try_camera(None, Preferences(), Settings())
    assert (check.status, reason in check.advice, "cable" in check.advice) == (Status.FAILED, True, False)
    usb_bus.plug("A", 1, TRAY_SHADE)
    check = try_camera(None, Preferences(), Settings())[0]
    assert (check.status, reason in check.advice) == (Status.WARNING, True)


@pytest.mark.parametrize("is_pi", [False, True])
def test_a_missing_picamera2_is_a_fault_only_on_a_pi(usb_bus, monkeypatch, caplog, is_pi):
    monkeypatch.setattr(pi, "is_pi", lambda: is_pi)
    [check] = try_camera(None, Preferences(), Settings())
    assert (check.status, bool(caplog.records)) == ((Status.FAILED, True) if is_pi else (Status.ABSENT, False))
