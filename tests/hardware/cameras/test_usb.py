import subprocess
import sys

import cv2
import numpy as np
import pytest

from hardware.cameras import CameraLost, Frame, usb
from hardware.cameras.watchdog import FROZEN, Watchdog
from tests.support.webcams import Webcam


def test_frames_that_queued_up_are_neither_decoded_nor_taken_for_the_present(usb_bus, open_camera):
    webcam = usb_bus.plug("Acme_Cam")
    camera = open_camera("auto")
    for old in (1, 2, 3, 4):
        webcam.exposed.put(old)
    webcam.exposed.join()
    webcam.stream(9)
    assert camera.read().picture[0, 0, 0] == 9
    assert webcam.decoded == 1
    assert webcam.settings[cv2.CAP_PROP_FOURCC] == cv2.VideoWriter.fourcc(*"MJPG")
    camera.close()
    assert webcam.released.wait(20)


def test_an_unplugged_camera_is_released_and_found_again_under_another_name(usb_bus, open_camera):
    first = usb_bus.plug("Acme_Cam")
    camera = open_camera("usb")
    first.stream(False)
    with pytest.raises(CameraLost):
        camera.read()
    assert first.released.is_set()
    usb_bus.unplug(first)
    with pytest.raises(CameraLost):
        open_camera("usb")
    usb_bus.plug("Other_Cam").stream(7)
    assert open_camera("usb").read().picture[0, 0, 0] == 7


def test_cameras_are_numbered_from_0(usb_bus, open_camera):
    usb_bus.plug("B", 1).stream(11)
    usb_bus.plug("A", 2).stream(10)
    assert open_camera("usb:1").read().picture[0, 0, 0] == 11
    with pytest.raises(CameraLost):
        open_camera("usb:2")


def test_a_stalled_camera_is_lost(usb_bus, open_camera, monkeypatch):
    monkeypatch.setattr(usb, "STALL", 0.01)
    usb_bus.plug("Acme_Cam")
    with pytest.raises(CameraLost):
        open_camera("usb").read()


def test_off_linux_a_webcam_is_opened_by_its_number(open_camera, monkeypatch):
    webcam = Webcam()
    webcam.stream(5)
    monkeypatch.setattr(sys, "platform", "darwin")
    monkeypatch.setattr(
        cv2, "VideoCapture", lambda index, apiPreference: {(1, cv2.CAP_ANY): webcam}[index, apiPreference]
    )
    camera = open_camera("usb:1")
    assert camera.read().picture[0, 0, 0] == 5
    camera.close()


def watched(pictures):
    class Reel:
        frames = (Frame(picture, second, second) for second, picture in enumerate(pictures))

        def read(self, pause=0):
            return next(self.frames)

    watchdog = Watchdog(Reel())
    return [watchdog.read().number for _ in pictures]


def test_a_frozen_picture_is_a_lost_camera_but_a_noisy_or_black_one_is_not():
    noisy = list(np.random.default_rng(1).integers(100, 103, (int(FROZEN) + 2, 32, 32, 3), np.uint8))
    assert len(watched(noisy)) == len(watched([noisy[0] * 0] * len(noisy))) == len(noisy)
    with pytest.raises(CameraLost, match="frozen"):
        watched([noisy[0]] * len(noisy))


def test_windows_hardware_transforms_are_off_before_opencv_loads():
    script = """
import os, sys
import hardware.cameras
assert "cv2" not in sys.modules
print(os.environ["OPENCV_VIDEOIO_MSMF_ENABLE_HW_TRANSFORMS"])
"""
    assert subprocess.run([sys.executable, "-c", script], env={}, capture_output=True, text=True).stdout == "0\n"
