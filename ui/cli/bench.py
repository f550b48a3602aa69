"""`companion bench`."""

import json
import platform
from typing import Annotated

import typer

from companion.errors import BadFile
from companion.files import home
from companion.permissions import create_private_directory
from hardware import pi

app = typer.Typer()


@app.command()
def bench(as_json: Annotated[bool, typer.Option("--json", help="Print the figures as JSON.")] = False) -> None:
    """Time the kiosk on this machine. Each figure is that of the worst game."""
    from rich.console import Console
    from rich.table import Table

    from ui.bench import FIGURES, measure

    games: dict[str, dict[str, float]] = {}
    try:
        create_private_directory(home())
        with Console(stderr=True).status("Measuring. This takes a few minutes on a Pi; leave the machine alone."):
            for game, figures in measure(home()):
                games.setdefault(game, {}).update({key: round(value, 1) for key, value in figures.items()})
    except OSError as error:
        raise BadFile(f"The benchmark needs room for scratch saves in {home()}: {error.strerror}.") from error
    worst = {key: max((figures[key], game) for game, figures in games.items() if key in figures) for key in FIGURES}
    machine = pi.read_model() or f"{platform.system()} {platform.machine()}"
    if as_json:
        del games[""]
        print(json.dumps({key: value for key, (value, _) in worst.items()} | {"machine": machine, "games": games}))
        return
    table = Table("Key", "What", "Here", "Worst in", "Desktop goal", title=machine)
    for key, (value, game) in worst.items():
        table.add_row(key, FIGURES[key].meaning, f"{value:g}", game, str(FIGURES[key].goal or ""))
    Console().print(table)
