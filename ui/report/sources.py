"""Looks names up in the installed code. What that code contains is public, and so is safe to report."""

import builtins
import os
import re
import sys
import sysconfig
from functools import cache
from pathlib import Path

PROJECT_ROOT = Path(__file__).parents[2]
PROJECT_PACKAGES = ("companion", "firmware", "hardware", "seeds", "ui")
MAX_PATH_DEPTH = 8

_SOURCE_PATH = re.compile(r"(\w+/)*\w+\.py", re.ASCII)
_MODULE_NAME = re.compile(r"\w+(\.\w+)*", re.ASCII)


@cache
def find_source(relative_path: str) -> Path | None:
    """Return the Python file at `relative_path` in the project, the standard library or an installed library."""
    if not _SOURCE_PATH.fullmatch(relative_path):
        return None
    roots = [Path(sysconfig.get_path("stdlib")), *(Path(entry) for entry in sys.path if entry.endswith("-packages"))]
    if relative_path.partition("/")[0] in PROJECT_PACKAGES:
        roots.insert(0, PROJECT_ROOT)
    return next((root / relative_path for root in roots if os.path.isfile(root / relative_path)), None)  # noqa: PTH113


def find_module(name: str) -> Path | None:
    """Return the source of the module `name`, without importing it."""
    if not _MODULE_NAME.fullmatch(name):
        return None
    stem = name.replace(".", "/")
    return find_source(f"{stem}.py") or find_source(f"{stem}/__init__.py")


def find_relative_path(path: str) -> str | None:
    """Return the longest tail of `path` that `find_source` knows."""
    parts = re.split(r"[/\\]", path)[-MAX_PATH_DEPTH:]
    return next(filter(find_source, ("/".join(parts[index:]) for index in range(len(parts)))), None)


@cache
def read_defined_names(source_path: Path) -> frozenset[str]:
    """Return the names of the functions and classes in `source_path`."""
    return frozenset(re.findall(r"\b(?:def|class) (\w+)", source_path.read_text(encoding="utf-8", errors="replace")))


def is_exception_type(name: str) -> bool:
    """Return whether `name`, as a traceback prints it, is a built-in exception or a class of an installed module."""
    module_name, _, class_name = name.rpartition(".")
    if not module_name:
        value = getattr(builtins, name, None)
        return isinstance(value, type) and issubclass(value, BaseException)
    if (source_path := find_module(module_name)) is None:
        return False
    # A package may take its exceptions from an extension module, as sqlite3 does.
    return class_name in read_defined_names(source_path) or bool(re.fullmatch(r"[A-Za-z]*Error|error", class_name))
