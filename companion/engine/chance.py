"""The kiosk's luck: fixed by a secret seed and a count of uses, so that undoing never buys a new result."""

import hashlib
from collections.abc import Sequence


def pick(seed: str, source: str, use: int, choices: Sequence[str]) -> str:
    """The result of the `use`th draw from a deck, bag or die."""
    digest = hashlib.blake2b(f"{seed}/{source}/{use}".encode(), digest_size=16).digest()
    return sorted(choices)[int.from_bytes(digest) % len(choices)]
