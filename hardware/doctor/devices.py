"""Checks that open a device themselves, for when no kiosk is holding it."""

import time
from contextlib import closing
from pathlib import Path

from companion.devices import CameraRole
from companion.engine.announcer import Sound
from companion.preferences import Preferences
from companion.settings import Settings
from hardware import pi
from hardware.cameras import CameraFaultError, CameraLost
from hardware.cameras.mains import get_mains_hz
from hardware.cameras.pool import CameraPool
from hardware.doctor import Check, Status
from hardware.doctor.buttons import NOT_NC
from hardware.doctor.machine import check_sound
from hardware.voice.speaker import Speaker

SETTLING, WATCHED = 1.0, 1.0
"""Seconds for which a camera is left to find its exposure and focus, and then watched."""
METERED_SETTLING_SECONDS = 2.5
"""The settling time of a camera whose exposure the kiosk controls."""
BELL_LOUDNESS = 0.5

NO_PINS = Check("buttons", Status.ABSENT, "No GPIO buttons are in use. Touch, keys or the console can stand in.")


def no_camera(source: str, loss: CameraLost | None = None) -> Check:
    """Only a camera that was asked for by name is missed. `loss` is None while it is still being opened."""
    if source == "off":
        return Check("camera", Status.ABSENT, "The camera is switched off, under Settings, Camera.")
    if isinstance(loss, CameraFaultError):
        return Check("camera", Status.FAILED, str(loss))
    return Check("camera", Status.ABSENT if source == "auto" else Status.WARNING, str(loss or "No camera answers."))


def add_pi_fault(checks: list[Check], cameras: CameraPool) -> list[Check]:
    """Return a working camera's `checks`, with the first replaced by a warning if the Pi camera cannot be used."""
    if cameras.pi_fault is None:
        return checks
    return [Check("camera", Status.WARNING, f"A USB camera is in use. {cameras.pi_fault}"), *checks[1:]]


def try_camera(source: str | None, preferences: Preferences, settings: Settings) -> list[Check]:
    """Check the camera that the kiosk would use for the dice, or `source` if that is given."""
    cameras = CameraPool(get_mains_hz(settings), preferences.camera_bindings)
    cameras.sources = {CameraRole.DICE: source or preferences.camera}
    if source is None:
        cameras.sources = {**cameras.sources, CameraRole.BOARD: preferences.board_camera}
    source = cameras.sources[CameraRole.DICE]
    if source == "off":
        return [no_camera(source)]
    try:
        camera = cameras.open_camera(CameraRole.DICE)
    except CameraLost as loss:
        return [no_camera(source, loss)]

    from hardware.doctor.camera import check_view
    from hardware.vision.exposure import ExposureController
    from hardware.vision.reader import DiceReader

    reader, exposure = DiceReader(), ExposureController()
    try:
        with closing(camera):
            start = first = camera.read()
            while first.time - start.time < (METERED_SETTLING_SECONDS if first.exposure else SETTLING):
                if (first := camera.read()).exposure:
                    exposure.update(first, preferences.tray, reader.read(first.picture), None)
            while (last := camera.read()).time - first.time < WATCHED:
                pass
    except CameraLost as reason:
        return [Check("camera", Status.FAILED, f"{reason} Check its cable, and that no other program is using it.")]
    return add_pi_fault(check_view(first, last, preferences.tray, reader.read(last.picture)), cameras)


def try_pins(settings: Settings) -> Check:
    """What can be told with nobody there to press: that each pin is free, and that no button is down."""
    if not (pi.has_pins() and settings.buttons):
        return NO_PINS
    import gpiozero

    stuck, place = [], "The header"
    try:
        pins = pi.pins()
        for name, wiring in settings.buttons.items():
            place = f"GPIO {wiring.pin}"
            with gpiozero.Button(wiring.pin, pin_factory=pins) as switch:
                stuck += [name] * switch.is_pressed
            if wiring.lamp is not None:
                place = f"GPIO {wiring.lamp}"
                gpiozero.LED(wiring.lamp, pin_factory=pins).close()
    except Exception as error:  # Each of gpiozero's back ends has errors of its own.
        return unusable_pins(f"{place} cannot be used ({error}).")
    if stuck:
        advice = f"Held down: {', '.join(stuck)}. {NOT_NC}"
        return Check("buttons", Status.FAILED, advice)
    advice = "Their pins are free. To try each button and lamp, run: companion doctor --press"
    return Check("buttons", Status.UNTESTED, advice)


def unusable_pins(why: str) -> Check:
    return Check("buttons", Status.FAILED, f"{why} Run companion setup, and stop other programs that use the pins.")


def try_sound(home: Path, output_name: str) -> list[Check]:
    """Ring the bell on the output that the kiosk would select for the preference `output_name`."""
    with Speaker(home / "voice", output_name=output_name) as speaker:
        speaker.loudness = BELL_LOUDNESS
        speaker.play([Sound("bell")])
        give_up = time.monotonic() + 10
        while not speaker.idle and time.monotonic() < give_up:
            time.sleep(0.02)
        return check_sound(speaker)
