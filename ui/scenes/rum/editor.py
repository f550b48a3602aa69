"""At set-up: the expansions, and the sea's shape, which can be edited to match the table."""

from functools import partial
from typing import TYPE_CHECKING, Any

import msgspec

from companion.games.rum import sea
from companion.games.rum.world import BOUNTIES, GHOST, WEATHER
from ui.kiosk.box import Box
from ui.kiosk.canvas import Canvas
from ui.kiosk.controls import Target
from ui.kiosk.screen import MARGIN, Screen
from ui.kiosk.widgets.buttons import button
from ui.scenes.rum import art
from ui.scenes.rum.chart import Chart

if TYPE_CHECKING:
    from ui.kiosk.screens.setup import SetupScreen

FIELD = sea.within(sea.WIDEST)


def shape_of(plain: Any) -> tuple[sea.Hex, ...] | None:
    """The shape that a remembered layout describes, if a game can be played on it."""
    try:
        shape = msgspec.convert(plain, tuple[sea.Hex, ...])
    except msgspec.ValidationError:
        return None
    return None if sea.fault(shape) else shape


def draw_choices(canvas: Canvas, box: Box, setup: "SetupScreen") -> None:
    buttons, picture = box.cut_right(136, 8)
    bar, picture = picture.cut_bottom(48, 4)
    chart = Chart(picture, [(0, 0), *(shape_of(setup.layout) or sea.STANDARD)], canvas.north)
    for number in range(len(chart.points)):
        canvas.stamp(chart.tile(number), "face down" if number else "hideout", art.face_down if number else art.hideout)
    button(canvas, bar, "Edit the shape", lambda: setup.kiosk.open(ShapeEditor(setup)), "pencil")
    expansions = (
        (BOUNTIES, "Bounties", "script-text"),
        (WEATHER, "Weather", "weather-lightning"),
        (GHOST, "The Ghost", "rabbit"),
    )
    for cell, (switch, label, icon) in zip(buttons.grid(1, 3), expansions, strict=True):
        on, possible = switch.chosen(setup.switches) == "on", switch.players in (None, len(setup.seated))
        toggle = partial(setup.switches.__setitem__, switch.key, "off" if on else "on")
        button(
            canvas,
            cell,
            label if possible else "Ghost\n(for two)",
            toggle if possible else None,
            "check-bold" if on and possible else icon,
            chosen=on,
        )


class ShapeEditor(Screen):
    def __init__(self, setup: "SetupScreen") -> None:
        super().__init__(setup.kiosk)
        self.setup, self.shape = setup, set(shape_of(setup.layout) or sea.STANDARD)

    def draw(self, canvas: Canvas) -> None:
        whole = canvas.box.inset(MARGIN)
        column, board = whole.cut_right(280, MARGIN)
        chart = Chart(board, [(0, 0), *FIELD], canvas.north)
        canvas.stamp(chart.tile(0), "hideout", art.hideout)
        for number, place in enumerate(FIELD, 1):
            if place in self.shape:
                canvas.stamp(chart.tile(number), ("tile", None), partial(art.face_up, tile=None))
            else:
                art.hexagon(canvas, chart.tile(number).inset(2), None, canvas.palette.faint)
            toggle = partial(self.shape.symmetric_difference_update, [place])
            canvas.offer(Target(f"Place {place}", chart.target(number), toggle, prompt=True))
        title, column = column.cut_top(50)
        canvas.text(title, "Match your table", 27, style="title")
        hint, column = column.cut_top(70)
        canvas.text(hint, "Tap to take a tile away, or to lay one.", 17, canvas.palette.soft, align="top")
        fault = sea.fault(self.shape)
        canvas.text(column.cut_top(90)[0], fault or "", 18, canvas.palette.warning, "bold", "top")
        standard, cancel, done = column.cut_bottom(180)[0].grid(1, 3)
        button(canvas, standard, "The standard shape", self._standard)
        button(canvas, cancel, "Cancel", self.close)
        button(canvas, done, "Done", None if fault else self._keep, primary=True)

    def _standard(self) -> None:
        self.shape = set(sea.STANDARD)

    def _keep(self) -> None:
        self.setup.lay(None if self.shape == set(sea.STANDARD) else [list(place) for place in sorted(self.shape)])
        self.close()
