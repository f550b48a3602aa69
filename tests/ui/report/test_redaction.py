"""A report's text keeps what diagnoses a first boot, and nothing private."""

import logging
import sqlite3
import traceback

import pytest

from companion.errors import BadFile, Refused
from companion.games import GAMES
from companion.settings import look_at_settings
from hardware.console.finding import Finding, State
from hardware.doctor import machine
from ui.report.logs import redact_log
from ui.report.messages import redact_message

TIMESTAMP = "2027-01-05 19:04:11,250 "
PRIVATE_VALUES = (
    *("Zelda", "Will", "Mark", "Åsa", "李雷", "zelda", "4821"),
    "The Last Camera Error",
    "['storm', 'vampire']",
    "9f86d081884c7d65",
    "31415926535",
    "correct horse battery",
    "/home/zelda/.local/share/table-companion",
    "C:\\Users\\zelda\\AppData",
    "/dev/serial/by-id/usb-MicroPython_Board_e6614c311b-if00",
    "zeldas-pi.local",
    *("192.168.4.17", "fe80::1ff:fe23:4567:890a", "dc:a6:32:0b:77:e1"),
)
LINE_FORMS = (
    "{}",
    "{}: hello",
    "root {}",
    "{} An input failed",
    "ui.kiosk.kiosk An input failed {}",
    "hardware.voice.speaker The voice in {} cannot be used",
    "KeyError: '{}'",
    "KeyError: {}",
    "ValueError: first line\n{}\n    {}",
    "companion.errors.BadFile: The save {} is damaged.",
    "companion.{}: hello",
    "PermissionError: [Errno 13] Permission denied: '{}'",
    "ModuleNotFoundError: No module named '{}'",
    "ImportError: {}: cannot open shared object file: No such file or directory",
    'File "{}", line 3, in main',
    'File "/srv/{}/hardware/watcher.py", line 3, in {}\n    call("{}")',
    "00:00:00.012 [ERROR] [../src/server.c:470] unable to open {} for seat '{}'",
    "00:00:00.012 [ERROR] [/srv/{}/server.c:470] unable to create backend",
    "[0:00:05.417007419] [1582] ERROR V4L2 v4l2_device.cpp:390 {}: Unable to set controls",
    'qt.qpa.plugin: Could not load the Qt platform plugin "xcb" in "{}"',
    "ALSA lib pcm.c:2239:(snd_pcm_open_noupdate) Unknown PCM {}",
)


@pytest.mark.parametrize("has_logger_names", [True, False])
@pytest.mark.parametrize("prefix", ["", TIMESTAMP])
@pytest.mark.parametrize("value", PRIVATE_VALUES)
def test_a_private_value_is_kept_in_no_position(value, prefix, has_logger_names):
    for form in LINE_FORMS:
        assert value not in redact_log(prefix + form.replace("{}", value), has_logger_names), form


def test_the_games_own_texts_are_not_known_messages():
    phrases = [phrase for game in GAMES.values() for phrase in game.phrases]
    assert phrases
    assert {redact_message(phrase) for phrase in phrases} == {"<removed>"}


@pytest.mark.parametrize(
    "line",
    [
        "The kiosk ended with status -11.",
        "The kiosk will not stay up. Run: companion doctor",
        "wlr-randr cannot be run: [Errno 2] No such file or directory: <removed>",
        "ModuleNotFoundError: No module named 'libcamera'",
        "ModuleNotFoundError: No module named 'onnxruntime'",
        "ImportError: libEGL.so.1: cannot open shared object file: No such file or directory",
        "sqlite3.OperationalError: database or disk is full",
        "Failed to create wl_display (No such file or directory)",
        "Fatal Python error: Illegal instruction",
    ],
)
def test_a_known_line_is_unchanged(line):
    assert redact_log(TIMESTAMP + line, has_logger_names=False) == f"{TIMESTAMP}{line}\n"


@pytest.mark.parametrize(
    ("line", "expected"),
    [
        (
            "00:00:00.011 [ERROR] [backend/session/session.c:331] Failed to open device: '/dev/dri/card1': Timeout",
            "00:00:00.011 [ERROR] session.c:331 Failed to open device: '/dev/dri/card1': Timeout",
        ),
        (
            "00:00:00.004 [ERROR] [libseat] [libseat/backend/logind.c:621] Could not get session for zelda",
            "00:00:00.004 [ERROR] logind.c:621 Could not get session for <removed>",
        ),
        (
            "[0:05:44.308115388] [1582] \x1b[1;31mERROR \x1b[1;37mRPI pipeline_base.cpp:1374 \x1b[0mCamera timed out!",
            "[0:05:44.308115388] [1582] ERROR pipeline_base.cpp:1374 Camera timed out!",
        ),
        (
            'qt.qpa.plugin: Could not find the Qt platform plugin "wayland" in "/home/zelda"',
            'qt.qpa.plugin: Could not find the Qt platform plugin "wayland" in <removed>',
        ),
        (
            "PermissionError: [Errno 13] Permission denied: '/home/zelda/x'",
            "PermissionError: [Errno 13] Permission denied: <removed>",
        ),
        (
            '  File "C:\\Users\\zelda\\Lib\\threading.py", line 12, in run',
            '  File "threading.py", line 12, in run',
        ),
    ],
)
def test_a_librarys_line_keeps_its_diagnosis(line, expected):
    assert redact_log(line, has_logger_names=False) == f"{expected}\n"


def test_a_logged_exception_keeps_its_time_logger_frames_and_types(tmp_path):
    (tmp_path / "settings.toml").write_text("[zelda")
    try:
        try:
            look_at_settings(tmp_path)
        except BadFile as error:
            raise Refused("Zelda holds no storm.") from error
    except Refused as error:
        fields = {"name": "ui.kiosk.kiosk", "msg": "An input failed", "exc_info": (Refused, error, error.__traceback__)}
    text = logging.Formatter("%(asctime)s %(name)s %(message)s").format(logging.makeLogRecord(fields))
    redacted = redact_log(text, has_logger_names=True)
    assert redacted.splitlines()[0] == text.splitlines()[0]
    assert 'File "companion/settings.py", line ' in redacted
    assert ", in look_at_settings\n" in redacted
    assert "companion.errors.BadFile: The <removed> cannot be used: <removed>" in redacted
    assert redacted.endswith("companion.errors.Refused: <removed>\n")
    assert "zelda" not in redacted.lower()
    assert '"/' not in redacted


def test_an_exception_group_keeps_its_members():
    text = "".join(traceback.format_exception(ExceptionGroup("Zelda", [sqlite3.OperationalError("disk I/O error")])))
    redacted = redact_log(text, has_logger_names=False)
    assert "| sqlite3.OperationalError: disk I/O error" in redacted
    assert "Zelda" not in redacted


def test_the_cause_of_a_camera_fault_is_kept():
    advice = (
        "A USB camera is in use. "
        "Picamera2 cannot be loaded (ModuleNotFoundError: No module named 'libcamera'). Run: companion setup"
    )
    assert redact_message(advice) == advice


def test_advice_keeps_measurements_and_loses_paths(tmp_path):
    for check in machine.check_display((720, 1280)), machine.check_console(Finding(State.READY, "/dev/ttyACM0", 1)):
        assert redact_message(check.advice) == check.advice
    (tmp_path / "zelda").touch()
    expected = "Nothing can be saved in <removed>: File exists. Make it writable, or try another card."
    assert redact_message(machine.check_storage(tmp_path / "zelda").advice) == expected
