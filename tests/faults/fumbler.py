"""A player who knows which answer they mean to give, and fumbles it on the kiosk's touchscreen.

A fault is any answer in the journal but the intended one, or a secret shown to a seat that does not hold the screen.
"""

from collections import Counter
from functools import partial

from PyQt6.QtCore import QPoint

from companion.engine.inputs import By
from companion.engine.prompts import Choose, Count, Countdown, Roll
from companion.engine.session import Session
from companion.engine.simulate import bot_reply
from companion.engine.timers import LATE_TAP_SECONDS, LONGEST_CHOICE
from companion.games import GAMES
from tests.faults.rig import Rig, create_setup, pack_of
from tests.support.touchscreen import Touchscreen
from ui.kiosk.controls import EDGE_PX, HOLD
from ui.kiosk.guard import DOUBLE_TAP_SECONDS
from ui.kiosk.screens.peek import PeekSheet

FINGER, THUMB = 1, 2
FUMBLE_PROBABILITY = 0.2
"""For each kind of fumble, at each gesture that allows it."""
PEEK_PROBABILITY = 0.02
TAP_SECONDS, READING_SECONDS = 0.08, 1.0
THINKING_SECONDS = DOUBLE_TAP_SECONDS + 0.05
DOUBLE_TAP_GAPS_SECONDS = 0.1, 1.0
MAX_LATENESS_SECONDS = 1.5
JITTER_PX = 8
MAX_ANSWER_COUNT = 5000
PAGING_KEYS = "More", "Next page"


