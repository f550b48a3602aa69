"""A game's whole print-out, as pages and as a PDF."""

from functools import partial
from pathlib import Path
from typing import Any

from PyQt6.QtCore import QBuffer, QMarginsF
from PyQt6.QtGui import QPageSize, QPdfWriter

from companion.engine.packs import Chapter, read_guide, read_pack
from companion.engine.rules import Game
from companion.engine.words import listed
from companion.outputs import write_output
from ui.kiosk.box import Box
from ui.printing import words
from ui.printing.cutouts import lay_out, pieces_of
from ui.printing.mats import board_page, parts_of
from ui.printing.papers import Paper
from ui.printing.raster import drawing_on, start_qt
from ui.printing.sets import DIE_MM, printed_set
from ui.printing.sheet import MM, Page, draw_margins

SIZES = {Paper.A4: QPageSize.PageSizeId.A4, Paper.LETTER: QPageSize.PageSizeId.Letter}
DOTS_TO_A_MM = 40
FRONT_MATTER = 2
"""The cover and the aid. An even number, so that each front after them shares its sheet with its back."""
PDF_CREATOR = "Table Companion"
HOUSE = "The art and pieces of this set are house content, made for Table Companion."


class Booklet:
    def __init__(self, game: Game, pack: Any = None) -> None:
        start_qt()
        self.printed, self._guide = printed_set(game, pack), read_guide(game)
        self.leaves, self.parts = lay_out(pieces_of(self.printed)), parts_of(self.printed)
        self.pages = [
            Page("The house set", "", lambda canvas: words.draw_cover(canvas, self.printed, self._introduction())),
            Page(
                "Player aid",
                "The kiosk has the full rules and rulings.",
                partial(words.draw_aid, printed=self.printed, guide=self._guide),
            ),
            *(page for leaf in self.leaves for page in leaf.pages),
            *(part.page for part in self.parts),
            *(board_page(title, board) for title, board in self.printed.boards.items()),
        ]

    @property
    def credit(self) -> str:
        points = dict(point for chapter in self._guide.chapters for point in chapter.points)
        return points.get("Credit", "")

    @property
    def two_sided(self) -> range:
        """The numbers, from 1, of the pages that are fronts and backs."""
        return range(FRONT_MATTER + 1, FRONT_MATTER + 1 + 2 * sum(leaf.two_sided for leaf in self.leaves))

    def pdf(self, paper: Paper) -> bytes:
        game, buffer = self.printed.game, QBuffer()
        buffer.open(QBuffer.OpenModeFlag.WriteOnly)
        writer = QPdfWriter(buffer)
        writer.setTitle(f"{game.title}: the house set")
        writer.setCreator(PDF_CREATOR)
        writer.setPageSize(QPageSize(SIZES[paper]))
        writer.setPageMargins(QMarginsF())
        writer.setResolution(round(DOTS_TO_A_MM * 25.4))
        whole = Box.around((0, 0), writer.width() * MM / DOTS_TO_A_MM, writer.height() * MM / DOTS_TO_A_MM)
        with drawing_on(writer, whole, self.printed.scene.palette) as canvas:
            for number, page in enumerate(self.pages, 1):
                if number > 1:
                    writer.newPage()
                page.draw(canvas)
                draw_margins(canvas, page, game.title, f"{self.credit} {HOUSE}", f"{number} / {len(self.pages)}")
        return buffer.data().data()

    def save(self, path: Path, paper: Paper) -> None:
        """Write the PDF. Raise BadFile if `path` holds anything but an earlier print-out."""
        write_output(path, self.pdf(paper), "print-out", is_printout_header)

    def _introduction(self) -> list[Chapter]:
        steps = [("Print", "In colour, at actual size, on matt paper. Measure the ruler at the foot of a page.")]
        if pages := self.two_sided:
            steps.append((
                f"Pages {pages[0]} to {pages[-1]}: fronts and backs",
                "Print these on both sides of card, flipped on the long edge, or glue each pair back to back against "
                "a light. Print the rest on one side.",
            ))  # fmt: skip
        steps.append(("Cut and stick", "Cut at the marks, and round the edge of each token and dice sticker."))
        if self.parts:
            steps += [
                ("The mat", f"Trim its {len(self.parts)} parts, and tape them from behind: shiny tape glares."),
                ("The camera", "It knows these pieces already, and finds the mat by the black squares round its edge."),
            ]
        if self.printed.pack != read_pack(self.printed.game):
            steps.append(("Your own pack", "The camera knows only the house pack's tiles: name any others by touch."))
        kinds = pieces_of(self.printed)
        things = [kind.title for kind in kinds if kind.shape != "sticker"]
        things += [*["The mat"] * bool(self.parts), *self.printed.boards, "Dice stickers", "A player aid"]
        dice = sum(count for _, count in self.printed.dice)
        blanks = f"a blank {DIE_MM} mm die" if dice == 1 else f"{dice} blank {DIE_MM} mm dice"
        contents = (
            ("To print", f"{listed([things[0], *(thing[0].lower() + thing[1:] for thing in things[1:])])}."),
            ("To find", f"Card, glue, scissors and {blanks}. Ordinary dice will do instead."),
            ("In the kiosk", "It shuffles and holds the house decks, so those are not printed."),
        )
        credits = (("The game", self.credit), ("House content", f"{HOUSE} It is not the designers' own edition."))
        return [Chapter("Making the set", tuple(steps)), Chapter("In the set", contents), Chapter("Credits", credits)]


def is_printout_header(header: bytes) -> bool:
    """Return whether `header` starts a PDF whose creator is PDF_CREATOR, which Qt stores first, in UTF-16."""
    return header.startswith(b"%PDF") and PDF_CREATOR.encode("utf-16-be") in header
