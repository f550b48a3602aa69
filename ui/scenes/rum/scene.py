"""The chart, with its routes, ships and markers."""

import math
from collections.abc import Callable, Sequence
from functools import partial
from itertools import pairwise
from typing import TYPE_CHECKING, Any, NamedTuple, cast

from companion.engine.prompts import Option
from companion.engine.sight import Sight
from companion.engine.survey import open_key
from companion.engine.words import Seat
from companion.games.rum.sea import HIDEOUT, Hex, sea_of
from companion.games.rum.view import RumView
from ui.kiosk.box import Box
from ui.kiosk.canvas import Canvas
from ui.kiosk.controls import Target
from ui.kiosk.look import SEAT_COLOURS, SEAT_SHAPES, SHAPE_INK, Palette, colour
from ui.kiosk.widgets.cards import BRASS, RUST, paper
from ui.kiosk.widgets.pointers import ring
from ui.kiosk.widgets.routes import Glide, between, crowd
from ui.scenes.plain import Scene
from ui.scenes.rum import art, captains, crews, editor, margins
from ui.scenes.rum.chart import Chart
from ui.scenes.ships import sailing_ship

if TYPE_CHECKING:
    from ui.kiosk.screens.setup import SetupScreen

type Choosing = Callable[[Option], object]
GHOST_WHITE = "#eafcff"


class Vessel(NamedTuple):
    at: int
    wake: tuple[int, ...]
    paint: str
    emblem: str


