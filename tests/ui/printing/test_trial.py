import pytest

from companion.boards import SeenBoard, SeenPawn, SeenTile
from companion.games import GAMES
from tests.printouts import BOARD_GAMES, scissors, trial
from ui.printing.trial.dice import throw_dice

pytestmark = pytest.mark.usefixtures("qapp")


@pytest.mark.parametrize("game", BOARD_GAMES)
def test_boards_cut_from_the_pdf_are_read_right(game):
    tally, _ = trial(game).run(range(4))
    assert tally["located"] == 4
    assert tally["pawns right"] == tally["pawns"] >= 8
    assert tally["tiles right"] == tally["tiles"] == {"skies": 100, "rum": 124, "tortuga": 0}[game]


def test_the_few_tiles_that_a_shadow_misses_are_not_burnt_out():
    tally, _ = trial("rum").run(range(200199, 200200))
    assert tally["tiles right"] == 31


@pytest.mark.parametrize("game", GAMES)
def test_dice_that_wear_the_stickers_are_read_with_no_teaching(game):
    tally = throw_dice(scissors(game), range(2))
    assert tally["right"] == tally["dice"] >= 6


def test_a_wrong_turn_and_an_invented_pawn_are_marked_wrong():
    shot = trial("skies").shot(0)
    tiles = {cell: SeenTile(name, (turn + 1) % 4) for cell, (name, turn) in shot.tiles.items()}
    faces = sum(name not in ("back", "empty") for name, _ in shot.tiles.values())
    tally = trial("skies").marked(shot, SeenBoard(tiles, (SeenPawn("Nobody", (0, 0), 0.36),)))
    assert tally["tiles right"] == 25 - faces < 25
    assert (tally["pawns"], tally["pawns right"], tally["silent"]) == (len(shot.pawns) + 1, 0, faces + 1)
