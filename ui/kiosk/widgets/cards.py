"""Cards, face up and face down."""

import re
from collections.abc import Sequence
from functools import partial

from companion.engine.rules import Card
from companion.engine.words import Player
from ui.kiosk.box import Box
from ui.kiosk.canvas import Canvas, fade, fit
from ui.kiosk.look import colour

BRASS, RUST = "#8a6418", "#8a2f10"
MIN_NOTE_SIZE_PX = 16
COORDINATE_SPACE = re.compile(r"\b(row|column) (?=\d)")


def paper(canvas: Canvas, box: Box) -> None:
    canvas.panel(box, fade(box, canvas.palette.paper, canvas.palette.vellum))
    canvas.panel(box.inset(4), None, colour(BRASS, 0.35), 7, 1)


def wide_card(canvas: Canvas, box: Box, card: Card, players: Sequence[Player]) -> None:
    """The card in play, with what came of it; a short text leaves room for its picture."""
    ink, roomy = canvas.palette.sepia, box.h >= 130
    canvas.stamp(box, ("paper", canvas.palette.paper), paper)
    heading, words = box.inset(12, 6).cut_top(40 if roomy else 30)
    words = words.cut_bottom(4 if roomy else 1)[1]
    art, title = heading.cut_left(heading.h, 6)
    canvas.icon(art.centre, card.icon, art.h * 0.9, BRASS)
    if card.house:
        label, title = title.cut_right(38, 2)
        canvas.text(label, "house", 11, "#634610", "bold", "right")
    canvas.text(title, card.title, 25 if roomy else 22, ink, "title")
    notes = COORDINATE_SPACE.sub("\\1\xa0", " ".join(note.spell(players) for note in card.notes))
    whole = fit(f"{card.text}\n{notes}".strip(), "bold" if notes else "plain", 20, words.w, words.h)
    if notes and whole.size < MIN_NOTE_SIZE_PX:
        # The notes say what to copy on the table, so they take the space of the card's own text.
        canvas.text(words, notes, 20, RUST, "bold", "top")
        return
    above, below = words.cut_top(fit(card.text, "plain", whole.size, words.w, words.h).height)
    canvas.text(above, card.text, whole.size, ink, align="top")
    canvas.text(below, notes, whole.size, RUST, "bold", "top")
    if (spare := (words.h - whole.height) // 8 * 8) >= 40:
        canvas.stamp(
            words.cut_bottom(spare)[0], ("vignette", card.icon, canvas.palette.night), partial(_vignette, card.icon)
        )


def _vignette(icon: str, canvas: Canvas, box: Box) -> None:
    """A card's icon on a medal, between two rules."""
    medal, (middle, y) = Box.around(box.centre, min(box.h - 4, 96)), box.centre
    for side in (-1, 1):
        near, far = middle + side * (medal.w / 2 + 14), middle + side * box.w * 0.44
        canvas.line([(near, y), (far, y)], colour(BRASS, 0.45), 1)
        canvas.polygon([(near - 5, y), (near, y - 4), (near + 5, y), (near, y + 4)], BRASS)
    canvas.oval(medal, fade(medal, canvas.palette.button, canvas.palette.night), BRASS, 2)
    canvas.icon(medal.centre, icon, medal.w * 0.6, canvas.palette.gold)


def small_card(canvas: Canvas, box: Box, card: Card) -> None:
    """A card of the same size and brightness whatever it is worth."""
    ink = canvas.palette.sepia
    paper(canvas, box)
    top, rest = box.inset(7, 5).cut_top(box.h * 0.5)
    if card.value is None:
        canvas.icon(top.centre, card.icon, box.w * 0.36, BRASS)
    else:
        value, art = top.grid(2, gap=0)
        canvas.text(value, str(card.value), round(box.w * 0.4), ink, "title", "centre")
        canvas.icon(art.centre, card.icon, box.w * 0.36, BRASS)
    canvas.text(rest, card.title, max(13, round(box.w * 0.14)), ink, "bold", "centre")


def card_back(canvas: Canvas, box: Box, icon: str) -> None:
    canvas.panel(box, fade(box, "#7a3b2e", "#4c2220"))
    canvas.panel(box.inset(4), None, colour(canvas.palette.gold, 0.6), 7, 1)
    canvas.icon(box.centre, icon, box.w * 0.46, canvas.palette.gold)
