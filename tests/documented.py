"""The example game of docs/adding-a-game.md, taken from the page itself."""

import re
import tomllib
from pathlib import Path

import msgspec

PAGE = Path(__file__).parents[1] / "docs" / "adding-a-game.md"
FILES = dict(re.findall(r"^`(\S+)`\n\n```\w+\n(.*?)^```", PAGE.read_text(encoding="utf-8"), re.M | re.S))

_module = {"__name__": __name__}
exec(FILES["companion/games/pearls/__init__.py"], _module)
PEARLS = _module["GAME"]
PACK = msgspec.convert(tomllib.loads(FILES["seeds/pearls/pack.toml"]), PEARLS.pack_type)
