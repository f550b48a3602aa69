"""Reads and updates the TOML and JSON files that people edit. A mistake in one is reported and left in place."""

import json
import os
import re
import tomllib
from collections.abc import Callable, Mapping, MutableMapping
from pathlib import Path
from typing import Any

import msgspec
from msgspec import Struct

from companion.errors import BadFile
from companion.files import parse_toml, reading, write_whole
from companion.lenient import convert_table, drop_invalid_values, match_keyword

MAX_SYNTAX_ERROR_COUNT = 10
MAX_REPORTED_PROBLEM_COUNT = 4
UNPARSED_LINE_PREFIX = "#\N{OBJECT REPLACEMENT CHARACTER}"


def describe_problems(path: Path, description: str, problems: list[str]) -> str:
    details = "; ".join(problems[:MAX_REPORTED_PROBLEM_COUNT])
    if len(problems) > MAX_REPORTED_PROBLEM_COUNT:
        details += f"; and {len(problems) - MAX_REPORTED_PROBLEM_COUNT} more"
    return f"The {description} {path} needs correcting: {details}. Its other values are in use."


def mask_invalid_toml(text: str, problems: list[str]) -> str:
    """Return `text` with `UNPARSED_LINE_PREFIX` before each line that has a syntax error, described in `problems`.

    Raise the first error if it is not confined to lines of values.
    """
    lines = text.split("\n")
    errors: list[ValueError] = []
    while True:
        try:
            parse_toml("\n".join([*lines, ""]))
        except ValueError as error:
            errors.append(error)
            match = re.search(r"\(at line (\d+),", str(error))
            # Without its heading, a table's values would be read as part of the previous table.
            if not match or lines[int(match[1]) - 1].lstrip().startswith("[") or len(errors) > MAX_SYNTAX_ERROR_COUNT:
                raise errors[0] from None
            lines[int(match[1]) - 1] = UNPARSED_LINE_PREFIX + lines[int(match[1]) - 1]
        else:
            problems += map(str, errors)
            return "\n".join(lines)


def parse_toml_leniently(text: str, problems: list[str]) -> dict[str, Any]:
    return tomllib.loads(mask_invalid_toml(text, problems))


def _parse_json(text: str, problems: list[str]) -> dict[str, Any]:
    """Parse a JSON object, allowing for a wrong comma or an invalid line, which is described in `problems`."""
    errors: list[json.JSONDecodeError] = []
    while True:
        try:
            table = json.loads(text if text.strip() else "{}")
        except json.JSONDecodeError as error:
            errors.append(error)
            if len(errors) > MAX_SYNTAX_ERROR_COUNT:
                raise errors[0] from None
            lines = text.split("\n")
            if error.msg.startswith("Illegal trailing comma"):
                text = f"{text[: error.pos]} {text[error.pos + 1 :]}"
            elif error.msg == "Expecting ',' delimiter" and text.startswith('"', error.pos):
                text = f"{text[: error.pos]},{text[error.pos :]}"
            else:
                text = "\n".join([*lines[: error.lineno - 1], "", *lines[error.lineno :]])
            if not text.strip():
                raise errors[0] from None
        else:
            break
    if not isinstance(table, dict):
        raise ValueError("it is not a JSON object")
    problems += map(str, errors)
    return table


def read_json_file[T: Struct](
    path: Path, struct_type: type[T], description: str, report_warning: Callable[[str], None]
) -> T:
    """Return the valid values in `path`, with the defaults of `struct_type` for the rest."""
    if not os.path.lexists(path):
        return struct_type()
    problems: list[str] = []
    try:
        with reading(path, description) as text:
            value = convert_table(drop_invalid_values(_parse_json(text, problems), struct_type, problems), struct_type)
    except BadFile as error:
        report_warning(f"{error} The defaults are in use until it is corrected or deleted.")
        return struct_type()
    if problems:
        report_warning(describe_problems(path, description, problems))
    return value


def update_json_file[T: Struct](path: Path, previous: T, current: T, description: str) -> None:
    """Write to `path` the values in which `current` differs from `previous`, and keep everything else in it."""
    previous_table, table = (json.loads(msgspec.json.encode(value)) for value in (previous, current))
    if os.path.lexists(path):
        problems: list[str] = []
        try:
            with reading(path, description) as text:
                stored_table = _parse_json(text, problems)
                if problems:
                    raise ValueError(problems[0])
        except BadFile as error:
            raise BadFile(f"Changes are not saved until this is corrected. {error}") from error
        apply_changes(stored_table, previous_table, table)
        table = stored_table
    write_document(path, json.dumps(table, indent=2, ensure_ascii=False), description)


def apply_changes(
    table: MutableMapping[str, Any],
    previous: Mapping[str, Any],
    current: Mapping[str, Any],
    create_value: Callable[[Any, bool], Any] = lambda value, is_nested: value,
    is_nested: bool = False,
) -> None:
    """Apply to `table` only the differences between `previous` and `current`. Keys match in any letter case."""
    for key in previous.keys() - current.keys():
        table.pop(match_keyword(key, table), None)
    for key, value in current.items():
        if key in previous and previous[key] == value:
            continue
        stored_key = match_keyword(key, table)
        if isinstance(value, Mapping) and isinstance(table.get(stored_key), MutableMapping):
            previous_value = previous[key] if isinstance(previous.get(key), Mapping) else {}
            apply_changes(table[stored_key], previous_value, value, create_value, is_nested=True)
        else:
            table[stored_key] = create_value(value, is_nested)


def write_document(path: Path, text: str, description: str) -> None:
    """Replace the contents of `path`, or of the file that it links to."""
    try:
        write_whole(path.resolve(), text.encode(errors="backslashreplace"))
    except OSError as error:
        raise BadFile(f"The {description} {path} cannot be written: {error.strerror}.") from error
