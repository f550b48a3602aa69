"""A board that has no markers, and whose tiles and ships the kiosk has never seen."""

from dataclasses import replace

import numpy as np
import pytest

from companion.games import GAMES
from hardware.boards import OwnBoard
from hardware.cameras import SIZE
from hardware.vision.board.grid import project
from tests.bought import BoughtSea, BoughtSky
from ui.kiosk.screens.board_camera import show_board_camera
from ui.virtual.sprites import placing
from ui.virtual.table import Carry

OUR_BOX = replace(GAMES["rum"], usually_ours=tuple(GAMES["rum"].decks))
SLIPS = (9, -6), (-7, 8), (6, 9), (-8, -5)
"""How far each finger misses its corner, in the camera's pixels."""


@pytest.fixture
def sit_down(evening, home, monkeypatch):
    monkeypatch.setattr("ui.virtual.demo.printed_set", BoughtSea)
    monkeypatch.setattr("ui.virtual.demo.OwnBoard", lambda _, *rest: OwnBoard(home / "boards", *rest))

    def sit_down():
        sea = evening(OUR_BOX)
        sea.take_over()
        while sea.driver.prompt.key != "act":
            sea.answer(sea.driver.prompt.options[0].id)
        sea.tidy()
        return sea

    return sit_down


def point_at(sea, spot, slip=(0, 0)):
    sea.driver.down("Picture", *(project(sea.table.to_picture, [spot])[0] + slip) / SIZE)
    sea.driver.up()
    sea.driver.wait()


def point_out_the_board(table, *ships):
    kiosk, cells = table.driver, table.lookout.surveyor.cells
    kiosk.window.give(lambda: show_board_camera(kiosk.kiosk))
    table.settle(0.5)
    kiosk.tap("Tap the corners")
    for corner, slip in zip(cells.anchors, SLIPS, strict=True):
        point_at(table, cells.centres[corner], slip)
    table.settle(1)
    for ship in ships:
        kiosk.tap("Show it a ship", ship)
        point_at(table, table.pieces.pawns[ship].spot)
    kiosk.tap("Done")
    table.settle(1)


@pytest.fixture
def sea(sit_down):
    point_out_the_board(sea := sit_down(), "Red")
    return sea


def discover(sea, cell, face):
    sea.table.flip(0, sea.pieces.tile_at(cell), face)
    sea.move("Red", cell, seconds=3.5)


def test_a_tile_is_named_once_and_known_on_later_evenings(sea, sit_down, kiosk, home):
    discover(sea, "10", "Outpost")
    assert kiosk.prompt.key == "flip"
    sea.answer("outpost")
    sea.move("Red", "0")
    discover(sea, "21", "Reef")
    assert kiosk.prompt.key == "flip"

    sea.close()
    kiosk.window.give(kiosk.kiosk.go_home)
    later = sit_down()
    discover(later, "16", "Outpost")
    assert kiosk.table.sight.view.tiles[16].kind == "outpost"
    assert {path.name for path in home.rglob("*.*")} == {"settings.toml", "rum.json", "rum.tiles"}


def test_a_bumped_board_is_followed(sea, kiosk):
    for bump in placing(0, 0, 0), placing(75, -50, 7), placing(-40, 30, -4, 0.94):
        sea.table.to_picture = np.array(bump) @ sea.table.to_picture
        sea.settle(5)
        look, centres = kiosk.kiosk.board_camera.look, list(sea.lookout.surveyor.cells.centres.values())
        found = np.array([look.in_picture(centre) for centre in centres]) * SIZE
        assert np.abs(found - project(sea.table.to_picture, centres)).max() < 9
    sea.move("Red", "15")
    assert (kiosk.table.sight.view.ships[0].at, sea.lookout.differences) == (15, [])


def test_a_hand_that_rests_on_a_ship_is_waited_out(sea, kiosk):
    ship, cells = sea.pieces.pawns["Red"], sea.lookout.surveyor.cells
    ship.spot = cells.centres["10"]
    sea.table.reach(0, project(sea.table.to_picture, [cells.centres["21"]]).tolist(), 1)
    sea.settle(3)
    assert kiosk.table.sight.view.ships[0].at == 0
    sea.table.reach(0, [], 0)
    sea.settle(2)
    assert kiosk.table.sight.view.ships[0].at == 10


def test_corners_that_are_tapped_before_the_game_is_started_still_count_in_it(evening, kiosk, monkeypatch):
    monkeypatch.setattr("ui.virtual.demo.printed_set", BoughtSea)
    monkeypatch.setattr("ui.virtual.demo.OwnBoard", lambda _, game, complain: kiosk.kiosk.board_camera.own(game))
    before = evening(OUR_BOX)
    before.take_over()
    point_out_the_board(before)
    assert not before.screen.own.tiles.lessons
    before.close()
    kiosk.window.give(kiosk.kiosk.go_home)
    sea = evening(OUR_BOX)
    sea.settle(1)
    assert sea.lookout.board


def test_corners_in_a_line_are_refused(sit_down, kiosk):
    sea = sit_down()
    kiosk.window.give(lambda: show_board_camera(kiosk.kiosk))
    sea.settle(0.5)
    kiosk.tap("Tap the corners")
    for x in range(4):
        point_at(sea, (x - 2, 0))
    assert "That did not work" in kiosk.words
    assert sea.screen.own.placing.corners == ()


def test_a_sky_is_learnt_from_the_layout_and_then_its_swaps_are_checked(evening, kiosk, monkeypatch):
    monkeypatch.setattr("ui.virtual.demo.printed_set", BoughtSky)
    sky = evening(replace(GAMES["skies"], usually_ours=("events",)))
    sky.take_over()
    sky.tidy()
    point_out_the_board(sky, "Red")
    sky.answer("ready", "nothing")
    sky.settle(2)
    sky.answer("3")
    sky.move("Red", "1,1")
    assert str(kiosk.table.sight.view.ships[0].place) == "1,1"
    sky.answer(*("nothing", "1", "stay") * 2, "A", "B")
    sky.settle(3)
    assert (kiosk.prompt.key, sky.lookout.differences) == ("swap", [])
    one, other = sky.pieces.tile_at("0,1"), sky.pieces.tile_at("4,3")
    sky.table.carry(0, [Carry(one, [other.spot]), Carry(other, [one.spot])])
    sky.settle(3)
    assert "is island C, not island B" in kiosk.words
    sky.tidy()
    sky.until(lambda: kiosk.prompt.key == "event", seconds=5)
