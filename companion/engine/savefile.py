"""One game in one SQLite file: its header, then a row for each entry of its journal. Its backup is the same again."""

import os
import secrets
import sqlite3
import time
import zlib
from collections.abc import Iterable, Iterator, Sequence
from contextlib import closing, contextmanager, suppress
from datetime import datetime
from pathlib import Path
from typing import NamedTuple

import msgspec

from companion.engine.journal import Entries, Entry, Header
from companion.errors import BadFile
from companion.permissions import create_private_directory

FORMAT = 1
"""Every format number has an odd count of set bits (1, 2, 4, 7, ...), so one flipped bit never gives another."""
HEADER_ROW = -1
MIN_ROW_COUNT = 2
MAX_CONSECUTIVE_DAMAGED_ROWS = 1000
BUSY_TIMEOUT_SECONDS = 2
IN_PLAY, FINISHED, ABANDONED = "", "finished", "abandoned"
"""The subdirectories of the saves directory."""
LAST_TIME = 250e9
"""No date can be written for a time much later than this."""

_OUT_OF_REACH = ("SQLITE_CANTOPEN", "SQLITE_READONLY", "SQLITE_BUSY", "SQLITE_FULL", "SQLITE_IOERR", "SQLITE_PROTOCOL")
_BAD_SECTOR = ("SQLITE_IOERR_READ", "SQLITE_IOERR_SHORT_READ", "SQLITE_IOERR_CORRUPTFS")
WRITE_ERRORS = OSError, sqlite3.Error


class Damaged(BadFile):
    def __init__(self, path: Path) -> None:
        super().__init__(f"The save {path} is damaged.")


class TooNew(BadFile):
    def __init__(self, path: Path) -> None:
        super().__init__(f"The save {path} is from a newer version of Table Companion; upgrade to open it.")


class OutOfReach(BadFile):
    def __init__(self, path: Path, error: sqlite3.Error) -> None:
        cause = f"{error}; the disk may be full or read-only" if os.path.lexists(path) else "it is not there"
        super().__init__(f"The save {path} cannot be opened: {cause}.")


class Row(NamedTuple):
    """The JSON of the header or of one entry, and the time at which it was first saved."""

    body: bytes
    timestamp: float


def name_for(game: str, when: datetime) -> str:
    """A new save's name. The shelf tells its game from that, without opening it."""
    return f"{game}-{when:%Y%m%d-%H%M}-{secrets.token_hex(3)}.save"


def backup_of(path: Path) -> Path:
    return path.with_suffix(".backup")


def get_sidecar_paths(path: Path) -> tuple[Path, Path, Path]:
    """Return SQLite's rollback journal, and the write-ahead log and its index that versions up to 0.2.0 used."""
    return Path(f"{path}-journal"), Path(f"{path}-wal"), Path(f"{path}-shm")


def cause_of(error: Exception) -> str:
    return getattr(error, "strerror", None) or str(error).removesuffix(".")


def is_damage(error: sqlite3.Error) -> bool:
    name = getattr(error, "sqlite_errorname", "")
    return name in _BAD_SECTOR or not name.startswith(_OUT_OF_REACH)


def connect(path: Path) -> sqlite3.Connection:
    uri = f"{path.absolute().as_uri()}?mode=rw"
    return sqlite3.connect(uri, uri=True, timeout=BUSY_TIMEOUT_SECONDS, check_same_thread=False)


@contextmanager
def _translate_errors(path: Path) -> Iterator[None]:
    try:
        yield
    except sqlite3.Error as error:
        raise (Damaged(path) if is_damage(error) else OutOfReach(path, error)) from error
    except msgspec.ValidationError as error:
        # Its checksum is right, so it is what was meant to be written.
        raise TooNew(path) from error
    except (ValueError, TypeError, RecursionError, msgspec.DecodeError) as error:
        raise Damaged(path) from error


@contextmanager
def _open_database(path: Path) -> Iterator[sqlite3.Connection]:
    with _translate_errors(path), closing(connect(path)) as database:
        if (format_number := database.execute("PRAGMA user_version").fetchone()[0]) > FORMAT:
            raise Damaged(path) if (format_number ^ FORMAT).bit_count() == 1 else TooNew(path)
        yield database


def _verify_row(body: bytes, checksum: int, timestamp: float) -> Row:
    # SQLite does not notice a flipped bit inside a value.
    if zlib.crc32(body) != checksum:
        raise ValueError(f"body does not match checksum {checksum}")
    return Row(body, float(timestamp) if 0 <= timestamp < LAST_TIME else 0.0)


def read_rows(path: Path) -> list[Row]:
    """Return the header's row and every entry's row. Raise `BadFile` unless all are intact."""
    with _open_database(path) as database:
        rows: list[Row] = []
        for index, *columns in database.execute("SELECT place, body, checksum, at FROM journal ORDER BY place"):
            if index != HEADER_ROW + len(rows):
                raise Damaged(path)
            rows.append(_verify_row(*columns))
    if len(rows) < MIN_ROW_COUNT:
        raise Damaged(path)
    return rows


