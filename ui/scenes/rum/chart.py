"""Where the tiles lie on the screen, turned to match the table."""

import math
from collections.abc import Sequence

from companion.games.rum.sea import Hex
from ui.kiosk.box import Box, Point
from ui.kiosk.controls import SMALLEST

ROOT_3 = math.sqrt(3)
SIXTHS = (0, 1, 3, 4)
"""How far the sea is turned for each of the four settings of north, since hexes turn by sixths."""


class Chart:
    def __init__(self, box: Box, places: Sequence[Hex], north: int) -> None:
        points = []
        for across, down in places:
            for _ in range(SIXTHS[north]):
                across, down = -down, across + down
            points.append((ROOT_3 * (across + down / 2), 1.5 * down))
        xs, ys = [x for x, _ in points], [y for _, y in points]
        self.radius = min(box.w / (max(xs) - min(xs) + ROOT_3), box.h / (max(ys) - min(ys) + 2))
        (x0, y0), mid_x, mid_y = box.centre, (max(xs) + min(xs)) / 2, (max(ys) + min(ys)) / 2
        self.points: list[Point] = [(x0 + (x - mid_x) * self.radius, y0 + (y - mid_y) * self.radius) for x, y in points]

    def tile(self, number: int) -> Box:
        return Box.around(self.points[number], 2 * self.radius)

    def target(self, number: int) -> Box:
        return Box.around(self.points[number], max(SMALLEST, ROOT_3 * self.radius))
