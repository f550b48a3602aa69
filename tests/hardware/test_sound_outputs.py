"""Selecting the sound output, against a fake of a Raspberry Pi's devices."""

import os
import subprocess
import sys
from functools import partial

import pytest

from companion.engine.announcer import Sound
from hardware import pi
from hardware.doctor import Status
from hardware.doctor.devices import try_sound
from hardware.voice.outputs import AUTOMATIC, MAX_SCAN_INTERVAL_SECONDS, SYSTEM_DEFAULT, OutputScanner
from hardware.voice.sounds import sound
from hardware.voice.speaker import Speaker
from tests.fake_portaudio import (
    HDMI,
    JACK,
    USB_HEADSET,
    USB_SPEAKER,
    USB_WEBCAM,
    install_fake_clock,
    install_fake_portaudio,
)
from tests.pico.bench import until

BELL_FRAME_COUNT = len(sound("bell"))
SPEAKER_NAME = "UACDemoV1.0: USB Audio"


@pytest.fixture
def portaudio(monkeypatch, tmp_path):
    return install_fake_portaudio(monkeypatch, tmp_path, HDMI)


@pytest.fixture
def speaker(portaudio, tmp_path):
    with Speaker(tmp_path) as speaker:
        until(lambda: speaker.idle)
        yield speaker


def ring_bell(speaker, portaudio):
    """Return the number of frames that each card played."""
    portaudio.frame_counts.clear()
    speaker.play([Sound("bell")])
    until(lambda: speaker.idle)
    return portaudio.frame_counts


def test_the_plug_layer_is_enabled_before_portaudio_is_imported():
    script = "import os, sys, hardware.voice.speaker; print(os.environ['PA_ALSA_PLUGHW'], 'sounddevice' in sys.modules)"
    environment = {name: value for name, value in os.environ.items() if name != "PA_ALSA_PLUGHW"}
    assert subprocess.check_output([sys.executable, "-c", script], env=environment, text=True) == "1 False\n"


@pytest.mark.parametrize(
    ("cards", "output_name", "expected_card", "expected_status", "expected_text"),
    [
        ((HDMI, JACK, USB_SPEAKER), AUTOMATIC, USB_SPEAKER, Status.OK, f"the USB output “{SPEAKER_NAME}”"),
        ((HDMI, USB_WEBCAM, USB_SPEAKER), AUTOMATIC, USB_SPEAKER, Status.OK, SPEAKER_NAME),
        ((None, None, USB_SPEAKER), AUTOMATIC, USB_SPEAKER, Status.OK, SPEAKER_NAME),
        ((HDMI, USB_WEBCAM), AUTOMATIC, HDMI, Status.ABSENT, "No USB speaker answers"),
        ((HDMI, USB_SPEAKER), SYSTEM_DEFAULT, HDMI, Status.OK, "the system's default output"),
        ((HDMI, JACK, USB_SPEAKER), "bcm2835 Headphones", JACK, Status.OK, "the output “bcm2835 Headphones”"),
        ((HDMI, USB_HEADSET, USB_SPEAKER), SPEAKER_NAME, USB_SPEAKER, Status.OK, SPEAKER_NAME),
        ((USB_SPEAKER, HDMI, USB_HEADSET), SPEAKER_NAME, USB_SPEAKER, Status.OK, SPEAKER_NAME),
        ((HDMI, USB_HEADSET), SPEAKER_NAME, USB_HEADSET, Status.WARNING, f"“{SPEAKER_NAME}” does not answer"),
    ],
)
def test_the_bell_rings_on_the_output_that_the_check_names(
    portaudio, tmp_path, cards, output_name, expected_card, expected_status, expected_text
):
    portaudio.set_cards(*cards)
    check, _ = try_sound(tmp_path, output_name)
    assert portaudio.frame_counts == {expected_card: BELL_FRAME_COUNT}
    assert check.status is expected_status
    assert expected_text in check.advice


