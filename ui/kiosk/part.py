"""Something that runs beside the screens and keeps in step with them."""

from typing import TYPE_CHECKING

from companion.buttons import Press

if TYPE_CHECKING:
    from ui.kiosk.kiosk import Kiosk


class Part:
    """Every method is called on the kiosk's thread; other threads come in through `Devices.post`."""

    def __init__(self, kiosk: "Kiosk") -> None:
        self.kiosk = kiosk

    def start(self) -> None:
        """Reach out to real devices, once the first screen is up."""

    def heard(self, press: Press) -> None:
        """Note a press, before the screen gets it."""

    def follow(self) -> None:
        """Catch up with an input that has just been handled."""

    def drawn(self) -> None:
        """Catch up with a frame that has just been drawn."""

    def close(self) -> None:
        """Let go of every device and thread."""
