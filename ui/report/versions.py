"""The versions of the program, its libraries and the machine."""

import platform
import re
from contextlib import suppress
from importlib import metadata

import psutil

from companion.errors import Refused
from hardware import pi
from hardware.voice.outputs import read_cards

DISTRIBUTION = "table-companion"
INDIRECT_LIBRARIES = ("PyQt6-Qt6", "picamera2", "lgpio")
DEBIAN_PACKAGES = ("labwc", "xwayland", "python3-libcamera", "libportaudio2", "libasound2t64", "raspi-firmware")
# The rest of a version is left out, since a local build may put a user name or a host name there.
_PUBLIC_VERSION = re.compile(r"(\d+:)?\d+(\.(post|dev)?\d+)*(\+rpt\d*)?(-\d+)?(-rpi)?(-v8|-2712)?")


def collect_versions() -> dict[str, object]:
    """Return JSON-compatible data, with None for what is not installed."""
    requirements = [re.split(r"[^\w.-]", requirement)[0] for requirement in metadata.requires(DISTRIBUTION) or ()]
    return {
        "product": _get_library_version(DISTRIBUTION),
        "python": platform.python_version(),
        "os": _get_os_name(),
        "kernel": _trim_version(platform.release()),
        "architecture": platform.machine(),
        "pi_model": pi.read_model(),
        "cpu_count": psutil.cpu_count(),
        "memory_mb": psutil.virtual_memory().total // 2**20,
        "sound_card_drivers": [card.driver for card in read_cards().values()],
        "libraries": {name: _get_library_version(name) for name in (*requirements, *INDIRECT_LIBRARIES)},
        "debian_packages": {name: _get_debian_version(name) for name in DEBIAN_PACKAGES},
    }


def _get_os_name() -> str:
    with suppress(OSError):
        release = platform.freedesktop_os_release()
        return f"{release['ID']} {release.get('VERSION_ID', '')}".strip()
    return platform.system()


def _get_library_version(name: str) -> str | None:
    with suppress(metadata.PackageNotFoundError):
        return _trim_version(metadata.version(name))
    return None


def _get_debian_version(name: str) -> str | None:
    with suppress(Refused):
        return _trim_version(pi.output_of("dpkg-query", "--show", "--showformat=${Version}\n", name))
    return None


def _trim_version(version: str) -> str | None:
    match = _PUBLIC_VERSION.match(version)
    return match[0] if match else None
