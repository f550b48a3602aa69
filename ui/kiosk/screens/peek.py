"""Looking at a secret: say who you are, hold to look, and hand the screen back. It is the same for every seat."""

import math
from collections.abc import Hashable
from functools import partial
from random import SystemRandom
from typing import TYPE_CHECKING

from companion.buttons import Button, Control
from companion.engine.announcer import Speech
from companion.engine.inputs import Reply
from companion.engine.prompts import Choose, Option
from companion.engine.sight import Sight
from companion.engine.words import Seat, say, who
from ui.kiosk.box import Box
from ui.kiosk.canvas import Canvas
from ui.kiosk.controls import SMALLEST, Target
from ui.kiosk.screen import Sheet
from ui.kiosk.widgets.buttons import Pager, button, option_button, plate
from ui.kiosk.widgets.marks import badge

if TYPE_CHECKING:
    from ui.kiosk.screens.game import GameScreen

MOST_IN_A_ROW = 10
MIN_LOOK_SECONDS = 0.4
"""A shorter press is a tap, in which nothing can have been read."""
CLOSE_TIMEOUT_SECONDS = 20.0
LOCK_TIMEOUT_SECONDS, RETRY_LOCK_TIMEOUT_SECONDS = 2.0, 10.0
"""How long the pad stays after a look, and after a press that achieved nothing. Then the player is asked again who
they are, since the screen may have been passed on."""
PAD_INSET_PX = 150
"""This keeps the pad clear of the game screen's primary button, with which a player says who they are."""


