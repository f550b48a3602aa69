"""Keeping the virtual table's pieces where the kiosk's screen says that they belong."""

import math
from collections import Counter
from collections.abc import Iterator, Sequence
from random import Random

from companion.boards import BACK, EMPTY, Spot
from companion.engine.sight import Sight
from companion.engine.survey import Surveyor
from ui.virtual.table import Carry, Thing, VirtualTable

ELBOW_ROOM = 0.29
"""How far from a cell's middle a small pawn stands, so that others fit beside it."""


class Pieces:
    """Lays the tiles out at once, with the face-down ones shuffled; the pawns start beside the board."""

    def __init__(self, table: VirtualTable, surveyor: Surveyor, sight: Sight, random: Random) -> None:
        self.table, self.surveyor, self.cells = table, surveyor, surveyor.cells
        laid = {cell: tile for cell, tile in surveyor.tiles(sight).items() if tile[0] != EMPTY}
        tiles = {
            cell: Thing(name, self.cells.centres[cell], self._degrees(turn)) for cell, (name, turn) in laid.items()
        }
        rest = list((Counter(table.pieces.tiles) - Counter(name for name, _ in laid.values())).elements())
        random.shuffle(rest)
        self.faces = {tile: rest.pop() for tile in tiles.values() if tile.name == BACK}
        spares = [Thing(name, (0, 0)) for name in rest]
        self.pawns = {name: Thing(name, (0, 0), random.uniform(0, 360), True) for name in surveyor.pawn_names}
        self._spare = {thing: table.spare_spot(n) for n, thing in enumerate([*spares, *self.pawns.values()])}
        for thing, spot in self._spare.items():
            thing.spot = spot
        self.tiles = [*tiles.values(), *spares]
        table.things = [*self.tiles, *self.pawns.values()]

    def tile_at(self, cell: str) -> Thing | None:
        return next((tile for tile in self.tiles if self.cells.at(tile.spot) == cell), None)

    def is_crowded(self, cell: str) -> bool:
        return any(self.cells.at(pawn.spot) == cell for pawn in self.pawns.values())

    def along(self, pawn: str, way: Sequence[Spot]) -> Carry:
        """A pawn's move; at its end it takes its own corner of the cell."""
        (x, y), names = way[-1], list(self.pawns)
        if self.table.pieces.pawn_size < 0.5 and (x, y) in self.cells.centres.values():
            angle = math.tau * (names.index(pawn) + 0.5) / max(4, len(names))
            x, y = x + ELBOW_ROOM * math.cos(angle), y + ELBOW_ROOM * math.sin(angle)
        return Carry(self.pawns[pawn], [*way[:-1], (x, y)])

    def to_flip(self, sight: Sight, naming: str | None) -> Iterator[tuple[Thing, str]]:
        """Each tile that lies the wrong way up, and the side that it should show."""
        wanted = self.surveyor.tiles(sight)
        for tile, face in self.faces.items():
            cell = self.cells.at(tile.spot) or ""
            side = face if cell == naming or wanted.get(cell, (BACK,))[0] != BACK else BACK
            if side != tile.name:
                yield tile, side

    def untidy(self, sight: Sight) -> list[Carry]:
        tiles, wanted = list(self._tiles_to_move(sight)), self.surveyor.pawns(sight)
        leaving = {self.cells.at(each.thing.spot) for each in tiles} - {None}
        pawns = []
        for name, pawn in self.pawns.items():
            way = self.along(name, [wanted[name]]).way if name in wanted else [self._spare[pawn]]
            if math.dist(pawn.spot, way[-1]) > 0.05:
                pawns.append(Carry(pawn, way, rider=self.cells.at(pawn.spot) in leaving))
        # Nobody has more than two hands.
        return [*tiles, *(each for each in pawns if each.rider)] or pawns[:2]

    def _tiles_to_move(self, sight: Sight) -> Iterator[Carry]:
        wanted = self.surveyor.tiles(sight)
        astray = [tile for tile in self.tiles if wanted.get(self.cells.at(tile.spot) or "", (EMPTY,))[0] != tile.name]
        for cell, (name, turn) in wanted.items():
            tile, degrees = self.tile_at(cell), self._degrees(turn)
            if tile and tile.name == name:
                if abs(math.remainder(tile.degrees - degrees, 360)) > 1:
                    yield Carry(tile, [tile.spot], degrees)
            elif fitting := [each for each in astray if each.name == name]:
                # One that is wrongly on the board goes before a spare.
                tile = min(fitting, key=lambda each: self.cells.at(each.spot) is None)
                astray.remove(tile)
                yield Carry(tile, [self.cells.centres[cell]], degrees)
        for tile in astray:
            if tile in self._spare and self.cells.at(tile.spot):
                yield Carry(tile, [self._spare[tile]])

    def _degrees(self, turn: int) -> float:
        return 360 * turn / self.cells.sides
