"""One answer being played out: what abilities, events and Adjust share."""

from itertools import takewhile
from typing import cast

from companion.engine import flow
from companion.engine.events import Reveal, Told
from companion.engine.prompts import CARDBOARD, DONE, Answer, Choose, Prompt
from companion.engine.words import Line, Seat, Who, say, who
from companion.games.station.cast import Character, Party
from companion.games.station.pack import EventCard, Pack
from companion.games.station.world import World

OPENING, FINAL = "opening", "final"

TOLD = {
    "told": EventCard(
        "Your own event", "Do as the card says. Adjust has eliminations, poison, contests, a vote and a die."
    ),
    "told x": EventCard(
        "Your own event, with an X", "Do as the card says. Under Adjust, mark those who take part.", x=True
    ),
}


class Play(flow.Flow[World, Pack]):
    def nearest[Kind: Step](self, kind: type[Kind]) -> Kind:
        """The innermost step of a kind, where interruptions are nested."""
        return next(step for step in reversed(self.steps) if isinstance(step, kind))

    @property
    def card(self) -> EventCard | None:
        """This round's event, unless it was cancelled."""
        event = self.world.event
        if event is None:
            return None
        if event.card in (OPENING, FINAL):
            ceremony = self.pack.opening if event.card == OPENING else self.pack.final
            return EventCard(ceremony.title, ceremony.text, silence=event.card == FINAL)
        return TOLD.get(event.card) or self.pack.events[int(event.card)]

    @property
    def silenced(self) -> bool:
        return bool(self.card and self.card.silence)

    @property
    def guarded(self) -> list[Seat]:
        """Those whom an event's X puts out of reach of abilities that kill."""
        event, card = self.world.event, self.card
        return [self.world.dm, *event.involved] if event and event.live and card and card.x else []

    def rule(self, template: str, **fields: str | int | Who) -> None:
        """Say what settled a clash; it stays on the screen."""
        self.tell(template, **fields)
        self.keep_on_screen()

    def keep_on_screen(self) -> None:
        """Add what was just said to the last few rulings."""
        self.world.rulings = [*self.world.rulings[-2:], self.events[-1].text]

    def poison(self, seat: Seat) -> None:
        if self.world[seat].has(Character.DOCTOR):
            self.rule("The Doctor is never poisoned, so {who} is well.", who=who(seat))
        else:
            self.world[seat].poisoned = True
            self.rule("{who} is poisoned.", who=who(seat))

    def cure(self, seat: Seat) -> None:
        if self.world[seat].poisoned:
            self.world[seat].poisoned = False
            self.rule("{who} is cured.", who=who(seat))

    def refresh(self, seat: Seat) -> None:
        for power in self.world[seat].powers:
            power.spent = []
        self.rule("{who} has every use back.", who=who(seat))

    def disable(self, seat: Seat) -> None:
        self.world[seat].disabled = True
        self.rule("{who}'s abilities are blocked for this round.", who=who(seat))

    def shield(self, seat: Seat) -> None:
        self.world[seat].shielded = True
        self.rule("Nobody may vote {who} out this round.", who=who(seat))

    def crown(self, seat: Seat) -> None:
        self.world.dm, self.world.successor = seat, None
        self.rule("{who} takes the DM token.", who=who(seat))

    def confide(self, seat: Seat, fact: Line, lie: bool = False) -> None:
        """Put a fact on one player's private screen, and in the story."""
        self.world[seat].told.append(fact)
        self.events.append(Reveal(fact, only=(seat,)))
        self.record("Round {round}, to {hearer}: " + fact.template + " (A lie.)" * lie, hearer=who(seat), **fact.fields)
        self.then(Look(seat))

    def record(self, template: str, **fields: str | int | Who) -> None:
        self.world.story.append(say(template, round=self.world.round, **fields))

    def side_of(self, seat: Seat) -> tuple[Line, bool]:
        """What a player answers when asked their side, and whether that is a lie."""
        ally = self.world.says_ally(seat)
        line = say("{who} is an ally." if ally else "{who} is a mercenary.", who=who(seat))
        return line, ally and self.world[seat].party is not Party.ALLY

    def ask_side(self, asker: Seat, asked: Seat) -> None:
        self.rule("{asked} tells {who} their side, in secret.", asked=who(asked), who=who(asker))
        if self.world.cardboard:
            # The kiosk cannot know who is Trustworthy.
            self.record("Round {round}: {asked} whispered their side to {who}.", asked=who(asked), who=who(asker))
            hint = say("{asked} whispers their side to {who}.", asked=who(asked), who=who(asker))
            self.then(Pause(say("{who}, whisper your side", who=who(asked)), hint))
        else:
            self.confide(asker, *self.side_of(asked))

    def next_spare(self) -> Line | None:
        """Name a spare character that has not been looked at yet, if the kiosk knows them."""
        world = self.world
        world.spares_seen += 1
        card = world.spares[(world.spares_seen - 1) % len(world.spares)]
        return None if card == CARDBOARD else say("The {character} is one of the spare cards.", character=card)

    def see_spare(self, seat: Seat) -> None:
        if fact := self.next_spare():
            self.confide(seat, fact)
        else:
            self.then(
                Pause(say("{who}, take a look", who=who(seat)), say("{who} looks at one spare card.", who=who(seat)))
            )

    def finish(self, team: str, why: str) -> None:
        self.world.winners, self.world.rulings = team, [Line(why)]
        self.end_game(Line(why))


Step = flow.Step[Play]


class InPrivate(Step):
    """One player's secret business. A run of the same kind is asked all at once, and answered in any order."""

    seat: Seat

    def also(self, play: Play) -> list[Prompt]:
        run = {step.seat: step for step in self._run(play) if step.seat != self.seat}
        return [prompt for step in run.values() if (prompt := step.ask(play))]

    def take(self, play: Play, answer: Answer) -> None:
        place, step = next(pair for pair in enumerate(self._run(play), 1) if pair[1].seat == answer.seat)
        del play.steps[-place]
        step.do(play, *answer.values)

    def _run(self, play: Play) -> list["InPrivate"]:
        return cast(list[InPrivate], list(takewhile(lambda step: type(step) is type(self), reversed(play.steps))))


class Look(InPrivate):
    """Waits for a player to peek at their own screen."""

    def ask(self, play: Play) -> Prompt | None:
        if play.world[self.seat].retired:
            return None
        text, hint = say("{who}, look in secret", who=who(self.seat)), say("Turn the screen away from the others.")
        return Choose(key="look", seat=self.seat, text=text, hint=hint, options=(DONE,), secret=True)

    def do(self, play: Play, *values: str) -> None:
        if values:
            play.tell("{who} has looked.", who=who(self.seat))


class Pause(Step):
    """Waits for something that is done at the table."""

    text: Line
    hint: Line

    def ask(self, play: Play) -> Prompt:
        return Choose(key="pause", text=self.text, hint=self.hint, options=(DONE,))

    def do(self, play: Play, *values: str) -> None:
        play.events.append(Told(self.hint))
