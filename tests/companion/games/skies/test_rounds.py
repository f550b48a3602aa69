"""The order of play, the islands' phase and the end."""

import pytest

from companion.games.skies.board import Side
from tests.voyage import BLUE, GREEN, RED, YELLOW, Voyage


def islands_phase(**switches):
    voyage = Voyage(**switches)
    voyage.idle(2)
    return voyage


def about_to_finish(seat, players=4):
    """Play up to a seat's turn, with two treasures banked and the third one square from the Depot."""
    voyage = Voyage(players)
    voyage.idle(seat)
    dock = voyage.world.ships[seat].place
    return voyage.put(seat, str(voyage.world.board.square_of(dock).beside(dock.side))).give(seat, 1, (1, 1)), str(dock)


def test_18_46_and_50_everyone_moves_then_the_islands_do_and_so_on():
    assert Voyage(3).idle(8) == [RED, YELLOW, BLUE, "islands"] * 2


def test_46_anyone_rolls_a_die_marked_a_to_f():
    prompt = islands_phase().prompt
    assert (prompt.seat, prompt.die.faces) == (None, ("A", "B", "C", "D", "E", "F"))


def test_47_and_48_c_then_a_swaps_them_and_they_keep_their_rotation_and_cards():
    voyage = Voyage().event("turn", "A", 1).fly(1, "stay").fly(1, "stay").answer("C").answer("A").answer("done")
    assert (voyage.island("A"), voyage.island("C")) == ((4, 3), (0, 1))
    assert (voyage.world.board.port("A").docks, voyage.world.board.port("C").docks) == ((Side.EAST,), (Side.NORTH,))
    assert voyage.world.piles["A"] == ["0", "1"]


def test_49_docked_players_travel_with_their_island():
    voyage = islands_phase().put(RED, "B:south").put(YELLOW, "2,4").answer("B").answer("D")
    assert voyage.prompt.hint.spell(voyage.players) == "Do not turn them. Take Red along."
    assert voyage.answer("done").roll(1).lit == {"4,0"}
    assert voyage.at(YELLOW) == "2,4"


def test_e_f_and_a_repeat_are_rolled_again():
    voyage = islands_phase().answer("E").answer("B").answer("F").answer("B")
    assert voyage.prompt.key == "islands"
    assert voyage.answer("A").answer("done").island("A") == (1, 4)


@pytest.mark.parametrize("faces", ["E", "AF", "AA"])
def test_the_switch_for_no_swap(faces):
    voyage = islands_phase(e_and_f="still")
    board = voyage.world.board
    for face in (*faces, "done"):
        voyage.answer(face)
    assert (voyage.world.board, voyage.prompt.key) == (board, "event")


def test_the_switch_for_whirlpools_swaps_one_with_an_island_unless_a_ship_is_on_it():
    voyage = islands_phase(e_and_f="whirlpools").put(RED, "3,1").answer("F").answer("E").answer("A").answer("done")
    assert (voyage.island("A"), voyage.world.board.whirlpools) == ((1, 3), ((0, 1), (3, 1)))


def test_51_after_a_reverse_the_islands_move_with_the_player_before_the_drawer():
    voyage = Voyage(4)
    voyage.idle(2)
    assert voyage.event("reverse").idle(7) == [BLUE, YELLOW, RED, GREEN, "islands", BLUE, YELLOW]


def test_51_the_switch_reads_the_player_before_in_the_old_order():
    voyage = Voyage(4, reverse="short")
    voyage.idle(2)
    assert voyage.event("reverse").idle(8) == [BLUE, YELLOW, "islands", RED, GREEN, BLUE, YELLOW, "islands"]


def test_with_two_players_a_reverse_lets_the_drawer_open_the_round():
    assert Voyage().fly(1, "stay").event("reverse").idle(4) == [YELLOW, RED, "islands", YELLOW]


