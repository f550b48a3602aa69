"""What the table may change at any time, which is also how a cardboard event is carried out."""

from collections.abc import Iterator
from functools import partial

from companion.engine.adjusting import Change, at_once, retiring, skipping, to_a_seat
from companion.engine.prompts import Choose, Option, Prompt, seat_options
from companion.engine.words import Seat, say, who
from companion.games.station.cast import ALLIES, MERCENARIES
from companion.games.station.contests import CUBES, contest
from companion.games.station.deaths import Fall, Fate, WinCheck, doom
from companion.games.station.effects import apply_informer, show_spare, single_out
from companion.games.station.events import RollDie
from companion.games.station.opening import DealCharacter
from companion.games.station.play import Play, Step
from companion.games.station.rounds import Discuss
from companion.games.station.showing import TurnOver
from companion.games.station.succession import get_successor_candidates, name_successor
from companion.games.station.windows import Interruptible
from companion.games.station.world import Happening, Power


class Enlist(Step):
    """Picking the players of a contest that a cardboard event calls for."""

    seats: list[Seat]

    def ask(self, play: Play) -> Prompt:
        more = seat_options(seat for seat in play.world.alive if seat not in self.seats and len(self.seats) < CUBES)
        label = say("Never mind" if len(self.seats) < 2 else "Duel" if len(self.seats) == 2 else "Roulette")
        hint = say("So far: {who}.", who=who(*self.seats))
        return Choose(
            key="enlist",
            text=say("Who else takes part?"),
            hint=hint,
            options=(*more, Option("go", label, primary=len(self.seats) > 1)),
        )

    def do(self, play: Play, *values: str) -> None:
        if values and values != ("go",):
            play.tell("{who} takes part.", who=who(int(values[0])))
            play.then(Enlist([*self.seats, int(values[0])]))
        elif len(self.seats) < 2:
            play.tell("The contest is called off.")
        else:
            play.tell("The players are chosen.")
            play.then(Fall())
            contest(play, self.seats)


def changes(play: Play) -> Iterator[Change]:
    dealing = any(isinstance(step, DealCharacter) for step in play.steps)
    for group in (_game,) if dealing else (_event, _cards, _game):
        yield from group(play)


def _event(play: Play) -> Iterator[Change]:
    world = play.world
    alive = world.alive

    def start(step: Step, template: str, *seats: Seat) -> None:
        play.tell(template, who=who(*seats))
        play.then(step)

    def involve(seat: Seat) -> None:
        assert world.event
        world.event.involved = sorted({*world.event.involved} ^ {seat})
        play.tell("{who} takes part." if seat in world.event.involved else "{who} takes no part.", who=who(seat))

    def ask_side(effect: str, seat: Seat) -> None:
        start(ConfirmShow(effect, seat), "{who} must give their side.", seat)

    def eliminate(seat: Seat) -> None:
        # Those doomed one after another, before the table confirms, fall together.
        if not isinstance(play.top, Fall):
            play.then(Fall())
        doom(play, seat, Fate.TABLE)
        play.tell("The table dooms {who}.", who=who(seat))

    offer = partial(to_a_seat, "Event")
    yield offer("eliminate", "Eliminate", alive, eliminate)
    yield offer("poison", "Poison", (seat for seat in alive if not world[seat].poisoned), play.poison)
    yield offer("cure", "Cure", (seat for seat in alive if world[seat].poisoned), play.cure)
    hidden = [seat for seat in (*alive, *world.fallen) if not world[seat].card.shown]
    yield offer(
        "show",
        "Turn a character over",
        hidden,
        lambda seat: start(ConfirmShow("show_character", seat), "{who} must show a card.", seat),
    )
    yield offer("contest", "Duel or roulette", alive, lambda seat: start(Enlist([seat]), "{who} takes part.", seat))
    for effect, label in (("show_side", "Show a side to all"), ("whisper", "Tell the DM a side")):
        yield offer(effect, label, (*alive, *world.fallen), partial(ask_side, effect))
    yield at_once(
        "Event",
        "spare",
        say("Show a spare card"),
        partial(start, ConfirmShow("show_spare", 0), "A spare card is called for."),
    )
    yield offer("involve", "Mark who takes part", alive if world.event and world.event.live else (), involve)
    yield at_once(
        "Event", "vote", say("Talk, then vote someone out"), partial(start, Discuss(), "The table calls a vote.")
    )
    yield at_once("Event", "die", say("Roll the die"), partial(start, RollDie(), "The table calls for the die."))


