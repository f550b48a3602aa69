"""How a make of dice looks: its shape, its material and its six faces."""

from dataclasses import dataclass

import cv2
import numpy as np
from numpy.random import Generator

from hardware.vision.nets import MARKED
from hardware.vision.pictures import Array
from hardware.vision.training import marks, paint
from hardware.vision.training.paint import Colour, chance, pick, spread


@dataclass(frozen=True)
class Make:
    """A make of dice, as a cube from -1 to 1 whose edges are rounded and whose corners a sphere cuts off."""

    kinds: tuple[int, ...]
    """For each face, its number of pips or MARKED."""
    skin: Array
    """The six faces side by side: blue, green, red and how much ink."""
    slopes: Array
    """How the engraving tilts the surface, along each of a face's axes."""
    rounding: float
    sphere: float
    gloss: float
    ink_gloss: float
    shine: float
    clearness: float
    waxiness: float
    """How much light wanders inside the plastic, which softens its shading and its edges."""
    metallic: bool
    """Whether the ink is gold or silver, which is bright only where it mirrors something bright."""
    domino_thickness: float | None = None
    """If set, the shape is a domino of this thickness in edges, and the first two faces are the halves of its top."""

    @property
    def half_extents(self) -> Array:
        return np.array((2, 1, self.domino_thickness) if self.domino_thickness else (1, 1, 1), np.float32)

    @property
    def centre(self) -> Array:
        """The centre of the shape, whose top is always at z = 1."""
        return np.array((0, 0, 1 - self.half_extents[2]), np.float32)


def random_make(rng: Generator, size: float, *, pips: bool, ordinary: bool = False) -> Make:
    body = pick(rng, (*[paint.white] * 5, *[paint.vivid] * 4, paint.black, paint.brown, paint.dull))(rng)
    inks = [paint.contrasting(rng, body)] * 6
    if ordinary:
        body = pick(rng, (paint.white, paint.white, paint.ivory, paint.ivory, paint.vivid, paint.vivid, paint.black))(
            rng
        )
        inks = [paint.black(rng) if body[1] > 140 else paint.white(rng)] * 6
    if pips:
        stencils = marks.pip_stencils(rng)
        if min(body) > 150 and chance(rng, 0.2):
            inks[0] = paint.hsv(0, 0.9, 0.8)
            inks[3] = pick(rng, inks[:2])
        elif sum(body) < 380 and chance(rng, 0.2):  # Gold.
            inks = [paint.hsv(rng.uniform(0.08, 0.14), rng.uniform(0.4, 0.7), rng.uniform(0.65, 0.95))] * 6
    else:
        draw = pick(rng, (marks.letter, marks.symbol))
        stencils = [marks.blank() if chance(rng, 0.015) else draw(rng) for _ in range(6)]
    if chance(rng, 0.05 if pips else 0.3):
        inks = [paint.contrasting(rng, body) for _ in range(6)]
    return make_of(rng, size, body, inks, stencils, pips=pips)


def make_of(
    rng: Generator,
    size: float,
    body: Colour,
    inks: list[Colour],
    stencils: list[Array],
    *,
    pips: bool,
    flawless: bool = False,
) -> Make:
    """Dice of about `size` pixels with these faces, in a random shape and material."""
    side = int(np.clip(size * 1.2, 16, marks.SIDE))
    ink = cv2.resize(np.hstack(stencils), (6 * side, side), interpolation=cv2.INTER_AREA).astype(np.float32) / 255
    depth = paint.blur(ink, side * (0.045 if pips else 0.015)) * side * rng.uniform(0, 0.16 if pips else 0.04)
    slopes = np.dstack(np.gradient(depth)[::-1]) * (ink[..., None] if pips else 1)
    if not flawless and chance(rng, 0.15):  # Worn paint.
        ink *= np.clip(1 - rng.uniform(0.1, 0.35) * (paint.noise(rng, ink.shape, side / 6) + 0.5), 0.3, 1)
    plastic = np.array(body, np.float32) if flawless else _plastic(rng, ink.shape, body, side, pips=pips)
    printed = np.repeat(np.array(inks, np.float32), side, axis=0)[None]
    if not (pips or flawless) and chance(rng, 0.2):  # A picture in several colours.
        second = paint.noise(rng, ink.shape, side / 5)[..., None] > 0
        printed = np.where(second, printed, np.array(paint.colour(rng), np.float32))
    sharp = chance(rng, 0.4)
    gloss = rng.uniform(0, 1.1) ** 2
    return Make(
        kinds=tuple(range(1, 7)) if pips else (MARKED,) * 6,
        skin=np.dstack([(plastic + (printed - plastic) * ink[..., None]) / 255, ink]).astype(np.float32),
        slopes=slopes.astype(np.float32),
        rounding=rng.uniform(0.04, 0.48) if sharp else spread(rng, 0.05, 0.42),
        sphere=2 if sharp else rng.uniform(1.34, 1.6),
        gloss=gloss,
        ink_gloss=gloss * rng.uniform(0.3, 2),
        shine=spread(rng, 8, 120),
        waxiness=rng.uniform(0.2, 0.9) if chance(rng, 0.6) else 0,
        metallic=sum(inks[1]) > sum(body) and chance(rng, 0.25),
        clearness=rng.uniform(0.3, 1) if max(body) - min(body) > 70 and chance(rng, 0.35) else 0,
    )


def _plastic(rng: Generator, shape: tuple[int, ...], body: Colour, side: int, *, pips: bool) -> Array:
    plastic = np.full((*shape, 3), body, np.float32)
    if chance(rng, 0.12 if pips else 0.3):  # Marbled, speckled or wooden.
        grain = paint.noise(rng, shape, side * spread(rng, 0.04, 0.4), spread(rng, 1, 6))
        veins = np.sin(grain * rng.uniform(1, 4))[..., None] * 0.5 + 0.5
        plastic += (np.array(paint.colour(rng), np.float32) - plastic) * veins * rng.uniform(0.1, 0.45)
    if chance(rng, 0.25):  # Dirt and chips, which are smaller or fainter than pips.
        dirt = np.zeros(shape, np.uint8)
        for place in rng.random((rng.integers(3, 16), 2)) * shape[::-1]:
            paint.fill(dirt, place + paint.blob(rng) * side * rng.uniform(0.015, 0.08), (rng.uniform(30, 190),))
        plastic += (np.array(paint.brown(rng), np.float32) * 0.6 - plastic) * (dirt[..., None] / np.float32(255))
    if not pips and chance(rng, 0.15):  # A sticker.
        sticker, width = np.zeros((side, side), np.uint8), side * rng.uniform(0.7, 0.88)
        paint.fill(sticker, side / 2 + paint.rounded_box(width, width, width * rng.uniform(0, 0.5)), (255,))
        paper = np.array(paint.colour(rng), np.float32)
        plastic += (paper - plastic) * np.tile(sticker, 6)[..., None] / 255 * rng.uniform(0.3, 0.7)
    return plastic
