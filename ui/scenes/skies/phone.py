"""Sky Islands on a phone."""

from collections.abc import Sequence
from typing import cast

from companion.engine.sight import Sight
from companion.engine.words import Seat
from companion.games.skies.view import SkyView
from ui.phones.content import Content


class GameContent(Content):
    secrets = "treasures"

    def facts(self, sight: Sight, seat: Seat) -> Sequence[tuple[str, str]]:
        view = cast(SkyView, sight.view)
        return [
            ("package-variant-closed", "Hold full" if view.ships[seat].carries else "Hold empty"),
            ("treasure-chest", f"{view.ships[seat].banked} banked"),
            *[("timer-sand", "Last turns")] * (view.last_turns and not view.outcome),
        ]

    def standing(self, sight: Sight, seat: Seat) -> str:
        ship = cast(SkyView, sight.view).ships[seat]
        if ship.shown:
            return f"Worth {sum(card.value or 0 for card in ship.shown)}"
        return f"{ship.banked} banked, hold full" if ship.carries else f"{ship.banked} banked"
