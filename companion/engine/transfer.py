"""Carrying a game to another kiosk: one whole file out, and one checked file in."""

import os
import shutil
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from datetime import datetime
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

from companion.engine import savefile
from companion.engine.catalogue import Catalogue, mark_of
from companion.engine.import_checks import check_source_file, read_untrusted_rows
from companion.engine.recovery import load_rows
from companion.engine.savefile import FINISHED, IN_PLAY, Row
from companion.engine.shelf import Shelf
from companion.errors import BadFile
from companion.permissions import create_private_directory


class Imported(NamedTuple):
    """Where the game now is; whether it is `new` here; and the name of a `twin` that has been played differently.

    `is_restored` means that the game was here but put away, and is now in play again.
    """

    path: Path
    new: bool
    twin: str = ""
    is_restored: bool = False


@contextmanager
def _create_temporary_path(directory: Path, failure: str) -> Iterator[Path]:
    """Yield a path in a private subdirectory of `directory`. A write error becomes `BadFile`, after `failure`."""
    try:
        with TemporaryDirectory(prefix=".draft-", dir=directory) as temporary_directory:
            yield Path(temporary_directory) / "draft.save"
    except savefile.WRITE_ERRORS as error:
        raise BadFile(f"{failure}: {savefile.cause_of(error)}.") from error


def _create_save(path: Path, rows: list[Row]) -> None:
    """Write `rows` to `path`, replacing no file."""
    with _create_temporary_path(path.parent, f"{path} cannot be written") as temporary_path:
        savefile.write_rows(temporary_path, rows)
        if os.path.lexists(path):
            raise BadFile(f"{path} is already there, and has been left alone.")
        temporary_path.rename(path)


def export_save(path: Path, output_path: Path, report_warning: Callable[[str], None]) -> None:
    """Copy a save as it stands, even in the middle of play, to a new owner-only file."""
    _create_save(output_path, load_rows(path, report_warning))


def import_save(source: Path, shelf: Shelf) -> Imported:
    """Add a save to `shelf` under a new name. If all that it holds is there already, restore that game if need be."""
    rows = _read_source(source, shelf)
    header, entries = savefile.decode_rows(source, rows)
    mark = mark_of(header)
    twins = [record for record in Catalogue(shelf).read().records if record.mark == mark]
    for twin in sorted(twins, key=lambda record: record.status == "put away"):
        twin_path, is_contained = shelf.folder / twin.file, False
        with suppress(BadFile):
            twin_header, twin_entries = savefile.decode_all_rows(twin_path, load_rows(twin_path, shelf.complain))
            is_contained = twin_header == header and entries == twin_entries[: len(entries)]
        if is_contained and twin.status == "put away":
            return Imported(shelf.restore_game(twin_path), new=False, is_restored=True)
        if is_contained:
            return Imported(twin_path, new=False)
    name = savefile.name_for(header.game, datetime.fromtimestamp(rows[-1].timestamp))
    path = shelf.folder / (FINISHED if entries[-1].over else IN_PLAY) / name
    with suppress(OSError):
        create_private_directory(path.parent)
    _create_save(path, rows)
    try:
        _create_save(savefile.backup_of(path), rows)
    except BadFile as error:
        shelf.complain(f"The game is imported, but has no backup. {error}")
    return Imported(path, new=True, twin=twins[0].name if twins else "")


def _read_source(source: Path, shelf: Shelf) -> list[Row]:
    check_source_file(source)
    with suppress(OSError):
        create_private_directory(shelf.folder)
    with _create_temporary_path(shelf.folder, f"{source} cannot be copied into {shelf.folder}") as temporary_path:
        # SQLite writes beside whatever it opens, so it is given a copy.
        for suffix in "", "-journal", "-wal":
            if Path(f"{source}{suffix}").is_file():
                shutil.copyfile(f"{source}{suffix}", f"{temporary_path}{suffix}")
        try:
            return read_untrusted_rows(temporary_path, shelf.games)
        except BadFile as error:
            raise BadFile(str(error).replace(str(temporary_path), str(source))) from error
