"""The command that has bots play."""

import json
import statistics
import time
from pathlib import Path
from typing import Annotated

import typer

from ui.cli.games import game_named

app = typer.Typer()


@app.command()
def simulate(
    game: Annotated[str, typer.Argument(help="The game's short name, such as skies.")],
    games: Annotated[int, typer.Option(min=1, max=1_000_000, help="How many games to play.")] = 100,
    players: Annotated[int | None, typer.Option(help="How many seats; by default the most that can play.")] = None,
    seed: Annotated[int, typer.Option(help="The same seed plays the same games.")] = 0,
    pack: Annotated[Path | None, typer.Option(help="A pack file to use instead of the house pack.")] = None,
    switch: Annotated[list[str] | None, typer.Option(metavar="NAME=CHOICE", help="Set a house rule.")] = None,
    careless: Annotated[bool, typer.Option("--random", help="Choose at random instead of sensibly.")] = False,
    as_json: Annotated[bool, typer.Option("--json", help="Print one JSON object.")] = False,
) -> None:
    """Have bots play whole games, and report their length and who won."""
    from rich.console import Console
    from rich.progress import track

    from companion.engine.packs import read_pack
    from companion.engine.simulate import simulate as play

    chosen = game_named(game)
    title, seats = chosen.title, chosen.seats
    players = seats[-1] if players is None else players
    if players not in seats:
        raise typer.BadParameter(f"{title} is for {seats[0]} to {seats[-1]} players.")
    known = [f"{each.key}={choice}" for each in chosen.switches for choice in each.choices]
    for unknown in set(switch or ()) - set(known):
        raise typer.BadParameter(f"There is no switch {unknown!r}; {title} has: {', '.join(known)}.")
    switches = dict(each.split("=") for each in switch or ())
    console, start = Console(stderr=True), time.perf_counter()
    played = play(chosen, read_pack(chosen, pack), games, players, seed, switches, careless)
    *_, tally = track(played, title, games, console=console, transient=True, disable=not console.is_terminal)
    seconds, wins = round(time.perf_counter() - start, 2), dict(sorted(tally.wins.items()))
    if as_json:
        counts = {"games": tally.games, "finished": tally.finished, "answers": tally.answers}
        print(json.dumps({**counts, "seconds": seconds, "wins": wins}))
        return
    player_count, game_count = _format_count(players, "player"), _format_count(tally.games, "game")
    print(f"{title}, {player_count}: bots played {game_count} in {seconds} s, and finished {tally.finished}.")
    if tally.rounds:
        median = _format_count(statistics.median_low(tally.rounds), "round")
        print(f"The median game took {median}, the shortest {min(tally.rounds)} and the longest {max(tally.rounds)}.")
    print(f"The average game took {_format_count(round(tally.answers / tally.games), 'answer')}.")
    for winner, count in wins.items():
        if winner.isdecimal():
            print(f"Seat {winner} won or shared {count / tally.games:.1%} of the games.")
        else:
            print(f"The {winner} won {count / tally.games:.1%} of the games.")
    for role, count in sorted(tally.roles_played.items()):
        print(f"{role} won {tally.roles_won[role] / count:.1%} of {_format_count(count, 'game')}.")


def _format_count(count: int, noun: str) -> str:
    return f"1 {noun}" if count == 1 else f"{count} {noun}s"
