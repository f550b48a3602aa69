"""Bounty Quests: taken at an Outpost, and secret until they are scored."""

from companion.engine.events import Reveal
from companion.engine.prompts import CARDBOARD, Choose, Draw, Option, Prompt
from companion.engine.words import say, verbatim, who
from companion.games.rum.feasibility import filter_feasible_bounties
from companion.games.rum.pack import Bounty, Deed
from companion.games.rum.play import Play, Step

DEEDS: dict[Deed, str] = {
    "sailed": "Sail {amount} tiles",
    "explored": "Explore {amount} tiles",
    "reefs": "Sail on {amount} reef",
    "shots": "Fire {amount} shots",
    "hits": "Deal {amount} Damage",
    "repaired": "Repair {amount} Damage",
    "taken": "Take {amount} treasure",
    "traded": "Trade for {amount} Loot",
    "spent": "Spend {amount} doubloons",
    "curses": "Take {amount} curse",
}


def describe(bounty: Bounty) -> str:
    plural = "s" * (bounty.amount > 1 and bounty.deed in ("reefs", "taken", "curses"))
    return f"{DEEDS[bounty.deed].format(amount=bounty.amount)}{plural} in one turn."


class VisitOutpost(Step):
    """Two that can be met are drawn; one is kept, and the other goes back on top."""

    drawn: list[str] = []

    def ask(self, play: Play) -> Prompt | None:
        if len(self.drawn) < 2 and (pile := _get_draw_pile(play)):
            return Draw(key="bounty", seat=play.seat, text=say("Draw two Bounties"), deck="bounties", pile=pile)
        if len(self.drawn) < 2 or CARDBOARD in self.drawn:
            return None
        titles = (play.pack.bounties[int(card)].title for card in self.drawn)
        options = tuple(Option(str(place), verbatim(title), "script-text") for place, title in enumerate(titles))
        text = say("{who}, keep one Bounty", who=who(play.seat))
        return Choose(key="keep", seat=play.seat, text=text, options=options, secret=True)

    def do(self, play: Play, *values: str) -> None:
        world = play.world
        if values and len(self.drawn) < 2:
            if values != (CARDBOARD,):
                _remove_from_deck(play, values[0])
            if self.drawn and values != (CARDBOARD,):
                play.events.append(Reveal(say("You draw two Bounties."), only=(play.seat,)))
            play.then(VisitOutpost([*self.drawn, values[0]]))
        elif self.drawn:
            play.ship.bounties.append(self.drawn.pop(int(values[0]) if values else 0))
            world.top_bounty = next((card for card in self.drawn if card != CARDBOARD), None)
            world.turn.took_bounty = True
            tell = play.reveal if play.ship.bounties[-1] == CARDBOARD else play.tell
            tell("{who} keeps one of two Bounties, and puts the other back on top.", who=who(play.seat))

    def skip(self, play: Play) -> None:
        play.world.bounties.discard(*self.drawn)


def _get_draw_pile(play: Play) -> tuple[str, ...]:
    """Return the feasible Bounties from the first source that has any: the top card, the deck or the discards."""
    world = play.world
    if "bounties" in world.ours:
        return (CARDBOARD,)
    sources = [world.top_bounty] if world.top_bounty else [], world.bounties.cards, world.bounties.discards
    return next((pile for cards in sources if (pile := filter_feasible_bounties(play, cards))), ())


def _remove_from_deck(play: Play, card: str) -> None:
    """Remove the drawn `card`. The infeasible Bounties that it was drawn past are discarded."""
    world, deck = play.world, play.world.bounties
    top_card, world.top_bounty = world.top_bounty, None
    if card == top_card:
        return
    if top_card:
        deck.discard(top_card)
    if card not in deck.cards:
        deck.discard(*deck.cards)
        deck.cards.clear()
    play.take_card(deck.cards, deck.discards, card, "Bounties")


def score_bounties(play: Play) -> None:
    """Whatever it finds is a Reveal, since even finding nothing says something of the cards."""
    ship, deeds = play.ship, play.world.turn.deeds
    cards = [(card, play.pack.bounties[int(card)]) for card in ship.bounties if card != CARDBOARD]
    met = [(card, bounty) for card, bounty in cards if deeds.get(bounty.deed, 0) >= bounty.amount]
    for card, bounty in met:
        ship.bounties.remove(card)
        play.world.bounties.discard(card)
        text = say("{who} scores the Bounty “{title}” for 1 Loot.", who=who(play.seat), title=bounty.title)
        play.instruct(text, event=Reveal(text))
    if met:
        play.score(play.seat, len(met))
    elif cards:
        play.reveal("{who} has no Bounty to show.", who=who(play.seat))
