"""A boarding: both crews on the enemy's deck, and the last blows."""

import math
from collections.abc import Callable, Sequence
from functools import partial

from companion.engine.prompts import Option
from companion.engine.sight import Sight
from companion.engine.words import Player
from companion.games.tortuga.melee import dealt
from companion.games.tortuga.pack import COMBAT_DIE, ENEMY_DIE
from companion.games.tortuga.view import BattleView, PirateView, TortugaView
from companion.games.tortuga.world import Role
from ui.kiosk.box import Box
from ui.kiosk.canvas import Canvas, fade
from ui.kiosk.controls import Target
from ui.kiosk.look import SEAT_COLOURS, SEAT_SHAPES, SHAPE_INK, colour
from ui.kiosk.widgets.marks import DIE_COLOURS, die_face
from ui.scenes.tortuga.sea import BLOOD

LEADER, VETERAN, HAND = "#d8483a", "#b98a6a", "#93a5b8"
"""The colours of the enemy's coats."""
type Looks = tuple[str, str, bool]
"""A figure's coat, its emblem, and whether it wears a hat."""
MELEE = "Slash beats shot for 1. Shot beats block for 2.\nBlock stops slash. Two slashes or two shots hurt both."
ROLE_ICONS = {
    Role.CAPTAIN: "ship-wheel",
    Role.MIDSHIPMAN: "telescope",
    Role.GUNNER: "bomb",
    Role.SURGEON: "medical-bag",
}


def planks(canvas: Canvas, box: Box) -> None:
    canvas.panel(box, fade(box, "#1b6f9c", "#164a6b"), radius=14)
    deck = box.inset(5)
    canvas.panel(deck, fade(deck, "#6e4526", "#4d2f19"), "#2b190c", 34, 5)
    for number, plank in enumerate(deck.inset(6, 14).grid(1, 14, 0)[1:]):
        canvas.line([(plank.x, plank.y), (plank.right, plank.y)], colour("#000000", 0.25), 1.2)
        for joint in range(3):
            x = plank.at((joint + 0.25 + number % 2 * 0.5) / 3, 0)[0]
            canvas.line([(x, plank.y), (x, plank.bottom)], colour("#000000", 0.2), 1.2)


def figure(canvas: Canvas, box: Box, coat: str, emblem: str, hat: bool) -> None:
    """A sailor's head and shoulders, in a tricorn or a headscarf."""
    with canvas.fitted(box):
        canvas.line([(30, 44), (46, -8)], "#e6edf2", 6)
        canvas.polygon([(-36, 48), (-30, 14), (-12, 4), (12, 4), (30, 14), (36, 48)], coat, SHAPE_INK, 3)
        canvas.oval(Box.around((0, -14), 42), "#e8b98f", SHAPE_INK, 3)
        for x in (-8, 8):
            canvas.oval(Box.around((x, -12), 5), SHAPE_INK)
        if hat:
            canvas.polygon(
                [(-40, -42), (-22, -36), (-14, -48), (14, -48), (22, -36), (40, -42), (26, -22), (0, -26), (-26, -22)],
                "#1b1d24",
                "#e0b060",
                2.5,
            )
        else:
            canvas.polygon(
                [(-22, -20), (-14, -34), (0, -38), (14, -34), (22, -22), (34, -16), (20, -19)], coat, SHAPE_INK, 3
            )
        canvas.icon((0, 29), emblem, 28, SHAPE_INK)


def looks_of(player: Player, pirate: PirateView) -> Looks:
    return SEAT_COLOURS[player.colour], SEAT_SHAPES[player.colour], Role.CAPTAIN in dict(pirate.roles)


def health_bar(canvas: Canvas, box: Box, health: int, most: int, ink: str) -> None:
    def draw(art: Canvas, box: Box) -> None:
        for number, cell in enumerate(box.grid(most, gap=1.5)):
            art.panel(cell, ink if number < health else colour("#000000", 0.55), radius=1.5)

    canvas.stamp(box, ("health", health, most, ink), draw)


def _fighter(canvas: Canvas, box: Box, name: str, health: int, most: int, looks: Looks, edge: str | None) -> None:
    def plate(art: Canvas, box: Box) -> None:
        art.panel(box.inset(1.5), colour(art.palette.night, 0.8 if health else 0.4), edge, 10, 3)
        picture = box.inset(8, 7).cut_bottom(26)[1]
        if health:
            figure(art, Box.around(picture.centre, min(picture.w - 8, picture.h)), *looks)
        else:
            art.icon(picture.centre, "skull", 34, art.palette.soft)

    canvas.stamp(box, ("fighter", bool(health) and looks, edge), plate)
    bar, rest = box.inset(8, 7).cut_bottom(8, 1)
    canvas.text(rest.cut_bottom(17)[0], name, 13, "" if health else canvas.palette.soft, "bold", "centre")
    health_bar(canvas, bar, health, most, canvas.palette.good)


