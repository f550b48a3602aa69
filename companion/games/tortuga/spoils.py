"""After a boarding: the doubloon, the upgrades, and back to sea."""

from companion.engine.prompts import Choose, Option, Prompt
from companion.engine.words import Line, Seat, say, who
from companion.games.tortuga.enemy import EnemysTurn, Sighting
from companion.games.tortuga.play import Play, Step, difficulty, one_button
from companion.games.tortuga.world import MOST_DICE, MOST_HEALTH, STARTS, WOUNDS, Role


def win_doubloon(play: Play) -> None:
    world = play.world
    world.doubloons += 1
    play.ring("Doubloon {count} of {goal} is ours.", count=world.doubloons, goal=world.goal)
    if world.doubloons >= world.goal:
        play.finish(True, "Tortuga's Treasure is ours!")
    else:
        play.then(*map(Upgrade, world.aboard))


def leave(play: Play, beaten: bool = False) -> None:
    """Lent dice go home with the battle, and the next Sea phase has a new wind and all its repair dice.

    A retreat brings no rest and no dice back, and the enemy has a turn.
    """
    world = play.world
    world.battle, world.wake = None, ()
    if not beaten:
        world.wind, world.repairs = "", 0
    rest = {"some": difficulty(play.pack, world.switches).rest, "all": MOST_HEALTH, "none": 0}[world.ruling(WOUNDS)]
    _recover_health(play, 0 if beaten else rest)
    play.cut_short()
    play.then(Sighting(), LayOut(), *[EnemysTurn()] * beaten)


def _recover_health(play: Play, max_recovery: int) -> None:
    """Give each pirate up to `max_recovery` HP, leaving none below 1, and report each amount recovered."""
    seats_by_recovery: dict[int, list[Seat]] = {}
    for seat, pirate in enumerate(play.world.pirates):
        old_health, pirate.health = pirate.health, max(1, min(pirate.most_health, pirate.health + max_recovery))
        if pirate.health > old_health and not pirate.retired:
            seats_by_recovery.setdefault(pirate.health - old_health, []).append(seat)
    for recovery, seats in seats_by_recovery.items():
        template = "{who} recovers {count}\xa0HP." if len(seats) == 1 else "{who} recover {count}\xa0HP."
        play.tell(template, who=who(*seats), count=recovery)


class LayOut(Step):
    def ask(self, play: Play) -> Prompt:
        hint = say("Sea side up, with our ship on {place}.", place=str(play.world.at))
        return one_button("lay out", say("Lay out the sea as shown"), "Ready", hint)

    def do(self, play: Play, *values: str) -> None:
        play.world.enemy_reports.clear()
        play.tell("The sea is laid out.")


class Upgrade(Step):
    seat: Seat

    def ask(self, play: Play) -> Prompt | None:
        pirate = play.world.pirates[self.seat]
        options = [
            *[Option("health", say("+1 HP"), "heart-plus")] * (pirate.most_health < MOST_HEALTH),
            *[Option("combat", say("+1 combat die"), "sword")] * (pirate.combat < MOST_DICE),
            *(
                Option(role.value, Line(f"+1 {STARTS[role].die} die"), "dice-5")
                for role, dice in pirate.roles.items()
                if dice < MOST_DICE
            ),
        ]
        text = say("{who}, take an upgrade", who=who(self.seat))
        return (
            Choose(key="upgrade", seat=self.seat, text=text, options=tuple(options))
            if options and not pirate.retired
            else None
        )

    def do(self, play: Play, *values: str) -> None:
        pirate, me = play.world.pirates[self.seat], who(self.seat)
        if values == ("health",):
            pirate.health, pirate.most_health = pirate.health + 1, pirate.most_health + 1
            play.tell("{who} has {count} HP.", who=me, count=pirate.most_health)
        elif values == ("combat",):
            pirate.combat += 1
            play.tell("{who} has {count} combat dice.", who=me, count=pirate.combat)
        elif values:
            pirate.roles[role := Role(values[0])] += 1
            play.tell("{who} has {count} {die} dice.", who=me, count=pirate.roles[role], die=STARTS[role].die)
