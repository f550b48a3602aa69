"""One answer being played out."""

from collections.abc import Iterable, Sequence

from msgspec.structs import replace

from companion.engine import flow
from companion.engine.prompts import NEVER_MIND, Choose, Option
from companion.engine.words import Line, Seat
from companion.games.tortuga.pack import Difficulty, Pack
from companion.games.tortuga.world import DIFFICULTY, Battle, World

POWER_KEY = "power"
BACK_OUT = replace(NEVER_MIND, primary=False, icon="arrow-u-left-top")
"""Leaves a menu. It is not primary, since whoever opened the menu means to choose from it."""


def one_button(key: str, text: Line, label: str, hint: Line | None = None, hold: bool = False) -> Choose:
    return Choose(key=key, text=text, hint=hint, options=(Option("go", Line(label), primary=True, hold=hold),))


def make_asides(options_by_seat: Iterable[tuple[Seat, Option]]) -> Sequence[Choose]:
    """Return one aside for each (seat, option), so that the option is offered to that seat alone."""
    return [
        Choose(key=POWER_KEY, seat=seat, text=option.label, options=(option,), aside=True)
        for seat, option in options_by_seat
    ]


def difficulty(pack: Pack, switches: dict[str, str]) -> Difficulty:
    return {"easy": pack.easy, "normal": pack.normal, "hard": pack.hard}[DIFFICULTY.chosen(switches)]


class Play(flow.Flow[World, Pack]):
    @property
    def battle(self) -> Battle:
        assert self.world.battle
        return self.world.battle

    def keep_report(self) -> None:
        """Keep the text of the last event on the screen until `world.enemy_reports` is cleared."""
        self.world.enemy_reports.append(self.events[-1].text)

    def finish(self, won: bool, why: str) -> None:
        self.world.won = won
        self.end_game(Line(why), "fanfare" if won else "bell")


Step = flow.Step[Play]
