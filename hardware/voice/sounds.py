"""A few sounds, made from struck tones."""

from functools import cache

import numpy as np
from numpy.typing import NDArray

RATE = 22050
type Samples = NDArray[np.float32]

# Each strike is when it starts, its pitch, how long it rings and how loud it is.
STRIKES: dict[str, list[tuple[float, float, float, float]]] = {
    "tick": [(0, 1400, 0.05, 0.35), (0, 2300, 0.03, 0.15)],
    "bell": [(0, 294, 1.0, 0.4), (0, 588, 0.8, 0.2), (0, 706, 0.6, 0.12), (0, 1176, 0.3, 0.08)],
    "fanfare": [(0, 392, 0.4, 0.3), (0.14, 523, 0.4, 0.3), (0.28, 659, 0.4, 0.3), (0.42, 784, 0.9, 0.35)],
}


@cache
def sound(name: str) -> Samples:
    time = np.arange(RATE * max(start + ring for start, _, ring, _ in STRIKES[name])) / RATE
    wave = np.zeros_like(time)
    for start, pitch, ring, loudness in STRIKES[name]:
        since = np.maximum(time - start, 0)
        wave += loudness * np.sin(2 * np.pi * pitch * since) * np.exp(-5 * since / ring) * np.minimum(since * 500, 1)
    return np.asarray(wave, np.float32)
