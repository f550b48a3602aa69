"""Lets bots play a kiosk's game up to a chosen point."""

from random import Random

from companion.engine.packs import read_pack
from companion.engine.rules import Setup
from companion.engine.session import Session
from companion.engine.simulate import bot_reply

BOT_SEED = 1


def find_seed(game, players, predicate):
    """Return the first seed of a game in which `play_until` reaches a session that satisfies `predicate`."""
    for seed in map(str, range(100)):
        session, rng = Session.new(game, Setup(players), read_pack(game), seed), Random(BOT_SEED)
        while session.sight().asked:
            if predicate(session):
                return seed
            session.submit(bot_reply(session, rng))
    raise LookupError(f"no seed below 100 satisfies the predicate in {game.name}")


def play_until(kiosk, predicate):
    """Submit bots' answers until `predicate` is true of the shared sight, and then update the kiosk and its phones."""
    rng = Random(BOT_SEED)
    while not predicate(kiosk.table.sight):
        assert kiosk.table.sight.asked, "the game ended before the predicate was true"
        kiosk.table.submit(bot_reply(kiosk.table.session, rng))
    kiosk.submit(None)


def is_asking(key, seat=0):
    """Return a predicate that is true while `seat` is asked the prompt with `key`."""
    return lambda sight: any((asked.prompt.key, asked.prompt.seat) == (key, seat) for asked in sight.awaited)


def get_routes(sight, seat=0):
    """Return the options on the board that `seat` is asked to choose among."""
    prompts = [asked.prompt for asked in sight.awaited if asked.prompt.seat == seat]
    return [option for prompt in prompts for option in getattr(prompt, "options", ()) if option.route]


def get_answers(kiosk, first_entry_index=0):
    entries = kiosk.table.session.journal.entries[first_entry_index:]
    return [entry.move.answer for entry in entries if entry.move]


def count_entries(kiosk):
    return len(kiosk.table.session.journal.entries)
