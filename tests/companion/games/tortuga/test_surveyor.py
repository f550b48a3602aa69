"""Our ship starts on K8."""

import pytest

from companion.engine.inputs import Adjust
from companion.games.tortuga.mat import HEADINGS
from tests.tabletop import Tabletop


@pytest.fixture
def sea():
    sea = Tabletop("tortuga")
    sea.show()
    sea.tidy()
    sea.answer("N")
    return sea


def test_our_chip_on_a_course_is_the_move(sea):
    assert sea.prompt.key == "sail"
    sea.put("ours", "K5")
    assert str(sea.view.at) == "K5"


def test_a_chip_off_every_course_is_caught_and_may_be_right(sea):
    sea.put("ours", "L5")
    assert sea.differences == ["We cannot sail to L5 from K8."]
    assert sea.lookout.believe_the_board()
    sea.wait(2)
    assert (str(sea.view.at), sea.differences) == ("L5", [])


def test_the_chips_are_checked_when_the_sea_is_laid_out_again(sea):
    sea.play_until(lambda: sea.view.battle)
    sea.lookout.see(None)
    while sea.prompt.key != "lay out":
        sea.play_until(lambda head=sea.table.session.journal.now.head: sea.table.session.journal.now.head != head)
    sea.pawns = sea.surveyor.pawns(sea.table.sight)
    enemy = sea.view.enemies[0]
    sea.put(str(enemy.chip), "K1")
    assert sea.differences == [f"Ship {enemy.chip} is on K1, but belongs on {enemy.at}."]
    sea.put(str(enemy.chip), str(enemy.at))
    assert sea.prompt.key == "wind"


def test_the_enemys_guns_wait_for_a_press(sea):
    for enemy in sea.view.enemies:
        sea.submit(Adjust(sea.table.sight.adjust_number, f"ship:{enemy.chip}", "Mood/hunting"))
    sea.play_until(lambda: sea.prompt.key == "enemy" and sea.prompt.options[0].label.spell() == "Let them fire")
    sea.wait(30)
    assert sea.prompt.key == "enemy"


def quiet_enemy_move(sea):
    """A ship flees, and the kiosk waits for its chip to be moved."""
    sea.adjust("ship:1", "Mood/fleeing")
    for _ in range(4):
        sea.adjust("move:1", min(HEADINGS, key=lambda way: sea.view.enemies[0].at.onward(way).distance(sea.view.at)))
    sea.tidy()
    sea.answer("stay")
    while sea.prompt.key != "enemy":
        sea.answer({"flag": "Spain", "fire": "hold"}[sea.prompt.key])
    return [str(place) for place in sea.view.enemies[0].wake]


def test_an_enemys_chip_may_be_counted_along_its_wake(sea):
    _, *way, end = quiet_enemy_move(sea)
    for place in way:
        sea.put("1", place, wait=10)
        assert (sea.prompt.key, sea.differences) == ("enemy", [])
    sea.put("1", end)
    assert sea.prompt.key == "sail"


def test_the_move_of_a_chip_that_the_camera_does_not_know_waits_for_a_press(sea):
    quiet_enemy_move(sea)
    del sea.pawns["1"]
    sea.restart()
    sea.show(wait=30)
    assert sea.prompt.key == "enemy"
