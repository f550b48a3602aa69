"""The two sides wearing each other down, now that everyone's party is known."""

from collections.abc import Iterator, Sequence

from companion.engine.prompts import CARDBOARD
from companion.engine.race import Chart, Moment, Position, Race, Runner
from companion.engine.words import say, who
from companion.games.station.cast import ALLIES, MERCENARIES, Party
from companion.games.station.deaths import Fate
from companion.games.station.pack import Pack
from companion.games.station.rules import State
from companion.games.station.world import World

PARTIES = {
    Party.ALLY: "an ally",
    Party.NORMAL: "a mercenary",
    Party.SPECIAL: "the special mercenary",
    Party.HIDDEN: "the hidden mercenary",
}
FALLS: dict[str, str] = {
    Fate.BOWIE: "The Bowie stabs {who}, {party}.",
    Fate.COUP: "The Coup de Grace shoots {who}, {party}.",
    Fate.SLY: "The Sly outfoxes {who}, {party}.",
    Fate.UZBEK: "The Uzbek cuts down {who}, {party}.",
    Fate.VOTE: "The table votes out {who}, {party}.",
    Fate.LATE: "{who}, {party}, is late to vote and falls.",
    Fate.DUEL: "{who}, {party}, loses a duel.",
    Fate.ROULETTE: "{who}, {party}, draws the red cube.",
    Fate.POISON: "Poison takes {who}, {party}.",
    Fate.EVENT: "An event takes {who}, {party}.",
    Fate.SUICIDE: "{who}, {party}, takes their own life.",
    Fate.TABLE: "{who}, {party}, is eliminated.",
    Fate.RETIRED: "{who}, {party}, leaves the table.",
}


def race(pack: Pack, steps: Sequence[Position[State]]) -> Race:
    worlds = [step.state.world for step in steps]
    last, runners = worlds[-1], []
    for seat, traveller in enumerate(last.travellers):
        lasted = max(step for step, world in enumerate(worlds) if world[seat].alive) + 1
        character = "" if traveller.card.character == CARDBOARD else traveller.card.character
        runners.append(Runner([1] * lasted, seat, note=traveller.fate or character))
    charts = [
        Chart(title, [each for seat, each in enumerate(runners) if last[seat].party.team == team], style="lanes")
        for team, title in ((ALLIES, "The allies"), (MERCENARIES, "The mercenaries"))
    ]
    return Race([chart for chart in charts if chart.runners], list(_moments(worlds, runners)))


def _moments(worlds: Sequence[World], runners: Sequence[Runner]) -> Iterator[Moment]:
    last = worlds[-1]
    falls = {seat: len(each.scores) for seat, each in enumerate(runners) if not last[seat].alive}
    for seat, step in falls.items():
        traveller = last[seat]
        # Mercenaries are few, so each that falls matters; so do the first and the last fall, and a wrong vote.
        weight = 4 * (traveller.party is not Party.ALLY) + (traveller.fate == Fate.VOTE)
        weight += 3 * (step == min(falls.values())) + 6 * (step == max(falls.values()))
        yield Moment(step, say(FALLS[traveller.fate], who=who(seat), party=PARTIES[traveller.party]), weight)
    for step, world in enumerate(worlds):
        if 2 * sum(last[seat].party is not Party.ALLY for seat in world.alive) >= len(world.alive) > 2:
            yield Moment(step, say("The allies no longer outnumber the mercenaries."), 5)
            break
