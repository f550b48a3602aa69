"""`python -m hardware.vision.training`: make the shipped weights, or measure them."""

import logging
import tempfile
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path
from typing import Annotated

import msgspec
import typer

from hardware.vision.training import measure as measures
from hardware.vision.training.library import render_library

SCENES, SCOUT_STEPS, SPOTTER_STEPS, EXAMINER_STEPS = 56_000, 1_000, 20_000, 19_000

app = typer.Typer(add_completion=False, pretty_exceptions_enable=False, no_args_is_help=True)


@app.command()
def train(
    out: Annotated[Path, typer.Argument(help="The folder for spotter.onnx and examiner.onnx.")],
    seed: int = 1,
    effort: Annotated[float, typer.Option(min=0.01, help="Scales the numbers of scenes and of steps.")] = 1,
) -> None:
    """Render scenes and train both nets on them from nothing, on two cores."""
    from hardware.vision.training.train import train_examiner, train_spotter

    logging.basicConfig(level=logging.INFO, format="%(asctime)s %(message)s")
    out.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=out) as scratch, ProcessPoolExecutor(2) as pool:
        library, scout = Path(scratch), Path(scratch) / "scout.onnx"
        render_library(library, round(SCENES * effort), seed)
        spotter = pool.submit(train_spotter, library, round(SPOTTER_STEPS * effort), seed, out / "spotter.onnx")
        # The examiner learns from a spotter's mistakes, and a hastily trained one makes plenty.
        pool.submit(train_spotter, library, SCOUT_STEPS, seed, scout).result()
        pool.submit(
            train_examiner, library, scout, round(EXAMINER_STEPS * effort), seed, out / "examiner.onnx"
        ).result()
        spotter.result()


@app.command()
def measure(
    photos: Annotated[Path, typer.Argument(exists=True, file_okay=False, help="A folder of labelled sets.")],
) -> None:
    """Score the shipped weights on altered photographs and on renders that they never saw."""
    for figures in measures.everything(photos):
        typer.echo(msgspec.json.encode(figures))


if __name__ == "__main__":
    app()
