"""Trying the buttons and their lamps, and assigning a button by pressing it."""

import logging
import math
from collections.abc import Hashable, Mapping
from contextlib import ExitStack
from functools import partial
from typing import TYPE_CHECKING, Any

from companion.buttons import Button, Control, Press
from companion.engine.words import Player
from companion.settings import BUTTONS, Settings, Wiring, change_settings
from firmware import pins
from hardware import pi
from hardware.doctor import Check, Status, devices, worst
from hardware.doctor.buttons import NAMES, PATIENCE, Trial, any_pin
from ui.kiosk.box import Box
from ui.kiosk.canvas import Canvas
from ui.kiosk.controls import Target
from ui.kiosk.screen import Screen, Sheet
from ui.kiosk.widgets.buttons import button, plate
from ui.kiosk.widgets.checks import status_mark
from ui.kiosk.widgets.marks import badge

if TYPE_CHECKING:
    from ui.kiosk.kiosk import Kiosk

ICONS = {Control.CONFIRM: "check-bold", Control.NEXT: "chevron-double-right", Control.UNDO: "undo", Control.PEEK: "eye"}
KEYS = "On a keyboard Enter confirms, Tab is next, U undoes, P peeks, and the digits are the seats."
type Tried = dict[Button, list[Check]]


def wire_buttons(kiosk: "Kiosk", wiring: Mapping[Button, Wiring]) -> bool:
    """Take up the Pi's pins, or tell the table why not."""
    try:
        kiosk.devices.wire(wiring, pi.pins())
    except Exception as error:  # Each of gpiozero's back ends has errors of its own.
        logging.exception("No buttons")
        kiosk.complain(f"The buttons cannot be used ({error}). Touch works as usual.")
        return False
    return True


def check_buttons(kiosk: "Kiosk", tried: Tried) -> list[Check]:
    """The faults that a trial found, or else one finding for all the buttons."""
    found = [check for checks in tried.values() for check in checks if check.status is not Status.ABSENT]
    if faults := [check for check in found if check.status is Status.FAILED]:
        return faults
    if found:
        return [Check("buttons", Status.OK, "Every button and lamp that was tried works.")]
    if pi.has_pins() and not kiosk.devices.buttons:
        return [devices.unusable_pins("The pins cannot be used.")]
    if kiosk.devices.buttons or kiosk.console.connected:
        return [Check("buttons", Status.UNTESTED, "They have not been tried yet.")]
    return [devices.NO_PINS]


class ButtonsScreen(Screen):
    """Every button, with its pins and what the trial found; `tried` is filled in for whoever opened this."""

    def __init__(self, kiosk: "Kiosk", tried: Tried) -> None:
        super().__init__(kiosk)
        self.tried = tried

    def draw(self, canvas: Canvas) -> None:
        kiosk, palette = self.kiosk, canvas.palette
        end, body = self.page(canvas, "Buttons")
        wiring = kiosk.settings.wiring if kiosk.devices.buttons else {}
        present = [each for each in NAMES if each in wiring or kiosk.console.connected]
        assignable = pi.has_pins() or kiosk.console.connected
        trial = partial(self._try, present, wiring) if present else None
        button(canvas, end, "Try them all", trial, "gesture-tap", primary=True)
        hint, body = body.cut_bottom(44, 6)
        advice = "To assign a button, tap its name here and then press it." if assignable else KEYS
        fault = next((each for checks in self.tried.values() for each in checks if each.status is Status.FAILED), None)
        if fault:
            advice = f"{fault.name.capitalize()}: {fault.advice}"
        canvas.text(hint, advice, 16, palette.warning if fault else palette.soft, align="centre")
        for cell, (name, each) in zip(body.grid(4, 4), BUTTONS.items(), strict=True):
            if assignable:
                plate(canvas, Target(f"Assign {name}", cell, partial(self._assign, name)))
            else:
                canvas.panel(cell, palette.panel)
            icon, words = cell.inset(8, 6).cut_left(34, 8)
            _symbol(canvas, icon, each)
            title, place = words.cut_top(32)
            canvas.text(title.cut_right(26)[1], NAMES[each], 18, style="bold")
            places = _places(kiosk.settings, each, bool(wiring), kiosk.console.connected)
            canvas.text(place, places, 14, palette.soft, align="top")
            if each in self.tried:
                status_mark(canvas, title.cut_right(24)[0].centre, worst(self.tried[each]).status, 24)

    def _try(self, present: list[Button], wiring: Mapping[Button, Wiring]) -> None:
        trial = Trial(present, wiring, self.kiosk.clock, self.kiosk.console.connected)
        self.kiosk.open(TrialSheet(self.kiosk, trial, self.tried))

    def _assign(self, name: str) -> None:
        self.kiosk.open(AssignSheet(self.kiosk, name, self.tried))


