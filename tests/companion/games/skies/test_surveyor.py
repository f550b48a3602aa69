"""The house layout: A at 0,1 (dock north), B at 1,4, C at 4,3, D at 3,0, and whirlpools at 1,3 and 3,1."""

import msgspec
import pytest
from msgspec.structs import replace

from companion.boards import SeenBoard, SeenTile
from companion.engine.inputs import Adjust, Amend, Peek, Undo
from companion.engine.lookout import GRACE, PART_WAY_WAIT_SECONDS, WAIT
from companion.engine.packs import read_pack
from companion.errors import NeedsAgreement
from companion.games import GAMES
from companion.games.skies.board import Board, Dock, Side, Square
from companion.games.skies.cards import Calm, Drift
from companion.games.skies.cells import PRINTED_DOCKS
from tests.tabletop import Tabletop

PACK = read_pack(GAMES["skies"])
A_DOCK = (1, -0.3)


def sky_with(*events):
    sky = Tabletop("skies", pack=replace(PACK, events=events * 8))
    sky.tidy()
    return sky


@pytest.fixture
def sky():
    """Red, in the Depot's north dock, has rolled 3."""
    sky = sky_with(Calm(title="Calm", text=""))
    sky.answer("3")
    return sky


@pytest.fixture
def swap(sky):
    """A and B are to be swapped, with Red docked at A."""
    sky.submit(Adjust(sky.table.sight.adjust_number, "ship:0", "A:north"))
    sky.tidy(wait=0)
    for value in ("stay", "1", "stay", "A", "B"):
        sky.answer(value)
    return sky


def red(sky):
    return sky.view.ships[0].place


def test_the_camera_knows_the_docks_that_are_printed():
    assert {island.name: island.docks for island in PACK.layout.islands} == PRINTED_DOCKS


def test_the_game_begins_once_every_piece_is_laid_out():
    sky = Tabletop("skies")
    sky.tiles = sky.surveyor.tiles(sky.table.sight)
    sky.put("Red", (2, 1.7))
    assert (sky.prompt.key, sky.chores) == ("lay out", ["Put Yellow at the Depot's south dock."])
    sky.put("Yellow", (2, 2.3))
    assert "The board is set up." in sky.log


def test_a_pawn_on_a_lit_square_is_the_move_after_it_has_been_shown(sky):
    sky.put("Red", "1,0", wait=WAIT / 2)
    assert red(sky) == Dock("Depot", Side.NORTH)
    sky.wait(WAIT)
    assert (red(sky), sky.prompt.seat) == (Square(1, 0), 1)


def test_nothing_is_taken_while_a_hand_is_over_the_board(sky):
    sky.put("Red", "1,1", wait=0)
    sky.lookout.stirred()
    sky.wait(10)
    assert sky.prompt.key == "fly"


def test_a_pawn_may_pause_on_the_squares_that_it_passes_before_the_next_event_is_turned_up(sky):
    for square in ("1,2", "1,1", "0,2", "1,1"):
        sky.put("Red", square, wait=PART_WAY_WAIT_SECONDS - 0.25)
        assert sky.prompt.key == "fly"
    sky.put("Red", "1,0")
    assert (red(sky), sky.prompt.seat) == (Square(1, 0), 1)


@pytest.fixture
def cardboard_sky():
    """The table holds the events, so a flight reveals nothing. Red has rolled 3."""
    sky = Tabletop("skies", ours=("events",))
    sky.tidy()
    sky.answer("nothing")
    sky.answer("3")
    return sky


def test_until_a_secret_comes_out_a_pawn_is_moved_on_square_by_square_and_can_go_back(cardboard_sky):
    sky = cardboard_sky
    for square in ("1,2", "1,1", "1,0"):
        sky.put("Red", square)
        assert (str(red(sky)), sky.prompt.seat, sky.differences) == (square, 1, [])
    assert [line for line in sky.log if line.startswith("Red flies")] == ["Red flies to row 2, column 1."]
    sky.put("Red", (2, 1.7))
    assert red(sky) == Dock("Depot", Side.NORTH)


