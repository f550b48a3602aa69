"""Against a stand-in with the signatures and the failures of Picamera2 0.3.38."""

import os
import sys
import types

import pytest

from companion.settings import Settings
from hardware.cameras import CameraLost, mains
from tests.stand_ins import RIBBON, WEBCAM, Picamera2


@pytest.fixture
def picamera2(monkeypatch):
    class Attached(Picamera2):
        pass

    monkeypatch.setitem(sys.modules, "picamera2", types.SimpleNamespace(Picamera2=Attached))
    return Attached


def test_auto_prefers_the_ribbon_camera_and_gets_fresh_whole_views_in_bgr(picamera2, open_camera):
    picture = open_camera("auto").read().picture
    assert picture.shape == (720, 1280, 3)
    assert tuple(picture[0, 0]) == (0, 0, 255)
    assert picamera2.opened.info is RIBBON
    assert picamera2.opened.config["sensor"]["output_size"] == (2304, 1296)
    assert not picamera2.opened.config["queue"]


def test_a_module_2_has_no_autofocus_and_keeps_its_proportions(picamera2, open_camera):
    picamera2.sensor_resolution, picamera2.camera_controls = (3280, 2464), {}
    assert open_camera("pi").read().picture.shape == (960, 1280, 3)


def test_a_stalled_camera_is_lost_and_can_be_closed(picamera2, open_camera):
    camera = open_camera("pi")
    picamera2.stalled = True
    with pytest.raises(CameraLost):
        camera.read()
    camera.close()
    assert not picamera2.opened.is_open


@pytest.mark.parametrize(("name", "value"), [("attached", (WEBCAM,)), ("busy", True)])
def test_no_usable_ribbon_camera_is_a_lost_camera(picamera2, open_camera, name, value):
    setattr(picamera2, name, value)
    with pytest.raises(CameraLost):
        open_camera("pi")


@pytest.mark.parametrize("platform", [None, "wayland"])
def test_importing_picamera2_leaves_qt_its_platform(tmp_path, monkeypatch, open_camera, platform):
    (tmp_path / "picamera2.py").write_text("import os\nos.environ['QT_QPA_PLATFORM'] = 'xcb'\nraise ImportError")
    monkeypatch.syspath_prepend(tmp_path)
    monkeypatch.setattr(os, "environ", {"QT_QPA_PLATFORM": platform} if platform else {})
    with pytest.raises(CameraLost):
        open_camera("pi")
    assert os.environ.get("QT_QPA_PLATFORM") == platform


def test_frames_that_were_not_captured_count_towards_the_frame_rate(picamera2, open_camera):
    picamera2.skipped_frame_count = 5
    camera = open_camera("pi")
    assert [camera.read().number for _ in range(3)] == [0, 6, 12]


@pytest.mark.parametrize(("mains_hz", "period_us"), [(50, 10_000), (60, 8333)])
def test_exposure_times_are_whole_periods_of_the_lamps_flicker(picamera2, open_camera, mains_hz, period_us):
    exposure = open_camera("pi", mains_hz).read().exposure
    controls = picamera2.opened.controls
    assert (controls["AeFlickerMode"], controls["AeFlickerPeriod"]) == (1, period_us)
    for total_us in (12_000, 27_000, 100_000, 450_000):
        exposure.set_total_us(total_us)
        time_us, gain = (picamera2.opened.controls[name] for name in ("ExposureTime", "AnalogueGain"))
        assert time_us / period_us == pytest.approx(round(time_us / period_us), abs=0.001)
        assert time_us * gain == pytest.approx(total_us, rel=0.001)


@pytest.mark.parametrize(("total_us", "expected"), [(1, (26, 1.123)), (2246, (2000, 1.123)), (1e9, (30_000, 16))])
def test_exposure_stays_within_the_sensors_limits_and_one_frame(picamera2, open_camera, total_us, expected):
    open_camera("pi").read().exposure.set_total_us(total_us)
    controls = picamera2.opened.controls
    assert (controls["ExposureTime"], controls["AnalogueGain"]) == pytest.approx(expected)


@pytest.mark.parametrize(
    ("zone", "setting", "expected"),
    [
        ("Europe/London", "auto", 50),
        ("America/Chicago", "auto", 60),
        ("America/Argentina/Cordoba", "auto", 50),
        ("Asia/Tokyo", 60, 60),
        ("America/Chicago", "50", 50),
    ],
)
def test_the_mains_frequency_is_the_setting_or_the_time_zones(tmp_path, monkeypatch, zone, setting, expected):
    (tmp_path / "localtime").symlink_to(tmp_path / "zoneinfo" / zone)
    monkeypatch.setattr(mains, "LOCALTIME", tmp_path / "localtime")
    assert mains.get_mains_hz(Settings(mains_hz=setting)) == expected
