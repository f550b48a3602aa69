"""One answer being played out: the bookkeeping that every part of a turn shares."""

import math
from collections.abc import Iterable
from functools import lru_cache

from companion.engine import flow
from companion.engine.events import Event, Told
from companion.engine.prompts import DONE, Choose, Draw, Option, Prompt, seat_option
from companion.engine.words import Line, Seat, Who, say, who
from companion.games.rum.pack import Pack, Trait, Traits
from companion.games.rum.sea import HIDEOUT
from companion.games.rum.world import HAND, HOLD, LOOT_TO_WIN, MOST_DAMAGE, Damage, Instruction, Ship, World

EACH_TURN: tuple[Trait, ...] = ("sail", "attack", "repair")
CARDS_A_TURN = 2
MAX_INSTRUCTIONS_PER_PAUSE = 5
NEXT_PAGE = Option(DONE.id, say("Next"), primary=True)


@lru_cache(maxsize=1024)
def _tile_option(tile: int, place: str) -> Option:
    return Option(str(tile), say("At {place}", place=place), route=(str(tile),))


class Play(flow.Flow[World, Pack]):
    @property
    def seat(self) -> Seat:
        return self.world.turn.seat

    @property
    def ship(self) -> Ship:
        return self.world.ships[self.world.turn.seat]

    def instruct(
        self,
        text: Line,
        *,
        moved_seat: Seat | None = None,
        is_informational: bool = False,
        event: Event | None = None,
    ) -> None:
        """Log `text`, or `event` in its place, and queue it as an Instruction for the next Pause."""
        self.events.append(event or Told(text))
        self.world.instructions.append(Instruction(text, moved_seat, is_informational))

    def record_change(self, text: Line, subject: str = "") -> None:
        """Queue `text` as an optional Instruction, in place of any earlier one about `subject`."""
        if self.world.round:
            kept = [line for line in self.world.instructions if not subject or line.subject != subject]
            self.world.instructions = [*kept, Instruction(text, is_optional=True, subject=subject)]

    def report_change(self, text: Line, subject: str = "", event: Event | None = None) -> None:
        """Log `text`, or `event` in its place, and queue it as an optional Instruction."""
        self.events.append(event or Told(text))
        self.record_change(text, subject)

    def record_purse(self) -> None:
        """Queue the active ship's doubloon total as an optional Instruction."""
        count = self.ship.doubloons
        template = "{who} now has 1 doubloon." if count == 1 else "{who} now has {count} doubloons."
        self.record_change(say(template, who=who(self.seat), count=count), "purse")

    @property
    def is_pause_due(self) -> bool:
        return any(not line.is_optional for line in self.world.instructions)

    def settle(self) -> None:
        """Run the steps that ask nothing, then push a Pause if the next prompt would hide an Instruction."""
        super().settle()
        if not (self.world.instructions and self.top):
            return
        prompt = self.top.ask(self)
        if self.is_pause_due:
            if not self._can_defer_instructions(prompt):
                self.then(create_pause(self))
        elif prompt and prompt.key in ("act", "cards"):
            self.world.instructions.clear()

    def _can_defer_instructions(self, prompt: Prompt | None) -> bool:
        """Return whether a Pause is already due, the Ghost's cards are half entered, or nobody sees `prompt`."""
        if prompt is None or prompt.key == "ghost" or any(isinstance(step, Pause) for step in self.steps):
            return True
        return isinstance(prompt, Draw) and not (prompt.outcomes if prompt.deck in self.world.ours else prompt.button)

    def name(self, seat: Seat) -> Who | str:
        return "the Ghost" if seat == self.world.ghost_seat else who(seat)

    def place(self, tile: int) -> str:
        """What a tile is called; a face-down one has only its number."""
        spot = self.world.spots[tile]
        if tile == HIDEOUT:
            return "the Hideout"
        known = self.pack.tile(spot.tile) if spot.up else None
        return f"tile {tile}" if known is None or known.kind == "sea" else f"{known.title} ({tile})"

    def kind(self, tile: int) -> str | None:
        spot = self.world.spots[tile]
        return self.pack.tile(spot.tile).kind if spot.up and tile != HIDEOUT else None

    def tile_options(self, tiles: Iterable[int]) -> tuple[Option, ...]:
        return tuple(_tile_option(tile, self.place(tile)) for tile in tiles)

    def ship_options(self, seats: Iterable[Seat]) -> tuple[Option, ...]:
        ghost = Option(str(self.world.ghost_seat), say("The Ghost"), "rabbit")
        return tuple(ghost if seat == self.world.ghost_seat else seat_option(seat) for seat in seats)

    def trait(self, seat: Seat, trait: Trait) -> int:
        """What a captain and the treasures aboard add up to."""
        ship = self.world.ships[seat]
        total = self.pack.captain(ship.captain).traits.get(trait, 0) if ship.captain else 0
        for card in ship.hold:
            total += self.pack.treasure(card).traits.get(trait, 0)
        return total

    def hand_size(self, seat: Seat) -> int:
        return max(2, HAND + self.trait(seat, "hand") - (Damage.BOWSPRIT in self.world.ships[seat].damage))

    def hold_size(self, seat: Seat) -> int:
        ship = self.world.ships[seat]
        return max(1, HOLD + ship.extra_room + self.trait(seat, "hold") - (Damage.FIRE in ship.damage))

    def can_take_damage(self, seat: Seat) -> bool:
        return seat == self.world.ghost_seat or len(self.world.ships[seat].damage) < MOST_DAMAGE

    def has_room(self) -> bool:
        return len(self.ship.hold) < self.hold_size(self.seat)

    def cargo(self, seat: Seat) -> int:
        return sum(self.pack.treasure(card).value for card in self.world.ships[seat].hold)

    def place_map(self, slot: int, tile: int) -> None:
        self.world.pairs[slot].at = tile
        self.tell("Map {number} leads to {place}.", number=slot + 1, place=self.place(tile))

    def link_maelstroms(self, one: int, other: int) -> None:
        self.world.maelstroms = [one, other]
        text = say("Maelstroms link {one} and {other}.", one=self.place(one), other=self.place(other))
        self.report_change(text, "maelstroms")

    def did(self, deed: str, amount: int = 1) -> None:
        deeds = self.world.turn.deeds
        deeds[deed] = deeds.get(deed, 0) + amount

    def has(self, action: str, count: int = 1) -> bool:
        return not self.world.turn.counted or self.world.turn.actions.get(action, 0) >= count

    def allow(self, action: str, count: int) -> None:
        """Add to this turn's unused actions, or with a negative count use some up."""
        actions = self.world.turn.actions
        actions[action] = max(0, actions.get(action, 0) + count)

    def bonuses(self, traits: Traits) -> None:
        """Give this turn what some traits give every turn."""
        for action in EACH_TURN:
            self.allow(action, traits.get(action, 0))
        if (gain := traits.get("gain", 0)) > 0:
            self.gain(self.seat, gain)
        elif gain:
            self.lose(-gain)

    def gain(self, seat: Seat, count: int) -> bool:
        ship = self.world.ships[seat]
        if Damage.HULL in ship.damage:
            self.tell("Hole in the hull: {who} gains no doubloon.", who=who(seat))
            return False
        ship.doubloons += count
        self.tell(
            "{who} gains a doubloon." if count == 1 else "{who} gains {count} doubloons.", who=who(seat), count=count
        )
        if seat == self.seat:
            self.record_purse()
        return True

    def pocket(self) -> None:
        turn = self.world.turn
        if turn.gains and not turn.pocketed:
            turn.pocketed = self.gain(self.seat, sum(turn.gains))

    def pay(self, count: int) -> None:
        self.did("spent", count)
        self.lose(count)

    def lose(self, count: int) -> None:
        turn = self.world.turn
        if lost_count := min(count, self.ship.doubloons):
            self.ship.doubloons -= lost_count
            self.record_purse()
        # A gain whose doubloons have gone is no longer an unused action.
        while turn.pocketed and sum(turn.gains) > self.ship.doubloons:
            turn.gains.remove(max(turn.gains))

    def score(self, seat: Seat, loot: int) -> None:
        ship = self.world.ships[seat]
        ship.loot += loot
        if loot:
            self.record_change(say("{who} now has {loot} Loot.", who=who(seat), loot=ship.loot), f"loot {seat}")
        if ship.loot >= LOOT_TO_WIN:
            self.win(seat)

    def win(self, seat: Seat) -> None:
        self.world.winner = seat
        self.end_game(say("{who} wins the last bottle of rum!", who=who(seat)))


