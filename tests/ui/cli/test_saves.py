import json

import pytest
from typer.testing import CliRunner

from companion.engine.shelf import Shelf
from companion.errors import BadFile
from companion.games import GAMES
from tests.finished import shelve
from ui.cli.commands import app


def run(*words):
    return CliRunner().invoke(app, ["saves", *map(str, words)], catch_exceptions=False)


@pytest.fixture
def shelf(home):
    return Shelf(home / "saves", GAMES, pytest.fail)


def test_with_no_games_it_says_so():
    assert "no saved games" in run().stdout
    assert json.loads(run("--json").stdout) == []


def test_a_finished_game_is_listed_with_its_result(shelf):
    session, path = shelve(shelf, names=("Zoë", "\x1b[2J"))
    (game,) = json.loads(run("--json").stdout)
    assert list(game) == ["name", "game", "status", "played", "players", "result", "winners", "path"]
    assert (game["name"], game["status"], game["path"]) == (path.stem, "finished", str(path))
    assert game["winners"] == [game["players"][seat] for seat in session.sight().view.outcome.winners]
    assert run().stdout == run("list").stdout
    assert run().stdout.startswith(path.stem)
    assert "Zoë,  [2J" in run().stdout


def test_nothing_that_is_printed_of_a_game_in_play_depends_on_its_secrets(shelf, tmp_path, monkeypatch):
    printed = []
    for seed in ("first secret", "second secret"):
        monkeypatch.setenv("COMPANION_HOME", str(tmp_path / "there"))
        path = shelve(shelf, "station", "ABCDE", seed, answers=30)[1]
        imported = run("import", path).stdout
        game = json.loads(run("--json").stdout)[0]
        everything = imported + run().output + run("--json").output + run("export", game["name"], tmp_path).output
        assert not [word for word in (seed, "ally", "allies", "mercenar") if word in everything]
        printed.append({key: value for key, value in game.items() if key not in ("name", "path", "played")})
    assert printed[0] == printed[1]


def test_a_game_is_exported_by_part_of_its_name_and_imported_elsewhere(shelf, tmp_path, monkeypatch):
    path = shelve(shelf, answers=9)[1]
    shelve(shelf, "rum", answers=9)
    assert "holds its secrets" in run("export", "skies", tmp_path).stdout
    for name, told in (("-", "2 saved games"), ("chess", "No saved game")):
        with pytest.raises(BadFile, match=told):
            run("export", name)
    monkeypatch.setenv("COMPANION_HOME", str(tmp_path / "there"))
    done = run("import", tmp_path / "gone.save", tmp_path / path.name)
    assert (done.exit_code, "gone.save" in done.stderr, "Imported" in done.stdout) == (1, True, True)
    assert "already here" in run("import", tmp_path / path.name).stdout
    assert [game["players"] for game in json.loads(run("--json").stdout)] == [["Ana", "Ben"]]
