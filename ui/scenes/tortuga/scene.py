"""The sea or the deck, under a strip with the wind, our hull and the doubloons."""

from collections.abc import Callable, Sequence
from functools import partial
from random import Random
from typing import TYPE_CHECKING, Any, cast

import msgspec

from companion.engine.prompts import Option
from companion.engine.sight import Sight
from companion.engine.survey import open_key
from companion.engine.words import Seat
from companion.games.tortuga.mat import HEXES
from companion.games.tortuga.sailing import SHORT
from companion.games.tortuga.view import TortugaView
from companion.games.tortuga.world import DIFFICULTY, GOAL, Crew, crews
from ui.kiosk.box import Box, Point
from ui.kiosk.canvas import Canvas, fade, glow
from ui.kiosk.look import Palette, colour
from ui.kiosk.widgets.buttons import button, choices
from ui.kiosk.widgets.marks import DIE_COLOURS, badge, mark
from ui.kiosk.widgets.reminder import draw_reminder
from ui.kiosk.widgets.routes import Glide
from ui.scenes.plain import Scene
from ui.scenes.ships import sailing_ship
from ui.scenes.tortuga import crew, deck, sea

if TYPE_CHECKING:
    from ui.kiosk.screens.setup import SetupScreen

CHIP_PROMPT_KEYS = ("enemy", "lay out")
"""The prompts that only wait for chips to be moved, and so have room in the column."""


def _crew_of(layout: Any, players: int) -> Crew | None:
    try:
        roles = msgspec.convert(layout, Crew)
    except msgspec.ValidationError:
        return None
    return roles if roles in crews(players) else None


class TortugaScene(Scene):
    palette = Palette(
        night="#160f0b", dusk="#2e2018", panel="#33241b", button="#4d3626", soft="#dfcdb8", faint="#7a6048"
    )
    layout_name = "The voyage"
    has_aside_buttons = True

    def __init__(self) -> None:
        super().__init__()
        self.glide, self.helm = Glide(), sea.Helm()
        self.mat: sea.Mat | None = None

    def lights(self, option: Option) -> bool:
        return option.icon.startswith("foe:") or option.icon == SHORT

    def echoes(self, option: Option) -> bool:
        return bool(option.route) and not self.lights(option)

    def draw_board(
        self, canvas: Canvas, box: Box, sight: Sight, lit: Sequence[Option], choose: Callable[[Option], object]
    ) -> None:
        view = cast(TortugaView, sight.view)
        strip, box = box.cut_top(30, 4)
        self._strip(canvas, strip, view)
        self.mat = None
        if view.battle:
            deck.draw_deck(canvas, box, sight, view, view.battle, lit, choose)
        elif not lit and (view.outcome or open_key(sight) == "upgrade"):
            lost = view.outcome and not view.outcome.winners
            mats, picture = box.cut_bottom(284 if len(view.pirates) - len(view.out) > 2 else 230, 4)
            canvas.stamp(picture, "wreck" if lost else "hoard", crew.wreck if lost else crew.hoard)
            crew.draw_mats(canvas, mats, sight, view)
        else:
            self.mat = sea.draw_sea(canvas, box, view, lit, self.glide)
            if lit:
                self.helm.offer(canvas, self.mat, lit, choose)

    def where(self, cell: str) -> Box | None:
        return Box.around(self.mat.point(HEXES[cell]), 2 * self.mat.radius) if self.mat else None

    def draw_notes(self, canvas: Canvas, box: Box, sight: Sight) -> bool:
        reports = cast(TortugaView, sight.view).enemy_reports
        if not reports or open_key(sight) not in CHIP_PROMPT_KEYS:
            return False
        reminder, news = box.cut_bottom(min(box.h, 82 if len(reports) > 2 else 48), 4)
        lines = [sight.spell(event.text) for event in sight.news if event.text not in reports]
        canvas.text(news.inset(2, 0), " ".join(lines[-3:]), 17, align="top")
        draw_reminder(canvas, reminder, sight, reports)
        return True

    def draw_seats(self, canvas: Canvas, box: Box, sight: Sight) -> None:
        """At sea the crew's HP and dice give way to the enemy's reports, unless `draw_notes` has those."""
        reports = cast(TortugaView, sight.view).enemy_reports
        if reports and open_key(sight) not in CHIP_PROMPT_KEYS:
            draw_reminder(canvas, box, sight, reports)
        else:
            super().draw_seats(canvas, box, sight)

    def draw_seat(self, canvas: Canvas, box: Box, sight: Sight, seat: Seat) -> None:
        pirate, palette = cast(TortugaView, sight.view).pirates[seat], canvas.palette
        awaited = any(asked.prompt.seat == seat for asked in sight.awaited)
        top, row = self.seat_plate(canvas, box, sight, seat, awaited).grid(1, 2, 0)
        health, row = row.cut_right(34)
        canvas.text(top, str(sight.players[seat]), 14, style="bold")
        if seat in sight.view.out:
            return
        canvas.text(
            health,
            f"{pirate.health}/{pirate.most_health}",
            13,
            palette.good if pirate.health > 2 else palette.warning,
            "bold",
            "right",
        )
        dice = [
            ("sword", pirate.pool, DIE_COLOURS["orange"]),
            *((deck.ROLE_ICONS[role], count, palette.gold) for role, count in pirate.roles),
        ]
        for cell, (icon, count, ink) in zip(row.grid(max(3, len(dice)), gap=0), dice, strict=False):
            canvas.icon((cell.x + 7, cell.centre[1]), icon, 14, ink)
            canvas.text(Box(cell.x + 15, cell.y, 12, cell.h), str(count), 13, style="bold")

    def draw_secrets(self, canvas: Canvas, box: Box, sight: Sight) -> None:
        words, box = box.cut_bottom(26, 2)
        crew.draw_mats(canvas, box, sight, cast(TortugaView, sight.view))
        canvas.text(words, "This crew keeps no secrets.", 16, canvas.palette.soft, align="centre")

    def draw_cover(self, canvas: Canvas, box: Box) -> None:
        canvas.stamp(box, "tortuga cover", _cover)

    def draw_layout(self, canvas: Canvas, box: Box, setup: "SetupScreen") -> None:
        for switch, order in ((DIFFICULTY, ("easy", "normal", "hard")), (GOAL, ("3", "8"))):
            row, box = box.cut_top(48, 5)
            choose = partial(setup.switches.__setitem__, switch.key)
            labels = {choice: switch.choices[choice] for choice in order}
            choices(canvas, row, switch.label, labels, switch.chosen(setup.switches), choose)
        if not (legal := crews(len(setup.seated))):
            return
        chosen = _crew_of(setup.layout, len(setup.seated)) or legal[0]
        other, box = box.cut_right(104, 6)
        if legal[1:]:
            onward = partial(setup.lay, msgspec.to_builtins(legal[(legal.index(chosen) + 1) % len(legal)]))
            button(canvas, other, "Other roles", onward, "account-switch")
        else:
            canvas.text(other, "Roles follow the order of the seats.", 13, canvas.palette.soft, align="right")
        for row, seat, roles in zip(box.grid(1, len(chosen), 0), setup.seated, chosen, strict=True):
            left, words = row.cut_left(24, 6)
            badge(canvas, left.centre, 20, setup.player(seat))
            canvas.text(words, " and ".join(roles), 16)

    def sound_layout(self, layout: Any, players: int) -> Any:
        return layout if _crew_of(layout, players) else None

    def _strip(self, canvas: Canvas, box: Box, view: TortugaView) -> None:
        palette = canvas.palette
        wind, box = box.cut_left(108, 4)
        hull, gold = box.cut_left(150, 4)
        for part in (wind, hull, gold):
            canvas.panel(part, palette.panel, radius=8)
        arrow, words = wind.inset(5, 0).cut_left(24, 4)
        canvas.text(words, f"Wind {view.wind}" if view.wind else "No wind", 16, style="bold")
        mark(canvas, arrow.centre, f"heading:{view.wind}" if view.wind else "weather-windy", 22, DIE_COLOURS["blue"])
        figure, bar = hull.inset(7, 0).cut_left(54, 2)
        canvas.text(figure, f"Hull {max(0, view.hull)}", 15, style="bold")
        deck.health_bar(
            canvas, bar.inset(0, 9), view.hull, view.most_hull, palette.good if view.hull > 3 else sea.BLOOD
        )
        canvas.stamp(gold, ("doubloons", view.doubloons, view.goal), partial(_doubloons, view=view))


