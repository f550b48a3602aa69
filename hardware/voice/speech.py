"""Text to speech with Piper. Each sentence is made once, and kept on disk."""

import hashlib
from contextlib import suppress
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING

from companion.errors import BadFile
from companion.files import write_whole

if TYPE_CHECKING:
    from piper_tts import PiperVoice

    from hardware.voice.sounds import Samples

HUB = "rhasspy/piper-voices"
MODEL = "en/en_US/ljspeech/medium/en_US-ljspeech-medium.onnx"
MOST_KEPT = 600
"""Sentences; at a few seconds each they come to about 80 MB."""


def fetch(folder: Path) -> Path:
    """Download the voice, or check the copy that is there."""
    from huggingface_hub import hf_hub_download

    try:
        for name in (f"{MODEL}.json", MODEL):
            hf_hub_download(HUB, name, local_dir=folder)
    except Exception as error:
        # The hub's client raises errors of its own, of its HTTP library and of the disk.
        cause = str(error).splitlines()[0] if str(error) else type(error).__name__
        raise BadFile(f"The voice cannot be fetched from huggingface.co/{HUB} into {folder}: {cause}") from error
    return folder / MODEL


class Voice:
    def __init__(self, folder: Path) -> None:
        self.model, self._kept = folder / MODEL, folder / "spoken"

    @cached_property
    def _piper(self) -> "PiperVoice":
        from piper_tts import PiperVoice

        return PiperVoice.load(self.model)

    def samples(self, text: str) -> "Samples":
        import numpy as np

        path = self._kept / hashlib.sha256(f"{MODEL}/{text}".encode()).hexdigest()
        try:
            data = path.read_bytes()
            path.touch()
        except OSError:
            # Piper reads [[ ]] as phonemes, and a player's name is only ever text.
            data = b"".join(chunk.audio_int16_bytes for chunk in self._piper.synthesize(text.replace("[", " ")))
            with suppress(OSError):
                write_whole(path, data)
                for old in sorted(self._kept.iterdir(), key=lambda each: each.stat().st_mtime)[:-MOST_KEPT]:
                    old.unlink()
        return (np.frombuffer(data, np.int16, len(data) // 2) / 32768).astype(np.float32)
