"""The tiles of The Last Bottle of Rum, and its cover."""

import math
from random import Random

from companion.games.rum.pack import Tile
from ui.kiosk.box import Box, Point
from ui.kiosk.canvas import Canvas, Paint, fade, glow
from ui.kiosk.look import SEAT_COLOURS, SEAT_SHAPES, colour
from ui.scenes.ships import sailing_ship

GROUNDS = {"outpost": "#d9b25c", "cave": "#8a8296"}
WATERS = {"sea": ("#2f8fbd", "#1f6c9c"), "reef": ("#b5e6dc", "#7cc7c4"), "outpost": ("#f0a878", "#c9766a")}
WATERS["cave"] = ("#54507e", "#38345c")
# Four waters and five lands make twenty islands that differ even when ships hide their icons.
LAGOONS = (("#41c4d4", "#2797b8"), ("#4cc795", "#27997a"), ("#5b9bea", "#3a6fc4"), ("#9d9be6", "#7470c4"))
LANDS = ("#79bd5f", "#f09a52", "#f2e36a", "#e897b8", "#e9eee6")
CURSE, BLOOD = "#c9a6ff", "#ff8d78"


def hexagon(canvas: Canvas, box: Box, fill: Paint, edge: Paint = None, width: float = 1.5) -> None:
    """Point up, and as tall as the box."""
    (x, y), radius = box.centre, box.h / 2
    corners: list[Point] = [
        (x + radius * math.sin(n * math.pi / 3), y - radius * math.cos(n * math.pi / 3)) for n in range(6)
    ]
    canvas.polygon(corners, fill, edge, width)


def _blob(canvas: Canvas, seed: str, size: float, fill: Paint) -> None:
    random = Random(seed)
    phases = [random.uniform(0, math.tau) for _ in range(2)]
    angles = [math.tau * step / 36 for step in range(36)]
    radii = [size * (1 + 0.07 * math.sin(3 * a + phases[0]) + 0.05 * math.sin(5 * a + phases[1])) for a in angles]
    canvas.polygon([(r * math.cos(a), r * 0.92 * math.sin(a)) for a, r in zip(angles, radii, strict=True)], fill)


def face_down(canvas: Canvas, box: Box) -> None:
    """Every back is this one picture."""
    hexagon(canvas, box.inset(1), fade(box, "#1f4d63", "#16384d"), "#0c2433")
    canvas.icon(box.centre, "compass-rose", box.h * 0.5, colour("#9fd3dd", 0.16))


def face_up(canvas: Canvas, box: Box, tile: Tile | None) -> None:
    """None is a tile that lies face up but that the kiosk has not been told."""
    letter = ord(tile.title[0]) if tile else 0
    water = WATERS.get(tile.kind if tile and tile.icon != "island" else "", LAGOONS[letter % len(LAGOONS)])
    hexagon(canvas, box.inset(1), fade(box, *water), "#0c2433")
    with canvas.fitted(box):
        if tile is None:
            canvas.text(Box.around((0, 0), 50), "?", 36, "#c8f1f5", "title", "centre")
        elif tile.kind == "reef":
            for x, y, size in ((-17, 14, 17), (15, 18, 14), (0, -4, 22), (22, -8, 11), (-22, -10, 10)):
                canvas.oval(Box.around((x, y + 2), size * 1.9, size * 0.8), colour("#ffffff", 0.65))
                canvas.polygon(
                    [(x - size * 0.7, y), (x - 2, y - size * 1.2), (x + size * 0.7, y)], "#5b3b3f", "#2b1a20", 1.5
                )
        elif tile.icon == "waves":
            canvas.icon((0, 0), "waves", 40, colour("#ffffff", 0.45))
        else:
            _blob(canvas, tile.title, 36, colour("#c8f7f0", 0.6))
            _blob(canvas, tile.title, 31, "#f3dfa2")
            _blob(canvas, tile.title, 25, GROUNDS.get(tile.kind, LANDS[letter % len(LANDS)]))
            canvas.icon((0, 0), tile.icon, 34, "#1c2c1a")


