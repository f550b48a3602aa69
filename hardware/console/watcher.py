"""Keeps hold of the console as it comes and goes."""

import logging
import threading
import time
from collections.abc import Callable, Mapping
from contextlib import suppress
from pathlib import Path
from typing import Self

from serial import Serial

from companion.buttons import Button, Press
from companion.settings import BUTTONS
from hardware.console.finding import Finding, State, best
from hardware.console.link import Link
from hardware.console.ports import listening, picos, waiting

LOOK_EVERY = 0.5


class ConsoleWatcher:
    """Set `lights` to each button's 0xRRGGBB, and `roles` to the settings' `console_roles`.

    Both listeners are called on a thread of this object's own. When the link drops, `on_finding` hears of it before
    the held buttons are released.
    """

    def __init__(self, on_press: Callable[[Press], None], on_finding: Callable[[Finding], None]) -> None:
        self.lights: Mapping[Button, int] = {}
        self.roles: Mapping[str, Button] = BUTTONS
        self._on_press, self._on_finding = on_press, on_finding
        self._finding = Finding()
        self._strangers: dict[tuple[str, int], Finding] = {}
        self._closing = threading.Event()
        self._thread = threading.Thread(target=self._watch, name="console", daemon=True)
        self._thread.start()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._closing.set()
        self._thread.join()

    def _watch(self) -> None:
        while not self._closing.is_set():
            try:
                self._look()
            except Exception:
                logging.getLogger(__name__).exception("The console failed")
                self._closing.wait(10 * LOOK_EVERY)
            self._closing.wait(LOOK_EVERY)

    def _look(self) -> None:
        plugged = [(pico.device, _plugged_at(pico.device)) for pico in picos()]
        # Listening takes another program's output from it, so a stranger is left alone until it is plugged in again.
        self._strangers = {key: finding for key, finding in self._strangers.items() if key in plugged}
        findings = list(self._strangers.values())
        for key in plugged:
            if key not in self._strangers and not self._closing.is_set():
                with listening(key[0]) as (finding, port):
                    if finding.state is State.READY:
                        return self._serve(finding, port)
                findings.append(finding)
                if finding.state in (State.NO_FIRMWARE, State.WRONG_VERSION):
                    self._strangers[key] = finding
        return self._report(best(findings))

    def _serve(self, finding: Finding, port: Serial) -> None:
        link = Link(self._on_press, lambda up: self._report(finding if up else Finding()))
        try:
            with suppress(OSError):
                while not self._closing.is_set():
                    data, link.roles = waiting(port), self.roles
                    link.hear(data, time.monotonic() * 1000)
                    if said := link.speak(self.lights, time.monotonic() * 1000):
                        port.write(said)
        finally:
            link.drop()

    def _report(self, finding: Finding) -> None:
        if finding != self._finding:
            self._finding = finding
            self._on_finding(finding)


def _plugged_at(device: str) -> int:
    """Tells a Pico that restarted between two looks from one that stayed, since its device file is made anew."""
    with suppress(OSError):
        return Path(device).stat().st_ctime_ns
    return 0
