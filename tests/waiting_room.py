"""A game of The Last Station played straight on the rules, with whatever cards a test asks for."""

from companion.engine.packs import read_pack
from companion.engine.prompts import CARDBOARD, Countdown
from companion.games.station import GAME
from companion.games.station.cast import Character, Party
from tests.staged import Staged

PACK = read_pack(GAME)
A, M, S, H = Party.ALLY, Party.NORMAL, Party.SPECIAL, Party.HIDDEN
HARMLESS = "Poison Pen"


class Room(Staged):
    """Seat 0 is the DM of round 2 and has the floor. Unnamed seats get characters that the test does not use."""

    def __init__(self, *characters, parties=(A, A, A, A, M, S, A), cardboard=False, start=True, **switches):
        layout = dict(zip(("allies", "normal", "special", "hidden"), map(parties.count, Party), strict=True))
        ours, self.cardboard = ("characters",) * cardboard, cardboard
        super().__init__(GAME.rules(PACK), len(parties), first=1, ours=ours, switches=switches, layout=layout)
        for party in parties:
            self.answer(party.value)
        rest = [character.value for character in reversed(Character) if character not in characters]
        # These two act unasked when attacked, so they are dealt last.
        self.cards = [*characters, *sorted(rest, key=lambda character: character in ("Undying", "Uzbek"))]
        if start:
            for character in self.cards[: len(parties) + 3]:
                self.answer(CARDBOARD if cardboard else character)
            self.answer(*["done"] * len(parties), "skip", "opening", "resolved", 0)

    @property
    def seats(self):
        """The seats that the open prompt lights."""
        return [int(each) for each in self.offered if each.isdecimal()]

    @property
    def may_step_forward(self):
        return [prompt.seat for prompt in self.prompts if prompt.aside and prompt.seat is not None]

    @property
    def fallen(self):
        return [seat for seat, each in enumerate(self.world.travellers) if not each.alive]

    def knows(self, seat):
        return [note.spell(self.players) for note in self.view(seat).hand[2].notes]

    def wait(self):
        assert isinstance(self.prompt, Countdown)
        return self.reply(self.prompt)

    def forward(self, seat):
        return self.reply(next(prompt for prompt in self.prompts if prompt.aside and prompt.seat == seat), "forward")

    def request_turn_over(self, seat):
        """Ask, in an open claim, to turn over the face-down card of `seat`. The rules may leave it face down."""
        if shows := [each for each in self.offered if each.startswith("show")]:
            self.answer(shows[0])
        if self.prompt.key == "character":
            named = self.cards[seat] if self.cards[seat] in [option.id for option in self.prompt.outcomes] else "pass"
            self.answer(named if self.cardboard else self.prompt.pile[0])
        return self

    def turn_over(self, seat):
        return self.forward(seat).request_turn_over(seat)

    def can(self, ability):
        return self.prompt.key == "act" and any(each.startswith(f"{ability}/") for each in self.offered)

    def use(self, seat, ability, *targets):
        self.turn_over(seat)
        assert self.can(ability), f"{ability} is not among {self.offered}"
        self.answer([each for each in self.offered if each.startswith(f"{ability}/")][-1], *targets)
        return self.answer("go") if self.prompt and self.prompt.key == "aim" else self

    def show(self, seat):
        """Turn the card of `seat` over by an adjustment, as an event would."""
        self.adjust("show", seat).answer("show")
        return self.answer(self.cards[seat] if self.cardboard else self.prompt.pile[0])

    def step_back(self):
        return self.answer("pass") if self.prompt.key == "act" else self

    def settle(self):
        """Let every window pass, confirm any deaths and look at any secret."""
        while (prompt := self.prompt) is not None:
            if isinstance(prompt, Countdown) and not prompt.done:
                self.wait()
            elif prompt.key in ("fall", "look"):
                self.answer(self.offered[0])
            else:
                break
        return self

    def eliminate(self, *seats):
        for seat in seats:
            self.adjust("eliminate", seat).settle()
        return self

    def draw(self, title=HARMLESS):
        """End the DM's talk, and draw an event, which is then still to be read."""
        self.wait()
        card = str([card.title for card in PACK.events].index(title))
        self.world.events += [card] * (card not in self.world.events)
        return self.answer(card)

    def event(self, title=HARMLESS):
        """Play up to an event's five seconds."""
        return self.draw(title).answer("told")

    def to_the_question(self):
        """Play up to the vote on voting, through a harmless event."""
        return self.event().wait().wait()

    def to_the_tally(self):
        return self.to_the_question().answer("yes").wait().settle()

    def next_round(self, dm=None):
        self.to_the_question().answer("no")
        return self.answer(self.seats[0] if dm is None else dm)

    def duel(self, first, second):
        for cards in zip(first.split(), second.split(), strict=True):
            self.answer(*cards)
        return self
