"""The system that is being set up: this one, through sudo, or a folder that stands in for its root."""

import os
import re
import subprocess
from collections.abc import Callable
from dataclasses import dataclass
from importlib.resources import files
from pathlib import Path
from typing import NamedTuple

from companion.errors import Refused

TRIXIE = 13


class Step(NamedTuple):
    """`title` says what `take` would do. The kiosk can do without an `optional` step."""

    title: str
    take: Callable[[], object]
    optional: bool = False


@dataclass(frozen=True)
class System:
    root: Path

    @property
    def is_running(self) -> bool:
        return self.root.resolve() == Path("/")

    @property
    def _root_options(self) -> list[str]:
        return [] if self.is_running else ["--root", str(self.root.absolute())]

    @property
    def groups(self) -> set[str]:
        return {line.partition(":")[0] for line in (self.read("etc/group") or "").splitlines()}

    def check(self) -> None:
        """Refuse anything but Raspberry Pi OS, Trixie or later."""
        if self.read("etc/rpi-issue") is None:
            raise Refused(f"The set-up is for Raspberry Pi OS, and there is no {self.root / 'etc/rpi-issue'}.")
        version = re.search(r'^VERSION_ID="?(\d+)', self.read("etc/os-release") or "", re.MULTILINE)
        if version and int(version[1]) < TRIXIE:
            raise Refused(
                f"This Raspberry Pi OS is version {version[1]}. Write Trixie ({TRIXIE}), 64-bit, to the card."
            )

    def has(self, path: str) -> bool:
        return os.path.lexists(self.root / path)

    def read(self, path: str) -> str | None:
        try:
            return (self.root / path).read_text(encoding="utf-8", errors="replace")
        except (FileNotFoundError, NotADirectoryError, PermissionError):
            return None

    def write(self, path: str, text: str, mode: str = "644", owner: str | None = None) -> None:
        """Write `text` to `path`. It goes through stdin, so it appears in no command line or error."""
        options = [f"--mode={mode}", f"--owner={owner}"] if owner else [f"--mode={mode}"]
        self.as_root("install", "-D", *options, "/dev/stdin", str(self.root.absolute() / path), given=text)

    def remove(self, path: str) -> None:
        self.as_root("rm", "-f", str(self.root.absolute() / path))

    def systemctl(self, *words: str) -> None:
        self.as_root("systemctl", "--quiet", *self._root_options, *words)

    def update_alternatives(self, *arguments: str) -> None:
        self.as_root("update-alternatives", "--quiet", *self._root_options, *arguments)

    def query_alternatives(self, link_group: str) -> str:
        """Return the output of `update-alternatives --query`, which is empty if `link_group` is not registered."""
        command = ["update-alternatives", *self._root_options, "--query", link_group]
        return subprocess.run(command, capture_output=True, encoding="utf-8", check=False).stdout

    def as_root(self, *command: str, given: str | None = None) -> None:
        run(*(["sudo"] if self.is_running else []), *command, given=given)


def read_resource(name: str) -> str:
    return (files("hardware.setup") / name).read_text(encoding="utf-8")


def run(*command: str, given: str | None = None) -> None:
    """Run a program in plain view, since it may ask for a password or take minutes."""
    try:
        subprocess.run(command, input=given, encoding="utf-8", check=True)
    except (OSError, subprocess.CalledProcessError) as error:
        raise Refused(f"`{' '.join(command)}` failed. Mend the cause and run the set-up again. ({error})") from error
