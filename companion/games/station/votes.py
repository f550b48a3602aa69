"""Votes by pointing: the count of three, the result, late voters and ties."""

from companion.engine.prompts import Choose, Countdown, Option, Prompt, seat_options
from companion.engine.words import Line, Seat, say, who
from companion.games.station.contests import CUBES, Stake, award, build_award_options, contest, is_prize
from companion.games.station.deaths import Fall, Fate, doom
from companion.games.station.picks import build_seat_options
from companion.games.station.play import Play, Step
from companion.games.station.windows import Interruptible

BEATS = (("Hands up.", 2.5), ("One.", 1.0), ("Two.", 1.0), ("Three. Point!", 1.5))
QUESTIONS = {"life": "Who has the most votes?", "token": "Who is voted DM?", "event": "Who has the most votes?"}


def vote(play: Play, stake: Stake, among: list[Seat]) -> None:
    offers = [OfferDoubleVote(seat, stake) for seat in play.world.alive if play.world[seat].doubled]
    play.then(*offers, *map(Beat, range(len(BEATS))), Tally(stake, among), VoteOver(stake), Fall())


class OfferDoubleVote(Step):
    """Before the count, a Trustworthy who has declared two votes chooses whether they are for this vote."""

    seat: Seat
    stake: Stake

    def ask(self, play: Play) -> Prompt | None:
        traveller = play.world[self.seat]
        if not traveller.alive or traveller.disabled or play.silenced:
            return None
        if self.stake == "life" and traveller.is_voting_twice:
            return None
        hints = {"life": "This vote eliminates a player.", "token": "This vote elects the DM."}
        return Choose(
            key="double vote",
            seat=self.seat,
            text=say("{who}, vote twice now?", who=who(self.seat)),
            hint=Line(hints.get(self.stake, "This is the event's vote.")),
            options=(
                Option("use", say("{who}: Vote twice now", who=who(self.seat)), "handshake"),
                Option("keep", say("Keep for later"), "clock"),
            ),
        )

    def do(self, play: Play, *values: str) -> None:
        if not values:
            return
        play.world[self.seat].is_vote_unchosen = values == ("keep",)
        if values == ("keep",):
            play.tell("{who} keeps the two votes for later.", who=who(self.seat))
        else:
            play.rule("{who} votes twice in this vote.", who=who(self.seat))


class Beat(Step):
    number: int

    def ask(self, play: Play) -> Prompt:
        words, seconds = BEATS[self.number]
        hint = say("Everyone must point, on three.")
        return Countdown(key="count", text=Line(words), hint=hint, speech=Line(words), seconds=seconds)

    def do(self, play: Play, *values: str) -> None:
        if self.number == len(BEATS) - 1:
            play.tell("Everyone points.")


class Tally(Step):
    """Pointing stays at the table: only the most-voted seats are entered, and anyone who was late."""

    stake: Stake
    among: list[Seat]
    top: list[Seat] = []
    revote: bool = False

    def ask(self, play: Play) -> Prompt | None:
        candidates = self._candidates(play)
        if not candidates:
            return None
        top, options = (
            self._top(play),
            [*seat_options(candidates), Option("late", say("Someone was late"), "clock-alert")],
        )
        if len(top) > 1:
            options.append(Option("tie", say("It is a tie"), primary=True))
        elif top:
            final = self.stake == "life"
            options.append(Option("confirm", say("Hold to confirm" if final else "Confirm"), primary=True, hold=final))
        hint = say("Tap any who tie, or tap again to clear.") if top else say("Tap their seat.")
        if not top and (twice := [seat for seat in play.world.alive if play.world[seat].is_voting_twice]):
            hint = say("Tap their seat. {who} votes twice.", who=who(*twice))
        return Choose(key="tally", text=Line(QUESTIONS[self.stake]), hint=hint, options=tuple(options))

    def do(self, play: Play, *values: str) -> None:
        match values[0] if values else None:
            case None:
                play.rule("Nobody can be voted for.")
            case "late":
                play.tell("Someone voted late.")
                play.then(Late(), self)
            case "confirm":
                (seat,) = self._top(play)
                play.tell("The vote falls on {who}.", who=who(seat))
                award(play, self.stake, seat, Fate.VOTE)
                play.nearest(Fall).confirmed = self.stake == "life"
            case "tie":
                play.tell("{who} are tied.", who=who(*self._top(play)))
                play.then(Tie(self.stake, self._top(play), self.revote))
            case seat:
                self.top = sorted({*self.top} ^ {int(seat)})
                play.tell("{who} is marked." if int(seat) in self.top else "{who} is cleared.", who=who(int(seat)))
                play.then(self)

    def _candidates(self, play: Play) -> list[Seat]:
        def safe(seat: Seat) -> bool:
            traveller = play.world[seat]
            is_immune = traveller.is_voting_twice and not is_prize(play, self.stake)
            return is_immune or (traveller.shielded and self.stake == "life")

        return [seat for seat in play.world.alive if seat in self.among and not safe(seat)]

    def _top(self, play: Play) -> list[Seat]:
        return [seat for seat in self._candidates(play) if seat in self.top]


