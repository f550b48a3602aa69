from dataclasses import replace

import numpy as np
import pytest

from companion.devices import Doubt, Region, Tray
from hardware.cameras import Frame
from hardware.vision.reader import DiceReader
from hardware.vision.taught import TaughtSet
from hardware.vision.training.scenes import Die
from hardware.vision.training.tray import Studio
from hardware.vision.watching import Watch

WHOLE = Region()


class Table:
    """A filmed tray, and the throws that were reported from it."""

    def __init__(self, region=WHOLE, taught=None, rate=30):
        self.studio, self.rate = Studio(seed=3), rate
        self.make = self.studio.pip_dice()
        self.watch = Watch(DiceReader(taught), region)
        self.reports, self.states, self.number = [], [], 0

    @property
    def throws(self):
        return [sorted(die.face for die in throw.dice) for throw in self.reports]

    def die(self, pips, x=130, y=120, turn=0.3):
        return Die(self.studio.pose(x, y, turn), self.make, pips - 1)

    def show(self, *dice, seconds=1.0, **scene):
        picture = self.studio.picture(dice, **scene)
        for _ in range(max(1, round(seconds * self.rate))):
            self.film(picture)

    def film(self, picture):
        throw = self.watch.see(Frame(picture, self.number / self.rate, self.number))
        self.number += 1
        self.reports += [throw] if throw else []
        if [self.watch.state] != self.states[-1:]:
            self.states.append(self.watch.state)

    def throw(self, *dice, beside=(), seconds=1.0):
        if not self.number:
            self.show(*beside)
        for away in (0.7, 0.45, 0.2):
            self.show(*beside, *(self.studio.tumbling(die, away) for die in dice), seconds=0)
        self.show(*beside, *dice, seconds=seconds)

    def cover(self, die, *others, seconds=0.3):
        """Lay a palm over a die."""
        picture = self.studio.picture([die, *others])
        x, y = round(die.pose.x), round(die.pose.y)
        picture[y - 45 :, x - 50 : x + 50] = (120, 150, 205)
        for _ in range(round(seconds * self.rate)):
            self.film(picture)


@pytest.fixture
def table():
    return Table()


def test_a_throw_counts_once_however_long_it_lies(table):
    table.throw(table.die(4), table.die(2, x=190, y=60), seconds=5)
    table.show()
    assert table.throws == [["2", "4"]]
    assert table.states == [Tray.READY, Tray.ROLLING, Tray.READ, Tray.READY]


def test_a_third_of_a_second_at_rest_is_enough(table):
    table.throw(table.die(5), seconds=1 / 3)
    assert table.throws == [["5"]]


def test_a_slow_computer_that_sees_five_frames_a_second_counts_too():
    table = Table(rate=5)
    table.throw(table.die(5))
    assert table.throws == [["5"]]


def test_dice_that_were_there_from_the_start_are_no_throw(table):
    table.show(table.die(3), seconds=2)
    assert table.throws == []
    assert table.states == [Tray.READY]


def test_dice_that_the_lamp_reveals_are_no_throw(table):
    table.show(table.die(3), light=0)
    table.show(table.die(3))
    assert table.throws == []


def test_the_same_face_thrown_twice_is_two_throws(table):
    table.throw(table.die(6, x=80))
    table.show(seconds=0.2)
    table.throw(table.die(6, x=190))
    assert table.throws == [["6"], ["6"]]


@pytest.mark.parametrize("seen_bare", [True, False])
def test_a_die_thrown_again_counts_though_it_lands_where_it_lay(table, seen_bare):
    table.throw(die := table.die(6))
    table.cover(die)
    if seen_bare:
        table.show(seconds=0.1)
    table.throw(table.die(6, x=136, turn=0.9))
    assert table.throws == [["6"], ["6"]]


def test_a_die_left_in_a_corner_is_not_part_of_the_next_throw(table):
    table.throw(old := table.die(1, x=215, y=215))
    table.throw(table.die(4), beside=[old])
    assert table.throws == [["1"], ["4"]]


