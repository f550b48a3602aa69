"""Holding the board as the camera sees it against the game. Only the shared sight is used, so no secret can leak."""

from collections.abc import Collection, Hashable, Iterable
from typing import TYPE_CHECKING, Any

from msgspec import Struct

from companion.boards import Cells, SeenBoard, Spot
from companion.engine.prompts import Option, Prompt
from companion.engine.words import COLOURS, Line, Seat

if TYPE_CHECKING:
    from companion.engine.rules import Setup
    from companion.engine.sight import Sight

type Laid = tuple[str, int]
"""A tile's name, and how many sides it is turned."""


class Piece(Struct, frozen=True):
    """A pawn, or the tile of one cell: how the game wants it, and how it is seen, which is None when it is missing.

    It belongs in the cell `there` and is in the cell `here`. `chore` asks for it to be put right, and `fault` says
    what is wrong. One that is `excused` may be anywhere for now, since a player is making a choice with it.
    """

    name: str
    wanted: Hashable
    seen: Hashable
    there: str
    here: str | None
    chore: Line
    fault: Line
    excused: bool = False


class Proposal(Struct, frozen=True):
    """What the board answers: options for the open prompt and any that follow from it, and the `piece` that says so.

    One that would give a secret away has the label of the `press` that it waits for. One that is `part_way` is only
    the first leg to where the piece stands. One that `can_continue` lies on the way to another option, and one that
    `needs_agreement` changes a move after a secret has come out.
    """

    options: tuple[str, ...]
    text: Line
    cell: str | None = None
    piece: str | None = None
    press: Line | None = None
    part_way: bool = False
    can_continue: bool = False
    needs_agreement: bool = False


class Fix(Struct, frozen=True):
    """An adjustment that makes the game more like the board, perhaps `instead` of what the open prompt waits for."""

    piece: str
    key: str
    option: str
    instead: bool = False


class Survey(Struct, frozen=True, kw_only=True):
    """`done` is the option to give once the pieces are in place; those that are `awaited` must be seen there.

    A prompt that is `movable` may be answered again by moving the pawn on. `naming` is the cell whose tile the table is
    asked to name, `known` are the tiles that may be learnt from the board, the safest first, and `covered` the cells
    that the game has a pawn on. The `hint` replaces the prompt's own while the board is in sight.
    """

    pieces: list[Piece] = []
    proposal: Proposal | None = None
    fixes: list[Fix] = []
    done: str | None = None
    awaited: Collection[str] = ()
    movable: bool = False
    naming: str | None = None
    hint: Line | None = None
    known: dict[str, Laid] = {}
    covered: frozenset[str] = frozenset()


class Surveyor:
    """What one game knows about its real pieces."""

    cells: Cells
    tile_names: Collection[str] = ()
    """What the table may name a tile, for it to be learnt."""
    reads_layout = False

    def __init__(self, pack: Any, setup: "Setup") -> None:
        self.pack, self.setup = pack, setup

    @property
    def pawn_names(self) -> list[str]:
        return [COLOURS[player.colour] for player in self.setup.players]

    def survey(self, sight: "Sight", board: SeenBoard) -> Survey:
        raise NotImplementedError

    def tiles(self, sight: "Sight") -> dict[str, Laid]:
        """The tiles that should be on the board, as far as the table knows them."""
        return {}

    def pawns(self, sight: "Sight") -> dict[str, Spot]:
        """Where each pawn should stand."""
        raise NotImplementedError

    def route(self, sight: "Sight", option: Option) -> list[Spot]:
        """The way that a pawn goes for a lit option, from where it stands."""
        return [self.cells.centres[cell] for cell in option.route]

    def mover(self, sight: "Sight") -> str | None:
        """The pawn that answers the open prompt by being moved, if one does."""
        raise NotImplementedError

    def layout(self, board: SeenBoard) -> Any:
        """The starting layout that lies on the table, for a game that `reads_layout`, if it is a legal one."""
        return None


def pawn_of(sight: "Sight", seat: Seat) -> str:
    return COLOURS[sight.players[seat].colour]


def open_prompt(sight: "Sight") -> Prompt | None:
    return next((asked.prompt for asked in sight.awaited), None)


def open_key(sight: "Sight") -> str:
    return prompt.key if (prompt := open_prompt(sight)) else ""


def options_of(sight: "Sight") -> Iterable[Option]:
    return getattr(open_prompt(sight), "options", ())
