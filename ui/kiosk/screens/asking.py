"""Shows any prompt on the game screen, so that a game is playable before it has a scene."""

import math
from collections.abc import Callable, Collection, Sequence
from functools import partial
from itertools import takewhile
from typing import TYPE_CHECKING, NamedTuple

from msgspec.structs import replace

from companion.engine.inputs import Reply
from companion.engine.prompts import Choose, Count, Countdown, Option, Roll
from companion.engine.sight import Asked, Reading
from companion.engine.words import Seat, say, who
from ui.kiosk.box import Box
from ui.kiosk.canvas import Canvas
from ui.kiosk.controls import SMALLEST, Target
from ui.kiosk.screens.dialogs import Confirmation, Item, Menu
from ui.kiosk.screens.peek import PeekSheet
from ui.kiosk.widgets.buttons import Pager, button, get_option_cells, option_button, option_grid
from ui.kiosk.widgets.cards import wide_card
from ui.kiosk.widgets.tray import readings_panel, roll_panel

if TYPE_CHECKING:
    from ui.kiosk.screens.game import GameScreen

LOWER, READINGS = 104, 68
BEAT = 3
"""A shorter countdown is a beat of a spoken count, which a figure running the other way would contradict."""


class Room(NamedTuple):
    """Where a prompt may draw: the board, the middle of the column, and the one primary button."""

    board: Box
    middle: Box
    primary: Box