@pytest.mark.parametrize("seconds", [0.3, 3])
def test_a_die_that_reappears_from_under_a_hand_is_no_throw(table, seconds):
    table.throw(die := table.die(2))
    table.cover(die, seconds=seconds)
    table.show(die)
    assert table.throws == [["2"]]


def test_fingers_passing_over_a_die_are_no_throw(table):
    table.throw(die := table.die(5))
    for x in range(60, 200, 10):
        table.show(die, hand=(x, 120), seconds=0.1)
    table.show(die)
    assert table.throws == [["5"]]


@pytest.mark.parametrize("light", [0, 0.4, 1.4])
def test_a_change_of_light_is_no_throw(table, light):
    table.throw(die := table.die(2))
    table.show(die, light=light)
    table.show(die)
    assert table.throws == [["2"]]


def test_a_die_nudged_under_a_hand_is_no_throw(table):
    table.throw(die := table.die(3))
    table.cover(die)
    table.show(table.die(3, x=150, y=128, turn=0.7))
    assert table.throws == [["3"]]


def test_a_die_slid_across_the_tray_is_no_throw(table):
    table.throw(table.die(3, x=60))
    for x in range(60, 200, 12):
        table.show(table.die(3, x=x), seconds=0)
    table.show(table.die(3, x=200))
    assert table.throws == [["3"]]


def test_a_throw_waits_for_its_last_die(table):
    first, last = table.die(2, x=200, y=60), table.die(5, y=180)
    table.show()
    for away in np.linspace(0.7, 0.1, 12):
        table.show(first, table.studio.tumbling(last, away), seconds=0)
    table.show(first, last)
    assert table.throws == [["2", "5"]]


def test_a_hand_that_never_stops_does_not_delay_a_throw(table):
    table.show()
    for step in range(9):
        table.show(table.die(4, x=60, y=60), hand=(230 + step, 240), seconds=0)
    assert table.throws == [["4"]]


def test_a_cocked_die_is_reported_as_unsure(table):
    table.throw(table.die(1))
    table.show()
    die = table.die(4)
    table.throw(replace(die, pose=replace(die.pose, lean=np.array([0, -0.6]))))
    assert [die.doubt for die in table.reports[-1].dice] == [Doubt.COCKED]


def test_a_lone_leaning_die_is_uncertain_until_another_throw_leans_the_same_way(table):
    for pips, x in ((4, 90), (2, 170), (5, 120)):
        die = table.die(pips, x=x)
        table.throw(replace(die, pose=replace(die.pose, lean=np.array([0, -0.55]))))
        table.show()
    assert [die.doubt for throw in table.reports for die in throw.dice] == [Doubt.COCKED, None, None]


def test_only_the_marked_tray_counts_and_places_are_in_the_whole_picture():
    table = Table(Region(left=0.5, top=0.25))
    table.throw(table.die(1, x=60, y=60), table.die(5, x=200, y=150))
    [throw] = table.reports
    assert [(die.face, die.x, die.y) for die in throw.dice] == [
        ("5", pytest.approx(200, 0.02), pytest.approx(150, 0.02))
    ]


def test_while_teaching_a_die_turned_to_another_face_in_place_is_a_new_showing():
    table = Table(taught=TaughtSet())
    table.make = table.studio.combat_dice((25, 125, 245))
    table.throw(die := table.die(1))
    table.cover(die)
    table.show(table.die(3))
    assert table.throws == [["?"], ["?"]]


def test_changing_to_a_taught_set_is_no_throw(table):
    table.throw(die := table.die(2))
    table.watch.read_by(TaughtSet())
    table.show(die, seconds=2)
    assert table.throws == [["2"]]


def test_an_idle_tray_is_not_read_through_noise_and_drifting_light(table, monkeypatch):
    table.throw(die := table.die(2))
    monkeypatch.setattr(table.watch.reader, "sight", lambda *_: pytest.fail("The nets ran"))
    for step in range(20):
        picture = table.studio.picture([die], light=1 - step / 400)
        table.film(np.clip(picture + table.studio.rng.normal(0, 3, picture.shape), 0, 255).astype(np.uint8))
    assert table.watch.pause > 0.1
