"""Which phone holds which seat. It is kept beside the save, with only a hash of each token."""

import hashlib
import secrets
from collections.abc import Callable, Collection
from contextlib import suppress
from pathlib import Path
from typing import Annotated

import msgspec
from msgspec import Meta, Struct, field

from companion.engine.words import Seat
from companion.errors import BadFile
from companion.files import read_or_set_aside, reading, write_whole

ENDING = ".phones"


class Register(Struct):
    """Phones file their tokens under `game`. `holders` is only ever replaced whole, so any thread may read it."""

    port: Annotated[int, Meta(ge=0, le=65535)]
    game: str = field(default_factory=lambda: secrets.token_urlsafe(9))
    holders: dict[str, Seat] = {}


def _digest(token: str) -> str:
    return hashlib.sha256(token.encode()).hexdigest()


def _read(path: Path) -> Register:
    with reading(path, "list of phones") as text:
        return msgspec.json.decode(text, type=Register)


class Seats:
    """The file's being there is what says that the host has turned phones on for a game."""

    def __init__(self, save: Path, register: Register) -> None:
        self.path, self.register = save.with_suffix(ENDING), register

    @classmethod
    def beside(cls, save: Path, complain: Callable[[str], None]) -> "Seats | None":
        register = read_or_set_aside(save.with_suffix(ENDING), _read, complain)
        return cls(save, register) if register else None

    @property
    def taken(self) -> set[Seat]:
        return set(self.register.holders.values())

    def held_by(self, token: str) -> Seat | None:
        return self.register.holders.get(_digest(token))

    def grant(self, seat: Seat, token: str) -> None:
        """Make `token` the only valid token for `seat`."""
        holders = {**self._without({seat}), _digest(token): seat}
        self._write(msgspec.structs.replace(self.register, holders=holders))
        self.register.holders = holders

    def revoke(self, seats: Collection[Seat]) -> None:
        """The tokens stop working at once, even if the disk then fails."""
        if self.taken & set(seats):
            self.register.holders = self._without(seats)
            self.keep()

    def keep(self) -> None:
        self._write(self.register)

    def remove(self) -> None:
        self.register.holders = {}
        with suppress(OSError):
            self.path.unlink()

    def _without(self, seats: Collection[Seat]) -> dict[str, Seat]:
        return {digest: seat for digest, seat in self.register.holders.items() if seat not in seats}

    def _write(self, register: Register) -> None:
        try:
            write_whole(self.path, msgspec.json.encode(register))
        except OSError as error:
            raise BadFile(f"The list of phones {self.path} cannot be written: {error.strerror}.") from error


def sweep(saves: Path) -> None:
    """Remove the lists of the games that have been put away."""
    for path in saves.glob(f"*{ENDING}"):
        if not path.with_suffix(".save").exists():
            with suppress(OSError):
                path.unlink()
