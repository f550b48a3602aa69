"""The effects on the bottom of action cards: what each says, what it asks, and what it does."""

from companion.engine.prompts import Choose, Option, Prompt
from companion.engine.words import Line, Seat, say, who
from companion.games.rum.actions import is_worth_hitting, unused
from companion.games.rum.harm import Kraken, Overboard, TakeDamage, curse, hit, stow, treasure_options
from companion.games.rum.maps import replace_pair
from companion.games.rum.pack import Action, Effect
from companion.games.rum.play import EACH_TURN, Play, Step
from companion.games.rum.sea import HIDEOUT, NUMBERS
from companion.games.rum.tiles import Flip, pick_up_coin, start_flip
from companion.games.rum.world import Damage

SAYS: dict[Effect, tuple[str, str]] = {
    "sail": ("Sail {amount} more", "sail-boat"),
    "attack": ("Attack {amount} more", "bomb"),
    "repair": ("Repair {amount} more", "hammer-wrench"),
    "gain": ("Doubloons +{amount}", "circle-multiple"),
    "loot": ("Score {amount} Loot", "bottle-wine"),
    "cleanse": ("Curse -{amount}", "candle"),
    "broadside": ("1 Damage within {amount}", "bomb"),
    "plunder": ("Rob a purse of {amount}", "hand-coin"),
    "board": ("Steal a treasure within {amount}", "hook"),
    "hex": ("Curse a rival", "skull"),
    "shove": ("Push a rival 1 tile", "weather-windy"),
    "scout": ("Flip any tile", "telescope"),
    "redraw": ("Replace a pair", "map-search"),
    "maelstrom": ("Place the Maelstroms", "weather-hurricane"),
    "storm": ("All at sea take {amount} Damage", "weather-lightning"),
    "windfall": ("Everyone gains {amount}", "weather-pouring"),
    "kraken": ("Wake the Kraken", "jellyfish"),
}
QUESTIONS: dict[Effect, tuple[str, ...]] = {
    "broadside": ("Hit which ship?",),
    "plunder": ("Rob which ship?",),
    "board": ("Board which ship?", "Take which treasure?"),
    "hex": ("Curse whom?",),
    "shove": ("Push which ship?", "Push {target} where?"),
    "scout": ("Flip which tile?",),
    "redraw": ("Replace which pair?",),
    "maelstrom": ("Place one Maelstrom", "Place the other"),
}


def priced(card: Action, cost: int, is_for_exchange: bool = False) -> str:
    """An effect in a few words, with what it takes. One that `is_for_exchange` is described as spare actions."""
    takes = ", ".join([f"pay\u00a0{cost}"] * bool(cost) + ["curse"] * card.curse + ["must"] * card.weather)
    words = SAYS[card.effect][0].format(amount=card.amount) if card.effect else ""
    if is_for_exchange:
        words = f"Get {card.amount} to trade"
    return f"{words} ({takes})" if takes else words


def price(play: Play, card: Action) -> int:
    return max(0, card.cost - play.trait(play.seat, "discount")) if card.cost else 0


def choices(play: Play, card: Action, picks: list[str]) -> tuple[Option, ...]:
    """The options for an effect's next question."""
    world = play.world
    near = world.in_the_open(play.seat)
    players = [seat for seat in near if seat != world.ghost_seat]
    match card.effect, picks:
        case "broadside", _:
            return play.ship_options(
                seat for seat, distance in near.items() if distance <= card.amount and is_worth_hitting(play, seat)
            )
        case "plunder", _:
            return play.ship_options(seat for seat in players if world.ships[seat].doubloons)
        case "board", []:
            room = play.has_room()
            return play.ship_options(
                seat for seat in players if room and near[seat] <= card.amount and world.ships[seat].hold
            )
        case "board", [victim]:
            return treasure_options(play, int(victim))
        case "hex", _:
            return play.ship_options(players)
        case "shove", []:
            return play.ship_options(seat for seat in players if _pushes(play, seat))
        case "shove", [victim]:
            return play.tile_options(_pushes(play, int(victim)))
        case "scout", _:
            return play.tile_options(tile for tile, spot in enumerate(world.spots) if not (spot.up or world.ghost))
        case "redraw", _:
            return tuple(
                Option(str(slot), say("Pair {number}", number=slot + 1), f"pair:{slot}")
                for slot in range(len(world.pairs))
            )
    return play.tile_options(tile for tile in NUMBERS if str(tile) not in picks)


