"""Everything that can be submitted to a session."""

from enum import StrEnum

from msgspec import Struct

from companion.engine.words import Seat


class By(StrEnum):
    """Where an answer came from."""

    PLAYER = "player"
    CAMERA = "camera"
    KIOSK = "kiosk"
    CLOCK = "clock"


class Reply(Struct, frozen=True):
    """Answer the prompt that `viewer` knows by this number; the kiosk makes up the values that a roll lacks.

    `seen` has a fingerprint for each value that names a taught die which the camera saw.
    """

    number: int
    values: tuple[str, ...] = ()
    by: By = By.PLAYER
    viewer: Seat | None = None
    seen: tuple[int, ...] = ()


class Adjust(Struct, frozen=True):
    """Make an adjustment; `number` is the sight's `adjust_number`."""

    number: int
    key: str
    option: str
    viewer: Seat | None = None


class Undo(Struct, frozen=True):
    """Take back the last human decision, or with `reopen` only the countdown that has just run out."""

    agreed: bool = False
    reopen: bool = False


class Redo(Struct, frozen=True):
    """Put back what the last undo took."""


class Amend(Struct, frozen=True):
    """Correct a recent reading, keeping the later answers that are still legal."""

    reading: int
    faces: tuple[str, ...]
    agreed: bool = False


class Peek(Struct, frozen=True):
    """Record that a seat's secrets are about to be shown."""

    seat: Seat


class HandOn(Struct, frozen=True):
    """Give a seat to someone else."""

    seat: Seat
    name: str


type Input = Reply | Adjust | Undo | Redo | Amend | Peek | HandOn
