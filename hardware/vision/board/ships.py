"""Finding a bought game's ships, which may be any shape, by the colours that the table has pointed out."""

from collections.abc import Mapping

import cv2
import numpy as np

from companion.boards import Cells, SeenPawn, Spot
from hardware.vision.board.grid import Homography, flatten
from hardware.vision.board.job import Colour
from hardware.vision.pictures import Array, Picture

_PITCH, _SIZE = 36, 0.45
_BODY, _AROUND = 7, 29
"""In pixels: a patch that any ship fills, and one that none does."""
_WEIGHTS = np.array([0.3, 1, 1], np.float32) / 15
"""Lightness counts for little, since a ship has a lit side and a shaded one."""
_LEAST, _LEAD = 0.35, 0.6


def colour_at(picture: Picture, cells: Cells, homography: Homography, spot: Spot) -> Colour:
    flat = flatten(picture, cells, homography, _PITCH)
    patch = cv2.getRectSubPix(_lab(flat.picture), (_BODY - 2,) * 2, tuple(flat.pixels(spot).tolist()))
    light, red, yellow = np.median(patch.reshape(-1, 3), axis=0).round().astype(int).tolist()
    return light, red, yellow


def find_ships(
    picture: Picture, cells: Cells, homography: Homography, colours: Mapping[str, Colour]
) -> tuple[SeenPawn, ...]:
    """A ship is sure only if nothing else on the board looks nearly as much like it."""
    if not colours:
        return ()
    flat = flatten(picture, cells, homography, _PITCH, margin=0.6)
    lab, ships = _lab(flat.picture).astype(np.float32) * _WEIGHTS, []
    for name, colour in colours.items():
        gaps = np.square(lab - np.array(colour, np.float32) * _WEIGHTS) @ np.ones(3, np.float32)
        alike = np.exp(-gaps)
        blobs = cv2.blur(alike, (_BODY, _BODY)) - cv2.blur(alike, (_AROUND, _AROUND))
        _, best, _, place = cv2.minMaxLoc(blobs)
        cv2.circle(blobs, place, round(_PITCH * _SIZE), (0,), cv2.FILLED)
        x, y = flat.spots((place[0], place[1])).tolist()
        if best > _LEAST:
            ships.append(SeenPawn(name, (x, y), _SIZE, sure=bool(blobs.max() < _LEAD * best)))
    return tuple(ships)


def _lab(picture: Picture) -> Array:
    return cv2.cvtColor(picture, cv2.COLOR_BGR2Lab)
