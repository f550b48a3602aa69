"""The host's real threads and pyserial, on pseudo-terminals."""

import errno
import os
import pty
import select
import tty

import pytest
from serial import Serial, SerialException

from companion.buttons import Control, Press
from companion.settings import Settings
from firmware.protocol import SILENCE, VERSION, Reader, line
from hardware.console import ports, watcher
from hardware.console.finding import Finding, State
from hardware.console.link import Link
from hardware.console.ports import probe
from hardware.console.watcher import ConsoleWatcher
from tests.pico.bench import until, usb_port

PEEK = Control.PEEK


@pytest.fixture(autouse=True)
def quick(monkeypatch):
    monkeypatch.setattr(ports, "LISTEN", 0.8)
    monkeypatch.setattr(watcher, "LOOK_EVERY", 0.02)


@pytest.fixture
def stranger(usb):
    """A Pico that runs something else; the result is its end of the wire."""
    wire, far = pty.openpty()
    tty.setraw(far)
    usb.append(usb_port(os.ttyname(far), "OTHER"))
    yield wire
    os.close(wire)
    os.close(far)


@pytest.fixture
def console(caplog):
    heard = []
    with ConsoleWatcher(heard.append, heard.append) as console:
        console.heard = heard
        yield console
    assert not caplog.get_records("call")


def was_written_to(wire):
    return bool(select.select([wire], [], [], 0.1)[0])


def test_unplugged_it_lets_go_and_under_another_name_it_gets_its_lights_back(plug_pico, console):
    pico, console.lights = plug_pico(), {PEEK: 0x102030, 11: 0x00FF00}
    first = Finding(State.READY, pico.port.device, VERSION)
    until(lambda: pico.lights == console.lights)
    pico.set(PEEK, True)
    until(lambda: Press(PEEK) in console.heard)
    pico.unplug()
    until(lambda: Press(PEEK, down=False) in console.heard)
    assert console.heard[-4:] == [first, Press(PEEK), Finding(), Press(PEEK, down=False)]
    pico.plug()
    assert pico.port.device != first.port
    until(lambda: pico.lights == console.lights)
    console.heard.clear()
    pico.set(PEEK, False)
    pico.set(7, True)
    until(lambda: console.heard)
    assert console.heard == [Press(7)]


def test_a_console_that_falls_silent_is_let_go_of_and_taken_back(plug_pico, console):
    pico, console.lights = plug_pico(), {0: 0xFF0000}
    until(lambda: pico.lights == console.lights)
    pico.set(0, True)
    until(lambda: Press(0) in console.heard)
    pico.frozen = True
    until(lambda: Press(0, down=False) in console.heard)
    pico.frozen = False
    until(lambda: console.heard[-1] == Finding(State.READY, pico.port.device, VERSION))


def test_a_stranger_is_never_written_to_and_is_listened_to_only_once(stranger, plug_pico, console, usb, monkeypatch):
    os.write(stranger, b">>> 21.5 degrees\r\n$GPGGA,1*4B\n")
    until(lambda: console.heard)
    assert console.heard == [Finding(State.NO_FIRMWARE, usb[0].device)]
    opened, real_open = [], Serial.open
    monkeypatch.setattr(Serial, "open", lambda port: (opened.append(port.port), real_open(port)))
    usb.append(usb_port("modem", usb_id=(0x2E8A, 0x000A)))
    pico, console.lights = plug_pico(), {0: 0xFF0000}
    until(lambda: pico.lights == console.lights)
    assert opened == [pico.port.device]
    assert not was_written_to(stranger)


def test_another_version_is_named_and_not_written_to(stranger, console):
    until(lambda: os.write(stranger, line("HELLO", 9, 0)) and console.heard)
    assert "version 9, and this kiosk needs 1" in console.heard[-1].advice
    assert not was_written_to(stranger)


def test_the_probe_prefers_a_console_and_says_when_it_is_in_use(stranger, plug_pico):
    assert probe().state is State.NO_FIRMWARE
    pico = plug_pico()
    assert probe() == Finding(State.READY, pico.port.device, VERSION)
    with Serial(pico.port.device, exclusive=True):
        assert probe() == Finding(State.BUSY, pico.port.device)
    assert not was_written_to(stranger)


def test_the_probe_says_when_there_is_nothing_or_no_permission(usb, monkeypatch):
    def refuse(port):
        raise SerialException(errno.EACCES, "could not open port")

    assert probe().state is State.ABSENT
    usb.append(usb_port("pico"))
    monkeypatch.setattr(Serial, "open", refuse)
    assert "dialout" in probe().advice


def test_a_button_that_is_reassigned_while_held_is_released_as_what_it_was():
    heard = []
    link = Link(heard.append, lambda up: None)
    link.hear(line("HELLO", VERSION, 0), 0)
    [(_, [session])] = Reader().feed(link.speak({}, 0))
    link.hear(line("PRESS", session, 0, 3, 1), 10)
    link.roles = Settings(console={"peek": "red", "red": "peek"}).console_roles
    link.hear(line("PRESS", session, 1, 3, 0) + line("PRESS", session, 2, 3, 1), 20)
    assert heard == [Press(PEEK), Press(PEEK, down=False), Press(0)]


def test_presses_that_waited_out_a_stall_or_belong_to_an_earlier_session_are_ignored():
    heard = []
    link = Link(heard.append, lambda up: None)
    link.hear(line("HELLO", VERSION, 0), 0)
    [(_, [session])] = Reader().feed(link.speak({}, 0))
    link.hear(line("PRESS", session ^ 1, 0, 5, 1) + line("PRESS", session, 0, 4, 1), 10)
    link.hear(line("PRESS", session, 1, 99, 1), 20)
    link.hear(line("PRESS", session, 2, 6, 1), 30 + SILENCE)
    assert heard == [Press(0), Press(0, down=False)]
    assert link.speak({}, 2 * SILENCE) == b""
