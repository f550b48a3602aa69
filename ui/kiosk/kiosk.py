"""The kiosk itself: a stack of screens, the game in play, and the one place where every input arrives."""

import logging
import math
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Any

from msgspec.structs import replace

from companion.buttons import Button, Control, Press
from companion.devices import CameraBinding, CameraRole, Preview, Throw, Tray
from companion.engine.rules import Game
from companion.engine.session import Session
from companion.engine.shelf import Shelf
from companion.engine.table import Table
from companion.engine.timers import Clock
from companion.errors import BadFile, Refused, Stale
from companion.permissions import restrict_data_directory
from companion.preferences import read_preferences
from companion.settings import read_settings
from hardware.cameras.mains import get_mains_hz
from hardware.cameras.pool import CameraPool
from hardware.lessons import Lessons
from hardware.watcher import CameraWatcher
from ui.kiosk.board import BoardCamera
from ui.kiosk.camera_choice import save_binding
from ui.kiosk.canvas import Canvas
from ui.kiosk.console import ConsolePart
from ui.kiosk.controls import Controls
from ui.kiosk.devices import Devices
from ui.kiosk.phones import Phones
from ui.kiosk.power import Power
from ui.kiosk.screen import Screen
from ui.kiosk.screens.dialogs import Message
from ui.kiosk.screens.game import GameScreen
from ui.kiosk.screens.home import Home
from ui.kiosk.widgets.hint import draw_hint


