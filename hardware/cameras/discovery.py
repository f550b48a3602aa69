"""Listing the USB cameras, without opening any."""

import sys
from contextlib import suppress
from pathlib import Path

from companion.devices import CameraDevice

V4L_LINKS = Path("/dev/v4l")
V4L_CLASS = Path("/sys/class/video4linux")
UNLISTED_CAMERA_COUNT = 3
"""How many camera numbers are offered off Linux, where OpenCV cannot list them."""


def list_usb_cameras() -> list[CameraDevice]:
    """Return the USB cameras by port, in the order of /dev/v4l/by-id. Identical ones share one link there."""
    if sys.platform != "linux":
        return [CameraDevice(f"usb:{number}") for number in range(UNLISTED_CAMERA_COUNT)]
    id_names = {link.resolve(): link.name for link in V4L_LINKS.glob("by-id/*-video-index0")}
    # The pattern leaves out a Pi's codecs, each camera's metadata node, and udev's second link, with -usbv2-.
    links = sorted(V4L_LINKS.glob("by-path/*-usb-*-video-index0"))
    cameras = []
    for link in sorted(links, key=lambda link: id_names.get(link.resolve(), "~")):
        with suppress(OSError):  # It has just been unplugged.
            model = (V4L_CLASS / link.resolve().name / "name").read_text(encoding="utf-8", errors="replace")
            cameras.append(CameraDevice(str(link), model.strip()))
    return cameras
