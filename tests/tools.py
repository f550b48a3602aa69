"""Finds the programs that some tests need and that `make tools` installs."""

import shutil
from pathlib import Path

import pytest

CONDA = Path(__file__).parents[1] / ".venv" / "tools" / "bin"


def tool(name):
    """The path of a program. Without it the test is skipped."""
    path = shutil.which(name, path=CONDA) or shutil.which(name)
    if path is None:
        pytest.skip(f"{name} is not installed; `make tools` installs it")
    return path
