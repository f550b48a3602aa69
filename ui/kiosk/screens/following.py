"""The real board's part in the game screen: moves taken from it, pieces still to move, and tiles learnt."""

from typing import TYPE_CHECKING

from companion.boards import BoardLook
from companion.engine.lookout import Lookout
from companion.engine.survey import Surveyor
from hardware.boards import Learner, OwnBoard
from ui.kiosk.canvas import Canvas
from ui.kiosk.screen import Watched
from ui.kiosk.screens.differences import BoardQuestion, DifferenceScreen, OfferScreen
from ui.kiosk.widgets.pointers import point_out, ring

if TYPE_CHECKING:
    from ui.kiosk.screens.game import GameScreen


class Following:
    def __init__(self, game: "GameScreen", surveyor: Surveyor, own: OwnBoard) -> None:
        self.game, self.lookout = game, Lookout(game.table, surveyor)
        self.watched = Watched(game.table.session.game.name, surveyor.cells, own)
        self._learner = Learner(own, self.lookout)
        self._showing = False

    def follow(self, look: BoardLook, fresh: bool) -> None:
        lookout, kiosk = self.lookout, self.game.kiosk
        lookout.follow()
        if fresh and look.board is not lookout.board:
            lookout.see(look.board)
        if look.stirred:
            lookout.stirred()
        else:
            self._learner.follow()
        if isinstance(kiosk.top, BoardQuestion) and not kiosk.top.stands:
            kiosk.top.close()
        # Under a sheet the table is busy with something else, and the game must not move behind it.
        was_showing, self._showing = self._showing, kiosk.top is self.game
        if self._showing:
            if not was_showing:
                lookout.show_again()
            lookout.tick()
            if lookout.offer:
                kiosk.open(OfferScreen(self.game, lookout))
            elif lookout.differences:
                kiosk.open(DifferenceScreen(self.game, lookout))

    def hint(self, canvas: Canvas) -> tuple[str, str] | None:
        """What to say under the heading instead of the prompt's own hint, and in which ink."""
        lookout, spell, palette = self.lookout, self.game.sight.spell, canvas.palette
        if lookout.proposal:
            return spell(lookout.proposal.text), palette.good
        if lookout.could_be_meant:
            return f"{spell(lookout.chores[0].chore)} Or tap where it stands.", palette.warning
        # A prompt that waits for pieces says what to do itself, until only one is left.
        if lookout.chores and not (lookout.survey.done and lookout.chores[1:]):
            return " ".join(spell(piece.chore) for piece in lookout.chores[:2]), palette.warning
        return (spell(lookout.survey.hint), palette.soft) if lookout.board and lookout.survey.hint else None

    def draw(self, canvas: Canvas) -> None:
        lookout, where = self.lookout, self.game.scene.where
        point_out(canvas, where, lookout.chores, wrong=False)
        if lookout.proposal and lookout.proposal.cell:
            ring(canvas, where(lookout.proposal.cell), canvas.palette.good, lookout.progress)
            canvas.moving |= lookout.waiting