class Late(Step):
    """People judge who was late, since a slow screen must never kill."""

    def ask(self, play: Play) -> Prompt:
        late = play.nearest(Fall).seats(play)
        options = (
            *build_seat_options(
                (seat for seat in play.world.alive if seat not in late),
                lambda seat: say("Eliminate {who} for voting late?", who=who(seat)),
            ),
            Option("nobody", say("Nobody"), "close"),
        )
        return Choose(
            key="late", text=say("Who voted late?"), hint=say("They fall too, and their vote is void."), options=options
        )

    def do(self, play: Play, *values: str) -> None:
        if values and values != ("nobody",):
            doom(play, int(values[0]), Fate.LATE)
            play.rule("{who} voted late, and will be eliminated.", who=who(int(values[0])))
        else:
            play.tell("Nobody was late after all.")


class Tie(Step):
    """The DM may settle it; otherwise a duel or roulette does, once no more than six are tied."""

    stake: Stake
    seats: list[Seat]
    revoted: bool = False

    def ask(self, play: Play) -> Prompt | None:
        tied, chair = self._tied(play), play.world.chair
        if len(tied) < 2:
            return None
        if self._must_cut(play):
            return Choose(
                key="cut",
                seat=chair,
                text=say("Let one go free"),
                hint=say("Roulette takes six at most."),
                options=seat_options(tied),
            )
        onward = Option(
            "onward",
            say("Duel" if len(tied) == 2 else "Roulette" if len(tied) <= CUBES else "Vote again"),
            "sword-cross",
            primary=chair is None,
        )
        if chair is None:
            return Choose(key="tie", text=say("A tie, and no DM"), options=(onward,))
        hint = say("Tap the one you choose, or leave it to them.")
        return Choose(
            key="tie",
            seat=chair,
            text=say("{who}, settle the tie?", who=who(chair)),
            hint=hint,
            options=(*build_award_options(play, self.stake, tied), onward),
        )

    def do(self, play: Play, *values: str) -> None:
        tied = self._tied(play)
        if not values:
            for seat in tied:
                award(play, self.stake, seat, Fate.VOTE)
        elif self._must_cut(play):
            play.tell("{who} goes free.", who=who(int(values[0])))
            play.then(Tie(self.stake, [seat for seat in tied if str(seat) != values[0]], revoted=True))
        elif values != ("onward",):
            play.rule("The DM settles the tie on {who}.", who=who(int(values[0])))
            award(play, self.stake, int(values[0]), Fate.VOTE)
        elif len(tied) > CUBES:
            play.rule("More than six are tied, so everyone votes again among them.")
            play.then(*map(Beat, range(len(BEATS))), Tally(self.stake, tied, revote=True))
        else:
            play.rule("The tie goes to a duel." if len(tied) == 2 else "The tie goes to Russian roulette.")
            contest(play, tied, self.stake)

    def _must_cut(self, play: Play) -> bool:
        return self.revoted and len(self._tied(play)) > CUBES

    def _tied(self, play: Play) -> list[Seat]:
        return [seat for seat in self.seats if play.world[seat].alive]


class VoteOver(Step):
    stake: Stake

    def do(self, play: Play, *values: str) -> None:
        for traveller in play.world.travellers:
            if traveller.is_voting_twice:
                traveller.doubled = False


class NeedDM(Step):
    """A fallen DM is replaced by the successor whom they named, or else by a vote."""

    voted: bool = False

    def do(self, play: Play, *values: str) -> None:
        if play.world.chair is not None:
            return
        if play.world.next_dm is not None:
            play.crown(play.world.next_dm)
        elif self.voted:
            # The vote was skipped, or its winner was late and fell too.
            play.crown(play.world.clockwise(play.world.dm)[0])
        else:
            play.rule("The DM has fallen, so the table votes for the next.")
            play.then(Election(), NeedDM(voted=True))


class Election(Interruptible):
    def ask(self, play: Play) -> Prompt:
        options = (Option("count", say("Count to three"), primary=True),)
        return Choose(
            key="election", text=say("Vote for a new DM"), hint=say("On three, point at your choice."), options=options
        )

    def do(self, play: Play, *values: str) -> None:
        play.tell("The table votes for a DM.")
        vote(play, "token", play.world.alive)
