"""python -m ui.printing.trial [--boards 200] [--throws 40] [--seed 0] [GAME...]"""

import statistics
from typing import Annotated

import typer

from companion.games import GAMES
from hardware.vision.board.printed import printed
from ui.cli.games import game_named
from ui.printing.papers import Paper
from ui.printing.trial.boards import Trial
from ui.printing.trial.dice import throw_dice
from ui.printing.trial.scissors import cut_up


def main(
    games: Annotated[list[str] | None, typer.Argument(help="By default, all.")] = None,
    boards: Annotated[int, typer.Option(min=0, help="How many boards for each game.")] = 200,
    throws: Annotated[int, typer.Option(min=0, help="How many throws of each kind of die.")] = 40,
    seed: Annotated[int, typer.Option(min=0, help="The first board's and throw's seed.")] = 0,
    paper: Paper = Paper.A4,
) -> None:
    """Cut up each game's PDF, lay it out, photograph it badly, and read it with the camera's code."""
    for game in [game_named(name) for name in games or GAMES]:
        name = game.name
        if boards and printed(name):
            tally, times = Trial(game, paper).run(range(seed, seed + boards))
            shares = [_share(tally[f"{kind} right"], tally[kind], kind) for kind in ("tiles", "pawns") if tally[kind]]
            typer.echo(
                f"{name}: {tally['located']} of {boards} boards found; {'; '.join(shares)}; {tally['unsure']} unsure, "
                f"{tally['silent']} sure but wrong; {statistics.median(times):.0f} ms a board"
            )
        if throws:
            tally = throw_dice(cut_up(name, paper), range(seed, seed + throws))
            share = _share(tally["right"], tally["dice"], "dice")
            typer.echo(f"{name}: {share}; {tally['unsure']} unsure, {tally['silent']} sure but wrong")


def _share(right: int, whole: int, things: str) -> str:
    return f"{right} of {whole} {things} right ({right / whole:.2%})"


if __name__ == "__main__":
    typer.run(main)
