"""Reading a whole board: its pawns first, and then the tiles round them."""

from companion.boards import Cells, SeenBoard
from hardware.vision.board.grid import Homography
from hardware.vision.board.pawns import PawnFinder
from hardware.vision.board.printed import Printed
from hardware.vision.board.taught import TileSet
from hardware.vision.board.tiles import TileReader
from hardware.vision.pictures import Picture


class BoardReader:
    """Reads a game's printed pieces, and the tiles of any other sets."""

    def __init__(self, printed: Printed, *more_tile_sets: TileSet) -> None:
        self._pawns = PawnFinder(printed.mat)
        # No game has two tiles that are turns of each other, and a turned tile is a mistake that must be reported.
        self._tiles = (
            TileReader(printed.tiles, *more_tile_sets, is_rotation_expected=True) if printed.tiles.lessons else None
        )

    def read(self, picture: Picture, cells: Cells, homography: Homography, crops: bool = False) -> SeenBoard:
        """With `crops`, each tile can be made a lesson."""
        pawns = self._pawns.find(picture, cells, homography)
        return SeenBoard(self._tiles.read(picture, cells, homography, pawns, crops=crops) if self._tiles else {}, pawns)
