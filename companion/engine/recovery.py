"""Reads a game from its save and its backup together, and repairs the save if it is missing or damaged."""

import os
from collections.abc import Callable, Sequence
from contextlib import suppress
from pathlib import Path

from companion.engine import savefile
from companion.engine.journal import Journal
from companion.engine.savefile import FINISHED, WRITE_ERRORS, Damaged, Row, backup_of, cause_of, get_sidecar_paths
from companion.errors import BadFile
from companion.files import set_aside


def load_rows(path: Path, report_warning: Callable[[str], None]) -> list[Row]:
    """Return the most complete journal of the save at `path`. Raise `Damaged` if neither copy yields one.

    An intact save is never written, so this is safe while another process plays the game.
    """
    backup_path = backup_of(path)
    if os.path.lexists(path) or not backup_path.is_file():
        with suppress(Damaged):
            return _read_longer_copy(path)
    is_backup_intact = False
    if backup_path.is_file():
        # A backup that is inaccessible or from a newer version raises here, before anything is renamed.
        with suppress(Damaged):
            is_backup_intact = bool(savefile.read_rows(backup_path))
    rows = _merge_copies([savefile.read_intact_rows(backup_path), savefile.read_intact_rows(path)])
    if len(rows) < savefile.MIN_ROW_COUNT:
        raise Damaged(path)
    # The beginning of a finished game is no substitute for a file whose result may still be readable.
    if path.parent.name == FINISHED and not savefile.decode_rows(path, rows)[1][-1].over:
        raise Damaged(path)
    report_warning(_replace_save(path, rows, is_backup_intact))
    return rows


def set_aside_copies(path: Path) -> list[Path]:
    """Rename whichever of the save at `path` and its backup exist, and return their new paths."""
    return [_set_aside_database(copy) for copy in (path, backup_of(path)) if copy.is_file()]


def _read_longer_copy(path: Path) -> list[Row]:
    """Return the rows of the save, or those of its backup if a power cut came between their two commits."""
    rows = savefile.read_rows(path)
    backup_rows: list[Row] = []
    if savefile.count_rows(backup_of(path)) > len(rows):
        with suppress(BadFile):
            backup_rows = savefile.read_rows(backup_of(path))
    if len(backup_rows) <= len(rows):
        return rows
    if not savefile.is_prefix(rows, backup_rows):
        raise Damaged(path)
    return backup_rows


def _merge_copies(copies: Sequence[dict[int, Row]]) -> list[Row]:
    """Return the rows up to the first that no copy has. A copy that contradicts an earlier one is dropped."""
    rows: list[Row] = []
    while row := next((copy[len(rows)] for copy in copies if len(rows) in copy), None):
        copies = [copy for copy in copies if copy.get(len(rows), row).body == row.body]
        rows.append(row)
    return rows


def _replace_save(path: Path, rows: Sequence[Row], is_backup_intact: bool) -> str:
    """Write `rows` to `path`, keeping the damaged files under other names. Return the warning for the players."""
    _, entries = savefile.decode_rows(path, rows)
    log = Journal(entries).log(None)
    last_event = log[-1].text.spell(entries[-1].players) if log else "New game"
    try:
        if os.path.lexists(path):
            cause = f"The save {path} was damaged, and is kept as {_set_aside_database(path).name}."
        else:
            cause = f"The save {path} was missing."
        savefile.write_rows(path, rows)
        if not is_backup_intact and backup_of(path).is_file():
            _set_aside_database(backup_of(path))
    except WRITE_ERRORS as error:
        return f"The save {path} is damaged or missing, and cannot be written: {cause_of(error)}."
    remedy = "Its backup takes its place" if is_backup_intact else "What could still be read takes its place"
    return f"{cause} {remedy}, and anything played after this is lost: “{last_event}”"


def _set_aside_database(path: Path) -> Path:
    new_path = set_aside(path)
    for sidecar_path, new_sidecar_path in zip(get_sidecar_paths(path), get_sidecar_paths(new_path), strict=True):
        with suppress(FileNotFoundError):
            sidecar_path.rename(new_sidecar_path)
    return new_path
