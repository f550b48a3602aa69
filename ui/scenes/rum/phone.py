"""The Last Bottle of Rum on a phone."""

from collections.abc import Sequence
from typing import cast

from companion.engine.prompts import Option
from companion.engine.rules import Card
from companion.engine.sight import Sight
from companion.engine.words import Seat, say
from companion.games.rum.actions import ACTION_ICONS
from companion.games.rum.harm import ICONS
from companion.games.rum.pack import REAL_CAPTAINS, Captain
from companion.games.rum.view import RumView, describe
from ui.kiosk.box import Box
from ui.phones.content import Content
from ui.scenes.plain import Scene
from ui.scenes.rum.chart import ROOT_3
from ui.scenes.rum.scene import RumScene


def _create_captain_card(captain: Captain) -> Card:
    return Card(captain.title, captain.text, captain.icon, house=captain.title not in REAL_CAPTAINS)


class GameContent(Content):
    secrets = "hand"

    def facts(self, sight: Sight, seat: Seat) -> Sequence[tuple[str, str]]:
        view = cast(RumView, sight.view)
        ship, left = view.ships[seat], view.left if view.left and view.active == seat else ()
        return [
            ("bottle-wine", f"Loot {ship.loot}"),
            ("skull", f"Curse {ship.curses}"),
            ("circle-multiple", str(ship.doubloons)),
            ("treasure-chest", f"{len(ship.hold)}/{ship.room}"),
            *[("snail", str(ship.shells))] * bool(ship.shells),
            *((ICONS[kind], kind.capitalize()) for kind in ship.damage),
            *((icon, str(count)) for icon, count in zip(ACTION_ICONS.values(), left, strict=False) if count),
        ]

    def cards(self, sight: Sight, seat: Seat) -> Sequence[Card]:
        ship = cast(RumView, sight.view).ships[seat]
        captains = [ship.captain] if ship.captain else []
        return [
            *map(_create_captain_card, captains),
            *(Card(each.title, describe(each.traits), "treasure-chest", value=each.value) for each in ship.hold),
        ]

    def standing(self, sight: Sight, seat: Seat) -> str:
        ship = cast(RumView, sight.view).ships[seat]
        return f"Loot {ship.loot}, Curse {ship.curses}"

    def get_status(self, sight: Sight) -> str:
        """Return the cost of each shot that is possible now."""
        template, lines = "Shot at {target}: attacks {attacks}, doubloons {doubloons}.", []
        for seat, attack_count, doubloon_count in cast(RumView, sight.view).shots:
            target = str(sight.players[seat]) if seat < len(sight.players) else "the Ghost"
            lines.append(sight.spell(say(template, target=target, attacks=attack_count, doubloons=doubloon_count)))
        return "\n".join(lines)

    def get_option_card(self, sight: Sight, option: Option) -> Card | None:
        if not option.icon.startswith("captain:"):
            return None
        return _create_captain_card(dict(cast(RumView, sight.view).captains)[option.id])

    def get_round_targets(self, scene: Scene, options: Sequence[Option]) -> dict[str, Box]:
        """Return the inscribed circle of each route's last tile."""
        chart = cast(RumScene, scene)._chart
        return {
            option.id: Box.around(chart.points[int(option.route[-1])], ROOT_3 * chart.radius)
            for option in options
            if chart and option.route
        }

    def played(self, option: Option) -> tuple[int, ...]:
        places = option.id.split("/")
        return tuple(int(place) - 1 for place in places) if len(places) > 1 else ()
