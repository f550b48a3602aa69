"""Putting games away, restoring them, and the lists that show them."""

import shutil

from companion.engine import catalogue
from companion.engine.words import Player
from tests.finished import shelve
from tests.support.saves import corrupt_row
from ui.kiosk.screens import past


def test_a_lone_game_is_put_away_and_restored(kiosk):
    kiosk.play()
    session = kiosk.table.session
    name = session.store.path.name
    kiosk.tap("Menu", "Save and leave", "Saved games", f"Put away {name}")
    kiosk.hold("Hold to put away")
    kiosk.tap("Back")
    assert "Continue" not in kiosk.keys
    kiosk.tap("Saved games", "Restore a game", f"Restore {name}")
    assert "Restore a game" not in kiosk.keys
    kiosk.tap("Back", "Continue")
    assert kiosk.table.session.journal.entries == session.journal.entries


def test_continue_shows_which_games_have_phones_on(kiosk, start_kiosk):
    shelve(kiosk.kiosk.shelf, answers=2)
    assert "Phones are on" not in start_kiosk().words
    shelve(kiosk.kiosk.shelf, answers=2)[1].with_suffix(".phones").write_text('{"port": 0}')
    restarted = start_kiosk()
    assert "Phones are on" in restarted.words
    restarted.tap("Continue")
    assert restarted.words.count("Phones are on") == 1


def test_players_of_the_same_name_stay_apart_in_continue_and_past_games(kiosk):
    for answer_count in 2, 2, 20_000:
        shelve(kiosk.kiosk.shelf, names=("Sam", "Sam"), answers=answer_count)
    kiosk.wait()
    kiosk.window.repaint()
    kiosk.tap("Continue")
    assert "Sam (Red) and Sam (Yellow)" in kiosk.words
    kiosk.tap("Back", "Past games")
    assert {"Sam (Red)", "Sam (Yellow)"} <= set(kiosk.window.texts)


def test_a_name_that_is_a_colour_is_not_merged_with_that_colour_in_another_game():
    tables = (Player(2, "Green"), Player(0)), (Player(3), Player(0))
    records = [catalogue.Record("", "skies", players, 0, "Over", (0,), "") for players in tables]
    found = {str(player): (wins, games) for player, wins, games in catalogue.standings(records)}
    assert found == {"Green (Blue)": (1, 1), "Green": (1, 1), "Red": (0, 2)}


def test_the_recap_of_a_damaged_finished_game_opens_from_its_backup(kiosk):
    _, path = shelve(kiosk.kiosk.shelf)
    corrupt_row(path, 5)
    kiosk.tap("Past games", f"finished/{path.name}", "OK")
    assert type(kiosk.kiosk.top).__name__ == "RecapScreen"


def test_indexing_past_games_visits_each_record_a_bounded_number_of_times(kiosk, monkeypatch):
    game_count, visit_counts = 200, []
    _, path = shelve(kiosk.kiosk.shelf)
    for index in range(game_count - 1):
        shutil.copy(path, path.with_stem(f"skies-{index}"))

    def count_standings(records):
        visit_counts.append(len(records))
        return catalogue.standings(records)

    monkeypatch.setattr(past, "standings", count_standings)
    monkeypatch.setattr(past, "READ_SECONDS_PER_FRAME", 0, raising=False)
    kiosk.tap("Past games")
    while "still to read" in kiosk.words:
        kiosk.window.repaint()
    assert f"Wins in {game_count} games" in kiosk.words
    assert sum(visit_counts) <= 3 * game_count
