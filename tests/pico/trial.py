"""Presses buttons through the real firmware and the real host link, on one simulated clock and a bad wire.

Run `python -m tests.pico.trial PRESSES SEED` for a longer trial than the tests make.
"""

import os
import sys
import tempfile
from collections import Counter, defaultdict
from itertools import combinations
from pathlib import Path
from random import Random
from unittest.mock import patch

from companion.buttons import Press
from hardware.console.link import Link
from tests.pico.bench import PINS, Chip, install

STEP, TICKS_PERIOD = 4, 1 << 30
IN_FLIGHT = 500
"""Milliseconds before a reboot in which a press may still be on its way, and so die with the chip."""


class Wired:
    """A chip and the host's link, joined by pipes that `damage` may spoil."""

    def __init__(self, storage, damage=lambda data: data):
        self.storage, self.damage = storage, damage
        self.now, self.heard, self.changes, self.lights = 0, [], [], {}
        self.link = Link(self.heard.append, lambda up: self.changes.append((self.now, up)))
        self.chip = None
        self._stdin, self.to_chip = os.pipe()
        self.from_chip, self._stdout = os.pipe()
        os.set_blocking(self.from_chip, False)

    def __enter__(self):
        return self

    def __exit__(self, *_):
        if self.chip:
            self.chip.stop()
        for end in self._stdin, self.to_chip, self.from_chip, self._stdout:
            os.close(end)

    def boot(self, low=0, ticks=0, cause="power"):
        if self.chip:
            self.chip.stop()
        self.chip = Chip(self.storage, self._stdin, self._stdout, low, ticks, cause)

    def run(self, lows):
        for at in range(0, len(lows), STEP):
            self.chip.run(lows[at : at + STEP])
            self.now += len(lows[at : at + STEP])
            self.link.hear(self.damage(self.said()), self.now)
            os.write(self.to_chip, self.damage(self.link.speak(self.lights, self.now)))

    def said(self):
        try:
            return os.read(self.from_chip, 1 << 16)
        except BlockingIOError:
            return b""


def fingers(presses, random):
    """The low pins in each millisecond, and when each real press or release began; no two begin together."""
    flips, moves, free_at = defaultdict(int), {}, dict.fromkeys(PINS, 100)
    for _ in range(presses):
        button = min(free_at, key=free_at.get)
        at, bit = free_at[button], 1 << PINS[button]
        for down in True, False:
            if random.random() < 0.1:
                # A spike on a resting contact.
                for offset in 0, random.randint(1, 3):
                    flips[at + offset] ^= bit
                at += 16
            while at in moves:
                at += 1
            moves[at] = Press(button, down)
            for offset in 0, *random.sample(range(1, 9), 2 * random.randint(0, 3)):
                flips[at + offset] ^= bit
            at += random.randint(22, 250)
        free_at[button] = at
    low = 0
    return [low := low ^ flips[at] for at in range(max(free_at.values()) + 2 * IN_FLIGHT)], dict(sorted(moves.items()))


def trial(storage, presses, seed):
    """Go on until so many presses were made with the link up. Any that is doubled, invented or lost fails an assert."""
    random, tally = Random(seed), Counter()

    def damage(data):
        spoilt = bytearray(data)
        for at in reversed(range(len(data))):
            if random.random() < 1 / 1000:
                tally["corrupted bytes"] += 1
                lost, gained = random.choice([(1, 0), (0, 1), (1, 1)])
                spoilt[at : at + lost] = random.randbytes(gained)
        return bytes(spoilt)

    lows, moves = fingers(2 * presses + 1000, random)
    # A session's number sets the length of its lines, and so where the damage falls.
    with Wired(storage, damage) as wired, patch("secrets.randbelow", random.randrange):
        while tally["presses with the link up"] < presses:
            born, life = wired.now, random.randint(3000, 9000)
            wired.boot(lows[born], TICKS_PERIOD - random.randint(1000, life - IN_FLIGHT), "watchdog")
            tally.update(["reboots", "tick wraparounds"])
            wired.changes.clear()
            while not wired.changes or not wired.link.up:
                assert wired.now < born + 2500, "the link did not come back"
                first = len(wired.heard)
                wired.run(lows[wired.now : wired.now + STEP])
            linked = wired.now
            wired.run(lows[wired.now : born + life])
            assert wired.changes[-1] == (linked, True), "the link dropped with no reboot"
            tally["presses with the link up"] += check(wired.heard[first:], moves, born, linked, wired.now)
        wired.link.drop()
    for button in PINS:
        downs = [press.down for press in wired.heard if press.button == button]
        assert downs == [True, False] * (len(downs) // 2), "a button stuck"
    return tally


def check(heard, moves, born, linked, died):
    """What one life of the chip gave must be exactly what was pressed, in the order of first touch."""
    early = [move for at, move in moves.items() if max(born, linked - 60) - 8 <= at < linked and move.down]
    made = [move for at, move in moves.items() if linked <= at < died and move.down]
    due = sum(linked <= at < died - IN_FLIGHT and move.down for at, move in moves.items())
    presses = [press for press in heard if press.down]
    # Some of those begun before the link was up may come first, each at most once.
    starts = [n for n in range(len(early) + 1) if tuple(presses[:n]) in combinations(early, n)]
    assert any(len(presses) - n >= due and presses[n:] == made[: len(presses) - n] for n in starts)
    return due


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        install(Path(folder))
        print(dict(trial(Path(folder), *map(int, sys.argv[1:]))))
