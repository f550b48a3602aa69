"""The saved games: starting one, listing and opening them, and moving them to and from the archive."""

import os
import secrets
import shutil
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager, suppress
from datetime import datetime
from functools import cached_property
from pathlib import Path

from companion.engine import savefile
from companion.engine.recovery import load_rows, set_aside_copies
from companion.engine.referee import guarded
from companion.engine.rules import Game, Setup
from companion.engine.savefile import (
    ABANDONED,
    FINISHED,
    IN_PLAY,
    WRITE_ERRORS,
    Damaged,
    OutOfReach,
    Row,
    backup_of,
    cause_of,
    get_sidecar_paths,
)
from companion.engine.session import Session
from companion.engine.store import SaveFile
from companion.engine.vetting import fitting, game_of
from companion.engine.words import Player, distinguish_players
from companion.errors import BadFile
from companion.files import write_whole
from companion.permissions import create_private_directory

LOOKED_INTO = 10
"""How many of the newest saves a listing opens; it knows the others by their files' names and times."""
RECENT_FILE = "recent.txt"
"""The names of the saves last opened, newest first. Unlike timestamps, this order survives a change of the clock."""
MAX_RECENT_COUNT = 100
MIN_FREE_BYTES = 500_000_000


class Saved:
    """What is public about a saved game."""

    def __init__(self, directory: Path, name: str, game: Game, played: float) -> None:
        self._directory, self._name, self.game, self.played = directory, name, game, played

    @property
    def path(self) -> Path:
        return self._directory / self._name

    @cached_property
    def players(self) -> tuple[Player, ...]:
        """Nobody, if the save cannot be read; opening it says why."""
        with suppress(BadFile):
            _, entries = savefile.decode_rows(self.path, savefile.read_end_rows(self.path))
            return distinguish_players(entries[-1].players)
        return ()

    @cached_property
    def has_phones(self) -> bool:
        """Whether continuing this game starts the server for phones."""
        return os.path.lexists(self.path.with_suffix(".phones"))


@contextmanager
def _writing(path: Path) -> Iterator[None]:
    try:
        yield
    except WRITE_ERRORS as error:
        raise BadFile(f"The save {path} cannot be written: {cause_of(error)}.") from error


def scan_saves(directory: Path) -> dict[str, list[os.DirEntry[str]]]:
    """Return each game's files in `directory` by the name of its save, which may itself be missing."""
    try:
        with os.scandir(directory) as listing:
            entries = {entry.name: entry for entry in listing}
    except (FileNotFoundError, NotADirectoryError):
        return {}
    stems = {name.rpartition(".")[0] for name in entries if name.endswith((".save", ".backup"))}
    suffixes = ".save", ".save-wal", ".backup", ".backup-wal"
    return {
        f"{stem}.save": [entries[stem + suffix] for suffix in suffixes if stem + suffix in entries] for stem in stems
    }


