"""scripts/install.sh, with the real uv, in a project that has no dependencies."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

CHECKOUT = Path(__file__).parents[1]
UV = CHECKOUT / ".uv" / "bin" / "uv"
VERSION = "{}.{}".format(*sys.version_info)


@pytest.fixture
def project(tmp_path):
    if not UV.exists():
        pytest.skip("uv is not installed; `make install` installs it")
    directory = tmp_path / "project"
    for package in ("companion", "hardware", "seeds", "ui"):
        (directory / package).mkdir(parents=True)
    (directory / ".python-version").write_text(f"{VERSION}\n")
    (directory / "pyproject.toml").write_text('[project]\nname = "empty"\nversion = "1"\nrequires-python = ">=3.13"\n')
    subprocess.run([UV, "lock", "--quiet", "--offline"], cwd=directory, check=True)
    return directory


def run_install(directory, is_pi=False):
    """Return whether .venv was created anew."""
    environment = {"RPI_ISSUE": os.devnull if is_pi else "/absent", "SYSTEM_PYTHON": sys._base_executable}
    command = ["sh", CHECKOUT / "scripts" / "install.sh", UV]
    done = subprocess.run(command, cwd=directory, env=os.environ | environment, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    assert subprocess.check_output([directory / ".venv/bin/python", "-V"], text=True).startswith(f"Python {VERSION}.")
    return "Creating .venv" in done.stdout


def replace_interpreter(directory, script):
    (python := directory / ".venv/bin/python").unlink()
    python.write_text(f"#!/bin/sh\n{script}\n")
    python.chmod(0o755)


@pytest.mark.parametrize(
    "damage",
    [
        pytest.param(lambda directory: replace_interpreter(directory, "echo 3.15"), id="another version"),
        pytest.param(lambda directory: replace_interpreter(directory, "exit 127"), id="broken interpreter"),
        pytest.param(lambda directory: (directory / ".venv/installed").unlink(), id="interrupted install"),
    ],
)
def test_a_valid_environment_is_kept_and_a_broken_one_is_rebuilt(project, damage):
    assert [run_install(project), run_install(project)] == [True, False]
    damage(project)
    assert run_install(project)


def test_a_moved_checkout_gets_a_new_environment(project):
    run_install(project)
    assert run_install(shutil.move(project, project.with_name("moved here")))


def test_a_pi_uses_the_system_python_and_its_packages_whatever_is_pinned(project):
    (project / ".python-version").write_text("3.99\n")
    assert [run_install(project, is_pi=True), run_install(project, is_pi=True)] == [True, False]
    assert "include-system-site-packages = true" in (project / ".venv/pyvenv.cfg").read_text()
