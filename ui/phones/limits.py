"""How much one sender may ask of the kiosk."""

import time
from collections.abc import Hashable
from dataclasses import dataclass, field

from companion.engine.timers import Clock

MOST_SENDERS = 1000


@dataclass
class Allowance:
    """Each sender may do a thing `burst` times at once, and `rate` times a second after that."""

    burst: float
    rate: float
    clock: Clock = time.monotonic
    _full_at: dict[Hashable, float] = field(default_factory=dict)

    def spend(self, sender: Hashable) -> bool:
        now = self.clock()
        full_at = max(now, self._full_at.pop(sender, now))
        allowed = (full_at - now) * self.rate <= self.burst - 1 + 1e-6
        self._full_at[sender] = full_at + allowed / self.rate
        if len(self._full_at) > MOST_SENDERS:
            del self._full_at[next(iter(self._full_at))]
        return allowed
