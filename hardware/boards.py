"""The table's own boards: where each lies, its ships' colours, and the tiles that are learnt as they turn up."""

from collections import Counter
from collections.abc import Callable
from pathlib import Path
from typing import Annotated, Any, Literal, NamedTuple

import msgspec
from msgspec.structs import replace

from companion.boards import BACK, SeenBoard, SeenTile, Spot
from companion.documents import read_json_file, update_json_file
from companion.engine.lookout import Lookout
from companion.engine.survey import Laid
from companion.errors import BadFile
from companion.files import read_if_usable, set_aside_unread
from hardware.vision.board.job import Colour
from hardware.vision.board.taught import TileSet

DESCRIPTION = "board file"
MOST_LESSONS = 150
"""Each lesson slows the reader a little."""
WELL_KNOWN = 2 / 3
"""Once this share of a tile's cells is sure, an odd one out is likelier to be some other tile than worth learning."""


class Placing(msgspec.Struct, frozen=True):
    """The corner cells' places, in fractions of the picture, and the colours of ships that were not printed."""

    version: Literal[1] = 1
    corners: Annotated[tuple[Spot, ...], msgspec.Meta(max_length=4)] = ()
    ships: dict[str, Colour] = {}


class OwnBoard:
    """What is kept of one game's board. With no folder, nothing is kept."""

    def __init__(self, folder: Path | None, game: str, complain: Callable[[str], None]) -> None:
        self._path, self._complain = folder and folder / f"{game}.json", complain
        self.placing, self.tiles = Placing(), TileSet()
        self.makeshift: set[int] = set()
        """The lessons that have a ship in the picture, which are not saved."""
        self._is_tile_file_read = False
        if self._path:
            self.placing = read_json_file(self._path, Placing, DESCRIPTION, complain)
            if (tiles := read_if_usable(self._path.with_suffix(".tiles"), TileSet.load, complain)) is not None:
                self.tiles, self._is_tile_file_read = tiles, True

    def place(self, **changes: Any) -> None:
        previous, self.placing = self.placing, replace(self.placing, **changes)
        try:
            if self._path:
                update_json_file(self._path, previous, self.placing, DESCRIPTION)
        except BadFile as error:
            self._complain(str(error))

    def save_tiles(self) -> None:
        try:
            if self._path:
                if not self._is_tile_file_read:
                    set_aside_unread(self._path.with_suffix(".tiles"), self._complain)
                    self._is_tile_file_read = True
                lasting = (lesson for lesson in self.tiles.lessons if lesson.id not in self.makeshift)
                TileSet(lasting).save(self._path.with_suffix(".tiles"))
        except BadFile as error:
            self._complain(str(error))

    def forget(self) -> None:
        self.tiles.lessons = ()
        self.save_tiles()
        self.place(corners=(), ships={})


class _Learnt(NamedTuple):
    lesson: int
    tile: Laid
    named: bool


class Learner:
    """Makes a lesson of each tile that the game knows and the camera does not, for as long as its name stands."""

    def __init__(self, own: OwnBoard, lookout: Lookout) -> None:
        self.own, self.lookout = own, lookout
        self._learnt: dict[str, _Learnt] = {}
        self._stale: SeenBoard | None = None
        while own.makeshift:
            own.tiles.remove(own.makeshift.pop())

    def follow(self) -> None:
        board, named, before = self.lookout.board, self.lookout.named, self.own.tiles.lessons
        for cell, learnt in list(self._learnt.items()):
            taken_back = learnt.named and named.get(cell) != learnt.tile
            # A tile is named with the ship that found it on top, so it is learnt again once that has left.
            if taken_back or (board and learnt.lesson in self.own.makeshift and not self._is_covered(cell)):
                self.own.tiles.remove(self._learnt.pop(cell).lesson)
        if board and board is not self._stale and self.own.tiles.lessons == before:
            self._learn(board, named)
        if self.own.tiles.lessons != before:
            # What was read by the old lessons is no guide now; the camera looks again.
            self._stale = board
            self.own.save_tiles()

    def _is_covered(self, cell: str) -> bool:
        return cell in self.lookout.survey.covered or self.lookout.stands_on(cell)

    def _learn(self, board: SeenBoard, named: dict[str, Laid]) -> None:
        known = {cell: tile for cell, tile in self.lookout.known.items() if cell in board.tiles}
        cells = Counter(name for name, _ in known.values())
        sure = Counter(name for cell, (name, _) in known.items() if board.tiles[cell].sure)
        wanting = {cell: tile for cell, tile in known.items() if sure[tile[0]] < WELL_KNOWN * cells[tile[0]]}
        taught: set[str] = set()
        for cell, tile in (wanting | named).items():
            seen, old = board.tiles.get(cell), self._learnt.get(cell)
            if not (seen and seen.crop) or tile[0] in taught or (old and old.tile == tile):
                continue
            if seen.sure and (seen.tile in (tile[0], BACK) or cell not in named):
                continue
            if seen.sure:
                self._unlearn(seen)
            if len(self.own.tiles.lessons) < MOST_LESSONS:
                # One lesson may settle all its like, so the others wait for the next look.
                taught.add(tile[0])
                self._learnt[cell] = learnt = _Learnt(self.own.tiles.add(tile[0], seen, tile[1]), tile, cell in named)
                if self._is_covered(cell):
                    self.own.makeshift.add(learnt.lesson)

    def _unlearn(self, misread: SeenTile) -> None:
        """Forget the lesson that made the camera sure of a name that the table has overruled."""
        from hardware.vision.board.blame import most_like

        if lessons := [lesson for lesson in self.own.tiles.lessons if lesson.tile == misread.tile]:
            self.own.tiles.remove(most_like(misread.crop, lessons).id)
