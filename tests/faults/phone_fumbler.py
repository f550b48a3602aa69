"""A fumbling player on every phone: `python -m tests.faults.phone_fumbler --games N --seed S`. It needs `chromium`.

The player knows the answer that it intends, which is the bot's, and fumbles at random while giving it. A game fails if
the journal gains any other answer, if the intended one is lost, or if a secret shows while the pad is not held.
"""

import argparse
import os
import shutil
import sys
import tempfile
import time
from collections import Counter
from contextlib import closing
from itertools import product
from pathlib import Path
from random import Random
from unittest.mock import patch

from PyQt6.QtWidgets import QApplication

from companion.engine.events import Reveal
from companion.engine.inputs import By
from companion.engine.prompts import Choose, Count, Countdown
from companion.engine.simulate import bot_reply
from companion.games import GAMES
from tests.driver import Driver
from tests.handsets import get_scanned_url
from tests.support.clocked_phone import ClockedPhone
from ui.kiosk.controls import HOLD
from ui.kiosk.guard import GUARD
from ui.phones.rehearsal import chromium, find_option, get_pick_value

MODES = ("kiosk", "box")
VIEWPORT_SIZES = ((390, 664), (375, 553), (320, 520), (844, 340))
FUMBLE_PROBABILITY = 0.5
RESTING_FINGER_ID = 1
NO_TIMEOUT_SECONDS = 86_400


