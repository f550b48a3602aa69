"""What one viewer may know of a game, built up fact by fact."""

from msgspec import Struct

from companion.engine.prompts import CARDBOARD
from companion.engine.rules import Card, View
from companion.engine.words import Line, Seat, listed, say, who
from companion.games.skies.board import SIDES, SQUARES, Board, Place, Side
from companion.games.skies.cards import TOLD
from companion.games.skies.changes import BoardChanges
from companion.games.skies.ending import TurnOver, outcome
from companion.games.skies.islands import WHIRLPOOLS, MoveIslands, RollIslands, square_rolled
from companion.games.skies.play import Play
from companion.games.skies.turn import Obey, in_a_turn
from companion.games.skies.wording import name
from companion.games.skies.world import E_AND_F, World

ISLAND_PHASE = {
    "reroll": "Roll twice to name two islands. E, F and a repeat are rolled again.",
    "still": "Roll twice to name two islands. After an E, an F or a repeat, nothing moves.",
    "whirlpools": "Roll twice to name two tiles. E and F are the whirlpools.",
}


class ShipView(Struct, frozen=True):
    """`flown` is the route of the last move, and `shown` the treasures turned over so far."""

    place: Place | None
    carries: bool
    banked: int
    flown: tuple[Place, ...]
    shown: tuple[Card, ...]


class SkyView(View, frozen=True, kw_only=True):
    """`marked` are the squares picked or rolled so far, and `active` is None between turns."""

    board: Board
    piles: tuple[int, ...]
    ships: tuple[ShipView, ...]
    round: int
    active: Seat | None
    clockwise: bool
    wind: Side | None
    last_turns: bool
    marked: tuple[str, ...]
    lettered_whirlpools: bool
    ended: bool
    cargo_reports: tuple[Line, ...]
    changes: BoardChanges


def view(play: Play, viewer: Seat | None) -> SkyView:
    world, in_turn = play.world, in_a_turn(play)
    return SkyView(
        card=_card(play, in_turn),
        hand=() if viewer is None else _hand(play, viewer),
        out=tuple(seat for seat, ship in enumerate(world.ships) if ship.place is None),
        outcome=None if play.steps else outcome(world),
        board=world.board,
        piles=tuple(map(len, world.piles.values())),
        ships=tuple(
            ShipView(
                ship.place,
                ship.hold is not None,
                len(ship.bank),
                world.flown.get(seat, ()),
                tuple(_treasure(play, card, "", value) for card, value in zip(ship.bank, ship.shown, strict=False)),
            )
            for seat, ship in enumerate(world.ships)
        ),
        round=world.round,
        active=play.seat if in_turn else None,
        clockwise=world.direction > 0,
        wind=world.turn.wind if in_turn else None,
        last_turns=world.finisher is not None,
        marked=_marked(play),
        lettered_whirlpools=world.ruling(E_AND_F) == "whirlpools",
        ended=world.ended,
        cargo_reports=tuple(world.cargo_reports),
        changes=world.turn.changes if in_turn else BoardChanges(),
    )


def pieces(world: World) -> dict[str, Line]:
    board = world.board
    lines = {}
    for island in board.islands:
        lines[island.name] = say("Put {name} at {place}.", name=island.name, place=name(island.square))
        count = len(world.piles[island.name])
        lines[f"{island.name}'s pile"] = say("{name}'s pile has {count}.", name=island.name, count=count)
        docks = listed([side for side in SIDES if side in island.docks])
        lines[f"{island.name}'s docks"] = say("Turn {name} to dock {docks}.", name=island.name, docks=docks)
    for letter, square in zip(WHIRLPOOLS, board.whirlpools, strict=True):
        lines[letter] = say("Put the whirlpool at {place}.", place=name(square))
    for square in SQUARES:
        current = board.current_at(square)
        template = "Put a current flowing {flow} at {place}." if current else "Lift the current from {place}."
        lines[str(square)] = say(template, place=name(square), flow=current.flow.value if current else "")
    for seat in world.flying:
        ship = world.ships[seat]
        lines[f"ship {seat}"] = say("Put {who} at {place}.", who=who(seat), place=name(world.place(seat)))
        template = "{who}: hold full, {count} banked." if ship.hold else "{who}: hold empty, {count} banked."
        lines[f"cargo {seat}"] = say(template, who=who(seat), count=len(ship.bank))
    return lines


def _card(play: Play, in_turn: bool) -> Card | None:
    turn = play.world.turn
    if isinstance(play.top, MoveIslands) and play.top.faces:
        return Card("The islands move", "Swap the two marked tiles on the table. Docked ships ride along.", "island")
    if isinstance(play.top, RollIslands | MoveIslands):
        return Card("The islands move", ISLAND_PHASE[play.world.ruling(E_AND_F)], "island")
    if not play.steps:
        text = "Every treasure is counted, and the airships are moored for the night."
        return Card("Home at last", text, "trophy", notes=(say("Rounds flown: {count}.", count=play.world.round),))
    if isinstance(play.steps[0], TurnOver):
        return Card(
            "The reckoning", "Each banked treasure is turned over in turn. The highest total wins.", "scale-balance"
        )
    if not play.world.round:
        return Card(
            "Welcome aboard",
            "Dock at islands for treasure and bank it at the Depot. A third one ends the game.",
            "airballoon",
        )
    if not in_turn or turn.card is None:
        return None
    event = play.pack.event(turn.card)
    notes = tuple(note for note in turn.notes if note not in play.world.cargo_reports)
    return Card(event.title, event.text, event.icon, house=turn.card not in TOLD, notes=notes)


def _hand(play: Play, viewer: Seat) -> tuple[Card, ...]:
    ship = play.world.ships[viewer]
    known = [
        *([(ship.hold, "In the hold")] if ship.hold else []),
        *((card, "Banked") for card in ship.bank),
        *(
            (pile[-1], f"On top of {island}")
            for island, pile in play.world.piles.items()
            if pile and pile[-1] in ship.spied
        ),
    ]
    return tuple(_treasure(play, card, where) for card, where in known)


def _treasure(play: Play, card: str, where: str, value: int | None = None) -> Card:
    if card == CARDBOARD:
        return Card("Your own card" if value is None else "Treasure", where, "treasure-chest", value=value)
    treasure = play.pack.treasure(card)
    return Card(treasure.title, where, treasure.icon, house=True, value=treasure.value if value is None else value)


def _marked(play: Play) -> tuple[str, ...]:
    board = play.world.board
    match play.top:
        case RollIslands(first=str(face)):
            return (str(square_rolled(board, face)),)
        case MoveIslands(faces=faces):
            return tuple(str(square_rolled(board, face)) for face in faces)
        case Obey(picks=picks):
            islands = {island.name: str(island.square) for island in board.islands}
            return tuple(islands.get(pick, pick) for key, pick in picks.items() if key != "rival")
    return ()
