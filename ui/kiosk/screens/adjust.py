"""Where the table has the last word: adjusting the game, and correcting a roll."""

from functools import partial
from typing import TYPE_CHECKING

from companion.engine.inputs import Adjust, HandOn
from companion.engine.prompts import Adjustment, Option
from companion.engine.sight import Reading
from companion.engine.words import Line, Seat, say, who
from ui.kiosk.canvas import Canvas
from ui.kiosk.screen import Screen, Sheet
from ui.kiosk.screens.keyboard import Keyboard
from ui.kiosk.widgets.buttons import Action, Pager, button, option_grid
from ui.kiosk.widgets.marks import subject
from ui.kiosk.widgets.sentence import sentence
from ui.kiosk.widgets.tray import face_buttons

if TYPE_CHECKING:
    from ui.kiosk.screens.game import GameScreen


class AdjustSheet(Sheet):
    def __init__(self, game: "GameScreen") -> None:
        super().__init__(game.kiosk)
        self.game, self.number, sight = game, game.sight.adjust_number, game.sight
        self.groups: dict[str, list[tuple[Line, Action]]] = {}
        for adjustment in game.table.session.adjustments():
            self._add(adjustment.group, adjustment.text, partial(self._open, adjustment))
        for seat in range(len(sight.players)):
            if seat not in sight.view.out:
                self._add("Seats", say("Hand {who}'s seat on", who=who(seat)), partial(self._hand_on, seat))
        if sight.reopen:
            self._add(next(iter(self.groups)), say("A shout was in time: reopen"), self._reopen)
        for reading in sight.readings:
            for which, face in enumerate(reading.faces if reading.amend else ()):
                label = say("Correct the {face}: {roll}", face=face, roll=sight.spell(reading.label))
                self._add("Rolls", label, partial(self._fix, reading, which))
        self.group, self.pager = next(iter(self.groups)), Pager()

    def draw(self, canvas: Canvas) -> None:
        tabs, body = self.frame(canvas, "Adjust", 760, 430).cut_top(52, 14)
        for tab, group in zip(tabs.grid(len(self.groups), gap=4), self.groups, strict=True):
            button(canvas, tab, group, partial(self._turn_to, group), chosen=group == self.group, size=15)
        canvas.line([(body.x, body.y - 7), (body.right, body.y - 7)], canvas.palette.faint, 1)
        entries, players = list(enumerate(self.groups[self.group], 1)), self.game.sight.players
        for cell, (number, (line, action)) in self.pager.cells(canvas, body, entries, 2 if len(entries) <= 10 else 3):
            label = line.spell(players)
            button(canvas, cell, label, action, subject(line), prompt=True, players=players, key=f"{label} ({number})")

    def make(self, adjustment: Adjustment, option: Option) -> None:
        self.close()
        self.game.table.submit(Adjust(self.number, adjustment.key, option.id))

    def _add(self, group: str, label: Line, action: Action) -> None:
        self.groups.setdefault(group, []).append((label, action))

    def _turn_to(self, group: str) -> None:
        self.group, self.pager = group, Pager()

    def _open(self, adjustment: Adjustment) -> None:
        first, *others = adjustment.options
        if not others and not first.hold and first.label == adjustment.text:
            self.make(adjustment, first)
        else:
            self.kiosk.open(Adjusting(self, adjustment))

    def _reopen(self) -> None:
        self.close()
        self.game.reopen()

    def _fix(self, reading: Reading, which: int) -> None:
        self.close()
        self.game.fix(reading, which)

    def _hand_on(self, seat: Seat) -> None:
        self.close()
        title = f"Who takes over from {self.game.sight.players[seat]}?"
        self.kiosk.open(Keyboard(self.kiosk, title, "", lambda name: self.game.table.submit(HandOn(seat, name))))


class Adjusting(Screen):
    """One adjustment's choices, beside the board and on it."""

    def __init__(self, sheet: AdjustSheet, adjustment: Adjustment) -> None:
        super().__init__(sheet.kiosk)
        self.game, self.adjustment, self.pager = sheet.game, adjustment, Pager()
        self.choose = partial(sheet.make, adjustment)

    def draw(self, canvas: Canvas) -> None:
        sight, scene, options = self.game.sight, self.game.scene, self.adjustment.options
        board, column = self.game.split(canvas)
        lit = [option for option in options if scene.lights(option)]
        scene.draw_board(canvas, board, sight, lit, self.choose)
        title, column = column.cut_top(72, 4)
        sentence(canvas, title, self.adjustment.text, sight.players)
        hint, column = column.cut_top(44, 6)
        text = "Tap one that is lit. It is logged, and can be undone." if lit else "It is logged, and can be undone."
        canvas.text(hint, text, 15, canvas.palette.soft, align="top")
        bar, column = column.cut_bottom(56, 6)
        if others := [option for option in options if option not in lit]:
            option_grid(canvas, column, self.pager, others, sight.players, self.choose)
        button(canvas, bar, "Cancel", self.close)


class AmendSheet(Sheet):
    """Corrects one die of a roll."""

    def __init__(self, game: "GameScreen", reading: Reading, which: int) -> None:
        super().__init__(game.kiosk)
        self.game, self.reading, self.which = game, reading, which

    def draw(self, canvas: Canvas) -> None:
        die = self.reading.die_of(self.which)
        faces, body = self.frame(canvas, "What did it show?", 560, 230).cut_bottom(88, 8)
        canvas.text(body, f"It was taken as {self.reading.faces[self.which]}.", 17, canvas.palette.soft)
        face_buttons(canvas, faces, die, self._tap, die.name in self.game.table.dice.taught)

    def _tap(self, face: str) -> None:
        faces = self.reading.faces
        self.close()
        self.game.amend(self.reading, (*faces[: self.which], face, *faces[self.which + 1 :]))