class PhoneFumbler:
    """Plays one game on `kiosk`, with every seat on a page of `browser`. `counts` tallies answers and fumbles."""

    def __init__(self, kiosk, browser, game_name, mode, seed):
        self.kiosk, self.rng, self.counts = kiosk, Random(seed), Counter()
        game = GAMES[game_name]
        player_count = self.rng.choice(game.seats[:2])
        usable_switches = [switch for switch in game.switches if switch.players in (None, player_count)]
        switches = {switch.key: self.rng.choice(list(switch.choices)) for switch in usable_switches}
        physical_decks = tuple(game.decks) if mode == "box" else ()
        kiosk.play(player_count, seed, game=game, ours=physical_decks, switches=switches)
        self.session = kiosk.table.session
        # A busy machine must not look like a lost link or a flood.
        with patch("ui.phones.party.PING", NO_TIMEOUT_SECONDS):
            kiosk.tap("Menu", "Use phones")
        server = kiosk.kiosk.phones.server
        server.messages.rate = server.requests.rate = 1e6
        self.phones = []
        with patch("ui.phones.server.SILENCE", NO_TIMEOUT_SECONDS):
            for seat in range(player_count):
                self._join(browser, seat)
        kiosk.tap("Play")

    def close(self):
        for clocked in self.phones:
            clocked.phone.run(clocked.phone.page.context.close())

    def play(self, max_answer_count=sys.maxsize):
        """Play to the end, or until phones have given `max_answer_count` answers. Raise AssertionError on a fault."""
        while self.session.sight().asked and self.counts["answers"] < max_answer_count:
            reply = bot_reply(self.session, self.rng)
            asked = self.session.sight(reply.viewer).asked
            prompt = next(each.prompt for each in asked if each.number == reply.number)
            try:
                if isinstance(prompt, Countdown) and (prompt.seat is None or not prompt.done or self._is_fumbling()):
                    self._let_countdown_end(prompt)
                elif prompt.seat is None:
                    self.kiosk.submit(reply)
                else:
                    self._answer(self.phones[prompt.seat], prompt, reply)
            except AssertionError as error:
                error.add_note(f"at prompt {prompt.key!r} of seat {prompt.seat}, intending {reply.values}")
                raise
        assert not [error for clocked in self.phones for error in clocked.phone.errors]

    def _join(self, browser, seat):
        phone = browser.phone(get_scanned_url(self.kiosk), self.rng.choice(VIEWPORT_SIZES), sharpness=0.2)
        phone.find("#seats button")
        self.phones.append(clocked := ClockedPhone(phone))
        clocked.wait_for_guards()
        clocked.tap(point := clocked.find(f'[data-seat="{seat}"]'))
        self._tap_again(clocked, point)
        self.kiosk.wait()
        self.kiosk.tap(f"Grant:{seat}")

    def _is_fumbling(self, name=""):
        is_fumbling = self.rng.random() < FUMBLE_PROBABILITY
        if is_fumbling and name:
            self.counts[name] += 1
        return is_fumbling

    def _get_moves_since(self, entry_count):
        return [entry.move for entry in self.session.journal.entries[entry_count:] if entry.move]

    def _expect_no_effect(self, phone, fumble, description):
        """Call `fumble`, which must add nothing to the journal, not even a look, and must show no secret."""
        entries = self.session.journal.entries
        entry_count, phone.was_secret_shown = len(entries), False
        fumble()
        assert len(entries) == entry_count, f"{description} added {[each.move for each in entries[entry_count:]]}"
        assert not phone.was_secret_shown, f"{description} showed a secret"

    def _answer(self, phone, prompt, reply):
        phone.wait_for_guards()
        entry_count = len(self.session.journal.entries)
        if self._is_fumbling() and (points := phone.locate_all("#peek, .hold")):
            self.counts["taps for holds"] += 1
            point = self.rng.choice(points)
            if phone.matches_at(point, "#peek, .hold"):
                self._expect_no_effect(
                    phone, lambda: phone.tap(point, self.rng.uniform(0.03, 0.25)), "a tap for a hold"
                )
        if isinstance(prompt, Count):
            phone.phone.run(phone.phone.page.focus("#choices input"))
            phone.phone.run(phone.phone.page.keyboard.type(reply.values[0]))
        is_resting = self._is_fumbling("resting fingers")
        if is_resting:
            self._expect_no_effect(phone, lambda: self._rest_finger(phone), "a resting finger")
        if isinstance(prompt, Count):
            self._press(phone, "#choices button", is_hold=False)
        elif isinstance(prompt, Choose) and prompt.secret:
            self._choose_in_secret(phone, prompt, reply)
        else:
            option, selector = find_option(prompt, reply), self._get_selector(reply)
            is_hold = option.hold and bool(phone.locate_all(f"{selector}.hold"))
            self._press(phone, selector, is_hold)
            if option.warning or is_hold != option.hold:
                assert not self._get_moves_since(entry_count), "an option was taken without confirmation"
                phone.wait_for_guards()
                self._press(phone, f"#confirmation {selector}", is_hold != option.hold)
        if is_resting:
            self._expect_no_effect(phone, lambda: phone.release(finger_id=RESTING_FINGER_ID), "a resting finger's lift")
        answers = [move.answer for move in self._get_moves_since(entry_count)]
        assert len(answers) == 1, f"expected one answer, got {answers}"
        assert answers[0].is_for(prompt), f"got {answers[0]}"
        assert answers[0].values == (reply.values or answers[0].values), f"got {answers[0]}"
        assert not phone.is_secret_visible, "a secret stayed visible"
        self.counts["answers"] += 1
        self.kiosk.wait()

    def _get_selector(self, reply):
        return f'[data-pick="{reply.number} {get_pick_value(reply)}"]'

    def _rest_finger(self, phone):
        """Put a finger on any point, buttons included, except on the pad or a hold button, where it would be a hold."""
        viewport = phone.phone.page.viewport_size
        points = phone.locate_all("button")
        points += [{"x": self.rng.uniform(2, viewport["width"] - 2), "y": self.rng.uniform(2, viewport["height"] - 2)}]
        self.rng.shuffle(points)
        points.append({"x": 2, "y": 2})
        point = next(
            point for point in points if phone.matches_at(point, "html") and not phone.matches_at(point, "#peek, .hold")
        )
        phone.press(point, self.rng.uniform(1.1, 5), RESTING_FINGER_ID)

    def _press(self, phone, selector, is_hold):
        point = phone.find(selector)
        phone.tap(point, HOLD + self.rng.uniform(0.01, 2) if is_hold else self.rng.uniform(0.03, 0.25))
        self._tap_again(phone, point)

    def _tap_again(self, phone, point):
        if not self._is_fumbling("double taps"):
            return
        nearby_point = {axis: point[axis] + self.rng.uniform(-10, 10) for axis in "xy"}
        phone.wait(self.rng.uniform(0.1, 1), must_ping=False)
        self._expect_no_effect(phone, lambda: phone.tap(nearby_point), "a second tap")

    def _choose_in_secret(self, phone, prompt, reply):
        option, has_choice = find_option(prompt, reply), len(prompt.options) > 1
        for _ in range(2 if option.warning and has_choice else 1):
            phone.press(point := phone.find("#peek"), GUARD + 0.01)
            assert phone.is_secret_visible, "a hold showed no secrets"
            phone.wait(self.rng.uniform(1, 60), must_ping=False)
            if has_choice:
                phone.move(point := phone.find(self._get_selector(reply)), HOLD + 0.01)
            phone.release()
            assert not phone.is_secret_visible, "a secret stayed visible after the holding finger lifted"
            self._tap_again(phone, point)

    def _let_countdown_end(self, prompt):
        """Let the kiosk's clock end `prompt`, while one player reads through it or taps too late."""
        seat = self.rng.randrange(len(self.phones)) if prompt.seat is None else prompt.seat
        phone, timer_number = (
            self.phones[seat],
            next(a.number for a in self.session.sight().asked if a.prompt == prompt),
        )
        phone.wait_for_guards()
        points = phone.locate_all("#page button")
        claim_prompts = [sight.asides[seat].prompt] if seat in (sight := self.session.sight()).asides else []
        is_reading = bool(phone.locate_all("#peek")) and self._is_fumbling("reads until a timeout")
        if is_reading:
            phone.press(phone.find("#peek"), GUARD + 0.01)
        entry_count = len(self.session.journal.entries)
        self.kiosk.wait(self.kiosk.table.timers[timer_number].left + 0.01)
        phone.wait()
        if is_reading:
            phone.wait(self.rng.uniform(0, GUARD), must_ping=False)
            phone.release()
            assert not phone.is_secret_visible, "a secret stayed visible after a timeout"
        moves = self._get_moves_since(entry_count)
        assert [move.by for move in moves] == [By.CLOCK], f"expected only the countdown's end, got {moves}"
        if not is_reading and (points := points + phone.locate_all("#page button")):
            self._tap_late(phone, seat, self.rng.choice(points), claim_prompts)

    def _tap_late(self, phone, seat, point, claim_prompts):
        self.counts["late taps"] += 1
        phone.wait(self.rng.uniform(0, 1.5), must_ping=False)
        if phone.matches_at(point, "#aside:enabled") and self.kiosk.kiosk.phones.party.pages.content.reacts:
            # This button never moves, so the tap is the claim that the player intended, and must reveal nothing.
            entry_count = len(self.session.journal.entries)
            if aside := self.session.sight().asides.get(seat):
                claim_prompts = [aside.prompt]
            phone.tap(point)
            for move in self._get_moves_since(entry_count):
                assert any(map(move.answer.is_for, claim_prompts)), f"a late tap gave {move.answer}"
                assert not any(isinstance(event, Reveal) for event in move.events), "a late tap revealed something"
        else:
            self._expect_no_effect(phone, lambda: phone.tap(point), "a late tap")
        self._tap_again(phone, point)


