"""Tortuga's Treasure on paper."""

from collections.abc import Sequence
from functools import partial

from companion.boards import HEX_ROW
from companion.engine.packs import Chapter
from companion.engine.prompts import Die
from companion.games.tortuga import pack
from companion.games.tortuga.cells import CELLS, OUR_CHIP
from companion.games.tortuga.mat import COLUMNS, HEADINGS, HEXES, ROWS, Hex
from companion.games.tortuga.world import STARTS
from ui.kiosk.box import Box
from ui.kiosk.canvas import Canvas, fade
from ui.kiosk.look import SEAT_COLOURS, SEAT_SHAPES, SHAPE_INK, colour
from ui.printing.sets import PITCH, Aid, Drawing, Pieces, PrintedSet, compass, disc, scaled, token
from ui.scenes.ships import sailing_ship
from ui.scenes.tortuga import deck
from ui.scenes.tortuga.sea import RIPPLE, WATER, Mat

MIDDLE = (COLUMNS - 1) / 2 * HEX_ROW, (ROWS - 0.5) / 2
SEA = Box.around(MIDDLE, (COLUMNS + 1 / 3) * HEX_ROW, ROWS + 0.5)
SHORES = (MIDDLE[0] - 10.9, MIDDLE[0] + 10.9)
TOKEN_MM = 20
ROLES = tuple(
    (f"The {role}", f"{health} HP, a {die} die and {'a combat die' if combat == 1 else f'{combat} combat dice'}.")
    for role, (health, combat, die) in STARTS.items()
)


class GameSet(PrintedSet):
    pitch_mm = 19.0
    mat = Box.around(MIDDLE, 24.2, 17.2)
    cells = CELLS
    markers = dict(enumerate(((x, MIDDLE[1] + y) for x in SHORES for y in (-7.4, -4.7, -2, 2, 4.7, 7.4)), 24))
    marker_size = 1.32
    pawn_size = 0.94
    pawns = (OUR_CHIP, "1", "2", "3", "4")
    aid = Aid(
        ("The game",),
        "The black chip is your ship, and the red ones are the enemy's: put each on the hex that the kiosk names. "
        "When you board, set out both crews on the deck. The kiosk keeps everyone's HP and counts their dice, so pass "
        "the six orange ones round.",
        (Chapter("What each role starts with", ROLES),),
    )

    @property
    def dice(self) -> Sequence[tuple[Die, int]]:
        role_dice = (pack.WIND_DIE, pack.FLAG_DIE, pack.CANNON_DIE, pack.REPAIR_DIE)
        return [(pack.ENEMY_DIE, 1), (pack.COMBAT_DIE, 6), *((die, 4) for die in role_dice)]

    @property
    def tokens(self) -> Sequence[Pieces]:
        size = TOKEN_MM, TOKEN_MM
        pirates = [_sailor("#2c2420", coat, emblem) for coat, emblem in zip(SEAT_COLOURS, SEAT_SHAPES, strict=True)]
        crew = [deck.LEADER, *(coat for coat in (deck.VETERAN, deck.HAND) for _ in range(pack.LARGEST_CREW - 1))]
        doubloon, arrow = token("#ffd368", "#7a4a10", "skull-crossbones"), token("#6db9f0", SHAPE_INK, "navigation")
        return [
            Pieces("Pirates", pirates, size, note="One for each player, in their colour."),
            Pieces(
                "The enemy crew",
                [_sailor("#efe2c0", coat, "anchor") for coat in crew],
                size,
                note="The leader wears red, veterans brown and hands grey.",
            ),
            Pieces(
                "Doubloons and the wind", [*[doubloon] * 8, arrow], (17, 17), note="Point the arrow where it blows to."
            ),
        ]

    @property
    def boards(self) -> dict[str, Drawing]:
        return {"The deck": self._deck}

    def pawn(self, canvas: Canvas, box: Box, name: str) -> None:
        if name == OUR_CHIP:
            with disc(canvas, box, "#1b1d24", notches=6):
                canvas.icon((0, 0), "skull", 54, "#ffffff")
        else:
            with disc(canvas, box, "#c62d22", notches=int(name)):
                canvas.text(Box.around((0, 0), 80), name, 62, "#ffffff", "bold", "centre")

    def _ground(self, canvas: Canvas, box: Box) -> None:
        palette, mat = self.scene.palette, Mat(Box(*(PITCH * length for length in SEA)), 0)
        canvas.panel(box, fade(box, "#4d2f19", palette.dusk), radius=0)
        canvas.panel(mat.box.inset(-6), "#164a6b", palette.gold, 24, 4)
        for name, place in HEXES.items():
            x, y = mat.point(place)
            # A flat colour, since a PDF would hold a gradient of its own for each hex.
            mat.hexagon(canvas, place, _water((y - box.y) / box.h), colour(RIPPLE, 0.6), 2.5)
            canvas.text(Box.around((x, y + 33), 60, 22), name, 17, "#9fd6e0", "bold", "centre")
        for column in range(COLUMNS):
            for y in (mat.box.y - 44, mat.box.bottom + 44):
                label = Box.around((mat.point(Hex(column, 0))[0], y), 70)
                canvas.text(label, str(Hex(column, 0))[0], 46, palette.paper, "title", "centre")
        for row in range(ROWS):
            for x in (mat.box.x - 41, mat.box.right + 41):
                label = Box.around((x, mat.point(Hex(0, row))[1]), 70)
                canvas.text(label, str(row + 1), 42, palette.paper, "title", "centre")
        compass(canvas, Box.around(scaled((SHORES[1] + 0.18, MIDDLE[1])), 175), HEADINGS, palette.gold)
        ship = Box.around(scaled((SHORES[0] - 0.1, MIDDLE[1])), 160)
        sailing_ship(canvas, ship, "#1b1d24", "skull", ink="#ffffff")

    def _deck(self, canvas: Canvas, box: Box) -> None:
        palette = self.scene.palette
        canvas.panel(box, "#164a6b", radius=0)
        deck.planks(canvas, box.inset(8))
        title, rest = box.inset(56, 40).cut_top(70, 6)
        canvas.text(title, "The enemy's deck", 48, palette.gold, "title", "centre")
        for words, columns, rows in (("Their crew", 5, 2), ("The melee", 2, 1), ("Our pirates", 4, 1)):
            area, rest = rest.cut_top(66 + 108 * rows, 24)
            canvas.panel(area, colour(palette.night, 0.45), colour(palette.gold, 0.6), 18)
            heading, places = area.inset(10).cut_top(40)
            canvas.text(heading, words, 26, palette.paper, "title", "centre")
            for place in Box.around(places.centre, 114 * columns, places.h).grid(columns, rows, 0):
                canvas.oval(Box.around(place.centre, 94), colour("#000000", 0.25), colour(palette.paper, 0.5))
        canvas.text(
            rest, "A house board. Places mean nothing: attack whom you like.", 15, palette.paper, align="centre"
        )


def _water(down: float) -> str:
    north, south = (bytes.fromhex(shade[1:]) for shade in WATER)
    return "#" + bytes(round(one + (other - one) * down) for one, other in zip(north, south, strict=True)).hex()


def _sailor(body: str, coat: str, emblem: str) -> Drawing:
    figure = partial(deck.figure, coat=coat, emblem=emblem, hat=coat == deck.LEADER)

    def draw(canvas: Canvas, box: Box) -> None:
        canvas.oval(box, body)
        figure(canvas, box.inset(box.w * 0.15).moved(0, -box.h * 0.03))

    return draw
