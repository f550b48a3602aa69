"""The set-up steps that enable and disable the Wi-Fi hotspot.

They only change files, which NetworkManager and the kernel read at the next boot, so an SSH session stays connected.
"""

import re
from collections.abc import Iterator
from functools import partial

from companion.errors import Refused
from hardware.hotspot import ADDRESS, PROFILE_COPY, generate_credentials, read_credentials
from hardware.setup.system import Step, System, read_resource

PROFILE_NAME = "table-companion-hotspot.nmconnection"
PROFILE = f"etc/NetworkManager/system-connections/{PROFILE_NAME}"
KERNEL_COMMAND_LINE = "boot/firmware/cmdline.txt"
FIRMWARE_LINK_GROUP = "cyfmac43455-sdio.bin"
MINIMAL_FIRMWARE_PATTERN = r"/.*/cyfmac43455-sdio-minimal\.bin"
"""The minimal firmware accepts 19 clients and the standard one 7 to 10. It is registered under /lib or /usr/lib."""
HOTSPOT_PACKAGES = ("dnsmasq-base",)
"""NetworkManager only recommends the DHCP server that a shared connection needs."""


def plan_hotspot_setup(system: System, user: str) -> Iterator[Step]:
    """Yield the steps that are still needed, keeping existing credentials. Raise Refused if a precondition fails."""
    if not re.search(r"\bcfg80211\.ieee80211_regdom=[A-Z]{2}\b", system.read(KERNEL_COMMAND_LINE) or ""):
        raise Refused(
            f"{system.root / KERNEL_COMMAND_LINE} names no Wi-Fi country, and Raspberry Pi OS blocks the radio "
            "(rfkill) until one is set. Run this with your country's code in place of GB, then the set-up again:\n"
            "  sudo raspi-config nonint do_wifi_country GB"
        )
    minimal_firmware = _find_minimal_firmware(system, "Alternative")
    if minimal_firmware is None:
        raise Refused(
            f"update-alternatives lists no minimal firmware for {FIRMWARE_LINK_GROUP}, and the standard one takes "
            "only 7 to 10 phones. Run this, then the set-up again:\n"
            "  sudo apt install --reinstall firmware-brcm80211"
        )
    credentials = read_credentials(system.root) or generate_credentials()
    profile = read_resource(PROFILE_NAME).format(ssid=credentials.ssid, password=credentials.password, address=ADDRESS)
    if not system.has(PROFILE) or system.read(PROFILE_COPY) != profile:
        # The copy is written last, so an up-to-date copy implies an up-to-date profile.
        yield Step(f"Write {system.root / PROFILE}", partial(system.write, PROFILE, profile, "600"))
        yield Step(f"Write {system.root / PROFILE_COPY}", partial(system.write, PROFILE_COPY, profile, "600", user))
    if not _find_minimal_firmware(system, "Value"):
        select_firmware = partial(system.update_alternatives, "--set", FIRMWARE_LINK_GROUP, minimal_firmware)
        yield Step("Select the minimal Wi-Fi firmware, which takes 19 phones", select_firmware)


def plan_hotspot_removal(system: System) -> Iterator[Step]:
    """Yield the steps that reverse `plan_hotspot_setup`. With no hotspot, the choice of firmware is the user's own."""
    if not (system.has(PROFILE) or system.has(PROFILE_COPY)):
        return
    if _find_minimal_firmware(system, "Value"):
        select_firmware = partial(system.update_alternatives, "--auto", FIRMWARE_LINK_GROUP)
        yield Step("Select the default Wi-Fi firmware", select_firmware)
    for path in PROFILE, PROFILE_COPY:
        yield Step(f"Remove {system.root / path}", partial(system.remove, path))


def _find_minimal_firmware(system: System, field_name: str) -> str | None:
    """Return the minimal firmware's path if it is registered (`field_name` "Alternative") or selected ("Value")."""
    fields = system.query_alternatives(FIRMWARE_LINK_GROUP)
    match = re.search(rf"^{field_name}: ({MINIMAL_FIRMWARE_PATTERN})$", fields, re.MULTILINE)
    return match[1] if match else None