def draw_deck(
    canvas: Canvas,
    box: Box,
    sight: Sight,
    view: TortugaView,
    battle: BattleView,
    lit: Sequence[Option],
    choose: Callable[[Option], object],
) -> None:
    canvas.stamp(box, "deck", planks)
    title, box = box.inset(16, 10).cut_top(28, 2)
    canvas.text(title, battle.title, 24, canvas.palette.gold, "title", "centre")
    canvas.text(title.inset(8, 0), "house rules", 12, canvas.palette.paper, "bold", "right")
    crew, box = box.cut_bottom(114, 2)
    blows, ranks = box.cut_bottom(62, 2)
    seat_now, foe_now = battle.pair or (None, None)
    options, rows = {option.icon: option for option in lit}, math.ceil(len(battle.foes) / 5)
    across = math.ceil(len(battle.foes) / rows)
    cells = Box.around(ranks.centre, min(ranks.w, 104 * across), min(ranks.h, 116 * rows)).grid(across, rows, 1)
    for number, (cell, (name, health, most)) in enumerate(zip(cells, battle.foes, strict=False)):
        leader = number == len(battle.foes) - 1
        looks = LEADER if leader else VETERAN if name.startswith("Veteran") else HAND, "anchor", leader
        _fighter(canvas, cell, name, health, most, looks, BLOOD if number == foe_now else None)
        if number == battle.gunner_target:
            disc = Box.around((cell.x + 17, cell.y + 17), 26)
            canvas.oval(disc, canvas.palette.gold, SHAPE_INK, 2)
            canvas.icon(disc.centre, "pistol", 18, SHAPE_INK)
        if option := options.get(f"foe:{number}"):
            canvas.offer(Target(option.icon, cell, partial(choose, option), prompt=True))
    _blows(canvas, blows, sight, battle)
    seats = [seat for seat in range(len(view.pirates)) if seat not in view.out]
    cells = Box.around(crew.centre, min(crew.w, 120 * len(seats)), crew.h).grid(max(1, len(seats)), gap=1)
    for cell, seat in zip(cells, seats, strict=False):
        pirate, player = view.pirates[seat], sight.players[seat]
        edge = canvas.palette.gold if seat == seat_now else None
        _fighter(canvas, cell, str(player), pirate.health, pirate.most_health, looks_of(player, pirate), edge)
        dice = partial(_dice, pool=pirate.pool, unspent=pirate.unspent)
        canvas.stamp(Box(cell.x + 7, cell.y + 9, 11, 72), ("dice left", pirate.pool, pirate.unspent), dice)
        for place, (role, _) in enumerate(pirate.roles):
            ink = canvas.palette.faint if role in battle.used else canvas.palette.gold
            canvas.icon((cell.right - 14, cell.y + 16 + 19 * place), ROLE_ICONS[role], 16, ink)


def _dice(canvas: Canvas, box: Box, pool: int, unspent: int) -> None:
    orange = DIE_COLOURS[COMBAT_DIE.colour]
    for die in range(pool):
        canvas.panel(Box(box.x + 1, box.y + 1 + die * 12, 9, 9), orange if die < unspent else None, orange, 2, 1)


def _blows(canvas: Canvas, box: Box, sight: Sight, battle: BattleView) -> None:
    """The last exchange, or until there is one, what beats what."""
    last, box = battle.last, box.inset(3, 2)
    canvas.panel(box, colour(canvas.palette.night, 0.6), radius=14)
    if last is None:
        canvas.text(box.inset(10, 2), MELEE, 15, canvas.palette.soft, align="centre")
        return
    left, right = box.inset(10, 6).grid(2, gap=8)
    for (picture, words), align, name, die, face, against in (
        (left.cut_right(46, 8), "right", str(sight.players[last.seat]), COMBAT_DIE, last.mine, last.theirs),
        (right.cut_left(46, 8), "left", battle.foes[last.foe][0], ENEMY_DIE, last.theirs, last.mine),
    ):
        die_face(canvas, picture, face, die)
        above, below = words.cut_top(20)
        canvas.text(above, name, 14, canvas.palette.soft, "bold", align)
        wounds = dealt(against, face)
        outcome = f"{face.capitalize()}, takes {wounds}" if wounds else f"{face.capitalize()}, unhurt"
        canvas.text(below, outcome, 18, BLOOD if wounds else "", "bold", align)
