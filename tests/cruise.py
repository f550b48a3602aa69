"""A game of The Last Bottle of Rum played straight on the rules. The standard sea is numbered like this:

       1   2
   3   4   5   6   7
 8   9  10  11  12  13
  14  15   H  16  17
18  19  20  21  22  23
  24  25  26  27  28
        29  30
"""

from msgspec.structs import replace

from companion.engine.packs import read_pack
from companion.engine.prompts import CARDBOARD, Draw
from companion.games.rum import GAME
from companion.games.rum.pack import Action, Treasure
from companion.games.rum.world import Damage, Pair, Spot
from tests.staged import Staged

HOUSE = read_pack(GAME)
RED, YELLOW, BLUE, GREEN = range(4)
SAIL, FIRE, CANNONS, HULL, BOWSPRIT = Damage
PLAIN = ("Von Croakington", "Grog Blackwater", "Amirale Narhee", "Madame Macaw", "Goldrick Banana")
TILE = {tile.title: str(number) for number, tile in enumerate(HOUSE.tiles)}


class Cruise(Staged):
    """Red is about to play two cards. The sea is open water, face up; no pair has been found; captains are plain."""

    def __init__(self, players=2, captains=PLAIN, ours=(), **switches):
        self.pack = replace(
            HOUSE,
            actions=(Action("Blank", copies=40), Action("Kraken", kraken=True, copies=5)),
            treasures=(*(Treasure("Gold", value, copies=5) for value in range(1, 6)), *HOUSE.treasures),
        )
        super().__init__(GAME.rules(self.pack), players, ours=("captains", *ours), switches=switches)
        while not self.world.round:
            prompt = self.prompt
            if isinstance(prompt, Draw):
                self.answer(
                    (prompt.outcomes[0].id if prompt.outcomes else CARDBOARD) if prompt.deck in ours else prompt.pile[0]
                )
            else:
                self.answer(captains[prompt.seat] if prompt.key == "captain" else prompt.options[-1].id)
        self.start = [replace(spot) for spot in self.world.spots], list(self.world.pairs)
        self.world.spots[1:] = [Spot(TILE["Open water"], up=True) for _ in range(30)]
        self.world.pairs[:] = [replace(pair, at=None) for pair in self.world.pairs]

    @property
    def lit(self):
        return {int(option.route[-1]) for option in self.prompt.options if option.route}

    def __getitem__(self, seat):
        return self.world.ships[seat]

    def values(self, seat):
        return [treasure.value for treasure in self.view().ships[seat].hold]

    def ship(self, seat, hold=(), **fields):
        for name, value in {"hold": [str(value - 1) for value in hold], **fields}.items():
            setattr(self[seat], name, list(value) if isinstance(value, tuple) else value)
        return self

    def tile(self, number, title, up=True):
        self.world.spots[number] = Spot(TILE[title], up)
        return self

    def pair(self, slot, value, at):
        self.world.pairs[slot] = Pair(self.world.pairs[slot].map, str(value - 1), at)
        return self

    def card(self, title="Card", **fields):
        """Add a card to the pack; the result is its number."""
        self.pack = self.rules.pack = replace(self.pack, actions=(*self.pack.actions, Action(title, **fields)))
        return str(len(self.pack.actions) - 1)

    def draws(self):
        """Let the kiosk draw the first card of whatever it is drawing, up to the next choice or token."""
        while isinstance(self.prompt, Draw) and self.prompt.deck != "damage":
            self.answer(self.prompt.pile[0])
        return self

    def play(self, second=None, **fields):
        """Play a card with these actions, and a blank one."""
        hand = self.draws()[self.prompt.seat].hand
        hand[:2] = self.card(**fields), self.card(**second) if second else "0"
        return self.answer("1/2")

    def sail(self, *tiles):
        for tile in tiles:
            self.answer(f"sail/{tile}").draws()
        return self

    def effect(self):
        return self.answer(next(each for each in self.offered if each.startswith("effect")))

    def end(self):
        return self.answer("end")

    def rest(self, turns=1):
        for _ in range(turns):
            self.play().end()
        return self
