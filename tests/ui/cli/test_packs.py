from pathlib import Path

import pytest
from typer.testing import CliRunner

from companion.engine.packs import OwnPacks, house_pack
from companion.errors import BadFile
from companion.games import GAMES
from ui.cli.commands import app


def run(*words):
    return CliRunner().invoke(app, list(map(str, words)), catch_exceptions=False)


def copied(game, old="", new=""):
    path = Path(run("copy-pack", game, "Our own").stdout.strip())
    path.write_text(path.read_text(encoding="utf-8").replace(old, new), encoding="utf-8")
    return path


@pytest.mark.parametrize("game", GAMES)
def test_a_copy_of_each_house_pack_passes_and_can_be_chosen(home, game):
    done = run("check-pack", copied(game), "--games", 2)
    assert f"sound pack for {GAMES[game].title}." in done.stdout
    assert "no icon" not in done.stdout
    assert "Our own" in OwnPacks(GAMES[game], home).titles.values()


def test_a_copy_overwrites_nothing_and_stays_in_its_folder(home):
    path = copied("skies", "Calm skies", "Mine")
    with pytest.raises(BadFile, match="already there"):
        run("copy-pack", "skies", "Our own")
    assert "Mine" in path.read_text(encoding="utf-8")
    assert run("copy-pack", "skies", "../up").exit_code == 2
    assert list(home.rglob("*.toml")) == [path]


def test_someone_elses_pack_is_copied_only_if_it_is_for_that_game():
    path = copied("skies", "Calm skies", "Theirs")
    assert Path(run("copy-pack", "skies", "Again", "--from", path).stdout.strip()).read_bytes() == path.read_bytes()
    with pytest.raises(BadFile, match="there is no field"):
        run("copy-pack", "rum", "Again", "--from", house_pack(GAMES["skies"]))


def test_a_wrong_pack_is_named_with_its_entry():
    with pytest.raises(BadFile, match=r"Our own\.toml cannot be used: in ships, entry 6 \(“The Lone Wolf”\)"):
        run("check-pack", copied("tortuga", "leader_health = 8", "leader_health = 80"))


def test_an_icon_that_does_not_exist_is_pointed_out():
    assert "no icon called 'krown'" in run("check-pack", copied("skies", '"crown"', '"krown"'), "--games", 0).stdout


@pytest.mark.parametrize(("text", "told"), [("# Nothing yet", "it is empty"), ("colour = 1", "--game")])
def test_a_file_that_is_no_games_pack_is_refused(tmp_path, text, told):
    (tmp_path / "odd.toml").write_text(text)
    with pytest.raises(BadFile, match=told):
        run("check-pack", tmp_path / "odd.toml")


def test_a_pack_that_bots_cannot_finish_does_not_pass(monkeypatch):
    monkeypatch.setattr("companion.engine.playtest.MOST_ANSWERS", 5)
    with pytest.raises(BadFile, match="cannot be played: a game for 2 had not ended"):
        run("check-pack", copied("skies"))


@pytest.mark.parametrize(
    ("contents", "expected_lines"),
    [
        ({"rounds": 3, "shells": (0, 3)}, []),
        ({"events": ({},), "ship_cards": ({"copies": 2},)}, ["It has 1 entry in events and 2 ship cards."]),
    ],
)
def test_the_summary_of_a_pack_is_whole_sentences(monkeypatch, contents, expected_lines):
    path = copied("skies")
    monkeypatch.setattr("companion.engine.packs.read_pack", lambda *_: contents)
    assert run("check-pack", path, "--games", 0).stdout.splitlines()[1:] == expected_lines
