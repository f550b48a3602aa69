"""What the table may change at any time."""

from collections.abc import Iterator
from functools import partial

from companion.engine.adjusting import Change, at_once, offer, retiring, skipping
from companion.engine.prompts import Option
from companion.engine.words import Line, Seat, say, who
from companion.games.tortuga.gunnery import sink
from companion.games.tortuga.mat import HEADINGS, Hex, course
from companion.games.tortuga.pack import FLAG_DIE
from companion.games.tortuga.play import Play
from companion.games.tortuga.sailing import Sail
from companion.games.tortuga.spoils import win_doubloon
from companion.games.tortuga.world import MOST_DICE, MOST_HEALTH, Enemy, Role

MOODS = {"": "Leave it idle", "hunting": "It hunts us", "fleeing": "It flees"}


def changes(play: Play) -> Iterator[Change]:
    yield from _deck(play) if play.world.battle else _sea(play)
    yield from _crew(play)
    yield skipping("Game", play)
    yield from retiring(play, play.world.aboard, _retire)


def _up_or_down(name: str, now: int, least: int, most: int) -> list[Option]:
    return [Option(f"{name}/{by}", Line(f"{name} {by:+}")) for by in (-1, 1) if least <= now + by <= most]


def _nudges(play: Play, start: Hex) -> list[Option]:
    free = [heading for heading in HEADINGS if course(start, heading, 1, play.world.occupied)]
    return [
        Option(heading, say("To {place}", place=str(start.onward(heading))), f"heading:{heading}") for heading in free
    ]


def _sea(play: Play) -> Iterator[Change]:
    world = play.world

    def nudge(enemy: Enemy | None, heading: str) -> None:
        ship = enemy or world
        ship.at, ship.wake = ship.at.onward(heading), ()
        play.tell("Adjusted: a ship is at {place}.", place=str(ship.at))

    def change(enemy: Enemy, choice: str) -> None:
        what, _, value = choice.partition("/")
        if what == "Flag":
            enemy.flag = value
        elif what == "Mood":
            enemy.mood = value
        elif what == "Sail hits":
            enemy.sails += int(value)
        elif what == "Hull hits":
            enemy.hull += int(value)
        play.tell("Adjusted: ship {chip}.", chip=enemy.chip)
        if what == "sink":
            sink(play, enemy)

    def blow(wind: str) -> None:
        world.wind = wind
        play.tell("Adjusted: the wind blows towards {wind}.", wind=wind)

    def hull(choice: str) -> None:
        world.hull += int(choice.partition("/")[2])
        play.tell("Adjusted: the ship has {hull} HP.", hull=world.hull)

    def doubloon(choice: str) -> None:
        if choice.endswith("-1"):
            world.doubloons -= 1
            play.tell("Adjusted: we have {count} doubloons.", count=world.doubloons)
        else:
            win_doubloon(play)

    yield offer("Our ship", "ours", say("Move our ship a hex"), _nudges(play, world.at), partial(nudge, None))
    yield offer(
        "Our ship",
        "wind",
        say("Change the wind"),
        (Option(each, Line(each), f"heading:{each}") for each in HEADINGS),
        blow,
    )
    yield offer(
        "Our ship", "hull", say("Change the ship's HP"), _up_or_down("HP", world.hull, 1, world.most_hull), hull
    )
    if isinstance(play.top, Sail):
        yield offer(
            "Our ship",
            "doubloons",
            say("Change the doubloons"),
            _up_or_down("Doubloons", world.doubloons, 0, world.goal - 1),
            doubloon,
        )
    for enemy in world.enemies:
        yield offer(
            "Enemies",
            f"move:{enemy.chip}",
            say("Move ship {chip} a hex", chip=enemy.chip),
            _nudges(play, enemy.at),
            partial(nudge, enemy),
        )
        options = [
            *(Option(f"Flag/{flag}", Line(flag), icon) for flag, icon in FLAG_DIE.icons.items() if flag != enemy.flag),
            *(Option(f"Mood/{mood}", Line(label)) for mood, label in MOODS.items() if mood != enemy.mood),
            *_up_or_down("Sail hits", enemy.sails, 0, 9),
            *_up_or_down("Hull hits", enemy.hull, 0, 2),
            Option("sink", say("Sink it"), "sail-boat-sink"),
        ]
        yield offer(
            "Enemies", f"ship:{enemy.chip}", say("Change ship {chip}", chip=enemy.chip), options, partial(change, enemy)
        )


def _deck(play: Play) -> Iterator[Change]:
    def wound(number: int, choice: str) -> None:
        foe = play.battle.foes[number]
        foe.health += int(choice.partition("/")[2])
        play.tell("Adjusted: {foe} has {health} HP.", foe=foe.name, health=foe.health)

    def renew() -> None:
        play.battle.used = []
        play.tell("Adjusted: every power can be used again.")

    for number, foe in enumerate(play.battle.foes):
        yield offer(
            "Enemy crew",
            f"foe:{number}",
            say("Change {foe}", foe=foe.name),
            _up_or_down("HP", foe.health, 0, foe.most_health),
            partial(wound, number),
        )
    if play.battle.used:
        yield at_once("Crew", "powers", say("Give the powers back"), renew)


def _crew(play: Play) -> Iterator[Change]:
    def change(seat: Seat, choice: str) -> None:
        pirate, (what, by) = play.world.pirates[seat], choice.split("/")
        if what == "HP":
            pirate.health += int(by)
        elif what == "Most HP":
            pirate.most_health += int(by)
            pirate.health = min(pirate.health, pirate.most_health)
        elif what == "Combat dice":
            pirate.combat += int(by)
            pirate.unspent = max(0, pirate.unspent + int(by))
        else:
            pirate.roles[Role(what.split()[0])] += int(by)
        play.tell("Adjusted: {who}, {what} {by}.", who=who(seat), what=what, by=f"{int(by):+}")

    for seat in play.world.aboard:
        pirate = play.world.pirates[seat]
        options = [
            *_up_or_down("HP", pirate.health, 0 if play.world.battle else 1, pirate.most_health),
            *_up_or_down("Most HP", pirate.most_health, 1, MOST_HEALTH),
            *_up_or_down("Combat dice", pirate.combat, 1, MOST_DICE),
            *(
                option
                for role, dice in pirate.roles.items()
                for option in _up_or_down(f"{role} dice", dice, 1, MOST_DICE)
            ),
        ]
        yield offer("Crew", f"pirate:{seat}", say("Change {who}", who=who(seat)), options, partial(change, seat))


def _retire(play: Play, seat: Seat) -> None:
    world, pirate = play.world, play.world.pirates[seat]
    pirate.retired = True
    if not world.aboard:
        play.finish(False, "Nobody is left to sail the ship.")
        return
    heir = min(world.aboard, key=lambda each: len(world.pirates[each].roles))
    world.pirates[heir].roles |= pirate.roles
    pirate.roles = {}
    play.tell("{who} takes over their duties.", who=who(heir))
    play.steps[:] = [step for step in play.steps if getattr(step, "seat", None) != seat]
