"""Watching the dice tray and the board on a thread of its own. Importing this module loads no heavy library."""

import logging
import threading
from collections.abc import Callable
from contextlib import closing
from typing import TYPE_CHECKING, Self

from companion.boards import BoardLook
from companion.devices import Preview, Region, Throw, Tray
from hardware.cameras import Camera, CameraFaultError, CameraLost, Frame, VideoEnded
from hardware.vision.board.job import BoardJob
from hardware.vision.taught import TaughtSet

if TYPE_CHECKING:
    from hardware.vision.reader import DiceReader


RETRY = 2.0
"""Seconds between looks for a camera."""
PREVIEW_PAUSE = 1 / 16

log = logging.getLogger(__name__)


class CameraWatcher:
    """Reports the tray's state, each throw and the board, on its own thread, through any loss of the camera.

    Its attributes may be set from any thread at any time. With no `region` it reads no dice, and with no `board` no
    board. With `taught` None it reads pips and `stickers`; with an empty set it reports every top face as unsure.
    A throw is reported before the state READ that follows from it.
    """

    def __init__(
        self,
        open_camera: Callable[[], Camera],
        region: Region | None,
        *,
        on_state: Callable[[Tray], None] | None = None,
        on_throw: Callable[[Throw], None] | None = None,
        on_preview: Callable[[Preview], None] | None = None,
        on_loss: Callable[[CameraLost], None] | None = None,
    ) -> None:
        self.region = region
        self.previewing = False
        self.taught: TaughtSet | None = None
        self.stickers: TaughtSet | None = None
        self.board: BoardJob | None = None
        self.latest: Frame | None = None
        self.loss: CameraLost | None = None
        """Why there is no picture. `on_loss` is called when its message changes."""
        self._open, self._on_loss = open_camera, on_loss
        self._on_state, self._on_throw, self._on_preview = on_state, on_throw, on_preview
        self._state = Tray.NO_CAMERA
        self._reader: DiceReader | None = None
        self._closed = threading.Event()
        self._thread = threading.Thread(target=self._run, name="camera", daemon=True)

    def __enter__(self) -> Self:
        self.start()
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def start(self) -> None:
        self._thread.start()

    def close(self) -> None:
        """Stop; no callback begins after this. It does not wait for a stalled camera."""
        self._closed.set()
        if self._thread.is_alive() and threading.current_thread() is not self._thread:
            self._thread.join(1)

    def _run(self) -> None:
        last_fault = None
        while not self._closed.is_set():
            try:
                with closing(self._open()) as camera:
                    self._watch(camera)
            except VideoEnded as reason:
                self._lost(reason)
                return
            except CameraLost as reason:
                self._lost(reason)
            except Exception as fault:
                if repr(fault) != last_fault:
                    log.exception("Watching the camera failed, and will be tried again")
                last_fault = repr(fault)
                self._lost(CameraFaultError("Reading the camera failed. The details are in companion.log."))
            self._closed.wait(RETRY)

    def _watch(self, camera: Camera) -> None:
        from hardware.vision.board.watching import BUSY_PAUSE, BoardWatch
        from hardware.vision.exposure import ExposureController
        from hardware.vision.reader import DiceReader
        from hardware.vision.watching import IDLE_PAUSE, Watch, preview

        tray: Watch | None = None
        board: BoardWatch | None = None
        pause, previewed = 0.0, -PREVIEW_PAUSE
        exposure = ExposureController()
        while not self._closed.is_set():
            self.latest = frame = camera.read(0 if self.previewing else pause)
            self.loss = None
            if tray and tray.state is Tray.ROLLING and exposure.correct_clipping(frame, tray.dice(1)):
                continue
            region, job, pause = self.region, self.board, IDLE_PAUSE
            if job is not (board and board.job):
                board = BoardWatch(job) if job else None
            if board:
                board.see(frame)
                pause = pause if board.settled else BUSY_PAUSE
            if region != (tray and tray.region):
                self._reader = self._reader or DiceReader()
                tray = Watch(self._reader, region) if region else None
            if tray:
                tray.read_by(self.taught, self.stickers)
                # Until the tray is marked, dice count anywhere but on the board, whose tiles can look like them.
                tray.out_of_bounds = board.outline if board and region == Region() else None
                if throw := tray.see(frame):
                    self._tell(self._on_throw, throw)
                pause = min(pause, tray.pause)
            self._set_state(tray.state if tray else Tray.READY)
            if frame.exposure and self._state is not Tray.ROLLING:
                exposure.update(
                    frame, region or Region(), tray.dice(1) if tray else (), board.outline if board else None
                )
            if self.previewing and frame.time - previewed >= PREVIEW_PAUSE:
                previewed = frame.time
                self._tell(self._on_preview, preview(frame, tray))

    def _lost(self, reason: CameraLost) -> None:
        previous, self.loss = self.loss, reason.with_traceback(None)
        if self.latest and (job := self.board):
            self._tell(job.tell, BoardLook())
        self.latest = None
        self._set_state(Tray.NO_CAMERA)
        if str(previous) != str(reason):
            self._tell(self._on_loss, reason)

    def _set_state(self, state: Tray) -> None:
        if state is not self._state:
            self._state = state
            self._tell(self._on_state, state)

    def _tell[T](self, listener: Callable[[T], None] | None, news: T) -> None:
        try:
            if listener and not self._closed.is_set():
                listener(news)
        except Exception:
            log.exception("A listener to the camera failed")
