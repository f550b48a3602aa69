"""gpiozero's real lgpio back end, over a stand-in for lgpio."""

import queue
import sys

import pytest
from gpiozero.pins.local import LocalPiFactory

from companion.buttons import Control, Press
from companion.errors import Refused
from companion.settings import Settings, Wiring
from hardware import pi
from hardware.buttons import Buttons
from hardware.doctor import Status
from hardware.doctor.buttons import any_pin
from hardware.doctor.devices import try_pins
from tests.stand_ins import Lgpio

PI_5 = 0xC04170


@pytest.fixture
def header(monkeypatch, tmp_path):
    def fit(busy=()):
        lgpio = Lgpio({10: "gpio-brcmstb@107d508500", 15: "pinctrl-rp1"}, busy)
        monkeypatch.setitem(sys.modules, "lgpio", lgpio)
        return lgpio

    for name in ("gpiochip10", "gpiochip15"):
        (tmp_path / name).touch()
    monkeypatch.setattr(pi, "CHIPS", tmp_path)
    monkeypatch.setattr(pi, "is_pi", lambda: True)
    monkeypatch.setattr(LocalPiFactory, "_get_revision", lambda self: PI_5)
    monkeypatch.delenv("GPIOZERO_PIN_FACTORY", raising=False)
    pi._factory.cache_clear()
    yield fit
    pi.pins().close()
    pi._factory.cache_clear()
    del sys.modules["gpiozero.pins.lgpio"]


def test_a_press_and_a_lamp_pass_through_lgpio_on_the_chip_with_the_headers_label(header):
    lgpio, heard = header(), queue.SimpleQueue()
    with Buttons(Settings().wiring, pi.header_pins(), heard.put) as buttons:
        lgpio.drive(5, 0)
        assert heard.get(timeout=5) == Press(Control.CONFIRM)
        buttons.light({Control.NEXT})
        assert (lgpio.levels[12], lgpio.levels[16]) == (0, 1)
    assert pi.pins().chip == 15


def test_a_lamps_pin_can_be_listened_to_and_become_a_buttons_while_busy_pins_are_passed_over(header):
    lgpio, heard = header(busy=[7, 8]), queue.SimpleQueue()
    with Buttons({Control.CONFIRM: Wiring(5, 12)}, pi.header_pins(), print):
        pass
    with any_pin(pi.pins(), heard.put):
        lgpio.drive(12, 0)
        assert heard.get(timeout=5) == 12
    with Buttons({Control.NEXT: Wiring(12)}, pi.pins(), heard.put):
        lgpio.drive(12, 0)
        assert heard.get(timeout=5) == Press(Control.NEXT)


def test_the_self_test_names_a_pin_that_something_else_holds(header):
    header(busy=[18])
    check = try_pins(Settings())
    assert check.status is Status.FAILED
    assert "GPIO 18 cannot be used (GPIO busy)" in check.advice


def test_a_system_program_that_fails_is_quoted():
    with pytest.raises(Refused, match="failed: not allowed"):
        pi.output_of("sh", "-c", "echo not allowed >&2; exit 1")
    with pytest.raises(Refused, match="no-such-program cannot be run"):
        pi.output_of("no-such-program")
