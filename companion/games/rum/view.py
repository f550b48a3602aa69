"""What one viewer may know of a game, built up fact by fact."""

from functools import lru_cache

from msgspec import Struct

from companion.engine.prompts import CARDBOARD
from companion.engine.rules import Card, Outcome, View
from companion.engine.words import Line, Seat, listed, say, verbatim, who
from companion.games.rum import bounties, effects
from companion.games.rum.actions import Aim, powder, shots
from companion.games.rum.bounties import VisitOutpost
from companion.games.rum.pack import Action, Captain, Tile, Traits, Treasure
from companion.games.rum.play import EACH_TURN, MAX_INSTRUCTIONS_PER_PAUSE, Pause, Play
from companion.games.rum.rounds import ChooseCaptain
from companion.games.rum.sea import HIDEOUT, Hex
from companion.games.rum.turn import Act
from companion.games.rum.world import LOOT_TO_WIN, Damage, Instruction

TRAITS = {
    "sail": "{n:+} sail a turn",
    "attack": "{n:+} attack a turn",
    "repair": "{n:+} repair a turn",
    "gain": "{n:+} doubloon a turn",
    "hand": "{n:+} card in hand",
    "hold": "{n:+} in the hold",
    "range": "{n:+} range",
    "harbour": "{n:+} sail from the Hideout",
    "explorer": "{n:+} doubloon a flip",
    "reefproof": "safe on reefs",
    "ward": "Kraken takes {n} less",
    "powder": "free powder",
    "discount": "effects {n} cheaper",
    "cursed": "{n:+} curse",
}
PLURAL_TRAITS = TRAITS | {
    "sail": "{n:+} sails a turn",
    "attack": "{n:+} attacks a turn",
    "repair": "{n:+} repairs a turn",
    "gain": "{n:+} doubloons a turn",
    "hand": "{n:+} cards in hand",
    "harbour": "{n:+} sails from the Hideout",
    "explorer": "{n:+} doubloons a flip",
    "cursed": "{n:+} curses",
}


def describe(traits: Traits) -> str:
    return ", ".join(
        (TRAITS if abs(amount) == 1 else PLURAL_TRAITS)[trait].format(n=amount) for trait, amount in traits.items()
    )


class PairView(Struct, frozen=True):
    """`island` is "" for a cardboard Map, and `at` is None while its tile is face down."""

    treasure: Treasure
    island: str
    at: int | None


class ShipView(Struct, frozen=True):
    captain: Captain | None
    at: int
    loot: int
    curses: int
    doubloons: int
    shells: int
    hold: tuple[Treasure, ...]
    room: int
    damage: tuple[Damage, ...]
    bounties: int
    wake: tuple[int, ...]


class GhostView(Struct, frozen=True):
    at: int
    doubloons: int
    damage: int
    stolen: tuple[int, ...]
    wake: tuple[int, ...]


class Penalty(Struct, frozen=True):
    """What one kind of Damage does to the active ship."""

    kind: Damage
    text: Line
    short_text: Line


class RumView(View, frozen=True, kw_only=True):
    """A tile is None until it is turned over; `left` is None when actions are not counted; `cards` is private."""

    shape: tuple[Hex, ...]
    tiles: tuple[Tile | None, ...]
    coins: tuple[int, ...]
    maelstroms: tuple[int, ...]
    pairs: tuple[PairView, ...]
    pairs_shown: int
    ships: tuple[ShipView, ...]
    ghost: GhostView | None
    round: int
    active: Seat
    left: tuple[int, ...] | None
    sailed: int
    played: tuple[Action, ...]
    shots: tuple[tuple[Seat, int, int], ...]
    warnings: tuple[Line, ...]
    penalties: tuple[Penalty, ...]
    captains: tuple[tuple[str, Captain], ...]
    cards: tuple[Action, ...]
    instructions: tuple[Instruction, ...]


