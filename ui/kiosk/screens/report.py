"""Saving the diagnostic report from the self-test."""

import logging
import tempfile
from collections.abc import Hashable, Sequence
from datetime import datetime
from functools import partial
from pathlib import Path
from threading import Thread
from typing import TYPE_CHECKING, NamedTuple

from companion.files import write_whole
from hardware.doctor import Check
from ui.kiosk.canvas import Canvas
from ui.kiosk.screen import Sheet
from ui.kiosk.widgets.buttons import button
from ui.printing import delivery

if TYPE_CHECKING:
    from ui.kiosk.kiosk import Kiosk

INTRODUCTION = (
    "A report holds this kiosk's versions, checks, logs and timings, to send with a question or a fault. "
    "It holds no secret, name or picture. Plug in a USB stick to take it away."
)
IN_PROGRESS = "Timing the kiosk and making the report… This can take a minute or two."


class Outcome(NamedTuple):
    text: str
    is_error: bool = False


class ReportSheet(Sheet):
    def __init__(self, kiosk: "Kiosk", checks: Sequence[Check]) -> None:
        super().__init__(kiosk)
        self.checks, self.outcome = checks, Outcome(INTRODUCTION)
        self.is_busy = self._is_saved = False

    @property
    def moment(self) -> Hashable:
        return self.is_busy

    def draw(self, canvas: Canvas) -> None:
        bar, body = self.frame(canvas, "Report", 620, 300).cut_bottom(56, 8)
        text_colour = canvas.palette.warning if self.outcome.is_error else canvas.palette.ink
        canvas.text(body, self.outcome.text, 18, text_colour, align="top")
        if self._is_saved:
            button(canvas, bar, "Done", self.close, primary=True)
        else:
            button(canvas, bar, "Save the report", None if self.is_busy else self._start, "content-save", primary=True)

    def _start(self) -> None:
        self.outcome, self.is_busy = Outcome(IN_PROGRESS), True
        Thread(target=self._run, name="report", daemon=True).start()

    def _run(self) -> None:
        try:
            outcome = _save_report(self.checks, self.kiosk.home / "reports")
        except delivery.Undelivered as error:
            outcome = Outcome(f"The report could not be made. {error}", is_error=True)
        except OSError as error:
            text = f"The report could not be saved: {error.strerror}. Plug in a USB stick, and try again."
            outcome = Outcome(text, is_error=True)
        except Exception:
            logging.getLogger(__name__).exception("The report failed")
            outcome = Outcome("Something went wrong. The details are in companion.log.", is_error=True)
        self.kiosk.devices.post(partial(self._finish, outcome))

    def _finish(self, outcome: Outcome) -> None:
        self.outcome, self.is_busy, self._is_saved = outcome, False, not outcome.is_error
        if self not in self.kiosk.screens:
            self.kiosk.complain(outcome.text)


def _save_report(checks: Sequence[Check], reports_directory: Path) -> Outcome:
    """Write a report to a USB stick, or else into `reports_directory`. This blocks for the timings."""
    name = f"companion-report-{datetime.now():%Y%m%d-%H%M%S}.zip"
    # The data directory may be the very thing that is broken, so the report is made elsewhere.
    with tempfile.TemporaryDirectory() as temporary_directory:
        temporary_path, stick_error = Path(temporary_directory, name), None
        delivery.make_report(checks, temporary_path)
        try:
            if delivery.copy_to_stick(temporary_path):
                return Outcome(f"{name} is on the USB stick, which you can pull out now.")
        except delivery.Undelivered as error:
            stick_error = error
        path = reports_directory / name
        write_whole(path, temporary_path.read_bytes())
    if stick_error:
        return Outcome(f"The report is saved as {path}, but not on the USB stick. {stick_error}", is_error=True)
    return Outcome(f"The report is saved as {path}.")
