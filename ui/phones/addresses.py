"""Where the kiosk listens, and the addresses at which phones find it. Nothing is sent anywhere to learn them."""

import os
from ipaddress import IPv4Address

from PyQt6.QtNetwork import QAbstractSocket, QNetworkInterface

from companion.errors import Refused
from hardware import hotspot

EVERYWHERE = "0.0.0.0"
VARIABLE, USUAL = "COMPANION_PHONES", f"{EVERYWHERE}:8420"

Flag, Kind = QNetworkInterface.InterfaceFlag, QNetworkInterface.InterfaceType


def wanted() -> tuple[str, int]:
    """The address and port to listen on; port 0 is any that is free."""
    text = os.environ.get(VARIABLE) or USUAL
    host, _, port = text.strip().partition(":")
    try:
        if not 0 <= int(port) <= 65535:
            raise ValueError
        return str(IPv4Address(host)), int(port)
    except ValueError:
        raise Refused(f"{VARIABLE} is “{text}”, but must be an address and a port, such as {USUAL}.") from None


def own_addresses(host: str) -> list[str]:
    """The addresses that reach a server listening on `host`, in the order hotspot, other Wi-Fi, wired."""
    if host != EVERYWHERE:
        return [host]
    addresses = [
        entry.ip().toString()
        for link in sorted(QNetworkInterface.allInterfaces(), key=lambda link: link.type() != Kind.Wifi)
        if link.flags() & Flag.IsRunning and not link.flags() & Flag.IsLoopBack
        for entry in link.addressEntries()
        if entry.ip().protocol() == QAbstractSocket.NetworkLayerProtocol.IPv4Protocol
    ]
    return sorted(addresses, key=lambda address: address != hotspot.ADDRESS)