class Kiosk:
    def __init__(self, home: Path, games: Mapping[str, Game], clock: Clock) -> None:
        self.home, self.games, self.clock = home, games, clock
        self.controls = Controls(clock)
        self.tray = Tray.NO_CAMERA
        self.preview: Preview | None = None
        self.playing: GameScreen | None = None
        self.quit: Callable[[], object] = lambda: None
        self.screens: list[Screen] = []
        self._complaints: list[str] = []
        self._complained: set[str] = set()
        restrict_data_directory(home)
        self.settings = read_settings(home, self.complain)
        self.preferences = read_preferences(home, self.complain)
        cameras = CameraPool(get_mains_hz(self.settings), self.preferences.camera_bindings, self._on_camera_bound)
        self.devices = Devices(cameras)
        self.shelf = Shelf(home / "saves", games, self.complain)
        self.lessons = Lessons(home / "dice", self.complain)
        self.console, self.phones, self.power = ConsolePart(self), Phones(self), Power(self)
        self.board_camera = BoardCamera(self)
        self.parts = self.console, self.phones, self.power
        self.handle(lambda: self.open(Home(self)))

    @property
    def top(self) -> Screen:
        return self.screens[-1]

    @property
    def dice_screen(self) -> Screen:
        return next((screen for screen in reversed(self.screens) if screen.reads_dice), self.top)

    @property
    def counting(self) -> bool:
        return self.top.is_timed or (self.playing is not None and self.playing.counting)

    @property
    def can_speak(self) -> bool:
        speaker = self.devices.speaker
        return speaker is not None and speaker.has_voice and speaker.has_output and self.preferences.loudness > 0

    @property
    def lamps(self) -> set[Button]:
        """The buttons worth pressing, judged from the shared screen alone."""
        if (chosen := self.top.lamps) is not None:
            return chosen
        lit: set[Button] = {Control.NEXT, Control.CONFIRM} if self.controls.focus else {Control.NEXT}
        if self.playing and self.top is self.playing:
            table = self.playing.table
            lit |= {Control.PEEK, *(table.sight.players[seat].colour for seat in table.awaited)}
            return lit | {Control.UNDO} if table.sight.undo else lit
        if self.playing and self.playing.table.peeked:
            return set()
        return lit | {Control.UNDO} if len(self.screens) > 1 else lit

    def handle(self, action: Callable[[], object]) -> None:
        """Run one input. Whatever goes wrong, the table is told and the kiosk carries on."""
        self._try(action)
        self._follow()
        # A complaint waits for a secret to be put away.
        while self._complaints and not (self.playing and self.playing.table.peeked):
            self._show(self._complaints.pop())
        guard, was_holding_open = self.controls.guard, self.controls.is_holding_open
        guard.allows_repeat = self.top.allows_repeat
        guard.late_until = self.playing.table.late_until if self.playing and self.top is self.playing else -math.inf
        self._try(lambda: self.controls.follow((self.top, self.top.moment)))
        # Dropping a press is an input too, since letting go of a peek closes it and may choose in it.
        if was_holding_open and not self.controls.is_holding_open:
            self.handle(lambda: None)

    def _try(self, action: Callable[[], object], tell: Callable[[str], None] | None = None) -> None:
        try:
            action()
        except Stale:
            pass
        except (Refused, BadFile) as error:
            (self.playing.tell if self.playing and self.top is self.playing else tell or self._show)(str(error))
        except Exception:
            logging.getLogger(__name__).exception("An input failed")
            (tell or self._show)("Something went wrong. The game is saved, and the details are in companion.log.")

    def _show(self, text: str) -> None:
        if not any(isinstance(screen, Message) and screen.text == text for screen in self.screens):
            self.open(Message(self, text))

    def complain(self, text: str) -> None:
        """Tell the table, once, of something that it can play on without; any thread may call this."""
        if text not in self._complained:
            self._complained.add(text)
            self.report_warning(text)

    def report_warning(self, text: str) -> None:
        """Show `text` after the current input, even if it has been shown before."""
        self._complaints.append(text)

    def remember(self, **changes: Any) -> None:
        previous, self.preferences = self.preferences, replace(self.preferences, **changes)
        try:
            self.preferences.save(self.home, previous)
        except BadFile as error:
            self.complain(str(error))

    def _on_camera_bound(self, role: CameraRole, binding: CameraBinding) -> None:
        self.devices.post(lambda: save_binding(self, role, binding))

    def own_dice(self, game: str) -> set[str]:
        """The dice of a game that are read by their lessons."""
        return {die for die in self.lessons.dice_of(game) if f"{game}/{die}" in self.preferences.own_dice}

    def use_own_die(self, game: str, die: str, own: bool) -> None:
        others = self.preferences.own_dice - {f"{game}/{die}"}
        self.remember(own_dice=others | {f"{game}/{die}"} if own else others)

    def _follow(self) -> None:
        """Bring all that runs beside the screens into step with the last input, each whatever becomes of the others."""
        # The board may make a move, so it comes before all that follows from one.
        for follow in self.board_camera.follow, self._follow_game, *(part.follow for part in self.parts):
            # This runs after every input, so a fault that lasts must not be told each time.
            self._try(follow, self.complain)

    def _follow_game(self) -> None:
        if speaker := self.devices.speaker:
            speaker.loudness = self.preferences.loudness
        if playing := self.playing:
            playing.corrections.follow()
            playing.table.dice.taught = playing.own_dice
            playing.table.step_away(self.top is not playing)
            if (cues := playing.announcer.cues()) and speaker:
                speaker.play(cues)
        if (watcher := self.devices.watcher) and self.tray is not Tray.NO_CAMERA:
            watcher.taught, watcher.stickers = self.dice_screen.taught, self.dice_screen.stickers

    def open(self, screen: Screen) -> None:
        self.screens.append(screen)

    def close(self, screen: Screen) -> None:
        """Close a screen and all above it; the home screen stays."""
        while screen in self.screens[1:]:
            self.screens.pop().left()

    def go_home(self) -> None:
        while self.screens:
            self.screens.pop().left()
        self.open(Home(self))

    def play(self, session: Session, screen: type[GameScreen] = GameScreen) -> None:
        while self.screens[1:]:
            self.screens.pop().left()
        self.playing = screen(self, Table(session, self.clock))
        self.playing.table.dice.see(self.tray)
        self.open(self.playing)
        if self.devices.speaker:
            self.devices.speaker.rehearse(session.game.phrases)

    def press(self, press: Press) -> None:
        for part in self.parts:
            part.heard(press)
        if self.top.takes(press):
            return
        if press.button is Control.CONFIRM:
            self.controls.confirm(press.down)
        elif press.button is Control.NEXT:
            self.controls.next(press.down)
        elif not press.down:
            self.top.released(press.button)
        elif self.top.is_urgent(press.button) or self.controls.hears_button():
            self.top.pressed(press.button)

    def let_go(self) -> None:
        """End every press, when releases can no longer be trusted to arrive."""
        self.controls.let_go()
        self.top.released(Control.PEEK)

    def show_preview(self, wanted: CameraWatcher | None) -> None:
        """Have one camera send its live picture, or none."""
        self.preview = None
        for watcher in filter(None, (self.devices.watcher, self.devices.board_watcher)):
            watcher.previewing = watcher is wanted

    def see(self, tray: Tray) -> None:
        self.tray = tray
        if tray is Tray.NO_CAMERA:
            self.preview = None
        if self.playing:
            self.playing.table.dice.see(tray)

    def thrown(self, throw: Throw) -> None:
        self.dice_screen.thrown(throw)

    def tick(self) -> None:
        self.controls.tick()
        if self.playing:
            self.playing.tick()
        if self.top is not self.playing:
            self.top.tick()

    def draw(self, canvas: Canvas) -> None:
        canvas.north = self.preferences.north
        if self.playing:
            canvas.palette = self.playing.scene.palette
        canvas.backdrop()
        first = max(place for place, screen in enumerate(self.screens) if not screen.sheet)
        for screen in dict.fromkeys([self.screens[first], self.top]):
            screen.draw(canvas)
        self.controls.targets, self.controls.bounds = canvas.targets, canvas.box
        if hint := self.controls.hint:
            draw_hint(canvas, hint)
        if self.controls.ringed and (focus := self.controls.focus):
            canvas.panel(focus.box.inset(-1), None, canvas.palette.night, 11, 7)
            canvas.panel(focus.box.inset(-1), None, "#ffffff", 11, 3.5)
        self.devices.light(self.lamps)
        for part in self.parts:
            part.drawn()
