"""A small taught set that would decode to a huge one is refused before it is decoded."""

import base64
import json
import tracemalloc

import cv2
import numpy as np
import pytest

from companion.errors import BadFile
from hardware.vision.board.taught import TileSet
from hardware.vision.taught import TaughtSet

FORMATS = [(TaughtSet, "taught dice", (64, 64, 3)), (TileSet, "taught tiles", (96, 96, 4))]


def write_set(path, format_name, image_shape, extension=".png", lesson_count=1):
    picture = base64.b64encode(cv2.imencode(extension, np.zeros(image_shape, np.uint8))[1]).decode()
    lessons = [{"id": index, "face": "A", "tile": str(index), "picture": picture} for index in range(lesson_count)]
    path.write_text(json.dumps({"format": format_name, "version": 1, "lessons": lessons}))
    return path


@pytest.mark.parametrize("extension", [".png", ".jpg"])
@pytest.mark.parametrize(("set_type", "format_name"), [row[:2] for row in FORMATS])
def test_a_huge_lesson_image_is_not_decoded(tmp_path, set_type, format_name, extension):
    path = write_set(tmp_path / "set", format_name, (6000, 6000), extension)
    tracemalloc.start()
    try:
        with pytest.raises(BadFile, match="picture is damaged"):
            set_type.load(path)
        assert tracemalloc.get_traced_memory()[1] < 6000 * 6000 * 2
    finally:
        tracemalloc.stop()


@pytest.mark.parametrize(("set_type", "format_name", "image_shape"), FORMATS)
def test_too_many_lessons_are_refused(tmp_path, set_type, format_name, image_shape):
    with pytest.raises(BadFile, match="20000 lessons, more than the limit"):
        set_type.load(write_set(tmp_path / "set", format_name, image_shape, lesson_count=20_000))


def test_too_many_kinds_of_tile_are_refused(tmp_path):
    with pytest.raises(BadFile, match="201 kinds of tile"):
        TileSet.load(write_set(tmp_path / "set", "taught tiles", (96, 96, 4), lesson_count=201))
