"""Trying each button and lamp in turn, which takes a person: no pin can tell whether its lamp shines."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import ExitStack, contextmanager, suppress
from functools import partial
from typing import Any

from companion.buttons import Button, Press
from companion.engine.timers import Clock
from companion.settings import BUTTONS, Wiring
from hardware.doctor import Check, Status

NAMES = {button: name.capitalize() for name, button in BUTTONS.items()}
PATIENCE = 15.0
"""Seconds to wait for a press, so that a trial ends by itself when no button works."""
STUCK = 3.0
"""Seconds down after which a button is taken to be stuck."""
STEADY = 0.01
"""Seconds for which a pin must stay low to count as pressed."""
NOT_NC = "Wire a switch by its COM and NO terminals, not NC."
SPARE_PINS = (*range(4, 14), *range(16, 28))
"""All but those of a HAT's memory, I2C and the serial port, which listening would take away from their owners."""


@contextmanager
def any_pin(pins: Any, on_press: Callable[[int], None]) -> Iterator[None]:
    """Report, on another thread, the GPIO number of whatever button goes down."""
    from gpiozero import DigitalInputDevice

    with ExitStack() as listening:
        for pin in SPARE_PINS:
            with suppress(Exception):  # It belongs to something else, such as an SPI display.
                switch = DigitalInputDevice(pin, pull_up=True, bounce_time=STEADY, pin_factory=pins)
                listening.enter_context(switch).when_activated = partial(on_press, pin)
        yield


class Trial:
    """Asks for each button, with its lamp lit. With a `console` plugged in, any of them may be on that."""

    def __init__(
        self, buttons: Iterable[Button], wiring: Mapping[Button, Wiring], clock: Clock, console: bool = False
    ) -> None:
        self.waiting = list(buttons)
        self.found: dict[Button, list[Check]] = {}
        self._wiring, self._clock, self._console = wiring, clock, console
        self._since = clock()
        self._down: Button | None = None
        self.dark = False

    @property
    def asked(self) -> Button | None:
        return self.waiting[0] if self.waiting else None

    @property
    def lamps(self) -> set[Button]:
        return set(self.waiting[:1])

    @property
    def has_lamp(self) -> bool:
        wiring = self._wiring.get(self.waiting[0])
        return self._console or wiring is None or wiring.lamp is not None

    @property
    def seconds_left(self) -> float:
        return self._since + (PATIENCE if self._down is None else STUCK) - self._clock()

    def hear(self, press: Press) -> None:
        if self.asked is None:
            return
        if press.down and self._down is None:
            self._down, self._since = press.button, self._clock()
        elif not press.down and press.button == self._down == self.asked:
            self._answer(Status.OK, "It works.")
        elif not press.down and press.button == self._down:
            self._answer(
                Status.FAILED, f"It came as {NAMES[press.button]}. Move its wire, or assign it by pressing it."
            )

    def tick(self) -> None:
        if self.asked is None or self.seconds_left > 0:
            return
        if self._down is None:
            self._answer(Status.FAILED, f"No press came. Check its wires to {self._place('pin')} and to ground.")
        else:
            self._answer(Status.FAILED, f"{NAMES[self._down]} stays down. {NOT_NC}")

    def lamp_is_dark(self) -> None:
        self.dark = True

    def skip(self) -> None:
        self._answer(Status.ABSENT, "It was skipped.")

    def _answer(self, status: Status, advice: str) -> None:
        name = NAMES[self.waiting[0]].lower()
        checks = self.found[self.waiting[0]] = [Check(f"{name} button", status, advice)]
        if self.dark:
            advice = f"It stays dark. Check its wire to {self._place('lamp')}, and which way round it is."
            checks.append(Check(f"{name} lamp", Status.FAILED, advice))
        elif self.has_lamp and status is Status.OK:
            checks.append(Check(f"{name} lamp", Status.OK, "It lights."))
        self.waiting.pop(0)
        self._since, self._down, self.dark = self._clock(), None, False

    def _place(self, part: str) -> str:
        pin = getattr(self._wiring.get(self.waiting[0]), part, None)
        if pin is None:
            return "the console"
        return f"the console or GPIO {pin}" if self._console else f"GPIO {pin}"
