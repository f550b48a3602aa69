"""A camera's live picture, above the row of cameras that can take its role."""

from functools import partial
from typing import TYPE_CHECKING

from companion.devices import CameraRole
from ui.kiosk.box import Box
from ui.kiosk.camera_choice import choose_camera, get_choice, list_choices
from ui.kiosk.canvas import Canvas
from ui.kiosk.widgets.buttons import choices
from ui.kiosk.widgets.viewfinder import viewfinder

if TYPE_CHECKING:
    from ui.kiosk.kiosk import Kiosk

_NAMES = {CameraRole.DICE: "Camera", CameraRole.BOARD: "Board camera"}
_FALLBACKS = {
    CameraRole.DICE: "Without a camera, tap the faces you roll.",
    CameraRole.BOARD: "Without a camera, tap each move on the screen.",
}


def draw_camera_picker(canvas: Canvas, stage: Box, bar: Box, kiosk: "Kiosk", role: CameraRole) -> Box | None:
    """Draw the picture, or why there is none, in `stage` and the choices in `bar`. Return the picture's box."""
    on_choose = partial(choose_camera, kiosk, role)
    choices(canvas, bar, _NAMES[role], list_choices(kiosk, role), get_choice(kiosk, role), on_choose)
    watcher = kiosk.devices.watcher if role is CameraRole.DICE else kiosk.devices.board_watcher
    loss = watcher.loss if watcher else "No picture. Pick a camera below."
    placeholder = f"{loss}\n\n{_FALLBACKS[role]}" if loss else "Opening the camera…"
    return viewfinder(canvas, stage, None if loss else kiosk.preview, placeholder)
