"""A game's printed pieces. They are the class `GameSet` in `printed.py`, beside the game's scene."""

import math
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from functools import partial
from importlib import import_module
from importlib.util import find_spec
from typing import Any, Literal

from PyQt6.QtCore import QRectF
from PyQt6.QtGui import QPainterPath

from companion.boards import EMPTY, Cells, Spot
from companion.engine.dice import PIPS
from companion.engine.packs import Chapter, read_pack
from companion.engine.prompts import Die
from companion.engine.rules import Game
from companion.engine.words import COLOURS
from ui.kiosk.box import Box, Point
from ui.kiosk.canvas import Canvas
from ui.kiosk.look import SEAT_COLOURS, SEAT_SHAPES, SHAPE_INK
from ui.kiosk.widgets.marks import DIE_COLOURS, HEADINGS, pip_die
from ui.scenes import scene_for

PITCH = 100
"""How many of the canvas's units there are to a cell pitch."""
DIE_MM, STICKER_MM = 16, 14
INKS = DIE_COLOURS | {"orange": "#ff9000", "red": "#f5404d"}
"""Stronger than on the screen, since the camera tells the two combat dice apart by colour alone."""

NOTCHES = (3, 4, 7, 2, 5, 4, 6, 1, 7, 8, 6, 3)
"""In each player's pawn's ring. They tell like colours and like shapes apart when the picture is poor."""

type Drawing = Callable[[Canvas, Box], None]


@dataclass(frozen=True)
class Pieces:
    """Things of one size to cut out, under one title. With a `back` they are two-sided."""

    title: str
    fronts: Sequence[Drawing]
    size_mm: tuple[float, float]
    shape: Literal["square", "hex", "round", "sticker"] = "round"
    back: Drawing | None = None
    bleed: str = ""
    """The colour at the back's edge."""
    note: str = ""
    names: Sequence[str] = ()
    """What the camera calls each, if it knows them."""


@dataclass(frozen=True)
class Aid:
    """The player aid: which of the guide's chapters it has, how to lay out the printed pieces, and any `more`."""

    chapters: tuple[str, ...] = ("The game",)
    setting_up: str = ""
    more: tuple[Chapter, ...] = ()


class PrintedSet:
    """The base is a game with no board, which prints its dice stickers and its aid.

    `mat` and each `centre` are in board coordinates; the canvas has 100 units to a pitch, and the board's origin.
    """

    pitch_mm = 50.0
    mat = Box(0, 0, 0, 0)
    cells: Cells | None = None
    markers: dict[int, Spot] = {}
    """Each marker's centre by its ArUco id. No two games share an id."""
    marker_size = 0.0
    tile_size = 0.0
    """A tile's width, from side to opposite side."""
    back_colour = SHAPE_INK
    pawn_size = 0.0
    pawns: tuple[str, ...] = ()
    aid = Aid()

    def __init__(self, game: Game, pack: Any) -> None:
        self.game, self.pack, self.scene = game, pack, scene_for(game)

    @property
    def mat_in_units(self) -> Box:
        return Box(*(PITCH * length for length in self.mat))

    @property
    def tiles(self) -> Sequence[str]:
        """Each tile's name, as often as it is printed."""
        return ()

    @property
    def faces(self) -> Sequence[Drawing]:
        """The front of each of the `tiles`."""
        return [partial(self.tile, name=name) for name in self.tiles]

    @property
    def dice(self) -> Sequence[tuple[Die, int]]:
        """Each die, and how many of it to make."""
        return [(die, 1) for die in self.game.dice(self.pack)]

    @property
    def tokens(self) -> Sequence[Pieces]:
        """What else there is to cut out, which the camera does not read."""
        return ()

    @property
    def boards(self) -> dict[str, Drawing]:
        """Boards of one page, by their titles."""
        return {}

    def draw_mat(self, canvas: Canvas) -> None:
        from hardware.vision.board.markers import MODULES, pattern

        self._ground(canvas, self.mat_in_units)
        for marker, centre in self.markers.items():
            box, black = Box.around(scaled(centre), PITCH * self.marker_size), QPainterPath()
            canvas.panel(box.inset(-box.w / MODULES), "#ffffff", radius=box.w / 10)
            for square, filled in zip(box.grid(MODULES, MODULES, 0), pattern(marker).flat, strict=True):
                if filled:
                    black.addRect(QRectF(*square))
            # As one shape, so that no hairline shows between its squares.
            canvas.brush("#000000").drawPath(black)

    def draw_tile(self, canvas: Canvas, centre: Spot, name: str, turn: int = 0) -> None:
        """Draw a tile, turned so many sides clockwise; EMPTY draws nothing."""
        if name != EMPTY and self.cells:
            with placed(canvas, centre, 360 * turn / self.cells.sides):
                self.tile(canvas, Box.around((0, 0), PITCH * self.tile_size), name)

    def draw_pawn(self, canvas: Canvas, centre: Spot, name: str, degrees: float = 0) -> None:
        with placed(canvas, centre, degrees):
            self.pawn(canvas, Box.around((0, 0), PITCH * self.pawn_size), name)

    def draw_sticker(self, canvas: Canvas, box: Box, die: Die, face: str) -> None:
        with canvas.fitted(box):
            whole = Box.around((0, 0), 100)
            canvas.panel(whole, INKS.get(die.colour, "#ffffff"), radius=14)
            if die.faces == PIPS:
                pip_die(canvas, whole, int(face))
            elif face in HEADINGS:
                with canvas.fitted(Box.around((0, -20), 100), HEADINGS.index(face) * 2 / 3):
                    canvas.icon((0, 0), "arrow-up-bold", 60, SHAPE_INK)
                canvas.text(Box.around((0, 24), 100, 50), face, 38, SHAPE_INK, "bold", "centre")
            elif face in die.icons:
                canvas.icon((0, 0), die.icons[face], 68, SHAPE_INK)
            else:
                canvas.text(whole.inset(0, -20), face, 84, SHAPE_INK, "bold", "centre")

    def tile(self, canvas: Canvas, box: Box, name: str) -> None:
        """Draw a tile that is as wide as the box."""

    def pawn(self, canvas: Canvas, box: Box, name: str) -> None:
        seat = COLOURS.index(name)
        with disc(canvas, box, SEAT_COLOURS[seat], NOTCHES[seat]):
            canvas.icon((0, 0), SEAT_SHAPES[seat], 56, SHAPE_INK)

    def _ground(self, canvas: Canvas, box: Box) -> None:
        """Draw all of the mat but its markers."""


