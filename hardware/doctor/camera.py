"""Checks of the camera's view of the dice tray: frame rate, exposure, glare, focus and the size of a die."""

import statistics
from collections.abc import Sequence

import cv2
import numpy as np

from companion.devices import Region, SeenDie
from hardware.cameras import Frame
from hardware.doctor import Check, Status
from hardware.vision.pictures import Picture

SLOW, TOO_SLOW = 10, 5
"""Frames a second."""
DARK, BLINDING = 70, 250
"""Levels out of 255."""
MOST_GLARE, WASHED_OUT = 0.01, 0.4
"""Shares of the tray that are pure white."""
SOFT = 1.8
"""The sharpness below which the reader starts to doubt rendered dice: a blur of about a fifteenth of a die."""
SMALLEST_DIE, MOST_DICE_ACROSS = 24, 50

_NO_DIE = "Put a die in the tray. If one is there, it is too blurred, too dark or too far away to be found."


def check_view(first: Frame, last: Frame, region: Region, dice: Sequence[SeenDie]) -> list[Check]:
    """Judge two frames some way apart; `dice` are those in the last, in its own pixels."""
    height, width = last.picture.shape[:2]
    rows = slice(int(region.top * height), int(region.bottom * height) + 1)
    columns = slice(int(region.left * width), int(region.right * width) + 1)
    dice = [die for die in dice if rows.start <= die.y < rows.stop and columns.start <= die.x < columns.stop]
    grey = cv2.cvtColor(last.picture, cv2.COLOR_BGR2GRAY)
    white = grey >= BLINDING
    for die in dice:  # A white die is no glare.
        white[_around(die)] = False
    glare = float(white[rows, columns].mean())
    return [
        Check("camera", Status.OK, f"The picture is {width}x{height}."),
        _frame_rate(first, last),
        # Where the exposure is set for the dice, an empty tray is meant to be dark.
        Check("exposure", Status.UNTESTED, _NO_DIE)
        if last.exposure and not dice
        else _exposure(grey[rows, columns], glare),
        _glare(glare),
        _focus(grey, dice),
        _die_size(width, dice),
    ]


def _frame_rate(first: Frame, last: Frame) -> Check:
    if last.time <= first.time:
        return Check("frame rate", Status.UNTESTED, "Too few frames have come to tell. Wait, or try again.")
    rate = (last.number - first.number) / (last.time - first.time)
    if rate >= SLOW:
        return Check("frame rate", Status.OK, f"{rate:.0f} frames a second.")
    advice = f"Only {rate:.1f} frames a second. Add light, and plug a USB camera straight in, with no hub."
    return Check("frame rate", Status.FAILED if rate < TOO_SLOW else Status.WARNING, advice)


def _exposure(tray: Picture, glare: float) -> Check:
    # Dark felt is fine, so it is the brightest things on it that count.
    brightest = round(float(np.percentile(tray, 99.9)))
    if brightest < DARK:
        advice = f"The tray is dark, at most {brightest} of 255. Add light, and take any cap off the lens."
        return Check("exposure", Status.WARNING, advice)
    if glare > WASHED_OUT:
        return Check("exposure", Status.FAILED, "The picture is washed out. Dim the light, or line the tray with felt.")
    return Check("exposure", Status.OK, f"The tray's brightest part is {brightest} of 255.")


def _glare(share: float) -> Check:
    if share <= MOST_GLARE:
        return Check("glare", Status.OK, "There is no glare.")
    advice = f"Glare covers {share:.0%} of the tray. Move the lamp to one side, or line the tray with felt."
    return Check("glare", Status.WARNING, advice)


def _focus(grey: Picture, dice: Sequence[SeenDie]) -> Check:
    if not dice:
        return Check("focus", Status.UNTESTED, _NO_DIE)
    sharpness = statistics.median(_sharpness(grey, die) for die in dice)
    if sharpness >= SOFT:
        return Check("focus", Status.OK, f"Sharpness is {sharpness:.1f}; {SOFT} is enough.")
    advice = (
        f"Sharpness is {sharpness:.1f}, under {SOFT}. "
        "Wipe the lens, then focus it or raise the camera. A Module 2 is focused by turning its lens."
    )
    return Check("focus", Status.WARNING, advice)


def _sharpness(grey: Picture, die: SeenDie) -> float:
    """How many times steeper a die's edges are than after a further blur, which light and size leave alone."""
    patch = grey[_around(die)].astype(np.float32)

    def steepness(blur: float) -> float:
        smooth = cv2.GaussianBlur(patch, (0, 0), blur * die.size)
        return float(np.percentile(np.hypot(cv2.Sobel(smooth, -1, 1, 0), cv2.Sobel(smooth, -1, 0, 1)), 99))

    return steepness(0.02) / max(steepness(0.08), 1e-3)


def _die_size(width: int, dice: Sequence[SeenDie]) -> Check:
    if not dice:
        return Check("die size", Status.UNTESTED, _NO_DIE)
    size, least = round(statistics.median(die.size for die in dice)), max(SMALLEST_DIE, width // MOST_DICE_ACROSS)
    if size >= least:
        return Check("die size", Status.OK, f"A die is {size} pixels wide; {least} are enough.")
    return Check("die size", Status.FAILED, f"A die is only {size} pixels wide, and needs {least}. Lower the camera.")


def _around(die: SeenDie) -> tuple[slice, slice]:
    reach = round(die.size * 0.8)
    return slice(max(0, die.y - reach), die.y + reach), slice(max(0, die.x - reach), die.x + reach)
