"""The race for treasure, with the values that were secret while it ran."""

from collections.abc import Iterator, Sequence

from companion.engine.prompts import CARDBOARD
from companion.engine.race import Chart, Moment, Position, Race, Runner, swings
from companion.engine.words import say, who
from companion.games.skies.pack import Pack
from companion.games.skies.rules import State
from companion.games.skies.world import Ship, World

BANKED = {
    "": "{who} banks treasure worth {value}.",
    "level": "{who} banks treasure worth {value} and draws level.",
    "lead": "{who} banks treasure worth {value} and takes the lead.",
    "last lead": "{who} banks treasure worth {value} and leads from here on.",
}


def race(pack: Pack, steps: Sequence[Position[State]]) -> Race:
    worlds = [step.state.world for step in steps]
    runners = [
        Runner([_worth(pack, world.ships[seat], last) for world in worlds if seat in world.flying], seat)
        for seat, last in enumerate(worlds[-1].ships)
    ]
    moments = [
        Moment(swing.step, say(BANKED[swing.brings], who=who(swing.seat), value=swing.change), swing.weight)
        for swing in swings(runners)
        if swing.change > 0 and (swing.brings or worlds[swing.step].finisher == worlds[swing.step - 1].finisher)
    ]
    return Race([Chart("Treasure banked", runners)], [*moments, *_ending(pack, worlds)])


def _worth(pack: Pack, ship: Ship, last: Ship) -> int:
    """A bank's worth, by what its cards showed at the end. Cardboard that was never turned over counts for nothing."""
    shown = dict(enumerate(zip(last.bank, last.shown, strict=False)))
    worth = 0
    for place, card in enumerate(ship.bank):
        if place in shown and shown[place][0] == card:
            worth += shown[place][1]
        elif card != CARDBOARD:
            worth += pack.treasure(card).value
    return worth


def _ending(pack: Pack, worlds: Sequence[World]) -> Iterator[Moment]:
    last = worlds[-1]
    if last.finisher is not None:
        step = next(step for step, world in enumerate(worlds) if world.finisher == last.finisher)
        yield Moment(step, say("{who} has three treasures, and the last turns begin.", who=who(last.finisher)), 50)
    landed = next((step for step, world in enumerate(worlds) if world.ended), len(worlds)) - 1
    best = max(sum(last.ships[seat].shown) for seat in last.flying)
    for seat in last.flying:
        ship = last.ships[seat]
        if ship.hold and ship.hold != CARDBOARD:
            value, total = pack.treasure(ship.hold).value, sum(ship.shown)
            if total < best < total + value:
                template = "{who} is still carrying treasure worth {value}, which would have won."
                yield Moment(landed, say(template, who=who(seat), value=value), 40)
