"""The crew's race to its doubloons, before the hull or the pirates give out."""

from collections.abc import Iterator, Sequence
from itertools import pairwise

from companion.engine.race import Chart, Moment, Position, Race, Runner
from companion.engine.words import say, who
from companion.games.tortuga.pack import Pack
from companion.games.tortuga.rules import State
from companion.games.tortuga.world import World

WON_DEARLY = "{ship} yields doubloon {count}, at a cost of {hp}\u00a0HP."
WON_FREELY = "{ship} yields doubloon {count} without a scratch."


def race(pack: Pack, steps: Sequence[Position[State]]) -> Race:
    worlds = [step.state.world for step in steps]
    gold = Runner([world.doubloons for world in worlds], name="Won", icon="star-four-points")
    hull = Runner([max(0, world.hull) for world in worlds], name="Hull", icon="sail-boat")
    pirates = [
        Runner([max(0, world.pirates[seat].health) for world in worlds if seat in world.aboard], seat)
        for seat in range(len(worlds[-1].pirates))
    ]
    charts = [Chart("Doubloons", [gold], worlds[-1].goal), Chart("Hit points", [*pirates, hull], style="strips")]
    return Race(charts, [*_boardings(worlds), *_knockouts(worlds), *_worst_damage(worlds)])


def _boardings(worlds: Sequence[World]) -> Iterator[Moment]:
    """Each doubloon, weighed by the wounds that it cost."""
    wounds = 0
    for step, (before, after) in enumerate(pairwise(worlds), 1):
        battle, count = before.battle, after.doubloons
        lost = sum(max(0, old.health - new.health) for old, new in zip(before.pirates, after.pirates, strict=True))
        wounds = wounds + lost if battle else 0
        if count > before.doubloons:
            template = WON_DEARLY if wounds else WON_FREELY if battle else "Doubloon {count} is won."
            weight = 100 if count >= after.goal else 20 if count == 1 else 3 + wounds / 2
            yield Moment(step, say(template, count=count, ship=battle.title if battle else "", hp=wounds), weight)
        elif battle and not after.battle and after.won is None:
            yield Moment(step, say("{ship} beats off the boarders.", ship=battle.title), 9)


def _knockouts(worlds: Sequence[World]) -> Iterator[Moment]:
    for step, (before, after) in enumerate(pairwise(worlds), 1):
        for seat in set(before.standing) & set(after.aboard) - set(after.standing):
            template = (
                "{who} is struck down in a boarding." if after.standing else "{who}, the last one standing, falls."
            )
            yield Moment(step, say(template, who=who(seat)), 100 if not after.standing else 6 - len(after.standing))


def _worst_damage(worlds: Sequence[World]) -> Iterator[Moment]:
    step, worst = min(enumerate(worlds), key=lambda pair: pair[1].hull)
    if worst.hull <= 0:
        yield Moment(step, say("The hull gives way."), 100)
    elif worst.hull <= worst.most_hull / 2:
        yield Moment(step, say("The hull is down to {hull} of {most}.", hull=worst.hull, most=worst.most_hull), 9)
