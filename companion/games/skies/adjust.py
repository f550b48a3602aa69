"""What the table may change at any time. The choices depend only on what is public."""

from collections.abc import Iterator
from functools import partial

from msgspec.structs import replace

from companion.engine.adjusting import Change, at_once, offer, retiring, skipping
from companion.engine.prompts import Option, seat_options
from companion.engine.words import Seat, say, who
from companion.games.skies.board import CURRENTS, ISLANDS, Current, Place, Side, Square, place_named, square_named
from companion.games.skies.ending import TurnOver
from companion.games.skies.play import Play
from companion.games.skies.rounds import NextTurn, begin_turn
from companion.games.skies.turn import Fly, Obey, in_a_turn
from companion.games.skies.wording import TURN_OPTIONS, island_options, name, place_options, side_options
from companion.games.skies.world import TREASURES_TO_END

MOST_POINTS = 8


def changes(play: Play) -> Iterator[Change]:
    world = play.world
    for group in () if world.ended else (_airships, _tiles, _treasure, _turn):
        yield from group(play)
    yield from retiring(play, world.flying if len(world.flying) > 1 else (), _retire)
    yield skipping("Turn", play)


def restart_choices(play: Play) -> None:
    """Forget the choices made for a card so far, since the board they were made on has changed."""
    play.steps[:] = [replace(step, picks={}) if isinstance(step, Obey) else step for step in play.steps]


def _airships(play: Play) -> Iterator[Change]:
    world, board = play.world, play.world.board
    places: list[Place] = [*board.docks, *board.empty_sky, *board.whirlpools]

    def move(seat: Seat, to: str) -> None:
        world.ships[seat].place = place = place_named(to)
        play.tell("Adjusted: {who} is at {place}.", who=who(seat), place=name(place))

    for seat in world.flying:
        barred = [*world.docks_barred_to(seat), world.place(seat)]
        options = place_options(place for place in places if place not in barred)
        yield offer("Airships", f"ship:{seat}", say("Move {who}", who=who(seat)), options, partial(move, seat))


def _tiles(play: Play) -> Iterator[Change]:
    board = play.world.board

    def turn(island: str, quarters: str) -> None:
        play.turn_island(island, int(quarters))

    def move_whirlpool(old: Square, new: str) -> None:
        play.move_whirlpool(old, square_named(new))

    def move_current(current: Current, new: str) -> None:
        play.lay_current(square_named(new), current.flow, current.square)

    def redirect(current: Current, flow: str) -> None:
        if flow in tuple(Side):
            play.lay_current(current.square, Side(flow), current.square)
        else:
            play.world.board = board.with_current(None, current.square)
            play.tell("The current at {place} is taken away.", place=name(current.square))

    def lay(flow: Side, square: str) -> None:
        play.lay_current(square_named(square), flow, None)

    def move_island(island: str, square: str) -> None:
        play.exchange(board.port(island).square, square_named(square))
        play.tell("Adjusted: {island} is at {place}.", island=island, place=name(square_named(square)))

    room = place_options(play.room_for_a_current())
    for island in ISLANDS:
        others = island_options(board, (each for each in ISLANDS if each != island))
        yield offer(
            "Islands", f"swap:{island}", say("Swap {name}", name=island), others, partial(play.swap_islands, island)
        )
        yield offer("Islands", f"turn:{island}", say("Turn {name}", name=island), TURN_OPTIONS, partial(turn, island))
        yield offer("Islands", f"move:{island}", say("Move {name}", name=island), room, partial(move_island, island))
    for square in board.whirlpools:
        text = say("Move the whirlpool at {place}", place=name(square))
        yield offer(
            "Weather", f"whirlpool:{square}", text, place_options(board.empty_sky), partial(move_whirlpool, square)
        )
    for current in board.currents:
        text = say("Move the current at {place}", place=name(current.square))
        yield offer("Weather", f"current:{current.square}", text, room, partial(move_current, current))
        text = say("Turn or lift the current at {place}", place=name(current.square))
        flows = (
            *side_options(side for side in Side if side is not current.flow),
            Option("lift", say("Take it away"), "close"),
        )
        yield offer("Weather", f"flow:{current.square}", text, flows, partial(redirect, current))
    for side in Side if len(board.currents) < CURRENTS else ():
        yield offer("Weather", f"lay:{side}", say("Lay a current {side}", side=side.value), room, partial(lay, side))


