"""The shape of a pack for Tortuga's Treasure, which holds the numbers of the house rules; and the rulebook's dice."""

from typing import Annotated

from msgspec import Meta, Struct

from companion.engine.prompts import Die
from companion.games.tortuga.mat import HEADINGS

type Health = Annotated[int, Meta(ge=1, le=20)]
type ByCrewSize = Annotated[tuple[Annotated[float, Meta(ge=0, le=20)], ...], Meta(min_length=3, max_length=3)]
LARGEST_CREW = 10


def _die(name: str, colour: str, icons: dict[str, str]) -> Die:
    return Die(name, tuple(face for face in icons for _ in range(2)), colour, icons)


WIND_DIE = Die("wind", HEADINGS, "blue")
FLAG_DIE = _die("flag", "black", {"Spain": "castle", "England": "crown", "Pirate": "skull-crossbones"})
CANNON_DIE = _die("cannon", "green", {"sails": "sail-boat", "hull": "bomb", "water": "waves"})
REPAIR_DIE = _die("repair", "purple", {"hand": "hand-back-right", "hammer": "hammer", "saw": "hand-saw"})
COMBAT_DIE = _die("combat", "orange", {"slash": "sword", "shot": "pistol", "block": "sword-cross"})
ENEMY_DIE = _die("combat", "red", COMBAT_DIE.icons)


class Difficulty(Struct, frozen=True, forbid_unknown_fields=True):
    """An enemy crew has `hands`, and `growth` more for each doubloon won; both are listed for 2, 3 and 4 players.

    Up to `gang` foes attack each pirate in a round, and each pirate regains `rest` HP after a boarding.
    """

    hull: Health
    gang: Annotated[int, Meta(ge=1, le=5)]
    rest: Annotated[int, Meta(ge=0, le=12)]
    hands: ByCrewSize
    growth: ByCrewSize


class ShipCard(Struct, frozen=True, forbid_unknown_fields=True):
    """A crew: its leader, how many more or fewer `hands` than usual, and how many of those are tougher `veterans`."""

    title: Annotated[str, Meta(min_length=1, max_length=28)]
    leader: Annotated[str, Meta(min_length=1, max_length=20)]
    leader_health: Health = 4
    hands: Annotated[int, Meta(ge=-5, le=5)] = 0
    veterans: Annotated[int, Meta(ge=0, le=9)] = 0


class Pack(Struct, frozen=True, forbid_unknown_fields=True):
    hand_health: Health
    veteran_health: Health
    easy: Difficulty
    normal: Difficulty
    hard: Difficulty
    ships: Annotated[tuple[ShipCard, ...], Meta(min_length=8, max_length=100)]
