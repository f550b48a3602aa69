"""The round axis of the recap's chart."""

from types import SimpleNamespace
from unittest.mock import Mock

from companion.engine.race import Chart
from companion.engine.words import say
from ui.kiosk.box import Box
from ui.kiosk.widgets.race import RaceChart


def draw_chart(round_start_steps, step_count):
    """Return the chart, and the x coordinate of each round's label by its number."""
    rounds = {step: say("Round {number}", number=number) for number, step in enumerate(round_start_steps, 1)}
    charts = [Chart("Lives", [], style="lanes")]
    recap = SimpleNamespace(rounds=rounds, steps=range(step_count), charts=charts, turning_points=[], players=[])
    canvas = Mock()
    chart = RaceChart(canvas, recap, Box(0, 0, 500, 400))
    chart._rounds(Box(0, 380, 500, 16), Box(0, 0, 500, 380))
    labels = [call.args[:2] for call in canvas.text.call_args_list]
    return chart, {int(text): box.centre[0] for box, text in labels if text.isdecimal()}


def test_a_short_round_keeps_its_number():
    assert list(draw_chart([6, 8, 50, 80], 100)[1]) == [1, 2, 3, 4]


def test_many_rounds_are_numbered_at_a_regular_interval():
    assert list(draw_chart(range(0, 90, 3), 100)[1]) == [5, 10, 15, 20, 25, 30]


def test_the_move_that_ends_a_round_is_plotted_in_that_round():
    chart, labels = draw_chart([6, 8, 50, 80], 100)
    assert labels[3] < chart.x(80) < (labels[3] + labels[4]) / 2 < chart.x(81)
    assert (chart.x(0), chart.x(99)) == (chart.left, chart.right)
