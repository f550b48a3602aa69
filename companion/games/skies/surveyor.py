"""The real sky against the game's: flights, swaps and the starting layout."""

from collections.abc import Iterator
from contextlib import suppress
from typing import Any, cast

import msgspec
from msgspec.structs import replace

from companion.boards import EMPTY, SeenBoard, Spot
from companion.engine.prompts import Option
from companion.engine.sight import Sight
from companion.engine.survey import Fix, Laid, Piece, Proposal, Survey, Surveyor, open_key, options_of, pawn_of
from companion.engine.words import Line, Seat, listed, say, who
from companion.games.skies import layout
from companion.games.skies.adjust import MOST_POINTS
from companion.games.skies.board import (
    DEPOT,
    ISLANDS,
    SIDES,
    SQUARES,
    STRIDES,
    Board,
    Current,
    Dock,
    Place,
    Port,
    Square,
    place_named,
    square_named,
)
from companion.games.skies.cells import CELLS, CURRENT, WHIRLPOOL, docks_of, spot_of, tiles_of, turn_of
from companion.games.skies.flight import routes
from companion.games.skies.turn import STAY
from companion.games.skies.view import SkyView
from companion.games.skies.wording import name

DONE = {"lay out": "ready", "swap": "done", "moored": "done"}
"""The prompts that only wait for pieces to be moved."""
FLIGHTS = ("fly", "blow")
MIDDLE = 0.15
"""How far from an island's middle, in squares, a pawn must stand to be clearly in one dock."""


class SkySurveyor(Surveyor):
    cells = CELLS
    reads_layout = True

    def tiles(self, sight: Sight) -> dict[str, Laid]:
        return tiles_of(_wanted(sight))

    def pawns(self, sight: Sight) -> dict[str, Spot]:
        return {pawn_of(sight, seat): spot_of(_wanted(sight), place) for seat, place in _places(sight).items()}

    def route(self, sight: Sight, option: Option) -> list[Spot]:
        # The wind's one route is flown whichever of its options is taken.
        option = next(iter(options_of(sight))) if open_key(sight) == "blow" else option
        return [spot_of(_wanted(sight), place_named(place)) for place in option.route]

    def mover(self, sight: Sight) -> str | None:
        seat = _view(sight).active
        return pawn_of(sight, seat) if seat is not None and open_key(sight) in FLIGHTS else None

    def layout(self, board: SeenBoard) -> Any:
        lying = _lying(board)
        with suppress(ValueError):
            ours = msgspec.convert(self.setup.layout, Board) if self.setup.layout else self.pack.layout
            # Docks that the table has edited are not on the tile as the camera knows it, so they are kept.
            edited = {island.name: island.docks for island in ours.islands if turn_of(island) is None}
            islands = [replace(each, docks=edited.get(each.name, each.docks)) for each in _islands(lying)]
            islands.sort(key=lambda island: island.name)
            plain = msgspec.to_builtins(Board(islands, _squares(lying, WHIRLPOOL), _currents(lying)))  # type: ignore[arg-type]
            layout.check(msgspec.convert(plain, Board))
            return plain
        return None

    def survey(self, sight: Sight, board: SeenBoard) -> Survey:
        view, key = _view(sight), open_key(sight)
        if view.ended:
            return Survey()
        wanted, lying = _wanted(sight), _lying(board)
        stands = {seat: _standing(sight, seat, board) for seat in _places(sight)}
        lifted = any(lying.get(square_named(cell), (EMPTY,))[0] == EMPTY for cell in view.marked if key == "swap")
        # People often move the pieces for a card before they tell the kiosk, and an island may be in someone's hand.
        busy = key.startswith(("pick", "event")) or (lifted and len(_islands(lying)) < len(ISLANDS))
        pieces = [
            *_tile_pieces(wanted, lying, view.marked, key == "lay out"),
            *(_ship_piece(sight, seat, stands[seat], key) for seat in stands),
        ]
        ships = [pawn_of(sight, seat) for seat in stands]
        awaited = {"lay out": [piece.name for piece in pieces], "swap": list(view.marked), "moored": ships}
        covered = frozenset(str(wanted.square_of(place)) for place in _places(sight).values())
        flight = None
        if view.active in stands and key in FLIGHTS:
            flight = _flight(sight, stands[view.active], is_event_dealt="events" not in self.setup.ours)
        return Survey(
            pieces=[replace(piece, excused=True) for piece in pieces] if busy else pieces,
            proposal=flight,
            fixes=[*_tile_fixes(view.board, lying, key == "swap"), *_ship_fixes(sight, stands)],
            done=DONE.get(key) if key != "swap" or view.marked else None,
            awaited=awaited.get(key, ()),
            movable=key == "fly",
            known={cell: tile for cell, tile in tiles_of(wanted).items() if key == "roll" and cell not in covered},
            covered=covered,
            hint=say("Put your airship on a lit square.") if key == "fly" and any(_lit(sight)) else None,
        )


