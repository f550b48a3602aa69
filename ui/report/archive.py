"""The report's zip file."""

import os
import tempfile
import zipfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from companion.errors import BadFile

ARCHIVE_COMMENT = b"Table Companion report"


@contextmanager
def open_report(path: Path) -> Iterator[dict[str, str]]:
    """Yield an empty mapping of member names to text, and write it to `path` when the block ends.

    Raise BadFile on entry if `path` cannot be written or is anything but an earlier report.
    """
    with _translate_os_errors(path):
        target_path = Path(os.path.realpath(path))
        _check_replaceable(path)
        temporary_directory = tempfile.TemporaryDirectory(prefix=".report-", dir=target_path.parent)
    with temporary_directory:
        contents: dict[str, str] = {}
        yield contents
        temporary_path = Path(temporary_directory.name, "report.zip")
        with _translate_os_errors(path):
            with zipfile.ZipFile(temporary_path, "w", zipfile.ZIP_DEFLATED) as archive:
                archive.comment = ARCHIVE_COMMENT
                for name, text in contents.items():
                    archive.writestr(name, text)
            _check_replaceable(path)
            temporary_path.replace(target_path)


def _check_replaceable(path: Path) -> None:
    try:
        path.stat()
    except FileNotFoundError:
        return
    if not _is_report(path):
        raise BadFile(f"{path} exists and is not an earlier report, so it was left alone. Give another file name.")
    path.open("r+b").close()


def _is_report(path: Path) -> bool:
    if not path.is_file():
        return False
    try:
        with zipfile.ZipFile(path) as archive:
            return archive.comment == ARCHIVE_COMMENT
    except zipfile.BadZipFile:
        return False


@contextmanager
def _translate_os_errors(path: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise BadFile(f"The report {path} cannot be written: {error.strerror}.") from error
