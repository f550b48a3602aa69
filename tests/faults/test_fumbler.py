"""The fumbling player must notice when a guard is missing."""

from random import Random

import pytest

from tests.faults.fumbler import Fumbler
from ui.kiosk.guard import PressGuard

MAX_GAME_COUNT = 5


@pytest.mark.parametrize(
    ("game", "guard", "replacement"), [("skies", "is_double_tap", lambda *_: False), ("station", "is_late", False)]
)
def test_it_fails_without_a_guard(qapp, home, monkeypatch, game, guard, replacement):
    monkeypatch.setattr(PressGuard, guard, replacement)
    fumbler = Fumbler(home, Random(0), pytest.fail)

    def play_games():
        # Not every game has a fumble that only this guard stops.
        for _ in range(MAX_GAME_COUNT):
            fumbler.play_game(game, is_box_mode=False)

    with pytest.raises(AssertionError, match=r"Expected .* got|was left open"):
        play_games()
    fumbler.screen.cancel()
    fumbler.window.close()
