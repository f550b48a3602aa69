"""The real sea against the game's: flipped tiles, the ships and the Ghost."""

from collections.abc import Collection, Iterator
from typing import cast

from msgspec.structs import replace

from companion.boards import BACK, EMPTY, SeenBoard, Spot
from companion.engine.prompts import DONE
from companion.engine.rules import Setup
from companion.engine.sight import Sight
from companion.engine.survey import (
    Fix,
    Laid,
    Piece,
    Proposal,
    Survey,
    Surveyor,
    open_key,
    open_prompt,
    options_of,
    pawn_of,
)
from companion.engine.words import Line, Seat, Who, say, who
from companion.games.rum.cells import GHOST_PAWN, HIDEOUT_TILE, cells
from companion.games.rum.pack import TOLD_TILES, Pack, Tile
from companion.games.rum.route_inference import infer_routes
from companion.games.rum.sea import HIDEOUT, NUMBERS, sea_of, shape_of
from companion.games.rum.tiles import FOUND
from companion.games.rum.view import RumView
from companion.games.rum.world import BOUNTIES

BETWEEN_MOVES = ("act", "cards", "ghost", "pause")
"""At any other prompt a card's effect may be half done on the table."""


class RumSurveyor(Surveyor):
    pack: Pack
    tile_names = TOLD_TILES

    def __init__(self, pack: Pack, setup: Setup) -> None:
        super().__init__(pack, setup)
        self.cells = cells(shape_of(setup.layout))
        self._by_name = {**{tile.title: tile for tile in pack.tiles}, **TOLD_TILES}

    @property
    def pawn_names(self) -> list[str]:
        return [*super().pawn_names, GHOST_PAWN]

    def tiles(self, sight: Sight) -> dict[str, Laid]:
        view = _view(sight)
        tiles = {str(number): (tile.title if tile else BACK, 0) for number, tile in enumerate(view.tiles)}
        return tiles | {str(HIDEOUT): (HIDEOUT_TILE, 0)}

    def pawns(self, sight: Sight) -> dict[str, Spot]:
        return {pawn: self.cells.centres[str(at)] for pawn, (at, _, _) in _ships(sight).items()}

    def mover(self, sight: Sight) -> str | None:
        return pawn_of(sight, _view(sight).active) if open_key(sight) == "act" else None

    def survey(self, sight: Sight, board: SeenBoard) -> Survey:
        view, key, prompt = _view(sight), open_key(sight), open_prompt(sight)
        if prompt is None:
            return Survey()
        faces = {int(cell): self._by_name.get(seen.tile) for cell, seen in board.tiles.items() if seen.sure}
        ships = list(self._ship_pieces(sight, board, key)) if view.round else []
        tiles = list(self._tile_pieces(sight, board, key)) if view.round else []
        naming = str(prompt.text.fields["tile"]) if key == "flip" else None
        route_choices: list[Piece] = []
        if naming:
            proposal = self._flipped(sight, naming, board)
        elif key == "act":
            mine = next(piece for piece in ships if piece.name == self.mover(sight))
            proposal, route_choices = self._infer_voyage(sight, mine, faces)
            if route_choices:
                ships[ships.index(mine)] = replace(mine, excused=True)
                # The tiles that were flipped for this voyage are accounted for as it is sailed.
                tiles = []
        else:
            proposal = self._found(sight, faces)
        keys = {pawn: key for pawn, (_, _, key) in _ships(sight).items()}
        moved_pawns = _list_moved_pawns(sight) if key == "pause" else []
        is_checkable = all(
            line.is_informational or line.is_optional or line.moved_seat is not None for line in view.instructions
        )
        return Survey(
            pieces=[*route_choices, *tiles, *ships],
            done=DONE.id if moved_pawns and is_checkable else None,
            awaited=[*moved_pawns, *(choice.name for choice in route_choices)],
            proposal=proposal,
            fixes=[
                *(Fix(each.name, keys[each.name], each.here) for each in ships if each.here),
                *(Fix(each.name, "flip", each.name) for each in tiles if each.seen not in (each.wanted, BACK)),
            ],
            naming=naming,
            known=self._known(sight) if key in ("act", "cards") else {},
            covered=frozenset(str(at) for at, _, _ in _ships(sight).values()),
        )

    def _ship_pieces(self, sight: Sight, board: SeenBoard, key: str) -> Iterator[Piece]:
        view = _view(sight)
        active = _get_pawn(sight, view.active)
        # A pause can interrupt a voyage whose ship already stands at its destination.
        is_active_excused = key in ("cards", "ghost") or (key == "pause" and active not in _list_moved_pawns(sight))
        for pawn, (at, called, _) in _ships(sight).items():
            there, spot = str(at), board.spot_of(pawn)
            here = self.cells.at(spot, favour=there) if spot else None
            fields = {"who": called, "place": _called(there), "seen": _called(here or there)}
            template = "{who} is at {seen}, but belongs at {place}."
            if key == "act" and pawn == active:
                template = "{who} cannot sail to {seen} from {place}."
            excused = key not in BETWEEN_MOVES or (pawn == active and is_active_excused)
            chore = say("Put the Ghost at {place}." if pawn == GHOST_PAWN else "Put {who} at {place}.", **fields)
            yield Piece(pawn, there, here, there, here, chore, say(template, **fields), excused)

    def _tile_pieces(self, sight: Sight, board: SeenBoard, key: str) -> Iterator[Piece]:
        view = _view(sight)
        if "tiles" not in self.setup.ours:
            return
        lit = {option.route[-1] for option in options_of(sight) if option.route}
        for cell, seen in board.tiles.items():
            tile, face = view.tiles[int(cell)], self._by_name.get(seen.tile)
            # In the Ghost's game every tile lies face up, whether the kiosk knows it or not.
            if not seen.sure or not (face or seen.tile == BACK) or int(cell) == HIDEOUT or (view.ghost and not tile):
                continue
            wanted, found = _sort_of(tile), _sort_of(face)
            chore = say("Turn tile {tile} face up." if tile else "Turn tile {tile} face down.", tile=cell)
            fault = say(
                "Tile {tile} is {seen}, but should be {wanted}.", tile=cell, seen=_SAID[found], wanted=_SAID[wanted]
            )
            excused = key != "act" or (tile is None and cell in lit)
            yield Piece(cell, wanted, found, cell, cell, chore, fault, excused)

    def _known(self, sight: Sight) -> dict[str, Laid]:
        """The backs that are too far from every ship to have just been flipped, the furthest first."""
        view = _view(sight)
        if "tiles" not in self.setup.ours or view.ghost:
            return {}
        sea, lit = sea_of(view.shape), {option.route[-1] for option in options_of(sight) if option.route}
        backs = [number for number in NUMBERS if not view.tiles[number] and str(number) not in lit]
        away = {number: min(sea.distance(number, ship.at) for ship in view.ships) for number in backs}
        return {str(number): (BACK, 0) for number in sorted(backs, key=lambda each: -away[each]) if away[number] > 1}

    def _draws_a_secret(self, kinds: Collection[str]) -> bool:
        """Whether the kiosk draws a token or a card for a ship that enters tiles of these kinds."""
        ours = self.setup.ours
        deals_bounties = BOUNTIES.chosen(self.setup.switches) == "on" and "bounties" not in ours
        return ("reef" in kinds and "damage" not in ours) or ("outpost" in kinds and deals_bounties)

    def _flipped(self, sight: Sight, cell: str, board: SeenBoard) -> Proposal | None:
        seen = board.tiles.get(cell)
        if seen is None or not seen.sure or seen.tile in (BACK, EMPTY) or seen.tile not in self._by_name:
            return None
        tile, options = self._by_name[seen.tile], {option.id for option in options_of(sight)}
        told = tile.kind if tile.kind in TOLD_TILES else "coin" if tile.coin else "plain"
        # With the printed set the options are the pack's tiles, in which a learnt Reef, Outpost or Cave has its like.
        pack_ids = (
            str(index)
            for index, pack_tile in enumerate(self.pack.tiles)
            if pack_tile == tile or (pack_tile.kind == told and tile not in self.pack.tiles)
        )
        if (answer := next((card for card in (told, *pack_ids) if card in options), None)) is None:
            return None
        view, prompt = _view(sight), open_prompt(sight)
        if prompt and prompt.seat is None:
            press = _get_hunt_press(view)
        else:
            is_entered = any(ship.at == int(cell) for ship in view.ships)
            press = Line("Enter it") if is_entered and self._draws_a_secret([told]) else None
        return Proposal((answer,), _is(cell, tile), cell, press=press)

    def _found(self, sight: Sight, faces: dict[int, Tile | None]) -> Proposal | None:
        """The Cave or a Map's island, which the Ghost's game asks for before any ship has been there."""
        key, prompt = open_key(sight), open_prompt(sight)
        island = prompt.text.fields.get("island") if prompt and key == "locate" else None
        for option in options_of(sight) if key in ("cave", "locate") else ():
            tile = faces.get(int(option.id)) if option.route else None
            if tile and (tile.title == island if key == "locate" else tile.kind == "cave"):
                return Proposal((option.id,), _is(option.id, tile), option.id, press=_get_hunt_press(_view(sight)))
        return None

    def _infer_voyage(
        self, sight: Sight, ship: Piece, faces: dict[int, Tile | None]
    ) -> tuple[Proposal | None, list[Piece]]:
        """Return the next leg to where `ship` stands, or the tiles to choose between if routes differ in effect."""
        if ship.here is None:
            return None, []
        view, goal = _view(sight), int(ship.here)
        lit_routes = {int(option.route[-1]): option.route for option in options_of(sight) if option.route}
        routes = infer_routes(view, self.setup, goal, faces if "tiles" in self.setup.ours else None, lit_routes)
        first_tiles = sorted({route[0] for route in routes})
        if first_tiles[1:]:
            questions = {
                str(tile): say("Did {who} go by {place}? Tap it.", who=who(view.active), place=_called(str(tile)))
                for tile in first_tiles
            }
            return None, [Piece(f"via {cell}", cell, None, cell, None, text, text) for cell, text in questions.items()]
        if routes[1:]:
            stop = first_tiles[0]
        else:
            # The game's routes stop at each tile that it does not know, but people sail straight on.
            stop = next((tile for route in routes for tile in route if tile != HIDEOUT and not view.tiles[tile]), goal)
        return self._propose_leg(sight, ship, stop, goal), []

    def _propose_leg(self, sight: Sight, ship: Piece, stop: int, goal: int) -> Proposal | None:
        view, ours = _view(sight), self.setup.ours
        routes = {int(option.route[-1]): option for option in options_of(sight) if option.route}
        if stop not in routes:
            return None
        start, *route = map(int, routes[stop].route)
        secret = (
            ("tiles" not in ours and view.tiles[stop] is None and stop != HIDEOUT)
            or ("damage" not in ours and sea_of(view.shape).distance(start, route[0]) > 1)
            or self._draws_a_secret([tile.kind for number in route if (tile := view.tiles[number])])
        )
        template = "{who} sails to {place}" if stop == goal else "{who} sails by way of {place}"
        text = say(template, who=who(view.active), place=_called(str(stop)))
        press = Line("Sail there") if secret else None
        return Proposal((routes[stop].id,), text, str(stop), ship.name, press, part_way=stop != goal)


