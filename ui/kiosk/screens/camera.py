"""The camera's live picture, on which the dice tray is marked."""

from typing import TYPE_CHECKING

from PyQt6.QtCore import QRectF

from companion.devices import CameraRole, Preview, Region
from ui.kiosk.box import Box, Point
from ui.kiosk.canvas import Canvas
from ui.kiosk.controls import Target
from ui.kiosk.look import colour
from ui.kiosk.screen import Screen
from ui.kiosk.screens.board_camera import show_board_camera
from ui.kiosk.widgets.buttons import button
from ui.kiosk.widgets.camera_picker import draw_camera_picker
from ui.kiosk.widgets.tray import tray_status

if TYPE_CHECKING:
    from ui.kiosk.kiosk import Kiosk

SMALLEST_TRAY = 0.1


class CameraScreen(Screen):
    reads_dice = True

    def __init__(self, kiosk: "Kiosk") -> None:
        super().__init__(kiosk)
        self.region = kiosk.preferences.tray
        self.kiosk.show_preview(self.kiosk.devices.watcher)

    def left(self) -> None:
        self.kiosk.show_preview(None)

    def draw(self, canvas: Canvas) -> None:
        end, body = self.page(canvas, "Dice camera")
        button(canvas, end, "Done", self.close, primary=True)
        bar, body = body.cut_bottom(52, 10)
        side, stage = body.cut_right(200, 12)
        box = draw_camera_picker(canvas, stage, bar, self.kiosk, CameraRole.DICE)
        if box and (preview := self.kiosk.preview):
            self._overlay(canvas, box, preview)
        status, side = side.cut_top(40, 8)
        tray_status(canvas, status, self.kiosk.tray.value)
        board, side = side.cut_bottom(52, 6)
        button(canvas, board, "The board", self._to_the_board, "grid")
        whole, side = side.cut_bottom(52, 8)
        canvas.text(
            side, "Drag a box round the dice tray. Only dice inside it count.\n\nThrow one to try it.", 17, align="top"
        )
        button(canvas, whole, "Whole picture", self._whole, "fullscreen")

    def _overlay(self, canvas: Canvas, box: Box, preview: Preview) -> None:
        zoom = box.w / preview.width
        canvas.offer(Target("Tray", box, self._keep, dragged=lambda start, end: self._drag(box, start, end)))
        (left, top), (right, bottom) = (
            box.at(self.region.left, self.region.top),
            box.at(self.region.right, self.region.bottom),
        )
        for outside in (
            box.cut_top(top - box.y)[0],
            box.cut_bottom(box.bottom - bottom)[0],
            Box(box.x, top, left - box.x, bottom - top),
            Box(right, top, box.right - right, bottom - top),
        ):
            canvas.painter.fillRect(QRectF(*outside), colour("#000000", 0.6))
        canvas.panel(Box(left, top, right - left, bottom - top), None, canvas.palette.gold, 3, 3)
        for die in preview.dice:
            ink = canvas.palette.good if die.sure else canvas.palette.warning
            ring = Box.around((box.x + die.x * zoom, box.y + die.y * zoom), die.size * zoom * 1.6)
            canvas.oval(ring, None, ink, 2.5)
            tag = Box.around(ring.at(0.9, 0.1), 26)
            canvas.oval(tag, ink)
            canvas.text(tag, die.face if die.sure else "?", 17, canvas.palette.night, "bold", "centre")

    def _drag(self, box: Box, start: Point, end: Point) -> None:
        left, right = sorted(min(1.0, max(0.0, (x - box.x) / box.w)) for x, _ in (start, end))
        top, bottom = sorted(min(1.0, max(0.0, (y - box.y) / box.h)) for _, y in (start, end))
        if min(right - left, bottom - top) >= SMALLEST_TRAY:
            self.region = Region(left, top, right, bottom)

    def _whole(self) -> None:
        self.region = Region()
        self._keep()

    def _keep(self) -> None:
        self.kiosk.remember(tray=self.region)
        if watcher := self.kiosk.devices.watcher:
            watcher.region = self.region

    def _to_the_board(self) -> None:
        self.close()
        show_board_camera(self.kiosk)
