"""Everything on the table in a game of Tortuga's Treasure."""

from enum import StrEnum
from itertools import combinations
from typing import NamedTuple

from msgspec import Struct

from companion.engine.rules import Switch
from companion.engine.words import Line, Seat
from companion.games.tortuga.mat import Hex

MOST_HEALTH, MOST_DICE = 12, 4
CHIPS = 4

DECKS = {"ships": "Ship cards"}
DIFFICULTY = Switch("difficulty", "Difficulty", {"normal": "Normal", "easy": "Easy", "hard": "Hard"})
GOAL = Switch("goal", "Play to", {"8": "8 doubloons", "3": "3 doubloons"})
WOUNDS = Switch("wounds", "After a boarding, wounds heal", {"some": "A little", "all": "Fully", "none": "Not at all"})
RETREAT = Switch("retreat", "Retreat from a boarding", {"no": "Never", "yes": "Allowed"})
SWITCHES = (DIFFICULTY, GOAL, WOUNDS, RETREAT)


class Role(StrEnum):
    CAPTAIN = "Captain"
    MIDSHIPMAN = "Midshipman"
    GUNNER = "Gunner"
    SURGEON = "Surgeon"


class Start(NamedTuple):
    health: int
    combat: int
    die: str


STARTS = {
    Role.CAPTAIN: Start(8, 1, "wind"),
    Role.MIDSHIPMAN: Start(6, 2, "flag"),
    Role.GUNNER: Start(7, 1, "cannon"),
    Role.SURGEON: Start(9, 1, "repair"),
}

type Crew = tuple[tuple[Role, ...], ...]


def crews(players: int) -> list[Crew]:
    """The ways to cover the four roles, singly or in pairs; the first has the rulebook's Captain and Surgeon."""
    found: list[Crew] = []
    for pair in sorted(combinations(Role, 2), key=lambda pair: pair != (Role.CAPTAIN, Role.SURGEON)):
        rest = tuple(role for role in Role if role not in pair)
        if players == 3:
            found.append((pair, *((role,) for role in rest)))
        elif players == 2 and Role.CAPTAIN in pair:
            found.append((pair, rest))
    return [tuple((role,) for role in Role)] if players == 4 else found


class Pirate(Struct):
    """`roles` maps each of theirs to its number of dice; `unspent` are the combat dice left in this round."""

    roles: dict[Role, int]
    health: int
    most_health: int
    combat: int
    unspent: int = 0
    one_at_a_time: bool = False
    retired: bool = False


class Enemy(Struct, omit_defaults=True):
    """A ship at sea. It has no flag until one is rolled, and its `mood` is "", "hunting" or "fleeing"."""

    chip: int
    at: Hex
    flag: str = ""
    mood: str = ""
    sails: int = 0
    hull: int = 0
    helping: bool = False
    card: str = ""
    wake: tuple[Hex, ...] = ()


class Foe(Struct, array_like=True):
    name: str
    health: int
    most_health: int


class Exchange(Struct, frozen=True):
    """The last blows, which stay on show."""

    seat: Seat
    foe: int
    mine: str
    theirs: str


class Battle(Struct):
    """A boarding. `loans` are dice gone from one seat to another, and `used` the roles whose power is spent."""

    chip: int
    title: str
    foes: list[Foe]
    target: int = 0
    attacks: int = 0
    loans: list[tuple[Seat, Seat]] = []
    used: list[Role] = []
    passed: list[Seat] = []
    last: Exchange | None = None


class World(Struct):
    """`fouled` and `holed` are the hits since we last moved; `repairs` counts the dice spent in this Sea phase.

    `enemy_reports` are the sinkings, moves, shots and new ships that the table has not yet acknowledged.
    """

    pirates: list[Pirate]
    switches: dict[str, str]
    at: Hex
    hull: int
    most_hull: int
    cards: list[str]
    taken: list[str] = []
    enemies: list[Enemy] = []
    wind: str = ""
    doubloons: int = 0
    fouled: int = 0
    holed: int = 0
    repairs: int = 0
    aim: int | None = None
    round: int = 0
    wake: tuple[Hex, ...] = ()
    battle: Battle | None = None
    won: bool | None = None
    enemy_reports: list[Line] = []

    @property
    def aboard(self) -> list[Seat]:
        return [seat for seat, pirate in enumerate(self.pirates) if not pirate.retired]

    @property
    def standing(self) -> list[Seat]:
        return [seat for seat in self.aboard if self.pirates[seat].health > 0]

    @property
    def goal(self) -> int:
        return int(self.ruling(GOAL))

    @property
    def occupied(self) -> list[Hex]:
        return [self.at, *(enemy.at for enemy in self.enemies)]

    def seat_of(self, role: Role) -> Seat:
        return next(seat for seat, pirate in enumerate(self.pirates) if role in pirate.roles)

    def dice(self, role: Role) -> int:
        return self.pirates[self.seat_of(role)].roles[role]

    def pool(self, seat: Seat) -> int:
        """A pirate's combat dice, with those lent and borrowed."""
        loans = self.battle.loans if self.battle else []
        return max(0, self.pirates[seat].combat + sum((to == seat) - (lender == seat) for lender, to in loans))

    def enemy(self, chip: int | None) -> Enemy | None:
        return next((enemy for enemy in self.enemies if enemy.chip == chip), None)

    def ruling(self, switch: Switch) -> str:
        return switch.chosen(self.switches)
