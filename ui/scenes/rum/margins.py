"""What lies round the chart: the turn's actions and warnings, the two tracks, and the row of Maps."""

from collections import Counter
from collections.abc import Callable, Mapping
from functools import partial
from itertools import zip_longest
from typing import cast

from PyQt6.QtGui import QFontMetricsF

from companion.engine.prompts import Option
from companion.engine.sight import Sight
from companion.engine.words import Player
from companion.games.rum.actions import ACTION_ICONS
from companion.games.rum.harm import ICONS
from companion.games.rum.pack import Trait
from companion.games.rum.view import PairView, RumView, describe
from companion.games.rum.world import LOOT_TO_WIN, MOST_CURSES
from ui.kiosk.box import Box, Point
from ui.kiosk.canvas import Canvas, fade
from ui.kiosk.controls import Target
from ui.kiosk.look import SHAPE_INK, colour, font
from ui.kiosk.widgets.cards import BRASS
from ui.kiosk.widgets.marks import badge
from ui.kiosk.widgets.routes import crowd
from ui.scenes.rum.art import CURSE

MARKER = "#b3261e"
BANNER_TEXT_PX, BADGE_WIDTH_PX, ICON_WIDTH_PX = 16, 28, 22


def draw_strip(canvas: Canvas, box: Box, sight: Sight) -> None:
    view, palette = cast(RumView, sight.view), canvas.palette
    actions = None if view.outcome else view.left
    left, box = box.cut_left(144 if actions else 80, 4)
    if actions:
        for cell, icon, count in zip(left.grid(3, gap=3), ACTION_ICONS.values(), actions, strict=False):
            canvas.stamp(cell, ("action", icon, count), partial(_action, icon=icon, count=count))
    elif view.round:
        canvas.text(left, f"Round {view.round}", 18, palette.soft, "title")
    if view.warnings or view.penalties:
        text = " ".join(map(sight.spell, view.warnings))
        width = BADGE_WIDTH_PX + ICON_WIDTH_PX * len(view.penalties) + 4 if text else box.w
        # A warning has priority, since the ship's row also shows its Damage.
        if view.penalties and (not text or _measure_banner_text(text) + width + 16 <= box.w):
            penalty_box, box = box.cut_right(width, 4)
            _draw_penalties(canvas, penalty_box, sight)
        if view.warnings:
            canvas.panel(box, palette.amber, radius=8)
            canvas.text(box.inset(6, 1), text, BANNER_TEXT_PX, SHAPE_INK, "bold", "centre")
    elif not view.outcome and view.active < len(view.ships) and (captain := view.ships[view.active].captain):
        traits = Counter[Trait](captain.traits)
        for treasure in view.ships[view.active].hold:
            traits.update(treasure.traits)
        aboard = describe({trait: amount for trait, amount in traits.items() if amount and trait != "cursed"})
        canvas.text(box, f"{captain.title}: {aboard}" if aboard else captain.title, 15, palette.soft, align="right")


def _measure_banner_text(text: str) -> float:
    return QFontMetricsF(font("bold", BANNER_TEXT_PX)).horizontalAdvance(text) + 4


def _draw_penalties(canvas: Canvas, box: Box, sight: Sight) -> None:
    """Draw the active player's badge and Damage icons, with the longest labels that fit `box` at full size."""
    view = cast(RumView, sight.view)
    canvas.panel(box, canvas.palette.warning, radius=8)
    owner, box = box.cut_left(BADGE_WIDTH_PX)
    canvas.oval(Box.around(owner.centre, 24), canvas.palette.night)
    badge(canvas, owner.centre, 20, sight.players[view.active])
    labels = [sight.spell(penalty.text) for penalty in view.penalties]
    available_width = box.w - ICON_WIDTH_PX * len(labels)
    if sum(map(_measure_banner_text, labels)) > available_width:
        labels = [sight.spell(penalty.short_text) for penalty in view.penalties]
    # The last labels are dropped first; their icons stay.
    while labels and sum(map(_measure_banner_text, labels)) > available_width:
        labels.pop()
    for penalty, label in zip_longest(view.penalties, labels):
        icon_box, box = box.cut_left(ICON_WIDTH_PX)
        canvas.icon(icon_box.centre, ICONS[penalty.kind], 19, SHAPE_INK)
        if label:
            label_box, box = box.cut_left(_measure_banner_text(label))
            canvas.text(label_box, label, BANNER_TEXT_PX, SHAPE_INK, "bold")


def _action(canvas: Canvas, box: Box, icon: str, count: int) -> None:
    ink = canvas.palette.sepia if count else canvas.palette.soft
    canvas.panel(box, canvas.palette.gold if count else canvas.palette.panel, radius=8)
    canvas.icon(box.at(0.3, 0.5), icon, 19, ink)
    canvas.text(box.cut_right(22)[0], str(count), 19, ink, "bold", "centre")


