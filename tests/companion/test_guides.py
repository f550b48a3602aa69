from pathlib import Path

import pytest

from companion.engine.packs import read_guide
from companion.games import GAMES

PAGES = [page.read_text(encoding="utf-8") for page in (Path(__file__).parents[2] / "docs").glob("*.md")]


@pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)
def test_a_games_page_states_the_rulings_that_the_kiosk_shows(game):
    (page,) = (page for page in PAGES if page.startswith(f"# {game.title}\n"))
    rulings = [point for chapter in read_guide(game).chapters if "Rulings" in chapter.title for point in chapter.points]
    assert rulings
    assert [name for name, text in rulings if f"| {name} | {text} |" not in page] == []
