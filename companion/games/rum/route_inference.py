"""Which routes could have brought a ship to the tile where the camera sees it."""

from collections.abc import Mapping, Sequence

from companion.engine.rules import Setup
from companion.games.rum.pack import Tile
from companion.games.rum.play import EACH_TURN
from companion.games.rum.sailing import FURTHEST_UNCOUNTED
from companion.games.rum.sea import HIDEOUT, NUMBERS, sea_of
from companion.games.rum.view import RumView
from companion.games.rum.world import BOUNTIES, Damage

type Route = tuple[int, ...]
"""The tiles entered, in order."""

type Faces = Mapping[int, Tile | None]
"""The camera's confident readings by tile number, in which None is a tile's back."""


def infer_routes(
    view: RumView, setup: Setup, goal: int, faces: Faces | None, lit_routes: Mapping[int, Sequence[str]]
) -> list[Route]:
    """Return one shortest route to `goal` if all have equal effects, or else every one of them.

    `faces` is None if the kiosk holds the tiles, and `lit_routes` are the game's own routes, by destination.
    The result is empty if no route is in reach, or if the game's own route is shorter.
    """
    routes = _list_shortest_routes(view, goal, _get_passable_tiles(view, faces, goal not in lit_routes))
    if not routes or (goal in lit_routes and len(lit_routes[goal]) <= len(routes[0])):
        return []

    def list_unknown_tiles(route: Route) -> list[int]:
        return [tile for tile in route[:-1] if tile != HIDEOUT and view.tiles[tile] is None]

    def count_flips(route: Route) -> int:
        return sum(bool(faces and faces.get(tile)) for tile in list_unknown_tiles(route))

    def list_effects(route: Route) -> list[str]:
        return sorted(effect for tile in route[:-1] for effect in _list_effects(view, setup, tile, faces or {}))

    if not view.ghost:
        # A tile is flipped only for a ship that enters it.
        max_flip_count = max(map(count_flips, routes))
        routes = [route for route in routes if count_flips(route) == max_flip_count]
    if not any(map(list_unknown_tiles, routes)):
        # Over known tiles the ruling for a tap applies, which the screen has shown: the fewest Reefs.
        min_reef_count = min(list_effects(route).count("reef") for route in routes)
        routes = [route for route in routes if list_effects(route).count("reef") == min_reef_count]
    if any(list_effects(route) != list_effects(routes[0]) for route in routes):
        return routes
    return [min(routes, key=lambda route: (len(list_unknown_tiles(route)), route))]


def _get_passable_tiles(view: RumView, faces: Faces | None, includes_unread: bool) -> set[int]:
    """Return the tiles that may be face up; with `includes_unread`, also those that the camera cannot read."""
    if view.ghost:
        return {HIDEOUT, *NUMBERS}
    passable = {HIDEOUT, *(tile for tile in NUMBERS if view.tiles[tile])}
    if faces is not None:
        passable |= {tile for tile in NUMBERS if faces.get(tile) or (includes_unread and tile not in faces)}
    return passable


def _list_shortest_routes(view: RumView, goal: int, passable: set[int]) -> list[Route]:
    ship, sea = view.ships[view.active], sea_of(view.shape)
    reach = view.left[EACH_TURN.index("sail")] if view.left else FURTHEST_UNCOUNTED
    distances = sea.steps_from(goal, barred=set(NUMBERS) - passable - {ship.at})
    if Damage.SAIL in ship.damage or not 0 < distances.get(ship.at, 0) <= reach:
        return []
    routes: list[Route] = [(ship.at,)]
    for distance in reversed(range(distances[ship.at])):
        routes = [
            (*route, tile) for route in routes for tile in sea.beside[route[-1]] if distances.get(tile) == distance
        ]
    return [route[1:] for route in routes]


def _list_effects(view: RumView, setup: Setup, tile: int, faces: Faces) -> list[str]:
    """Return labels for what passing through `tile` does. Equal labels mean equal effects."""
    ship, known_face = view.ships[view.active], view.tiles[tile]
    if tile == HIDEOUT:
        return ["trade"] if ship.hold else []
    face = known_face or faces.get(tile)
    if face is None or not (known_face or view.ghost):
        return [f"flip {tile}"]
    effects = []
    if face.kind == "reef" or (face.kind == "outpost" and BOUNTIES.chosen(setup.switches) == "on"):
        effects.append(str(face.kind))
    if tile in view.coins or (face.coin and not known_face):
        effects.append(f"coin {tile}")
    if len(ship.hold) < ship.room and any(pair.at == tile for pair in view.pairs):
        effects.append(f"treasure {tile}")
    return effects
