"""A real kiosk window on a saved game, with the promises that hold whatever goes wrong."""

import threading
import zlib
from contextlib import contextmanager
from functools import cache

import msgspec
from PyQt6.QtWidgets import QApplication

from companion.engine.packs import read_pack
from companion.engine.rules import Setup
from companion.engine.session import Session
from companion.engine.simulate import bot_reply
from companion.engine.words import Player
from companion.games import GAMES
from hardware import watcher
from hardware.cameras import CameraLost
from tests.driver import Driver
from ui.kiosk.screens.dialogs import Message
from ui.kiosk.screens.peek import PeekSheet
from ui.printing.sets import printed_set
from ui.virtual.players import Players
from ui.virtual.table import RATE, VirtualTable

SIZE = 400, 240
"""The layout is the same at any size, and a small window is quicker to paint."""

pack_of = cache(lambda name: read_pack(GAMES[name]))


@cache
def virtual_table(name):
    """Made once, before the fork; each child has its own copy."""
    return VirtualTable(printed_set(GAMES[name]), wait=lambda seconds: None)


def create_setup(game, random, ours, has_default_switches=False):
    """Return a set-up for a random number of players, with random switches and layout."""
    seats = random.choice(game.seats)
    switches = {} if has_default_switches else {each.key: random.choice(list(each.choices)) for each in game.switches}
    switches = {each.key: each.chosen(switches) for each in game.switches if each.players in (None, seats)}
    return Setup(tuple(map(Player, range(seats))), 0, ours, switches, random.choice(game.layouts(seats)))


def mark(entry):
    return zlib.crc32(msgspec.json.encode(entry))


def holds(entries, shown):
    """Whether a journal has all that was shown."""
    count, last = shown
    return len(entries) >= count and mark(entries[count - 1]) == last


class Rig(Driver):
    def __init__(self, home, random, say):
        self.random, self.say = random, say
        super().__init__(home, SIZE)
        draw = self.kiosk.draw
        self.kiosk.draw = lambda canvas: self._watch_for_secrets(draw, canvas)

    @property
    def session(self):
        return self.table.session

    @property
    def shown(self):
        entries = self.session.journal.entries
        return len(entries), mark(entries[-1])

    def tap(self, key):
        with self.unpainted():
            self.down(key)
        self.up()
        self.clock.now += 1

    @contextmanager
    def unpainted(self):
        """Leave out frames that nothing would be learnt from, since painting is most of a trial's time."""
        self.window.repaint = lambda: None
        yield
        del self.window.repaint

    def back_to_the_game(self):
        screens = self.kiosk.screens
        for screen in screens[screens.index(self.kiosk.playing) + 1 :][:1]:
            self.window.give(lambda screen=screen: self.kiosk.close(screen))

    def begin(self, name, kiosk_deals=False):
        """A new game, for any number of players and in either mode."""
        game, random = GAMES[name], self.random
        ours = game.usually_ours if kiosk_deals or random.random() < 0.6 else tuple(game.decks)
        setup = create_setup(game, random, ours, has_default_switches=kiosk_deals)
        seed = str(random.random())
        self.window.give(lambda: self.kiosk.play(self.kiosk.shelf.start(game, setup, pack_of(name), seed)))
        self.clock.now += 1

    def resume(self):
        """Continue the last game by touch, if there is one; the result is what the kiosk had to say on the way."""
        told = self.dismiss()
        self.clock.now += 1
        if "Continue" in self.keys:
            self.tap("Continue")
            told += self.dismiss()
        if saves := [key for key in self.keys if key.endswith(".save") and " " not in key]:
            self.tap(saves[0])
            told += self.dismiss()
        if self.kiosk.playing:
            assert self.kiosk.top is self.kiosk.playing, f"A restart came up on {self.kiosk.top}"
            assert not self.table.peeked, "A restart came up on a secret"
            assert not any(timer.running for timer in self.table.timers.values()), "A countdown did not wait"
        return told

    def dismiss(self):
        """Read the kiosk's messages, and clear them."""
        told = []
        while isinstance(self.kiosk.top, Message):
            told.append(self.kiosk.top.text)
            assert len(told) < 30, f"The messages never end: {told[-1]}"
            self.clock.now += 1
            self.tap("OK")
        return told

    def answer(self):
        """Give a bot's answer through the window; the result is whether it was taken."""
        before, reply = self.shown, bot_reply(self.session, self.random)
        self.clock.now += 1
        self.window.give(lambda: self.table.submit(reply))
        return self.shown != before

    def hurry(self, answers):
        """Play on unseen, for so many answers or to the end."""
        for _ in range(answers):
            if self.prompt:
                self.table.submit(bot_reply(self.session, self.random))
        self.wait()

    def hold_a_peek(self):
        seat = self.random.randrange(len(self.table.sight.players))
        self.window.give(lambda: self.kiosk.open(PeekSheet(self.kiosk.playing, seat)))
        self.dismiss()
        self.clock.now += 1
        self.down("Hold to peek")

    def _watch_for_secrets(self, draw, canvas):
        """Nothing may be drawn from a seat's own sight unless that seat is holding a peek."""
        sight, viewers = Session.sight, set()
        Session.sight = lambda session, viewer=None: viewers.add(viewer) or sight(session, viewer)
        try:
            draw(canvas)
        finally:
            Session.sight = sight
        top = self.kiosk.top
        if viewers - {None, top.seat if isinstance(top, PeekSheet) and top.holding else None}:
            self.say("fault", f"{top} was drawn from the secrets of {viewers}")


class TableCamera:
    """Bots at the virtual table, seen through the kiosk's real camera thread, one frame at a time."""

    def __init__(self, rig):
        self.rig, self.plugged_in, self.screen = rig, True, rig.kiosk.playing
        self.table = virtual_table(rig.session.game.name)
        self.players = Players(self.screen, self.table, str(rig.random.random()))
        self._asked, self._granted, self._time = threading.Semaphore(0), threading.Semaphore(0), 0.0
        watcher.RETRY = 0
        rig.window.give(lambda: rig.kiosk.devices.watch(lambda: self, self.table.tray_region))
        self._asked.acquire()

    def read(self, pause=0):
        self._asked.release()
        self._granted.acquire()
        frame = self.table.read(pause)
        self.rig.clock.now += min(1, max(1 / RATE, frame.time - self._time))
        self._time = frame.time
        if not self.plugged_in:
            raise CameraLost("It was unplugged.")
        return frame

    def close(self):
        pass

    def frame(self):
        kiosk = self.rig.kiosk
        self._granted.release()
        self._asked.acquire()
        QApplication.sendPostedEvents()
        kiosk.handle(lambda: (kiosk.tick(), self.players.follow()))

    def play(self, seconds, answers=1):
        """Run until so many more entries are in the journal; the result is whether that was in time."""
        rig = self.rig
        end, enough = rig.clock.now + seconds, rig.shown[0] + answers
        while rig.prompt and len(rig.session.journal.entries) < enough and rig.clock.now < end:
            self.frame()
        rig.window.repaint()
        return rig.clock.now < end
