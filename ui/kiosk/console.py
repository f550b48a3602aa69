"""The Pico console, as the kiosk uses it."""

from collections.abc import Callable
from contextlib import ExitStack
from functools import partial
from typing import TYPE_CHECKING

from PyQt6.QtCore import QTimer

from companion.buttons import Button, Press
from companion.engine.table import Table
from companion.engine.words import Seat
from hardware.console.finding import Finding, State
from ui.kiosk import lights
from ui.kiosk.part import Part

if TYPE_CHECKING:
    from hardware.console.watcher import ConsoleWatcher
    from ui.kiosk.kiosk import Kiosk

FLASH, FLASHES = 0.5, 4
"""The seconds that each flash takes, and how many there are when a player goes out."""


class ConsolePart(Part):
    def __init__(self, kiosk: "Kiosk") -> None:
        super().__init__(kiosk)
        self.finding = Finding()
        """What `probe` would say, which cannot open a port that the kiosk holds."""
        self.listener: Callable[[Button], None] | None = None
        """While there is one, it is told of each press, which does nothing else."""
        self.is_lost = False
        """Whether it was unplugged during the game in play, and has not come back."""
        self._watcher: ConsoleWatcher | None = None
        self._closing = ExitStack()
        self._table: Table | None = None
        self._out_since: dict[Seat, float] = {}
        # The screen is not redrawn while a light flashes.
        self._flasher = QTimer()
        self._flasher.setSingleShot(True)
        self._flasher.timeout.connect(self.drawn)

    @property
    def connected(self) -> bool:
        return self.finding.state is State.READY

    @property
    def lights(self) -> dict[Button, int]:
        """Each button's 0xRRGGBB. A screen that chooses the lamps itself gets those alone."""
        lamps = lights.lit(self.kiosk.lamps)
        if self._table is None or self.kiosk.top.lamps is not None:
            return lamps
        players, red = self._table.sight.players, lights.led(lights.OUT)
        flashes = {players[seat].colour: red * (age % FLASH < FLASH / 2) for seat, age in self._flashing.items()}
        return lights.seats(self._table) | lamps | flashes

    def start(self) -> None:
        from hardware.console.watcher import ConsoleWatcher

        devices = self.kiosk.devices
        watcher = ConsoleWatcher(self._pressed, lambda finding: devices.post(partial(self._found, finding)))
        self._watcher = self._closing.enter_context(watcher)

    def follow(self) -> None:
        if self._watcher:
            self._watcher.roles = self.kiosk.settings.console_roles
        table = self.kiosk.playing.table if self.kiosk.playing else None
        # Those who were out when the game was opened are no news.
        known, since = (self._out_since, self.kiosk.clock()) if table is self._table else ({}, float("-inf"))
        self.is_lost, self._table = self.is_lost and table is self._table, table
        self._out_since = {seat: known.get(seat, since) for seat in (table.sight.view.eliminated if table else ())}

    def drawn(self) -> None:
        if self._watcher and self.connected:
            self._watcher.lights = self.lights
            if self._flashing:
                self._flasher.start(round(1000 * FLASH / 10))

    def close(self) -> None:
        self._closing.close()
        self._watcher = None

    @property
    def _flashing(self) -> dict[Seat, float]:
        """The seats that have just gone out, and how many seconds ago."""
        ages = {seat: self.kiosk.clock() - since for seat, since in self._out_since.items()}
        return {seat: age for seat, age in ages.items() if age < FLASH * FLASHES}

    def _pressed(self, press: Press) -> None:
        """Called on the console's thread."""
        if press.down and (listener := self.listener):
            self.kiosk.devices.post(partial(listener, press.button))
        else:
            self.kiosk.devices.pressed.emit(press)

    def _found(self, finding: Finding) -> None:
        # Letting go of a peek can also choose in it, which a loose cable must not do.
        if self.connected and self._table and self._table.peeked:
            self.kiosk.close(self.kiosk.top)
        was_present, self.finding = self.connected or self.is_lost, finding
        self.is_lost = was_present and not self.connected
        if finding.state is State.WRONG_VERSION:
            self.kiosk.complain(finding.advice)
