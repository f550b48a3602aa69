"""`companion doctor`."""

import sys
from pathlib import Path
from typing import Annotated

import typer

from companion.errors import BadFile
from companion.files import home
from hardware.doctor import Check, Status

app = typer.Typer()


@app.command()
def doctor(
    as_json: Annotated[bool, typer.Option("--json", help="Print one JSON object.")] = False,
    press: Annotated[bool, typer.Option("--press", help="Ask for each button in turn, with its lamp lit.")] = False,
    camera: Annotated[str | None, typer.Option(metavar="SOURCE", help="Test this camera or video.")] = None,
    report: Annotated[
        Path | None,
        typer.Option(
            metavar="FILE.zip",
            readable=False,
            help="Also write versions, checks, logs and timings, with nothing private.",
        ),
    ] = None,
) -> None:
    """Test the display, camera, buttons, console, sound, storage and power, and say what to mend."""
    import msgspec

    from ui.cli.examination import examine, show

    checks = _write_report(report, camera, press) if report else list(examine(home(), camera, press))
    print(msgspec.json.encode({"checks": checks}).decode()) if as_json else show(checks)
    if report:
        print(f"The report is saved as {report}. It holds no secret, name or picture.", file=sys.stderr)
    raise typer.Exit(any(check.status is Status.FAILED for check in checks))


def _write_report(path: Path, camera: str | None, press: bool) -> list[Check]:
    """Run the checks, write a report to `path`, and return the checks unredacted."""
    from ui.cli.examination import examine
    from ui.report.archive import open_report
    from ui.report.contents import collect_contents

    checks: list[Check] = []
    errors: list[Exception] = []
    with open_report(path) as contents:
        try:
            checks.extend(examine(home(), camera, press))
        except BadFile:
            raise
        except Exception as error:
            errors.append(error)
            checks.append(Check("self-test", Status.FAILED, "A check crashed. The report has its traceback."))
        print("Timing the kiosk for the report. This can take a minute or two on a Pi.", file=sys.stderr)
        contents |= collect_contents(home(), checks, errors)
    return checks