def test_a_peek_while_a_changed_move_is_shown_makes_it_need_agreement(cardboard_sky):
    sky = cardboard_sky
    sky.put("Red", "1,2")
    sky.put("Red", "1,1", wait=0)
    sky.submit(Peek(0))
    sky.wait(30)
    assert (red(sky), sky.lookout.offer.needs_agreement) == (Square(1, 2), True)


def test_the_session_refuses_to_change_a_move_after_a_reveal_without_agreement(sky):
    sky.put("Red", "0,2")
    with pytest.raises(NeedsAgreement):
        sky.submit(Amend(sky.table.session.journal.now.head, ("1,1",)))


def test_moving_on_stays_within_the_roll(sky):
    sky.put("Red", "1,0")
    sky.put("Red", "2,0")
    assert red(sky) == Square(1, 0)
    assert sky.differences == ["Red is at row 3, column 1, but belongs at row 2, column 1."]


def test_moving_on_ends_when_the_next_player_acts(sky):
    sky.put("Red", "1,2")
    sky.answer("2")
    sky.put("Red", "1,1")
    assert red(sky) == Square(1, 2)
    assert sky.differences


def test_a_tapped_square_is_not_changed_by_a_pawn_put_elsewhere(sky):
    sky.answer("1,1")
    sky.put("Red", "1,2")
    assert red(sky) == Square(1, 1)
    assert sky.differences


def test_taking_a_treasure_waits_for_a_press(sky):
    sky.submit(Adjust(sky.table.sight.adjust_number, "points", "8"))
    sky.put("Red", A_DOCK, wait=30)
    assert not sky.view.ships[0].carries
    assert (sky.lookout.offer.press.spell(), sky.differences) == ("Take the treasure", [])
    sky.lookout.take()
    assert sky.view.ships[0].carries


def test_a_pawn_is_moved_on_into_a_dock_with_cardboard_treasure():
    sky = Tabletop("skies", pack=replace(PACK, events=(Calm(title="Calm", text=""),) * 8), ours=("treasures",))
    sky.tidy()
    sky.answer("3")
    sky.submit(Adjust(sky.table.sight.adjust_number, "points", "8"))
    sky.put("Red", "1,2")
    sky.put("Red", A_DOCK)
    sky.lookout.take()
    assert (red(sky), sky.view.ships[0].carries) == (Dock("A", Side.NORTH), True)


def test_an_undone_move_does_not_come_back(sky):
    sky.put("Red", "1,1")
    sky.submit(Undo(agreed=True))
    sky.show(wait=30)
    assert (sky.prompt.key, sky.differences) == ("fly", [])
    assert sky.chores == ["Put Red at the Depot's north dock."]


def test_an_illegal_move_is_caught_and_not_nagged_about_once_dismissed(sky):
    sky.put("Red", "2,0", wait=GRACE / 2)
    assert sky.differences == []
    sky.wait(GRACE)
    assert sky.differences == ["Red cannot fly to row 3, column 1 from the Depot's north dock."]
    sky.lookout.dismiss()
    for value in ("stay", "1", "stay", "A"):
        sky.answer(value)
        sky.show(wait=10)
        assert sky.differences == []
    assert red(sky) == Dock("Depot", Side.NORTH)


def test_the_board_is_right_about_a_flight(sky):
    sky.put("Red", "2,0")
    assert sky.lookout.believe_the_board()
    sky.wait(PART_WAY_WAIT_SECONDS)
    assert (red(sky), sky.prompt.seat) == (Square(2, 0), 1)
    assert any(line.startswith("Adjusted") for line in sky.log)


def test_pieces_that_a_card_moves_are_asked_for_and_then_become_differences():
    sky = sky_with(Drift(title="Drift", text="", towards=Side.WEST))
    sky.answer("1")
    sky.put("Red", "1,2")
    assert (sky.chores, sky.differences) == (["Put Red at row 2, column 2."], [])
    sky.answer("1")
    sky.answer("stay")
    sky.wait(GRACE)
    assert sky.differences == ["Red is at row 2, column 3, but belongs at row 2, column 2."]