Step = flow.Step[Play]


class Pause(Step):
    """Shows a page of Instructions, and leaves time to correct a misread die before any card is drawn."""

    text: Line
    page: int = 1

    def ask(self, play: Play) -> Prompt:
        page_count = self.page - 1 + math.ceil(len(play.world.instructions) / MAX_INSTRUCTIONS_PER_PAUSE)
        if self.page < page_count:
            progress = say("Page {page} of {count}. Copy these, then press Next.", page=self.page, count=page_count)
            return Choose(key="pause", text=self.text, hint=progress, options=(NEXT_PAGE,))
        hint = say("Press Done when the table matches.") if play.world.instructions else None
        if self.page > 1:
            hint = say("Page {page} of {page}. Press Done when the table matches.", page=self.page)
        return Choose(key="pause", text=self.text, hint=hint, options=(DONE,))

    def do(self, play: Play, *values: str) -> None:
        del play.world.instructions[:MAX_INSTRUCTIONS_PER_PAUSE]
        if play.world.instructions:
            play.tell("There is more to copy.")
            play.then(Pause(self.text, self.page + 1))
        else:
            play.tell("Play goes on.")

    def skip(self, play: Play) -> None:
        play.world.instructions.clear()


def create_pause(play: Play) -> Pause:
    return Pause(say("The Ghost's turn") if play.seat == play.world.ghost_seat else say("Update the table"))
