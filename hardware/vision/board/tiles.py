"""Reading which tile lies in each cell, and which way it is turned."""

from collections.abc import Collection, Sequence
from itertools import chain

import cv2
import numpy as np
from msgspec.structs import replace

from companion.boards import Cells, SeenPawn, SeenTile
from hardware.vision.board.crops import Cutter, decode, encode, reduced
from hardware.vision.board.grid import Homography
from hardware.vision.board.judge import Judge
from hardware.vision.board.light import UNCHANGED
from hardware.vision.board.taught import TileLesson, TileSet
from hardware.vision.pictures import Array, Picture


class TileReader:
    """Reads tiles by the lessons of any number of sets, as they stand at each reading."""

    def __init__(self, *sets: TileSet, is_rotation_expected: bool = False) -> None:
        """With `is_rotation_expected`, a turned tile is never suspected of being another tile that was not taught."""
        cv2.setNumThreads(1)  # On pieces this small its threads cost more than they save.
        self._sets, self._is_rotation_expected = sets, is_rotation_expected
        self._crops: dict[TileLesson, Array] = {}
        self._basis: tuple[list[tuple[TileLesson, ...]], str] = [], ""
        self._judge: Judge | None = None

    def read(
        self,
        picture: Picture,
        cells: Cells,
        homography: Homography,
        pawns: Sequence[SeenPawn] = (),
        only: Collection[str] | None = None,
        crops: bool = False,
    ) -> dict[str, SeenTile]:
        """Every cell's tile, or `only` those named; with `crops`, each can be made a lesson."""
        wanted = np.array([only is None or name in only for name in cells.centres])
        names = [name for name in cells.centres if only is None or name in only]
        if not names:
            return {}
        cutter, light = Cutter(picture, cells, homography, pawns), UNCHANGED
        seen = [SeenTile("?", sure=False)] * len(names)
        if judge := self._current(cells):
            light = judge.light_on(as_seen := cutter.all_reduced())
            relit = cutter.all_reduced(light)
            for cell, dimmer in light.sparing(as_seen).items():
                relit[cell] = dimmer.undo(as_seen[cell])
            seen = judge.read(relit[wanted], self._is_rotation_expected)
        if crops:  # In the lessons' light, so that a set stays in one light however long it takes to teach.
            cut = (encode(light.undo(cutter.cut(name))) for name in names)
            seen = [replace(tile, crop=crop) for tile, crop in zip(seen, cut, strict=True)]
        return dict(zip(names, seen, strict=True))

    def _current(self, cells: Cells) -> Judge | None:
        sets = [taught.lessons for taught in self._sets]
        if (sets, cells.shape) != self._basis:
            known, lessons = self._crops, chain.from_iterable(sets)
            self._crops = {one: known[one] if one in known else reduced(decode(one.picture)) for one in lessons}
            self._basis, self._judge = (sets, cells.shape), Judge(sets, self._crops, cells) if self._crops else None
        return self._judge
