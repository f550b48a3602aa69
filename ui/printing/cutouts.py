"""Pages of things to cut out, and their backs."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import partial

from companion.boards import BACK, HEX_ROW
from companion.engine.prompts import Die
from ui.kiosk.box import Box, Point
from ui.kiosk.canvas import Canvas
from ui.printing.sets import DIE_MM, STICKER_MM, Pieces, PrintedSet
from ui.printing.sheet import ACCENT, BLEED, BODY, MM, RULE, SOFT, Page, corners_of, cut_marks

GAPS = {"square": 7 * MM, "hex": 7 * MM, "round": 4 * MM, "sticker": 1.5 * MM}
HEADING = 9 * MM


@dataclass(frozen=True)
class Cutout:
    pieces: Pieces
    number: int
    box: Box

    @property
    def back_box(self) -> Box:
        """Where its back is, on the other side of a sheet that is turned over like a book's page."""
        return self.box._replace(x=-self.box.right)

    @property
    def corners(self) -> list[Point]:
        if self.pieces.shape != "hex":
            return corners_of(self.box)
        return [self.box.at(*corner) for corner in ((0.5, 0), (1, 0.25), (1, 0.75), (0.5, 1), (0, 0.75), (0, 0.25))]


@dataclass
class Leaf:
    """One sheet of paper or card."""

    headings: list[tuple[Pieces, Box]] = field(default_factory=list)
    cutouts: list[Cutout] = field(default_factory=list)

    @property
    def two_sided(self) -> bool:
        return any(cutout.pieces.back for cutout in self.cutouts)

    @property
    def pages(self) -> list[Page]:
        if not self.two_sided:
            return [Page("To cut out", "Print this on label paper, or glue it on.", self._draw_fronts)]
        return [
            Page("To cut out", "Print this on card, with the next page behind it.", self._draw_fronts),
            Page("Backs", "Print this behind the page before, or glue the two back to back.", self._draw_backs),
        ]

    def _draw_fronts(self, canvas: Canvas) -> None:
        for pieces, box in self.headings:
            title, note = box.cut_left(190)
            canvas.text(title, pieces.title, 15, ACCENT, "title")
            canvas.text(note, pieces.note, 10, SOFT, align="right")
            canvas.line([(box.x, box.bottom), (box.right, box.bottom)], RULE, 0.6)
        for cutout in self.cutouts:
            draw, shape = cutout.pieces.fronts[cutout.number], cutout.pieces.shape
            if shape == "square":
                draw(canvas, cutout.box.inset(-BLEED))
            draw(canvas, cutout.box)
            if shape == "sticker":
                canvas.panel(cutout.box, None, SOFT, cutout.box.w * 0.14, 0.4)
            elif shape != "round":
                cut_marks(canvas, cutout.corners)

    def _draw_backs(self, canvas: Canvas) -> None:
        for cutout in self.cutouts:
            if back := cutout.pieces.back:
                # The bleed leaves no white edge to know a piece by, if the two sides are a little astray.
                bleed = cutout.pieces.bleed
                canvas.polygon([(-x, y) for x, y in cutout.corners], bleed, bleed, 5 * BLEED)
                back(canvas, cutout.back_box)


def pieces_of(printed: PrintedSet) -> list[Pieces]:
    """Everything to cut out, with what is two-sided first."""
    kinds = []
    if printed.cells and printed.tiles:
        width, square = printed.tile_size * printed.pitch_mm, printed.cells.shape == "square"
        kinds.append(
            Pieces(
                "Tiles",
                printed.faces,
                (width, width if square else width / HEX_ROW),
                "square" if square else "hex",
                partial(printed.tile, name=BACK),
                printed.back_colour,
                names=printed.tiles,
            )
        )
    if printed.pawns:
        width, fronts = printed.pawn_size * printed.pitch_mm, [partial(printed.pawn, name=n) for n in printed.pawns]
        note = "Stick them to thick card, and keep the dark rim: the camera finds them by it."
        kinds.append(Pieces("Pawns", fronts, (width, width), note=note, names=printed.pawns))
    kinds += printed.tokens
    for die, count in printed.dice:
        faces = die.faces * count
        kinds.append(
            Pieces(
                stickers_title(die, count),
                [partial(printed.draw_sticker, die=die, face=face) for face in faces],
                (STICKER_MM, STICKER_MM),
                "sticker",
                note=f"Six stickers to each blank {DIE_MM} mm die.",
                names=faces,
            )
        )
    return kinds


def stickers_title(die: Die, count: int) -> str:
    return " ".join(filter(None, (die.colour, die.name, "die" if count == 1 else "dice"))).capitalize()


def lay_out(kinds: Sequence[Pieces]) -> list[Leaf]:
    """Fill sheets row by row. What has no back keeps off the two-sided ones, and is not split if that can be helped."""
    leaves: list[Leaf] = []
    y = math.inf
    for pieces in kinds:
        (width, height), gap = (MM * length for length in pieces.size_mm), GAPS[pieces.shape]
        across = int((BODY.w + gap) // (width + gap))
        rows = [range(len(pieces.fronts))[start : start + across] for start in range(0, len(pieces.fronts), across)]
        whole = HEADING + len(rows) * (height + gap) - gap
        if leaves and not pieces.back and (y + whole > BODY.bottom or leaves[-1].two_sided):
            y = math.inf
        for row in rows:
            if y + HEADING * (row is rows[0]) + height > BODY.bottom:
                leaves.append(Leaf())
                y = BODY.y
            if row is rows[0] or y == BODY.y:
                leaves[-1].headings.append((pieces, Box(BODY.x, y, BODY.w, 5 * MM)))
                y += HEADING
            left = -(across * (width + gap) - gap) / 2 if pieces.back else BODY.x
            for place, number in enumerate(row):
                leaves[-1].cutouts.append(Cutout(pieces, number, Box(left + place * (width + gap), y, width, height)))
            y += height + gap
        y += max(0, 5 * MM - gap)
    return leaves
