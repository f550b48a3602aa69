from companion.engine.events import Reveal
from tests.voyage import BLUE, GREEN, RED, YELLOW, Voyage


def test_a_moved_ship_draws_nothing_and_flies_on_from_its_new_place():
    voyage = Voyage().roll(1).adjust("ship:0", "D:north")
    assert (voyage.world.ships[RED].hold, voyage.lit) == (None, {"2,0"})


def test_cargo_can_be_taken_passed_on_banked_and_put_back():
    voyage = Voyage().adjust("hold:0", "D").adjust("hold:0", "1").adjust("hold:1", "bank")
    assert [(card.value, card.text) for card in voyage.view(YELLOW).hand] == [(5, "Banked")]
    assert voyage.adjust("hold:1", "bank").adjust("hold:1", "A").view().piles == (3, 4, 2, 3)


def test_taking_back_a_third_treasure_calls_off_the_end():
    voyage = Voyage().put(RED, "1,2").give(RED, 1, (1, 1)).fly(1, "Depot:north").fly(1, "stay")
    assert voyage.prompt.key == "reveal"
    assert len(voyage.adjust("hold:0", "bank").idle(9)) == 9


def test_a_player_whose_third_treasure_is_taken_back_is_owed_a_last_turn_like_the_rest():
    voyage = Voyage(3).give(RED, 1, (1, 1)).give(YELLOW, 2, (2, 2)).adjust("hold:0", "bank").adjust("hold:1", "bank")
    assert sorted(voyage.adjust("hold:0", "bank").world.owed) == [RED, BLUE]


def test_a_turn_can_be_given_ended_or_lengthened():
    assert Voyage(4).adjust("give", str(BLUE)).idle(4) == [BLUE, GREEN, "islands", RED]
    assert Voyage(3).adjust("end", "end").prompt.seat == YELLOW
    assert "4,4" in Voyage().adjust("points", "6").lit


def test_a_current_can_be_laid_moved_turned_and_lifted():
    voyage = Voyage().adjust("lay:east", "0,0").adjust("current:0,0", "4,4").adjust("flow:4,4", "north")
    assert [(current.square, current.flow) for current in voyage.world.board.currents] == [((4, 4), "north")]
    assert voyage.adjust("flow:4,4", "lift").world.board.currents == ()


def test_a_half_made_choice_starts_again_when_the_board_is_adjusted():
    voyage = Voyage().event("whirlpool", "1,3").adjust("whirlpool:1,3", "0,0")
    assert voyage.lit == {"0,0", "3,1"}


def test_a_retired_players_cargo_goes_back_unseen_and_play_goes_on_without_them():
    voyage = Voyage(3).give(RED, hold=5).adjust("retire:0", "retire")
    assert voyage.world.piles["A"][0] == "11"
    assert "Crown" not in " ".join(voyage.log)
    assert voyage.idle(5) == [YELLOW, BLUE, "islands", YELLOW, BLUE]


def test_the_last_player_left_wins_and_the_leavers_bank_is_never_shown():
    voyage = Voyage().give(YELLOW, bank=(5,)).adjust("retire:1", "retire")
    assert voyage.reveal().winners == (RED,)
    assert voyage.view().ships[YELLOW].shown == ()


def test_a_treasure_that_is_skipped_at_the_end_shows_its_face_so_it_cannot_be_quietly_undone():
    voyage = Voyage().give(RED, bank=(5, 1)).adjust("retire:1").answer("reveal").adjust("skip")
    assert [card.value for card in voyage.view().ships[RED].shown] == [0]
    assert isinstance(voyage.events[-1], Reveal)
