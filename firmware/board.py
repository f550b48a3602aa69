"""The Pico itself: its pins, USB port, clock and watchdog. Only MicroPython can import this."""

import os
import select
import sys
from time import sleep_ms, ticks_diff, ticks_ms  # type: ignore[attr-defined]

import machine  # type: ignore[import-not-found]
import micropython  # type: ignore[import-not-found]
from neopixel import NeoPixel  # type: ignore[import-not-found]

from firmware import lights, pins
from firmware.debounce import Debouncer
from firmware.link import Link

WATCHDOG = 4000
"""Milliseconds. A write can block for a second when the host has stopped reading."""

BYTES_A_PASS = 16
"""Reading more at once would keep the buttons waiting."""

SERVICE_MARK = "service"
"""A watchdog cannot be stopped, so the way to the prompt is to leave this file and restart."""


class Board:
    def __init__(self) -> None:
        self.switches = [machine.Pin(pin, machine.Pin.IN, machine.Pin.PULL_UP) for _, pin in pins.BUTTONS]
        self.pixels = NeoPixel(machine.Pin(pins.PIXELS), len(pins.BUTTONS))
        self.shown: list[int] = []
        # The pull-ups need a moment to charge long wires.
        sleep_ms(1)

    def start(self) -> None:
        """Be the console, or return to leave the Pico at its prompt."""
        marked = SERVICE_MARK in os.listdir()  # noqa: PTH208
        if marked:
            os.remove(SERVICE_MARK)  # noqa: PTH107
        names = [name for name, _ in pins.BUTTONS]
        # Players may happen to be holding these when the watchdog restarts it.
        plugged_in = machine.reset_cause() == machine.PWRON_RESET
        if marked or (plugged_in and all(not self.switches[names.index(name)].value() for name in pins.MAINTENANCE)):
            self.show([lights.MAINTENANCE] + [0] * (len(names) - 1))
            return
        self.serve()
        open(SERVICE_MARK, "w").close()  # noqa: PTH123
        machine.reset()

    def serve(self) -> None:
        # Otherwise one stray 0x03 would end the program.
        micropython.kbd_intr(-1)
        watchdog, port = machine.WDT(timeout=WATCHDOG), select.poll()
        port.register(sys.stdin, select.POLLIN)
        order = list(range(len(self.switches)))
        # Each counts as held until it has been steadily up, so one held through a restart is not pressed twice.
        link, debouncer, held = Link(), Debouncer(tuple(order)), [True] * len(order)
        now, ticks = 0, ticks_ms()
        while not link.service_asked:
            # Ticks wrap round; the time added up from them does not.
            before, ticks = ticks, ticks_ms()
            now += ticks_diff(ticks, before)
            # Going to and fro gives no seat the better of a dead heat.
            order.reverse()
            for button in order:
                if self.switches[button].value() == held[button]:
                    held[button] = not held[button]
                    debouncer.edge(button, held[button], now)
            for button, down in debouncer.settled(now):
                link.press(button, down)
            for _ in range(BYTES_A_PASS):
                if not port.poll(0):
                    break
                link.hear(sys.stdin.buffer.read(1), now)
            if said := link.speak(now):
                sys.stdout.buffer.write(said)
            self.show(link.lights or lights.alone(held))
            watchdog.feed()
            sleep_ms(1)

    def show(self, colours: list[int]) -> None:
        if colours != self.shown:
            self.shown = colours
            for place, levels in enumerate(lights.capped(colours)):
                self.pixels[place] = levels
            self.pixels.write()
