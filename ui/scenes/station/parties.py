"""The party table at set-up: its rows for so many players, and an editor that keeps to the limits."""

from functools import partial
from typing import TYPE_CHECKING, Any

import msgspec

from companion.games.station.cast import PARTY_FACES, Party
from companion.games.station.pack import Parties
from ui.kiosk.box import Box
from ui.kiosk.canvas import Canvas
from ui.kiosk.screen import Sheet
from ui.kiosk.widgets.buttons import button, choices

if TYPE_CHECKING:
    from ui.kiosk.screens.setup import SetupScreen

FIELDS = dict(zip(Party, ("allies", "normal", "special", "hidden"), strict=True))


def row_of(plain: Any, players: int) -> Parties | None:
    """The row that a layout describes, if it is a legal one for so many players."""
    try:
        row = msgspec.convert(plain, Parties)
    except msgspec.ValidationError:
        return None
    return row if len(row.cards) == players else None


def _chosen(setup: "SetupScreen") -> Parties | None:
    players = len(setup.seated)
    return row_of(setup.layout, players) or next(iter(setup.pack.parties_for(players)), None)


def draw_rows(canvas: Canvas, box: Box, setup: "SetupScreen") -> None:
    if (chosen := _chosen(setup)) is None:
        return
    names, box = box.cut_top(52, 8)
    rows = {row: row.name for row in setup.pack.parties_for(len(setup.seated))[:4]}
    choices(canvas, names, "Parties", rows, chosen, lambda row: setup.lay(msgspec.to_builtins(row)))
    bar, box = box.cut_bottom(48, 8)
    edit, note = bar.cut_right(120, 8)
    button(canvas, edit, "Edit", lambda: setup.kiosk.open(PartyEditor(setup)), "pencil", chosen=chosen not in rows)
    canvas.text(note, "House numbers" if chosen.house else "The rulebook's numbers", 14, canvas.palette.soft)
    canvas.panel(box, canvas.palette.panel)
    for cell, (party, field) in zip(box.inset(6).grid(4), FIELDS.items(), strict=True):
        name, figure = cell.cut_bottom(32)
        canvas.icon(figure.at(0.3, 0.5), PARTY_FACES[party][0], 26, canvas.palette.gold)
        canvas.text(figure.cut_right(figure.w / 2)[0], str(getattr(chosen, field)), 32, style="title")
        canvas.text(
            name, field if party is Party.ALLY else f"{field}\nmercenary", 13, canvas.palette.soft, align="centre"
        )


class PartyEditor(Sheet):
    """The allies are whoever is left; a step past a limit is greyed."""

    def __init__(self, setup: "SetupScreen") -> None:
        super().__init__(setup.kiosk)
        self.setup = setup

    def draw(self, canvas: Canvas) -> None:
        chosen = _chosen(self.setup)
        assert chosen
        bar, body = self.frame(canvas, f"{chosen.allies} allies, and these mercenaries", 560, 370).cut_bottom(56, 8)
        done, note = bar.cut_right(150, 10)
        button(canvas, done, "Done", self.close, primary=True)
        canvas.text(note, "Allies must outnumber mercenaries, of whom there is at least one.", 15, canvas.palette.soft)
        for row, field in zip(body.grid(1, 3), list(FIELDS.values())[1:], strict=True):
            stepper, name = row.cut_right(220, 10)
            canvas.text(name, field.capitalize(), 20, style="bold")
            fewer, count, more = stepper.grid(3)
            canvas.text(count, str(getattr(chosen, field)), 32, style="title", align="centre")
            for cell, by, icon in ((fewer, -1, "minus"), (more, 1, "plus")):
                counts = {each: getattr(chosen, each) for each in FIELDS.values()}
                counts |= {field: counts[field] + by, "allies": chosen.allies - by}
                legal = row_of(counts, len(chosen.cards))
                button(
                    canvas, cell, f"{icon} {field}", partial(self.setup.lay, counts) if legal else None, icon, bare=True
                )
