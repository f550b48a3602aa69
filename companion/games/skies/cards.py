"""Event cards: what each effect asks of the player who drew it, and what it then does."""

from typing import Annotated, NamedTuple

from msgspec import Meta, Struct

from companion.engine.prompts import Option, seat_options
from companion.engine.words import Line, say, who
from companion.games.skies.board import CURRENTS, ISLANDS, Dock, Side, place_named, square_named
from companion.games.skies.flight import Route, hop, routes
from companion.games.skies.play import Play
from companion.games.skies.wording import (
    TURN_OPTIONS,
    island_options,
    place_options,
    route_option,
    side_options,
)

type Title = Annotated[str, Meta(min_length=1, max_length=32)]
type Picks = dict[str, str]


class Pick(NamedTuple):
    """A choice that a card leaves to its player; the answer is kept under `name`, and `text` may name {who}."""

    name: str
    text: str
    options: tuple[Option, ...]


class EventCard(Struct, frozen=True, kw_only=True, tag_field="effect", forbid_unknown_fields=True):
    title: Title
    text: Annotated[str, Meta(max_length=120)]

    @property
    def icon(self) -> str:
        return ICONS[type(self)]

    def next_pick(self, play: Play, picks: Picks) -> Pick | None:
        """What is still to be chosen. A pick with no options means that the card can do nothing."""
        return None

    def happen(self, play: Play, picks: Picks) -> None:
        """Carry the card out, once nothing is left to choose."""


class Calm(EventCard, frozen=True, tag="calm"):
    """Nothing happens."""


class Wind(EventCard, frozen=True, tag="wind"):
    """Strong Winds: the whole roll goes one way, which the player picks if the card does not."""

    towards: Side | None = None

    def next_pick(self, play: Play, picks: Picks) -> Pick | None:
        return None if self.towards or picks else Pick("side", "{who}, which way does it blow?", side_options())

    def happen(self, play: Play, picks: Picks) -> None:
        play.world.turn.wind = wind = self.towards or Side(picks["side"])
        if picks:
            play.tell("The wind blows {side}.", side=wind.value)


class Speed(EventCard, frozen=True, tag="speed"):
    """The roll counts for more or less, but never for less than 1."""

    points: Annotated[int, Meta(ge=-3, le=4)]

    def happen(self, play: Play, picks: Picks) -> None:
        play.world.turn.bonus = self.points


class Luck(EventCard, frozen=True, tag="luck"):
    """Roll twice and keep the higher."""

    def happen(self, play: Play, picks: Picks) -> None:
        play.world.turn.dice = 2


class Reverse(EventCard, frozen=True, tag="reverse"):
    def happen(self, play: Play, picks: Picks) -> None:
        play.reverse()


class Swap(EventCard, frozen=True, tag="swap"):
    """Change places with a rival; cargo stays with its owner."""

    def next_pick(self, play: Play, picks: Picks) -> Pick | None:
        return None if picks else Pick("rival", "{who}, swap with whom?", seat_options(play.world.rivals(play.seat)))

    def happen(self, play: Play, picks: Picks) -> None:
        seat, rival = play.seat, int(picks["rival"])
        mine, theirs = play.world.ships[seat], play.world.ships[rival]
        mine.place, theirs.place = theirs.place, mine.place
        play.tell("{who} and {rival} change places.", who=who(seat), rival=who(rival))
        play.arrive(seat)
        play.arrive(rival)


class MoveWhirlpool(EventCard, frozen=True, tag="whirlpool"):
    def next_pick(self, play: Play, picks: Picks) -> Pick | None:
        board = play.world.board
        if "old" not in picks:
            return Pick("old", "{who}, pick a whirlpool", place_options(board.whirlpools))
        return None if "new" in picks else Pick("new", "{who}, move it where?", place_options(board.empty_sky))

    def happen(self, play: Play, picks: Picks) -> None:
        play.move_whirlpool(square_named(picks["old"]), square_named(picks["new"]))


class LayCurrent(EventCard, frozen=True, tag="current"):
    """Lay a current; with both already out, one of them moves."""

    towards: Side | None = None

    def next_pick(self, play: Play, picks: Picks) -> Pick | None:
        currents = play.world.board.currents
        if len(currents) == CURRENTS and "old" not in picks:
            return Pick("old", "{who}, pick a current to move", place_options(each.square for each in currents))
        if "new" not in picks:
            # Laying the lifted current back where it was only changes its flow.
            back = [square_named(picks["old"])] if "old" in picks else []
            return Pick("new", "{who}, lay the current", place_options([*back, *play.room_for_a_current()]))
        return (
            None if self.towards or "flow" in picks else Pick("flow", "{who}, which way does it flow?", side_options())
        )

    def happen(self, play: Play, picks: Picks) -> None:
        old = square_named(picks["old"]) if "old" in picks else None
        play.lay_current(square_named(picks["new"]), self.towards or Side(picks["flow"]), old)


class TurnIsland(EventCard, frozen=True, tag="turn"):
    """Turn an island by some quarters clockwise, with the ships in its docks."""

    quarters: Annotated[int, Meta(ge=1, le=3)] | None = None

    def next_pick(self, play: Play, picks: Picks) -> Pick | None:
        if "island" not in picks:
            return Pick("island", "{who}, pick an island to turn", island_options(play.world.board, ISLANDS))
        return None if self.quarters or "way" in picks else Pick("way", "{who}, turn it which way?", TURN_OPTIONS)

    def happen(self, play: Play, picks: Picks) -> None:
        play.turn_island(picks["island"], self.quarters or int(picks["way"]))


