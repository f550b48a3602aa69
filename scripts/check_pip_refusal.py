"""Check that pip, under an unsupported `python3`, refuses each source and names the supported versions.

Usage: check_pip_refusal.py SOURCE...
Run it outside the checkout, where `.python-version` does not select `python3`.
"""

import subprocess
import sys
import tempfile
import tomllib
from pathlib import Path

from packaging.specifiers import SpecifierSet

PYPROJECT_PATH = Path(__file__).parents[1] / "pyproject.toml"


def check_pip_refusal(sources: list[str]) -> None:
    """Exit with an error unless pip refuses all of `sources`. Check nothing if `python3` is supported."""
    pyproject = tomllib.loads(PYPROJECT_PATH.read_text(encoding="utf-8"))
    supported_versions = SpecifierSet(pyproject["project"]["requires-python"])
    default_version = subprocess.check_output(["python3", "--version"], text=True).split()[1]
    if supported_versions.contains(default_version, prereleases=True):
        print(f"Skipped pip's refusal: python3 is {default_version}, which is supported.")
        return
    with tempfile.TemporaryDirectory() as venv_directory:
        subprocess.run(["python3", "-m", "venv", venv_directory], check=True)
        for source in sources:
            result = subprocess.run([f"{venv_directory}/bin/pip", "install", source], capture_output=True, text=True)
            if result.returncode == 0 or not all(str(bound) in result.stderr for bound in supported_versions):
                sys.exit(
                    f"expected `pip install {source}` on Python {default_version} to fail and name "
                    f"{supported_versions}, got exit status {result.returncode}:\n{result.stderr}"
                )
            print(result.stderr.splitlines()[-1])


if __name__ == "__main__":
    check_pip_refusal(sys.argv[1:])