class Shelf:
    """A folder of saves; `complain` is told, from any thread, of each one that had to be rescued or left."""

    def __init__(self, folder: Path, games: Mapping[str, Game], complain: Callable[[str], None]) -> None:
        self.folder, self.games, self.complain = folder, games, complain

    def start(self, game: Game, setup: Setup, pack: object, seed: str | None = None) -> Session:
        session = Session.new(game, setup, pack, seed or secrets.token_hex(16))
        path = self.folder / savefile.name_for(game.name, datetime.now())
        self._attach_store(session, path, savefile.encode_rows([session.header, *session.journal.entries]))
        return session

    def open(self, path: Path) -> Session:
        rows = self._load_or_set_aside(path)
        header, entries = savefile.decode_rows(path, rows)
        game = game_of(path, header, entries, self.games)
        with fitting(path, game), guarded():
            session = Session(game, header, entries)
        self._attach_store(session, path, rows)
        return session

    def put_away(self, session: Session) -> None:
        """Close a game; a finished one moves to its own folder."""
        if isinstance(store := session.store, SaveFile):
            store.close()
            if session.journal.now.over:
                self.file_away(store.path, FINISHED)

    def file_away(self, path: Path, subdirectory: str) -> None:
        """Take a game off the list by moving its save and backup to `subdirectory`."""
        try:
            self._move_game(path, subdirectory)
        except BadFile as error:
            self.complain(f"The game cannot be put away. {error}")

    def restore_game(self, path: Path) -> Path:
        """Move an archived game back to the top of the games in play, and return its new path."""
        new_path = self._move_game(path, IN_PLAY)
        self._mark_recent(new_path)
        return new_path

    def repair_game(self, path: Path) -> list[Row]:
        """Make the save at `path` and its backup each complete, and return their rows. The game must not be open."""
        rows = load_rows(path, self.complain)
        game_of(path, *savefile.decode_rows(path, rows), self.games)
        with _writing(path):
            SaveFile(path, rows, self.complain).close()
        return rows

    def back_up_archive(self) -> Iterator[Path]:
        """Back up the archived games that have no backup, as in versions up to 0.2.0, yielding after each."""
        with suppress(OSError):
            for directory in self.folder / FINISHED, self.folder / ABANDONED:
                for name, files in scan_saves(directory).items():
                    if [file.name for file in files] == [name] and shutil.disk_usage(directory).free > MIN_FREE_BYTES:
                        # Listing the game reports the error.
                        with suppress(BadFile):
                            self.repair_game(directory / name)
                        yield directory / name

    def in_play(self) -> list[Saved]:
        """The games that have not been put away, the last played first."""
        return self._list_games(self.folder)

    def list_abandoned(self) -> list[Saved]:
        """Return the unfinished games that were put away, the last played first."""
        return self._list_games(self.folder / ABANDONED)

    def _attach_store(self, session: Session, path: Path, rows: list[Row]) -> None:
        with _writing(path):
            session.store = SaveFile(path, rows, self.complain)
        self._mark_recent(path)

    def _read_recent(self) -> list[str]:
        with suppress(OSError, UnicodeError):
            return (self.folder / RECENT_FILE).read_text(encoding="utf-8").splitlines()
        return []

    def _mark_recent(self, path: Path) -> None:
        names = self._read_recent()
        if names[:1] != [path.name]:
            names = list(dict.fromkeys([path.name, *names]))[:MAX_RECENT_COUNT]
            with suppress(OSError, UnicodeError):
                write_whole(self.folder / RECENT_FILE, "\n".join(names).encode())

    def _move_game(self, path: Path, subdirectory: str) -> Path:
        self.repair_game(path)
        new_path = self.folder / subdirectory / path.name
        if os.path.lexists(new_path) or os.path.lexists(backup_of(new_path)):
            new_path = new_path.with_stem(f"{path.stem}-{secrets.token_hex(3)}")
        # A backup without its save is listed as a game, so it has a temporary name while the two are apart.
        temporary_path = Path(f"{backup_of(new_path)}.new")
        with _writing(path):
            create_private_directory(new_path.parent)
            if has_backup := backup_of(path).is_file():
                backup_of(path).replace(temporary_path)
            path.rename(new_path)
            if has_backup:
                temporary_path.rename(backup_of(new_path))
            for sidecar_path in *get_sidecar_paths(path), *get_sidecar_paths(backup_of(path)):
                sidecar_path.unlink(missing_ok=True)
        return new_path

    def _list_games(self, directory: Path) -> list[Saved]:
        try:
            files_by_name = scan_saves(directory)
        except OSError as error:
            self.complain(f"The saves in {directory} cannot be listed: {error.strerror}.")
            return []
        ranks = {name: rank for rank, name in enumerate(self._read_recent())}
        mtimes = {name: _get_mtime(files[0]) for name, files in files_by_name.items()}
        names = sorted(mtimes, key=lambda name: (ranks.get(name, MAX_RECENT_COUNT), -mtimes[name], name))
        games = []
        for index, name in enumerate(names):
            files, game = files_by_name[name], self.games.get(name.partition("-")[0])
            unopened = game and Saved(directory, name, game, mtimes[name])
            try:
                for file in files:
                    if file.name.endswith("-wal"):
                        # Opening a file merges the write-ahead log that a version up to 0.2.0 left beside it.
                        savefile.count_rows(directory / file.name.removesuffix("-wal"))
                is_deferred = index >= LOOKED_INTO and files[0].name == name
                games.append(unopened if unopened and is_deferred else self._read_summary(directory / name))
            except BadFile as error:
                # The disk is at fault and the game is still there, so it stays on the list; opening it says why not.
                if unopened and isinstance(error, OutOfReach):
                    games.append(unopened)
                else:
                    self.complain(str(error))
        return games

    def _read_summary(self, path: Path) -> Saved:
        try:
            rows = savefile.read_end_rows(path)
        except (Damaged, OutOfReach):
            rows = self._load_or_set_aside(path)
        header, entries = savefile.decode_rows(path, rows)
        saved = Saved(path.parent, path.name, game_of(path, header, (), self.games), rows[-1].timestamp)
        saved.players = distinguish_players(entries[-1].players)
        return saved

    def _load_or_set_aside(self, path: Path) -> list[Row]:
        try:
            return load_rows(path, self.complain)
        except Damaged as error:
            with _writing(path):
                names = " and ".join(new_path.name for new_path in set_aside_copies(path))
            raise BadFile(f"The save {path} is damaged and has no sound backup; it is kept as {names}.") from error


def _get_mtime(file: os.DirEntry[str]) -> float:
    try:
        return file.stat().st_mtime
    except OSError:
        return 0.0
