"""What the set-up and its undo have to do on a system, as steps that can be listed or taken."""

import os
import shlex
import sys
from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial
from importlib.resources import files
from pathlib import Path

from companion.errors import Refused
from companion.settings import FILE, change_settings, look_at_settings
from hardware.setup.hotspot import HOTSPOT_PACKAGES, plan_hotspot_removal, plan_hotspot_setup
from hardware.setup.system import Step, System, read_resource, run
from hardware.voice.speech import Voice, fetch

SERVICE = "table-companion.service"
UNIT = f"etc/systemd/system/{SERVICE}"
AT_BOOT = f"etc/systemd/system/multi-user.target.wants/{SERVICE}"
RULES = "etc/udev/rules.d/70-table-companion.rules"
LOG_SCRIPT = "usr/local/lib/table-companion-session-log.py"
COMMAND = "usr/local/bin/companion"
COMMAND_HEAD = "#!/bin/sh\n# Written by `companion setup`, and removed by `companion setup --undo`.\n"
PACKAGES = ("labwc", "xwayland", "wlr-randr", "kbd", "libpam-systemd", "polkitd", "udisks2")
"""What starting at boot and printing to a USB stick need, beyond the kiosk's own packages in kit/system-packages.sh.

labwc exits if Xwayland is missing, although its package does not depend on it.
"""
GROUPS = ("audio", "dialout", "gpio", "input", "render", "video")


@dataclass(frozen=True)
class Install:
    """Who runs the kiosk, the `companion` program, and the folder of saves and settings."""

    user: str
    program: Path
    home: Path

    def unit(self, system: System) -> str:
        if set(str(self.program)) & set("\"'\\\n$"):
            raise Refused(f"systemd cannot start {self.program}. Install it where the path has no quotes, \\ or $.")
        return read_resource(SERVICE).format(
            user=self.user,
            groups=" ".join(group for group in GROUPS if group in system.groups),
            home=_quoted(f"COMPANION_HOME={self.home}"),
            log_script=LOG_SCRIPT,
            program=_quoted(str(self.program)),
        )


def check_install() -> None:
    """Refuse a user or a Python environment with which the kiosk would not work."""
    if os.geteuid() == 0:
        raise Refused("Run the set-up without sudo, as the user whose games these are. It uses sudo where it must.")
    environment = Path(sys.prefix, "pyvenv.cfg")
    if environment.exists() and "include-system-site-packages = true" not in environment.read_text():
        raise Refused(
            "This environment cannot see the Pi's camera and GPIO libraries. Run this, then the set-up again:\n"
            f"  /usr/bin/python3 -m venv --system-site-packages '{sys.prefix}'"
        )


def setting_up(
    system: System, install: Install, rotate: int | str | None, voice: bool, hotspot: bool | None
) -> Iterator[Step]:
    """Only what is not already so, apart from the packages, whose script looks for itself.

    `hotspot` enables the hotspot if True, removes it if False, and leaves it unchanged if None.
    """
    home = system.root / install.home.relative_to("/")
    if system.is_running:
        script = str(files("hardware") / "kit" / "system-packages.sh")
        packages = PACKAGES + HOTSPOT_PACKAGES if hotspot else PACKAGES
        title = f"Install any missing packages: Qt's libraries, fonts, camera, GPIO, {', '.join(packages)}"
        yield Step(title, partial(run, "sh", script, *packages))
    expected_contents = {
        UNIT: install.unit(system),
        LOG_SCRIPT: read_resource("session_log.py"),
        RULES: read_resource("table-companion.rules"),
    }
    stale = [path for path, text in expected_contents.items() if system.read(path) != text]
    for path in stale:
        yield Step(f"Write {system.root / path}", partial(system.write, path, expected_contents[path]))
    if stale or not system.has(AT_BOOT):
        yield Step(f"Start the kiosk at boot, as {install.user}", partial(system.systemctl, "enable", SERVICE))
    # Advice everywhere says to run `companion`, and a virtual environment is on nobody's PATH.
    command = f'{COMMAND_HEAD}exec {shlex.quote(str(install.program))} "$@"\n'
    if not system.has(COMMAND) or (_command_is_ours(system) and system.read(COMMAND) != command):
        yield Step(f"Write {system.root / COMMAND}", partial(system.write, COMMAND, command, "755"))
    if rotate is not None and str(look_at_settings(home).rotate) != str(rotate):
        yield Step(f"Set rotate to {rotate} in {home / FILE}", partial(change_settings, home, rotate=rotate))
    if hotspot is not None:
        yield from plan_hotspot_setup(system, install.user) if hotspot else plan_hotspot_removal(system)
    if voice and not Voice(home / "voice").model.exists():
        yield Step(f"Fetch the voice (64 MB) into {home / 'voice'}", partial(fetch, home / "voice"), optional=True)


def undoing(system: System) -> Iterator[Step]:
    """The packages, the program and all of its data stay."""
    if system.has(AT_BOOT):
        yield Step("Stop starting the kiosk at boot", partial(system.systemctl, "disable", SERVICE))
    for path in filter(system.has, (UNIT, LOG_SCRIPT, RULES, *[COMMAND] * _command_is_ours(system))):
        yield Step(f"Remove {system.root / path}", partial(system.remove, path))
    yield from plan_hotspot_removal(system)


def _command_is_ours(system: System) -> bool:
    return (system.read(COMMAND) or "").startswith(COMMAND_HEAD)


def _quoted(word: str) -> str:
    """One word of a unit file, whatever is in it."""
    return '"' + word.translate(str.maketrans({"\\": "\\\\", '"': '\\"', "\n": "\\n", "%": "%%"})) + '"'
