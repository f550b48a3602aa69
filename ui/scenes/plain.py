"""The scene of a game that has no art yet, and the base of those that have."""

from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, Any

from companion.engine.prompts import Option, Roll
from companion.engine.sight import Sight
from companion.engine.words import Seat
from ui.kiosk.box import Box
from ui.kiosk.canvas import Canvas
from ui.kiosk.look import Palette
from ui.kiosk.widgets.cards import paper, small_card
from ui.kiosk.widgets.marks import badge

if TYPE_CHECKING:
    from ui.kiosk.screens.setup import SetupScreen

SLOTS = 5


class Scene:
    palette = Palette()
    layout_name = ""
    seats_on_board = False
    """Whether `draw_board` shows the players, so that the column need not."""
    has_aside_buttons = False
    """Whether each aside at a roll is a button with its own label, and not a race for the seats' buttons."""

    def __init__(self) -> None:
        self.seat_boxes: dict[Seat, Box] = {}

    def seats_height(self, sight: Sight) -> float:
        return 82

    def draw_seats(self, canvas: Canvas, box: Box, sight: Sight) -> None:
        seats = len(sight.players)
        for seat, cell in enumerate(box.grid((seats + 1) // 2, 2, 4)[:seats]):
            self.draw_seat(canvas, cell, sight, seat)

    def lights(self, option: Option) -> bool:
        """Whether this option is offered on the board rather than as a button."""
        return False

    def echoes(self, option: Option) -> bool:
        """Whether this option is offered on the board as well as having a button."""
        return False

    def rolls_on(self, roll: Roll) -> bool:
        """Whether Roll for me throws again and again, for as long as this roll is asked for."""
        return False

    def draw_notes(self, canvas: Canvas, box: Box, sight: Sight) -> bool:
        """Fill the column while no card is in play, or leave it to the news by returning False."""
        return False

    def draw_board(
        self, canvas: Canvas, box: Box, sight: Sight, lit: Sequence[Option], choose: Callable[[Option], object]
    ) -> None:
        canvas.panel(box, canvas.palette.panel)
        canvas.text(
            box.inset(24), "\n".join(sight.spell(event.text) for event in sight.news), 24, style="title", align="centre"
        )

    def where(self, cell: str) -> Box | None:
        """Where one of the camera's cells was last drawn."""
        return None

    def draw_seat(self, canvas: Canvas, box: Box, sight: Sight, seat: Seat) -> None:
        awaited = any(asked.prompt.seat == seat for asked in sight.awaited)
        canvas.text(self.seat_plate(canvas, box, sight, seat, awaited), str(sight.players[seat]), 15, style="bold")

    def seat_plate(self, canvas: Canvas, box: Box, sight: Sight, seat: Seat, active: bool) -> Box:
        """Draw a seat's plate and badge; the result is the room beside the badge."""
        palette = canvas.palette
        canvas.panel(box.inset(0.75), palette.button if active else palette.panel, palette.gold if active else None, 8)
        left, rest = box.inset(6, 2).cut_left(26, 6)
        if seat in sight.view.out:
            canvas.icon(left.centre, "exit-run", 20, palette.soft)
        else:
            badge(canvas, left.centre, min(25, box.h - 4), sight.players[seat])
        return rest

    def draw_cover(self, canvas: Canvas, box: Box) -> None:
        """Paint the home screen's picture, leaving the left side quiet."""

    def draw_secrets(self, canvas: Canvas, box: Box, sight: Sight) -> None:
        """Draw a seat's own cards, in the same layout and brightness whatever they are."""
        hand = sight.view.hand
        for place, slot in enumerate(box.grid(max(SLOTS, len(hand)), gap=10)):
            caption, face = Box.around(slot.centre, slot.w, min(slot.h, slot.w * 1.35 + 40)).cut_bottom(40)
            if place < len(hand):
                small_card(canvas, face, hand[place])
                canvas.text(caption, hand[place].text, 16, align="centre")
            else:
                paper(canvas, face)
                canvas.text(face, "empty", 15, "#634610", align="centre")
        if not hand:
            canvas.text(box.cut_bottom(56)[0], "You hold no secrets yet.", 16, align="centre")

    def draw_layout(self, canvas: Canvas, box: Box, setup: "SetupScreen") -> None:
        """Offer whatever else the game needs chosen at set-up."""

    def sound_layout(self, layout: Any, players: int) -> Any:
        """A remembered layout if a game can still start from it, or else None."""
        return None