class Quake(EventCard, frozen=True, tag="quake"):
    """Swap two islands now."""

    def next_pick(self, play: Play, picks: Picks) -> Pick | None:
        options = island_options(play.world.board, (name for name in ISLANDS if name not in picks.values()))
        if "one" not in picks:
            return Pick("one", "{who}, pick an island", options)
        return None if "other" in picks else Pick("other", "{who}, swap it with which?", options)

    def happen(self, play: Play, picks: Picks) -> None:
        play.swap_islands(picks["one"], picks["other"])


class Gust(EventCard, frozen=True, tag="gust"):
    """Fly a rival for one point, out of a dock or into one if that is where it leads."""

    def next_pick(self, play: Play, picks: Picks) -> Pick | None:
        if "rival" not in picks:
            movable = [seat for seat in play.world.rivals(play.seat) if self._routes(play, seat)]
            return Pick("rival", "{who}, push whom?", seat_options(movable))
        options = tuple(map(route_option, self._routes(play, int(picks["rival"]))))
        return None if "to" in picks else Pick("to", "{who}, push them where?", options)

    def happen(self, play: Play, picks: Picks) -> None:
        rival = int(picks["rival"])
        play.fly(rival, next(route for route in self._routes(play, rival) if str(route[-1]) == picks["to"]))

    def _routes(self, play: Play, seat: int) -> list[Route]:
        world = play.world
        return list(routes(world.board, world.docks_barred_to(seat), world.place(seat), 1).values())


class Drift(EventCard, frozen=True, tag="drift"):
    """Every ship in open sky flies one point the same way, starting with the player who drew it."""

    towards: Side

    def happen(self, play: Play, picks: Picks) -> None:
        world, told = play.world, len(play.events)
        for seat in (play.seat, *world.after(play.seat)[:-1]):
            start = world.place(seat)
            if not isinstance(start, Dock) and (
                trail := hop(world.board, world.docks_barred_to(seat), start, self.towards)
            ):
                play.fly(seat, (start, *trail))
        if len(play.events) == told:
            play.tell("Nobody drifts.")


class Pirates(EventCard, frozen=True, tag="pirates"):
    """With an empty hold, take the cargo of a rival who is in open sky."""

    def next_pick(self, play: Play, picks: Picks) -> Pick | None:
        world = play.world
        prey = [
            seat
            for seat in world.rivals(play.seat)
            if world.ships[seat].hold and not world.ships[play.seat].hold and not isinstance(world.place(seat), Dock)
        ]
        return None if picks else Pick("rival", "{who}, rob whom?", seat_options(prey))

    def happen(self, play: Play, picks: Picks) -> None:
        rival = int(picks["rival"])
        robber, robbed = play.world.ships[play.seat], play.world.ships[rival]
        robber.hold, robbed.hold = robbed.hold, None
        play.tell("{who} takes {rival}'s cargo, face down.", who=who(play.seat), rival=who(rival))


class Spyglass(EventCard, frozen=True, tag="spyglass"):
    """Learn the top treasure of one island."""

    def next_pick(self, play: Play, picks: Picks) -> Pick | None:
        stocked = [name for name, pile in play.world.piles.items() if pile]
        return None if picks else Pick("island", "{who}, spy on an island", island_options(play.world.board, stocked))

    def happen(self, play: Play, picks: Picks) -> None:
        play.spy(play.seat, picks["island"])


class Dive(EventCard, frozen=True, tag="dive"):
    """Come up on either whirlpool before rolling, or stay."""

    def next_pick(self, play: Play, picks: Picks) -> Pick | None:
        stay = Option("stay", say("Stay here"), "anchor", warning=say("The chance to dive is lost."))
        return (
            None
            if picks
            else Pick("to", "{who}, dive to a whirlpool?", (*place_options(play.world.board.whirlpools), stay))
        )

    def happen(self, play: Play, picks: Picks) -> None:
        if picks["to"] == "stay":
            play.tell("{who} does not dive.", who=who(play.seat))
        else:
            play.fly(play.seat, (place_named(picks["to"]),))


AnyCard = (
    Calm | Wind | Speed | Luck | Reverse | Swap | MoveWhirlpool | LayCurrent | TurnIsland | Quake | Gust | Drift
    | Pirates | Spyglass | Dive
)  # fmt: skip

ICONS: dict[type[EventCard], str] = {
    Calm: "weather-partly-cloudy",
    Wind: "weather-windy",
    Speed: "speedometer",
    Luck: "dice-multiple",
    Reverse: "autorenew",
    Swap: "swap-horizontal-bold",
    MoveWhirlpool: "weather-hurricane",
    LayCurrent: "waves-arrow-right",
    TurnIsland: "rotate-right",
    Quake: "weather-lightning",
    Gust: "weather-dust",
    Drift: "sail-boat",
    Pirates: "skull-crossbones",
    Spyglass: "telescope",
    Dive: "weather-tornado",
}

TOLD: dict[str, EventCard] = {
    "nothing": Calm(title="Nothing", text="The card moves no piece."),
    "wind": Wind(title="Strong Winds", text="Fly the whole roll with the wind."),
    "swap": Swap(title="Swap places", text="Change places with another player."),
    "reverse": Reverse(title="Reverse", text="The order of play turns round."),
    "whirlpool": MoveWhirlpool(title="Whirlpool", text="A whirlpool moves."),
    "current": LayCurrent(title="Current", text="A current is laid or moved."),
    "turn": TurnIsland(title="Turn island", text="An island turns."),
}
"""What the table can report of a cardboard event; anything else is done through Adjust."""

TOLD_OPTIONS = tuple(Option(key, Line(card.title), card.icon, primary=key == "nothing") for key, card in TOLD.items())
