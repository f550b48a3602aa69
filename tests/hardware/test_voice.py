"""The real speaker code, played through PortAudio into a file by ALSA's own file plugin."""

import os
import subprocess
import sys
from types import SimpleNamespace

import numpy as np
import pytest

from companion.errors import BadFile
from companion.games.station.opening import BOTH_LOOK, HIDDEN_STEP, SCRIPT
from companion.games.station.votes import BEATS
from hardware.voice import speech
from hardware.voice.sounds import RATE, sound
from hardware.voice.speech import MODEL, Voice, fetch

PLAYER = """
import sys, time
from pathlib import Path
from companion.engine.announcer import Sound, Speech
from hardware.voice.speaker import Speaker

with Speaker(Path(sys.argv[1])) as speaker:
    speaker.loudness = float(sys.argv[2])
    speaker.play([Speech(word) if " " in word else Sound(word) for word in sys.argv[3:]])
    while not speaker.idle:
        time.sleep(0.01)
    print(speaker.has_output, speaker.has_voice)
"""


@pytest.fixture(scope="session")
def voice(request):
    folder = request.config.cache.mkdir("voice")
    if not (folder / MODEL).exists() and not os.environ.get("CI"):
        pytest.skip("the voice is a 64 MB download; run with CI=true to fetch it")
    fetch(folder)
    return folder


def play(folder, tmp_path, loudness, *cues, device=True, device_rate=RATE):
    """What the speaker found, and what came out of it."""
    heard, config = tmp_path / "heard.raw", tmp_path / "asound.conf"
    heard.write_bytes(b"")
    pcm = f'{{ type file format raw file "{heard}" slave.pcm {{ type null }} }}'
    if device_rate != RATE:
        pcm = f"{{ type plug slave {{ rate {device_rate} format FLOAT_LE channels 1 pcm {pcm} }} }}"
    config.write_text(f"pcm.default {pcm}" if device else "pcm.default { type hw card 31 }")
    environment = {**os.environ, "ALSA_CONFIG_PATH": str(config), "PULSE_SERVER": "unix:/nonexistent"}
    command = [sys.executable, "-c", PLAYER, folder, str(loudness), *cues]
    done = subprocess.run(command, env=environment, capture_output=True, text=True, check=True, timeout=120)
    return done.stdout.split(), np.fromfile(heard, np.float32)


linux = pytest.mark.skipif(sys.platform != "linux", reason="the stand-in for a speaker is an ALSA plugin")


@linux
@pytest.mark.parametrize("loudness", [1, 0.25, 0])
def test_a_sound_comes_out_at_the_volume_asked_for(tmp_path, loudness):
    _, heard = play(tmp_path, tmp_path, loudness, "bell")
    assert np.square(heard).sum() == pytest.approx(np.square(sound("bell") * loudness).sum(), rel=0.02)


@linux
def test_a_48_khz_device_plays_through_the_plug_layer(tmp_path):
    _, samples = play(tmp_path, tmp_path, 1, "bell", device_rate=48_000)
    assert np.square(samples).sum() / 48_000 == pytest.approx(np.square(sound("bell")).sum() / RATE, rel=0.05)


@linux
def test_with_no_speaker_and_no_voice_nothing_fails(tmp_path):
    found, heard = play(tmp_path, tmp_path, 1, "tick", "Hello there.", device=False)
    assert (found, len(heard)) == (["False", "False"], 0)


@linux
def test_a_damaged_voice_is_given_up_and_sounds_still_play(tmp_path):
    (tmp_path / MODEL).parent.mkdir(parents=True)
    (tmp_path / MODEL).write_text("junk")
    found, heard = play(tmp_path, tmp_path, 1, "Hello there.", "tick")
    assert (found, heard.any()) == (["True", "False"], True)


@linux
def test_the_real_voice_speaks(voice, tmp_path):
    found, heard = play(voice, tmp_path, 1, "Everyone, close your eyes.")
    assert found == ["True", "True"]
    assert 1 < np.ptp(np.flatnonzero(np.abs(heard) > 0.02)) / RATE < 3


def test_each_line_of_the_introduction_and_the_count_fits_its_time(voice):
    speaking = Voice(voice)
    for words, seconds in (*SCRIPT, (BOTH_LOOK, SCRIPT[HIDDEN_STEP][1]), *BEATS):
        assert len(speaking.samples(words)) / RATE < seconds, words


def test_a_sentence_is_made_once_and_only_so_many_are_kept(tmp_path, monkeypatch):
    made = []

    def synthesize(text):
        made.append(text)
        return [SimpleNamespace(audio_int16_bytes=b"\x00\x40")]

    monkeypatch.setattr(Voice, "_piper", SimpleNamespace(synthesize=synthesize))
    monkeypatch.setattr(speech, "MOST_KEPT", 2)
    for text in ("one", "one", "two", "../[[three]]"):
        assert Voice(tmp_path).samples(text).tolist() == [0.5]
    assert made == ["one", "two", "../  three]]"]
    assert len(list((tmp_path / "spoken").iterdir())) == 2


def test_a_failed_download_is_one_sentence(tmp_path, monkeypatch):
    def offline(repo_id, filename, *, local_dir):
        raise OSError("no route\nand much more")

    monkeypatch.setattr("huggingface_hub.hf_hub_download", offline)
    with pytest.raises(BadFile, match=r"cannot be fetched.*no route$"):
        fetch(tmp_path)
