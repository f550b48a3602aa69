"""The chart of a finished game: scores as lines or lives as lanes, over its rounds."""

import math
from bisect import bisect_left
from collections.abc import Sequence
from itertools import pairwise

from companion.engine.race import Chart, Runner
from companion.engine.recap import Recap
from ui.kiosk.box import Box, Point
from ui.kiosk.canvas import Canvas, fade
from ui.kiosk.look import SEAT_COLOURS, SHAPE_INK, colour
from ui.kiosk.widgets.marks import badge

NAMES, FIGURES, PIN = 128, 24, 22
MIN_ROUND_LABEL_PX = 20


def pin(canvas: Canvas, centre: Point, number: int) -> None:
    """The numbered disc that ties a turning point to its place in the chart."""
    box = Box.around(centre, PIN)
    canvas.oval(box, canvas.palette.paper, canvas.palette.night, 1.5)
    canvas.text(box, str(number), 14, canvas.palette.sepia, "bold", "centre")


def spread(wanted: Sequence[float], gap: float, low: float, high: float) -> list[float]:
    """Places as near to those wanted as leaves a gap between each two."""
    order = sorted(range(len(wanted)), key=wanted.__getitem__)
    gap = min(gap, (high - low) / max(1, len(wanted) - 1))
    places, edge = list(wanted), low
    for each in order:
        places[each] = max(places[each], edge)
        edge = places[each] + gap
    edge = high
    for each in reversed(order):
        places[each] = min(places[each], edge)
        edge = places[each] - gap
    return places


