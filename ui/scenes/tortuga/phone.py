"""Tortuga's Treasure on a phone, where each player has their character and its upgrades."""

from collections.abc import Sequence
from typing import cast

from companion.engine.prompts import Option
from companion.engine.rules import Card
from companion.engine.sight import Sight
from companion.engine.words import Seat, say
from companion.games.tortuga.mat import HEXES
from companion.games.tortuga.powers import HEALING
from companion.games.tortuga.view import TortugaView
from companion.games.tortuga.world import MOST_DICE, STARTS, Role
from ui.kiosk.box import Box
from ui.phones.content import Content
from ui.scenes.plain import Scene
from ui.scenes.tortuga.deck import ROLE_ICONS
from ui.scenes.tortuga.scene import TortugaScene
from ui.scenes.tortuga.sea import ROOT_3

DUTIES = {
    Role.CAPTAIN: "Roll the wind and steer. Once a boarding, lend a die.",
    Role.MIDSHIPMAN: "Spot the flags of ships in sight.",
    Role.GUNNER: "Fire the cannons. Once a boarding, turn a slash into a shot.",
    Role.SURGEON: f"Repair the ship. Once a boarding, heal another by {HEALING} for a die.",
}


class GameContent(Content):
    secrets = ""

    def facts(self, sight: Sight, seat: Seat) -> Sequence[tuple[str, str]]:
        view = cast(TortugaView, sight.view)
        pirate = view.pirates[seat]
        dice = f"{pirate.unspent} of {pirate.pool} left" if view.battle else f"Combat {pirate.combat}"
        return [
            ("heart", f"{pirate.health}/{pirate.most_health} HP"),
            ("sword", dice),
            ("circle-multiple", f"{view.doubloons}/{view.goal}"),
        ]

    def cards(self, sight: Sight, seat: Seat) -> Sequence[Card]:
        view, cards = cast(TortugaView, sight.view), []
        for role, count in view.pirates[seat].roles:
            notes = [say("{die} dice: {count} of {most}.", die=STARTS[role].die.title(), count=count, most=MOST_DICE)]
            notes += [say("The power is used.")] * bool(view.battle and role in view.battle.used)
            cards.append(Card(f"The {role}", DUTIES[role], ROLE_ICONS[role], notes=tuple(notes)))
        return cards

    def standing(self, sight: Sight, seat: Seat) -> str:
        pirate = cast(TortugaView, sight.view).pirates[seat]
        return f"{pirate.health}/{pirate.most_health} HP"

    def get_round_targets(self, scene: Scene, options: Sequence[Option]) -> dict[str, Box]:
        """Return the inscribed circle of each course's last hex."""
        mat = cast(TortugaScene, scene).mat
        return {
            option.id: Box.around(mat.point(HEXES[option.route[-1]]), ROOT_3 * mat.radius)
            for option in options
            if mat and option.route
        }
