"""The enemy at sea: how each flag takes an attack, where its ships go, and their guns. Their moves are house rules."""

from companion.engine.prompts import Draw, Prompt
from companion.engine.words import say
from companion.games.tortuga.mat import EDGE, HEADINGS, HEXES, SIGHT, Hex, course, wind_bonus
from companion.games.tortuga.pack import CANNON_DIE
from companion.games.tortuga.play import Play, Step, one_button
from companion.games.tortuga.world import CHIPS, Enemy, World

SPEED = 4


def provoke(play: Play, enemy: Enemy) -> None:
    """Firing on a ship, even a miss, or boarding it, is an attack."""
    mood, was = "fleeing" if enemy.flag == "Spain" else "hunting", enemy.mood
    enemy.mood = mood
    if mood != was:
        play.tell("Ship {chip} runs for it." if mood == "fleeing" else "Ship {chip} will fight.", chip=enemy.chip)
    others = [other for other in play.world.enemies if other is not enemy]
    if enemy.flag == "England" and not enemy.helping and others:
        helper = min(others, key=lambda other: (other.at.distance(enemy.at), other.chip))
        enemy.helping = helper.helping = True
        helper.mood = "hunting"
        play.tell("The English signal for help, and ship {chip} answers.", chip=helper.chip)


def best_course(world: World, enemy: Enemy) -> tuple[str, list[Hex]]:
    """As near as it can get, or as far; then the shortest move, then the first heading clockwise from north."""
    sign, moves = -1 if enemy.mood == "fleeing" else 1, [("", list[Hex]())]
    for heading in HEADINGS:
        speed = SPEED + wind_bonus(world.wind, heading) - enemy.sails
        places = course(enemy.at, heading, speed, world.occupied)
        moves += [(heading, places[:length]) for length in range(1, len(places) + 1)]
    return min(moves, key=lambda move: (sign * [enemy.at, *move[1]][-1].distance(world.at), len(move[1])))


def ships_lacking(world: World) -> int:
    return min(CHIPS, world.goal - world.doubloons) - len(world.enemies)


class EnemysTurn(Step):
    def do(self, play: Play, *values: str) -> None:
        world = play.world
        for enemy in world.enemies:
            heading, places = best_course(world, enemy) if enemy.mood else ("", [])
            enemy.wake = (enemy.at, *places) if places else ()
            if places:
                enemy.at = places[-1]
                play.tell(
                    "Ship {chip}: {count} {heading}, to {place}.",
                    chip=enemy.chip,
                    count=len(places),
                    heading=heading,
                    place=str(enemy.at),
                )
                play.keep_report()
        if any(enemy.wake for enemy in world.enemies) or _gunners(world) or ships_lacking(world) > 0:
            play.then(MoveChips())


def _gunners(world: World) -> list[Enemy]:
    return [enemy for enemy in world.enemies if enemy.mood == "hunting" and enemy.at.distance(world.at) <= SIGHT]


class MoveChips(Step):
    """Its tap also leaves time to correct the crew's dice before any of the enemy's is rolled."""

    def ask(self, play: Play) -> Prompt:
        label = "Let them fire" if _gunners(play.world) else "Go on"
        moved = any(enemy.wake for enemy in play.world.enemies)
        hint = say("Move their chips (house rules)." if moved else "No chip moves (house rules).")
        return one_button("enemy", say("The enemy's turn"), label, hint)

    def do(self, play: Play, *values: str) -> None:
        play.world.enemy_reports.clear()
        play.tell("The enemy has moved.")
        play.then(*(EnemyFires(enemy.chip) for enemy in _gunners(play.world)), Sighting())


class EnemyFires(Step):
    chip: int

    def ask(self, play: Play) -> Prompt:
        return Draw(key="guns", text=say("The enemy fires"), deck="enemy cannon", pile=CANNON_DIE.faces)

    def do(self, play: Play, *values: str) -> None:
        world, (face,) = play.world, values
        world.hull, world.holed = world.hull - (face == "hull"), world.holed + (face == "hull")
        world.fouled += face == "sails"
        told = {
            "hull": "Ship {chip} holes our hull.",
            "sails": "Ship {chip} tears our sails.",
            "water": "Ship {chip} misses.",
        }
        play.reveal(told[face], chip=self.chip)
        play.keep_report()
        if world.hull <= 0:
            play.finish(False, "Our ship goes down with all hands.")


class Sighting(Step):
    """A new ship comes over the horizon for each that is gone, while there are doubloons left for them to carry."""

    def ask(self, play: Play) -> Prompt | None:
        world = play.world
        if ships_lacking(world) <= 0:
            return None
        far = tuple(str(place) for place in EDGE if place.distance(world.at) > SIGHT and place not in world.occupied)
        return Draw(key="sighting", text=say("A sail!"), deck="horizon", pile=far)

    def do(self, play: Play, *values: str) -> None:
        if values:
            chip = next(chip for chip in range(1, CHIPS + 1) if play.world.enemy(chip) is None)
            play.world.enemies.append(Enemy(chip, HEXES[values[0]]))
            play.world.enemies.sort(key=lambda enemy: enemy.chip)
            play.reveal("Put ship {chip} on {place}.", chip=chip, place=values[0])
            play.keep_report()
            play.then(self)
