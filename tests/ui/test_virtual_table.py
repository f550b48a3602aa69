"""The kiosk sees these games only as pictures, through its real camera thread."""

import gc
import weakref
from functools import partial

import numpy as np

from companion.engine.inputs import Adjust, Amend
from companion.games import GAMES
from companion.games.skies.board import Dock
from ui.kiosk.screens.differences import DifferenceScreen
from ui.virtual import demo
from ui.virtual.sprites import placing
from ui.virtual.table import Carry


def test_a_whole_game_of_sky_islands_needs_presses_only_for_staying_events_and_secrets(evening, kiosk):
    sky = evening("skies", "a")
    sky.until(lambda: kiosk.table.sight.view.outcome, seconds=3000)
    secrets = {"secret", "reveal: reveal", "turn over: turn"}
    staying = {"fly: stay", "blow: go"}
    assert {key for key in +sky.players.presses if not key.startswith("pick")} <= secrets | staying
    assert sum(" flies to " in line for line in kiosk.log) > 10
    assert sum("change places" in line for line in kiosk.log) > 2
    assert not any("Adjusted" in line for line in kiosk.log)
    assert [path for path in kiosk.kiosk.home.rglob("*") if path.is_file()] == [kiosk.kiosk.home / "settings.toml"]
    kiosk.wait()
    kiosk.tap("Play it")
    assert ("Start" in kiosk.keys, kiosk.kiosk.devices.source) == (True, "off")


def test_each_planted_mistake_in_a_swap_is_caught(evening, kiosk):
    sky = evening("skies")
    sky.stop_at("islands")
    kiosk.submit(Adjust(kiosk.table.sight.adjust_number, "ship:0", str(kiosk.table.sight.view.board.docks[0])))
    sky.tidy()
    sky.answer("A", "B")
    tiles = {tile.name: tile for tile in sky.pieces.tiles}

    def plant(carries):
        sky.table.carry(0, carries)
        sky.settle(3)
        assert isinstance(kiosk.kiosk.top, DifferenceScreen)
        words = kiosk.words
        kiosk.tap("I'll fix the board")
        return words

    assert "is island D, not island C" in plant([Carry(tiles[a], [tiles[b].spot]) for a, b in ("CD", "DC")])
    right = sky.pieces.untidy(kiosk.table.sight)
    assert "Red was left behind" in plant([each for each in right if each.thing.name != "Red"])
    turned = Carry(tiles["B"], [tiles["B"].spot], tiles["B"].degrees + 90)
    assert "Island B is turned" in plant([turned])
    assert kiosk.prompt.key == "swap"
    sky.tidy()
    sky.until(lambda: kiosk.prompt.key != "swap", seconds=5)


def test_an_illegal_move_is_caught_and_the_question_goes_when_it_is_put_right(evening, kiosk):
    sky = evening("skies")
    sky.stop_at("fly")
    board, lit = kiosk.table.sight.view.board, [option.id for option in kiosk.prompt.options if "," in option.id]
    unlit = next(str(square) for square in board.empty_sky if str(square) not in lit)
    sky.move("Red", unlit, seconds=3)
    assert "Red cannot fly to" in kiosk.words
    sky.move("Red", lit[0])
    assert kiosk.kiosk.top is sky.screen
    assert str(kiosk.table.sight.view.ships[0].place) == lit[0]


def test_a_bumped_table_in_dimmer_light_is_followed(evening, kiosk):
    sky = evening("skies")
    sky.stop_at("fly")
    sky.table.to_picture = np.array(placing(30, -14, 3)) @ sky.table.to_picture
    sky.table.light = 0.55
    sky.settle(6)
    assert (sky.lookout.differences, sky.lookout.chores) == ([], [])
    assert isinstance(kiosk.table.sight.view.ships[0].place, Dock)
    square = next(option.id for option in kiosk.prompt.options if "," in option.id)
    kiosk.tap("Menu")
    sky.move("Red", square)
    kiosk.tap("Close", wait=False)
    assert kiosk.prompt.key == "fly", "A move made behind a sheet is still shown before it is taken"
    sky.settle(1.5)
    assert str(kiosk.table.sight.view.ships[0].place) == square


def test_rum_is_sailed_and_its_tiles_named_by_the_camera(evening, kiosk):
    sea = evening("rum")
    sea.until(lambda: sum(map(bool, kiosk.table.sight.view.tiles)) >= 4)
    found = {str(number): tile.title for number, tile in enumerate(kiosk.table.sight.view.tiles) if tile}
    assert found == {cell: sea.pieces.tile_at(cell).name for cell in found}
    assert not {"unseen move", "flip", "difference"} & set(+sea.players.presses)


def test_tortugas_chips_are_read(evening, kiosk):
    sea = evening("tortuga")
    sea.until(lambda: any(line.startswith("We sail") for line in kiosk.log))
    assert not {"unseen move", "lay out: go", "difference"} & set(+sea.players.presses)


def test_the_demo_starts_from_the_home_screen_and_gives_the_camera_back(kiosk):
    kiosk.tap("Demo", "The Last Station")
    for _ in range(40):
        kiosk.wait(1)
    assert len(kiosk.log) > 1
    assert "Demo: bots at a game with no board" in kiosk.words
    kiosk.tap("Menu")
    assert not {"Settings", "Board camera", "Save and leave"} & set(kiosk.keys)
    kiosk.tap("Close")
    kiosk.tap("Leave")
    assert (kiosk.kiosk.playing, kiosk.kiosk.devices.source, kiosk.kiosk.shelf.in_play()) == (None, "off", [])


def test_whoever_takes_over_has_the_pieces_moved_for_them_and_teaches_no_dice(evening, kiosk, home):
    sky = evening("skies")
    sky.until(lambda: kiosk.prompt.key == "fly")
    kiosk.wait()
    kiosk.tap("Pause the players")
    reading = kiosk.table.sight.readings[0]
    kiosk.submit(Amend(reading.place, ("3" if reading.faces == ("4",) else "4",)))
    square = next(option.id for option in kiosk.prompt.options if "," in option.id)
    sky.answer(square)
    sky.settle(2)
    assert sky.lookout.surveyor.cells.at(sky.pieces.pawns["Red"].spot) == square
    assert (kiosk.prompt.seat, sky.lookout.differences) == (1, [])
    assert [path.name for path in home.rglob("*.*")] == ["settings.toml"]


def test_demos_that_were_left_do_not_accumulate_in_memory(kiosk):
    tables = weakref.WeakSet()
    gc.disable()
    try:
        for game in [*GAMES.values()] * 2:
            kiosk.window.give(partial(demo.start, kiosk.kiosk, game))
            tables.add(kiosk.kiosk.playing.virtual)
            kiosk.window.tick()
            kiosk.tap("Leave")
        # The last painted frame can still refer to the previous demo when the next one starts.
        assert len(tables) <= 2
    finally:
        gc.enable()
