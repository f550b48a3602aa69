"""Tortuga's Treasure's insides, for the conformance suite."""

from collections import Counter
from collections.abc import Hashable, Mapping
from random import Random

from companion.engine.words import Seat
from companion.games.tortuga.rules import State
from companion.games.tortuga.world import MOST_DICE, MOST_HEALTH


class TortugaAudit:
    def census(self, state: State) -> Mapping[Hashable, int]:
        world = state.world
        cards = (*world.cards, *world.taken, *(enemy.card for enemy in world.enemies))
        count: Counter[Hashable] = Counter(card for card in cards if card.isdecimal())
        count.update(role for pirate in world.pirates for role in pirate.roles)
        count["ships on one hex"] = len(world.occupied) - len(set(world.occupied))
        count["over a cap"] = sum(
            max(pirate.combat, *pirate.roles.values(), 0) > MOST_DICE
            or not 0 <= pirate.health <= pirate.most_health <= MOST_HEALTH
            for pirate in world.pirates
        )
        return count

    def reshuffle(self, state: State, viewer: Seat | None, random: Random) -> None:
        random.shuffle(state.world.cards)