def read_intact_rows(path: Path) -> dict[int, Row]:
    """Return the rows of a damaged file that still verify, by their index in the result of `read_rows`."""
    rows = {}
    with suppress(sqlite3.Error, UnicodeError), closing(connect(path)) as database:
        # With this set, SQLite opens a file that is shorter than its header says.
        database.execute("PRAGMA writable_schema = ON")
        miss_count, index = 0, HEADER_ROW
        while miss_count < MAX_CONSECUTIVE_DAMAGED_ROWS:
            miss_count += 1
            with suppress(sqlite3.Error, ValueError, TypeError, msgspec.DecodeError):
                row = _select_row(database, "place = ?", index)
                # The index has no checksum, but an entry with a move has its own index as its head.
                entry = None if index == HEADER_ROW else msgspec.json.decode(row.body, type=Entry)
                if entry is None or (entry.head == index if entry.move else entry.head < index):
                    rows[index - HEADER_ROW], miss_count = row, 0
            index += 1
    return rows


def _select_row(database: sqlite3.Connection, condition: str, index: int) -> Row:
    query = f"SELECT body, checksum, at FROM journal WHERE {condition} ORDER BY place DESC LIMIT 1"
    return _verify_row(*database.execute(query, [index]).fetchone())


def count_rows(path: Path) -> int:
    """Return the number of rows without verifying them, or 0 if the file cannot be read."""
    with suppress(BadFile), _open_database(path) as database:
        return int(database.execute("SELECT max(place) FROM journal").fetchone()[0]) - HEADER_ROW + 1
    return 0


def is_prefix(prefix: Sequence[Row], rows: Sequence[Row]) -> bool:
    """Return whether `rows` starts with `prefix`, ignoring timestamps."""
    return [row.body for row in prefix] == [row.body for row in rows[: len(prefix)]]


def encode_rows(records: Iterable[Header | Entry]) -> list[Row]:
    return [Row(msgspec.json.encode(record), time.time()) for record in records]


def decode_rows(path: Path, rows: Sequence[Row]) -> tuple[Header, Entries]:
    """Decode the header and the last entry; the others are decoded on first use. Errors name `path`."""
    with _translate_errors(path):
        msgspec.json.decode(rows[-1].body, type=Entry)
        return msgspec.json.decode(rows[0].body, type=Header), Entries(row.body for row in rows[1:])


def decode_all_rows(path: Path, rows: Sequence[Row]) -> tuple[Header, list[Entry]]:
    header, entries = decode_rows(path, rows)
    with _translate_errors(path):
        return header, entries[:]


def read(path: Path) -> tuple[Header, list[Entry]]:
    return decode_all_rows(path, read_rows(path))


def read_end_rows(path: Path) -> list[Row]:
    """Return the header's row and the last entry's, without reading the rest."""
    with _open_database(path) as database:
        return [_select_row(database, "place = ?", HEADER_ROW), _select_row(database, "place > ?", HEADER_ROW)]


def insert_rows(database: sqlite3.Connection, rows: Sequence[Row], start_index: int = 0) -> None:
    """Commit `rows[start_index:]` in one transaction."""
    with database:
        database.executemany(
            "INSERT INTO journal VALUES (?, ?, ?, ?)",
            (
                (index, row.body, zlib.crc32(row.body), row.timestamp)
                for index, row in enumerate(rows[start_index:], HEADER_ROW + start_index)
            ),
        )


def write(path: Path, header: Header, entries: Sequence[Entry]) -> None:
    write_rows(path, encode_rows([header, *entries]))


def write_rows(path: Path, rows: Sequence[Row]) -> None:
    """Replace `path` atomically with an owner-only save, which is synced and verified first."""
    temporary_path = path.with_name(f"{path.name}.new")
    create_private_directory(path.parent)
    temporary_path.unlink(missing_ok=True)
    try:
        # SQLite gives the sidecar files the mode of the database file.
        temporary_path.touch(mode=0o600)
        with closing(connect(temporary_path)) as database:
            database.execute("PRAGMA journal_mode = OFF")
            database.execute(f"PRAGMA user_version = {FORMAT}")
            database.execute("CREATE TABLE journal (place INTEGER PRIMARY KEY, body BLOB, checksum INTEGER, at REAL)")
            insert_rows(database, rows)
        try:
            if not is_prefix(rows, read_rows(temporary_path)):
                raise Damaged(temporary_path)
        except BadFile as error:
            raise OSError("it does not read back as it was written") from error
        # SQLite would apply the old file's journal to the new one.
        for sidecar_path in get_sidecar_paths(path):
            sidecar_path.unlink(missing_ok=True)
        temporary_path.replace(path)
    finally:
        temporary_path.unlink(missing_ok=True)
