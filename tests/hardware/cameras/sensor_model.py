"""A model of a Pi camera's exposure and white balance, behind the fake Picamera2, on a simulated clock.

The loop and its constants follow libcamera's Raspberry Pi algorithms and tuning files.
"""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from hardware.cameras import VideoEnded
from tests.stand_ins import Picamera2

FRAME_SECONDS = 1 / 30
MEAN_TARGET, HIGHLIGHT_TARGET, HIGHLIGHT_FRACTION, CONVERGENCE_SPEED = 0.16, 0.5, 0.02, 0.2
LUMA_WEIGHTS = np.array([0.114, 0.587, 0.299])
AWB_RANGES_KELVIN = {0: (2500, 8000), 3: (4000, 4700)}
FULL_SCALE_US = 20_000
"""The total exposure at which a white surface reaches full scale under `light` 1."""
SENSOR_RESPONSE = {
    2500: (0.26, 0.87),
    2950: (0.36, 0.71),
    3580: (0.45, 0.60),
    4490: (0.54, 0.51),
    5750: (0.62, 0.43),
    7430: (0.69, 0.37),
}
"""Blue and red relative to green, for a grey surface under a lamp of each colour temperature."""


def get_illuminant(kelvin):
    blue, red = (np.interp(kelvin, list(SENSOR_RESPONSE), row) for row in np.array(list(SENSOR_RESPONSE.values())).T)
    return np.array([blue, 1, red])


def encode(linear):
    """Apply Rec. 709's transfer function, which is not the gamma that the exposure controller assumes."""
    linear = np.clip(linear, 0, 1)
    return np.rint(255 * np.where(linear < 0.018, 4.5 * linear, 1.099 * linear**0.45 - 0.099)).astype(np.uint8)


@dataclass
class Shot:
    """A rendered `image`, taken as reflectances, that is in view for `seconds`."""

    image: np.ndarray
    seconds: float
    light: float = 1

    @cached_property
    def radiance(self):
        return ((self.image / np.float32(255)) ** 2.2 * np.float32(self.light / FULL_SCALE_US)).astype(np.float32)

    @cached_property
    def luma_statistics(self):
        luma = np.sort((self.radiance @ LUMA_WEIGHTS).ravel())
        return luma.mean(), luma[-round(luma.size * HIGHLIGHT_FRACTION) :].mean()


class ModelledCamera(Picamera2):
    """Plays `shots` under a lamp of `lamp_kelvin`. It also serves as the `time` module."""

    shots, lamp_kelvin = (), 3500

    def start(self, config=None, show_preview=False):
        super().start()
        self.now, self.total_us, self.captures = 0.0, None, []
        self._shots, self._shot_end, self._rng = iter(self.shots), 0.0, np.random.default_rng(0)
        self._balance = None

    def advance(self, seconds):
        for _ in range(round(seconds / FRAME_SECONDS)):
            while self.now >= self._shot_end:
                self.shot = next(self._shots, None)
                if self.shot is None:
                    raise VideoEnded
                self._shot_end += self.shot.seconds
            self.now += FRAME_SECONDS
            self._run_exposure()

    def capture_arrays(self, names=["main"], wait=None, signal_function=None):  # noqa: B006
        self.advance(FRAME_SECONDS)
        if self._balance is None:
            self._balance = self._estimate_balance()
        linear = self.shot.radiance * (self._balance * self.total_us).astype(np.float32)
        picture = encode(linear + self._rng.random(linear.shape[:2], np.float32)[..., None] * np.float32(0.002))
        self.captures.append((self.shot, self.total_us, picture))
        metadata = {"ExposureTime": self.total_us / 2, "AnalogueGain": 2, "DigitalGain": 1}
        return [picture], metadata | {"SensorTimestamp": round(self.now * 1e9), "FrameDuration": 33_333}

    def _run_exposure(self):
        if "ExposureTime" in self.controls:
            self.total_us = self.controls["ExposureTime"] * self.controls["AnalogueGain"]
            return
        mean, highlight = self.shot.luma_statistics
        target_us = 2 ** self.controls.get("ExposureValue", 0) * max(MEAN_TARGET / mean, HIGHLIGHT_TARGET / highlight)
        self.total_us = self.total_us or target_us
        self.total_us += CONVERGENCE_SPEED * (target_us - self.total_us)

    def _estimate_balance(self):
        """Return each channel's error after choosing the lamp, within the mode's range, that makes the view greyest."""
        lamp, mean = get_illuminant(self.lamp_kelvin), self.shot.radiance.mean(axis=(0, 1))
        kelvins = np.linspace(*AWB_RANGES_KELVIN[self.controls.get("AwbMode", 0)], 30)
        errors = [lamp / get_illuminant(kelvin) for kelvin in kelvins]
        return min(errors, key=lambda error: np.square(mean * error / mean[1] - 1).sum())
