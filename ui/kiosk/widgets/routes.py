"""Pieces on a board: their dotted routes, how several share a place, and how they glide."""

import math
from collections.abc import Hashable

from ui.kiosk.box import Box, Point
from ui.kiosk.canvas import Canvas
from ui.kiosk.look import SHAPE_INK, colour

SECONDS = 0.28
SPACING = 13


def between(start: Point, end: Point, part: float) -> Point:
    return start[0] + (end[0] - start[0]) * part, start[1] + (end[1] - start[1]) * part


def eased(seconds: float) -> float:
    """How far a move has got after so long, from 0 to 1."""
    return (1 - math.cos(math.pi * min(1.0, seconds / SECONDS))) / 2


def dots(canvas: Canvas, legs: set[tuple[Point, Point]], ink: str, size: float) -> None:
    def dot(picture: Canvas, box: Box) -> None:
        picture.oval(box.inset(0.5), ink, colour(SHAPE_INK, 0.45), 1)

    for start, end in sorted(legs):
        count = max(1, round(math.dist(start, end) / SPACING))
        for step in range(count):
            canvas.stamp(Box.around(between(start, end, (step + 0.5) / count), size), ("dot", ink), dot)


def crowd(centre: Point, count: int, radius: float) -> list[Point]:
    """Places for so many pieces round one point."""
    angles = [math.tau * place / count - 0.75 * math.pi for place in range(count)]
    reach = radius if count > 1 else 0
    return [(centre[0] + reach * math.cos(angle), centre[1] + reach * math.sin(angle)) for angle in angles]


class Glide:
    """Remembers where each piece was drawn, so that it slides to a new place."""

    def __init__(self) -> None:
        self._moves: dict[Hashable, tuple[Point, Point, float]] = {}

    def towards(self, canvas: Canvas, piece: Hashable, goal: Point) -> Point:
        start, end, since = self._moves.setdefault(piece, (goal, goal, -math.inf))
        if end != goal:
            self._moves[piece] = start, end, since = between(start, end, eased(canvas.now - since)), goal, canvas.now
        canvas.moving |= canvas.now - since < SECONDS
        return between(start, end, eased(canvas.now - since))
