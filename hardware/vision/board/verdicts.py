"""From a comparison of cells with lessons to each cell's tile, and whether that is sure."""

from collections.abc import Sequence

import numpy as np

from hardware.vision.board.gallery import COLOURS, FLOORS, HUES, MIDDLE, TEXTURE, Gallery, batched
from hardware.vision.board.looks import Looks
from hardware.vision.board.sameness import Misfit, misfits
from hardware.vision.board.trust import SEVERAL, WELL_TAUGHT, Trust
from hardware.vision.pictures import Array

type Verdict = tuple[int, int, bool]
"""A tile's number and turn, and whether the tile is sure."""

_SLIGHT_LEAD, _CLEAR_LEAD, _LEAD_DESPITE_PIECE, _GREAT_LEAD, _HUGE_LEAD = 1, 3, 5, 8, 11
"""Logarithms of the odds by which a tile beats the next."""
_AT_ONCE = 16
"""So many crops stay in the processor's cache."""
_MANY_TILES = 6
"""With so many in a set, a great lead also speaks against the tiles that are still to be taught."""


class Verdicts:
    """Some cells weighed against a gallery; `turns` and `peers` give each lesson's turn and its set's tile count."""

    def __init__(self, seen: Looks, gallery: Gallery, trust: Trust, turns: Array, peers: Array) -> None:
        found = gallery.compare(seen)
        self._seen, self._gallery, self._laid = seen, gallery, found.overlays
        self._doubts, self._plain_leads = trust.doubts(found), _leads(trust.plain_doubts(found))
        self._leads = _leads(self._doubts)
        self._gaps, self._excess = found.gaps, trust.excess(found)
        self._turns = (self._laid.turns + turns[self._laid.lessons]) % gallery.sides
        self._peers = peers[self._laid.lessons]
        self._overlays = self._best_overlays()

    def on_each(self) -> list[Verdict]:
        races = [
            [tile for tile in firsts if leads[tile] > -_CLEAR_LEAD]
            for firsts, leads in zip(np.argsort(self._doubts)[:, :3].tolist(), self._leads, strict=True)
        ]
        doubtful = [cell for cell, close in enumerate(races) if close[1:] or not self._is_plain(cell, close[0])]
        fits = self._misfits([(cell, tile) for cell in doubtful for tile in races[cell]])
        verdicts = []
        for cell, close in enumerate(races):
            tile, sure = close[0], True
            if close[1:]:
                tile, sure = _photo_finish({tile: fits[cell, tile] for tile in close})
            elif (cell, tile) in fits:
                sure = self._is_known(cell, tile, fits[cell, tile])
            if sure and (cell, tile) in fits and fits[cell, tile].differs_near_piece:
                sure = bool(self._leads[cell, tile] > _LEAD_DESPITE_PIECE) or self._is_typical(cell, tile)
            overlay = self._overlays[cell, tile]
            verdicts.append((tile, int(self._turns[overlay]), sure) if overlay >= 0 else (tile, 0, False))
        return verdicts

    def get_pose(self, cell: int, tile: int) -> tuple[int, int]:
        """Return the index of the lesson of `tile` that best fits `cell`, and the turn relative to that lesson."""
        overlay = self._overlays[cell, tile]
        return int(self._laid.lessons[overlay]), int(self._laid.turns[overlay])

    def shakiest(self, sure: Sequence[bool]) -> Array:
        """The cells that are worth a closer look: the unsure, then those whose tile leads by least or fits worst."""
        cells, tiles = np.arange(len(self._doubts)), self._doubts.argmin(axis=1)
        firmness = self._leads[cells, tiles] - 10 * np.maximum(self._excess[cells, tiles, MIDDLE], 0)
        order = np.lexsort((np.where(sure, firmness, self._excess[cells, tiles, MIDDLE]), sure))
        return np.asarray(order[((firmness < _GREAT_LEAD) | ~np.array(sure))[order]])

    def _is_plain(self, cell: int, tile: int) -> bool:
        """Whether the cell is so like the tile's lessons that it needs no look in detail."""
        return bool(self._gaps[cell, tile, COLOURS] < 0.2) and self._is_typical(cell, tile)

    def _is_known(self, cell: int, tile: int, fit: Misfit) -> bool:
        """Whether the cell shows this tile, and not one that was never taught and is merely nearest to it."""
        if self._is_typical(cell, tile):
            # Empty cells vary so much that a new, plain tile is within their spread, but it matches none anywhere.
            return fit.covered < 0.95 and not fit.recoloured
        plausible = fit.is_like and (fit.is_even or bool(self._leads[cell, tile] > _HUGE_LEAD))
        return fit.is_same or (plausible and self._is_far_ahead(cell, tile))

    def _is_far_ahead(self, cell: int, tile: int) -> bool:
        well_taught = self._gallery.counts[tile] >= WELL_TAUGHT and self._plain_leads[cell, tile] > _CLEAR_LEAD
        many = self._peers[self._overlays[cell, tile]] >= _MANY_TILES
        return bool(many and (well_taught or self._leads[cell, tile] > _GREAT_LEAD))

    def _is_typical(self, cell: int, tile: int) -> bool:
        """Whether the cell differs from the tile's lessons about as little as they do from each other."""
        excess = self._excess[cell, tile]
        if self._gallery.counts[tile] < SEVERAL or self._plain_leads[cell, tile] < _SLIGHT_LEAD or excess[HUES] > 0.8:
            return False
        if excess[MIDDLE] < 0.9:
            return bool(excess.mean() < (0.7 if self._gallery.counts[tile] >= WELL_TAUGHT else 0.45))
        # A forest may be drawn in several ways, but they share their colours and texture.
        return bool(excess[[COLOURS, TEXTURE]].mean() < 0.3) and self._is_far_ahead(cell, tile)

    def _misfits(self, pairs: list[tuple[int, int]]) -> dict[tuple[int, int], Misfit]:
        """For each pair of a cell and a tile."""
        fits, laid = dict.fromkeys(pairs, Misfit.total()), self._laid
        overlaid = np.array([pair for pair in pairs if self._overlays[pair] >= 0])
        for some in batched(overlaid, _AT_ONCE):
            overlays = self._overlays[*some.T]
            seen, taught = self._seen[some[:, 0]], self._gallery.looks[laid.lessons[overlays]]
            found = misfits(seen, taught, laid.poses[overlays], self._gallery.sides)
            fits |= zip(map(tuple, some.tolist()), found, strict=True)
        return fits

    def _best_overlays(self) -> Array:
        """For each cell and tile, which overlay fits best; -1 if there is none."""
        laid, best = self._laid, np.full(self._doubts.shape, -1)
        # A tile that looks the same every way round should not seem to spin, so no turn wins a near tie.
        order = np.argsort(np.log(laid.gaps + FLOORS[MIDDLE:] / 2) @ (0.3, 1, 0.5) + 0.05 * (self._turns > 0))
        places = laid.cells * len(self._gallery.counts) + self._gallery.tiles[laid.lessons]
        places, firsts = np.unique(places[order], return_index=True)
        best.flat[places] = order[firsts]
        return best


def _photo_finish(fits: dict[int, Misfit]) -> tuple[int, bool]:
    """Which of the leading tiles it is, and whether that is sure."""
    clear = [tile for tile in fits if all(fits[tile].beats(fits[other]) for other in fits if other != tile)]
    return (clear[0], True) if clear else (next(iter(fits)), False)


def _leads(doubts: Array) -> Array:
    """How far each tile is ahead of the best of the others."""
    first, second = np.sort(np.pad(doubts, ((0, 0), (0, 1)), constant_values=np.inf))[:, :2].T[..., None]
    return np.asarray(np.where(doubts == first, second, first) - doubts)
