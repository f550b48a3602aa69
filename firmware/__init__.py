"""The Pico console's MicroPython program."""
