"""Random taps and presses, on every screen that they can reach from the middle of a game."""

from contextlib import nullcontext

from PyQt6.QtCore import QPoint, Qt
from PyQt6.QtTest import QTest
from PyQt6.QtWidgets import QApplication

from companion.buttons import Control, Press
from companion.devices import Doubt, SeenDie, Throw, Tray
from companion.engine import savefile
from tests.driver import LEFT
from tests.faults.rig import Rig, TableCamera, holds
from ui.kiosk.controls import HOLD

INPUTS = 250
KEYS = Qt.Key.Key_A, Qt.Key.Key_7, Qt.Key.Key_Backspace, Qt.Key.Key_Return, Qt.Key.Key_Left, Qt.Key.Key_Escape


def taps(home, game, random, say):
    rig, shown, held, seen = Rig(home, random, say), {}, set(), set()
    kiosk, on_the_table = rig.kiosk, random.random() < 0.1
    kiosk.quit = lambda: None
    if random.random() < 0.85:
        rig.begin(game, kiosk_deals=on_the_table)
        rig.hurry(0 if on_the_table else random.choice([0, 10, 40, 100, 200]))
    camera = TableCamera(rig) if on_the_table and kiosk.playing else None
    watcher, away = kiosk.devices.watcher, 0
    for _ in range(INPUTS):
        rig.clock.now += random.choice([0.05, 0.35, 0.35, 0.35, 0.35, 0.35, 1, 9])
        if kiosk.counting or kiosk.controls.busy:
            rig.window.tick()
        _input(rig, random, held)
        QApplication.sendPostedEvents()
        if camera and kiosk.devices.watcher is watcher and kiosk.playing is camera.screen:
            camera.frame()
            rig.window.repaint()
        if kiosk.playing and rig.session.store:
            shown[rig.session.store.path.name] = rig.shown
        seen.add(type(kiosk.top).__name__)
        assert kiosk.controls.targets, f"Nothing can be pressed on {kiosk.top}"
        # Menus would otherwise get most of the taps, since there are so many ways into them.
        away = 0 if kiosk.top is kiosk.playing else away + 1
        if kiosk.playing and away > random.randrange(8, 120):
            rig.back_to_the_game()
    for name, last in shown.items():
        [path] = (home / "saves").rglob(name)
        assert holds(savefile.read(path)[1], last), f"{name} lacks answers that were shown"
    rig.window.give(kiosk.let_go)
    rig.window.give(kiosk.go_home)
    rig.dismiss()
    assert "New game" in rig.keys
    say("count", "inputs", INPUTS)
    say("count", "entries saved", sum(count for count, _ in shown.values()))
    say("screens", sorted(seen))


def _input(rig, random, held):
    kiosk, window, luck = rig.kiosk, rig.window, random.random()

    def somewhere(box):
        return QPoint(*(max(1, round(part * window.scale)) for part in box.at(random.random(), random.random())))

    def anywhere():
        return QPoint(random.randrange(1, window.width()), random.randrange(1, window.height()))

    targets = kiosk.controls.targets
    if luck < 0.68:
        [target] = random.choices(targets, [4 if each.prompt or each.primary else 1 for each in targets])
        point = anywhere() if luck < 0.08 else somewhere(target.box)
        with nullcontext() if target.held or target.dragged or kiosk.controls.grips else rig.unpainted():
            QTest.mousePress(window, LEFT, pos=point)
        if target.hold and random.random() < 0.7:
            rig.wait(HOLD + 0.01)
        if random.random() < (0.6 if target.held or target.dragged else 0.05):
            point = random.choice([anywhere(), somewhere(random.choice(kiosk.controls.targets).box)])
            QTest.mouseMove(window, point)
        QTest.mouseRelease(window, LEFT, pos=point)
    elif luck < 0.93:
        # Buttons are often still down when the next input comes.
        button = random.choice([*Control, Control.CONFIRM, Control.NEXT, random.randrange(12), random.randrange(3)])
        for down in [False] * (button in held) + [True] + [False] * (random.random() < 0.7):
            with nullcontext() if down or kiosk.top is not kiosk.playing else rig.unpainted():
                window.give(lambda down=down: kiosk.press(Press(button, down)))
            held.add(button) if down else held.discard(button)
    elif luck < 0.96:
        QTest.keyClick(window, random.choice(KEYS))
    else:
        dice = [_die(random) for _ in range(random.choice([1, 1, 2, 3]))]
        window.give(lambda: (kiosk.thrown(Throw(tuple(dice))), kiosk.see(random.choice(list(Tray)))))


def _die(random):
    sure, colour = random.random() < 0.8, random.choice(["white", "orange", "red"])
    return SeenDie(random.choice("123456" + "?" * (not sure)), 99, 99, 40, sure, colour, None if sure else Doubt.COCKED)
