"""Seeded boards of cut-out pieces, their photographs, and what the reader makes of them."""

import math
import time
from collections import Counter
from dataclasses import dataclass

import cv2
import numpy as np
from numpy.random import Generator

from companion.boards import BACK, EMPTY, Cells, SeenBoard, Spot
from companion.engine.rules import Game
from hardware.vision.board.grid import Homography, project
from hardware.vision.board.markers import locate
from hardware.vision.board.printed import printed
from hardware.vision.board.reader import BoardReader
from hardware.vision.pictures import Array, Picture, turning
from hardware.vision.training import lens, paint
from ui.printing.papers import Paper
from ui.printing.trial.scissors import DOTS, cut_up

FRAME, FILLED, STEEPEST = (1280, 720), 0.85, 30
BORDER_MM = 10


@dataclass(frozen=True)
class Shot:
    """A photograph, and the truth: each cell's tile and turn, each pawn's spot, and where the mat is."""

    picture: Picture
    tiles: dict[str, tuple[str, int]]
    pawns: dict[str, Spot]
    homography: Homography


class Trial:
    def __init__(self, game: Game, paper: Paper = Paper.A4) -> None:
        scissors, known = cut_up(game.name, paper), printed(game.name)
        self.pieces = scissors.booklet.printed
        if not (known and self.pieces.cells):
            raise ValueError(f"{game.title} has no board")
        self.known, self.cells, self.reader = known, self.pieces.cells, BoardReader(known)
        self._mat, self._tiles, self._pawns = scissors.mat, scissors.pieces("Tiles"), scissors.pieces("Pawns")
        self._pitch = self.pieces.pitch_mm * DOTS
        self._origin = np.array(self.pieces.mat[:2]) - BORDER_MM / self.pieces.pitch_mm

    def shot(self, seed: int) -> Shot:
        rng, mm = np.random.default_rng(seed), 1 / self.pieces.pitch_mm
        width, height = np.rint(np.array(self.pieces.mat[2:]) * self._pitch + 2 * BORDER_MM * DOTS).astype(int)
        cloth = paint.hsv(rng.random(), rng.uniform(0, 0.6), rng.uniform(0.15, 0.9))
        board = np.full((height, width, 3), cloth, np.uint8)
        for centre, part in self._mat:
            self._lay(board, part, centre + rng.uniform(-0.7, 0.7, 2) * mm, rng.uniform(-0.25, 0.25))
        tiles, pawns = self._lay_tiles(rng, board), self._lay_pawns(rng, board)
        homography = self._camera(rng)
        to_board = np.array([[1, 0, 0.5], [0, 1, 0.5], [0, 0, self._pitch]])
        to_board[:2, 2] += self._origin * self._pitch
        soft = cv2.GaussianBlur(_inked(rng, board), (0, 0), 0.9)
        scene = cv2.warpPerspective(soft, homography @ to_board, FRAME, borderMode=cv2.BORDER_REPLICATE)
        scene = cv2.GaussianBlur(scene.astype(np.float32) / 255, (0, 0), rng.uniform(0.3, 0.9))
        return Shot(lens.photograph(rng, scene, size=26), tiles, pawns, homography)

    def run(self, seeds: range) -> tuple[Counter[str], list[float]]:
        """A tally of what was read, and the processor's milliseconds for each board."""
        cv2.setNumThreads(1)
        tally, times = Counter[str](), []
        for seed in seeds:
            shot, start = self.shot(seed), time.thread_time()
            homography = locate(shot.picture, self.known)
            seen = SeenBoard({}, ()) if homography is None else self.reader.read(shot.picture, self.cells, homography)
            times.append(1000 * (time.thread_time() - start))
            tally.update(self.marked(shot, seen), boards=1, located=int(homography is not None))
        return tally, times

    def marked(self, shot: Shot, seen: SeenBoard) -> Counter[str]:
        """An invented pawn counts as one more pawn, and a wrong one. Only a face has a turn."""
        tally = Counter(tiles=len(shot.tiles), pawns=len({*shot.pawns, *(pawn.pawn for pawn in seen.pawns)}))
        for cell, tile in seen.tiles.items():
            name, turn = shot.tiles[cell]
            right = tile.tile == name and (tile.turn == turn or name in (BACK, EMPTY))
            tally.update({"tiles right": int(right), "unsure": int(not tile.sure), "silent": tile.sure and not right})
        for pawn in seen.pawns:
            right = pawn.pawn in shot.pawns and math.dist(pawn.spot, shot.pawns[pawn.pawn]) < pawn.size / 4
            tally.update({"pawns right": int(right), "unsure": int(not pawn.sure), "silent": pawn.sure and not right})
        return tally

    def _lay_tiles(self, rng: Generator, board: Picture) -> dict[str, tuple[str, int]]:
        cells, face_down = self.cells, rng.uniform(0, 0.7)
        truth = dict.fromkeys(cells.centres, (EMPTY, 0)) if self._tiles else {}
        for cell, (name, front, back) in zip(rng.permutation(list(cells.centres)), self._tiles, strict=False):
            if paint.chance(rng, 0.97):
                turn, hidden = int(rng.integers(cells.sides)), paint.chance(rng, face_down)
                centre = cells.centres[cell] + rng.uniform(-0.025, 0.025, 2)
                self._lay(board, back if hidden else front, centre, 360 * turn / cells.sides + rng.uniform(-3, 3))
                truth[str(cell)] = (BACK, 0) if hidden else (name, turn)
        return truth

    def _lay_pawns(self, rng: Generator, board: Picture) -> dict[str, Spot]:
        size, most = self.pieces.pawn_size, min(len(self._pawns), self.cells.sides)
        spots = _pawn_spots(rng, self.cells, size, min(most, int(rng.integers(2, most + 3))))
        truth = {}
        for number, spot in zip(rng.permutation(len(self._pawns)), spots, strict=False):
            name, front, _ = self._pawns[number]
            self._lay(board, front, spot, rng.uniform(0, 360))
            truth[name] = float(spot[0]), float(spot[1])
        return truth

    def _lay(self, board: Picture, piece: Picture, centre: Array, degrees: float) -> None:
        middle, spin = (centre - self._origin) * self._pitch - 0.5, turning(math.radians(degrees))
        reach = np.abs(spin) @ piece.shape[1::-1] / 2 + 2
        left, top = np.maximum(middle - reach, 0).astype(int)
        under = board[top : int(middle[1] + reach[1]), left : int(middle[0] + reach[0])]
        matrix = np.column_stack([spin, middle - (left, top) - spin @ (np.array(piece.shape[1::-1]) - 1) / 2])
        size = under.shape[1], under.shape[0]
        ink = cv2.warpAffine(piece[..., :3], matrix, size, borderMode=cv2.BORDER_REPLICATE)
        cover = cv2.warpAffine(piece[..., 3], matrix, size).astype(np.float32) / 255
        under[:] = cv2.blendLinear(ink, under, cover, 1 - cover)

    def _camera(self, rng: Generator) -> Homography:
        """From any side and at any slant, with the mat lying roughly square to the picture and along its length."""
        mat = self.pieces.mat
        quarters = rng.integers(4) if mat.w == mat.h else 2 * rng.integers(2)
        spin = np.eye(3)
        spin[:2, :2] = turning(quarters * math.pi / 2 + math.radians(rng.uniform(-6, 6)))
        pose = cv2.Rodrigues(np.append(paint.heading(rng), 0) * math.radians(rng.uniform(0, STEEPEST)))[0] @ spin
        pose[:, 2] = np.array([0, 0, mat.h * rng.uniform(1.5, 2.2)]) - pose[:, :2] @ mat.centre
        corners = project(pose, [mat.at(x, y) for x in (0, 1) for y in (0, 1)])
        scale = FILLED * FRAME[1] / np.ptp(corners[:, 1])
        x, y = np.array(FRAME) / 2 - scale * (corners.min(axis=0) + corners.max(axis=0)) / 2 + rng.uniform(-30, 30, 2)
        return np.asarray(np.array([[scale, 0, x], [0, scale, y], [0, 0, 1]]) @ pose)


