"""Drives the real window as a person would, with a clock that only moves when told to."""

from PyQt6.QtCore import QPoint, Qt
from PyQt6.QtTest import QTest

from companion.engine.packs import read_pack
from companion.engine.prompts import Countdown, Roll
from companion.engine.rules import Setup
from companion.engine.words import Player
from companion.games import GAMES
from ui.kiosk.controls import HOLD
from ui.kiosk.guard import GUARD
from ui.kiosk.kiosk import Kiosk
from ui.kiosk.window import Window

LEFT = Qt.MouseButton.LeftButton


class Clock:
    now = 100.0

    def __call__(self):
        return self.now


class Driver:
    def __init__(self, home, size=(800, 480), games=GAMES):
        self.clock, self.taps = Clock(), 0
        self.kiosk = Kiosk(home, games, self.clock)
        self.window = Window(self.kiosk)
        self.window.resize(*size)
        self.window.show()
        QTest.qWaitForWindowExposed(self.window)
        self.wait()

    @property
    def table(self):
        return self.kiosk.playing.table

    @property
    def prompt(self):
        asked = self.table.sight.asked
        return asked[0].prompt if asked else None

    @property
    def keys(self):
        return [target.key for target in self.kiosk.controls.targets]

    @property
    def words(self):
        return "\n".join(self.window.texts)

    @property
    def log(self):
        return [self.table.sight.spell(event.text) for event in self.table.session.log()]

    def play(self, players=2, seed="seed", pack=None, game=GAMES["skies"], **setup):
        """Start a game with a known seed."""
        setup = Setup(tuple(map(Player, range(players))) if isinstance(players, int) else players, **setup)
        session = self.kiosk.shelf.start(game, setup, pack or read_pack(game), seed)
        self.window.give(lambda: self.kiosk.play(session))
        self.wait()

    def submit(self, given):
        self.window.give(lambda: self.table.submit(given))
        self.wait()

    def wait(self, seconds=GUARD + 0.01):
        self.clock.now += seconds
        self.window.tick()

    def target(self, key):
        assert key in self.keys, f"{key!r} is not among {self.keys}"
        return self.kiosk.controls.targets[self.keys.index(key)]

    def point(self, key, across=0.5, down=0.5):
        return QPoint(*(round(part * self.window.scale) for part in self.target(key).box.at(across, down)))

    def wait_for_guard(self, key=None, across=0.5, down=0.5, button=None):
        """Pause as a deliberate player does, while a tap on `key`, or else a button's press, would be a fumble."""
        controls = self.kiosk.controls
        while not controls.guard.is_deaf:
            target = self.target(key) if key else controls.focus
            # The guard must be asked about the whole pixel that will be pressed.
            pixel, scale = self.point(key, across, down) if key else None, self.window.scale
            point = (pixel.x() / scale, pixel.y() / scale) if key else None
            if target is None or not controls.find_objection(target, point, button):
                return
            self.wait(0.2)

    def down(self, key, *where):
        self.wait_for_guard(key, *where)
        self.finger = self.point(key, *where)
        QTest.mousePress(self.window, LEFT, pos=self.finger)

    def up(self, point=None):
        QTest.mouseRelease(self.window, LEFT, pos=point or self.finger)

    def tap(self, *keys, wait=True):
        for key in keys:
            self.down(key)
            self.up()
            self.taps += 1
            if wait:
                self.wait()

    def hold(self, key):
        self.down(key)
        self.wait(HOLD + 0.01)
        self.up()
        self.wait()

    def look(self):
        """Take the screen as the player whom it is waiting for, and hold their secrets open."""
        self.tap("Confirm seat")
        self.down("Hold to peek")

    def finish_looking(self):
        self.wait(0.5)
        self.up()
        self.wait()
        self.tap("Done")

    def key(self, key):
        if key in (Qt.Key.Key_Return, Qt.Key.Key_Space):
            self.wait_for_guard()
        QTest.keyClick(self.window, key)
        self.wait()

    def picture(self):
        return self.window.grab().toImage()

    def perform(self, reply):
        """Give a bot's answer the way a person would."""
        prompt = next(
            each.prompt for each in self.table.session.sight(reply.viewer).asked if each.number == reply.number
        )
        if isinstance(prompt, Countdown):
            self.tap(self.table.sight.spell(prompt.done)) if prompt.done else self.wait(prompt.seconds)
            self.wait()
        elif isinstance(prompt, Roll) and not reply.values:
            self.tap("Roll for me")
        elif prompt.aside:
            self.tap(*["Someone steps forward"] * ("Someone steps forward" in self.keys), f"aside:{prompt.seat}")
        else:
            option = next(
                each for each in getattr(prompt, "instead", None) or prompt.options if (each.id,) == reply.values
            )
            key = option.icon if option.icon.startswith(("seat:", "foe:")) else self.table.sight.spell(option.label)
            if getattr(prompt, "secret", False):
                self.look()
                self.up(self.point(key)) if len(prompt.options) > 1 else self.finish_looking()
                self.wait()
            else:
                self.hold(key) if option.hold else self.tap(key)
                if option.warning:
                    self.tap("Confirm")