def test_27_swapping_into_an_island_dock_draws_at_once_and_ends_the_turn():
    voyage = Voyage().put(RED, "0,0").put(YELLOW, "D:north").give(YELLOW, hold=1).event("swap")
    assert (voyage.at(RED), voyage.at(YELLOW)) == ("D:north", "0,0")
    assert [[card.value for card in voyage.view(seat).hand] for seat in (RED, YELLOW)] == [[5], [1]]
    assert voyage.view().card.title == "Swap places"
    assert (voyage.answer("done").prompt.key, voyage.prompt.seat) == ("event", YELLOW)


def test_27_the_other_player_draws_too_and_a_drawer_in_open_sky_rolls():
    voyage = Voyage(3).put(RED, "C:north").put(BLUE, "0,0").event("swap", BLUE)
    assert voyage.view().ships[BLUE].carries
    assert (voyage.prompt.key, voyage.prompt.seat) == ("roll", RED)


@pytest.mark.parametrize(
    ("seat", "rest"),
    [
        (RED, [YELLOW, BLUE, GREEN]),
        (YELLOW, [BLUE, GREEN, "islands", RED]),
        (GREEN, ["islands", RED, YELLOW, BLUE]),
    ],
)
def test_16_after_a_third_deposit_every_other_player_has_one_more_turn(seat, rest):
    voyage, dock = about_to_finish(seat)
    assert voyage.fly(1, dock).idle(99) == rest


def test_16_two_deposits_end_nothing():
    voyage = Voyage().put(RED, "1,2").give(RED, 1, (1,)).fly(1, "Depot:north")
    assert len(voyage.idle(12)) == 12


def test_a_reverse_among_the_last_turns_gives_nobody_two_or_none():
    voyage, dock = about_to_finish(RED)
    voyage.fly(1, dock).idle(1)
    assert voyage.event("reverse").idle(99) == [BLUE, GREEN]


def test_a_third_deposit_out_of_turn_leaves_the_drawer_a_last_turn_too():
    voyage = Voyage(3).put(BLUE, "0,0").give(BLUE, 1, (1, 1)).event("swap", BLUE)
    assert voyage.idle(99) == [RED, YELLOW, "islands", RED]


def test_15_and_17_the_highest_banked_total_wins_and_cargo_aboard_is_worth_nothing():
    voyage, dock = about_to_finish(RED, players=3)
    voyage.give(YELLOW, bank=(4,)).give(BLUE, hold=5, bank=(3,)).fly(1, dock).idle(99)
    assert voyage.reveal().winners == (YELLOW,)
    assert voyage.log[-1] == "Yellow wins with 4!"


def test_a_tie_is_shared():
    voyage, dock = about_to_finish(RED, players=2)
    voyage.give(YELLOW, bank=(3,)).fly(1, dock).idle(99)
    assert voyage.reveal().winners == (RED, YELLOW)


def test_35_treasures_are_turned_over_one_at_a_time_after_a_hold():
    voyage, dock = about_to_finish(RED, players=2)
    voyage.give(YELLOW, bank=(5, 2)).fly(1, dock).idle(99)
    assert voyage.prompt.options[0].hold
    seen = []
    voyage.answer("reveal")
    while voyage.prompt:
        seen.append([[card.value for card in ship.shown] for ship in voyage.view().ships])
        voyage.answer("turn")
    assert seen == [[[], []], [[], [5]], [[1], [5]], [[1], [5, 2]], [[1, 1], [5, 2]]]


def test_cardboard_treasures_are_asked_for_only_at_the_end():
    voyage, dock = about_to_finish(RED, players=2)
    voyage.world.ships[RED].bank, voyage.world.ships[RED].hold = ["?", "?"], "?"
    voyage.fly(1, dock).idle(99)
    voyage.answer("reveal").answer("250").answer("0").answer("7")
    assert voyage.log[-1] == "Red wins with 257!"


def test_with_no_treasure_left_anywhere_the_game_is_scored():
    voyage = Voyage()
    for pile in voyage.world.piles.values():
        pile.clear()
    assert voyage.idle(99) == [RED]
