"""Every command. Heavy libraries are imported only by the commands that need them."""

import typer

from ui.cli import bench, console, dice, doctor, kiosk, packs, pi, printing, saves, simulate, tiles, voice

app = typer.Typer(add_completion=False, pretty_exceptions_enable=False)
app.callback(invoke_without_command=True)(kiosk.kiosk)
app.add_typer(dice.app)
app.add_typer(tiles.app)
app.add_typer(printing.app)
app.add_typer(simulate.app)
app.add_typer(packs.app)
app.add_typer(saves.app, name="saves")
app.add_typer(voice.app)
app.add_typer(pi.app)
app.add_typer(doctor.app)
app.add_typer(console.app)
app.add_typer(bench.app)
