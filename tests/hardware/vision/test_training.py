import numpy as np
import pytest

from hardware.vision import nets
from hardware.vision.training import samples, scenes
from hardware.vision.training.library import Library, render_library


@pytest.fixture(scope="module")
def library(tmp_path_factory):
    folder = tmp_path_factory.mktemp("library")
    render_library(folder, count=30, seed=77)
    return Library(folder)


def test_a_seed_always_gives_the_same_scene():
    first, again, other = (scenes.random_scene((seed, 1)).picture for seed in (1, 1, 2))
    assert np.array_equal(first, again)
    assert not np.array_equal(first, other)


def test_the_shipped_examiner_agrees_with_the_answers_that_training_gives(library):
    rng, alarms = np.random.default_rng(1), np.array([[0, 100, 100, 30]])
    examples = [samples.close_up(rng, library, samples.somewhere(rng, library, alarms)) for _ in range(200)]
    pictures, answers = (np.stack(part) for part in zip(*examples, strict=True))
    output, legible = nets.Examiner(nets.shipped("examiner")).run(pictures), answers[:, 0] > nets.NOTHING
    assert (output[:, nets.KIND].argmax(axis=1) == answers[:, 0])[legible].mean() > 0.9
    assert np.median(np.abs(output[:, nets.SHIFT.start :] - answers[:, 3:])[legible], axis=0).max() < 0.2


def test_the_shipped_spotter_is_hot_where_training_says_that_dice_are(library):
    rng, spotter = np.random.default_rng(1), nets.Spotter(nets.shipped("spotter"))
    windows = [samples.window(rng, library) for _ in range(30)]
    scores = np.concatenate([spotter.run(picture[None])[0, 0][target[0] > 0] for picture, target in windows])
    assert (scores > 0).mean() > 0.6


def test_the_weights_are_small_enough_to_ship():
    assert len(nets.shipped("spotter")) + len(nets.shipped("examiner")) < 10_000_000