def draw_tracks(canvas: Canvas, left: Box, right: Box, sight: Sight) -> None:
    view = cast(RumView, sight.view)
    ships = {sight.players[seat].colour: ship for seat, ship in enumerate(view.ships) if seat not in view.out}
    for box, name, icon, ink, top, scores in (
        (left, "Loot", "bottle-wine", canvas.palette.gold, LOOT_TO_WIN, {c: ship.loot for c, ship in ships.items()}),
        (right, "Curse", "skull", CURSE, MOST_CURSES, {c: ship.curses for c, ship in ships.items()}),
    ):
        canvas.stamp(box, name, partial(_track, name=name, icon=icon, ink=ink, top=top))
        cells = _steps(box, top)
        for score in {min(each, top) for each in scores.values()}:
            here = tuple(paint for paint, each in scores.items() if min(each, top) == score)
            canvas.stamp(Box.around(cells[score].centre, box.w, 31), ("markers", here), partial(_markers, colours=here))


def _steps(track: Box, top: int) -> list[Box]:
    return track.inset(0, 2).cut_top(36)[1].grid(1, top + 1, 0)[::-1]


def _track(canvas: Canvas, box: Box, name: str, icon: str, ink: str, top: int) -> None:
    canvas.panel(box, fade(box, colour(ink, 0.24), colour(ink, 0.05)), radius=9)
    canvas.icon((box.centre[0], box.y + 14), icon, 21, ink)
    canvas.text(Box(box.x, box.y + 25, box.w, 13), name, 11, ink, "bold", "centre")
    for score, cell in enumerate(_steps(box, top)):
        canvas.text(cell, str(score), 15, ink if score == top else canvas.palette.soft, "bold", "centre")


def _markers(canvas: Canvas, box: Box, colours: tuple[int, ...]) -> None:
    canvas.oval(Box.around(box.centre, 20), canvas.palette.night)
    for paint, point in zip(colours, crowd(box.centre, len(colours), 8.3), strict=True):
        badge(canvas, point, {1: 22, 2: 17}.get(len(colours), 13.5), Player(paint))


def draw_pairs(
    canvas: Canvas, box: Box, sight: Sight, lit: Mapping[str, Option], choose: Callable[[Option], object]
) -> None:
    view = cast(RumView, sight.view)
    for slot, cell in enumerate(box.grid(max(len(view.pairs), view.pairs_shown), gap=4)):
        if slot >= len(view.pairs):
            canvas.panel(cell.inset(0.5), None, canvas.palette.faint, 8, 1)
            continue
        pair, option = view.pairs[slot], lit.get(f"pair:{slot}")
        where = pair.island or ("Not found" if pair.at is None else f"Tile {pair.at}")
        if option and option.id.startswith(("take/", "mark/")):
            where = "Here? Tap it" if pair.at is None else "Tap to take"
        _pair(canvas, cell, slot, pair, where, bool(option))
        target = option and Target(sight.spell(option.label), cell, partial(choose, option), prompt=True)
        if target and canvas.offer(target) is not None:
            canvas.panel(cell, colour("#ffffff", 0.4), radius=8)


def _pair(canvas: Canvas, box: Box, slot: int, pair: PairView, where: str, lit: bool) -> None:
    """The Map is above, and its Treasure below."""
    palette, found = canvas.palette, pair.at is not None

    def card(art: Canvas, box: Box) -> None:
        fill = palette.gold if lit and found else fade(box, palette.paper, palette.vellum)
        art.panel(box.inset(1.2), fill, palette.amber if lit else None, 8, 2.4)
        art.line([(box.x + 6, box.y + 22), (box.right - 6, box.y + 22)], colour(BRASS, 0.4), 0.8)
        art.panel(Box(box.x + 4, box.y + 26, 33, 23), palette.sepia, radius=5)
        art.icon((box.x + 13, box.y + 37.5), "treasure-chest", 14, palette.amber)

    canvas.stamp(box, ("pair", lit, found), card)
    name, treasure = box.inset(4, 2).cut_top(20, 1)
    marker, name = name.cut_left(18, 2)
    flag(canvas, marker.centre, slot, 18, found)
    canvas.text(name, where, 14, palette.sepia, "bold")
    value, about = treasure.cut_left(32, 4)
    canvas.text(value.cut_right(15)[0], str(pair.treasure.value), 19, palette.gold, "bold", "centre")
    words = describe(pair.treasure.traits) or (pair.treasure.title if pair.island else "Loot")
    canvas.text(about.inset(0, 1), words, 13, palette.sepia)


def flag(canvas: Canvas, centre: Point, slot: int, size: float, found: bool = True) -> None:
    """The location marker that ties a pair to its tile; it is hollow until the island is found."""

    def draw(art: Canvas, box: Box) -> None:
        ink = "#ffffff" if found else MARKER
        art.oval(box.inset(1), MARKER if found else None, ink, 1.3)
        art.text(box, str(slot + 1), round(size * 0.66), ink, "bold", "centre")

    canvas.stamp(Box.around(centre, size), ("flag", slot, found), draw)
