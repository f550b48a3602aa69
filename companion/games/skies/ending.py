"""The end: banked treasures are turned over one by one, and the richest wins."""

from companion.engine.events import Reveal
from companion.engine.prompts import CARDBOARD, Choose, Count, Option, Prompt
from companion.engine.rules import Outcome
from companion.engine.words import Seat, say, who
from companion.games.skies.play import Play, Step
from companion.games.skies.world import World

RICHEST_CARD = 9999


def outcome(world: World) -> Outcome:
    totals = {seat: sum(world.ships[seat].shown) for seat in world.flying}
    best = max(totals.values())
    winners = [seat for seat, total in totals.items() if total == best]
    template = "{who} wins with {total}!" if len(winners) == 1 else "{who} share the win with {total}!"
    return Outcome(say(template, who=who(*winners), total=best), tuple(winners))


class BeginReveal(Step):
    def ask(self, play: Play) -> Prompt:
        return Choose(
            key="reveal",
            text=say("The voyage is over"),
            hint=say("Only banked treasure counts. Is everything in its place?"),
            options=(Option("reveal", say("Hold to reveal"), primary=True, hold=True),),
        )

    def do(self, play: Play, *values: str) -> None:
        play.world.ended = True
        play.tell("The treasures are brought out.")

    def skip(self, play: Play) -> None:
        self.do(play)


class TurnOver(Step):
    """One card each, round and round, with the player who ended the game last."""

    def ask(self, play: Play) -> Prompt | None:
        seat = self._next(play.world)
        if seat is None:
            return None
        ship = play.world.ships[seat]
        number = len(ship.shown) + 1
        if ship.bank[number - 1] == CARDBOARD:
            text = say("{who}, what is card {number} worth?", who=who(seat), number=number)
            return Count(key="worth", seat=seat, text=text, hint=say("Turn it over for all to see."), most=RICHEST_CARD)
        text = say("{who}, show card {number}", who=who(seat), number=number)
        return Choose(
            key="turn over", seat=seat, text=text, options=(Option("turn", say("Turn it over"), primary=True),)
        )

    def do(self, play: Play, *values: str) -> None:
        seat = self._next(play.world)
        if seat is None:
            play.events.append(Reveal(outcome(play.world).text))
            return
        ship = play.world.ships[seat]
        if (card := ship.bank[len(ship.shown)]) == CARDBOARD:
            ship.shown.append(int(values[0]))
            play.tell("{who} shows a treasure worth {value}.", who=who(seat), value=ship.shown[-1])
        else:
            treasure = play.pack.treasure(card)
            ship.shown.append(treasure.value)
            play.reveal(
                "{who} shows {title}, worth {value}.", who=who(seat), title=treasure.title, value=treasure.value
            )
        play.then(self)

    def skip(self, play: Play) -> None:
        if (seat := self._next(play.world)) is not None:
            play.world.ships[seat].shown.append(0)
            play.reveal("{who}'s card is turned over, and counts for nothing.", who=who(seat))
        play.then(self)

    def _next(self, world: World) -> Seat | None:
        order = world.after(world.turn.seat if world.finisher is None else world.finisher)
        hiding = [seat for seat in order if len(world.ships[seat].shown) < len(world.ships[seat].bank)]
        return min(hiding, key=lambda seat: len(world.ships[seat].shown), default=None)
