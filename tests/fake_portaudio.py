"""A fake of `sounddevice` and of /proc/asound/cards, as they behave on a Raspberry Pi without PipeWire."""

import os
import sys
import time
from collections import Counter
from types import SimpleNamespace
from typing import NamedTuple

from hardware import pi
from hardware.voice import outputs, speaker


class FakeCard(NamedTuple):
    card_id: str
    driver: str
    name: str
    pcm_name: str
    output_channel_count: int = 2


HDMI = FakeCard("vc4hdmi0", "vc4-hdmi", "vc4-hdmi-0", "MAI PCM i2s-hifi-0")
JACK = FakeCard("Headphones", "bcm2835_headpho", "bcm2835 Headphones", "-", 8)
USB_SPEAKER = FakeCard("UACDemoV10", "USB-Audio", "UACDemoV1.0", "USB Audio")
# Only the driver shows that this one is on USB.
USB_HEADSET = FakeCard("Headset", "USB-Audio", "Studio Headset", "-")
USB_WEBCAM = FakeCard("C920", "USB-Audio", "HD Pro Webcam C920", "USB Audio", 0)
RAW_SAMPLE_RATE = 48_000


class FakePortAudio:
    """Lists devices only in `_initialize`, omits busy ones, and resamples only through ALSA's plug layer."""

    class PortAudioError(Exception):
        pass

    default = SimpleNamespace(hostapi=0)

    def __init__(self, cards_path):
        self.cards, self.busy_cards = {}, set()
        self.frame_counts = Counter()
        self.scan_count = 0
        self.on_write = lambda: None
        self._cards_path, self._devices, self._is_stream_open = cards_path, [], False

    def set_cards(self, *cards):
        """Number `cards` from 0, where None is an unused index."""
        self.cards = {index: card for index, card in enumerate(cards) if card}
        temporary_path = self._cards_path.with_suffix(".new")
        temporary_path.write_text(
            "".join(
                f"{index:2} [{card.card_id:15}]: {card.driver} - {card.name}\n{'':22}{card.name}\n"
                for index, card in self.cards.items()
            )
            or "--- no soundcards ---\n"
        )
        temporary_path.replace(self._cards_path)

    def _terminate(self):
        assert not self._is_stream_open
        self._devices = []

    def _initialize(self):
        has_plug_layer = os.environ.get("PA_ALSA_PLUGHW") == "1"
        prefix = "plughw" if has_plug_layer else "hw"
        cards = {index: card for index, card in self.cards.items() if card not in self.busy_cards}
        entries = [
            (f"{card.name}: {card.pcm_name} ({prefix}:{index},0)", index, has_plug_layer)
            for index, card in cards.items()
        ]
        if 0 in cards:
            entries += [("sysdefault", 0, True), ("dmix", 0, False), ("default", 0, True)]
        self._devices = [
            SimpleNamespace(name=name, card_index=index, card=cards[index], can_resample=can_resample)
            for name, index, can_resample in entries
        ]
        self.scan_count += 1

    def query_hostapis(self, index):
        playback = {device.name: i for i, device in enumerate(self._devices) if device.card.output_channel_count}
        default_index = playback.get("default", next(iter(playback.values()), -1))
        return {"name": "ALSA", "devices": list(range(len(self._devices))), "default_output_device": default_index}

    def query_devices(self, device):
        entry = self._devices[device]
        return {"name": entry.name, "max_output_channels": entry.card.output_channel_count}

    def _check_device(self, device, samplerate):
        entry = self._devices[device]
        if self.cards.get(entry.card_index) != entry.card or entry.card in self.busy_cards:
            raise self.PortAudioError("Device unavailable")
        if samplerate != RAW_SAMPLE_RATE and not entry.can_resample:
            raise self.PortAudioError("Invalid sample rate")

    def OutputStream(self, samplerate, *, device, channels):
        self._check_stream = lambda: self._check_device(device, samplerate)
        self._check_stream()
        self._stream_card = self._devices[device].card
        return self

    def __enter__(self):
        self._is_stream_open = True
        return self

    def __exit__(self, *_):
        self.close()

    def close(self):
        self._is_stream_open = False

    def write(self, samples):
        self.on_write()
        self._check_stream()
        self.frame_counts[self._stream_card] += len(samples)


def install_fake_portaudio(monkeypatch, tmp_path, *cards):
    portaudio = FakePortAudio(tmp_path / "cards")
    portaudio.set_cards(*cards)
    monkeypatch.setitem(sys.modules, "sounddevice", portaudio)
    monkeypatch.setattr(outputs, "CARDS_PATH", tmp_path / "cards")
    monkeypatch.setattr(speaker, "POLL_INTERVAL_SECONDS", 0.01)
    (tmp_path / "model").write_bytes(b"Raspberry Pi 5 Model B Rev 1.0\0")
    monkeypatch.setattr(pi, "MODEL", tmp_path / "model")
    return portaudio


def install_fake_clock(monkeypatch):
    """Return an object whose `now` is the scanner's time in seconds."""
    clock = SimpleNamespace(now=time.monotonic())
    monkeypatch.setattr(outputs, "time", SimpleNamespace(monotonic=lambda: clock.now))
    return clock
