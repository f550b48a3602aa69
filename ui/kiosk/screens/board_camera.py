"""The board camera's live picture, on which a bought board's corners and ships are pointed out."""

from collections.abc import Hashable
from functools import partial
from typing import TYPE_CHECKING

from companion.boards import Spot
from companion.devices import CameraRole
from companion.engine.packs import table_pack
from companion.engine.rules import Game, Setup
from companion.engine.survey import Surveyor
from companion.engine.words import Player
from hardware.boards import OwnBoard
from ui.kiosk.box import Box, Point
from ui.kiosk.canvas import Canvas
from ui.kiosk.controls import Target
from ui.kiosk.look import SHAPE_INK, colour
from ui.kiosk.screen import Screen, Watched
from ui.kiosk.screens.dialogs import AreYouSure, Item, Menu
from ui.kiosk.widgets.buttons import button
from ui.kiosk.widgets.camera_picker import draw_camera_picker
from ui.kiosk.widgets.viewfinder import loupe

if TYPE_CHECKING:
    from ui.kiosk.kiosk import Kiosk

CORNERS = ("north-west", "north-east", "south-east", "south-west")


def show_board_camera(kiosk: "Kiosk") -> None:
    """Open the screen for the game in play, or else ask which game is meant."""
    if kiosk.playing and kiosk.playing.following:
        following, session = kiosk.playing.following, kiosk.playing.table.session
        kiosk.open(BoardCameraScreen(kiosk, session.game, following.lookout.surveyor, following.watched.own))
        return
    games = [game for game in kiosk.games.values() if game.surveyor]
    kiosk.open(Menu(kiosk, "Which board?", [Item(game.title, "grid", partial(_show, kiosk, game)) for game in games]))


def _show(kiosk: "Kiosk", game: Game) -> None:
    assert game.surveyor
    setup = Setup(tuple(map(Player, range(game.seats[-1]))))
    surveyor = game.surveyor(table_pack(game, kiosk.home, kiosk.complain), setup)
    kiosk.open(BoardCameraScreen(kiosk, game, surveyor, kiosk.board_camera.own(game.name)))


