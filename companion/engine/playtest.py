"""Bots try a pack out, since one that reads well may still make a game that cannot be finished."""

from collections.abc import Iterator
from random import Random

from companion.engine.rules import Game, Setup
from companion.engine.session import Session
from companion.engine.simulate import bot_reply
from companion.engine.words import Player

MOST_ANSWERS = 5_000


def tables(game: Game) -> Iterator[Setup]:
    """The smallest, a middling and the largest table, each with the usual house rules and with the last of each."""
    for seats in sorted({game.seats[0], game.seats[len(game.seats) // 2], game.seats[-1]}):
        for switches in ({}, {switch.key: list(switch.choices)[-1] for switch in game.switches}):
            yield Setup(tuple(map(Player, range(seats))), switches=switches)


def fault_in_play(game: Game, pack: object, setup: Setup, seed: str) -> str | None:
    """Play one game; the result is what stopped it short, if anything did."""
    session, random = None, Random(seed)
    try:
        session = Session.new(game, setup, pack, seed)
        for _ in range(MOST_ANSWERS):
            if session.sight().view.outcome:
                return None
            if session.sight().stuck or not session.sight().asked:
                fault = "got stuck"
                break
            session.submit(bot_reply(session, random))
        else:
            return (
                f"a game for {len(setup.players)} had not ended after {MOST_ANSWERS:,} answers, "
                "so its layout or its cards may keep the players from their goal"
            )
    except Exception as error:
        fault = f"broke down ({error.__cause__ or error!r})"
    lines = [event.text.spell(setup.players) for event in session.log()[-3:]] if session else []
    return f"a game for {len(setup.players)} {fault} " + (f"after “{' '.join(lines)}”" if lines else "as it began")
