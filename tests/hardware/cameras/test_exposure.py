"""The Pi camera, the watcher and the dice reader together, against a model of libcamera's control loops."""

import queue
import sys
from types import SimpleNamespace

import numpy as np
import pytest

from companion.devices import Region
from companion.games import GAMES
from hardware.cameras import SIZE, pi
from hardware.vision.board.job import BoardJob
from hardware.vision.board.taught import TileSet
from hardware.vision.training.scenes import Die
from hardware.vision.training.tray import BLACK, ORANGE, RED, WHITE, Studio
from hardware.watcher import CameraWatcher
from tests.hardware.cameras.sensor_model import ModelledCamera, Shot
from ui.printing.sets import printed_set
from ui.virtual.table import VirtualTable

FELTS = {"black": (38, 38, 38), "green": (45, 80, 35), "blue": (85, 45, 30), "grey": (115,) * 3, "white": (215,) * 3}
BODIES = {"red": (RED, WHITE), "orange": (ORANGE, WHITE), "white": (WHITE, BLACK), "black": (BLACK, WHITE)}
THROWS = [["orange"], ["white"] * 4, ["black"], ["red", "orange", "orange"]]


@pytest.fixture
def play(monkeypatch, open_camera):
    """Returns the throws that the watcher reports for a list of shots, and the camera."""

    def play_shots(shots, region=Region(), board=None, lamp_kelvin=3500):  # noqa: B008
        camera_type = type("Camera", (ModelledCamera,), {"shots": shots, "lamp_kelvin": lamp_kelvin})
        monkeypatch.setitem(sys.modules, "picamera2", SimpleNamespace(Picamera2=camera_type))
        clock = SimpleNamespace(
            sleep=lambda seconds: camera_type.opened.advance(seconds), monotonic=lambda: camera_type.opened.now
        )
        monkeypatch.setattr(pi, "time", clock)
        throws, losses = [], queue.SimpleQueue()
        watcher = CameraWatcher(lambda: open_camera("pi"), region, on_throw=throws.append, on_loss=losses.put)
        watcher.board = board
        with watcher:
            losses.get(timeout=120)
        return throws, camera_type.opened

    return play_shots


def render_throws(felt, throws, lights=None):
    """Return the shots, and the expected (colour, face) of each throw's dice."""
    studio, shots, expected = Studio(3, side=300, size=30, felt=FELTS[felt]), [], []
    empty = studio.picture([])
    for colours, light in zip(throws, lights or [1] * len(throws), strict=True):
        poses, faces = studio.scatter(len(colours)), studio.rng.integers(1, 6, len(colours)).tolist()
        makes = [studio.pip_dice(*BODIES[colour]) for colour in colours]
        dice = list(map(Die, poses, makes, faces))
        shots.append(Shot(empty, 3, light))
        shots += [Shot(studio.picture([studio.tumbling(die, away) for die in dice]), 0.1, light) for away in (0.6, 0.2)]
        shots.append(Shot(studio.picture(dice), 2.5, light))
        expected.append(sorted((colour, str(face + 1)) for colour, face in zip(colours, faces, strict=True)))
    return shots, expected


def list_readings(throws):
    return [sorted((die.colour, die.face) for die in throw.dice) for throw in throws]


@pytest.mark.parametrize("lamp_kelvin", [2700, 6000])
@pytest.mark.parametrize("felt", FELTS)
def test_every_throw_has_the_right_colours_and_faces(play, felt, lamp_kelvin):
    shots, expected = render_throws(felt, THROWS)
    assert list_readings(play(shots, lamp_kelvin=lamp_kelvin)[0]) == expected


def test_the_model_overexposes_dice_when_libcamera_is_left_to_itself(play, monkeypatch):
    monkeypatch.setattr(ModelledCamera, "set_controls", lambda self, controls: None)
    shots, _ = render_throws("green", [["orange"]])
    assert [die.colour for throw in play(shots)[0] for die in throw.dice] == ["yellow"]


def test_the_exposure_follows_the_room_light_while_the_tray_is_empty(play):
    shots, expected = render_throws("green", [["orange"]] * 4, lights=[1, 5, 0.3, 1])
    assert list_readings(play(shots)[0]) == expected


def test_a_passing_hand_and_new_dice_do_not_change_the_exposure(play):
    shots, _ = render_throws("green", [["white"], ["white"], ["white"] * 4])
    shots.insert(-4, Shot(np.full_like(shots[0].image, (140, 160, 210)), 0.4))
    _, camera = play(shots)
    assert len({total_us for shot, total_us, _ in camera.captures if any(shot is late for late in shots[-5:])}) == 1


def test_a_board_is_brightened_until_its_highlights_are_near_full_scale(play, qapp):
    pieces = printed_set(GAMES["skies"])
    image, looks = VirtualTable(pieces, wait=lambda _: None).read().picture, []
    assert image.shape[1::-1] == SIZE
    _, camera = play([Shot(image, 4)], None, BoardJob("skies", pieces.cells, looks.append, TileSet(), {}))
    first, last = (np.percentile(camera.captures[index][2].max(axis=2), 99) for index in (0, -1))
    assert first < 150
    assert 165 < last < 235
    assert looks[-2].printed
