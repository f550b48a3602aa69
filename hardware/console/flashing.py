"""Puts the firmware on a Pico that has MicroPython."""

import subprocess
import sys
import time
from collections.abc import Callable, Collection
from contextlib import suppress
from importlib.resources import as_file, files
from pathlib import Path

from serial.tools.list_ports_common import ListPortInfo

from firmware.protocol import line
from hardware.console.finding import Finding, State
from hardware.console.ports import listening, picos, waiting

PATIENCE, PAUSE = 8.0, 0.2
"""Seconds that a Pico is given to restart, and between looks at it."""
MPREMOTE_LIMIT = 60

BY_HAND = "Hold Undo and Peek while plugging the Pico in, then run `companion flash` again."

MAKE_ROOM = """
import os
names = os.listdir()
if "main.py" not in names or b"Table Companion" not in open("main.py", "rb").read(200):
    for name in ("boot.py", "main.py", "firmware"):
        if name in names:
            kept = name
            while kept in names:
                kept += ".old"
            os.rename(name, kept)
            print("Kept", name, "on the Pico as", kept)
if "firmware" not in os.listdir():
    os.mkdir("firmware")
"""
"""Runs on the Pico, so that a program which is already there is set aside and not lost."""


class NotFlashed(Exception):
    """The message says why, and what to do."""


def flash(port: str | None, say: Callable[[str], None]) -> None:
    """Install the firmware, restart the Pico and check that it answers."""
    pico = _chosen(port)
    say(f"Flashing the Pico on {pico.device}.")
    finding = _wait_for(pico, (State.READY, State.WRONG_VERSION, State.NO_FIRMWARE))
    if finding.version is not None:
        _ask_for_service(finding.port)
        finding = _wait_for(pico, (State.NO_FIRMWARE,))
    if finding.state is not State.NO_FIRMWARE:
        raise NotFlashed(finding.advice if finding.version is None else f"The console did not stop. {BY_HAND}")
    for news in _copy(finding.port):
        if news.startswith("Kept"):
            say(news)
    # The port can vanish under mpremote here, so the test of success is the HELLO that follows.
    _mpremote(finding.port, "reset")
    finding = _wait_for(pico, (State.READY,))
    if finding.state is State.BUSY:
        say("The firmware is installed. Another program, perhaps the kiosk, has already opened the console.")
    elif finding.state is State.READY:
        say(finding.advice)
    else:
        raise NotFlashed("The firmware was copied, but the console has not started. Plug it in with no button held.")


def _chosen(port: str | None) -> ListPortInfo:
    found = picos()
    names = ", ".join(pico.device for pico in found)
    chosen = [pico for pico in found if port is None or Path(port).resolve() == Path(pico.device).resolve()]
    if not found:
        raise NotFlashed(Finding().advice)
    if not chosen:
        raise NotFlashed(f"There is no Pico with MicroPython on {port}. There is one on {names}.")
    if len(chosen) > 1:
        raise NotFlashed(f"There are Picos on {names}. Say which is the console with --port.")
    return chosen[0]


def _wait_for(pico: ListPortInfo, wanted: Collection[State]) -> Finding:
    """A Pico can restart under another name, so it is followed by its serial number."""
    until = time.monotonic() + PATIENCE
    while True:
        finding = Finding()
        for each in picos():
            if each.serial_number == pico.serial_number:
                with listening(each.device) as (finding, _):
                    break
        if finding.state in wanted or time.monotonic() > until:
            return finding
        time.sleep(PAUSE)


def _ask_for_service(device: str) -> None:
    """Ask until the port goes, which is the Pico restarting."""
    until = time.monotonic() + PATIENCE
    with listening(device) as (finding, port), suppress(OSError):
        while finding.version is not None and time.monotonic() < until:
            port.write(line("SERVICE"))
            time.sleep(PAUSE)
            waiting(port)


def _copy(device: str) -> list[str]:
    with as_file(files("firmware")) as folder:
        modules = sorted(str(path) for path in folder.glob("*.py") if path.name != "main.py")
        # main.py goes last, so that a first copy which is cut short starts nothing.
        steps = "exec", MAKE_ROOM, "+", "cp", *modules, ":firmware/", "+", "cp", str(folder / "main.py"), ":main.py"
        done = _mpremote(device, *steps)
    said = (done.stdout + done.stderr).strip().splitlines()
    if done.returncode:
        raise NotFlashed(f"The firmware could not be copied ({''.join(said[-1:])}). {BY_HAND}")
    return said


def _mpremote(device: str, *steps: str) -> subprocess.CompletedProcess[str]:
    command = [sys.executable, "-m", "mpremote", "connect", f"port:{device}", *steps]
    try:
        return subprocess.run(command, capture_output=True, text=True, errors="replace", timeout=MPREMOTE_LIMIT)
    except subprocess.TimeoutExpired:
        raise NotFlashed(f"The Pico stopped answering. {BY_HAND}") from None
