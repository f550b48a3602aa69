"""Taught sets, and the faces of dice that one holds. Importing this module loads no heavy library."""

import re
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Annotated, Literal, Protocol, Self

import msgspec

from companion.devices import SeenDie
from companion.errors import BadFile
from companion.outputs import write_output

LARGEST_FILE = 50_000_000
MAX_LESSON_COUNTS = {"taught dice": 10_000, "taught tiles": 3_000}
"""By format: more camera images than fit in LARGEST_FILE. It bounds the memory for blank images, which are tiny."""


class _Numbered(Protocol):
    @property
    def id(self) -> int: ...


class Lessons[L: _Numbered]:
    """Numbered lessons, in a tuple that is replaced at each change so that readers need no lock."""

    def __init__(self, lessons: Iterable[L] = ()) -> None:
        self.lessons = tuple(lessons)
        self._last_id = max((lesson.id for lesson in self.lessons), default=0)

    def remove(self, lesson_id: int) -> None:
        """Forget a lesson, if it is still there."""
        self.lessons = tuple(lesson for lesson in self.lessons if lesson.id != lesson_id)

    def _keep(self, lesson: L) -> int:
        self._last_id = lesson.id
        self.lessons += (lesson,)
        return lesson.id


@contextmanager
def read_taught[F: msgspec.Struct](path: Path, shape: type[F]) -> Iterator[F]:
    """Give a taught set's contents, and turn whatever is wrong with them into one sentence."""
    try:
        with path.open("rb") as file:
            data = file.read(LARGEST_FILE + 1)
        _check_size(data, str(shape.__struct_config__.tag))
        yield msgspec.json.decode(data, type=shape)
    except OSError as error:
        raise BadFile(f"The taught set {path} cannot be read: {error.strerror}.") from error
    except (msgspec.DecodeError, ValueError, RecursionError) as error:
        raise BadFile(f"The taught set {path} cannot be used: {error}.") from error


def write_taught(path: Path, contents: msgspec.Struct) -> None:
    """Save a taught set. Raise BadFile if it is too large, or if `path` holds anything but a set of the same format."""
    data, format_name = msgspec.json.encode(contents), str(contents.__struct_config__.tag)
    kind = f"set of {format_name}"
    try:
        _check_size(data, format_name)
    except ValueError as error:
        raise BadFile(f"The {kind} {path} cannot be written: {error}.") from error
    header_pattern = re.compile(rf'\s*\{{\s*"format"\s*:\s*"{format_name}"'.encode())
    write_output(path, data, kind, lambda header: bool(header_pattern.match(header)))


def _check_size(data: bytes, format_name: str) -> None:
    """Raise ValueError if the JSON document `data` exceeds a limit. It is not parsed, since that takes the memory."""
    if len(data) > LARGEST_FILE:
        raise ValueError(f"it is larger than the limit of {LARGEST_FILE // 10**6} MB")
    if (lesson_count := data.count(b'"picture"')) > (max_count := MAX_LESSON_COUNTS[format_name]):
        raise ValueError(f"it has {lesson_count} lessons, more than the limit of {max_count}")


class Lesson(msgspec.Struct, frozen=True):
    """One showing of a face."""

    id: int
    face: Annotated[str, msgspec.Meta(min_length=1)]
    picture: bytes
    """The top face seen square on, as a PNG file."""


class _File(msgspec.Struct, tag_field="format", tag="taught dice"):
    version: Literal[1]
    lessons: tuple[Lesson, ...]


class TaughtSet(Lessons[Lesson]):
    """Lessons in the faces of one kind of die. One thread may change it while another reads dice with it."""

    @classmethod
    def load(cls, path: Path) -> Self:
        from hardware.vision.marks import mark_of

        with read_taught(path, _File) as file:
            for lesson in file.lessons:
                mark_of(lesson.picture)
            return cls(file.lessons)

    def save(self, path: Path) -> None:
        write_taught(path, _File(version=1, lessons=self.lessons))

    @property
    def faces(self) -> tuple[str, ...]:
        """In the order in which they were first taught."""
        return tuple(dict.fromkeys(lesson.face for lesson in self.lessons))

    def add(self, face: str, die: SeenDie) -> int:
        """Learn that this die shows this face; the result identifies the lesson."""
        if not (face and die.crop):
            raise ValueError("A lesson needs a face's name and a die that the camera saw")
        return self._keep(Lesson(self._last_id + 1, face, die.crop))

    def alike(self) -> list[tuple[str, str]]:
        """The pairs of faces that the reader could take for each other."""
        from hardware.vision.matching import Matcher

        return Matcher(self.lessons).alike()
