"""The kiosk with a console: real firmware under real MicroPython, on a pseudo-terminal."""

from random import Random

import pytest

from companion.buttons import Control
from companion.engine.prompts import Roll
from companion.games import GAMES
from companion.settings import look_at_settings
from hardware.console import watcher
from tests.standoff import PACK, STANDOFF
from tests.ui.kiosk.test_look import check
from tests.ui.kiosk.test_station import at_the_first_talk
from tests.ui.kiosk.test_whole_games import Panel, bots_key
from ui.kiosk.lights import DIM, OUT, TIME, led, lit
from ui.kiosk.screen import Screen


class Console(Panel):
    def __init__(self, kiosk, qtbot, pico):
        self.kiosk, self.qtbot, self.pico, self.part = kiosk, qtbot, pico, kiosk.kiosk.console
        self.part.start()
        self.wait_for_link()

    def wait_for_link(self, up=True):
        self.qtbot.waitUntil(lambda: self.part.connected == up, timeout=20_000)

    def drive(self, button, down):
        with self.qtbot.waitSignal(self.kiosk.kiosk.devices.pressed, timeout=20_000):
            self.pico.set(button, down)
        self.qtbot.wait(0)

    def shines(self, *colours):
        """Wait until, of the seats' real lights, just these are bright."""

        def bright():
            return {seat for seat in range(12) if max(self.pico.lights.get(seat, 0).to_bytes(3)) > 255 * DIM}

        self.qtbot.waitUntil(lambda: bright() == set(colours), timeout=20_000)


@pytest.fixture
def connect(qtbot, plug_pico, monkeypatch):
    monkeypatch.setattr(watcher, "LOOK_EVERY", 0.02)
    monkeypatch.setattr("secrets.token_hex", lambda size: "5" * size)
    return lambda kiosk: Console(kiosk, qtbot, plug_pico())


def seat_lights(kiosk):
    lights = kiosk.kiosk.console.lights
    return [lights.get(player.colour, 0) for player in kiosk.table.sight.players]


def test_a_whole_game_through_a_console_that_is_replugged_and_reboots(kiosk, connect):
    console, random, turns = connect(kiosk), Random(3), 0
    for key in "New game", "Sky Islands", "Start":
        console.choose(key)
    while prompt := kiosk.prompt:
        turns += 1
        if turns == 10:
            console.pico.unplug()
            console.wait_for_link(up=False)
            console.pico.plug()
        if turns == 20:
            console.pico.reboot_unnoticed()
            console.qtbot.waitUntil(lambda: console.pico.lights.get(Control.NEXT, 0) > 0, timeout=20_000)
        console.wait_for_link()
        console.shines(*{prompt.seat} - {None})
        key = "Roll for me" if isinstance(prompt, Roll) else bots_key(kiosk, random)
        console.choose(key, Control.CONFIRM if prompt.seat is None else prompt.seat)
    console.shines(*kiosk.table.sight.view.outcome.winners)
    assert kiosk.log[-1] in kiosk.words
    assert turns > 20
    assert kiosk.taps == 0


def test_pulling_the_cable_ends_a_peek_and_chooses_nothing(start_kiosk, connect):
    kiosk = start_kiosk(games={**GAMES, "standoff": STANDOFF})
    console = connect(kiosk)
    kiosk.play(game=STANDOFF, pack=PACK)
    kiosk.tap("Confirm seat")
    console.drive(Control.PEEK, True)
    console.press(Control.NEXT)
    assert kiosk.table.peeked
    assert kiosk.kiosk.controls.picked.prompt
    console.pico.unplug()
    console.wait_for_link(up=False)
    console.qtbot.wait(50)
    assert not kiosk.table.peeked
    assert kiosk.table.awaited == {0, 1}
    assert "The console is unplugged." in kiosk.words
    console.pico.plug()
    console.wait_for_link()
    console.qtbot.waitUntil(lambda: "The console is unplugged." not in kiosk.words)


