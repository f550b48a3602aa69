"""Parts and set-up. The numbers in the names are those of the rules in the rulebook's order."""

from random import Random

import msgspec
import pytest
from hypothesis import given
from hypothesis import strategies as st
from msgspec.structs import replace

from companion.engine.rules import Setup
from companion.engine.session import Session
from companion.engine.words import COLOURS, Player
from companion.errors import Refused
from companion.games.skies import GAME, layout
from companion.games.skies.board import SIDES, SQUARES, Current, Dock, Side, Square
from tests.voyage import BLUE, GREEN, PACK, RED, YELLOW, Voyage

BOARD = PACK.layout


def test_1_and_5_a_five_by_five_sky_has_four_islands_and_the_depot_in_the_centre():
    assert len(SQUARES) == 25
    assert [island.name for island in BOARD.islands] == ["A", "B", "C", "D"]
    assert BOARD.port("Depot").square == (2, 2)
    assert sum(BOARD.port_at(square) is None for square in SQUARES) == 20


def test_2_there_are_two_whirlpools_and_never_more_than_two_currents():
    voyage = Voyage().current("0,0", "east").current("4,4", "west").event("Polar stream", "0,0", "1,1")
    assert len(voyage.world.board.whirlpools) == 2
    assert set(voyage.world.board.currents) == {Current(Square(4, 4), Side.WEST), Current(Square(1, 1), Side.NORTH)}


@pytest.mark.parametrize("players", [1, 5])
def test_3_there_are_four_tokens_for_two_to_four_players(players):
    assert COLOURS[:4] == ("Red", "Yellow", "Blue", "Green")
    with pytest.raises(Refused, match="2 to 4 players"):
        Session.new(GAME, Setup((Player(0),) * players), PACK, "seed")


def test_4_there_are_12_treasures_and_43_events():
    assert [treasure.value for treasure in PACK.treasures] == [1, 1, 1, 2, 2, 2, 3, 3, 3, 4, 4, 5]
    assert len({event.title for event in PACK.events}) == len(PACK.events) == 43


def test_6_7_and_8_the_standard_layout_is_fixed_and_faces_the_depots_north():
    board = Voyage().world.board
    assert [island.square for island in board.islands] == [(0, 1), (1, 4), (4, 3), (3, 0)]
    assert board.whirlpools == ((1, 3), (3, 1))
    assert all(Side.NORTH in port.docks for port in board.ports)
    assert Voyage().roll(1).lit == {"1,2"}
    assert not board.currents


@pytest.mark.parametrize("players", [2, 3, 4])
def test_9_each_player_starts_in_a_depot_dock_of_their_own(players):
    places = [ship.place for ship in Voyage(players).world.ships]
    assert all(isinstance(place, Dock) and place.port == "Depot" for place in places)
    assert len(set(places)) == players


def test_10_shuffled_treasures_are_dealt_two_four_two_four():
    deals = set()
    for seed in range(20):
        session = Session.new(GAME, Setup((Player(0), Player(1))), PACK, str(seed))
        assert session.sight().view.piles == (2, 4, 2, 4)
        deals.add(str(session.referee.state(session.journal.move(0).snapshot).world.piles))
    assert len(deals) == 20


def test_11_and_12_each_event_comes_once_and_then_the_discards_are_shuffled():
    voyage = Voyage()
    voyage.world.discards, voyage.world.events = voyage.world.events[1:], ["0"]
    assert voyage.prompt.pile == ("0",)
    voyage.event("Calm skies").fly(1, "stay")
    assert len(set(voyage.prompt.pile)) == 43
    voyage.event("Tea on deck").fly(1, "stay").idle(1)
    assert len(voyage.prompt.pile) == 42
    assert "1" not in voyage.prompt.pile


def test_13_the_youngest_starts_and_play_goes_clockwise():
    assert Voyage(4, first=BLUE).idle(7) == [BLUE, GREEN, RED, YELLOW, "islands", BLUE, GREEN]


def test_14_advanced_layouts_are_the_24_with_one_island_to_a_row_and_column():
    random, found = Random(1), set()
    for _ in range(300):
        squares = frozenset(island.square for island in layout.advanced(BOARD, random).islands)
        assert {row for row, _ in squares} == {column for _, column in squares} == {0, 1, 3, 4}
        found.add(squares)
    assert len(found) == 24


@pytest.mark.parametrize("square", [(0, 4), (1, 1), (2, 1), (0, 2)])
def test_14_an_island_that_shares_a_row_or_column_is_refused(square):
    board = BOARD.with_island(replace(BOARD.port("A"), square=Square(*square)))
    with pytest.raises(ValueError, match="row and column"):
        Voyage(layout=msgspec.to_builtins(board))


def test_37_every_island_keeps_at_least_one_dock():
    assert layout.with_dock_toggled(BOARD, "A", Side.NORTH) == BOARD
    with pytest.raises(ValueError, match="needs a dock"):
        layout.check(BOARD.with_island(replace(BOARD.port("A"), docks=())))


@given(st.lists(st.tuples(st.sampled_from("ABCD"), st.sampled_from(SQUARES), st.sampled_from(SIDES)), max_size=8))
def test_the_editor_only_makes_legal_layouts_whose_docks_all_face_sky(edits):
    board = BOARD.with_current(Current(Square(0, 0), Side.EAST))
    for name, square, side in edits:
        board = layout.with_dock_toggled(layout.with_island_at(board, name, square), name, side)
        assert 2 in square or board.port(name).square == square
    layout.check(board)
    assert not any(board.port_at(board.square_of(dock).beside(dock.side)) for dock in board.docks)


@pytest.mark.parametrize("flow", ["north", "east", "south"])
def test_a_current_in_front_of_an_only_dock_seals_it(flow):
    assert layout.sealed(BOARD) == []
    assert layout.sealed(BOARD.with_current(Current(Square(4, 1), Side(flow)))) == ["A"]
    assert layout.sealed(BOARD.with_current(Current(Square(0, 4), Side(flow)))) == []
