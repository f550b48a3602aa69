"""Making a print-out or a report, and getting it onto a USB stick or to a printer. Every call may be slow."""

import json
import os
import subprocess
import sys
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

import msgspec

from companion.files import write_whole
from hardware.doctor import Check
from ui.printing.papers import Paper

STICK_FORMATS = ("vfat", "exfat", "ntfs")
STICK_FOLDERS = ("/media/", "/run/media/")
TIMEOUT_SECONDS, REPORT_TIMEOUT_SECONDS = 120, 900


class Undelivered(Exception):
    """Its text is for the players."""


class _Disk(msgspec.Struct):
    """A disk or one of its partitions, as lsblk lists it."""

    path: str
    tran: str | None = None
    fstype: str | None = None
    mountpoint: str | None = None
    children: list["_Disk"] = []


def make(game: str, paper: Paper, folder: Path) -> Path:
    path = folder / f"{game}-{paper}.pdf"
    _run(sys.executable, "-P", "-m", "ui.printing", game, "--out", str(path), "--paper", paper)
    return path


def make_report(checks: Sequence[Check], path: Path) -> None:
    """Write a diagnostic report that holds `checks` to `path`."""
    checks_json = json.dumps(msgspec.to_builtins(checks))
    command = sys.executable, "-P", "-m", "ui.report", str(path)
    _run(*command, input_text=checks_json, timeout_seconds=REPORT_TIMEOUT_SECONDS)


def copy_to_stick(path: Path) -> bool:
    """Whether there was a USB stick to copy it to. It is safe to pull out afterwards."""
    stick = next(iter(_sticks()), None)
    if stick is None:
        return False
    if not stick.mountpoint:
        # With no desktop, nothing else mounts it.
        _run("udisksctl", "mount", "--no-user-interaction", "--block-device", stick.path)
    try:
        folder = next((each.mountpoint for each in _sticks() if each.path == stick.path), None)
        if not folder:
            raise Undelivered("It was pulled out.")
        write_whole(Path(folder) / path.name, path.read_bytes())
        _flush(folder)
    except OSError as error:
        raise Undelivered(f"{error.strerror}.") from error
    finally:
        if not stick.mountpoint:
            with suppress(Undelivered):
                _run("udisksctl", "unmount", "--no-user-interaction", "--block-device", stick.path)
    return True


def printer() -> str | None:
    """The default printer, or else the first that CUPS knows of."""
    with suppress(Undelivered):
        known = _run("lpstat", "-e").split()
        usual = _run("lpstat", "-d").split()[-1:]
        return next((name for name in (*usual, *known) if name in known), None)
    return None


def send(pdf: Path, paper: Paper, to: str) -> None:
    """Print on one side, at actual size."""
    options = (f"media={paper.title()}", "print-scaling=none", "sides=one-sided")
    _run("lp", "-d", to, *(word for option in options for word in ("-o", option)), "--", str(pdf))


def _sticks() -> list[_Disk]:
    """The partitions of USB disks, leaving out any disk that the system itself uses, such as one that it boots from."""
    try:
        listing = _run("lsblk", "--json", "--tree", "--output", "PATH,TRAN,FSTYPE,MOUNTPOINT")
    except Undelivered:
        return []
    disks = msgspec.json.decode(listing, type=dict[str, list[_Disk]])["blockdevices"]
    return [
        part
        for disk in disks
        if disk.tran == "usb"
        and all(not each.mountpoint or each.mountpoint.startswith(STICK_FOLDERS) for each in (disk, *disk.children))
        for part in (disk, *disk.children)
        if part.fstype in STICK_FORMATS
    ]


def _flush(folder: str) -> None:
    handle = os.open(folder, os.O_RDONLY)
    try:
        os.fsync(handle)
    finally:
        os.close(handle)


def _run(*command: str, input_text: str = "", timeout_seconds: float = TIMEOUT_SECONDS) -> str:
    try:
        done = subprocess.run(
            command, input=input_text, capture_output=True, text=True, errors="replace", timeout=timeout_seconds
        )
    except subprocess.TimeoutExpired as error:
        raise Undelivered(f"{Path(command[0]).name} did not answer.") from error
    except OSError as error:
        raise Undelivered(f"{command[0]} cannot be run: {error.strerror}.") from error
    if done.returncode:
        raise Undelivered((done.stderr.strip() or f"{Path(command[0]).name} failed.").splitlines()[-1])
    return done.stdout
