"""Timing the kiosk on the machine that it runs on."""

import faulthandler
import multiprocessing
import statistics
import tempfile
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from importlib import import_module
from pathlib import Path
from typing import Any, NamedTuple

from companion.games import GAMES
from companion.permissions import create_private_directory


class Figure(NamedTuple):
    meaning: str
    goal: float | None
    """The most that it should be on a desktop machine."""


FIGURES = {
    "start_ms": Figure("From launch to the home screen", 400),
    "tap_p99_ms": Figure("From an input to its frame, 99 times in 100, less the disk", 16),
    "sync_ms": Figure("The disk's sync for an answer", None),
    "resume_ms": Figure("Continuing a very long game, among 1,000 saved", 100),
    "dice_ms": Figure("Reading the dice in a frame", 15),
    "board_ms": Figure("Reading the board in a frame", 40),
    "idle_cpu_percent": Figure("Of one core, while the camera watches a still table", 5),
    "rss_mb": Figure("The most memory in use, with a camera and no voice", 250),
}
SHORT_GAME = "skies"
SHORT_STEPS = ("launching", "start"), ("playing", "taps"), ("filming", "film")
STEP_TIMEOUT_SECONDS, SHORT_STEP_TIMEOUT_SECONDS = 1800, 180


def percentile(values: Sequence[float], share: int) -> float:
    return statistics.quantiles(values, n=100, method="inclusive")[share - 1]


def measure(disk: Path) -> Iterator[tuple[str, dict[str, float]]]:
    """Each game's figures as they come, or "" and the kiosk's own. Scratch saves go on the disk of the real ones."""
    with tempfile.TemporaryDirectory(prefix="bench-", dir=disk) as folder:
        yield "", _apart("launching", "start", Path(folder))
        for game in GAMES:
            scratch = Path(folder) / game
            scratch.mkdir()
            for step in ("playing", "taps"), ("playing", "resume"), ("filming", "film"), ("watching", "watch"):
                yield game, _apart(*step, scratch, game)


def measure_short_step(step: tuple[str, str], data_directory: Path) -> dict[str, float]:
    """Return the figures of one of SHORT_STEPS, from a few samples of one game."""
    create_private_directory(data_directory)
    with tempfile.TemporaryDirectory(prefix="bench-", dir=data_directory) as temporary_directory:
        game_arguments = () if step[0] == "launching" else (SHORT_GAME,)
        return _apart(*step, Path(temporary_directory), *game_arguments, is_short=True)


def _apart(module: str, name: str, *arguments: Any, is_short: bool = False) -> dict[str, float]:
    """Run a step in a new process, so that it finds no warm cache and none of the others' memory.

    Raise BrokenProcessPool if that process crashes or times out.
    """
    timeout_seconds = SHORT_STEP_TIMEOUT_SECONDS if is_short else STEP_TIMEOUT_SECONDS
    start_watchdog = partial(faulthandler.dump_traceback_later, timeout_seconds, exit=True)
    options = {"is_short": True} if is_short else {}
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn"), start_watchdog) as executor:
        return executor.submit(_run, module, name, *arguments, **options).result()


def _run(module: str, name: str, *arguments: Any, **options: Any) -> dict[str, float]:
    step: Callable[..., dict[str, float]] = getattr(import_module(f"{__name__}.{module}"), name)
    return step(*arguments, **options)
