"""The cameras that the screens offer, and remembering which one each role has."""

from typing import TYPE_CHECKING

from companion.devices import CameraBinding, CameraDevice, CameraRole
from hardware import pi
from hardware.cameras.assignment import ANY_SOURCES, PI_CAMERA
from hardware.cameras.discovery import list_usb_cameras
from ui.kiosk.devices import NO_CAMERA, SAME_CAMERA

if TYPE_CHECKING:
    from ui.kiosk.kiosk import Kiosk


def list_choices(kiosk: "Kiosk", role: CameraRole) -> dict[str, str]:
    """Return the label of each source that `role` can be given."""
    usb_cameras = enumerate(list_usb_cameras(), 1)
    labels = {PI_CAMERA.path: PI_CAMERA.model} if pi.is_pi() else {}
    labels |= {camera.path: f"USB camera {number}" for number, camera in usb_cameras}
    if role is CameraRole.DICE:
        return {"auto": "Any camera", **labels, NO_CAMERA: "No camera"}
    labels.pop(_get_path(kiosk.devices.cameras.get_device(CameraRole.DICE)), None)
    return {SAME_CAMERA: "The dice camera", **labels, NO_CAMERA: "Do not read it"}


def get_choice(kiosk: "Kiosk", role: CameraRole) -> str:
    """Return the key in `list_choices` that stands for the present source of `role`."""
    source = kiosk.devices.cameras.sources.get(role, "")
    return source if source == "auto" else _get_path(kiosk.devices.cameras.get_device(role)) or source


def choose_camera(kiosk: "Kiosk", role: CameraRole, source: str) -> None:
    """Give `source` to `role`, and show its picture. If the dice take the board's camera, the two roles swap."""
    devices = kiosk.devices
    previous = _get_path(devices.cameras.get_device(role)) or get_choice(kiosk, role)
    # What is at that port now is what was chosen, whichever model was there before.
    devices.cameras.unbind(role)
    if role is CameraRole.BOARD:
        kiosk.remember(board_camera=source)
        devices.watch_board(source)
    elif source not in (*ANY_SOURCES, NO_CAMERA) and source == get_choice(kiosk, CameraRole.BOARD):
        board_source = SAME_CAMERA if previous in (*ANY_SOURCES, NO_CAMERA, "") else previous
        kiosk.remember(camera=source, board_camera=board_source)
        devices.watch_both(source, board_source, kiosk.preferences.tray)
    else:
        kiosk.remember(camera=source)
        devices.watch(source, kiosk.preferences.tray)
    kiosk.show_preview(devices.watcher if role is CameraRole.DICE else devices.board_watcher)


def save_binding(kiosk: "Kiosk", role: CameraRole, binding: CameraBinding) -> None:
    """Remember the device of `role`, unless its source came from the command line for this run only."""
    preferences = kiosk.preferences
    if binding.source == (preferences.camera if role is CameraRole.DICE else preferences.board_camera):
        kiosk.remember(camera_bindings={**preferences.camera_bindings, role: binding})


def _get_path(device: CameraDevice | None) -> str:
    return device.path if device else ""
