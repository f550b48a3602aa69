"""Teaches the camera the printed pieces from their art: `python -m ui.printing.lessons` rewrites seeds/*/printed.*."""

from collections.abc import Iterable
from functools import partial
from pathlib import Path

import cv2
import msgspec
import numpy as np

from companion.boards import BACK, EMPTY, Cells
from companion.files import write_whole
from companion.games import GAMES
from hardware.vision import marks
from hardware.vision.board.printed import DICE_FILE, MAT_FILE, SEEDS, TILES_FILE, Mat
from hardware.vision.board.taught import TileSet
from hardware.vision.board.tiles import TileReader
from hardware.vision.pictures import Picture
from hardware.vision.taught import Lesson, TaughtSet
from ui.kiosk.box import Box
from ui.kiosk.canvas import Canvas
from ui.printing.raster import rendered, start_qt
from ui.printing.sets import DIE_MM, PITCH, STICKER_MM, PrintedSet, printed_set

PAWN_PIXELS, CELL_PIXELS = 72, 128
BARE_CELLS = 5
"""So many of the mat's cells are lessons in EMPTY, since no two are quite alike."""


def write_lessons(pieces: PrintedSet, folder: Path) -> None:
    for name, taught in dice_lessons(pieces).items():
        taught.save(folder / DICE_FILE.format(name))
    if pieces.cells:
        write_whole(folder / MAT_FILE, msgspec.json.format(msgspec.json.encode(mat_of(pieces))) + b"\n")
        tile_lessons(pieces, pieces.cells).save(folder / TILES_FILE)


def mat_of(pieces: PrintedSet) -> Mat:
    mat, box = pieces.mat, Box(0, 0, PITCH, PITCH)
    pawns = {
        name: _png(rendered(box, PAWN_PIXELS, "#606060", partial(pieces.pawn, box=box, name=name)))
        for name in pieces.pawns
    }
    return Mat(((mat.x, mat.y), (mat.right, mat.bottom)), pieces.markers, pieces.marker_size, pawns, pieces.pawn_size)


def tile_lessons(pieces: PrintedSet, cells: Cells) -> TileSet:
    taught, names = TileSet(), list(cells.centres)
    if pieces.tiles:
        faces = zip(names, [*dict.fromkeys(pieces.tiles), BACK], strict=False)
        bare = ((names[number * (len(names) - 1) // (BARE_CELLS - 1)], EMPTY) for number in range(BARE_CELLS))
        for layout in (faces, bare):
            _learn(taught, pieces, cells, dict(layout))
    return taught


def _learn(taught: TileSet, pieces: PrintedSet, cells: Cells, layout: dict[str, str]) -> None:
    def draw(canvas: Canvas) -> None:
        pieces.draw_mat(canvas)
        for cell, tile in layout.items():
            pieces.draw_tile(canvas, cells.centres[cell], tile)

    mat, width = pieces.mat, round(pieces.mat.w * CELL_PIXELS)
    picture, scale = rendered(pieces.mat_in_units, width, "#ffffff", draw), width / mat.w
    homography = np.array([[scale, 0, -mat.x * scale - 0.5], [0, scale, -mat.y * scale - 0.5], [0, 0, 1]])
    seen = TileReader().read(picture, cells, homography, only=layout, crops=True)
    for cell, tile in layout.items():
        taught.add(tile, seen[cell])


def dice_lessons(pieces: PrintedSet) -> dict[str, TaughtSet]:
    crop, sticker = Box.around((0, 0), DIE_MM * marks.CROP_SPAN), Box.around((0, 0), STICKER_MM)
    faces: dict[str, list[tuple[str, bytes]]] = {}
    for die, _ in pieces.dice:
        for face in die.different_faces:
            sharp = rendered(crop, marks.CROP, "#e6e6e6", partial(pieces.draw_sticker, box=sticker, die=die, face=face))
            faces.setdefault(die.name, []).append((face, _png(cv2.GaussianBlur(sharp, (0, 0), 1.2))))
    return {name: TaughtSet(_numbered(shown)) for name, shown in faces.items()}


def _numbered(shown: Iterable[tuple[str, bytes]]) -> list[Lesson]:
    return [Lesson(number, face, png) for number, (face, png) in enumerate(shown, 1)]


def _png(picture: Picture) -> bytes:
    return cv2.imencode(".png", picture, (cv2.IMWRITE_PNG_COMPRESSION, 9))[1].tobytes()


if __name__ == "__main__":
    start_qt()
    for game in GAMES.values():
        write_lessons(printed_set(game), SEEDS / game.name)
