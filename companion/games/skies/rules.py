"""Sky Islands as the engine sees it."""

from collections.abc import Iterable, Mapping

import msgspec

from companion.engine import flow
from companion.engine.adjusting import Change
from companion.engine.prompts import Answer
from companion.engine.rules import Setup
from companion.engine.step_rules import StepRules
from companion.engine.words import Line, Seat
from companion.games.skies import adjust, layout
from companion.games.skies.board import DEPOT, SIDES, Board, Dock
from companion.games.skies.changes import BoardChanges
from companion.games.skies.ending import BeginReveal, TurnOver
from companion.games.skies.islands import MoveIslands, RollIslands
from companion.games.skies.pack import Pack
from companion.games.skies.play import Play
from companion.games.skies.rounds import Deal, LayOut, NextRound, NextTurn
from companion.games.skies.turn import Blow, DrawEvent, Fly, Moored, Obey, RollToFly
from companion.games.skies.view import SkyView, pieces, view
from companion.games.skies.world import PILES, Ship, Turn, World

AnyStep = (
    Deal | LayOut | NextRound | NextTurn | DrawEvent | Obey | Moored | RollToFly | Fly | Blow | RollIslands
    | MoveIslands | BeginReveal | TurnOver
)  # fmt: skip
State = flow.State[World, AnyStep]


class SkyIslands(StepRules[Play, Pack]):
    play_type = Play

    def start(self, setup: Setup) -> State:
        board = self.pack.layout if setup.layout is None else msgspec.convert(setup.layout, Board)
        layout.check(board)
        # Two players start back to back.
        sides = SIDES[::2] if len(setup.players) == 2 else SIDES[: len(setup.players)]
        world = World(
            board,
            [Ship(Dock(DEPOT, side)) for side in sides],
            setup.switches,
            undealt=[str(card) for card in range(len(self.pack.treasures))],
            events=[str(card) for card in range(len(self.pack.events))],
            turn=Turn(setup.first),
        )
        return flow.opening(
            world, *(Deal(island) for island, count in PILES.items() for _ in range(count)), LayOut(), NextTurn()
        )

    def changes(self, play: Play) -> Iterable[Change]:
        return adjust.changes(play)

    def take(self, play: Play, answer: Answer) -> None:
        # The next player may be answering an event while the last flight is still being copied on the table.
        if not answer.key.startswith(("event", "pick")):
            play.world.flown = {}
        if not answer.key.startswith(("event", "pick", "roll", "islands")):
            play.world.cargo_reports.clear()
        super().take(play, answer)

    def adjusted(self, play: Play) -> None:
        play.world.flown, play.world.turn.changes = {}, BoardChanges()
        adjust.restart_choices(play)

    def view(self, state: State, viewer: Seat | None) -> SkyView:
        return view(self.play(state), viewer)

    def pieces(self, state: State) -> Mapping[str, Line]:
        return pieces(state.world)