class ConfirmShow(Step):
    """A card cannot be unseen, so it takes a hold."""

    effect: str
    seat: Seat

    def ask(self, play: Play) -> Prompt:
        label = say("Hold to show") if self.effect == "show_spare" else say("Hold to show {who}", who=who(self.seat))
        options = (
            Option("show", label, primary=True, hold=True),
            Option("pass", say("Never mind"), "close"),
        )
        questions = {"show_character": "Show {who}'s character?", "show_spare": "Show a spare card?"}
        return Choose(
            key="show", text=say(questions.get(self.effect, "Give {who}'s side?"), who=who(self.seat)), options=options
        )

    def do(self, play: Play, *values: str) -> None:
        event = play.world.event if play.world.event and play.world.event.live else Happening("told")
        if values != ("show",):
            play.tell("The card stays face down.")
            return
        if event is play.world.event and self.effect != "whisper":
            apply_informer(play, event)
        if self.effect == "show_spare":
            show_spare(play, event)
        else:
            single_out(play, event, self.effect, self.seat)


def _cards(play: Play) -> Iterator[Change]:
    world = play.world
    alive = world.alive

    def revive(seat: Seat) -> None:
        world[seat].fate = ""
        play.tell("Adjusted: {who} is back.", who=who(seat))
        play.then(WinCheck())

    def unblock(seat: Seat) -> None:
        world[seat].disabled = False
        play.tell("Adjusted: {who}'s abilities work again.", who=who(seat))

    def rename(seat: Seat) -> None:
        world[seat].powers[0] = Power()
        play.tell("Adjusted: {who}'s card is named again.", who=who(seat))
        play.then(TurnOver(seat))

    offer = partial(to_a_seat, "Players")
    yield offer("token", "Give the DM token", (seat for seat in alive if seat != world.dm), play.crown)
    yield offer(
        "refresh", "Give spent uses back", (s for s in alive if any(p.spent for p in world[s].powers)), play.refresh
    )
    yield offer("disable", "Block abilities", (seat for seat in alive if not world[seat].disabled), play.disable)
    yield offer("unblock", "Unblock abilities", (seat for seat in alive if world[seat].disabled), unblock)
    yield offer("shield", "Protect from the vote", (seat for seat in alive if not world[seat].shielded), play.shield)
    yield offer("revive", "Bring someone back", world.fallen, revive)
    correctable = world.cardboard and isinstance(play.top, Interruptible)
    misnamed = [seat for seat in alive if correctable and world[seat].card.shown]
    yield offer("rename", "Correct a character", misnamed, rename)
    yield offer("successor", "Name the next DM", get_successor_candidates(play), partial(name_successor, play))


def _game(play: Play) -> Iterator[Change]:
    world = play.world
    yield skipping("Game", play)
    for team in (ALLIES, MERCENARIES) if world.round else ():
        end = partial(play.finish, team, f"The table rules that the {team} win.")
        yield at_once("Game", team, say("End it: the {team} win", team=team), end, hold=True)
    yield from retiring(play, (seat for seat, each in enumerate(world.travellers) if not each.retired), _retire)


def _retire(play: Play, seat: Seat) -> None:
    traveller = play.world[seat]
    traveller.fate, traveller.retired, traveller.poisoned = traveller.fate or Fate.RETIRED.value, True, False
    # The check waits for the deal, which the last event could not do without.
    deals = (place for place, step in enumerate(play.steps) if isinstance(step, DealCharacter))
    play.steps.insert(next(deals, len(play.steps)), WinCheck())
