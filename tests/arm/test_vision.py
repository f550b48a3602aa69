"""The aarch64 builds of onnxruntime, OpenCV and NumPy read the same files as the host's builds do."""

import json
from pathlib import Path

import cv2
import numpy as np
import pytest

from hardware.vision.board import made_up
from hardware.vision.training.scenes import Die
from hardware.vision.training.tray import BLACK, ORANGE, RED, WHITE, Studio
from tests.arm.commands import run_on_arm, run_on_host

PHOTOS_DIRECTORY = Path(__file__).parents[3] / "shared" / "photos"
GEOMETRY_TOLERANCE_PX = 2
"""The architectures round differently, which moves a die's centre and size slightly. Every other field is exact."""
needs_photos = pytest.mark.skipif(not PHOTOS_DIRECTORY.is_dir(), reason="the photographs are not in ../shared/photos")


def parse_json_lines(text):
    return [json.loads(line) for line in text.splitlines()]


def write_json_lines(path, records):
    path.write_text("".join(f"{json.dumps(record)}\n" for record in records))
    return path


def read_dice_on_both(image_paths):
    """Return each image's dice, after asserting that Arm and the host detect the same dice, in any order."""
    arm_readings, host_readings = (
        [reading["dice"] for reading in parse_json_lines(run("read-dice", "--json", *image_paths))]
        for run in (run_on_arm, run_on_host)
    )
    for image_path, arm_dice, host_dice in zip(image_paths, arm_readings, host_readings, strict=True):
        assert len(arm_dice) == len(host_dice), image_path
        for host_die in host_dice:
            geometry = {key: pytest.approx(host_die[key], abs=GEOMETRY_TOLERANCE_PX) for key in ("x", "y", "size")}
            assert host_die | geometry in arm_dice, image_path
    return arm_readings


def read_tiles_on_both(references_path, shots_path, output_directory):
    """Return each shot's cells, after asserting that Arm and the host, each taught separately, give the same output."""

    def teach_and_read(run, set_path):
        run("teach-tiles", references_path, "--out", set_path)
        return parse_json_lines(run("read-tiles", "--json", "--set", set_path, shots_path))

    arm_readings = teach_and_read(run_on_arm, output_directory / "arm.tiles")
    assert arm_readings == teach_and_read(run_on_host, output_directory / "host.tiles")
    return [reading["cells"] for reading in arm_readings]


def test_rendered_dice_are_read_as_on_the_host(tmp_path):
    image_paths = []
    for seed, colours in enumerate([(WHITE, BLACK), (RED, WHITE), (ORANGE, WHITE)]):
        studio = Studio(seed, side=384, size=40)
        make = studio.pip_dice(*colours)
        dice = [Die(pose, make, face_index) for face_index, pose in enumerate(studio.scatter(6))]
        image_paths.append(tmp_path / f"{seed}.png")
        cv2.imwrite(image_paths[-1], studio.picture(dice))
    assert [sorted(die["face"] for die in dice) for dice in read_dice_on_both(image_paths)] == [list("123456")] * 3


@needs_photos
@pytest.mark.parametrize("set_name", ["pips-overhead", "pips-tilted"])
def test_photographed_dice_are_read_as_on_the_host(set_name):
    image_paths = sorted((PHOTOS_DIRECTORY / set_name / "media").iterdir())[::30]
    assert any(read_dice_on_both(image_paths))


def test_rendered_tiles_are_read_as_on_the_host(tmp_path):
    rng, game, boards = np.random.default_rng(0), made_up.game("islands"), []
    for index in range(3):
        scene, image_name = made_up.scene(rng, game), f"{index}.png"
        cv2.imwrite(tmp_path / image_name, scene.picture)
        corners = scene.corners.round().tolist()
        boards.append({"image": image_name, "layout": "square:5x5", "corners": corners, "cells": scene.tiles})
    references_path = write_json_lines(tmp_path / "references.jsonl", boards[:-1])
    shots_path = write_json_lines(tmp_path / "shots.jsonl", boards[-1:])
    (cells,) = read_tiles_on_both(references_path, shots_path, tmp_path)
    assert [cell["tile"] for cell in cells] == boards[-1]["cells"]


@needs_photos
def test_photographed_tiles_are_read_as_on_the_host(tmp_path):
    set_directory = PHOTOS_DIRECTORY / "tiles-hex"
    shots = parse_json_lines((set_directory / "test.jsonl").read_text())[:2]
    shots_path = write_json_lines(
        tmp_path / "shots.jsonl", [shot | {"image": str(set_directory / shot["image"])} for shot in shots]
    )
    readings = read_tiles_on_both(set_directory / "teach.jsonl", shots_path, tmp_path)
    assert [[cell["tile"] for cell in cells] for cells in readings] == [shot["cells"] for shot in shots]
