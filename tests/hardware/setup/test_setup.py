"""The real command, always against a scratch root."""

import os
import shlex
import subprocess
import sys
from pathlib import Path

import pytest

from companion.errors import BadFile, Refused
from companion.settings import look_at_settings
from hardware.setup import steps
from hardware.setup.steps import AT_BOOT, COMMAND, LOG_SCRIPT, RULES, UNIT, Install, check_install, setting_up
from hardware.setup.system import System
from tests.pi_root import COMPANION, contents, setup
from tests.programs import program
from tests.tools import tool


def test_a_dry_run_lists_the_steps_that_the_real_one_takes_and_changes_nothing(root):
    before, dry = contents(root), setup(root, "--dry-run", "--rotate", "270")
    assert contents(root) == before
    listed = [line for line in dry.output.splitlines() if line.startswith("- ")]
    assert setup(root, "--rotate", "270").output.splitlines()[: len(listed)] == listed
    expected_paths = {UNIT, AT_BOOT, LOG_SCRIPT, RULES, COMMAND, "home/pi/games/settings.toml"}
    assert contents(root).keys() - before.keys() == expected_paths
    assert look_at_settings(root / "home/pi/games").rotate == 270


def test_a_second_run_has_nothing_to_do(root):
    setup(root, "--rotate", "90")
    before, again = contents(root), setup(root, "--rotate", "90")
    assert (again.exit_code, contents(root)) == (0, before)
    assert "- " not in again.output


def test_an_upgrade_and_an_undo_keep_all_data(root, monkeypatch):
    (root / "home/pi/games/saves").mkdir(parents=True)
    (root / "home/pi/games/saves/a.save").write_text("a game")
    (root / "home/pi/games/settings.toml").write_text("# mine\n")
    before = contents(root)
    setup(root)
    monkeypatch.setattr(sys, "argv", ["/opt/newer/bin/companion"])
    setup(root)
    assert f'/{LOG_SCRIPT} "/opt/newer/bin/companion" session\n' in (root / UNIT).read_text()
    for _ in range(2):
        assert setup(root, "--undo").exit_code == 0
        assert contents(root) == before


def test_the_command_is_put_on_the_path_and_follows_an_upgrade(root, tmp_path, monkeypatch):
    setup(root)
    newer = tmp_path / "my games" / "companion"
    newer.parent.mkdir()
    newer.write_text('#!/bin/sh\nprintf "<%s>" "$@"')
    newer.chmod(0o755)
    monkeypatch.setattr(sys, "argv", [str(newer)])
    setup(root)
    assert subprocess.check_output([root / COMMAND, "doctor", "two words"], text=True) == "<doctor><two words>"


def test_another_program_of_that_name_is_left_alone(root):
    (root / COMMAND).parent.mkdir(parents=True)
    (root / COMMAND).write_text("mine")
    for words in (), ("--undo",):
        assert setup(root, *words).exit_code == 0
        assert (root / COMMAND).read_text() == "mine"


@pytest.mark.parametrize("folder", ["bin", "my 100% {own} games"])
def test_the_unit_passes_systemd_analyze(root, tmp_path, monkeypatch, folder):
    installed = tmp_path / folder / "companion"
    installed.parent.mkdir()
    installed.symlink_to(COMPANION)
    monkeypatch.setattr(sys, "argv", [str(installed)])
    monkeypatch.setenv("COMPANION_HOME", f'/home/pi/{folder} "too"')
    setup(root)
    assert "SupplementaryGroups=gpio video\n" in (root / UNIT).read_text()
    command = [tool("systemd-analyze"), "verify", "--recursive-errors=no", root / UNIT]
    unit = (root / UNIT).read_text()
    # systemd-analyze checks that only the first word of ExecStart exists, so the program is also verified there.
    for text in unit, unit.replace(f"/usr/bin/python3 -I /{LOG_SCRIPT} ", ""):
        (root / UNIT).write_text(text)
        verified = subprocess.run(command, capture_output=True, text=True)
        assert (verified.returncode, verified.stderr) == (0, "")


def test_the_units_command_logs_a_crash_at_import_time(root, tmp_path, monkeypatch):
    setup(root)
    (tmp_path / "typer.py").write_text("raise ImportError('a damaged package')")
    exec_start = (root / UNIT).read_text().partition("\nExecStart=")[2].splitlines()[0]
    command = [root / LOG_SCRIPT if word == f"/{LOG_SCRIPT}" else word for word in shlex.split(exec_start)]
    monkeypatch.setenv("COMPANION_HOME", str(tmp_path / "data"))
    monkeypatch.setenv("PYTHONPATH", str(tmp_path))
    result = subprocess.run(command, capture_output=True, text=True, timeout=60)
    assert result.returncode == 1
    assert "ImportError: a damaged package" in result.stderr
    assert "ImportError: a damaged package" in (tmp_path / "data/session.log").read_text()


@pytest.mark.parametrize("hotspot", [None, True])
def test_xwayland_is_installed_and_the_dhcp_server_only_for_a_hotspot(tmp_path, monkeypatch, hotspot):
    program(monkeypatch, tmp_path, "dpkg-query", "echo installed labwc")
    program(monkeypatch, tmp_path, "sudo", 'exec "$@"')
    apt_calls = program(monkeypatch, tmp_path, "apt-get")
    package_step = next(setting_up(System(Path("/")), Install("pi", COMPANION, tmp_path), None, False, hotspot))
    package_step.take()
    arguments = apt_calls.read_text().split()
    assert "xwayland" in arguments
    assert "labwc" not in arguments
    assert ("dnsmasq-base" in arguments) == bool(hotspot)


def test_with_no_network_the_kiosk_is_set_up_without_its_voice(root, monkeypatch):
    def fetch(folder):
        raise BadFile("The voice cannot be fetched.")

    monkeypatch.setattr(steps, "fetch", fetch)
    done = setup(root, voice="--voice")
    assert done.exit_code == 0
    assert "cannot be fetched" in done.output
    assert (root / AT_BOOT).is_symlink()


@pytest.mark.parametrize(
    ("spoil", "told"),
    [
        (lambda etc: (etc / "rpi-issue").unlink(), "is for Raspberry Pi OS"),
        (lambda etc: (etc / "os-release").write_text('VERSION_ID="12"'), "Write Trixie"),
        (lambda etc: (etc / "systemd").write_text("in the way"), "run the set-up again"),
    ],
)
def test_the_wrong_system_is_refused_and_left_alone(root, spoil, told):
    spoil(root / "etc")
    before, done = contents(root), setup(root)
    assert done.exit_code
    assert told in done.output
    assert contents(root) == before


@pytest.mark.parametrize(("user", "told"), [(0, "without sudo"), (1000, "venv --system-site-packages")])
def test_an_install_that_could_not_work_is_told_how_to_mend_itself(tmp_path, monkeypatch, user, told):
    (tmp_path / "pyvenv.cfg").write_text("include-system-site-packages = false\n")
    monkeypatch.setattr(sys, "prefix", str(tmp_path))
    monkeypatch.setattr(os, "geteuid", lambda: user)
    with pytest.raises(Refused, match=told):
        check_install()
