"""The self-test, whose checks serve both `companion doctor` and the kiosk's own screen."""

from enum import StrEnum

from msgspec import Struct


class Status(StrEnum):
    OK = "ok"
    ABSENT = "absent"
    """Optional hardware that is not there, which is no error."""
    UNTESTED = "untested"
    WARNING = "warning"
    FAILED = "failed"


class Check(Struct, frozen=True):
    """`advice` says what was found and, unless all is well, what to do about it."""

    name: str
    status: Status
    advice: str


def worst(checks: list[Check]) -> Check:
    """The finding that stands for a device; an absent accessory, listed after it, does not count."""
    counted = [checks[0], *(check for check in checks if check.status is not Status.ABSENT)]
    return max(counted, key=lambda check: list(Status).index(check.status))
