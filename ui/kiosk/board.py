"""The board camera: what it is told to look for, and where its looks go."""

import math
from functools import partial
from typing import TYPE_CHECKING

from companion.boards import BoardLook, Cells, Spot
from hardware.boards import OwnBoard
from hardware.vision.board.job import BoardJob
from ui.kiosk.part import Part
from ui.kiosk.screen import Screen, Watched

if TYPE_CHECKING:
    from ui.kiosk.kiosk import Kiosk

MOVED = 0.01
"""How far across the picture a corner must have gone to be worth saving again."""
FRESH = 15 * 60
"""Seconds for which tapped corners need no known tiles between them, so that they last until the game has begun."""


class BoardCamera(Part):
    def __init__(self, kiosk: "Kiosk") -> None:
        super().__init__(kiosk)
        self.look = BoardLook()
        self._job: BoardJob | None = None
        self._own: dict[str, OwnBoard] = {}
        self._tapped: tuple[Cells | None, float] = None, 0
        self._told: dict[Screen, BoardLook] = {}

    def own(self, game: str) -> OwnBoard:
        if game not in self._own:
            self._own[game] = OwnBoard(self.kiosk.home / "boards", game, self.kiosk.complain)
        return self._own[game]

    def locate(self, board: Watched, corners: tuple[Spot, ...]) -> None:
        """Look for the board between corners that the table has just tapped."""
        board.own.place(corners=corners)
        self._tapped = board.cells, self.kiosk.clock()
        self._begin(board)

    def follow(self) -> None:
        boards = {screen: board for screen in self.kiosk.screens if (board := screen.watched)}
        self._aim(next(reversed(boards.values()), None))
        told, self._told = self._told, dict.fromkeys(boards, self.look)
        for screen in boards:
            screen.follow_board(self.look, fresh=told.get(screen) is not self.look)

    def _aim(self, board: Watched | None) -> None:
        job, watcher = self._job, self.kiosk.devices.board_watcher
        if board is None or watcher is None:
            self._begin(None) if job else None
        elif job is None or job is not watcher.board or (job.taught, job.cells) != (board.own.tiles, board.cells):
            self._begin(board)
        else:
            job.ships = board.own.placing.ships
            if max(map(math.dist, job.corners, board.own.placing.corners), default=0) > MOVED:
                board.own.place(corners=job.corners)

    def _begin(self, board: Watched | None) -> None:
        def tell(look: BoardLook) -> None:
            self.kiosk.devices.post(partial(self._heard, job, look))

        job = None
        if board:
            own, (cells, when) = board.own, self._tapped
            fresh = cells == board.cells and self.kiosk.clock() - when < FRESH
            job = BoardJob(board.game, board.cells, tell, own.tiles, own.placing.ships, own.placing.corners, fresh)
        self._job, self.look = job, BoardLook()
        if watcher := self.kiosk.devices.board_watcher:
            watcher.board = job

    def _heard(self, job: BoardJob | None, look: BoardLook) -> None:
        if job is self._job:
            self.look = look
