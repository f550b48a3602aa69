"""The crew's character mats, and the picture above them when a boarding or the voyage is over."""

import math
from functools import partial

from companion.engine.sight import Sight
from companion.engine.words import Seat
from companion.games.tortuga.pack import CANNON_DIE, COMBAT_DIE, FLAG_DIE, REPAIR_DIE, WIND_DIE
from companion.games.tortuga.view import TortugaView
from companion.games.tortuga.world import MOST_DICE, STARTS
from ui.kiosk.box import Box
from ui.kiosk.canvas import Canvas, fade
from ui.kiosk.look import SHAPE_INK, colour
from ui.kiosk.widgets.marks import DIE_COLOURS
from ui.scenes.tortuga import deck
from ui.scenes.tortuga.sea import our_ship

DIE_INKS = {die.name: DIE_COLOURS[die.colour] for die in (COMBAT_DIE, WIND_DIE, FLAG_DIE, CANNON_DIE, REPAIR_DIE)}


def draw_mats(canvas: Canvas, box: Box, sight: Sight, view: TortugaView) -> None:
    seats = [seat for seat in range(len(view.pirates)) if seat not in view.out]
    rows = max(1, math.ceil(len(seats) / 2))
    for cell, seat in zip(box.grid(2, rows, 4), seats, strict=False):
        _mat(canvas, cell, sight, view, seat)


def _mat(canvas: Canvas, box: Box, sight: Sight, view: TortugaView, seat: Seat) -> None:
    palette, pirate, player = canvas.palette, view.pirates[seat], sight.players[seat]
    awaited, roles = any(asked.prompt.seat == seat for asked in sight.awaited), dict(pirate.roles)
    canvas.panel(box.inset(1), palette.button, palette.gold if awaited else None, 10, 2)
    head, box = box.inset(9, 6).cut_top(48, 2)
    picture, head = head.cut_left(48, 6)
    looks = deck.looks_of(player, pirate)
    canvas.stamp(picture, looks, lambda art, box: deck.figure(art, box, *looks))
    name, title = head.cut_top(28)
    canvas.text(name, str(player), 21, style="title")
    canvas.text(title, " and ".join(roles), 13, palette.soft)
    pools = {"combat": pirate.combat, **{STARTS[role].die: count for role, count in pirate.roles}}
    first, *lines = box.grid(1, 2 + max(len(each.roles) for each in view.pirates), 0)
    words, bar = first.cut_left(94)
    canvas.text(words, f"HP {pirate.health} of {pirate.most_health}", 14, style="bold")
    deck.health_bar(canvas, Box.around(bar.centre, bar.w, 10), pirate.health, pirate.most_health, palette.good)
    for line, (die, count) in zip(lines, pools.items(), strict=False):
        words, dice = line.cut_left(94)
        canvas.text(words, f"{die.capitalize()} dice", 14, palette.soft)
        slots = Box.around((dice.x + 38, dice.centre[1]), 76, 16)
        canvas.stamp(slots, ("pool", die, count), partial(_pool, count=count, ink=DIE_INKS[die]))


def _pool(canvas: Canvas, box: Box, count: int, ink: str) -> None:
    for number, slot in enumerate(box.grid(MOST_DICE, gap=4)):
        canvas.panel(slot.inset(0.6), ink if number < count else None, colour(ink, 0.6), 4, 1.2)


def hoard(canvas: Canvas, box: Box) -> None:
    """An open chest on a beach, with our ship at anchor."""
    _horizon(canvas, box, "#3a2350", "#f5a15c")
    our_ship(canvas, Box.around(box.at(0.16, 0.48), box.h * 0.6))
    sand = [box.at(across, down) for across, down in ((0.3, 1), (0.46, 0.8), (0.68, 0.73), (1, 0.78), (1, 1))]
    canvas.polygon(sand, fade(box, "#fff0c0", "#dcb56e"))
    canvas.icon(box.at(0.9, 0.5), "palm-tree", box.h * 0.8, "#1d2a1c")
    with canvas.fitted(Box.around(box.at(0.62, 0.54), box.h * 0.92)):
        canvas.polygon([(-44, -4), (-38, -40), (38, -40), (44, -4)], "#4a2a14", "#e0b060", 3)
        for row, count in enumerate((3, 5, 6)):
            for coin in range(count):
                canvas.oval(Box.around(((coin - (count - 1) / 2) * 13, row * 8 - 20), 16), "#ffd368", "#b57a1c", 1.5)
        canvas.panel(Box(-46, -2, 92, 42), "#7a4a26", SHAPE_INK, 4, 2)
        for band in (Box(-46, -2, 92, 7), Box(-34, -2, 8, 42), Box(26, -2, 8, 42), Box(-7, 3, 14, 16)):
            canvas.panel(band, "#e0b060", "#7a4a10", 1.5, 1)


def wreck(canvas: Canvas, box: Box) -> None:
    water = _horizon(canvas, box, "#0b0a18", "#3d4463")
    canvas.oval(Box.around(box.at(0.8, 0.28), box.h * 0.3), "#dfe4ea")
    with canvas.fitted(Box.around(box.at(0.45, 0.56), box.h), -0.35):
        our_ship(canvas, Box.around((0, 0), 100))
    canvas.panel(water.cut_bottom(water.h * 0.8)[0], colour("#0d2c40", 0.85), radius=0)


def _horizon(canvas: Canvas, box: Box, high: str, low: str) -> Box:
    """Draw the sky and the sea; the result is the sea."""
    sky, water = box.cut_top(box.h * 0.62)
    canvas.panel(box, fade(sky, high, low), radius=0)
    canvas.panel(water, fade(water, "#1d6582", "#0d2c40"), radius=0)
    return water
