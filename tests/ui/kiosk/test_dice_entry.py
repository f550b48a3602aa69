"""How many dice a roll expects, and how a reading is drawn."""

import pytest

from companion.devices import Doubt, SeenDie, Throw
from companion.engine.packs import read_pack
from companion.games import GAMES
from tests.raid import MIDSHIPMAN, boarding
from tests.support.positions import open_position
from ui.kiosk.box import Box
from ui.kiosk.widgets import marks
from ui.phones.pictures import _paint
from ui.scenes.plain import Scene

SLASH_PIPS, SHOT_PIPS, BLOCK_PIPS = 1, 3, 5
NUMBER_DICE = [GAMES[name].dice(read_pack(GAMES[name]))[0] for name in ("rum", "skies")]


def throw_dice(kiosk, *dice):
    """Report a throw; each of `dice` is (pips, colour) or (pips, colour, doubt)."""
    detections = tuple(
        SeenDie(str(pips), 60 * index, 0, 30, not doubt, colour, *doubt)
        for index, (pips, colour, *doubt) in enumerate(dice)
    )
    kiosk.window.give(lambda: kiosk.kiosk.thrown(Throw(detections)))
    kiosk.wait()


@pytest.fixture
def attack(kiosk):
    """The Midshipman attacks with two unspent dice."""
    return open_position(kiosk, GAMES["tortuga"], boarding().answer("stop"))


def get_rolled_faces(kiosk):
    readings = kiosk.table.sight.readings
    return readings[0].faces if readings else None


def test_an_attack_asks_for_a_die_that_is_stacked_under_another(attack):
    throw_dice(attack, (SLASH_PIPS, "orange"), (BLOCK_PIPS, "red"))
    assert get_rolled_faces(attack) is None
    assert "1 of 2 orange" in attack.words
    attack.tap("Face shot")
    assert get_rolled_faces(attack) == ("slash", "shot", "block")


@pytest.mark.parametrize(
    ("dice", "key"),
    [
        ([(SLASH_PIPS, "orange", Doubt.HIDDEN), (BLOCK_PIPS, "red")], "Face slash"),
        ([(SLASH_PIPS, "orange"), (BLOCK_PIPS, "red", Doubt.COCKED)], "Enemy face block"),
        ([(SLASH_PIPS, "orange")], "Enemy face block"),
    ],
)
def test_tapping_one_face_does_not_excuse_a_die_that_the_camera_missed(attack, dice, key):
    throw_dice(attack, *dice)
    attack.tap(key)
    assert get_rolled_faces(attack) is None
    throw_dice(attack, (SHOT_PIPS, "orange"))
    assert get_rolled_faces(attack) == ("slash", "shot", "block")


def test_adopting_an_early_throw_does_not_excuse_a_missing_die(attack):
    attack.tap("Menu")
    throw_dice(attack, (SLASH_PIPS, "orange"), (BLOCK_PIPS, "red"))
    attack.tap("Close", "Use slash, block")
    assert (get_rolled_faces(attack), "No more" in attack.keys) == (None, True)


def test_tapped_faces_do_not_go_ahead_one_die_short(attack):
    attack.tap("Face slash", "Enemy face block")
    assert get_rolled_faces(attack) is None


def test_the_kiosk_rolls_a_die_that_the_camera_missed(attack):
    throw_dice(attack, (SLASH_PIPS, "orange"), (BLOCK_PIPS, "red"))
    attack.tap("Roll for me")
    faces = get_rolled_faces(attack)
    assert (len(faces), faces[0], faces[-1]) == (3, "slash", "block")


def test_a_missing_white_die_thrown_again_is_not_taken_for_the_enemys(attack):
    for pips in (SLASH_PIPS, SHOT_PIPS, BLOCK_PIPS):
        throw_dice(attack, (pips, "white"))
    assert get_rolled_faces(attack) == ("slash", "shot", "block")


def test_fewer_dice_go_ahead_when_the_player_says_so(attack):
    throw_dice(attack, (SLASH_PIPS, "orange"), (BLOCK_PIPS, "red"))
    attack.tap("No more")
    assert attack.table.sight.view.pirates[MIDSHIPMAN].unspent == 1


def test_one_die_at_a_time_is_declared_once_and_then_needs_no_tap(attack):
    attack.tap("One at a time")
    for _ in range(2):
        throw_dice(attack, (BLOCK_PIPS, "orange"), (BLOCK_PIPS, "red"))
    assert attack.log.count("Yellow's block meets a block.") == 2


def test_too_many_dice_are_listed_by_their_faces(attack):
    throw_dice(attack, (SLASH_PIPS, "red"), (SHOT_PIPS, "red"))
    assert "red slash and red shot" in attack.words


def draw_face(die, face):
    """Return the texts that `die_face` draws for `face` of `die`."""
    box = Box(0, 0, 60, 60)
    return list(_paint(Scene(), box, 0, lambda canvas: marks.die_face(canvas, box, face, die))[1].texts)


@pytest.mark.parametrize("die", NUMBER_DICE, ids=lambda die: die.name)
def test_a_number_that_other_pips_stand_for_is_drawn_as_a_figure(qapp, die):
    assert [draw_face(die, face) for face in die.different_faces] == [[face] for face in die.different_faces]


def test_an_ordinary_die_is_drawn_with_pips(qapp):
    (die,) = GAMES["station"].dice(read_pack(GAMES["station"]))
    assert draw_face(die, "2") == []
