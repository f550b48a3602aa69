"""Finding the seams between cells, so that rough taps become an exact grid."""

import itertools
import math

import cv2
import numpy as np

from companion.boards import Cells
from hardware.vision.pictures import Array, Picture

PITCH = 28
"""The pixels to a cell at which seams are looked for."""
REACH = 0.4
"""How far, in pitches, a tap may be from its cell's centre."""
TAP_ERROR, FARTHEST = 0.2, 0.27
"""How far taps commonly are from their centres, and the most that they can be on average."""
GAPS = 0, 0.11, 0.19
"""Seams may be lines, or gaps or borders about this wide."""
MOST_SEAMS = 48
"""Of each direction; more add only time."""

_ACROSS = np.arange(-round(0.6 * PITCH), round(0.6 * PITCH) + 1) / PITCH


def settle(board: Picture, origin: Array, cells: Cells) -> Array:
    """Where the anchors' centres really are, on a board that was flattened by rough taps with `origin` at (0, 0)."""
    anchors = np.array([cells.centres[name] for name in cells.anchors], float)
    middles, normals = _seams(cells)
    lines = _straight_edges(board, middles - origin, normals, 1 / math.tan(math.pi / cells.sides))
    search = _Search(anchors, middles, normals)
    kinds = [_as_seam(lines, gap) for gap in GAPS]
    _, moves, kind = max(((*search.best(kind), kind) for kind in kinds), key=lambda found: found[0])
    moves = search.refine(kind, moves, 0.02, 0.01).reshape(4, 2)
    # Where pieces stand on the crossings, as in Go, the lines are half a cell from every tap and are no seams.
    return anchors if np.abs(moves).mean(axis=0).max() > FARTHEST else np.asarray(anchors + moves)


def _seams(cells: Cells) -> tuple[Array, Array]:
    """The middles of cells' sides, and the direction across each."""
    centres, start = np.array(list(cells.centres.values()), float), math.pi / 6 * (cells.shape == "flat hex")
    middles, normals = [], []
    for side in range(cells.sides // 2):
        angle = start + math.tau * side / cells.sides
        normal = np.array([math.cos(angle), math.sin(angle)])
        found = np.unique(np.vstack([centres - normal / 2, centres + normal / 2]).round(3), axis=0)
        middles.append(np.random.default_rng(0).permutation(found)[:MOST_SEAMS])
        normals.append(np.tile(normal, (len(middles[-1]), 1)))
    return np.vstack(middles), np.vstack(normals)


def _straight_edges(board: Picture, middles: Array, normals: Array, shortness: float) -> Array:
    """For each seam and each step across it, how strong an edge runs the whole length of the side."""
    along = np.linspace(-0.42, 0.42, 12)[:, None, None] / shortness * (normals @ [[0, 1], [-1, 0]])
    spots = (middles + along)[:, :, None] + normals[:, None] * _ACROSS[:, None]
    where = (spots * PITCH).astype(np.float32).reshape(-1, len(_ACROSS), 2)
    strips = np.sqrt(cv2.remap(board, where[..., 0], where[..., 1], cv2.INTER_LINEAR).astype(np.float32))
    thirds = strips.reshape(3, 4, len(middles), len(_ACROSS), 3).mean(axis=1)
    slopes = np.gradient(thirds, axis=2)
    # A letter or a pip has edges too, but not the same one in every third of the side.
    common = np.maximum(slopes.min(axis=0), 0) - np.minimum(slopes.max(axis=0), 0)
    strength = np.sqrt(common.sum(axis=2) + 0.02)
    strength -= strength.mean(axis=1, keepdims=True)
    return np.asarray(strength / (strength.std(axis=1, keepdims=True) + 0.1))


def _as_seam(lines: Array, gap: float) -> Array:
    """How like the middle of a seam each step is, if seams have an edge on each side, `gap` apart."""
    shape = np.exp(-0.5 * ((np.abs(_ACROSS) - gap / 2) / 0.04) ** 2)
    shape -= shape.mean()
    return cv2.filter2D(lines, -1, shape[None] / np.linalg.norm(shape), borderType=cv2.BORDER_CONSTANT)


def _sample(lines: Array, offsets: Array) -> Array:
    """Each seam's strength at its offset, for each row of offsets."""
    xs = ((offsets - _ACROSS[0]) * PITCH).astype(np.float32)
    ys = np.tile(np.arange(len(lines), dtype=np.float32), (len(xs), 1))
    return cv2.remap(lines, xs, ys, cv2.INTER_LINEAR, borderMode=cv2.BORDER_CONSTANT)


class _Search:
    """Moves the anchors, eight numbers in all, until the seams lie on edges."""

    def __init__(self, anchors: Array, middles: Array, normals: Array) -> None:
        pulls = []
        for nudge in np.eye(8) * 0.1:
            warp = cv2.getPerspectiveTransform(
                anchors.astype(np.float32), (anchors + nudge.reshape(4, 2)).astype(np.float32)
            )
            pulls.append(((cv2.perspectiveTransform(middles[None], warp)[0] - middles) * normals).sum(axis=1) / 0.1)
        self._pulls = np.array(pulls, np.float32)
        ways = np.array([way for way in itertools.product((-1, 0, 1), repeat=2) if any(way)])
        groups = [*np.eye(4), *(np.eye(4) + np.roll(np.eye(4), 1, axis=1)), np.ones(4)]
        self._steps = np.array([np.zeros(8), *(np.outer(group, way).ravel() for group in groups for way in ways)])

    def offsets(self, moves: Array) -> Array:
        return np.asarray(moves.astype(np.float32) @ self._pulls)

    def best(self, lines: Array) -> tuple[float, Array]:
        """Roughly the best moves, after their merit."""
        guesses = np.random.default_rng(0).normal(0, TAP_ERROR * 0.7, (400, 8)).clip(-REACH, REACH)
        starts = [np.zeros(8), *guesses[np.argsort(-self._merits(lines, guesses))[:2]]]
        ends = np.array([self.refine(lines, start, 0.16, 0.04) for start in starts])
        merits = self._merits(lines, ends)
        return float(merits.max()), ends[merits.argmax()]

    def refine(self, lines: Array, moves: Array, stride: float, finest: float) -> Array:
        while stride >= finest:
            tries = (moves + self._steps * stride).clip(-REACH, REACH)
            merits = self._merits(lines, tries)
            if merits.max() > merits[0] + 1e-3:
                moves = tries[merits.argmax()]
            else:
                stride /= 2
        return moves

    def _merits(self, lines: Array, moves: Array) -> Array:
        evidence = _sample(lines, self.offsets(moves)).sum(axis=1) * 4 / math.sqrt(len(lines))
        return np.asarray(evidence - (moves**2).sum(axis=1) / (2 * TAP_ERROR**2))
