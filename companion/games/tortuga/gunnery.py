"""The Gunner's volley at sea."""

from collections.abc import Sequence

from companion.engine.prompts import Option, Prompt, Roll
from companion.engine.words import say, who
from companion.games.tortuga.enemy import provoke
from companion.games.tortuga.mat import SIGHT
from companion.games.tortuga.orders import OfferBoarding, Order, list_boarding_options
from companion.games.tortuga.pack import CANNON_DIE
from companion.games.tortuga.play import Play, Step, make_asides
from companion.games.tortuga.world import Enemy, Role, World

HITS_TO_SINK = 3
VOLLEYS = {
    (False, False): "We miss ship {chip}.",
    (True, False): "We hit ship {chip}: {hull} in the hull.",
    (False, True): "We hit ship {chip}: {sails} in the sails.",
    (True, True): "We hit ship {chip}: {hull} in the hull, and {sails} in the sails.",
}


def in_sight(world: World) -> list[Enemy]:
    return [enemy for enemy in world.enemies if enemy.at.distance(world.at) <= SIGHT]


def aim(world: World) -> Enemy | None:
    """The Gunner's last target while it is in range; or else a ship that is firing on us, the nearest first."""
    return min(
        in_sight(world),
        key=lambda enemy: (enemy.chip != world.aim, enemy.mood != "hunting", enemy.at.distance(world.at)),
        default=None,
    )


class Fire(Step):
    """Throwing the dice is the order to fire. The Captain may order a boarding before it or after it."""

    def ask(self, play: Play) -> Prompt | None:
        world, seat = play.world, play.world.seat_of(Role.GUNNER)
        if (enemy := aim(world)) is None:
            return None
        others = [
            Option(f"aim/{each.chip}", say("Aim at ship {chip}", chip=each.chip), "crosshairs")
            for each in in_sight(world)
            if each is not enemy
        ]
        text = say("{who}, fire on ship {chip}?", who=who(seat), chip=enemy.chip)
        die_count = world.dice(Role.GUNNER)
        # A volley costs nothing if the ship is already hostile and cannot be sunk with its doubloon.
        is_volley_free = enemy.mood == "hunting" and enemy.hull + die_count < HITS_TO_SINK
        warning = say("Ship {chip} is hunting us, and we do not fire this round.", chip=enemy.chip)
        hold = Option("hold", say("Hold fire"), "hand-back-left", warning=warning if is_volley_free else None)
        boarding = list_boarding_options(world) if world.seat_of(Role.CAPTAIN) == seat else []
        return Roll(
            key="fire", seat=seat, text=text, die=CANNON_DIE, count=die_count, instead=(*boarding, hold, *others)
        )

    def also(self, play: Play) -> Sequence[Prompt]:
        """An aside has one option, so a choice between several ships is left to `OfferBoarding`."""
        captain, options = play.world.seat_of(Role.CAPTAIN), list_boarding_options(play.world)
        if captain == play.world.seat_of(Role.GUNNER) or len(options) != 1:
            return ()
        return make_asides([(captain, options[0])])

    def do(self, play: Play, *values: str) -> None:
        world, enemy, (order, _, chip) = play.world, aim(play.world), (*values, "")[0].partition("/")
        if order == "aim":
            world.aim = int(chip)
            play.tell("The guns swing to ship {chip}.", chip=chip)
            play.then(self)
        elif order == "board":
            play.then(Order(int(chip)))
        elif order == "hold":
            play.tell("The guns stay silent.")
            play.then(OfferBoarding())
        elif enemy:
            hull, sails = values.count("hull"), values.count("sails")
            world.aim, enemy.sails, enemy.hull = enemy.chip, enemy.sails + sails, enemy.hull + hull
            play.tell(VOLLEYS[bool(hull), bool(sails)], chip=enemy.chip, hull=hull, sails=sails)
            provoke(play, enemy)
            if enemy.hull >= HITS_TO_SINK:
                sink(play, enemy)
            play.then(OfferBoarding())


def sink(play: Play, enemy: Enemy) -> None:
    play.world.enemies.remove(enemy)
    play.world.cards += [enemy.card] * enemy.card.isdecimal()
    play.tell("Ship {chip} sinks. There is no doubloon for that.", chip=enemy.chip)
    play.keep_report()