_SAID = {BACK: "face down", "reef": "a Reef", "outpost": "an Outpost", "cave": "the Cave", "plain": "island or sea"}


def _view(sight: Sight) -> RumView:
    return cast(RumView, sight.view)


def _get_pawn(sight: Sight, seat: Seat) -> str:
    return pawn_of(sight, seat) if seat < len(sight.players) else GHOST_PAWN


def _list_moved_pawns(sight: Sight) -> list[str]:
    """Return the pawns that the Instructions on the screen ask the table to move."""
    return [_get_pawn(sight, line.moved_seat) for line in _view(sight).instructions if line.moved_seat is not None]


def _get_hunt_press(view: RumView) -> Line | None:
    """Return the press that finding an island waits for in the Ghost's turn, since it may then dig or fire."""
    return Line("Let it hunt") if view.round and view.active == len(view.ships) else None


def _sort_of(tile: Tile | None) -> str:
    return BACK if tile is None else tile.kind if tile.kind in _SAID else "plain"


def _is(cell: str, tile: Tile) -> Line:
    return say(FOUND.get(tile.title, "Tile {tile} is {title}."), tile=cell, title=tile.title)


def _called(cell: str) -> str:
    return "the Hideout" if int(cell) == HIDEOUT else f"tile {cell}"


def _ships(sight: Sight) -> dict[str, tuple[int, str | Who, str]]:
    """Each pawn's tile, what it is called, and the adjustment that moves it."""
    view = _view(sight)
    ships: dict[str, tuple[int, str | Who, str]] = {
        pawn_of(sight, seat): (ship.at, who(seat), f"ship:{seat}")
        for seat, ship in enumerate(view.ships)
        if seat not in view.out
    }
    return ships | ({GHOST_PAWN: (view.ghost.at, "The Ghost", "ghost")} if view.ghost else {})