def test_a_consoles_button_is_assigned_by_pressing_it_and_its_light_goes_with_it(kiosk, connect, qtbot, home):
    console, green, purple = connect(kiosk), 3, 5
    kiosk.tap("Settings", "Buttons and keys", "Assign purple")
    check(kiosk)
    console.pico.set(green, True)
    qtbot.waitUntil(lambda: "Try them all" in kiosk.keys, timeout=20_000)
    console.drive(green, False)
    assert look_at_settings(home).console == {"green": "purple", "purple": "green"}
    check(kiosk)
    kiosk.wait()
    kiosk.tap("Try them all", *["I have no such button"] * (4 + purple))
    console.shines(green)
    console.press(green)
    assert kiosk.kiosk.top.trial.found[purple][0].advice == "It works."


def test_a_countdown_is_a_bar_that_shortens_and_pulses_at_the_end(kiosk):
    at_the_first_talk(kiosk, 8)
    [timer] = kiosk.table.timers.values()
    speaker = lit([1])[1]
    assert seat_lights(kiosk) == [led(TIME), speaker, *[led(TIME)] * 6]
    kiosk.wait(timer.seconds / 2)
    assert seat_lights(kiosk) == [led(TIME), speaker, led(TIME), led(TIME), *lit(range(4, 8), DIM).values()]
    kiosk.wait(timer.left - 2.8)
    assert seat_lights(kiosk)[0] == led(TIME)
    kiosk.wait(0.5)
    assert seat_lights(kiosk)[0] == led(TIME, DIM)
    timer.pause()
    assert seat_lights(kiosk) == list((lit(range(8), DIM) | lit([1])).values())


def test_a_seat_that_goes_out_flashes_red_and_is_then_dark_until_an_undo(kiosk, connect, qtbot):
    pico = connect(kiosk).pico
    at_the_first_talk(kiosk).tap("Adjust", "Eliminate (1)", "seat:3")
    kiosk.hold("Hold to confirm")
    while not kiosk.table.sight.view.seats[3].fate:
        kiosk.wait(0.1)
    for timer in kiosk.table.timers.values():
        timer.pause()
    kiosk.wait(0)
    shown = []
    for _ in range(10):
        # No frame is drawn meanwhile.
        kiosk.clock.now += 0.25
        shown.append(seat_lights(kiosk)[3])
        qtbot.waitUntil(lambda: pico.lights.get(3, 0) == shown[-1], timeout=20_000)
    assert set(shown[:2]) == set(shown[2:4]) == {led(OUT), 0}
    assert shown[8:] == [0, 0]
    while kiosk.table.sight.view.seats[3].fate:
        kiosk.tap("Undo")
        if "Hold to agree" in kiosk.keys:
            kiosk.hold("Hold to agree")
    assert seat_lights(kiosk)[3]


def test_the_lights_are_the_same_whoever_holds_which_secret(start_kiosk):
    def lights_through_the_deal(kiosk, seed):
        kiosk.play(8, seed, game=GAMES["station"])
        roles, lights = [kiosk.table.session.sight(seat).view.hand for seat in range(8)], []
        for _ in range(8):
            lights.append(kiosk.kiosk.console.lights)
            kiosk.look()
            lights.append(kiosk.kiosk.console.lights)
            kiosk.finish_looking()
        return roles, lights

    kiosk = start_kiosk()
    (roles, lights), (other_roles, other_lights) = (lights_through_the_deal(kiosk, seed) for seed in "ab")
    assert roles != other_roles
    assert lights == other_lights
    assert all(each == lit(range(8), DIM) for each in lights[1::2])


def test_a_screen_that_chooses_its_lamps_gets_only_those(kiosk):
    class Lamps(Screen):
        lamps = frozenset({5})

    kiosk.play()
    kiosk.kiosk.open(Lamps(kiosk.kiosk))
    assert kiosk.kiosk.console.lights == lit([5])
    kiosk.kiosk.screens.pop()
