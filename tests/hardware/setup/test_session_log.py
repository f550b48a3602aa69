"""The real script, around commands that write to stderr."""

import re
import signal
import subprocess
import sys

import pytest

from hardware.setup import session_log
from hardware.setup.session_log import MAX_LOG_BYTES

SCRIPT = [sys.executable, "-I", session_log.__file__]
TIMESTAMP = rb"(?m)^\d{4}-\d\d-\d\d \d\d:\d\d:\d\d,\d{3} "


def run_logged(shell_script):
    """Return when stderr is closed, which is after the last line has been logged."""
    return subprocess.run([*SCRIPT, "/bin/sh", "-c", shell_script], capture_output=True, timeout=60)


def read_messages(path):
    return re.sub(TIMESTAMP, b"", path.read_bytes())


def test_stderr_of_the_command_and_its_children_reaches_the_journal_and_the_log(home):
    result = run_logged(r"echo out; echo 'labwc 100%s Zoë' >&2; sh -c 'printf \\377kiosk >&2'; exit 7")
    expected = "labwc 100%s Zoë\n".encode() + b"\xffkiosk"
    assert (result.returncode, result.stdout, result.stderr) == (7, b"out\n", expected)
    assert read_messages(home / "session.log") == expected + b"\n"
    assert len(re.findall(TIMESTAMP, (home / "session.log").read_bytes())) == 2


def test_a_restart_keeps_the_earlier_lines(home):
    run_logged("echo first >&2")
    run_logged("echo second >&2")
    assert read_messages(home / "session.log") == b"first\nsecond\n"


@pytest.mark.parametrize("line_length", [1000, 4 * MAX_LOG_BYTES])
def test_the_log_is_rotated_once_and_never_exceeds_its_limit(home, line_length):
    result = run_logged(f"head -c {4 * MAX_LOG_BYTES} /dev/zero | tr '\\0' x | fold -w {line_length} >&2; echo END >&2")
    assert result.stderr.count(b"x") == 4 * MAX_LOG_BYTES
    sizes = {path.name: path.stat().st_size for path in home.iterdir()}
    assert sizes.keys() == {"session.log", "session.log.1"}
    assert 0.9 * MAX_LOG_BYTES < max(sizes.values()) <= MAX_LOG_BYTES
    assert (home / "session.log").read_bytes().endswith(b"END\n")


@pytest.mark.parametrize("fault", ["directory cannot be created", "file cannot be opened", "disk is full"])
def test_an_unwritable_log_changes_nothing_else(home, fault):
    if fault == "directory cannot be created":
        home.write_text("a file")
    elif fault == "file cannot be opened":
        (home / "session.log").mkdir(parents=True)
    else:
        home.mkdir()
        (home / "session.log").symlink_to("/dev/full")
    # The output exceeds a pipe's capacity, so the command would block or fail if the copying stopped.
    result = run_logged("seq 20000 >&2")
    assert (result.returncode, result.stderr.split()) == (0, [b"%d" % number for number in range(1, 20001)])


def test_a_missing_program_is_logged(home, tmp_path):
    result = subprocess.run([*SCRIPT, tmp_path / "companion"], capture_output=True, timeout=60)
    assert result.returncode == 1
    assert b"companion: No such file or directory" in read_messages(home / "session.log")


def test_sigterm_to_every_process_stops_the_command_and_its_last_line_is_logged(home):
    shell_script = "trap 'sleep 0.2; echo stopping >&2; exit 3' TERM; kill -TERM 0; sleep 30"
    command = [*SCRIPT, "/bin/sh", "-c", shell_script]
    result = subprocess.run(command, capture_output=True, timeout=60, start_new_session=True)
    assert result.returncode == 3
    assert read_messages(home / "session.log") == b"stopping\n"


def test_death_by_a_signal_is_reported_to_the_parent():
    assert run_logged("kill -TERM $$").returncode == -signal.SIGTERM
