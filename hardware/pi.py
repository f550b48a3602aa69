"""A Raspberry Pi: finding one, its header pins, its backlight and its power."""

import contextlib
import os
import subprocess
import tempfile
from functools import cache
from pathlib import Path
from typing import Any

from companion.errors import Refused

MODEL = Path("/proc/device-tree/model")
CHIPS = Path("/dev")
BACKLIGHTS = Path("/sys/class/backlight")


def is_pi() -> bool:
    return MODEL.exists() and MODEL.read_bytes().startswith(b"Raspberry Pi")


def read_model() -> str | None:
    """Return the board's name, such as "Raspberry Pi 5 Model B Rev 1.0", or None on another machine."""
    return MODEL.read_text().strip("\0") if is_pi() else None


def has_pins() -> bool:
    return bool(os.environ.get("GPIOZERO_PIN_FACTORY")) or is_pi()


def pins() -> Any:
    """The gpiozero pin factory to use; None is the one that GPIOZERO_PIN_FACTORY names."""
    return None if os.environ.get("GPIOZERO_PIN_FACTORY") else header_pins()


def header_pins() -> Any:
    """A gpiozero pin factory for the 40-pin header."""
    # Importing lgpio makes a pipe in the working directory, and fails if it cannot.
    with contextlib.chdir(tempfile.mkdtemp(prefix="companion-")):
        import lgpio

    # The header's chip number has changed between kernels, but its label has not.
    for number in sorted(int(chip.name.removeprefix("gpiochip")) for chip in CHIPS.glob("gpiochip*")):
        with contextlib.suppress(lgpio.error):
            handle = lgpio.gpiochip_open(number)
            label = lgpio.gpio_get_chip_info(handle)[3]
            lgpio.gpiochip_close(handle)
            if label.startswith("pinctrl-"):
                return _factory(number)
    raise OSError("no GPIO chip can be opened; is this user in the gpio group?")


@cache  # A factory keeps every pin that it has used, so a second one would find them busy.
def _factory(chip: int) -> Any:
    from gpiozero.pins.lgpio import LGPIOFactory

    return LGPIOFactory(chip=chip)


def set_backlight(on: bool) -> None:
    """Switch a ribbon-cable display's backlight, where the set-up has allowed that."""
    for switch in BACKLIGHTS.glob("*/bl_power"):
        with contextlib.suppress(OSError):
            switch.write_text("0" if on else "4")


def output_of(*command: str) -> str:
    """Run a quick system program; if it fails, raise Refused with what it said."""
    try:
        done = subprocess.run(command, stdin=subprocess.DEVNULL, capture_output=True, text=True, timeout=10)
    except (OSError, subprocess.TimeoutExpired) as error:
        raise Refused(f"{command[0]} cannot be run: {error}") from error
    if done.returncode:
        raise Refused(f"{command[0]} failed: {(done.stderr or done.stdout).strip()}")
    return done.stdout


def shut_down() -> None:
    output_of("systemctl", "--no-ask-password", "poweroff")
