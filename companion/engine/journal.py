"""A game's whole story as a list that only grows: undo adds an entry that points back, and erases nothing."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Self, overload

from msgspec import Raw, Struct
from msgspec.json import Decoder

from companion.engine.events import Event, Reveal
from companion.engine.inputs import By
from companion.engine.prompts import Answer, Die
from companion.engine.rules import Setup
from companion.engine.words import Player, Seat, say


class Header(Struct, frozen=True):
    """What never changes in a game, with its own copy of the pack."""

    game: str
    setup: Setup
    pack: Raw
    seed: str


class Snapshot(Struct, frozen=True, gc=False):
    """A game's state as JSON, and how often each deck and die has been used."""

    version: int
    state: Raw
    uses: dict[str, int]


class Move(Struct, frozen=True, omit_defaults=True, gc=False):
    """One answer with the draws that followed by themselves; the opening move has no answer and no parent."""

    events: tuple[Event, ...]
    snapshot: Snapshot
    parent: int | None = None
    answer: Answer | None = None
    by: By = By.KIOSK
    die: Die | None = None
    against: Die | None = None
    seen: tuple[int, ...] = ()


class Entry(Struct, frozen=True, omit_defaults=True, gc=False):
    """A move or a remark, and where the game stands after it. `head` and `redo` are places in the journal."""

    head: int
    players: tuple[Player, ...]
    redo: tuple[int, ...] = ()
    move: Move | None = None
    remark: Event | None = None
    numbered: tuple[int, ...] = ()
    over: bool = False


class Entries(Sequence[Entry]):
    """A list that only grows. An entry given as JSON is decoded when it is first used, so a long game opens quickly."""

    _decode = Decoder(Entry).decode

    def __init__(self, entries: Iterable[Entry | bytes]) -> None:
        self._each: list[Entry | bytes] = list(entries._each if isinstance(entries, Entries) else entries)

    def __len__(self) -> int:
        return len(self._each)

    @overload
    def __getitem__(self, place: int) -> Entry: ...

    @overload
    def __getitem__(self, place: slice) -> list[Entry]: ...

    def __getitem__(self, place: int | slice) -> Entry | list[Entry]:
        entry = self._each[place]
        if isinstance(entry, Entry):
            return entry
        if isinstance(place, slice):
            return [self[each] for each in range(len(self))[place]]
        assert isinstance(entry, bytes)
        self._each[place] = decoded = self._decode(entry)
        return decoded

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Sequence) and self[:] == list(other)

    def __iadd__(self, more: Iterable[Entry]) -> Self:
        self._each += more
        return self


class Journal:
    """Questions about the entries so far."""

    def __init__(self, entries: Sequence[Entry]) -> None:
        self.entries = Entries(entries)

    @property
    def now(self) -> Entry:
        return self.entries[-1]

    def move(self, place: int) -> Move:
        move = self.entries[place].move
        assert move is not None
        return move

    def back(self) -> Iterator[tuple[int, Move]]:
        """The moves that stand, newest first."""
        place: int | None = self.now.head
        while place is not None:
            move = self.move(place)
            yield place, move
            place = move.parent

    def last_decision(self) -> int | None:
        """The newest move that a person made; time running out is nobody's decision."""
        return next((place for place, move in self.back() if move.answer and move.by is not By.CLOCK), None)

    def just_ran_out(self) -> int | None:
        return self.now.head if self.move(self.now.head).by is By.CLOCK else None

    def since(self, first: int) -> list[Move]:
        """The standing moves from `first` on, oldest first."""
        moves = []
        for place, move in self.back():
            if place < first:
                break
            moves.append(move)
        return moves[::-1]

    def change_since(self, old_head: int) -> tuple[list[Move], list[Move]]:
        """The moves that stood at `old_head` and are now taken back, and those that stand now and did not then."""
        heads, moves = [old_head, self.now.head], (list[Move](), list[Move]())
        while heads[0] != heads[1]:
            later = heads[1] > heads[0]
            moves[later].append(move := self.move(heads[later]))
            heads[later] = move.parent or 0
        return moves

    def reveals_since(self, first: int) -> list[Event]:
        """The secrets learnt from move `first` on, by the rules, a peek or the kiosk's dice."""
        remarks = [entry.remark for entry in self.entries[first:]]
        moves = self.since(first)
        events = [event for move in moves for event in move.events]
        # The kiosk's roll will come up again, so whoever saw it knows the future.
        events += [Reveal(say("The kiosk rolled.")) for move in moves if move.die and move.by is By.KIOSK]
        return [event for event in (*events, *remarks) if isinstance(event, Reveal)]

    def log(self, viewer: Seat | None) -> list[Event]:
        """The events of the moves that stand, and every remark, since no undo takes a remark back."""
        standing = {place for place, _ in self.back()}
        events: list[Event] = []
        for place, entry in enumerate(self.entries):
            if entry.remark:
                events.append(entry.remark)
            if entry.move and place in standing:
                events.extend(entry.move.events)
        return [event for event in events if event.is_seen_by(viewer)]
