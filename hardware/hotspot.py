"""The Wi-Fi hotspot's address and credentials, which the set-up writes and the kiosk shows."""

import configparser
import secrets
from dataclasses import dataclass, field
from pathlib import Path

ADDRESS = "10.84.20.1"
"""Outside NetworkManager's default 10.42.0.0/16, so an interface has this address only while this hotspot is up."""
PROFILE_COPY = "etc/table-companion-hotspot.conf"
"""A copy of the NetworkManager profile that the kiosk's user can read. Only root can read the profile itself."""
ALPHABET = "abcdefghjkmnpqrstuvwxyz23456789"
"""Excludes the characters that are easily misread: i, l, o, 0 and 1."""
PASSWORD_LENGTH = 12
SSID_SUFFIX_LENGTH = 4


@dataclass(frozen=True)
class HotspotCredentials:
    ssid: str
    password: str = field(repr=False)


def generate_credentials() -> HotspotCredentials:
    """Return random credentials. The SSID is new too, so that no phone tries a saved, outdated password."""
    return HotspotCredentials(f"Table-{_generate_text(SSID_SUFFIX_LENGTH).upper()}", _generate_text(PASSWORD_LENGTH))


def read_credentials(root: Path = Path("/")) -> HotspotCredentials | None:
    """Return the credentials of the system at `root`, or None if its PROFILE_COPY is absent, unreadable or invalid."""
    profile = configparser.ConfigParser(interpolation=None)
    try:
        profile.read(root / PROFILE_COPY, encoding="utf-8")
        credentials = HotspotCredentials(profile["wifi"]["ssid"], profile["wifi-security"]["psk"])
    except (configparser.Error, KeyError, UnicodeError):
        # Not logged, because a parse error quotes the line, which may hold the password.
        return None
    is_valid_for_wpa2 = 1 <= len(credentials.ssid.encode()) <= 32 and 8 <= len(credentials.password) <= 63
    return credentials if is_valid_for_wpa2 else None


def _generate_text(length: int) -> str:
    return "".join(secrets.choice(ALPHABET) for _ in range(length))
