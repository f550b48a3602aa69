"""Finding printed pawns: discs with a dark rim, a white ring, and a colour and an emblem within."""

import math

import cv2
import numpy as np

from companion.boards import Cells, SeenPawn
from hardware.vision.board.grid import Flat, Homography, flatten
from hardware.vision.board.printed import Mat
from hardware.vision.pictures import Array, Picture, cut, turning

_WIDTH = 24
"""A pawn's pixels in the flattened board."""
_TURNS = 40
_VIEWS = ((0.6, 1), (1.05, 1), (1.55, 1), (1.05, 1.7), (1.3, 2.3))
"""Blurs and exposures; at the last two, pale colours are burnt to white."""
_CANDIDATES = 60
_NUDGES = np.array([(x, y) for y in (-0.5, 0, 0.5) for x in (-0.5, 0, 0.5)])
_POSSIBLE, _PAWN, _CLEAR = 0.42, 0.27, 0.18
"""Misfits: below the first a spot gets a closer look, below the second it is a pawn, and below the third surely."""
_LEAD = 1.15
"""How many times worse the next best name must fit."""

_STOPS = 40 * np.log(np.arange(256, dtype=np.float32) + 12)
_YS, _XS = np.mgrid[: _WIDTH + 1, : _WIDTH + 1] - _WIDTH / 2
_REACH = np.hypot(_XS, _YS) / (_WIDTH / 2)
_FACE = _REACH < 0.93
"""Short of the edge, where the ground and a careless cut show."""
_POWERS = [(_XS**n * _YS ** (degree - n))[_FACE] for degree in range(5) for n in range(degree + 1)]
_SMOOTH = np.linalg.qr(np.transpose(_POWERS))[0].astype(np.float32)
"""Gentle changes across a face, which any blob has and which so count for less."""
_SLOPES = _SMOOTH[:, :3]
"""The ways in which light falls off evenly."""


