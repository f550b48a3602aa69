"""The colours of the console's lights, worked out from the shared screen's sight alone."""

import math
from collections.abc import Collection

from companion.buttons import Button, Control
from companion.engine.announcer import TICKS
from companion.engine.table import Table
from ui.kiosk.look import SEAT_COLOURS

CONTROL_COLOURS = {
    Control.CONFIRM: "#ffd368",
    Control.NEXT: "#ffffff",
    Control.UNDO: "#ffab85",
    Control.PEEK: "#62b8f2",
}
TIME, OUT = "#ffa020", "#ff0000"
DIM, GAMMA = 0.08, 2.6


def led(colour: str, brightness: float = 1.0) -> int:
    """A screen's colour as an LED's levels, which are linear and would otherwise look washed out."""
    return int.from_bytes(round(255 * brightness * (level / 255) ** GAMMA) for level in bytes.fromhex(colour[1:]))


def lit(buttons: Collection[Button], brightness: float = 1.0) -> dict[Button, int]:
    """Some buttons, each in its own colour."""
    return {
        button: led(CONTROL_COLOURS[button] if isinstance(button, Control) else SEAT_COLOURS[button], brightness)
        for button in buttons
    }


def seats(table: Table) -> dict[Button, int]:
    """Those still in glow, and show a countdown between them as a bar that shortens. Winners shine."""
    players, view = table.sight.players, table.sight.view
    playing = [player.colour for seat, player in enumerate(players) if seat not in view.eliminated]
    lights = lit(playing, DIM)
    if view.outcome:
        return lights | lit([players[seat].colour for seat in view.outcome.winners])
    timer = next((timer for timer in table.timers.values() if timer.running and timer.left), None)
    if timer:
        between_ticks = timer.left <= TICKS and 0 < timer.left % 1 < 0.5
        bar = sorted(playing)[: math.ceil(len(playing) * timer.left / timer.seconds)]
        lights |= dict.fromkeys(bar, led(TIME, DIM if between_ticks else 1.0))
    return lights
