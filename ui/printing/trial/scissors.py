"""Rasterising a print-out, and cutting its pieces from the pages."""

from functools import cache, cached_property

import cv2
import numpy as np
import pypdfium2

from companion.engine.rules import Game
from companion.games import GAMES
from hardware.vision.pictures import Array, Picture
from ui.kiosk.box import Box, Point
from ui.printing.booklet import Booklet
from ui.printing.cutouts import Cutout
from ui.printing.papers import Paper
from ui.printing.sheet import MM

DOTS = 3
"""Pixels to a millimetre, which is about twice what the camera sees."""


class Scissors:
    """Each piece is a picture with a fourth channel, which is 0 where the paper was cut away."""

    def __init__(self, game: Game, paper: Paper) -> None:
        self.booklet = Booklet(game)
        self.document = pypdfium2.PdfDocument(self.booklet.pdf(paper))
        self.page = cache(self._page)

    def cut(self, page: int, box: Box, dots: float = DOTS) -> Picture:
        """A box of a page, in the page's own units."""
        picture, scale = self.page(page, dots), dots / MM
        # A page's picture is rounded up to whole pixels, and stretched to fill them.
        stretch = np.array(picture.shape[1::-1]) / self.document[page].get_size() * 72 / 25.4 / dots
        size = np.rint(np.array(box[2:]) * scale).astype(int)
        step = np.array(box[2:]) * scale * stretch / size
        start = np.array(box[:2]) * scale * stretch + np.array(picture.shape[1::-1]) / 2 + step / 2 - 0.5
        flags = cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP
        return cv2.warpAffine(picture, np.column_stack([np.diag(step), start]), tuple(size.tolist()), flags=flags)

    @cached_property
    def cutouts(self) -> list[tuple[int, Cutout]]:
        """Each, with the index of the page that its front is on."""
        draws = [page.draw for page in self.booklet.pages]
        return [(draws.index(leaf.pages[0].draw), each) for leaf in self.booklet.leaves for each in leaf.cutouts]

    def pieces(self, title: str) -> list[tuple[str, Picture, Picture]]:
        """The name, front and back of each piece of a kind."""
        return [
            (
                cutout.pieces.names[cutout.number] if cutout.pieces.names else title,
                _trimmed(self.cut(page, cutout.box), cutout),
                _trimmed(self.cut(page + bool(cutout.pieces.back), cutout.back_box), cutout),
            )
            for page, cutout in self.cutouts
            if cutout.pieces.title == title
        ]

    @cached_property
    def mat(self) -> list[tuple[Point, Picture]]:
        """Each part the right way up, with its centre in board coordinates."""
        draws, parts = [page.draw for page in self.booklet.pages], []
        for part in self.booklet.parts:
            picture = cv2.cvtColor(self.cut(draws.index(part.page.draw), part.box), cv2.COLOR_BGR2BGRA)
            parts.append((part.region.centre, np.ascontiguousarray(np.rot90(picture, part.turned))))
        return parts

    def _page(self, number: int, dots: float) -> Picture:
        return np.array(self.document[number].render(scale=dots * 25.4 / 72).to_numpy()[..., :3])


@cache
def cut_up(game: str, paper: Paper) -> Scissors:
    return Scissors(GAMES[game], paper)


def _trimmed(picture: Picture, cutout: Cutout) -> Picture:
    (height, width), box = picture.shape[:2], cutout.box
    kept: Array = np.zeros((4 * height, 4 * width), np.uint8)
    if cutout.pieces.shape == "round":
        cv2.circle(kept, (2 * width, 2 * height), 2 * width, 255, cv2.FILLED)
    else:
        corners = (np.array(cutout.corners) - box[:2]) / box[2:] * kept.shape[::-1]
        cv2.fillConvexPoly(kept, np.rint(corners).astype(np.int32), 255)
    return np.dstack([picture, cv2.resize(kept, (width, height), interpolation=cv2.INTER_AREA)])
