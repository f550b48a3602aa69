"""The pieces of Sky Islands. Each is drawn in a square 100 units wide, centred on the origin."""

import math
from collections.abc import Sequence
from random import Random

from PyQt6.QtCore import QPointF, QRectF, Qt
from PyQt6.QtGui import QPainterPath

from ui.kiosk.box import Box, Point
from ui.kiosk.canvas import Canvas, Paint, fade, glow
from ui.kiosk.look import SEAT_COLOURS, SEAT_SHAPES, SHAPE_INK, colour

GRASS = {
    "A": ("#b4e67a", "#5fae4e"),
    "B": ("#8fe0a6", "#3fa273"),
    "C": ("#e3dd7a", "#a3b04a"),
    "D": ("#a5dc8c", "#4c9c5c"),
}
TREES = {"A": "#2f7d43", "B": "#1f6f5c", "C": "#d9822b", "D": "#e58fb1"}


def cloud(canvas: Canvas, centre: Point, width: float, fill: Paint) -> None:
    path, (x, y), unit = QPainterPath(), centre, width / 10
    path.setFillRule(Qt.FillRule.WindingFill)
    path.addRoundedRect(QRectF(x - 5 * unit, y - unit, 10 * unit, 2.6 * unit), 1.3 * unit, 1.3 * unit)
    for across, up, radius in ((-2.2, 0.9, 1.6), (0.2, 1.6, 2.2), (2.6, 0.6, 1.5)):
        path.addEllipse(QPointF(x + across * unit, y - up * unit), radius * unit, radius * unit)
    canvas.brush(fill).drawPath(path)


def sky(canvas: Canvas, box: Box, tiles: Sequence[Box]) -> None:
    """One sky that runs on behind all the tiles."""
    random, shape = Random(11), QPainterPath()
    wash = fade(box, "#2a62a6", "#4f93c4")
    for tile in tiles:
        canvas.panel(tile, wash, radius=tile.w * 0.1)
        shape.addRoundedRect(QRectF(*tile), tile.w * 0.1, tile.w * 0.1)
    with canvas.saved() as painter:
        painter.setClipPath(shape, Qt.ClipOperation.IntersectClip)
        canvas.panel(box, glow(box.at(0.85, 1.0), box.w * 0.8, "#ffc98f", "#ffc98f", (0.25, 0)))
        for cell in box.grid(4, 5, 0):
            centre = cell.at(random.random(), random.random())
            cloud(
                canvas, centre, box.w * random.uniform(0.07, 0.17), colour("#ffffff", random.choice((0.08, 0.12, 0.16)))
            )


def _piers(canvas: Canvas, box: Box, docks: Sequence[int]) -> None:
    for quarters in docks:
        with canvas.fitted(box, quarters):
            canvas.panel(Box(-12, -50, 24, 32), "#d39a5a", "#5b3718", 1.5, 1.4)
            for y in range(-44, -18, 6):
                canvas.line([(-11, y), (11, y)], "#8a5a2b", 1.1)
            for x in (-13, 13):
                canvas.oval(Box.around((x, -46.5), 6), "#f0c88f", "#5b3718", 1.1)


def _rock(canvas: Canvas, seed: str) -> None:
    random = Random(seed)
    tip = (random.uniform(-24, -16) * random.choice((-1, 1)), 45.0)
    ridge = [(-36.0, 2.0), (-32.0, 22.0), (-23.0, 29.0), (-19.0, 39.0), (-8.0, 34.0), (2.0, 41.0), (11.0, 33.0)]
    ridge += [(20.0, 38.0), (25.0, 27.0), (33.0, 20.0), (36.0, 2.0)]
    ridge[3 if tip[0] < 0 else 7] = tip
    canvas.polygon(ridge, fade(Box(0, 10, 1, 36), "#96623c", "#4d3030"), "#35211f", 1.2)
    for x, y in ridge[3:9:2]:
        canvas.polygon([(x, y), (x * 1.1 + 1, 16), (x * 1.1 + 9, 16)], colour("#2a1820", 0.25))


