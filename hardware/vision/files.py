"""The JSON Lines files that list lessons and photographs."""

import unicodedata
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Annotated

import msgspec

from companion.errors import BadFile
from companion.files import reading
from hardware.vision.image_files import load_picture
from hardware.vision.reader import DiceReader
from hardware.vision.taught import TaughtSet

MAX_REPORTED_ERRORS = 20


def each_line[Line, T](
    path: Path, what: str, shape: type[Line], use: Callable[[Line], T], needs: str = ""
) -> Iterator[T]:
    """Yield the result of `use` for each valid line of a .jsonl file, then raise one BadFile for all invalid lines.

    If `needs` names an item, at least one result must be true.
    """
    errors, has_result = [], False
    with reading(path, what) as text:
        for line_number, line in enumerate(text.splitlines(), 1):
            try:
                if line.strip():
                    yield (result := use(msgspec.json.decode(line, type=shape, strict=False)))
                    has_result = has_result or bool(result)
            except (ValueError, msgspec.DecodeError) as error:
                errors.append(f"The {what} {path} has an error: on line {line_number}, {error}.")
            except BadFile as error:
                errors.append(f"{error} It is named on line {line_number} of {path}.")
        if len(errors) > MAX_REPORTED_ERRORS:
            errors[MAX_REPORTED_ERRORS:] = [f"In all, {len(errors)} lines have errors."]
        if errors:
            raise BadFile("\n".join(errors))
        if needs and not has_result:
            raise ValueError(f"it names no {needs}")


def name_in(written: str | int) -> str:
    """A face's or tile's name, the same however its spaces and accents were typed."""
    name = unicodedata.normalize("NFC", " ".join(str(written).split()))
    if any(unicodedata.category(letter) == "Cc" for letter in name):
        raise ValueError(f"the name {name!r} has a control character in it")
    return name


class _Tap(msgspec.Struct):
    face: Annotated[str, msgspec.Meta(pattern=r"\S")] | int
    x: float | None = None
    y: float | None = None


class _Showing(msgspec.Struct):
    image: str
    dice: list[_Tap]


def teach_from(path: Path) -> TaughtSet:
    """The taught set that a file of lessons describes, one picture a line."""
    reader, taught = DiceReader(), TaughtSet()
    list(each_line(path, "lesson file", _Showing, lambda line: _learn(line, path.parent, reader, taught), needs="die"))
    return taught


def _learn(showing: _Showing, folder: Path, reader: DiceReader, taught: TaughtSet) -> int:
    picture = load_picture(folder / showing.image)
    taps = []
    for tap in showing.dice:
        if tap.x is not None and tap.y is not None:
            taps.append((tap.x, tap.y))
        elif len(showing.dice) > 1 or (tap.x, tap.y) != (None, None):
            raise ValueError(f"the die {tap.face} needs both x and y")
    if len(showing.dice) > len(taps) and (count := reader.count(picture)) > 1:
        raise ValueError(f"{showing.image} shows {count} dice, so x and y must say which is meant")
    for tap, die in zip(showing.dice, reader.tapped(picture, taps), strict=False):
        if die is None:
            place = f" at {tap.x:g}, {tap.y:g}" if taps else ""
            raise ValueError(f"no die was found{place} in {showing.image}")
        taught.add(name_in(tap.face), die)
    return len(showing.dice)
