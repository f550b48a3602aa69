"""A camera on the Raspberry Pi's ribbon cable, through Picamera2."""

import math
import os
import time
from typing import Any

from hardware import pi
from hardware.cameras import SIZE, STALL, CameraFaultError, CameraLost, Exposure, Frame

INITIAL_EXPOSURE_VALUE = -2.0
"""In stops. libcamera would otherwise brighten empty dark felt until any die on it is overexposed."""
MAX_FLICKER_PERIODS = 2
"""The longest exposure time, in flicker periods, that is used before the gain has reached its maximum."""
MAX_EXPOSURE_TIME_US = 33_333
"""One frame at 30 frames a second."""

# The values of libcamera's enums.
_AF_MODE_CONTINUOUS, _AF_RANGE_FULL, _AWB_MODE_FLUORESCENT, _FLICKER_MODE_MANUAL = 2, 2, 3, 1


def find_ribbon_camera() -> int | None:
    """Return the ribbon camera's number, or None. Raise CameraFaultError if Picamera2 is broken, or absent on a Pi."""
    os.environ.setdefault("LIBCAMERA_LOG_LEVELS", "*:FATAL")
    platform = os.environ.get("QT_QPA_PLATFORM")
    try:
        from picamera2 import Picamera2

        cameras = Picamera2.global_camera_info()
    except Exception as error:  # Besides ImportError, its compiled parts raise ValueError, OSError and RuntimeError.
        if isinstance(error, ModuleNotFoundError) and error.name == "picamera2" and not pi.is_pi():
            return None
        raise CameraFaultError(
            f"Picamera2 cannot be loaded ({type(error).__name__}: {error}). Run: companion setup"
        ) from error
    finally:  # Some versions choose Qt's platform on import, which is the kiosk's to choose.
        if platform is None:
            os.environ.pop("QT_QPA_PLATFORM", None)
        else:
            os.environ["QT_QPA_PLATFORM"] = platform
    # libcamera lists USB cameras too, but they are read better through V4L2.
    return next((number for number, info in enumerate(cameras) if "/usb" not in info["Id"]), None)


class PiCamera:
    """The camera that `find_ribbon_camera` numbered `camera_number`, under lamps on `mains_hz` mains."""

    def __init__(self, camera_number: int, mains_hz: int) -> None:
        from picamera2 import Picamera2

        self._flicker_period_us = 1e6 / (2 * mains_hz)
        self._frame_number = 0
        self._sensor_time_ns: int | None = None
        advice = "Close any other program that uses it."
        try:
            self._camera = Picamera2(camera_number)
        except RuntimeError as error:
            raise CameraFaultError(f"The Pi camera cannot be opened ({error}). {advice}") from error
        try:
            self._start()
        except RuntimeError as error:
            self.close()
            raise CameraFaultError(f"The Pi camera cannot be started ({error}). {advice}") from error

    def _start(self) -> None:
        camera = self._camera
        width, height = camera.sensor_resolution
        controls = {
            "AfMode": _AF_MODE_CONTINUOUS,
            # The normal range leaves out a tray that is close to the lens.
            "AfRange": _AF_RANGE_FULL,
            "ExposureValue": INITIAL_EXPOSURE_VALUE,
            "AeFlickerMode": _FLICKER_MODE_MANUAL,
            "AeFlickerPeriod": round(self._flicker_period_us),
            # White balance mistakes the felt's colour for the lamp's, so it gets a narrow middle range, 4000-4700 K.
            "AwbMode": _AWB_MODE_FLUORESCENT,
        }
        configuration = camera.create_video_configuration(
            # "RGB888" gives blue, green, red. The sensor's own proportions and its half-size mode keep the whole view.
            main={"size": (SIZE[0], SIZE[0] * height // width // 2 * 2), "format": "RGB888"},
            sensor={"output_size": (width // 2, height // 2)},
            controls={name: value for name, value in controls.items() if name in camera.camera_controls},
            queue=False,
        )
        camera.configure(configuration)
        camera.start()

    def read(self, pause: float = 0) -> Frame:
        time.sleep(pause)
        try:
            [picture], metadata = self._camera.capture_arrays(["main"], wait=STALL)
        except (TimeoutError, RuntimeError) as error:
            raise CameraLost("The Pi camera has stalled.") from error
        total_us = metadata["ExposureTime"] * metadata["AnalogueGain"] * metadata.get("DigitalGain", 1)
        return Frame(picture, time.monotonic(), self._count_frames(metadata), Exposure(total_us, self._set_exposure))

    def close(self) -> None:
        self._camera.cancel_all_and_flush()  # Stopping would queue behind a capture that timed out.
        self._camera.close()

    def _count_frames(self, metadata: dict[str, Any]) -> int:
        """Return the number of the frame that has `metadata`, counting those that were not captured."""
        previous_ns, self._sensor_time_ns = self._sensor_time_ns, metadata["SensorTimestamp"]
        if previous_ns is not None:
            elapsed_us = (metadata["SensorTimestamp"] - previous_ns) / 1000
            self._frame_number += max(1, round(elapsed_us / metadata["FrameDuration"]))
        return self._frame_number

    def _set_exposure(self, total_us: float) -> None:
        """Fix time and gain. libcamera then stops avoiding flicker, so the time is whole periods if light allows."""
        min_gain, max_gain, _ = self._camera.camera_controls["AnalogueGain"]
        min_time_us, period_us = self._camera.camera_controls["ExposureTime"][0], self._flicker_period_us
        time_us = max(min_time_us, total_us / min_gain)
        if time_us >= period_us:
            required_periods = max(MAX_FLICKER_PERIODS, math.ceil(total_us / max_gain / period_us))
            time_us = period_us * min(time_us // period_us, required_periods, round(MAX_EXPOSURE_TIME_US / period_us))
        gain = min(max_gain, max(min_gain, total_us / time_us))
        self._camera.set_controls({"ExposureTime": round(time_us), "AnalogueGain": gain})
