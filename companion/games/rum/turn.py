"""A player's turn: fill the hand, play two cards, and use them in any order."""

from functools import cache, lru_cache
from itertools import combinations

from msgspec.structs import replace

from companion.engine.events import Reveal
from companion.engine.prompts import CARDBOARD, Choose, Draw, Option, Prompt
from companion.engine.words import Line, Seat, say, verbatim, who
from companion.games.rum import effects
from companion.games.rum.actions import Aim, Exchange, Repair, find_targets, powder, shots, unused
from companion.games.rum.bounties import score_bounties
from companion.games.rum.ending import build_end_option, find_unused_weather
from companion.games.rum.harm import Kraken, curse
from companion.games.rum.maps import pairs_here, take
from companion.games.rum.pack import Action
from companion.games.rum.play import CARDS_A_TURN, EACH_TURN, Play, Step
from companion.games.rum.sailing import Sail, build_route_warning, routes
from companion.games.rum.sea import HIDEOUT
from companion.games.rum.world import GAINS, LOOT_TO_WIN, Damage

MAX_BUTTONS_BESIDE_EVENTS = 4
ORDERS: dict[str, tuple[type[Step], str]] = {
    "fire": (Aim, "{who} takes aim."),
    "repair": (Repair, "{who} calls the carpenter."),
    "exchange": (Exchange, "{who} will trade three actions for one."),
}


def draw_action(play: Play, text: Line, pile: tuple[str, ...] | None = None) -> Draw:
    return Draw(key="action", text=text, deck="actions", pile=pile or play.world.actions.pile)


def take_action(play: Play, number: str) -> Action | None:
    """Take a drawn card from the deck; a Kraken attacks at once, and gives None."""
    deck, card = play.world.actions, play.pack.actions[int(number)]
    play.take_card(deck.cards, deck.discards, number, "action cards")
    if not card.kraken:
        return card
    deck.discard(number)
    play.reveal("A Kraken card is drawn!")
    play.then(Kraken())
    return None


class DealHand(Step):
    """Krakens are left in the deck, which comes to the same as drawing again and shuffling them back."""

    seat: Seat

    def ask(self, play: Play) -> Prompt | None:
        ship = play.world.ships[self.seat]
        if len(ship.hand) >= play.hand_size(self.seat) or ship.retired:
            return None
        pile = tuple(card for card in play.world.actions.cards if not play.pack.actions[int(card)].kraken)
        return draw_action(play, say("Deal the hands"), pile)

    def do(self, play: Play, *values: str) -> None:
        if values:
            take_action(play, values[0])
            play.world.ships[self.seat].hand += values
            play.then(self)
        else:
            play.events.append(Reveal(say("Your hand is dealt."), only=(self.seat,)))


class Refill(Step):
    announced: bool = False

    def ask(self, play: Play) -> Prompt | None:
        short = len(play.ship.hand) < play.hand_size(play.seat)
        return draw_action(play, say("Draw a card")) if short and play.world.actions.pile else None

    def do(self, play: Play, *values: str) -> None:
        if not values:
            return
        if not self.announced:
            # Even a draw with no Kraken in it tells everyone something.
            play.reveal("{who} draws up to {count}.", who=who(play.seat), count=play.hand_size(play.seat))
        play.then(again := Refill(announced=True))
        if take_action(play, values[0]):
            play.ship.hand += values
        else:
            again.announced = False


@cache
def _plays(hand: int) -> tuple[Option, ...]:
    pairs = combinations(range(1, hand + 1), CARDS_A_TURN)
    return tuple(Option(f"{one}/{other}", say("{one} + {other}", one=one, other=other)) for one, other in pairs)


class PlayCards(Step):
    def ask(self, play: Play) -> Prompt | None:
        options, text = _plays(len(play.ship.hand)), say("{who}, play two cards", who=who(play.seat))
        return (
            Choose(key="cards", seat=play.seat, text=text, options=options, secret=True, in_order=True)
            if options
            else None
        )

    def do(self, play: Play, *values: str) -> None:
        turn, hand = play.world.turn, play.ship.hand
        places = [int(place) - 1 for value in values for place in value.split("/")]
        turn.played, hand[:] = (
            [hand[place] for place in places],
            [card for place, card in enumerate(hand) if place not in places],
        )
        cards = [play.pack.actions[int(card)] for card in turn.played]
        if cards:
            play.events.append(Reveal(_describe_cards(play, cards)))
        turn.effects = [number for number, card in zip(turn.played, cards, strict=True) if card.effect]
        for card in cards:
            for action in EACH_TURN:
                play.allow(action, getattr(card, action))
            turn.gains += [1] * card.gain if play.world.ruling(GAINS) == "many" else [card.gain] * bool(card.gain)
        play.pocket()


class Bonuses(Step):
    def do(self, play: Play, *values: str) -> None:
        play.bonuses({trait: play.trait(play.seat, trait) for trait in (*EACH_TURN, "gain")})
        if play.ship.at == HIDEOUT:
            play.allow("sail", play.trait(play.seat, "harbour"))


