"""How the console is wired, in the Pico's GP numbers. Each button goes between its pin and ground."""

BUTTONS = (
    ("confirm", 18),
    ("next", 19),
    ("undo", 20),
    ("peek", 21),
    ("red", 2),
    ("yellow", 3),
    ("blue", 4),
    ("green", 5),
    ("orange", 6),
    ("purple", 7),
    ("pink", 8),
    ("teal", 9),
    ("brown", 10),
    ("white", 11),
    ("lime", 12),
    ("grey", 13),
)
"""A button's place here is its number in the protocol and its NeoPixel's place in the chain, which may stop early."""

PIXELS = 22
"""The data line of the first NeoPixel. They are WS2812B (three colours, sent as GRB), powered from VBUS."""

MAINTENANCE = ("undo", "peek")
"""Held together while the console is plugged in, these leave it at MicroPython's prompt."""
