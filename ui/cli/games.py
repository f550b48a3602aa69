"""Naming a game on the command line."""

from typing import TYPE_CHECKING

import typer

if TYPE_CHECKING:
    from companion.engine.rules import Game


def game_named(name: str) -> "Game":
    from companion.games import GAMES

    if name not in GAMES:
        raise typer.BadParameter(f"There is no game {name!r}; the games are: {', '.join(GAMES)}.")
    return GAMES[name]
