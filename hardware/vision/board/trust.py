"""How far to trust each cue with a set of tiles, found by reading each lesson by the others."""

from dataclasses import dataclass
from typing import Self

import cv2
import numpy as np

from hardware.vision.board.gallery import FLOORS, Comparison, Gallery, batched
from hardware.vision.board.light import Light
from hardware.vision.board.looks import SIDE, Looks
from hardware.vision.pictures import Array

_USUAL = np.array([1.5, 1.0, 4.0, 1.5, 2.0])
"""The cues' weights until lessons show otherwise: one picture of a tile is best known by its pattern."""
_USUAL_SPREAD = np.log(np.array([0.06, 0.04, 0.12, 0.2, 0.03]) + FLOORS)
SEVERAL, WELL_TAUGHT = 3, 8
"""From so many lessons on, a tile shows how much its looks vary, and then most of those looks."""
_TRIALS, _MOST_A_TILE, _AT_ONCE = 200, 24, 25


@dataclass(frozen=True)
class Trust:
    spreads: Array
    """For each tile and cue, the level of gap that most showings of the tile stay within."""
    weights: Array
    """For each cue's level, each cue's excess over the spread, and the votes."""
    leanings: Array
    """For each tile, what is added to its doubt."""

    @classmethod
    def of(cls, gallery: Gallery, crops: Array) -> Self:
        counts = gallery.counts
        usual = np.concatenate([_USUAL, _USUAL / 2, [4 * np.mean(counts >= SEVERAL)]])
        spreads = np.tile(_USUAL_SPREAD, (len(counts), 1))
        if counts.max() < 2:
            return cls(spreads, usual, np.zeros(len(counts)))
        truth, gaps, votes = _trials(gallery, crops)
        for tile in np.flatnonzero(counts >= SEVERAL):
            most = min(0.8, 1 - 1.5 / counts[tile])  # One odd lesson does not make a tile of many looks.
            spreads[tile] = np.quantile(_levels(gaps[truth == tile, tile]), most, axis=0)
        sway = np.maximum(counts - SEVERAL + 1, 0)[:, None]
        spreads = (sway * spreads + spreads.mean(axis=0)) / (sway + 1)
        own = np.broadcast_to(np.diag(counts >= SEVERAL), (len(truth), len(counts), len(counts)))
        fitted = _fitted(np.dstack([_evidence(gaps, votes, spreads), own]), truth, usual)
        return cls(spreads, fitted[: len(usual)], fitted[len(usual) :])

    def doubts(self, found: Comparison) -> Array:
        """For each cell and tile, the logarithm of the odds against it, give or take the same for all tiles."""
        return np.asarray(_evidence(found.gaps, found.votes, self.spreads) @ self.weights + self.leanings)

    def plain_doubts(self, found: Comparison) -> Array:
        """The doubts without the allowance for a tile of many looks, which tends to claim whatever is odd."""
        return np.asarray(_levels(found.gaps) @ self.weights[: len(FLOORS)])

    def excess(self, found: Comparison) -> Array:
        """For each cell, tile and cue: how far the gap's level is above the tile's spread."""
        return np.asarray(_levels(found.gaps) - self.spreads)


def _levels(gaps: Array) -> Array:
    """Gaps count by their ratios, so they are compared as logarithms."""
    return np.asarray(np.log(gaps + FLOORS))


def _evidence(gaps: Array, votes: Array, spreads: Array) -> Array:
    return np.dstack([_levels(gaps), np.maximum(_levels(gaps) - spreads, 0), -votes])


def _trials(gallery: Gallery, crops: Array) -> tuple[Array, Array, Array]:
    """Some lessons' tiles, and their gaps and votes when each is altered and read without itself."""
    luck, repeated = np.random.default_rng(0), np.flatnonzero(gallery.counts > 1)
    each = min(_MOST_A_TILE, max(2, _TRIALS // len(repeated)))
    groups = [luck.permutation(np.flatnonzero(gallery.tiles == tile)) for tile in repeated]
    tried = np.concatenate([np.resize(group, min(each, 3 * len(group))) for group in groups])
    found = [
        gallery.compare(Looks.of(np.array([_another_day(crop, luck) for crop in crops[part]]), gallery.sides), part)
        for part in batched(tried, _AT_ONCE)
    ]
    return gallery.tiles[tried], np.vstack([part.gaps for part in found]), np.vstack([part.votes for part in found])


def _another_day(crop: Array, luck: np.random.Generator) -> Array:
    """A lesson as it might have looked with other light, focus and taps."""
    move: Array = cv2.getRotationMatrix2D((SIDE / 2, SIDE / 2), luck.normal(0, 2), 1)
    move[:, 2] += luck.normal(0, 1, 2)
    moved = cv2.warpAffine(crop, move, (SIDE, SIDE), flags=cv2.INTER_CUBIC, borderMode=cv2.BORDER_REPLICATE)
    blurred = cv2.GaussianBlur(moved, (5, 5), luck.uniform(0.1, 0.8))
    return Light(luck.normal(0, 0.15) + luck.normal(0, 0.04, 3), *luck.normal(0, (0.08, 0.02, 0.08))).undo(blurred)


def _fitted(evidence: Array, truth: Array, usual: Array) -> Array:
    """The weights, then the leanings, that make the true tiles likeliest without straying far from the usual ones."""
    evidence = evidence - evidence[np.arange(len(truth)), truth][:, None]
    is_weight = np.arange(evidence.shape[2]) < len(usual)
    start, pull = np.pad(usual, (0, evidence.shape[1])), np.where(is_weight, 1, 2)
    fitted, flat = start.copy(), evidence.reshape(-1, len(start))
    for _ in range(20):
        doubts = evidence @ fitted
        odds = np.exp(doubts.min(axis=1, keepdims=True) - doubts)
        odds /= odds.sum(axis=1, keepdims=True)
        # A lesson that is misnamed, or hidden by a piece, must not spoil the weights for the rest.
        likelihood = odds[np.arange(len(truth)), truth]
        heed = likelihood / (likelihood + 0.03)
        means = np.einsum("nt,ntc->nc", odds, evidence)
        curve = (flat.T * (odds * heed[:, None]).ravel()) @ flat - (means.T * heed) @ means + np.diag(pull)
        slope = heed @ means - pull * (fitted - start)
        free = ~is_weight | (fitted > 0) | (slope > 0)
        step = np.linalg.solve(curve[free][:, free], slope[free])
        fitted[free] += 0.8 * step / max(1, np.abs(step).max())
        fitted[is_weight] = np.maximum(fitted[is_weight], 0)
        if np.abs(step).max() < 0.02:
            break
    return fitted
