"""Fakes of cv2.VideoCapture and of the links that udev makes for USB cameras."""

import queue
import sys
import threading
import time
from pathlib import Path

import cv2
import numpy as np

from hardware.cameras import discovery


class Webcam:
    """Like V4L2, it hands over queued frames oldest first."""

    def __init__(self):
        self.exposed, self.settings, self.released = queue.Queue(), {}, threading.Event()
        self.decoded, self.live, self.grabbed = 0, None, None

    def isOpened(self):
        return self.live is not False

    def set(self, propId, value):
        self.settings[propId] = value
        return True

    def grab(self):
        if self.grabbed is not None and self.live is None:
            self.exposed.task_done()
        if self.live is None:
            self.grabbed = self.exposed.get()
        else:
            time.sleep(0.002)
            self.grabbed = self.live
        return self.grabbed is not False

    def retrieve(self):
        self.decoded += 1
        return True, np.full((72, 128, 3), self.grabbed, np.uint8)

    def release(self):
        self.released.set()

    def stream(self, shade):
        self.live = shade
        self.exposed.put(shade)


class UsbBus:
    """Nodes are numbered in the order of plugging in, and cameras of one model share one by-id link."""

    def __init__(self, root, monkeypatch):
        self.root, self.webcams = root, {}
        monkeypatch.setattr(discovery, "V4L_LINKS", root / "v4l")
        monkeypatch.setattr(discovery, "V4L_CLASS", root / "class")
        monkeypatch.setattr(sys, "platform", "linux")
        monkeypatch.setitem(sys.modules, "picamera2", None)
        monkeypatch.setattr(cv2, "VideoCapture", self._open)
        self._link("by-path/platform-1000800000.codec-video-index0", "video19", "codec")

    def plug(self, model, port=1, shade=None):
        number = next(number for number in range(0, 18, 2) if f"video{number}" not in self.webcams)
        for index in (0, 1):
            node, suffix = f"video{number + index}", f"-video-index{index}"
            self._link(f"by-id/usb-{model}{suffix}", node, model)
            for bus in ("usb", "usbv2"):
                self._link(f"by-path/platform-xhci-hcd.0-{bus}-0:{port}:1.0{suffix}", node, model)
        self.webcams[f"video{number}"] = webcam = Webcam()
        if shade is not None:
            webcam.stream(shade)
        return webcam

    def unplug(self, webcam):
        number = next(int(node.removeprefix("video")) for node, other in self.webcams.items() if other is webcam)
        for link in list(self.root.glob("v4l/*/*")):
            if link.readlink().name in (f"video{number}", f"video{number + 1}"):
                link.unlink()
        self.webcams.pop(f"video{number}").stream(False)

    def unplug_all(self):
        for webcam in list(self.webcams.values()):
            self.unplug(webcam)

    def _link(self, name, node, model):
        link = self.root / "v4l" / name
        for directory in (link.parent, self.root / "class" / node):
            directory.mkdir(parents=True, exist_ok=True)
        (self.root / "class" / node / "name").write_text(f"{model}\n")
        link.unlink(missing_ok=True)
        link.symlink_to(self.root / node)

    def _open(self, filename, apiPreference):
        assert apiPreference == cv2.CAP_V4L2
        absent = Webcam()
        absent.stream(False)
        return self.webcams.get(Path(filename).resolve().name, absent)
