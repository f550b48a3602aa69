"""The shape of a pack for The Last Bottle of Rum, and what little the kiosk knows of the real box."""

from typing import Annotated, Literal

from msgspec import Meta, Struct

from companion.engine.prompts import Die
from companion.games.rum.sea import TILES

type Title = Annotated[str, Meta(min_length=1, max_length=28)]
type Small = Annotated[int, Meta(ge=0, le=6)]
type Copies = Annotated[int, Meta(ge=1, le=40)]

type Trait = Literal[
    "sail", "attack", "repair", "gain", "hand", "hold", "range", "harbour", "explorer", "reefproof", "ward",
    "powder", "discount", "cursed",
]  # fmt: skip
type Traits = dict[Trait, Annotated[int, Meta(ge=-2, le=3)]]

type Effect = Literal[
    "sail", "attack", "repair", "gain", "loot", "cleanse", "broadside", "plunder", "board", "hex", "shove", "scout",
    "redraw", "maelstrom", "storm", "windfall", "kraken",
]  # fmt: skip

type Deed = Literal["sailed", "explored", "reefs", "shots", "hits", "repaired", "taken", "traded", "spent", "curses"]


class Tile(Struct, frozen=True, forbid_unknown_fields=True):
    """Each island has a Map; `coin` is the icon that pays a doubloon."""

    title: Title
    kind: Literal["island", "sea", "reef", "outpost", "cave"] = "island"
    coin: bool = False
    icon: str = "island"
    copies: Copies = 1


class Treasure(Struct, frozen=True, forbid_unknown_fields=True):
    title: Title
    value: Annotated[int, Meta(ge=1, le=9)]
    traits: Traits = {}
    copies: Copies = 1


class Captain(Struct, frozen=True, forbid_unknown_fields=True):
    title: Title
    text: Annotated[str, Meta(max_length=90)]
    traits: Traits = {}
    icon: str = "pirate"


class Action(Struct, frozen=True, forbid_unknown_fields=True):
    """Free actions on top, and below them an effect with its `cost` and `curse`; a weather card's must be used."""

    title: Title
    sail: Small = 0
    attack: Small = 0
    repair: Small = 0
    gain: Small = 0
    effect: Effect | None = None
    amount: Annotated[int, Meta(ge=1, le=6)] = 1
    cost: Small = 0
    curse: bool = False
    weather: bool = False
    kraken: bool = False
    copies: Copies = 1

    def __post_init__(self) -> None:
        if self.weather and (self.cost or self.effect is None):
            raise ValueError("A weather card needs an effect, with no cost")


class Bounty(Struct, frozen=True, forbid_unknown_fields=True):
    title: Title
    deed: Deed
    amount: Annotated[int, Meta(ge=1, le=12)]
    copies: Copies = 1


class GhostPower(Struct, frozen=True, forbid_unknown_fields=True):
    """What happens to every player when the Ghost has five doubloons."""

    title: Title
    effect: Literal["curse", "damage", "plunder"]
    amount: Annotated[int, Meta(ge=1, le=3)] = 1


def numbers(cards: tuple[Tile | Treasure | Action | Bounty, ...]) -> list[str]:
    """A deck of the cards' places in the pack, each as often as it has copies."""
    return [str(number) for number, card in enumerate(cards) for _ in range(card.copies)]


class Pack(Struct, frozen=True, forbid_unknown_fields=True):
    die_faces: Annotated[tuple[Annotated[int, Meta(ge=0, le=2)], ...], Meta(min_length=6, max_length=6)]
    ghost: GhostPower
    captains: Annotated[tuple[Captain, ...], Meta(min_length=5, max_length=16)]
    tiles: tuple[Tile, ...]
    treasures: Annotated[tuple[Treasure, ...], Meta(max_length=200)]
    bounties: Annotated[tuple[Bounty, ...], Meta(min_length=2, max_length=200)]
    actions: Annotated[tuple[Action, ...], Meta(max_length=200)]

    def __post_init__(self) -> None:
        kinds = [tile.kind for tile in self.tiles for _ in range(tile.copies)]
        if len(kinds) != TILES or kinds.count("cave") != 1 or kinds.count("island") < 5:
            raise ValueError(f"There must be {TILES} tiles, with one cave and at least five islands")
        if any(tile.kind == "island" and tile.copies > 1 for tile in self.tiles):
            raise ValueError("Each island must be one of a kind, since it has a Map")
        if len(numbers(self.treasures)) < 20:
            raise ValueError("There must be at least 20 treasures")
        if sum(card.copies for card in self.actions if not (card.kraken or card.weather)) < 40:
            raise ValueError("There must be at least 40 action cards besides Krakens and weather")

    @property
    def die(self) -> Die:
        return Die("cannon", tuple(map(str, self.die_faces)))

    def tile(self, card: str) -> Tile:
        return TOLD_TILES.get(card) or self.tiles[int(card)]

    def treasure(self, card: str) -> Treasure:
        return TOLD_TREASURES.get(card) or self.treasures[int(card)]

    def captain(self, card: str) -> Captain:
        return REAL_CAPTAINS.get(card) or self.captains[int(card)]


TOLD_TILES = {
    "plain": Tile("Plain", "sea", icon="island"),
    "coin": Tile("Doubloon", "sea", coin=True, icon="island"),
    "reef": Tile("Reef", "reef", icon="alert-decagram"),
    "outpost": Tile("Outpost", "outpost", icon="lighthouse-on"),
    "cave": Tile("Cave", "cave", icon="tunnel"),
}
TOLD_TREASURES = {f"worth {value}": Treasure("Treasure", value) for value in range(1, 10)}

KRABBY, SHELLS = "Krabby Jones", 2
_SEE_BOARD = "The ability is on your board. Use Adjust for it."
REAL_CAPTAINS = {
    captain.title: captain
    for captain in (
        Captain("Von Croakington", _SEE_BOARD),
        Captain(KRABBY, "Your two Shells are counted under Adjust. The rest is on your board."),
        Captain("Humbolt", "Your hand is five cards.", {"hand": 1}),
        Captain("Archie Stoneshell", "Your hold takes three treasures.", {"hold": 1}),
        Captain("Grog Blackwater", _SEE_BOARD),
        Captain("Amirale Narhee", _SEE_BOARD),
        Captain("Madame Macaw", _SEE_BOARD),
        Captain("Goldrick Banana", _SEE_BOARD),
    )
}
