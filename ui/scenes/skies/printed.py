"""Sky Islands on paper."""

from collections.abc import Sequence

from companion.boards import BACK
from companion.engine.words import COLOURS
from companion.games.skies import GAME
from companion.games.skies.board import CURRENTS, DEPOT, ISLANDS, SIDES, SIZE
from companion.games.skies.cells import CELLS, CURRENT, WHIRLPOOL
from companion.games.skies.world import PILES
from ui.kiosk.box import Box
from ui.kiosk.canvas import Canvas, fade
from ui.kiosk.look import colour
from ui.printing.sets import PITCH, Aid, PrintedSet, scaled
from ui.scenes.skies import art

NEAR, FAR = -0.83, SIZE - 0.17
"""Where the middle of the mat's border is."""
ALONG = (NEAR, 0.5, 3.5, FAR)

# Each tile has weather of its own, so that the camera can name it by whatever the pawns leave showing.
SKIES = {
    "A": ("#a9dcf5", "#e8f7fb"),
    "B": ("#f08c5e", "#ffd9a0"),
    "C": ("#9a7fd1", "#f3c0dc"),
    "D": ("#4fc2b4", "#d4f5d8"),
    DEPOT: ("#8c2f39", "#c8604a"),
    WHIRLPOOL: ("#241a5e", "#45359e"),
    CURRENT: ("#0b5668", "#3fb3c4"),
    BACK: ("#16294d", "#16294d"),
}


class GameSet(PrintedSet):
    pitch_mm = 58.0
    mat = Box.around((2, 2), 6.36)
    cells = CELLS
    markers = dict(enumerate((x, y) for y in ALONG for x in ALONG if {x, y} & {NEAR, FAR}))
    marker_size = 0.42
    tile_size = 0.96
    back_colour = SKIES[BACK][0]
    pawn_size = 0.36
    pawns = COLOURS[: GAME.seats[-1]]
    aid = Aid(
        ("The game", "Your turn", "Weather"),
        "Lay the tiles with their cream corners to the north-west. Keep the currents beside the mat until an event "
        "brings them. A docked pawn stands on the island's tile, on its pier. The kiosk holds the treasures "
        "and the events.",
    )

    @property
    def tiles(self) -> Sequence[str]:
        return [*ISLANDS, DEPOT, WHIRLPOOL, WHIRLPOOL, *[CURRENT] * CURRENTS]

    def tile(self, canvas: Canvas, box: Box, name: str) -> None:
        canvas.panel(box, fade(box, *SKIES[name]), radius=0)
        if name == BACK:
            art.tile_back(canvas, box)
            return
        if name in ISLANDS:
            for across, down, width in ((0.82, 0.14, 0.26), (0.16, 0.88, 0.22)):
                art.cloud(canvas, box.at(across, down), box.w * width, colour("#ffffff", 0.7))
            docks = [SIDES.index(side) for side in self.pack.layout.port(name).docks]
            art.island(canvas, box, name, docks, PILES[name])
        elif name == DEPOT:
            art.depot(canvas, box)
        elif name == WHIRLPOOL:
            art.whirlpool(canvas, box)
        else:
            art.current(canvas, box, 0)
        with canvas.fitted(box):
            canvas.polygon([(-50, -50), (-20, -50), (-50, -20)], "#fff6dc")
            if name in (DEPOT, *ISLANDS):
                canvas.icon((-41, -44), "navigation", 8, "#35260f")
                canvas.text(Box.around((-41, -36.5), 10), "N", 8, "#35260f", "bold", "centre")
            else:
                canvas.icon((-41, -41), "arrow-up-bold" if name == CURRENT else "weather-hurricane", 13, "#35260f")

    def _ground(self, canvas: Canvas, box: Box) -> None:
        palette, sky = self.scene.palette, Box.around(box.centre, PITCH * SIZE)
        canvas.panel(box, fade(box, "#1d3a66", palette.dusk), radius=0)
        canvas.panel(sky.inset(-2), None, palette.gold, 11, 1)
        art.sky(canvas, sky, [square.inset(2) for square in sky.grid(SIZE, SIZE, 0)])
        for lane in range(SIZE):
            for spot in ((NEAR, lane), (FAR, lane), (lane, FAR)):
                canvas.text(Box.around(scaled(spot), 36), str(lane + 1), 26, palette.paper, "title", "centre")
        canvas.text(Box.around(scaled((2, NEAR - 0.05)), 230, 44), self.game.title, 34, palette.gold, "title", "centre")
        canvas.text(Box.around(scaled((2, NEAR + 0.2)), 230, 12), "N O R T H", 9, palette.paper, "bold", "centre")