class Fumbler(Rig):
    def __init__(self, home, random, say):
        super().__init__(home, random, say)
        self.screen, self.counts = Touchscreen(self.window), Counter()
        self.holder = None
        """The seat whose player has the screen turned to them."""

    def play_game(self, name, is_box_mode):
        game = GAMES[name]
        setup = create_setup(game, self.random, tuple(game.decks) if is_box_mode else game.usually_ours)
        session = Session.new(game, setup, pack_of(name), str(self.random.random()))
        self.window.give(lambda: self.kiosk.play(session))
        for _ in range(MAX_ANSWER_COUNT):
            if not self.prompt:
                self.counts["finished games"] += 1
                return
            if self.random.random() < PEEK_PROBABILITY:
                self._check(self._peek, [])
            self._answer()
            self.counts["answers"] += 1
        self.counts["unfinished games"] += 1

    def _check(self, perform, expected):
        """Run `perform`. The new moves must be `expected`, as (key, seat, values), where None is any values."""
        journal, prompt = self.session.journal, self.prompt
        head, self._trace = journal.now.head, []
        perform()
        undone, moves = journal.change_since(head)
        answers = [(move.answer.key, move.answer.seat, move.answer.values) for move in moves]
        matches = [
            got[:2] == meant[:2] and meant[2] in (None, got[2]) for got, meant in zip(answers, expected, strict=False)
        ]
        # One tap rolls again for as long as some rolls are asked for.
        extra = [move for move in moves[len(expected) :] if not (move.by is By.KIOSK and move.answer.key == prompt.key)]
        context = f"at {self.table.sight.spell(prompt.text)!r} after {self._trace}"
        assert not undone, f"Moves were undone {context}"
        assert not extra, f"Expected {expected}, got {answers} {context}"
        assert sum(matches) == len(expected), f"Expected {expected}, got {answers} {context}"
        assert self.kiosk.top is self.kiosk.playing, f"{self.kiosk.top} was left open {context}"

    def _answer(self):
        reply = bot_reply(self.session, self.random)
        prompt = next(asked.prompt for asked in self.session.sight(reply.viewer).asked if asked.number == reply.number)
        window = next((asked for asked in self.table.sight.asked if isinstance(asked.prompt, Countdown)), None)
        if isinstance(prompt, Countdown):
            perform = partial(self._end_countdown, prompt, reply.number)
        elif prompt.aside:
            perform = partial(self._claim, prompt.seat, window)
        elif isinstance(prompt, Roll) and not reply.values:
            perform = partial(self._roll, prompt)
        elif isinstance(prompt, Count):
            perform = partial(self._enter_number, reply.values[0])
        else:
            options = prompt.options if isinstance(prompt, Choose) else prompt.instead
            option = next(option for option in options if (option.id,) == reply.values)
            if option.needs_sound:
                reply = reply.__replace__(values=((option := next(o for o in options if not o.needs_sound)).id,))
            is_secret = isinstance(prompt, Choose) and prompt.secret
            perform = partial(self._choose_in_secret, prompt, option) if is_secret else partial(self._choose, option)
        self._check(perform, [(prompt.key, prompt.seat, reply.values or None)])

    def _fumbles(self, kind):
        if self.random.random() >= FUMBLE_PROBABILITY:
            return False
        self.counts[kind] += 1
        self._trace.append(kind)
        return True

    def _pass_time(self, seconds):
        self.clock.now += seconds
        if self.kiosk.counting or self.kiosk.controls.busy:
            self.window.tick()

    def _think(self):
        """Wait as anyone does before a new decision. A running countdown is given the time back."""
        for timer in self.table.timers.values():
            if timer.running and timer.left <= THINKING_SECONDS + 2:
                timer.pause()
                self._pass_time(THINKING_SECONDS)
                timer.run()
                return
        self._pass_time(THINKING_SECONDS)

    def _to_pixels(self, point):
        return QPoint(*(round(part * self.window.scale) for part in point))

    def _press(self, point, seconds):
        with self.unpainted():
            self.screen.press(FINGER, self._to_pixels(point))
        self._pass_time(seconds)
        self.screen.release(FINGER)

    def _pick_edge_point(self):
        bounds, depth = self.kiosk.controls.bounds, self.random.uniform(2, EDGE_PX - 4)
        x, y = bounds.at(self.random.uniform(0.01, 0.99), self.random.uniform(0.01, 0.99))
        return self.random.choice([(depth, y), (bounds.w - depth, y), (x, depth), (x, bounds.h - depth)])

    def _gesture(self, point, is_hold=False, is_repeatable=False):
        """Tap or hold at `point`, with fumbles. What `is_repeatable` takes a second tap as meant, so gets none."""
        self._think()
        self._trace.append(f"press {[round(part) for part in point]}")
        if is_resting := self._fumbles("resting thumbs"):
            with self.unpainted():
                self.screen.press(THUMB, self._to_pixels(self._pick_edge_point()))
            self.clock.now += 0.3
        if is_hold and self._fumbles("taps in place of holds"):
            self._press(point, TAP_SECONDS)
            self._pass_time(self.random.uniform(*DOUBLE_TAP_GAPS_SECONDS))
        self._press(point, HOLD + 0.1 if is_hold else TAP_SECONDS)
        if not is_repeatable and self._fumbles("double taps"):
            self.clock.now += self.random.uniform(*DOUBLE_TAP_GAPS_SECONDS)
            with self.unpainted():
                self.screen.press(FINGER, self._to_pixels(self._jitter(point)))
            self.screen.release(FINGER)
        if is_resting:
            with self.unpainted():
                self.screen.release(THUMB)

    def _jitter(self, point):
        return tuple(part + self.random.uniform(-JITTER_PX, JITTER_PX) for part in point)

    def _activate(self, key, is_repeatable=False):
        self._trace.append(key)
        self._gesture(self.target(key).box.centre, self.target(key).hold, is_repeatable)

    def _find_target(self, option):
        for target in self.kiosk.controls.targets:
            if any(getattr(argument, "id", None) == option.id for argument in getattr(target.action, "args", ())):
                return target
        return None

    def _choose(self, option):
        for _ in range(20):
            if target := self._find_target(option):
                self._activate(target.key)
                break
            if option.route:
                self._gesture(self.kiosk.playing.scene.where(option.route[-1]).centre)
                break
            paging_key = next((key for key in PAGING_KEYS if key in self.keys), None)
            assert paging_key, f"{option} is not among {self.keys}"
            self._activate(paging_key, is_repeatable=True)
        if option.warning:
            self._activate("Confirm")

    def _enter_number(self, digits):
        for digit in digits:
            self._activate(digit, is_repeatable=True)
        self._activate("Enter")

    def _roll(self, roll):
        if self.random.random() < 0.5:
            self._activate("Roll for me")
            return
        head, dice = self.session.journal.now.head, self.table.dice
        while self.session.journal.now.head == head:
            key = "Face" if len(dice.faces) < roll.count else "Enemy face"
            self._activate(self.random.choice([each for each in self.keys if each.startswith(f"{key} ")]))

    def _end_countdown(self, countdown, number):
        timer = self.table.timers[number]
        if countdown.done and not self._fumbles("timeouts"):
            self._activate(self.table.sight.spell(countdown.done))
            return
        if not timer.running:
            self._activate("Ready")
        points = [target.box.centre for target in self.kiosk.controls.targets if target.primary]
        self._pass_time(timer.left + 0.001)
        if points and self._fumbles("late taps"):
            self._tap_late(points[0])
        self.clock.now += LATE_TAP_SECONDS
        self.window.repaint()

    def _tap_late(self, point):
        self.clock.now += self.random.uniform(0, MAX_LATENESS_SECONDS)
        with self.unpainted():
            self.screen.press(FINGER, self._to_pixels(point))
        self.screen.release(FINGER)

    def _claim(self, seat, window):
        key = f"aside:{seat}"
        if key not in self.keys:
            self._activate("Someone steps forward")
            self._activate(key)
        elif window and self.table.timers[window.number].running and self._fumbles("late claims"):
            point = self.target(key).box.centre
            self._pass_time(self.table.timers[window.number].left + 0.001)
            self._tap_late(point)
            if "Hold to agree" in self.keys:
                self._activate("Hold to agree")
        else:
            self._activate(key)

    def _look(self, seat, open_sheet):
        """Leave the finger on the pad, with the secrets of `seat` showing."""
        self.holder = seat
        open_sheet()
        pad = self.target("Hold to peek").box.centre
        self._think()
        if self._fumbles("taps in place of holds"):
            self._press(pad, TAP_SECONDS)
            self._pass_time(self.random.uniform(*DOUBLE_TAP_GAPS_SECONDS))
        if self._fumbles("timeouts"):
            self._press(pad, LONGEST_CHOICE + 1)
            self._pass_time(self.random.uniform(*DOUBLE_TAP_GAPS_SECONDS))
        self.screen.press(FINGER, self._to_pixels(pad))
        if self._fumbles("resting thumbs"):
            self.screen.press(THUMB, self._to_pixels(self._pick_edge_point()))
            self.screen.release(THUMB)
        assert self.table.peeked is self.session.sight(seat), f"Seat {seat} cannot look after {self._trace}"
        self.clock.now += READING_SECONDS

    def _peek(self):
        if any(timer.running for timer in self.table.timers.values()) or self.prompt.key == "look":
            return
        self._activate("Peek")
        seat = self.random.choice(self.kiosk.top.seats)
        self._look(seat, partial(self._activate, f"seat:{seat}"))
        self.screen.release(FINGER)
        self._activate("Done" if "Done" in self.keys else "Close")
        self.holder = None

    def _choose_in_secret(self, prompt, option):
        self._look(prompt.seat, partial(self._activate, "Confirm seat"))
        if len(prompt.options) == 1:
            self.screen.release(FINGER)
            self._activate("Done")
        else:
            point = self._find_target(option).box.centre
            self.screen.release(FINGER, self._to_pixels(point))
            if self._fumbles("double taps"):
                self.clock.now += self.random.uniform(*DOUBLE_TAP_GAPS_SECONDS)
                self._press(self._jitter(point), 0)
        self.holder = None

    def _watch_for_secrets(self, draw, canvas):
        super()._watch_for_secrets(draw, canvas)
        top = self.kiosk.top
        if isinstance(top, PeekSheet) and self.table.peeked and top.seat != self.holder:
            self.say("fault", f"The secrets of seat {top.seat} were shown to seat {self.holder} after {self._trace}")


def play_with_fumbles(home, game, random, say):
    """Play one game in each mode."""
    fumbler = Fumbler(home, random, say)
    for is_box_mode in (False, True):
        fumbler.play_game(game, is_box_mode)
    for name, count in fumbler.counts.items():
        say("count", name, count)
