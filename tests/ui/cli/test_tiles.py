import json
from pathlib import Path

import cv2
import numpy as np
import pytest
from typer.testing import CliRunner

from companion.errors import BadFile
from hardware.vision.board import made_up, measure
from hardware.vision.board.taught import TileSet
from hardware.vision.board.teaching import lessons_in
from hardware.vision.taught import TaughtSet
from ui.cli.tiles import app

PHOTOS = Path(__file__).parents[4] / "shared" / "photos"


def run(*words):
    result = CliRunner().invoke(app, list(map(str, words)), catch_exceptions=False)
    assert result.exit_code == 0, result.output
    return result.stdout


def listing(path, *lines):
    path.write_text("".join(f"{json.dumps(line)}\n" for line in lines))
    return path


@pytest.fixture
def board(tmp_path):
    scene = made_up.scene(np.random.default_rng(0), made_up.game("islands"))
    cv2.imwrite(str(tmp_path / "a.png"), scene.picture)
    return {"image": "a.png", "layout": "square:5x5", "corners": scene.corners.round().tolist(), "cells": scene.tiles}


def test_tiles_are_printed_for_people_and_for_programs(tmp_path, board):
    shots, taught = listing(tmp_path / "boards.jsonl", board), tmp_path / "set"
    assert run("teach-tiles", shots, "--out", taught).startswith(f"Lessons: 25. Tiles: {board['cells'][0]}, ")
    answer = json.loads(run("read-tiles", "--set", taught, shots, "--json"))
    assert [(cell["tile"], cell["sure"]) for cell in answer["cells"]] == [(tile, True) for tile in board["cells"]]
    title, *rows = run("read-tiles", "--set", taught, shots).splitlines()
    assert (title, len(rows), rows[1].split()) == ("a.png:", 5, board["cells"][5:10])


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"cells": ["A"] * 24}, "line 2, square:5x5 has 25 cells, but 24 are named"),
        ({"cells": ["A"] * 24 + [" "]}, "line 2, cell 25 has no name"),
        ({"cells": ["A"] * 24 + ["A\0"]}, "line 2, the name .* has a control character"),
        ({"layout": "hex:1", "cells": ["A"] * 7}, "line 2, square and hex"),
        ({"layout": "square:15x15", "cells": list(range(225))}, "limit of 200 kinds"),
        ({"layout": "5x5"}, "line 2, the layout '5x5'"),
        ({"corners": [[1, 2]]}, "line 2, a board needs four corners"),
        ({"image": "b.png"}, r"b\.png cannot be read"),
    ],
)
def test_a_bad_lesson_names_its_cause_and_spares_the_old_set(tmp_path, board, change, cause):
    (tmp_path / "set").write_text("old")
    with pytest.raises(BadFile, match=cause):
        run("teach-tiles", listing(tmp_path / "boards.jsonl", board, board | change), "--out", tmp_path / "set")
    assert (tmp_path / "set").read_text() == "old"


def test_a_name_is_the_same_however_it_was_typed(tmp_path, board):
    spellings = ["dark for\u00eat", "dark\u00a0for\u00eat", " dark  fore\u0302t\t", 7, "7"]
    lessons = listing(tmp_path / "boards.jsonl", board | {"cells": spellings * 5})
    assert json.loads(run("teach-tiles", lessons, "--out", tmp_path / "set", "--json"))["tiles"] == [spellings[0], "7"]


@pytest.mark.parametrize("words", [("teach-tiles", "--out"), ("read-tiles", "--set")])
def test_an_empty_file_is_refused(tmp_path, words):
    TileSet().save(tmp_path / "set")
    with pytest.raises(BadFile, match="names no board"):
        run(*words, tmp_path / "set", listing(tmp_path / "boards.jsonl"))


@pytest.mark.skipif(not PHOTOS.is_dir(), reason="the real photographs are not in ../shared/photos")
@pytest.mark.parametrize("name", ["tiles-terrain", "tiles-hex", "tiles-dominoes"])
def test_real_boards_are_read(tmp_path, name):
    shots = PHOTOS / name / "test.jsonl"
    run("teach-tiles", PHOTOS / name / "teach.jsonl", "--out", tmp_path / "set")
    answers = run("read-tiles", "--set", tmp_path / "set", shots, "--json").splitlines()
    cells = [
        (truth == seen["tile"], seen["sure"])
        for case, answer in zip(shots.read_text().splitlines(), answers, strict=True)
        for truth, seen in zip(json.loads(case)["cells"], json.loads(answer)["cells"], strict=True)
        if not (truth == seen["tile"] == "empty" and seen["sure"])
    ]
    assert sum(right for right, _ in cells) >= 0.995 * len(cells)
    assert sum(not sure for _, sure in cells) <= 0.03 * len(cells)
    assert cells.count((False, True)) <= 1


@pytest.mark.skipif(not PHOTOS.is_dir(), reason="the real photographs are not in ../shared/photos")
def test_real_tiles_are_learnt_as_they_turn_up():
    lessons, tests = (list(lessons_in(PHOTOS / "tiles-hex" / f"{name}.jsonl")) for name in ("teach", "test"))
    taught = measure.learnt_in_play(lessons)
    counts = measure.tally(taught, tests)
    assert len(taught.lessons) < 20
    assert (counts["right"], counts["asked"] <= 0.03 * counts["cells"]) == (counts["cells"], True)


@pytest.mark.parametrize("output_name", ["boards.jsonl", "a.png", "combat.dice"])
def test_the_output_never_replaces_an_input_or_a_set_of_dice(tmp_path, board, output_name):
    lesson_path = listing(tmp_path / "boards.jsonl", board)
    TaughtSet().save(tmp_path / "combat.dice")
    expected_bytes = (tmp_path / output_name).read_bytes()
    with pytest.raises(BadFile, match="would replace"):
        run("teach-tiles", lesson_path, "--out", tmp_path / output_name)
    assert (tmp_path / output_name).read_bytes() == expected_bytes


def test_bad_shots_are_reported_and_the_others_are_read(tmp_path, board):
    run("teach-tiles", listing(tmp_path / "lessons.jsonl", board), "--out", tmp_path / "set")
    shot_path = listing(tmp_path / "shots.jsonl", board | {"image": "missing.png"}, board, {"image": "a.png"}, board)
    result = CliRunner().invoke(app, ["read-tiles", "--set", str(tmp_path / "set"), str(shot_path), "--json"])
    assert [json.loads(line)["image"] for line in result.stdout.splitlines()] == ["a.png", "a.png"]
    first_error, second_error = str(result.exception).splitlines()
    assert (result.exit_code, "missing.png" in first_error, "line 3" in second_error) == (1, True, True)