def island(canvas: Canvas, box: Box, name: str, docks: Sequence[int], treasures: int | None) -> None:
    """`docks` are quarter turns clockwise from the top of the screen."""
    with canvas.fitted(box):
        _rock(canvas, name)
    _piers(canvas, box, docks)
    with canvas.fitted(box):
        top = Box(-37, -25, 74, 48)
        canvas.oval(top.moved(0, 3), "#2c6239")
        canvas.oval(top, fade(top, *GRASS[name]), "#2c6239", 1.2)
        for x, y, size in ((-27, -23, 13), (-19, -27, 10), (25, -24, 12)):
            canvas.line([(x, y), (x, y + size * 0.75)], "#5b3718", 2.2)
            canvas.oval(Box.around((x, y - 1), size), TREES[name], colour("#10301c", 0.6), 1)
        canvas.text(top, name, 38, "#12301c", "title", "centre")
    if treasures is not None:
        pile(canvas, box, treasures)


def pile(canvas: Canvas, box: Box, treasures: int, is_narrow: bool = False) -> None:
    """Draw the count `treasures` in a corner. With `is_narrow` it leaves room for an airship in the bottom dock."""
    with canvas.fitted(box):
        tag = Box(28, 11, 21, 38) if is_narrow else Box(14, 27, 35, 22)
        chest_centre = tag.at(0.5, 0.25) if is_narrow else tag.at(0.29, 0.5)
        count = tag.cut_bottom(19)[0] if is_narrow else tag.cut_right(18)[0]
        canvas.panel(tag, colour(SHAPE_INK, 0.9), radius=8)
        canvas.icon(chest_centre, "treasure-chest", 16, "#ffd368" if treasures else "#8598b3")
        canvas.text(count, str(treasures), 17, "#ffffff", "bold", "centre")


def depot(canvas: Canvas, box: Box) -> None:
    _piers(canvas, box, range(4))
    with canvas.fitted(box):
        deck = Box.around((0, 0), 62)
        canvas.oval(deck.moved(0, 3), "#5b3718")
        canvas.oval(deck, fade(deck, "#ffe39a", "#dba440"), "#5b3718", 1.4)
        canvas.oval(deck.inset(4), None, colour("#5b3718", 0.35), 1)
        canvas.icon((0, -1), "castle", 34, "#4a2c10")


def whirlpool(canvas: Canvas, box: Box, letter: str = "") -> None:
    with canvas.fitted(box):
        canvas.oval(Box.around((0, 0), 90), glow((0, 0), 45, "#120b3a", "#3b2f9a", (1, 0.3)))
        for arm in range(4):
            edges: list[list[Point]] = [[], []]
            for step in range(25):
                along = step / 24
                angle, radius = arm * math.pi / 2 + along * 4.2, 4 + 36 * along
                for edge, side in zip(edges, (1, -1), strict=True):
                    reach = radius + side * 3.6 * math.sin(math.pi * along**1.4)
                    edge.append((reach * math.cos(angle), reach * math.sin(angle)))
            canvas.polygon(edges[0] + edges[1][::-1], glow((0, 0), 42, "#7c62e8", "#e2d8ff" if arm % 2 else "#b3a0ff"))
        if letter:
            canvas.oval(Box.around((0, 0), 30), "#120b3a")
            canvas.text(Box.around((0, 0), 30), letter, 22, "#ffffff", "title", "centre")


def current(canvas: Canvas, box: Box, quarters: int) -> None:
    with canvas.fitted(box, quarters):
        lane = Box(-31, -47, 62, 94)
        canvas.panel(lane, fade(lane, colour("#0d6f86", 0.95), colour("#0d6f86", 0.25)), radius=14)
        for x in (-25, 25):
            canvas.line([(x + 2.2 * math.sin(y / 6), y) for y in range(-38, 41, 3)], colour("#b7fbff", 0.6), 2)
        for y, alpha in ((-28, 1.0), (-4, 0.75), (20, 0.5)):
            canvas.line([(-14, y + 13), (0, y), (14, y + 13)], colour("#d9fdff", alpha), 6)


