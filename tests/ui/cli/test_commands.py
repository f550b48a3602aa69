import json
import os
import subprocess
import sys
from pathlib import Path

import pytest
from PyQt6.QtCore import QLockFile

COMPANION = Path(sys.executable).with_name("companion")


def run(*words, without=()):
    environment = {name: value for name, value in os.environ.items() if name not in without}
    return subprocess.run([COMPANION, *words], capture_output=True, text=True, env=environment, timeout=120)


def test_simulate_prints_one_json_object_and_the_same_seed_plays_the_same_games():
    first, again, other = (
        json.loads(run("simulate", "skies", "--games", "8", "--players", "3", "--seed", seed, "--json").stdout)
        for seed in "112"
    )
    assert list(first) == ["games", "finished", "answers", "seconds", "wins"]
    assert first["games"] == first["finished"] == 8 <= sum(first["wins"].values())
    assert set(first["wins"]) <= {"1", "2", "3"}
    assert (first["answers"], first["wins"]) == (again["answers"], again["wins"])
    assert first["answers"] != other["answers"]


@pytest.mark.parametrize(
    ("words", "told"),
    [
        (["simulate", "chess"], "the games are"),
        (["simulate", "skies", "--players", "5"], "2 to 4 players"),
        (["simulate", "skies", "--pack", "gone.toml"], "The pack gone.toml cannot be read"),
        (["--camera", "gone.mp4"], "gone.mp4"),
    ],
)
def test_bad_input_gets_a_sentence_and_no_traceback(words, told):
    done = run(*words)
    assert done.returncode
    assert told in done.stderr
    assert "Traceback" not in done.stderr


def test_with_no_display_it_says_what_works_without_one():
    done = run(without=("DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM"))
    assert done.returncode
    assert "no display" in done.stderr
    assert "companion simulate" in done.stderr


def test_a_second_kiosk_on_the_same_saves_is_refused(home):
    home.mkdir()
    lock = QLockFile(str(home / "kiosk.lock"))
    assert lock.tryLock()
    assert "already running" in run().stderr


def test_simulate_names_a_winning_side_in_a_whole_sentence():
    first_line, *_, last_line = run("simulate", "tortuga", "--random", "--games", "1").stdout.splitlines()
    assert "played 1 game in" in first_line
    assert last_line in {f"The {side} won 100.0% of the games." for side in ("sea", "crew")}
