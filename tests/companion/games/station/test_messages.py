"""What the buttons, hints and rulings say is true, and names the seat that it concerns."""

import pytest

from tests.waiting_room import A, M, Room


def get_rulings(room):
    return [line.spell(room.players) for line in room.view().rulings]


def test_queued_claims_are_listed_in_order_without_the_open_one():
    room = Room("Wise", "Bowie", cardboard=True).forward(1).forward(4).forward(2)
    assert room.view().queued_seats == (4, 2)
    assert room.answer("show/0").view().queued_seats == (4, 2)
    assert room.answer("Bowie", "pass").view().queued_seats == (2,)


def test_the_buttons_that_reveal_or_spend_name_the_claimant():
    room = Room("Old", "Wise", "Sly").event("Tickets, Please").forward(1)
    options = [*room.prompt.options, *room.request_turn_over(1).prompt.options]
    labels = {option.id: option.label.spell(room.players) for option in options if option.id != "pass"}
    assert set(labels) == {"show/0", "perk/0", "ask/0", "spare/0"}
    assert all(str(room.players[1]) in label for label in labels.values())


def test_a_cancelled_contest_leaves_no_ruling():
    room = Room().adjust("contest", 1).answer("go")
    assert (room.log[-1], get_rulings(room)) == ("The contest is called off.", get_rulings(Room()))


def test_a_racketeer_who_is_early_is_told_when_to_cancel():
    room = Room("Old", "Racketeer").draw().forward(1)
    assert "“It is read”" in room.prompt.hint.template
    assert "“It is read”" in room.request_turn_over(1).prompt.hint.template
    assert not any(option.primary for option in room.prompt.options)
    assert room.answer("pass", "told").forward(1).can("cancel")


def test_a_window_says_that_the_informer_must_be_dm():
    assert Room().event("Left Luggage").view().eligibility_lines[-1].template == "Informer: only as DM."
    assert len(Room().eliminate(6).event("Left Luggage").view().eligibility_lines) == 1


def test_a_claim_says_that_a_perk_is_claimed_face_down():
    assert Room().event("Tickets, Please").forward(1).view().eligibility_lines[-1].template == "The perk needs no card."


def test_a_doomed_seat_is_not_shown_as_safe():
    room = Room().adjust("shield", 2)
    assert room.view().seats[2].safe
    assert not room.adjust("eliminate", 2).view().seats[2].safe


def test_the_poison_stage_is_listed_only_in_a_round_with_a_draw():
    room = Room().adjust("poison", 2)
    assert "poison" not in room.view().stages
    room.next_round().answer("lives")
    assert get_rulings(room) == [f"{room.players[2]} draws a harmless card, and lives."]
    assert "poison" in room.adjust("cure", 2).view().stages


@pytest.mark.parametrize(("character", "ability"), [("Sly", "counter/0"), ("Old", "neutralise/0")])
def test_a_reaction_that_kills_or_reveals_has_a_warning(character, ability):
    room = Room("Wise", character).use(0, "ask", 1).turn_over(1)
    assert next(option for option in room.prompt.options if option.id == ability).warning


def test_an_elimination_that_ends_the_round_stays_on_the_screen():
    room = Room().adjust("successor", 3).to_the_tally().answer(2, "confirm").settle()
    assert (room.view().round, get_rulings(room)) == (3, [f"{room.players[2]} is eliminated."])


def reach_last_two(*characters):
    room = Room(*characters, parties=(A, M, A, A, A)).eliminate(2, 3, 4).answer("final", "unmask")
    return room.answer(*characters)


def test_the_uzbeks_strike_has_a_warning():
    assert all(option.warning for option in reach_last_two("Uzbek", "Old").prompt.options)


def test_the_last_duel_gives_its_reason_and_its_score():
    room = reach_last_two("Wise", "Old")
    assert get_rulings(room) == ["The last card names no winner, so they duel."]
    room.duel("fist fist knife knife money", "knife knife fist money money")
    assert get_rulings(room)[-1].endswith("loses the duel, 1 to 3.")