def _pushes(play: Play, seat: Seat) -> list[int]:
    """Return the face-up tiles beside the ship of `seat`. With the Ghost, that includes those not yet identified."""
    world = play.world
    adjacent_tiles = world.sea.beside[world.ships[seat].at]
    return [tile for tile in adjacent_tiles if tile != HIDEOUT and (world.spots[tile].up or world.ghost)]


def usable(play: Play, card: Action) -> bool:
    if card.weather:
        return True
    if card.effect == "storm" and play.ship.at == HIDEOUT:
        return False
    return play.ship.doubloons >= price(play, card) and (card.effect not in QUESTIONS or bool(choices(play, card, [])))


def is_useful(play: Play, card: Action) -> bool:
    """Return whether the effect of `card` changes anything, other than through an exchange or a Bounty."""
    ship = play.ship
    match card.effect:
        case "sail":
            return Damage.SAIL not in ship.damage or not play.world.turn.deeds.get("sailed")
        case "attack":
            targets = play.world.in_the_open(play.seat)
            return Damage.CANNONS not in ship.damage and any(map(play.can_take_damage, targets))
        case "repair":
            return len(ship.damage) > play.world.turn.actions.get("repair", 0)
        case "gain":
            return Damage.HULL not in ship.damage
        case "cleanse":
            return ship.curses > 0
    return True


def can_complete_exchange(play: Play, card: Action) -> bool:
    """Return whether the effect of `card` adds enough actions for one more three-for-one."""
    return card.effect in EACH_TURN and len(unused(play)) % 3 + card.amount >= 3


def use(play: Play, number: str) -> None:
    """Pay first: a fifth curse brings the Kraken before the effect that it paid for."""
    card = play.pack.actions[int(number)]
    play.world.turn.effects.remove(number)
    play.tell("{who} uses “{title}”.", who=who(play.seat), title=card.title)
    play.pay(price(play, card))
    play.then(Apply(number))
    if card.curse:
        curse(play, [play.seat])


class Apply(Step):
    card: str
    picks: list[str] = []

    def ask(self, play: Play) -> Prompt | None:
        question, options = self._question(play)
        if len(options) < 2:
            return None
        on_the_chart = options[0].route or options[0].icon.startswith("pair:")
        hint = say("Tap one that is lit.") if on_the_chart else None
        text = say(question, target=play.name(int(self.picks[0]))) if "{target}" in question else Line(question)
        return Choose(key=f"effect {len(self.picks)}", seat=play.seat, text=text, hint=hint, options=options)

    def do(self, play: Play, *values: str) -> None:
        question, options = self._question(play)
        if options:
            onward = Apply(self.card, [*self.picks, values[0] if values else options[0].id])
            play.then(onward)
            if values and onward.ask(play):
                first, tiles = int(values[0]), options[0].route
                play.tell("{who} picks {it}.", who=who(play.seat), it=play.place(first) if tiles else play.name(first))
        elif question:
            play.tell("It has no effect.")
        else:
            _happen(play, play.pack.actions[int(self.card)], self.picks)

    def _question(self, play: Play) -> tuple[str, tuple[Option, ...]]:
        card = play.pack.actions[int(self.card)]
        left = QUESTIONS.get(card.effect or "sail", ())[len(self.picks) :]
        return (left[0], choices(play, card, self.picks)) if left else ("", ())


class Scouted(Step):
    tile: int

    def do(self, play: Play, *values: str) -> None:
        pick_up_coin(play, self.tile)


