"""Choosing and editing the starting layout, so that the screen matches the table."""

from collections.abc import Callable
from functools import partial
from random import Random
from typing import TYPE_CHECKING, Any

import msgspec

from companion.engine.words import listed
from companion.games.skies import layout
from companion.games.skies.board import CENTRE, CURRENTS, SIDES, SQUARES, Board, Current, Side, Square
from companion.games.skies.wording import name
from ui.kiosk.box import Box
from ui.kiosk.canvas import Canvas
from ui.kiosk.controls import Target
from ui.kiosk.look import colour
from ui.kiosk.screen import MARGIN, Screen
from ui.kiosk.widgets.buttons import button
from ui.scenes.skies.chart import Chart

if TYPE_CHECKING:
    from ui.kiosk.kiosk import Kiosk

type Lay = Callable[[Any], None]


def board_of(plain: Any) -> Board | None:
    """The board that a remembered layout describes, if it is a legal one."""
    try:
        board = msgspec.convert(plain, Board)
        layout.check(board)
    except (ValueError, msgspec.ValidationError):
        return None
    return board


def draw_layouts(canvas: Canvas, box: Box, kiosk: "Kiosk", standard: Board, chosen: Any, lay: Lay) -> None:
    board = board_of(chosen) or standard

    def keep(board: Board) -> None:
        lay(None if board == standard else msgspec.to_builtins(board))

    size = min(box.h, box.w - 140)
    left, rest = box.cut_left(size, 10)
    chart = Chart(Box.around(left.centre, size), canvas.north, board)
    chart.draw_sky(canvas)
    chart.draw_tiles(canvas)
    first, second, third = rest.grid(1, 3)
    button(canvas, first, "Standard", partial(keep, standard), "grid", chosen=board == standard)
    button(canvas, second, "Advanced", lambda: keep(layout.advanced(board, Random())), "shuffle-variant")
    button(canvas, third, "Edit", lambda: kiosk.open(Editor(kiosk, board, keep)), "pencil", chosen=board != standard)


class Editor(Screen):
    """Tap a piece, then where it goes. Every board that it can make is a legal one."""

    def __init__(self, kiosk: "Kiosk", board: Board, keep: Callable[[Board], None]) -> None:
        super().__init__(kiosk)
        self.board, self.keep = board, keep
        self.held: Square | None = None

    def left(self) -> None:
        self.keep(self.board)

    def draw(self, canvas: Canvas) -> None:
        whole = canvas.box.inset(MARGIN)
        left, column = whole.cut_left(min(whole.h, whole.w - 320), MARGIN)
        self._board(canvas, Chart(Box.around(left.centre, left.w), canvas.north, self.board))
        title, column = column.cut_top(50)
        canvas.text(title, "Match your table", 27, style="title")
        bar, column = column.cut_bottom(56, 8)
        add, done = bar.grid(2)
        button(canvas, add, "Add a current", self._add_current if len(self.board.currents) < CURRENTS else None)
        button(canvas, done, "Done", self.close, primary=True)
        warning, column = column.cut_bottom(64, 6)
        warnings = [f"A current seals every dock of {listed(sealed)}."] if (sealed := layout.sealed(self.board)) else []
        warnings += [f"A current shuts the Depot's {side} dock." for side in layout.trapped(self.board)]
        canvas.text(warning, " ".join(warnings), 17, canvas.palette.warning, "bold")
        hint, column = column.cut_top(84, 6)
        canvas.text(hint, self._tools(canvas, column), 16, canvas.palette.soft, align="top")

    def _board(self, canvas: Canvas, chart: Chart) -> None:
        chart.draw_sky(canvas)
        chart.draw_edges(canvas)
        goals = self._goals()
        for square in SQUARES:
            if square == self.held:
                canvas.panel(chart.tile(square).inset(2), colour("#ffffff", 0.3), "#ffffff", 8, 4)
            elif square in goals:
                canvas.panel(chart.tile(square).inset(1), colour(canvas.palette.gold, 0.2), canvas.palette.gold, 8, 2)
            if square in goals or (square != CENTRE and square in self.board.taken):
                canvas.offer(Target(name(square), chart.tile(square), partial(self._tap, square), prompt=True))
        chart.draw_tiles(canvas)

    def _tools(self, canvas: Canvas, box: Box) -> str:
        """Draw the buttons for the piece in hand; the result is the hint that goes with them."""
        if self.held is None:
            return "Tap an island, a whirlpool or a current, then where it goes."
        sides, below = box.cut_top(118, 6)
        if island := self.board.port_at(self.held):
            for cell, side in zip(sides.grid(2, 2), SIDES, strict=True):
                toggle = partial(self._toggle_dock, island.name, side)
                button(canvas, cell, f"{side.capitalize()} dock", toggle, f"side:{side}", chosen=side in island.docks)
            return f"Tap a lit square for {island.name}, or choose its docks. Each row and column takes one island."
        if current := self.board.current_at(self.held):
            for cell, side in zip(sides.grid(2, 2), SIDES, strict=True):
                button(
                    canvas,
                    cell,
                    side.capitalize(),
                    partial(self._flow, side),
                    f"side:{side}",
                    chosen=side is current.flow,
                )
            button(canvas, below.cut_top(52)[0], "Take it away", partial(self._flow, None), "close")
            return "Tap a lit square for the current, or choose its flow."
        return "Tap a lit square for the whirlpool."

    def _goals(self) -> list[Square]:
        if self.held is None:
            return []
        if self.board.port_at(self.held):
            return [
                square for square in self.board.empty_sky if square.row != CENTRE.row and square.column != CENTRE.column
            ]
        return self.board.empty_sky

    def _tap(self, square: Square) -> None:
        if self.held is None or square not in self._goals():
            self.held = None if square == self.held else square
            return
        island = self.board.port_at(self.held)
        self.board = (
            layout.with_island_at(self.board, island.name, square)
            if island
            else self.board.exchanged(self.held, square)
        )
        self.held = square

    def _toggle_dock(self, island: str, side: Side) -> None:
        self.board = layout.with_dock_toggled(self.board, island, side)

    def _add_current(self) -> None:
        self.held = self.board.empty_sky[0]
        self._flow(Side.EAST)

    def _flow(self, side: Side | None) -> None:
        assert self.held
        self.board = self.board.with_current(Current(self.held, side) if side else None, self.held)
        self.held = self.held if side else None
