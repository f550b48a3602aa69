"""One frame: simple ways to draw, and the list of what was drawn and can be pressed."""

import math
from collections.abc import Callable, Hashable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from functools import lru_cache
from typing import NamedTuple

from PyQt6.QtCore import QPointF, QRectF, Qt
from PyQt6.QtGui import (
    QBrush,
    QColor,
    QFontMetricsF,
    QGradient,
    QLinearGradient,
    QPainter,
    QPen,
    QPixmap,
    QPixmapCache,
    QRadialGradient,
)

from ui.icons import glyph
from ui.kiosk.box import Box, Point
from ui.kiosk.controls import Controls, Target
from ui.kiosk.look import Palette, colour, font, icon_font

SMALLEST_TEXT = 11
ALIGNMENTS = {
    "left": Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignVCenter,
    "right": Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter,
    "centre": Qt.AlignmentFlag.AlignCenter,
    "top": Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignTop,
}

type Paint = str | QColor | QGradient | None


class Fitted(NamedTuple):
    """Text made to fit a box; `text` is shorter than what was asked for only if nothing else would do."""

    text: str
    size: int
    stretch: int = 100
    wrap: int = Qt.TextFlag.TextWordWrap.value
    height: float = 0


def _trials(text: str, size: int) -> Iterator[Fitted]:
    """Ways to set a text, best first: smaller, then narrower, then with words broken, and at last cut short."""
    least, anywhere = min(size, SMALLEST_TEXT), Qt.TextFlag.TextWrapAnywhere.value
    yield from (Fitted(text, smaller) for smaller in range(size, least - 1, -1))
    yield from (Fitted(text, least, stretch) for stretch in (85, 70, 55, 42))
    yield from (Fitted(text, least, stretch, anywhere) for stretch in (100, 70))
    yield from (Fitted(f"{text[:length]}…", least, 70, anywhere) for length in range(min(len(text), 1000), 0, -3))


@lru_cache(maxsize=2048)
def fit(text: str, style: str, size: int, w: float, h: float) -> Fitted:
    for trial in _trials(text, size):
        metrics = QFontMetricsF(font(style, trial.size, trial.stretch))
        needs = metrics.boundingRect(QRectF(0, 0, w, h), trial.wrap, trial.text)
        # A line's box is taller than its letters, so a little of it may stick out.
        if needs.width() <= w + 0.5 and needs.height() <= h + trial.size * 0.3:
            return trial._replace(height=needs.height())
    return Fitted("", size)


def fade(box: Box, top: str | QColor, bottom: str | QColor) -> QLinearGradient:
    gradient = QLinearGradient(0, box.y, 0, box.bottom)
    gradient.setColorAt(0, QColor(top))
    gradient.setColorAt(1, QColor(bottom))
    return gradient


def glow(centre: Point, radius: float, inner: str, outer: str, alphas: tuple[float, float] = (1, 1)) -> QRadialGradient:
    gradient = QRadialGradient(QPointF(*centre), radius)
    gradient.setColorAt(0, colour(inner, alphas[0]))
    gradient.setColorAt(1, colour(outer, alphas[1]))
    return gradient


