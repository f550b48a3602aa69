"""A tiny game of secrets and interruptions, for the parts of the engine that Sky Islands does not use.

Each seat is dealt a role, then all pick a sign at once and in secret. A window always follows, in which anyone may
turn their role over; the spy who does so interrupts it to choose the winner.
"""

from collections import Counter

from msgspec import Struct

from companion.engine.events import Reveal, Told
from companion.engine.prompts import CARDBOARD, SKIP, Adjustment, Choose, Countdown, Draw, Option, retire_key
from companion.engine.rules import Card, Game, Outcome, View
from companion.engine.words import say, verbatim, who

SIGNS = ("fist", "knife", "money")


class State(Struct):
    deck: list[str]
    roles: list[str]
    signs: list[str | None]
    steps: list[str]
    shown: list[int] = []
    out: list[int] = []
    winner: int | None = None


def options(*names):
    return tuple(Option(name, verbatim(name)) for name in names)


class Standoff:
    def __init__(self, pack):
        self.pack = pack

    def start(self, setup):
        seats = len(setup.players)
        return State(list(self.pack), [], [None] * seats, ["window", "pick", *["deal"] * seats])

    def prompts(self, state):
        seats = [seat for seat in range(len(state.signs)) if seat not in state.out]
        match state.steps[-1:]:
            case ["deal"]:
                return [Draw(key="deal", text=say("Deal"), deck="roles", pile=tuple(state.deck))]
            case ["pick"]:
                return [
                    Choose(
                        key="pick", seat=s, text=say("{who}, pick", who=who(s)), options=options(*SIGNS), secret=True
                    )
                    for s in seats
                    if state.signs[s] is None
                ]
            case ["window"]:
                claims = [
                    Choose(key="claim", seat=s, text=say("{who}?", who=who(s)), options=options("show"))
                    for s in seats
                    if s not in state.shown
                ]
                return [Countdown(key="window", text=say("Anyone?"), seconds=5), *claims]
            case ["spy"]:
                return [Choose(key="spy", text=say("Who wins?"), options=options(*map(str, seats)))]
        return []

    def adjustments(self, state):
        seats = [seat for seat in range(len(state.signs)) if seat not in state.out]
        keys = [SKIP, *map(retire_key, seats if len(seats) > 1 else [])] if state.steps else []
        return [Adjustment(group="Seats", key=key, text=verbatim(key), options=options("yes")) for key in keys]

    def apply(self, state, answer):
        events, seat = [Told(verbatim(answer.key))], answer.seat
        if answer.key == "deal":
            state.steps.pop()
            state.deck.remove(state.deck[-1] if answer.values[0] == CARDBOARD else answer.values[0])
            state.roles.append(answer.values[0])
            return []
        if answer.key == "pick":
            state.signs[seat] = answer.values[0]
            events = [Told(say("You pick {sign}.", sign=answer.values[0]), only=(seat,))]
        elif answer.key == "claim":
            state.shown.append(seat)
            state.steps += ["spy"] * (state.roles[seat] == "spy")
            events = [Reveal(say("{who} is a {role}.", who=who(seat), role=state.roles[seat]))]
        elif answer.key.startswith("retire"):
            state.out.append(int(answer.key[-1]))
        else:
            state.steps.pop()
            state.winner = int(answer.values[0]) if answer.key == "spy" else state.winner
        if state.steps[-1:] == ["pick"] and not self.prompts(state):
            state.steps.pop()
        return events if state.steps else [*events, Reveal(say("Hands are shown."))]

    def view(self, state, viewer):
        winner = state.winner if state.winner is not None else state.signs.index(max(state.signs, key=str))
        return View(
            hand=() if viewer is None else (Card(state.roles[viewer], state.signs[viewer] or "", "account"),),
            out=tuple(state.out),
            outcome=None if state.steps else Outcome(say("{who} wins.", who=who(winner)), (winner,)),
        )

    def pieces(self, state):
        return {}


class Audit:
    def census(self, state):
        return Counter(cards=len(state.deck) + len(state.roles))

    def reshuffle(self, state, viewer, random):
        for seat, role in enumerate(state.roles if state.steps else ()):
            if seat != viewer:
                state.signs[seat] = state.signs[seat] and random.choice(SIGNS)
                if seat not in state.shown and role != CARDBOARD:
                    other = random.randrange(len(state.deck))
                    state.roles[seat], state.deck[other] = state.deck[other], role


PACK = ["spy", "guard", "guard", "cook", "cook"]
STANDOFF = Game(
    name="standoff",
    title="Standoff",
    blurb="",
    seats=range(2, 5),
    version=1,
    state_type=State,
    pack_type=list[str],
    rules=Standoff,
    audit=Audit(),
    bot=lambda view, prompt, random: random.choice(prompt.options).id,
    decks={"roles": "Roles"},
    dice=lambda pack: (),
)