class RumScene(Scene):
    palette = Palette(
        night="#071a24", dusk="#0f3344", panel="#123544", button="#1d4c5e", soft="#bcd8de", faint="#37697a"
    )
    layout_name = "The sea"

    def __init__(self) -> None:
        super().__init__()
        self.glide = Glide()
        self._chart: Chart | None = None

    def lights(self, option: Option) -> bool:
        return bool(option.route) or option.icon.startswith(("pair:", "captain:"))

    def seats_height(self, sight: Sight) -> float:
        view = cast(RumView, sight.view)
        return max(82, 25 * (len(view.ships) + bool(view.ghost)))

    def draw_seats(self, canvas: Canvas, box: Box, sight: Sight) -> None:
        crews.draw_ships(canvas, box, sight)

    def draw_notes(self, canvas: Canvas, box: Box, sight: Sight) -> bool:
        instructions = cast(RumView, sight.view).instructions
        if not instructions:
            return False
        canvas.panel(box.inset(0.75), canvas.palette.paper, canvas.palette.amber)
        text = "\n".join(f"•\u00a0{sight.spell(instruction.text)}" for instruction in instructions)
        canvas.text(box.inset(7, 4).cut_bottom(6)[1], text, 19, canvas.palette.sepia, "bold", "top")
        return True

    def draw_board(self, canvas: Canvas, box: Box, sight: Sight, lit: Sequence[Option], choose: Choosing) -> None:
        view = cast(RumView, sight.view)
        if any(option.icon.startswith("captain:") for option in lit):
            captains.draw_captains(canvas, box, sight, lit, choose)
            return
        strip, box = box.cut_top(27, 2)
        pairs, box = box.cut_bottom(54, 3)
        margins.draw_strip(canvas, strip, sight)
        margins.draw_tracks(canvas, box.cut_left(36)[0], box.cut_right(36)[0], sight)
        margins.draw_pairs(canvas, pairs, sight, {option.icon: option for option in lit}, choose)
        self._chart = chart = Chart(box.inset(38, 0), sea_of(view.shape).places, canvas.north)
        self._tiles(canvas, chart, view)
        self._routes(canvas, chart, sight, [option for option in lit if option.route], choose)
        self._wakes(canvas, chart, fleet := _fleet(sight))
        numbers = partial(_numbers, shape=view.shape)
        canvas.stamp(box.inset(38, 0), ("tile numbers", view.shape, canvas.north), numbers)
        self._ships(canvas, chart, view, fleet)
        self._markers(canvas, chart, view)
        if open_key(sight) == "flip":
            ring(canvas, chart.tile(int(str(sight.awaited[0].prompt.text.fields["tile"]))), canvas.palette.gold)
        if open_key(sight) == "kraken":
            self._kraken(canvas, chart, sight)

    def where(self, cell: str) -> Box | None:
        return self._chart.target(int(cell)) if self._chart else None

    def draw_secrets(self, canvas: Canvas, box: Box, sight: Sight) -> None:
        hand, ink = sight.view.hand, canvas.palette.sepia
        columns = max(5, len(hand)) if len(hand) <= 7 else (len(hand) + 1) // 2
        for place, cell in enumerate(box.grid(columns, 1 if len(hand) <= 7 else 2)):
            paper(canvas, cell)
            if place < len(hand):
                card, (top, title, actions, effect) = hand[place], cell.inset(7).grid(1, 4, 2)
                number, picture = top.grid(2, gap=0) if card.value else (top, top)
                canvas.text(number, str(card.value or ""), 40, ink, "title", "centre")
                canvas.icon(picture.centre, card.icon, min(38, top.h), BRASS)
                canvas.text(title, card.title, 20, ink, "title", "centre")
                canvas.text(actions, card.text, 18, ink, "bold", "centre")
                canvas.text(effect, " ".join(map(sight.spell, card.notes)), 15, RUST, align="centre")

    def draw_cover(self, canvas: Canvas, box: Box) -> None:
        canvas.stamp(box, "rum cover", art.cover)

    def draw_layout(self, canvas: Canvas, box: Box, setup: "SetupScreen") -> None:
        editor.draw_choices(canvas, box, setup)

    def sound_layout(self, layout: Any, players: int) -> Any:
        return layout if editor.shape_of(layout) else None

    def _tiles(self, canvas: Canvas, chart: Chart, view: RumView) -> None:
        for number, tile in enumerate(view.tiles):
            box = chart.tile(number)
            if number == HIDEOUT:
                canvas.stamp(box, "hideout", art.hideout)
            elif tile or view.ghost:
                canvas.stamp(
                    box, ("tile", tile and (tile.title, tile.kind, tile.icon)), partial(art.face_up, tile=tile)
                )
            else:
                canvas.stamp(box, "face down", art.face_down)

    def _routes(self, canvas: Canvas, chart: Chart, sight: Sight, lit: Sequence[Option], choose: Choosing) -> None:
        view, gold = cast(RumView, sight.view), canvas.palette.gold
        routes = {option.id: [int(tile) for tile in option.route] for option in lit}
        focus = canvas.controls.picked
        for number in (
            set(range(len(view.tiles))) - {tile for route in routes.values() for tile in route} if lit else ()
        ):
            canvas.stamp(chart.tile(number), "unlit hex", _shade)
        for option in lit:
            route = routes[option.id]
            ink = art.BLOOD if option.warning else gold
            canvas.stamp(chart.tile(route[-1]), ("lit hex", ink), partial(_light, ink=ink))
        for start, end in {leg for route in routes.values() for leg in pairwise(route)}:
            (x0, y0), (x1, y1) = chart.points[start], chart.points[end]
            degrees = round(math.degrees(math.atan2(y1 - y0, x1 - x0))) % 180
            edge = Box.around(between((x0, y0), (x1, y1), 0.5), 15)
            canvas.stamp(edge, ("leg", degrees), partial(_leg, degrees=degrees))
        for option in lit:
            target = Target(
                sight.spell(option.label), chart.target(routes[option.id][-1]), partial(choose, option), prompt=True
            )
            if canvas.offer(target) is not None or (focus and focus.key == target.key):
                canvas.line([chart.points[tile] for tile in (*routes[option.id], routes[option.id][-1])], "#ffffff", 4)

    def _markers(self, canvas: Canvas, chart: Chart, view: RumView) -> None:
        for number in view.coins:
            canvas.stamp(Box.around(chart.tile(number).at(0.78, 0.66), 15), "coin", _coin)
        for number in view.maelstroms:
            canvas.stamp(Box.around(chart.tile(number).at(0.22, 0.66), 22), "maelstrom", _maelstrom)
        for slot, pair in enumerate(view.pairs):
            if pair.at is not None:
                before = [each.at for each in view.pairs[:slot]].count(pair.at)
                margins.flag(canvas, chart.tile(pair.at).at(0.74 - 0.24 * before, 0.27), slot, 21)

    def _wakes(self, canvas: Canvas, chart: Chart, fleet: dict[Seat, Vessel]) -> None:
        for ship in fleet.values():
            if len(wake := [chart.points[tile] for tile in ship.wake]) > 1:
                canvas.line(wake, SHAPE_INK, 5)
                canvas.line(wake, ship.paint, 2.8)

    def _ships(self, canvas: Canvas, chart: Chart, view: RumView, fleet: dict[Seat, Vessel]) -> None:
        costs = {seat: actions for seat, actions, _ in view.shots}
        for seat, (at, _, paint, emblem) in sorted(fleet.items(), key=lambda each: each[0] == view.active):
            together = [other for other, each in fleet.items() if each.at == at]
            berth = crowd(chart.tile(at).at(0.5, 0.46), len(together), chart.radius * 0.5)[together.index(seat)]
            size = chart.radius * {1: 1.25, 2: 0.95}.get(len(together), 0.85)
            box = Box.around(self.glide.towards(canvas, seat, berth), size)
            canvas.stamp(box, ("ship", paint), partial(sailing_ship, sails=paint, emblem=emblem))
            if seat in costs:
                tag = Box.around(box.at(0.5, 0.95), 34, 18)
                canvas.panel(tag, art.BLOOD, SHAPE_INK, 9, 1)
                canvas.icon(tag.at(0.3, 0.5), "bomb", 14, SHAPE_INK)
                canvas.text(tag.cut_right(17)[0], str(costs[seat]), 14, SHAPE_INK, "bold", "centre")

    def _kraken(self, canvas: Canvas, chart: Chart, sight: Sight) -> None:
        if (seat := sight.awaited[0].prompt.seat) is not None:
            tile = chart.tile(cast(RumView, sight.view).ships[seat].at)
            canvas.stamp(tile.inset(-tile.w * 0.3), "kraken", art.kraken)


