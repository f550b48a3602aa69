"""The lines that the console and the kiosk send each other. Both run this file, so it imports nothing."""

VERSION = 1
"""Of the firmware. HELLO and SERVICE must stay as they are, so that any version can be named and replaced."""

BEAT, SILENCE = 250, 2000
"""Milliseconds between heartbeats, and without one before the link counts as down."""

NUMBERS = {"HELLO": 2, "PRESS": 4, "JOIN": 1, "ACK": 2, "LIGHTS": 17, "SERVICE": 0}
"""How many numbers each kind of line carries."""

LARGEST = 0xFFFFFF
LONGEST = 140

_START, _END = ord("$"), ord("\n")


def _remainder(byte: int) -> int:
    value = byte << 16
    for _ in range(8):
        value = (value << 1) ^ 0x1864CFB if value & 0x800000 else value << 1
    return value


_REMAINDERS = [_remainder(byte) for byte in range(256)]


def checksum(body: bytes) -> int:
    """CRC-24 as in OpenPGP. A wider one would make the Pico allocate a long integer for every byte."""
    value = 0xB704CE
    for byte in body:
        value = ((value & 0xFFFF) << 8) ^ _REMAINDERS[(value >> 16) ^ byte]
    return value


def line(kind: str, *numbers: int) -> bytes:
    body = " ".join([kind] + [f"{number:X}" for number in numbers]).encode()
    return b"$" + body + f"*{checksum(body):06X}\n".encode()


class Reader:
    """Picks whole, sound lines out of a stream. Every `$` starts afresh, so noise costs only the line that it hits."""

    def __init__(self) -> None:
        self._buffer = bytearray(LONGEST)
        self._filled = -1

    def feed(self, data: bytes) -> list[tuple[str, list[int]]]:
        lines = []
        for byte in data:
            if byte == _START:
                self._filled = 0
            elif 0 <= self._filled < LONGEST and 32 <= byte < 127:
                self._buffer[self._filled] = byte
                self._filled += 1
            else:
                if byte == _END and self._filled > 0 and (parsed := _parse(bytes(self._buffer[: self._filled]))):
                    lines.append(parsed)
                self._filled = -1
        return lines


def _parse(text: bytes) -> tuple[str, list[int]] | None:
    body = text[:-7]
    if text[-7:] != f"*{checksum(body):06X}".encode():
        return None
    kind, *words = body.decode().split(" ")
    if NUMBERS.get(kind) != len(words) or not all(0 < len(w) <= 6 and not w.strip("0123456789ABCDEF") for w in words):
        return None
    return kind, [int(word, 16) for word in words]
