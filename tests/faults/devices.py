"""A clock that jumps, and a camera and a console that are unplugged in the middle of a prompt."""

import time

from PyQt6.QtWidgets import QApplication

from companion.devices import Tray
from firmware import pins
from firmware.protocol import VERSION, Reader, line
from hardware.console import watcher
from hardware.console.finding import Finding, State
from hardware.console.link import Link
from tests.faults.rig import Rig, TableCamera, holds
from ui.kiosk.controls import HINT_SECONDS

YEAR = 365 * 86400


def clock_jump(home, game, random, say):
    """The time of day jumps by up to fifty years. The steady clock leaps ahead too, as after a laptop's sleep."""
    rig, real = Rig(home, random, say), time.time
    rig.begin(game)
    rig.hurry(random.randrange(30))
    for _ in range(8):
        if not rig.prompt:
            break
        shown, timers = rig.shown, {number: timer.left for number, timer in rig.table.timers.items()}
        jump = random.choice([-1, 1]) * random.choice([1, 3600, YEAR, 50 * YEAR])
        time.time = lambda jump=jump: real() + jump
        rig.wait(0)
        assert (rig.shown, {number: timer.left for number, timer in rig.table.timers.items()}) == (shown, timers)
        if random.random() < 0.5:
            rig.wait(random.choice([60, 86400]))
            for _ in range(3):
                rig.wait(0)
            assert rig.shown[0] - shown[0] <= len(timers), "One leap ran out a countdown that began after it"
            say("count", "countdowns leapt over" if timers else "leaps")
        assert not rig.prompt or rig.answer()
    shown, over = rig.shown, not rig.prompt
    rig.window.close()
    time.time = real
    rig = Rig(home, random, say)
    assert not rig.resume()
    assert over or holds(rig.session.journal.entries, shown)
    rig.window.close()


def camera_unplugged(home, game, random, say):
    """At any frame of a throw or a move. Touch carries on, and the camera is taken back."""
    rig = Rig(home, random, say)
    rig.begin(game, kiosk_deals=True)
    camera = TableCamera(rig)
    for _ in range(2):
        camera.play(random.uniform(0.5, 5), answers=10)
        camera.plugged_in = False
        camera.frame()
        camera.frame()
        assert rig.kiosk.tray is Tray.NO_CAMERA
        say("count", "camera unplugged")
        if random.random() < 0.7:
            assert camera.play(60), f"With no camera it is stuck at {rig.prompt} on {rig.kiosk.top}"
        camera.plugged_in = True
        for _ in range(3):
            camera.frame()
        assert rig.kiosk.tray is not Tray.NO_CAMERA
    assert camera.play(90), f"With the camera back it is stuck at {rig.prompt} on {rig.kiosk.top}"
    assert not rig.dismiss()


class Cable:
    """Stands in for the serial port's thread, round the kiosk's real end of the link."""

    def __init__(self, on_press, on_finding):
        self.link = Link(on_press, lambda up: on_finding(Finding(State.READY, "cable", VERSION) if up else Finding()))
        Cable.latest = self

    def __enter__(self):
        return self

    def __exit__(self, *_):
        pass

    def plug(self):
        self.link.hear(line("HELLO", VERSION, 0), 1)
        [(_, [self.session])], self.presses = Reader().feed(self.link.speak({}, 1)), 0
        self._send(line("HELLO", VERSION, self.session))

    def press(self, name, down=True):
        self._send(line("PRESS", self.session, self.presses, [each for each, _ in pins.BUTTONS].index(name), int(down)))
        self.presses += 1

    def unplug(self):
        self.link.drop()
        QApplication.sendPostedEvents()

    def _send(self, data):
        self.link.hear(data, 1)
        QApplication.sendPostedEvents()


def console_unplugged(home, game, random, say):
    """With buttons held, and often a secret open. Nothing is chosen by it, and nothing stays held."""
    rig, watcher.ConsoleWatcher = Rig(home, random, say), Cable
    rig.kiosk.console.start()
    rig.begin(game)
    cable, controls = Cable.latest, rig.kiosk.controls
    for _ in range(4):
        rig.hurry(random.randrange(6))
        cable.plug()
        assert rig.kiosk.console.connected
        seat = random.choice(sorted(rig.table.awaited) or [0])
        peeking = ["peek", pins.BUTTONS[4 + seat][0]] * (random.random() < 0.6)
        for name in peeking:
            rig.wait()
            cable.press(name)
            cable.press(name, down=False)
        for name in [random.choice(["peek", "confirm"]), "next"] if peeking else [random.choice(["confirm", "next"])]:
            rig.wait()
            cable.press(name)
        say("count", "console unplugged in a peek" if rig.kiosk.playing and rig.table.peeked else "console unplugged")
        shown = rig.shown
        cable.unplug()
        assert not any([rig.kiosk.console.connected, rig.table.peeked, controls.grips])
        rig.wait(HINT_SECONDS)
        assert not controls.busy
        assert rig.shown == shown, "Pulling the cable made a move"
        rig.back_to_the_game()
        assert not rig.prompt or rig.answer()
    rig.window.close()
