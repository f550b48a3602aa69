"""The Last Station's pictures: a train in the snow, the waiting room's table, a cube."""

from random import Random

from companion.games.station.contests import BEATS, ICONS
from ui.kiosk.box import Box, Point
from ui.kiosk.canvas import Canvas, fade, glow
from ui.kiosk.look import colour

IRON, LAMP, BLOOD, POISON = "#0b1113", "#ffd98a", "#ff7b6b", "#a4ec7c"
WEAPONS = {"fist": "#9c2f24", "knife": "#2f5470", "money": "#2f6b3c"}


def table(canvas: Canvas, box: Box) -> None:
    """Lamplight on a round table, seen from above."""
    canvas.panel(box, fade(box, "#1b3133", "#101d20"), radius=18)
    for plank in box.inset(0, 1).grid(9, gap=0)[1:]:
        canvas.line([(plank.x, plank.y), (plank.x, plank.bottom)], colour("#000000", 0.22), 1.2)
    canvas.panel(box, glow(box.centre, box.w * 0.62, LAMP, LAMP, (0.3, 0)), radius=18)
    top = Box.around(box.centre, box.w * 0.6)
    canvas.oval(top.moved(0, 5).inset(-3), colour("#000000", 0.4))
    canvas.oval(top, fade(top, "#6b4529", "#3f2717"), "#24150c", 2)
    canvas.oval(top.inset(9), glow(top.centre, top.w / 2, "#27504a", "#142e2c"), colour(LAMP, 0.55), 1.2)


def cube(canvas: Canvas, centre: Point, size: float, paint: str) -> None:
    (x, y), across, base = centre, size * 0.44, colour(paint)
    rim = [(x, y - size / 2), (x + across, y - size / 4), (x + across, y + size / 4)]
    rim += [(x, y + size / 2), (x - across, y + size / 4), (x - across, y - size / 4)]
    for corners, shade in (((5, 0, 1), 150), ((1, 2, 3), 70), ((3, 4, 5), 100)):
        canvas.polygon([centre, *(rim[corner] for corner in corners)], base.lighter(shade), colour("#ffffff", 0.5), 1)


def _engine(canvas: Canvas) -> None:
    """Facing left, 300 units long, with its wheels on y = 0."""
    canvas.polygon([(-2, -88), (-420, -150), (-420, 10)], glow((0, -88), 400, LAMP, LAMP, (0.5, 0)))
    for part in (Box(10, -112, 190, 66), Box(180, -150, 92, 112), Box(0, -50, 284, 16), Box(290, -120, 220, 86)):
        canvas.panel(part, IRON, radius=9)
    canvas.panel(Box(170, -160, 112, 12), IRON, radius=5)
    canvas.polygon([(40, -108), (28, -166), (76, -166), (64, -108)], IRON)
    canvas.oval(Box(104, -134, 38, 44), IRON)
    canvas.polygon([(12, -42), (-26, -4), (26, -4)], IRON)
    for x in (84, 128, 168):
        canvas.line([(x, -110), (x, -50)], colour(LAMP, 0.3), 2.5)
    for x in (200, 308, 356, 404):
        canvas.panel(
            Box(x, -136 if x == 200 else -106, 46 if x == 200 else 32, 38),
            fade(Box(0, -136, 1, 70), LAMP, "#e8923a"),
            radius=4,
        )
    for x, size in ((48, 36), (106, 58), (170, 58), (234, 58), (330, 38), (380, 38)):
        wheel = Box.around((x, -size / 2), size)
        canvas.oval(wheel, IRON, "#35494b", 3)
        canvas.oval(Box.around(wheel.centre, 9), "#35494b")
    canvas.line([(100, -22), (228, -22)], "#5c7172", 4)
    canvas.oval(Box.around((4, -88), 70), glow((4, -88), 35, LAMP, LAMP, (0.9, 0)))
    canvas.oval(Box.around((4, -88), 18), "#fff6dc")


def duel_card(canvas: Canvas, box: Box, weapon: str) -> None:
    """A card 100 units wide and 140 tall."""
    icon, paint = ICONS[weapon], WEAPONS[weapon]
    canvas.panel(box, IRON, radius=0)
    with canvas.fitted(box):
        face = Box.around((0, 0), 90, 130)
        canvas.panel(face, fade(face, "#f9efd6", "#e8d5a6"), radius=4)
        canvas.panel(face.inset(3), None, paint, 2.5, 0.7)
        canvas.icon((-33, -53), icon, 12, paint)
        canvas.oval(Box.around((0, -14), 66), paint)
        canvas.oval(Box.around((0, -14), 60), None, LAMP, 0.7)
        canvas.icon((0, -14), icon, 42, "#fff6dc")
        canvas.text(Box.around((0, 33), 80, 22), weapon.title(), 18, IRON, "title", "centre")
        canvas.text(Box.around((0, 49), 80, 12), f"beats {BEATS[weapon]}", 8, paint, "bold", "centre")


def duel_back(canvas: Canvas, box: Box) -> None:
    """It looks the same upside down, so that a card's way up tells nothing."""
    canvas.panel(box, IRON, radius=0)
    with canvas.fitted(box):
        canvas.panel(Box.around((0, 0), 90, 130), glow((0, 0), 80, "#2b5558", "#101d20"), LAMP, 4, 0.7)
        canvas.polygon([(0, -9), (9, 0), (0, 9), (-9, 0)], None, LAMP, 1)
    for half in (0, 2):
        with canvas.fitted(box, half):
            canvas.icon((0, -40), "train", 30, LAMP)
            canvas.text(Box.around((0, -18), 80, 12), "The Last Station", 9, LAMP, "title", "centre")


def dm_token(canvas: Canvas, box: Box) -> None:
    with canvas.fitted(box):
        canvas.oval(Box.around((0, 0), 100), IRON)
        canvas.oval(Box.around((0, 0), 90), glow((0, -14), 56, "#b5382b", "#5e1712"), LAMP, 1.6)
        canvas.icon((0, -17), "knife-military", 38, LAMP)
        canvas.text(Box.around((0, 20), 70, 34), "DM", 30, LAMP, "title", "centre")


def cover(canvas: Canvas, box: Box) -> None:
    random, ground = Random(3), box.h * 0.82
    canvas.panel(box.inset(-2), fade(box, "#071215", "#2b5558"), radius=0)
    moon = box.at(0.88, 0.17)
    canvas.oval(Box.around(moon, 260), glow(moon, 130, "#d7f0e6", "#d7f0e6", (0.3, 0)))
    canvas.oval(Box.around(moon, 62), "#e6f4ea")
    for shade, height in (("#1b3a3e", 0.5), ("#142b2f", 0.64)):
        peaks = [box.at(step / 10, height + random.uniform(0, 0.06) - step % 2 * 0.1) for step in range(11)]
        canvas.polygon([(0, ground), *peaks, (box.w, ground)], shade)
    snow = Box(-2, ground, box.w + 4, box.h - ground + 2)
    canvas.panel(snow, fade(snow, "#86aaa8", "#2e4d50"), radius=0)
    canvas.line([(0, ground + 2), (box.w, ground + 2)], IRON, 5)
    left = box.w - 350
    for puff in range(9):
        canvas.oval(
            Box.around((left + 54 + puff**1.5 * 9, ground - 178 - puff * 17), 34 + puff * 11), colour("#dcebe6", 0.14)
        )
    with canvas.saved() as painter:
        painter.translate(left, ground)
        _engine(canvas)
    for _ in range(150):
        canvas.oval(
            Box.around(box.at(random.random(), random.random()), random.uniform(1, 3.6)), colour("#ffffff", 0.5)
        )
