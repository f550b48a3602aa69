"""Naming the colour of a die."""

import colorsys

from hardware.vision.pictures import Array

_HUES = (("red", 13), ("orange", 42), ("yellow", 70), ("green", 170), ("blue", 255), ("purple", 305), ("pink", 338))


def colour_name(body: Array) -> str:
    blue, green, red = (body / 255).tolist()
    hue, saturation, value = colorsys.rgb_to_hsv(red, green, blue)
    if value < 0.2 and saturation < 0.7:
        return "black"
    # Ivory, and white under a warm lamp, are more coloured than any other white.
    if saturation < (0.56 if 15 < hue * 360 < 65 else 0.33):
        return "white" if value > 0.5 else "grey"
    return next((name for name, last in _HUES if hue * 360 < last), "red")
