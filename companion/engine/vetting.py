"""Whether this version can play a save: it must know the game, and the game must make sense of what the save holds."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from pathlib import Path

from companion.engine.journal import Entry, Header
from companion.engine.rules import Game
from companion.engine.savefile import TooNew
from companion.errors import BadFile


def game_of(path: Path, header: Header, entries: Sequence[Entry], games: Mapping[str, Game]) -> Game:
    """The game that a save is of, unless it is too new to be read."""
    game = games.get(header.game)
    # No version adds to a newer one's save, so the last move is from the newest.
    version = next((entry.move.snapshot.version for entry in reversed(entries) if entry.move), 0)
    if game is None or version > game.version:
        raise TooNew(path)
    for players in header.setup.players, *(entry.players for entry in entries[-1:]):
        if len(players) not in game.seats:
            limits = f"{game.title} is for {game.seats[0]} to {game.seats[-1]}"
            raise BadFile(f"The save {path} does not fit its game: it has {len(players)} players, and {limits}.")
    return game


@contextmanager
def fitting(path: Path, game: Game) -> Iterator[None]:
    """Name the save when what it holds makes no sense to its game."""
    try:
        yield
    except BadFile:
        raise
    except Exception as error:
        raise BadFile(f"The save {path} does not fit this version's rules of {game.title}.") from error
