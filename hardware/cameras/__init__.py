"""Where pictures of the table come from. Importing this package loads no heavy library."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import TYPE_CHECKING, Protocol

if TYPE_CHECKING:
    from hardware.vision.pictures import Picture

SIZE = 1280, 720
"""What a live camera is asked for."""
STALL = 3.0
"""Seconds without a frame after which a live camera is given up."""


class CameraLost(Exception):
    """There is no camera, or it has stopped; opening it again may help."""


class CameraFaultError(CameraLost):
    """The camera's software failed, so plugging in will not help. The message gives the cause and the remedy."""


class VideoEnded(CameraLost):
    """There will be no more frames."""


@dataclass(frozen=True)
class Exposure:
    """`total_us` is a frame's exposure time multiplied by its gain. `set_total_us` fixes that for later frames."""

    total_us: float
    set_total_us: Callable[[float], None]


@dataclass(frozen=True)
class Frame:
    """A picture, its time in seconds on the camera's own steady clock, and its number from 0.

    `number` also counts the frames that nobody read. `exposure` is None if the camera controls its own.
    """

    picture: "Picture"
    time: float
    number: int
    exposure: Exposure | None = None


class Camera(Protocol):
    def read(self, pause: float = 0) -> Frame:
        """Let about `pause` seconds pass and give a frame of the present, or raise CameraLost."""

    def close(self) -> None: ...
