"""Every trial runs in a forked child, fenced in so that random taps can do nothing to the real machine."""

import faulthandler
import json
import logging
import os
import resource
import select
import signal
import sys
import tempfile
import threading
import traceback

PATIENCE, MOST_CPU = 300, 300
"""Seconds without a word from a child, and of its processor time, before it counts as hung."""


class Child:
    """Runs `work(say)` in a fork of this warm process; whatever it says is heard here."""

    def __init__(self, scratch, work):
        self._ear, mouth = os.pipe()
        self._heard, self.killed = b"", False
        self.pid = os.fork()
        if not self.pid:
            _live(scratch, work, lambda *words: os.write(mouth, json.dumps(words).encode() + b"\n"))
        os.close(mouth)

    def kill(self):
        self.killed = True
        os.kill(self.pid, signal.SIGKILL)

    def __iter__(self):
        """All that it says until it ends; a crash or a hang is a ("fault", text) like any that it reports itself."""
        while True:
            if not select.select([self._ear], [], [], PATIENCE)[0]:
                os.kill(self.pid, signal.SIGABRT)
                yield "fault", "It hung."
                break
            if not (more := os.read(self._ear, 65536)):
                break
            *lines, self._heard = (self._heard + more).split(b"\n")
            yield from map(json.loads, lines)
        os.close(self._ear)
        status = os.waitstatus_to_exitcode(os.waitpid(self.pid, 0)[1])
        self.killed = status == -signal.SIGKILL
        if status and not self.killed:
            yield "fault", f"It crashed with status {status}."


def _live(scratch, work, say):
    def fault(*error):
        say("fault", "".join(traceback.format_exception(*error))[-3000:])

    class Log(logging.Handler):
        def emit(self, record):
            say("fault", f"In the log: {self.format(record)[-3000:]}")

    try:
        faulthandler.enable()
        signal.signal(signal.SIGTERM, signal.SIG_DFL)
        resource.setrlimit(resource.RLIMIT_CPU, (MOST_CPU, MOST_CPU + 60))
        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
        logging.getLogger().handlers = [Log(logging.WARNING)]
        sys.excepthook = fault
        threading.excepthook = lambda hook: fault(hook.exc_value)
        _fence(scratch, say)
        work(say)
    except BaseException as error:
        fault(error)
    finally:
        os._exit(0)


def _fence(scratch, say):
    """No program can be run, no device is found, nothing is written outside `scratch`, and only loopback is used."""
    from serial.tools import list_ports

    from hardware import pi
    from hardware.cameras import CameraLost
    from hardware.cameras.pool import CameraPool

    def no_camera(pool, role):
        raise CameraLost("There is no camera.")

    def guard(event, details):
        if event in ("subprocess.Popen", "os.system", "os.exec", "os.posix_spawn"):
            raise FileNotFoundError(2, "No such file or directory")
        if event in ("socket.bind", "socket.connect", "socket.sendto", "socket.getaddrinfo"):
            address = details[0] if event == "socket.getaddrinfo" else details[1][0]
            if address != "127.0.0.1":
                refuse(f"{event} {address}")
        writes = event == "open" and details[2] & (os.O_WRONLY | os.O_RDWR)
        if writes or event in ("os.mkdir", "os.rename", "os.remove"):
            for path in details[: 1 + (event == "os.rename")]:
                # A bare name is relative to a folder that was opened before.
                if path != os.devnull and not isinstance(path, int) and not (scratch / path).is_relative_to(scratch):
                    refuse(f"{event} {path}")

    def refuse(what):
        say("fault", f"It reached outside its fence: {what}")
        raise PermissionError(13, "Permission denied")

    os.chdir(scratch)
    tempfile.tempdir = str(scratch)
    os.environ.pop("GPIOZERO_PIN_FACTORY", None)
    os.environ |= {"COMPANION_HOME": str(scratch / "home"), "COMPANION_PHONES": "127.0.0.1:0", "HF_HUB_OFFLINE": "1"}
    pi.is_pi, CameraPool.open_camera, list_ports.comports = lambda: False, no_camera, lambda *_: []
    sys.dont_write_bytecode = True
    sys.addaudithook(guard)
