"""Each ship's purse, hold and Damage."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import cast

from companion.engine.sight import Sight
from companion.engine.words import Player
from companion.games.rum.harm import GHOST_SINKS_AT, ICONS
from companion.games.rum.view import RumView
from companion.games.rum.world import MOST_DAMAGE
from ui.kiosk.box import Box
from ui.kiosk.canvas import Canvas
from ui.kiosk.widgets.marks import badge
from ui.scenes.rum.art import BLOOD, doubloon


def draw_ships(canvas: Canvas, box: Box, sight: Sight) -> None:
    view, palette = cast(RumView, sight.view), canvas.palette
    for seat, row in enumerate(box.grid(1, len(view.ships) + bool(view.ghost), 2)):
        active = bool(seat == view.active and view.round and not view.outcome)
        player = sight.players[seat] if seat < len(view.ships) else None
        canvas.stamp(row, ("crew", active, player and player.colour), partial(_plate, player=player, active=active))
        harm, row = row.inset(3, 0).cut_left(24)[1].cut_right(76, 2)
        hold, row = row.cut_right(56, 2)
        purse, name = row.cut_right(34, 2)
        name = Box.around(name.centre, name.w, 17)
        if view.ghost and player is None:
            canvas.text(name, "The Ghost", 14, style="bold")
            _stamp(canvas, purse, _purse, view.ghost.doubloons)
            _stamp(canvas, hold, _hold, view.ghost.stolen[-3:], 0)
            _stamp(canvas, harm, _damage, ["close-thick"] * view.ghost.damage, GHOST_SINKS_AT)
            continue
        ship = view.ships[seat]
        for icon, count in (("script-text", ship.bounties), ("snail", ship.shells)):
            if count:
                extra, name = name.cut_right(24)
                canvas.icon(extra.at(0.3, 0.5), icon, 14, palette.soft)
                canvas.text(extra.cut_right(10)[0], str(count), 12, palette.soft, "bold")
        canvas.text(name, str(player), 14, palette.soft if seat in view.out else "", "bold")
        if seat in view.out:
            canvas.text(harm, "has left", 12, palette.soft)
            continue
        _stamp(canvas, purse, _purse, ship.doubloons)
        _stamp(canvas, hold, _hold, [treasure.value for treasure in ship.hold], ship.room)
        _stamp(canvas, harm, _damage, [ICONS[kind] for kind in ship.damage], MOST_DAMAGE)


def _stamp(canvas: Canvas, box: Box, draw: Callable[..., None], *facts: object) -> None:
    canvas.stamp(box, (draw.__name__, repr(facts)), lambda art, box: draw(art, box, *facts))


def _plate(canvas: Canvas, box: Box, player: Player | None, active: bool) -> None:
    """No player means the Ghost."""
    palette, centre = canvas.palette, (box.x + 14, box.centre[1])
    canvas.panel(box.inset(0.6), palette.button if active else palette.panel, palette.gold if active else None, 7, 1.2)
    badge(canvas, centre, 18, player) if player else canvas.icon(centre, "rabbit", 20)


def _purse(canvas: Canvas, box: Box, doubloons: int) -> None:
    doubloon(canvas, Box.around((box.x + 7, box.centre[1]), 13))
    canvas.text(box.cut_right(19)[0], str(doubloons), 15, style="bold")


def _hold(canvas: Canvas, box: Box, values: Sequence[int], room: int) -> None:
    for place, cell in enumerate(Box.around(box.centre, box.w, 19).grid(max(3, room, len(values)), gap=2)):
        if place < len(values):
            canvas.panel(cell, canvas.palette.vellum, radius=4)
            canvas.text(cell, str(values[place]), 15, canvas.palette.sepia, "bold", "centre")
        elif place < room:
            canvas.icon(cell.centre, "treasure-chest", min(16, cell.w), canvas.palette.faint)


def _damage(canvas: Canvas, box: Box, icons: Sequence[str], most: int) -> None:
    for place, cell in enumerate(box.grid(MOST_DAMAGE, gap=0)[:most]):
        if place < len(icons):
            canvas.icon(cell.centre, icons[place], 16, BLOOD)
        else:
            canvas.oval(Box.around(cell.centre, 4), canvas.palette.faint)
