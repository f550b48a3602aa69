"""Games played by bots, for the tests of what comes after."""

from random import Random

from companion.engine.packs import read_pack
from companion.engine.recap import Recap
from companion.engine.rules import Setup
from companion.engine.simulate import bot_reply
from companion.engine.words import Player

SHORT = {"goal": "3"}


def play_on(session, answers=20_000, seed=0, careless=False):
    random = Random(seed)
    for _ in range(answers):
        if not session.sight().asked:
            break
        session.submit(bot_reply(session, random, careless))
    return session


def shelve(shelf, game="skies", names=("Ana", "Ben"), seed="seed", answers=20_000):
    """Play a game and put it away; the result is its session and its file."""
    setup = Setup(tuple(Player(colour, name) for colour, name in enumerate(names)), switches=SHORT)
    session = play_on(shelf.start(shelf.games[game], setup, read_pack(shelf.games[game]), seed), answers)
    shelf.put_away(session)
    return session, next(shelf.folder.rglob(session.store.path.name))


def recap_of(session):
    return Recap(session.game, session.header, session.journal.entries)
