"""All the lessons that a reader has, and how far a cell is from each tile in them."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from hardware.vision.board.looks import Looks, unlikeness
from hardware.vision.board.patterns import FinePatterns, Overlays, RoughPatterns
from hardware.vision.pictures import Array

COLOURS, TEXTURE, MIDDLE, WHOLE, HUES = range(5)
"""The cues: the mix of colours, the texture, and the three gaps of a lesson laid over the cell."""
FLOORS = np.array([0.02, 0.01, 0.02, 0.04, 0.015], np.float32)
"""For each cue, a gap too small to mean anything."""

FULL_BOARD = 45
"""With more cells than this there is time for only a few overlays on each."""
_ROUGH_FLOOR, _MIN_TURN_GAP = 0.05, 0.03
_LONG_LIST, _OVERLAYS = 32, 330
"""The fewest prints to slide over each cell, and how many there is time to lay exactly over a whole board."""
_ASKEW = 2.5
"""In a game whose tiles all lie one way up, the gaps of a turned lesson count so many times: a 9 is then no 6."""


@dataclass(frozen=True)
class Comparison:
    """Cells against tiles."""

    gaps: Array
    """For each cell, tile and cue, the gap to the tile's nearest lesson."""
    votes: Array
    """For each cell and tile, from about 0 to 1: a verdict on colours and texture that draws on all the lessons."""
    overlays: Overlays


