"""What a room's light and a cheap camera do to a scene."""

import math

import cv2
import numpy as np
from numpy.random import Generator

from hardware.vision.pictures import Array, Picture
from hardware.vision.training import paint
from hardware.vision.training.paint import chance, spread


def photograph(rng: Generator, scene: Array, size: float) -> Picture:
    """Turn a canvas of floats into bytes, degraded no further than dice of `size` pixels can bear."""
    light = 1 + paint.noise(rng, scene.shape, spread(rng, 60, 250)) * rng.uniform(0, 0.18)
    if chance(rng, 0.35):  # Someone's shadow.
        shadow = np.zeros(scene.shape[:2], np.uint8)
        paint.fill(shadow, (rng.random(2) + paint.blob(rng) * rng.uniform(0.3, 1)) * len(scene), (255,))
        light *= 1 - paint.blur(shadow, spread(rng, 1, 16)) * np.float32(rng.uniform(0.15, 0.65) / 255)
    exposure = spread(rng, 0.3, 0.8) if chance(rng, 0.15) else rng.uniform(0.8, 1.4)
    scene = scene * cv2.cvtColor(light * exposure, cv2.COLOR_GRAY2BGR)
    if chance(rng, 0.2):  # Bright things bleed into their surroundings.
        scene = cv2.addWeighted(scene, 0.8, paint.blur(scene, size * rng.uniform(0.04, 0.2)), rng.uniform(0.2, 0.5), 0)
    warmth, saturation = rng.normal(0.03, 0.13), rng.uniform(0.6, 1.2)
    balance = np.exp(np.array([-warmth, 0, warmth * 0.6]) + rng.normal(0, 0.03, 3))
    haze = exposure * rng.uniform(0, 0.25) if chance(rng, 0.18) else rng.uniform(-0.06, 0.02) * exposure
    mix = (np.eye(3) * saturation + (1 - saturation) / 3) * balance[:, None] * (1 - haze)
    scene = cv2.transform(scene, np.column_stack([mix, np.full(3, haze)]) * 255)

    scene = paint.blur(scene, 0.3 + min(size, 70) * 0.035 * rng.random() ** 4)
    if chance(rng, 0.08):
        smear = np.zeros((9, 9), np.uint8)
        paint.stroke(smear, 4 + np.outer([-1, 1], paint.heading(rng)) * min(4, size * 0.05), (255,), 1)
        scene = cv2.filter2D(scene, -1, smear / smear.sum())
    if chance(rng, 0.3):  # Phones sharpen.
        amount = rng.uniform(0.3, 1.3)
        scene = cv2.addWeighted(scene, 1 + amount, paint.blur(scene, rng.uniform(0.8, 2)), -amount, 0)
    grain = np.frombuffer(rng.bytes(scene.size), np.int8).reshape(scene.shape)
    picture = cv2.addWeighted(scene, 1, grain, spread(rng, 0.5, 9) * min(1, exposure + 0.3) / 74, 0, dtype=cv2.CV_8U)
    if chance(rng, 0.5):  # A tone curve of the camera's own.
        tones = np.linspace(0, 1, 256) ** spread(rng, 0.7, 1.4)
        tones -= np.sin(tones * math.tau) * rng.uniform(-0.04, 0.11)
        picture = cv2.LUT(picture, (tones * 255).round().astype(np.uint8))
    if chance(rng, 0.7):
        jpeg = cv2.imencode(".jpg", picture, (cv2.IMWRITE_JPEG_QUALITY, int(rng.integers(40, 96))))[1]
        return np.asarray(cv2.imdecode(jpeg, cv2.IMREAD_COLOR))
    return picture
