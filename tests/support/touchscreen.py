"""Real multi-touch events. PyQt6 does not wrap Qt's own test functions for them, so they are called through ctypes."""

import ctypes
from functools import cache
from pathlib import Path

from PyQt6 import sip
from PyQt6.QtCore import QLibraryInfo, QPoint
from PyQt6.QtGui import QInputDevice

SEQUENCE_SIZE_BYTES = 256
"""More than a QTest::QTouchEventSequence needs."""
_SEQUENCE = "_ZN5QTest19QTouchEventSequence"


@cache
def load_qt_gui():
    return ctypes.CDLL(str(Path(QLibraryInfo.path(QLibraryInfo.LibraryPath.LibrariesPath), "libQt6Gui.so.6")))


@cache
def create_device():
    create = load_qt_gui()._ZN5QTest17createTouchDeviceEN12QInputDevice10DeviceTypeE6QFlagsINS0_10CapabilityEE
    create.restype = ctypes.c_void_p
    return ctypes.c_void_p(create(QInputDevice.DeviceType.TouchScreen.value, QInputDevice.Capability.Position.value))


def get_address(qt_object):
    return ctypes.c_void_p(sip.unwrapinstance(qt_object))


class Touchscreen:
    """Each event reports every finger that is down, as a real screen does."""

    def __init__(self, widget):
        self.fingers, self._window = {}, widget.windowHandle()
        self._sequence = ctypes.create_string_buffer(SEQUENCE_SIZE_BYTES)
        self._call("C1EP7QWindowP15QPointingDeviceb", get_address(self._window), create_device(), False)

    def press(self, finger, point):
        self.fingers[finger] = point
        self._send("5press", finger)

    def move(self, finger, point):
        self.fingers[finger] = point
        self._send("4move", finger)

    def release(self, finger, point=None):
        if point not in (None, self.fingers[finger]):
            self.move(finger, point)
        self._send("7release", finger)
        del self.fingers[finger]

    def cancel(self):
        self._call("6cancelEb", False)
        self.fingers.clear()

    def _send(self, method, finger):
        for other in self.fingers.keys() - {finger}:
            self._call("10stationaryEi", other)
        point = QPoint(self.fingers[finger])
        self._call(f"{method}EiRK6QPointP7QWindow", finger, get_address(point), get_address(self._window))
        self._call("6commitEb", False)

    def _call(self, mangled_name, *arguments):
        getattr(load_qt_gui(), _SEQUENCE + mangled_name)(self._sequence, *arguments)
