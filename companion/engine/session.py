"""A game in play. Every input goes through `submit`: check, apply to a copy, commit, then publish."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, field
from typing import Any, Protocol

import msgspec
from msgspec.structs import replace

from companion.engine.events import Event, Reveal, Told
from companion.engine.inputs import Adjust, Amend, By, HandOn, Input, Peek, Redo, Reply, Undo
from companion.engine.journal import Entry, Header, Journal, Move, Snapshot
from companion.engine.numbering import Name, Numbering, name_of
from companion.engine.prompts import Adjustment, Countdown, Prompt, Roll
from companion.engine.referee import Referee, guarded
from companion.engine.rules import Game, Setup, View
from companion.engine.sight import Asked, Sight, as_seen, label_of, readings, rewind_to
from companion.engine.words import LONGEST_NAME, Line, Seat, distinguish_players, listed, say, who
from companion.errors import NeedsAgreement, Refused, Stale


def create_peek_event(seat: Seat) -> Reveal:
    return Reveal(say("{who} peeked.", who=who(seat)))


class Store(Protocol):
    def append(self, entries: Sequence[Entry]) -> None:
        """Keep all of these entries for good, or none and raise Refused."""


@dataclass(frozen=True)
class Position:
    """Where the game stands, worked out before it is committed so that a failing rule is found in time."""

    snapshot: Snapshot
    state: Any
    prompts: Sequence[Prompt]
    shared: View
    numberings: dict[Seat | None, Numbering]
    sights: dict[Seat | None, Sight] = field(default_factory=dict)


class Session:
    def __init__(self, game: Game, header: Header, entries: Sequence[Entry] = (), store: Store | None = None) -> None:
        self.game, self.header, self.store = game, header, store
        self.referee = Referee(game, header)
        self.journal = Journal(entries or [Entry(0, header.setup.players, move=self.referee.opening())])
        now = self.journal.now
        viewers = (None, *range(len(now.players)))
        numberings = {
            viewer: Numbering(last) for viewer, last in zip(viewers, now.numbered or [0] * len(viewers), strict=True)
        }
        self._position = self._look(self.journal.move(now.head).snapshot, numberings, ())

    @classmethod
    def new(cls, game: Game, setup: Setup, pack: object, seed: str) -> "Session":
        if len(setup.players) not in game.seats:
            raise Refused(f"{game.title} is for {game.seats[0]} to {game.seats[-1]} players.")
        return cls(game, Header(game.name, setup, msgspec.Raw(msgspec.json.encode(pack)), seed))

    def sight(self, viewer: Seat | None = None) -> Sight:
        here, journal = self._position, self.journal
        if viewer not in here.sights:
            now, numbers, decision = journal.now, here.numberings[viewer].open, journal.last_decision()
            here.sights[viewer] = Sight(
                distinguish_players(now.players),
                here.shared if viewer is None else self.referee.rules.view(here.state, viewer),
                tuple(Asked(numbers[name_of(prompt)], as_seen(prompt, viewer)) for prompt in here.prompts),
                numbers[None],
                tuple(event for event in journal.move(now.head).events if event.is_seen_by(viewer)),
                None if decision is None else rewind_to(journal, decision, viewer),
                label_of(journal.move(now.redo[-1]), viewer) if now.redo else None,
                readings(journal, viewer),
                None if (ran_out := journal.just_ran_out()) is None else rewind_to(journal, ran_out, viewer),
            )
        return here.sights[viewer]

    def log(self, viewer: Seat | None = None) -> list[Event]:
        return self.journal.log(viewer)

    def adjustments(self) -> Sequence[Adjustment]:
        with guarded():
            return self.referee.rules.adjustments(self._position.state)

    def submit(self, given: Input) -> Sequence[Line]:
        """Take an input or raise Refused; return the pieces to put in place after going back or forth."""
        before = self._position.state
        with guarded():
            match given:
                case Reply():
                    self._reply(given)
                case Adjust():
                    self._adjust(given)
                case Peek():
                    self._remark(create_peek_event(given.seat))
                case HandOn():
                    self._hand_on(given)
                case Undo():
                    self._undo(given)
                case Redo():
                    self._redo()
                case Amend():
                    self._amend(given)
        if not isinstance(given, Undo | Redo | Amend):
            return ()
        were, are = self.referee.rules.pieces(before), self.referee.rules.pieces(self._position.state)
        return [place for piece, place in are.items() if were.get(piece) != place]

    def _reply(self, reply: Reply) -> None:
        asked = next((asked for asked in self.sight(reply.viewer).asked if asked.number == reply.number), None)
        if asked is None:
            raise Stale
        prompt, values = asked.prompt, reply.values
        if reply.viewer is not None and prompt.seat not in (None, reply.viewer):
            raise Refused("That is for another player to answer.")
        if isinstance(prompt, Countdown) and prompt.done is None and reply.by is not By.CLOCK:
            raise Refused("That countdown runs in full.")
        if isinstance(prompt, Roll) and reply.by is By.KIOSK:
            values = self.referee.roll(self._position.snapshot, prompt, values)
        self._play(prompt, values, reply.by, closed=[name_of(prompt)], seen=reply.seen)

    def _adjust(self, adjust: Adjust) -> None:
        if adjust.number != self.sight(adjust.viewer).adjust_number:
            raise Stale
        adjustment = next((each for each in self.adjustments() if each.key == adjust.key), None)
        if adjustment is None:
            raise Refused("That cannot be adjusted now.")
        self._play(adjustment, (adjust.option,), By.PLAYER, closed=None)

    def _play(
        self,
        prompt: Prompt,
        values: tuple[str, ...],
        by: By,
        closed: Collection[Name] | None,
        seen: tuple[int, ...] = (),
    ) -> None:
        now = self.journal.now
        move = replace(self.referee.move(now.head, self._position.snapshot, prompt, values, by), seen=seen)
        self._commit([Entry(len(self.journal.entries), now.players, move=move)], move.snapshot, closed)

    def _remark(self, remark: Event, **changes: Any) -> None:
        self._commit([replace(self.journal.now, move=None, remark=remark, **changes)], self._position.snapshot, ())

    def _hand_on(self, hand_on: HandOn) -> None:
        if len(hand_on.name) > LONGEST_NAME:
            raise Refused(f"A name has at most {LONGEST_NAME} letters.")
        players = list(self.journal.now.players)
        leaver = self.sight().players[hand_on.seat]
        players[hand_on.seat] = replace(players[hand_on.seat], name=hand_on.name)
        joiner = distinguish_players(tuple(players))[hand_on.seat]
        template = "{leaver}'s seat is handed on." if joiner == leaver else "{joiner} takes over from {leaver}."
        line = say(template, joiner=str(joiner), leaver=str(leaver))
        self._remark(Told(line), players=tuple(players))

    def _go_back(self, place: int, agreed: bool, redo: tuple[int, ...]) -> Entry:
        """The entry that steps back to just before the move at `place`."""
        rewind, players = rewind_to(self.journal, place, None), self.journal.now.players
        if rewind.secrets and not agreed:
            raise NeedsAgreement
        line = say("The table agreed to go back past a secret, to before: {move}", move=rewind.label.spell(players))
        parent = self.journal.move(place).parent
        assert parent is not None
        return Entry(parent, players, redo, remark=Told(line) if rewind.secrets else None)

    def _undo(self, undo: Undo) -> None:
        now = self.journal.now
        decision = self.journal.just_ran_out() if undo.reopen else self.journal.last_decision()
        if decision is None:
            raise Refused("There is nothing to undo.")
        entry = self._go_back(decision, undo.agreed, (*now.redo, now.head))
        if entry.remark is None and (undone := self.journal.move(decision)).die:
            entry = replace(entry, remark=Told(say("A roll was taken back: {roll}", roll=self._spell(undone))))
        self._commit([entry], self.journal.move(entry.head).snapshot, None)

    def _redo(self) -> None:
        now = self.journal.now
        if not now.redo:
            raise Refused("There is nothing to redo.")
        self._commit([Entry(now.redo[-1], now.players, now.redo[:-1])], self.journal.move(now.redo[-1]).snapshot, None)

    def _amend(self, amend: Amend) -> None:
        if amend.reading == self.journal.now.head and self.journal.move(amend.reading).die is None:
            self._move_on(amend)
            return
        if not any(reading.place == amend.reading and reading.amend for reading in self.sight().readings):
            raise Refused("That roll is too long ago to correct.")
        old_head, entries = self.journal.now.head, [self._go_back(amend.reading, amend.agreed, ())]
        snapshot = self.journal.move(entries[0].head).snapshot
        misread, *later = self.journal.since(amend.reading)
        assert misread.answer
        for old in (replace(misread, answer=replace(misread.answer, values=amend.faces), by=By.PLAYER), *later):
            move = self._again(old, entries[-1].head, snapshot)
            if move is None:
                break
            entries.append(Entry(len(self.journal.entries) + len(entries), entries[0].players, move=move))
            snapshot = move.snapshot
        if len(entries) == 1:
            raise Refused("That die has no such face.")
        if len(entries) < len(later) + 2 and not amend.agreed:
            raise NeedsAgreement
        old_faces, new_faces = listed(misread.answer.values), listed(amend.faces)
        note = Told(say("A roll of {old} is corrected to {new}.", old=old_faces, new=new_faces))
        entries.append(Entry(entries[-1].head, entries[-1].players, (old_head,), remark=note))
        self._commit(entries, snapshot, None)

    def _move_on(self, amend: Amend) -> None:
        """Change the last move. If a secret has come out since it was made, that needs `amend.agreed`."""
        journal, old = self.journal, self.journal.move(amend.reading)
        if old.answer is None or old.parent is None:
            raise Refused("There is nothing to correct.")
        requested = replace(old, answer=replace(old.answer, values=amend.faces), by=By.CAMERA)
        move = self._again(requested, old.parent, journal.move(old.parent).snapshot)
        if move is None:
            raise Refused("That is not one of the choices.")
        remark = self._go_back(amend.reading, amend.agreed, ()).remark or Told(
            say("A piece was moved on, so this is taken back: {move}", move=self._spell(old))
        )
        self._commit([Entry(len(journal.entries), journal.now.players, move=move, remark=remark)], move.snapshot, None)

    def _spell(self, move: Move) -> str:
        return label_of(move, None).spell(self.journal.now.players)

    def _again(self, old: Move, parent: int, snapshot: Snapshot) -> Move | None:
        """Make an old move in a changed game, if it is still legal there."""
        answer, state = old.answer, self.referee.state(snapshot)
        assert answer
        for prompt in self.referee.rules.adjustments(state) if answer.adjusts else self.referee.questions(state):
            # Time that passed in the old game is not taken as passed in the new one.
            if answer.is_for(prompt) and prompt.accepts(answer.values) and not isinstance(prompt, Countdown):
                return replace(self.referee.move(parent, snapshot, prompt, answer.values, old.by), seen=old.seen)
        return None

    def _look(
        self, snapshot: Snapshot, numberings: dict[Seat | None, Numbering], closed: Collection[Name] | None
    ) -> Position:
        """Work out a position; `closed` names the prompts that lose their numbers, and None means all."""
        state = self.referee.state(snapshot)
        prompts = self.referee.questions(state)
        renewed = {
            viewer: old.renewed(prompts, old.open if closed is None else closed) for viewer, old in numberings.items()
        }
        return Position(snapshot, state, prompts, self.referee.rules.view(state, None), renewed)

    def _commit(self, entries: list[Entry], snapshot: Snapshot, closed: Collection[Name] | None) -> None:
        position = self._look(snapshot, self._position.numberings, closed)
        numbered = tuple(numbering.last for numbering in position.numberings.values())
        entries[-1] = replace(entries[-1], numbered=numbered, over=position.shared.outcome is not None)
        if self.store:
            self.store.append(entries)
        self.journal.entries += entries
        self._position = position
