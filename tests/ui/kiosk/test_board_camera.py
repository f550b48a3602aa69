"""Printed pieces in a video, seen by a camera of their own."""

import time
from random import Random

import cv2
import pytest
from PyQt6.QtTest import QTest

from companion.boards import EMPTY
from companion.engine.packs import read_pack
from companion.games import GAMES
from companion.games.skies import layout
from companion.games.skies.cells import CELLS, tiles_of
from hardware.cameras import SIZE
from ui.printing.sets import printed_set
from ui.virtual.table import RATE, Thing, VirtualTable

SHUFFLED = layout.advanced(read_pack(GAMES["skies"]).layout, Random(4))


@pytest.fixture(scope="module")
def film(qapp, tmp_path_factory):
    table = VirtualTable(printed_set(GAMES["skies"]), wait=lambda _: None)
    tiles = tiles_of(SHUFFLED).items()
    table.things = [Thing(name, CELLS.centres[cell], 90 * turn) for cell, (name, turn) in tiles if name != EMPTY]
    path = str(tmp_path_factory.mktemp("film") / "board.avi")
    # Few frames a second make a long film out of few.
    video, picture = cv2.VideoWriter(path, cv2.VideoWriter.fourcc(*"MJPG"), RATE / 10, SIZE), table.read().picture
    for _ in range(180):
        video.write(picture)
    video.release()
    return path


def wait_for(kiosk, words):
    end = time.monotonic() + 60
    while words not in kiosk.words:
        assert time.monotonic() < end, kiosk.words
        QTest.qWait(20)


def test_the_starting_layout_is_read_from_the_table(kiosk, film):
    kiosk.kiosk.devices.watch_board(film)
    kiosk.tap("New game", "Sky Islands")
    wait_for(kiosk, "As it lies on the table")
    kiosk.tap("Start")
    assert tiles_of(kiosk.table.sight.view.board) == tiles_of(SHUFFLED)
    assert kiosk.kiosk.devices.watcher is None


def test_a_layout_that_is_chosen_on_the_screen_overrules_the_table(kiosk, film):
    kiosk.kiosk.devices.watch_board(film)
    kiosk.tap("New game", "Sky Islands")
    wait_for(kiosk, "As it lies on the table")
    kiosk.tap("Standard", "Start")
    assert kiosk.table.sight.view.board == read_pack(GAMES["skies"]).layout


def test_the_camera_is_told_which_stickers_to_expect(evening, kiosk):
    sky = evening("skies")
    sky.stop_at("islands")
    stickers = kiosk.kiosk.devices.watcher.stickers
    assert {lesson.face for lesson in stickers.lessons} == set("123456")


def test_a_printed_mat_needs_no_taps(kiosk, film):
    kiosk.kiosk.devices.watch_board(film)
    kiosk.play()
    kiosk.tap("Menu", "Board camera")
    wait_for(kiosk, "The printed mat is found")
    assert "Tap the corners" not in kiosk.keys
