"""Python 3.13 evaluates annotations on import, so a module can fail there and pass on 3.14, which defers them."""

import importlib
import sys
import tomllib
from pathlib import Path
from unittest.mock import Mock

import pytest

from hardware.cameras import pi as pi_camera

PROJECT_DIRECTORY = Path(__file__).parents[2]
PYPROJECT = tomllib.loads((PROJECT_DIRECTORY / "pyproject.toml").read_text(encoding="utf-8"))
EXCLUDED_MODULES = {
    # These need MicroPython.
    "firmware.board",
    "firmware.main",
    # These need the `train` dependency group.
    "hardware.vision.training.models",
    "hardware.vision.training.quantise",
    "hardware.vision.training.train",
    # This runs its command on import; test_printing.py starts it.
    "ui.printing.__main__",
}


@pytest.mark.parametrize("package", PYPROJECT["tool"]["hatch"]["build"]["targets"]["wheel"]["packages"])
def test_every_module_imports(package):
    module_names = {
        ".".join(path.relative_to(PROJECT_DIRECTORY).with_suffix("").parts).removesuffix(".__init__")
        for path in (PROJECT_DIRECTORY / package).rglob("*.py")
    }
    assert package in module_names
    for module_name in sorted(module_names - EXCLUDED_MODULES):
        importlib.import_module(module_name)


def test_real_picamera2_and_libcamera_import_and_find_no_camera(monkeypatch):
    # The binding of kms++, used only for Picamera2's preview window, is not in Debian and has no wheel.
    monkeypatch.setitem(sys.modules, "kms", Mock())
    assert pi_camera.find_ribbon_camera() is None
    assert sys.modules["libcamera._libcamera"].__file__.endswith("aarch64-linux-gnu.so")
    assert Path(sys.modules["picamera2.picamera2"].np.__file__).is_relative_to(sys.prefix)


def test_camera_control_values_match_libcamera():
    from libcamera import controls

    assert int(controls.AfModeEnum.Continuous) == pi_camera._AF_MODE_CONTINUOUS
    assert int(controls.AfRangeEnum.Full) == pi_camera._AF_RANGE_FULL
    assert int(controls.AwbModeEnum.Fluorescent) == pi_camera._AWB_MODE_FLUORESCENT
    assert int(controls.AeFlickerModeEnum.Manual) == pi_camera._FLICKER_MODE_MANUAL
