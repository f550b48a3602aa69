"""`companion` with no command, which opens the kiosk."""

from typing import Annotated

import typer

from hardware.cameras.pool import check_source
from ui.cli.games import game_named
from ui.cli.opening import open_kiosk


def kiosk(
    context: typer.Context,
    camera: Annotated[
        str | None,
        typer.Option(metavar="SOURCE", help="auto, pi, usb, usb:N, off, a /dev path or a video file."),
    ] = None,
    board_camera: Annotated[
        str | None,
        typer.Option(metavar="SOURCE", help="A second camera for the board, as above; same uses the first."),
    ] = None,
    demo: Annotated[
        str | None,
        typer.Option(metavar="GAME", help="Watch bots play skies, station, rum or tortuga on a virtual table."),
    ] = None,
) -> None:
    """A companion for board games. With no command, it opens the kiosk."""
    if context.invoked_subcommand:
        return
    for source in filter(None, {camera, None if board_camera == "same" else board_camera} - {"off"}):
        check_source(source)
    if demo is not None:
        game_named(demo)
    open_kiosk(camera, board_camera, demo)
