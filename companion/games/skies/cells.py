"""The sky as the camera knows it."""

from companion.boards import EMPTY, Cells, Spot
from companion.engine.survey import Laid
from companion.games.skies.board import SIDES, SQUARES, STRIDES, Board, Dock, Place, Port, Side

CELLS = Cells({str(square): (square.column, square.row) for square in SQUARES}, ("0,0", "0,4", "4,4", "4,0"))
WHIRLPOOL, CURRENT = "whirlpool", "current"
"""With the islands' letters and the Depot, the names of the tiles. A current that is not turned flows north."""
PIER = 0.3
"""How far from an island's middle a docked pawn stands."""

_ONE, _TWO = (Side.NORTH,), (Side.NORTH, Side.SOUTH)
PRINTED_DOCKS = {"A": _ONE, "B": _TWO, "C": _ONE, "D": _TWO}


def docks_of(island: str, turn: int) -> tuple[Side, ...]:
    """The docks of an island's tile when it is turned so."""
    return tuple(side for side in SIDES if side.turned(-turn) in PRINTED_DOCKS[island])


def turn_of(island: Port) -> int | None:
    """How an island's tile is turned; None if its docks were edited, so that no way of turning it matches them."""
    return next((turn for turn in range(len(SIDES)) if set(docks_of(island.name, turn)) == set(island.docks)), None)


def tiles_of(board: Board) -> dict[str, Laid]:
    tiles = dict.fromkeys(SQUARES, (EMPTY, 0))
    tiles |= {port.square: (port.name, 0) for port in board.ports}
    tiles |= {island.square: (island.name, turn_of(island) or 0) for island in board.islands}
    tiles |= dict.fromkeys(board.whirlpools, (WHIRLPOOL, 0))
    tiles |= {current.square: (CURRENT, SIDES.index(current.flow)) for current in board.currents}
    return {str(square): tile for square, tile in tiles.items()}


def spot_of(board: Board, place: Place) -> Spot:
    square, (down, across) = board.square_of(place), STRIDES[place.side] if isinstance(place, Dock) else (0, 0)
    return square.column + across * PIER, square.row + down * PIER
