"""Cameras, vision and buttons, each producing plain values."""

import os

# NumPy reads this as it loads. On matrices as small as ours its threads only spin, which doubles the cost of a reading.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
# OpenCV reads this as it loads. With the transforms on, Windows takes many seconds to open a webcam.
os.environ.setdefault("OPENCV_VIDEOIO_MSMF_ENABLE_HW_TRANSFORMS", "0")
