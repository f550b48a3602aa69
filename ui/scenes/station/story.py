"""The end: who was what, and who was told what."""

from functools import partial

from companion.engine.sight import Sight
from companion.games.station.cast import FACES, Party
from companion.games.station.view import StationView
from ui.kiosk.box import Box
from ui.kiosk.canvas import Canvas
from ui.kiosk.controls import SMALLEST
from ui.kiosk.look import colour
from ui.kiosk.widgets.buttons import Pager, choices
from ui.kiosk.widgets.marks import badge
from ui.scenes.station.art import BLOOD

EACH = 7


class Story:
    def __init__(self) -> None:
        self.told, self.pager = False, Pager()

    def draw(self, canvas: Canvas, box: Box, sight: Sight, view: StationView) -> None:
        tabs, box = box.cut_bottom(SMALLEST, 6)
        choices(
            canvas,
            tabs,
            "Story",
            {False: "Who was what", True: "Who was told what"},
            self.told,
            partial(setattr, self, "told"),
        )
        canvas.panel(box, canvas.palette.panel, radius=14)
        (self._told if self.told else self._cast)(canvas, box.inset(8, 6), sight, view)

    def _cast(self, canvas: Canvas, box: Box, sight: Sight, view: StationView) -> None:
        palette, winners = canvas.palette, view.outcome.winners if view.outcome else ()
        order = sorted(range(len(view.seats)), key=lambda seat: seat not in winners)
        rows = Box.around(box.centre, box.w, min(box.h, 68 * len(order))).grid(1, len(order), 2)
        for row, seat in zip(rows, order, strict=True):
            state, roomy = view.seats[seat], row.h > 44
            size = 15 if roomy else 14
            side = palette.good if state.party is Party.ALLY else BLOOD
            canvas.panel(row, palette.button if seat in winners else colour(palette.night, 0.4), radius=8)
            left, row = row.cut_left(42)
            badge(canvas, left.centre, min(32, row.h - 4), sight.players[seat])
            crown, row = row.cut_right(28)
            if seat in winners:
                canvas.icon(crown.centre, "crown", 20, palette.gold)
            who, what = row.cut_left(row.w * 0.54, 4)
            name, party = who.grid(1, 2, 0) if roomy else who.cut_left(who.w * 0.5, 8)
            canvas.text(name, str(sight.players[seat]), size + 4, style="title")
            canvas.text(party, str(state.party), size, side, "bold")
            if roomy:
                picture, what = what.cut_left(36, 6)
                icon, ink = (FACES[state.character][0], palette.gold) if state.character else ("help", palette.faint)
                canvas.icon(picture.centre, icon, 30, ink)
            character, fate = what.grid(1, 2, 0) if roomy else what.grid(2, gap=8)
            # A cardboard character that was never turned over stays unknown.
            canvas.text(
                character, state.character or "not shown", size, palette.gold if state.character else palette.soft
            )
            canvas.text(fate, state.fate or "survived", size, palette.soft)

    def _told(self, canvas: Canvas, box: Box, sight: Sight, view: StationView) -> None:
        if not view.story:
            canvas.text(box, "Nobody was told a thing.", 19, canvas.palette.soft, align="centre")
        bar, box = box.cut_bottom(SMALLEST, 2)
        self.pager.draw(canvas, bar, view.story, EACH)
        for row, line in zip(box.grid(1, EACH, 2), self.pager.of(view.story, EACH), strict=False):
            canvas.panel(row, colour(canvas.palette.night, 0.4), radius=8)
            canvas.text(row.inset(10, 2), sight.spell(line), 16)
