"""Encodes small videos with explicit timestamps."""

from fractions import Fraction

import av
import numpy as np

SAMPLE_RATE_HZ = 8000


def write_video(path, images, timestamps_ms, *, frame_rate=25, audio_seconds=0, rotation_degrees=0):
    """Write the BGR `images` to `path`. In an MP4 file, negative timestamps produce an edit list that trims them."""
    options = {"movflags": "faststart"} if path.suffix == ".mp4" else {}
    with av.open(str(path), "w", options=options) as container:
        video = container.add_stream("mpeg4" if path.suffix == ".avi" else "libx264", rate=frame_rate)
        video.cctx.height, video.cctx.width = images[0].shape[:2]
        if path.suffix != ".avi":
            video.cctx.time_base = Fraction(1, 1000)
        if rotation_degrees:
            video.set_display_rotation(rotation_degrees)
        audio = container.add_stream("aac", rate=SAMPLE_RATE_HZ, layout="mono") if audio_seconds else None
        for image, timestamp_ms in zip(images, timestamps_ms, strict=True):
            frame = av.VideoFrame.from_ndarray(image, format="bgr24")
            frame.pts, frame.time_base = timestamp_ms, Fraction(1, 1000)
            container.mux(video.encode(frame))
        container.mux(video.encode(None))
        if audio:
            silence = np.zeros((1, audio_seconds * SAMPLE_RATE_HZ), np.float32)
            samples = av.AudioFrame.from_ndarray(silence, format="fltp", layout="mono")
            samples.sample_rate, samples.pts = SAMPLE_RATE_HZ, 0
            container.mux([*audio.encode(samples), *audio.encode(None)])
