"""The recap, stepping through a game, and past games."""

import tarfile
from pathlib import Path

import pytest

from companion.buttons import Control, Press
from companion.engine.shelf import Shelf
from companion.engine.transfer import import_save
from companion.engine.words import Player
from companion.games import GAMES
from tests.finished import SHORT, play_on, shelve
from tests.standoff import PACK, STANDOFF
from tests.ui.kiosk.test_look import WIDEST, check


def finish(kiosk):
    kiosk.window.give(lambda: play_on(kiosk.table.session))
    kiosk.wait()


def listed(kiosk):
    return [key for key in kiosk.keys if key.endswith(".save")]


@pytest.mark.parametrize(("name", "size"), [*((name, (800, 480)) for name in GAMES), ("station", (1280, 720))])
def test_one_tap_opens_the_recap_and_every_round_can_be_stepped_through_unchanged(start_kiosk, name, size):
    kiosk, game = start_kiosk(size=size), GAMES[name]
    players = tuple(Player(colour, WIDEST[colour % 4].name) for colour in range(game.seats[-1]))
    kiosk.play(players, game=game, switches=SHORT)
    assert "See the recap" not in kiosk.keys
    finish(kiosk)
    sight, entries = kiosk.table.sight, len(kiosk.table.session.journal.entries)
    kiosk.tap("See the recap")
    assert sight.spell(sight.view.outcome.text) in kiosk.window.texts
    check(kiosk)
    kiosk.tap("Step through")
    while "Next round" in kiosk.keys:
        kiosk.tap("Next round")
        check(kiosk)
    kiosk.tap("Step back", "Step on")
    assert kiosk.kiosk.top.sight.view == sight.view
    assert len(kiosk.table.session.journal.entries) == entries
    kiosk.tap("Back", "Finish", "Past games")
    check(kiosk)
    assert len(listed(kiosk)) == 1


def test_a_turning_point_opens_its_moment_and_the_slider_and_buttons_move_on(kiosk):
    kiosk.play()
    finish(kiosk)
    kiosk.tap("See the recap")
    recap = kiosk.kiosk.top.recap
    kiosk.tap("Turning point 2")
    replay, moment = kiosk.kiosk.top, recap.turning_points[1]
    assert replay.step == moment.step
    assert moment.text.spell(recap.players) in kiosk.words
    kiosk.window.give(lambda: kiosk.kiosk.press(Press(Control.CONFIRM)))
    assert replay.step == moment.step + 1
    kiosk.down("Slider", 0.99)
    assert replay.step == len(recap.steps) - 1
    kiosk.up(kiosk.point("Slider", 0.01))
    assert replay.step == 0


def test_a_game_with_no_scene_and_no_race_has_a_recap_too(start_kiosk):
    kiosk = start_kiosk(games={**GAMES, "standoff": STANDOFF})
    kiosk.play(3, game=STANDOFF, pack=PACK)
    finish(kiosk)
    kiosk.tap("Finish", "Past games", "Show: Standoff")
    kiosk.tap(*listed(kiosk))
    assert "Hands are shown." in kiosk.words
    kiosk.tap("Step through", "Step on")
    assert "Step 2 of" in kiosk.words


def test_past_games_count_wins_by_name_and_leave_out_games_in_play(kiosk):
    kiosk.tap("Past games")
    assert "Finish a game" in kiosk.words
    shelf = kiosk.kiosk.shelf
    games = [shelve(shelf, seed=seed)[0] for seed in "ab"] + [shelve(shelf, "tortuga", ("Ana", ""))[0]]
    shelve(shelf, names=("Cy", "Di"), answers=9)
    kiosk.tap("Back", "Past games")
    assert len(listed(kiosk)) == 3
    assert {"Ana", "Ben", "Yellow"} <= set(kiosk.window.texts)
    assert "Cy" not in kiosk.words
    assert f"{sum(0 in game.sight().view.outcome.winners for game in games)} of 3" in kiosk.window.texts
    kiosk.tap("Show: Sky Islands")
    assert len(listed(kiosk)) == 2
    assert "Yellow" not in kiosk.window.texts


def test_many_new_saves_are_read_between_frames_and_a_damaged_one_is_named(kiosk, monkeypatch):
    monkeypatch.setattr("ui.kiosk.screens.past.READ_SECONDS_PER_FRAME", 0)
    path = shelve(kiosk.kiosk.shelf)[1]
    for copy in range(2):
        path.with_name(f"skies-{copy}.save").hardlink_to(path)
    path.with_name("torn.save").write_text("torn")
    kiosk.window.give(kiosk.target("Past games").action)
    assert "still to read" in kiosk.words
    for _ in range(3):
        kiosk.wait()
    assert "Wins in 3 games" in kiosk.words
    check(kiosk)
    kiosk.tap("1 not read")
    assert "torn.save is damaged" in kiosk.words


def test_games_finished_in_the_first_release_are_listed_and_recapped(start_kiosk, home):
    with tarfile.open(Path(__file__).parents[2] / "fixtures" / "finished-0.1.0.tar.xz") as archive:
        (home / "saves" / "finished").mkdir(parents=True)
        for member in archive:
            (home / "saves" / "finished" / member.name).write_bytes(archive.extractfile(member).read())
    kiosk, results = start_kiosk(), []
    kiosk.tap("Past games")
    for key in listed(kiosk):
        kiosk.tap(key)
        results.append(next(iter(kiosk.window.texts)))
        kiosk.tap("Turning point 1", "Step on", "Back", "Back")
    assert sorted(results) == ["Ben wins with 6669!", "Ben wins!", "The crew wins!", "The mercenaries win!"]


def test_a_game_imported_while_the_home_screen_shows_can_be_continued(kiosk, tmp_path):
    assert "Continue" not in kiosk.keys
    import_save(shelve(Shelf(tmp_path / "there", GAMES, pytest.fail), answers=9)[1], kiosk.kiosk.shelf)
    kiosk.wait()
    kiosk.tap("Continue")
    assert str(kiosk.table.sight.players[0]) == "Ana"
