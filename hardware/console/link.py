"""The kiosk's end of the link. It knows no port and no clock."""

import secrets
from collections.abc import Callable, Mapping

from companion.buttons import Button, Press
from companion.settings import BUTTONS
from firmware import pins
from firmware.protocol import BEAT, LARGEST, SILENCE, VERSION, Reader, line

WIRED_AS = [name for name, _ in pins.BUTTONS]


class Link:
    """Gives each press once and in order, and a release for each. Times are in milliseconds.

    It says nothing until it has heard a HELLO, and stops when they stop. `roles` may be changed at any time.
    """

    def __init__(self, on_press: Callable[[Press], None], on_change: Callable[[bool], None]) -> None:
        self._on_press, self._on_change = on_press, on_change
        self.roles: Mapping[str, Button] = BUTTONS
        self._reader = Reader()
        self._held: dict[int, Button] = {}
        self._shown: list[int] = []
        self._invited = self.up = False
        self._session: int | None = None
        self._taken = 0
        self._heard_at = self._join_at = self._ack_at = self._lights_at = 0.0

    def hear(self, data: bytes, now: float) -> None:
        # This comes first so that presses which waited out a long stall are not acted on.
        if now - self._heard_at > SILENCE:
            self.drop()
        for kind, numbers in self._reader.feed(data):
            if kind == "HELLO" and numbers == [VERSION, self._session]:
                self._alive(now)
            elif kind == "HELLO":
                if self.up:
                    self.drop()
                self._heard_at, self._invited = now, numbers[0] == VERSION and now >= self._join_at
            elif kind == "PRESS" and numbers[0] == self._session:
                self._alive(now)
                self._take(*numbers[1:])

    def speak(self, lights: Mapping[Button, int], now: float) -> bytes:
        """What is due to be sent. The lights go with every heartbeat, so a lost line or a restart is mended."""
        said = b""
        if self._invited:
            # No number is offered twice, so a console that has restarted can never be taken for one that has not.
            self._session, self._taken = 1 + secrets.randbelow(LARGEST), 0
            self._invited, self._join_at = False, now + 2 * BEAT
            said += line("JOIN", self._session)
        if self.up and self._session:
            if now >= self._ack_at:
                self._ack_at = now + BEAT
                said += line("ACK", self._session, self._taken)
            colours = [lights.get(self.roles[name], 0) for name in WIRED_AS]
            if now >= self._lights_at or colours != self._shown:
                self._lights_at, self._shown = now + BEAT, colours
                said += line("LIGHTS", self._session, *colours)
        return said

    def drop(self) -> None:
        """End the session, and let go of every button, since no release can arrive now."""
        self._session, self._invited, self._shown, self._join_at = None, False, [], 0.0
        if self.up:
            self.up = False
            self._on_change(False)
        while self._held:
            self._on_press(Press(self._held.popitem()[1], down=False))

    def _alive(self, now: float) -> None:
        self._heard_at, self._invited = now, False
        if not self.up:
            self.up = True
            self._on_change(True)

    def _take(self, sequence: int, number: int, down: int) -> None:
        self._ack_at = 0.0
        if sequence != self._taken:
            return
        self._taken += 1
        if down and number < len(WIRED_AS) and number not in self._held:
            self._held[number] = self.roles[WIRED_AS[number]]
            self._on_press(Press(self._held[number]))
        # A button that was already down when the session began has a release and no press.
        elif not down and number in self._held:
            self._on_press(Press(self._held.pop(number), down=False))