def printed_set(game: Game, pack: Any = None) -> PrintedSet:
    """The set for a pack; by default the house pack."""
    scene = f"ui.scenes.{game.name}"
    has_art = find_spec(scene) and find_spec(f"{scene}.printed")
    kind: type[PrintedSet] = import_module(f"{scene}.printed").GameSet if has_art else PrintedSet
    return kind(game, pack or read_pack(game))


def scaled(spot: Spot) -> Point:
    return PITCH * spot[0], PITCH * spot[1]


@contextmanager
def placed(canvas: Canvas, centre: Spot, degrees: float) -> Iterator[None]:
    with canvas.saved() as painter:
        painter.translate(*scaled(centre))
        painter.rotate(degrees)
        yield


@contextmanager
def disc(canvas: Canvas, box: Box, body: str, notches: int = 0) -> Iterator[None]:
    """A pawn 100 units wide, ready for its emblem. The camera finds it by its two rings, and judges colour by them."""
    with canvas.fitted(box):
        canvas.oval(Box.around((0, 0), 100), SHAPE_INK)
        canvas.oval(Box.around((0, 0), 86), "#ffffff")
        for notch in range(notches):
            span = min(44, 120 / notches)
            start = 90 + 360 * notch / notches - span / 2
            canvas.brush(SHAPE_INK).drawPie(QRectF(*Box.around((0, 0), 92)), round(16 * start), round(16 * span))
        canvas.oval(Box.around((0, 0), 70), body)
        yield


def token(body: str, ink: str, icon: str = "", text: str = "") -> Drawing:
    """A round token with an icon or a few letters. It has no white ring, so it is never taken for a pawn."""

    def draw(canvas: Canvas, box: Box) -> None:
        with canvas.fitted(box):
            canvas.oval(Box.around((0, 0), 100), body)
            if icon:
                canvas.icon((0, -10 if text else 0), icon, 50 if text else 66, ink)
            words = Box(-34, 14, 68, 22) if icon else Box.around((0, 0), 80)
            canvas.text(words, text, 18 if icon else 60, ink, "bold", "centre")

    return draw


def compass(canvas: Canvas, box: Box, headings: Sequence[str], ink: str) -> None:
    """A star with a point for each heading, clockwise from the top."""
    with canvas.fitted(box):
        for number, heading in enumerate(headings):
            angle = math.tau * number / len(headings)
            with placed(canvas, (0, 0), math.degrees(angle)):
                canvas.polygon([(0, -28), (7, -9), (0, 0)], ink, ink, 1)
                canvas.polygon([(0, -28), (-7, -9), (0, 0)], None, ink, 1)
            label = Box.around((41 * math.sin(angle), -39 * math.cos(angle)), 28, 16)
            canvas.text(label, heading, 14, ink, "bold", "centre")
