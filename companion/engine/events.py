"""What rules say has happened."""

from msgspec import Struct

from companion.engine.words import Line, Seat


class Told(Struct, frozen=True, tag=True, omit_defaults=True):
    """A line for the log, read by everyone unless `only` names the seats; `sound` names a cue to play with it."""

    text: Line
    only: tuple[Seat, ...] | None = None
    sound: str = ""

    def is_seen_by(self, viewer: Seat | None) -> bool:
        return self.only is None or viewer in self.only


class Reveal(Told, frozen=True):
    """Someone has learnt a secret, so going back past this takes the table's agreement."""


class NewRound(Told, frozen=True):
    """A round begins: a heading in the log, and a mark on the recap's chart."""


type Event = Told | Reveal | NewRound
