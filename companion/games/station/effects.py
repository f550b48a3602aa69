"""What an event does to those who take part."""

from companion.engine.events import Reveal
from companion.engine.prompts import CARDBOARD, Choose, Countdown, Draw, Option, Prompt
from companion.engine.words import Line, Seat, say, who
from companion.games.station.cast import Character, Party
from companion.games.station.contests import contest
from companion.games.station.deaths import Fate, doom
from companion.games.station.pack import NEEDING_NOBODY, REVEALING, EventCard
from companion.games.station.play import InPrivate, Pause, Play, Step
from companion.games.station.showing import TurnOver
from companion.games.station.windows import Interruptible
from companion.games.station.world import Happening

KEPT_BY_INFORMER = "Only {who}, the Informer, will learn what this event reveals."


class Happen(Step):
    def do(self, play: Play, *values: str) -> None:
        event, card = play.world.event, play.card
        if event is None or card is None:
            return
        seats = [event.stand_ins.get(seat, seat) for seat in event.involved if seat not in event.excused]
        present = play.world.fallen if card.who == "fallen" else play.world.alive
        event.involved = seats = [
            seat for seat in dict.fromkeys(seats) if seat in present and seat not in event.excused
        ]
        if not seats and card.effect not in NEEDING_NOBODY:
            play.rule("Nobody takes part, so nothing happens.")
        else:
            _carry_out(play, event, card, seats)


def _carry_out(play: Play, event: Happening, card: EventCard, seats: list[Seat]) -> None:
    world = play.world
    if card.effect in REVEALING:
        apply_informer(play, event)
    to_each = {
        "poison": play.poison,
        "cure": play.cure,
        "refresh": play.refresh,
        "disable": play.disable,
        "shield": play.shield,
    }
    match card.effect:
        case "talk":
            play.then(Resolve(card.seconds))
        case "contest":
            contest(play, seats)
        case "poison_one":
            play.then(Cups(seats))
        case "take_token":
            play.crown(seats[0])
        case "force_vote" | "no_vote":
            world.vote = card.effect == "force_vote"
        case "any_mercenary":
            unknown = [seat for seat in seats if world[seat].card.character == CARDBOARD]
            play.then(*map(AskIfTrustworthy, unknown), AnswerGroupQuestion(seats))
        case "show_spare":
            show_spare(play, event)
        case effect if effect in to_each:
            for seat in seats:
                to_each[effect](seat)
        case "show_side" if len(seats) > 1 and not world.cardboard and event.only_for is None:
            # The table shows only the latest rulings, so each side waits to be acknowledged.
            for seat in seats:
                single_out(play, event, card.effect, seat)
            play.then(*(Pause(say("{who}'s side", who=who(seat)), play.side_of(seat)[0]) for seat in seats))
        case effect:
            for seat in seats:
                single_out(play, event, effect, seat)


def apply_informer(play: Play, event: Happening) -> None:
    """Restrict what `event` reveals to the DM, if the DM is a face-up Informer."""
    dm = play.world.chair
    if event.only_for is None and dm is not None and play.world[dm].has(Character.INFORMER) and not play.silenced:
        event.only_for = dm
        play.rule(KEPT_BY_INFORMER, who=who(dm))


def show_spare(play: Play, event: Happening) -> None:
    announce(play, event, play.next_spare(), say("One spare character is turned over."))


def single_out(play: Play, event: Happening, effect: str, seat: Seat) -> None:
    world = play.world
    if effect == "eliminate":
        doom(play, seat, Fate.EVENT)
    elif effect == "whisper":
        play.ask_side(world.dm, seat)
    elif effect == "show_side":
        fact, lie = play.side_of(seat)
        announce(play, event, None if world.cardboard else fact, say("{who} gives their side.", who=who(seat)), lie)
    elif event.only_for is None:
        play.then(TurnOver(seat))
    else:
        fact = say("{who} is the {character}.", who=who(seat), character=world[seat].card.character)
        announce(play, event, None if world.cardboard else fact, say("{who} shows their character.", who=who(seat)))


class AskIfTrustworthy(InPrivate):
    """The kiosk does not know a face-down cardboard character, so each member of the group says in secret."""

    def ask(self, play: Play) -> Prompt | None:
        if play.world[self.seat].retired:
            return None
        text, hint = say("{who}, answer in secret", who=who(self.seat)), say("The Trustworthy passes for an ally.")
        options = Option("yes", say("I am the Trustworthy")), Option("no", say("I am not the Trustworthy"))
        return Choose(key="trustworthy?", seat=self.seat, text=text, hint=hint, options=options, secret=True)

    def do(self, play: Play, *values: str) -> None:
        if values:
            play.tell("{who} has answered.", who=who(self.seat))
        if values == ("yes",):
            play.nearest(AnswerGroupQuestion).trustworthy_seats.append(self.seat)


class AnswerGroupQuestion(Step):
    """Says whether there is a mercenary among `seats`."""

    seats: list[Seat]
    trustworthy_seats: list[Seat] = []

    def do(self, play: Play, *values: str) -> None:
        world, seats = play.world, self.seats
        is_true = any(world[seat].party is not Party.ALLY for seat in seats)
        is_found = not all(world.says_ally(seat) or seat in self.trustworthy_seats for seat in seats)
        template = "There is a mercenary among {who}." if is_found else "There is no mercenary among {who}."
        if world.event:
            fact = say(template, who=who(*seats))
            announce(play, world.event, fact, fact, is_found != is_true)


def announce(play: Play, event: Happening, fact: Line | None, by_hand: Line, lie: bool = False) -> None:
    """Tell everyone, or only the Informer; what the kiosk does not know is done at the table."""
    if fact is None:
        text = say("Show everyone") if event.only_for is None else say("Show only {who}", who=who(event.only_for))
        play.then(Pause(text, by_hand))
    elif event.only_for is not None:
        play.confide(event.only_for, fact, lie)
    else:
        play.events.append(Reveal(fact))
        play.keep_on_screen()
        play.record("Round {round}, to all: " + fact.template + " (A lie.)" * lie, **fact.fields)


class Cups(Step):
    """One of the cups is poisoned."""

    seats: list[Seat]

    def ask(self, play: Play) -> Prompt | None:
        pile = tuple(str(seat) for seat in self.seats if play.world[seat].alive)
        text, hint = say("Everyone drinks"), say("The lot decides who is poisoned.")
        return Draw(key="cups", text=text, hint=hint, deck="lots", pile=pile, button=say("Drink")) if pile else None

    def do(self, play: Play, *values: str) -> None:
        if values:
            play.reveal("{who}'s cup tastes bitter.", who=who(int(values[0])))
            play.poison(int(values[0]))


class Resolve(Interruptible):
    """The table acts the card out, against the clock if it gives a time."""

    seconds: int = 0

    def ask(self, play: Play) -> Prompt | None:
        if play.world.event is None:
            return None
        involved, done = play.world.event.involved, say("Resolved")
        text = say("{who}, over to you", who=who(*involved)) if len(involved) == 1 else say("Do as the card says")
        if self.seconds:
            return Countdown(key=f"event {play.world.round}", text=text, seconds=self.seconds, done=done)
        hint = None if involved else say("Tap Resolved when it is done.")
        return Choose(key="resolve", text=text, hint=hint, options=(Option("resolved", done, primary=True),))

    def do(self, play: Play, *values: str) -> None:
        if play.world.event:
            play.tell("The event is resolved.")


class EventOver(Step):
    def do(self, play: Play, *values: str) -> None:
        if play.world.event:
            play.world.event.live = False
