"""The deal, and the introduction in which the mercenaries meet."""

from companion.engine.prompts import CARDBOARD, Choose, Countdown, Draw, Option, Prompt
from companion.engine.words import Line, Seat, say, who
from companion.games.station.cast import Party
from companion.games.station.play import InPrivate, Play, Step
from companion.games.station.showing import CHARACTER_OPTIONS
from companion.games.station.world import TOGETHER, World

SPARES = 3

# Every step is spoken and timed alike, whoever is in the game.
SCRIPT = (
    ("Everyone, close your eyes.", 6),
    ("Mercenaries, but not the hidden one: open your eyes and find each other.", 11),
    ("Everyone, close your eyes.", 5),
    ("Mercenaries, but not the hidden one: keep your eyes shut and raise a thumb.", 8),
    ("Hidden mercenary, open your eyes and see the thumbs.", 10),
    ("Thumbs down. Everyone, close your eyes.", 6),
    ("Everyone, open your eyes.", 3),
)
HIDDEN_STEP, BOTH_LOOK = 4, "Hidden and special mercenaries, open your eyes and see each other and the thumbs."


class DealParty(Step):
    seat: Seat

    def ask(self, play: Play) -> Prompt:
        return Draw(key="deal", text=say("Deal the parties"), deck="parties", pile=tuple(play.world.undealt_parties))

    def do(self, play: Play, *values: str) -> None:
        play.world.undealt_parties.remove(values[0])
        play.world[self.seat].party = Party(values[0])


class Wish(InPrivate):
    """Everyone names a character, so that nobody can tell whose wish counts."""

    def ask(self, play: Play) -> Prompt | None:
        if not play.world[self.seat].alive:
            return None
        text, hint = say("{who}, wish in secret", who=who(self.seat)), say("Only one mercenary's wish comes true.")
        return Choose(key="wish", seat=self.seat, text=text, hint=hint, options=CHARACTER_OPTIONS, secret=True)

    def do(self, play: Play, *values: str) -> None:
        if values:
            play.world.wishes[self.seat] = values[0]
            play.tell("{who} has wished.", who=who(self.seat))


def _chooser(world: World) -> Seat:
    """The mercenary whose wish counts: the special one if there is one."""
    order = (Party.SPECIAL, Party.HIDDEN, Party.NORMAL, Party.ALLY)
    return min(range(len(world.travellers)), key=lambda seat: order.index(world[seat].party))


class DealCharacter(Step):
    """To a seat, or with None to the spare cards."""

    seat: Seat | None

    def ask(self, play: Play) -> Prompt:
        world = play.world
        chooser = _chooser(world)
        wish = world.wishes.get(chooser)
        pile = (wish,) if wish and self.seat == chooser else tuple(card for card in world.undealt if card != wish)
        return Draw(key="deal", text=say("Deal the characters"), deck="characters", pile=pile)

    def do(self, play: Play, *values: str) -> None:
        world, (card,) = play.world, values
        if card != CARDBOARD:
            world.undealt.remove(card)
        if self.seat is None:
            world.spares.append(card)
        else:
            world[self.seat].card.character = card


class BeginIntroduction(Step):
    def ask(self, play: Play) -> Prompt:
        return Choose(
            key="introduction",
            text=say("The introduction"),
            hint=say("The private screens already name each mercenary's fellows."),
            options=(
                Option("speak", say("Speak it"), primary=True, needs_sound=True),
                Option("skip", say("Go on"), "volume-off"),
            ),
        )

    def do(self, play: Play, *values: str) -> None:
        if values == ("speak",):
            play.tell("The introduction begins.")
            play.then(*map(Introduce, range(len(SCRIPT))))
        else:
            play.tell("The private screens stand in for the introduction.")


class Introduce(Step):
    number: int

    def ask(self, play: Play) -> Prompt:
        words, seconds = SCRIPT[self.number]
        line = Line(BOTH_LOOK if self.number == HIDDEN_STEP and play.world.ruling(TOGETHER) == "yes" else words)
        return Countdown(key="introduce", text=say("Hands off, and listen"), hint=line, speech=line, seconds=seconds)

    def do(self, play: Play, *values: str) -> None:
        if self.number == len(SCRIPT) - 1:
            play.tell("The introduction is over.")