def test_without_the_plug_layer_the_usb_speaker_refuses_the_sample_rate(portaudio, tmp_path, monkeypatch):
    monkeypatch.setenv("PA_ALSA_PLUGHW", "0")
    portaudio.set_cards(HDMI, USB_SPEAKER)
    try_sound(tmp_path, AUTOMATIC)
    assert portaudio.frame_counts == {HDMI: BELL_FRAME_COUNT}


def test_a_laptop_keeps_its_default_output(portaudio, tmp_path, monkeypatch):
    monkeypatch.setattr(pi, "is_pi", lambda: False)
    portaudio.set_cards(JACK, USB_SPEAKER)
    assert try_sound(tmp_path, AUTOMATIC)[0].status is Status.OK
    assert portaudio.frame_counts == {JACK: BELL_FRAME_COUNT}


def test_aliases_are_not_listed_and_identical_speakers_get_distinct_names(portaudio):
    portaudio.set_cards(JACK, USB_SPEAKER, USB_WEBCAM, USB_SPEAKER)
    scanner = OutputScanner()
    scanner.refresh(AUTOMATIC, is_idle=True)
    expected = [SYSTEM_DEFAULT, "bcm2835 Headphones", SPEAKER_NAME, f"{SPEAKER_NAME} (2)"]
    assert [output.name for output in scanner.selection.available] == expected


def test_a_speaker_is_selected_when_plugged_in_and_again_under_another_index(speaker, portaudio):
    assert ring_bell(speaker, portaudio) == {HDMI: BELL_FRAME_COUNT}
    portaudio.set_cards(HDMI, USB_SPEAKER)
    until(lambda: speaker.selection.output.name == SPEAKER_NAME)
    portaudio.set_cards(HDMI, USB_WEBCAM, USB_SPEAKER)
    assert ring_bell(speaker, portaudio) == {USB_SPEAKER: BELL_FRAME_COUNT}


def test_plugging_in_does_not_cut_off_a_cue(speaker, portaudio):
    portaudio.on_write = partial(portaudio.set_cards, HDMI, USB_SPEAKER)
    assert ring_bell(speaker, portaudio) == {HDMI: BELL_FRAME_COUNT}
    assert ring_bell(speaker, portaudio) == {USB_SPEAKER: BELL_FRAME_COUNT}


def test_unplugging_during_a_cue_falls_back(speaker, portaudio):
    portaudio.set_cards(HDMI, USB_SPEAKER)
    portaudio.on_write = partial(portaudio.set_cards, HDMI)
    assert ring_bell(speaker, portaudio) == {}
    assert ring_bell(speaker, portaudio) == {HDMI: BELL_FRAME_COUNT}


def test_a_busy_speaker_is_selected_once_free_but_no_cue_waits_for_that_scan(portaudio, monkeypatch):
    clock, scanner = install_fake_clock(monkeypatch), OutputScanner()
    portaudio.set_cards(HDMI, USB_SPEAKER)
    portaudio.busy_cards.add(USB_SPEAKER)
    scanner.refresh(AUTOMATIC, is_idle=True)
    portaudio.busy_cards.clear()
    clock.now += MAX_SCAN_INTERVAL_SECONDS
    scanner.refresh(AUTOMATIC, is_idle=False)
    assert (scanner.selection.output.name, portaudio.scan_count) == (SYSTEM_DEFAULT, 1)
    scanner.refresh(AUTOMATIC, is_idle=True)
    assert scanner.selection.output.name == SPEAKER_NAME


@pytest.mark.parametrize(("cards", "max_scan_count"), [((HDMI, USB_SPEAKER), 1), ((HDMI,), 50)])
def test_an_idle_hour_takes_few_scans(portaudio, monkeypatch, cards, max_scan_count):
    clock, scanner = install_fake_clock(monkeypatch), OutputScanner()
    portaudio.set_cards(*cards)
    for _ in range(3600):
        scanner.refresh(AUTOMATIC, is_idle=True)
        clock.now += 1
    assert 1 <= portaudio.scan_count <= max_scan_count
