"""Where the round has got to, drawn as a railway line, and what the tokens on the seats mean."""

from companion.engine.sight import Sight
from companion.engine.words import listed
from companion.games.station.view import StationView
from ui.kiosk.box import Box
from ui.kiosk.canvas import Canvas
from ui.scenes.station.ring import flags, token

STOPS = {
    "poison": ("bottle-tonic-skull", "Poison is drawn"),
    "talk": ("account-voice", "The DM talks"),
    "event": ("ticket", "An event"),
    "vote": ("hand-pointing-right", "A vote, if wanted"),
    "token": ("train", "The token is passed"),
}
LEAST, MOST, KEY = 27, 46, 27


def draw_timetable(canvas: Canvas, box: Box, sight: Sight, view: StationView) -> None:
    holders: dict[tuple[str, str, str], list[str]] = {}
    for seat, player in enumerate(sight.players):
        for flag in flags(view, seat):
            holders.setdefault(flag, []).append(str(player))
    keys = list(holders.items())[: max(0, int((box.h - 20 - LEAST * len(view.stages)) // KEY))]
    line = min(MOST * len(view.stages), box.h - 20 - KEY * len(keys))
    box = box.cut_top(line + 20 + KEY * len(keys))[0]
    canvas.panel(box, canvas.palette.panel)
    stops, rest = box.inset(10, 6).cut_top(line, 8)
    _line(canvas, stops, view)
    if keys:
        canvas.line([(rest.x, rest.y - 4), (rest.right, rest.y - 4)], canvas.palette.faint, 1)
    for (icon, fill, meaning), names in keys:
        row, rest = rest.cut_top(KEY)
        left, words = row.cut_left(36, 8)
        token(canvas, left.centre, icon, fill, meaning)
        text = f"{meaning[0].upper()}{meaning[1:]}: {listed(names) if len(names) < 3 else f'{len(names)} players'}"
        canvas.text(words, text, 15, canvas.palette.soft)


def _line(canvas: Canvas, box: Box, view: StationView) -> None:
    palette, rows = canvas.palette, box.grid(1, len(view.stages), 0)
    x, here = box.x + 18, view.stages.index(view.stage)
    canvas.line([(x, rows[0].centre[1]), (x, rows[-1].centre[1])], palette.faint, 4)
    canvas.line([(x, rows[0].centre[1]), (x, rows[here].centre[1])], palette.amber, 4)
    for place, (row, stage) in enumerate(zip(rows, view.stages, strict=True)):
        icon, name = STOPS[stage]
        name, centre = view.event if stage == "event" and view.event else name, (x, row.centre[1])
        words = row.cut_left(36, 8)[1]
        if place == here:
            size = min(36, row.h + 2)
            canvas.oval(Box.around(centre, size), palette.gold)
            canvas.icon(centre, icon, size * 0.64, palette.night)
            canvas.text(words, name, 22, palette.gold, "title")
        else:
            ink = palette.amber if place < here else palette.faint
            canvas.oval(Box.around(centre, 13), ink if place < here else palette.panel, ink, 3)
            canvas.text(words, name, 16, palette.soft)
