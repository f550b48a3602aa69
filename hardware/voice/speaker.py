"""Plays speech and sounds on a thread of its own, so that the screen never waits for them."""

import logging
import threading
from collections import deque
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Self

from companion.engine.announcer import Cue, Sound, Speech
from hardware.voice.outputs import AUTOMATIC, Output, OutputScanner, Selection, open_stream
from hardware.voice.speech import Voice

if TYPE_CHECKING:
    from hardware.voice.sounds import Samples

TICK = Sound("tick")
BLOCK = 1024
POLL_INTERVAL_SECONDS = 2.0
"""How often an idle speaker checks for a new sound card or voice."""


class Speaker:
    """`on_change` is called, on the speaker's thread, when `selection` or `has_voice` changes."""

    def __init__(
        self, voice_directory: Path, on_change: Callable[[], None] = lambda: None, output_name: str = AUTOMATIC
    ) -> None:
        self.loudness = 1.0
        self.has_voice = False
        self.selection = Selection(output_name)
        self._scanner, self._output_name, self._is_scan_requested = OutputScanner(), output_name, True
        self._voice, self._on_change = Voice(voice_directory), on_change
        self._cues: deque[Cue] = deque()
        self._rehearsal: deque[str] = deque()
        self._work = threading.Condition()
        self._turn = 0
        self._busy = self._closed = self._voice_failed = False
        self._thread = threading.Thread(target=self._run, name="speaker", daemon=True)

    def __enter__(self) -> Self:
        self._thread.start()
        return self

    def __exit__(self, *_: object) -> None:
        with self._work:
            self._closed, self._turn = True, self._turn + 1
            self._work.notify()
        self._thread.join(2)

    @property
    def has_output(self) -> bool:
        return self.selection.output is not None

    @property
    def idle(self) -> bool:
        with self._work:
            return not (self._busy or self._has_work())

    def set_output(self, output_name: str) -> None:
        """Prefer the output called `output_name`, or AUTOMATIC, from the next cue on."""
        with self._work:
            self._output_name = output_name
            self.request_scan()

    def request_scan(self) -> None:
        """Have the outputs listed again once the current cue ends. This does not block."""
        with self._work:
            self._is_scan_requested = True
            self._work.notify()

    def play(self, cues: Sequence[Cue]) -> None:
        """Cut off what is now out of date; a tick alone never does, and is dropped instead."""
        with self._work:
            if self.loudness and (set(cues) != {TICK} or not (self._busy or self._cues)):
                self._cues, self._turn = deque(cues), self._turn + 1
                self._work.notify()

    def rehearse(self, sentences: Sequence[str]) -> None:
        """Make sentences ready in idle moments, so that they come on time."""
        with self._work:
            self._rehearsal = deque(sentences)
            self._work.notify()

    def _has_work(self) -> bool:
        return bool(self._cues or self._rehearsal or self._is_scan_requested)

    def _run(self) -> None:
        while not self._closed:
            with self._work:
                self._busy = False
                self._busy = self._work.wait_for(lambda: self._closed or self._has_work(), POLL_INTERVAL_SECONDS)
                if self._closed:
                    return
                if self._is_scan_requested:
                    self._scanner.invalidate()
                turn, output_name, self._is_scan_requested = self._turn, self._output_name, False
                cue = self._cues.popleft() if self._cues else None
                sentence = self._rehearsal.popleft() if self._rehearsal and not cue else None
            self._scanner.refresh(output_name, is_idle=cue is None)
            self._publish_state()
            if (output := self.selection.output) and (cue or sentence):
                samples = self._samples(cue or Speech(str(sentence)))
                if cue and samples is not None:
                    self._write_samples(samples, output, turn)
                self._publish_state()

    def _publish_state(self) -> None:
        state = self._scanner.selection, self._voice.model.exists() and not self._voice_failed
        if state != (self.selection, self.has_voice):
            self.selection, self.has_voice = state
            self._on_change()

    def _samples(self, cue: Cue) -> "Samples | None":
        from hardware.voice.sounds import sound

        if isinstance(cue, Sound):
            return sound(cue.name)
        try:
            return self._voice.samples(cue.text) if self.has_voice else None
        except Exception:
            logging.getLogger(__name__).exception("The voice in %s cannot be used", self._voice.model)
            self._voice_failed = True
            return None

    def _write_samples(self, samples: "Samples", output: Output, turn: int) -> None:
        import sounddevice

        try:
            with open_stream(output) as stream:
                for start in range(0, len(samples), BLOCK):
                    if turn != self._turn:
                        break
                    stream.write(samples[start : start + BLOCK] * self.loudness)
        except sounddevice.PortAudioError:
            self.request_scan()
