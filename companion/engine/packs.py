"""A game's pack (its decks, dice and house numbers) and its guide (its rules and rulings in words)."""

import os
from collections.abc import Callable
from contextlib import suppress
from importlib.resources import files
from importlib.resources.abc import Traversable
from pathlib import Path
from typing import Any

import msgspec
from msgspec import Struct, inspect

from companion.engine.mistakes import explained
from companion.engine.rules import Game
from companion.errors import BadFile
from companion.files import parse_toml, read_toml, reading, write_whole
from companion.lenient import match_keyword, normalise_keywords

HOUSE = ""


class Chapter(Struct, frozen=True):
    title: str
    points: tuple[tuple[str, str], ...]


class Guide(Struct, frozen=True):
    chapters: tuple[Chapter, ...]


def house_pack(game: Game) -> Traversable:
    return files("seeds") / game.name / "pack.toml"


def read_pack(game: Game, path: Traversable | None = None) -> Any:
    """The pack in a file, or else the house pack."""
    with reading(path or house_pack(game), "pack") as text:
        written = parse_toml(text)
        written = normalise_keywords(written, inspect.type_info(game.pack_type))
        try:
            return msgspec.convert(written, game.pack_type, strict=False)
        except msgspec.ValidationError as error:
            raise ValueError(explained(error, written, game.pack_type)) from error


class OwnPacks:
    """The host's packs for a game, known by their paths within `packs/`.

    GAME.toml is used unless another has been chosen, and the rest are GAME/NAME.toml.
    """

    def __init__(self, game: Game, home: Path) -> None:
        self.game, self.folder = game, home / "packs"
        self._usual, self._choice = f"{game.name}.toml", self.folder / f"{game.name}.chosen"

    @property
    def titles(self) -> dict[str, str]:
        """Every pack that can be chosen, with what to call it."""
        titles = {HOUSE: "House pack"}
        with suppress(OSError):
            if (self.folder / self._usual).exists():
                titles[self._usual] = self._usual
            for path in sorted((self.folder / self.game.name).glob("[!.]*.toml")):
                titles[f"{self.game.name}/{path.name}"] = path.stem
        return titles

    def path_for(self, title: str) -> Path:
        return self.folder / self.game.name / f"{title}.toml"

    def read(self, name: str) -> Any:
        return read_pack(self.game, self.folder / name if name else None)

    def read_chosen_name(self, report_warning: Callable[[str], None]) -> str:
        """Return the name of the pack to use. A choice file that cannot be read is reported and ignored."""
        try:
            return self._read_name()
        except BadFile as error:
            report_warning(f"{error} Choose a pack again, or delete the file.")
            return self._default_name

    def read_in_use(self) -> Any:
        """Return the pack that a new game would be played with, or raise BadFile."""
        return self.read(self._read_name())

    @property
    def _default_name(self) -> str:
        return self._usual if os.path.lexists(self.folder / self._usual) else HOUSE

    def _read_name(self) -> str:
        if not os.path.lexists(self._choice):
            return self._default_name
        with reading(self._choice, "choice of pack") as text:
            if not (name := text.strip()).isprintable():
                raise ValueError("it is not a pack's name")
            return str(match_keyword(name, self.titles))

    def choose(self, name: str) -> None:
        """Use this pack from now on."""
        try:
            # Choosing what would be used anyway leaves no record, so a GAME.toml that comes later is still taken up.
            if name == self._default_name:
                self._choice.unlink(missing_ok=True)
            else:
                write_whole(self._choice, name.encode(errors="replace"))
        except OSError as error:
            raise BadFile(f"The choice of pack cannot be written to {self._choice}: {error.strerror}.") from error

    def chosen(self, complain: Callable[[str], None]) -> tuple[str, Any]:
        """The name and contents of the pack in use, which is the house pack if the host's cannot be read."""
        name = self.read_chosen_name(complain)
        try:
            return name, self.read(name)
        except BadFile as error:
            complain(f"{error} The house pack is in use.")
            return HOUSE, self.read(HOUSE)


def table_pack(game: Game, home: Path, complain: Callable[[str], None]) -> Any:
    """The pack that a new game would be played with."""
    return OwnPacks(game, home).chosen(complain)[1]


def read_guide(game: Game) -> Guide:
    return read_toml(files("seeds") / game.name / "guide.toml", Guide, "guide")
