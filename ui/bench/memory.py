"""The peak memory of this process, by sampling, since systems share no counter for it."""

from threading import Event, Thread
from typing import Self

import psutil

SAMPLE_INTERVAL_SECONDS = 0.002


class MemorySampler:
    """Records in `peak_bytes` the largest resident size while the context is open."""

    def __init__(self) -> None:
        self.peak_bytes = 0
        self._stop_event = Event()
        self._thread = Thread(target=self._sample_until_stopped, name="memory", daemon=True)

    def __enter__(self) -> Self:
        self._thread.start()
        return self

    def __exit__(self, *_: object) -> None:
        self._stop_event.set()
        self._thread.join()

    def _sample_until_stopped(self) -> None:
        process, is_stopped = psutil.Process(), False
        while not is_stopped:
            is_stopped = self._stop_event.wait(SAMPLE_INTERVAL_SECONDS)
            self.peak_bytes = max(self.peak_bytes, process.memory_info().rss)
