"""The Last Bottle of Rum's insides, for the conformance suite."""

from collections import Counter
from collections.abc import Hashable, Mapping
from random import Random

from companion.engine.words import Seat
from companion.games.rum.bounties import VisitOutpost
from companion.games.rum.maps import NewPair
from companion.games.rum.rules import State
from companion.games.rum.world import MOST_DAMAGE, Deck


class RumAudit:
    def census(self, state: State) -> Mapping[Hashable, int]:
        world, ships = state.world, state.world.ships

        def held(deck: Deck, *others: list[str]) -> list[str]:
            return [card for cards in (deck.cards, deck.discards, *others) for card in cards if card.isdecimal()]

        drawn = [step.drawn for step in state.steps if isinstance(step, VisitOutpost)]
        maps = [step.map or "" for step in state.steps if isinstance(step, NewPair)]
        decks = {
            "map": held(world.maps, [pair.map for pair in world.pairs], maps),
            "treasure": held(
                world.treasures,
                [pair.treasure for pair in world.pairs],
                world.ghost.stolen if world.ghost else [],
                *(ship.hold for ship in ships),
            ),
            "action": held(world.actions, world.turn.played, *(ship.hand for ship in ships)),
            "bounty": held(world.bounties, [world.top_bounty or ""], *drawn, *(ship.bounties for ship in ships)),
            "tile": [] if "tiles" in world.ours else [spot.tile for spot in world.spots],
        }
        count: Counter[Hashable] = Counter((deck, card) for deck, cards in decks.items() for card in cards)
        count["too much Damage"] = sum(len(ship.damage) > MOST_DAMAGE for ship in ships)
        count["debts"] = sum(min(ship.doubloons, ship.loot, ship.curses) < 0 for ship in ships)
        return count

    def reshuffle(self, state: State, viewer: Seat | None, random: Random) -> None:
        world = state.world
        hidden = [spot for spot in world.spots if not spot.up]
        for spot, tile in zip(hidden, random.sample([spot.tile for spot in hidden], len(hidden)), strict=True):
            spot.tile = tile
        others = [ship for seat, ship in enumerate(world.ships) if seat != viewer]
        drawn = [step.drawn for step in state.steps if isinstance(step, VisitOutpost) and viewer != world.turn.seat]
        for piles in (
            [ship.hand for ship in others],
            [*drawn, *(ship.bounties for ship in others), world.bounties.cards],
        ):
            places = [(pile, place) for pile in piles for place, card in enumerate(pile) if card.isdecimal()]
            cards = random.sample([pile[place] for pile, place in places], len(places))
            for (pile, place), card in zip(places, cards, strict=True):
                pile[place] = card