def _treasure(play: Play) -> Iterator[Change]:
    world = play.world

    def fill(seat: Seat, source: str) -> None:
        ship = world.ships[seat]
        if source in ISLANDS:
            play.collect(seat, source)
            return
        ship.hold = ship.bank.pop()
        play.tell("Adjusted: {who}'s last banked treasure is back in the hold.", who=who(seat))
        if world.finisher == seat and len(ship.bank) < TREASURES_TO_END:
            _call_off_last_turns(play, seat)

    def empty(seat: Seat, to: str) -> None:
        ship = world.ships[seat]
        assert ship.hold
        if to == "bank":
            play.bank(seat)
        elif to in ISLANDS:
            world.piles[to].append(ship.hold)
            ship.hold = None
            play.tell("Adjusted: {who}'s cargo goes on top of {island}.", who=who(seat), island=to)
        else:
            other = world.ships[int(to)]
            ship.hold, other.hold = other.hold, ship.hold
            play.tell("Adjusted: {who} and {other} exchange holds.", who=who(seat), other=who(int(to)))

    for seat in world.flying:
        ship = world.ships[seat]
        if ship.hold:
            islands = [Option(each, say("Onto {name}", name=each), "island") for each in ISLANDS]
            options = (Option("bank", say("Bank it"), "treasure-chest"), *islands, *seat_options(world.rivals(seat)))
            yield offer(
                "Treasure", f"hold:{seat}", say("Move {who}'s cargo", who=who(seat)), options, partial(empty, seat)
            )
        else:
            islands = [Option(each, say("From {name}", name=each), "island") for each in ISLANDS if world.piles[each]]
            options = (*islands, *([Option("bank", say("From the bank"), "treasure-chest")] if ship.bank else []))
            yield offer(
                "Treasure", f"hold:{seat}", say("Fill {who}'s hold", who=who(seat)), options, partial(fill, seat)
            )


def _call_off_last_turns(play: Play, mistaken: Seat) -> None:
    world = play.world
    world.finisher = next((seat for seat in world.flying if len(world.ships[seat].bank) >= TREASURES_TO_END), None)
    if world.finisher is None:
        world.owed = []
        play.tell("Nobody has three treasures now, so the game goes on.")
    else:
        world.owed = [*(seat for seat in world.owed if seat != world.finisher), mistaken]
    if isinstance(play.steps[0], TurnOver):
        play.steps[:] = [NextTurn()]


def _turn(play: Play) -> Iterator[Change]:
    world = play.world

    def points(count: str) -> None:
        play.cut_short()
        play.then(Fly(int(count)))
        play.tell("Adjusted: {who} may fly up to {points}.", who=who(play.seat), points=int(count))

    def end() -> None:
        play.cut_short()
        play.tell("Adjusted: {who}'s turn is over.", who=who(play.seat))

    def give(to: str) -> None:
        play.cut_short()
        # The round still closes with the same player.
        seat, closer = int(to), [play.seat, *world.waiting][-1]
        order = world.after(seat)
        world.waiting = [] if seat == closer else order[: order.index(closer) + 1]
        begin_turn(play, seat)
        play.tell("Adjusted: it is {who}'s turn.", who=who(seat))

    if in_a_turn(play):
        counts = tuple(Option(str(n), say("{points}", points=n)) for n in range(1, MOST_POINTS + 1))
        yield offer("Turn", "points", say("Set how far {who} flies", who=who(play.seat)), counts, points)
        yield offer("Turn", "give", say("Start a turn for…"), seat_options(world.flying), give)
        yield at_once("Turn", "end", say("End {who}'s turn", who=who(play.seat)), end)
        yield at_once("Turn", "reverse", say("Reverse the order"), play.reverse)


def _retire(play: Play, seat: Seat) -> None:
    world, ship = play.world, play.world.ships[seat]
    in_turn = seat == play.seat and in_a_turn(play)
    ship.place = None
    world.waiting = [each for each in world.waiting if each != seat]
    world.owed = [each for each in world.owed if each != seat]
    if ship.hold:
        island = min(ISLANDS, key=lambda each: len(world.piles[each]))
        world.piles[island].insert(0, ship.hold)
        ship.hold = None
        play.tell("{who}'s cargo goes under {island}'s pile, unseen.", who=who(seat), island=island)
    if in_turn or (len(world.flying) < 2 and isinstance(play.steps[0], NextTurn)):
        play.cut_short()
