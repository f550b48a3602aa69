"""Protects existing files from a command's output path."""

import stat
from collections.abc import Callable
from pathlib import Path

from companion.errors import BadFile
from companion.files import write_whole

HEADER_BYTES = 4096


def write_output(path: Path, data: bytes, kind: str, has_expected_header: Callable[[bytes], bool]) -> None:
    """Write `data` to `path`, following symbolic links. `kind` names the file type in error messages.

    An existing file is replaced only if it is empty or `has_expected_header` accepts its first HEADER_BYTES. Otherwise,
    or if writing fails, raise BadFile. The check is by content, so it holds for every link to a file.
    """
    try:
        if not (reason := _find_conflict(path, kind, has_expected_header)):
            write_whole(path.resolve(), data)
    except OSError as error:
        reason = error.strerror or str(error)
    if reason:
        raise BadFile(f"The {kind} {path} cannot be written: {reason}.")


def _find_conflict(path: Path, kind: str, has_expected_header: Callable[[bytes], bool]) -> str | None:
    """Return the reason why `path` must not be replaced, or None."""
    try:
        mode = path.stat().st_mode
    except FileNotFoundError:
        return None
    if stat.S_ISDIR(mode):
        return "it is a directory"
    if not stat.S_ISREG(mode):
        return "it is not a regular file"
    with path.open("rb") as file:
        header = file.read(HEADER_BYTES)
    if header and not has_expected_header(header):
        return f"it would replace a file that is not a Table Companion {kind}"
    return None
