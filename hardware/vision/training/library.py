"""A folder of rendered scenes, which training reads many times over."""

from concurrent.futures import ProcessPoolExecutor
from functools import partial
from pathlib import Path

import cv2
import numpy as np

from hardware.vision.pictures import Array
from hardware.vision.training.scenes import SIDE, Scene, random_scene

DIE = np.dtype(
    [
        ("scene", "i4"),
        ("place", "f4", 2),
        ("size", "f4"),
        ("lean", "f4", 2),
        ("turn", "f4"),
        ("kind", "i4"),
        ("visible", "f4"),
        ("stacked", "?"),
        ("faint", "?"),
    ]
)
SCENE = np.dtype([("size", "f4"), ("steep", "?")])


class Library:
    def __init__(self, folder: Path) -> None:
        self.pictures: Array = np.load(folder / "pictures.npy", mmap_mode="r").view(np.ndarray)
        self.scenes: Array = np.load(folder / "scenes.npy")
        self.dice: Array = np.load(folder / "dice.npy")
        # Small dice come many to a scene, and would crowd out the large ones.
        self.lots = np.repeat(np.arange(len(self.dice)), np.clip(self.dice["size"] // 9, 2, 7).astype(int))
        self._starts = np.searchsorted(self.dice["scene"], np.arange(len(self.scenes) + 1))

    def dice_in(self, scene: int) -> Array:
        return self.dice[self._starts[scene] : self._starts[scene + 1]]


def render_library(folder: Path, count: int, seed: int) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    pictures = np.lib.format.open_memmap(folder / "pictures.npy", "w+", np.uint8, (count, SIDE, SIDE, 3))
    scenes, dice = [], []
    with ProcessPoolExecutor(initializer=cv2.setNumThreads, initargs=(1,)) as pool:
        for number, scene in enumerate(pool.map(partial(_render, seed), range(count), chunksize=50)):
            pictures[number] = scene.picture
            scenes.append((scene.size, scene.steep))
            for die in scene.dice:
                pose = die.pose
                where = number, (pose.x, pose.y), pose.size, pose.lean, pose.turn
                dice.append((*where, die.kind, die.visible, die.stacked, die.faint))
    np.save(folder / "scenes.npy", np.array(scenes, SCENE))
    np.save(folder / "dice.npy", np.array(dice, DIE))


def _render(seed: int, number: int) -> Scene:
    return random_scene((seed, number), empty=number % 4 == 0)
