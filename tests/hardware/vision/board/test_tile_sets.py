import json

import numpy as np
import pytest

from companion.boards import SeenTile
from companion.errors import BadFile
from hardware.vision.board.crops import SIDE, encode
from hardware.vision.board.taught import TileSet
from hardware.vision.taught import LARGEST_FILE, TaughtSet

CELL = SeenTile("?", crop=encode(np.full((SIDE, SIDE, 4), 255, np.uint8)))


@pytest.fixture
def path(tmp_path):
    taught = TileSet()
    for tile in ("reef", "cave", "reef"):
        taught.add(tile, CELL, turn=2)
    taught.save(tmp_path / "set")
    return tmp_path / "set"


def test_a_saved_set_goes_on_where_it_left_off(path):
    taught = TileSet.load(path)
    before = taught.lessons
    assert (taught.names, before[0].turn) == (("reef", "cave"), 2)
    assert taught.add("back", CELL) == 4
    taught.remove(2)
    assert (taught.names, len(before)) == (("reef", "back"), 3)


@pytest.mark.parametrize(("tile", "seen", "turn"), [("", CELL, 0), ("reef", SeenTile("?"), 0), ("reef", CELL, 6)])
def test_a_lesson_needs_a_name_a_crop_and_a_real_turn(tile, seen, turn):
    with pytest.raises(ValueError, match=r"lesson needs|cannot be turned"):
        TileSet().add(tile, seen, turn)


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"version": 2}, "version"),
        ({"lessons": [{"id": 1, "tile": "reef", "picture": "AAAA"}]}, "picture is damaged"),
        ({"format": "taught dice"}, "taught dice"),
    ],
)
def test_a_damaged_set_is_refused(path, change, cause):
    path.write_text(json.dumps(json.loads(path.read_text()) | change))
    with pytest.raises(BadFile, match=cause):
        TileSet.load(path)


def test_tiles_are_not_taken_for_dice(path):
    with pytest.raises(BadFile, match="taught tiles"):
        TaughtSet.load(path)


def test_a_set_too_large_to_open_is_never_written(path):
    taught = TileSet()
    taught.add("reef", SeenTile("?", crop=bytes(LARGEST_FILE)))
    with pytest.raises(BadFile, match="limit of 50 MB"):
        taught.save(path)
    assert len(TileSet.load(path).lessons) == 3
    path.write_bytes(bytes(LARGEST_FILE + 1))
    with pytest.raises(BadFile, match="limit of 50 MB"):
        TileSet.load(path)
