from dataclasses import replace

import numpy as np
import pytest

from companion.devices import Doubt
from hardware.vision.reader import DiceReader
from hardware.vision.training import decoys, looks, marks, measure, scenes, unseen
from hardware.vision.training.scenes import Die
from hardware.vision.training.tray import BLACK, ORANGE, RED, WHITE, Studio


@pytest.fixture(scope="module")
def reader():
    return DiceReader()


@pytest.fixture
def studio():
    return Studio(seed=6, side=320, size=44)


@pytest.mark.parametrize(("size", "count"), [(24, 20), (60, 6), (300, 1)])
def test_any_number_and_size_of_dice_is_read_in_place(reader, size, count):
    studio = Studio(seed=2, side=640, size=size)
    make = studio.pip_dice()
    dice = [Die(pose, make, (number + 4) % 6) for number, pose in enumerate(studio.scatter(count))]
    seen = reader.read(studio.picture(dice))
    assert len(seen) == count
    for die in dice:
        [match] = [each for each in seen if np.hypot(each.x - die.pose.x, each.y - die.pose.y) < size * 0.15]
        assert (match.face, match.sure, match.size) == (str(die.face + 1), True, pytest.approx(size, rel=0.2))


@pytest.mark.parametrize(
    ("body", "ink", "light", "name"),
    [
        (WHITE, BLACK, (1, 1, 1), "white"),
        (WHITE, BLACK, (0.6, 0.8, 1), "white"),
        (BLACK, WHITE, (1, 1, 1), "black"),
        (ORANGE, WHITE, (0.55, 0.78, 1), "orange"),
        (RED, WHITE, (0.55, 0.78, 1), "red"),
        ((30, 215, 240), BLACK, (1, 1, 1), "yellow"),
        ((190, 80, 20), WHITE, (1, 1, 1), "blue"),
        ((70, 170, 30), WHITE, (1, 1, 1), "green"),
        ((160, 40, 120), WHITE, (1, 1, 1), "purple"),
    ],
)
def test_a_die_has_its_colour_even_under_warm_light(reader, studio, body, ink, light, name):
    picture = studio.picture([Die(studio.pose(150, 150), studio.pip_dice(body, ink), 4)])
    assert [(die.face, die.colour) for die in reader.read((picture * light).astype(np.uint8))] == [("5", name)]


def test_a_die_cut_by_the_edge_of_the_picture_is_unsure(reader, studio):
    picture = studio.picture([Die(studio.pose(9, 150, turn=0), studio.pip_dice(), 4)])
    assert [die.doubt for die in reader.read(picture)] == [Doubt.OUT_OF_FRAME]


@pytest.mark.parametrize(("trouble", "least_unsure"), [("stacked", 0), ("fingered", 3), ("half out of frame", 9)])
def test_a_throw_with_a_die_that_lies_badly_is_never_taken(reader, trouble, least_unsure):
    outcomes = [measure.outcome(reader, trouble, seed) for seed in range(200, 210)]
    assert "taken" not in outcomes
    assert outcomes.count("unsure") >= least_unsure


def test_of_three_dice_only_the_cocked_one_is_unsure(reader, studio):
    make = studio.pip_dice()
    cocked = replace(studio.pose(160, 240), lean=np.array([0.55, -0.1]))
    dice = [Die(studio.pose(90, 80), make, 0), Die(studio.pose(200, 140), make, 1), Die(cocked, make, 2)]
    assert [die.doubt for die in reader.read(studio.picture(dice))] == [None, None, Doubt.COCKED]


def test_clutter_is_not_dice(reader):
    pictures = (scenes.random_scene((99, number), empty=True).picture for number in range(40))
    assert [die for picture in pictures for die in reader.read(picture) if die.sure] == []


def test_a_style_that_training_never_saw_is_read(reader):
    drawn = [unseen.drawn_scene(seed) for seed in range(20)]
    assert sum(sorted(die.face for die in reader.read(picture)) == sorted(faces) for picture, faces in drawn) >= 18


@pytest.mark.parametrize("shape", [(1, 1), (3, 2000), (40, 40)])
def test_a_picture_of_any_shape_can_be_empty(reader, shape):
    assert reader.read(np.zeros((*shape, 3), np.uint8)) == []


@pytest.mark.parametrize("seed", range(4))
def test_a_domino_is_not_two_confident_dice(reader, seed):
    studio = Studio(seed, side=320, size=44)
    stencils, bar = marks.pip_stencils(studio.rng), marks.blank()
    bar[12:-12, -5:] = 255
    faces = [np.maximum(stencils[seed + 1], bar), np.maximum(stencils[4], bar[:, ::-1]), *[marks.blank()] * 4]
    make = looks.make_of(studio.rng, 44, WHITE, [BLACK] * 6, faces, pips=True, flawless=True)
    make = replace(make, domino_thickness=0.3, rounding=0.15, sphere=4, gloss=0.2, ink_gloss=0.2, clearness=0)
    detected = reader.read(studio.picture([Die(studio.pose(160, 160, turn=seed), make, 0)]))
    assert {die.sure for die in detected} == {False}


def test_most_dominoes_in_cluttered_scenes_are_uncertain(reader):
    images = (decoys.render_decoy_scene((7, index), with_dominoes=True, with_dice=False)[0] for index in range(20))
    is_confident = [die.sure for image in images for die in reader.read(image)]
    assert sum(is_confident) < 0.25 * len(is_confident)


def test_two_dice_that_touch_are_not_a_domino(reader, studio):
    make = studio.pip_dice()
    dice = [Die(studio.pose(x, 160, turn=0), make, face) for x, face in ((138, 2), (183, 4))]
    assert sorted((die.face, die.sure) for die in reader.read(studio.picture(dice))) == [("3", True), ("5", True)]
