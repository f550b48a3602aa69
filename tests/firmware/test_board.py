"""The firmware under real MicroPython, against the host's link on a simulated clock."""

import os
import subprocess
from pathlib import Path
from random import Random

import pytest

import firmware
from companion.buttons import Control, Press
from companion.settings import BUTTONS
from firmware import lights, pins
from firmware.protocol import BEAT, SILENCE, Reader, line
from tests.pico.bench import PINS, install
from tests.pico.trial import Wired, trial
from tests.tools import tool

BOTH = Control.UNDO, Control.PEEK


def low(*buttons):
    return sum(1 << PINS[button] for button in buttons)


@pytest.fixture
def storage(tmp_path):
    install(tmp_path)
    return tmp_path


@pytest.fixture
def wired(storage):
    with Wired(storage) as wired:
        wired.boot()
        wired.run([0] * 60)
        assert wired.link.up
        yield wired


def test_every_button_has_a_pin_of_its_own():
    assert [name for name, _ in pins.BUTTONS] == list(BUTTONS)
    assert len({pins.PIXELS, *PINS.values()}) == 17


@pytest.mark.parametrize("source", sorted(Path(firmware.__file__).parent.glob("*.py")), ids=lambda path: path.name)
def test_it_compiles_for_the_picos_processor(source, tmp_path):
    command = [tool("mpy-cross"), "-march=armv6m", "-o", tmp_path / "out.mpy", source]
    assert subprocess.run(command).returncode == 0


def test_of_ten_thousand_presses_none_is_doubled_invented_or_lost(storage):
    tally = trial(storage, 10_000, seed=1)
    assert tally["presses with the link up"] >= 10_000
    assert tally["corrupted bytes"] > 1000
    assert tally["reboots"] == tally["tick wraparounds"] > 20


def test_a_dead_heat_favours_neither_seat(wired):
    for rest in range(30, 50):
        wired.run([low(0, 11)] * 20 + [0] * rest)
    winners = [press.button for press in wired.heard if press.down][::2]
    assert (winners.count(0), winners.count(11)) == (10, 10)


def test_a_reboot_releases_a_held_button_and_does_not_press_it_again_even_if_it_flickers(wired):
    wired.lights = {2: 0x0000FF}
    wired.run([low(Control.PEEK)] * 50)
    wired.boot()
    wired.run([0, 0] + [low(Control.PEEK)] * 100 + [0] * 50)
    assert wired.heard == [Press(Control.PEEK), Press(Control.PEEK, down=False)]
    assert wired.chip.lights == dict.fromkeys(PINS, 0) | {2: 0x0000FF}


def test_presses_made_while_the_wire_was_dead_never_arrive_late(wired):
    wired.damage = lambda data: b""
    wired.run([low(3)] * 50 + [0] * (SILENCE + 100))
    assert not wired.link.up
    wired.damage = lambda data: data
    wired.run([0] * 2 * BEAT + [low(4)] * 30)
    assert wired.heard == [Press(4)]


def test_a_short_break_loses_nothing(wired):
    wired.damage = lambda data: b""
    wired.run(([low(3)] * 20 + [0] * 20) * 30)
    wired.damage = lambda data: data
    wired.run([0] * 300)
    assert wired.heard == [Press(3), Press(3, down=False)] * 30


def test_more_presses_than_can_be_kept_end_the_session_and_leave_nothing_held(wired):
    wired.run([low(0)] * 30)
    wired.damage = lambda data: b""
    wired.run(([low(*PINS)] * 20 + [0] * 20) * 6)
    wired.damage = lambda data: data
    wired.run([0] * 3 * BEAT)
    assert wired.heard == [Press(0), Press(0, down=False)]
    assert wired.link.up


def test_white_on_every_light_is_dimmed_to_what_usb_supplies(wired):
    wired.lights = dict.fromkeys(PINS, 0xFFFFFF)
    wired.run([0] * 40)
    milliamps = sum(sum(colour.to_bytes(3)) for colour in wired.chip.lights.values()) * 20 / 255
    assert 240 < milliamps <= 250


def test_without_a_kiosk_its_lights_go_out_and_each_button_lights_its_own(wired):
    wired.lights = {1: 0xFFFF00}
    wired.run([0] * 40)
    wired.damage = lambda data: b""
    wired.run([0] * SILENCE + [low(5)] * 50)
    assert {button: colour for button, colour in wired.chip.lights.items() if colour} == {
        Control.CONFIRM: lights.WAITING,
        5: lights.HELD,
    }


def test_noise_a_modems_greeting_and_its_own_echo_change_nothing(wired):
    echo = line("HELLO", 1, 0) + line("PRESS", 1, 0, 0, 1)
    os.write(wired.to_chip, b"AT\r\n\x03\x03\x04\x01" + echo + Random(1).randbytes(5000) + b"$" + b"A" * 5000)
    wired.run([0] * 1000 + [low(2)] * 30)
    assert wired.heard == [Press(2)]
    assert len(wired.changes) == 1


def test_service_leaves_it_at_the_prompt_for_one_start(wired):
    os.write(wired.to_chip, line("SERVICE"))
    wired.run([0] * 20)
    assert wired.chip.state == "reset"
    wired.boot()
    assert (wired.chip.state, wired.chip.lights[Control.CONFIRM]) == ("prompt", lights.MAINTENANCE)
    wired.boot()
    assert wired.chip.state == "running"


@pytest.mark.parametrize(
    ("held", "cause", "hellos"),
    [(BOTH, "power", 0), (BOTH, "watchdog", 1), ([Control.UNDO], "power", 1)],
)
def test_undo_and_peek_held_at_power_on_do_too(storage, held, cause, hellos):
    with Wired(storage) as wired:
        wired.boot(low(*held), cause=cause)
        wired.chip.run([0] * 40)
        assert wired.chip.state == ("running" if hellos else "prompt")
        assert len(Reader().feed(wired.said())) == hellos


def test_after_a_hang_the_watchdog_restarts_it(storage):
    faulty = storage / "firmware" / "lights.py"
    faulty.write_text(faulty.read_text() + "\n\ndef alone(held):\n    import time\n    time.sleep_ms(8388)\n")
    with Wired(storage) as wired:
        wired.boot()
        assert wired.chip.state == "reset"
