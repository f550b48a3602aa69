"""The live board, with its lit squares and their routes, and each player's cargo."""

from collections import Counter
from collections.abc import Callable, Sequence
from functools import partial
from typing import TYPE_CHECKING, Any, cast

from companion.engine.prompts import Option, Roll
from companion.engine.sight import Sight
from companion.engine.words import Seat
from companion.games.skies.board import Dock, Place, place_named, square_named
from companion.games.skies.view import SkyView
from companion.games.skies.world import TREASURES_TO_END
from ui.kiosk.box import Box
from ui.kiosk.canvas import Canvas, glow
from ui.kiosk.controls import SMALLEST, Target
from ui.kiosk.look import SEAT_COLOURS, SHAPE_INK, colour
from ui.kiosk.widgets.reminder import draw_reminder
from ui.kiosk.widgets.routes import between, dots
from ui.scenes.plain import Scene
from ui.scenes.skies import art, editor
from ui.scenes.skies.changes import draw_arrow, draw_change_arrows, draw_change_highlights, draw_highlight
from ui.scenes.skies.chart import Chart
from ui.scenes.skies.motion import Motion, berths
from ui.scenes.skies.reckoning import draw_reckoning

if TYPE_CHECKING:
    from ui.kiosk.screens.setup import SetupScreen

HOLD_ICON = "package-variant-closed"


def _light(canvas: Canvas, box: Box) -> None:
    gold = canvas.palette.gold
    canvas.panel(
        box.inset(1.3), glow(box.centre, box.w * 0.75, "#bfe6ff", "#fff3c4", (0.25, 0.6)), gold, box.w * 0.09, 2.6
    )


def _gusts(quarters: int, canvas: Canvas, box: Box) -> None:
    with canvas.fitted(box, quarters):
        for x, y in ((-30, -34), (30, 2)):
            canvas.line([(x, y + 32), (x, y)], colour("#ffffff", 0.4), 2)
            canvas.line([(x - 6, y + 7), (x, y), (x + 6, y + 7)], colour("#ffffff", 0.6), 2.4)


def _exclude_box(box: Box, excluded: Box) -> Box:
    """Return the largest part of `box` on one side of `excluded`, extended away from it to the minimum target size."""
    if box.right <= excluded.x or excluded.right <= box.x or box.bottom <= excluded.y or excluded.bottom <= box.y:
        return box
    left, right = excluded.x - box.x, box.right - excluded.right
    above, below = excluded.y - box.y, box.bottom - excluded.bottom
    extent = max(left, right, above, below)
    size = max(extent, SMALLEST)
    if extent in (left, right):
        return Box(excluded.x - size if extent == left else excluded.right, box.y, size, box.h)
    return Box(box.x, excluded.y - size if extent == above else excluded.bottom, box.w, size)