def hideout(canvas: Canvas, box: Box) -> None:
    hexagon(canvas, box.inset(1), fade(box, "#ffe09a", "#d99a3a"), "#5b3718", 2)
    hexagon(canvas, box.inset(box.h * 0.09), None, colour("#5b3718", 0.4), 1)
    canvas.icon(box.centre, "skull-crossbones", box.h * 0.5, "#42250e")


def rhumbs(canvas: Canvas, box: Box) -> None:
    """A chart's lines, for a printed back, which must look the same however it is turned."""
    hexagon(canvas, box.inset(box.h * 0.08), None, "#c9a85c", box.h * 0.008)
    for sixth in range(6):
        with canvas.fitted(box, sixth * 2 / 3):
            canvas.polygon([(0, -36), (6, -10.4), (0, 0)], "#c9a85c")
            canvas.polygon([(0, -36), (-6, -10.4), (0, 0)], "#6f6a48")
            canvas.oval(Box.around((27, 0), 3), "#c9a85c")


def banner(canvas: Canvas, box: Box, words: str) -> None:
    for end, inward in ((box.x - 3, 3), (box.right + 3, -3)):
        tail = [(end, box.y - 2), (end + 3 * inward, box.y - 2), (end + 3 * inward, box.bottom - 2)]
        canvas.polygon([*tail, (end, box.bottom - 2), (end + inward * 0.7, box.centre[1] - 2)], "#6b2a1e")
    canvas.panel(box, "#3a2412", "#f3dfa2", 1.5, 0.5)
    canvas.text(box.inset(1.5, 0), words, 7, "#fff6dc", "title", "centre")


def doubloon(canvas: Canvas, box: Box) -> None:
    canvas.oval(box, "#ffd368", "#7a4a10", box.w * 0.06)
    canvas.icon(box.centre, "skull", box.w * 0.68, "#a86a14")


def kraken(canvas: Canvas, box: Box) -> None:
    """Four arms, closing on whatever is in the middle."""
    with canvas.fitted(box):
        for side in (-1, 1):
            for root, height, lean in ((37, 74, 20), (20, 30, 4)):
                parts = [step / 24 for step in range(25)]
                arm = [
                    ((side * (root + 7 * math.sin(part * 5) - lean * part**2), 38 - height * part), 13 - 10.5 * part)
                    for part in parts
                ]
                for grown, ink in ((2.4, "#1c0f33"), (0, "#9a5fd0")):
                    for centre, width in arm:
                        canvas.oval(Box.around(centre, width + grown), ink)
                for (x, y), width in arm[1::3]:
                    canvas.oval(Box.around((x - side * width * 0.2, y), width * 0.32), "#f0d6ff")


def cover(canvas: Canvas, box: Box) -> None:
    sky, sea = box.cut_top(box.h * 0.6)
    wash = fade(sky, "#12304a", "#f5a15c")
    wash.setColorAt(0.55, colour("#7a4f72"))
    canvas.panel(sky.inset(-2), wash, radius=0)
    sun = sky.at(0.74, 0.97)
    canvas.oval(Box.around(sun, 420), glow(sun, 210, "#ffe3a0", "#ffb060", (0.7, 0)))
    canvas.oval(Box.around(sun, 130), "#fff0c0")
    canvas.panel(sea.inset(-2, 0).moved(0, 1), fade(sea, "#2a8196", "#0a2535"), radius=0)
    random = Random(4)
    for _ in range(70):
        x, y = sea.at(random.random(), random.random())
        canvas.line(
            [(x, y), (x + random.uniform(10, 46), y)],
            colour("#ffe3b0" if abs(x - sun[0]) < 110 else "#bfeef2", 0.35),
            2,
        )
    for step in range(46):
        angle, along = 2.2 + step * 0.125, step / 46
        x, y = sea.at(0.52, 0.3)
        curl = (x + 60 * (1 - along) * math.cos(angle) + 30, y - 130 * along**0.7 + 34 * (1 - along) * math.sin(angle))
        canvas.oval(Box.around(curl, 40 * (1 - along) + 5), "#5a3578")
    for seat, (across, down, size) in enumerate(((0.76, 0.6, 230), (0.94, 0.56, 80))):
        sailing_ship(canvas, Box.around(box.at(across, down), size), SEAT_COLOURS[seat], SEAT_SHAPES[seat])
    canvas.icon(box.at(0.6, 0.9), "bottle-wine", 76, "#ffd368")
