"""The board on the screen: where each square and dock lies, with north turned to match the table."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from itertools import pairwise

from companion.games.skies.board import CENTRE, SIDES, SIZE, SQUARES, STRIDES, Board, Dock, Place, Side, Square
from ui.kiosk.box import Box, Point
from ui.kiosk.canvas import Canvas, fade
from ui.kiosk.look import colour
from ui.scenes.skies import art

GAP = 0.04
DOCK_REACH = 0.43
BOTTOM_QUARTERS = 2


@dataclass(frozen=True)
class Chart:
    box: Box
    north: int
    board: Board

    @property
    def pitch(self) -> float:
        return self.box.w / SIZE

    def point(self, row: float, column: float) -> Point:
        down, across = row - CENTRE.row, column - CENTRE.column
        for _ in range(self.north):
            down, across = across, -down
        x, y = self.box.centre
        return x + across * self.pitch, y + down * self.pitch

    def tile(self, square: Square) -> Box:
        return Box.around(self.point(*square), self.pitch * (1 - GAP))

    def quarters(self, side: Side) -> int:
        return (SIDES.index(side) + self.north) % 4

    def spot(self, place: Place) -> Point:
        if isinstance(place, Dock):
            square, (down, across) = self.board.square_of(place), STRIDES[place.side]
            return self.point(square.row + down * DOCK_REACH, square.column + across * DOCK_REACH)
        return self.point(*place)

    def legs(self, route: Sequence[Place]) -> list[tuple[Point, Point]]:
        """The straight lines of a route: none between whirlpools, and two for a step round the edge."""
        legs = []
        for start, end in pairwise(route):
            one, other = self.board.square_of(start), self.board.square_of(end)
            side = next((side for side in SIDES if one.beside(side) == other), None)
            if side is None:
                continue
            down, across = STRIDES[side]
            if (one.row + down, one.column + across) == other:
                legs.append((self.spot(start), self.spot(end)))
            else:
                legs.append((self.spot(start), self.point(one.row + down / 2, one.column + across / 2)))
                legs.append((self.point(other.row - down / 2, other.column - across / 2), self.spot(end)))
        return legs

    def draw_sky(self, canvas: Canvas) -> None:
        def draw(picture: Canvas, box: Box) -> None:
            tiles = [Chart(box, 0, self.board).tile(square) for square in SQUARES]
            art.sky(picture, box, tiles)
            # The screen's sky is deeper than the printed one, so that lit squares stand out at its pale foot too.
            dusk = fade(box, colour("#0e2f66", 0.12), colour("#0b4494", 0.55))
            for tile in tiles:
                picture.panel(tile, dusk, radius=tile.w * 0.1)

        canvas.stamp(self.box, "sky", draw)

    def draw_edges(self, canvas: Canvas) -> None:
        """Number the rows and columns as the log does, and mark north."""
        left, bottom, soft = self.box.x - 5, self.box.bottom + 5, canvas.palette.soft
        for lane in range(SIZE):
            x, y = self.point(lane, lane)
            for point in ((left, y), (x, bottom)):
                canvas.text(Box.around(point, 12), str(lane + 1), 11, soft, "bold", "centre")
        canvas.text(Box(self.box.x, bottom - 6, 38, 12), "row" if self.north % 2 else "column", 11, soft)
        north = Box.around(self.point(-0.5 - 3 / self.pitch, CENTRE.column), 17)
        canvas.oval(north, canvas.palette.night, canvas.palette.gold, 1)
        canvas.text(north, "N", 11, canvas.palette.gold, "bold", "centre")

    def draw_tiles(self, canvas: Canvas, lettered: bool = False, sliding: Mapping[str, Point] | None = None) -> None:
        """`sliding` says where the islands that are on their way have got to."""
        for square, letter in zip(self.board.whirlpools, "EF" if lettered else ("", ""), strict=True):
            canvas.stamp(self.tile(square), ("whirlpool", letter), partial(art.whirlpool, letter=letter))
        for current in self.board.currents:
            quarters = self.quarters(current.flow)
            canvas.stamp(self.tile(current.square), ("current", quarters), partial(art.current, quarters=quarters))
        canvas.stamp(self.tile(CENTRE), "depot", art.depot)
        for island, box in zip(self.board.islands, self._islands(sliding or {}), strict=True):
            docks = tuple(map(self.quarters, island.docks))
            canvas.stamp(box, (island.name, docks), partial(art.island, name=island.name, docks=docks, treasures=None))

    def draw_piles(self, canvas: Canvas, piles: Sequence[int], sliding: Mapping[str, Point]) -> None:
        for island, pile, box in zip(self.board.islands, piles, self._islands(sliding), strict=True):
            is_narrow = BOTTOM_QUARTERS in map(self.quarters, island.docks)
            canvas.stamp(box, ("pile", pile, is_narrow), partial(art.pile, treasures=pile, is_narrow=is_narrow))

    def _islands(self, sliding: Mapping[str, Point]) -> list[Box]:
        tiles = {island.name: self.tile(island.square) for island in self.board.islands}
        return [Box.around(sliding.get(name, tile.centre), tile.w) for name, tile in tiles.items()]
