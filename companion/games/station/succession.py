"""The DM names the next DM, at any time before the round ends."""

from companion.engine.prompts import Choose, Option, Prompt, seat_options
from companion.engine.words import Seat, say, who
from companion.games.station.picks import BACK_OUT
from companion.games.station.play import Play, Step

NAME_SUCCESSOR = Option("successor", say("Name the next DM"), "train")


def get_successor_candidates(play: Play) -> list[Seat]:
    """Return the seats that the DM can name, which is none outside an ordinary round or after the DM's fall."""
    world = play.world
    return [] if world.chair is None or world.final or not world.round else world.others(world.dm)


def name_successor(play: Play, seat: Seat) -> None:
    play.world.successor = seat
    play.rule("{who} names {successor} as the next DM.", who=who(play.world.dm), successor=who(seat))


class NameSuccessor(Step):
    def ask(self, play: Play) -> Prompt | None:
        if not (candidates := get_successor_candidates(play)):
            return None
        return Choose(
            key="successor",
            seat=play.world.dm,
            text=say("{who}, name the next DM", who=who(play.world.dm)),
            hint=say("They take the token when the round ends, even if you fall."),
            options=(*seat_options(candidates), BACK_OUT),
        )

    def do(self, play: Play, *values: str) -> None:
        if values == (BACK_OUT.id,):
            play.tell("{who} thinks again.", who=who(play.world.dm))
        elif values:
            name_successor(play, int(values[0]))
