"""Scoring the reader beyond the photographs as they are: altered, and on renders that training never saw."""

import math
import time
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from pathlib import Path

import cv2
import msgspec
import numpy as np

from companion.devices import Region
from hardware.cameras import Frame
from hardware.vision.files import teach_from
from hardware.vision.image_files import load_picture
from hardware.vision.marks import mark_of
from hardware.vision.matching import Matcher
from hardware.vision.pictures import Picture, Pyramid
from hardware.vision.reader import DiceReader
from hardware.vision.taught import TaughtSet
from hardware.vision.training import paint, scenes, tray, unseen
from hardware.vision.training.scenes import Die
from hardware.vision.watching import IDLE_PAUSE, Watch

type Figures = dict[str, object]
type Reading = tuple[list[str], list[str], bool]
"""The true faces, those read, and whether all were sure."""

TROUBLES = ("level", "cocked", "stacked", "fingered", "half out of frame")
_UNTRAINED_SEED = 2**31


def _turned(picture: Picture, degrees: float) -> Picture:
    height, width = picture.shape[:2]
    matrix = cv2.getRotationMatrix2D((width / 2, height / 2), degrees, 1)
    size = np.abs(matrix[:, :2]) @ (width, height)
    matrix[:, 2] += (size - (width, height)) / 2
    return cv2.warpAffine(picture, matrix, size.astype(int).tolist(), borderValue=cv2.mean(picture))


def _relit(picture: Picture, gains: tuple[float, float, float], gamma: float, noise: float = 0) -> Picture:
    grain = np.random.default_rng(0).standard_normal(picture.shape, np.float32) * noise
    relit: Picture = np.clip((picture / np.float32(255)) ** gamma * gains * 255 + grain, 0, 255).astype(np.uint8)
    return relit


ALTERATIONS: dict[str, Callable[[Picture], Picture]] = {
    "as it is": lambda picture: picture,
    "flipped": lambda picture: cv2.flip(picture, 1),
    "turned 90": lambda picture: cv2.rotate(picture, cv2.ROTATE_90_CLOCKWISE),
    "turned 25": lambda picture: _turned(picture, 25),
    "half size": lambda picture: Pyramid(picture).shrunk(0.5),
    "dim and warm": lambda picture: _relit(picture, (0.25, 0.36, 0.45), 1.2, noise=3),
    "bright and cold": lambda picture: _relit(picture, (1.4, 1.25, 1.1), 0.8),
}


class _Face(msgspec.Struct):
    face: str


class _Case(msgspec.Struct):
    image: str = ""
    dice: list[_Face] = []


def everything(photos: Path) -> Iterator[Figures]:
    for listing in sorted(photos.glob("*/test.jsonl")):
        cases = msgspec.json.Decoder(_Case).decode_lines(listing.read_bytes())
        if cases[0].dice:
            yield from _altered(listing.parent, cases)
            if (listing.parent / "teach.jsonl").exists():
                yield _untaught(listing.parent, cases)
        elif cases[0].image:
            yield _without_dice(listing.parent.name, (load_picture(listing.parent / case.image) for case in cases))
    empty = (scenes.random_scene((_UNTRAINED_SEED, n), side=448, empty=True).picture for n in range(500))
    yield _without_dice("rendered scenes without dice", empty)
    reader = DiceReader()
    yield {"set": "unseen style", **_score(_reading(reader, *unseen.drawn_scene(seed)) for seed in range(300))}
    yield {"set": "rendered combat throws", **_score(each for seed in range(30) for each in combat_throws(seed, 10))}
    for trouble in TROUBLES:
        yield {"set": f"rendered {trouble} dice", **Counter(outcome(reader, trouble, seed) for seed in range(100))}
    yield {"set": "idle tray", "percent_of_a_core": _idle_cost()}


def combat_throws(seed: int, count: int) -> Iterator[Reading]:
    """Up to six orange dice and a red one under warm light, after two lessons a face on an orange die."""
    rng = np.random.default_rng(seed)
    studio = tray.Studio(seed, side=480, size=rng.uniform(36, 64), felt=paint.dull(rng))
    ink, warmth = paint.pick(rng, (tray.WHITE, tray.BLACK)), rng.uniform(0, 0.45)
    makes = {"orange": studio.combat_dice(tray.ORANGE, ink), "red": studio.combat_dice(tray.RED, ink)}

    def photograph(dice: list[Die]) -> Picture:
        gains = np.array([1 - warmth, 1 - warmth * 0.45, 1]) * rng.uniform(0.6, 1.1)
        return _relit(studio.picture(dice), (gains[0], gains[1], gains[2]), 1, noise=3)

    taught = TaughtSet()
    reader = DiceReader(taught)
    for face, name in enumerate(tray.COMBAT_FACES):
        if die := reader.tapped(photograph([Die(studio.scatter(1)[0], makes["orange"], face)]), [])[0]:
            taught.add(name, die)
    for _ in range(count):
        colours = ["red", *["orange"] * int(rng.integers(1, 7))]
        poses = studio.scatter(len(colours))
        dice = [Die(pose, makes[colour], int(rng.integers(6))) for colour, pose in zip(colours, poses, strict=True)]
        seen = reader.read(photograph(dice))
        truth = [f"{colour} {tray.COMBAT_FACES[die.face]}" for colour, die in zip(colours, dice, strict=True)]
        yield truth, [f"{die.colour} {die.face}" for die in seen], all(die.sure for die in seen)