class Gallery:
    """Lessons' looks, in the order of `tiles`, which numbers each one's tile from 0 upwards."""

    def __init__(self, looks: Looks, tiles: Sequence[int], sides: int) -> None:
        self.looks, self.tiles, self.sides = looks, np.array(tiles), sides
        self.counts = np.bincount(self.tiles)
        self._starts = np.cumsum(self.counts) - self.counts
        self._rough, self._fine = RoughPatterns(looks.planes, sides), FinePatterns(looks.planes, sides)
        # Kernel ridge regression, in which a tile with few lessons counts as much as one with many.
        kinship = _kinship(unlikeness(looks.colours, looks.colours), unlikeness(looks.texture, looks.texture))
        shares = self.counts[self.tiles]
        self._inverse = np.linalg.inv(kinship + np.diag(0.1 * shares / shares.mean()))
        self._ballots = np.add.reduceat(self._inverse, self._starts, axis=1)
        self._handicaps = np.ones(sides, np.float32)
        self.is_upright = self._lies_one_way_up()
        self._handicaps[1:] = _ASKEW if self.is_upright else 1
        own_prints = np.arange(len(self.tiles) * sides).reshape(-1, sides)
        self.is_turn_visible = self._rough.slide(looks.planes, own_prints)[0] > _MIN_TURN_GAP
        """For each lesson and turn, whether that turn changes its pattern."""

    def _lies_one_way_up(self) -> bool:
        """Whether, for several tiles, each lesson fits the one before it without being turned."""
        ranks = np.arange(len(self.tiles)) - self._starts[self.tiles]
        later = np.flatnonzero((ranks > 0) & (ranks < 4))
        if not len(later):
            return False
        gaps, _ = self._rough.slide(self.looks.planes[later], (later[:, None] - 1) * self.sides + np.arange(self.sides))
        gaps = gaps + _ROUGH_FLOOR
        telling = gaps.max(axis=1) > 2 * gaps.min(axis=1)
        upright = (gaps[:, 0] < 1.3 * gaps.min(axis=1))[telling]
        return bool(len(set(self.tiles[later][telling])) >= 5 and len(upright) >= 8 and upright.mean() > 0.85)

    def nearest(self, gaps: Array) -> Array:
        """From a gap for each lesson to the least for each tile."""
        return np.minimum.reduceat(gaps, self._starts, axis=1)

    def glance(self, planes: Array) -> Array:
        """Roughly the gap in pattern, never 0, between each cell and each lesson."""
        return np.asarray(self._rough.glance(planes).reshape(len(planes), -1, self.sides).min(axis=2) + _ROUGH_FLOOR)

    def likeliest(self, patterns: Array, colours: Array) -> tuple[Array, Array]:
        """From a glance and a mix of colours, each cell's nearest lesson, and from 0 to 1 how alike the two are."""
        gaps = patterns * (unlikeness(colours, self.looks.colours) + 0.1) ** 0.5
        return gaps.argmin(axis=1), 1 / (1 + (gaps.min(axis=1) / 0.12) ** 4)

    def compare(self, seen: Looks, without: Array | None = None) -> Comparison:
        """`without` names, for each cell, a lesson to leave out."""
        count = len(seen.planes)
        colours, texture = unlikeness(seen.colours, self.looks.colours), unlikeness(seen.texture, self.looks.texture)
        kinship = _kinship(colours, texture)
        votes, barred = kinship @ self._ballots, np.zeros_like(colours)
        if without is not None:
            barred[np.arange(count), without] = 1
            part = np.vecdot(kinship, self._inverse[without]) / self._inverse[without, without]
            votes -= part[:, None] * self._ballots[without]
        laid = self._lay_likeliest(seen.planes, 0.5 * np.log(colours + 0.1) + 99 * barred, votes.argmax(axis=1))
        gaps = [self.nearest(np.maximum(mix, barred)) for mix in (colours, texture)]
        handicapped, floors = laid.gaps.copy(), FLOORS[MIDDLE:HUES]
        handicapped[:, :2] = (laid.gaps[:, :2] + floors) * self._handicaps[laid.turns, None] - floors
        for found in handicapped.T:
            least = np.full((count, len(self.counts)), np.inf, np.float32)
            np.minimum.at(
                least, (laid.cells, self.tiles[laid.lessons]), np.maximum(found, barred[laid.cells, laid.lessons])
            )
            # A tile that missed the shortlist is taken to be as far off as the farthest that made it.
            gaps.append(np.minimum(least, np.where(np.isfinite(least), least, 0).max(axis=1, keepdims=True)))
        return Comparison(np.dstack(gaps), votes, laid)

    def _lay_likeliest(self, planes: Array, doubts: Array, favourites: Array) -> Overlays:
        """Narrow the prints down in two rounds, and lay the most over the cells where the race is close."""
        rows = np.arange(len(planes))[:, None]
        doubts = (doubts[..., None] + np.log(self._handicaps) / 2).reshape(len(planes), -1)
        tiles = np.broadcast_to(np.repeat(self.tiles, self.sides), doubts.shape)
        behind = _behind(np.log(self._rough.glance(planes) + _ROUGH_FLOOR) + doubts, tiles, favourites)
        length = min(behind.shape[1], max(_LONG_LIST, 3 * _OVERLAYS // len(planes)))
        prints = np.argpartition(behind, length - 1, axis=1)[:, :length]
        gaps, shifts = self._rough.slide(planes, prints)
        behind = _behind(np.log(gaps + _ROUGH_FLOOR) + doubts[rows, prints], tiles[rows, prints], favourites)
        if len(planes) <= FULL_BOARD:  # Only a mark in a corner may tell the leader's turn.
            leader = np.take_along_axis(prints, gaps.argmin(axis=1)[:, None], axis=1) // self.sides
            behind[prints // self.sides == leader] = -0.5
        each = min(16, max(_OVERLAYS // len(planes), self.sides + 4)) if len(planes) <= FULL_BOARD else 4
        chosen = np.argsort(behind, axis=None)[: len(planes) * each]
        cells, places = np.divmod(np.sort(chosen), prints.shape[1])
        return self._fine.lay(planes, cells, prints[cells, places], shifts[cells, places])


def batched(numbers: Array, most: int) -> list[Array]:
    return [numbers[start : start + most] for start in range(0, len(numbers), most)]


def _behind(doubts: Array, tiles: Array, favourites: Array) -> Array:
    """How far each print is behind the best in its row; two leading tiles and the row's favourite always run."""
    by_tile = np.full((len(doubts), tiles.max() + 1), np.inf, np.float32)
    places = tiles + np.arange(len(doubts))[:, None] * by_tile.shape[1]
    np.minimum.at(by_tile.ravel(), places.ravel(), doubts.ravel())
    leaders, own = np.sort(by_tile)[:, :2], by_tile.take(places)
    # A tile's second print adds less than another tile's first.
    behind = doubts - leaders[:, :1] + 3 * (doubts - own)
    running = (doubts <= leaders[:, -1:]) | (tiles == favourites[:, None])
    return np.asarray(np.where((doubts == own) & running, -1, behind))


def _kinship(colours: Array, texture: Array) -> Array:
    return np.asarray(np.exp(-0.4 * colours - 0.6 * texture))
