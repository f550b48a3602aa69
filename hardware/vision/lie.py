"""Whether a die lies so that its reading can be trusted: whole in the picture, uncovered and flat."""

import math
from collections.abc import Sequence

import numpy as np

from companion.devices import Doubt
from hardware.vision.nets import Top
from hardware.vision.pictures import Pyramid, foreshortening, turning

_PRINTED = 0.62
"""The share of a face's width that must be in the picture."""
_SQUARE = np.array([(-1, -1), (1, -1), (1, 1), (-1, 1)]) / 2
_STEEP, _ASKEW = math.sin(math.radians(36)), math.sin(math.radians(21))
_WIDEST_VIEW = 1.6
"""How much a wide lens makes leans differ from one side of the picture to the other."""
_DOUBT = 0.03
"""How far dice must be spread, as squared shares of the picture, to say as much of the lens as that guess does."""


def doubt_about(top: Top, picture: Pyramid, others: Sequence[Top], *, print_matched: bool) -> Doubt | None:
    """`others` are dice under the same camera, now or earlier."""
    corners = (top.x, top.y) + _SQUARE @ (foreshortening(top.lean) @ turning(top.turn)).T * top.size * _PRINTED
    if (corners < 0).any() or (corners > (picture.width, picture.height)).any():
        return Doubt.OUT_OF_FRAME
    # A pip can be covered without a trace, but a print that matches its lesson is all there.
    if top.hidden > (0.8 if print_matched else 0.4):
        return Doubt.HIDDEN
    return Doubt.COCKED if _cocked(top, others, max(picture.width, picture.height)) else None


def is_flat_alone(top: Top, previous_top: Top | None) -> bool:
    """Return whether a lone die faces the camera, or leans as the previous lone die did."""
    references = [np.zeros(2)] if previous_top is None else [np.zeros(2), previous_top.lean]
    return any(math.dist(top.lean, reference) < _ASKEW for reference in references)


def _cocked(top: Top, others: Sequence[Top], span: int) -> bool:
    slant, neighbours = math.hypot(*top.lean), sorted(others, key=top.distance)[:3]
    if not others:
        # Alone, a cocked die looks like a flat one under a slanted camera, except that the camera tips it upwards.
        return bool(slant > _STEEP and top.lean[1] > -0.3 * slant)
    views = _views(others, span)
    steeper = slant > min(math.hypot(*other.lean) for other in neighbours)
    return steeper and all(_unexplained_lean(top, other, span, views) > _ASKEW for other in neighbours)


def _views(tops: Sequence[Top], span: int) -> tuple[float, float]:
    """The least and most that the lens may make leans differ across the picture; more dice tell it more exactly."""
    places, leans = np.array([(top.x, top.y) for top in tops]) / span, np.array([top.lean for top in tops])
    places -= places.mean(axis=0)
    evidence, weight = float((places * leans).sum()), float((places * places).sum()) + _DOUBT
    return evidence / weight - 0.15, (evidence + _DOUBT * _WIDEST_VIEW) / weight + 0.15


def _unexplained_lean(top: Top, other: Top, span: int, views: tuple[float, float]) -> float:
    """How differently two dice lean, beyond the leaning away from each other that perspective gives."""
    apart, difference = np.array([top.x - other.x, top.y - other.y]) / span, top.lean - other.lean
    view = np.clip(difference @ apart / (apart @ apart + 1e-9), *views)
    return math.hypot(*(difference - view * apart))
