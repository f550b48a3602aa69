"""What the NeoPixels show, within what a USB port can supply."""

from firmware.pins import BUTTONS

MOST_MILLIAMPS, CHANNEL_MILLIAMPS = 250, 20
"""For all the lights together, and for one colour of one light at its brightest."""

WAITING, HELD, MAINTENANCE = 0x100600, 0x404040, 0x000020


def alone(held: list[bool]) -> list[int]:
    """With no kiosk, Confirm glows and each button lights while it is held, which proves the wiring."""
    return [HELD if held[button] else WAITING if button == 0 else 0 for button in range(len(BUTTONS))]


def capped(colours: list[int]) -> list[tuple[int, int, int]]:
    """Red, green and blue for each 0xRRGGBB, all dimmed alike if they would draw too much."""
    levels = [(colour >> 16, (colour >> 8) & 255, colour & 255) for colour in colours]
    most = 255 * MOST_MILLIAMPS // CHANNEL_MILLIAMPS
    total = max(most, sum(map(sum, levels)))
    return [(red * most // total, green * most // total, blue * most // total) for red, green, blue in levels]
