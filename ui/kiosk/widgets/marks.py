"""Small pictures: a player's badge, an icon, a die's face."""

from collections.abc import Sequence

from PyQt6.QtCore import QRectF
from PyQt6.QtGui import QImage, QPainter

from companion.engine.prompts import Die
from companion.engine.words import Line, Player, Who
from ui.kiosk.box import Box, Point
from ui.kiosk.canvas import Canvas, fade
from ui.kiosk.look import SEAT_COLOURS, SEAT_SHAPES, SHAPE_INK, colour

COMPASS = ("north", "east", "south", "west")
HEADINGS = ("N", "NE", "SE", "S", "SW", "NW")
ARROWS = ("arrow-up-bold", "arrow-right-bold", "arrow-down-bold", "arrow-left-bold")

DIE_COLOURS = {
    "green": "#7cc873",
    "orange": "#fba43c",
    "red": "#f2665a",
    "blue": "#6db9f0",
    "purple": "#b797f2",
    "black": "#aab2bd",
}

# Places on a three by three grid, row by row.
PIPS = {1: (4,), 2: (0, 8), 3: (0, 4, 8), 4: (0, 2, 6, 8), 5: (0, 2, 4, 6, 8), 6: (0, 2, 3, 5, 6, 8)}


def badge(canvas: Canvas, centre: Point, size: float, player: Player) -> None:
    canvas.oval(Box.around(centre, size), SEAT_COLOURS[player.colour], "#ffffff", size / 16)
    canvas.icon(centre, SEAT_SHAPES[player.colour], size * 0.5, SHAPE_INK)
    if player.colour in canvas.peeker_colours:
        eye = Box.around((centre[0] + size * 0.28, centre[1] - size * 0.34), max(14, size * 0.55))
        canvas.oval(eye, canvas.palette.warning, SHAPE_INK, 1)
        canvas.icon(eye.centre, "eye", eye.w * 0.8, SHAPE_INK)


def subject(line: Line) -> str:
    """The `mark` of the one player whom a line is about, if there is one."""
    named = line.fields.get("who")
    return f"seat:{named.seats[0]}" if isinstance(named, Who) and len(named.seats) == 1 else ""


def mark(canvas: Canvas, centre: Point, icon: str, size: float, ink: str, players: Sequence[Player] = ()) -> None:
    """An icon by name, "seat:N" for a badge, or "side:north" or "heading:NE" for an arrow on the board."""
    kind, _, which = icon.partition(":")
    if kind == "seat":
        badge(canvas, centre, size * 1.15, players[int(which)])
    elif kind == "heading":
        # A board of flat-topped hexes turns only by halves.
        with canvas.fitted(Box.around(centre, 100), HEADINGS.index(which) * 2 / 3 + 2 * (canvas.north >= 2)):
            canvas.icon((0, 0), ARROWS[0], size, ink)
    else:
        canvas.icon(centre, ARROWS[(COMPASS.index(which) + canvas.north) % 4] if kind == "side" else icon, size, ink)


def pip_die(canvas: Canvas, box: Box, pips: int) -> None:
    def draw(art: Canvas, box: Box) -> None:
        art.panel(box, fade(box, "#ffffff", "#dfe4ea"), radius=box.w * 0.2)
        spots = box.inset(box.w * 0.1).grid(3, 3, 0)
        for spot in PIPS[pips]:
            art.oval(Box.around(spots[spot].centre, box.w * 0.21), SHAPE_INK)

    canvas.stamp(box, ("pips", pips), draw)


def die_face(canvas: Canvas, box: Box, face: str, die: Die) -> None:
    """Draw `face` of `die` as its symbol or text. Only an ordinary die has pips, which elsewhere mean another face."""
    canvas.panel(box.moved(0, 2), colour("#000000", 0.35), radius=box.w * 0.2)
    if die.faces == tuple(map(str, PIPS)):
        pip_die(canvas, box, int(face))
        return
    paint = colour(DIE_COLOURS.get(die.colour, "#e6eaf0"))
    canvas.panel(box, fade(box, paint.lighter(115), paint), radius=box.w * 0.2)
    if face in die.icons:
        canvas.icon(box.centre, die.icons[face], box.h * 0.66, SHAPE_INK)
    else:
        canvas.text(box.inset(2, 0), face, round(box.h * 0.62), SHAPE_INK, "bold", "centre")


def photo(canvas: Canvas, box: Box, png: bytes) -> None:
    """The camera's picture of a die's face."""

    def draw(art: Canvas, box: Box) -> None:
        art.painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform)
        art.painter.drawImage(QRectF(*box), QImage.fromData(png, "PNG"))

    canvas.stamp(box, ("photo", hash(png)), draw)
