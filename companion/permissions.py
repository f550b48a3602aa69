"""Restricts the data directory to its owner, since saves hold the players' secrets."""

import os
import stat
from contextlib import suppress
from pathlib import Path

GROUP_AND_OTHER_BITS = 0o077

FILE_PATTERNS = (
    *("settings.toml*", "preferences.json*", "companion.log*", "session.log*", "kiosk.lock", ".*.companion.new"),
    *("saves/**/*.save*", "saves/**/*.backup*", "saves/*.phones*", "saves/catalogue.json*", "saves/recent.txt*"),
    *("packs/**/*.toml*", "packs/*.chosen*", "dice/*/*.dice*", "boards/*.json*", "boards/*.tiles*"),
    *("printouts/*.pdf", "reports/*.zip", "voice/**"),
)
"""The files that the program stores, relative to the data directory."""

_TOP_LEVEL_PATTERNS = {pattern.partition("/")[0] for pattern in FILE_PATTERNS}


def create_private_directory(directory: Path) -> None:
    """Create `directory` and its missing parents with mode 0700."""
    if not directory.parent.exists():
        create_private_directory(directory.parent)
    directory.mkdir(mode=0o700, exist_ok=True)


def open_private(path: str, flags: int) -> int:
    """An `opener` for `open` that creates the file with mode 0600."""
    return os.open(path, flags, 0o600)


def restrict_data_directory(data_directory: Path) -> None:
    """Remove group and other access from `data_directory` and its contents. Symbolic links in it are not followed.

    A directory that also holds unrelated files is shared: there, only the files that match `FILE_PATTERNS` and the
    subdirectories that hold nothing else are changed.
    """
    with suppress(OSError):
        paths = list(data_directory.iterdir())
        own_paths = [path for path in paths if any(map(Path(path.name).full_match, _TOP_LEVEL_PATTERNS))]
        is_shared = len(own_paths) < len(paths) and data_directory.name != "table-companion"
        is_shared |= bool(data_directory.stat().st_mode & stat.S_ISVTX)
        for path in own_paths if is_shared else paths:
            _restrict_tree(path, Path(path.name), is_shared)
        if not is_shared:
            _restrict_mode(data_directory, data_directory.stat().st_mode)


def _restrict_tree(path: Path, relative_path: Path, is_shared: bool) -> bool:
    """Restrict `path` and its contents, and return whether they all belong to the program."""
    try:
        mode = path.lstat().st_mode
        if stat.S_ISDIR(mode):
            # A directory is restricted after its contents, so a large archive is scanned only once.
            if len(relative_path.parts) > 1 and not mode & GROUP_AND_OTHER_BITS:
                return True
            results = [_restrict_tree(child, relative_path / child.name, is_shared) for child in path.iterdir()]
            is_own = all(results)
        else:
            is_own = not is_shared or any(map(relative_path.full_match, FILE_PATTERNS))
        if is_own and not stat.S_ISLNK(mode):
            _restrict_mode(path, mode)
    except OSError:
        return not is_shared
    return is_own


def _restrict_mode(path: Path, mode: int) -> None:
    if mode & GROUP_AND_OTHER_BITS:
        path.chmod(stat.S_IMODE(mode) & ~GROUP_AND_OTHER_BITS)