def _view(sight: Sight) -> SkyView:
    return cast(SkyView, sight.view)


def _places(sight: Sight) -> dict[Seat, Place]:
    return {seat: ship.place for seat, ship in enumerate(_view(sight).ships) if ship.place is not None}


def _lit(sight: Sight) -> set[str]:
    return {option.id for option in options_of(sight) if option.route and not option.primary}


def _wanted(sight: Sight) -> Board:
    """The board as the table should leave it, which during a swap is a step ahead of the game."""
    view = _view(sight)
    if open_key(sight) == "swap" and view.marked:
        return view.board.exchanged(*map(square_named, view.marked))
    return view.board


def _lying(board: SeenBoard) -> dict[Square, Laid]:
    return {square_named(cell): (seen.tile, seen.turn) for cell, seen in board.tiles.items() if seen.sure}


def _squares(lying: dict[Square, Laid], tile: str) -> list[Square]:
    return [square for square, (name, _) in lying.items() if name == tile]


def _islands(lying: dict[Square, Laid]) -> list[Port]:
    return [Port(tile, square, docks_of(tile, turn)) for square, (tile, turn) in lying.items() if tile in ISLANDS]


def _currents(lying: dict[Square, Laid]) -> tuple[Current, ...]:
    return tuple(Current(square, SIDES[lying[square][1]]) for square in _squares(lying, CURRENT))


def _standing(sight: Sight, seat: Seat, board: SeenBoard) -> Place | None:
    """Where a pawn is, by the tile that is really under it."""
    place, wanted = _places(sight)[seat], _wanted(sight)
    spot = board.spot_of(pawn_of(sight, seat))
    cell = spot and CELLS.at(spot, favour=str(wanted.square_of(place)))
    if not (spot and cell):
        return None
    square, under = square_named(cell), board.tiles[cell]
    port = under.tile if under.sure else getattr(wanted.port_at(square), "name", "")
    if port not in (*ISLANDS, DEPOT):
        return square
    # People stand a pawn anywhere on an island, so it is in the nearest dock that the island has.
    reach = {
        Dock(port, side): (spot[1] - square.row) * down + (spot[0] - square.column) * across
        for side, (down, across) in STRIDES.items()
        if side in wanted.port(port).docks
    }
    lit = _lit(sight)
    near = [dock for dock in reach if reach[dock] > max(reach.values()) - MIDDLE]
    return max(near, key=lambda dock: (dock == place, str(dock) in lit, reach[dock]))


def _called(tile: str) -> str:
    names = {EMPTY: "open sky", DEPOT: "the Depot", WHIRLPOOL: "a whirlpool", CURRENT: "a current"}
    return f"island {tile}" if tile in ISLANDS else names.get(tile, "a face-down tile")


def _facing(tile: str, turn: int) -> str:
    """What matters about the way that a tile is turned."""
    return listed(docks_of(tile, turn)) if tile in ISLANDS else SIDES[turn].value if tile == CURRENT else ""


def _tile_pieces(wanted: Board, lying: dict[Square, Laid], marked: tuple[str, ...], every: bool) -> Iterator[Piece]:
    tiles = tiles_of(wanted)
    for square in SQUARES:
        cell, place = str(square), name(square)
        tile, turn = tiles[cell]
        if square not in lying and cell not in marked and not (every and tile != EMPTY):
            continue
        other, other_turn = lying.get(square, (EMPTY, 0))
        facing, seen_facing = _facing(tile, turn), _facing(other, other_turn)
        if tile in ISLANDS and turn_of(wanted.port(tile)) is None:
            facing = seen_facing = ""
        if tile == EMPTY:
            chore = say("Clear {place}.", place=place)
            fault = say("There is {other} at {place}, which should be open sky.", other=_called(other), place=place)
        elif tile != other:
            template = "Put a current flowing {side} at {place}." if tile == CURRENT else "Put {tile} at {place}."
            chore = say(template, tile=_called(tile), place=place, side=facing)
            fault = say("At {place} is {other}, not {tile}.", place=place, other=_called(other), tile=_called(tile))
        elif tile == CURRENT:
            chore = say("Turn the current to flow {side}.", side=facing)
            fault = say("The current at {place} is turned. It should flow {side}.", place=place, side=facing)
        else:
            chore = say("Turn {tile} to dock {sides}.", tile=tile, sides=facing)
            fault = say("Island {tile} is turned. It should dock {sides}.", tile=tile, sides=facing)
        seen = None if other == EMPTY != tile else (other, seen_facing)
        yield Piece(cell, (tile, facing), seen, cell, cell, chore, fault)