def test_a_swap_is_seen_and_the_game_goes_on(swap):
    swap.wait(30)
    assert (swap.prompt.key, swap.differences) == ("swap", [])
    swap.lay({"0,1": None}, wait=30)
    assert (swap.prompt.key, swap.differences) == ("swap", [])
    swap.tidy()
    assert (swap.view.board.port("A").square, swap.prompt.key) == (Square(1, 4), "roll")


def test_an_undone_swap_does_not_come_back(swap):
    swap.tidy()
    swap.submit(Undo(agreed=True))
    swap.show(wait=30)
    assert swap.prompt.key == "swap"


def test_the_wrong_islands_are_caught_and_the_board_may_be_right(swap):
    swap.pawns["Red"] = (3, 3.7)
    swap.lay({"0,1": "C", "4,3": "A"})
    assert swap.differences == [
        "At row 1, column 2 is island C, not island B.",
        "At row 5, column 4 is island A, not island C.",
    ]
    assert swap.lookout.believe_the_board()
    assert [str(island.square) for island in swap.view.board.islands] == ["4,3", "1,4", "0,1", "3,0"]
    assert swap.prompt.key == "roll"


def test_a_turned_island_is_caught(swap):
    swap.pawns["Red"] = (4, 0.7)
    swap.lay({"0,1": ("B", 1), "1,4": "A"})
    assert swap.differences == ["Island B is turned. It should dock north and south."]
    assert swap.lookout.believe_the_board()
    assert set(swap.view.board.port("B").docks) == {Side.EAST, Side.WEST}
    assert swap.view.board.port("A").square == Square(1, 4)


def test_a_rider_left_behind_is_caught_and_fixing_it_goes_on(swap):
    swap.lay({"0,1": "B", "1,4": "A"})
    assert swap.differences == ["Red was left behind, and belongs at A's north dock."]
    swap.lookout.dismiss()
    swap.put("Red", (4, 0.7))
    assert swap.prompt.key == "roll"


def test_unsure_tiles_and_hidden_pawns_are_no_difference(sky):
    del sky.pawns["Yellow"]
    sky.lay({"0,1": "?", "2,3": "?"}, wait=30)
    assert (sky.differences, sky.chores) == ([], [])


def test_the_board_is_right_about_weather_and_a_moved_island(sky):
    sky.lay({"0,1": None, "0,0": "A", "1,3": None, "4,4": "whirlpool", "2,4": ("current", 3)})
    assert sky.lookout.believe_the_board()
    board = sky.view.board
    assert (board.port("A").square, set(board.whirlpools)) == (Square(0, 0), {Square(4, 4), Square(3, 1)})
    assert [(current.square, current.flow) for current in board.currents] == [(Square(2, 4), Side.WEST)]


def test_a_pawn_anywhere_on_an_island_is_in_its_one_dock(sky):
    sky.adjust("points", "8")
    sky.put("Red", (1.2, 0.3))
    assert sky.lookout.offer.options == ("A:north",)


def test_a_pawn_put_on_a_whirlpool_comes_out_of_the_other(sky):
    sky.adjust("points", "2")
    sky.put("Red", "1,2", wait=WAIT)
    sky.put("Red", "1,3", wait=30)
    assert (red(sky), sky.differences, sky.chores) == (Square(3, 1), [], ["Put Red at row 4, column 2."])


def test_the_winds_route_may_be_counted_out_slowly():
    sky = Tabletop("skies", ours=("events",))
    sky.tidy()
    for value in ("wind", "west", "3"):
        sky.answer(value)
    for square in ("1,2", "1,1"):
        sky.put("Red", square, wait=30)
        assert (sky.prompt.key, sky.differences) == ("blow", [])
    sky.put("Red", "1,0")
    assert red(sky) == Square(1, 0)


def test_the_next_throw_does_not_settle_a_move_that_is_still_in_hand(sky):
    sky.put("Red", "1,2", wait=WAIT / 2)
    sky.lookout.stirred()
    sky.lookout.hurry()
    assert sky.prompt.key == "fly"


