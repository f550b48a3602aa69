"""The order of play: the deal, whose turn is next, when the islands move and when the game ends."""

from companion.engine.prompts import Choose, Draw, Option, Prompt
from companion.engine.words import Seat, say, who
from companion.games.skies.ending import BeginReveal, TurnOver
from companion.games.skies.islands import RollIslands
from companion.games.skies.play import Play, Step
from companion.games.skies.turn import DrawEvent, RollToFly
from companion.games.skies.world import Turn, World


class Deal(Step):
    island: str

    def ask(self, play: Play) -> Prompt:
        text = say("Deal a treasure to {island}", island=self.island)
        return Draw(key="deal", text=text, deck="treasure", pile=tuple(play.world.undealt))

    def do(self, play: Play, *values: str) -> None:
        (card,), undealt = values, play.world.undealt
        undealt.remove(card if card in undealt else undealt[-1])
        play.world.piles[self.island].append(card)


def _opener(play: Play) -> Seat:
    """The first round opens with the youngest, and later ones with the seat after the last to move."""
    return play.world.after(play.seat if play.world.round else play.seat - play.world.direction)[0]


class LayOut(Step):
    def ask(self, play: Play) -> Prompt:
        return Choose(
            key="lay out",
            text=say("Set up the board like this"),
            hint=say("{who} starts. For another dock, use Adjust.", who=who(_opener(play))),
            options=(Option("ready", say("Ready"), primary=True),),
        )

    def do(self, play: Play, *values: str) -> None:
        play.tell("The board is set up.")


class NextRound(Step):
    def do(self, play: Play, *values: str) -> None:
        world = play.world
        world.waiting = world.after(_opener(play) - world.direction)
        world.round += 1
        play.new_round("Round {number}", number=world.round)


class NextTurn(Step):
    """Lies at the bottom of the stack until the game is over."""

    def do(self, play: Play, *values: str) -> None:
        world = play.world
        if is_over(world):
            play.then(BeginReveal(), TurnOver())
            return
        play.then(self)
        while world.waiting:
            seat = world.waiting.pop(0)
            if world.finisher is None or seat in world.owed:
                begin_turn(play, seat)
                return
            world.turn = Turn(seat)
        play.then(*([RollIslands()] if world.round else []), NextRound())


def begin_turn(play: Play, seat: Seat) -> None:
    play.world.turn = Turn(seat)
    play.world.owed = [each for each in play.world.owed if each != seat]
    play.then(DrawEvent(), RollToFly())


def is_over(world: World) -> bool:
    treasure_left = any(world.piles.values()) or any(ship.hold for ship in world.ships)
    return (world.finisher is not None and not world.owed) or not treasure_left or len(world.flying) < 2
