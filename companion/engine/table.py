"""A session with the real table round it: dice, countdowns, peeks and lamps."""

import math
from collections.abc import Sequence
from itertools import takewhile

from companion.devices import Throw
from companion.engine.dice import Dice
from companion.engine.events import Event, Reveal
from companion.engine.inputs import By, HandOn, Input, Peek, Redo, Reply, Undo
from companion.engine.prompts import Choose, Countdown, Roll
from companion.engine.session import Session, create_peek_event
from companion.engine.sight import Sight
from companion.engine.timers import LATE_TAP_SECONDS, LONGEST_CHOICE, LONGEST_PEEK, Clock, Timer
from companion.engine.words import Line, Seat, say
from companion.errors import Refused

PEEK_NOTICE_DECISION_COUNT = 4
"""Several, so that whoever peeked cannot clear the notice with a tap or two of their own."""


class Table:
    def __init__(self, session: Session, clock: Clock) -> None:
        self.session, self.clock = session, clock
        self.dice = Dice()
        self.timers: dict[int, Timer] = {}
        self.handed_on: set[Seat] = set()
        """The seats that have changed hands; whoever takes their phones away empties it."""
        self.late_until = -math.inf
        """The time until which an input is taken to be meant for the countdown that has just run out."""
        self._late_seats: set[Seat] = set()
        self._peek: tuple[Seat, Timer] | None = None
        self._talk: tuple[str, Timer] | None = None
        self._stopped: list[Timer] = []
        # Nobody is ready for a countdown that was cut off by a restart.
        self._follow(run=False)

    @property
    def sight(self) -> Sight:
        return self.session.sight()

    @property
    def awaited(self) -> set[Seat]:
        """The seats that the shared screen is waiting for."""
        return {asked.prompt.seat for asked in self.sight.awaited if asked.prompt.seat is not None}

    def submit(self, given: Input | None) -> Sequence[Line]:
        if given is None:
            return ()
        pieces = self.session.submit(given)
        if not isinstance(given, Peek):
            self.late_until = -math.inf
        if isinstance(given, HandOn):
            self.handed_on.add(given.seat)
        if isinstance(given, Reply) and self._talk and self.timers.get(given.number) is self._talk[1]:
            self._talk = None
        self._follow(run=not isinstance(given, Undo | Redo))
        return pieces

    def thrown(self, throw: Throw, counts: bool = True) -> None:
        self.submit(self.dice.thrown(throw, counts))

    def tick(self) -> None:
        """Answer a countdown that has run out."""
        for number, timer in self.timers.items():
            if timer.running and not timer.left:
                self._late_seats = set(self.sight.asides)
                try:
                    self.submit(Reply(number, by=By.CLOCK))
                except Refused:
                    timer.pause()
                    raise
                self.late_until = self.clock() + LATE_TAP_SECONDS
                return

    @property
    def late_claimants(self) -> set[Seat]:
        """The seats that could interrupt the countdown that has just run out."""
        return self._late_seats if self.clock() < self.late_until else set()

    def claim(self, seat: Seat, is_agreed: bool = False) -> None:
        """Interrupt for `seat`, if it can. A late claim first reopens the countdown that it was meant for.

        Raise NeedsAgreement if that goes back past a secret. With `is_agreed` it is reopened however late it now is.
        """
        if is_agreed or seat in self.late_claimants:
            self.submit(Undo(is_agreed, reopen=True))
        aside = self.sight.asides.get(seat)
        if aside and isinstance(aside.prompt, Choose):
            self.submit(Reply(aside.number, (aside.prompt.options[0].id,)))

    def list_recent_peekers(self) -> list[Seat]:
        """Return the seats that were peeked at on the kiosk in the last few decisions, and have not answered since."""
        peek_events = {seat: create_peek_event(seat) for seat in range(len(self.sight.players))}
        peekers: set[Seat] = set()
        answered_seats: list[Seat | None] = []
        for entry in reversed(self.session.journal.entries):
            if entry.move and entry.move.answer and entry.move.by is not By.CLOCK:
                answered_seats.append(entry.move.answer.seat)
            if len(answered_seats) == PEEK_NOTICE_DECISION_COUNT:
                break
            if entry.remark:
                peekers |= {seat for seat, event in peek_events.items() if event == entry.remark} - {*answered_seats}
        return sorted(peekers)

    def begin_peek(self, seat: Seat, is_repeat: bool = False) -> None:
        """Log the peek first, so that no secret is ever shown off the record.

        One that `is_repeat`, on the same private screen, shares the last one's entry unless the game has moved since.
        """
        if not (is_repeat and self.session.journal.now.remark == create_peek_event(seat)):
            self.submit(Peek(seat))
        secrets = [each.prompt for each in self.session.sight(seat).awaited if isinstance(each.prompt, Choose)]
        choosing = any(prompt.secret and len(prompt.options) > 1 for prompt in secrets)
        timer = Timer(LONGEST_CHOICE if choosing else LONGEST_PEEK, self.clock)
        timer.run()
        self._peek = seat, timer

    def glance(self, seat: Seat) -> Sight:
        """A seat's sight for its own phone. The look counts for undo, once a move, but is in nobody else's log."""
        look = Reveal(say("You looked at your phone."), only=(seat,))
        since_the_move = takewhile(lambda entry: entry.move is None, reversed(self.session.journal.entries))
        if not any(entry.remark == look for entry in since_the_move):
            self.remark(look)
        return self.session.sight(seat)

    def remark(self, event: Event) -> None:
        """Add a line to the log that no undo takes out."""
        self.session._remark(event)

    def end_peek(self) -> None:
        self._peek = None

    @property
    def peeked(self) -> Sight | None:
        """The sight of the seat that is peeking, until it lets go or its time is up."""
        return self.session.sight(self._peek[0]) if self._peek and self._peek[1].left else None

    def step_away(self, away: bool) -> None:
        """Stop the countdowns while another screen covers the game, and carry on with them afterwards."""
        if away:
            self._stopped += [timer for timer in self.timers.values() if timer.running]
        for timer in self._stopped:
            timer.pause() if away else timer.run()
        if not away:
            self._stopped.clear()

    def _follow(self, run: bool) -> None:
        asked = self.sight.asked
        self.dice.ask(next((each for each in asked if isinstance(each.prompt, Roll)), None))
        old, self.timers = self.timers, {}
        for each in asked:
            if isinstance(each.prompt, Countdown):
                self.timers[each.number] = old.pop(each.number) if each.number in old else self._timer(each.prompt, run)
        for timer in old.values():
            timer.pause()

    def _timer(self, countdown: Countdown, run: bool) -> Timer:
        timer = Timer(countdown.seconds, self.clock)
        if countdown.done:
            # Talking time that is interrupted goes on from where it was; a fixed window always runs in full.
            if run and self._talk and self._talk[0] == countdown.key and self._talk[1].left:
                timer = self._talk[1]
            self._talk = countdown.key, timer
        if run:
            timer.run()
        return timer
