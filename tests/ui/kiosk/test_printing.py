import json

import pytest

from tests.programs import program
from ui.kiosk.screens.printing import PrintScreen
from ui.printing import delivery


def listing(*partitions, tran="usb"):
    children = [
        {"path": f"/dev/sdz{n}", "fstype": kind, "mountpoint": at} for n, (kind, at) in enumerate(partitions, 1)
    ]
    return json.dumps({"blockdevices": [{"path": "/dev/sdz", "tran": tran, "children": children}]})


@pytest.fixture
def system(monkeypatch, tmp_path):
    """Stands in for a system program. To begin with there is no stick and no printer."""

    def stand_in(name, script=""):
        return program(monkeypatch, tmp_path, name, script)

    for name in ("lsblk", "udisksctl", "lpstat", "lp"):
        stand_in(name, "exit 1")
    monkeypatch.setattr(delivery, "STICK_FOLDERS", (str(tmp_path / "media"),))
    return stand_in


@pytest.fixture
def quick(monkeypatch):
    """Skips the drawing."""

    def make(game, paper, folder):
        folder.mkdir(parents=True, exist_ok=True)
        (folder / f"{game}-{paper}.pdf").write_bytes(b"%PDF")
        return folder / f"{game}-{paper}.pdf"

    monkeypatch.setattr(delivery, "make", make)


@pytest.fixture
def tap(kiosk, qtbot, system):
    """Opens the screen; the result taps some buttons and waits for their work to end."""
    screen = PrintScreen(kiosk.kiosk)
    kiosk.window.give(lambda: kiosk.kiosk.open(screen))
    kiosk.wait()

    def tap_and_wait(*keys):
        kiosk.tap(*keys)
        qtbot.waitUntil(lambda: not screen.busy, timeout=60_000)
        kiosk.wait()

    return tap_and_wait


def test_with_no_stick_the_pdf_goes_to_the_kiosks_folder_while_the_screen_stays_live(kiosk, home, tap):
    kiosk.tap("The Last Station", "Paper: Letter", "Make the PDF")
    assert "Making the PDF" in kiosk.words
    assert "Make the PDF" not in kiosk.keys
    tap()
    pdf = home / "printouts" / "station-letter.pdf"
    assert pdf.read_bytes().startswith(b"%PDF-1.")
    assert str(pdf) in kiosk.words
    assert "Print" not in kiosk.keys


def test_a_folder_that_cannot_be_written_is_named(kiosk, home, tap):
    home.mkdir(exist_ok=True)
    (home / "printouts").touch()
    tap("The Last Station", "Make the PDF")
    assert "cannot be written" in kiosk.words


@pytest.mark.usefixtures("quick")
def test_a_stick_is_mounted_written_and_unmounted(kiosk, tap, system, tmp_path):
    stick = tmp_path / "media" / "MY STICK"
    mounted, loose = listing(("vfat", str(stick))), listing(("vfat", None))
    system("lsblk", f"if [ -d '{stick}' ]; then echo '{mounted}'; else echo '{loose}'; fi")
    calls = system("udisksctl", f"mkdir -p '{stick}'")
    tap("Paper: A4", "Make the PDF")
    assert (stick / "skies-a4.pdf").read_bytes() == b"%PDF"
    assert [line.split()[0] for line in calls.read_text().splitlines()] == ["mount", "unmount"]
    assert "is on the USB stick" in kiosk.words


@pytest.mark.usefixtures("quick")
def test_a_stick_that_will_not_mount_loses_nothing(kiosk, home, tap, system):
    system("lsblk", f"echo '{listing(('exfat', None))}'")
    system("udisksctl", "echo 'Not authorized' >&2; exit 1")
    tap("Paper: A4", "Make the PDF")
    assert "but not on the USB stick. Not authorized" in kiosk.words
    assert (home / "printouts" / "skies-a4.pdf").exists()


@pytest.mark.parametrize("disks", [listing(("vfat", None), ("ext4", "/")), listing(("vfat", None), tran="mmc")])
def test_the_systems_own_disks_are_not_sticks(system, tmp_path, disks):
    system("lsblk", f"echo '{disks}'")
    assert not delivery.copy_to_stick(tmp_path / "set.pdf")


@pytest.mark.usefixtures("quick")
def test_the_default_printer_is_offered_and_a_refusal_can_be_tried_again(kiosk, home, tap, system):
    system("lpstat", """[ "$1" = -e ] && printf 'Attic\\nStudy\\n' || echo 'system default destination: Study'""")
    system("lp", "echo 'lp: Not accepting jobs.' >&2; exit 1")
    tap("Paper: Letter", "Make the PDF")
    tap("Print")
    assert "Study did not take it. lp: Not accepting jobs." in kiosk.words
    calls = system("lp")
    tap("Print")
    pdf = home / "printouts" / "skies-letter.pdf"
    last = calls.read_text().splitlines()[-1]
    assert last == f"-d Study -o media=Letter -o print-scaling=none -o sides=one-sided -- {pdf}"
    assert "Sent to Study" in kiosk.words
