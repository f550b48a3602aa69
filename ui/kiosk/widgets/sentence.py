"""The one sentence that says who does what."""

from collections.abc import Sequence

from companion.engine.words import Line, Player, Who
from ui.kiosk.box import Box
from ui.kiosk.canvas import Canvas, fit

SIZE, SMALL = 27, 18


def sentence(canvas: Canvas, box: Box, line: Line, players: Sequence[Player], ink: str = "") -> None:
    """A name that would shrink all the words gets a line of its own, so that the rest reads from afar."""
    text, named = line.spell(players), line.fields.get("who")
    if isinstance(named, Who) and line.template.startswith(("{who}, ", "{who} ")):
        opening, rest = line.template.split(" ", 1)
        name, rest = (Line(part, line.fields).spell(players) for part in (opening, rest))
        above, below = box.cut_top(box.h * 0.4)
        if _size(text, box) < min(SMALL, _size(rest, below)):
            canvas.text(above, name, SMALL, ink, "title")
            box, text = below, rest
    canvas.text(box, text, SIZE, ink, "title")


def _size(text: str, box: Box) -> int:
    return fit(text, "title", SIZE, round(box.w, 1), round(box.h, 1)).size
