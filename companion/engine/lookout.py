"""Keeps the game and the real board in step: it takes moves from the board, and points out where the two differ."""

from collections.abc import Hashable
from dataclasses import dataclass
from typing import NamedTuple

from msgspec.structs import replace

from companion.boards import SeenBoard
from companion.engine.inputs import Adjust, Amend, By, Reply
from companion.engine.prompts import SKIP
from companion.engine.sight import Sight
from companion.engine.survey import Laid, Piece, Proposal, Survey, Surveyor
from companion.engine.table import Table
from companion.engine.words import say
from companion.errors import NeedsAgreement, Refused

WAIT = 1.0
"""Seconds for which a move is shown before it is taken."""
PART_WAY_WAIT_SECONDS = 2.0
"""The same for a pawn that could go further, since its player may be counting squares."""
GRACE = 2.0
"""Seconds for which a difference must stand, since pieces are put down on their way."""
OVERDUE = 2
"""A piece that should have been moved counts as a difference so many answers later."""
SETTLING = 3
"""Answers after which a tile that the game has moved can be trusted to have been moved on the table too."""
MOST_FIXES = 80
NOTHING = SeenBoard({}, ())


class _Made(NamedTuple):
    """The last move, while its pawn may still be moved on, and the sight in which it was asked for."""

    head: int
    option: str
    sight: Sight


@dataclass
class _Note:
    """How a piece lay when it was last accounted for. While it still lies so, nobody has touched it."""

    lay: Hashable
    wanted: Hashable
    owed_for: int = 0
    dismissed: bool = False


