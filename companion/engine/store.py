"""Commits each answer of a game in play to its save and its backup."""

import sqlite3
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from pathlib import Path

from companion.engine import savefile
from companion.engine.journal import Entry
from companion.engine.savefile import WRITE_ERRORS, Row, cause_of
from companion.errors import BadFile, Refused


class _Replica:
    """A database file that holds the first `row_count` rows of a journal. With a count of 0 it is written afresh."""

    def __init__(self, path: Path, row_count: int) -> None:
        self.path, self.row_count = path, row_count
        self._database: sqlite3.Connection | None = None

    def synchronise(self, rows: Sequence[Row]) -> None:
        """Append the missing `rows` in one synced transaction, or rewrite a file that is missing or damaged."""
        if self.row_count and self.path.exists():
            try:
                savefile.insert_rows(self._connect(), rows, self.row_count)
                self.row_count = len(rows)
                return
            except sqlite3.IntegrityError as error:
                raise OSError("another program has played on in it") from error
            except sqlite3.Error as error:
                # SQLite reports a flipped bit in the first page, and a replaced file, as read-only.
                is_unusable = error.sqlite_errorname in ("SQLITE_READONLY", "SQLITE_READONLY_DBMOVED")
                if not (is_unusable or savefile.is_damage(error)):
                    raise
        self.close()
        self.row_count = 0
        savefile.write_rows(self.path, rows)
        self.row_count = len(rows)

    def truncate(self, row_count: int) -> None:
        """Delete the rows from `row_count` on. If that fails, the next `synchronise` rewrites the file."""
        self.row_count = 0
        with suppress(sqlite3.Error), self._connect() as database:
            database.execute("DELETE FROM journal WHERE place >= ?", [savefile.HEADER_ROW + row_count])
            database.commit()
            self.row_count = row_count

    def close(self) -> None:
        database, self._database = self._database, None
        if database:
            with suppress(sqlite3.Error):
                database.execute("PRAGMA journal_mode = DELETE")
            database.close()

    def _connect(self) -> sqlite3.Connection:
        if self._database is None:
            database = savefile.connect(self.path)
            try:
                # Unlike a write-ahead log, a rollback journal leaves each commit in the database file itself.
                # PERSIST reuses the journal file, which spares the file system a directory update for each answer.
                database.execute("PRAGMA journal_mode = PERSIST")
                database.execute("PRAGMA synchronous = FULL")
            except sqlite3.Error:
                database.close()
                raise
            self._database = database
        return self._database


class SaveFile:
    """The store of a game in play. `append` returns once the save and the backup are both synced.

    The file at `path` must be missing or hold a prefix of `rows`. `report_warning` is called, on another thread,
    when the backup cannot be written.
    """

    def __init__(self, path: Path, rows: Sequence[Row], report_warning: Callable[[str], None]) -> None:
        self.path, self._rows, self._report_warning = path, list(rows), report_warning
        self._is_closed = False
        self._save, self._backup = _Replica(path, savefile.count_rows(path)), _Replica(savefile.backup_of(path), 0)
        self._save.synchronise(rows)
        self._backup_executor = ThreadPoolExecutor(1, "backup")
        self._backup_executor.submit(self._open_backup, self._rows)

    def append(self, entries: Sequence[Entry]) -> None:
        if self._is_closed:
            raise Refused("That game has been left.")
        rows = self._rows + savefile.encode_rows(entries)
        # The two commits run concurrently, so that their waits for the disk overlap.
        backup_future = self._backup_executor.submit(self._write_backup, rows)
        try:
            self._save.synchronise(rows)
        except WRITE_ERRORS as error:
            if backup_future.result() is None:
                self._backup.truncate(len(self._rows))
            raise Refused(f"That could not be saved, so it was not played: {cause_of(error)}.") from error
        self._rows = rows
        if warning := backup_future.result():
            self._report_warning(warning)

    def close(self) -> None:
        self._is_closed = True
        self._backup_executor.shutdown()
        self._save.close()
        self._backup.close()

    def _open_backup(self, rows: Sequence[Row]) -> None:
        with suppress(BadFile):
            if savefile.is_prefix(backup_rows := savefile.read_rows(self._backup.path), rows):
                self._backup.row_count = len(backup_rows)
        if warning := self._write_backup(rows):
            self._report_warning(warning)

    def _write_backup(self, rows: Sequence[Row]) -> str | None:
        """Write `rows` from memory, so that damage to the save cannot spread. Return a warning on failure."""
        try:
            self._backup.synchronise(rows)
        except WRITE_ERRORS as error:
            return f"The game is saved, but its backup {self._backup.path} cannot be written: {cause_of(error)}."
        return None
