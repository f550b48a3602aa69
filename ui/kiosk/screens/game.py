"""The game screen: the board, one sentence, and whatever the open prompt needs."""

from collections.abc import Callable, Collection, Hashable
from functools import partial
from typing import TYPE_CHECKING, NamedTuple

from companion.boards import BoardLook
from companion.buttons import Button, Control
from companion.devices import Throw
from companion.engine.announcer import Announcer
from companion.engine.events import NewRound
from companion.engine.inputs import Amend, Input, Redo, Undo
from companion.engine.sight import Asked, Reading, Rewind, Sight
from companion.engine.table import Table
from companion.engine.words import Seat, listed, say, who
from companion.errors import NeedsAgreement, RuleFault
from hardware.boards import OwnBoard
from hardware.lessons import Corrections, sticker_faces
from hardware.vision.taught import TaughtSet
from ui.kiosk.box import Box
from ui.kiosk.canvas import Canvas
from ui.kiosk.controls import SMALLEST, Target
from ui.kiosk.screen import MARGIN, Screen, Watched
from ui.kiosk.screens.adjust import AdjustSheet, AmendSheet
from ui.kiosk.screens.asking import Asking, Room
from ui.kiosk.screens.board_camera import show_board_camera
from ui.kiosk.screens.dialogs import AreYouSure, Item, Menu
from ui.kiosk.screens.following import Following
from ui.kiosk.screens.peek import PeekSheet
from ui.kiosk.screens.reading import GuideScreen, LogScreen
from ui.kiosk.screens.settings import SettingsScreen, toggle_mute, turn_board
from ui.kiosk.widgets.buttons import Action, button
from ui.kiosk.widgets.marks import badge
from ui.kiosk.widgets.sentence import sentence
from ui.kiosk.widgets.tray import tray_status
from ui.scenes import scene_for

if TYPE_CHECKING:
    from ui.kiosk.kiosk import Kiosk


class Notice(NamedTuple):
    """Shown until it is tapped or the game moves on from `head`; `above` takes the place of the hint."""

    head: int
    text: str
    above: str = ""