def view(play: Play, viewer: Seat | None) -> RumView:
    world, pack, top = play.world, play.pack, play.top
    turn, ordering = world.turn, isinstance(top, Act | Aim)
    offered = top.ask(play) if isinstance(top, ChooseCaptain) else None
    is_listing = top is not None and (play.is_pause_due or isinstance(top, Pause))
    return RumView(
        card=_card(play),
        hand=() if viewer is None else _hand(play, viewer),
        out=tuple(seat for seat, ship in enumerate(world.ships) if ship.retired),
        outcome=_outcome(play),
        shape=world.shape,
        tiles=tuple(
            pack.tile(spot.tile) if spot.up and tile != HIDEOUT else None for tile, spot in enumerate(world.spots)
        ),
        coins=tuple(tile for tile, spot in enumerate(world.spots) if spot.coin),
        maelstroms=tuple(world.maelstroms),
        pairs=tuple(
            PairView(pack.treasure(pair.treasure), "" if pair.map == CARDBOARD else pack.tile(pair.map).title, pair.at)
            for pair in world.pairs
        ),
        pairs_shown=world.pairs_shown,
        ships=tuple(_ship(play, seat) for seat in range(len(world.ships))),
        ghost=_ghost(play),
        round=world.round,
        active=turn.seat,
        left=tuple(turn.actions.get(action, 0) for action in EACH_TURN)
        if turn.counted and turn.played and turn.seat != world.ghost_seat
        else None,
        sailed=turn.deeds.get("sailed", 0),
        played=tuple(pack.actions[int(card)] for card in turn.played),
        shots=tuple((seat, cost, powder(play)) for seat, cost in shots(play).items()) if ordering else (),
        warnings=tuple(_warnings(play)) if top else (),
        penalties=_list_penalties(play) if top and (ordering or not turn.played) else (),
        captains=tuple((option.id, pack.captain(option.id)) for option in getattr(offered, "options", ())),
        cards=()
        if viewer is None or not world.round
        else tuple(pack.actions[int(card)] for card in world.ships[viewer].hand),
        instructions=tuple(world.instructions[:MAX_INSTRUCTIONS_PER_PAUSE]) if is_listing else (),
    )


def pieces(play: Play) -> dict[str, Line]:
    world, lines = play.world, {}
    for seat in world.afloat:
        ship, me = world.ships[seat], who(seat)
        lines[f"ship {seat}"] = say(
            "Put {who} at {place}.", who=me, place=f"tile {ship.at}" if ship.at else "the Hideout"
        )
        lines[f"tracks {seat}"] = say("{who}: {loot} Loot, {curses} Curse.", who=me, loot=ship.loot, curses=ship.curses)
        lines[f"purse {seat}"] = say("{who} has {count} doubloons.", who=me, count=ship.doubloons)
        lines[f"hold {seat}"] = say("{who}'s hold is worth {value}.", who=me, value=play.cargo(seat))
        lines[f"damage {seat}"] = say("{who}'s Damage: {kinds}.", who=me, kinds=listed(sorted(ship.damage)) or "none")
    for tile, spot in enumerate(world.spots if not world.ghost else ()):
        lines[f"tile {tile}"] = say(
            "Turn tile {tile} face up." if spot.up else "Turn tile {tile} face down.", tile=tile
        )
    if world.ghost:
        lines["ghost"] = say("Put the Ghost at tile {tile}.", tile=world.ghost.at)
    lines["maelstroms"] = say("Maelstroms: {tiles}.", tiles=listed([str(tile) for tile in world.maelstroms]) or "none")
    return lines


def _card(play: Play) -> Card | None:
    """The aim while the captains are picked, and how it was met at the end."""
    world = play.world
    if isinstance(play.top, ChooseCaptain):
        text = f"Find the islands on the Maps, and bring their treasures home. The first to {LOOT_TO_WIN} Loot wins."
    elif world.winner is not None:
        text = f"It is won in round {max(1, world.round)}, with {world.ships[world.winner].loot} Loot."
    else:
        return None
    return Card("The last bottle", text, "bottle-wine")


