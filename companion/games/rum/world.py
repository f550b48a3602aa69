"""Everything on the table in a game of The Last Bottle of Rum, secrets included."""

from enum import StrEnum

from msgspec import Struct

from companion.engine.prompts import CARDBOARD
from companion.engine.rules import Switch
from companion.engine.words import Line, Seat
from companion.games.rum.sea import HIDEOUT, Hex, Sea, sea_of

LOOT_TO_WIN, MOST_CURSES, MOST_DAMAGE = 10, 5, 5
HAND, HOLD = 4, 2
EACH_DAMAGE = 5

DECKS = {
    "tiles": "Face-down tiles",
    "maps": "Maps and Treasures",
    "actions": "Action cards",
    "bounties": "Bounties",
    "damage": "The Damage bag",
    "captains": "Captains",
}

OFF_ON = {"off": "Off", "on": "On"}
BOUNTIES = Switch("bounties", "Bounty Quests", OFF_ON, expansion=True)
WEATHER = Switch("weather", "Weather", OFF_ON, expansion=True)
GHOST = Switch("ghost", "The Ghost (2 players)", OFF_ON, expansion=True, players=2)
GAINS = Switch("gains", "In three-for-one, “gain 3” is", {"one": "One action", "many": "Three actions"})
FIRE = Switch("fire", "A fire's loss is chosen by", {"owner": "The owner", "attacker": "The attacker"})
CALM_KRAKEN = Switch("kraken", "With no curses, the Kraken hits", {"nobody": "Nobody", "all": "Everyone"})
SHORTFALL = Switch(
    "shortfall", "Too little Loot for the Kraken", {"damage": "All as Damage", "both": "Loot, then Damage"}
)
TILE_SET = Switch("tile_set", "The tiles on the table", {"ask": "Ask", "printed": "Printed", "bought": "Bought"})
SWITCHES = (BOUNTIES, WEATHER, GHOST, GAINS, FIRE, CALM_KRAKEN, SHORTFALL, TILE_SET)


class Damage(StrEnum):
    SAIL = "Torn sail"
    FIRE = "Cabin on fire"
    CANNONS = "Cannons wrecked"
    HULL = "Hole in the hull"
    BOWSPRIT = "Broken bowsprit"


class Deck(Struct, omit_defaults=True):
    cards: list[str] = []
    discards: list[str] = []

    @property
    def pile(self) -> tuple[str, ...]:
        return tuple(self.cards or self.discards)

    def discard(self, *cards: str) -> None:
        """Cardboard cards have no place in the kiosk's piles."""
        self.discards += [card for card in cards if card.isdecimal()]


class Spot(Struct, omit_defaults=True, array_like=True):
    """One place in the sea: its tile, whether the kiosk may show that, and whether a doubloon lies on it."""

    tile: str = CARDBOARD
    up: bool = False
    coin: bool = False


class Pair(Struct):
    """A Map and its Treasure; `at` is the tile once it is known."""

    map: str
    treasure: str
    at: int | None = None


class Ship(Struct, omit_defaults=True):
    captain: str = ""
    at: int = HIDEOUT
    loot: int = 0
    curses: int = 0
    doubloons: int = 0
    shells: int = 0
    extra_room: int = 0
    hold: list[str] = []
    damage: list[Damage] = []
    hand: list[str] = []
    bounties: list[str] = []
    retired: bool = False


class Ghost(Struct):
    at: int = HIDEOUT
    cave: int = HIDEOUT
    doubloons: int = 0
    damage: int = 0
    stolen: list[str] = []


class Turn(Struct, omit_defaults=True):
    """The actions and effects still unused, and the `deeds` done. With cardboard cards nothing is `counted`.

    Unused `gains` go into the purse at once where they can, and come out again if they are exchanged.
    `is_after_primary` is true if a primary button was offered since the last order.
    """

    seat: Seat
    counted: bool = False
    played: list[str] = []
    effects: list[str] = []
    actions: dict[str, int] = {}
    gains: list[int] = []
    pocketed: bool = False
    shot_at: list[Seat] = []
    took_bounty: bool = False
    deeds: dict[str, int] = {}
    is_after_primary: bool = False


class Instruction(Struct, frozen=True, omit_defaults=True):
    """A change that the table must copy, which is shown until it is acknowledged.

    The camera can acknowledge one that only moves the pawn of `moved_seat`, or that `is_informational`.
    One that `is_optional` causes no Pause, but is listed if the same order leads to one. It replaces any earlier
    Instruction with the same non-empty `subject`.
    """

    text: Line
    moved_seat: Seat | None = None
    is_informational: bool = False
    is_optional: bool = False
    subject: str = ""


class World(Struct):
    """The Ghost's seat is the one after the last player's; `wakes` are the latest routes, by seat."""

    shape: tuple[Hex, ...]
    spots: list[Spot]
    ships: list[Ship]
    switches: dict[str, str]
    ours: tuple[str, ...]
    first: Seat
    turn: Turn
    tiles: list[str]
    maps: Deck
    treasures: Deck
    actions: Deck
    bounties: Deck
    ghost: Ghost | None = None
    top_bounty: str | None = None
    pairs: list[Pair] = []
    maelstroms: list[int] = []
    round: int = 0
    wakes: dict[Seat, list[int]] = {}
    winner: Seat | None = None
    instructions: list[Instruction] = []

    @property
    def tile_set(self) -> str | None:
        """The choice of TILE_SET, or None unless the kiosk's Maps lead to physical tiles."""
        return self.ruling(TILE_SET) if "tiles" in self.ours and "maps" not in self.ours else None

    @property
    def sea(self) -> Sea:
        return sea_of(self.shape)

    @property
    def afloat(self) -> list[Seat]:
        return [seat for seat, ship in enumerate(self.ships) if not ship.retired]

    @property
    def ghost_seat(self) -> Seat:
        return len(self.ships)

    @property
    def pairs_shown(self) -> int:
        return 2 if self.ghost else 3 if len(self.ships) < 4 else 4

    def at(self, seat: Seat) -> int:
        return self.ghost.at if self.ghost and seat == self.ghost_seat else self.ships[seat].at

    def rivals(self, seat: Seat) -> list[Seat]:
        return [each for each in self.afloat if each != seat]

    def in_the_open(self, seat: Seat) -> dict[Seat, int]:
        """The ships that the Pirate Code lets this one attack, and how far off each is."""
        others = [*self.rivals(seat), *([self.ghost_seat] if self.ghost and seat != self.ghost_seat else [])]
        here, sea = self.at(seat), self.sea
        return {each: sea.distance(here, there) for each in others if HIDEOUT not in (here, there := self.at(each))}

    def bag(self) -> tuple[str, ...]:
        held = [token for ship in self.ships for token in ship.damage]
        return tuple(kind.value for kind in Damage for _ in range(EACH_DAMAGE - held.count(kind)))

    def ruling(self, switch: Switch) -> str:
        return switch.chosen(self.switches)
