"""Collects the members of a report."""

import json
import os
import traceback
from collections.abc import Sequence
from pathlib import Path

from hardware.doctor import Check
from ui import bench
from ui.report.logs import redact_log
from ui.report.messages import redact_message
from ui.report.versions import collect_versions

LOG_NAMES = ("companion.log", "companion.log.1", "session.log", "session.log.1")
MAX_LOG_BYTES = 1_100_000


def collect_contents(
    data_directory: Path, checks: Sequence[Check], earlier_errors: Sequence[Exception] = ()
) -> dict[str, str]:
    """Return each member's text by name. This blocks for the timings.

    A part that fails is left out, and its traceback follows those of `earlier_errors` in errors.log.
    """
    errors = list(earlier_errors)
    redacted_checks = [
        {"name": check.name, "status": check.status, "advice": redact_message(check.advice)} for check in checks
    ]
    contents = {
        "versions.json": _format_json(collect_versions()),
        "checks.json": _format_json({"checks": redacted_checks}),
    }
    for name in LOG_NAMES:
        try:
            text = _read_tail(data_directory / name)
        except FileNotFoundError:
            continue
        except OSError as error:
            errors.append(error)
        else:
            contents[name] = redact_log(text, has_logger_names=name.startswith("companion"))
    timings: dict[str, float] = {}
    for step in bench.SHORT_STEPS:
        try:
            timings |= {key: round(value, 1) for key, value in bench.measure_short_step(step, data_directory).items()}
        except Exception as error:  # The report is most needed where a library crashes or the disk is full.
            errors.append(error)
    contents["timings.json"] = _format_json(timings)
    if errors:
        tracebacks = "".join(line for error in errors for line in traceback.format_exception(error))
        contents["errors.log"] = redact_log(tracebacks, has_logger_names=False)
    return contents


def _read_tail(path: Path) -> str:
    with path.open("rb") as file:
        file.seek(max(0, file.seek(0, os.SEEK_END) - MAX_LOG_BYTES))
        return file.read(MAX_LOG_BYTES).decode("utf-8", errors="replace")


def _format_json(value: object) -> str:
    return json.dumps(value, indent=2, ensure_ascii=False) + "\n"