def _ship_piece(sight: Sight, seat: Seat, seen: Place | None, key: str) -> Piece:
    place, wanted, view = _places(sight)[seat], _wanted(sight), _view(sight)
    there, here = str(wanted.square_of(place)), str(wanted.square_of(seen or place))
    if key == "swap" and there in view.marked:
        template = "{who} was left behind, and belongs at {place}."
    elif key in FLIGHTS and seat == view.active:
        template = "{who} cannot fly to {seen} from {place}."
    else:
        template = "{who} is at {seen}, but belongs at {place}."
    fault = say(template, who=who(seat), seen=name(seen or place), place=name(place))
    chore = say("Put {who} at {place}.", who=who(seat), place=name(place))
    # A quick player is under way before the camera has read the die, and a slow one counts out the wind's route.
    blown = key == "blow" and any(str(seen) in option.route for option in options_of(sight))
    excused = seat == view.active and (key == "roll" or blown)
    return Piece(pawn_of(sight, seat), place, seen, there, here if seen else None, chore, fault, excused)


def _flight(sight: Sight, seen: Place | None, is_event_dealt: bool = False) -> Proposal | None:
    """Return the move for a pawn at `seen`. If `is_event_dealt`, taking it turns up a card, which makes it final."""
    view = _view(sight)
    assert view.active is not None
    ship, ids = view.ships[view.active], [option.id for option in options_of(sight)]
    if seen != ship.place and str(seen) not in ids and open_key(sight) == "fly":
        # A whirlpool or a current carries a pawn on from where it was put.
        through = [option.route for option in options_of(sight) if str(seen) in option.route]
        seen = place_named(min(through, key=len)[-1]) if through else None
    option = STAY if seen == ship.place else str(seen)
    if seen is None or option not in ids:
        return None
    port = seen.port if isinstance(seen, Dock) and option != STAY else ""
    treasure = port in ISLANDS and not ship.carries and view.piles[ISLANDS.index(port)]
    template = "{who} stays put" if option == STAY else "{who} flies to {place}"
    return Proposal(
        (option,),
        say(template, who=who(view.active), place=name(seen)),
        str(view.board.square_of(seen)),
        pawn_of(sight, view.active),
        Line("Take the treasure") if treasure else None,
        can_continue=is_event_dealt and any(option in each.route[1:-1] for each in options_of(sight)),
    )


def _tile_fixes(board: Board, lying: dict[Square, Laid], swapping: bool) -> Iterator[Fix]:
    """Tiles that have changed places while a swap is asked for are that swap, right or wrong."""
    for island in _islands(lying):
        cell, ours = str(island.square), board.port(island.name)
        if island.square != ours.square:
            other = board.port_at(island.square)
            key, to = (f"swap:{island.name}", other.name) if other else (f"move:{island.name}", cell)
            yield Fix(cell, key, to, swapping and bool(other or island.square in board.whirlpools))
        for quarters in (1, 2, 3) if set(island.docks) != set(ours.docks) else ():
            if {side.turned(quarters) for side in ours.docks} == set(island.docks):
                yield Fix(cell, f"turn:{island.name}", str(quarters))
    for old in board.whirlpools:
        for new in _squares(lying, WHIRLPOOL) if lying.get(old, (WHIRLPOOL,))[0] != WHIRLPOOL else ():
            yield Fix(str(new), f"whirlpool:{old}", str(new))
    for current in board.currents:
        if lying.get(current.square, (CURRENT,))[0] != CURRENT:
            yield Fix(str(current.square), f"flow:{current.square}", "lift")
    for current in _currents(lying):
        cell, flow = str(current.square), current.flow.value
        yield Fix(cell, f"flow:{cell}", flow) if board.current_at(current.square) else Fix(cell, f"lay:{flow}", cell)


def _ship_fixes(sight: Sight, stands: dict[Seat, Place | None]) -> Iterator[Fix]:
    view, places = _view(sight), _places(sight)
    for seat, seen in stands.items():
        flying = seat == view.active and open_key(sight) in FLIGHTS
        if seen in (None, places[seat]) or (flying and _flight(sight, seen)):
            continue
        barred = [place for other, place in places.items() if other != seat and isinstance(place, Dock)]
        if flying and seen in routes(view.board, barred, places[seat], MOST_POINTS):
            # Flying there, rather than being put there, also docks and ends the turn.
            yield Fix(pawn_of(sight, seat), "points", str(MOST_POINTS))
        else:
            yield Fix(pawn_of(sight, seat), f"ship:{seat}", str(seen))
