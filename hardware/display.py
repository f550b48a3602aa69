"""The display as the kernel sees it, and turning its picture."""

import re
from pathlib import Path
from typing import NamedTuple

from companion.settings import Settings
from hardware import pi

CONNECTORS = Path("/sys/class/drm")
INPUTS = Path("/sys/class/input")
OURS = "COMPANION_DISPLAY"
"""The variable that is set only where the kiosk has the display to itself."""

_DIRECT = 2
"""The kernel's INPUT_PROP_DIRECT bit, which marks a touchscreen."""


class Display(NamedTuple):
    """`name` is the connector's, such as DSI-1, and the size is the panel's own, before any turn."""

    name: str
    width: int
    height: int

    def rotation(self, settings: Settings) -> int:
        if settings.rotate == "auto":
            return 90 if self.height > self.width else 0
        return int(settings.rotate)

    def turn(self, degrees: int) -> None:
        """Turn the picture; the compositor turns touch with it."""
        pi.output_of("wlr-randr", "--output", self.name, "--transform", str(degrees or "normal"))


def find_display() -> Display | None:
    """The connected display; one on the ribbon cable comes before HDMI."""
    found = [
        Display(connector.name.partition("-")[2], int(size[1]), int(size[2]))
        for connector in CONNECTORS.glob("card*-*")
        if (connector / "status").read_text().strip() == "connected"
        and (size := re.match(r"(\d+)x(\d+)", (connector / "modes").read_text()))
    ]
    return min(found, key=lambda display: (not display.name.startswith("DSI"), display.name), default=None)


def has_touch() -> bool:
    return any(int(each.read_text(), 16) & _DIRECT for each in INPUTS.glob("input*/properties"))
