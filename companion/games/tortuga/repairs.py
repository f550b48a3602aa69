"""The Surgeon's repairs at sea."""

from companion.engine.prompts import Option, Prompt, Roll
from companion.engine.words import say, who
from companion.games.tortuga.boarding import Board
from companion.games.tortuga.pack import REPAIR_DIE
from companion.games.tortuga.play import Play, Step
from companion.games.tortuga.world import Role

MENDS = {"hand": 0, "hammer": 1, "saw": 2}


class Repair(Step):
    """A hand may be rolled again next round; a hammer or a saw is spent until the next Sea phase."""

    one: bool = False

    def ask(self, play: Play) -> Prompt | None:
        world, seat = play.world, play.world.seat_of(Role.SURGEON)
        dice = world.dice(Role.SURGEON) - world.repairs
        if dice <= 0 or world.hull >= world.most_hull:
            return None
        is_last_chance = any(isinstance(step, Board) for step in play.steps)
        warning = say("The boarding ends this Sea phase, and unused repair dice do not carry over.")
        instead = (
            Option("later", say("Not now"), "hand-back-left", warning=warning if is_last_chance else None),
            *[Option("one", say("Only one die"), "dice-1")] * (dice > 1 and not self.one),
        )
        text = say("{who}, repair the ship?", who=who(seat))
        return Roll(key="repair", seat=seat, text=text, die=REPAIR_DIE, count=1 if self.one else dice, instead=instead)

    def do(self, play: Play, *values: str) -> None:
        world = play.world
        if values == ("one",):
            play.tell("The Surgeon takes one die.")
            play.then(Repair(one=True))
        elif values == ("later",):
            play.tell("Repairs can wait.")
        elif values:
            world.repairs += sum(face != "hand" for face in values)
            mended = sum(MENDS[face] for face in values)
            world.hull = min(world.most_hull, world.hull + mended)
            play.tell("Our hull is mended to {hull}." if mended else "Nothing is mended.", hull=world.hull)
