"""What is public about every save, from an index that spares opening those that have not changed."""

import hashlib
import time
from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import suppress
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

import msgspec
from msgspec import Struct

from companion.engine import savefile
from companion.engine.journal import Header, Journal
from companion.engine.recovery import load_rows
from companion.engine.referee import Referee
from companion.engine.savefile import ABANDONED, FINISHED, IN_PLAY, Damaged, OutOfReach
from companion.engine.shelf import Shelf, scan_saves
from companion.engine.vetting import fitting, game_of
from companion.engine.words import COLOURS, Player, Seat, distinguish_players, normalise_name
from companion.errors import BadFile
from companion.files import write_whole

INDEX = "catalogue.json"
INDEX_VERSION = 2
"""A record of another version is read again from its save."""
_COLOUR_BY_NAME = {normalise_name(name): colour for colour, name in enumerate(COLOURS)}


class Record(Struct, frozen=True):
    """A save, by its path within the folder. Its `result` is "" until it is over; copies of a game share a `mark`."""

    file: str
    game: str
    players: tuple[Player, ...]
    played: float
    result: str
    winners: tuple[Seat, ...]
    mark: str

    @property
    def name(self) -> str:
        return Path(self.file).stem

    @property
    def status(self) -> str:
        return "finished" if self.result else "put away" if self.file.startswith(f"{ABANDONED}/") else "in play"

    @property
    def player_names(self) -> list[str]:
        """Each seat's name for display; no two are alike."""
        return [str(player) for player in distinguish_players(self.players)]


class Indexed(Struct, frozen=True):
    """A record, and the size and time of its file when it was read."""

    stamp: tuple[int, int]
    record: Record
    version: int = 1


class Standing(NamedTuple):
    player: Player
    wins: int
    games: int


def mark_of(header: Header) -> str:
    return hashlib.sha256(f"mark of {header.seed}".encode()).hexdigest()[:16]


class Catalogue:
    """It changes no intact save, so it is safe beside a running kiosk.

    The files in `unread` wait for `read`, the newest last. `problems` has the error of each that cannot be read.
    """

    def __init__(self, shelf: Shelf) -> None:
        self.shelf, self.folder = shelf, shelf.folder
        self.problems: list[str] = []
        self._index: dict[str, Indexed] = {}
        known: dict[str, Indexed] = {}
        with suppress(OSError, msgspec.DecodeError, UnicodeError):
            known = msgspec.json.decode((self.folder / INDEX).read_bytes(), type=dict[str, Indexed])
        self.unread: list[tuple[str, tuple[int, int]]] = []
        for file, stamp in sorted(self._scan_files(), key=lambda file_and_stamp: file_and_stamp[1][1]):
            cached = known.get(file)
            if (
                cached
                and (cached.stamp, cached.version) == (stamp, INDEX_VERSION)
                and cached.record.game in shelf.games
            ):
                self._index[file] = cached
            else:
                self.unread.append((file, stamp))

    @property
    def records(self) -> list[Record]:
        """Those read so far, the last played first."""
        return sorted((indexed.record for indexed in self._index.values()), key=lambda record: -record.played)

    @property
    def record_count(self) -> int:
        return len(self._index)

    def read(self, timeout_seconds: float = float("inf")) -> "Catalogue":
        """Read unread files, at least one, until none is left or `timeout_seconds` have passed."""
        deadline = time.monotonic() + timeout_seconds
        while self.unread:
            file, stamp = self.unread.pop()
            try:
                self._index[file] = Indexed(stamp, self._read_record(file), INDEX_VERSION)
            except BadFile as error:
                self.problems.append(str(error))
            if not self.unread:
                self.keep()
            if time.monotonic() >= deadline:
                break
        return self

    def keep(self) -> None:
        """Write the index; without it, the next listing is only slower."""
        with suppress(OSError, UnicodeError):
            write_whole(self.folder / INDEX, msgspec.json.encode(self._index))

    def _scan_files(self) -> Iterator[tuple[str, tuple[int, int]]]:
        for subdirectory in IN_PLAY, FINISHED, ABANDONED:
            try:
                files_by_name = scan_saves(self.folder / subdirectory)
            except OSError as error:
                self.problems.append(f"The saves in {self.folder / subdirectory} cannot be listed: {error.strerror}.")
                continue
            for name, files in files_by_name.items():
                with suppress(OSError):
                    stats = [file.stat() for file in files]
                    stamp = sum(stat.st_size for stat in stats), max(stat.st_mtime_ns for stat in stats)
                    yield f"{subdirectory}/{name}" if subdirectory else name, stamp

    def _read_record(self, file: str) -> Record:
        path = self.folder / file
        try:
            rows = savefile.read_end_rows(path)
        except (Damaged, OutOfReach):
            rows = load_rows(path, self.shelf.complain)
        header, entries = savefile.decode_rows(path, rows)
        last, outcome = entries[-1], None
        game = game_of(path, header, [last], self.shelf.games)
        with fitting(path, game):
            if last.over:
                if (move := last.move) is None:
                    move = Journal(savefile.decode_rows(path, load_rows(path, self.shelf.complain))[1]).move(last.head)
                referee = Referee(game, header)
                outcome = referee.rules.view(referee.state(move.snapshot), None).outcome
            result, winners = (outcome.text.spell(last.players), outcome.winners) if outcome else ("", ())
        return Record(file, game.name, last.players, rows[-1].timestamp, result, winners, mark_of(header))


def standings(records: Iterable[Record]) -> list[Standing]:
    """Wins by displayed name, most first. Each player shows as they last played; seats of one game never merge."""
    players: dict[str, Player] = {}
    games: Counter[str] = Counter()
    wins: Counter[str] = Counter()
    for record in records:
        names = []
        for player in _distinguish_across_games(record.players):
            names.append(name := str(player).strip().casefold())
            players.setdefault(name, player)
        games.update(names)
        wins.update({names[seat] for seat in record.winners})
    order = sorted(players, key=lambda name: (-wins[name], games[name] if wins[name] else -games[name], name))
    return [Standing(players[name], wins[name], games[name]) for name in order]


@lru_cache(maxsize=1024)
def _distinguish_across_games(players: tuple[Player, ...]) -> tuple[Player, ...]:
    """Return `players` distinguished from each other, and from the unnamed players of other games."""
    named_colours = {_COLOUR_BY_NAME.get(normalise_name(player.name)) for player in players}
    absent_colours = named_colours - {player.colour for player in players}
    absent_players = tuple(Player(colour) for colour in absent_colours if colour is not None)
    return distinguish_players(players + absent_players)[: len(players)]