class SkyScene(Scene):
    layout_name = "Board"

    def __init__(self) -> None:
        super().__init__()
        self.motion = Motion()
        self._chart: Chart | None = None

    def lights(self, option: Option) -> bool:
        return bool(option.route) and not option.primary

    def echoes(self, option: Option) -> bool:
        return bool(option.route) and option.primary

    def rolls_on(self, roll: Roll) -> bool:
        return roll.key == "islands"

    def draw_board(
        self, canvas: Canvas, box: Box, sight: Sight, lit: Sequence[Option], choose: Callable[[Option], object]
    ) -> None:
        view = cast(SkyView, sight.view)
        self.motion.follow(view, canvas.now)
        canvas.moving |= self.motion.part < 1
        if view.ended:
            draw_reckoning(canvas, box, sight, self.motion)
            return
        self._chart = chart = Chart(box, canvas.north, view.board)
        suggestions = [[place_named(name) for name in option.route] for option in lit if option.primary]
        lit = [option for option in lit if not option.primary]
        routes = {option.id: [place_named(name) for name in option.route] for option in lit}
        chart.draw_sky(canvas)
        chart.draw_edges(canvas)
        for destination in {view.board.square_of(route[-1]) for route in routes.values()}:
            canvas.stamp(chart.tile(destination), "lit", _light)
        if view.wind:
            quarters = chart.quarters(view.wind)
            for sky in view.board.empty_sky:
                canvas.stamp(chart.tile(sky), ("gusts", quarters), partial(_gusts, quarters))
        for square in view.marked:
            draw_highlight(canvas, chart.tile(square_named(square)))
        draw_change_highlights(canvas, chart, view.changes)
        sliding = self.motion.islands(chart)
        chart.draw_tiles(canvas, view.lettered_whirlpools, sliding)
        for ship, player in zip(view.ships, sight.players, strict=True):
            dots(canvas, set(chart.legs(ship.flown)), SEAT_COLOURS[player.colour], 7)
        dots(canvas, {leg for route in routes.values() for leg in chart.legs(route)}, canvas.palette.gold, 6)
        for route in routes.values():
            if len(route) > 1 and not isinstance(route[-1], Dock):
                canvas.oval(Box.around(chart.spot(route[-1]), 13), canvas.palette.gold, colour(SHAPE_INK, 0.6))
        for route in suggestions:
            for leg in chart.legs(route):
                canvas.line(list(leg), canvas.palette.gold, 4)
            if not isinstance(route[-1], Dock):
                canvas.oval(Box.around(chart.spot(route[-1]), chart.pitch * 0.36), canvas.palette.gold, SHAPE_INK, 2)
                canvas.icon(chart.spot(route[-1]), "flag-variant", chart.pitch * 0.24, SHAPE_INK)
        if view.active is None and len(view.marked) == 2:
            first, second = (chart.spot(square_named(square)) for square in view.marked)
            draw_arrow(canvas, first, second, is_two_way=True)
        draw_change_arrows(canvas, chart, view.changes)
        self._ships(canvas, chart, sight, view)
        # Half hidden by a docked ship, the chest would read as a figure 1.
        chart.draw_piles(canvas, view.piles, sliding)
        self._offer(canvas, chart, sight, lit, routes, choose)
        self._progress(canvas, box, view)

    def where(self, cell: str) -> Box | None:
        return self._chart.tile(square_named(cell)) if self._chart else None

    def draw_seats(self, canvas: Canvas, box: Box, sight: Sight) -> None:
        """A treasure that is still to be moved on the table takes the top row, and the seats share the other."""
        view = cast(SkyView, sight.view)
        if not view.cargo_reports:
            super().draw_seats(canvas, box, sight)
            return
        row, reminder = box.cut_bottom(34, 4)
        draw_reminder(canvas, reminder, sight, view.cargo_reports)
        for seat, (cell, ship) in enumerate(zip(row.grid(len(view.ships), gap=3), view.ships, strict=True)):
            room = self.seat_plate(canvas, cell, sight, seat, view.active == seat)
            if room.w >= 58:
                hold, room = room.cut_left(20, 2)
                hold_colour = canvas.palette.gold if ship.carries else canvas.palette.faint
                canvas.icon(hold.centre, HOLD_ICON, 20, hold_colour)
            elif ship.carries:
                hold = Box.around((room.x - 10, room.bottom - 7), 17)
                canvas.oval(hold, SHAPE_INK)
                canvas.icon(hold.centre, HOLD_ICON, 15, canvas.palette.gold)
            chest, count = Box.around(room.centre, 36, room.h).cut_left(18, 2)
            chest_colour = canvas.palette.gold if ship.banked else canvas.palette.faint
            canvas.icon(chest.centre, "treasure-chest", 18, chest_colour)
            canvas.text(count, str(ship.banked), 16, style="bold", align="centre")

    def draw_seat(self, canvas: Canvas, box: Box, sight: Sight, seat: Seat) -> None:
        view, palette = cast(SkyView, sight.view), canvas.palette
        ship = view.ships[seat]
        room, wide = self.seat_plate(canvas, box, sight, seat, view.active == seat), box.w > 250
        row, name = room.cut_right(120, 6) if wide else room.cut_bottom(room.h / 2)
        size = 24 if wide else 17
        canvas.text(name, str(sight.players[seat]), 19 if wide else 14, palette.soft * (ship.place is None), "bold")
        if ship.place is None:
            canvas.text(row, "has left", 12, palette.soft)
            return
        hold, row = row.cut_left(size, 8)
        canvas.icon(hold.centre, HOLD_ICON, size, palette.gold if ship.carries else palette.faint)
        slots = max(TREASURES_TO_END, ship.banked)
        for slot, cell in enumerate(row.cut_right(min(row.w, (size + 5) * slots))[0].grid(slots, gap=0)):
            canvas.icon(cell.centre, "treasure-chest", size, palette.gold if slot < ship.banked else palette.faint)

    def draw_cover(self, canvas: Canvas, box: Box) -> None:
        canvas.stamp(box, "skies cover", art.cover)

    def draw_layout(self, canvas: Canvas, box: Box, setup: "SetupScreen") -> None:
        editor.draw_layouts(canvas, box, setup.kiosk, setup.pack.layout, setup.layout, setup.lay)

    def sound_layout(self, layout: Any, players: int) -> Any:
        return layout if editor.board_of(layout) else None

    def _offer(
        self,
        canvas: Canvas,
        chart: Chart,
        sight: Sight,
        lit: Sequence[Option],
        routes: dict[str, list[Place]],
        choose: Callable[[Option], object],
    ) -> None:
        gold, focus = canvas.palette.gold, canvas.controls.focus if canvas.controls.ringed else None
        ends = Counter(chart.board.square_of(route[-1]) for route in routes.values())
        view = cast(SkyView, sight.view)
        # The target for flying out and back overlaps those of the same port's other docks, so it goes on top.
        for option in sorted(lit, key=lambda option: len(option.route) > 1 and option.route[0] == option.route[-1]):
            route = routes[option.id]
            end, square = route[-1], chart.board.square_of(route[-1])
            box, is_round_trip = chart.tile(square), len(route) > 1 and route[0] == end
            if isinstance(end, Dock):
                mark = Box.around(
                    between(box.centre, chart.spot(end), -0.3 if is_round_trip else 0.92), chart.pitch * 0.36
                )
                canvas.oval(mark, gold, SHAPE_INK, 2)
                canvas.icon(mark.centre, "anchor", mark.w * 0.68, SHAPE_INK)
                if ends[square] > 1:
                    box = Box.around(between(box.centre, mark.centre, 0.92), SMALLEST)
                elif not is_round_trip:
                    # The whole island is the target, and so is the part of the mark that sticks out.
                    box = Box.around(between(box.centre, mark.centre, 0.2), box.w)
            if view.active is not None and len(route) > 1 and route[0] == view.ships[view.active].place:
                box = _exclude_box(box, Box.around(berths(chart, view)[view.active], chart.pitch * 0.48))
            target = Target(sight.spell(option.label), box, partial(choose, option), prompt=True)
            if canvas.offer(target) is not None or (focus and focus.key == target.key):
                for leg in chart.legs(route):
                    canvas.line(list(leg), "#ffffff", 5)
                canvas.panel(box, colour("#ffffff", 0.2))

    def _ships(self, canvas: Canvas, chart: Chart, sight: Sight, view: SkyView) -> None:
        for seat, point in sorted(self.motion.ships(chart).items(), key=lambda pair: pair[0] == view.active):
            ship, player = view.ships[seat], sight.players[seat]
            alone = not isinstance(ship.place, Dock) and sum(each.place == ship.place for each in view.ships) == 1
            size = chart.pitch * (0.68 if alone else 0.52)
            if seat == view.active:
                canvas.oval(Box.around(point, size * 1.5), glow(point, size * 0.75, "#ffffff", "#ffffff", (0.9, 0)))
            draw = partial(art.airship, seat_colour=player.colour, carries=ship.carries)
            canvas.stamp(Box.around(point, size), ("airship", player.colour, ship.carries), draw)

    def _progress(self, canvas: Canvas, box: Box, view: SkyView) -> None:
        margin = Box(box.x + 4, box.y - 11, box.w - 8, 13)
        if view.round:
            order = "clockwise" if view.clockwise else "anticlockwise"
            canvas.text(margin, f"Round {view.round}, {order}", 11, canvas.palette.soft, "bold")
        if view.last_turns:
            banner = Box(box.right - 90, margin.y, 92, 19)
            canvas.panel(banner, canvas.palette.warning, radius=9)
            canvas.text(banner, "Last turns", 14, SHAPE_INK, "bold", "centre")
