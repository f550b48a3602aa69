"""The code that a laptop runs uses nothing that Windows lacks."""

import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).parents[1]
IMPORT_WITHOUT_UNIX_MODULES = """
import builtins, importlib, sys

real_import = builtins.__import__

# Libraries select their own back ends by platform, so only the project's imports are refused.
def import_as_on_windows(name, globals=None, *arguments, **keywords):
    importer = (globals or {}).get("__name__", "").partition(".")[0]
    if importer in ("companion", "hardware", "ui") and name in "fcntl grp pty pwd resource syslog termios tty".split():
        raise ModuleNotFoundError(name)
    return real_import(name, globals, *arguments, **keywords)

builtins.__import__ = import_as_on_windows
for name in sys.argv[1:]:
    importlib.import_module(name)
"""


def test_every_module_imports_without_the_unix_only_modules():
    paths = [path.relative_to(ROOT) for name in ("companion", "hardware", "ui") for path in (ROOT / name).rglob("*.py")]
    modules = [
        ".".join(path.with_suffix("").parts).removesuffix(".__init__")
        for path in paths
        if path.stem != "__main__" and "training" not in path.parts
    ]
    assert "ui.bench.watching" in modules
    result = subprocess.run(
        [sys.executable, "-c", IMPORT_WITHOUT_UNIX_MODULES, *modules], capture_output=True, text=True
    )
    assert result.returncode == 0, result.stderr
