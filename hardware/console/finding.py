"""What was found when a console was looked for."""

from enum import StrEnum

from msgspec import Struct

from firmware.protocol import VERSION


class State(StrEnum):
    """From the best news to none."""

    READY = "ready"
    WRONG_VERSION = "wrong version"
    BUSY = "busy"
    NO_PERMISSION = "no permission"
    NO_FIRMWARE = "no firmware"
    ABSENT = "absent"


ADVICE = {
    State.READY: "The console is on {port}, with firmware version {version}.",
    State.WRONG_VERSION: "The console on {port} has firmware version {version}, and this kiosk needs {needed}. "
    "Run `companion flash`.",
    State.BUSY: "Another program, perhaps the kiosk, has {port} open. Close it, or plug the Pico in again.",
    State.NO_PERMISSION: "This user may not open {port}. Run `sudo usermod -aG dialout $USER`, then log in again.",
    State.NO_FIRMWARE: "The Pico on {port} is not running the console's firmware. "
    "If it is meant to be the console, run `companion flash`.",
    State.ABSENT: "No Pico with MicroPython is plugged in. For a new one, hold BOOTSEL while plugging it in and copy "
    "MicroPython's .uf2 file onto it. Some USB cables carry only power.",
}


class Finding(Struct, frozen=True):
    state: State = State.ABSENT
    port: str = ""
    version: int | None = None

    @property
    def advice(self) -> str:
        return ADVICE[self.state].format(port=self.port, version=self.version, needed=VERSION)


def best(findings: list[Finding]) -> Finding:
    return min(findings, key=lambda finding: list(State).index(finding.state), default=Finding())
