import json

import pytest
from typer.testing import CliRunner

from ui import bench
from ui.cli.commands import app

PROMISED = {"start_ms", "tap_p99_ms", "sync_ms", "resume_ms", "dice_ms", "board_ms", "idle_cpu_percent", "rss_mb"}
SHORTER = {
    "GAMES": ["skies"],
    "launching.LAUNCHES": 1,
    "playing.ANSWERS": 1,
    "playing.SAVED_GAMES": 12,
    "playing.TIMES_THE_USUAL": 2,
    "filming.THROWS": 1,
    "watching.IDLE_SECONDS": 0.3,
}


def test_a_short_bench_measures_every_figure_and_leaves_nothing_behind(qapp, home, monkeypatch):
    monkeypatch.delattr("os.sync", raising=False)  # Windows lacks it.
    for name, value in SHORTER.items():
        monkeypatch.setattr(f"ui.bench.{name}", value)
    monkeypatch.setattr(bench, "_apart", bench._run)
    figures = json.loads(CliRunner().invoke(app, ["bench", "--json"], catch_exceptions=False).stdout)
    assert figures.keys() == PROMISED | {"machine", "games"}
    assert all(figures[key] > 0 for key in PROMISED - {"sync_ms"})
    assert list(home.iterdir()) == []


@pytest.mark.parametrize(("options", "expected"), [([], "12.5"), (["--json"], '"tap_p99_ms": 12.5')])
def test_the_worst_game_gives_the_figure(monkeypatch, options, expected):
    measured = [("", dict.fromkeys(PROMISED, 1)), ("rum", {"tap_p99_ms": 12.5}), ("skies", {"tap_p99_ms": 7})]
    monkeypatch.setattr(bench, "measure", lambda disk: measured)
    assert expected in CliRunner().invoke(app, ["bench", *options]).stdout.partition('"games"')[0]
