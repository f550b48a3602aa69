"""What a tap on the camera's picture means. Taps are in fractions of it, and a bad one raises ValueError."""

from collections.abc import Sequence

import numpy as np

from companion.boards import BoardLook, Cells, Spot
from hardware.vision.board.grid import Homography, fit, project
from hardware.vision.board.job import Colour
from hardware.vision.board.ships import colour_at
from hardware.vision.pictures import Picture


def board_between(picture: Picture, cells: Cells, corners: Sequence[Spot]) -> Homography:
    height, width = picture.shape[:2]
    return fit(picture, cells, [(x * width, y * height) for x, y in corners])


def ship_at(picture: Picture, cells: Cells, look: BoardLook, tap: Spot) -> Colour:
    if look.board is None:
        raise ValueError("the board is out of sight")
    to_picture = np.reshape(look.to_picture, (3, 3))
    x, y = project(np.linalg.inv(to_picture), [tap])[0].tolist()
    if cells.at((x, y)) is None:
        raise ValueError("the ship must be on the board")
    return colour_at(picture, cells, np.diag([picture.shape[1], picture.shape[0], 1]) @ to_picture, (x, y))
