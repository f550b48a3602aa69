"""A USB camera or a laptop's own, through OpenCV."""

import itertools
import queue
import sys
import threading
import time

import cv2

from hardware.cameras import SIZE, STALL, CameraLost, Frame

cv2.utils.logging.setLogLevel(cv2.utils.logging.LOG_LEVEL_SILENT)


def open_usb_camera(path: str) -> "UsbCamera":
    """Open a /dev path or, off Linux, "usb:N"."""
    if sys.platform == "linux":
        capture = cv2.VideoCapture(path, cv2.CAP_V4L2)
    else:
        capture = cv2.VideoCapture(int(path.removeprefix("usb:")), cv2.CAP_ANY)
    if not capture.isOpened():
        raise CameraLost("The USB camera does not answer.")
    return UsbCamera(capture)


class UsbCamera:
    """A thread takes every frame as it comes, so that none goes stale, and decodes only those that are asked for."""

    def __init__(self, capture: cv2.VideoCapture) -> None:
        capture.set(cv2.CAP_PROP_FOURCC, cv2.VideoWriter.fourcc(*"MJPG"))
        capture.set(cv2.CAP_PROP_FRAME_WIDTH, SIZE[0])
        capture.set(cv2.CAP_PROP_FRAME_HEIGHT, SIZE[1])
        self._frames: queue.SimpleQueue[Frame | None] = queue.SimpleQueue()
        self._wanted, self._closed = threading.Event(), threading.Event()
        self._thread = threading.Thread(target=self._take, args=(capture,), name="usb camera", daemon=True)
        self._thread.start()

    def read(self, pause: float = 0) -> Frame:
        time.sleep(pause)
        self._wanted.set()
        try:
            frame = self._frames.get(timeout=STALL)
        except queue.Empty:
            frame = None
        if frame is None:
            raise CameraLost("The USB camera has stalled or been unplugged.")
        return frame

    def close(self) -> None:
        self._closed.set()
        self._thread.join(0.3)  # A stalled camera holds the thread for longer, and is released when it lets go.

    def _take(self, capture: cv2.VideoCapture) -> None:
        try:
            for number in itertools.count():
                if self._closed.is_set() or not capture.grab():
                    return
                if self._wanted.is_set():
                    decoded, picture = capture.retrieve()
                    if decoded:
                        self._wanted.clear()
                        self._frames.put(Frame(picture, time.monotonic(), number))
        except cv2.error:
            return
        finally:
            capture.release()
            self._frames.put(None)
