"""Arcade buttons with lamps on the Pi's header."""

import logging
import queue
import threading
import time
from collections.abc import Callable, Collection, Mapping
from contextlib import ExitStack, suppress
from typing import Any, Self

from companion.buttons import Button, Press
from companion.settings import Wiring
from firmware.debounce import Debouncer

SETTLING_POLL = 0.002


class Buttons:
    """Each button goes between its pin and ground; each lamp is an LED and resistor, or a driver, from its pin.

    `on_press` is called on a thread of this object's own.
    """

    def __init__(self, wiring: Mapping[Button, Wiring], pins: Any, on_press: Callable[[Press], None]) -> None:
        import gpiozero

        self._on_press, self._buttons = on_press, list(wiring)
        self._edges: queue.SimpleQueue[tuple[int, bool, float] | None] = queue.SimpleQueue()
        self._lamps = {}
        with ExitStack() as devices:
            for number, (button, wires) in enumerate(wiring.items()):
                switch = devices.enter_context(gpiozero.Button(wires.pin, pin_factory=pins))
                switch.when_pressed = self._noting(number, down=True)
                switch.when_released = self._noting(number, down=False)
                if wires.lamp is not None:
                    self._lamps[button] = devices.enter_context(gpiozero.LED(wires.lamp, pin_factory=pins))
            self._devices = devices.pop_all()
        self._thread = threading.Thread(target=self._debounce, name="buttons", daemon=True)
        self._thread.start()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._edges.put(None)
        self._thread.join()
        self.light(())
        self._devices.close()

    def light(self, lit: Collection[Button]) -> None:
        for button, lamp in self._lamps.items():
            lamp.value = button in lit

    def _noting(self, number: int, down: bool) -> Callable[[], None]:
        # lgpio runs every callback on one thread with no guard, so this one does nothing that can fail.
        return lambda: self._edges.put((number, down, time.monotonic() * 1000))

    def _debounce(self) -> None:
        debouncer = Debouncer()
        while True:
            with suppress(queue.Empty):
                edge = self._edges.get(timeout=SETTLING_POLL if debouncer.busy else None)
                if edge is None:
                    return
                debouncer.edge(*edge)
            # A contact has only settled if no edge of it is still waiting in the queue.
            now = time.monotonic() * 1000
            for number, down in debouncer.settled(now) if self._edges.empty() else ():
                try:
                    self._on_press(Press(self._buttons[number], down))
                except Exception:
                    logging.getLogger(__name__).exception("A press was not delivered")