def _doubloons(canvas: Canvas, box: Box, view: TortugaView) -> None:
    for number, cell in enumerate(box.inset(6, 0).grid(view.goal, gap=0)):
        if number < view.doubloons:
            _coin(canvas, cell.centre, 19)
        else:
            canvas.oval(Box.around(cell.centre, 18), None, canvas.palette.faint, 1.5)


def _coin(canvas: Canvas, centre: Point, size: float) -> None:
    canvas.oval(Box.around(centre, size), "#ffd368", "#b57a1c", size / 10)
    canvas.icon(centre, "star-four-points", size * 0.54, "#b57a1c")


def _cover(canvas: Canvas, box: Box) -> None:
    sky, water = box.cut_top(box.h * 0.58)
    canvas.panel(sky.inset(-2), fade(sky, "#120c22", "#7a3430"), radius=0)
    canvas.panel(water.inset(-2, 0), fade(water, "#1d4f66", "#08161f"), radius=0)
    random, flash = Random(8), box.at(0.76, 0.55)
    for _ in range(60):
        x, y = water.at(random.random(), random.random())
        canvas.line([(x, y), (x + random.uniform(10, 44), y)], colour("#bfeef2", 0.22), 2)
    canvas.oval(Box.around(flash, 360), glow(flash, 180, "#ffcf70", "#ff7a3a", (0.8, 0)))
    sailing_ship(canvas, Box.around(box.at(0.92, 0.5), 130), sea.SAILS["Spain"], "castle", "#9c2f24")
    for puff in range(7):
        canvas.oval(
            Box.around((flash[0] + 30 + puff * 9, flash[1] + 20 - puff**1.5 * 5), 26 + puff * 7), colour("#f3e6d4", 0.3)
        )
    sea.our_ship(canvas, Box.around(box.at(0.74, 0.6), 220))
    for coin in range(8):
        _coin(canvas, (box.w - 236 + coin * 29, box.h - 34), 26)
