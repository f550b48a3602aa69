"""The pages that are read and not cut up: the cover and the player aid."""

from collections.abc import Sequence

from PyQt6.QtCore import QRectF

from companion.engine.dice import PIPS
from companion.engine.packs import Chapter, Guide
from companion.engine.prompts import Die
from ui.kiosk.box import Box
from ui.kiosk.canvas import Canvas, fit
from ui.kiosk.look import colour
from ui.kiosk.widgets.marks import pip_die
from ui.printing.sets import PrintedSet
from ui.printing.sheet import ACCENT, BODY, INK, RULE, SOFT

CREAM = "#faf4e4"
DIE_ROW = 46


def draw_cover(canvas: Canvas, printed: PrintedSet, chapters: Sequence[Chapter]) -> None:
    game, palette = printed.game, printed.scene.palette
    picture, rest = BODY.cut_top(BODY.w * 0.58, 20)
    with canvas.saved() as painter:
        painter.setClipRect(QRectF(*picture))
        printed.scene.draw_cover(canvas, picture)
    words = Box(picture.x + 28, picture.y + 24, 330, 132)
    canvas.text(words, game.title, 46, palette.gold, "title", "top")
    below = words.moved(0, fit(game.title, "title", 46, words.w, words.h).height + 4)
    canvas.text(below.cut_left(280)[0], game.blurb, 17, palette.ink, align="top")
    plate = Box(picture.x + 28, picture.bottom - 58, 270, 34)
    canvas.panel(plate, colour(palette.night, 0.85), palette.gold, 17, 1)
    players = f"Print and play  ·  {game.seats[0]} to {game.seats[-1]} players"
    canvas.text(plate, players, 15, palette.paper, "bold", "centre")
    _columns(canvas, rest, chapters, 15)


def draw_aid(canvas: Canvas, printed: PrintedSet, guide: Guide) -> None:
    dice, rest = [die for die in printed.game.dice(printed.pack) if die.faces != PIPS], BODY
    if dice:
        table, rest = BODY.cut_bottom(DIE_ROW * (len(dice) + 1) + 12, 14)
        _dice_table(canvas, table, printed, dice)
    chapters = [*(chapter for chapter in guide.chapters if chapter.title in printed.aid.chapters), *printed.aid.more]
    if printed.aid.setting_up:
        chapters = [Chapter("On the table", (("With this set", printed.aid.setting_up),)), *chapters]
    _columns(canvas, rest, chapters, 16)


def _dice_table(canvas: Canvas, box: Box, printed: PrintedSet, dice: Sequence[Die]) -> None:
    """What each face of an ordinary die stands for."""
    canvas.panel(box, CREAM, RULE, 8, 0.6)
    for row, die in zip(box.inset(16, 6).grid(1, len(dice) + 1, 0), [None, *dice], strict=True):
        name, faces = row.cut_left(130)
        canvas.text(name, f"{die.name.capitalize()} die" if die else "An ordinary die", 15, ACCENT, "title")
        for pips, cell in enumerate(faces.grid(6, gap=0), 1):
            picture, words = cell.inset(0, 5).cut_left(cell.h - 10, 6)
            if die is None:
                pip_die(canvas, picture, pips)
            else:
                printed.draw_sticker(canvas, picture, die, die.faces[pips - 1])
                canvas.text(words, die.faces[pips - 1] if die.icons else "", 12, INK)
            canvas.panel(picture, None, SOFT, picture.w * (0.14 if die else 0.2), 0.5)


def _columns(canvas: Canvas, box: Box, chapters: Sequence[Chapter], largest: int) -> None:
    """Set chapters in two columns, in the largest type that fits, breaking between chapters if that fits too."""
    columns = box.grid(2, gap=28)
    points = [(chapter.title * (not n), *point) for chapter in chapters for n, point in enumerate(chapter.points)]
    for size in range(largest, 6, -1):
        heights = [fit(text, "plain", size, columns[0].w, box.h).height for _, _, text in points]
        needs = [height + size * (2 + 3 * bool(point[0])) for height, point in zip(heights, points, strict=True)]
        tallest, room = [max(sum(needs[:n]), sum(needs[n:])) for n in range(len(points))], box.h + size * 0.6
        *_, split = min((not points[n][0] or tall > room, tall, n) for n, tall in enumerate(tallest))
        if tallest[split] <= room:
            break
    for number, ((chapter, heading, text), height) in enumerate(zip(points, heights, strict=True)):
        side = number >= split
        if chapter:
            line, columns[side] = columns[side].cut_top(size * 2.4, size * 0.6)
            line = line.cut_bottom(size * 2)[0]
            canvas.text(line, chapter, round(size * 1.45), ACCENT, "title")
            canvas.line([(line.x, line.bottom), (line.right, line.bottom)], RULE, 0.6)
        line, columns[side] = columns[side].cut_top(size * 1.4)
        canvas.text(line, heading, size, INK, "bold")
        line, columns[side] = columns[side].cut_top(height, size * 0.6)
        canvas.text(line, text, size, "#39414f", align="top")
