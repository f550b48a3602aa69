"""All that passes between a phone and the kiosk, as JSON inside the encrypted frames of a WebSocket."""

from typing import Annotated

import msgspec
from msgspec import Meta, Struct

from ui.phones.pictures import jpeg

LONGEST_MESSAGE = 1024
"""Bytes that a phone may send at once."""
SECRETS_PADDED_TO = 16384
"""Encryption hides what is sent but not how much, so every hand of cards is sent at one length."""

PING = 2.5
"""Seconds between a phone's pings; a link that does not answer one before the next is replaced."""

type Word = Annotated[str, Meta(max_length=100)]


class Message(Struct, frozen=True, tag=str.lower, omit_defaults=True, forbid_unknown_fields=True):
    pass


class Hello(Message, frozen=True):
    """A phone's first message, with the token that it holds for this game, if any.

    `pending_token` is a random value that the browser has stored. It identifies the browser's seat request across
    connections, and becomes its token when that request is granted.
    """

    token: Word = ""
    pending_token: Annotated[str, Meta(pattern=r"\A([A-Za-z0-9_-]{43})?\Z")] = ""


class Ping(Message, frozen=True):
    """Sent back as it came, since a browser has no other way to tell that a link is dead."""


class Ask(Message, frozen=True):
    """Ask the table for a seat, or with None stop asking."""

    seat: int | None
    name: Word = ""


class Look(Message, frozen=True):
    """The player is holding their secrets open."""


class Pick(Message, frozen=True):
    """Answer the prompt that this seat knows by `number`."""

    number: int
    value: Word


class Claim(Message, frozen=True):
    """Interrupt a countdown that has just run out, whose prompt therefore has no number any more."""


type Said = Hello | Ping | Ask | Look | Pick | Claim


class Mark(Struct, frozen=True, omit_defaults=True):
    """An icon turned by so many degrees; with a `paint` it is a player's badge."""

    glyph: str
    paint: str = ""
    turn: int = 0


class Label(Struct, frozen=True, omit_defaults=True):
    text: str
    mark: Mark | None = None
    note: str = ""
    dim: bool = False


class Face(Struct, frozen=True, omit_defaults=True):
    """A card."""

    label: Label
    text: str
    notes: tuple[str, ...] = ()
    value: int | None = None
    house: bool = False


class Choice(Struct, frozen=True, omit_defaults=True):
    """Something to press; `cards` are those that it plays, and `face` is a card that is shown instead of `label`.

    On the board, its target is a rectangle or circle of `size` with its centre `at`, in fractions of the image.
    The page asks for confirmation first if there is a `warning`.
    """

    pick: Pick
    label: Label
    primary: bool = False
    hold: bool = False
    at: tuple[float, float] | None = None
    size: tuple[float, float] | None = None
    is_round: bool = False
    cards: tuple[int, ...] = ()
    warning: str = ""
    face: Face | None = None


class Counter(Struct, frozen=True):
    """A whole number to be typed."""

    number: int
    most: int


class Countdown(Struct, frozen=True):
    """`repeats` makes a countdown that starts again differ from the one that was last sent."""

    seconds: float
    left: float
    running: bool
    repeats: int


class Welcome(Message, frozen=True):
    """The kiosk's first message: which game this is, how it looks, and the page's timings in seconds."""

    game: str
    title: str
    palette: dict[str, str]
    guard: float
    hold: float
    ping: float
    double_tap: float
    late_tap: float


class Lobby(Message, frozen=True):
    """What a phone with no seat shows; `asked` is the seat that it is waiting for."""

    text: str
    seats: tuple[tuple[int, Label], ...] = ()
    asked: Label | None = None
    longest_name: int = 0


class Granted(Message, frozen=True):
    token: str


class Page(Message, frozen=True):
    """What a seat's phone shows while no secret is held open.

    `card` is the one in play and `cards` are the seat's own, face up. `called` numbers the prompt that waits for it.
    `status` stays visible beside the secrets, and `has_timed_out` says that the last move was a countdown's end.
    """

    me: Label
    sentence: Label
    facts: tuple[Label, ...] = ()
    card: Face | None = None
    cards: tuple[Face, ...] = ()
    crew: tuple[Label, ...] = ()
    news: tuple[str, ...] = ()
    called: int = 0
    countdown: Countdown | None = None
    board: object = None
    choices: tuple[Choice, ...] = ()
    counter: Counter | None = None
    peek: Label | None = None
    reacts: str = ""
    aside: Choice | None = None
    over: bool = False
    won: bool = False
    status: str = ""
    has_timed_out: bool = False


class Secrets(Message, frozen=True):
    """A seat's own cards, with its secret choices, or what to answer on letting go where looking is the answer."""

    cards: tuple[Face, ...]
    text: str
    choices: tuple[Choice, ...] = ()
    in_order: bool = False
    seen: Pick | None = None


class Refusal(Message, frozen=True):
    """With no text it was a double tap or a late one, which needs no word."""

    text: str = ""


decode = msgspec.json.Decoder[Said](Said).decode


def encode(message: Message) -> bytes:
    data = msgspec.json.encode(message, enc_hook=jpeg)
    return data + b" " * (-len(data) % SECRETS_PADDED_TO) if isinstance(message, Secrets) else data