def main():
    parser = argparse.ArgumentParser("python -m tests.faults.phone_fumbler", description=__doc__.partition(":")[0])
    parser.add_argument("--games", type=int, default=1, help="games of each title in each mode")
    parser.add_argument("--seed", default="0")
    parser.add_argument("--game", action="append", choices=list(GAMES), help="all by default")
    parser.add_argument("--mode", action="append", choices=MODES, help="both by default")
    options, counts = parser.parse_args(), Counter()
    os.environ |= {"QT_QPA_PLATFORM": "offscreen", "COMPANION_PHONES": "127.0.0.1:0"}
    program = shutil.which("chromium") or sys.exit("This needs chromium; `make tools` installs it.")
    application = QApplication([])
    with chromium(program) as browser:
        for index, game_name, mode in product(range(options.games), options.game or GAMES, options.mode or MODES):
            seed, start_time, result = f"{options.seed}/{index}", time.monotonic(), "passed"
            with (
                tempfile.TemporaryDirectory() as data_directory,
                closing((kiosk := Driver(Path(data_directory))).window),
                closing(PhoneFumbler(kiosk, browser, game_name, mode, seed)) as fumbler,
            ):
                try:
                    fumbler.play()
                except AssertionError as error:
                    result = f"FAILED: {error} {' '.join(getattr(error, '__notes__', ()))}"
                    counts["failures"] += 1
            counts += fumbler.counts + Counter(games=1)
            summary = f"{fumbler.counts['answers']} answers in {time.monotonic() - start_time:.0f} s"
            print(f"{game_name}, {mode}, seed {seed}: {summary}, {result}", flush=True)
    application.quit()
    print(", ".join(f"{count} {name}" for name, count in sorted(({"failures": 0} | counts).items())))
    return bool(counts["failures"])


if __name__ == "__main__":
    sys.exit(main())
