import os

import pytest
from hypothesis import settings

import hardware  # noqa: F401  It limits NumPy's threads, so it comes before any test imports that.

os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
settings.register_profile("seeded", derandomize=True, deadline=None, database=None, max_examples=150)
settings.load_profile("seeded")


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport():
    """In CI nothing may be skipped, except for want of the photographs, which are no part of the project."""
    report = yield
    if os.environ.get("CI") == "true" and report.skipped and "photos" not in str(report.longrepr[-1]):
        report.outcome, report.longrepr = "failed", f"Nothing may be skipped in CI. {report.longrepr[-1]}"
    return report


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    """No test touches the real saves."""
    monkeypatch.setenv("COMPANION_HOME", str(tmp_path / "home"))
    return tmp_path / "home"


@pytest.fixture(autouse=True)
def usb(monkeypatch):
    """The serial ports that are plugged in. No test sees a real one."""
    ports = []
    monkeypatch.setattr("serial.tools.list_ports.comports", lambda include_links=False: list(ports))
    return ports


@pytest.fixture
def usb_bus(tmp_path, monkeypatch):
    """A USB bus for fake webcams, on a machine with no Picamera2."""
    from tests.support.webcams import UsbBus

    bus = UsbBus(tmp_path / "dev", monkeypatch)
    yield bus
    bus.unplug_all()


@pytest.fixture
def plug_pico(usb, tmp_path):
    """Plugs in a Pico that runs real MicroPython, with the firmware or with the given files."""
    from tests.pico.bench import Pico, install

    picos = []

    def plug(files=None):
        storage = tmp_path / f"pico{len(picos)}"
        storage.mkdir()
        if files is None:
            install(storage)
        for name, text in (files or {}).items():
            (storage / name).write_text(text)
        picos.append(Pico(storage, usb, f"E661{len(picos)}"))
        picos[-1].plug()
        return picos[-1]

    yield plug
    for pico in picos:
        pico.close()


@pytest.fixture
def start_kiosk(qapp, home, caplog):
    """Opens real windows, and fails the test if the kiosk had to swallow an error that was not expected."""
    from tests.driver import Driver

    drivers = []

    def start(**options):
        drivers.append(Driver(home, **options))
        return drivers[-1]

    yield start
    for driver in drivers:
        driver.window.close()
    assert not [record for record in caplog.get_records("call") if record.name.startswith("ui.")]


@pytest.fixture
def kiosk(start_kiosk):
    return start_kiosk()


@pytest.fixture
def evening(kiosk):
    """Seats bots at the virtual table."""
    from tests.virtual import VirtualEvening

    evenings = []
    yield lambda *how, **more: evenings.append(VirtualEvening(kiosk, *how, **more)) or evenings[-1]
    for each in evenings:
        each.close()
