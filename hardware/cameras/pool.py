"""Opening the camera of each role. Importing this module loads no heavy library."""

import logging
import threading
from collections.abc import Callable, Mapping
from pathlib import Path

from companion.devices import CameraBinding, CameraDevice, CameraRole
from hardware.cameras import Camera, CameraFaultError, CameraLost
from hardware.cameras.assignment import ANY_SOURCES, PI_CAMERA, assign_cameras, is_live_source
from hardware.cameras.discovery import list_usb_cameras
from hardware.cameras.pi import PiCamera, find_ribbon_camera
from hardware.cameras.watchdog import Watchdog

log = logging.getLogger(__name__)


class CameraPool:
    """Opens a camera for each role, and binds the role to that device.

    `sources` has "auto", "pi", "usb", "usb:N", a /dev path or a video file for each role that has a camera. It and
    `bindings` are only ever replaced whole, so any thread may read them. `on_bind` is called on the opening thread.
    """

    def __init__(
        self,
        mains_hz: int = 50,
        bindings: Mapping[CameraRole, CameraBinding] | None = None,
        on_bind: Callable[[CameraRole, CameraBinding], object] = lambda role, binding: None,
    ) -> None:
        self.sources: Mapping[CameraRole, str] = {}
        self.bindings = bindings or {}
        self.pi_fault: CameraFaultError | None = None
        """Why the Pi camera cannot be used, even if a USB camera has taken its role."""
        self._mains_hz, self._on_bind = mains_hz, on_bind
        self._ribbon_number: int | None = None
        self._open_lock = threading.Lock()

    def get_device(self, role: CameraRole) -> CameraDevice | None:
        """Return the device that `role` last opened for its present source."""
        binding = self.bindings.get(role)
        return binding.device if binding and binding.source == self.sources.get(role) else None

    def unbind(self, role: CameraRole) -> None:
        self.bindings = {other: binding for other, binding in self.bindings.items() if other is not role}

    def open_camera(self, role: CameraRole) -> Camera:
        """Open the camera of `role`. Raise CameraLost with the reason, or BadFile for an unreadable video."""
        source = self.sources[role]
        if not is_live_source(source):
            return _open_video(source)
        with self._open_lock:
            sources = {**self.sources, role: source}
            if self._ribbon_number is None and {"auto", "pi"} & set(sources.values()):
                try:
                    self._ribbon_number, self.pi_fault = find_ribbon_camera(), None
                except CameraFaultError as fault:
                    self._record_fault(fault)
            attached = list_usb_cameras() if self._ribbon_number is None else [PI_CAMERA, *list_usb_cameras()]
            loss = self._explain_absence(source, attached)
            for device in assign_cameras(sources, self.bindings, attached)[role]:
                try:
                    camera = self._open_device(device)
                except CameraLost as error:
                    loss = error
                else:
                    self._bind(role, CameraBinding(source, device))
                    return Watchdog(camera)
            raise loss.with_traceback(None)

    def _open_device(self, device: CameraDevice) -> Camera:
        if device != PI_CAMERA or self._ribbon_number is None:
            from hardware.cameras.usb import open_usb_camera

            return open_usb_camera(device.path)
        try:
            camera = PiCamera(self._ribbon_number, self._mains_hz)
        except CameraFaultError as fault:
            self._record_fault(fault)
            raise
        self.pi_fault = None
        return camera

    def _explain_absence(self, source: str, attached: list[CameraDevice]) -> CameraLost:
        if source in ("auto", "pi") and self.pi_fault:
            return self.pi_fault
        if source == "pi":
            return CameraLost("No Pi camera is found. Switch off, and seat both ends of the ribbon cable.")
        if source not in ANY_SOURCES or attached:
            return CameraLost("The camera that was in use is not found. Plug it into the same port, or choose another.")
        return CameraLost("No camera is found. Plug in a USB camera, or switch off and seat the ribbon cable.")

    def _record_fault(self, fault: CameraFaultError) -> None:
        if str(fault) != str(self.pi_fault):
            log.error("The Pi camera cannot be used", exc_info=fault)
        self.pi_fault = fault

    def _bind(self, role: CameraRole, binding: CameraBinding) -> None:
        if self.bindings.get(role) != binding:
            self.bindings = {**self.bindings, role: binding}
            self._on_bind(role, binding)


def check_source(source: str) -> None:
    """Raise BadFile for a video that cannot be played. A live camera may be absent, since it can come later."""
    if not is_live_source(source):
        _open_video(source).close()


def _open_video(source: str) -> Camera:
    from hardware.cameras.video import VideoFile

    return VideoFile(Path(source))
