import itertools
from collections import Counter

import numpy as np
import pytest

from companion.games import GAMES
from tests.printouts import BOARD_GAMES, scissors
from ui.kiosk.box import Box
from ui.printing.papers import Paper
from ui.printing.sheet import BODY, MM, SHEET
from ui.printing.trial.scissors import DOTS, cut_up

pytestmark = pytest.mark.usefixtures("qapp")


def words_on(game, page):
    return " ".join(scissors(game).document[page].get_textpage().get_text_range().split())


@pytest.mark.parametrize(("paper", "size"), [(Paper.A4, (210, 297)), (Paper.LETTER, (215.9, 279.4))])
def test_the_ruler_is_true_on_either_paper_and_nothing_is_in_a_printers_margins(paper, size):
    cut = cut_up("station", paper)
    assert np.array(cut.document[0].get_size()) * 25.4 / 72 == pytest.approx(size, abs=0.2)
    ticks = cut.cut(0, Box(SHEET.x - 2 * MM, SHEET.bottom - 8.5 * MM, 104 * MM, 1), dots=8)[0, :, 0]
    inked = np.flatnonzero(ticks < 200)
    assert (inked[-1] - inked[0]) / 8 == pytest.approx(100, abs=0.3)
    for number in range(len(cut.document)):
        page, margin = cut.page(number, DOTS).copy(), 6 * DOTS
        page[margin:-margin, margin:-margin] = 255
        assert page.min() == 255


@pytest.mark.parametrize("game", GAMES)
def test_pieces_lie_apart_and_within_the_page(game):
    for leaf in scissors(game).booklet.leaves:
        boxes = [cutout.box for cutout in leaf.cutouts]
        assert all(BODY.holds(box.at(0, 0)) and BODY.holds(box.at(1, 1)) for box in boxes)
        for one, other in itertools.combinations(boxes, 2):
            assert one.right < other.x or one.bottom < other.y


@pytest.mark.parametrize(("game", "title"), [("skies", "Tiles"), ("rum", "Tiles"), ("station", "Duel cards")])
def test_behind_every_front_is_the_same_back_whichever_way_up(game, title):
    backs = [back.astype(int) for _, _, back in scissors(game).pieces(title)]
    kept = backs[0][..., 3] == 255
    assert backs[0][kept][:, :3].mean() < 110
    for back in (*backs[1:], backs[0][::-1, ::-1]):
        assert np.abs(back - backs[0])[kept][:, :3].mean() < 4
    assert scissors(game).booklet.two_sided[0] % 2 == 1


def test_the_sets_have_the_rulebooks_numbers_of_things():
    def names(game, title):
        return Counter(name for name, _, _ in scissors(game).pieces(title))

    assert names("skies", "Tiles") == {"A": 1, "B": 1, "C": 1, "D": 1, "Depot": 1, "whirlpool": 2, "current": 2}
    assert list(names("skies", "Pawns")) == ["Red", "Yellow", "Blue", "Green"]
    assert (names("rum", "Tiles").total(), names("rum", "Tiles")["Reef"], names("rum", "Pawns")["Ghost"]) == (31, 4, 1)
    assert list(names("tortuga", "Pawns")) == ["ours", "1", "2", "3", "4"]
    assert (names("station", "Duel cards").total(), names("station", "The DM token").total()) == (12, 1)


@pytest.mark.parametrize(("game", "width"), [("skies", 58 * 0.96), ("rum", 56 * 0.96)])
def test_a_back_covers_its_tile_when_the_sheet_is_turned_over_two_millimetres_astray(game, width):
    cut = scissors(game)
    page, cutout = cut.cutouts[0]
    assert cutout.box.w / MM == pytest.approx(width)
    behind = cut.page(page + 1, DOTS)[:, ::-1]
    corners = np.array(cutout.corners) * DOTS / MM + np.array(behind.shape[1::-1]) / 2
    for astray in ((2, 0), (-2, 0), (0, 2), (0, -2)):
        xs, ys = (corners + DOTS * np.array(astray)).astype(int).T
        assert behind[ys, xs].max() < 128


@pytest.mark.parametrize("game", BOARD_GAMES)
def test_each_part_of_a_mat_has_three_whole_markers(game):
    booklet = scissors(game).booklet
    for part in booklet.parts:
        assert sum(map(part.region.inset(booklet.printed.marker_size / 2).holds, booklet.printed.markers.values())) == 3


def test_every_page_credits_the_designer_and_marks_house_content():
    for page in range(len(scissors("rum").document)):
        assert "Quentin Vernet" in words_on("rum", page)
        assert "house content" in words_on("rum", page)


def test_tortugas_aid_stands_in_for_the_character_mats():
    assert "The Midshipman 6 HP, a flag die and 2 combat dice." in words_on("tortuga", 1)


def test_the_aid_is_whole_on_one_page():
    aid = words_on("station", 1)
    assert "Sees one of the three spare characters, once." in aid
    assert "…" not in aid
