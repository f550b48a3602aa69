"""The Captain's order to board."""

from collections.abc import Sequence

from msgspec.structs import replace

from companion.engine.prompts import Choose, Option, Prompt
from companion.engine.words import say, who
from companion.games.tortuga.boarding import Board
from companion.games.tortuga.enemy import provoke
from companion.games.tortuga.play import Play, Step
from companion.games.tortuga.repairs import Repair
from companion.games.tortuga.world import Role, World


def make_boarding_option(chip: int) -> Option:
    return Option(f"board/{chip}", say("Board ship {chip}", chip=chip), "hook")


def mark_first_primary(options: Sequence[Option]) -> list[Option]:
    return [replace(option, primary=index == 0) for index, option in enumerate(options)]


def list_boarding_options(world: World) -> list[Option]:
    return [make_boarding_option(enemy.chip) for enemy in world.enemies if enemy.at.distance(world.at) == 1]


class Order(Step):
    """The order to board, which ends the round at sea but for repairs."""

    chip: int

    def do(self, play: Play, *values: str) -> None:
        if enemy := play.world.enemy(self.chip):
            play.tell("The Captain gives the order to board ship {chip}.", chip=self.chip)
            provoke(play, enemy)
            play.cut_short()
            play.then(Repair(), Board(self.chip))


class OfferBoarding(Step):
    """After the Gunner has acted, the Captain may board any ship that is alongside."""

    def ask(self, play: Play) -> Prompt | None:
        world, seat = play.world, play.world.seat_of(Role.CAPTAIN)
        if not (options := list_boarding_options(world)):
            return None
        options = [*mark_first_primary(options), Option("decline", say("Do not board"), "hand-back-left")]
        return Choose(key="board", seat=seat, text=say("{who}, do we board?", who=who(seat)), options=tuple(options))

    def do(self, play: Play, *values: str) -> None:
        if values == ("decline",):
            play.tell("The Captain does not board.")
        elif values:
            play.then(Order(int(values[0].partition("/")[2])))
