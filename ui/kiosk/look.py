"""Colours, type and icons."""

from dataclasses import dataclass
from functools import cache

from PyQt6.QtGui import QColor, QFont, QFontDatabase

from ui.icons import font_file


@dataclass(frozen=True)
class Palette:
    """A game's colours; the defaults are the kiosk's own."""

    night: str = "#0a1524"
    dusk: str = "#14294a"
    panel: str = "#172b47"
    button: str = "#25416a"
    ink: str = "#f7f1e3"
    soft: str = "#bccadd"
    faint: str = "#3b567d"
    gold: str = "#ffd368"
    amber: str = "#f0a832"
    paper: str = "#f9efd6"
    vellum: str = "#e8d5a6"
    sepia: str = "#35260f"
    good: str = "#74dcaa"
    warning: str = "#ffab85"


# Far apart in lightness as well as in hue, and each has its own shape, for colour-blind players.
SEAT_COLOURS = (
    "#ee5a3c", "#f7cf3d", "#62b8f2", "#22b586", "#fb9a3a", "#a983f0",
    "#ffa6cf", "#5fe0dc", "#b5845a", "#f4f1ea", "#bfe85a", "#98a2ad",
)  # fmt: skip
SEAT_SHAPES = (
    "triangle", "square", "circle", "rhombus", "star", "moon-waning-crescent",
    "heart", "water", "plus-thick", "cards-spade", "lightning-bolt", "cards-club",
)  # fmt: skip
SHAPE_INK = "#101c2e"


@cache
def colour(name: str, alpha: float = 1.0) -> QColor:
    made = QColor(name)
    made.setAlphaF(alpha)
    return made


@cache
def font(style: str, size: int, stretch: int = 100) -> QFont:
    """A font by its use: "title", "bold" or "plain"."""
    made = QFont()
    made.setFamilies(["Vollkorn", "Georgia", "DejaVu Serif"] if style == "title" else ["Inter", "DejaVu Sans"])
    made.setWeight({"title": QFont.Weight.Bold, "bold": QFont.Weight.DemiBold}.get(style, QFont.Weight.Normal))
    made.setPixelSize(size)
    made.setStretch(stretch)
    # Hinted text would measure differently at each scale.
    made.setHintingPreference(QFont.HintingPreference.PreferNoHinting)
    made.setFeature(QFont.Tag("lnum"), 1)
    return made


@cache
def icon_font(size: int) -> QFont:
    made = QFont(_icon_family())
    made.setPixelSize(size)
    made.setHintingPreference(QFont.HintingPreference.PreferNoHinting)
    return made


@cache
def _icon_family() -> str:
    return QFontDatabase.applicationFontFamilies(QFontDatabase.addApplicationFont(str(font_file())))[0]
