"""The Last Station as the engine sees it."""

from collections.abc import Iterable, Mapping, Sequence

import msgspec

from companion.engine import flow
from companion.engine.adjusting import Change
from companion.engine.events import Event
from companion.engine.prompts import Answer, Prompt
from companion.engine.rules import Setup
from companion.engine.step_rules import StepRules
from companion.engine.words import Line, Seat
from companion.games.station import adjust
from companion.games.station.acting import FORWARD, Acting, Aiming, chances, step_forward
from companion.games.station.adjust import ConfirmShow, Enlist
from companion.games.station.cast import Character
from companion.games.station.clash import Clash, ReactionWindow
from companion.games.station.contests import Duel, Roulette
from companion.games.station.deaths import DoctorsWindow, Fall, LastWords, WinCheck
from companion.games.station.effects import AnswerGroupQuestion, AskIfTrustworthy, Cups, EventOver, Happen, Resolve
from companion.games.station.eligibility import close_unusable_windows
from companion.games.station.events import Counted, DrawEvent, DrawOpening, EventWindow, Gather, Read, RollDie
from companion.games.station.final import DrawFinal, FoolsLuck, Strike, Unmask, Verdict
from companion.games.station.opening import SPARES, BeginIntroduction, DealCharacter, DealParty, Introduce, Wish
from companion.games.station.pack import Pack, Parties
from companion.games.station.play import Look, Pause, Play
from companion.games.station.poison import AntidoteWindow, DrawPoison
from companion.games.station.rounds import Discuss, NextRound, PassToken, Talk, VoteOnVoting
from companion.games.station.showing import TurnOver
from companion.games.station.succession import NameSuccessor
from companion.games.station.view import StationView, pieces, view
from companion.games.station.votes import Beat, Election, Late, NeedDM, OfferDoubleVote, Tally, Tie, VoteOver
from companion.games.station.world import STARS, WISH, Power, Traveller, World

AnyStep = (
    DealParty | Wish | DealCharacter | Look | BeginIntroduction | Introduce
    | NextRound | DrawPoison | AntidoteWindow | Talk | VoteOnVoting | Discuss | PassToken | NameSuccessor
    | DrawOpening | DrawEvent | Read | EventWindow | Gather | Counted | Happen | Cups | Resolve | EventOver
    | AskIfTrustworthy | AnswerGroupQuestion
    | OfferDoubleVote | Beat | Tally | Late | Tie | VoteOver | NeedDM | Election | Duel | Roulette
    | Acting | Aiming | TurnOver | Clash | ReactionWindow | DoctorsWindow | Fall | LastWords | WinCheck
    | DrawFinal | Unmask | FoolsLuck | Strike | Verdict | Pause | RollDie | Enlist | ConfirmShow
)  # fmt: skip
State = flow.State[World, AnyStep]


class LastStation(StepRules[Play, Pack]):
    play_type = Play

    def start(self, setup: Setup) -> State:
        seats = range(len(setup.players))
        row = self.pack.parties_for(len(seats))[0] if setup.layout is None else msgspec.convert(setup.layout, Parties)
        if len(row.cards) != len(seats):
            raise ValueError("There must be one party card for each player")
        stars, cardboard = STARS.chosen(setup.switches) == "in", "characters" in setup.ours
        world = World(
            [Traveller([Power()]) for _ in seats],
            setup.first,
            setup.switches,
            party_cards=row.cards,
            undealt_parties=[party.value for party in row.cards],
            undealt=[character.value for character in Character],
            events=[str(number) for number, card in enumerate(self.pack.events) if stars or not card.star],
            cardboard=cardboard,
        )
        return flow.opening(
            world,
            *map(DealParty, seats),
            *map(Wish, seats if world.ruling(WISH) == "yes" and not cardboard else ()),
            *map(DealCharacter, (*seats, *[None] * SPARES)),
            *map(Look, seats),
            BeginIntroduction(),
            NextRound(),
        )

    def changes(self, play: Play) -> Iterable[Change]:
        return adjust.changes(play)

    def prompts(self, state: State) -> Sequence[Prompt]:
        asked = super().prompts(state)
        return [*asked, *chances(self.play(state))] if asked else []

    def apply(self, state: State, answer: Answer) -> Sequence[Event]:
        events, play = super().apply(state, answer), self.play(state)
        close_unusable_windows(play)
        return [*events, *play.events]

    def take(self, play: Play, answer: Answer) -> None:
        if answer.values == (FORWARD,) and answer.seat is not None:
            step_forward(play, answer.seat)
        else:
            super().take(play, answer)

    def view(self, state: State, viewer: Seat | None) -> StationView:
        return view(self.play(state), viewer)

    def pieces(self, state: State) -> Mapping[str, Line]:
        return pieces(state.world)
