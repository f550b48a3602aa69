from pathlib import Path

import pytest
from serial import Serial
from typer.testing import CliRunner

import firmware
from hardware.console import flashing, ports
from hardware.console.finding import State
from tests.pico.bench import usb_port
from ui.cli.commands import app

SOURCE = Path(firmware.__file__).parent


@pytest.fixture(autouse=True)
def quick(monkeypatch):
    monkeypatch.setattr(ports, "LISTEN", 0.8)


def flash(*arguments):
    return CliRunner().invoke(app, ["flash", *arguments])


def test_a_pico_with_another_program_becomes_a_console_and_keeps_that_program(plug_pico):
    pico = plug_pico({"main.py": "print('weather')", "main.py.old": "older"})
    result = flash()
    assert result.exit_code == 0, result.output
    assert "Kept main.py on the Pico as main.py.old.old" in result.output
    assert f"The console is on {pico.port.device}, with firmware version 1." in result.output
    assert (pico.storage / "main.py.old.old").read_text() == "print('weather')"
    assert (pico.storage / "main.py.old").read_text() == "older"
    for source in SOURCE.glob("*.py"):
        copy = pico.storage / ("" if source.name == "main.py" else "firmware") / source.name
        assert copy.read_bytes() == source.read_bytes()


def test_a_running_console_of_another_version_is_stopped_and_replaced_and_its_neighbour_is_not(plug_pico):
    neighbour, pico = plug_pico({"main.py": "pass"}), plug_pico()
    protocol = pico.storage / "firmware" / "protocol.py"
    protocol.write_text(protocol.read_text().replace("VERSION = 1", "VERSION = 7"))
    pico.reboot_unnoticed()
    assert "Say which is the console with --port" in flash().output
    result = flash("--port", pico.port.device)
    assert result.exit_code == 0, result.output
    assert "firmware version 1." in result.output
    assert pico.restarts == 2
    assert sorted(path.name for path in pico.storage.iterdir()) == ["firmware", "main.py"]
    assert [path.name for path in neighbour.storage.iterdir()] == ["main.py"]


def test_with_no_pico_or_the_wrong_port_it_says_what_to_do(usb):
    usb.append(usb_port("modem", usb_id=(0x1234, 0x0005)))
    assert "hold BOOTSEL" in flash().output
    usb.append(usb_port("pico"))
    result = flash("--port", "modem")
    assert (result.exit_code, result.output) == (
        1,
        "There is no Pico with MicroPython on modem. There is one on pico.\n",
    )


def test_a_console_that_the_kiosk_holds_is_left_running(plug_pico, monkeypatch):
    monkeypatch.setattr(flashing, "PATIENCE", 0)
    pico = plug_pico()
    with Serial(pico.port.device, exclusive=True):
        assert "perhaps the kiosk" in flash().output
    assert ports.probe().state is State.READY


def test_a_copy_that_fails_is_reported_and_starts_nothing(plug_pico):
    pico = plug_pico({"main.py": "# Table Companion", "firmware": "a file where the folder should be"})
    result = flash()
    assert result.exit_code == 1
    assert "could not be copied" in result.output
    assert (pico.storage / "main.py").read_text() == "# Table Companion"