class RaceChart:
    def __init__(self, canvas: Canvas, recap: Recap, box: Box) -> None:
        self.canvas, self.recap, self.box = canvas, recap, box.inset(10, 6)
        lanes = recap.charts[0].style == "lanes"
        self.left = self.box.x + (NAMES if lanes else FIGURES)
        self.right = self.box.right - (84 if lanes else NAMES + 12)
        self._last_step = max(1, len(recap.steps) - 1)
        numbered = {
            step: name.fields["number"]
            for step, name in recap.rounds.items()
            if "number" in name.fields and step < self._last_step
        }
        self._round_numbers = list(numbered.values())
        self._round_bounds = [0, *list(numbered)[1:], self._last_step]
        self._round_width = (self.right - self.left) / max(1, len(numbered))

    def x(self, step: float) -> float:
        """Return the x coordinate of `step`. Every round has an equal width.

        The step that starts a round is the last move of the round before, so it is plotted inside that one.
        """
        index = bisect_left(self._round_bounds, step, 1, len(self._round_bounds) - 1) - 1
        start, end = self._round_bounds[index : index + 2]
        step_count = end - start if end == self._last_step else end - start + 1
        return self.left + self._round_width * (index + (step - start) / step_count)

    def draw(self) -> None:
        charts = self.recap.charts
        pins, box = self.box.cut_top(PIN + 2, 2)
        axis, box = box.cut_bottom(16, 2)
        self._rounds(axis, box)
        self._pins(pins, box)
        shares = [len(chart.runners) + (6 if chart.style == "lines" else 1) for chart in charts]
        height = box.h / sum(shares)
        for chart, share in zip(charts, shares, strict=True):
            part, box = box.cut_top(height * share)
            title, part = part.cut_top(min(24, height))
            # The title stands over the names, clear of the turning points' stems.
            title = title.cut_left(NAMES)[0] if chart.style == "lanes" else title.cut_right(NAMES)[0]
            self.canvas.text(title, chart.title, 17, self.canvas.palette.gold, "title")
            {"lines": self._lines, "strips": self._strips, "lanes": self._lanes}[chart.style](part, chart)

    def _rounds(self, axis: Box, box: Box) -> None:
        canvas, interval = self.canvas, _round_figure(MIN_ROUND_LABEL_PX / self._round_width)
        for index, number in enumerate(self._round_numbers):
            left = self.left + index * self._round_width
            if index and interval == 1:
                canvas.line([(left, box.bottom - 4), (left, axis.bottom)], canvas.palette.soft, 1)
            if (index + 1) % interval == 0:
                label_box = Box(left + self._round_width / 2 - 14, axis.y + 2, 28, axis.h)
                canvas.text(label_box, str(number), 12, canvas.palette.soft, align="centre")
        if self._round_numbers:
            canvas.text(Box(self.right + 16, axis.y + 2, 60, axis.h), "Round", 12, canvas.palette.soft)

    def _pins(self, row: Box, box: Box) -> None:
        wanted = [self.x(moment.step) for moment in self.recap.turning_points]
        places = spread(wanted, PIN + 2, self.left, self.right + PIN)
        for number, (x, place) in enumerate(zip(wanted, places, strict=True), 1):
            stem = [(place, row.centre[1]), (x, row.bottom + 8), (x, box.bottom)]
            self.canvas.line(stem, colour(self.canvas.palette.paper, 0.22), 1.2)
            pin(self.canvas, (place, row.centre[1]), number)

    def _lines(self, box: Box, chart: Chart) -> None:
        canvas, palette, box = self.canvas, self.canvas.palette, box.inset(0, 12)
        runners = [runner for runner in chart.runners if runner.scores]
        top = max(1, chart.goal or 0, *(max(runner.scores) for runner in runners))

        def y(score: float) -> float:
            return box.bottom - box.h * score / top

        every = _round_figure(top * 30 / box.h)
        for score in {*range(0, top + 1, every), *filter(None, [chart.goal])}:
            goal = score == chart.goal
            if goal or not chart.goal or abs(y(score) - y(chart.goal)) > 12:
                rule = colour(palette.gold, 0.8) if goal else colour(palette.faint, 0.55)
                canvas.line([(self.left, y(score)), (self.right, y(score))], rule, 1.5 if goal else 1)
                figure = Box(box.x - 6, y(score) - 8, FIGURES, 16)
                canvas.text(figure, str(score), 12, palette.gold if goal else palette.soft, "bold", "right")
        # The winners are drawn last, and each line is set a little apart, so that none hides another.
        runners.sort(key=self._won)
        ends = spread([y(runner.scores[-1]) for runner in reversed(runners)], 27, box.y, box.bottom)[::-1]
        lines = [
            [(x, y(score) + 2.6 * ((len(runners) - 1) / 2 - place)) for x, score in self._corners(runner.scores)]
            for place, runner in enumerate(runners)
        ]
        self._shade(box, lines[-1], self._ink(runners[-1]), 0.3)
        for runner, points, end in zip(runners, lines, ends, strict=True):
            ink, (x, last) = self._ink(runner), points[-1]
            canvas.line([(x, last), (max(x, self.right), last), (self.right + 16, end)], colour(ink, 0.4), 1.2)
            canvas.line(points, palette.panel, 4.6)
            canvas.line(points, ink, 3)
            self._result(end, runner)
        for runner, points in zip(runners, lines, strict=True):
            for point in points[2:-1:2]:
                self._mark(point, 15, runner)

    def _strips(self, box: Box, chart: Chart) -> None:
        canvas, runners = self.canvas, [runner for runner in chart.runners if runner.scores]
        top = max(1, *(max(runner.scores) for runner in runners))
        for row, runner in zip(box.grid(1, len(runners), 4), runners, strict=True):
            points = [(x, row.bottom - row.h * score / top) for x, score in self._corners(runner.scores)]
            self._shade(row, points, self._ink(runner), 0.6)
            canvas.line(points, self._ink(runner), 1.8)
            self._result(row.centre[1], runner)

    def _shade(self, box: Box, points: list[Point], ink: str, strength: float) -> None:
        floor = [(points[-1][0], box.bottom), (self.left, box.bottom)]
        self.canvas.polygon([*points, *floor], fade(box, colour(ink, strength), colour(ink, strength / 6)))

    def _result(self, y: float, runner: Runner) -> None:
        score = str(runner.scores[-1]) if len(runner.scores) == len(self.recap.steps) else "left"
        figure, label = Box(self.right + 12, y - 13, NAMES, 26).cut_right(11 * len(score) + 3)
        self._label(label, runner)
        self.canvas.text(figure, score, 19, self.canvas.palette.gold * self._won(runner), "title", "right")

    def _corners(self, scores: Sequence[int]) -> list[tuple[float, int]]:
        """A line's corners: level between changes, with a short slope up to each."""
        corners = [(self.left, scores[0])]
        for step, (before, after) in enumerate(pairwise(scores), 1):
            if before != after:
                corners += [(max(corners[-1][0], self.x(step) - 7), before), (self.x(step), after)]
        return [*corners, (self.x(len(scores) - 1), scores[-1])]

    def _lanes(self, box: Box, chart: Chart) -> None:
        canvas, palette = self.canvas, self.canvas.palette
        runners = sorted(chart.runners, key=lambda runner: -len(runner.scores))
        for row, runner in zip(box.grid(1, len(runners), 0), runners, strict=True):
            y, ink, size = row.centre[1], self._ink(runner), min(24, row.h - 2)
            fell = len(runner.scores) < len(self.recap.steps)
            end = self.x(min(len(runner.scores), len(self.recap.steps) - 1)), y
            self._label(Box(row.x, y - size / 2, NAMES - 8, size), runner)
            canvas.line([(self.left, y), (self.right, y)], colour(palette.faint, 0.55), 1.5)
            canvas.line([(self.left, y), end], ink, size * 0.3)
            canvas.oval(Box.around(end, size * 0.82), palette.night if fell else ink, ink, 2)
            icon = "close-thick" if fell else "crown" if self._won(runner) else "check-bold"
            canvas.icon(end, icon, size * 0.56, ink if fell else SHAPE_INK)
            note = Box(self.right + 14, row.y, self.box.right - self.right - 12, row.h)
            canvas.text(note, runner.note, 13, palette.soft if fell else palette.gold)

    def _label(self, box: Box, runner: Runner) -> None:
        picture, name = box.cut_left(box.h, 4)
        self._mark(picture.centre, box.h - 3, runner)
        text = runner.name if runner.seat is None else str(self.recap.players[runner.seat])
        self.canvas.text(
            Box.around(name.centre, name.w, 17), text, 15, self.canvas.palette.gold * self._won(runner), "bold"
        )

    def _mark(self, centre: Point, size: float, runner: Runner) -> None:
        if runner.seat is None:
            self.canvas.oval(Box.around(centre, size), self._ink(runner), "#ffffff", size / 16)
            self.canvas.icon(centre, runner.icon, size * 0.66, SHAPE_INK)
        else:
            badge(self.canvas, centre, size, self.recap.players[runner.seat])

    def _ink(self, runner: Runner) -> str:
        if runner.seat is None:
            return self.canvas.palette.vellum
        return SEAT_COLOURS[self.recap.players[runner.seat].colour]

    def _won(self, runner: Runner) -> bool:
        return runner.seat in self.recap.outcome.winners


def _round_figure(least: float) -> int:
    """The first of 1, 2, 5, 10, 20 and so on that is large enough."""
    power = int(10 ** max(0, math.floor(math.log10(least))))
    return next(figure * power for figure in (1, 2, 5, 10) if figure * power >= least)
