"""Lists the sound outputs, and selects the one to play on."""

import re
import time
from collections import Counter
from contextlib import suppress
from pathlib import Path
from typing import Any, NamedTuple

from hardware import pi

CARDS_PATH = Path("/proc/asound/cards")
USB_DRIVER = "USB-Audio"
AUTOMATIC, SYSTEM_DEFAULT = "", "System default"
MIN_SCAN_INTERVAL_SECONDS, MAX_SCAN_INTERVAL_SECONDS = 5.0, 80.0

_CARD_LINE = re.compile(r"^ ?(\d+) \[.*?\]: (.*?) - (.*)$", re.MULTILINE)
# PortAudio names an ALSA device "CARD: PCM (plughw:2,0)", with "-" for a PCM that has only the card's name.
_HARDWARE_NAME = re.compile(r"(?P<name>.*?)(?:: -)? \((?:plug)?hw:(?P<card_index>\d+),\d+\)")


class Card(NamedTuple):
    driver: str
    name: str


class Output(NamedTuple):
    """`name` holds no card index, so it survives renumbering. `device_index` is valid until the next scan."""

    name: str
    device_index: int
    is_usb: bool = False


class Selection(NamedTuple):
    """`output` is the one of `available` in use. `is_fallback` means that the most preferred output is absent."""

    preferred_name: str = AUTOMATIC
    available: tuple[Output, ...] = ()
    output: Output | None = None
    is_fallback: bool = True


def read_cards() -> dict[int, Card]:
    """Return ALSA's cards by index without opening any. The result is empty on a system without ALSA."""
    try:
        listing = CARDS_PATH.read_text(encoding="utf-8", errors="replace")
    except OSError:
        return {}
    return {int(index): Card(driver, name) for index, driver, name in _CARD_LINE.findall(listing)}


def open_stream(output: Output) -> Any:
    """Return a stopped `sounddevice.OutputStream` in the voice's format, or raise PortAudioError."""
    import sounddevice

    from hardware.voice.sounds import RATE

    return sounddevice.OutputStream(RATE, device=output.device_index, channels=1)


def scan_outputs(cards: dict[int, Card]) -> tuple[Output, ...]:
    """Restart PortAudio, and return its outputs with the system default first. No stream may be open."""
    import sounddevice

    # PortAudio lists devices only as it starts, and sounddevice has no public way to start it again.
    with suppress(sounddevice.PortAudioError):  # The previous start failed.
        sounddevice._terminate()
    sounddevice._initialize()
    host_api = sounddevice.query_hostapis(sounddevice.default.hostapi)
    default_index = host_api["default_output_device"]
    candidates = [Output(SYSTEM_DEFAULT, default_index)] if default_index >= 0 else []
    for device_index in host_api["devices"]:
        device = sounddevice.query_devices(device_index)
        if not device["max_output_channels"]:
            continue
        if match := _HARDWARE_NAME.fullmatch(device["name"]):
            card = cards.get(int(match["card_index"]))
            candidates.append(Output(match["name"], device_index, card is not None and card.driver == USB_DRIVER))
        elif host_api["name"] != "ALSA":  # ALSA's other entries, such as dmix and surround51, are aliases.
            candidates.append(Output(device["name"], device_index))
    outputs, name_counts = [], Counter[str]()
    for output in candidates:
        name_counts[output.name] += 1
        ordinal = name_counts[output.name]
        outputs.append(output if ordinal == 1 else output._replace(name=f"{output.name} ({ordinal})"))
    return tuple(outputs)


def select_output(available: tuple[Output, ...], preferred_name: str) -> Selection:
    """Select the output called `preferred_name`, else a USB output on a Pi, else the first of `available`.

    An output that cannot be opened is skipped.
    """
    tiers = []
    if preferred_name != AUTOMATIC:
        tiers.append([output for output in available if output.name == preferred_name])
    if pi.is_pi():
        tiers.append([output for output in available if output.is_usb])
    tiers.append(list(available))
    selected = next(filter(_can_open, dict.fromkeys(output for tier in tiers for output in tier)), None)
    return Selection(preferred_name, available, selected, selected not in tiers[0])


def _can_open(output: Output) -> bool:
    import sounddevice

    # check_output_settings can refuse a resampled format that a stream accepts.
    try:
        open_stream(output).close()
    except sounddevice.PortAudioError:
        return False
    return True


class OutputScanner:
    """Keeps `selection` current with few scans, since a scan opens every sound device."""

    def __init__(self) -> None:
        self.selection = Selection()
        self._cards: dict[int, Card] | None = None
        self._scan_interval_seconds = self._next_scan_time = 0.0

    def invalidate(self) -> None:
        """Make the next `refresh` scan."""
        self._cards = None

    def refresh(self, preferred_name: str, is_idle: bool) -> None:
        """Scan if the cards or `preferred_name` changed. On a fallback, also scan periodically while `is_idle`."""
        cards = read_cards()
        if cards != self._cards or preferred_name != self.selection.preferred_name:
            self._scan_interval_seconds = MIN_SCAN_INTERVAL_SECONDS
        elif not (self.selection.is_fallback and is_idle and time.monotonic() >= self._next_scan_time):
            return
        elif cards:
            # A new speaker changes `cards`, so these scans only find one that was busy or lacked its permissions.
            self._scan_interval_seconds = min(2 * self._scan_interval_seconds, MAX_SCAN_INTERVAL_SECONDS)
        self._cards, self._next_scan_time = cards, time.monotonic() + self._scan_interval_seconds
        try:
            self.selection = select_output(scan_outputs(cards), preferred_name)
        except Exception:  # PortAudio is not installed, or cannot start.
            self.selection = Selection(preferred_name)
