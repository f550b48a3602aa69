"""Sleeping and shutting down, which only a Raspberry Pi does, and only from the home screen or Settings."""

from typing import TYPE_CHECKING

from PyQt6.QtCore import QTimer

from companion.buttons import Control, Press
from hardware import pi
from ui.kiosk.part import Part
from ui.kiosk.screens.home import Home
from ui.kiosk.screens.power import Asleep, HoldingToShutDown, shut_down

if TYPE_CHECKING:
    from ui.kiosk.kiosk import Kiosk

SLEEP_AFTER = 600.0
"""Seconds alone on the home screen. No other screen sleeps, so a game never does."""
LOOK_EVERY_MS = 30_000


class Power(Part):
    def __init__(self, kiosk: "Kiosk") -> None:
        super().__init__(kiosk)
        self.in_charge = self._at_home = False
        self._used = kiosk.clock()
        self._lit: bool | None = None
        self._timer = QTimer()
        self._timer.timeout.connect(lambda: kiosk.devices.post(lambda: None))

    def start(self) -> None:
        self.in_charge = pi.is_pi()
        if self.in_charge:
            self._timer.start(LOOK_EVERY_MS)

    def heard(self, press: Press) -> None:
        self._used = self.kiosk.clock()
        # Undo has no other use on the home screen.
        if self.in_charge and press == Press(Control.UNDO) and isinstance(self.kiosk.top, Home):
            self.kiosk.open(HoldingToShutDown(self.kiosk))

    def follow(self) -> None:
        kiosk = self.kiosk
        if not self.in_charge:
            return
        if isinstance(kiosk.top, HoldingToShutDown) and kiosk.top.progress == 1:
            kiosk.top.close()
            shut_down(kiosk)
        was_home, self._at_home = self._at_home, isinstance(kiosk.top, Home)
        if not (was_home and self._at_home):
            self._used = kiosk.clock()
        elif kiosk.clock() - self._used >= SLEEP_AFTER:
            self._at_home = False
            kiosk.open(Asleep(kiosk))
        self._light(not isinstance(kiosk.top, Asleep))

    def close(self) -> None:
        self._timer.stop()
        if self.in_charge:
            self._light(True)

    def _light(self, on: bool) -> None:
        if on != self._lit:
            self._lit = on
            pi.set_backlight(on)
