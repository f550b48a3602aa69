"""Ships and islands glide from where they were last shown. Input never waits for it."""

from companion.games.skies.board import Dock
from companion.games.skies.view import SkyView
from ui.kiosk.box import Point
from ui.kiosk.widgets.routes import between, crowd, eased
from ui.scenes.skies.chart import Chart


def berths(chart: Chart, view: SkyView) -> dict[int, Point]:
    """Where each ship rests; those that share a square stand apart."""
    points = {}
    for seat, ship in enumerate(view.ships):
        if ship.place is not None:
            together = [other for other, each in enumerate(view.ships) if each.place == ship.place]
            point = crowd(chart.spot(ship.place), len(together), chart.pitch * 0.3)[together.index(seat)]
            if isinstance(ship.place, Dock):
                # A dock on the board's edge would put its ship half off the screen.
                room = chart.box.inset(chart.pitch * 0.16)
                point = min(max(point[0], room.x), room.right), min(max(point[1], room.y), room.bottom)
            points[seat] = point
    return points


class Motion:
    def __init__(self) -> None:
        self.before: SkyView | None = None
        self.view: SkyView | None = None
        self.part, self._since = 1.0, 0.0

    def follow(self, view: SkyView, now: float) -> None:
        if self.view is not view and self.view != view:
            old = self.view
            moved = old is not None and (old.board, old.ships) != (view.board, view.ships)
            self.before, self._since = old if moved else None, now
        self.view = view
        self.part = eased(now - self._since) if self.before else 1.0

    def islands(self, chart: Chart) -> dict[str, Point]:
        if self.before is None or self.part == 1:
            return {}
        return {
            new.name: between(chart.point(*old.square), chart.point(*new.square), self.part)
            for old, new in zip(self.before.board.islands, chart.board.islands, strict=True)
        }

    def ships(self, chart: Chart) -> dict[int, Point]:
        assert self.view
        points = berths(chart, self.view)
        if self.before is None or self.part == 1:
            return points
        were = berths(Chart(chart.box, chart.north, self.before.board), self.before)
        for seat in points.keys() & were.keys():
            flown = self.view.ships[seat].flown
            legs = chart.legs(flown) if flown[:1] == (self.before.ships[seat].place,) else []
            legs = legs or [(were[seat], points[seat])]
            leg, part = divmod(self.part * len(legs), 1)
            points[seat] = between(*legs[int(leg)], part)
        return points
