"""Turns the chatter of switches into presses and releases, in the order begun. The Pi's own pins use it too."""

STEADY = 12
"""Milliseconds that a contact must hold still. Unlike a dead time after a press, this never loses a release."""

PATIENCE = 40
"""Milliseconds for which a contact that is still bouncing keeps its place ahead of the others."""


class Change:
    """One burst of edges on one button, stamped with the first and the last."""

    def __init__(self, button: int, down: bool, at: float) -> None:
        self.button, self.down = button, down
        self.first = self.last = at


class Debouncer:
    """Times are in milliseconds. The buttons in `held` must be let go before they can be pressed."""

    def __init__(self, held: tuple[int, ...] = ()) -> None:
        self._down = set(held)
        self._changes: list[Change] = []

    @property
    def busy(self) -> bool:
        return bool(self._changes)

    def edge(self, button: int, down: bool, at: float) -> None:
        for change in self._changes:
            if change.button == button and at < change.last + STEADY:
                change.down, change.last = down, at
                return
        self._changes.append(Change(button, down, at))

    def settled(self, now: float) -> list[tuple[int, bool]]:
        """The buttons that have gone down or up. The first touched comes first, even if it bounced for longer."""
        presses = []
        for change in self._changes[:]:
            if now >= change.last + STEADY:
                self._changes.remove(change)
                if change.down != (change.button in self._down):
                    self._down ^= {change.button}
                    presses.append((change.button, change.down))
            elif now < change.first + PATIENCE:
                break
        return presses
