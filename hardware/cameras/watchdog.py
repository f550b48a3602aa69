"""Noticing a camera that goes on answering with the same picture."""

from hardware.cameras import Camera, CameraLost, Frame

FROZEN = 5.0
"""Seconds of identical frames after which a camera is given up. A working sensor always shows some noise."""


class Watchdog:
    def __init__(self, camera: Camera) -> None:
        self._camera = camera
        self._sample, self._since = b"", 0.0

    def read(self, pause: float = 0) -> Frame:
        frame = self._camera.read(pause)
        rows = frame.picture[::16]
        # A covered lens can give one flat colour for ever, and is not a fault.
        if (sample := rows.tobytes()) != self._sample or (rows == rows[0, 0]).all():
            self._sample, self._since = sample, frame.time
        if frame.time - self._since > FROZEN:
            raise CameraLost("The camera's picture is frozen.")
        return frame

    def close(self) -> None:
        self._camera.close()
