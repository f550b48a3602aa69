"""An ability aimed at players: their window to react, and then what it does to each who has not stopped it."""

from companion.engine.prompts import CARDBOARD
from companion.engine.words import Line, Seat, say, who
from companion.games.station.contests import contest
from companion.games.station.deaths import DoctorsWindow, Fall, Fate, doom, resolve_defences
from companion.games.station.play import Pause, Play, Step
from companion.games.station.windows import Window
from companion.games.station.world import Power


class Clash(Step):
    """`power` is the place among the actor's powers of the one in use, and `text` is what they declared."""

    actor: Seat
    power: int
    ability: str
    text: Line
    targets: list[Seat]
    stopped: list[Seat] = []

    @property
    def attack_fate(self) -> Fate | None:
        """The fate of a victim, or None if the ability is not an attack."""
        return {"stab": Fate.BOWIE, "coup": Fate.COUP}.get(self.ability)

    def get_contestants(self, play: Play) -> list[Seat]:
        """Return the seats that would play if the ability, a contest, were resolved now."""
        excluded = (self.actor, *self.stopped, *play.guarded)
        return [self.actor, *(seat for seat in self.targets if seat not in excluded and play.world[seat].alive)]

    def character(self, play: Play) -> str:
        return play.world[self.actor].powers[self.power].character

    def do(self, play: Play, *values: str) -> None:
        if self.ability == "contest":
            contest(play, self.get_contestants(play))
        else:
            for seat in self.targets:
                if seat not in self.stopped and (play.world[seat].alive or self.ability == "inform"):
                    self._hit(play, seat)
        resolve_defences(play)

    def _hit(self, play: Play, target: Seat) -> None:
        match self.ability:
            case _ if self.attack_fate:
                doom(play, target, self.attack_fate, self.actor)
            case "poison" | "last poison":
                play.poison(target)
            case "cure":
                play.cure(target)
            case "disable":
                play.disable(target)
            case "ask" | "inform" if target != self.actor:
                play.ask_side(self.actor, target)
            case "copy" if target != self.actor:
                self._copy(play, target)
            case "stand in" if play.world.event and target != self.actor:
                play.world.event.stand_ins.setdefault(self.actor, target)
                play.rule("{other} takes {who}'s place in the event.", other=who(target), who=who(self.actor))

    def _copy(self, play: Play, target: Seat) -> None:
        world, card, pair = play.world, play.world[target].card, {"who": who(self.actor), "other": who(target)}
        for power in world[target].powers:
            if not power.lost:
                world[self.actor].powers.append(Power(power.character, power.shown, until=world.round + 1))
        play.rule("{who} has {other}'s abilities for this round and the next.", **pair)
        if card.character == CARDBOARD:
            play.then(
                Pause(
                    say("{who}, show your card", who=who(target)), say("{other} shows {who} their character.", **pair)
                )
            )
        elif not card.shown:
            play.confide(self.actor, say("{who} is the {character}.", who=who(target), character=card.character))


class ReactionWindow(Window):
    moment = "reaction"

    def seats(self, play: Play) -> list[Seat]:
        clash = play.nearest(Clash)
        return [seat for seat in clash.targets if seat != clash.actor and play.world[seat].alive]

    def question(self, play: Play) -> Line:
        waiting = self.waiting(play)
        return say("Any answer, {who}?", who=who(*waiting)) if len(waiting) < 3 else say("Any answer to that?")


def declare(play: Play, clash: Clash) -> None:
    play.then(ReactionWindow(), clash, DoctorsWindow(), Fall())
