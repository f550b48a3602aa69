"""The last event, when one of each side is left."""

from companion.engine.prompts import Choose, Draw, Option, Prompt
from companion.engine.words import Seat, say, who
from companion.games.station.cast import ALLIES, MERCENARIES, Character, Party
from companion.games.station.contests import contest
from companion.games.station.deaths import Fall, Fate, doom, resolve_defences
from companion.games.station.events import READ
from companion.games.station.play import FINAL, Play, Step
from companion.games.station.showing import TurnOver
from companion.games.station.windows import Interruptible
from companion.games.station.world import Happening


class DrawFinal(Step):
    def ask(self, play: Play) -> Prompt:
        return Draw(key="event", text=say("Read the last event"), deck="events", pile=(FINAL,), outcomes=(READ,))

    def do(self, play: Play, *values: str) -> None:
        play.world.event = Happening(values[0])
        play.tell("Only two are left.")
        play.then(Unmask())


class Unmask(Interruptible):
    def ask(self, play: Play) -> Prompt:
        options = (Option("unmask", say("Hold to reveal both"), primary=True, hold=True),)
        return Choose(
            key="unmask",
            text=say("The last two"),
            hint=say("Both cards turn over. A duel may follow."),
            options=options,
        )

    def do(self, play: Play, *values: str) -> None:
        world = play.world
        play.tell("The last two show their characters.")
        hidden = [
            TurnOver(seat, number)
            for seat in world.alive
            for number, power in enumerate(world[seat].powers)
            if not power.shown and not (number and power.lost)
        ]
        play.then(*hidden, FoolsLuck(), *(Strike(step.seat) for step in hidden if not step.power), Verdict())


class FoolsLuck(Step):
    def do(self, play: Play, *values: str) -> None:
        fools = [play.world[seat] for seat in play.world.alive if play.world[seat].has(Character.FOOL)]
        if fools:
            # The real Fool beats a copy.
            team = max(fools, key=lambda fool: fool.card.character == Character.FOOL).party.team
            play.finish(team, f"The Fool is alive at the end, and so the {team} win!")


class Strike(Step):
    """An Uzbek who was face down until now may attack."""

    seat: Seat

    def ask(self, play: Play) -> Prompt | None:
        if not play.world[self.seat].has(Character.UZBEK):
            return None
        warning = say("Hold back? You will have no other chance to strike.")
        strike_warning = say("{who}: attack {target}?", who=who(self.seat), target=who(*play.world.others(self.seat)))
        options = (
            Option("strike", say("{who}: Strike", who=who(self.seat)), primary=True, warning=strike_warning),
            Option("spare", say("Hold back"), "hand-back-left", warning=warning),
        )
        hint = say("An Uzbek unseen until now may attack.")
        return Choose(
            key="strike",
            seat=self.seat,
            text=say("{who}, will you strike?", who=who(self.seat)),
            hint=hint,
            options=options,
        )

    def do(self, play: Play, *values: str) -> None:
        if values == ("strike",):
            (other,) = play.world.others(self.seat)
            play.rule("The Uzbek strikes {who}.", who=who(other))
            play.then(Fall())
            doom(play, other, Fate.UZBEK, self.seat)
            resolve_defences(play)
        elif values:
            play.tell("{who} holds back.", who=who(self.seat))


class Verdict(Step):
    """A cardboard card has its own conditions; the house card favours a special or hidden mercenary, or else a duel."""

    def ask(self, play: Play) -> Prompt | None:
        if play.world.event and play.world.event.card == FINAL:
            return None
        options = tuple(Option(team, say("Hold: the {team}", team=team), hold=True) for team in (ALLIES, MERCENARIES))
        return Choose(
            key="verdict", text=say("Who wins?"), hint=say("Say your parties, and follow the card."), options=options
        )

    def do(self, play: Play, *values: str) -> None:
        world = play.world
        party = next((world[seat].party for seat in world.alive if world[seat].party is not Party.ALLY), Party.NORMAL)
        if values:
            play.finish(values[0], f"By the last card, the {values[0]} win!")
        elif party is Party.NORMAL:
            play.reveal("The last card names no winner, so they duel.")
            world.rulings = [play.events[-1].text]
            play.then(Fall())
            contest(play, world.alive)
        else:
            play.finish(MERCENARIES, f"The {party} has reached the last two. The mercenaries win!")
