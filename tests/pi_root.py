"""Runs `companion setup` on a directory that represents the root of a Pi."""

import sys
from pathlib import Path

from typer.testing import CliRunner

from ui.cli.commands import app

COMPANION = Path(sys.executable).with_name("companion")


def setup(root, *words, voice="--no-voice"):
    return CliRunner().invoke(app, ["setup", "--root", str(root), voice, *words])


def contents(root):
    return {
        str(path.relative_to(root)): path.readlink() if path.is_symlink() else path.read_bytes()
        for path in root.rglob("*")
        if path.is_symlink() or path.is_file()
    }
