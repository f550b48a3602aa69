"""The command that installs the console's firmware."""

import sys
from typing import Annotated

import typer

app = typer.Typer()


@app.command()
def flash(port: Annotated[str | None, typer.Option(help="Which Pico, if several are plugged in.")] = None) -> None:
    """Install the console's firmware on a Raspberry Pi Pico that has MicroPython."""
    from hardware.console import flashing

    try:
        flashing.flash(port, print)
    except flashing.NotFlashed as error:
        sys.exit(str(error))
