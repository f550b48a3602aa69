import queue
import sys
from types import SimpleNamespace

import pytest
from gpiozero.pins.mock import MockFactory

from companion.buttons import Control, Press
from companion.settings import Wiring
from hardware import pi
from hardware.buttons import Buttons


def test_pins_give_presses_and_lamps_light_even_after_a_listener_fails():
    pins, heard = MockFactory(), queue.SimpleQueue()

    def listener(press):
        heard.put(press)
        raise RuntimeError

    with Buttons({Control.PEEK: Wiring(5, lamp=12), 2: Wiring(6)}, pins, listener) as buttons:
        pins.pin(5).drive_low()
        assert heard.get(timeout=5) == Press(Control.PEEK)
        pins.pin(5).drive_high()
        assert heard.get(timeout=5) == Press(Control.PEEK, down=False)
        buttons.light({Control.PEEK, 2})
        assert pins.pin(12).state
        buttons.light(())
        assert not pins.pin(12).state


@pytest.mark.parametrize(
    ("labels", "chip"),
    [({0: "pinctrl-bcm2711", 1: "raspberrypi-exp-gpio"}, 0), ({2: "gpio-brcmstb@107d508500", 15: "pinctrl-rp1"}, 15)],
)
def test_the_header_is_found_by_its_label(monkeypatch, tmp_path, labels, chip):
    for number in labels:
        (tmp_path / f"gpiochip{number}").touch()
    lgpio = SimpleNamespace(
        error=LookupError,
        gpiochip_open=lambda gpiochip: gpiochip + 100,
        gpio_get_chip_info=lambda handle: [0, 54, f"gpiochip{handle - 100}", labels[handle - 100]],
        gpiochip_close=lambda handle: 0,
    )
    monkeypatch.setattr(pi, "CHIPS", tmp_path)
    monkeypatch.setitem(sys.modules, "lgpio", lgpio)
    monkeypatch.setitem(sys.modules, "gpiozero.pins.lgpio", SimpleNamespace(LGPIOFactory=lambda chip=None: chip))
    assert pi.header_pins() == chip
