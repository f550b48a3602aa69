"""A round: poison, the DM's talk, the event, the vote and the passing of the token."""

from companion.engine.prompts import Choose, Countdown, Option, Prompt, seat_options
from companion.engine.words import say, who
from companion.games.station.cast import Character
from companion.games.station.deaths import ONE_ELIMINATED, SEVERAL_ELIMINATED, Fall
from companion.games.station.events import DrawEvent, DrawOpening
from companion.games.station.final import DrawFinal
from companion.games.station.perks import grant_face_up_perks
from companion.games.station.play import Play, Step
from companion.games.station.poison import AntidoteWindow, DrawPoison
from companion.games.station.succession import NAME_SUCCESSOR, NameSuccessor, get_successor_candidates
from companion.games.station.votes import NeedDM, vote
from companion.games.station.windows import Interruptible
from companion.games.station.world import TALK

DISCUSSION = 120
NUDGE_AFTER = 3


class NextRound(Step):
    """Lies at the bottom of the stack until the game is over."""

    def do(self, play: Play, *values: str) -> None:
        world = play.world
        play.then(self)
        world.event, world.vote, world.final = None, None, len(world.alive) == 2
        # An elimination can end the round in the same answer, so it stays on the screen into the next.
        world.rulings = [line for line in world.rulings if line.template in (ONE_ELIMINATED, SEVERAL_ELIMINATED)]
        if world.final:
            play.new_round("The last round")
            play.then(DrawFinal())
            return
        world.round += 1
        play.new_round("Round {number}", number=world.round)
        _wear_off(play)
        if world.round == 1:
            play.then(NeedDM(), DrawOpening(), PassToken())
        else:
            poison = (DrawPoison(world.clockwise(world.dm)), AntidoteWindow(), Fall())
            play.then(*poison, NeedDM(), Talk(), NeedDM(), DrawEvent(), VoteOnVoting(), PassToken())


def _wear_off(play: Play) -> None:
    for seat, traveller in enumerate(play.world.travellers):
        traveller.disabled = traveller.shielded = False
        for power in traveller.powers:
            power.spent = [use for use in power.spent if use != "stab"]
            if power.until is not None and power.until < play.world.round and not power.lost:
                power.lost = True
                if traveller.alive:
                    play.rule("What {who} borrowed is gone.", who=who(seat))
        if not traveller.has(Character.TRUSTWORTHY):
            traveller.doubled = False
        if traveller.has(Character.DOCTOR):
            play.cure(seat)


class Talk(Interruptible):
    def ask(self, play: Play) -> Prompt | None:
        if (chair := play.world.chair) is None:
            return None
        text = say("{who} has the floor", who=who(chair))
        return Countdown(
            key=f"talk {play.world.round}",
            seat=chair,
            text=text,
            speech=text,
            hint=say("Nobody else speaks unless the DM allows it."),
            seconds=int(play.world.ruling(TALK)),
            done=say("Done"),
        )

    def do(self, play: Play, *values: str) -> None:
        if play.world.chair is not None:
            play.world.rulings = []
            play.tell("The DM has spoken.")


class VoteOnVoting(Interruptible):
    def ask(self, play: Play) -> Prompt | None:
        world = play.world
        if world.vote is not None:
            return None
        quiet = world.quiet_rounds >= NUDGE_AFTER
        options = [Option("yes", say("We vote"), primary=True), Option("no", say("No vote"), "hand-back-left")]
        if get_successor_candidates(play):
            options.append(NAME_SUCCESSOR)
        return Choose(
            key="vote?",
            text=say("Hands up for a vote"),
            hint=say("{count} rounds without one. Time to act?", count=world.quiet_rounds)
            if quiet
            else say("It takes a majority. The DM may settle a tie."),
            options=tuple(options),
        )

    def do(self, play: Play, *values: str) -> None:
        world = play.world
        if values == (NAME_SUCCESSOR.id,):
            play.tell("{who} is choosing the next DM.", who=who(world.dm))
            play.then(NameSuccessor(), self)
        elif values == ("yes",) if values else world.vote:
            world.quiet_rounds = 0
            play.tell("There will be a vote.")
            play.then(Discuss())
        else:
            world.quiet_rounds += 1
            play.tell("There is no vote this round.")


class Discuss(Interruptible):
    def ask(self, play: Play) -> Prompt:
        hint = say("Anyone may speak, and walk about.")
        if get_successor_candidates(play) and play.world.next_dm is None and not play.silenced:
            hint = say("Anyone may speak. The DM's seat can name the next DM.")
        return Countdown(
            key=f"discuss {play.world.round}",
            text=say("Talk it over"),
            hint=hint,
            seconds=DISCUSSION,
            done=say("Vote now"),
        )

    def do(self, play: Play, *values: str) -> None:
        play.tell("The talking is over.")
        grant_face_up_perks(play)
        vote(play, "life", play.world.alive)


class PassToken(Interruptible):
    def ask(self, play: Play) -> Prompt | None:
        if (chair := play.world.chair) is None or play.world.next_dm is not None:
            return None
        text, options = say("{who}, pass the token", who=who(chair)), seat_options(play.world.others(chair))
        return Choose(key="token", seat=chair, text=text, hint=say("Tap the next DM."), options=options)

    def do(self, play: Play, *values: str) -> None:
        if values:
            play.crown(int(values[0]))
        elif play.world.next_dm is not None:
            play.crown(play.world.next_dm)
        else:
            play.then(NeedDM())