def _outcome(play: Play) -> Outcome | None:
    world = play.world
    if world.winner is None:
        return None
    roles = tuple(play.pack.captain(ship.captain).title if ship.captain else "" for ship in world.ships)
    return Outcome(say("{who} wins!", who=who(world.winner)), (world.winner,), roles=roles)


def _ghost(play: Play) -> GhostView | None:
    world = play.world
    if (ghost := world.ghost) is None:
        return None
    stolen = tuple(play.pack.treasure(card).value for card in ghost.stolen)
    return GhostView(ghost.at, ghost.doubloons, ghost.damage, stolen, tuple(world.wakes.get(world.ghost_seat, ())))


def _ship(play: Play, seat: Seat) -> ShipView:
    ship = play.world.ships[seat]
    return ShipView(
        play.pack.captain(ship.captain) if ship.captain else None,
        ship.at,
        ship.loot,
        ship.curses,
        ship.doubloons,
        ship.shells,
        tuple(map(play.pack.treasure, ship.hold)),
        play.hold_size(seat),
        tuple(ship.damage),
        len(ship.bounties),
        tuple(play.world.wakes.get(seat, ())),
    )


def _warnings(play: Play) -> list[Line]:
    """Who is about to win, and a Ghost's power that the table must apply."""
    world = play.world
    lines = [say("Apply the Ghost's power.")] if world.turn.deeds.get("power") else []
    if close := [seat for seat in world.afloat if world.ships[seat].loot + play.cargo(seat) >= LOOT_TO_WIN]:
        lines.append(say("{who} can win by docking!", who=who(*close)))
    return lines


def _list_penalties(play: Play) -> tuple[Penalty, ...]:
    if play.seat == play.world.ghost_seat or not play.ship.damage:
        return ()
    hold_size, hand_size = play.hold_size(play.seat), play.hand_size(play.seat)
    penalties = (
        Penalty(Damage.SAIL, say("Torn sail: 1 tile."), say("1 tile")),
        Penalty(
            Damage.FIRE, say("On fire: the hold takes {count}.", count=hold_size), say("Hold {count}", count=hold_size)
        ),
        Penalty(Damage.CANNONS, say("Wrecked cannons: no attack."), say("No shots")),
        Penalty(Damage.HULL, say("Holed: no doubloons."), say("No gains")),
        Penalty(
            Damage.BOWSPRIT, say("Bowsprit: hand of {count}.", count=hand_size), say("Hand {count}", count=hand_size)
        ),
    )
    return tuple(penalty for penalty in penalties if penalty.kind in play.ship.damage)


@lru_cache(maxsize=512)
def action_card(card: Action, value: int | None = None, has_ghost: bool = False) -> Card:
    free = [
        f"{action.capitalize()}\u00a0{count}" for action in (*EACH_TURN, "gain") if (count := getattr(card, action))
    ]
    icon = effects.SAYS[card.effect][1] if card.effect else "compass-rose"
    note = verbatim(effects.priced(card, card.cost))
    if has_ghost and card.effect == "scout":
        note = say("No effect: all tiles are face up")
    return Card(
        card.title,
        ", ".join(free),
        icon,
        house=True,
        notes=(note,),
        value=value,
    )


def _hand(play: Play, viewer: Seat) -> tuple[Card, ...]:
    ship, top = play.world.ships[viewer], play.top

    def bounty(number: str, note: str) -> Card:
        if number == CARDBOARD:
            return Card("A Bounty", "It is your own card.", "script-text")
        card = play.pack.bounties[int(number)]
        return Card(card.title, bounties.describe(card), "script-text", house=True, notes=(Line(note),))

    if isinstance(top, VisitOutpost) and viewer == play.seat:
        return tuple(bounty(number, "On offer") for number in top.drawn)
    has_ghost = play.world.ghost is not None
    actions = (action_card(play.pack.actions[int(card)], place, has_ghost) for place, card in enumerate(ship.hand, 1))
    return (*actions, *(bounty(number, "Bounty") for number in ship.bounties))
