"""A video file, played as if it were a camera."""

import math
import time
from collections.abc import Iterator
from contextlib import ExitStack
from pathlib import Path
from typing import NamedTuple

import av
import numpy as np

from companion.errors import BadFile
from hardware.cameras import Frame, VideoEnded

MAX_FRAME_PIXELS = 4096 * 4096
MIN_STILL_SECONDS, MAX_STILL_SECONDS, REPEAT_SECONDS = 0.3, 2, 0.1
"""A frame shown for at least the minimum is a still scene. It is repeated at this interval, for up to the maximum."""
MIN_DURATION_FRACTION = 0.8
"""A file is truncated if its packets cover less than this fraction of its declared duration, which may be estimated."""

_DEFAULT_FRAME_RATE = 30
_DECODER_OPTIONS = {"max_pixels": str(MAX_FRAME_PIXELS)}
# An empty protocol list stops a playlist from opening other files or addresses.
_OPEN_OPTIONS = {**_DECODER_OPTIONS, "protocol_whitelist": ""}


class _TimedFrame(NamedTuple):
    seconds: float
    number: int
    image: av.VideoFrame


class VideoFile:
    """Plays by each frame's timestamp at `speed` times real time, dropping unread frames. None disables pacing."""

    def __init__(self, path: Path, speed: float | None = 1) -> None:
        self.is_damaged = False
        """Whether a decoding error or truncation has been found. It is final once `read` has raised VideoEnded."""
        self._speed = speed
        self._start_time: float | None = None
        self._position_seconds = -math.inf
        with ExitStack() as resources:
            try:
                # Given a name, FFmpeg would interpret some as addresses or patterns.
                file = resources.enter_context(path.open("rb"))
            except OSError as error:
                raise BadFile(f"The video {path} cannot be read: {error.strerror}.") from error
            invalid_video = BadFile(
                f"The video {path} cannot be read: it is damaged, is not a video, "
                f"or has frames of more than {MAX_FRAME_PIXELS // 10**6} megapixels."
            )
            try:
                container = av.open(file, "r", options=_OPEN_OPTIONS)
            except (av.FFmpegError, OSError) as error:
                raise invalid_video from error
            self._container = resources.enter_context(container)
            if not container.streams.video or container.streams.video[0].cctx is None:
                raise invalid_video
            self._stream = container.streams.video[0]
            self._stream.cctx.options = dict(_DECODER_OPTIONS)
            self._frames = self._schedule_frames()
            self._next_frame = next(self._frames, None)
            if self._next_frame is None:
                raise invalid_video
            self._resources = resources.pop_all()

    def read(self, pause: float = 0) -> Frame:
        """Return the latest frame within `pause` seconds of the previous one, or else the next frame."""
        if (frame := self._next_frame) is None:
            raise VideoEnded("The video has ended.")
        target_seconds = max(frame.seconds, self._position_seconds + pause)
        if self._speed:
            self._start_time = self._start_time or time.monotonic()
            elapsed_seconds = (time.monotonic() - self._start_time) * self._speed
            time.sleep(max(0, target_seconds - elapsed_seconds) / self._speed)
            target_seconds = max(target_seconds, elapsed_seconds)
        while self._next_frame and self._next_frame.seconds <= target_seconds + 1e-6:
            frame, self._next_frame = self._next_frame, next(self._frames, None)
        self._position_seconds = frame.seconds
        pixels = np.rot90(frame.image.to_ndarray(format="bgr24"), round(frame.image.rotation / 90))
        return Frame(np.ascontiguousarray(pixels), frame.seconds, frame.number)

    def close(self) -> None:
        self._resources.close()

    def _schedule_frames(self) -> Iterator[_TimedFrame]:
        """Yield frames with increasing times from 0.

        A variable-rate encoder stores a still scene as one long frame, which is repeated as a camera would deliver it.
        """
        default_interval = 1 / float(self._stream.guessed_rate or _DEFAULT_FRAME_RATE)
        images = self._decode_images()
        image, seconds, number, min_interval = next(images, None), 0.0, 0, default_interval
        while image is not None:
            yield _TimedFrame(seconds, number, image)
            next_image = next(images, None)
            interval = _get_interval(image, next_image) or default_interval
            min_interval = min(min_interval, interval)
            # At a constant low frame rate every interval is long, and none implies a still scene.
            if interval >= max(MIN_STILL_SECONDS, 2 * min_interval):
                for index in range(1, round(min(interval, MAX_STILL_SECONDS) / REPEAT_SECONDS)):
                    yield _TimedFrame(seconds + index * REPEAT_SECONDS, number, image)
            image, seconds, number = next_image, round(seconds + interval, 6), number + 1

    def _decode_images(self) -> Iterator[av.VideoFrame]:
        """Yield every frame that can be decoded, and set `is_damaged`."""
        end_seconds = 0.0
        try:
            # The declared duration is that of the longest stream, which may be audio.
            for packet in self._container.demux():
                if packet.pts is not None and packet.time_base:
                    end_seconds = max(end_seconds, float((packet.pts + (packet.duration or 0)) * packet.time_base))
                if packet.stream is self._stream:
                    self.is_damaged |= packet.is_corrupt
                    try:
                        yield from self._stream.decode(packet)
                    except av.FFmpegError:
                        self.is_damaged = True
        except (av.FFmpegError, OSError):
            self.is_damaged = True
        if 0 < end_seconds < MIN_DURATION_FRACTION * (self._container.duration or 0) / av.time_base:
            self.is_damaged = True


def _get_interval(image: av.VideoFrame, next_image: av.VideoFrame | None) -> float:
    """Return the seconds for which `image` is shown, or 0 if its timestamps are missing or out of order."""
    if next_image is None:
        return float(image.duration * image.time_base) if image.duration and image.time_base else 0
    if image.time is None or next_image.time is None:
        return 0
    return max(0, next_image.time - image.time)
