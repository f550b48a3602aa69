"""Starting layouts: checking one, dealing an advanced one, and the editor's moves."""

from random import Random

from msgspec.structs import replace

from companion.games.skies.board import (
    CENTRE,
    CURRENTS,
    DEPOT,
    ISLANDS,
    SIDES,
    SIZE,
    SQUARES,
    Board,
    Dock,
    Side,
    Square,
)
from companion.games.skies.flight import hop

LANES = [lane for lane in range(SIZE) if lane != CENTRE.row]


def check(board: Board) -> None:
    """Raise ValueError unless a game may start from this board."""
    if tuple(island.name for island in board.islands) != ISLANDS:
        raise ValueError("The islands must be A, B, C and D, in that order")
    if not set(board.taken) <= set(SQUARES):
        raise ValueError("Rows and columns run from 0 to 4")
    for lanes in zip(*(island.square for island in board.islands), strict=True):
        if sorted(lanes) != LANES:
            raise ValueError("Each row and column needs one island, except the Depot's")
    if any(not 0 < len(island.docks) == len(set(island.docks)) for island in board.islands):
        raise ValueError("Each island needs a dock, and at most one on each side")
    if len(set(board.taken)) < len(board.taken):
        raise ValueError("Two pieces are on one square")
    if len(board.currents) > CURRENTS:
        raise ValueError("There are only two currents")


def sealed(board: Board) -> list[str]:
    """The islands that currents leave with no way in, or no way out."""
    resting = [square for square in SQUARES if not board.port_at(square) and not board.current_at(square)]
    reached = {trail[-1] for square in resting for side in SIDES if (trail := hop(board, (), square, side))}
    return [
        island.name
        for island in board.islands
        if not any(Dock(island.name, side) in reached for side in island.docks)
        or not any(hop(board, (), Dock(island.name, side), side) for side in island.docks)
    ]


def trapped(board: Board) -> list[Side]:
    """The Depot's docks that a ship could not leave."""
    return [side for side in SIDES if not hop(board, (), Dock(DEPOT, side), side)]


def with_island_at(board: Board, name: str, square: Square) -> Board:
    """Move an island; those whose row or column it takes step into the ones it leaves."""
    if square.row not in LANES or square.column not in LANES:
        return board
    old = board.port(name).square
    rows, columns = {old.row: square.row, square.row: old.row}, {old.column: square.column, square.column: old.column}
    wanted = {
        each.name: Square(
            rows.get(each.square.row, each.square.row), columns.get(each.square.column, each.square.column)
        )
        for each in board.islands
    }
    return _arranged(board, wanted)


def with_dock_toggled(board: Board, name: str, side: Side) -> Board:
    """Add a dock, or remove one that is not the island's last."""
    island = board.port(name)
    docks = tuple(each for each in SIDES if (each in island.docks) != (each is side))
    return board.with_island(replace(island, docks=docks)) if docks else board


def advanced(board: Board, random: Random) -> Board:
    """The islands anywhere that the advanced rule allows."""
    squares = map(Square, random.sample(LANES, len(LANES)), random.sample(LANES, len(LANES)))
    return _arranged(board, dict(zip(ISLANDS, squares, strict=True)))


def _arranged(board: Board, squares: dict[str, Square]) -> Board:
    for name, square in squares.items():
        board = board.exchanged(board.port(name).square, square)
    return board