class BoardCameraScreen(Screen):
    def __init__(self, kiosk: "Kiosk", game: Game, surveyor: Surveyor, own: OwnBoard) -> None:
        super().__init__(kiosk)
        self.game, self.surveyor, self.own = game, surveyor, own
        self.taps: list[Spot] | None = None
        self.ship: str | None = None
        self.trouble = ""
        self._finger: Spot = 0, 0
        kiosk.show_preview(kiosk.devices.board_watcher)

    @property
    def watched(self) -> Watched:
        return Watched(self.game.name, self.surveyor.cells, self.own)

    @property
    def moment(self) -> Hashable:
        return None if self.taps is None else len(self.taps), self.ship

    def left(self) -> None:
        self.kiosk.show_preview(None)

    def draw(self, canvas: Canvas) -> None:
        kiosk, look = self.kiosk, self.kiosk.board_camera.look
        end, body = self.page(canvas, f"{self.game.title}: the board")
        button(canvas, end, "Done", self.close, primary=True)
        bar, body = body.cut_bottom(52, 10)
        side, stage = body.cut_right(200, 12)
        if box := draw_camera_picker(canvas, stage, bar, kiosk, CameraRole.BOARD):
            self._overlay(canvas, box)
            if self.taps is not None or self.ship:
                pressed = canvas.offer(Target("Picture", box, self._tapped, dragged=partial(self._touch, box)))
                if pressed is not None and kiosk.preview:
                    loupe(canvas, box, kiosk.preview, self._finger)
        buttons, side = side.cut_bottom(3 * 54 - 6, 6)
        corners, ships, forget = buttons.grid(1, 3)
        if self.taps is not None:
            self._corner_guide(canvas, Box(side.x, corners.y, side.w, 102), len(self.taps))
        if self.taps is not None or self.ship:
            button(canvas, forget, "Never mind", self._stop)
        else:
            bought = look.board and not look.printed
            button(canvas, corners, "Tap the corners", self._start if box and not look.printed else None, "crop-free")
            button(canvas, ships, "Show it a ship", self._choose_ship if look.board else None, "sail-boat")
            learnt = self.own.tiles.lessons or self.own.placing.ships or bought
            button(canvas, forget, "Forget our board", self._ask_to_forget if learnt else None, "eraser")
        ink = canvas.palette.warning if self.trouble else ""
        canvas.text(side, self.trouble or self._advice(), 17, ink, align="top")

    def _advice(self) -> str:
        look = self.kiosk.board_camera.look
        if self.taps is not None:
            return f"Tap the middle of the {CORNERS[len(self.taps)]} corner cell, which is lit below."
        if self.ship:
            return f"Stand the {self.ship} ship by itself on the board, and tap it in the picture."
        if look.board is None:
            return "A printed mat is found by itself, once all of it is in view. For any other board, tap its corners."
        if look.printed:
            return f"The printed mat is found, with {len(look.board.pawns)} pawns on it."
        known = sum(tile.sure for tile in look.board.tiles.values())
        return f"The board is found, and {known} of its {len(look.board.tiles)} tiles are known. It learns as you play."

    def _overlay(self, canvas: Canvas, box: Box) -> None:
        look, palette = self.kiosk.board_camera.look, canvas.palette
        for number, tap in enumerate(self.taps or (), 1):
            canvas.oval(Box.around(box.at(*tap), 24), palette.gold, SHAPE_INK, 2)
            canvas.text(Box.around(box.at(*tap), 24), str(number), 15, SHAPE_INK, "bold", "centre")
        if look.board is None or self.taps is not None:
            return
        centres = self.surveyor.cells.centres
        for cell, centre in centres.items():
            sure = cell not in look.board.tiles or look.board.tiles[cell].sure
            dot = Box.around(box.at(*look.in_picture(centre)), 8 if len(centres) < 100 else 3.5)
            canvas.oval(dot, palette.good if sure else palette.warning, SHAPE_INK, 1)
        for pawn in look.board.pawns:
            x, y = box.at(*look.in_picture(pawn.spot))
            canvas.oval(Box.around((x, y), 22), None, "#ffffff" if pawn.sure else palette.warning, 2)
            tag = Box.around((x, y - 20), 50, 16)
            canvas.panel(tag, colour(SHAPE_INK, 0.85), radius=6)
            canvas.text(tag, pawn.pawn, 12, "#ffffff", "bold", "centre")

    def _corner_guide(self, canvas: Canvas, box: Box, done: int) -> None:
        """The board in miniature, north up, with the cell to tap lit."""
        cells = self.surveyor.cells
        xs, ys = zip(*cells.centres.values(), strict=True)
        pitch = min(box.w / (max(xs) - min(xs) + 1), box.h / (max(ys) - min(ys) + 1))
        for cell, (x, y) in sorted(cells.centres.items(), key=lambda each: each[0] == cells.anchors[done]):
            across, down = (x - (max(xs) + min(xs)) / 2) * pitch, (y - (max(ys) + min(ys)) / 2) * pitch
            lit = cell == cells.anchors[done]
            dot = Box.around(box.centre, max(12, pitch) if lit else pitch * 0.85).moved(across, down)
            radius = 2 if cells.shape == "square" else dot.w / 2
            canvas.panel(dot, canvas.palette.gold if lit else canvas.palette.faint, radius=radius)

    def _touch(self, box: Box, start: Point, end: Point) -> None:
        self._finger = min(1, max(0, (end[0] - box.x) / box.w)), min(1, max(0, (end[1] - box.y) / box.h))

    def _tapped(self) -> None:
        watcher = self.kiosk.devices.board_watcher
        frame, self.trouble = watcher.latest if watcher else None, ""
        if frame is None:
            return
        from hardware.vision.board import pointing

        try:
            if self.ship:
                found = pointing.ship_at(frame.picture, self.surveyor.cells, self.kiosk.board_camera.look, self._finger)
                self.own.place(ships={**self.own.placing.ships, self.ship: found})
                self._stop()
            elif self.taps is not None:
                self.taps.append(self._finger)
                if len(corners := tuple(self.taps)) == len(CORNERS):
                    self._stop()
                    pointing.board_between(frame.picture, self.surveyor.cells, corners)
                    self.kiosk.board_camera.locate(self.watched, corners)
        except ValueError as error:
            self.trouble = f"That did not work: {error}."

    def _start(self) -> None:
        self.taps, self.trouble = [], ""

    def _stop(self) -> None:
        self.taps, self.ship, self.trouble = None, None, ""

    def _choose_ship(self) -> None:
        items = [Item(name, "sail-boat", partial(setattr, self, "ship", name)) for name in self.surveyor.pawn_names]
        self.kiosk.open(Menu(self.kiosk, "Which ship?", items))

    def _ask_to_forget(self) -> None:
        text = "Its corners, its ships and every tile that was learnt in play will be forgotten."
        self.kiosk.open(AreYouSure(self.kiosk, "Forget our board?", text, "Hold to forget", self._forget))

    def _forget(self) -> None:
        self.own.forget()
        self.kiosk.board_camera.locate(self.watched, ())
