"""The Last Station's insides, for the conformance suite."""

from collections import Counter
from collections.abc import Hashable, Mapping
from random import Random

from companion.engine.prompts import CARDBOARD
from companion.engine.words import Seat
from companion.games.station.cast import Character
from companion.games.station.contests import Duel
from companion.games.station.rules import State


class StationAudit:
    def census(self, state: State) -> Mapping[Hashable, int]:
        world = state.world
        count: Counter[Hashable] = Counter(traveller.party for traveller in world.travellers)
        count.update(("event", card) for card in (*world.events, *world.discards))
        if not world.cardboard:
            held = (*world.undealt, *world.spares, *(traveller.card.character for traveller in world.travellers))
            count.update(("character", card) for card in held if card != CARDBOARD)
        return count

    def reshuffle(self, state: State, viewer: Seat | None, random: Random) -> None:
        world = state.world
        known = [] if viewer is None else [viewer, *world.fellows(viewer)]
        strangers = [traveller for seat, traveller in enumerate(world.travellers) if seat not in known]
        parties = [traveller.party for traveller in strangers]
        for traveller, party in zip(strangers, random.sample(parties, len(parties)), strict=True):
            traveller.party = party

        powers = [(seat, power) for seat, traveller in enumerate(world.travellers) for power in traveller.powers]
        seen = {power.character for seat, power in powers if power.shown or seat == viewer}
        unseen = [character.value for character in Character if character not in seen]
        instead = dict(zip(unseen, random.sample(unseen, len(unseen)), strict=True))
        for _, power in powers:
            power.character = instead.get(power.character, power.character)
        world.undealt = [instead.get(card, card) for card in world.undealt]
        world.spares = [instead.get(card, card) for card in world.spares]
        world.wishes = {seat: random.choice(unseen) for seat in world.wishes}

        for duel in (step for step in state.steps if isinstance(step, Duel)):
            duel.picks = {
                seat: pick if seat == viewer else random.choice(duel.hand(seat)) for seat, pick in duel.picks.items()
            }
