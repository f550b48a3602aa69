"""The catalogue of messages whose wording is public: the program's own, and those listed for its libraries."""

import ast
import errno
import os
import re
from collections.abc import Iterator
from functools import cache
from pathlib import Path
from typing import NamedTuple

from ui.report.sources import PROJECT_ROOT

# The games, their scenes and their print-outs are left out, since the name of a card or a role can be a secret.
SOURCE_PATTERNS = (
    "companion/*.py",
    "companion/engine/*.py",
    "hardware/*.py",
    "hardware/cameras/*.py",
    "hardware/console/*.py",
    "hardware/doctor/*.py",
    "hardware/setup/*.py",
    "hardware/voice/*.py",
    "ui/cli/*.py",
    "ui/kiosk/*.py",
    "ui/kiosk/screens/buttons.py",
    "ui/phones/*.py",
)
MEASUREMENT_DIRECTORIES = ("hardware/cameras", "hardware/console", "hardware/doctor", "hardware/setup")
"""Code that handles no game data, so the numbers in its messages are measurements."""
LIBRARY_MESSAGES_PATH = Path(__file__).with_name("library-messages.txt")
MIN_LETTER_COUNT = 7

# Fields with at most a space between them cannot be told apart, and count as one.
_PLACEHOLDER = re.compile(r"(?:\{\w*\}|%[sdr])(?: ?(?:\{\w*\}|%[sdr]))*")


class Template(NamedTuple):
    """`literals` is the constant text around the fields. `can_show_numbers` makes short numbers in fields safe."""

    literals: tuple[str, ...]
    can_show_numbers: bool

    def extract_fields(self, text: str) -> list[str] | None:
        """Return the text of each field, or None if `text` as a whole does not have this form."""
        if len(self.literals) == 1:
            return [] if text == self.literals[0] else None
        first, *middle, last = self.literals
        if not (text.startswith(first) and text[len(first) :].endswith(last)):
            return None
        remainder, fields = text[len(first) : len(text) - len(last)], []
        for literal in middle:
            field, separator, remainder = remainder.partition(literal)
            if not separator:
                return None
            fields.append(field)
        return [*fields, remainder]


@cache
def _load_templates() -> list[tuple[str, Template]]:
    """Return each template after its longest literal, with the most specific templates first."""
    library_lines = LIBRARY_MESSAGES_PATH.read_text(encoding="utf-8").splitlines()
    entries = [(line, False) for line in library_lines if not line.startswith("#")]
    entries += [(os.strerror(number), False) for number in errno.errorcode]
    for path in (path for pattern in SOURCE_PATTERNS for path in PROJECT_ROOT.glob(pattern)):
        can_show_numbers = path.parent.relative_to(PROJECT_ROOT).as_posix() in MEASUREMENT_DIRECTORIES
        entries += [(text, can_show_numbers) for text in _find_strings(ast.parse(path.read_bytes()))]
    templates = {
        Template(tuple(_PLACEHOLDER.split(line)), can_show_numbers)
        for text, can_show_numbers in entries
        for line in text.splitlines()
        if " " in line.strip() and sum(map(str.isalpha, _PLACEHOLDER.sub("", line))) >= MIN_LETTER_COUNT
    }
    ordered = sorted(templates, key=lambda template: (sum(map(len, template.literals)), template), reverse=True)
    return [(max(template.literals, key=len), template) for template in ordered]


def match_template(text: str) -> tuple[Template, list[str]] | None:
    """Return the most specific template that `text` matches, and its fields."""
    for longest_literal, template in _load_templates():
        if longest_literal in text and (fields := template.extract_fields(text)) is not None:
            return template, fields
    return None


def _find_strings(node: ast.AST) -> Iterator[str]:
    """Yield the strings under `node` apart from docstrings, with "{}" for each field of an f-string."""
    match node:
        case ast.Expr(ast.Constant()):
            pass
        case ast.Constant(str(text)):
            yield text
        case ast.JoinedStr(parts):
            yield "".join(str(part.value) if isinstance(part, ast.Constant) else "{}" for part in parts)
        case _:
            for child in ast.iter_child_nodes(node):
                yield from _find_strings(child)
