"""What every screen is, and the frames that most are drawn in."""

from collections.abc import Hashable
from typing import TYPE_CHECKING, NamedTuple

from companion.boards import BoardLook, Cells
from companion.buttons import Button, Control, Press
from companion.devices import Throw
from hardware.boards import OwnBoard
from hardware.vision.taught import TaughtSet
from ui.kiosk.box import Box
from ui.kiosk.canvas import Canvas
from ui.kiosk.controls import SMALLEST
from ui.kiosk.widgets.buttons import button

if TYPE_CHECKING:
    from ui.kiosk.kiosk import Kiosk

MARGIN = 12


class Watched(NamedTuple):
    """A board for the camera to look for."""

    game: str
    cells: Cells
    own: OwnBoard


class Screen:
    sheet = False
    """Whether the screen below shows through."""
    reads_dice = False
    """Whether throws are for this screen, even while another lies over it."""

    def __init__(self, kiosk: "Kiosk") -> None:
        self.kiosk = kiosk

    @property
    def moment(self) -> Hashable:
        """Changes whenever the screen asks something new."""
        return None

    @property
    def allows_repeat(self) -> bool:
        """Whether a quick second tap on the same spot is likely to be meant."""
        return False

    @property
    def is_timed(self) -> bool:
        """Whether `tick` must be called while this sheet is on top."""
        return False

    def tick(self) -> None:
        """Let time pass."""

    @property
    def taught(self) -> TaughtSet | None:
        """What the camera should read dice by; None is pips."""
        return None

    @property
    def stickers(self) -> TaughtSet | None:
        """The printed faces that the camera should read along with pips."""
        return None

    @property
    def watched(self) -> Watched | None:
        return None

    def follow_board(self, look: BoardLook, fresh: bool) -> None:
        """Catch up after each input, on a screen that has a board; the look may be one that it has had before."""

    @property
    def lamps(self) -> set[Button] | None:
        """The lamps to light, on a screen that chooses them itself."""
        return None

    def takes(self, press: Press) -> bool:
        """Take a press as it comes, Confirm and Next included, so that it has no other effect."""
        return False

    def draw(self, canvas: Canvas) -> None:
        raise NotImplementedError

    def thrown(self, throw: Throw) -> None:
        """Take a throw, on a screen that reads dice."""

    def is_urgent(self, button: Button) -> bool:
        """Whether this press is a race, which must not wait out the guard against mashing."""
        return False

    def pressed(self, button: Button) -> None:
        """Take Undo, Peek or a seat's button; Undo goes back unless a screen has a better use for it."""
        if button is Control.UNDO:
            self.close()

    def released(self, button: Button) -> None:
        """Take the end of such a press."""

    def typed(self, text: str) -> bool:
        """Take a key from a real keyboard, if this screen has a use for it."""
        return False

    def left(self) -> None:
        """Tidy up on leaving the stack."""

    def close(self) -> None:
        self.kiosk.close(self)

    def page(self, canvas: Canvas, title: str) -> tuple[Box, Box]:
        """Draw a full page's heading; the result is the free end of the heading, and the body."""
        heading, body = canvas.box.inset(MARGIN).cut_top(SMALLEST, 10)
        back, heading = heading.cut_left(64, 14)
        button(canvas, back, "Back", self.close, "arrow-left", bare=True)
        end, heading = heading.cut_right(200, 8)
        canvas.text(heading, title, 28, style="title")
        return end, body


class Sheet(Screen):
    sheet = True

    def frame(self, canvas: Canvas, title: str, w: float, h: float) -> Box:
        """Draw the sheet with its title and a way out; the result is its body."""
        canvas.veil()
        box = Box.around(canvas.box.centre, w, h)
        canvas.panel(box, canvas.palette.panel, canvas.palette.faint, 16)
        heading, body = box.inset(16, 14).cut_top(SMALLEST, 8)
        cross, heading = heading.cut_right(SMALLEST, 8)
        canvas.text(heading, title, 26, style="title")
        button(canvas, cross, "Close", self.close, "close", bare=True)
        return body
