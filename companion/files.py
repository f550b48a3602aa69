"""Where things are kept, and how files are read and written without losing any."""

import itertools
import os
import re
import tomllib
import unicodedata
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from importlib.resources.abc import Traversable
from pathlib import Path
from typing import Any

import msgspec
import platformdirs

from companion.errors import BadFile
from companion.permissions import create_private_directory, open_private

LARGEST_TEXT_FILE = 1_000_000


def home() -> Path:
    """The folder for saves, settings and packs."""
    return Path(os.environ.get("COMPANION_HOME") or platformdirs.user_data_dir("table-companion")).absolute()


@contextmanager
def reading(path: Traversable, what: str) -> Iterator[str]:
    """Give a file's text, and turn whatever is wrong with it into one sentence."""
    try:
        with path.open("rb") as file:
            data = file.read(LARGEST_TEXT_FILE + 1)
        if len(data) > LARGEST_TEXT_FILE:
            raise ValueError("it is larger than 1 MB")
        yield data.decode("utf-8-sig")
    except OSError as error:
        raise BadFile(f"The {what} {path} cannot be read: {error.strerror}.") from error
    except UnicodeError as error:
        raise BadFile(f"The {what} {path} is not UTF-8 text; save it as UTF-8.") from error
    except (ValueError, RecursionError, msgspec.DecodeError) as error:
        raise BadFile(f"The {what} {path} cannot be used: {error}.") from error


def parse_toml(text: str) -> dict[str, Any]:
    """Parse TOML. A mistake is quoted, and a letter that only looks right, such as a curly quote, is named."""
    try:
        return tomllib.loads(text)
    except tomllib.TOMLDecodeError as error:
        if not (place := re.search(r"line (\d+), column (\d+)\)$", str(error))):
            raise
        line, column = text.split("\n")[int(place[1]) - 1], int(place[2]) - 1
        odd = line[column : column + 1]
        named = "" if odd.isascii() else f", which has a {unicodedata.name(odd, 'strange letter').lower()}"
        raise ValueError(f"{error} in {line[max(0, column - 40) : column + 30].strip()!r}{named}") from error


def read_toml[T](path: Traversable, shape: type[T], what: str) -> T:
    with reading(path, what) as text:
        return msgspec.convert(parse_toml(text), shape, strict=False)


def write_whole(path: Path, data: bytes) -> None:
    """Replace a file so that a power cut leaves either the old one or the new. In the data directory it is private."""
    is_private = path.absolute().is_relative_to(home()) or path.is_relative_to(home().resolve())
    if is_private:
        create_private_directory(path.parent)
    else:
        path.parent.mkdir(parents=True, exist_ok=True)
    temporary_path = path.with_name(f".{path.name}.companion.new")
    with open(temporary_path, "wb", opener=open_private if is_private else None) as file:
        file.write(data)
        file.flush()
        os.fsync(file.fileno())
    temporary_path.replace(path)


def set_aside(path: Path) -> Path:
    """Move a damaged file to a name that nothing reads or overwrites."""
    names = (path.with_name(f"{path.name}.damaged-{n}") for n in itertools.count(1))
    return path.rename(next(name for name in names if not name.exists()))


def read_if_usable[T](path: Path, read: Callable[[Path], T], report_warning: Callable[[str], None]) -> T | None:
    """Return `read(path)`, or None if the file is missing or unusable. The file is left as it is."""
    if not os.path.lexists(path):
        return None
    try:
        return read(path)
    except BadFile as error:
        report_warning(f"{error} It is ignored until it is corrected or deleted.")
        return None


def set_aside_unread(path: Path, report_warning: Callable[[str], None]) -> None:
    """Rename a file that could not be read, so that writing `path` does not destroy it."""
    try:
        if os.path.lexists(path):
            report_warning(
                f"{path} could not be used, and is kept as {set_aside(path).name} to make room for a new one."
            )
    except OSError as error:
        raise BadFile(f"{path} cannot be renamed to make room for a new one: {error.strerror}.") from error


def read_or_set_aside[T](path: Path, read: Callable[[Path], T], complain: Callable[[str], None]) -> T | None:
    """Read a file that only the kiosk writes; None if it is absent, or damaged and so renamed."""
    if not os.path.lexists(path):
        return None
    try:
        return read(path)
    except BadFile as error:
        try:
            complain(f"{error} It is kept as {set_aside(path).name}, and the defaults are in use.")
        except OSError:
            complain(f"{error} The defaults are in use.")
        return None
