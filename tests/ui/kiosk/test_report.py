import threading
import zipfile

import pytest

from tests.programs import program
from tests.ui.kiosk.test_look import check
from tests.ui.kiosk.test_printing import listing
from ui.printing import delivery


@pytest.fixture(autouse=True)
def no_stick(monkeypatch, tmp_path):
    program(monkeypatch, tmp_path, "lsblk", "exit 1")
    monkeypatch.setattr(delivery, "STICK_FOLDERS", (str(tmp_path / "media"),))


@pytest.fixture
def can_finish(monkeypatch):
    """Replaces the slow work with a wait for this event, which starts set."""
    event = threading.Event()
    event.set()
    monkeypatch.setattr(delivery, "make_report", lambda checks, path: event.wait(20) and path.write_bytes(b"PK"))
    return event


def save_report(kiosk, qtbot, expected_text):
    kiosk.tap("Settings", "Self-test", "Report", "Save the report")
    qtbot.waitUntil(lambda: expected_text in kiosk.words, timeout=240_000)
    check(kiosk)


def test_with_no_stick_the_report_goes_to_the_data_directory(kiosk, qtbot, home):
    save_report(kiosk, qtbot, "The report is saved as")
    (path,) = (home / "reports").iterdir()
    assert str(path) in kiosk.words
    with zipfile.ZipFile(path) as archive:
        assert sorted(archive.namelist()) == ["checks.json", "timings.json", "versions.json"]
        assert b"The picture is 800x480." in archive.read("checks.json")
        assert str(home).encode() not in archive.read("checks.json")


def test_a_stick_gets_the_report(kiosk, qtbot, home, tmp_path, monkeypatch, can_finish):
    stick_directory = tmp_path / "media" / "STICK"
    program(monkeypatch, tmp_path, "lsblk", f"echo '{listing(('vfat', str(stick_directory)))}'")
    save_report(kiosk, qtbot, "is on the USB stick")
    (path,) = stick_directory.iterdir()
    assert path.name in kiosk.words
    assert not (home / "reports").exists()


def test_a_stick_that_cannot_be_mounted_loses_nothing(kiosk, qtbot, home, tmp_path, monkeypatch, can_finish):
    program(monkeypatch, tmp_path, "lsblk", f"echo '{listing(('vfat', None))}'")
    program(monkeypatch, tmp_path, "udisksctl", "echo 'Not authorized' >&2; exit 1")
    save_report(kiosk, qtbot, "but not on the USB stick. Not authorized")
    assert [path.read_bytes() for path in (home / "reports").iterdir()] == [b"PK"]


def test_an_unwritable_data_directory_asks_for_a_stick(kiosk, qtbot, home, can_finish):
    (home / "reports").touch()
    save_report(kiosk, qtbot, "Plug in a USB stick, and try again.")
    assert "Save the report" in kiosk.keys


def test_the_screen_stays_live_and_gives_the_path_wherever_the_user_has_gone(kiosk, qtbot, can_finish):
    can_finish.clear()
    save_report(kiosk, qtbot, "making the report")
    kiosk.tap("Close", "Report")
    assert "Save the report" not in kiosk.keys
    kiosk.tap("Close", "Back")
    can_finish.set()
    qtbot.waitUntil(lambda: "The report is saved as" in kiosk.words)