class PeekSheet(Sheet):
    """The private screen of `seat`, whose player has said who they are. With no `seat` it first asks."""

    def __init__(self, game: "GameScreen", seat: Seat | None = None) -> None:
        super().__init__(game.kiosk)
        self.game, self.table, self.seat, self.holding = game, game.table, seat, False
        everyone = list(range(len(game.sight.players)))
        self.seats = [each for each in everyone if each not in game.sight.view.out] or everyone
        # Choices start at a different one each time, so that neither a finger nor a button's clicks give one away.
        self._turned = SystemRandom().randrange(720)
        self._has_looked = self._has_choice = False
        """Both are set by a hold, so that nothing is drawn from the seat's secrets before it."""
        self._last_input_time, self._lock_time, self._is_locked = self.kiosk.clock(), math.inf, False

    @property
    def moment(self) -> Hashable:
        return self.seat, self._is_locked

    @property
    def is_timed(self) -> bool:
        return self.seat is not None

    @property
    def is_expected(self) -> bool:
        """Whether the shared screen was asking for this seat. Any other look is announced, and answers nothing."""
        asked = self.game.asking.asked
        return bool(asked and asked.prompt.seat == self.seat and self._get_question()[1])

    def tick(self) -> None:
        if self.seat is None or self.holding:
            return
        self._is_locked = self.kiosk.clock() >= self._lock_time
        if self.kiosk.clock() - self._last_input_time >= CLOSE_TIMEOUT_SECONDS:
            self.close()

    def left(self) -> None:
        self.holding = False
        self.table.end_peek()

    def pressed(self, button: Button) -> None:
        if button is Control.PEEK:
            self._hold(True)
        elif isinstance(button, Control):
            super().pressed(button)
        elif not self.holding:
            players = self.table.sight.players
            seat = next((seat for seat in self.seats if players[seat].colour == button), None)
            if seat is not None and seat == self.seat and self._has_looked and not self._has_choice:
                self._finish()
            elif seat is not None:
                self._identify(seat)

    def released(self, button: Button) -> None:
        if button is Control.PEEK:
            self._hold(False)

    def draw(self, canvas: Canvas) -> None:
        players = self.table.sight.players
        if self.seat is None:
            body = self.frame(canvas, "Who are you?", 720, 90 + 70 * math.ceil(len(self.seats) / 4))
            for cell, seat in Pager().cells(canvas, body, self.seats, min(4, len(self.seats))):
                identify, icon = partial(self._identify, seat), f"seat:{seat}"
                button(canvas, cell, str(players[seat]), identify, icon, prompt=True, players=players, key=icon)
            return
        player, can_finish = players[self.seat], self._has_looked and not (self.holding or self._has_choice)
        row, body = self.frame(canvas, f"For {player} only", 760, 460).cut_bottom(68, 10)
        if self._is_locked:
            self._draw_cover(canvas, body, self.seat, can_finish, is_finish_primary=True)
            identify, (box, row) = partial(self._identify, self.seat), row.cut_right(PAD_INSET_PX - 10, 12)
            button(canvas, box, f"I am {player}", identify, primary=not can_finish, key="Confirm seat", size=20)
            canvas.text(row, "To look again:", 19, canvas.palette.soft, align="right")
            return
        pad = row.inset(PAD_INSET_PX, 0)
        # Confirm keeps to the pad, so that pressing it again looks again.
        is_pad_primary = canvas.controls.ringed or not can_finish
        ink = plate(canvas, Target("Hold to peek", pad, primary=is_pad_primary, held=self._hold))
        if sight := self.table.peeked:
            canvas.moving = True
            body, choosing = self._draw_choices(canvas, body, sight)
            self.game.scene.draw_secrets(canvas, body, sight)
            how = "Press Next to choose, then let go" if canvas.controls.ringed else "Slide to your choice and let go"
            label = how if choosing else "Let go to hide"
        else:
            label = "Let go" if self.holding else f"{player}: hold to look again" if can_finish else "Hold to peek"
            self._draw_cover(canvas, body, self.seat, can_finish, not is_pad_primary)
        canvas.text(pad.inset(10, 0), label, 24, ink, "bold", "centre")

    def _draw_cover(self, canvas: Canvas, box: Box, seat: Seat, can_finish: bool, is_finish_primary: bool) -> None:
        """Draw what shows while no secret does."""
        badge(canvas, box.at(0.5, 0.22), 110, self.table.sight.players[seat])
        if self.holding:
            text = "It is hidden again. Let go, and hold for another look."
        elif self._is_locked and not can_finish:
            text = "The screen may have changed hands, so it is locked."
        elif self._has_choice:
            text = "You have not chosen yet. Hold below, slide the same finger up to your choice, and let go."
        elif can_finish:
            text = "Tap Done before anyone else takes the screen."
            done = Box.around(box.at(0.5, 0.76), 300, 68)
            button(canvas, done, "Done", self._finish, primary=is_finish_primary, prompt=True, size=24)
        elif self._lock_time < math.inf:
            text = "Keep your finger on the pad below. The secrets show for as long as it is there."
        else:
            text = "Turn the screen away from the others, and hold below. The table is told of every peek."
        canvas.text(Box.around(box.at(0.5, 0.53), 600, 56), text, 19, canvas.palette.soft, align="centre")

    def _get_question(self) -> tuple[int, tuple[Option, ...]]:
        """Return the number and options of the secret prompt that this seat is to answer; no options if none."""
        for asked in self.table.session.sight(self.seat).awaited:
            if isinstance(asked.prompt, Choose) and asked.prompt.secret and asked.prompt.seat == self.seat:
                return asked.number, asked.prompt.options
        return 0, ()

    def _draw_choices(self, canvas: Canvas, box: Box, sight: Sight) -> tuple[Box, bool]:
        number, options = self._get_question()
        if len(options) < 2:
            return box, False
        in_order = any(isinstance(each.prompt, Choose) and each.prompt.in_order for each in sight.awaited)
        first, rows = 0 if in_order else self._turned % len(options), math.ceil(len(options) / MOST_IN_A_ROW)
        grid, box = box.cut_bottom(rows * (SMALLEST + 6), 6)
        cells = grid.grid(math.ceil(len(options) / rows), rows, 4)
        for cell, option in zip(cells, options[first:] + options[:first], strict=False):
            option_button(canvas, cell, option, sight.players, partial(self._choose, number))
        return box, True

    def _identify(self, seat: Seat) -> None:
        if seat != self.seat:
            self._has_looked = self._has_choice = False
        self.seat, self._last_input_time, self._lock_time, self._is_locked = seat, self.kiosk.clock(), math.inf, False

    def _finish(self) -> None:
        """Close the sheet. Where there is nothing to choose, having looked is the answer."""
        number, options = self._get_question()
        if len(options) == 1 and self.is_expected:
            self._choose(number, options[0])
        else:
            self.close()

    def _choose(self, number: int, option: Option) -> None:
        self.close()
        self.table.submit(Reply(number, (option.id,), viewer=self.seat))

    def _hold(self, down: bool) -> None:
        now = self.kiosk.clock()
        if down and self.seat is not None and not (self.holding or self._is_locked):
            is_announced = self.is_expected or self.seat in self.table.list_recent_peekers()
            if (speaker := self.kiosk.devices.speaker) and not is_announced:
                speaker.play([Speech(self.table.sight.spell(say("{who} is peeking.", who=who(self.seat))))])
            self.table.begin_peek(self.seat, is_repeat=self._lock_time < math.inf)
            self.holding, self._last_input_time = True, now
            self._has_choice = len(self._get_question()[1]) > 1
        elif not down and self.holding:
            picked = self.kiosk.controls.picked if self.table.peeked else None
            self._has_looked |= now - self._last_input_time >= MIN_LOOK_SECONDS
            is_finished = self._has_looked and not self._has_choice
            self.holding, self._last_input_time = False, now
            self._lock_time = now + (LOCK_TIMEOUT_SECONDS if is_finished else RETRY_LOCK_TIMEOUT_SECONDS)
            self.table.end_peek()
            if picked and picked.prompt:
                picked.action()
