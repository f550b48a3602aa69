"""A sailing ship, for the games that are played at sea."""

from ui.kiosk.box import Box
from ui.kiosk.canvas import Canvas
from ui.kiosk.look import SHAPE_INK


def sailing_ship(
    canvas: Canvas, box: Box, sails: str, emblem: str, hull: str = "#7a4a26", ink: str = SHAPE_INK
) -> None:
    with canvas.fitted(box):
        canvas.line([(0, -45), (0, 22)], SHAPE_INK, 5)
        canvas.polygon([(0, -47), (20, -42), (0, -37)], sails, SHAPE_INK, 3)
        canvas.polygon([(30, -22), (47, 14), (30, 12)], "#f7f1e3", SHAPE_INK, 3)
        canvas.polygon([(-46, 12), (-28, 12), (-26, 21), (30, 21), (47, 15), (31, 44), (-36, 44)], hull, SHAPE_INK, 4)
        canvas.line([(-36, 30), (35, 30)], "#e0b060", 3)
        sail = [
            (-25.0, -35.0),
            (0.0, -38.0),
            (25.0, -35.0),
            (31.0, -12.0),
            (28.0, 15.0),
            (0.0, 12.0),
            (-30.0, 15.0),
            (-24.0, -10.0),
        ]
        canvas.polygon(sail, None, SHAPE_INK, 8)
        canvas.polygon(sail, sails, "#ffffff", 3)
        canvas.icon((1, -11), emblem, 34, ink)
