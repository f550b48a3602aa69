"""What a game adds to its phone pages: the class `GameContent` in `phone.py` beside its scene, if it has one."""

from collections.abc import Sequence
from importlib import import_module
from importlib.util import find_spec

from companion.engine.prompts import Option
from companion.engine.rules import Card, Game
from companion.engine.sight import Sight
from companion.engine.words import Seat
from ui.kiosk.box import Box
from ui.scenes.plain import Scene


class Content:
    """Every method is given the shared screen's sight, so none of them can show a secret."""

    secrets = "secrets"
    """What is seen while the pad is held; a game with none has no pad."""
    reacts = ""
    """The label of a button for interrupting that keeps its place even while it cannot be used."""

    def facts(self, sight: Sight, seat: Seat) -> Sequence[tuple[str, str]]:
        """Icons and short texts about the player's own seat."""
        return ()

    def cards(self, sight: Sight, seat: Seat) -> Sequence[Card]:
        """The cards that lie face up in front of the player."""
        return ()

    def standing(self, sight: Sight, seat: Seat) -> str:
        """A few words on any seat."""
        return ""

    def played(self, option: Option) -> tuple[int, ...]:
        """The places in the hand of the cards that a secret option plays."""
        return ()

    def get_status(self, sight: Sight) -> str:
        """Return the public facts that the open choice depends on. They stay visible beside the secrets."""
        return ""

    def get_option_card(self, sight: Sight, option: Option) -> Card | None:
        """Return the card that represents `option`, if it is offered as text and not in the board's image."""
        return None

    def get_round_targets(self, scene: Scene, options: Sequence[Option]) -> dict[str, Box]:
        """Return, by option id, the bounding box of each circular target on the board that `scene` has just drawn."""
        return {}


def content_for(game: Game) -> Content:
    scene = f"ui.scenes.{game.name}"
    if find_spec(scene) and find_spec(f"{scene}.phone"):
        content: Content = import_module(f"{scene}.phone").GameContent()
        return content
    return Content()
