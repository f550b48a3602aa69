"""The plain values that devices produce."""

from enum import StrEnum

from msgspec import Struct


class Doubt(StrEnum):
    """Why a die was not read for sure."""

    OUT_OF_FRAME = "out of frame"
    HIDDEN = "hidden or stacked"
    COCKED = "cocked"
    UNCLEAR = "unclear"
    UNTAUGHT = "untaught"


class SeenDie(Struct, frozen=True):
    """One die's top face ("?" if there is no guess), and its centre and width in pixels of the whole picture."""

    face: str
    x: int
    y: int
    size: int
    sure: bool
    colour: str = ""
    """Of the die's body: white, grey, black, red, orange, yellow, green, blue, purple or pink."""
    doubt: Doubt | None = None
    crop: bytes = b""
    """The top face seen square on, as a PNG file; a taught set makes its lessons of these."""


class Throw(Struct, frozen=True):
    """Dice that have just come to rest, reported once; `frame` is the last frame seen when that was decided."""

    dice: tuple[SeenDie, ...]
    frame: int = 0


class Preview(Struct, frozen=True):
    """The camera's whole picture as tightly packed RGB bytes, and the dice in it in the preview's own pixels."""

    width: int
    height: int
    rgb: bytes
    dice: tuple[SeenDie, ...] = ()


class Tray(StrEnum):
    """What the camera says of the dice tray."""

    NO_CAMERA = "no camera"
    READY = "ready"
    ROLLING = "rolling"
    READ = "read"


class CameraRole(StrEnum):
    DICE = "dice"
    BOARD = "board"


class CameraDevice(Struct, frozen=True):
    """`path` is "pi", a /dev path that names the camera's USB port or, off Linux, "usb:N"."""

    path: str
    model: str = ""


class CameraBinding(Struct, frozen=True):
    """The device that a role last opened for `source`."""

    source: str
    device: CameraDevice


class Region(Struct, frozen=True, forbid_unknown_fields=True):
    """The part of the picture that is the tray, in fractions of its width and height."""

    left: float = 0.0
    top: float = 0.0
    right: float = 1.0
    bottom: float = 1.0

    def __post_init__(self) -> None:
        if not (0 <= self.left < self.right <= 1 and 0 <= self.top < self.bottom <= 1):
            raise ValueError("The tray needs 0 <= left < right <= 1 and 0 <= top < bottom <= 1")
