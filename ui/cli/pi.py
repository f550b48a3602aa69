"""The commands that set a Raspberry Pi up as a kiosk."""

import getpass
import shlex
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from enum import StrEnum
from pathlib import Path
from typing import Annotated

import typer

from companion.errors import BadFile, Refused
from companion.files import home

app = typer.Typer()

READY = """\
The kiosk will start at every boot. Restart the Pi now: sudo reboot
Then try the hardware under Settings, Self-test."""
HOTSPOT_READY = """\
From the next boot the Pi is a Wi-Fi hotspot at {address}, and joins no other Wi-Fi network.
The kiosk shows the name and password under Use phones. You need them for SSH over Wi-Fi, so note them now:
  grep -E '^(ssid|psk)=' {path}"""
HOTSPOT_REMOVED = "From the next boot the Pi is no hotspot, and joins the Wi-Fi networks that it knows."
UNDONE = "From the next boot the Pi starts as it did before. The packages are kept, and so is all in {home}."


class Turn(StrEnum):
    AUTO = "auto"
    NONE = "0"
    QUARTER = "90"
    HALF = "180"
    THREE_QUARTERS = "270"


@app.command()
def setup(
    rotate: Annotated[Turn | None, typer.Option(help="Turn the picture and touch by so many degrees.")] = None,
    voice: Annotated[bool, typer.Option(help="Fetch the voice.")] = True,
    hotspot: Annotated[
        bool | None, typer.Option(help="Be a Wi-Fi hotspot for phones, or stop. With neither, it stays as it is.")
    ] = None,
    dry_run: Annotated[bool, typer.Option("--dry-run", help="List the steps, and change nothing.")] = False,
    undo: Annotated[bool, typer.Option("--undo", help="Reverse the set-up. All data is kept.")] = False,
    root: Annotated[
        Path, typer.Option(exists=True, file_okay=False, help="Work in a copy of a system, installing no packages.")
    ] = Path("/"),
) -> None:
    """Make this Raspberry Pi start the kiosk at boot. It is safe to run again, as after an upgrade."""
    from hardware.hotspot import ADDRESS, PROFILE_COPY
    from hardware.setup.steps import Install, check_install, setting_up, undoing
    from hardware.setup.system import System

    system = System(root)
    with _plain_refusals():
        system.check()
        if system.is_running and not undo:
            check_install()
        install = Install(getpass.getuser(), _program(), home())
        turn = int(rotate) if rotate and rotate.isdecimal() else rotate and rotate.value
        for step in list(undoing(system) if undo else setting_up(system, install, turn, voice, hotspot)):
            print(f"- {step.title}", flush=True)
            try:
                if not dry_run:
                    step.take()
            except BadFile as error:
                if not step.optional:
                    raise
                print(f"{error}\nThe kiosk works without it. Run the set-up again later.", file=sys.stderr)
    if dry_run:
        print("That was a dry run: nothing has changed.")
        return
    if hotspot is not None and not undo:
        path = shlex.quote(str(root / PROFILE_COPY))
        print(HOTSPOT_READY.format(address=ADDRESS, path=path) if hotspot else HOTSPOT_REMOVED)
    if system.is_running:
        print(UNDONE.format(home=home()) if undo else READY)
    else:
        print(f"All is done in {root}.")


@app.command(hidden=True)
def session(inside: bool = False) -> None:
    """What the service that `setup` installs runs, first outside the compositor and then inside it."""
    from hardware.setup.session import keep_kiosk_running, start_compositor

    if not inside:
        start_compositor(_program())
    with _plain_refusals():
        keep_kiosk_running(_program(), home())


def _program() -> Path:
    return Path(sys.argv[0]).absolute()


@contextmanager
def _plain_refusals() -> Iterator[None]:
    try:
        yield
    except Refused as error:
        sys.exit(str(error))
