"""Phase 2: two rolls name two islands, which change places."""

from companion.engine.prompts import DONE, Choose, Die, Prompt, Roll
from companion.engine.words import say, who
from companion.games.skies.board import ISLANDS, Board, Square
from companion.games.skies.play import Play, Step
from companion.games.skies.wording import name
from companion.games.skies.world import E_AND_F

ISLAND_DIE = Die("island", (*ISLANDS, "E", "F"), "green")
WHIRLPOOLS = ("E", "F")


def square_rolled(board: Board, face: str) -> Square:
    return board.port(face).square if face in ISLANDS else board.whirlpools[WHIRLPOOLS.index(face)]


class RollIslands(Step):
    first: str | None = None

    def ask(self, play: Play) -> Prompt:
        text = say("Roll again, to swap {first}", first=self.first) if self.first else say("Roll for the islands")
        return Roll(key="islands", text=text, die=ISLAND_DIE)

    def do(self, play: Play, *values: str) -> None:
        world, (face,) = play.world, values
        ruling = world.ruling(E_AND_F)
        if ruling == "still" and (face in WHIRLPOOLS or face == self.first):
            play.tell("The island die shows {face}, so nothing moves.", face=face)
            play.then(MoveIslands())
        elif face == self.first or (face in WHIRLPOOLS and ruling == "reroll"):
            play.tell("The island die shows {face}, which is rolled again.", face=face)
            play.then(self)
        elif any(ship.place == square_rolled(world.board, face) for ship in world.ships):
            play.tell("The island die shows {face}, but a ship is on that whirlpool. Roll again.", face=face)
            play.then(self)
        else:
            play.tell("The island die shows {face}.", face=face)
            play.then(MoveIslands((self.first, face)) if self.first else RollIslands(face))


class MoveIslands(Step):
    """Waits for the real tiles to be moved."""

    faces: tuple[str, ...] = ()

    def ask(self, play: Play) -> Prompt:
        if not self.faces:
            return Choose(key="swap", text=say("The islands stay put"), options=(DONE,))
        if riders := play.world.docked_at(*self.faces):
            hint = say("Do not turn them. Take {who} along.", who=who(*riders))
        else:
            hint = say("Do not turn them.")
        text = say("Swap {one} and {other}", one=self.faces[0], other=self.faces[1])
        return Choose(key="swap", text=text, speech=text, hint=hint, options=(DONE,))

    def do(self, play: Play, *values: str) -> None:
        squares = [square_rolled(play.world.board, face) for face in self.faces]
        if not squares:
            play.tell("The islands stay put.")
        elif set(self.faces) <= set(ISLANDS):
            play.swap_islands(*self.faces)
        elif not any(ship.place in squares for ship in play.world.ships):
            play.exchange(*squares)
            play.tell("The tiles at {one} and {other} change places.", one=name(squares[0]), other=name(squares[1]))
        else:
            play.tell("A ship is on that whirlpool, so nothing moves.")
