"""How long a reading takes, on frames of the virtual table. They are kept as JPEGs for the next step to watch."""

import statistics
import time
from collections.abc import Callable, Sequence
from pathlib import Path
from random import Random

import cv2

from companion.games import GAMES
from hardware.vision.board import markers
from hardware.vision.board.printed import printed
from hardware.vision.board.reader import BoardReader
from hardware.vision.board.watching import outline
from hardware.vision.pictures import Picture
from hardware.vision.reader import DiceReader
from hardware.vision.watching import blanked
from ui.bench.playing import full_table
from ui.printing.sets import printed_set
from ui.staging import staged
from ui.virtual.pieces import Pieces
from ui.virtual.table import VirtualTable

THROWS, DICE, FRAMES_EACH = 6, 3, 3


def film(scratch: Path, name: str, is_short: bool = False) -> dict[str, float]:
    game, random, pictures = GAMES[name], Random(0), list[Picture]()
    with staged(within=scratch) as stage:
        stage.start(game, full_table(game), "film")
        stage.play_until(lambda _: stage.table.session.journal.now.head > 20)
        table, sight = VirtualTable(printed_set(game), wait=lambda _: None), stage.table.sight
        surveyor = game.surveyor(table.pieces.pack, stage.table.session.header.setup) if game.surveyor else None
        pieces = Pieces(table, surveyor, sight, random) if surveyor else None
        for _ in range(1 if is_short else THROWS):
            table.throw(0, [("", random.randint(1, 6)) for _ in range(DICE)])
            while table.busy:
                table.read(1)
                if pieces and not table.busy and (carries := pieces.untidy(sight)):
                    table.carry(0, carries)
            pictures += [table.read().picture for _ in range(FRAMES_EACH)]
    for number, picture in enumerate(pictures):
        cv2.imwrite(str(scratch / f"{number:02}.jpg"), picture)
    dice, known = DiceReader(), printed(name)
    if not (surveyor and known):
        return {"dice_ms": _median_ms(dice.read, pictures)}
    board, edge = BoardReader(known), outline(surveyor.cells, table.to_picture, known.mat)

    def read_board(picture: Picture) -> None:
        homography = markers.locate(picture, known)
        assert homography is not None
        board.read(picture, surveyor.cells, homography)

    return {
        "dice_ms": _median_ms(lambda picture: dice.read(blanked(picture, edge)), pictures),
        "board_ms": _median_ms(read_board, pictures),
    }


def _median_ms(read: Callable[[Picture], object], pictures: Sequence[Picture]) -> float:
    seconds = []
    for picture in (*pictures, *pictures):
        began = time.process_time()
        read(picture)
        seconds.append(time.process_time() - began)
    return 1000 * statistics.median(seconds)
