"""How near each position is to what an airship needs next. It uses only public facts."""

from collections.abc import Collection, Iterable

from companion.games.skies.board import DEPOT, ISLANDS, SIDES, SQUARES, Board, Dock, Place
from companion.games.skies.flight import hop

UNREACHABLE = len(SQUARES)


def get_goal_ports(has_cargo: bool, pile_sizes: Iterable[int]) -> set[str]:
    """Return the Depot if `has_cargo`, or else the islands whose entry in `pile_sizes` is not 0."""
    return {DEPOT} if has_cargo else {name for name, size in zip(ISLANDS, pile_sizes, strict=True) if size}


def measure_distances(board: Board, goal_ports: Collection[str], blocked: Collection[Place] = ()) -> dict[Place, int]:
    """Return the movement points from each square to the nearest dock of `goal_ports` that is not `blocked`.

    Those docks have distance 0. Other docks, and squares with no route, are left out.
    """
    predecessors: dict[Place, list[Place]] = {}
    for square in (*board.empty_sky, *board.whirlpools):
        for side in SIDES:
            if trail := hop(board, blocked, square, side):
                predecessors.setdefault(trail[-1], []).append(square)
    queue: list[Place] = [dock for dock in board.docks if dock.port in goal_ports and dock not in blocked]
    distances = dict.fromkeys(queue, 0)
    for position in queue:
        for source in predecessors.get(position, ()):
            if source not in distances:
                distances[source] = distances[position] + 1
                queue.append(source)
    return distances


def get_flight_cost(distances: dict[Place, int], end: Place, is_staying: bool = False) -> int:
    """Return the cost of ending a turn at `end`. Staying in a dock gains nothing, so it costs the most."""
    if isinstance(end, Dock) and (is_staying or end not in distances):
        return UNREACHABLE + 1
    return distances.get(end, UNREACHABLE)
