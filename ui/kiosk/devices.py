"""The camera, the buttons and the speaker, whose threads reach the kiosk's one thread through queued signals."""

from collections.abc import Callable, Collection, Mapping
from contextlib import ExitStack
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any

from PyQt6.QtCore import QObject, pyqtSignal

from companion.buttons import Button
from companion.devices import CameraRole, Region, Tray
from companion.settings import Wiring
from hardware.buttons import Buttons
from hardware.cameras.pool import CameraPool
from hardware.voice.speaker import Speaker
from hardware.watcher import CameraWatcher

if TYPE_CHECKING:
    from hardware.cameras import Camera

NO_CAMERA, SAME_CAMERA = "off", "same"


class Devices(QObject):
    pressed = pyqtSignal(object)
    tray_changed = pyqtSignal(object)
    thrown = pyqtSignal(object)
    previewed = pyqtSignal(object)
    sound_changed = pyqtSignal(object)
    posted = pyqtSignal(object)

    def __init__(self, cameras: CameraPool) -> None:
        super().__init__()
        self.cameras = cameras
        self.buttons: Buttons | None = None
        self.speaker: Speaker | None = None
        self.watcher: CameraWatcher | None = None
        self.source: str | Callable[[], Camera] = NO_CAMERA
        self.board_source = SAME_CAMERA
        self._board_watcher: CameraWatcher | None = None
        self._pins, self._sound, self._watching, self._watching_board = (ExitStack() for _ in range(4))

    def post(self, action: Callable[[], object]) -> None:
        """Have the kiosk's thread run an action as an input; any thread may call this."""
        self.posted.emit(action)

    def wire(self, wiring: Mapping[Button, Wiring], pins: Any) -> None:
        self._pins.close()
        self.buttons = None
        self.buttons = self._pins.enter_context(Buttons(wiring, pins, self.pressed.emit))

    def sound(self, voice: Path, output_name: str) -> None:
        self.speaker = self._sound.enter_context(Speaker(voice, lambda: self.sound_changed.emit(None), output_name))

    def watch_both(self, source: "str | Callable[[], Camera]", board_source: str, region: Region) -> None:
        """Open both cameras. Neither opens until both sources are known, so neither takes the other's device."""
        self._watching_board.close()
        self._set_source(CameraRole.BOARD, board_source)
        self.watch(source, region)
        self.watch_board(board_source)

    def watch(self, source: "str | Callable[[], Camera]", region: Region) -> None:
        """Open the dice camera."""
        self._watching.close()
        self.source, self.watcher = source, None
        self._set_source(CameraRole.DICE, source if isinstance(source, str) else NO_CAMERA)
        self.tray_changed.emit(Tray.NO_CAMERA)
        if source != NO_CAMERA:
            watcher = CameraWatcher(
                partial(self.cameras.open_camera, CameraRole.DICE) if isinstance(source, str) else source,
                region,
                on_state=self.tray_changed.emit,
                on_throw=self.thrown.emit,
                on_preview=self.previewed.emit,
                on_loss=self._on_camera_loss,
            )
            self.watcher = self._watching.enter_context(watcher)

    def watch_board(self, source: str) -> None:
        self._watching_board.close()
        if self.watcher:
            self.watcher.board = None
        self.board_source, self._board_watcher = source, None
        self._set_source(CameraRole.BOARD, source)
        if source not in (NO_CAMERA, SAME_CAMERA):
            open_camera = partial(self.cameras.open_camera, CameraRole.BOARD)
            watcher = CameraWatcher(open_camera, None, on_preview=self.previewed.emit, on_loss=self._on_camera_loss)
            self._board_watcher = self._watching_board.enter_context(watcher)

    def _set_source(self, role: CameraRole, source: str) -> None:
        self.cameras.sources = {**self.cameras.sources, role: source}

    def _on_camera_loss(self, _: Exception) -> None:
        """Repaint, since a screen may show the reason."""
        self.post(lambda: None)

    @property
    def board_watcher(self) -> CameraWatcher | None:
        return self.watcher if self.board_source == SAME_CAMERA else self._board_watcher

    def light(self, lit: Collection[Button]) -> None:
        if self.buttons:
            self.buttons.light(lit)

    def close(self) -> None:
        for held in self._watching, self._watching_board, self._sound, self._pins:
            held.close()
        self.buttons = self.watcher = self._board_watcher = self.speaker = None
