"""A plain captain: plays for speed, fetches the best treasure for the distance, mends, and shoots at laden ships."""

from random import Random

from companion.engine.prompts import Choose, Option
from companion.games.rum.pack import Action
from companion.games.rum.sea import HIDEOUT, sea_of
from companion.games.rum.view import RumView, ShipView
from companion.games.rum.world import LOOT_TO_WIN, MOST_CURSES, Damage

WORST_FIRST = (Damage.SAIL, Damage.FIRE, Damage.HULL, Damage.BOWSPRIT, Damage.CANNONS)


def choose(view: RumView, prompt: Choose, random: Random) -> str:
    ids = [option.id for option in prompt.options]
    if prompt.key == "tile set":
        return "printed"
    if prompt.seat is None:
        return random.choice([each for each in ids if each != "kraken"])
    ship = view.ships[prompt.seat]
    match prompt.key:
        case "cards":
            return max(
                ids,
                key=lambda pair: (
                    sum(_worth(view.cards[int(n) - 1], ship) for n in pair.split("/")) + random.random() / 9
                ),
            )
        case "act":
            return _order(view, ship, {option.id: option for option in prompt.options}, random)
        case "trade" | "passing":
            return next(option.id for option in prompt.options if option.primary)
        case "repair":
            return next(kind for kind in WORST_FIRST if kind in ids)
        case "get":
            return "repair" if Damage.SAIL in ship.damage else "sail"
        case "give":
            return min(ids[:-1], key=lambda three: three.count("sail"))
        case "overboard":
            return min(prompt.options, key=lambda option: str(option.label.fields["value"])).id
    return random.choice([each for each in ids if each != "pass"])


def _worth(card: Action, ship: ShipView) -> float:
    torn = Damage.SAIL in ship.damage
    effect = {"sail": card.amount * 0.8, "board": 0.6, "loot": 2.0}.get(card.effect or "", 0.3)
    affordable = ship.doubloons + card.gain >= card.cost
    mending = min(card.repair, len(ship.damage)) * (3 if torn else 0.6)
    return card.sail + mending + 0.25 * card.gain + 0.15 * card.attack + effect * affordable


def _order(view: RumView, ship: ShipView, options: dict[str, Option], random: Random) -> str:
    for each in options:
        if each.startswith("take") or each in ("repair", "bounty"):
            return each
    effects = [each for each in options if each.startswith("effect")]
    for each in effects:
        if ship.curses < MOST_CURSES - 2 or "curse)" not in options[each].label.spell():
            return each
    if "fire" in options and any(seat < len(view.ships) and view.ships[seat].hold for seat, _, _ in view.shots):
        return "fire"
    if (view.left is not None or view.sailed < 3) and (sail := _course(view, ship, options, random)):
        return sail
    return "exchange" if "exchange" in options and view.left and not view.left[0] else "end"


def _course(view: RumView, ship: ShipView, options: dict[str, Option], random: Random) -> str | None:
    sea, cargo = sea_of(view.shape), sum(treasure.value for treasure in ship.hold)
    goals = {HIDEOUT: float(cargo) * (9 if ship.loot + cargo >= LOOT_TO_WIN else 0.5)} if cargo else {}
    if len(ship.hold) < ship.room:
        unplaced = [pair.treasure.value for pair in view.pairs if pair.at is None]
        unknown = [tile for tile, known in enumerate(view.tiles) if known is None and tile != HIDEOUT]
        goals |= dict.fromkeys(unknown, max(0.1, sum(unplaced) / max(3, len(unknown))) + 0.3)
        goals |= {pair.at: float(pair.treasure.value) for pair in view.pairs if pair.at is not None}
    goals.pop(ship.at, None)
    goal = max(
        goals,
        key=lambda tile: goals[tile] / (1 + sea.distance(ship.at, tile)) + random.random() / 99,
        default=random.randrange(len(view.tiles)),
    )
    away = sea.steps_from(goal)

    def cost(option: Option) -> float:
        tiles = [view.tiles[int(tile)] for tile in option.route[1:] if int(tile) != goal]
        return (
            away[int(option.route[-1])]
            + 1.5 * sum(tile is not None and tile.kind == "reef" for tile in tiles)
            + len(tiles) / 50
        )

    best = min((option for option in options.values() if option.route), key=cost, default=None)
    return best.id if best and (cost(best) < away[ship.at] or random.random() < 0.3) else None
