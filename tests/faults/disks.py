"""A full disk, a read-only folder, damaged saves, a save from a newer version, and a second copy of the kiosk."""

import ctypes
import os
import resource
import shutil
import signal
import sqlite3
import time
import zlib
from contextlib import closing

import msgspec
from msgspec.structs import replace

from companion.engine import savefile
from companion.errors import BadFile
from tests.faults.rig import Rig, holds

SAYS_SO = ("could not be saved", "cannot be written", "cannot be opened", "cannot be put away")


def _in_mid_game(home, game, random, say):
    rig = Rig(home, random, say)
    rig.begin(game)
    rig.hurry(random.randrange(1, 14))
    return rig


def _plays_on(home, shown, random, say):
    """Restart, find all that was shown, and play on. The result is what the kiosk said."""
    rig = Rig(home, random, say)
    told = rig.resume()
    assert rig.kiosk.playing, f"The game did not open: {told}"
    assert holds(rig.session.journal.entries, shown), f"Answers were lost: {told}"
    assert all(rig.answer() for _ in range(2) if rig.prompt), rig.words
    path, entries = rig.session.store.path, rig.session.journal.entries
    rig.window.close()
    if not entries[-1].over:
        assert savefile.read(path)[1] == savefile.read(savefile.backup_of(path))[1] == entries
    return told


def _struggle(rig, game, random):
    """Try what a table would. Each input is either saved or said not to be; the result is what was last shown."""
    shown = rig.shown
    for _ in range(random.randrange(3, 9)):
        luck, worked = random.random(), True
        if not rig.kiosk.playing:
            told = rig.resume()
            assert rig.kiosk.playing or told, "Continue did nothing and said nothing"
            continue
        if luck < 0.15:
            rig.window.give(rig.kiosk.go_home)
        elif luck < 0.3:
            rig.hold_a_peek()
            worked = rig.shown != shown
            assert worked or not rig.table.peeked, "A secret was shown off the record"
            rig.up()
        elif rig.prompt:
            worked = rig.answer()
        if not worked:
            assert any(words in rig.words for words in SAYS_SO), f"Nothing was saved, and it shows only: {rig.words}"
            rig.say("count", "refusals on the screen")
        rig.dismiss()
        if rig.kiosk.playing:
            rig.back_to_the_game()
            shown = rig.shown
    return shown


def full_disk(home, game, random, say):
    """No file may grow beyond some size, so writes fail, often part of the way through."""
    rig, unlimited = _in_mid_game(home, game, random, say), resource.getrlimit(resource.RLIMIT_FSIZE)
    size_bytes = rig.session.store.path.stat().st_size
    signal.signal(signal.SIGXFSZ, signal.SIG_IGN)
    limit = random.choice([0, random.randrange(40_000), size_bytes + random.randrange(30_000)])
    resource.setrlimit(resource.RLIMIT_FSIZE, (limit, unlimited[1]))
    shown = _struggle(rig, game, random)
    resource.setrlimit(resource.RLIMIT_FSIZE, unlimited)
    if rig.kiosk.playing and rig.prompt and random.random() < 0.5:
        assert rig.answer(), "With room again, it still does not save"
        shown = rig.shown
    rig.window.close()
    assert not list(home.rglob("*.new")), "A half-written file was left to fill the disk"
    told = _plays_on(home, shown, random, say)
    assert not told, told


def read_only(home, game, random, say):
    # Root writes anywhere, unless it gives up its capabilities.
    assert not ctypes.CDLL(None).capset((ctypes.c_uint32 * 2)(0x20080522, 0), (ctypes.c_uint32 * 6)())
    rig, files_too = _in_mid_game(home, game, random, say), random.random() < 0.5

    def allow(writing):
        for path in home, *home.rglob("*"):
            if path.is_dir() or files_too:
                path.chmod((0o555 if path.is_dir() else 0o444) | 0o200 * writing)

    allow(writing=False)
    try:
        shown = _struggle(rig, game, random)
        rig.window.close()
        rig = Rig(home, random, say)
        rig.dismiss()
        rig.begin(game)
        assert "cannot be written" in rig.words, rig.words
        rig.window.close()
    finally:
        allow(writing=True)
    told = _plays_on(home, shown, random, say)
    assert not told, told


