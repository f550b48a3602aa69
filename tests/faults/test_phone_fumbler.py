"""A seeded slice of the fumbling player on phones, and proof that it notices a page without guards."""

from contextlib import closing

import pytest

from companion.games import GAMES
from tests.faults.phone_fumbler import MODES, PhoneFumbler
from tests.tools import tool
from ui.phones.rehearsal import chromium

ANSWER_COUNT = 20


@pytest.fixture(scope="module")
def browser(qapp):
    with chromium(tool("chromium")) as browser:
        yield browser


@pytest.fixture(autouse=True)
def loopback(monkeypatch):
    monkeypatch.setenv("COMPANION_PHONES", "127.0.0.1:0")


@pytest.mark.parametrize("mode", MODES)
@pytest.mark.parametrize("game_name", GAMES)
def test_no_fumble_changes_the_game(kiosk, browser, game_name, mode):
    with closing(PhoneFumbler(kiosk, browser, game_name, mode, "slice")) as fumbler:
        fumbler.play(ANSWER_COUNT)
    assert fumbler.counts["double taps"]
    assert fumbler.counts["resting fingers"]


@pytest.mark.parametrize(
    ("timing_name", "game_name", "expected_failure"),
    [("doubleTap", "tortuga", "a second tap added"), ("guard", "rum", "a tap for a hold")],
)
def test_a_missing_guard_fails_the_game(kiosk, browser, timing_name, game_name, expected_failure):
    with closing(PhoneFumbler(kiosk, browser, game_name, "kiosk", "slice")) as fumbler:
        for phone in fumbler.phones:
            phone.evaluate("async (name) => ((await import('./contacts.js')).timing[name] = 0)", timing_name)
        with pytest.raises(AssertionError, match=expected_failure):
            fumbler.play()
