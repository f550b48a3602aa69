import json
import platform
import zipfile

import pytest
from PyQt6.QtCore import QLockFile
from typer.testing import CliRunner

from companion.errors import BadFile
from companion.preferences import Preferences
from hardware import pi
from hardware.doctor import machine
from tests.fake_portaudio import HDMI, USB_SPEAKER, install_fake_portaudio
from tests.programs import displays, program
from ui import bench
from ui.cli.commands import app
from ui.report.contents import LOG_NAMES


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    """A Pi whose data directory, speaker and kernel are named after its owner."""
    data_directory = tmp_path / "zelda" / "data"
    monkeypatch.setenv("COMPANION_HOME", str(data_directory))
    for name in ("DISPLAY", "WAYLAND_DISPLAY"):
        monkeypatch.delenv(name, raising=False)
    displays(monkeypatch, tmp_path, DSI_1="800x480")
    program(monkeypatch, tmp_path, "vcgencmd", "echo 'no access for zelda' >&2; exit 1")
    install_fake_portaudio(monkeypatch, tmp_path, HDMI, USB_SPEAKER._replace(name="Zelda's speaker"))
    monkeypatch.setattr(pi, "has_pins", lambda: False)
    monkeypatch.setattr(platform, "release", lambda: "6.12.47+rpt-rpi-2712-zelda")
    Preferences(camera="off", names={0: "Zelda"}).save(data_directory)
    return data_directory


@pytest.fixture
def measured_steps(monkeypatch):
    """Skips the measurements, and records which were requested."""
    steps = []
    monkeypatch.setattr(bench, "measure_short_step", lambda step, data_directory: steps.append(step) or {})
    return steps


def run_doctor(path, *arguments):
    return CliRunner().invoke(app, ["doctor", "--report", str(path), *arguments], catch_exceptions=False)


def read_report(path):
    with zipfile.ZipFile(path) as archive:
        return {name: archive.read(name).decode() for name in archive.namelist()}


def test_a_report_beside_a_running_kiosk_has_every_part_and_nothing_private(home, tmp_path):
    (home / "settings.toml").write_text("zelda = ")
    for name in LOG_NAMES:
        (home / name).write_bytes(b"2027-01-05 19:04:11,250 root Zelda\n\xff\x00zelda\nKeyError: 'Zelda'\n")
    lock = QLockFile(str(home / "kiosk.lock"))
    assert lock.tryLock()
    files_before = set(home.iterdir())
    result = run_doctor(tmp_path / "report.zip", "--json")

    printed = json.loads(result.stdout)
    assert list(printed) == ["checks"]
    assert all(list(check) == ["name", "status", "advice"] for check in printed["checks"])
    assert "Zelda's speaker" in result.stdout
    assert str(tmp_path / "report.zip") in result.stderr
    assert result.exit_code == 1

    report = read_report(tmp_path / "report.zip")
    assert report.keys() == {"versions.json", "checks.json", "timings.json", *LOG_NAMES}
    assert "zelda" not in str(report).lower()
    assert tmp_path.name not in str(report)
    assert all("KeyError: <removed>" in report[name] for name in LOG_NAMES)
    checks = json.loads(report["checks.json"])["checks"]
    assert [(check["name"], check["status"]) for check in checks] == [
        (check["name"], check["status"]) for check in printed["checks"]
    ]
    assert "Sound goes to the USB output “<removed>”" in report["checks.json"]
    versions = json.loads(report["versions.json"])
    assert (versions["pi_model"], versions["kernel"]) == ("Raspberry Pi 5 Model B Rev 1.0", "6.12.47+rpt-rpi-2712")
    assert versions["python"] == platform.python_version()
    assert all([versions["product"], versions["os"], versions["libraries"]["onnxruntime"]])
    timings = json.loads(report["timings.json"])
    assert all(timings[key] > 0 for key in ("start_ms", "tap_p99_ms", "dice_ms", "board_ms"))
    assert set(home.iterdir()) == files_before


def test_an_earlier_report_is_replaced(tmp_path, home, measured_steps):
    path = tmp_path / "output" / "report.zip"
    path.parent.mkdir()
    run_doctor(path)
    (home / "session.log").write_text("The kiosk ended with status 1.")
    run_doctor(path)
    assert read_report(path)["session.log"] == "The kiosk ended with status 1.\n"
    assert list(path.parent.iterdir()) == [path]


@pytest.mark.parametrize("kind", ["text", "empty", "zip", "link"])
def test_another_file_is_left_alone(tmp_path, measured_steps, kind):
    path = tmp_path / "report.zip"
    if kind == "link":
        path.symlink_to(tmp_path / "notes.txt")
    if kind == "zip":
        with zipfile.ZipFile(path, "w") as archive:
            archive.writestr("versions.json", "{}")
    else:
        path.write_text("" if kind == "empty" else "notes")
    content_before = path.read_bytes()
    with pytest.raises(BadFile, match="is not an earlier report"):
        run_doctor(path)
    assert (path.read_bytes(), measured_steps) == (content_before, [])


@pytest.mark.parametrize("name", ["absent/report.zip", "model/report.zip", "zelda", "x" * 300])
def test_an_unwritable_path_is_refused_before_any_check(tmp_path, measured_steps, monkeypatch, name):
    monkeypatch.setattr(machine, "check_touch", lambda: pytest.fail("the checks ran"))
    with pytest.raises(BadFile, match=r"cannot be written|not an earlier report"):
        run_doctor(tmp_path / name)
    assert measured_steps == []


def test_a_crashed_check_and_an_unreadable_log_still_give_a_report(tmp_path, home, measured_steps, monkeypatch):
    monkeypatch.setattr(machine, "check_power", lambda: {}["Zelda"])
    (home / "session.log").mkdir()
    assert run_doctor(tmp_path / "report.zip").exit_code == 1
    report = read_report(tmp_path / "report.zip")
    assert "KeyError: <removed>" in report["errors.log"]
    assert "IsADirectoryError" in report["errors.log"]
    assert '"storage"' in report["checks.json"]


@pytest.mark.parametrize(
    ("source", "expected"),
    [
        ("import os; os._exit(1)", "terminated abruptly"),
        ("import time; time.sleep(600)", "terminated abruptly"),
        ("raise ImportError('libgomp.so.1: cannot open shared object file: zelda')", "ImportError: libgomp.so.1"),
    ],
)
def test_a_library_that_fails_during_the_timings_is_reported(tmp_path, monkeypatch, source, expected):
    (tmp_path / "libraries").mkdir()
    (tmp_path / "libraries" / "cv2.py").write_text(source)
    monkeypatch.syspath_prepend(tmp_path / "libraries")
    monkeypatch.setattr(bench, "SHORT_STEPS", [("filming", "film")])
    if "sleep" in source:
        monkeypatch.setattr(bench, "SHORT_STEP_TIMEOUT_SECONDS", 0.5)
    run_doctor(tmp_path / "report.zip")
    assert expected in read_report(tmp_path / "report.zip")["errors.log"]
