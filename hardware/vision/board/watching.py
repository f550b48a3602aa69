"""One camera's frames, turned into looks at a board: it waits for hands to leave, finds the board and reads it."""

import itertools
import math
from contextlib import suppress

import cv2
import numpy as np
from msgspec.structs import replace

from companion.boards import BoardLook, Cells, SeenBoard
from hardware.cameras import Frame
from hardware.vision.board import markers
from hardware.vision.board.following import Follower
from hardware.vision.board.grid import Homography, centres_of, flatten, project
from hardware.vision.board.job import BoardJob
from hardware.vision.board.pointing import board_between
from hardware.vision.board.printed import Mat, printed
from hardware.vision.board.reader import BoardReader
from hardware.vision.board.ships import find_ships
from hardware.vision.changes import Glance
from hardware.vision.pictures import Array, Picture

REST = 0.3
"""Seconds for which nothing over the board may move."""
PATIENCE = 4.0
"""Seconds after which something that reaches in over the edge, and keeps still, is no longer taken for a hand."""
BUSY_PAUSE = 0.06
_RIM, _BEYOND = 0.6, 1.3
"""In pitches from the outer cells' centres: the board's edge, and where an arm is looked for."""
_RECOGNISED = 0.5
"""The share of cells that must hold known tiles for remembered corners to be believed."""


class BoardWatch:
    def __init__(self, job: BoardJob) -> None:
        pieces = printed(job.game)
        assert pieces
        self.job, self.look, self.settled = job, BoardLook(), False
        self.outline: Array | None = None
        """The board's edge in the picture."""
        self._printed, self._reader = pieces, BoardReader(pieces, job.taught)
        self._across = float(np.ptp(centres_of(job.cells), axis=0).max())
        self._homography: Homography | None = None
        self._follower: Follower | None = None
        self._glance: Glance | None = None
        self._handless: list[Picture] = []
        self._read_by, self._shape = self._knowledge, (0, 0)
        self._changed, self._not_before = -math.inf, REST

    def see(self, frame: Frame) -> None:
        picture = frame.picture
        if picture.shape[:2] != self._shape:
            self._shape, self._homography, self._follower, self._glance = picture.shape[:2], None, None, None
        glance = self._glance_at(picture)
        if self._glance is None or glance.differs(self._glance):
            self._glance, self._changed, self._not_before, self.settled = glance, frame.time, REST, False
            if self.look.board and not self.look.stirred:
                self._tell(replace(self.look, stirred=True))
        elif frame.time - self._changed >= self._not_before and (self._read_by != self._knowledge or not self.settled):
            self._read(picture, waited=frame.time - self._changed >= PATIENCE)

    @property
    def _knowledge(self) -> object:
        return self.job.taught.lessons, self.job.ships

    def _read(self, picture: Picture, waited: bool) -> None:
        homography = markers.locate(picture, self._printed)
        is_printed = homography is not None
        homography = homography if is_printed else self._followed(picture)
        # An arm can hide the board altogether.
        hidden = self._homography is not None if homography is None else self._has_hand(picture, homography, waited)
        if hidden and not waited:
            self._not_before = PATIENCE
            return
        self._read_by, self.settled = self._knowledge, True
        board = None if homography is None else self._board(picture, homography, is_printed)
        if board is None or homography is None:
            self._homography = self.outline = None
            self._tell(BoardLook())
        else:
            self._homography = homography
            self.outline = outline(self.job.cells, homography, self._printed.mat if is_printed else None)
            in_fractions = np.diag([1 / self._shape[1], 1 / self._shape[0], 1]) @ homography
            self._tell(BoardLook(board, False, is_printed, tuple(in_fractions.ravel().tolist())))
        self._glance = self._glance_at(picture)

    def _followed(self, picture: Picture) -> Homography | None:
        if self._follower:
            return self._follower.find(picture)
        with suppress(ValueError):
            return board_between(picture, self.job.cells, self.job.corners)
        return None

    def _board(self, picture: Picture, homography: Homography, is_printed: bool) -> SeenBoard | None:
        job = self.job
        ships = find_ships(picture, job.cells, homography, job.ships)
        board = self._reader.read(picture, job.cells, homography, crops=not is_printed)
        found = {pawn.pawn for pawn in board.pawns}
        board = replace(board, pawns=(*board.pawns, *(ship for ship in ships if ship.pawn not in found)))
        if is_printed:
            self._follower = None
        elif self._follower:
            self._follower.keep(picture, homography)
        elif job.fresh or sum(tile.sure for tile in board.tiles.values()) > _RECOGNISED * len(job.cells.centres):
            self._follower = Follower(picture, job.cells, homography)
        else:
            return None
        if self._follower:
            corners = project(homography, [job.cells.centres[cell] for cell in job.cells.anchors]) / self._shape[::-1]
            job.corners, job.fresh = tuple((x, y) for x, y in corners.tolist()), False
        return board

    def _has_hand(self, picture: Picture, homography: Homography, waited: bool) -> bool:
        """Whether something new reaches from beyond the edge to the cells; if not, this view is remembered."""
        pitch = 100 / (self._across + 2 * _BEYOND)
        now = flatten(picture, self.job.cells, homography, pitch, _BEYOND).picture
        hand = bool(self._handless) and all(_reaches_in(now, then, round(pitch * _BEYOND)) for then in self._handless)
        if waited or not hand:
            # What was waited out may leave again, so the view from before it is kept too.
            self._handless = [self._handless[0], now] if hand else [now]
        return hand

    def _glance_at(self, picture: Picture) -> Glance:
        """Only the board is watched once it is found, so that dice and people beside it do not hold it up."""
        if self._homography is None:
            return Glance(picture)
        pitch = 340 / (self._across + 2 * _RIM)
        return Glance(flatten(picture, self.job.cells, self._homography, pitch, _RIM).picture)

    def _tell(self, look: BoardLook) -> None:
        self.look = look
        self.job.tell(look)


def outline(cells: Cells, homography: Homography, mat: Mat | None) -> Array:
    """The edge of the cells or, since its markers look much like dice, of their printed mat."""
    if mat:
        rim = np.array(list(itertools.product(*zip(*mat.corners, strict=True))))
    else:
        rim = centres_of(cells)[:, None] + _RIM * np.array([(-1, -1), (1, -1), (1, 1), (-1, 1)])
    return cv2.convexHull(project(homography, rim).astype(np.float32))


def _reaches_in(now: Picture, then: Picture, rim: int) -> bool:
    change = np.log((now.astype(np.float32) + 12) / (then.astype(np.float32) + 12))
    change -= np.median(change.reshape(-1, 3), axis=0)
    # A shadow only dims, whereas an arm has a colour of its own.
    new = (np.ptp(change, axis=2) > 0.3) | (np.abs(change).min(axis=2) > 0.7)
    solid = cv2.morphologyEx(new.astype(np.uint8), cv2.MORPH_OPEN, np.ones((3, 3), np.uint8))
    _, patches = cv2.connectedComponents(cv2.dilate(solid, np.ones((5, 5), np.uint8)))
    at_the_edge = np.concatenate([patches[0], patches[-1], patches[:, 0], patches[:, -1]])
    return bool(np.intersect1d(at_the_edge, patches[rim:-rim, rim:-rim]).any())
