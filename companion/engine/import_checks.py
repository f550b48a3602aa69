"""Validates a save from another machine, in bounded time and memory. Its checksums prove nothing."""

import sqlite3
from collections.abc import Iterator, Mapping, Sequence
from contextlib import closing
from pathlib import Path
from string import Formatter
from typing import Any

import msgspec

from companion.engine import savefile
from companion.engine.journal import Entry, Header
from companion.engine.recap import Recap
from companion.engine.rules import Game
from companion.engine.savefile import Damaged, Row
from companion.engine.session import Session
from companion.engine.vetting import fitting, game_of
from companion.errors import BadFile

MAX_FILE_MB = 100
MAX_ROW_BYTES = 4_000_000
MAX_ROW_COUNT = 50_000
MAX_CONTAINER_COUNT = 2_500_000
"""JSON arrays and objects in all rows. Each takes far more memory than its bytes once decoded."""
MAX_LINE_LENGTH = 20_000
SQLITE_MAGIC = b"SQLite format 3\0"
# Views, triggers, virtual tables and computed columns are programs, and a save has none.
IS_PLAIN_QUERY = """
    SELECT EXISTS (SELECT 1 FROM sqlite_master WHERE name = 'journal')
    AND NOT EXISTS (SELECT 1 FROM sqlite_master WHERE NOT rootpage)
    AND NOT EXISTS (SELECT 1 FROM pragma_table_xinfo('journal') WHERE hidden)
"""


def check_source_file(source: Path) -> None:
    """Raise `BadFile` if `source` is plainly no save, before any of it is copied."""
    try:
        size_bytes = source.stat().st_size
        if not source.is_file():
            raise BadFile(f"{source} is not a file.")
        size_bytes += sum(path.stat().st_size for path in savefile.get_sidecar_paths(source) if path.is_file())
        if size_bytes > MAX_FILE_MB * 1_000_000:
            raise BadFile(f"{source} is larger than {MAX_FILE_MB} MB, which is the most for a save.")
        with source.open("rb") as file:
            if file.read(len(SQLITE_MAGIC)) != SQLITE_MAGIC:
                raise BadFile(f"{source} is not a Table Companion save.")
    except OSError as error:
        raise BadFile(f"The save {source} cannot be read: {error.strerror}.") from error


def read_untrusted_rows(path: Path, games: Mapping[str, Game]) -> list[Row]:
    """Return the rows of the save at `path`, after doing with them all that the kiosk would."""
    _check_database(path)
    rows = savefile.read_rows(path)
    if sum(row.body.count(b"{") + row.body.count(b"[") for row in rows) > MAX_CONTAINER_COUNT:
        raise _create_size_error(path)
    header, entries = savefile.decode_all_rows(path, rows)
    game = game_of(path, header, entries, games)
    if not (_has_valid_links(entries) and _has_consistent_seats(header, entries)):
        raise Damaged(path)
    with fitting(path, game):
        for row in rows:
            if not all(_is_valid_line(line, len(header.setup.players)) for line in _find_lines(row.body)):
                raise BadFile(f"The save {path} is damaged: it holds a sentence that cannot be shown.")
        session = Session(game, header, entries)
        for viewer in None, *range(len(header.setup.players)):
            session.sight(viewer)
        if entries[-1].over:
            Recap(game, header, entries)
    return rows


def _create_size_error(path: Path) -> BadFile:
    return BadFile(f"The save {path} holds far more than any game does.")


def _check_database(path: Path) -> None:
    try:
        with closing(sqlite3.connect(path)) as database:
            if database.execute("PRAGMA user_version").fetchone()[0] > savefile.FORMAT:
                # Reading it reports a newer or a damaged format number.
                return
            if not database.execute(IS_PLAIN_QUERY).fetchone()[0]:
                raise BadFile(f"{path} is not a Table Companion save.")
            if database.execute("PRAGMA quick_check").fetchone()[0] != "ok":
                raise Damaged(path)
            query = "SELECT count(*) > ? OR max(length(CAST(body AS BLOB))) > ? FROM journal"
            if database.execute(query, [MAX_ROW_COUNT, MAX_ROW_BYTES]).fetchone()[0]:
                raise _create_size_error(path)
    except (sqlite3.Error, UnicodeError) as error:
        raise Damaged(path) from error


def _has_valid_links(entries: Sequence[Entry]) -> bool:
    """Return whether every entry points back at a move, so that no walk through the journal can loop."""
    move_indices: set[int] = set()
    for index, entry in enumerate(entries):
        if entry.move:
            if entry.move.parent not in (move_indices if index else {None}):
                return False
            move_indices.add(index)
        if not move_indices.issuperset((entry.head, *entry.redo)):
            return False
    return True


def _has_consistent_seats(header: Header, entries: Sequence[Entry]) -> bool:
    """Return whether the seats have distinct colours, and the same ones throughout the game."""
    colours = [player.colour for player in header.setup.players]
    is_constant = all([player.colour for player in entry.players] == colours for entry in entries)
    return is_constant and len(set(colours)) == len(colours)


def _find_lines(body: bytes) -> Iterator[dict[str, Any]]:
    """Yield each encoded `Line` in `body`, including those inside a snapshot."""
    stack = [msgspec.json.decode(body)]
    while stack:
        value = stack.pop()
        if isinstance(value, dict):
            if "template" in value:
                yield value
            stack += value.values()
        elif isinstance(value, list):
            stack += value


def _is_valid_line(line: dict[str, Any], seat_count: int) -> bool:
    """Return whether `line` uses only plain placeholders and existing seats, and formats to a bounded length."""
    fields, length = line.get("fields", {}), 0
    for literal, name, format_spec, conversion in Formatter().parse(line["template"]):
        length += len(literal)
        if name is not None:
            if format_spec or conversion or not name.isidentifier() or name not in fields:
                return False
            seats = fields[name]["seats"] if isinstance(fields[name], dict) else ()
            if len(seats) > seat_count or not all(0 <= seat < seat_count for seat in seats):
                return False
            length += len(str(fields[name]))
        if length > MAX_LINE_LENGTH:
            return False
    return True