class GameScreen(Screen):
    reads_dice = True

    def __init__(self, kiosk: "Kiosk", table: Table) -> None:
        super().__init__(kiosk)
        self.table, self.scene = table, scene_for(table.session.game)
        self.asking, self.corrections = Asking(self), Corrections(kiosk.lessons, table)
        self.announcer = Announcer(table)
        self._notice: Notice | None = None
        session, surveyor = table.session, table.session.game.surveyor
        self.following = (
            Following(self, surveyor(session.referee.pack, session.header.setup), self.own) if surveyor else None
        )

    @property
    def sight(self) -> Sight:
        return self.table.sight

    @property
    def moment(self) -> Hashable:
        return tuple(asked.number for asked in self.sight.awaited), len(self.table.dice.faces), self.table.dice.enemy

    @property
    def allows_repeat(self) -> bool:
        # Dice often match. The tap that completes a roll is still guarded, since it may end the turn.
        return self.table.dice.begun and self.table.dice.missing > 1

    @property
    def taught(self) -> TaughtSet | None:
        die = self.table.dice.read_as
        return self.kiosk.lessons.of(self.table.session.game.name, die) if die else None

    @property
    def stickers(self) -> TaughtSet | None:
        die = self.table.dice.die
        return sticker_faces(self.table.session.game.name, die.name, die.faces) if die else None

    @property
    def own_dice(self) -> Collection[str]:
        return self.kiosk.own_dice(self.table.session.game.name)

    @property
    def own(self) -> OwnBoard:
        return self.kiosk.board_camera.own(self.table.session.game.name)

    @property
    def watched(self) -> Watched | None:
        return self.following.watched if self.following else None

    @property
    def counting(self) -> bool:
        """Whether time alone will change something."""
        waiting = bool(self.following and self.following.lookout.waiting and self.kiosk.top is self)
        is_late = self.kiosk.clock() < self.table.late_until
        return waiting or is_late or any(timer.running for timer in self.table.timers.values())

    def tick(self) -> None:
        self.table.tick()

    def follow_board(self, look: BoardLook, fresh: bool) -> None:
        if self.following:
            self.following.follow(look, fresh)

    def left(self) -> None:
        self.kiosk.playing = None
        self.kiosk.shelf.put_away(self.table.session)

    @property
    def notice(self) -> Notice | None:
        return self._notice if self._notice and self._notice.head == self.table.session.journal.now.head else None

    def tell(self, text: str, above: str = "") -> None:
        self._notice = Notice(self.table.session.journal.now.head, text, above)

    def thrown(self, throw: Throw) -> None:
        if self.following and self.kiosk.top is self:
            # The next player has thrown, so the move that was being shown is meant.
            self.following.lookout.hurry()
        # Under a sheet the table is busy with something else, and the game must not move behind it.
        self.table.thrown(throw, counts=self.kiosk.top is self)

    def undo(self) -> None:
        if self.table.dice.begun:
            self.table.dice.start_again()
        elif rewind := self.sight.undo:
            self._rewind(rewind, Undo(agreed=bool(rewind.secrets)), f"Took back: {self.sight.spell(rewind.label)}")

    def reopen(self) -> None:
        if rewind := self.sight.reopen:
            self._rewind(rewind, Undo(bool(rewind.secrets), reopen=True), "The countdown is open again.")

    def claim(self, seat: Seat) -> None:
        """Interrupt for `seat`. A late claim reopens its countdown, which past a secret takes the table's agreement."""
        try:
            self.table.claim(seat)
        except NeedsAgreement:
            assert self.sight.reopen
            warning = self.sight.spell(say("{who} stepped forward just after the countdown. ", who=who(seat)))
            self._ask_everyone(self.sight.reopen, partial(self.table.claim, seat, is_agreed=True), warning)

    def redo(self) -> None:
        if label := self.sight.redo:
            self._travel(Redo(), f"Put back: {self.sight.spell(label)}")

    def fix(self, reading: Reading, which: int) -> None:
        self.kiosk.open(AmendSheet(self, reading, which))

    def amend(self, reading: Reading, faces: tuple[str, ...]) -> None:
        if reading.amend is None or faces == reading.faces:
            return
        done = f"Corrected: {listed(reading.faces)} is now {listed(faces)}."
        try:
            self._travel(Amend(reading.place, faces), done)
        except NeedsAgreement:
            travel = partial(self._travel, Amend(reading.place, faces, agreed=True), done)
            self._ask_everyone(reading.amend, travel, "Later moves that no longer fit are taken back. ")

    def peek(self) -> None:
        self.kiosk.open(PeekSheet(self))

    def typed(self, text: str) -> bool:
        return self.asking.typed(text)

    def is_urgent(self, button: Button) -> bool:
        return not isinstance(button, Control) and self.asking.can_claim(button)

    def pressed(self, button: Button) -> None:
        if button is Control.UNDO:
            self.undo()
        elif button is Control.PEEK:
            self.peek()
        else:
            self.asking.seat_pressed(int(button))

    def released(self, button: Button) -> None:
        if not isinstance(button, Control):
            self.kiosk.controls.confirm(down=False)

    @staticmethod
    def split(canvas: Canvas) -> tuple[Box, Box]:
        """The board's square, and the column beside it."""
        whole = canvas.box.inset(MARGIN)
        size = min(whole.h, whole.w - 308 - MARGIN)
        board, column = whole.cut_left(size, MARGIN)
        return Box.around(board.centre, size), column

    def draw(self, canvas: Canvas) -> None:
        board, column = self.split(canvas)
        heading, column = column.cut_top(92, 4)
        peekers = [] if isinstance(self.kiosk.top, PeekSheet) else self.table.list_recent_peekers()
        canvas.peeker_colours = {self.sight.players[seat].colour for seat in peekers}
        column = self._draw_alerts(canvas, column, peekers)
        bar, column = column.cut_bottom(56, 6)
        seats, above = column.cut_bottom(self.scene.seats_height(self.sight), 6)
        column = column if self.scene.seats_on_board and not self._told else above
        if self.sight.view.outcome:
            row, column = column.cut_bottom(52, 6)
            button(canvas, row, "See the recap", self._recap, "chart-line", chosen=True, size=19)
        tools, primary = bar.cut_left(3 * 54 + 8, 6)
        self.asking.draw(canvas, Room(board, column, primary))
        self.draw_over(canvas, board, self.following.draw if self.following else lambda _: None)
        self._heading(canvas, heading, self.asking.asked)
        self._seats_or_notice(canvas, seats)
        undo, peek, adjust = tools.grid(3, gap=4)
        button(canvas, undo, "Undo", self.undo if self.sight.undo or self.table.dice.begun else None, "undo")
        button(canvas, peek, "Peek", self.peek, "eye")
        button(canvas, adjust, "Adjust", lambda: self.kiosk.open(AdjustSheet(self)), "tune")
        canvas.peeker_colours = set()

    def _draw_alerts(self, canvas: Canvas, column: Box, peekers: list[Seat]) -> Box:
        """Draw a strip for each thing that the whole table should notice. Return the rest of `column`."""
        alerts = {}
        if peekers:
            alerts["eye"] = self.sight.spell(say("Someone peeked as {who}.", who=who(*peekers)))
        if self.kiosk.console.is_lost:
            alerts["power-plug-off"] = "The console is unplugged."
        for icon, text in alerts.items():
            strip, column = column.cut_top(22, 2)
            canvas.panel(strip, canvas.palette.warning, radius=6)
            left, strip = strip.cut_left(30)
            canvas.icon(left.centre, icon, 18, canvas.palette.night)
            canvas.text(strip, text, 16, canvas.palette.night, "bold")
        return column

    def draw_over(self, canvas: Canvas, board: Box, marks: Callable[[Canvas], None]) -> None:
        """Finish the board, which has just been drawn, with the camera's marks."""
        marks(canvas)

    def _heading(self, canvas: Canvas, box: Box, asked: Asked | None) -> None:
        sight, outcome = self.sight, self.sight.view.outcome
        corner, box = box.cut_right(62, 4)
        menu, status = corner.cut_top(SMALLEST, 3)
        button(canvas, menu, "Menu", self._menu, "menu", bare=True)
        tray_status(
            canvas, status.cut_top(17 + (26 if len(self.table.dice.status) > 9 else 16))[0], self.table.dice.status
        )
        if self.following and self.following.lookout.board:
            canvas.icon((status.right - 8, status.y + 8.5), "grid", 14, canvas.palette.good)
        title, hint = box.cut_top(50, 2)
        if asked and asked.prompt.seat is not None:
            left, title = title.cut_left(42, 6)
            badge(canvas, left.centre, 40, sight.players[asked.prompt.seat])
        line = outcome.text if outcome else asked.prompt.text if asked else say("Stuck")
        sentence(canvas, title, line, sight.players, canvas.palette.gold if outcome else "")
        below = asked.prompt.hint if asked else None
        if self.notice and self.notice.above:
            canvas.text(hint, self.notice.above, 15, canvas.palette.warning, align="top")
        elif seen := self.following and self.following.hint(canvas):
            canvas.text(hint, seen[0], 15, seen[1], "plain" if seen[1] == canvas.palette.soft else "bold", "top")
        else:
            canvas.text(hint, sight.spell(below) if below else self._news(), 15, canvas.palette.soft, align="top")

    def _news(self) -> str:
        """The last thing that happened which the card in play does not already say."""
        card, news = self.sight.view.card, [event for event in self.sight.news if not isinstance(event, NewRound)]
        lines = [self.sight.spell(event.text) for event in news if not card or event.text not in card.notes]
        fresh = [line for line in lines if not card or card.title not in line]
        return (
            ""
            if self.sight.view.outcome or self.asking.shows_news
            else " ".join(fresh[-2:] if sum(map(len, fresh[-2:])) < 75 else fresh[-1:])
        )

    @property
    def _told(self) -> str | None:
        return self.notice.text if self.notice else str(RuleFault()) if self.sight.stuck else None

    def _seats_or_notice(self, canvas: Canvas, box: Box) -> None:
        sight, palette, text = self.sight, canvas.palette, self._told
        if text is None:
            if not self.scene.seats_on_board:
                self.scene.draw_seats(canvas, box, sight)
            return
        canvas.panel(box.inset(0.75), palette.panel, palette.warning)
        if sight.redo:
            redo, box = box.cut_right(60)
            button(canvas, redo.inset(4), "Redo", self.redo, "redo")
        canvas.offer(Target("Notice", box, partial(setattr, self, "_notice", None)))
        canvas.text(box.inset(8, 3), text, 15)

    def _log_rules_and_sound(self) -> tuple[Item, Item, Item]:
        kiosk, session = self.kiosk, self.table.session
        return (
            Item("Log", "script-text", lambda: kiosk.open(LogScreen(kiosk, session))),
            Item("Rules and rulings", "book-open-variant", lambda: kiosk.open(GuideScreen(kiosk, session.game))),
            Item("Sound on" if kiosk.preferences.muted else "Mute", "volume-off", partial(toggle_mute, kiosk)),
        )

    def _menu(self) -> None:
        kiosk, session = self.kiosk, self.table.session
        log, rules, sound = self._log_rules_and_sound()
        items = [
            log,
            rules,
            Item("Redo", "redo", self.redo if self.sight.redo else None),
            sound,
            Item("Use phones", "cellphone", kiosk.phones.show),
            Item("Turn the board", "screen-rotation", partial(turn_board, kiosk)),
            *[Item("Board camera", "grid", partial(show_board_camera, kiosk))] * bool(self.following),
            Item("Settings", "cog", lambda: kiosk.open(SettingsScreen(kiosk))),
            Item("Save and leave", "home", kiosk.go_home),
        ]
        kiosk.open(Menu(kiosk, session.game.title, items))

    def _recap(self) -> None:
        from companion.engine.recap import Recap
        from ui.kiosk.screens.recap import RecapScreen

        session = self.table.session
        self.kiosk.open(RecapScreen(self.kiosk, Recap(session.game, session.header, session.journal.entries)))

    def _rewind(self, rewind: Rewind, given: Input, done: str) -> None:
        travel = partial(self._travel, given, done)
        self._ask_everyone(rewind, travel) if rewind.secrets else travel()

    def _ask_everyone(self, rewind: Rewind, travel: Action, warning: str = "") -> None:
        seen = " ".join(dict.fromkeys(map(self.sight.spell, rewind.secrets[-4:])))
        lines = [f"Back to before: {self.sight.spell(rewind.label)}", seen and f"Seen since then: {seen}"]
        text = "\n\n".join([*filter(None, lines), f"{warning}The log will show it."])
        self.kiosk.open(AreYouSure(self.kiosk, "Does everyone agree?", text, "Hold to agree", travel))

    def _travel(self, given: Input, done: str) -> None:
        pieces = self.table.submit(given)
        self.tell(" ".join(map(self.sight.spell, pieces)) or "No piece moves.", done)
