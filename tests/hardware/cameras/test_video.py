from contextlib import closing, suppress

import cv2
import numpy as np
import pytest

from companion.errors import BadFile
from hardware.cameras import VideoEnded, video
from hardware.cameras.pool import check_source
from hardware.cameras.video import VideoFile
from tests.support.videos import write_video


class Clock:
    now = 100.0

    def monotonic(self):
        return self.now

    def sleep(self, seconds):
        self.now += seconds


@pytest.fixture
def film(tmp_path):
    """Two seconds at ten frames a second; frame N is grey 10 N."""
    path = tmp_path / "film.avi"
    writer = cv2.VideoWriter(str(path), cv2.VideoWriter.fourcc(*"MJPG"), 10, (64, 48))
    for number in range(20):
        writer.write(np.full((48, 64, 3), 10 * number, np.uint8))
    writer.release()
    return path


def test_unpaced_it_gives_every_frame_and_then_ends(film):
    camera = VideoFile(film, speed=None)
    assert [round(camera.read().picture.mean() / 10) for _ in range(20)] == list(range(20))
    with pytest.raises(VideoEnded):
        camera.read()


def test_paced_it_waits_for_a_quick_reader_and_skips_for_a_slow_one(film, monkeypatch, open_camera):
    monkeypatch.setattr(video, "time", clock := Clock())
    camera = open_camera(str(film))
    assert [camera.read().number, camera.read().number, camera.read(pause=0.3).number] == [0, 1, 4]
    assert clock.now == pytest.approx(100.4)
    clock.sleep(1.05)
    frame = camera.read()
    assert (frame.number, frame.time, round(frame.picture.mean() / 10)) == (14, 1.4, 14)


@pytest.mark.parametrize("content", [None, b"", b"\0\0\0\x18ftypmp42 and no more"])
def test_a_missing_or_damaged_video_is_named_quietly(tmp_path, capfd, content):
    path = tmp_path / "throws.mp4"
    if content is not None:
        path.write_bytes(content)
    with pytest.raises(BadFile, match=r"throws\.mp4 cannot be read"):
        check_source(str(path))
    assert capfd.readouterr().err == ""


@pytest.mark.parametrize("source", ["auto", "pi", "usb", "usb:3", "/dev/video9"])
def test_a_live_camera_may_be_absent_at_the_start(source):
    assert check_source(source) is None


def make_noise_images(count):
    return list(np.random.default_rng(0).integers(256, size=(count, 48, 64, 3), dtype=np.uint8))


def read_all_frames(path):
    """Return the frames of the video at `path`, and whether it is damaged."""
    frames = []
    with closing(VideoFile(path, speed=None)) as camera, suppress(VideoEnded):
        while True:
            frames.append(camera.read())
    return frames, camera.is_damaged


def test_each_frame_has_its_own_timestamp_and_a_long_frame_is_repeated(tmp_path):
    write_video(tmp_path / "a.mkv", make_noise_images(5), [0, 40, 80, 480, 500])
    frames, _ = read_all_frames(tmp_path / "a.mkv")
    expected = [(0, 0), (1, 0.04), (2, 0.08), (2, 0.18), (2, 0.28), (2, 0.38), (3, 0.48), (4, 0.5)]
    assert [(frame.number, round(frame.time, 3)) for frame in frames] == expected


def test_a_constant_low_frame_rate_repeats_nothing(tmp_path):
    write_video(tmp_path / "a.avi", make_noise_images(4), range(0, 2000, 500), frame_rate=2)
    assert [frame.time for frame in read_all_frames(tmp_path / "a.avi")[0]] == [0, 0.5, 1, 1.5]


@pytest.mark.parametrize(
    ("name", "start_ms", "audio_seconds", "expected_count"),
    [
        ("trimmed.mp4", -800, 0, 30),
        ("long audio.mkv", 0, 6, 50),
        ("long audio.mp4", 0, 6, 50),
        ("late.ts", 9000, 0, 50),
    ],
)
def test_a_complete_video_is_not_damaged(tmp_path, name, start_ms, audio_seconds, expected_count):
    timestamps_ms = range(start_ms, start_ms + 2000, 40)
    write_video(tmp_path / name, make_noise_images(50), timestamps_ms, audio_seconds=audio_seconds)
    frames, is_damaged = read_all_frames(tmp_path / name)
    assert (len(frames), frames[0].time, is_damaged) == (expected_count, 0, False)


@pytest.mark.parametrize("name", ["a.mp4", "a.mkv", "a.avi"])
def test_a_truncated_video_is_damaged(tmp_path, name):
    write_video(path := tmp_path / name, make_noise_images(50), range(0, 2000, 40))
    path.write_bytes(path.read_bytes()[: path.stat().st_size // 2])
    frames, is_damaged = read_all_frames(path)
    assert (0 < len(frames) < 50, is_damaged) == (True, True)


def test_a_video_is_turned_by_its_display_rotation(tmp_path):
    image = np.zeros((48, 64, 3), np.uint8)
    image[:16, :16] = 255
    write_video(tmp_path / "a.mp4", [image], [0], rotation_degrees=90)
    picture = read_all_frames(tmp_path / "a.mp4")[0][0].picture
    assert (picture.shape, picture[-16:, :16].mean() > 240) == ((64, 48, 3), True)


def test_huge_frames_are_refused(tmp_path):
    cv2.imwrite(str(tmp_path / "huge.png"), np.zeros((5000, 5000), np.uint8))
    with pytest.raises(BadFile, match="16 megapixels"):
        VideoFile(tmp_path / "huge.png")
