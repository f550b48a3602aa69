"""Tortuga's Treasure as the engine sees it."""

from collections.abc import Iterable, Mapping, Sequence

import msgspec

from companion.engine import flow
from companion.engine.adjusting import Change
from companion.engine.rules import Setup
from companion.engine.step_rules import StepRules
from companion.engine.words import Line, Seat
from companion.games.tortuga import adjust
from companion.games.tortuga.boarding import Aftermath, Attack, Board, Defend, Pick
from companion.games.tortuga.enemy import EnemyFires, EnemysTurn, MoveChips, Sighting
from companion.games.tortuga.gunnery import Fire
from companion.games.tortuga.mat import MIDDLE
from companion.games.tortuga.orders import OfferBoarding, Order
from companion.games.tortuga.pack import Pack
from companion.games.tortuga.play import Play, difficulty
from companion.games.tortuga.powers import ChoosePower, Heal, Lend
from companion.games.tortuga.repairs import Repair
from companion.games.tortuga.sailing import NextRound, RollWind, Sail, Spot
from companion.games.tortuga.spoils import LayOut, Upgrade
from companion.games.tortuga.view import TortugaView, pieces, view
from companion.games.tortuga.world import STARTS, Crew, Pirate, Role, World, crews

AnyStep = (
    Sighting | LayOut | NextRound | RollWind | Sail | Spot | Fire | Repair | EnemysTurn | EnemyFires
    | MoveChips | Order | Board | Attack | Pick | Defend | Lend | Heal | Aftermath | Upgrade
    | ChoosePower | OfferBoarding
)  # fmt: skip
State = flow.State[World, AnyStep]


def _pirate(roles: Sequence[Role]) -> Pirate:
    """A combined character has the better of each of its roles' numbers, and both their dice."""
    health = max(STARTS[role].health for role in roles)
    return Pirate(dict.fromkeys(roles, 1), health, health, max(STARTS[role].combat for role in roles))


class Tortuga(StepRules[Play, Pack]):
    play_type = Play

    def start(self, setup: Setup) -> State:
        legal = crews(len(setup.players))
        crew = legal[0] if setup.layout is None else msgspec.convert(setup.layout, Crew)
        if sorted(crew) not in map(sorted, legal):
            raise ValueError("Every role must be played once, singly or in pairs")
        hull, cards = difficulty(self.pack, setup.switches).hull, [str(card) for card in range(len(self.pack.ships))]
        world = World(list(map(_pirate, crew)), setup.switches, MIDDLE, hull, hull, cards)
        return flow.opening(world, Sighting(), LayOut(), NextRound())

    def changes(self, play: Play) -> Iterable[Change]:
        return adjust.changes(play)

    def view(self, state: State, viewer: Seat | None) -> TortugaView:
        return view(self.play(state))

    def pieces(self, state: State) -> Mapping[str, Line]:
        return pieces(state.world)
