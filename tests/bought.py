"""Games that were not printed here: no mat, no markers, other pictures, and ships of plain plastic."""

import math
from random import Random

from companion.boards import BACK, HEX_ROW
from ui.kiosk.box import Box
from ui.printing.sets import scaled
from ui.scenes.rum import art
from ui.scenes.rum import printed as rum
from ui.scenes.skies import printed as skies

PLASTIC = {"Red": "#d42a22", "Blue": "#f2f2ee", "Yellow": "#f4d410", "Green": "#9a2fd0"}


class BoughtSea(rum.GameSet):
    pawn_size = 0.4

    def draw_mat(self, canvas):
        pass

    def tile(self, canvas, box, name):
        tall, random = Box.around(box.centre, box.w / HEX_ROW), Random(name)
        art.hexagon(canvas, tall, "#2d4a55" if name == BACK else "#2f9fa8", "#15262c")
        if name == BACK:
            canvas.icon(box.centre, "ship-wheel", 56, "#6f8f86")
            return
        for _ in range(9):
            angle, away = random.uniform(0, math.tau), random.uniform(0, 27)
            ink = random.choice(["#b9a878", "#3f7d3a", "#5d5148", "#1d6f86"])
            canvas.oval(Box.around((away * math.cos(angle), away * math.sin(angle)), random.uniform(14, 34)), ink)

    def pawn(self, canvas, box, name):
        hull = [box.at(*spot) for spot in ((0.5, 0), (0.82, 0.35), (0.78, 1), (0.22, 1), (0.18, 0.35))]
        canvas.polygon(hull, PLASTIC.get(name, "#222222"), "#50000000")


class BoughtSky(skies.GameSet):
    pawn_size, pawn = 0.3, BoughtSea.pawn

    def draw_mat(self, canvas):
        for centre in self.cells.centres.values():
            canvas.panel(Box.around(scaled(centre), 97), "#8fb4c4", "#50707c", 2)

    def tile(self, canvas, box, name):
        random = Random(name)
        canvas.panel(box, "#8fb4c4", "#50707c", 2)
        for _ in range(12):
            ink = random.choice(["#b9a878", "#3f7d3a", "#5d5148", "#1d6f86"])
            canvas.oval(Box.around((random.uniform(-28, 28), random.uniform(-28, 28)), random.uniform(14, 34)), ink)