def _fleet(sight: Sight) -> dict[Seat, Vessel]:
    view = cast(RumView, sight.view)
    fleet = {
        seat: Vessel(ship.at, ship.wake, SEAT_COLOURS[player.colour], SEAT_SHAPES[player.colour])
        for seat, (ship, player) in enumerate(zip(view.ships, sight.players, strict=True))
        if seat not in view.out
    }
    if view.ghost and open_key(sight) != "cave":
        fleet[len(view.ships)] = Vessel(view.ghost.at, view.ghost.wake, GHOST_WHITE, "rabbit")
    return fleet


def _light(canvas: Canvas, box: Box, ink: str) -> None:
    art.hexagon(canvas, box.inset(2.8), colour(ink, 0.1), ink, 2.6)


def _shade(canvas: Canvas, box: Box) -> None:
    art.hexagon(canvas, box.inset(0.5), colour(canvas.palette.night, 0.42))


def _leg(canvas: Canvas, box: Box, degrees: int) -> None:
    """A plank across the edge that a route crosses."""
    with canvas.fitted(box, degrees / 90):
        canvas.panel(Box.around((0, 0), 88, 32), canvas.palette.gold, SHAPE_INK, 16, 7)


def _numbers(canvas: Canvas, box: Box, shape: tuple[Hex, ...]) -> None:
    chart = Chart(box, sea_of(shape).places, canvas.north)
    for number in range(1, len(chart.points)):
        tag = Box.around(chart.tile(number).at(0.5, 0.84), 19, 13)
        canvas.panel(tag, colour("#071a24", 0.8), radius=6)
        canvas.text(tag, str(number), 12, "#ffffff", "bold", "centre")


def _coin(canvas: Canvas, box: Box) -> None:
    art.doubloon(canvas, box.inset(0.5))


def _maelstrom(canvas: Canvas, box: Box) -> None:
    canvas.oval(box.inset(0.5), "#2a1a66", "#ffffff", 1)
    canvas.icon(box.centre, "weather-hurricane", 18, art.CURSE)
