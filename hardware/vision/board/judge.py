"""Naming the tile in each crop, and saying whether that is sure."""

from collections.abc import Mapping, Sequence

import numpy as np

from companion.boards import EMPTY, Cells, SeenTile
from hardware.vision.board import light
from hardware.vision.board.gallery import COLOURS, FLOORS, FULL_BOARD, Gallery, batched
from hardware.vision.board.glimpses import Glimpses
from hardware.vision.board.looks import PLAIN, Looks, colours_of, focus, planes_of, unlikeness
from hardware.vision.board.taught import TileLesson
from hardware.vision.board.trust import WELL_TAUGHT, Trust
from hardware.vision.board.verdicts import Verdict, Verdicts
from hardware.vision.pictures import Array

_CROWDED = 0.55
"""With less than this share of a tile in view, its pattern and its mix of colours mislead."""
_LIGHT_CELLS, _SECOND_LOOKS, _AT_ONCE = 20, 12, 250
_MIN_UPRIGHT_COUNT, _MIN_UPRIGHT_FRACTION = 12, 0.7
"""A game is upright if it has this many kinds of tile, and this fraction of so many asymmetric cells is not turned."""
_MAX_SATURATION_LOSS = 3


class Judge:
    """What some sets of lessons, given their reduced crops, say about other crops."""

    def __init__(self, sets: Sequence[Sequence[TileLesson]], crops: Mapping[TileLesson, Array], cells: Cells) -> None:
        sizes = [len({lesson.tile for lesson in lessons}) for lessons in sets]
        peers = {lesson: size for lessons, size in zip(sets, sizes, strict=True) for lesson in lessons}
        ordered = sorted(peers, key=lambda lesson: lesson.tile)
        self._peers = np.array([peers[lesson] for lesson in ordered])
        self._sides = cells.sides
        self._crops = np.array([crops[lesson] for lesson in ordered])
        self._glimpses = Glimpses(self._crops, cells.shape, cells.sides)
        self._turns = np.array([lesson.turn for lesson in ordered])
        self._names = list(dict.fromkeys(lesson.tile for lesson in ordered))
        self._tones, self._shades = light.tones(self._crops, self._sides), light.shades(self._crops, self._sides)
        tiles = [self._names.index(lesson.tile) for lesson in ordered]
        self._gallery = Gallery(Looks.of(self._crops, self._sides), tiles, self._sides)
        self._trust = Trust.of(self._gallery, self._crops)

    def light_on(self, crops: Array) -> light.Light:
        """How a board's light differs from the lessons'."""
        some = crops[light.varied(crops, _LIGHT_CELLS)]
        shades = light.shades(some, self._sides)
        patterns = self._gallery.glance(planes_of(some))  # Light changes these little.
        tones = light.tones(some, self._sides)
        guesses = [light.guess(tones, self._tones, patterns), *light.guess_desaturated(tones, self._tones, patterns)]
        guesses += light.clearing(shades, self._shades)
        for _ in range(2):  # A better light pairs cells with better lessons.
            pairs = (
                (one, *self._gallery.likeliest(patterns, colours_of(one.undo(some), self._sides))) for one in guesses
            )
            best, lessons, trust = max(pairs, key=lambda found: found[2].sum())
            guesses = [light.refined(best, shades, self._shades[lessons], trust)]
        before, after = (self._explained(one, patterns) for one in (some, guesses[0].undo(some)))
        # While most tiles are untaught, some light always makes them a little more like the few that are taught.
        more_cells = after.sum() > min(2.5 * before.sum() + 0.5, max(before.sum(), len(some) / 2))
        more_tiles = after.clip(max=1).sum() > before.clip(max=1).sum() + 0.7
        return guesses[0] if more_cells or more_tiles else light.UNCHANGED

    def _explained(self, crops: Array, patterns: Array) -> Array:
        """For each tile, about how many of the cells are like it in both pattern and colours."""
        colours = colours_of(crops, self._sides)
        lessons, trust = self._gallery.likeliest(patterns, colours)
        gaps = 1 - np.vecdot(colours, self._gallery.looks.colours[lessons])
        return np.bincount(self._gallery.tiles[lessons], trust / (1 + (gaps / 0.15) ** 2))

    def read(self, crops: Array, is_rotation_expected: bool) -> list[SeenTile]:
        """Return the tile in each crop. `is_rotation_expected` disables the check for turn outliers."""
        colours, weights = colours_of(crops, self._sides), focus(self._sides)
        crowded = np.tensordot(crops[..., 3], weights) < _CROWDED * 255 * weights.sum()
        found = {cell: self._glimpse(crops[cell]) for cell in np.flatnonzero(crowded).tolist()}
        poses: dict[int, tuple[int, int]] = {}
        lacks_colour = self._lacks_colour(crops)
        is_empty = self._plainly_empty(colours) & (not lacks_colour)
        for some in batched(np.flatnonzero(~crowded & ~is_empty), _AT_ONCE):
            verdicts = self._weigh(crops, colours, some, found, poses)
            if len(some) > FULL_BOARD:
                again = some[verdicts.shakiest([found[cell][2] for cell in some.tolist()])[:_SECOND_LOOKS]]
                if len(again):
                    self._weigh(crops, colours, again, found, poses)
        poses = {cell: pose for cell, pose in poses.items() if found[cell][2] and self._names[found[cell][0]] != EMPTY}
        doubted = set() if is_rotation_expected else self._find_turn_outliers(poses)
        if lacks_colour:  # Only its colour separates a blank tile from a bare cell.
            doubted |= {cell for cell, (lesson, _) in poses.items() if self._is_blank(lesson)}
        seen = {
            cell: SeenTile(self._names[tile], turn, sure and cell not in doubted)
            for cell, (tile, turn, sure) in found.items()
        }
        return [seen.get(cell, SeenTile(EMPTY)) for cell in range(len(crops))]

    def _weigh(
        self, crops: Array, colours: Array, some: Array, found: dict[int, Verdict], poses: dict[int, tuple[int, int]]
    ) -> Verdicts:
        """Judge the cells `some`, and store each one's verdict in `found` and its lesson and turn in `poses`."""
        looks = Looks.of(crops[some], self._sides, colours[some])
        verdicts = Verdicts(looks, self._gallery, self._trust, self._turns, self._peers)
        for index, (cell, verdict) in enumerate(zip(some.tolist(), verdicts.on_each(), strict=True)):
            found[cell], poses[cell] = verdict, verdicts.get_pose(index, verdict[0])
        return verdicts

    def _find_turn_outliers(self, poses: Mapping[int, tuple[int, int]]) -> set[int]:
        """Return the turned cells of a game whose tiles lie upright. Each may be an untaught tile, as a 9 is a 6."""
        gallery = self._gallery
        turns = [turn for lesson, turn in poses.values() if gallery.is_turn_visible[lesson, 1:].all()]
        is_board_upright = len(turns) >= _MIN_UPRIGHT_COUNT and turns.count(0) >= _MIN_UPRIGHT_FRACTION * len(turns)
        if len(self._names) < _MIN_UPRIGHT_COUNT or not (gallery.is_upright or is_board_upright):
            return set()
        return {cell for cell, pose in poses.items() if gallery.is_turn_visible[pose]}

    def _lacks_colour(self, crops: Array) -> bool:
        """Return whether a whole board, after relighting, still varies far less in hue than the lessons do."""
        if len(crops) < _LIGHT_CELLS:
            return False
        tones = light.tones(crops[light.varied(crops, _LIGHT_CELLS)], self._sides)
        return light.measure_saturation_loss(tones, self._tones) > _MAX_SATURATION_LOSS

    def _is_blank(self, lesson: int) -> bool:
        pattern = self._gallery.looks.planes[lesson, ..., 0]
        return bool(np.average(pattern**2, weights=focus(self._sides) ** 2) < PLAIN)

    def _plainly_empty(self, colours: Array) -> Array:
        """Most of a large board is often empty, and its colours alone may leave no doubt of that."""
        empty = self._names.index(EMPTY) if EMPTY in self._names else None
        if empty is None or self._gallery.counts[empty] < WELL_TAUGHT:
            return np.zeros(len(colours), bool)
        gaps = self._gallery.nearest(unlikeness(colours, self._gallery.looks.colours)) + FLOORS[COLOURS]
        others = np.delete(gaps, empty, axis=1).min(axis=1, initial=1)
        return np.asarray((gaps[:, empty] < 0.12) & (3 * gaps[:, empty] < others))

    def _glimpse(self, crop: Array) -> Verdict:
        gaps = self._glimpses.gaps(crop)
        lesson, turn = divmod(int(gaps.argmin()), self._sides)
        tile = self._gallery.tiles[lesson]
        rival = gaps[self._gallery.tiles != tile].min(initial=1)
        sure = gaps.min() < min(0.07, rival / 1.4)
        return int(tile), int(turn + self._turns[lesson]) % self._sides, bool(sure)