class PawnFinder:
    def __init__(self, mat: Mat) -> None:
        self._mat, self._names = mat, list(mat.pawns)
        self._extent = Cells(dict(zip("ab", mat.corners, strict=True)), ("a", "a", "b", "b"))
        turned = np.array([_turned(png) for png in mat.pawns.values()])
        looks = [
            cv2.convertScaleAbs(cv2.GaussianBlur(look, (0, 0), blur), alpha=exposure)[_FACE]
            for pawn in turned
            for look in pawn
            for blur, exposure in _VIEWS
        ]
        self._looks = _normalised(np.array(looks))
        spun = cv2.GaussianBlur(turned.mean(axis=(0, 1, 4)).astype(np.float32), (0, 0), 0.8)
        spun = np.pad((spun - spun[_REACH < 1].mean()) * (_REACH < 1), 3)
        self._spun = spun - 0.7 * cv2.GaussianBlur(spun, (0, 0), 1.5)
        self._spectrum: Array | None = None

    def find(self, picture: Picture, cells: Cells, homography: Homography) -> tuple[SeenPawn, ...]:
        """The pawns on the mat, each name at most once."""
        flat = flatten(picture, self._extent, homography, _WIDTH / self._mat.pawn_size, margin=0)
        # A small bare cell is a ring of sorts too.
        places = self._ringed(flat.picture, _CANDIDATES + len(cells.centres) // 2)
        places = places[self._misfits(flat.picture, places).min(axis=1) < _POSSIBLE]
        nudged = places[:, None] + _NUDGES
        misfits = self._misfits(flat.picture, nudged.reshape(-1, 2)).reshape(*nudged.shape[:2], len(self._names))
        best = misfits.min(axis=2).argmin(axis=1)
        return self._named(flat, cells, places + _NUDGES[best], misfits.min(axis=1))

    def _ringed(self, board: Picture, count: int) -> Array:
        """The points that are most like the centre of a spinning pawn, in shade as in light."""
        light, window = cv2.LUT(cv2.transform(board, np.full((1, 3), 1 / 3)), _STOPS), (_WIDTH - 1, _WIDTH - 1)
        spread = cv2.sqrt(cv2.absdiff(cv2.blur(light * light, window), cv2.blur(light, window) ** 2) + 4)
        heat: Array = self._filtered(light) / spread
        ys, xs = np.nonzero((heat == cv2.dilate(heat, np.ones((5, 5), np.uint8)))[1:-1, 1:-1] & (heat[1:-1, 1:-1] > 0))
        hottest = np.argsort(-heat[ys + 1, xs + 1])[:count]
        ys, xs = ys[hottest] + 1, xs[hottest] + 1
        across = _summit(heat[ys, xs - 1], heat[ys, xs], heat[ys, xs + 1])
        return np.column_stack([xs + across, ys + _summit(heat[ys - 1, xs], heat[ys, xs], heat[ys + 1, xs])])

    def _filtered(self, light: Array) -> Array:
        """As `filter2D` with the spinning pawn, but its spectrum is worked out only once."""
        (height, width), half = light.shape, len(self._spun) // 2
        below, beside = (cv2.getOptimalDFTSize(length + 2 * half) - length - half for length in light.shape)
        padded = cv2.copyMakeBorder(light, half, below, half, beside, cv2.BORDER_REFLECT_101)
        if self._spectrum is None:
            self._spectrum = cv2.dft(np.pad(self._spun, [(0, length - len(self._spun)) for length in padded.shape]))
        product = cv2.mulSpectrums(cv2.dft(padded), self._spectrum, 0, conjB=True)
        return cv2.idft(product, flags=cv2.DFT_SCALE | cv2.DFT_REAL_OUTPUT)[:height, :width]

    def _misfits(self, board: Picture, places: Array) -> Array:
        """How unlike each pawn, at its best turn and view, each place is: 0 if the same."""
        if not len(places):
            return np.empty((0, len(self._names)))
        xs, ys = (places[:, :1] + _XS[_FACE]).astype(np.float32), (places[:, 1:] + _YS[_FACE]).astype(np.float32)
        fits = _normalised(cv2.remap(board, xs, ys, cv2.INTER_LINEAR)) @ self._looks.T
        return np.asarray(1 - fits.reshape(len(places), len(self._names), -1).max(axis=2))

    def _named(self, flat: Flat, cells: Cells, places: Array, misfits: Array) -> tuple[SeenPawn, ...]:
        found: dict[str, SeenPawn] = {}
        taken: list[Array] = []
        for row in np.argsort(misfits.min(axis=1)):
            first, second = np.argsort(misfits[row])[:2]
            misfit, name, place = misfits[row, first], self._names[first], places[row]
            if misfit > _PAWN or any(math.dist(place, other) < 0.7 * _WIDTH for other in taken):
                continue
            x, y = flat.spots(place).tolist()
            # The border's markers and letters, once blurred, are not unlike pawns.
            if misfit > _CLEAR and cells.at((x, y)) is None:
                continue
            taken.append(place)
            sure = bool(misfit < _CLEAR and misfits[row, second] > misfit * _LEAD)
            if twin := found.get(name):
                # Either could be the one in play.
                found[name] = SeenPawn(name, twin.spot, twin.size, twin.sure and not sure)
            else:
                found[name] = SeenPawn(name, (x, y), self._mat.pawn_size, sure)
        return tuple(found[name] for name in self._names if name in found)


def _summit(before: Array, at: Array, after: Array) -> Array:
    """How far from the middle one of three samples their parabola peaks."""
    return np.asarray((after - before) / (2 * (2 * at - before - after) + 1e-6))


def _turned(png: bytes) -> list[Picture]:
    """A pawn at each turn, as small as it is in the flattened board."""
    pawn = np.asarray(cv2.imdecode(np.frombuffer(png, np.uint8), cv2.IMREAD_COLOR))
    middle, span = (len(pawn) - 1) / 2, len(pawn) * (_WIDTH + 1) / _WIDTH
    return [cut(pawn, middle, middle, turning(math.tau * turn / _TURNS) * span, _WIDTH + 1) for turn in range(_TURNS)]


def _normalised(faces: Array) -> Array:
    """Rows of unit length. Each channel is levelled by itself, which undoes shade and the colour of the lamp."""
    channels = np.ascontiguousarray(faces.transpose(0, 2, 1), np.float32)
    channels += 12
    channels /= np.maximum(channels @ _SLOPES @ _SLOPES.T, channels.mean(axis=2, keepdims=True) / 2)
    channels -= channels.mean(axis=2, keepdims=True)
    channels -= 0.6 * channels @ _SMOOTH @ _SMOOTH.T
    channels /= np.sqrt(3 * np.einsum("ncp,ncp->nc", channels, channels) + 1e-6)[..., None]
    return channels.reshape(len(faces), -1)