def outcome(reader: DiceReader, trouble: str, seed: int) -> str:
    """What comes of a throw of three dice, one of which lies badly: "unsure", "die missing" or "taken"."""
    studio = tray.Studio(seed, side=400, size=44)
    rng, make = studio.rng, studio.pip_dice(*paint.pick(studio.rng, ((tray.WHITE, tray.BLACK), (tray.RED, tray.WHITE))))
    places = (200, 200), (60, 70), (340, 90)
    die, other, third = (Die(studio.pose(x, y, rng.random() * 2), make, int(rng.integers(6))) for x, y in places)
    way, hand = paint.heading(rng), None
    match trouble:
        case "cocked":
            die = replace(die, pose=replace(die.pose, lean=way * math.sin(math.radians(rng.uniform(28, 45)))))
        case "stacked":
            other = scenes.stack_on(rng, die)
        case "fingered":
            hand = tuple(200 + way * studio.size * rng.uniform(0.3, 0.6))
        case "half out of frame":
            die = replace(die, pose=studio.pose(rng.uniform(0, 12), 250, rng.random() * 2))
    seen = reader.read(studio.picture([die, other, third], hand=hand))
    return "unsure" if not all(each.sure for each in seen) else "die missing" if len(seen) < 3 else "taken"


def _altered(folder: Path, cases: list[_Case]) -> Iterator[Figures]:
    lessons = folder / "teach.jsonl"
    reader = DiceReader(teach_from(lessons) if lessons.exists() else None)
    for name, alter in ALTERATIONS.items():
        if not (reader.taught and name == "flipped"):  # A mirrored letter is another face.
            readings = (
                _reading(reader, alter(load_picture(folder / case.image)), [die.face for die in case.dice])
                for case in cases
            )
            yield {"set": folder.name, "altered": name, **_score(readings)}


def _untaught(folder: Path, cases: list[_Case]) -> Figures:
    """How many dice pass for another face once their own face's lessons are taken away."""
    taught = teach_from(folder / "teach.jsonl")
    reader = DiceReader(taught)
    dice = [die for case in cases for die in reader.read(load_picture(folder / case.image))]
    without = {face: Matcher([lesson for lesson in taught.lessons if lesson.face != face]) for face in taught.faces}
    matches = [without[die.face].match(mark_of(die.crop)) for die in dice if die.face in without]
    return {"set": folder.name, "untaught": len(matches), "sure": sum(each.known and each.alone for each in matches)}


def _reading(reader: DiceReader, picture: Picture, truth: list[str]) -> Reading:
    dice = reader.read(picture)
    return truth, [die.face for die in dice], all(die.sure for die in dice)


def _score(readings: Iterable[Reading]) -> Figures:
    tally: Counter[str] = Counter()
    for truth, seen, sure in readings:
        right, as_many = Counter(truth) == Counter(seen), len(truth) == len(seen)
        tally.update(
            pictures=1,
            dice=max(len(truth), len(seen)),
            dice_right=(Counter(truth) & Counter(seen)).total(),
            right=int(right),
            asked=int(not (sure and as_many)),
            silent=int(sure and as_many and not right),
            miscounted=int(sure and not as_many),
        )
    shares = {"right": "pictures", "dice_right": "dice", "asked": "pictures"}
    return {**tally, **{part: round(100 * tally[part] / tally[whole], 1) for part, whole in shares.items()}}


def _without_dice(name: str, pictures: Iterable[Picture]) -> Figures:
    reader = DiceReader()
    readings = [reader.read(picture) for picture in pictures]
    sure = [die.sure for dice in readings for die in dice]
    return {"set": name, "pictures": len(readings), "sure_dice": sum(sure), "unsure_dice": len(sure) - sum(sure)}


def _idle_cost() -> float:
    """Decoding and watching a USB camera's noisy 1280x720 frames of five dice at rest, for a minute."""
    studio = tray.Studio(0, side=1280, size=70)
    make = studio.pip_dice()
    still = studio.picture([Die(replace(studio.pose(200 * n, 400), turn=n), make, n) for n in range(1, 6)])[:720]
    noisy = (cv2.add(still, studio.rng.integers(8, size=still.shape, dtype=np.uint8)) for _ in range(8))
    jpegs = [cv2.imencode(".jpg", picture, (cv2.IMWRITE_JPEG_QUALITY, 80))[1] for picture in noisy]
    watch, clock, start = Watch(DiceReader(), Region()), 0.0, time.process_time()
    for number in range(math.ceil(60 / IDLE_PAUSE)):
        watch.see(Frame(np.asarray(cv2.imdecode(jpegs[number % 8], cv2.IMREAD_COLOR)), clock, number))
        clock += max(watch.pause, 1 / 30)
    return round(100 * (time.process_time() - start) / clock, 1)
