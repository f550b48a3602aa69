"""Runs under MicroPython's unix port. It stands in for the Pico's pins, lights, clock and watchdog, then boots.

Time passes only in `sleep_ms`. Each line on the bench's pipe lists which pins are low in each millisecond to come, and
when they are used up a line goes back with the lights.
Arguments: the two pipes, the first tick, the pins now low, and "power", "watchdog" or "soft" for why it starts.
"""

import os
import sys
import time as real_time

PERIOD, CAUSE = 1 << 30, sys.argv[5]

orders, reports = open(int(sys.argv[1])), open(int(sys.argv[2]), "w")  # noqa: PTH123, SIM115


class Chip:
    ticks, low = int(sys.argv[3]), int(sys.argv[4])
    coming = []
    watchdog = hunger = 0
    lights = ()


def report(*words):
    reports.write(" ".join(map(str, words)) + "\n")


class time:
    @staticmethod
    def ticks_ms():
        return Chip.ticks % PERIOD

    @staticmethod
    def ticks_diff(new, old):
        return (new - old + PERIOD // 2) % PERIOD - PERIOD // 2

    @staticmethod
    def sleep_ms(ms):
        Chip.ticks += ms
        Chip.hunger += ms
        if not Chip.watchdog:
            return real_time.sleep_ms(ms)
        if Chip.hunger > Chip.watchdog:
            machine.reset()
        if not Chip.coming:
            report("running", *Chip.lights)
            Chip.coming = [int(word) for word in orders.readline().split()]
        Chip.low = Chip.coming.pop(0)
        return None


class machine:
    PWRON_RESET, WDT_RESET = 1, 3

    class Pin:
        IN, OUT, PULL_UP = 0, 1, 1

        def __init__(self, id, mode=-1, pull=-1):
            assert id < 23 or 26 <= id <= 28, "no such pin"
            self.id, self.pull = id, pull

        def value(self):
            assert self.pull == self.PULL_UP, "the pin floats"
            return 0 if Chip.low >> self.id & 1 else 1

    class WDT:
        def __init__(self, id=0, timeout=5000):
            assert timeout <= 8388, "too long for an RP2040"
            Chip.watchdog, Chip.hunger = timeout, 0

        def feed(self):
            Chip.hunger = 0

    @staticmethod
    def reset_cause():
        return machine.WDT_RESET if CAUSE == "watchdog" else machine.PWRON_RESET

    @staticmethod
    def reset():
        report("reset")
        real_time.sleep(60)


class neopixel:
    class NeoPixel:
        def __init__(self, pin, n, bpp=3, timing=1):
            self.levels = [bytes(bpp)] * n

        def __setitem__(self, i, v):
            self.levels[i] = bytes(v)

        def write(self):
            Chip.lights = [int.from_bytes(levels, "big") for levels in self.levels]


sys.modules.update(time=time, machine=machine, neopixel=neopixel)
sys.path[0] = ""
try:
    if "main.py" in os.listdir() and CAUSE != "soft":  # noqa: PTH208
        __import__("main")
finally:
    report("prompt", *Chip.lights)
