"""Whether anything slows down or grows in a long game or a long night: `python -m tests.faults.endurance`."""

import os
import shutil
import statistics
import tempfile
import time
from pathlib import Path
from random import Random

os.environ["QT_QPA_PLATFORM"] = "offscreen"

from msgspec.structs import replace
from PyQt6.QtWidgets import QApplication

from companion.engine.inputs import Undo
from companion.engine.simulate import bot_reply
from companion.games import GAMES
from tests.driver import Driver

LONG = {"skies": 1400, "station": 2000, "rum": 3200, "tortuga": 4000}
"""Ten times the answers in a bots' game at the largest table."""
SAVES, NIGHT = 1000, 80


def megabytes():
    return int(Path("/proc/self/statm").read_text().split()[1]) * os.sysconf("SC_PAGE_SIZE") / 1e6


def milliseconds(action):
    """Of processor time in all threads, so that a busy machine matters less."""
    start = time.process_time()
    action()
    return 1000 * (time.process_time() - start)


def answer(driver, random):
    driver.clock.now += 1
    reply = bot_reply(driver.table.session, random)
    return milliseconds(lambda: driver.window.give(lambda: driver.table.submit(reply)))


def drawn_out(driver, answers, random):
    """A line of so many moves. At each end of the game the rules are put back to their start, but not the journal."""
    session = driver.table.session
    while len(session.journal.entries) < answers:
        session.submit(bot_reply(session, random))
        if not session.sight().asked:
            session.submit(Undo(agreed=True))
            _start_over(session)
    _start_over(session)


def _start_over(session):
    now, entries = session.journal.now, session.journal.entries
    move = replace(session.journal.move(now.head), snapshot=entries[0].move.snapshot, parent=now.head)
    session._commit([replace(now, head=len(entries), redo=(), move=move, remark=None)], move.snapshot, None)


def long_game(home, game):
    driver = Driver(home)
    driver.play(game.seats[-1], game=game)
    kiosk, session = driver.kiosk, driver.table.session

    def same_opening():
        random = Random(0)
        return statistics.median(answer(driver, random) for _ in range(60))

    same_opening()
    _start_over(session)
    early, before = same_opening(), megabytes()
    drawn_out(driver, LONG[game.name], Random(1))
    late, grown, path = same_opening(), megabytes() - before, session.store.path
    driver.window.give(kiosk.go_home)
    del session

    def opened():
        driver.window.give(kiosk.go_home)
        driver.wait()
        driver.tap("Continue")
        return milliseconds(lambda: driver.tap(path.name, wait=False))

    resumed, size = statistics.median(opened() for _ in range(5)), path.stat().st_size / 1e6
    driver.window.close()
    print(
        f"{game.title}, {LONG[game.name]} answers: an answer takes {early:.1f} ms early and {late:.1f} ms late; "
        f"{grown:.0f} MB more memory; the save is {size:.0f} MB and opens in {resumed:.0f} ms",
        flush=True,
    )


def fill_the_shelf(home):
    driver = Driver(home)
    driver.play()
    path = driver.table.session.store.path
    driver.window.close()
    for number in range(SAVES - 1):
        for ending in ".save", ".backup":
            shutil.copy(path.with_suffix(ending), path.with_name(f"skies-{number}{ending}"))
    listed = statistics.median(milliseconds(driver.kiosk.shelf.in_play) for _ in range(5))
    print(f"Listing {SAVES} unfinished games for the home screen takes {listed:.0f} ms", flush=True)


def long_night(home):
    driver, random, games = Driver(home), Random(0), list(GAMES.values())
    for lap in range(NIGHT // len(games) // 2):
        times = []
        for number, game in enumerate(games * 2):
            driver.play(game.seats[-1], f"{lap}/{number}", game=game)
            while driver.prompt:
                if random.random() < 0.05:
                    times.append(answer(driver, random))
                else:
                    driver.kiosk.handle(lambda: driver.table.submit(bot_reply(driver.table.session, random)))
            driver.window.give(driver.kiosk.go_home)
        files, threads = (len(list(Path("/proc/self", name).iterdir())) for name in ("fd", "task"))
        print(
            f"After {(lap + 1) * len(games) * 2} games: {statistics.median(times):.1f} ms an answer, "
            f"{megabytes():.0f} MB, {files} open files, {threads} threads",
            flush=True,
        )


if __name__ == "__main__":
    application = QApplication([])
    with tempfile.TemporaryDirectory(prefix="endurance-") as folder:
        fill_the_shelf(Path(folder, "shelf"))
        for each in GAMES.values():
            long_game(Path(folder, "shelf"), each)
        long_night(Path(folder, "night"))
