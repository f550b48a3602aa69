"""Everything on the table in a game of Sky Islands, secrets included."""

from msgspec import Struct, field

from companion.engine.rules import Switch
from companion.engine.words import Line, Seat
from companion.games.skies.board import ISLANDS, Board, Dock, Place, Side
from companion.games.skies.changes import BoardChanges

PILES = {"A": 2, "B": 4, "C": 2, "D": 4}
TREASURES_TO_END = 3

DECKS = {"treasure": "Treasures", "events": "Events"}

E_AND_F = Switch(
    "e_and_f",
    "E or F on the island die",
    {"reroll": "Roll again", "still": "No swap", "whirlpools": "The whirlpools"},
)
CAMPING = Switch("camping", "Staying in a dock", {"allowed": "Allowed", "forbidden": "Must undock"})
REVERSE = Switch("reverse", "After a reverse", {"round": "A new round", "short": "One more turn"})
SWITCHES = (E_AND_F, CAMPING, REVERSE)


class Ship(Struct):
    """One player's airship; `shown` holds the values of their treasures as these are turned over at the end."""

    place: Place | None
    hold: str | None = None
    bank: list[str] = []
    shown: list[int] = []
    spied: list[str] = []


class Turn(Struct):
    """What this turn's event has changed about it."""

    seat: Seat
    card: str | None = None
    notes: tuple[Line, ...] = ()
    bonus: int = 0
    dice: int = 1
    wind: Side | None = None
    changes: BoardChanges = BoardChanges()


class World(Struct):
    """Cards are positions in the pack, piles have their top card last, and a retired ship has no place.

    `waiting` are the seats still to move in this round, and `owed` those with a last turn to come.
    `cargo_reports` are the treasures taken or banked that the table may not have moved yet.
    """

    board: Board
    ships: list[Ship]
    switches: dict[str, str]
    undealt: list[str]
    events: list[str]
    turn: Turn
    discards: list[str] = []
    piles: dict[str, list[str]] = field(default_factory=lambda: {name: [] for name in ISLANDS})
    round: int = 0
    direction: int = 1
    waiting: list[Seat] = []
    finisher: Seat | None = None
    owed: list[Seat] = []
    flown: dict[Seat, tuple[Place, ...]] = {}
    ended: bool = False
    cargo_reports: list[Line] = []

    @property
    def flying(self) -> list[Seat]:
        return [seat for seat, ship in enumerate(self.ships) if ship.place is not None]

    def place(self, seat: Seat) -> Place:
        place = self.ships[seat].place
        assert place is not None
        return place

    def after(self, seat: Seat) -> list[Seat]:
        """Those still flying in the order of play, from the seat after this one round to this one."""
        count = len(self.ships)
        seats = [(seat + self.direction * step) % count for step in range(1, count + 1)]
        return [each for each in seats if self.ships[each].place is not None]

    def rivals(self, seat: Seat) -> list[Seat]:
        return [each for each in self.flying if each != seat]

    def docks_barred_to(self, seat: Seat) -> list[Place]:
        return [place for each in self.rivals(seat) if isinstance(place := self.place(each), Dock)]

    def docked_at(self, *ports: str) -> list[Seat]:
        return [seat for seat in self.flying if isinstance(place := self.place(seat), Dock) and place.port in ports]

    def ruling(self, switch: Switch) -> str:
        return switch.chosen(self.switches)
