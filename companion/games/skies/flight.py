"""Where an airship can fly, and where the wind takes it."""

from collections.abc import Collection

from companion.games.skies.board import SIDES, Board, Dock, Place, Side, Square

type Route = tuple[Place, ...]
"""Every place passed, from the start to the end."""


def hop(board: Board, blocked: Collection[Place], start: Place, side: Side) -> Route | None:
    """The places passed for one movement point, or None if the way is barred; `blocked` holds the taken docks."""
    if isinstance(start, Dock) and side is not start.side:
        return None
    square = board.square_of(start)
    trail: list[Square] = []
    while True:
        square = square.beside(side)
        if port := board.port_at(square):
            dock, from_sky = Dock(port.name, side.opposite), trail or not isinstance(start, Dock)
            return (*trail, dock) if from_sky and dock.side in port.docks and dock not in blocked else None
        if square in board.whirlpools:
            return (*trail, square, board.whirlpools[1 - board.whirlpools.index(square)])
        current = board.current_at(square)
        if current is None:
            return (*trail, square)
        if current.flow is side.opposite or square in trail:
            return None
        trail.append(square)
        side = current.flow


def routes(board: Board, blocked: Collection[Place], start: Place, points: int) -> dict[Place, Route]:
    """A cheapest route to each place in reach. A ship's own dock is in reach by flying out and back."""
    found: dict[Place, Route] = {}
    frontier: list[Route] = [(start,)]
    for _ in range(points):
        frontier, routes_so_far = [], frontier
        for route in routes_so_far:
            for side in SIDES:
                trail = hop(board, blocked, route[-1], side)
                if trail is None or (end := trail[-1]) in found or (end == start and not isinstance(end, Dock)):
                    continue
                found[end] = route + trail
                if not isinstance(end, Dock):
                    frontier.append(found[end])
    return found


def blown(board: Board, blocked: Collection[Place], start: Place, wind: Side, points: int) -> Route:
    """The whole roll with the wind, after undocking, until something bars the way or a dock is reached."""
    route: Route = (start,)
    for _ in range(points):
        here = route[-1]
        trail = hop(board, (*blocked, start), here, here.side if isinstance(here, Dock) else wind)
        if trail is None:
            break
        route += trail
        if isinstance(route[-1], Dock):
            break
    return route
