import math

import cv2
import numpy as np
import pytest

from companion.games import GAMES
from hardware.vision.board.grid import project
from hardware.vision.board.markers import locate
from hardware.vision.board.pawns import PawnFinder
from hardware.vision.board.printed import printed
from tests.printouts import BOARD_GAMES, trial
from ui.kiosk.box import Box
from ui.printing.raster import rendered
from ui.printing.sets import PITCH, printed_set

pytestmark = pytest.mark.usefixtures("qapp")


def table(game, draw=lambda pieces, canvas: None, width=900):
    """A mat from straight above, with room to turn it, and where it is in the picture."""
    pieces = printed_set(GAMES[game])
    view = Box.around(pieces.mat_in_units.centre, pieces.mat_in_units.w * 1.45)
    picture = rendered(view, width, "#7a6048", lambda canvas: (pieces.draw_mat(canvas), draw(pieces, canvas)))
    scale = width / view.w
    return picture, np.array([[scale * PITCH, 0, -view.x * scale], [0, scale * PITCH, -view.y * scale], [0, 0, 1]])


def astray(game, found, truth):
    """The most pitches by which a cell is misplaced."""
    centres = list(printed_set(GAMES[game]).cells.centres.values())
    return np.abs(project(np.linalg.inv(found) @ truth, centres) - centres).max()


def pawns_in(game, picture, homography):
    return PawnFinder(printed(game).mat).find(picture, printed_set(GAMES[game]).cells, homography)


def cover(picture, homography, markers):
    mat = printed("skies").mat
    for x, y in project(homography, [mat.markers[marker] for marker in markers]).astype(int):
        cv2.circle(picture, (x, y), 30, (120, 150, 210), cv2.FILLED)


@pytest.mark.parametrize("game", BOARD_GAMES)
def test_a_mat_is_found_however_it_is_turned_and_is_no_other_games(game):
    picture, truth = table(game)
    for degrees in (0, 37, 90, 160, 225):
        turn = cv2.getRotationMatrix2D((450, 450), degrees, 1)
        found = locate(cv2.warpAffine(picture, turn, (900, 900)), printed(game))
        assert astray(game, found, np.vstack([turn, (0, 0, 1)]) @ truth) < 0.04
    assert [other for other in BOARD_GAMES if locate(picture, printed(other)) is not None] == [game]


def test_a_mat_is_found_in_a_large_photograph():
    picture, truth = table("rum", width=2400)
    assert astray("rum", locate(picture, printed("rum")), truth) < 0.02


def test_a_mat_is_found_in_near_darkness():
    picture, truth = table("rum")
    assert astray("rum", locate(picture // 20, printed("rum")), truth) < 0.04


def test_an_arm_over_half_of_the_markers_does_not_lose_the_board():
    picture, truth = table("skies")
    cover(picture, truth, range(6, 12))
    assert astray("skies", locate(picture, printed("skies")), truth) < 0.06


def test_markers_in_one_line_or_none_at_all_are_not_trusted():
    picture, truth = table("skies")
    cover(picture, truth, range(4, 12))
    assert locate(picture, printed("skies")) is None
    assert locate(np.zeros((720, 1280, 3), np.uint8), printed("skies")) is None


def test_a_page_taped_three_millimetres_astray_and_a_stray_marker_do_little_harm():
    picture, truth = table("skies")
    picture[450:, 450:] = np.roll(picture[450:, 450:], 5, axis=1)
    picture[10:80, 400:470] = picture[135:205, 135:205]
    assert astray("skies", locate(picture, printed("skies")), truth) < 0.06


def test_art_that_passes_for_markers_does_not_lose_the_board():
    # On this board two things among the tiles read as marker 17.
    shot = trial("rum").shot(71387)
    assert astray("rum", locate(shot.picture, printed("rum")), shot.homography) < 0.06


@pytest.mark.parametrize("game", BOARD_GAMES)
def test_every_pawn_is_known_in_a_touching_row_and_a_bare_mat_has_none(game):
    mat = printed(game).mat
    spots = {name: (mat.corners[0][0] + 1 + number * mat.pawn_size, 1.0) for number, name in enumerate(mat.pawns)}

    def draw(pieces, canvas):
        for number, (name, spot) in enumerate(spots.items()):
            pieces.draw_pawn(canvas, spot, name, degrees=50 * number)

    found = pawns_in(game, *table(game, draw))
    assert [pawn.pawn for pawn in found] == list(spots)
    assert all(pawn.sure and math.dist(pawn.spot, spots[pawn.pawn]) < pawn.size / 8 for pawn in found)
    assert pawns_in(game, *table(game)) == ()


def test_pale_pawns_are_known_in_a_blurred_and_burnt_out_picture():
    spots = {name: (number, 1) for number, name in enumerate(("Yellow", "Blue", "Green"))}
    picture, truth = table("skies", lambda pieces, canvas: [pieces.draw_pawn(canvas, spots[n], n) for n in spots])
    burnt = cv2.convertScaleAbs(cv2.GaussianBlur(picture, (0, 0), 2), alpha=2.6)
    assert {pawn.pawn for pawn in pawns_in("skies", burnt, truth) if pawn.sure} == set(spots)


def test_two_pawns_of_one_colour_are_one_unsure_pawn():
    picture, truth = table("skies", lambda pieces, canvas: [pieces.draw_pawn(canvas, (n, 1), "Red") for n in (1, 3)])
    assert [(pawn.pawn, pawn.sure) for pawn in pawns_in("skies", picture, truth)] == [("Red", False)]


def test_other_tokens_and_blank_pictures_are_not_pawns():
    def draw(pieces, canvas):
        tokens = [token for kind in pieces.tokens for token in kind.fronts]
        for number, token in enumerate(tokens):
            token(canvas, Box.around((80 * number - 200, 87), 29))

    picture, truth = table("rum", draw)
    assert pawns_in("rum", picture, truth) == pawns_in("rum", picture * 0, truth) == ()
