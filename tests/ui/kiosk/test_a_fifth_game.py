"""The example of docs/adding-a-game.md, which has no scene. The conformance suite plays it too."""

from random import Random

import pytest

from companion.engine.prompts import Count
from companion.engine.simulate import bot_reply, simulate
from companion.games import GAMES
from tests.documented import FILES, PACK, PEARLS


@pytest.fixture
def kiosk(start_kiosk, tmp_path, monkeypatch):
    for name, text in FILES.items():
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_text(text, encoding="utf-8")
    monkeypatch.setattr("companion.engine.packs.files", lambda package: tmp_path / package)
    return start_kiosk(games={**GAMES, PEARLS.name: PEARLS})


def test_bots_play_it_to_the_end():
    *_, tally = simulate(PEARLS, PACK, 20, 4, 0, {}, careless=False)
    assert tally.rounds == [PACK.rounds] * 20
    assert set(tally.wins) == {"1", "2", "3", "4"}


@pytest.mark.parametrize("cards", ["Kiosk deals", "Our box"])
def test_it_is_played_by_touch_on_the_shared_widgets(kiosk, cards):
    kiosk.tap("New game", "Pearl Divers", "How to play")
    assert "A 1 is a shark" in kiosk.words
    kiosk.tap("Back", f"Cards: {cards}", "Start")
    assert "Red, dive" in kiosk.words
    random = Random(0)
    while prompt := kiosk.prompt:
        if isinstance(prompt, Count):
            kiosk.tap("9", "Enter")
        else:
            kiosk.perform(bot_reply(kiosk.table.session, random))
    assert sum("shell holds" in line for line in kiosk.log) == 4
    assert "The pearls go to" in kiosk.words
    kiosk.tap("Finish")
    assert "New game" in kiosk.keys
