"""Pictures as arrays, and cutting pieces out of them."""

import math
import struct
from typing import Any

import cv2
import numpy as np
from numpy.typing import NDArray

type Picture = NDArray[Any]
"""Rows, columns and blue-green-red bytes, as OpenCV has them."""

type Array = NDArray[Any]


def decode_square_png(png: bytes, side_px: int, flags: int) -> Picture:
    """Decode a lesson's image with OpenCV's `flags`. The header is checked first, so a huge image allocates nothing."""
    if png.startswith(b"\x89PNG") and png[12:24] == b"IHDR" + struct.pack(">II", side_px, side_px):
        image = cv2.imdecode(np.frombuffer(png, np.uint8), flags)
        if image is not None:
            return image
    raise ValueError(f"a lesson's picture is damaged, or is not a PNG of {side_px}x{side_px} px")


def turning(angle: float) -> Array:
    """The matrix that turns a point about the origin."""
    return np.array([[math.cos(angle), -math.sin(angle)], [math.sin(angle), math.cos(angle)]])


def foreshortening(lean: Array) -> Array:
    """The matrix that squashes a level face as it looks when its normal shows as `lean` in the picture."""
    upright = math.sqrt(max(0.1, 1 - float(lean @ lean)))
    return np.asarray(np.eye(2) - np.outer(lean, lean) / (1 + upright))


def cut(picture: Picture, x: float, y: float, axes: Array, side: int) -> Picture:
    """A square of `side` pixels around a point; the columns of `axes` are its two edges in the picture."""
    # Warping alone would alias, so a large piece is warped at a multiple of the size and then averaged down.
    fine = side * min(6, math.ceil(max(_lengths(axes)) / side - 0.25) or 1)
    steps = zip((axes / fine).tolist(), (x, y), strict=True)
    matrix = np.array([(across, down, middle - (across + down) * (fine - 1) / 2) for (across, down), middle in steps])
    flags = cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP
    piece = cv2.warpAffine(picture, matrix, (fine, fine), flags=flags, borderMode=cv2.BORDER_REPLICATE)
    return piece if fine == side else cv2.resize(piece, (side, side), interpolation=cv2.INTER_AREA)


def _lengths(axes: Array) -> list[float]:
    return list(map(math.hypot, *axes.tolist()))


class Pyramid:
    """A picture and its halvings, from which small copies come cheaply; OpenCV averages quickly only when halving."""

    def __init__(self, picture: Picture) -> None:
        self.height, self.width = picture.shape[:2]
        self._levels = [picture]
        while min(picture.shape[:2]) >= 64:
            even = picture[: picture.shape[0] // 2 * 2, : picture.shape[1] // 2 * 2]
            picture = cv2.resize(even, None, fx=0.5, fy=0.5, interpolation=cv2.INTER_AREA)
            self._levels.append(picture)

    def shrunk(self, scale: float) -> Picture:
        size = max(1, round(self.width * scale)), max(1, round(self.height * scale))
        return cv2.resize(self._levels[self._halvings(1 / scale)], size)

    def cut(self, x: float, y: float, axes: Array, side: int) -> Picture:
        halvings = self._halvings(min(_lengths(axes)) / side / 1.1)
        scale = 0.5**halvings
        return cut(self._levels[halvings], (x + 0.5) * scale - 0.5, (y + 0.5) * scale - 0.5, axes * scale, side)

    def _halvings(self, reduction: float) -> int:
        return min(int(math.log2(max(1, reduction))), len(self._levels) - 1)
