"""The moments at which a player may step forward."""

from typing import ClassVar

from companion.engine.prompts import Countdown, Prompt
from companion.engine.words import Line, Seat, say
from companion.games.station.play import Play, Step

WINDOW = 5
MAX_CLAIMS_PER_SEAT = 3


class Interruptible(Step):
    """A step during which anyone may step forward, for as long as it is open."""


class Window(Step, kw_only=True):
    """Five seconds in which some seats may step forward. Who they are never depends on a face-down card.

    `claimed` holds the seats that are queued or have used their chance, and `released` has an entry for each
    claim that was given back.
    """

    moment: ClassVar[str]
    claimed: list[Seat] = []
    released: list[Seat] = []

    def seats(self, play: Play) -> list[Seat]:
        raise NotImplementedError

    def question(self, play: Play) -> Line:
        raise NotImplementedError

    def waiting(self, play: Play) -> list[Seat]:
        return [seat for seat in self.seats(play) if seat not in self.claimed and not play.world[seat].retired]

    def can_release(self, seat: Seat) -> bool:
        """Return whether `seat` would have another claim. The limit keeps a window from being held open for ever."""
        return self.released.count(seat) + 1 < MAX_CLAIMS_PER_SEAT

    def release_claim(self, seat: Seat) -> None:
        """Let `seat` step forward again when the window reruns, if it has a claim left."""
        if self.can_release(seat):
            self.claimed.remove(seat)
            self.released.append(seat)

    def ask(self, play: Play) -> Prompt | None:
        if not self.waiting(play):
            return None
        return Countdown(key=self.moment, text=self.question(play), hint=say("Tap your seat to act."), seconds=WINDOW)

    def do(self, play: Play, *values: str) -> None:
        if self.waiting(play):
            play.tell("The five seconds are up.")
