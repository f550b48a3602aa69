"""Tries every game against each fault: `python -m tests.faults --help`. It needs Linux."""

import argparse
import gc
import math
import os
import resource
import shutil
import signal
import sys
import tempfile
from collections import Counter
from functools import partial
from pathlib import Path
from random import Random

# A fork takes no threads with it, so the libraries must start none.
os.environ |= {"QT_QPA_PLATFORM": "offscreen", "QT_NO_GUI_THREADPOOL": "1", "OPENBLAS_NUM_THREADS": "1"}

import cv2
from PyQt6.QtWidgets import QApplication

from companion.games import GAMES
from hardware.vision.reader import DiceReader
from tests.faults import devices, disks, fumbler, monkey
from tests.faults.child import Child
from tests.faults.kills import kills
from tests.faults.rig import Rig, virtual_table


def each_in_a_child(trial, scratch, game, count, random):
    for _ in range(count):
        seed, doing = random.random(), ""
        for kind, *words in Child(scratch, partial(trial, scratch / "home", game, Random(seed))):
            if kind == "doing":
                doing = words[0]
            else:
                yield (kind, f"{doing}\n{words[0]}") if kind == "fault" else (kind, *words)
        yield "count", "runs"
        for folder in scratch.iterdir():
            shutil.rmtree(folder)


def runs(trial):
    return partial(each_in_a_child, trial)


TRIALS = {
    "kills": (kills, 1000, 10),
    "full-disk": (runs(disks.full_disk), 50, 2),
    "read-only": (runs(disks.read_only), 20, 1),
    "damage": (runs(disks.damage), 250, 4),
    "newer-version": (runs(disks.newer_version), 10, 1),
    "second-copy": (runs(disks.second_copy), 5, 1),
    "clock": (runs(devices.clock_jump), 20, 1),
    "camera": (runs(devices.camera_unplugged), 10, 1),
    "console": (runs(devices.console_unplugged), 25, 1),
    "taps": (runs(monkey.taps), 100_000 // monkey.INPUTS, 1),
    "fumbles": (runs(fumbler.play_with_fumbles), 200, 1),
}
"""Each trial, and how often it runs for each game: in full, and in the quick slice."""


def warm_up(scratch, games):
    """Load and draw once here what every child would otherwise load and draw."""
    cv2.setNumThreads(1)
    DiceReader()
    rig = Rig(scratch / "warm", Random(0), print)
    for game in games:
        rig.begin(game)
        rig.hurry(10)
        rig.window.give(rig.kiosk.go_home)
        virtual_table(game)
    rig.window.close()
    gc.freeze()


def cpu_seconds():
    return sum(sum(resource.getrusage(who)[:2]) for who in (resource.RUSAGE_SELF, resource.RUSAGE_CHILDREN))


def run(name, game, count, scratch, seed):
    """Print each fault and then a tally, even if it is stopped early; the result is the number of faults."""
    counts, screens, began = Counter(), set(), cpu_seconds()
    try:
        for kind, *words in TRIALS[name][0](scratch, game, count, Random(f"{seed}/{name}/{game}")):
            if kind == "fault":
                counts["FAULTS"] += 1
                print(f"FAULT in {name}, {game}, run {counts['runs'] or counts['kills']}: {words[0]}", flush=True)
            elif kind == "screens":
                screens.update(words[0])
                counts["kinds of screen"] = len(screens)
            else:
                counts[words[0]] += words[1] if words[1:] else 1
    finally:
        tally = ", ".join(f"{number} {what}" for what, number in sorted(counts.items()))
        print(f"{name}, {game}: {tally} ({cpu_seconds() - began:.1f} s of CPU)", flush=True)
    return counts["FAULTS"]


def main():
    parser = argparse.ArgumentParser("python -m tests.faults", description=__doc__.partition(":")[0] + ".")
    parser.add_argument("trials", nargs="*", metavar="TRIAL", help=f"any of {', '.join(TRIALS)}; all by default")
    parser.add_argument("--game", action="append", choices=list(GAMES), help="all by default")
    parser.add_argument("--quick", action="store_true", help="the slice that the tests run")
    parser.add_argument("--share", type=float, default=1, help="of the full counts, such as 0.1")
    parser.add_argument("--seed", default="0")
    options, faults = parser.parse_args(), 0
    for unknown in set(options.trials) - set(TRIALS):
        parser.error(f"there is no trial called {unknown}")
    with tempfile.TemporaryDirectory(prefix="faults-", ignore_cleanup_errors=True) as folder:
        warm_up(Path(folder), games := options.game or list(GAMES))
        for name in options.trials or TRIALS:
            _, full, quick = TRIALS[name]
            count = quick if options.quick else math.ceil(full * options.share)
            for game in games:
                faults += run(name, game, count, Path(tempfile.mkdtemp(dir=folder)).resolve(), options.seed)
    print(f"{faults} faults")
    return bool(faults)


signal.signal(signal.SIGTERM, lambda *_: sys.exit("Stopped."))
application = QApplication([])
sys.exit(main())
