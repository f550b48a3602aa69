"""The sea mat as the camera knows it. An enemy's chip is named by its number."""

from companion.boards import HEX_ROW, Cells
from companion.games.tortuga.mat import HEXES

CELLS = Cells(
    {name: (place.column * HEX_ROW, place.half_rows / 2) for name, place in HEXES.items()},
    ("A1", "U1", "U15", "A15"),
    "flat hex",
)
OUR_CHIP = "ours"
