"""Checks of the computer itself: display, touch, console, sound, storage and power."""

import os
import shutil
import tempfile
from pathlib import Path

from companion.errors import Refused
from companion.permissions import create_private_directory
from hardware import display, pi
from hardware.console.finding import Finding, State
from hardware.doctor import Check, Status
from hardware.voice.outputs import AUTOMATIC, SYSTEM_DEFAULT, Selection
from hardware.voice.speaker import Speaker

MOUNTS = Path("/proc/mounts")
SMALLEST_DISPLAY = 800, 480
FULL, NEARLY_FULL = 50, 500
"""Megabytes free."""

# The bits of `vcgencmd get_throttled`; each is repeated 16 places up, where it stays set until the next boot.
_UNDER_VOLTAGE, _SLOWED, _SINCE_BOOT = 0b0001, 0b1110, 16
_SUPPLY = "Use the official supply (27 W for a Pi 5, 15 W for a Pi 4), and give bright lamps their own."


def check_display(size: tuple[int, int] | None) -> Check:
    """`size` is the picture's, after any turn."""
    if size is None and pi.is_pi():
        return Check("display", Status.FAILED, "No display answers. Switch off, and seat both ends of its cable.")
    if size is None:
        return Check("display", Status.ABSENT, "There is no display here. Only the commands will work.")
    width, height = size
    if height > width:
        advice = f"The picture is upright, {width}x{height}. Turn it with: companion setup --rotate 90"
        return Check("display", Status.WARNING, advice)
    if width < SMALLEST_DISPLAY[0] or height < SMALLEST_DISPLAY[1]:
        return Check("display", Status.WARNING, f"At {width}x{height} the buttons are small. Use 800x480 or more.")
    return Check("display", Status.OK, f"The picture is {width}x{height}.")


def check_touch() -> Check:
    if display.has_touch():
        return Check("touch", Status.OK, "There is a touchscreen.")
    return Check("touch", Status.ABSENT, "There is no touchscreen. An HDMI one needs its USB lead plugged in too.")


def check_console(finding: Finding) -> Check:
    # A Pico without our firmware may be there for something else.
    statuses = {State.READY: Status.OK, State.ABSENT: Status.ABSENT, State.NO_FIRMWARE: Status.WARNING}
    return Check("console", statuses.get(finding.state, Status.FAILED), finding.advice)


def check_sound(speaker: Speaker | None) -> list[Check]:
    sound = _check_output(speaker.selection if speaker else Selection())
    if speaker and speaker.has_voice:
        return [sound, Check("voice", Status.OK, "The voice is installed.")]
    return [sound, Check("voice", Status.ABSENT, "There is no voice. To fetch it, run: companion voice")]


def _check_output(selection: Selection) -> Check:
    if (output := selection.output) is None:
        return Check("sound", Status.ABSENT, "There is no sound output. For speech, plug in a USB speaker.")
    if output.name == SYSTEM_DEFAULT:
        destination = "the system's default output"
    elif output.is_usb:
        destination = f"the USB output “{output.name}”"
    else:
        destination = f"the output “{output.name}”"
    if not selection.is_fallback:
        return Check("sound", Status.OK, f"Sound goes to {destination}. If the bell is silent, check the volume.")
    if selection.preferred_name == AUTOMATIC:
        advice = f"No USB speaker answers, so sound goes to {destination}. If the bell is silent, plug one in."
        return Check("sound", Status.ABSENT, advice)
    missing_name = selection.preferred_name
    advice = f"“{missing_name}” does not answer, so sound goes to {destination}. Plug it in, or change the output."
    return Check("sound", Status.WARNING, advice)


def check_storage(home: Path) -> Check:
    try:
        create_private_directory(home)
        with tempfile.TemporaryFile(dir=home, buffering=0) as trial:
            trial.write(bytes(4096))
            os.fsync(trial.fileno())
        free = shutil.disk_usage(home).free // 1_000_000
    except OSError as error:
        advice = f"Nothing can be saved in {home}: {error.strerror}. Make it writable, or try another card."
        return Check("storage", Status.FAILED, advice)
    if pi.is_pi() and " / overlay " in MOUNTS.read_text() and home.stat().st_dev == Path("/").stat().st_dev:
        advice = "Saves vanish at switch-off. Turn the overlay file system off with: sudo raspi-config"
        return Check("storage", Status.FAILED, advice)
    if free < NEARLY_FULL:
        advice = (
            f"Only {free} MB are free. Move some files to another disk, such as those in {home / 'saves/finished'}."
        )
        return Check("storage", Status.FAILED if free < FULL else Status.WARNING, advice)
    return Check("storage", Status.OK, f"{free / 1000:.1f} GB are free in {home}.")


def check_power() -> Check:
    if not pi.is_pi():
        return Check("power", Status.ABSENT, "Only a Raspberry Pi reports on its supply.")
    try:
        flags = int(pi.output_of("vcgencmd", "get_throttled").partition("=")[2], 16)
    except (Refused, ValueError) as error:
        advice = f"The supply cannot be read ({error}). That takes the package raspi-utils and the group video."
        return Check("power", Status.UNTESTED, advice)
    if flags & _UNDER_VOLTAGE:
        return Check("power", Status.FAILED, f"The voltage is too low, which can damage saves. {_SUPPLY}")
    if flags >> _SINCE_BOOT & _UNDER_VOLTAGE:
        return Check("power", Status.WARNING, f"The voltage has dipped since switch-on. {_SUPPLY}")
    if (flags | flags >> _SINCE_BOOT) & _SLOWED:
        return Check("power", Status.WARNING, "The Pi has slowed down to keep cool. Give it air, or a fan.")
    return Check("power", Status.OK, "No under-voltage or overheating since switch-on.")
