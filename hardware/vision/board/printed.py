"""What the camera knows of each game's printed set with no teaching. Importing this module loads no heavy library."""

from dataclasses import dataclass
from functools import cache
from importlib.resources import files
from pathlib import Path

import msgspec

from companion.boards import Spot
from hardware.vision.board.taught import TileSet
from hardware.vision.taught import TaughtSet

SEEDS = Path(str(files("seeds")))
MAT_FILE, TILES_FILE, DICE_FILE = "printed.json", "printed.tiles", "printed.{}.dice"


class Mat(msgspec.Struct, frozen=True):
    """A printed mat and its pawns, in board coordinates."""

    corners: tuple[Spot, Spot]
    """North-west and south-east."""
    markers: dict[int, Spot]
    marker_size: float
    pawns: dict[str, bytes]
    """Each pawn by its name, as a PNG file that it just fills."""
    pawn_size: float


@dataclass(frozen=True)
class Printed:
    mat: Mat
    tiles: TileSet
    """Empty for a game that is played on the bare mat."""


@cache
def printed(game_name: str) -> Printed | None:
    """None for a game with no board."""
    folder = SEEDS / game_name
    if not (folder / MAT_FILE).exists():
        return None
    return Printed(msgspec.json.decode((folder / MAT_FILE).read_bytes(), type=Mat), TileSet.load(folder / TILES_FILE))


def printed_dice(game_name: str) -> dict[str, TaughtSet]:
    """The faces of the game's dice stickers, by the name of the die."""
    paths = sorted((SEEDS / game_name).glob(DICE_FILE.format("*")))
    return {path.name.split(".")[1]: TaughtSet.load(path) for path in paths}