class Lookout:
    """`chores` are pieces that the table has yet to move, and `faults` those that it has put in the wrong place."""

    def __init__(self, table: Table, surveyor: Surveyor) -> None:
        self.table, self.surveyor = table, surveyor
        self.board: SeenBoard | None = None
        self.proposal: Proposal | None = None
        self.chores: list[Piece] = []
        self.faults: list[Piece] = []
        self._named: dict[str, tuple[str, int]] = {}
        self._notes: dict[str, _Note] = {}
        self._head, self._sight = table.session.journal.now.head, table.sight
        self._made: _Made | None = None
        self._moving_on = False
        self._still_since: float | None = None
        self._tiles = surveyor.tiles(self._sight)
        self._settling = dict.fromkeys(self._tiles, SETTLING) if self._head else {}
        self.survey: Survey = surveyor.survey(self._sight, NOTHING)
        # The tiles still say what the table has taken back, and are not believed again.
        self._doubted = bool(table.session.journal.now.redo)
        # What is left from the last game, or from before a restart that cut a task short, is nobody's mistake.
        self._leftovers = self._head == 0 or self._doubted or bool(self.survey.done)

    @property
    def waiting(self) -> bool:
        """Whether time alone will bring something about."""
        if self._still_since is None:
            return False
        return bool(self.proposal and not self.proposal.press) or (bool(self.faults) and not self._rested(GRACE))

    @property
    def differences(self) -> list[Piece]:
        """The faults that the table should be shown."""
        return self.faults if self._rested(GRACE) else []

    @property
    def offer(self) -> Proposal | None:
        """The move that waits for a press."""
        return self.proposal if self.proposal and self.proposal.press and self._rested(0) else None

    @property
    def progress(self) -> float:
        """How near the proposal is to being taken, from 0 to 1."""
        return (
            0 if self._still_since is None else min(1.0, (self.table.clock() - self._still_since) / self._wait_seconds)
        )

    @property
    def _wait_seconds(self) -> float:
        return PART_WAY_WAIT_SECONDS if self.proposal and self.proposal.can_continue else WAIT

    @property
    def named(self) -> dict[str, Laid]:
        """The tiles that the table has named, by their cells."""
        return {cell: (tile, 0) for cell, (tile, _) in self._named.items()}

    @property
    def known(self) -> dict[str, Laid]:
        """The tiles that it is safe to learn from the board with nobody naming them."""
        known = self.survey.known.items()
        return {cell: tile for cell, tile in known if cell not in self._settling and not self.stands_on(cell)}

    @property
    def could_be_meant(self) -> bool:
        """Whether the first chore's pawn stands where it could move to, though it was not put there this time."""
        return bool(self.chores and self.survey.proposal and self.survey.proposal.piece == self.chores[0].name)

    def stands_on(self, cell: str) -> bool:
        """Whether a real pawn is in a cell."""
        return any(self.surveyor.cells.at(pawn.spot) == cell for pawn in (self.board or NOTHING).pawns)

    def see(self, board: SeenBoard | None) -> None:
        """Take the board as it has come to rest, or None if it is out of sight."""
        self.board, self._still_since = board, self.table.clock() if board else None
        self._look()

    def stirred(self) -> None:
        """Hold everything while a hand is over the board."""
        self._still_since = None

    def show_again(self) -> None:
        """Give what the board says its full time on the screen, from now."""
        if self._still_since is not None:
            self._still_since = self.table.clock()

    def follow(self) -> None:
        """Catch up with the game."""
        journal = self.table.session.journal
        if (head := journal.now.head) == self._head:
            return
        move, before = journal.move(head), self._sight
        self._made, self._doubted = None, False
        if move.parent == self._head and move.answer:
            chosen = next(iter(move.answer.values), "")
            if self.survey.movable and not move.answer.adjusts and move.by is By.CAMERA:
                self._made = _Made(head, chosen, before)
            if self.survey.naming and chosen in self.surveyor.tile_names and move.by is By.PLAYER:
                self._named[self.survey.naming] = chosen, head
            for piece in self.chores:
                if note := self._notes.get(piece.name):
                    note.owed_for += not move.answer.adjusts
            # Whoever asks to rename a tile does not want the camera's name for it again.
            self._doubted = move.answer.adjusts and bool(self.surveyor.survey(self.table.sight, NOTHING).naming)
        elif head < self._head or journal.now.redo:
            self._doubted = self._leftovers = True
            self._named = {cell: named for cell, named in self._named.items() if named[1] <= head}
            for note in self._notes.values():
                note.owed_for = 0
        self._moved_to(head)

    def tick(self) -> None:
        if self._rested(self._wait_seconds):
            self.hurry()

    def hurry(self) -> None:
        """Take the move that is being shown, unless it needs a press or a hand may be changing it."""
        if self.proposal and not self.proposal.press and self._rested(0):
            self.take(By.CAMERA)

    def take(self, by: By = By.PLAYER) -> None:
        proposal, self.proposal = self.proposal, None
        if proposal is None:
            return
        moved = [piece for piece in self.survey.pieces if piece.name == proposal.piece and not proposal.part_way]
        try:
            if self._moving_on and self._made:
                self._move_on(self._made, proposal, by)
            else:
                for option in proposal.options:
                    self.table.submit(Reply(self.table.sight.awaited[0].number, (option,), by))
                    self.follow()
        except NeedsAgreement:
            # A peek has come since the proposal was made; the next one asks for agreement.
            moved = []
        except Refused:
            # Asking again and again would bury the table in messages.
            self._doubted = self._leftovers = True
            raise
        finally:
            self._notes |= {piece.name: _Note(piece.seen, piece.wanted) for piece in moved}
            self._look()

    def decline(self) -> None:
        """Leave the move that waits for a press unmade."""
        self._doubted = True
        self._dismiss([piece for piece in self.survey.pieces if self.proposal and piece.name == self.proposal.piece])

    def dismiss(self) -> None:
        """The table will fix the board, and is not told of these differences again."""
        self._dismiss(self.faults)

    def believe_the_board(self) -> bool:
        """Adjust the game to match; the result is whether all that differed could be."""
        alone = {piece.name for piece in self.chores}
        skip, table = False, self.table
        for _ in range(MOST_FIXES):
            offered = {(each.key, option.id) for each in table.session.adjustments() for option in each.options}
            fixes = (fix for fix in self.survey.fixes if fix.piece not in alone and (fix.key, fix.option) in offered)
            if (fix := next(fixes, None)) is None:
                break
            table.submit(Adjust(table.sight.adjust_number, fix.key, fix.option))
            self.follow()
            skip, self._doubted = skip or fix.instead, False
        if skip:
            table.submit(Adjust(table.sight.adjust_number, SKIP, SKIP))
            self.follow()
        matched = not self.faults
        self.dismiss()
        return matched

    def _dismiss(self, pieces: list[Piece]) -> None:
        self._notes |= {piece.name: _Note(piece.seen, piece.wanted, dismissed=True) for piece in pieces}
        self._look()

    def _move_on(self, made: _Made, proposal: Proposal, by: By) -> None:
        option = proposal.options[0]
        self.table.submit(Amend(made.head, (option,), agreed=proposal.needs_agreement))
        head = self.table.session.journal.now.head
        self._made = _Made(head, option, made.sight) if by is By.CAMERA or proposal.needs_agreement else None
        self._moved_to(head)

    def _moved_to(self, head: int) -> None:
        self._head, self._sight = head, self.table.sight
        before, self._tiles = self._tiles, self.surveyor.tiles(self._sight)
        self._settling = {cell: left - 1 for cell, left in self._settling.items() if left > 1}
        self._settling |= {cell: SETTLING for cell, tile in self._tiles.items() if tile != before.get(cell)}
        self.show_again()
        self._look()

    def _rested(self, seconds: float) -> bool:
        return self._still_since is not None and self.table.clock() - self._still_since >= seconds

    def _look(self) -> None:
        self.survey = survey = self.surveyor.survey(self._sight, self.board or NOTHING)
        self._named.pop(survey.naming or "", None)
        self.proposal, self.chores, self.faults = None, [], []
        if self.board is None:
            return
        for piece in survey.pieces:
            self._account_for(piece)
        self._leftovers = self._leftovers and not survey.pieces
        self.proposal = self._proposed(survey)
        for piece in survey.pieces:
            if piece.seen != piece.wanted and not (self.proposal and self.proposal.piece == piece.name):
                self._sort(piece)
        if survey.done and (self.faults or self.chores):
            self._doubted = False
        elif survey.done and not (self.proposal or self._doubted):
            self.proposal = Proposal((survey.done,), say("Everything is in place."))

    def _account_for(self, piece: Piece) -> None:
        note = self._notes.get(piece.name)
        left_over = self._leftovers and piece.seen is not None and not (note and note.lay == piece.seen)
        if piece.seen == piece.wanted or left_over:
            self._notes[piece.name] = _Note(piece.seen, piece.wanted)
        elif note and note.wanted != piece.wanted:
            note.wanted, note.owed_for = piece.wanted, 0

    def _sort(self, piece: Piece) -> None:
        """A piece that is neither chore nor fault is let be: it is unknown, hidden, dismissed or in use."""
        note, done = self._notes.get(piece.name), self.survey.done
        overdue, awaited = bool(note and note.owed_for >= OVERDUE), piece.name in self.survey.awaited
        if piece.seen is None:
            is_chore = awaited or bool(note and not overdue and (done or note.lay != piece.wanted))
        elif note and note.lay == piece.seen and (note.dismissed or not overdue or piece.excused):
            is_chore = awaited or not (note.dismissed and overdue)
        elif piece.excused:
            is_chore = bool(done)
        else:
            self.faults.append(piece)
            return
        if is_chore:
            self.chores.append(piece)

    def _proposed(self, survey: Survey) -> Proposal | None:
        touched = {
            piece.name: piece
            for piece in survey.pieces
            if piece.seen not in (None, piece.wanted, getattr(self._notes.get(piece.name), "lay", None))
        }
        self._moving_on = False
        if (proposal := survey.proposal) and (proposal.piece in touched if proposal.piece else not self._doubted):
            return proposal
        proposal = self.surveyor.survey(self._made.sight, self.board or NOTHING).proposal if self._made else None
        if not (self._made and proposal and (piece := touched.get(proposal.piece or ""))):
            return None
        self._moving_on = proposal.options != (self._made.option,)
        if not self._moving_on:
            # It is still on its way to where the game has put it.
            self._notes[piece.name] = _Note(piece.seen, piece.wanted)
            return None
        if self.table.session.journal.reveals_since(self._made.head):
            return replace(proposal, press=say("Hold to agree"), needs_agreement=True)
        return proposal