@dataclass
class Canvas:
    """`north` is how far the board is turned; a screen sets `moving` to be drawn again in the next frame."""

    painter: QPainter
    box: Box
    controls: Controls
    palette: Palette = field(default_factory=Palette)
    north: int = 0
    moving: bool = False
    peeker_colours: set[int] = field(default_factory=set)
    """The players whose badges carry an eye."""
    targets: list[Target] = field(default_factory=list)
    texts: dict[str, Fitted] = field(default_factory=dict)

    @property
    def now(self) -> float:
        return self.controls.clock()

    @contextmanager
    def saved(self) -> Iterator[QPainter]:
        self.painter.save()
        try:
            yield self.painter
        finally:
            self.painter.restore()

    @contextmanager
    def fitted(self, box: Box, quarters: float = 0) -> Iterator[None]:
        """Draw in a square 100 units wide, centred on the origin."""
        with self.saved() as painter:
            painter.translate(*box.centre)
            painter.scale(box.w / 100, box.w / 100)
            painter.rotate(90 * quarters)
            yield

    def brush(self, fill: Paint, edge: Paint = None, width: float = 1.5) -> QPainter:
        """The painter, ready to fill and outline a shape."""

        def made(paint: Paint) -> QBrush:
            return QBrush() if paint is None else QBrush(colour(paint) if isinstance(paint, str) else paint)

        self.painter.setBrush(made(fill))
        style = Qt.PenStyle.NoPen if edge is None else Qt.PenStyle.SolidLine
        self.painter.setPen(QPen(made(edge), width, style, Qt.PenCapStyle.RoundCap, Qt.PenJoinStyle.RoundJoin))
        return self.painter

    def panel(self, box: Box, fill: Paint, edge: Paint = None, radius: float = 10, width: float = 1.5) -> None:
        self.brush(fill, edge, width).drawRoundedRect(QRectF(*box), radius, radius)

    def oval(self, box: Box, fill: Paint, edge: Paint = None, width: float = 1.5) -> None:
        self.brush(fill, edge, width).drawEllipse(QRectF(*box))

    def polygon(self, points: list[Point], fill: Paint, edge: Paint = None, width: float = 1.5) -> None:
        self.brush(fill, edge, width).drawPolygon(*(QPointF(*point) for point in points))

    def line(self, points: list[Point], ink: Paint, width: float = 1.5) -> None:
        self.brush(None, ink, width).drawPolyline(*(QPointF(*point) for point in points))

    def text(
        self, box: Box, text: str, size: int = 16, ink: str = "", style: str = "plain", align: str = "left"
    ) -> None:
        """Draw plain text, wrapped and shrunk until it fits."""
        self.texts[text] = fitted = fit(text, style, size, round(box.w, 1), round(box.h, 1))
        self.painter.setFont(font(style, fitted.size, fitted.stretch))
        self.painter.setPen(colour(ink or self.palette.ink))
        flags = ALIGNMENTS[align].value | fitted.wrap | Qt.TextFlag.TextDontClip.value
        self.painter.drawText(QRectF(*box), flags, fitted.text)

    def icon(self, centre: Point, icon: str, size: float, ink: str | QColor = "") -> None:
        self.painter.setFont(icon_font(round(size)))
        self.painter.setPen(QColor(ink or self.palette.ink))
        self.painter.drawText(QRectF(*Box.around(centre, size * 2)), ALIGNMENTS["centre"].value, glyph(icon))

    def stamp(self, box: Box, key: Hashable, draw: Callable[["Canvas", Box], None]) -> None:
        """Draw art through a cache of pictures; `key` must name all that it depends on but its size."""
        to_screen = self.painter.deviceTransform()
        scale = to_screen.m11()
        name = repr((key, round(box.w * scale, 2), round(box.h * scale, 2), *self.peeker_colours))
        picture = QPixmapCache.find(name)
        if picture is None or picture.isNull():
            picture = QPixmap(math.ceil(box.w * scale), math.ceil(box.h * scale))
            picture.fill(Qt.GlobalColor.transparent)
            with QPainter(picture) as painter:
                painter.setRenderHint(QPainter.RenderHint.Antialiasing)
                painter.scale(scale, scale)
                whole = Box(0, 0, box.w, box.h)
                art = Canvas(painter, whole, self.controls, self.palette, self.north)
                art.peeker_colours = self.peeker_colours
                draw(art, whole)
            QPixmapCache.insert(name, picture)
        # Whole pixels at the picture's own size make this a plain copy.
        corner = to_screen.inverted()[0].map(to_screen.map(QPointF(box.x, box.y)).toPoint().toPointF())
        size = picture.size().toSizeF() / scale
        self.painter.drawPixmap(QRectF(corner, size), picture, QRectF(picture.rect()))

    def backdrop(self) -> None:
        palette = self.palette
        self.stamp(
            self.box,
            palette,
            lambda art, box: art.panel(box.inset(-2), fade(box, palette.dusk, palette.night), radius=0),
        )

    def veil(self) -> None:
        """Dim what has been drawn, and put it out of reach."""
        self.painter.fillRect(QRectF(*self.box), colour(self.palette.night, 0.8))
        self.targets.clear()

    def offer(self, target: Target) -> float | None:
        """Make something pressable; the result is how far a press on it has got, if there is one."""
        self.targets.append(target)
        return self.controls.progress(target.key)
