import subprocess
import sys

import cv2
import msgspec
import numpy as np
import pytest

from companion.games import GAMES
from hardware.vision.board.printed import printed, printed_dice
from tests.printouts import BOARD_GAMES
from ui.printing import lessons
from ui.printing.sets import printed_set

pytestmark = pytest.mark.usefixtures("qapp")
STALE = "The art has changed: run python -m ui.printing.lessons"


def assert_alike(shipped, drawn):
    """Lists of names and pictures; another version of Qt may smooth edges a little differently."""
    assert [name for name, _ in shipped] == [name for name, _ in drawn], STALE
    for pair in zip(shipped, drawn, strict=True):
        one, other = (cv2.imdecode(np.frombuffer(png, np.uint8), cv2.IMREAD_COLOR).astype(float) for _, png in pair)
        assert np.abs(cv2.GaussianBlur(one - other, (0, 0), 1.5)).max() < 25, STALE


@pytest.mark.parametrize("game", BOARD_GAMES)
def test_the_shipped_mat_pawns_and_tiles_match_the_art(game):
    pieces, shipped = printed_set(GAMES[game]), printed(game)
    mat, tiles = lessons.mat_of(pieces), lessons.tile_lessons(pieces, pieces.cells)
    assert msgspec.structs.replace(mat, pawns=shipped.mat.pawns) == shipped.mat, STALE
    assert_alike(list(shipped.mat.pawns.items()), list(mat.pawns.items()))
    assert_alike(*([(each.tile, each.picture) for each in taught.lessons] for taught in (shipped.tiles, tiles)))


@pytest.mark.parametrize("game", GAMES)
def test_the_shipped_stickers_match_the_art_and_no_two_faces_are_alike(game):
    pieces, shipped = printed_set(GAMES[game]), printed_dice(game)
    assert set(shipped) == {die.name for die in pieces.game.dice(pieces.pack)}
    for die, drawn in lessons.dice_lessons(pieces).items():
        assert_alike(*([(each.face, each.picture) for each in taught.lessons] for taught in (shipped[die], drawn)))
        assert drawn.alike() == []


def test_no_two_games_share_a_marker_and_a_game_with_no_board_has_none():
    markers = [marker for game in BOARD_GAMES for marker in printed(game).mat.markers]
    assert len(markers) == len(set(markers))
    assert printed("station") is None


def test_what_the_kiosk_imports_of_the_printed_sets_is_light():
    program = "import sys, hardware.vision.board.printed, ui.cli.printing; print({'cv2', 'numpy'} & set(sys.modules))"
    assert subprocess.run([sys.executable, "-c", program], capture_output=True, text=True).stdout == "set()\n"
