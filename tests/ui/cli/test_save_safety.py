"""`companion saves` on lost, archived and forged games."""

import json
import sqlite3
from contextlib import closing

import pytest
from typer.testing import CliRunner

from companion.engine import savefile
from companion.engine.shelf import Shelf
from companion.games import GAMES
from tests.finished import shelve
from tests.support.saves import corrupt_row, forge_rows
from ui.cli.commands import app


def run_saves(*arguments):
    return CliRunner().invoke(app, ["saves", *map(str, arguments)], catch_exceptions=False)


def list_games():
    return json.loads(run_saves("--json").stdout)


@pytest.fixture
def shelf(home):
    return Shelf(home / "saves", GAMES, pytest.fail)


@pytest.fixture
def foreign_path(tmp_path):
    return shelve(Shelf(tmp_path / "foreign", GAMES, pytest.fail), answers=8)[1]


@pytest.mark.parametrize("answer_count", [9, 20_000])
def test_a_deleted_save_is_listed_and_restored_from_its_backup(shelf, answer_count):
    session, path = shelve(shelf, answers=answer_count)
    list_games()
    path.unlink()
    assert [game["path"] for game in list_games()] == [str(path)]
    assert savefile.read(path)[1] == session.journal.entries


def test_a_finished_game_with_a_flipped_bit_is_exported_whole(shelf, tmp_path):
    session, path = shelve(shelf)
    corrupt_row(path, 5)
    assert "was damaged" in run_saves("export", path.stem, tmp_path / "game.save").stderr
    assert savefile.read(tmp_path / "game.save")[1] == session.journal.entries


def test_importing_a_game_that_was_put_away_restores_it(shelf):
    _, path = shelve(shelf, answers=9)
    shelf.file_away(path, "abandoned")
    assert "Restored" in run_saves("import", shelf.folder / "abandoned" / path.name).stdout
    assert [(game["name"], game["status"]) for game in list_games()] == [(path.stem, "in play")]


def test_an_imported_game_has_a_backup(shelf, foreign_path):
    run_saves("import", foreign_path)
    (backup_path,) = shelf.folder.glob("*.backup")
    assert savefile.read(backup_path) == savefile.read(foreign_path)


@pytest.mark.parametrize(
    ("names", "expected"), [(("Sam", "Sam"), ["Sam (Red)", "Sam (Yellow)"]), (("", "Red"), ["Red", "Red (Yellow)"])]
)
def test_no_two_seats_are_listed_alike(shelf, names, expected):
    shelve(shelf, names=names)
    (game,) = list_games()
    assert game["players"] == expected
    assert set(game["winners"]) <= set(expected)
    assert ", ".join(expected) in run_saves().stdout


def forge_remark(template, **fields):
    def edit_record(index, record):
        if index == 2:
            record["remark"] = {"type": "Told", "text": {"template": template, "fields": fields}}

    return lambda path: forge_rows(path, edit_record)


def forge_players(colours, entry_indices=range(99)):
    def edit_record(index, record):
        if index in entry_indices:
            record["players"] = [{"colour": colour} for colour in colours]
            record.pop("numbered", None)

    return lambda path: forge_rows(path, edit_record)


def forge_timestamps(path):
    with closing(sqlite3.connect(path)) as database, database:
        database.execute("UPDATE journal SET at = 'x'")


@pytest.mark.parametrize(
    ("forge", "expected"),
    [
        (forge_remark("{x:>15000000}", x="a"), "cannot be shown"),
        (forge_remark("{x:>{width}}", x="a", width=15_000_000), "cannot be shown"),
        (forge_remark("{x.__class__}", x="a"), "cannot be shown"),
        (forge_remark("{x}" * 4000, x="a" * 4000), "cannot be shown"),
        (forge_remark("{who}", who={"seats": [0] * 5000}), "cannot be shown"),
        (forge_remark("{x}", x="a" * 5_000_000), "far more than any game"),
        (forge_players(range(12)), "it has 12 players, and Sky Islands is for 2 to 4"),
        (forge_players(range(3)), "damaged"),
        (forge_players([0, 0]), "damaged"),
        (forge_players([0], entry_indices=[3]), "damaged"),
        (forge_timestamps, "damaged"),
    ],
)
def test_a_forged_save_is_refused_by_its_own_name(home, foreign_path, forge, expected):
    forge(foreign_path)
    result = run_saves("import", foreign_path)
    assert result.exit_code == 1
    assert str(foreign_path) in result.stderr
    assert expected in result.stderr
    assert str(home) not in result.stderr
    assert list_games() == []
