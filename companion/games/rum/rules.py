"""The Last Bottle of Rum as the engine sees it."""

from collections.abc import Iterable, Mapping, Sequence

from companion.engine import flow
from companion.engine.adjusting import Change
from companion.engine.prompts import DONE, Answer, Choose, Prompt
from companion.engine.rules import Setup
from companion.engine.step_rules import StepRules
from companion.engine.words import Line, Seat, say
from companion.games.rum import adjust, sea
from companion.games.rum.actions import Aim, Exchange, Fire, Repair
from companion.games.rum.adjust import SecondTile
from companion.games.rum.bounties import VisitOutpost
from companion.games.rum.effects import Apply, Pushed, Scouted
from companion.games.rum.ending import PRIMARY_PROMPT_KEYS
from companion.games.rum.ghost import FindCave, GhostDraws, GhostFires, GhostIsTold, GhostPower, Haunt, Hunt, Mend
from companion.games.rum.harm import Kraken, KrakenRoll, Overboard, TakeDamage
from companion.games.rum.maps import Locate, NewPair
from companion.games.rum.pack import Pack, numbers
from companion.games.rum.play import Pause, Play
from companion.games.rum.rounds import ChooseCaptain, LayTile, NextTurn
from companion.games.rum.sailing import Arrive, Sail, Trade
from companion.games.rum.tiles import ChooseTileSet, Flip, NameIsland, WhichTile
from companion.games.rum.turn import Act, Bonuses, DealHand, PlayCards, Refill
from companion.games.rum.view import RumView, pieces, view
from companion.games.rum.world import GHOST, WEATHER, Deck, Ghost, Ship, Spot, Turn, World

AnyStep = (
    LayTile | ChooseTileSet | FindCave | ChooseCaptain | DealHand
    | NextTurn | Refill | PlayCards | Bonuses | Act | Pause
    | Sail | Flip | WhichTile | NameIsland | Arrive | Trade | VisitOutpost | NewPair | Locate
    | Aim | Fire | Repair | Exchange | Apply | Scouted | Pushed
    | TakeDamage | Overboard | Kraken | KrakenRoll | SecondTile
    | GhostDraws | GhostIsTold | Haunt | GhostPower | Mend | Hunt | GhostFires
)  # fmt: skip
State = flow.State[World, AnyStep]

RESUME = Choose(key="resume", text=say("There is nothing left to choose"), options=(DONE,))
"""Shown when a game was saved at a question that the present rules no longer ask."""


class LastBottle(StepRules[Play, Pack]):
    play_type = Play

    def start(self, setup: Setup) -> State:
        pack, seats = self.pack, range(len(setup.players))
        shape = sea.shape_of(setup.layout)
        if fault := sea.fault(shape):
            raise ValueError(fault)
        haunted, weather = (
            GHOST.chosen(setup.switches) == "on" and len(seats) == 2,
            WEATHER.chosen(setup.switches) == "on",
        )
        world = World(
            shape,
            [Spot(up=True), *(Spot() for _ in shape)],
            [Ship() for _ in seats],
            setup.switches,
            setup.ours,
            setup.first,
            Turn(setup.first),
            tiles=numbers(pack.tiles),
            maps=Deck([str(number) for number, tile in enumerate(pack.tiles) if tile.kind == "island"]),
            treasures=Deck(numbers(pack.treasures)),
            actions=Deck([card for card in numbers(pack.actions) if weather or not pack.actions[int(card)].weather]),
            bounties=Deck(numbers(pack.bounties)),
            ghost=Ghost() if haunted else None,
        )
        return flow.opening(
            world,
            *map(LayTile, sea.NUMBERS),
            ChooseTileSet(),
            *([FindCave()] if haunted else []),
            *map(NewPair, range(world.pairs_shown)),
            *map(ChooseCaptain, seats),
            *map(DealHand, () if "actions" in setup.ours else seats),
            NextTurn(),
        )

    def prompts(self, state: State) -> Sequence[Prompt]:
        return super().prompts(state) or ([RESUME] if state.steps else [])

    def take(self, play: Play, answer: Answer) -> None:
        if answer.is_for(RESUME):
            play.tell("Play goes on.")
            return
        if answer.key in PRIMARY_PROMPT_KEYS:
            play.world.turn.is_after_primary = True
        super().take(play, answer)

    def changes(self, play: Play) -> Iterable[Change]:
        return adjust.changes(play)

    def adjusted(self, play: Play) -> None:
        adjust.forget_choices(play)

    def view(self, state: State, viewer: Seat | None) -> RumView:
        return view(self.play(state), viewer)

    def pieces(self, state: State) -> Mapping[str, Line]:
        return pieces(self.play(state))
