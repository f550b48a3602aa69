"""Naming a face by comparing it with a table's lessons."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from hardware.vision.marks import Mark, difference, mark_of
from hardware.vision.pictures import Array
from hardware.vision.taught import Lesson

SAME = 0.17
"""Prints that differ by less than this are taken to be the same, unless lessons show how much they vary."""

_LEAD = 0.03
"""How much worse the next best face must fit."""

_BRIGHTNESS_WEIGHT = 0.3

_FACES_TRIED, _LESSONS_TRIED = 4, 2


@dataclass(frozen=True)
class Match:
    face: str
    known: bool
    """The print is one that was taught."""
    alone: bool
    """No other face fits nearly as well."""


class Matcher:
    def __init__(self, lessons: Sequence[Lesson]) -> None:
        self.lessons = lessons
        self._marks = [mark_of(lesson.picture) for lesson in lessons]
        self._sketches = np.array([mark.upright_sketch for mark in self._marks])
        self._tints = np.array([_tint(mark) for mark in self._marks])
        self._tolerance = self._fair_tolerance()

    def match(self, seen: Mark) -> Match:
        if not self.lessons:
            return Match("?", known=False, alone=False)
        (cost, unlike, face), *others = self._ranked(seen)
        return Match(face, known=unlike < self._tolerance, alone=not others or others[0][0] > cost * 1.2 + _LEAD)

    def alike(self) -> list[tuple[str, str]]:
        pairs = {
            (min(lesson.face, face), max(lesson.face, face))
            for lesson, mark in zip(self.lessons, self._marks, strict=True)
            for cost, _, face in self._ranked(mark)
            if face != lesson.face and cost < self._tolerance * 0.8
        }
        return sorted(pairs)

    def _fair_tolerance(self) -> float:
        """How far a print may be from its lessons: little if they agree closely, more if the pictures are poor."""
        shown: dict[str, list[Mark]] = {}
        for lesson, mark in zip(self.lessons, self._marks, strict=True):
            shown.setdefault(lesson.face, []).append(mark)
        spreads = [difference(marks[0], marks[-1]) for marks in shown.values() if len(marks) > 1]
        return min(0.025 + 3.5 * float(np.median(spreads)), 0.27) if spreads else SAME

    def _ranked(self, seen: Mark) -> list[tuple[float, float, str]]:
        """The likeliest faces, best first, each with its whole cost and the part of that due to the print."""
        # Colour is enough to part faces that differ in nothing else, and too little to outweigh a different print.
        colours = np.clip(_measure_colour_gaps(self._tints, _tint(seen)) - 0.15, 0, 0.1)
        fits = (self._sketches @ seen.sketches.T).max(axis=1)
        fits[[seen.blank and known.blank for known in self._marks]] = 1
        tried: dict[str, list[int]] = {}
        order = np.argsort(0.3 * colours - fits)
        for number in order[fits[order] > fits.max() - 0.2].tolist():
            tried.setdefault(self.lessons[number].face, []).append(number)
        ranked = []
        for face, numbers in list(tried.items())[:_FACES_TRIED]:
            unlike = {}
            for number in numbers[:_LESSONS_TRIED]:
                unlike[number] = difference(seen, self._marks[number])
                if len(tried) == 1 and unlike[number] < self._tolerance:  # With no rival, one good fit settles it.
                    break
            ranked.append(min((unlike[number] + colours[number], unlike[number], face) for number in unlike))
        return sorted(ranked)


def _measure_colour_gaps(tints: Array, tint: Array) -> Array:
    """Return, for each of `tints`, its largest difference from `tint` in ink or body.

    Haze and glare change brightness much more than hue, so brightness has a lower weight.
    """
    differences = tints - tint
    brightness = differences.mean(axis=2, keepdims=True)
    return np.asarray(np.abs(differences - (1 - _BRIGHTNESS_WEIGHT) * brightness).sum(axis=2).max(axis=1))


def _tint(mark: Mark) -> Array:
    colours = np.array([mark.ink_colour, mark.body_colour])
    tint: Array = colours / (colours.max() + 10) / 2
    return tint