class TrialSheet(Sheet):
    def __init__(self, kiosk: "Kiosk", trial: Trial, tried: Tried) -> None:
        super().__init__(kiosk)
        self.trial, self._tried = trial, tried

    @property
    def moment(self) -> Hashable:
        return self.trial.asked

    @property
    def lamps(self) -> set[Button]:
        return self.trial.lamps

    def takes(self, press: Press) -> bool:
        self.trial.hear(press)
        return True

    def left(self) -> None:
        self._tried.update(self.trial.found)

    def draw(self, canvas: Canvas) -> None:
        trial = self.trial
        trial.tick()
        if trial.asked is None:
            self.kiosk.devices.post(self.close)
            return
        bar, body = self.frame(canvas, "Try them all", 600, 360).cut_bottom(56, 8)
        lamp = "Its lamp should be lit, and no other." if trial.has_lamp else "It has no lamp."
        lamp = "Its lamp is noted as dark. Now press it." if trial.dark else lamp
        _ask(canvas, body, trial.asked, f"Press {NAMES[trial.asked]}", lamp, trial.seconds_left)
        dark, skip = bar.grid(2)
        button(canvas, dark, "Its lamp is dark", trial.lamp_is_dark if trial.has_lamp else None, chosen=trial.dark)
        button(canvas, skip, "I have no such button", trial.skip)


class AssignSheet(Sheet):
    """Listens to every pin and to the console, with the buttons' usual meanings and their lamps put by."""

    def __init__(self, kiosk: "Kiosk", name: str, tried: Tried) -> None:
        super().__init__(kiosk)
        self.name, self._tried = name, tried
        self._until = kiosk.clock() + PATIENCE
        self._listening = ExitStack()
        if pi.has_pins() and wire_buttons(kiosk, {}):
            self._listening.callback(lambda: wire_buttons(kiosk, kiosk.settings.wiring))
            self._listening.enter_context(any_pin(pi.pins(), lambda pin: kiosk.devices.post(partial(self._pin, pin))))
        kiosk.console.listener = self._console

    @property
    def lamps(self) -> set[Button]:
        return set()

    def left(self) -> None:
        self.kiosk.console.listener = None
        self._listening.close()

    def draw(self, canvas: Canvas) -> None:
        left, role = self._until - canvas.now, BUTTONS[self.name]
        if left <= 0:
            self.kiosk.devices.post(self.close)
        bar, body = self.frame(canvas, "Assign a button", 600, 360).cut_bottom(56, 8)
        note = "If it is another's button now, the two change places."
        _ask(canvas, body, role, f"Press the button for {NAMES[role]}", note, left)
        if pi.has_pins() and self.name in (buttons := self.kiosk.settings.buttons):
            others = {name: wiring for name, wiring in buttons.items() if name != self.name}
            button(canvas, bar, "Hold to leave it with no pin", partial(self._keep, buttons=others), hold=True)

    @property
    def _hears(self) -> bool:
        """Not once it has closed, nor a second press of the Confirm that opened it."""
        return self in self.kiosk.screens and self.kiosk.controls.hears_button()

    def _pin(self, pin: int) -> None:
        if self._hears:
            self._keep(buttons=self.kiosk.settings.buttons_with(self.name, pin))

    def _console(self, pressed: Button) -> None:
        if self._hears:
            self._keep(console=self.kiosk.settings.console_with(self.name, NAMES[pressed].lower()))

    def _keep(self, **changes: Any) -> None:
        before = {each: _places(self.kiosk.settings, each) for each in self._tried}
        try:
            self.kiosk.settings = change_settings(self.kiosk.home, self.kiosk.settings, **changes)
        finally:
            self.close()
        for each in before:
            if before[each] != _places(self.kiosk.settings, each):
                del self._tried[each]


def _places(settings: Settings, which: Button, header: bool = True, console: bool = True) -> str:
    """Where a button is wired, on the Pi's header and on the console."""
    places = []
    if header and (wiring := settings.wiring.get(which)):
        places.append(f"GPIO {wiring.pin}" if wiring.lamp is None else f"GPIO {wiring.pin}, lamp {wiring.lamp}")
    if console:
        places += [f"Console GP{pin}" for name, pin in pins.BUTTONS if settings.console_roles[name] == which]
    return "\n".join(places) or "None"


def _symbol(canvas: Canvas, box: Box, which: Button) -> None:
    size = min(box.w, box.h)
    if isinstance(which, Control):
        canvas.icon(box.centre, ICONS[which], size * 0.85)
    else:
        badge(canvas, box.centre, size, Player(which))


def _ask(canvas: Canvas, box: Box, which: Button, question: str, note: str, seconds_left: float) -> None:
    canvas.moving = True
    symbol, box = box.cut_top(76, 6)
    _symbol(canvas, symbol, which)
    title, box = box.cut_top(48)
    canvas.text(title, question, 30, style="title", align="centre")
    first, second = box.inset(0, 6).grid(1, 2, 0)
    canvas.text(first, note, 17, align="centre")
    canvas.text(second, f"{max(0, math.ceil(seconds_left))} s", 16, canvas.palette.soft, align="centre")