class Asking:
    def __init__(self, game: "GameScreen") -> None:
        self.game, self.table = game, game.table
        self.pager, self.digits = Pager(), ""
        self.shows_news = False
        self._number: int | None = None
        self._called_up: int | None = None

    @property
    def asked(self) -> Asked | None:
        """The open prompt that is showing: the first that no phone has, unless someone has called up another."""
        phones = self.game.kiosk.phones.seats
        return min(
            self.table.sight.awaited,
            key=lambda each: (each.number != self._called_up, each.prompt.seat in phones),
            default=None,
        )

    def show(self, asked: Asked) -> None:
        self._called_up = asked.number

    def can_claim(self, colour: int) -> bool:
        """Whether a seat's button interrupts, which it does unless the game is waiting for that very seat."""
        if self.game.scene.has_aside_buttons:
            return False
        seat = self._seat(colour)
        awaited = (asked.prompt for asked in self.table.sight.awaited)
        is_awaited = any(prompt.seat == seat and not isinstance(prompt, Countdown) for prompt in awaited)
        return seat in self.table.late_claimants or (seat in self.table.sight.asides and not is_awaited)

    def seat_pressed(self, colour: int) -> None:
        """A seat's button interrupts, or confirms for that seat alone, or calls up its prompt."""
        seat, showing, controls = self._seat(colour), self.asked, self.game.kiosk.controls
        if seat is not None and self.can_claim(colour):
            controls.press_directly(self._create_claim_target(seat, self.game.kiosk.controls.bounds), colour)
        elif seat is not None and showing:
            anyones = showing.prompt.seat is None and not isinstance(showing.prompt, Countdown)
            if anyones or showing.prompt.seat == seat:
                options = getattr(showing.prompt, "options", ())
                if controls.picked or not any(option.backs_out for option in options):
                    controls.confirm(down=True, button=colour)
            else:
                self.show(next((each for each in self.table.sight.awaited if each.prompt.seat == seat), showing))

    def typed(self, text: str) -> bool:
        prompt = self.asked.prompt if self.asked else None
        if not isinstance(prompt, Count) or not (text.isdecimal() or (text == "\b" and self.digits)):
            return False
        if text == "\b":
            self.digits = self.digits[:-1]
        elif prompt.accepts((self.digits + text,)):
            self.digits = str(int(self.digits + text))
        return True

    def draw(self, canvas: Canvas, room: Room) -> None:
        sight, asked, scene = self.table.sight, self.asked, self.game.scene
        if asked is None:
            scene.draw_board(canvas, room.board, sight, (), lambda _: None)
            self._offer_claims(canvas, ())
            self._card(canvas, room.middle)
            button(
                canvas, room.primary, "Finish", self.game.kiosk.go_home if sight.view.outcome else None, primary=True
            )
            return
        if asked.number != self._number:
            self._number, self.pager, self.digits = asked.number, Pager(), ""
        prompt, choose = asked.prompt, partial(self._choose, asked.number)
        options = self._playable(prompt.options) if isinstance(prompt, Choose) else list(getattr(prompt, "instead", ()))
        lit = [option for option in options if scene.lights(option)]
        self.shows_news = False
        fit_in_column = 3 * int((room.middle.h + 6) // (SMALLEST + 6))
        crowded = (
            isinstance(prompt, Choose) and not lit and sum(not option.primary for option in options) > fit_in_column
        )
        if not crowded:
            scene.draw_board(canvas, room.board, sight, [*lit, *filter(scene.echoes, options)], choose)
        room = self._others(canvas, room, asked, on_board=scene.seats_on_board and not lit and not crowded)
        match prompt:
            case Choose(secret=True, seat=int(seat)):
                self._secret(canvas, room, seat)
            case Choose():
                self._choice(canvas, room, [option for option in options if option not in lit], asked.number, crowded)
            case Roll():
                self._roll(canvas, room, prompt, [option for option in options if option not in lit], choose)
            case Count():
                self._count(canvas, room, asked.number)
            case Countdown():
                self._countdown(canvas, room, prompt, asked.number)

    def _seat(self, colour: int) -> Seat | None:
        return next((seat for seat, player in enumerate(self.table.sight.players) if player.colour == colour), None)

    def _playable(self, options: Sequence[Option]) -> list[Option]:
        if self.game.kiosk.can_speak or not any(option.needs_sound for option in options):
            return list(options)
        first, *rest = (option for option in options if not option.needs_sound)
        return [replace(first, primary=True), *rest]

    def _others(self, canvas: Canvas, room: Room, asked: Asked, on_board: bool) -> Room:
        """Offer the ways to the other open prompts; the result is the room that is left."""
        sight = self.table.sight
        self._offer_claims(canvas, sight.asides if on_board else ())
        if sight.asides and not (on_board or self.game.scene.has_aside_buttons):
            items = [
                Item(str(sight.players[seat]), "hand-back-left", partial(self.table.claim, seat), f"aside:{seat}")
                for seat in sight.asides
            ]
            row, middle = room.middle.cut_bottom(SMALLEST, 6)
            menu = Menu(self.game.kiosk, "Who steps forward?", items)
            button(canvas, row, "Someone steps forward", partial(self.game.kiosk.open, menu), "hand-back-left")
            room = room._replace(middle=middle)
        for limit in (each for each in sight.asked if each.prompt.aside and isinstance(each.prompt, Countdown)):
            line, middle = room.middle.cut_bottom(20, 2)
            text = f"{sight.spell(limit.prompt.text)} in {math.ceil(self.table.timers[limit.number].left)} s"
            canvas.text(line, text, 15, canvas.palette.warning, "bold", "right")
            room = room._replace(middle=middle)
        if len(awaited := sight.awaited) > 1:
            row, middle = room.middle.cut_bottom(SMALLEST, 6)
            following = awaited[(awaited.index(asked) + 1) % len(awaited)]
            button(canvas, row, "Someone else first", partial(self.show, following), "account-switch")
            room = room._replace(middle=middle)
        return room

    def _offer_claims(self, canvas: Canvas, seats: Collection[Seat]) -> None:
        """Make the boxes of `seats` interrupt, and those of the seats that have just missed a countdown."""
        for seat, box in self.game.scene.seat_boxes.items():
            if seat in seats or seat in self.table.late_claimants:
                canvas.offer(self._create_claim_target(seat, box))

    def _create_claim_target(self, seat: Seat, box: Box) -> Target:
        return Target(f"aside:{seat}", box, partial(self.game.claim, seat), is_claim=True)

    def _choose(self, number: int, option: Option) -> None:
        submit = partial(self.table.submit, Reply(number, (option.id,)))
        if option.warning:
            # A name, or "Never mind", would not read as agreement.
            spell, is_label_unclear = self.table.sight.spell, option.backs_out or option.icon.startswith("seat:")
            label = "Yes" if is_label_unclear else spell(option.label)
            self.game.kiosk.open(Confirmation(self.game.kiosk, spell(option.warning), label, submit))
        else:
            submit()

    def _card(self, canvas: Canvas, middle: Box, leave: float = 0) -> Box:
        """Draw the card in play, or else the news; the result is the room left below, which is `leave` high."""
        sight, (lower, upper) = self.table.sight, middle.cut_bottom(leave, 6 if leave else 0)
        if sight.view.card:
            wide_card(canvas, upper.cut_top(min(upper.h, 190))[0], sight.view.card, sight.players)
        elif upper.h >= 60 and not self.game.scene.draw_notes(canvas, upper, sight):
            lines = [sight.spell(event.text) for event in sight.news][-int(upper.h // 26) :]
            canvas.text(upper.inset(2, 0), "\n".join(lines), 17, align="top")
            self.shows_news = True
        return lower

    def _secret(self, canvas: Canvas, room: Room, seat: Seat) -> None:
        kiosk, sight = self.game.kiosk, self.table.sight
        peek = partial(kiosk.open, PeekSheet(self.game, seat))
        seats = sorted(self.table.awaited & kiosk.phones.seats)
        has_phone = seat in seats
        if has_phone:
            line = say("On their phone: {who}." if len(seats) == 1 else "On their phones: {who}.", who=who(*seats))
            label = say("No phone? I am {who}", who=who(seat))
        else:
            line, label = say("Pass the screen to {who}.", who=who(seat)), say("I am {who}", who=who(seat))
        box = self._card(canvas, room.middle, SMALLEST).cut_bottom(SMALLEST)[0]
        canvas.panel(box, canvas.palette.panel)
        picture, words = box.inset(8, 4).cut_left(36, 6)
        canvas.icon(picture.centre, "cellphone" if has_phone else "account-arrow-right", 32, canvas.palette.gold)
        canvas.text(words, sight.spell(line), 17)
        key = "Use the kiosk" if has_phone else "Confirm seat"
        button(canvas, room.primary, sight.spell(label), peek, primary=not has_phone, prompt=True, key=key)

    def _just_read(self) -> list[Reading]:
        """The unbroken run of rolls that led here, newest first."""
        return [
            each for _, each in takewhile(lambda pair: pair[0] == pair[1].age, enumerate(self.table.sight.readings))
        ]

    def _choice(self, canvas: Canvas, room: Room, options: list[Option], number: int, crowded: bool) -> None:
        players, choose = self.table.sight.players, partial(self._choose, number)
        primary = next((option for option in options if option.primary), None)
        if primary:
            option_button(canvas, room.primary, primary, players, choose)
        others = [option for option in options if option is not primary]
        if crowded:
            option_grid(canvas, room.board, self.pager, others, players, choose)
        elif len(others) == 1 and self.table.sight.view.card and (recent := self._just_read()):
            cell, box = self._card(canvas, room.middle, READINGS).cut_bottom(READINGS)[0].cut_right(104, 6)
            readings_panel(canvas, box, recent, self.table.dice, self.game.fix)
            option_button(canvas, cell, others[0], players, choose)
        elif others:
            rows = (len(others) + 1) // 2
            leave = min(room.middle.h, (min(rows, 2) if self.table.sight.view.card else rows) * 58 - 6)
            recent = [] if self.table.sight.view.card or room.middle.h - leave < READINGS else self._just_read()
            if recent:
                readings_panel(canvas, room.middle.cut_top(READINGS - 4)[0], recent, self.table.dice, self.game.fix)
            box = room.middle.cut_bottom(leave)[0] if recent else self._card(canvas, room.middle, leave)
            option_grid(canvas, box, self.pager, others, players, choose)
        elif (recent := self._just_read()) or self.table.dice.loose:
            box = self._card(canvas, room.middle, READINGS).cut_bottom(READINGS)[0]
            readings_panel(canvas, box, recent, self.table.dice, self.game.fix)
        else:
            self._card(canvas, room.middle)

    def _roll(
        self, canvas: Canvas, room: Room, roll: Roll, instead: list[Option], choose: Callable[[Option], None]
    ) -> None:
        table, dice = self.table, self.table.dice
        # `_others` has drawn the asides of any scene that has no buttons for them.
        asides = list(table.sight.asides.values()) if self.game.scene.has_aside_buttons else []
        items: list[Asked | Option] = [*asides, *instead]
        rows = min(math.ceil(len(items) / 3), int((room.middle.h - LOWER + 6) // 54))
        box, above = self._card(canvas, room.middle, LOWER + 52 * rows).cut_bottom(LOWER, 4)
        for cell, item in get_option_cells(canvas, above.inset(0, -1), self.pager, items) if items else ():
            if isinstance(item, Option):
                option_button(canvas, cell, item, table.sight.players, choose)
            elif isinstance(item.prompt, Choose):
                option, key = item.prompt.options[0], f"aside:{item.prompt.seat}"
                label, action = table.sight.spell(option.label), partial(self._choose, item.number, option)
                button(canvas, cell, label, action, option.icon, prompt=True, key=key)
        roll_panel(
            canvas,
            box,
            roll,
            dice,
            lambda face, enemy: table.submit(dice.tap(face, enemy)),
            lambda: table.submit(dice.adopt()),
            lambda: table.submit(dice.stop()),
            self._just_read(),
            self.game.fix,
        )
        button(canvas, room.primary, "Roll for me", partial(self._roll_for_me, roll), primary=True)

    def _roll_for_me(self, roll: Roll) -> None:
        self.table.submit(self.table.dice.roll_the_rest())
        onward = self.asked.prompt if self.asked else None
        if isinstance(onward, Roll) and onward.key == roll.key and self.game.scene.rolls_on(onward):
            self._roll_for_me(onward)

    def _count(self, canvas: Canvas, room: Room, number: int) -> None:
        cells = room.middle.grid(3, 4, 4)
        for cell, digit in zip([*cells[:9], cells[10]], "1234567890", strict=True):
            button(canvas, cell, digit, partial(self.typed, digit), prompt=True, size=22)
        button(canvas, cells[9], "Rub out", partial(self.typed, "\b"), "backspace-outline", bare=True)
        canvas.panel(cells[11], canvas.palette.paper)
        canvas.text(cells[11], self.digits, 28, canvas.palette.sepia, "title", "centre")
        enter = partial(self.table.submit, Reply(number, (self.digits,)))
        button(canvas, room.primary, "Enter", enter if self.digits else None, primary=True)

    def _countdown(self, canvas: Canvas, room: Room, countdown: Countdown, number: int) -> None:
        timer = self.table.timers[number]
        again, dial = self._card(canvas, room.middle, LOWER).cut_bottom(LOWER)[0].cut_right(72, 6)
        switch = ("Pause", timer.pause) if timer.running else ("Ready", timer.run)
        if countdown.done:
            pause, again = again.grid(1, 2)
            button(canvas, pause, *switch, "pause" if timer.running else "play")
            switch = self.table.sight.spell(countdown.done), partial(self._finish, number)
        button(canvas, again, "Repeat", timer.repeat, "replay")
        button(canvas, room.primary, *switch, primary=True)
        canvas.panel(dial, canvas.palette.panel)
        track, figure = dial.inset(12).cut_bottom(8, 4)
        minutes, seconds = divmod(math.ceil(timer.left), 60)
        text = f"{minutes}:{seconds:02}" if timer.seconds >= 60 else str(seconds)
        ink = "" if timer.running else canvas.palette.soft
        if timer.seconds < BEAT:
            canvas.icon(figure.centre, "metronome", 48, ink)
        else:
            canvas.text(figure, text, 52, ink, "title", "centre")
        canvas.panel(track, canvas.palette.faint, radius=4)
        canvas.panel(track.cut_left(track.w * timer.left / timer.seconds)[0], canvas.palette.gold, radius=4)

    def _finish(self, number: int) -> None:
        self.table.submit(Reply(number))