def test_a_dismissed_difference_is_soon_let_be_and_holds_up_no_swap(sky):
    sky.lay({"4,4": "whirlpool"})
    sky.lookout.dismiss()
    assert sky.chores == ["Clear row 5, column 5."]
    for value in ("stay", "1", "stay", "A", "B"):
        sky.answer(value)
    sky.lay({"0,1": "B", "1,4": "A"})
    assert (sky.prompt.key, sky.chores, sky.differences) == ("roll", [], [])


def test_believing_the_board_about_a_nudged_pawn_does_not_call_off_the_swap(swap):
    swap.put("Yellow", "4,4")
    assert swap.lookout.believe_the_board()
    assert (swap.prompt.key, swap.view.ships[1].place) == ("swap", Square(4, 4))


def test_a_wrong_swap_is_caught_while_a_third_island_is_unsure(swap):
    swap.pawns["Red"] = (4, 0.7)
    swap.lay({"0,1": ("B", 1), "1,4": "A", "4,3": "?"}, wait=30)
    assert (swap.prompt.key, swap.differences) == ("swap", ["Island B is turned. It should dock north and south."])


def test_a_swap_of_tiles_that_the_camera_does_not_know_waits_for_a_press(swap):
    swap.restart()
    swap.lay(dict.fromkeys(swap.tiles, "?"), wait=30)
    assert swap.prompt.key == "swap"


def test_a_swap_that_a_restart_cut_short_is_still_to_be_done(swap):
    swap.restart()
    swap.show(wait=30)
    assert (swap.prompt.key, swap.differences, len(swap.chores)) == ("swap", [], 2)
    swap.tidy()
    assert swap.prompt.key == "roll"


def test_an_undone_move_does_not_come_back_after_a_restart(sky):
    sky.put("Red", "1,1")
    sky.submit(Undo(agreed=True))
    sky.restart()
    sky.show(wait=30)
    assert (sky.prompt.key, sky.differences) == ("fly", [])


def test_moves_that_were_tapped_while_the_camera_was_lost_stand(sky):
    sky.lookout.see(None)
    for value in ("1,1", "2", "3,3"):
        sky.answer(value)
    sky.tidy(wait=30)
    assert (sky.prompt.key, red(sky), sky.differences, sky.chores) == ("islands", Square(1, 1), [], [])


def test_a_tile_that_the_game_has_just_moved_is_not_learnt(swap):
    swap.answer("done")
    assert {"0,1", "1,4"}.isdisjoint(swap.lookout.known)
    assert swap.lookout.known["4,3"] == ("C", 0)
    for value in ("1", "stay", "1", "stay", "C", "D", "done"):
        swap.answer(value)
    swap.tidy(wait=0)
    assert swap.lookout.known["0,1"] == ("B", 0)


def test_docks_that_were_edited_are_kept_when_the_layout_is_read():
    edited = PACK.layout.with_island(replace(PACK.layout.port("A"), docks=(Side.NORTH, Side.EAST)))
    sky = Tabletop("skies", layout=msgspec.to_builtins(edited))
    sky.tidy()
    assert msgspec.convert(sky.surveyor.layout(sky.lookout.board), Board) == edited


def test_a_starting_layout_is_read_only_if_it_is_legal(sky):
    def read(tiles):
        return sky.surveyor.layout(SeenBoard({cell: SeenTile(*tile) for cell, tile in tiles.items()}, ()))

    tiles = sky.tiles | {"0,1": ("C", 1), "4,3": ("A", 2), "0,4": ("current", 2)}
    board = msgspec.convert(read(tiles), Board)
    assert [(str(each.square), each.docks) for each in board.islands[::2]] == [("4,3", ("south",)), ("0,1", ("east",))]
    assert [(str(current.square), current.flow) for current in board.currents] == [("0,4", "south")]
    assert read(tiles | {"0,1": ("empty", 0)}) is None
    assert read(tiles | {"0,1": ("empty", 0), "1,1": ("C", 0)}) is None
