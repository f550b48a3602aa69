"""What an event changed, so that the screen can mark it until it has been copied on the table."""

from collections.abc import Sequence

from msgspec import Struct

from companion.games.skies.board import Board, Place, Square


class BoardChanges(Struct, frozen=True, omit_defaults=True):
    """Positions are stored by name. `moves` are (origin, destination) pairs of tiles and airships.

    `turned` are the squares of rotated islands, and `highlighted` other squares that the event applies to.
    """

    moves: tuple[tuple[str, str], ...] = ()
    turned: tuple[str, ...] = ()
    highlighted: tuple[str, ...] = ()


def find_changes(
    old_board: Board, new_board: Board, old_positions: Sequence[Place | None], new_positions: Sequence[Place | None]
) -> BoardChanges:
    """Compare two boards and their airship positions. An airship that only rides an island is not listed."""
    islands = list(zip(old_board.islands, new_board.islands, strict=True))
    turned = [new.square for old, new in islands if old.docks != new.docks]
    moves: list[tuple[Place | None, Place | None]] = [(old.square, new.square) for old, new in islands]
    moves += _pair_squares(old_board.whirlpools, new_board.whirlpools)
    moves += _pair_squares(*([current.square for current in board.currents] for board in (old_board, new_board)))
    if old_board == new_board:
        moves += zip(old_positions, new_positions, strict=True)
    return BoardChanges(
        tuple((str(origin), str(destination)) for origin, destination in moves if origin != destination),
        tuple(map(str, turned)),
        tuple(str(current.square) for current in new_board.currents if current not in old_board.currents),
    )


def _pair_squares(old: Sequence[Square], new: Sequence[Square]) -> list[tuple[Square, Square]]:
    """Pair each square that is only in `old` with one that is only in `new`."""
    return list(zip(sorted(set(old) - set(new)), sorted(set(new) - set(old)), strict=False))