class Pushed(Step):
    """The ship of `seat` has been pushed, and its new tile is known."""

    seat: Seat

    def do(self, play: Play, *values: str) -> None:
        if play.kind(play.world.at(self.seat)) == "reef" and play.trait(self.seat, "reefproof") <= 0:
            hit(play, self.seat, 1)


def _apply_storm(play: Play, amount: int) -> None:
    """Deal `amount` Damage to every ship at sea, the Ghost included, unless the card is played from the Hideout."""
    if play.ship.at == HIDEOUT:
        play.tell("It has no effect, since nothing attacks from the Hideout.")
        return
    targets = play.world.in_the_open(play.seat)
    if play.world.ghost_seat in targets:
        play.instruct(say("The storm deals the Ghost {count} Damage.", count=amount))
    # Each of these pushes its steps on top, so the lowest seat draws first.
    for seat in sorted([play.seat, *targets], reverse=True):
        if seat == play.seat:
            play.then(TakeDamage(seat, amount))
        else:
            hit(play, seat, amount)


def _apply_windfall(play: Play, amount: int) -> None:
    world = play.world
    if seats := [seat for seat in world.afloat if play.gain(seat, amount)]:
        template = "{who} each gain {count} doubloons." if seats[1:] else "Only {who} gains {count} doubloons."
        play.instruct(say(template, who=who(*seats), count=amount))
        # The total must follow the gain, or the table would add the gain to it.
        play.record_purse()


def _happen(play: Play, card: Action, picks: list[str]) -> None:
    world, me, first = play.world, who(play.seat), int(picks[0]) if picks else 0
    match card.effect:
        case "sail" | "attack" | "repair":
            play.allow(card.effect, card.amount)
        case "gain":
            play.gain(play.seat, card.amount)
        case "loot":
            play.tell("{who} scores {amount} Loot.", who=me, amount=card.amount)
            play.score(play.seat, card.amount)
        case "cleanse":
            play.ship.curses = max(0, play.ship.curses - card.amount)
            play.tell("{who} is at {count} on the Curse track.", who=me, count=play.ship.curses)
        case "broadside":
            play.tell("{who} hits {target}.", who=me, target=play.name(first))
            hit(play, first, 1)
        case "plunder":
            count = min(card.amount, world.ships[first].doubloons)
            world.ships[first].doubloons -= count
            template = (
                "{who} robs {victim} of a doubloon." if count == 1 else "{who} robs {victim} of {count} doubloons."
            )
            play.instruct(say(template, who=me, victim=who(first), count=count))
            if not play.gain(play.seat, count):
                play.record_change(
                    say("Hole in the hull: the supply gains them, not {who}.", who=me)
                    if count > 1
                    else say("Hole in the hull: the supply gains it, not {who}.", who=me)
                )
        case "board":
            world.ships[first].hold.remove(picks[1])
            treasure, template = play.pack.treasure(picks[1]), "{who} takes {title}, worth {value}, from {victim}."
            play.instruct(say(template, who=me, title=treasure.title, value=treasure.value, victim=who(first)))
            play.then(Overboard(first))
            stow(play, picks[1])
        case "hex":
            curse(play, [first], card.amount, is_inflicted=True)
        case "shove":
            world.wakes[first] = [world.ships[first].at, tile := int(picks[1])]
            world.ships[first].at = tile
            text = say("{who} is pushed to {place}.", who=who(first), place=play.place(tile))
            play.instruct(text, moved_seat=first)
            play.then(Flip(tile), Pushed(first))
        case "scout":
            play.then(Scouted(first))
            start_flip(play, first)
        case "redraw":
            world.treasures.discard(replace_pair(play, first))
            play.tell("{who} tears up Map {number}.", who=me, number=first + 1)
        case "maelstrom":
            play.link_maelstroms(first, int(picks[1]))
        case "storm":
            _apply_storm(play, card.amount)
        case "windfall":
            _apply_windfall(play, card.amount)
        case "kraken":
            play.then(Kraken())
