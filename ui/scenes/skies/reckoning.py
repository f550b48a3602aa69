"""The final reveal: each player's banked treasures, turned over one by one."""

from functools import partial
from typing import cast

from companion.engine.sight import Sight
from companion.games.skies.view import SkyView
from ui.kiosk.box import Box
from ui.kiosk.canvas import Canvas, fade
from ui.kiosk.look import colour
from ui.kiosk.widgets.cards import card_back, small_card
from ui.scenes.skies import art
from ui.scenes.skies.motion import Motion


def draw_reckoning(canvas: Canvas, box: Box, sight: Sight, motion: Motion) -> None:
    view, palette = cast(SkyView, sight.view), canvas.palette
    seats = [seat for seat in range(len(view.ships)) if seat not in view.out]
    winners = view.outcome.winners if view.outcome else ()
    awaited = {asked.prompt.seat for asked in sight.asked}
    slots = max(3, *(view.ships[seat].banked for seat in seats))
    rows = Box.around(box.centre, box.w, min(box.h, 150 * len(seats))).grid(1, len(seats))
    for row, seat in zip(rows, seats, strict=True):
        ship, player = view.ships[seat], sight.players[seat]
        fill = fade(row, "#2a62a6", "#1f4a82") if seat in winners else colour(palette.panel)
        canvas.panel(row.inset(1), fill, palette.gold if seat in winners or seat in awaited else None, 12, 2)
        left, rest = row.inset(8, 7).cut_left(100, 6)
        name, picture = left.cut_bottom(30)
        canvas.stamp(
            Box.around(picture.centre, 68),
            ("airship", player.colour, False),
            partial(art.airship, seat_colour=player.colour),
        )
        canvas.text(name, str(player), 18, style="title", align="centre")
        total, rest = rest.cut_right(66, 4)
        if seat in winners:
            canvas.icon(total.at(0.5, 0.14), "crown", 28, palette.gold)
        score = str(sum(card.value or 0 for card in ship.shown))
        canvas.text(
            Box.around(total.at(0.5, 0.56), total.w, 56),
            score,
            44,
            palette.gold if seat in winners else "",
            "title",
            "centre",
        )
        if not ship.banked:
            canvas.text(rest, "Nothing banked", 16, palette.soft, align="centre")
        before = len(motion.before.ships[seat].shown) if motion.before else len(ship.shown)
        for place, cell in enumerate(rest.grid(slots, gap=5)[: ship.banked]):
            cell = Box.around(cell.centre, cell.w, min(cell.h, cell.w * 1.35))
            turned = 0 if place >= len(ship.shown) else motion.part if place >= before else 1
            with canvas.saved() as painter:
                painter.translate(*cell.centre)
                painter.scale(max(0.05, abs(2 * turned - 1)), 1)
                face = Box.around((0, 0), cell.w, cell.h)
                if turned > 0.5:
                    small_card(canvas, face, ship.shown[place])
                else:
                    card_back(canvas, face, "treasure-chest")
