"""What the board camera stops the game for: a difference, and a move that would give a secret away or follows one."""

from collections.abc import Hashable
from typing import TYPE_CHECKING

from companion.buttons import Button, Control
from companion.engine.lookout import Lookout
from ui.kiosk.box import Box
from ui.kiosk.canvas import Canvas
from ui.kiosk.screen import Screen
from ui.kiosk.widgets.buttons import button
from ui.kiosk.widgets.pointers import point_out, ring

if TYPE_CHECKING:
    from ui.kiosk.screens.game import GameScreen

MOST_LISTED = 3


class BoardQuestion(Screen):
    """It comes and goes by itself, as the real board changes."""

    def __init__(self, game: "GameScreen", lookout: Lookout) -> None:
        super().__init__(game.kiosk)
        self.game, self.lookout = game, lookout

    @property
    def stands(self) -> bool:
        raise NotImplementedError

    def decline(self) -> None:
        raise NotImplementedError

    def pressed(self, button: Button) -> None:
        if button is Control.UNDO:
            self.decline()
        elif not isinstance(button, Control):
            self.kiosk.controls.confirm(down=True)

    def released(self, button: Button) -> None:
        self.game.released(button)

    def frame(self, canvas: Canvas, title: str, icon: str, ink: str, lines: list[str]) -> list[Box]:
        """Draw the board and the words; the result is the room for two buttons."""
        board, column = self.game.split(canvas)
        self.game.scene.draw_board(canvas, board, self.game.sight, (), lambda _: None)
        self.game.draw_over(canvas, board, self.point)
        heading, column = column.cut_top(84, 6)
        picture, heading = heading.cut_left(48, 8)
        canvas.icon(picture.centre, icon, 44, ink)
        canvas.text(heading, title, 28, ink, "title")
        bar, column = column.cut_bottom(136, 10)
        canvas.text(column, "\n\n".join(lines), 20, align="top")
        return bar.grid(1, 2, 8)

    def point(self, canvas: Canvas) -> None:
        raise NotImplementedError


class DifferenceScreen(BoardQuestion):
    @property
    def stands(self) -> bool:
        return bool(self.lookout.faults)

    @property
    def moment(self) -> Hashable:
        return tuple((piece.name, piece.seen) for piece in self.lookout.faults)

    def decline(self) -> None:
        self.lookout.dismiss()

    def draw(self, canvas: Canvas) -> None:
        faults = self.lookout.faults
        lines = [self.game.sight.spell(piece.fault) for piece in faults[:MOST_LISTED]]
        lines += [f"The board shows {len(faults) - MOST_LISTED} more."] * (len(faults) > MOST_LISTED)
        believe, fix = self.frame(canvas, "The board differs", "alert", canvas.palette.warning, lines)
        button(canvas, believe, "The board is right", self._believe, size=20)
        button(canvas, fix, "I'll fix the board", self.decline, primary=True)

    def point(self, canvas: Canvas) -> None:
        point_out(canvas, self.game.scene.where, self.lookout.faults, wrong=True)

    def _believe(self) -> None:
        if self.lookout.believe_the_board():
            self.game.tell("The game now matches the board. The log shows what changed.")
        else:
            self.game.tell("The game cannot be made to match all of that. Try Adjust or Undo.")


class OfferScreen(BoardQuestion):
    @property
    def stands(self) -> bool:
        return bool(self.lookout.proposal and self.lookout.proposal.press)

    @property
    def moment(self) -> Hashable:
        return self.lookout.proposal and (self.lookout.proposal.options, self.lookout.proposal.needs_agreement)

    def decline(self) -> None:
        self.lookout.decline()

    def draw(self, canvas: Canvas) -> None:
        offer, spell = self.lookout.proposal, self.game.sight.spell
        if offer and offer.press and offer.needs_agreement:
            secrets = self.game.sight.undo.secrets if self.game.sight.undo else ()
            lines = [f"{spell(offer.text)} instead?", f"Seen since the move: {' '.join(map(spell, secrets[-2:]))}"]
            agree, refuse = self.frame(canvas, "Does everyone agree?", "eye", canvas.palette.warning, lines)
            button(canvas, agree, spell(offer.press), self.lookout.take, hold=True, size=20)
            button(canvas, refuse, "I'll put it back", self.decline, primary=True)
        elif offer and offer.press:
            lines = ["This brings out a secret, so it waits for a press."]
            lines += ["Until then, you can move on."] * bool(offer.piece)
            no, yes = self.frame(canvas, spell(offer.text), "eye-lock", canvas.palette.gold, lines)
            button(canvas, no, "That is not my move" if offer.piece else "It is another tile", self.decline, size=20)
            button(canvas, yes, spell(offer.press), self.lookout.take, primary=True)

    def point(self, canvas: Canvas) -> None:
        if (offer := self.lookout.proposal) and offer.cell:
            ring(canvas, self.game.scene.where(offer.cell), canvas.palette.good, icon="check-bold")