def damage(home, game, random, say):
    """One of a game's files, closed or cut off with its journal still there, is truncated or has a bit flipped."""
    rig = _in_mid_game(home.with_name("live"), game, random, say)
    shown, store = rig.shown, rig.session.store
    if random.random() < 0.4:
        store.close()
    else:
        store._backup_executor.shutdown()
    shutil.copytree(rig.kiosk.home, home)
    rig.window.close()
    files = sorted(path for path in (home / "saves").iterdir() if path.stat().st_size)
    [file] = random.choices(files, [4 if path.suffix == ".save" else 1 for path in files])
    data = bytearray(file.read_bytes())
    # SQLite's own bookkeeping is at the start of each page.
    at = random.choice([random.randrange(len(data)), random.randrange(0, len(data), 4096) + random.randrange(110)])
    at, truncating = min(at, len(data) - 1), random.random() < 0.3
    data[at] ^= 1 << random.randrange(8)
    file.write_bytes(data[:at] if truncating else data)
    say("doing", f"{'truncated' if truncating else 'flipped'} {file.suffix} at {at} of {len(data)}")
    say("count", f"{'truncated' if truncating else 'flipped'} {file.suffix}")
    told = _plays_on(home, shown, random, say)
    assert bool(told) == bool(list(home.rglob("*.damaged-*"))), f"A rescue must be told, and nothing else: {told}"
    if told:
        say("count", "rescues")


def newer_version(home, game, random, say):
    rig = _in_mid_game(home, game, random, say)
    path, header, entries = rig.session.store.path, rig.session.header, rig.session.journal.entries
    rig.window.close()
    move = entries[-1].move
    with closing(sqlite3.connect(path)) as database, database:
        if (how := random.choice(["format", "state", "event", "game"])) == "format":
            database.execute(f"PRAGMA user_version = {savefile.FORMAT + 1}")
        else:
            newer = replace(entries[-1], move=replace(move, snapshot=replace(move.snapshot, version=99)))
            place, record = (-1, replace(header, game="fifth")) if how == "game" else (len(entries) - 1, newer)
            record = replace(entries[-1], remark={"type": "Unheard of"}) if how == "event" else record
            body = msgspec.json.encode(record)
            database.execute("UPDATE journal SET body=?, checksum=? WHERE place=?", [body, zlib.crc32(body), place])
    before = {file: file.read_bytes() for file in path.parent.iterdir()}
    rig = Rig(home, random, say)
    told = rig.resume()
    assert not rig.kiosk.playing
    assert ["newer version" in text for text in told] == [True], told
    assert {file: file.read_bytes() for file in path.parent.iterdir()} == before
    rig.begin(game)
    assert rig.answer()
    rig.window.close()


def second_copy(home, game, random, say):
    """The real start-up runs twice on one folder, after a copy that was cut off has left its lock behind."""
    from PyQt6.QtWidgets import QApplication

    from ui.kiosk import app

    home.mkdir()
    os.environ["COMPANION_HOME"] = str(home)
    # A power cut can leave the lock empty, and after a restart its process number can be anyone's.
    stale = random.choice(["", "", "\0" * 80, f"{os.getppid()}\ncompanion\n{os.uname().nodename}\n"])
    (home / "kiosk.lock").write_text(stale)
    os.utime(home / "kiosk.lock", (time.time() - 20,) * 2)

    def first_copy():
        clocks = [widget.kiosk.clock for widget in QApplication.topLevelWidgets() if hasattr(widget, "kiosk")]
        assert time.monotonic in clocks, "The real start-up must give the kiosk a clock that cannot jump"
        rig = _in_mid_game(home, game, random, say)
        application.exec = lambda: say("fault", "A second copy started.")
        try:
            app.run("off")
        except BadFile as error:
            refusal = str(error)
        assert "already running" in refusal
        assert not rig.prompt or rig.answer()
        shown = rig.shown
        rig.window.close()
        _plays_on(home, shown, random, say)
        return 0

    application = QApplication.instance()
    application.exec, app.QApplication, app.connect_devices = first_copy, lambda _: application, lambda *_: None
    assert app.run("off") == 0
