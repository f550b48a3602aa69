"""Limits on what one turn can achieve, which keep impossible Bounties from being dealt."""

import math
from collections.abc import Callable, Collection, Iterable

from companion.games.rum.pack import TOLD_TREASURES, Action, Deed, Trait, Treasure, numbers
from companion.games.rum.play import CARDS_A_TURN, EACH_TURN, Play
from companion.games.rum.world import GAINS, HOLD, MOST_DAMAGE, WEATHER


def filter_feasible_bounties(play: Play, cards: Collection[str]) -> tuple[str, ...]:
    """Return the `cards` that the active player could meet in some turn from now on. Only public facts are used."""
    bounties = {card: play.pack.bounties[int(card)] for card in cards}
    limits = {deed: _get_deed_limit(play, deed) for deed in {bounty.deed for bounty in bounties.values()}}
    return tuple(card for card in cards if bounties[card].amount <= limits[bounties[card].deed])


def _get_deed_limit(play: Play, deed: Deed) -> float:
    world, pack = play.world, play.pack
    target_count = len(world.rivals(play.seat)) + (1 if world.ghost else 0)
    match deed:
        case "sailed":
            return _get_action_limit(play, "sail")
        case "explored":
            face_down_count = 0 if world.ghost else sum(not spot.up for spot in world.spots)
            return min(face_down_count, _get_action_limit(play, "sail") + CARDS_A_TURN)
        case "reefs":
            has_reefs = any(tile.kind == "reef" for tile in pack.tiles)
            has_foreign_tiles = "tiles" in world.ours and world.tile_set != "printed"
            return _get_action_limit(play, "sail") if has_reefs or has_foreign_tiles else 0
        case "shots":
            return min(target_count, _get_action_limit(play, "attack"))
        case "hits":
            card_hits = _get_card_limit(
                play,
                lambda card: (
                    card.amount * target_count if card.effect == "storm" else card.effect in ("broadside", "shove")
                ),
            )
            return _get_deed_limit(play, "shots") * max(pack.die_faces) + card_hits
        case "repaired":
            return min(MOST_DAMAGE, _get_action_limit(play, "repair"))
        case "taken":
            return _get_hold_limit(play) * _get_docking_limit(play)
        case "traded":
            hold_value = _sum_largest((treasure.value for treasure in _list_treasures(play)), _get_hold_limit(play))
            return hold_value * _get_docking_limit(play)
        case "spent":
            return _get_deed_limit(play, "shots") + _get_card_limit(play, lambda card: card.cost)
        case "curses":
            return _get_card_limit(play, lambda card: card.curse) + _get_trait_limit(play, "cursed")


def _sum_largest(amounts: Iterable[float], count: int) -> float:
    return sum(max(0, amount) for amount in sorted(amounts, reverse=True)[:count])


def _get_card_limit(play: Play, get_amount: Callable[[Action], float]) -> float:
    """Return the largest total of `get_amount` over one turn's cards; it is infinite for physical cards."""
    if "actions" in play.world.ours:
        return math.inf
    cards = (play.pack.actions[int(number)] for number in numbers(play.pack.actions))
    has_weather = play.world.ruling(WEATHER) == "on"
    return _sum_largest((get_amount(card) for card in cards if has_weather or not card.weather), CARDS_A_TURN)


def _get_action_limit(play: Play, action: Trait) -> float:
    """Return the most of `action` in a turn, from cards, effects, traits and three-for-one."""

    def count_actions(card: Action) -> float:
        counts = {kind: getattr(card, kind) + (card.amount if card.effect == kind else 0) for kind in EACH_TURN}
        gain_count = card.gain if play.world.ruling(GAINS) == "many" else min(card.gain, 1)
        return float(counts.pop(action) + (sum(counts.values()) + gain_count) / 3)

    harbour_sails = _get_trait_limit(play, "harbour") if action == "sail" else 0
    return _get_card_limit(play, count_actions) + _get_trait_limit(play, action) + harbour_sails


def _list_treasures(play: Play) -> list[Treasure]:
    if "maps" in play.world.ours:
        return [treasure for treasure in TOLD_TREASURES.values() for _ in range(HOLD + 1)]
    return [play.pack.treasure(card) for card in numbers(play.pack.treasures)]


def _get_captain_trait(play: Play, trait: Trait) -> int:
    return play.pack.captain(play.ship.captain).traits.get(trait, 0) if play.ship.captain else 0


def _get_hold_limit(play: Play) -> int:
    base_size = max(1, HOLD + play.ship.extra_room + _get_captain_trait(play, "hold"))
    return base_size + sum(max(0, treasure.traits.get("hold", 0)) for treasure in _list_treasures(play))


def _get_trait_limit(play: Play, trait: Trait) -> float:
    amounts = (treasure.traits.get(trait, 0) for treasure in _list_treasures(play))
    return _get_captain_trait(play, trait) + _sum_largest(amounts, _get_hold_limit(play))


def _get_docking_limit(play: Play) -> int:
    """Return how many holds a turn is expected to fill or trade: the first, and one more after docking."""
    return 2 if _get_action_limit(play, "sail") >= 3 else 1
