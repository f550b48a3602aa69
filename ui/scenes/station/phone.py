"""The Last Station on a phone."""

from collections.abc import Sequence
from typing import cast

from companion.engine.rules import Card
from companion.engine.sight import Sight
from companion.engine.words import Seat, listed, say, who
from companion.games.station.cast import FACES
from companion.games.station.contests import BEATS
from companion.games.station.view import StationView
from ui.phones.content import Content
from ui.scenes.station.ring import flags, role


class GameContent(Content):
    secrets, reacts = "cards", "Step forward"

    def facts(self, sight: Sight, seat: Seat) -> Sequence[tuple[str, str]]:
        view = cast(StationView, sight.view)
        fate = view.seats[seat].fate
        return [
            *[("train", f"Round {view.round}")] * bool(view.round),
            *[("grave-stone", fate.capitalize())] * bool(fate),
            *((icon, meaning) for icon, _, meaning in flags(view, seat)),
        ]

    def cards(self, sight: Sight, seat: Seat) -> Sequence[Card]:
        cards = []
        for power in cast(StationView, sight.view).seats[seat].powers:
            icon, text = FACES[power.character]
            uses = say("Uses left: {count}.", count=0 if power.lost else power.spent.count(False))
            card = Card(f"The {power.character}", text, icon, notes=(uses,) * bool(power.spent))
            cards += [card] * (sight.view.card is None or sight.view.card.title != card.title)
        return cards

    def get_status(self, sight: Sight) -> str:
        """Return who can act, whose claim is next, and each duellist's score and played cards."""
        view = cast(StationView, sight.view)
        lines = [sight.spell(line) for line in view.eligibility_lines]
        if view.queued_seats:
            lines.append(sight.spell(say("{who} is next.", who=who(view.queued_seats[0]))))
        for side, seat in enumerate(view.duellists):
            score = sum(BEATS[cards[side]] == cards[1 - side] for cards in view.sets)
            template = "{who}: {score} won, has played {cards}." if view.sets else "{who}: {score} won."
            played_cards = listed([cards[side] for cards in view.sets]) if view.sets else ""
            lines.append(sight.spell(say(template, who=who(seat), score=score, cards=played_cards)))
        return "\n".join(lines)

    def standing(self, sight: Sight, seat: Seat) -> str:
        view = cast(StationView, sight.view)
        state = view.seats[seat]
        words = [state.party, role(state), state.fate, *(meaning for *_, meaning in flags(view, seat))]
        return ", ".join(dict.fromkeys(filter(None, words)))
