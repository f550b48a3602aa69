"""Attacking, repairing and three-for-one."""

from itertools import combinations

from companion.engine.prompts import NEVER_MIND, Choose, Option, Prompt, Roll
from companion.engine.words import Line, Seat, listed, say, who
from companion.games.rum.harm import DAMAGE_OPTIONS, hit
from companion.games.rum.play import EACH_TURN, Play, Step
from companion.games.rum.world import Damage

ACTION_ICONS = {"sail": "sail-boat", "attack": "bomb", "repair": "hammer-wrench", "gain": "circle-multiple"}


def powder(play: Play) -> int:
    return 0 if play.trait(play.seat, "powder") > 0 else 1


def is_worth_hitting(play: Play, seat: Seat) -> bool:
    """Return whether a hit can harm `seat`, or might count towards a Bounty."""
    return play.can_take_damage(seat) or bool(play.ship.bounties)


def shots(play: Play) -> dict[Seat, int]:
    """The ships that can be fired at now, and the attack actions that each would take."""
    return find_targets(play) if play.ship.doubloons >= powder(play) else {}


def find_targets(play: Play) -> dict[Seat, int]:
    """Return what `shots` would if the ship could pay for the powder."""
    world = play.world
    if not play.has("attack") or Damage.CANNONS in play.ship.damage:
        return {}
    further = play.trait(play.seat, "range")
    costs = {seat: max(1, far - further) for seat, far in world.in_the_open(play.seat).items()}
    return {
        seat: cost
        for seat, cost in costs.items()
        if seat not in world.turn.shot_at and play.has("attack", cost) and is_worth_hitting(play, seat)
    }


class Aim(Step):
    def ask(self, play: Play) -> Prompt | None:
        if len(targets := shots(play)) < 2:
            return None
        text, hint = say("{who}, fire at whom?", who=who(play.seat)), say("A tag shows the attacks it takes.")
        return Choose(
            key="aim", seat=play.seat, text=text, hint=hint, options=(*play.ship_options(targets), NEVER_MIND)
        )

    def do(self, play: Play, *values: str) -> None:
        targets = shots(play)
        if values == (NEVER_MIND.id,) or not targets:
            play.tell("{who} holds fire.", who=who(play.seat))
            return
        target = int(values[0]) if values else next(iter(targets))
        play.allow("attack", -targets[target])
        play.pay(powder(play))
        play.did("shots")
        play.world.turn.shot_at.append(target)
        template = "{who} pays a doubloon and fires at {target}." if powder(play) else "{who} fires at {target}."
        play.tell(template, who=who(play.seat), target=play.name(target))
        play.then(Fire(target))


class Fire(Step):
    target: Seat

    def ask(self, play: Play) -> Prompt:
        return Roll(key="fire", seat=play.seat, text=say("{who}, roll to hit", who=who(play.seat)), die=play.pack.die)

    def do(self, play: Play, *values: str) -> None:
        if count := int(values[0]):
            play.tell(
                "{who} rolls {count}: a hit on {target}.",
                who=who(play.seat),
                count=count,
                target=play.name(self.target),
            )
            hit(play, self.target, count)
        else:
            play.tell("{who} rolls a miss.", who=who(play.seat))


class Repair(Step):
    def ask(self, play: Play) -> Prompt | None:
        options = tuple(option for kind, option in DAMAGE_OPTIONS.items() if kind in play.ship.damage)
        text = say("{who}, repair what?", who=who(play.seat))
        return (
            Choose(key="repair", seat=play.seat, text=text, options=(*options, NEVER_MIND))
            if len(options) > 1
            else None
        )

    def do(self, play: Play, *values: str) -> None:
        if values == (NEVER_MIND.id,) or not play.ship.damage:
            play.tell("{who} repairs nothing.", who=who(play.seat))
            return
        kind = Damage(values[0]) if values else play.ship.damage[0]
        play.ship.damage.remove(kind)
        play.allow("repair", -1)
        play.did("repaired")
        play.tell("{who} repairs “{kind}”.", who=who(play.seat), kind=kind.value)
        if kind is Damage.HULL and kind not in play.ship.damage:
            play.pocket()


def unused(play: Play) -> list[str]:
    turn = play.world.turn
    gains = turn.gains if not turn.pocketed or sum(turn.gains) <= play.ship.doubloons else []
    return [
        *(action for action in EACH_TURN for _ in range(turn.actions.get(action, 0))),
        *(f"gain {n}" for n in gains),
    ]


class Exchange(Step):
    """Three unused actions, `given`, for one of any kind."""

    given: str = ""

    def ask(self, play: Play) -> Prompt | None:
        threes = self._threes(play)
        if self.given in threes or len(threes) == 1:
            options = tuple(
                Option(action, Line(action.capitalize()), icon)
                for action, icon in ACTION_ICONS.items()
                if action != "gain" or Damage.HULL not in play.ship.damage
            )
            hint = say(
                "You give up {given}.", given=listed((self.given if self.given in threes else threes[0]).split("/"))
            )
            return Choose(
                key="get", seat=play.seat, text=say("Take which action?"), hint=hint, options=(*options, NEVER_MIND)
            )
        options = tuple(Option(three, say("{given}", given=listed(three.split("/")).capitalize())) for three in threes)
        return (
            Choose(key="give", seat=play.seat, text=say("Give up which three?"), options=(*options, NEVER_MIND))
            if threes
            else None
        )

    def do(self, play: Play, *values: str) -> None:
        turn, threes = play.world.turn, self._threes(play)
        if values in ((), (NEVER_MIND.id,)):
            play.tell("{who} exchanges nothing.", who=who(play.seat))
        elif values[0] in threes:
            play.tell("{who} picks three actions.", who=who(play.seat))
            play.then(Exchange(values[0]))
        else:
            for action in (self.given if self.given in threes else threes[0]).split("/"):
                kind, _, size = action.partition(" ")
                if size:
                    turn.gains.remove(int(size))
                    play.ship.doubloons -= int(size) * turn.pocketed
                else:
                    play.allow(kind, -1)
            play.tell("{who} exchanges three actions for one {action}.", who=who(play.seat), action=values[0])
            play.gain(play.seat, 1) if values == ("gain",) else play.allow(values[0], 1)

    def _threes(self, play: Play) -> list[str]:
        return list(dict.fromkeys("/".join(three) for three in combinations(unused(play), 3)))
