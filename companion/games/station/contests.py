"""Duels and Russian roulette, for a life, for the DM token or for a part in an event."""

from collections.abc import Sequence
from typing import Literal

from companion.engine.prompts import Answer, Choose, Draw, Option, Prompt
from companion.engine.words import Line, Seat, say, who
from companion.games.station.deaths import Fate, doom
from companion.games.station.picks import build_seat_options, get_event_warning
from companion.games.station.play import Play, Step
from companion.games.station.world import DUELS

type Stake = Literal["life", "token", "event"]

BEATS = {"fist": "knife", "knife": "money", "money": "fist"}
ICONS = {"fist": "boxing-glove", "knife": "knife-military", "money": "cash"}
SETS, EACH = 5, 2
CUBES = 6
PRIZES = ("take_token", "refresh", "shield", "cure")


def is_prize(play: Play, stake: Stake) -> bool:
    """Return whether the player whom a vote or contest singles out gains by it."""
    return stake == "token" or (stake == "event" and play.card is not None and play.card.effect in PRIZES)


def build_award_options(play: Play, stake: Stake, seats: list[Seat]) -> tuple[Option, ...]:
    """Return options that single out one of `seats`. A life needs no warning, because its Fall takes a hold."""
    return build_seat_options(seats, lambda seat: get_event_warning(play, [seat]) if stake == "event" else None)


def award(play: Play, stake: Stake, seat: Seat, fate: Fate) -> None:
    """Give a vote's or a contest's result to the player it has singled out."""
    if stake == "life":
        doom(play, seat, fate)
    elif stake == "token":
        play.crown(seat)
    elif play.world.event:
        play.world.event.involved.append(seat)


def contest(play: Play, seats: list[Seat], stake: Stake = "life") -> None:
    """Two fight a duel, and three to six play roulette, from the DM's left."""
    players = [seat for seat in play.world.clockwise(play.world.dm + 1) if seat in seats][:CUBES]
    if len(players) == 2:
        play.then(Duel(players, stake))
    elif len(players) > 2:
        play.then(Roulette(players, stake))
    else:
        play.rule("Too few are left for a contest.")


class Duel(Step):
    """`sets` holds both cards of each set played; `picks` are secret until both are in."""

    seats: list[Seat]
    stake: Stake
    sets: list[tuple[str, str]] = []
    picks: dict[Seat, str] = {}

    def hand(self, seat: Seat) -> list[str]:
        used = [cards[self.seats.index(seat)] for cards in self.sets]
        return [card for card in BEATS if used.count(card) < EACH]

    def ask(self, play: Play) -> Prompt | None:
        if not all(play.world[seat].alive for seat in self.seats):
            return None
        if play.world.ruling(DUELS) == "cards":
            options = (*build_award_options(play, self.stake, self.seats), Option("tie", say("A tie"), "equal"))
            return Choose(
                key="duel", text=say("Who lost the duel?"), hint=say("Play five sets with the cards."), options=options
            )
        return self._picks()[0]

    def also(self, play: Play) -> list[Prompt]:
        return [] if play.world.ruling(DUELS) == "cards" else self._picks()[1:]

    def take(self, play: Play, answer: Answer) -> None:
        if answer.seat is None:
            super().take(play, answer)
            return
        self.picks[answer.seat] = answer.values[0]
        play.tell("{who} has picked a card.", who=who(answer.seat))
        if len(self.picks) == len(self.seats):
            self._show(play)
        if len(self.sets) == SETS:
            play.steps.pop()
            wins = [sum(BEATS[cards[side]] == cards[1 - side] for cards in self.sets) for side in (0, 1)]
            self._end(play, [seat for seat, won in zip(self.seats, wins, strict=True) if won == min(wins)], wins)

    def do(self, play: Play, *values: str) -> None:
        if values:
            self._end(play, self.seats if values == ("tie",) else [int(values[0])])
        else:
            play.rule("The duel is called off.")

    def _picks(self) -> list[Prompt]:
        return [
            Choose(
                key="duel",
                seat=seat,
                text=say("{who}, pick in secret", who=who(seat)),
                hint=self._get_hint(seat),
                options=tuple(Option(card, Line(card.capitalize()), ICONS[card]) for card in self.hand(seat)),
                secret=True,
            )
            for seat in self.seats
            if seat not in self.picks
        ]

    def _get_hint(self, seat: Seat) -> Line:
        cards, number = self.hand(seat), len(self.sets) + 1
        if len(cards) == 1:
            return say("Set {number} of 5. You have only {card} left.", number=number, card=cards[0])
        return say("Set {number} of 5.", number=number)

    def _show(self, play: Play) -> None:
        one, other = (self.picks.pop(seat) for seat in self.seats)
        self.sets.append((one, other))
        if one == other:
            play.reveal("Both play {card}, and nobody takes the set.", card=one)
        else:
            card, winner = (one, self.seats[0]) if BEATS[one] == other else (other, self.seats[1])
            play.reveal("{who}'s {card} beats {beaten}.", who=who(winner), card=card, beaten=BEATS[card])
        play.world.rulings = [play.events[-1].text]

    def _end(self, play: Play, losers: list[Seat], wins: Sequence[int] = ()) -> None:
        """Announce and apply the result. `wins` has each duellist's sets, and is empty for a duel with real cards."""
        score = {"low": min(wins), "high": max(wins)} if wins else {}
        if len(losers) == 1:
            template = "{who} loses the duel, {low} to {high}." if wins else "{who} loses the duel."
            play.rule(template, who=who(*losers), **score)
            if is_prize(play, self.stake):
                losers = [seat for seat in self.seats if seat not in losers]
        elif self.stake == "life":
            play.rule(
                "A duel tied {low} to {high} eliminates both." if wins else "A tied duel eliminates both.", **score
            )
        else:
            template = (
                "Tied {low} to {high}, the duel is fought again." if wins else "The duel is tied, and is fought again."
            )
            play.rule(template, **score)
            play.then(Duel(self.seats, self.stake))
            return
        for seat in losers:
            award(play, self.stake, seat, Fate.DUEL)


class Roulette(Step):
    """The seat that draws next comes first; drawn cubes stay out of the bag."""

    seats: list[Seat]
    stake: Stake
    blanks: int = CUBES - 1

    def ask(self, play: Play) -> Prompt | None:
        seats = self._left(play)
        if len(seats) < 2:
            return None
        outcomes = (Option("black", say("Black"), "cube-outline"), Option("red", say("Red"), "cube"))
        return Draw(
            key="cube",
            seat=seats[0],
            text=say("{who}, draw a cube", who=who(seats[0])),
            hint=say("One of the {count} in the bag is red.", count=self.blanks + 1)
            if self.blanks
            else say("Only one is left."),
            deck="cubes",
            pile=("red", *["black"] * self.blanks),
            outcomes=outcomes if self.blanks else outcomes[1:],
            button=say("Draw"),
        )

    def do(self, play: Play, *values: str) -> None:
        if not values:
            play.rule("The roulette is called off.")
            return
        seat = self._left(play)[0]
        play.reveal("{who} draws a {colour} cube.", who=who(seat), colour=values[0])
        play.world.rulings = [play.events[-1].text]
        if values == ("red",):
            award(play, self.stake, seat, Fate.ROULETTE)
        else:
            onward = self.seats.index(seat) + 1
            play.then(Roulette(self.seats[onward:] + self.seats[:onward], self.stake, self.blanks - 1))

    def _left(self, play: Play) -> list[Seat]:
        return [seat for seat in self.seats if play.world[seat].alive]
