"""Which attached camera each role may open, so that tray and board never swap. It opens and reads nothing."""

import re
from collections.abc import Mapping, Sequence
from pathlib import Path

from companion.devices import CameraBinding, CameraDevice, CameraRole

PI_CAMERA = CameraDevice("pi", "Pi camera")
ANY_SOURCES = ("auto", "usb")
"""The sources that name no particular camera."""

_LIVE_SOURCE = re.compile(r"auto|pi|usb(:\d+)?|/dev/(?!shm/).+")


def is_live_source(source: str) -> bool:
    return bool(_LIVE_SOURCE.fullmatch(source))


def assign_cameras(
    sources: Mapping[CameraRole, str], bindings: Mapping[CameraRole, CameraBinding], attached: Sequence[CameraDevice]
) -> dict[CameraRole, list[CameraDevice]]:
    """Return the devices that each role with a live source may try, best first. No role is offered another's.

    A role keeps the device in its binding, and follows it to another port if its model identifies it.
    """
    sources = {role: sources[role] for role in CameraRole if is_live_source(sources.get(role, ""))}
    bound = {role: binding.device for role, binding in bindings.items() if sources.get(role) == binding.source}
    assigned: dict[CameraRole, CameraDevice] = {}

    def list_free() -> list[CameraDevice]:
        return [device for device in attached if device not in assigned.values()]

    def list_lost_models() -> list[str]:
        return [device.model for role, device in bound.items() if role not in assigned]

    for role, source in sources.items():
        if source not in ANY_SOURCES:
            device = bound[role] if role in bound else _find_named_device(source, attached)
            is_unlisted = device is not None and device.path.startswith("/dev/") and not device.model
            if device and (device in attached or is_unlisted) and device not in assigned.values():
                assigned[role] = device
    for role, source in sources.items():
        if source == "auto" and PI_CAMERA in list_free():
            assigned[role] = PI_CAMERA
        elif source in ANY_SOURCES and bound.get(role) in list_free():
            assigned[role] = bound[role]
    for role, device in bound.items():
        same_model = [other for other in list_free() if other.model == device.model]
        if role not in assigned and len(same_model) == 1 and list_lost_models().count(device.model) == 1:
            assigned[role] = same_model[0]

    candidates = {role: [assigned[role]] if role in assigned else [] for role in sources}
    for role, source in sources.items():
        if source in ANY_SOURCES and role not in assigned:
            # A camera of a lost one's model may be either role's.
            usable = [device for device in list_free() if device != PI_CAMERA]
            candidates[role] = [device for device in usable if device.model not in list_lost_models()]
            if candidates[role]:
                assigned[role] = candidates[role][0]
    return {
        role: [device for device in devices if device == assigned[role] or device not in assigned.values()]
        for role, devices in candidates.items()
    }


def _find_named_device(source: str, attached: Sequence[CameraDevice]) -> CameraDevice | None:
    if source == PI_CAMERA.path:
        return PI_CAMERA
    usb_cameras = [device for device in attached if device != PI_CAMERA]
    if source.startswith("usb:"):
        index = int(source.removeprefix("usb:"))
        return usb_cameras[index] if index < len(usb_cameras) else None
    node = Path(source).resolve()
    return next((device for device in usb_cameras if Path(device.path).resolve() == node), CameraDevice(source))
