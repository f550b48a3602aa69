"""The one Qt widget: it scales and paints the kiosk, and passes on touches, keys and the devices' signals."""

import logging
from collections.abc import Callable
from functools import partial

from PyQt6.QtCore import QEvent, QPointF, Qt, QTimer
from PyQt6.QtGui import (
    QCloseEvent,
    QEventPoint,
    QInputDevice,
    QKeyEvent,
    QMouseEvent,
    QPainter,
    QPaintEvent,
    QPixmapCache,
    QResizeEvent,
    QTouchEvent,
)
from PyQt6.QtWidgets import QWidget

from companion.buttons import Button, Control, Press
from companion.devices import Preview
from ui.kiosk.box import Box, Point
from ui.kiosk.canvas import Canvas, Fitted
from ui.kiosk.controls import MOUSE
from ui.kiosk.kiosk import Kiosk
from ui.kiosk.screens.dialogs import Message

WIDTH, HEIGHT = 800, 480
FRAME_MS, COUNTDOWN_MS = 16, 100
SCREENFULS = 6
"""How much drawn art is kept for reuse."""

Key = Qt.Key
KEYS: dict[int, Button] = {
    **dict.fromkeys([Key.Key_Return, Key.Key_Enter, Key.Key_Space], Control.CONFIRM),
    **dict.fromkeys([Key.Key_Tab, Key.Key_Right, Key.Key_Down], Control.NEXT),
    **dict.fromkeys([Key.Key_U, Key.Key_Backspace, Key.Key_Escape], Control.UNDO),
    Key.Key_P: Control.PEEK,
    **{ord(key): colour for colour, key in enumerate("1234567890-=")},
}


def _is_from_touchscreen(event: QTouchEvent) -> bool:
    """A laptop's touchpad also sends touch events, which move the pointer and press nothing."""
    return event.deviceType() == QInputDevice.DeviceType.TouchScreen


