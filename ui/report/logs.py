"""Rebuilds a log line by line: timestamps, logger names, traceback frames, exception types and safe messages."""

import re
from itertools import groupby

from ui.report.messages import MAX_MESSAGE_LENGTH, REMOVED, redact_library_message, redact_message
from ui.report.sources import find_module, find_relative_path, find_source, is_exception_type, read_defined_names

_TIMESTAMP = re.compile(r"(\d{4}-\d\d-\d\d \d\d:\d\d:\d\d,\d{3} )?", re.ASCII)
_INDENT = re.compile(r"( *[|+] )? *")
_FRAME = re.compile(r'File "(?P<path>.*)", line (?P<line_number>\d{1,6})(,? in (?P<function>.*))?', re.ASCII)
_ANONYMOUS_FUNCTIONS = ("<module>", "<lambda>", "<genexpr>")
_SOURCE_LOCATION = r"(?:\S*/)?(?P<location>[\w-]+\.(?:c|cpp):\d{1,5})"
# `prefix` and `location` have fixed forms and are kept. A location identifies a message even if its words are removed.
_LIBRARY_LINES = [
    re.compile(pattern, re.ASCII)
    for pattern in (
        # labwc, wlroots and libseat
        rf"(?P<prefix>\d+:\d\d:\d\d\.\d{{3}}(?: \[(?:ERROR|INFO|DEBUG)\])?) "
        rf"(?:\[libseat\] )?\[{_SOURCE_LOCATION}\] (?P<text>.*)",
        # libcamera
        rf"(?P<prefix>\[\d+:\d\d:\d\d\.\d{{9}}\] \[\d{{1,7}}\] +(?:DEBUG|INFO|WARN|ERROR|FATAL)) "
        rf"\w+ {_SOURCE_LOCATION} (?P<text>.*)",
        rf"(?P<prefix>ALSA lib) {_SOURCE_LOCATION}:\(\w+\) (?P<text>.*)",
        r"(?P<prefix>qt\.(?:qpa\.(?:plugin|wayland|xcb|fonts|input)|core\.plugin\.loader):) (?P<text>.*)",
        r"(?P<prefix>(?:libEGL warning|MESA|MESA-LOADER|Fontconfig (?:error|warning)|\((?:EE|WW)\)):?) (?P<text>.*)",
    )
]
_COLOUR_CODE = re.compile(r"\x1b\[[\d;]*m")


def redact_log(text: str, has_logger_names: bool) -> str:
    """Return the safe parts of `text`. With `has_logger_names`, a logger's name follows each timestamp."""
    lines, frame_indent_length = [], None
    for raw_line in text.splitlines():
        timestamp, line = _split_prefix(_TIMESTAMP, _COLOUR_CODE.sub("", raw_line[: 2 * MAX_MESSAGE_LENGTH]))
        indent, line = _split_prefix(_INDENT, line.rstrip())
        # The source lines under a frame are dropped, since its line number identifies them.
        if not line or (frame_indent_length is not None and len(indent) > frame_indent_length):
            continue
        frame = _FRAME.fullmatch(line)
        frame_indent_length = len(indent) if frame else None
        if frame:
            safe_line = _redact_frame(frame)
        elif has_logger_names and timestamp:
            logger_name, _, message = line.partition(" ")
            is_known = logger_name == "root" or find_module(logger_name)
            safe_line = f"{logger_name if is_known else REMOVED} {redact_message(message)}"
        else:
            safe_line = _redact_line(line)
        lines.append(timestamp + indent + safe_line)
    return "".join(f"{line}\n" for line, _ in groupby(lines))


def _split_prefix(pattern: re.Pattern[str], line: str) -> tuple[str, str]:
    match = pattern.match(line)
    return (match[0], line[match.end() :]) if match else ("", line)


def _redact_frame(frame: re.Match[str]) -> str:
    relative_path = find_relative_path(frame["path"])
    if relative_path is None or (source_path := find_source(relative_path)) is None:
        return f'File "{REMOVED}"'
    function = frame["function"]
    is_known = function in _ANONYMOUS_FUNCTIONS or function in read_defined_names(source_path)
    return f'File "{relative_path}", line {frame["line_number"]}, in {function if is_known else REMOVED}'


def _redact_line(line: str) -> str:
    for pattern in _LIBRARY_LINES:
        if match := pattern.fullmatch(line):
            parts = match["prefix"], match.groupdict().get("location"), redact_library_message(match["text"])
            return " ".join(filter(None, parts))
    type_name, separator, message = line.partition(": ")
    if is_exception_type(type_name):
        return type_name + separator + redact_message(message)
    return redact_message(line)
