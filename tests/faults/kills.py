"""kill -9. Each life restarts on what the last one left, checks it, and plays on until it is killed in its turn."""

import os
import shutil
import signal
import sys
import threading
import time
from functools import partial
from random import Random

from companion.engine import recovery, savefile, shelf, store
from companion.engine.inputs import Undo
from tests.faults.child import Child
from tests.faults.rig import Rig, TableCamera, holds

AIMS = {
    "any": 48,
    "camera": 2,
    "append": 15,
    "_write_backup": 15,
    "start": 5,
    "open": 5,
    "file_away": 5,
    "_replace_save": 5,
}
"""How often a kill comes at any instant, the same with the camera at work, or just after a function has begun."""
LINES = {"append": 28, "_write_backup": 18, "start": 110, "open": 130, "file_away": 200, "_replace_save": 70}
"""About how many lines of the save code each takes."""


def kills(scratch, game, count, random):
    shown, done, lives = {}, 0, 0
    while done <= count:
        # The last life only checks.
        [aim] = random.choices(list(AIMS), AIMS.values()) if done < count else [None]
        aim = list(AIMS)[lives] if aim and lives < len(AIMS) else aim
        child = Child(scratch, partial(_life, scratch / "home", game, dict(shown), aim, Random(random.random())))
        for kind, *words in child:
            if kind == "shown":
                shown[words[0]] = words[1]
            elif kind == "filed":
                del shown[words[0]]
            elif kind == "now":
                time.sleep(Random(lives).uniform(0, words[0]))
                child.kill()
            else:
                yield kind, *words
                if kind == "fault":
                    done, shown = done + 1, {}
                    shutil.rmtree(scratch / "home", ignore_errors=True)
        done, lives = done + (child.killed or not aim), lives + 1
        if child.killed:
            yield "count", "kills"
            yield "count", f"kills aimed at {aim.strip('_')}"


def _life(home, game, shown, aim, random, say):
    def tell():
        say("shown", rig.session.store.path.name, rig.shown)

    rig = Rig(home, random, say)
    _aim(aim, "open", random)
    told = rig.resume()
    wrecked = home / "wrecked"
    assert all("takes its place" in text and wrecked.exists() for text in told), f"After a kill it said: {told}"
    for name, last in shown.items():
        [path] = (home / "saves").rglob(name)
        playing = rig.kiosk.playing and rig.session.store.path == path
        assert holds(rig.session.journal.entries if playing else savefile.read(path)[1], last), f"{name} lost answers"
        if path.parent.name != "saves":
            say("filed", name)
            path.unlink()
            savefile.backup_of(path).unlink(missing_ok=True)
        else:
            assert playing, f"{name} was not the game that was continued"
    for aside in (home / "saves").glob("*.damaged-*"):
        aside.unlink()
    wrecked.unlink(missing_ok=True)
    if aim is None:
        return
    if aim in ("start", "camera") and rig.kiosk.playing:
        _abandon(rig)
    _aim(aim, "start", random)
    if not rig.kiosk.playing:
        rig.begin(game, kiosk_deals=aim == "camera")
        tell()
        rig.hurry(0 if aim == "camera" else random.randrange(60))
    tell()
    if aim == "camera":
        camera = TableCamera(rig)
        camera.play(60)
        tell()
        say("now", 0.5)
        while rig.prompt:
            camera.play(60)
            tell()
    elif aim == "_replace_save":
        path = rig.session.store.path
        rig.answer() if rig.prompt else None
        tell()
        rig.window.give(rig.kiosk.go_home)
        if path.exists():
            wrecked.touch()
            os.truncate(path, path.stat().st_size // 2)
            _aim(aim, "_replace_save", random)
            rig.resume()
    elif aim == "file_away":
        finishing = random.random() < 0.3
        rig.hurry(10_000 * finishing)
        tell()
        _aim(aim, "file_away", random)
        rig.window.give(rig.kiosk.go_home) if finishing else _abandon(rig)
    else:
        if aim == "any":
            say("now", 0.04)
        for step in range(200 if aim == "any" else 6):
            if step == 2:
                _aim(aim, "append", random) or _aim(aim, "_write_backup", random)
            if not rig.prompt:
                rig.window.give(rig.kiosk.go_home)
                rig.begin(game)
            elif (luck := random.random()) < 0.15:
                rig.hold_a_peek()
                tell()
                rig.up()
                rig.back_to_the_game()
            elif luck < 0.2 and rig.table.sight.undo:
                rig.submit(Undo(agreed=True))
            else:
                assert rig.answer()
            tell()


def _abandon(rig):
    path = rig.session.store.path
    rig.window.give(rig.kiosk.go_home)
    if path.exists():
        rig.window.give(lambda: rig.kiosk.shelf.file_away(path, "abandoned"))


def _aim(aim, function, random):
    """If this life is aimed at the function, die at some line of the save code after it has begun."""
    if aim != function:
        return
    files, left = {module.__file__ for module in (recovery, savefile, shelf, store)}, [random.randint(1, LINES[aim])]
    begun = threading.local()

    def trace(frame, event, _):
        if frame.f_code.co_filename not in files or frame.f_code.co_name.startswith(("<", "_verify_row")):
            return None
        begun.yes = getattr(begun, "yes", False) or frame.f_code.co_name == aim
        left[0] -= begun.yes and event == "line"
        if not left[0]:
            os.kill(os.getpid(), signal.SIGKILL)
        return trace

    if aim == "_write_backup":
        # Its thread is already running, and only a thread itself can start a trace.
        write_backup = store.SaveFile._write_backup
        store.SaveFile._write_backup = lambda *arguments: (sys.settrace(trace), write_backup(*arguments))[1]
    else:
        sys.settrace(trace)
