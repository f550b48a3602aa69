"""Reading the dice in one picture."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace

import cv2
import msgspec
import numpy as np

from companion.devices import Doubt, SeenDie
from hardware.vision import lie, marks, nets
from hardware.vision.colours import colour_name
from hardware.vision.dominoes import contains_dominoes
from hardware.vision.matching import Matcher
from hardware.vision.nets import MARKED, NOTHING, Spot, Top
from hardware.vision.pictures import Picture, Pyramid, turning
from hardware.vision.taught import TaughtSet

_LEAST_HEAT, _SURE_HEAT = 0.1, 0.25
_UNLIKELY, _LIKELY, _SURE, _CLEAR, _PLAIN = 0.1, 0.55, 0.9, 0.97, 0.99
"""Degrees of belief."""
_OTHER_VIEWS = (np.diag([-1, 1]), turning(0.2) * 1.12, turning(-0.2) @ np.diag([-0.9, 0.9]))
"""Mirrored, turned and zoomed, so that the net's chance mistakes cancel."""


@dataclass(frozen=True)
class Sighting:
    """A die as it is reported, with the measurements behind that."""

    die: SeenDie
    top: Top

    def named(self, face: str, doubt: Doubt | None) -> "Sighting":
        return Sighting(msgspec.structs.replace(self.die, face=face, sure=not doubt, doubt=doubt), self.top)


class DiceReader:
    """Finds top faces, and names them by their pips or by the lessons of a taught set."""

    def __init__(self, taught: TaughtSet | None = None) -> None:
        cv2.setNumThreads(1)  # On pieces this small its threads cost more than they save.
        self.taught = taught
        self.stickers: TaughtSet | None = None
        """Printed faces, named by the pips that they stand for, which are read along with pips."""
        self._spotter = nets.Spotter(nets.shipped("spotter"))
        self._examiner = nets.Examiner(nets.shipped("examiner"))
        self._matcher = Matcher(())

    def read(self, picture: Picture) -> list[SeenDie]:
        return [sighting.die for sighting in self.sight(picture)]

    def sight(self, picture: Picture, level: Sequence[Top] = ()) -> list[Sighting]:
        """The dice in a picture, from top to bottom; `level` are dice that lay flat under the same camera."""
        pyramid, taught = Pyramid(picture), self.taught
        tops = self._tops(pyramid, self._spotter.spot(pyramid, _LEAST_HEAT))
        named = [self._by_lessons(pyramid, top, taught) if taught else self._untaught(pyramid, top) for top in tops]
        found = [each for each in named if each]
        found = [each for each in found if not _out_of_scale(each, found)]
        # The check misses some halves, so one domino puts every pip face in doubt.
        has_dominoes = contains_dominoes(pyramid, [each.top for each in found if _has_pips(each.top)])
        dice = []
        for each in sorted(found, key=lambda each: (each.die.y, each.die.x)):
            others = [*level, *(other.top for other in found if other is not each)]
            matched = each.die.sure and bool(taught or (self.stickers and each.top.kinds[MARKED] > _LIKELY))
            doubt = lie.doubt_about(each.top, pyramid, others, print_matched=matched)
            domino_doubt = Doubt.UNCLEAR if has_dominoes and _has_pips(each.top) else None
            dice.append(each.named(each.die.face, doubt or each.die.doubt or domino_doubt))
        return dice

    def count(self, picture: Picture) -> int:
        """How many dice are plainly there, whatever they show."""
        pyramid = Pyramid(picture)
        return sum(_belief(top) > _PLAIN for top in self._tops(pyramid, self._spotter.spot(pyramid, _LEAST_HEAT)))

    def tapped(self, picture: Picture, taps: Sequence[tuple[float, float]]) -> list[SeenDie | None]:
        """The die under each tap or, with no taps, the likeliest one. Someone vouches for it, so a hint will do."""
        pyramid = Pyramid(picture)
        spots = self._spotter.spot(pyramid, _LEAST_HEAT / 4)
        near = [[spot for spot in spots if math.dist(tap, (spot.x, spot.y)) < spot.size * 0.8] for tap in taps]
        found = [self._tops(pyramid, group) for group in near or [spots]]
        return [_unnamed(pyramid, tops[0]).die if tops else None for tops in found]

    def _tops(self, picture: Pyramid, spots: Sequence[Spot]) -> list[Top]:
        """The spots that may be top faces, likeliest first. Any that leaves room for doubt is looked at again."""
        seen = [top for top in self._examiner.examine(picture, spots) if _belief(top) > 0.01]
        # A face may be spotted at two scales, and the better close-up need not be that of the hotter spot.
        firsts = [
            replace(top, heat=max(other.heat for other in seen if top.distance(other) < 0.15))
            for top in _apart(seen, 0.3)
        ]
        plain = [top for top in firsts if top.kinds[1:MARKED].max() > _PLAIN]
        again = [top for top in firsts if top.kinds[1:MARKED].max() <= _PLAIN]
        looks = [self._examiner.examine(picture, again, view) for view in _OTHER_VIEWS]
        agreed = [_agreed(each) for each in zip(again, *looks, strict=True)]
        return _apart([*plain, *(top for top in agreed if _belief(top) > _UNLIKELY)], 0.62)

    def _untaught(self, picture: Pyramid, top: Top) -> Sighting | None:
        stickers = self.stickers
        sticker = self._by_lessons(picture, top, stickers) if stickers and top.kinds[MARKED] > _UNLIKELY else None
        return sticker if sticker and sticker.die.doubt is not Doubt.UNTAUGHT else _by_pips(picture, top)

    def _by_lessons(self, picture: Pyramid, top: Top, taught: TaughtSet) -> Sighting | None:
        if self._matcher.lessons != (lessons := taught.lessons):
            self._matcher = Matcher(lessons)
        sighting, belief = _unnamed(picture, top), _belief(top)
        mark = marks.mark_of(sighting.die.crop)
        match = self._matcher.match(mark)
        if match.known and not mark.blank:  # A print that was taught is proof of a die by itself.
            return sighting.named(match.face, None if match.alone else Doubt.UNCLEAR)
        if belief < (_LIKELY if match.known else _SURE):
            return None
        return sighting.named(match.face, Doubt.UNTAUGHT if not match.known else None if match.alone else Doubt.UNCLEAR)


