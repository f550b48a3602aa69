"""The Material Design icons. They are read from QtAwesome's files, since importing it takes a third of a start."""

from functools import cache
from importlib.util import find_spec
from pathlib import Path

import msgspec


def font_file() -> Path:
    package = find_spec("qtawesome")
    assert package
    assert package.origin
    return next(Path(package.origin).parent.glob("fonts/materialdesignicons6-*.ttf"))


@cache
def codes() -> dict[str, str]:
    """Each icon's code point by its name."""
    charmap = next(font_file().parent.glob("materialdesignicons6-*.json"))
    return msgspec.json.decode(charmap.read_bytes(), type=dict[str, str])


def glyph(icon: str) -> str:
    """An icon's character; packs can name one that does not exist."""
    return chr(int(codes().get(icon, codes()["help"]), 16))
