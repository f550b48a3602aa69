"""The Last Bottle of Rum on paper."""

from collections.abc import Sequence
from functools import partial

from companion.boards import BACK, HEX_ROW
from companion.engine.words import COLOURS
from companion.games.rum import GAME
from companion.games.rum.cells import GHOST_PAWN, HIDEOUT_TILE, cells
from companion.games.rum.pack import Tile
from companion.games.rum.sea import HIDEOUT, STANDARD
from ui.kiosk.box import Box
from ui.kiosk.canvas import Canvas, fade, glow
from ui.kiosk.look import SHAPE_INK, colour
from ui.printing.sets import PITCH, Aid, Drawing, Pieces, PrintedSet, compass, disc, scaled, token
from ui.scenes.rum import art

CELLS = cells(STANDARD)
CORNER = ((1.7, 2.92), (2.92, 2.92), (2.92, 1.85))
"""The markers of the south-east corner, which the others mirror."""
CHART, CHART_INK = "#efdfb4", "#7a5a2c"


class GameSet(PrintedSet):
    pitch_mm = 56.0
    mat = Box.around((0, 0), 6.7)
    cells = CELLS
    markers = dict(enumerate(((x * east, y * south) for east in (-1, 1) for south in (-1, 1) for x, y in CORNER), 12))
    marker_size = 0.45
    tile_size = 0.96
    back_colour = "#1a4258"
    pawn_size = 0.32
    pawns = (*COLOURS[: GAME.seats[-1]], GHOST_PAWN)
    aid = Aid(
        ("The game", "Expansions"),
        "Put the Hideout in the middle of the mat, and shuffle the other tiles face down onto the numbers. Your pawn "
        "is your ship, and starts on the Hideout. The kiosk deals the cards, and counts doubloons, Damage, Curse "
        "and Loot.",
    )

    @property
    def tiles(self) -> Sequence[str]:
        return [HIDEOUT_TILE, *(tile.title for tile in self._tiles)]

    @property
    def faces(self) -> Sequence[Drawing]:
        """Not by name, since a pack may give two different tiles one title."""
        return [partial(_face, tile=tile) for tile in (None, *self._tiles)]

    @property
    def _tiles(self) -> list[Tile]:
        return [tile for tile in self.pack.tiles for _ in range(tile.copies)]

    @property
    def tokens(self) -> Sequence[Pieces]:
        flags = [token("#b3261e", "#ffffff", text=str(pair)) for pair in range(1, 5)]
        return [
            Pieces("Location markers", flags, (12, 12), note="Each marks the island of a Map that is showing."),
            Pieces("Maelstroms", [token("#2a1a66", art.CURSE, "weather-hurricane")] * 2, (16, 16)),
        ]

    def tile(self, canvas: Canvas, box: Box, name: str) -> None:
        if name == BACK:
            art.hexagon(canvas, _tall(box).inset(1), self.back_colour, self.back_colour)
            art.rhumbs(canvas, _tall(box))
        else:
            _face(canvas, box, next((tile for tile in self.pack.tiles if tile.title == name), None))

    def pawn(self, canvas: Canvas, box: Box, name: str) -> None:
        if name != GHOST_PAWN:
            super().pawn(canvas, box, name)
            return
        with disc(canvas, box, "#cfe8d8", notches=2):
            canvas.icon((0, 0), "ghost", 58, SHAPE_INK)

    def _ground(self, canvas: Canvas, box: Box) -> None:
        canvas.panel(box, glow(box.centre, box.w * 0.72, CHART, "#d3b377"), radius=0)
        canvas.panel(box.inset(4), None, CHART_INK, 3, 1.2)
        hexes = {cell: Box.around(scaled(centre), PITCH / HEX_ROW) for cell, centre in CELLS.centres.items()}
        for place in hexes.values():
            art.hexagon(canvas, place, None, colour("#4f9aa6", 0.45), 12)
        for cell, place in hexes.items():
            art.hexagon(canvas, place, fade(place, "#dcebdc", "#cfe3d6"), CHART_INK, 1.2)
            if cell == str(HIDEOUT):
                canvas.text(place, HIDEOUT_TILE, 16, "#8fa89c", "title", "centre")
            else:
                canvas.text(place, cell, 26, "#8fa89c", "title", "centre")
        compass(canvas, Box.around(scaled((2.94, 0)), 66), "NESW", CHART_INK)
        canvas.text(Box.around(scaled((-2.94, 0)), 64, 56), self.game.title, 13, CHART_INK, "title", "centre")


def _tall(box: Box) -> Box:
    """The screen's art leaves a gap of one unit round each hex."""
    return Box.around(box.centre, box.w / HEX_ROW + 2)


def _face(canvas: Canvas, box: Box, tile: Tile | None) -> None:
    """None is the Hideout."""
    if tile:
        art.face_up(canvas, _tall(box), tile)
    else:
        art.hideout(canvas, _tall(box))
    with canvas.fitted(_tall(box)):
        art.banner(canvas, Box.around((0, 28.5), 54, 11), tile.title if tile else HIDEOUT_TILE)
        if tile and tile.kind == "sea":
            # Waves look the same upside down, and in shadow the camera loses the banner.
            canvas.icon((-14, -22), "bird", 26, "#ffffff")
        if tile and tile.coin:
            art.doubloon(canvas, Box.around((0, -36), 17))
