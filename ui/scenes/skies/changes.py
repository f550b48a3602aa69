"""Highlights and arrows for what an event has changed on the board."""

import math

from companion.games.skies.board import Dock, place_named, square_named
from companion.games.skies.changes import BoardChanges
from ui.kiosk.box import Box, Point
from ui.kiosk.canvas import Canvas
from ui.kiosk.look import SHAPE_INK, colour
from ui.kiosk.widgets.routes import between
from ui.scenes.skies.chart import Chart

MIN_ARROW_HALF_LENGTH_PX = 22


def draw_highlight(canvas: Canvas, tile: Box) -> None:
    canvas.panel(tile.inset(2), colour("#ffffff", 0.3), "#ffffff", 8, 4)


def draw_arrow(canvas: Canvas, origin: Point, destination: Point, is_two_way: bool, margin_px: float = 40) -> None:
    """Draw an arrow that stops `margin_px` short of `origin` and of `destination`."""
    tip = max(math.dist(origin, destination) / 2 - margin_px, MIN_ARROW_HALF_LENGTH_PX)
    with canvas.saved() as painter:
        painter.translate(*between(origin, destination, 0.5))
        painter.rotate(math.degrees(math.atan2(destination[1] - origin[1], destination[0] - origin[0])))
        head = [(tip - 16, -4.0), (tip - 16, -12.0), (tip, 0.0), (tip - 16, 12.0), (tip - 16, 4.0)]
        tail = [(-x, -y) for x, y in head] if is_two_way else [(-tip, 4.0), (-tip, -4.0)]
        canvas.polygon([*head, *tail], "#ffffff", SHAPE_INK, 2)


def draw_change_highlights(canvas: Canvas, chart: Chart, changes: BoardChanges) -> None:
    """Draw the marks that lie under the tiles."""
    destinations = [destination for _, destination in changes.moves]
    for position in map(place_named, dict.fromkeys([*destinations, *changes.turned, *changes.highlighted])):
        is_dock = isinstance(position, Dock)
        draw_highlight(canvas, Box.around(chart.spot(position), chart.pitch * (0.7 if is_dock else 0.96)))


def draw_change_arrows(canvas: Canvas, chart: Chart, changes: BoardChanges) -> None:
    """Draw the marks that lie over the tiles."""
    for origin, destination in changes.moves:
        is_two_way = (destination, origin) in changes.moves
        if not is_two_way or origin < destination:
            draw_arrow(canvas, chart.spot(place_named(origin)), chart.spot(place_named(destination)), is_two_way, 26)
    for square in changes.turned:
        disc = Box.around(chart.tile(square_named(square)).at(0.16, 0.16), 30)
        canvas.oval(disc, "#ffffff", SHAPE_INK, 2)
        canvas.icon(disc.centre, "rotate-3d-variant", 22, SHAPE_INK)
