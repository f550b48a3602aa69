"""The choice of captains, as a spread of cards."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import cast

from companion.engine.prompts import Option
from companion.engine.sight import Sight
from companion.games.rum.pack import REAL_CAPTAINS
from companion.games.rum.view import RumView
from ui.kiosk.box import Box
from ui.kiosk.canvas import Canvas, glow
from ui.kiosk.controls import Target
from ui.kiosk.look import SHAPE_INK, colour
from ui.kiosk.widgets.cards import BRASS, paper

COATS = ("#2f7fb5", "#b5523c", "#2f8f6c", "#a8761c", "#7a55b5", "#23868f", "#b0477a", "#5a6b85")
TRICORN = [(-50, -34), (-28, -28), (-16, -48), (16, -48), (28, -28), (50, -34), (32, -12), (0, -18), (-32, -12)]


def draw_captains(
    canvas: Canvas, box: Box, sight: Sight, lit: Sequence[Option], choose: Callable[[Option], object]
) -> None:
    captains, ink = dict(cast(RumView, sight.view).captains), canvas.palette.sepia
    for cell, option in zip(box.grid(2, max(4, (len(lit) + 1) // 2)), lit, strict=False):
        captain, house = captains[option.id], option.id not in REAL_CAPTAINS
        coat = COATS[(int(option.id) if house else list(REAL_CAPTAINS).index(option.id)) % len(COATS)]
        # The real captains' likenesses are not ours to draw, so they have their initials.
        face = (captain.icon, "") if house else ("", "".join(word[0] for word in captain.title.split()))
        canvas.stamp(cell, ("captain", coat, face), partial(_card, coat=coat, icon=face[0], initials=face[1]))
        title, words = cell.inset(9, 7).cut_left(_portrait(cell).w, 6)[1].cut_top(min(26, cell.h * 0.3), 1)
        canvas.text(title, captain.title, 19, ink, "title")
        canvas.text(words, captain.text, 15, ink, align="top")
        if canvas.offer(Target(captain.title, cell, partial(choose, option), prompt=True)) is not None:
            canvas.panel(cell, colour(canvas.palette.amber, 0.35))


def _portrait(card: Box) -> Box:
    size = min(62, card.h - 24)
    return Box.around((card.x + 9 + size / 2, card.centre[1] - 4), size)


def _card(canvas: Canvas, box: Box, coat: str, icon: str, initials: str) -> None:
    paper(canvas, box)
    picture = _portrait(box)
    with canvas.fitted(picture):
        canvas.oval(Box.around((0, 12), 84), glow((0, 20), 60, coat, SHAPE_INK), BRASS, 4)
        if icon:
            canvas.icon((0, 18), icon, 52, canvas.palette.paper)
        canvas.text(Box.around((0, 20), 70, 50), initials, 38, canvas.palette.paper, "title", "centre")
        canvas.polygon([(x, y) for x, y in TRICORN], "#1b1d24", "#e0b060", 2.5)
        canvas.icon((0, -33), "skull", 20, canvas.palette.paper)
    if icon:
        canvas.text(Box(picture.x, picture.bottom + 4, picture.w, 12), "house", 11, "#634610", "bold", "centre")
