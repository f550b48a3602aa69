"""A Pico on the bench: real MicroPython, with a folder for its storage and a pseudo-terminal for its USB port."""

import os
import pty
import select
import shutil
import subprocess
import threading
import time
import tty
from pathlib import Path

from serial.tools.list_ports_common import ListPortInfo

import firmware
from companion.settings import BUTTONS
from firmware import pins
from tests.tools import tool

PINS = {BUTTONS[name]: pin for name, pin in pins.BUTTONS}


def until(condition, seconds=20):
    """Wait for another thread or process; the limit is only there to end a test that has failed."""
    end = time.monotonic() + seconds
    while not condition():
        assert time.monotonic() < end, "it never happened"
        time.sleep(0.002)


def install(storage):
    source = Path(firmware.__file__).parent
    shutil.copytree(source, storage / "firmware", ignore=shutil.ignore_patterns("__pycache__", "main.py"))
    shutil.copy(source / "main.py", storage)


def usb_port(device, serial_number="E661", usb_id=(0x2E8A, 0x0005)):
    port = ListPortInfo(device, skip_link_detection=True)
    (port.vid, port.pid), port.serial_number = usb_id, serial_number
    return port


class Chip:
    """One run of MicroPython from power-on. `state` is "running", "prompt" or "reset"."""

    def __init__(self, storage, stdin, stdout, low=0, ticks=0, cause="power"):
        (theirs_in, orders), (reports, theirs_out) = os.pipe(), os.pipe()
        script = Path(__file__).with_name("silicon.py")
        arguments = [script, theirs_in, theirs_out, ticks, low, cause]
        self.process = subprocess.Popen(
            [tool("micropython"), "-X", "heapsize=200k", "-i", *map(str, arguments)],
            cwd=storage,
            stdin=stdin,
            stdout=stdout,
            pass_fds=(theirs_in, theirs_out),
        )
        os.close(theirs_in)
        os.close(theirs_out)
        self.orders, self.reports = os.fdopen(orders, "w", buffering=1), os.fdopen(reports)
        self.read_report()

    def read_report(self):
        self.state, *lights = self.reports.readline().split() or ["ended"]
        self.lights = dict(zip(PINS, map(int, lights), strict=False))

    def run(self, lows):
        """Pass one millisecond for each set of low pins."""
        if self.state == "running":
            print(*lows, file=self.orders)
            self.read_report()

    def stop(self):
        self.process.kill()
        self.process.wait()
        self.orders.close()
        self.reports.close()


class Pico:
    """A chip that keeps real time, and that leaves and rejoins the list of USB ports as a real one does."""

    def __init__(self, storage, usb, serial_number):
        self.storage, self.usb, self.serial_number = storage, usb, serial_number
        self.low, self.chip, self.frozen, self.restarts = 0, None, False, 0
        self._lock, self._names, self._done = threading.RLock(), [], threading.Event()
        self._thread = threading.Thread(target=self._keep_time, daemon=True)
        self._thread.start()

    @property
    def lights(self):
        return {button: colour for button, colour in self.chip.lights.items() if colour}

    def plug(self):
        with self._lock:
            self.wire, far = pty.openpty()
            tty.setraw(far)
            # Keeping the far end open keeps its name taken, so that the next port has another.
            self._names.append(far)
            self.chip = Chip(self.storage, self.wire, self.wire, self.low)
            self.port = usb_port(os.ttyname(far), self.serial_number)
            self.usb.append(self.port)

    def unplug(self):
        with self._lock:
            if self.chip:
                self.usb.remove(self.port)
                self.chip.stop()
                self.chip = None
                os.close(self.wire)

    def reboot_unnoticed(self):
        """Start again behind a port that stays open."""
        with self._lock:
            self.chip.stop()
            self.chip = Chip(self.storage, self.wire, self.wire, self.low)

    def set(self, button, down):
        """Move a switch, which bounces and then rests."""
        with self._lock:
            before, self.low = self.low, self.low & ~(1 << PINS[button]) | down << PINS[button]
            self.chip.run([self.low, before, self.low, before] + [self.low] * 16)

    def close(self):
        self._done.set()
        self._thread.join()
        self.unplug()
        for far in self._names:
            os.close(far)

    def _keep_time(self):
        while not self._done.wait(0.005):
            with self._lock:
                if self.chip and not self.frozen:
                    self._advance()

    def _advance(self):
        self.chip.run([self.low] * 5)
        if self.chip.state == "prompt":
            self._watch_prompt()
        if self.chip.state == "reset":
            self.restarts += 1
            self.unplug()
            self.plug()

    def _watch_prompt(self):
        if self.chip.process.poll() is not None:
            # The unix port ends where a board would restart softly and come back to the raw prompt.
            self.chip.stop()
            os.write(self.wire, b"MPY: soft reboot\r\n")
            self.chip = Chip(self.storage, self.wire, self.wire, self.low, cause="soft")
            os.write(self._names[-1], b"\x01")
        elif select.select([self.chip.reports], [], [], 0)[0]:
            self.chip.read_report()
