"""Stand-ins for Picamera2 and lgpio, which cannot run off a Pi.

`python -m tests.stand_ins FOLDER` holds their signatures to those packages' own source, unpacked in that folder.
"""

import ast
import sys
from pathlib import Path
from types import SimpleNamespace

import numpy as np

RIBBON = {"Model": "imx708", "Id": "/base/axi/pcie@120000/rp1/i2c@80000/imx708@1a", "Num": 1}
WEBCAM = {"Model": "C920", "Id": "/base/axi/pcie@120000/rp1/usb@200000-1:1.0-046d:082d", "Num": 0}
libcamera = SimpleNamespace(Transform=object)


class Picamera2:
    attached, busy, stalled, opened = (RIBBON, WEBCAM), False, False, None
    sensor_resolution, skipped_frame_count = (4608, 2592), 0
    camera_controls = {
        "AeFlickerMode": (0, 1, 0),
        "AeFlickerPeriod": (100, 1_000_000, None),
        "AfMode": (0, 2, 0),
        "AfRange": (0, 2, 0),
        "AnalogueGain": (1.123, 16.0, 1.0),
        "AwbMode": (0, 7, 0),
        "ExposureTime": (26, 220_417_486, 20_000),
        "ExposureValue": (-8.0, 8.0, 0.0),
    }

    @classmethod
    def global_camera_info(cls):
        return list(cls.attached)

    def __init__(self, camera_num=0, verbose_console=None, tuning=None, allocator=None):
        if self.busy:
            raise RuntimeError("Camera __init__ sequence did not complete.")
        self.info, self.started, self.jobs, self.is_open = self.attached[camera_num], False, 0, True
        self.controls, self.sensor_time_ns = {}, 0
        type(self).opened = self

    def create_video_configuration(
        self,
        main={},  # noqa: B006
        lores=None,
        raw={},  # noqa: B006
        transform=libcamera.Transform(),  # noqa: B008
        colour_space=None,
        buffer_count=6,
        controls={},  # noqa: B006
        display="main",
        encode="main",
        queue=True,
        sensor={},  # noqa: B006
        use_case="video",
    ):
        assert set(sensor) <= {"output_size", "bit_depth"}
        return {"main": main, "controls": controls, "queue": queue, "sensor": sensor}

    def configure(self, camera_config=None):
        self.set_controls(camera_config["controls"])
        self.config = camera_config

    def set_controls(self, controls):
        if unknown := set(controls) - set(self.camera_controls):
            raise RuntimeError(f"Control {unknown} is not advertised by libcamera")
        for name, value in controls.items():
            minimum, maximum, _ = self.camera_controls[name]
            assert minimum <= value <= maximum
            assert isinstance(value, int) or isinstance(minimum, float), f"{name} takes an integer"
        self.controls = self.controls | controls

    def start(self, config=None, show_preview=False):
        self.started = True

    def capture_arrays(self, names=["main"], wait=None, signal_function=None):  # noqa: B006
        [name] = names
        assert self.started
        if self.stalled:
            assert isinstance(wait, float), "This would wait for ever"
            self.jobs += 1
            raise TimeoutError
        width, height = self.config[name]["size"]
        red = {"RGB888": (0, 0, 255), "BGR888": (255, 0, 0)}[self.config[name]["format"]]
        self.sensor_time_ns += 33_333_000 * (1 + self.skipped_frame_count)
        metadata = {"ExposureTime": 20_000, "AnalogueGain": 2.0, "DigitalGain": 1.0, "FrameDuration": 33_333}
        return [np.full((height, width, 3), red, np.uint8)], metadata | {"SensorTimestamp": self.sensor_time_ns}

    def cancel_all_and_flush(self):
        self.jobs = 0

    def close(self):
        assert not self.jobs, "This would wait for ever"
        self.is_open = False


class Lgpio:
    """The module, faithful enough to carry gpiozero's own LGPIOFactory. A line belongs to the handle that claims it."""

    SET_PULL_UP, SET_PULL_DOWN, SET_PULL_NONE = 32, 64, 128
    RISING_EDGE, FALLING_EDGE, BOTH_EDGES = 1, 2, 3
    _OUTPUT, _ALERT = 2, 1024

    class error(Exception):
        pass

    def __init__(self, labels, busy=()):
        self.levels, self._labels, self._chips = {}, labels, []
        self._owners, self._modes, self._listeners = dict.fromkeys(busy, -1), {}, {}

    def gpiochip_open(self, gpiochip):
        self._chips.append(gpiochip)
        return len(self._chips) - 1

    def gpiochip_close(self, handle):
        self._owners = {gpio: owner for gpio, owner in self._owners.items() if owner != handle}

    def gpio_get_chip_info(self, handle):
        return [0, 54, f"gpiochip{self._chips[handle]}", self._labels[self._chips[handle]]]

    def gpio_claim_input(self, handle, gpio, lFlags=0):
        self._claim(handle, gpio, lFlags, int(bool(lFlags & self.SET_PULL_UP)))

    def gpio_claim_output(self, handle, gpio, level=0, lFlags=0):
        self._claim(handle, gpio, lFlags | self._OUTPUT, level)

    def gpio_claim_alert(self, handle, gpio, eFlags, lFlags=0, notify_handle=None):
        self.gpio_claim_input(handle, gpio, lFlags | self._ALERT)

    def gpio_free(self, handle, gpio):
        del self._owners[gpio]

    def gpio_get_mode(self, handle, gpio):
        return self._modes[gpio]

    def gpio_read(self, handle, gpio):
        return self.levels[gpio]

    def gpio_write(self, handle, gpio, level):
        self.levels[gpio] = int(level)

    def gpio_set_debounce_micros(self, handle, gpio, debounce_micros):
        pass

    def callback(self, handle, gpio, edge=RISING_EDGE, func=None):
        self._listeners[gpio] = lambda level: func(self._chips[handle], gpio, level, 0)
        return SimpleNamespace(cancel=lambda: self._listeners.pop(gpio))

    def drive(self, gpio, level):
        """A line is heard only for as long as it is claimed for alerts."""
        self.levels[gpio] = level
        if self._modes[gpio] & self._ALERT and gpio in self._listeners:
            self._listeners[gpio](level)

    def _claim(self, handle, gpio, mode, level):
        if self._owners.setdefault(gpio, handle) != handle:
            raise self.error("GPIO busy")
        self._modes[gpio], self.levels[gpio] = mode, level


def signatures(path, inside=None):
    """Each function's parameters and defaults; of several overloads, the last is the real one."""
    body = ast.parse(path.read_text(encoding="utf-8")).body
    body = next(node for node in body if getattr(node, "name", None) == inside).body if inside else body
    return {
        node.name: (
            [each.arg for each in node.args.args + node.args.kwonlyargs if each.arg not in ("self", "cls")],
            list(map(ast.unparse, node.args.defaults)),
        )
        for node in body
        if isinstance(node, ast.FunctionDef)
    }


def main(folder):
    lgpio = signatures(Path(__file__), "Lgpio")
    ours = signatures(Path(__file__), "Picamera2") | {
        name: lgpio[name] for name in lgpio if name[0] != "_" and name != "drive"
    }
    theirs = signatures(folder / "picamera2/picamera2.py", "Picamera2") | signatures(folder / "lgpio.py")
    wrong = [f"{name}: {ours[name]} is not {theirs.get(name)}" for name in ours if ours[name] != theirs.get(name)]
    print("\n".join(wrong) or f"All {len(ours)} signatures match.")
    return bool(wrong)


if __name__ == "__main__":
    sys.exit(main(Path(sys.argv[1])))
