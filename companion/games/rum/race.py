"""The race to ten Loot."""

from collections.abc import Iterator, Sequence

from companion.engine.race import Chart, Moment, Position, Race, Runner, Swing, swings
from companion.engine.words import say, who
from companion.games.rum.pack import Pack
from companion.games.rum.rules import State
from companion.games.rum.world import LOOT_TO_WIN, World

SCORED = {
    "": "{who} scores {loot} Loot.",
    "level": "{who} scores {loot} Loot and draws level.",
    "lead": "{who} scores {loot} Loot and takes the lead.",
    "last lead": "{who} scores {loot} Loot and leads from here on.",
}


def race(pack: Pack, steps: Sequence[Position[State]]) -> Race:
    worlds = [step.state.world for step in steps]
    runners = [
        Runner([world.ships[seat].loot for world in worlds if not world.ships[seat].retired], seat)
        for seat in range(len(worlds[-1].ships))
    ]
    moments = [_moment(swing, steps[swing.step]) for swing in swings(runners)]
    return Race([Chart("Loot", runners, LOOT_TO_WIN)], [*moments, *_near_misses(pack, worlds)])


def _moment(swing: Swing, step: Position[State]) -> Moment:
    template, weight = SCORED[swing.brings], swing.weight
    if swing.change < 0:
        kraken = step.answer is not None and step.answer.key == "kraken"
        template = "The Kraken takes {loot} Loot from {who}." if kraken else "{who} loses {loot} Loot."
        weight += 5 * kraken
    elif step.state.world.winner == swing.seat:
        template, weight = "{who} scores {loot} Loot and wins.", 200
    return Moment(swing.step, say(template, who=who(swing.seat), loot=abs(swing.change)), weight)


def _near_misses(pack: Pack, worlds: Sequence[World]) -> Iterator[Moment]:
    """The last time that each loser's hold became rich enough to win."""
    for seat in worlds[-1].afloat:
        ships = [world.ships[seat] for world in worlds]
        close = [ship.loot + sum(pack.treasure(card).value for card in ship.hold) >= LOOT_TO_WIN for ship in ships]
        steps = [step for step in range(1, len(close)) if close[step] and not close[step - 1]]
        if steps and seat != worlds[-1].winner:
            yield Moment(steps[-1], say("{who} has enough aboard to win, but never lands it.", who=who(seat)), 9)
