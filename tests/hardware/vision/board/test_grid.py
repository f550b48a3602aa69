import numpy as np
import pytest

from companion.games.tortuga.cells import CELLS as SEA_MAT
from hardware.vision.board import made_up
from hardware.vision.board.grid import fit, flatten, from_corners, layout, project

SQUARE = [(100, 100), (500, 100), (500, 500), (100, 500)]


def test_a_square_layout_goes_row_by_row():
    cells = layout("square:2x3")
    assert list(cells.centres.values()) == [(0, 0), (1, 0), (2, 0), (0, 1), (1, 1), (2, 1)]
    assert cells.anchors == ("0", "2", "5", "3")
    assert layout(" Square: 2 X 3") == cells


def test_a_hex_layout_has_rows_of_three_to_five():
    cells = layout("hex:2")
    rows = [y for _, y in cells.centres.values()]
    assert [rows.count(y) for y in dict.fromkeys(rows)] == [3, 4, 5, 4, 3]
    assert cells.anchors == ("0", "2", "18", "16")
    assert cells.at((0.1, 0.1)) == "9"


@pytest.mark.parametrize(
    ("shorthand", "cause"),
    [("round:3", "neither"), ("square:1x9", "too small"), ("hex:0", "too small"), ("hex:999999999", "limit of 1000")],
)
def test_a_bad_layout_is_refused(shorthand, cause):
    with pytest.raises(ValueError, match=cause):
        layout(shorthand)


@pytest.mark.parametrize(
    ("corners", "cause"),
    [
        (SQUARE[:3], "four corners, not 3"),
        (SQUARE[::-1], "anticlockwise"),
        ([SQUARE[number] for number in (0, 2, 1, 3)], "in order"),
        ([*SQUARE[:3], SQUARE[2]], "four different"),
        ([(295, 100), (305, 100), (500, 500), (100, 500)], "shape of this board"),
        ([(0, 0), (9, 0), (9, 9), (0, 9)], "so close"),
        ([*SQUARE[:3], (float("nan"), 0)], "far outside"),
        ([(x + 200, y) for x, y in SQUARE], "700, 100 is outside the picture"),
    ],
)
def test_taps_that_cannot_be_a_board_are_refused(corners, cause):
    with pytest.raises(ValueError, match=cause):
        fit(np.zeros((600, 600, 3), np.uint8), layout("square:5x5"), corners)


@pytest.mark.parametrize("name", ["islands", "landscapes", "shapes"])
def test_rough_taps_settle_on_the_seams(name):
    rng, game = np.random.default_rng(0), made_up.game(name)
    anchors = np.array([game.cells.centres[cell] for cell in game.cells.anchors])
    for _ in range(2):
        scene = made_up.scene(rng, game)
        exact = from_corners(game.cells, scene.corners)
        taps = project(exact, anchors + rng.choice([-0.18, 0.18], (4, 2)))
        found = project(np.linalg.inv(exact) @ fit(scene.picture, game.cells, taps), anchors)
        assert np.abs(found - anchors).max() < 0.1


def test_taps_stay_put_where_no_seams_show():
    blank = np.full((600, 600, 3), 90, np.uint8)
    assert fit(blank, SEA_MAT, SQUARE) == pytest.approx(from_corners(SEA_MAT, SQUARE), abs=1e-4)


@pytest.mark.parametrize("pitch", [16, 100])
def test_a_flat_board_knows_where_its_cells_are(pitch):
    cells, picture = layout("square:5x5"), np.zeros((600, 600, 3), np.uint8)
    picture[280:321, 380:421] = 255
    flat = flatten(picture, cells, from_corners(cells, SQUARE), pitch)
    light = centre_of_light(flat.picture[..., 0])
    assert light == pytest.approx(flat.pixels((3, 2)), abs=0.2)
    assert flat.spots(light) == pytest.approx((3, 2), abs=0.02)


def centre_of_light(plane):
    return np.tensordot(np.indices(plane.shape)[::-1], plane) / plane.sum()


def test_lines_through_the_cells_are_not_taken_for_seams():
    goban = np.full((600, 600, 3), 180, np.uint8)
    for line in range(100, 501, 50):
        goban[line - 1 : line + 2, 100:501] = goban[100:501, line - 1 : line + 2] = 0
    taps = [(x + 6, y - 5) for x, y in SQUARE]
    assert project(fit(goban, layout("square:9x9"), taps), [(4, 4)])[0] == pytest.approx((300, 300), abs=8)
