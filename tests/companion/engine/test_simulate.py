from collections import Counter
from random import Random

import pytest

from companion.engine.packs import read_pack
from companion.engine.rules import Setup
from companion.engine.session import Session
from companion.engine.simulate import bot_reply, simulate
from companion.engine.words import Player
from companion.games import GAMES


@pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)
def test_a_simulated_game_is_the_one_that_bots_would_play_in_a_session(game):
    players, pack = game.seats[-1], read_pack(game)
    session, random = Session.new(game, Setup(tuple(map(Player, range(players)))), pack, "7/0"), Random("7/0")
    while session.sight().asked:
        session.submit(bot_reply(session, random))
    outcome = session.sight().view.outcome
    (tally,) = simulate(game, pack, 1, players, 7, {}, careless=False)
    assert (tally.finished, tally.answers) == (1, len(session.journal.entries) - 1)
    assert tally.wins == Counter([outcome.side] if outcome.side else [str(seat + 1) for seat in outcome.winners])
