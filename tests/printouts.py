"""Each game's PDF, made and cut up once for all the tests."""

from functools import cache

from companion.games import GAMES
from ui.printing.papers import Paper
from ui.printing.trial.boards import Trial
from ui.printing.trial.scissors import cut_up

BOARD_GAMES = ("skies", "rum", "tortuga")


def scissors(game):
    return cut_up(game, Paper.A4)


@cache
def trial(game):
    return Trial(GAMES[game])
