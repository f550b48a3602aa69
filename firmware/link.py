"""The console's end of the link. It keeps each press until the kiosk has acknowledged it."""

from firmware.protocol import BEAT, SILENCE, VERSION, Reader, line

RESEND = 50
"""Milliseconds before presses that were not acknowledged are sent again."""
WARM_UP = 30
"""Milliseconds before the first HELLO, in which the buttons settle."""
WINDOW, MOST_KEPT = 8, 128


class Link:
    """Times are in milliseconds. `session` is 0, and `lights` None, while no kiosk has joined."""

    def __init__(self) -> None:
        self.service_asked = False
        self._reader = Reader()
        self._heard_at = self._resend_at = 0
        self._begin(0)
        self._beat_at: int = WARM_UP

    def _begin(self, session: int) -> None:
        self.session = session
        self.lights: list[int] | None = None
        self._kept: list[bytes] = []
        self._acknowledged = self._sent = self._beat_at = 0

    def press(self, button: int, down: bool) -> None:
        if len(self._kept) == MOST_KEPT:
            # Ending the session tells the kiosk to let go of everything; dropping a release would not.
            self._begin(0)
        if self.session:
            self._kept.append(line("PRESS", self.session, self._acknowledged + len(self._kept), button, int(down)))

    def hear(self, data: bytes, now: int) -> None:
        for kind, numbers in self._reader.feed(data):
            if kind == "SERVICE":
                self.service_asked = True
            elif kind == "JOIN" and numbers[0] != self.session:
                self._begin(numbers[0])
                self._heard_at = now
            elif kind == "LIGHTS" and numbers[0] == self.session != 0:
                self.lights = numbers[1:]
            elif kind == "ACK" and numbers[0] == self.session:
                self._heard_at = now
                if 0 < (done := numbers[1] - self._acknowledged) <= len(self._kept):
                    del self._kept[:done]
                    self._acknowledged, self._sent = numbers[1], max(0, self._sent - done)

    def speak(self, now: int) -> bytes:
        """What is due to be sent."""
        said = b""
        if self.session and now - self._heard_at > SILENCE:
            self._begin(0)
        if now >= self._beat_at:
            self._beat_at = now + BEAT
            said = line("HELLO", VERSION, self.session)
        if now >= self._resend_at:
            self._sent = 0
        if not self._sent:
            self._resend_at = now + RESEND
        while self._sent < min(len(self._kept), WINDOW):
            said += self._kept[self._sent]
            self._sent += 1
        return said
