"""The sea mat, with its labels, the ships, and our courses."""

import math
from collections.abc import Callable, Iterable, Sequence
from functools import lru_cache, partial
from itertools import groupby, pairwise
from random import Random

from companion.engine.prompts import Option
from companion.games.tortuga.gunnery import HITS_TO_SINK
from companion.games.tortuga.mat import COLUMNS, HEXES, ROWS, SIGHT, Hex
from companion.games.tortuga.pack import CANNON_DIE, FLAG_DIE
from companion.games.tortuga.sailing import SHORT
from companion.games.tortuga.view import EnemyView, TortugaView
from ui.kiosk.box import Box, Point
from ui.kiosk.canvas import Canvas, Paint, fade
from ui.kiosk.controls import SMALLEST, Target
from ui.kiosk.look import SHAPE_INK, colour
from ui.kiosk.widgets.routes import Glide, dots
from ui.scenes.ships import sailing_ship

BLOOD = "#ff8d78"
SAILS = {"": "#cfd6dc", "Spain": "#f7cf3d", "England": "#f07a6a", "Pirate": "#9aa0b5"}
WATER, RIPPLE = ("#1b6f9c", "#2391a6"), "#bfeef2"
ROOT_3 = math.sqrt(3)
LABELS = 13


class Mat:
    """Where each hex lies. The mat is wider than it is tall, so it turns only by halves."""

    def __init__(self, box: Box, north: int) -> None:
        self.box, self.flip = box, -1 if north >= 2 else 1
        self.radius = min(box.w / (1.5 * COLUMNS + 0.5), box.h / (ROOT_3 * (ROWS + 0.5)))

    def point(self, place: Hex) -> Point:
        (x, y), scale = self.box.centre, self.radius * self.flip
        return x + scale * 1.5 * (place.column - (COLUMNS - 1) / 2), y + scale * ROOT_3 / 2 * (
            place.half_rows - ROWS + 0.5
        )

    def corners(self, place: Hex, sixths: Iterable[int] = range(6)) -> list[Point]:
        """They are counted clockwise from the east."""
        (x, y), radius = self.point(place), self.radius * self.flip
        return [(x + radius * math.cos(n * math.pi / 3), y + radius * math.sin(n * math.pi / 3)) for n in sixths]

    def hexagon(self, canvas: Canvas, place: Hex, fill: Paint, edge: Paint = None, width: float = 0.7) -> None:
        canvas.polygon(self.corners(place), fill, edge, width)

    def outline(self, places: Iterable[Hex]) -> list[Point]:
        """The closed rim of a patch with no dents, whose hexes come column by column."""
        columns = [list(column) for _, column in groupby(places, key=lambda place: place.column)]
        rim = [
            *((column[0], (4, 5)) for column in columns),
            *((place, (0, 1)) for place in columns[-1]),
            *((column[-1], (1, 2)) for column in reversed(columns)),
            *((place, (3, 4)) for place in reversed(columns[0])),
        ]
        return [corner for place, sixths in rim for corner in self.corners(place, sixths)]

    def legs(self, route: Sequence[Hex]) -> set[tuple[Point, Point]]:
        return set(pairwise(map(self.point, route)))


def _water(canvas: Canvas, box: Box) -> None:
    mat, random = Mat(box.inset(LABELS), canvas.north), Random(2)
    canvas.polygon(mat.outline(HEXES.values()), fade(box, *WATER))
    for place in HEXES.values():
        canvas.line(mat.corners(place, (3, 4, 5, 6)), colour(RIPPLE, 0.3), 0.7)
        if random.random() < 0.05:
            canvas.icon(mat.point(place), "waves", 12, colour(RIPPLE, 0.35))
    diagonal = (Hex(column, column % ROWS) for column in range(COLUMNS))
    for label, words in {each for place in diagonal for each in _labels(box, mat, place)}:
        canvas.text(label, words, 11, canvas.palette.soft, "bold", "centre")


def _labels(box: Box, mat: Mat, place: Hex) -> list[tuple[Box, str]]:
    """A hex's letter and number, on both edges, so that a ship cannot hide them."""
    x, y = mat.point(Hex(place.column, 0))[0], mat.point(Hex(0, place.row))[1]
    return [
        *((Box.around((x, edge), 15, 13), str(place)[0]) for edge in (box.y + 6, box.bottom - 6)),
        *((Box.around((edge, y), 17, 14), str(place)[1:]) for edge in (box.x + 9, box.right - 9)),
    ]


@lru_cache(maxsize=8)
def out_of_sight(box: Box, north: int, ours: Hex) -> list[Point]:
    """The mat's rim with a hole in it, as far as we can spot and fire."""
    mat = Mat(box, north)
    return mat.outline(HEXES.values()) + mat.outline(place for place in HEXES.values() if place.distance(ours) <= SIGHT)


