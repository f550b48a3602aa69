"""The table's own dice: a taught set for each game and die, which learns from corrections made in play."""

from collections.abc import Callable, Iterable
from functools import cache
from pathlib import Path

from msgspec.structs import replace

from companion.devices import Doubt, SeenDie
from companion.engine.dice import fingerprint
from companion.engine.journal import Move
from companion.engine.table import Table
from companion.errors import BadFile
from companion.files import read_if_usable, set_aside_unread
from hardware.vision.board.printed import printed_dice
from hardware.vision.taught import TaughtSet

MOST_FOR_A_FACE = 12
"""Corrections stop being kept beyond this, since each lesson slows the reader a little."""


def shows_its_face(die: SeenDie) -> bool:
    """Whether a picture is fit to learn from: a cocked or covered die would teach the wrong thing."""
    return bool(die.crop) and die.doubt in (None, Doubt.UNTAUGHT, Doubt.UNCLEAR)


@cache
def sticker_faces(game: str, die: str, faces: tuple[str, ...]) -> TaughtSet:
    """A die's printed stickers, each named by the pips that stand for the same face."""
    lessons = printed_dice(game).get(die, TaughtSet()).lessons
    return TaughtSet(replace(each, face=str(faces.index(each.face) + 1)) for each in lessons if each.face in faces)


class Lessons:
    def __init__(self, folder: Path, complain: Callable[[str], None]) -> None:
        self.folder, self.complain = folder, complain
        self._games: dict[str, dict[str, TaughtSet]] = {}
        self._read_paths: set[Path] = set()

    def path(self, game: str, die: str) -> Path:
        return self.folder / game / f"{die}.dice"

    def of(self, game: str, die: str) -> TaughtSet:
        return self._sets(game).setdefault(die, TaughtSet())

    def dice_of(self, game: str) -> list[str]:
        """The dice that have any lessons."""
        return [die for die, taught in self._sets(game).items() if taught.lessons]

    def add(self, game: str, die: str, face: str, seen: SeenDie) -> None:
        self.of(game, die).add(face, seen)
        self._save(game, die)

    def remove(self, game: str, die: str, lesson: int) -> None:
        self.of(game, die).remove(lesson)
        self._save(game, die)

    def _sets(self, game: str) -> dict[str, TaughtSet]:
        if game not in self._games:
            self._games[game] = {}
            for path in (self.folder / game).glob("*.dice"):
                if (taught := read_if_usable(path, TaughtSet.load, self.complain)) is not None:
                    self._games[game][path.stem] = taught
                    self._read_paths.add(path)
        return self._games[game]

    def _save(self, game: str, die: str) -> None:
        path = self.path(game, die)
        try:
            if path not in self._read_paths:
                set_aside_unread(path, self.complain)
                self._read_paths.add(path)
            self.of(game, die).save(path)
        except BadFile as error:
            self.complain(str(error))


class Corrections:
    """Keeps the lessons in step with one game: a corrected roll teaches for as long as that roll stands."""

    def __init__(self, lessons: Lessons, table: Table) -> None:
        self.lessons, self.table = lessons, table
        self._head = table.session.journal.now.head

    def follow(self) -> None:
        journal, game = self.table.session.journal, self.table.session.game.name
        taken_back, made = map(_rolled, journal.change_since(self._head))
        self._head = journal.now.head
        for die, face, picture in taken_back - made:
            for lesson in self.lessons.of(game, die).lessons:
                if (lesson.face, fingerprint(lesson.picture)) == (face, picture):
                    self.lessons.remove(game, die, lesson.id)
        for die, face, picture in made - taken_back:
            seen = next((each for each in self.table.dice.recent if fingerprint(each.crop) == picture), None)
            known = [lesson.picture for lesson in self.lessons.of(game, die).lessons if lesson.face == face]
            misread = seen and shows_its_face(seen) and not (seen.sure and seen.face == face)
            if seen and misread and seen.crop not in known and len(known) < MOST_FOR_A_FACE:
                self.lessons.add(game, die, face, seen)


def _rolled(moves: Iterable[Move]) -> set[tuple[str, str, int]]:
    """Each die that the camera saw in these moves: its name, its face and its picture's fingerprint."""
    return {
        (move.die.name, face, picture)
        for move in moves
        if move.seen and move.die and move.answer
        for face, picture in zip(move.answer.values, move.seen, strict=True)
        if picture
    }
