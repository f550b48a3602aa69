"""The option that ends a turn, and what taking it would waste."""

from collections.abc import Iterator

from companion.engine.prompts import Option
from companion.engine.words import Line, say, verbatim
from companion.games.rum import effects
from companion.games.rum.actions import powder, shots
from companion.games.rum.maps import list_takeable_pairs
from companion.games.rum.play import Play
from companion.games.rum.sailing import reach

PRIMARY_PROMPT_KEYS = frozenset(
    {"aim", "damage", "fire", "get", "give", "kraken", "locate", "passing", "pause", "repair", "trade"}
)
"""The prompts within a turn that can have a primary button."""


def find_unused_weather(play: Play) -> str | None:
    """Return a weather card whose mandatory effect has not been used, or None."""
    return next((card for card in play.world.turn.effects if play.pack.actions[int(card)].weather), None)


def build_end_option(play: Play) -> Option:
    """Return "End turn", which is primary only if it wastes nothing and does not replace another primary button."""
    if find_unused_weather(play):
        return Option("end", say("Weather first"), primary=True)
    warning = " ".join(line.spell() for line in _describe_waste(play))
    return Option(
        "end",
        say("End turn"),
        "flag-checkered",
        primary=not (warning or play.world.turn.is_after_primary),
        warning=verbatim(warning) if warning else None,
    )


def _describe_waste(play: Play) -> Iterator[Line]:
    """Yield a line for each unused thing that would cost no doubloon and no Curse."""
    turn = play.world.turn
    if list_takeable_pairs(play):
        yield say("A treasure here has not been taken.")
    if not turn.counted:
        if not turn.deeds:
            yield say("Nothing has been done in this turn.")
        return
    if sail_count := reach(play):
        yield say("1 sail is unused.") if sail_count == 1 else say("{count} sails are unused.", count=sail_count)
    if not powder(play) and shots(play):
        yield say("A ship is in range.")
    if play.ship.damage and play.has("repair"):
        yield say("Damage can be repaired.")
    # Gains that are already in the purse are not lost when the turn ends.
    if sum(turn.actions.values()) + (0 if turn.pocketed else len(turn.gains)) >= 3:
        yield say("Three unused actions can be exchanged for one.")
    for card in (play.pack.actions[int(number)] for number in dict.fromkeys(turn.effects)):
        is_free = not (effects.price(play, card) or card.curse)
        if is_free and effects.usable(play, card) and effects.is_useful(play, card):
            yield say("The effect of “{title}” is unused.", title=card.title)
