"""One answer being played out: the moves that turns, cards and Adjust share."""

from collections.abc import Callable
from typing import TYPE_CHECKING

from msgspec.structs import replace

from companion.engine import flow
from companion.engine.prompts import CARDBOARD
from companion.engine.words import Seat, who
from companion.games.skies.board import DEPOT, Current, Dock, Place, Side, Square
from companion.games.skies.changes import BoardChanges
from companion.games.skies.flight import Route
from companion.games.skies.wording import name
from companion.games.skies.world import REVERSE, TREASURES_TO_END, World

if TYPE_CHECKING:
    from companion.games.skies.pack import Pack  # noqa: F401


class Play(flow.Flow[World, "Pack"]):
    @property
    def seat(self) -> Seat:
        return self.world.turn.seat

    def fly(self, seat: Seat, route: Route) -> None:
        self.world.ships[seat].place = route[-1]
        self.world.flown[seat] = self.world.flown.get(seat, ())[:-1] + route
        if isinstance(route[-1], Dock):
            self.tell("{who} docks at {place}.", who=who(seat), place=name(route[-1]))
            self.arrive(seat)
        else:
            self.tell("{who} flies to {place}.", who=who(seat), place=name(route[-1]))

    def arrive(self, seat: Seat) -> None:
        """Docking banks or draws at once, and ends the turn of the player whose turn it is."""
        place, ship = self.world.place(seat), self.world.ships[seat]
        if not isinstance(place, Dock):
            return
        if seat == self.seat:
            self.cut_short()
        if place.port == DEPOT:
            if ship.hold:
                self.bank(seat)
        elif ship.hold:
            self.tell("{who} has a full hold, and takes nothing.", who=who(seat))
        elif self.world.piles[place.port]:
            self.collect(seat, place.port)
        else:
            self.tell("{island} has no treasure left.", island=place.port)

    def collect(self, seat: Seat, island: str) -> None:
        self.world.ships[seat].hold = card = self.world.piles[island].pop()
        self.hand_over(card)("{who} takes {island}'s top treasure, face down.", who=who(seat), island=island)
        self.world.cargo_reports.append(self.events[-1].text)

    def hand_over(self, card: str) -> Callable[..., None]:
        """How to tell of a card that a player may look at: cardboard needs no peek, so it counts as seen at once."""
        return self.reveal if card == CARDBOARD else self.tell

    def bank(self, seat: Seat) -> None:
        world, ship = self.world, self.world.ships[seat]
        assert ship.hold
        ship.bank.append(ship.hold)
        ship.hold = None
        self.tell("{who} banks treasure number {count}.", who=who(seat), count=len(ship.bank))
        world.cargo_reports.append(self.events[-1].text)
        if world.finisher is None and len(ship.bank) >= TREASURES_TO_END:
            world.finisher, world.owed = seat, world.rivals(seat)
            self.tell("Last turns! Everyone but {who} has one more.", who=who(seat))

    def spy(self, seat: Seat, island: str) -> None:
        card, spied = self.world.piles[island][-1], self.world.ships[seat].spied
        if card != CARDBOARD and card not in spied:
            spied.append(card)
        self.world.turn.changes = BoardChanges(highlighted=(str(self.world.board.port(island).square),))
        if card == CARDBOARD:
            self.reveal("{who} may look at {island}'s top treasure on the table.", who=who(seat), island=island)
        else:
            self.tell("{who} may tap Peek to see {island}'s top treasure.", who=who(seat), island=island)

    def reverse(self) -> None:
        """Turn the order round; the islands wait for the player before this one."""
        world = self.world
        world.direction = -world.direction
        others = [seat for seat in world.after(self.seat) if seat != self.seat]
        world.waiting = others[:1] if world.ruling(REVERSE) == "short" else others
        seats_to_play = [seat for seat in world.waiting if world.finisher is None or seat in world.owed]
        last = who([self.seat, *seats_to_play][-1])
        if world.finisher is not None and set(world.owed) <= set(seats_to_play):
            self.tell("The order is reversed. The game ends after {who}.", who=last)
        elif world.ruling(REVERSE) == "short":
            self.tell("The order is reversed. The islands move after {who}.", who=last)
        else:
            self.tell(
                "Reversed: {first} opens a new round. The islands move after {who}.", first=who(self.seat), who=last
            )

    def exchange(self, one: Square, other: Square) -> None:
        self.world.board = self.world.board.exchanged(one, other)

    def swap_islands(self, one: str, other: str) -> None:
        board = self.world.board
        self.exchange(board.port(one).square, board.port(other).square)
        if riders := self.world.docked_at(one, other):
            self.tell("{one} and {other} change places, carrying {who}.", one=one, other=other, who=who(*riders))
        else:
            self.tell("{one} and {other} change places.", one=one, other=other)

    def turn_island(self, island: str, quarters: int) -> None:
        world, port = self.world, self.world.board.port(island)
        world.board = world.board.with_island(replace(port, docks=tuple(side.turned(quarters) for side in port.docks)))
        for ship in world.ships:
            if isinstance(ship.place, Dock) and ship.place.port == island:
                ship.place = Dock(island, ship.place.side.turned(quarters))
        sentences = {
            1: "{island} makes a quarter turn clockwise.",
            2: "{island} turns half round.",
            3: "{island} makes a quarter turn anticlockwise.",
        }
        self.tell(sentences[quarters], island=island)

    def move_whirlpool(self, old: Square, new: Square) -> None:
        self.exchange(old, new)
        self.tell("The whirlpool at {old} moves to {new}.", old=name(old), new=name(new))

    def lay_current(self, square: Square, flow: Side, instead_of: Square | None) -> None:
        self.world.board = self.world.board.with_current(Current(square, flow), instead_of)
        if instead_of in (None, square):
            self.tell("A current flows {flow} at {place}.", flow=flow.value, place=name(square))
        else:
            assert instead_of
            self.tell(
                "The current at {old} moves to {new}, flowing {flow}.",
                old=name(instead_of),
                new=name(square),
                flow=flow.value,
            )

    def room_for_a_current(self) -> list[Square]:
        """Nobody may stay on a current, so none is laid under a ship."""
        ships: list[Place | None] = [ship.place for ship in self.world.ships]
        return [square for square in self.world.board.empty_sky if square not in ships]


Step = flow.Step[Play]