def draw_sea(canvas: Canvas, box: Box, view: TortugaView, courses: Sequence[Option], glide: Glide) -> Mat:
    key, box = box.cut_bottom(46, 2)
    mat, gold = Mat(box.inset(LABELS), canvas.north), canvas.palette.gold
    canvas.stamp(box, ("mat", canvas.north >= 2), _water)
    canvas.polygon(out_of_sight(mat.box, canvas.north, view.at), colour("#071a2c", 0.5))
    for label, words in _labels(box, mat, view.at):
        canvas.panel(label, gold, radius=4)
        canvas.text(label, words, 11, SHAPE_INK, "bold", "centre")
    dots(canvas, mat.legs(view.wake), "#ffffff", 4)
    for enemy in view.enemies:
        dots(canvas, mat.legs(enemy.wake), BLOOD, 5)
    for option in courses:
        length = "" if option.icon == SHORT else str(len(option.route) - 1)
        end = Box.around(mat.point(HEXES[option.route[-1]]), 24 if length else 9)
        canvas.stamp(end, ("course", length), partial(_course, length=length))
    _fleet(canvas, mat, view, glide)
    for cell, enemy in zip(key.grid(4, gap=4), view.enemies, strict=False):
        _summary(canvas, cell, enemy, view.at)
    return mat


def _course(canvas: Canvas, box: Box, length: str) -> None:
    canvas.oval(box.inset(0.5), canvas.palette.gold, SHAPE_INK, 1)
    canvas.text(box, length, 15, SHAPE_INK, "bold", "centre")


def _fleet(canvas: Canvas, mat: Mat, view: TortugaView, glide: Glide) -> None:
    """The ships are larger than their hexes, so the chips' numbers go over them all."""
    berths = [Box.around(glide.towards(canvas, enemy.chip, mat.point(enemy.at)), 31) for enemy in view.enemies]
    for ship, enemy in zip(berths, view.enemies, strict=True):
        if enemy.chip == view.aim:
            canvas.oval(ship.inset(-6), None, BLOOD, 3)
        emblem = FLAG_DIE.icons.get(enemy.flag, "help")
        canvas.stamp(
            ship, ("enemy", enemy.flag), partial(sailing_ship, sails=SAILS[enemy.flag], emblem=emblem, hull="#9c2f24")
        )
    canvas.stamp(Box.around(glide.towards(canvas, 0, mat.point(view.at)), 34), "our ship", our_ship)
    for ship, enemy in zip(berths, view.enemies, strict=True):
        _chip(canvas, ship.at(0.02 if mat.point(enemy.at)[0] < mat.point(view.at)[0] else 0.98, 0.3), enemy.chip)


def our_ship(canvas: Canvas, box: Box) -> None:
    sailing_ship(canvas, box, "#1b1d24", "skull", "#2c2420", "#ffffff")


class Helm:
    """Steering on the mat. Hexes are finer than a finger, so the nearest is shown enlarged until the finger lifts."""

    def __init__(self) -> None:
        self.pointed: Option | None = None

    def offer(self, canvas: Canvas, mat: Mat, courses: Sequence[Option], choose: Callable[[Option], object]) -> None:
        def end(option: Option) -> Point:
            return mat.point(HEXES[option.route[-1]])

        def point(_: Point, finger: Point) -> None:
            nearest = min(courses, key=lambda option: math.dist(end(option), finger))
            self.pointed = nearest if math.dist(end(nearest), finger) < SMALLEST * 0.7 else None

        target = Target("Mat", mat.box, lambda: self.pointed and choose(self.pointed), dragged=point)
        if canvas.offer(target) is not None and (option := self.pointed):
            x, y = end(option)
            canvas.line([mat.point(HEXES[option.route[0]]), (x, y)], "#ffffff", 4)
            lens = Box.around((min(max(x, mat.box.x + 40), mat.box.right - 40), y + (-62 if y > 110 else 62)), 92, 48)
            canvas.panel(lens, canvas.palette.gold, SHAPE_INK, 24)
            canvas.text(lens, option.route[-1], 28, SHAPE_INK, "bold", "centre")


def _chip(canvas: Canvas, centre: Point, chip: int) -> None:
    def draw(art: Canvas, box: Box) -> None:
        art.oval(box.inset(1), "#b3261e", "#ffffff", 1.2)
        art.text(box, str(chip), 12, "#ffffff", "bold", "centre")

    canvas.stamp(Box.around(centre, 18), ("chip", chip), draw)


def _summary(canvas: Canvas, box: Box, enemy: EnemyView, ours: Hex) -> None:
    palette = canvas.palette
    canvas.panel(box.inset(0.5), palette.panel, {"hunting": BLOOD, "fleeing": palette.gold}.get(enemy.mood), 8)
    top, bottom = box.inset(5, 3).grid(1, 2, 0)
    left, words = top.cut_left(16, 3)
    _chip(canvas, left.centre, enemy.chip)
    canvas.text(words, f"{enemy.at} · {enemy.at.distance(ours)} away", 14, style="bold")
    hits, words = bottom.cut_right(22)
    canvas.stamp(hits, ("hits", enemy.hull), partial(_hits, count=enemy.hull))
    if enemy.sails:
        torn, words = words.cut_right(30)
        canvas.icon((torn.x + 7, torn.centre[1]), CANNON_DIE.icons["sails"], 13, BLOOD)
        canvas.text(torn.cut_right(16)[0], f"-{enemy.sails}", 12, BLOOD, "bold")
    canvas.text(words, enemy.flag or "Unknown", 13, palette.soft)


def _hits(canvas: Canvas, box: Box, count: int) -> None:
    for number, cell in enumerate(box.grid(HITS_TO_SINK, gap=0)):
        canvas.oval(Box.around(cell.centre, 5.6), BLOOD if number < count else None, canvas.palette.soft, 0.9)