class Window(QWidget):
    def __init__(self, kiosk: Kiosk) -> None:
        super().__init__()
        self.kiosk = kiosk
        self.texts: dict[str, Fitted] = {}
        self._frames = QTimer(self)
        self._frames.timeout.connect(self.tick)
        self._lifted: tuple[int, int] | None = None
        self._key_timer = QTimer(self)
        self._key_timer.setSingleShot(True)
        self._key_timer.setInterval(FRAME_MS)
        self._key_timer.timeout.connect(self._lift_key)
        self.setWindowTitle("Table Companion")
        self.setMinimumSize(WIDTH // 2, HEIGHT // 2)
        self.setAttribute(Qt.WidgetAttribute.WA_OpaquePaintEvent)
        self.setAttribute(Qt.WidgetAttribute.WA_AcceptTouchEvents)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        kiosk.quit = self.close
        for signal, take in (
            (kiosk.devices.pressed, kiosk.press),
            (kiosk.devices.tray_changed, kiosk.see),
            (kiosk.devices.thrown, kiosk.thrown),
            (kiosk.devices.sound_changed, lambda _: None),
            (kiosk.devices.posted, lambda action: action()),
            (kiosk.devices.previewed, self._keep_preview),
        ):
            signal.connect(partial(self._from_device, take), Qt.ConnectionType.QueuedConnection)

    @property
    def scale(self) -> float:
        return min(self.width() / WIDTH, self.height() / HEIGHT)

    def give(self, action: Callable[[], object]) -> None:
        """Run an input and paint at once, so that the next input meets what is really on the screen."""
        self.kiosk.handle(action)
        self.repaint()

    def tick(self) -> None:
        self.give(self.kiosk.tick)

    def paintEvent(self, event: QPaintEvent | None) -> None:
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.scale(self.scale, self.scale)
            canvas = Canvas(
                painter, Box(0, 0, self.width() / self.scale, self.height() / self.scale), self.kiosk.controls
            )
            try:
                self.kiosk.draw(canvas)
            except Exception:
                logging.getLogger(__name__).exception("A screen could not be drawn")
                QTimer.singleShot(0, lambda: self.give(self._give_up_screen))
        self.texts = canvas.texts
        # A countdown alone needs few frames, and can run for minutes.
        interval = (
            FRAME_MS if canvas.moving or self.kiosk.controls.busy else COUNTDOWN_MS if self.kiosk.counting else None
        )
        if interval is None:
            self._frames.stop()
        elif not self._frames.isActive() or self._frames.interval() != interval:
            self._frames.start(interval)

    def resizeEvent(self, event: QResizeEvent | None) -> None:
        pixels = self.width() * self.height() * self.devicePixelRatioF() ** 2
        QPixmapCache.setCacheLimit(round(SCREENFULS * 4 * pixels / 1024))

    def event(self, event: QEvent | None) -> bool:
        if not (isinstance(event, QTouchEvent) and _is_from_touchscreen(event)):
            return super().event(event)
        controls, states = self.kiosk.controls, QEventPoint.State
        handlers = {states.Pressed: controls.touch, states.Updated: controls.slide, states.Released: controls.lift}
        if event.type() == QEvent.Type.TouchCancel:
            self.give(self.kiosk.let_go)
        for point in event.points():
            # A resting finger trembles, and that needs no frame.
            if point.state() in handlers and (point.state() != states.Updated or point.id() in controls.grips):
                self._on_contact(handlers[point.state()], point.position(), point.id())
        event.accept()
        return True

    def mousePressEvent(self, event: QMouseEvent | None) -> None:
        if event and event.button() == Qt.MouseButton.LeftButton:
            self._on_contact(self.kiosk.controls.touch, event.position(), MOUSE)

    def mouseMoveEvent(self, event: QMouseEvent | None) -> None:
        if event:
            self._on_contact(self.kiosk.controls.slide, event.position(), MOUSE)

    def mouseReleaseEvent(self, event: QMouseEvent | None) -> None:
        if event and event.button() == Qt.MouseButton.LeftButton:
            self._on_contact(self.kiosk.controls.lift, event.position(), MOUSE)

    def keyPressEvent(self, event: QKeyEvent | None) -> None:
        if event and not event.isAutoRepeat():
            if self._lifted == (event.key(), event.timestamp()) and event.timestamp():
                self._lifted = None
                return
            self._lift_key()
            self.give(partial(self._key_down, event.key(), event.text()))

    def keyReleaseEvent(self, event: QKeyEvent | None) -> None:
        if event and not event.isAutoRepeat() and event.key() in KEYS:
            # Some X servers repeat a held key as an unmarked release and press, so a release waits a moment.
            self._lift_key()
            self._lifted = event.key(), event.timestamp()
            self._key_timer.start() if event.timestamp() else self._lift_key()

    def focusNextPrevChild(self, next: bool) -> bool:
        # Leaves Tab to be a key like any other.
        return False

    def changeEvent(self, event: QEvent | None) -> None:
        if event and event.type() == QEvent.Type.ActivationChange and not self.isActiveWindow():
            self.give(self.kiosk.let_go)

    def closeEvent(self, event: QCloseEvent | None) -> None:
        self._frames.stop()
        # The game goes first, since a demo gives the cameras back as it ends.
        if self.kiosk.playing:
            self.kiosk.close(self.kiosk.playing)
        self.kiosk.devices.close()
        for part in self.kiosk.parts:
            part.close()

    def _on_contact(self, handler: Callable[[Point, int], None], position: QPointF, contact: int) -> None:
        self.give(partial(handler, (position.x() / self.scale, position.y() / self.scale), contact))

    def _lift_key(self) -> None:
        lifted, self._lifted = self._lifted, None
        if lifted:
            self.give(partial(self.kiosk.press, Press(KEYS[lifted[0]], down=False)))

    def _key_down(self, key: int, text: str) -> None:
        if text and self.kiosk.top.typed(text):
            return
        if key in KEYS:
            self.kiosk.press(Press(KEYS[key]))
        elif key in (Key.Key_Left, Key.Key_Up, Key.Key_Backtab):
            self.kiosk.controls.step(-1)
        elif key == Key.Key_F11:
            self.setWindowState(self.windowState() ^ Qt.WindowState.WindowFullScreen)

    def _from_device(self, take: Callable[..., None], value: object) -> None:
        self.give(partial(take, value))

    def _keep_preview(self, preview: Preview) -> None:
        self.kiosk.preview = preview

    def _give_up_screen(self) -> None:
        if not isinstance(self.kiosk.top, Message):
            self.kiosk.go_home()
            self.kiosk.open(
                Message(self.kiosk, "That screen could not be drawn. The game is saved; see companion.log.")
            )
