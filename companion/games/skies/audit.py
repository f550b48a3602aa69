"""Sky Islands' insides, for the conformance suite."""

from collections import Counter
from collections.abc import Hashable, Mapping
from random import Random

from companion.engine.prompts import CARDBOARD
from companion.engine.words import Seat
from companion.games.skies.board import Dock
from companion.games.skies.rules import State


class SkyAudit:
    def census(self, state: State) -> Mapping[Hashable, int]:
        world, board = state.world, state.world.board
        treasures = [card for pile in world.piles.values() for card in pile]
        treasures += [card for ship in world.ships for card in (ship.hold, *ship.bank) if card]
        count: Counter[Hashable] = Counter(("treasure", card) for card in treasures)
        count.update(("event", card) for card in (*world.events, *world.discards))
        count.update(("dock", dock.port) for dock in board.docks)
        places = [world.place(seat) for seat in world.flying]
        docked = [place for place in places if isinstance(place, Dock)]
        count["tiles on one square"] = len(board.taken) - len(set(board.taken))
        count["ships in one dock"] = len(docked) - len(set(docked))
        count["ships where none can be"] = sum(
            place not in (*board.docks, *board.empty_sky, *board.whirlpools) for place in places
        )
        return count

    def reshuffle(self, state: State, viewer: Seat | None, random: Random) -> None:
        world = state.world
        known = {CARDBOARD, *(card for ship in world.ships for card in ship.bank[: len(ship.shown)])}
        if viewer is not None:
            mine = world.ships[viewer]
            known.update(mine.bank, mine.spied, filter(None, [mine.hold]))
        hidden = [
            key[1]
            for key in self.census(state)
            if isinstance(key, tuple) and key[0] == "treasure" and key[1] not in known
        ]
        instead = dict(zip(hidden, random.sample(hidden, len(hidden)), strict=True))
        for cards in (*world.piles.values(), *(cards for ship in world.ships for cards in (ship.bank, ship.spied))):
            cards[:] = [instead.get(card, card) for card in cards]
        for ship in world.ships:
            ship.hold = ship.hold and instead.get(ship.hold, ship.hold)
