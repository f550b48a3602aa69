"""How quickly the screen answers, and how quickly a long game is opened again."""

import statistics
import time
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from random import Random

from companion.engine import savefile
from companion.engine.inputs import Undo
from companion.engine.journal import Entry
from companion.engine.packs import read_pack
from companion.engine.rules import Game, Setup
from companion.engine.session import Session, Store
from companion.engine.simulate import bot_reply
from companion.engine.words import Player
from companion.files import write_whole
from companion.games import GAMES
from ui.bench import percentile
from ui.staging import Stage, staged

ANSWERS, ASIDE_EVERY = 500, 40
SHORT_ANSWERS = 100
ASIDES = ("Menu", "Log"), ("Adjust",), ("Peek",)
SAVED_GAMES, TIMES_THE_USUAL = 1000, 10


class TimedStore:
    """Tells the disk's share of an answer from the program's."""

    def __init__(self, store: Store) -> None:
        self.store, self.seconds = store, list[float]()

    def append(self, entries: Sequence[Entry]) -> None:
        began = time.perf_counter()
        self.store.append(entries)
        self.seconds.append(time.perf_counter() - began)


def full_table(game: Game) -> tuple[Player, ...]:
    return tuple(map(Player, range(game.seats[-1])))


def taps(scratch: Path, name: str, is_short: bool = False) -> dict[str, float]:
    """Whole games at the largest table, with the menu, the log, Adjust and Peek opened now and then."""
    game, painted, synced = GAMES[name], list[float](), list[float]()
    with staged(within=scratch) as stage:
        while len(synced) < (SHORT_ANSWERS if is_short else ANSWERS):
            stage.start(game, full_table(game), str(len(synced)))
            session = stage.table.session
            assert session.store
            session.store = timed = TimedStore(session.store)
            while session.sight().asked and not (is_short and len(timed.seconds) >= SHORT_ANSWERS):
                answer = partial(stage.table.submit, bot_reply(session, stage.random))
                painted.append(_timed(stage, answer) - timed.seconds[-1])
                if len(timed.seconds) % ASIDE_EVERY == 0:
                    painted += _look_aside(stage, stage.random.choice(ASIDES))
            session.store = timed.store
            synced += timed.seconds
    return {"tap_p99_ms": 1000 * percentile(painted, 99), "sync_ms": 1000 * statistics.median(synced)}


def resume(scratch: Path, name: str) -> dict[str, float]:
    """From the tap on a saved game's row to its first frame."""
    session, seconds = _long_game(GAMES[name]), []
    with staged(within=scratch) as stage:
        folder = stage.kiosk.shelf.folder
        other, long = folder / f"{name}-0.save", folder / f"{name}-long.save"
        savefile.write(other, session.header, session.journal.entries[:1])
        for number in range(1, SAVED_GAMES - 1):
            # Each is synced now, so that no write-back overlaps the measurement.
            write_whole(other.with_stem(f"{name}-{number}"), other.read_bytes())
        savefile.write(long, session.header, session.journal.entries)
        for _ in range(5):
            stage.do(stage.kiosk.go_home)
            stage.tap("Continue")
            seconds.append(_timed(stage, stage.action(long.name)))
    return {"resume_ms": 1000 * statistics.median(seconds)}


def _timed(stage: Stage, action: Callable[[], object]) -> float:
    began = time.perf_counter()
    stage.window.give(action)
    stage.now += 1
    return time.perf_counter() - began


def _look_aside(stage: Stage, keys: Sequence[str]) -> list[float]:
    seconds = [_timed(stage, stage.action(key)) for key in keys]
    return [*seconds, _timed(stage, stage.kiosk.top.close)]


def _long_game(game: Game) -> Session:
    """No game lasts so long by itself, so it is played to its end and wound back, again and again."""
    session, random = Session.new(game, Setup(full_table(game)), read_pack(game), "long"), Random(0)
    for _ in range(TIMES_THE_USUAL):
        while session.sight().undo:
            session.submit(Undo(agreed=True))
        while session.sight().asked:
            session.submit(bot_reply(session, random))
    session.submit(Undo(agreed=True))
    return session
