from random import Random

import pytest

from companion.engine.events import NewRound
from companion.engine.simulate import bot_reply
from companion.games import GAMES


def count_started_rounds(driver):
    return sum(isinstance(event, NewRound) for event in driver.table.session.log())


def tap_next_answer(driver, rng):
    session = driver.table.session
    previous_head = session.journal.now.head
    driver.perform(bot_reply(session, rng))
    assert session.journal.now.head > previous_head


@pytest.mark.parametrize("game_name", GAMES)
def test_a_round_is_played_by_touch_and_its_save_reopens(start_kiosk, monkeypatch, game_name):
    monkeypatch.setattr("secrets.token_hex", lambda size: "5" * size)
    driver, rng = start_kiosk(), Random(1)
    driver.tap("New game", GAMES[game_name].title, "Start")
    while count_started_rounds(driver) < 2:
        tap_next_answer(driver, rng)
    expected_view, expected_log = driver.table.sight.view, driver.log
    driver.window.close()

    driver = start_kiosk()
    driver.tap("Continue")
    assert (driver.table.sight.view, driver.log) == (expected_view, expected_log)
    tap_next_answer(driver, rng)
