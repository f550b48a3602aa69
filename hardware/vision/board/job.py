"""What a camera is told to look for on the table. Importing this module loads no heavy library."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass

from companion.boards import BoardLook, Cells, Spot
from hardware.vision.board.taught import TileSet

type Colour = tuple[int, int, int]
"""In CIELAB, as OpenCV has it in bytes."""


@dataclass(eq=False)
class BoardJob:
    """One game's board. `tell` is called on the camera's thread.

    A board with no markers is found by its `corners`, in fractions of the picture. Unless they are `fresh` from the
    table's taps, they are believed only if known tiles lie between them. The camera's thread keeps both up to date.
    `ships` are the pawns that were not printed.
    """

    game: str
    cells: Cells
    tell: Callable[[BoardLook], None]
    taught: TileSet
    ships: Mapping[str, Colour]
    corners: tuple[Spot, ...] = ()
    fresh: bool = False
