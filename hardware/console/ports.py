"""Looks for the console. Every Pico with MicroPython has the same USB id, so a port is only ever listened to here."""

import errno
import time
from collections.abc import Iterator
from contextlib import contextmanager

from serial import Serial
from serial.tools import list_ports
from serial.tools.list_ports_common import ListPortInfo

from firmware.protocol import VERSION, Reader
from hardware.console.finding import Finding, State, best

USB_ID = 0x2E8A, 0x0005
LISTEN = 2.0
"""Seconds that a Pico is given to start and say HELLO."""
READ, WRITE = 0.02, 1.0


def picos() -> list[ListPortInfo]:
    return sorted(port for port in list_ports.comports() if (port.vid, port.pid) == USB_ID)


def probe() -> Finding:
    """Whether a console is plugged in, or why not. It takes `LISTEN` seconds for each Pico that says nothing."""
    findings = []
    for pico in picos():
        with listening(pico.device) as (finding, _):
            findings.append(finding)
    return best(findings)


@contextmanager
def listening(device: str) -> Iterator[tuple[Finding, Serial]]:
    """Say what is on a port, and hold the port open if it could be opened."""
    port = Serial(timeout=READ, write_timeout=WRITE, exclusive=True)
    port.port = device
    try:
        port.open()
        version = _version(port)
        state = State.NO_FIRMWARE if version is None else State.READY if version == VERSION else State.WRONG_VERSION
    # pyserial lets termios.error, which is no OSError, out of a port that is unplugged as it opens.
    except Exception as error:
        version, state = None, State.NO_PERMISSION if getattr(error, "errno", 0) == errno.EACCES else State.BUSY
    try:
        yield Finding(state, device, version), port
    finally:
        port.close()


def waiting(port: Serial) -> bytes:
    """What has arrived, after a short wait if nothing has."""
    return port.read(port.in_waiting or 1)


def _version(port: Serial) -> int | None:
    reader, until = Reader(), time.monotonic() + LISTEN
    while time.monotonic() < until:
        for kind, numbers in reader.feed(waiting(port)):
            if kind == "HELLO":
                return numbers[0]
    return None