def _pawn_spots(rng: Generator, cells: Cells, size: float, count: int) -> list[Array]:
    """On one board in five they all crowd together; on the rest, a third of them join another's cell."""
    centres, crowding = np.array(list(cells.centres.values())), 1 if paint.chance(rng, 0.2) else 0.33
    centre, start = rng.choice(centres), rng.uniform(0, math.tau)
    if crowding == 1 and size < 0.5:
        reach = size / 2 / math.sin(math.pi / count) * 1.01
        return [centre + turning(start + math.tau * number / count)[0] * reach for number in range(count)]
    spots: list[Array] = []
    while len(spots) < count:
        if not paint.chance(rng, crowding):
            centre = rng.choice(centres)
        elif size >= 0.5:
            centre = rng.choice(centres[np.linalg.norm(centres - centre, axis=1) < 1.1])
        spot = centre + paint.heading(rng) * max(0.15, 0.5 - size / 2) * math.sqrt(rng.random())
        if all(math.dist(spot, other) >= size for other in spots):
            spots.append(spot)
    return spots


def _inked(rng: Generator, board: Picture) -> Picture:
    """As a home printer has it: duller, with grey blacks, and each ink a little too strong or too weak."""
    saturation, black = rng.uniform(0.8, 1), rng.uniform(0, 0.12)
    dull = cv2.transform(board, np.eye(3) * saturation + (1 - saturation) / 3)
    tones = np.linspace(0, 1, 256)[:, None, None] ** (rng.uniform(0.9, 1.2) * rng.uniform(0.93, 1.07, 3))
    return cv2.LUT(dull, np.rint(255 * (black + (0.88 - black) * tones)).astype(np.uint8))