def _by_pips(picture: Pyramid, top: Top) -> Sighting | None:
    pips = top.kinds[1:MARKED]
    # What only resembles a die also leaves its count of pips in doubt, so belief rests on the best count alone.
    belief, clearness = _belief(top, pips.max()), pips.max() / top.kinds[1:].sum()
    covered = top.hidden > 0.9 and pips.sum() > top.kinds[MARKED]
    if belief * clearness < _LIKELY and _belief(top) < (_LIKELY if covered else _PLAIN):
        return None
    face = str(pips.argmax() + 1) if pips.sum() > 0.05 else "?"
    sure = min(belief, pips.max()) > _SURE and clearness > _CLEAR and top.heat > _SURE_HEAT
    return _unnamed(picture, top).named(face, None if sure else Doubt.UNCLEAR)


def _has_pips(top: Top) -> bool:
    return bool(top.kinds[MARKED] < 0.5)


def _unnamed(picture: Pyramid, top: Top) -> Sighting:
    face = marks.crop(picture, top)
    colour = colour_name(marks.body_colour(face, pips=_has_pips(top)))
    png = cv2.imencode(".png", face)[1].tobytes()
    return Sighting(SeenDie("?", round(top.x), round(top.y), round(top.size), False, colour, Doubt.UNTAUGHT, png), top)


def _belief(top: Top, share: float | None = None) -> float:
    """The probability, by both nets, that this is a die of any kind, or of the kind that has this share."""
    share = 1 - top.kinds[NOTHING] if share is None else share
    odds = share / (top.kinds[NOTHING] + 0.001) * math.sqrt(top.heat / (1.01 - top.heat))
    return float(odds / (1 + odds))


def _agreed(looks: Sequence[Top]) -> Top:
    """Several looks at one spot, as one."""
    x, y, size, hidden = np.mean([(look.x, look.y, look.size, look.hidden) for look in looks], axis=0).tolist()
    kinds, lean = np.mean([look.kinds for look in looks], axis=0), np.mean([look.lean for look in looks], axis=0)
    return replace(looks[1], x=x, y=y, size=size, kinds=kinds, hidden=hidden, lean=lean)


def _apart(tops: list[Top], least: float) -> list[Top]:
    """Of those that overlap, the likeliest."""
    kept: list[Top] = []
    for top in sorted(tops, key=_belief, reverse=True):
        if all(top.distance(other) > least for other in kept):
            kept.append(top)
    return kept


def _out_of_scale(sighting: Sighting, dice: Sequence[Sighting]) -> bool:
    """Whether it is doubtful, and far from the size of every sure die."""
    ratios = [sighting.top.size / other.top.size for other in dice if other.die.sure]
    return bool(ratios) and not any(0.6 < ratio < 1.7 for ratio in ratios)
