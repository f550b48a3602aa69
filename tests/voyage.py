"""A game of Sky Islands played straight on the rules, so that a test can stage any position and any card."""

from msgspec.structs import replace

from companion.engine.packs import read_pack
from companion.games.skies import GAME
from companion.games.skies.board import Current, Side, Square, place_named, square_named
from companion.games.skies.cards import Calm
from tests.staged import Staged

PACK = read_pack(GAME)
CALM_PACK = replace(PACK, events=(Calm(title="Calm", text="Nothing stirs."),) * 43)
RED, YELLOW, BLUE, GREEN = range(4)


class Voyage(Staged):
    """Treasures are dealt in pack order: A gets 1 and 1, B 1 2 2 2, C 3 and 3, D 3 4 4 5, with the last on top."""

    def __init__(self, players=2, first=0, layout=None, **switches):
        super().__init__(GAME.rules(PACK), players, first=first, switches=switches, layout=layout)
        self.answer(*range(12), "ready")

    @property
    def lit(self):
        return {option.id for option in self.prompt.options if option.route and not option.primary}

    def put(self, seat, place):
        self.world.ships[seat].place = place_named(place)
        return self

    def at(self, seat):
        return str(self.world.ships[seat].place)

    def give(self, seat, hold=None, bank=()):
        """Take treasures, named by their values, off the islands."""

        def take(value):
            pile, card = next((p, c) for p in self.world.piles.values() for c in p if PACK.treasure(c).value == value)
            pile.remove(card)
            return card

        ship = self.world.ships[seat]
        ship.hold, ship.bank = hold and take(hold), [take(value) for value in bank]
        return self

    def current(self, square, flow):
        self.world.board = self.world.board.with_current(Current(square_named(square), Side(flow)))
        return self

    def whirlpools(self, *squares):
        self.world.board = replace(self.world.board, whirlpools=tuple(map(square_named, squares)))
        return self

    def island(self, name) -> Square:
        return self.world.board.port(name).square

    def event(self, title="nothing", *picks):
        """Draw a house card by its title, or report a cardboard one by its kind."""
        assert self.prompt.key == "event"
        titles = [card.title for card in PACK.events]
        return self.answer(titles.index(title) if title in titles else title, *picks)

    def roll(self, *faces):
        if self.prompt.key == "event":
            self.event()
        assert self.prompt.key == "roll"
        return super().roll(*faces)

    def fly(self, roll, to):
        return self.roll(roll).answer(to)

    def blow(self, side, roll):
        return self.event("wind", side).roll(roll).answer("go")

    def idle(self, turns):
        """Let turns pass with nobody moving; the result is who had them, with "islands" for each swap."""
        order = []
        while len(order) < turns and self.prompt.key != "reveal":
            if self.prompt.key == "islands":
                order.append("islands")
                self.answer("A").answer("C").answer("done")
            else:
                order.append(self.prompt.seat)
                self.fly(1, "stay")
        return order

    def reveal(self):
        while self.prompt:
            self.answer(self.prompt.options[0].id)
        return self.view().outcome
