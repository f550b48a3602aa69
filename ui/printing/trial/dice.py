"""Dice that wear the printed stickers, thrown in a rendered tray and read with no teaching."""

from collections import Counter
from dataclasses import replace

import cv2
import numpy as np

from companion.engine.dice import PIPS
from companion.engine.prompts import Die
from hardware.lessons import sticker_faces
from hardware.vision.nets import MARKED
from hardware.vision.pictures import Array, Picture
from hardware.vision.reader import DiceReader
from hardware.vision.training import paint, scenes
from hardware.vision.training.looks import Make
from hardware.vision.training.tray import WHITE, Studio
from ui.printing.cutouts import stickers_title
from ui.printing.sets import DIE_MM, STICKER_MM
from ui.printing.trial.scissors import Scissors

FACE = 64
"""A face's width in pixels, on the rendered die."""
AT_ONCE = 3


def throw_dice(scissors: Scissors, seeds: range) -> Counter[str]:
    """Throw each kind of die once for each seed. Where two kinds share their faces, the colour must be right too."""
    pieces, tally = scissors.booklet.printed, Counter[str]()
    reader, kinds = DiceReader(), Counter(die.name for die, _ in pieces.dice)
    for die, count in pieces.dice:
        reader.stickers = sticker_faces(pieces.game.name, die.name, die.faces)
        stickers = _stickers(scissors, stickers_title(die, count))
        for seed in seeds:
            studio = Studio(seed, size=34 + seed % 5 * 6)
            make, rng = _wearing(studio.pip_dice(), stickers, studio.rng), studio.rng
            dice = [scenes.Die(pose, make, int(rng.integers(6))) for pose in studio.scatter(AT_ONCE)]
            tally += _marked(die, dice, reader, studio.picture(dice, light=rng.uniform(0.7, 1.1)), kinds[die.name] > 1)
    return tally


def _marked(die: Die, dice: list[scenes.Die], reader: DiceReader, picture: Picture, by_colour: bool) -> Counter[str]:
    tally = Counter(dice=len(dice))
    for seen in reader.read(picture):
        lying = [each for each in dice if np.hypot(each.pose.x - seen.x, each.pose.y - seen.y) < each.pose.size / 2]
        face = dict(zip(PIPS, die.faces, strict=True)).get(seen.face)
        right = bool(lying) and face == die.faces[lying[0].face] and (seen.colour == die.colour or not by_colour)
        tally.update(dice=int(not lying), right=int(right), unsure=int(not seen.sure), silent=seen.sure and not right)
    return tally


def _stickers(scissors: Scissors, title: str) -> list[Picture]:
    cutouts = [(page, cutout) for page, cutout in scissors.cutouts if cutout.pieces.title == title]
    return [scissors.cut(page, cutout.box, FACE / DIE_MM) for page, cutout in cutouts[:6]]


def _wearing(blank: Make, stickers: list[Picture], rng: np.random.Generator) -> Make:
    """A white die with the stickers on, each a little off centre and askew."""
    faces: list[Array] = []
    for sticker in stickers:
        middle, room = (len(sticker) - 1) / 2, FACE * (1 - STICKER_MM / DIE_MM) / 2
        matrix: Array = cv2.getRotationMatrix2D((middle, middle), rng.uniform(-3, 3), 1)
        matrix[:, 2] += room + paint.heading(rng) * room * rng.uniform(0, 0.5)
        faces.append(cv2.warpAffine(sticker, matrix, (FACE, FACE), borderValue=WHITE))
    skin = np.dstack([np.hstack(faces) / 255 * 0.92, np.zeros((FACE, 6 * FACE))]).astype(np.float32)
    flat = np.zeros((FACE, 6 * FACE, 2), np.float32)
    return replace(blank, kinds=(MARKED,) * 6, skin=skin, slopes=flat, rounding=0.14, sphere=1.7)
