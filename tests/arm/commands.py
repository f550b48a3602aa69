"""Runs the `companion` command on the emulated interpreter and on the host's."""

import subprocess
from pathlib import Path

from typer.testing import CliRunner

from ui.cli.commands import app

HOST_COMMAND = Path(__file__).parents[2] / ".venv" / "bin" / "companion"
HOST_TIMEOUT_SECONDS = 120


def run_on_arm(*arguments):
    """Return the standard output of the command, run in this process."""
    result = CliRunner().invoke(app, list(map(str, arguments)), catch_exceptions=False)
    assert result.exit_code == 0, result.output
    return result.stdout


def run_on_host(*arguments):
    """Return the standard output of the command. User-mode QEMU runs a host executable natively."""
    return subprocess.check_output([HOST_COMMAND, *arguments], text=True, timeout=HOST_TIMEOUT_SECONDS)