def tile_back(canvas: Canvas, box: Box) -> None:
    """It looks the same however it is turned."""
    for quarters in range(4):
        with canvas.fitted(box, quarters):
            cloud(canvas, (0, -33), 30, "#35558c")
            canvas.polygon([(0, -22), (6, -6), (0, 0)], "#ffd368")
            canvas.polygon([(0, -22), (-6, -6), (0, 0)], "#b98a2e")
            canvas.icon((35, 35), "star-four-points", 10, "#ffd368")


def airship(canvas: Canvas, box: Box, seat_colour: int, carries: bool = False) -> None:
    paint = colour(SEAT_COLOURS[seat_colour])
    with canvas.fitted(box):
        for flip in (1, -1):
            fin = [(-24.0, -8 + flip * 14.0), (-46.0, -8 + flip * 25.0), (-42.0, -8.0)]
            canvas.polygon(fin, paint.darker(125), SHAPE_INK, 2.5)
        for x in (-10, 14):
            canvas.line([(x * 1.3, 14), (x, 29)], SHAPE_INK, 2.5)
        canvas.polygon([(-17, 27), (23, 27), (15, 40), (-12, 40)], "#a9713a", SHAPE_INK, 2.5)
        hull = Box(-39, -37, 84, 58)
        canvas.oval(hull, None, SHAPE_INK, 8)
        canvas.oval(hull, fade(hull, paint.lighter(118), paint.darker(110)), "#ffffff", 4)
        canvas.oval(Box(-17, -32, 40, 9), colour("#ffffff", 0.35))
        canvas.icon((3, -7), SEAT_SHAPES[seat_colour], 34, SHAPE_INK)
        if carries:
            canvas.oval(Box.around((-27, 30), 35), SHAPE_INK)
            canvas.icon((-27, 30), "treasure-chest", 26, "#ffd368")


def cover(canvas: Canvas, box: Box) -> None:
    """An evening sky with islands on the right."""
    wash = fade(box, "#0c1d3d", "#b9695e")
    wash.setColorAt(0.55, colour("#27508c"))
    canvas.panel(box.inset(-2), wash, radius=0)
    canvas.panel(box.inset(-2), glow(box.at(0.8, 1.0), box.h * 0.9, "#ffcf8a", "#ffcf8a", (0.75, 0)), radius=0)
    random = Random(5)
    for _ in range(70):
        star = box.at(random.random(), random.random() ** 2 * 0.45)
        canvas.oval(Box.around(star, random.uniform(0.8, 2.2)), colour("#ffffff", random.choice((0.3, 0.6))))
    for down, alpha, size in ((0.55, 0.07, 130.0), (0.8, 0.14, 190.0), (0.99, 0.26, 250.0)):
        for lane in range(6):
            centre = box.at((lane + random.random()) / 5.5, down + random.uniform(-0.06, 0.04))
            cloud(canvas, centre, size * random.uniform(0.7, 1.1), colour("#ffe9dc", alpha))
    whirlpool(canvas, Box.around(box.at(0.57, 0.17), 84))
    island(canvas, Box.around(box.at(0.9, 0.24), 110), "C", [3], None)
    island(canvas, Box.around(box.at(0.55, 0.76), 130), "B", [0], None)
    island(canvas, Box.around(box.at(0.8, 0.64), 235), "A", [0, 3], None)
    for seat_colour, (across, down, size) in enumerate(
        ((0.7, 0.3, 112), (0.54, 0.47, 70), (0.78, 0.1, 46), (0.95, 0.88, 56))
    ):
        airship(canvas, Box.around(box.at(across, down), size), seat_colour, carries=seat_colour == 1)
