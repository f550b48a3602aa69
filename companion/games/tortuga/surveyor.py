"""The real sea mat against the game's: our course, and every chip."""

from typing import cast

from companion.boards import SeenBoard, Spot
from companion.engine.sight import Sight
from companion.engine.survey import Fix, Piece, Proposal, Survey, Surveyor, open_key, options_of
from companion.engine.words import say
from companion.games.tortuga.cells import CELLS, OUR_CHIP
from companion.games.tortuga.mat import HEADINGS, HEXES, SIGHT, Hex
from companion.games.tortuga.view import TortugaView
from companion.games.tortuga.world import CHIPS


class TortugaSurveyor(Surveyor):
    cells = CELLS

    @property
    def pawn_names(self) -> list[str]:
        return [OUR_CHIP, *(str(chip + 1) for chip in range(CHIPS))]

    def pawns(self, sight: Sight) -> dict[str, Spot]:
        view = _view(sight)
        return {} if view.battle else {chip: CELLS.centres[str(at)] for chip, at in _chips(view).items()}

    def mover(self, sight: Sight) -> str | None:
        return OUR_CHIP if open_key(sight) == "sail" else None

    def survey(self, sight: Sight, board: SeenBoard) -> Survey:
        view, key = _view(sight), open_key(sight)
        if view.battle or view.outcome or key == "upgrade":
            return Survey()
        wakes = {str(enemy.chip): enemy.wake[1:] for enemy in view.enemies if key == "enemy"}
        pieces = [_piece(chip, at, board, key, wakes.get(chip, ())) for chip, at in _chips(view).items()]
        course = _course(sight, pieces[0]) if key == "sail" else None
        return Survey(
            pieces=pieces,
            proposal=course,
            fixes=[fix for piece in pieces[bool(course) :] for fix in _nudges(piece)],
            done="go" if key == "lay out" or (key == "enemy" and _goes_on_quietly(view)) else None,
            awaited=_chips(view) if key == "lay out" else [chip for chip, wake in wakes.items() if wake],
            movable=key == "sail",
        )


def _view(sight: Sight) -> TortugaView:
    return cast(TortugaView, sight.view)


def _chips(view: TortugaView) -> dict[str, Hex]:
    return {OUR_CHIP: view.at, **{str(enemy.chip): enemy.at for enemy in view.enemies}}


def _piece(chip: str, at: Hex, board: SeenBoard, key: str, wake: tuple[Hex, ...]) -> Piece:
    there, spot, ours = str(at), board.spot_of(chip), chip == OUR_CHIP
    here = CELLS.at(spot, favour=there) if spot else None
    fields = {"chip": chip, "place": there, "seen": here or there}
    if ours:
        chore = "Put our ship on {place}."
        fault = (
            "We cannot sail to {seen} from {place}." if key == "sail" else "We are on {seen}, but belong on {place}."
        )
    else:
        chore, fault = "Put ship {chip} on {place}.", "Ship {chip} is on {seen}, but belongs on {place}."
    # People count an enemy's chip along its wake.
    excused = key in ("wind", "which wind", "which way", "how far") if ours else here in [str(place) for place in wake]
    return Piece(chip, there, here, there, here, say(chore, **fields), say(fault, **fields), excused)


def _course(sight: Sight, ours: Piece) -> Proposal | None:
    if ours.here == ours.there:
        return Proposal(("stay",), say("We heave to"), ours.here, OUR_CHIP)
    option = next((option for option in options_of(sight) if option.route[-1:] == (ours.here,)), None)
    if option is None:
        return None
    return Proposal((option.id,), say("We sail to {place}", place=option.route[-1]), ours.here, OUR_CHIP)


def _nudges(piece: Piece) -> list[Fix]:
    """The steps that bring a chip nearer to where it is seen."""
    at, goal = HEXES[piece.there], HEXES[piece.here or piece.there]
    key = "ours" if piece.name == OUR_CHIP else f"move:{piece.name}"
    return [Fix(piece.name, key, way) for way in HEADINGS if at.onward(way).distance(goal) < at.distance(goal)]


def _goes_on_quietly(view: TortugaView) -> bool:
    """Whether the enemy's turn ends with no shot fired and no new sail, which would be secrets given away."""
    firing = any(enemy.mood == "hunting" and enemy.at.distance(view.at) <= SIGHT for enemy in view.enemies)
    return not firing and len(view.enemies) >= min(CHIPS, view.goal - view.doubloons)
