"""Everything on the table in a game of The Last Station, secrets included."""

from msgspec import Struct

from companion.engine.prompts import CARDBOARD
from companion.engine.rules import Switch
from companion.engine.words import Line, Seat
from companion.games.station.cast import Character, Party

DECKS = {"characters": "Characters", "events": "Events", "poison": "Poison cards", "cubes": "The roulette bag"}

TALK = Switch("talk", "The DM talks for", {"60": "A minute", "30": "30 seconds"})
DUELS = Switch("duels", "Duels are fought", {"kiosk": "On the kiosk", "cards": "With real cards"})
STARS = Switch("stars", "Starred events (they need props)", {"out": "Left out", "in": "Shuffled in"})
CURE = Switch("cure", "The Doctor's save and cure", {"separate": "One of each", "shared": "One in all"})
UZBEK = Switch("uzbek", "An attacked Uzbek", {"lives": "Lives", "dies": "Dies too"})
WISH = Switch("wish", "A mercenary picks a character", {"no": "No", "yes": "Yes"})
TOGETHER = Switch("together", "Special and hidden meet", {"no": "No", "yes": "Yes"})
SWITCHES = (TALK, DUELS, STARS, CURE, UZBEK, WISH, TOGETHER)


class Power(Struct, omit_defaults=True):
    """A character's abilities in someone's hands. A borrowed one lasts `until` a round's end."""

    character: str = CARDBOARD
    shown: bool = False
    spent: list[str] = []
    lost: bool = False
    until: int | None = None


class Traveller(Struct, omit_defaults=True):
    """One player. Their first power is their own card, and `told` is what they have learnt in secret.

    `doubled` means that the Trustworthy's two votes are declared, and `is_vote_unchosen` that they are being kept.
    """

    powers: list[Power]
    party: Party = Party.ALLY
    fate: str = ""
    retired: bool = False
    poisoned: bool = False
    disabled: bool = False
    shielded: bool = False
    doubled: bool = False
    told: list[Line] = []
    is_vote_unchosen: bool = False

    @property
    def alive(self) -> bool:
        return not self.fate

    @property
    def card(self) -> Power:
        return self.powers[0]

    @property
    def working(self) -> list[Power]:
        """The face-up abilities that can be used now."""
        return [] if self.disabled else [power for power in self.powers if power.shown and not power.lost]

    @property
    def face_down_indices(self) -> list[int]:
        """The indices in `powers` of those that are face down and not lost."""
        return [index for index, power in enumerate(self.powers) if not power.shown and not power.lost]

    @property
    def is_voting_twice(self) -> bool:
        return self.doubled and not self.is_vote_unchosen

    def has(self, character: Character) -> bool:
        return any(power.character == character for power in self.working)


class Happening(Struct, omit_defaults=True):
    """This round's event. It is `live` from its drawing until it is resolved or cancelled."""

    card: str
    live: bool = True
    involved: list[Seat] = []
    excused: list[Seat] = []
    stand_ins: dict[Seat, Seat] = {}
    claimed: list[Seat] = []
    only_for: Seat | None = None


class World(Struct):
    """`rulings` say what settled the latest clash; the `story` is told only at the end."""

    travellers: list[Traveller]
    dm: Seat
    switches: dict[str, str]
    party_cards: list[Party]
    undealt_parties: list[str]
    undealt: list[str]
    events: list[str]
    cardboard: bool
    discards: list[str] = []
    spares: list[str] = []
    spares_seen: int = 0
    wishes: dict[Seat, str] = {}
    round: int = 0
    event: Happening | None = None
    vote: bool | None = None
    quiet_rounds: int = 0
    final: bool = False
    winners: str | None = None
    rulings: list[Line] = []
    story: list[Line] = []
    successor: Seat | None = None
    last_poison_round: int | None = None

    def __getitem__(self, seat: Seat) -> Traveller:
        return self.travellers[seat]

    @property
    def alive(self) -> list[Seat]:
        return [seat for seat, traveller in enumerate(self.travellers) if not traveller.fate]

    @property
    def fallen(self) -> list[Seat]:
        return [seat for seat, traveller in enumerate(self.travellers) if traveller.fate and not traveller.retired]

    @property
    def chair(self) -> Seat | None:
        """The DM, or None, which means anyone, if the DM has fallen."""
        return self.dm if self[self.dm].alive else None

    @property
    def next_dm(self) -> Seat | None:
        """The `successor` whom the DM has named, if alive."""
        return self.successor if self.successor is not None and self[self.successor].alive else None

    def others(self, seat: Seat) -> list[Seat]:
        return [each for each in self.alive if each != seat]

    def clockwise(self, start: Seat) -> list[Seat]:
        """The living, from this seat on."""
        return sorted(self.alive, key=lambda seat: (seat - start) % len(self.travellers))

    def neighbours(self, seat: Seat) -> list[Seat]:
        ring = [each for each in self.clockwise(seat) if each != seat]
        return sorted({*ring[:1], *ring[-1:]})

    def says_ally(self, seat: Seat) -> bool:
        """The side that a player gives when asked: the Trustworthy lies, even fallen or blocked."""
        lies = any(power.character == Character.TRUSTWORTHY and not power.lost for power in self[seat].powers)
        return lies or self[seat].party is Party.ALLY

    def fellows(self, seat: Seat) -> list[Seat]:
        """The mercenaries whom this player saw in the introduction."""
        mine, seen = self[seat].party, {Party.NORMAL, Party.SPECIAL}
        if mine is Party.SPECIAL and self.ruling(TOGETHER) == "yes":
            seen.add(Party.HIDDEN)
        others = [each for each, other in enumerate(self.travellers) if each != seat and other.party in seen]
        return [] if mine is Party.ALLY else others

    def ruling(self, switch: Switch) -> str:
        return switch.chosen(self.switches)