class Act(Step):
    def waits(self, play: Play) -> bool:
        return True

    def ask(self, play: Play) -> Prompt:
        sailing = [_build_sail_option(play, route) for route in routes(play).values()]
        cards = _effects(play) if play.world.turn.counted else _cardboard(play)
        options = (*_pairs(play), *sailing, *_actions(play), *cards, *_bounties(play), build_end_option(play))
        text = say("{who}, your orders?", who=who(play.seat))
        return Choose(key="act", seat=play.seat, text=text, hint=_build_order_hint(play, options), options=options)

    def do(self, play: Play, *values: str) -> None:
        (order, _, which), me = values[0].partition("/"), who(play.seat)
        if order == "end":
            which = find_unused_weather(play) or ""
            if not which:
                play.tell("{who}'s turn is over.", who=me)
                score_bounties(play)
                return
        play.world.turn.is_after_primary = order == "end"
        if order != "kraken":
            play.did("orders")
        play.then(self)
        match order:
            case "sail":
                play.tell("{who} sails for {place}.", who=me, place=play.place(int(which)))
                play.then(Sail(list(routes(play)[int(which)][1:])))
            case "take":
                take(play, int(which))
            case "mark":
                play.place_map(int(which), play.ship.at)
            case "fire" | "repair" | "exchange":
                kind, told = ORDERS[order]
                play.then(step := kind())
                if step.ask(play):
                    play.tell(told, who=me)
            case "effect" | "end":
                effects.use(play, which)
            case "bounties":
                score_bounties(play)
            case _:
                _reported(play, order)


def _build_order_hint(play: Play, options: tuple[Option, ...]) -> Line | None:
    """Return the cards played, how to sail, or why an order is missing from `options`."""
    world, turn = play.world, play.world.turn
    cards = [play.pack.actions[int(card)] for card in turn.played]
    button_count = sum(not (option.route or option.primary or option.icon.startswith("pair:")) for option in options)
    if button_count > MAX_BUTTONS_BESIDE_EVENTS:
        # Without a hint, its space shows the latest events.
        return _describe_cards(play, cards) if cards and not turn.deeds.get("orders") else None
    if world.round == 1 and play.ship.at == HIDEOUT and any(option.route for option in options):
        return say("Tap a lit tile to sail there.")
    if play.ship.doubloons < powder(play) and find_targets(play):
        return say("A shot costs 1 doubloon, and {who} has none.", who=who(play.seat))
    if any(card.effect == "scout" for card in cards) and (world.ghost or all(spot.up for spot in world.spots)):
        return say("No tile can be flipped: all are face up.")
    return None


def _describe_cards(play: Play, cards: list[Action]) -> Line:
    return say("{who} plays “{one}” and “{other}”.", who=who(play.seat), one=cards[0].title, other=cards[1].title)


def _build_sail_option(play: Play, route: tuple[int, ...]) -> Option:
    option, warning = _voyage(play.place(route[-1]), route), build_route_warning(play, route)
    return replace(option, warning=warning) if warning else option


@lru_cache(maxsize=4096)
def _voyage(place: str, route: tuple[int, ...]) -> Option:
    return Option(f"sail/{route[-1]}", say("Sail to {place}", place=place), route=tuple(map(str, route)))


def _pairs(play: Play) -> list[Option]:
    room, options = play.has_room(), []
    for slot in pairs_here(play, play.seat):
        if room:
            options.append(Option(f"take/{slot}", say("Take pair {number}", number=slot + 1), f"pair:{slot}"))
        elif play.world.pairs[slot].at is None:
            options.append(Option(f"mark/{slot}", say("Pair {number} is here", number=slot + 1), f"pair:{slot}"))
    return options


def _actions(play: Play) -> list[Option]:
    options, targets = [], list(shots(play))
    if targets:
        if powder(play):
            template = "Fire… (pay\u00a01)" if targets[1:] else "Fire at {target} (pay\u00a01)"
        else:
            template = "Fire…" if targets[1:] else "Fire at {target}"
        options.append(Option("fire", say(template, target=play.name(targets[0])), "bomb"))
    if play.ship.damage and play.has("repair"):
        options.append(Option("repair", say("Repair"), "hammer-wrench"))
    if play.world.turn.counted and len(unused(play)) >= 3:
        options.append(Option("exchange", say("Trade 3 actions for 1"), "swap-horizontal"))
    return options


def _effects(play: Play) -> list[Option]:
    options = []
    for number in dict.fromkeys(play.world.turn.effects):
        card = play.pack.actions[int(number)]
        if not (card.effect and effects.usable(play, card)):
            continue
        is_useful = card.weather or effects.is_useful(play, card)
        is_for_exchange = not is_useful and effects.can_complete_exchange(play, card)
        # A Bounty can reward the payment or the Curse itself. Only whether one is held is public.
        if is_useful or is_for_exchange or play.ship.bounties:
            label = verbatim(effects.priced(card, effects.price(play, card), is_for_exchange))
            options.append(Option(f"effect/{number}", label, effects.SAYS[card.effect][1]))
    return options


def _bounties(play: Play) -> list[Option]:
    if CARDBOARD in play.ship.bounties:
        wins = play.ship.loot + 1 >= LOOT_TO_WIN
        return [Option("bounty", say("Hold: Bounty" if wins else "Bounty met"), "script-text", hold=wins)]
    return [Option("bounties", say("Check Bounties"), "script-text")] if play.ship.bounties else []


def _cardboard(play: Play) -> list[Option]:
    """What a cardboard card can do that the kiosk has a rule for."""
    return [
        *([] if Damage.HULL in play.ship.damage else [Option("gain", say("Gain 1"), "circle-multiple")]),
        *([Option("pay", say("Pay 1"), "hand-coin")] if play.ship.doubloons else []),
        Option("curse", say("Curse"), "skull"),
        Option("kraken", say("Kraken card"), "jellyfish"),
    ]


def _reported(play: Play, order: str) -> None:
    me = who(play.seat)
    match order:
        case "gain":
            play.gain(play.seat, 1)
        case "pay":
            play.pay(1)
            play.tell("{who} pays a doubloon.", who=me)
        case "curse":
            curse(play, [play.seat])
        case "kraken":
            play.tell("{who} has drawn a Kraken card.", who=me)
            play.then(Kraken())
        case "bounty":
            play.ship.bounties.remove(CARDBOARD)
            play.tell("{who} scores a Bounty for 1 Loot.", who=me)
            play.score(play.seat, 1)
