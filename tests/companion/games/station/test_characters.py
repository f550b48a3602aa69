"""The characters' own rules. Seats 4 and 5 are the mercenaries."""

import pytest

from tests.waiting_room import Room


def offers(room, seat, ability):
    can = seat in room.may_step_forward and room.turn_over(seat).can(ability)
    room.step_back()
    return can


def test_28_29_and_31_a_card_is_turned_over_in_public_to_be_used_and_stays_face_up():
    room = Room("Wise")
    assert room.forward(0).offered == ["show/0", "successor", "pass"]
    room.answer("pass").use(0, "ask", 1).settle().next_round()
    assert room.view(3).seats[0].character == "Wise"
    assert {"Red is the Wise.", "Red asks Yellow their side."} <= set(room.log_of(3))


def test_30_abilities_may_interrupt_any_part_of_a_round_unless_the_event_forbids_it():
    room, everyone = Room(), list(range(7))
    assert room.may_step_forward == everyone
    assert room.draw().may_step_forward == everyone
    assert room.answer("told").wait().wait().may_step_forward == everyone
    assert room.answer("yes").may_step_forward == everyone
    assert Room().event("Truce by the Stove").may_step_forward == []


def test_47_the_bowie_reaches_the_nearest_living_neighbours_once_a_round():
    room = Room("Bowie").eliminate(1)
    assert room.turn_over(0).answer("stab/0").seats == [2, 6]
    assert not offers(room.answer(2).settle(), 0, "stab")
    assert offers(room.next_round(), 0, "stab")


@pytest.mark.parametrize(
    ("character", "ability", "targets"),
    [
        ("Coup de Grace", "coup", [3]),
        ("Wise", "ask", [3]),
        ("Wise", "spare", []),
        ("Racketeer", "disable", [3]),
        ("Mysterious", "copy", [3]),
        ("Trustworthy", "double", []),
        ("Hemlock", "poison", [3]),
        ("Informer", "inform", [6]),
    ],
)
def test_50_64_67_78_85_93_and_95_these_are_once_a_game(character, ability, targets):
    room = Room(character, "Fool", "Rogue", "Bowie").eliminate(6).use(0, ability, *targets).settle()
    room.world[3].poisoned = False
    assert not offers(room.next_round(), 0, ability)
    assert True in room.view().seats[0].powers[0].spent


@pytest.mark.parametrize(
    ("character", "answer", "targets"),
    [("Old", "neutralise", []), ("Fool", "share", [5]), ("Sly", "counter", []), ("Quiet", "steal", [])],
)
def test_58_69_73_and_82_so_are_the_answers(character, answer, targets):
    room = Room("Wise", character, "Racketeer").use(0, "ask", 1).use(1, answer, *targets).settle()
    assert not room.use(2, "disable", 1).turn_over(1).can(answer)


def test_53_the_doctor_cannot_save_from_the_coup_and_the_kiosk_says_so():
    room = Room("Coup de Grace", "Doctor").use(0, "coup", 3).wait()
    assert not offers(room, 1, "save")
    assert "The Doctor cannot save anyone from the Coup de Grace." in room.log
    assert room.settle().fallen == [3]


def test_54_the_doctor_saves_once_and_never_himself():
    assert not offers(Room("Bowie", "Doctor").use(0, "stab", 1).wait(), 1, "save")
    room = Room("Bowie", "Wise", "Doctor").use(0, "stab", 1).wait().use(2, "save", 1).settle().next_round()
    assert not offers(room.use(0, "stab", 1).wait(), 2, "save")


@pytest.mark.parametrize("doctor", [["Doctor"], []])
def test_55_the_doctors_five_seconds_run_for_everyone_whether_or_not_he_is_there(doctor):
    room = Room("Bowie", "Wise", *doctor).use(0, "stab", 1).wait()
    assert (room.prompt.key, room.prompt.seconds, room.may_step_forward) == ("doctor", 5, list(range(7)))
    assert (room.wait().prompt.key, room.may_step_forward) == ("fall", [])


@pytest.mark.parametrize(("switch", "can_save"), [("separate", True), ("shared", False)])
def test_56_the_cure_is_a_use_of_its_own_unless_the_switch_joins_them(switch, can_save):
    room = Room("Bowie", "Wise", "Doctor", cure=switch).adjust("poison", 3).use(2, "cure", 3).settle()
    assert not room.world[3].poisoned
    assert offers(room.use(0, "stab", 1).wait(), 2, "save") == can_save


def test_57_and_62_a_hidden_doctor_looks_poisoned_until_a_fatal_card_turns_him_over_unharmed():
    room = Room("Hemlock", "Doctor").use(0, "poison", 1).settle()
    assert room.view().seats[1].poisoned
    room.next_round().answer(3).settle()
    assert (room.fallen, room.view().seats[1].character, room.view().seats[1].poisoned) == ([], "Doctor", False)


def test_57_a_cardboard_doctor_is_given_time_to_turn_over():
    room = Room("Wise", "Doctor", cardboard=True).adjust("poison", 1).next_round().answer("dies")
    assert room.forward(1).answer("show/0", "Doctor").settle().fallen == []


def test_60_hemlock_poisons_one_at_any_time_or_two_as_she_falls_but_not_both():
    room = Room("Wise", "Hemlock").adjust("eliminate", 1).answer("confirm").use(1, "last poison", 2, 3).settle()
    assert [seat for seat in range(7) if room.world[seat].poisoned] == [2, 3]
    room = Room("Wise", "Hemlock").use(1, "poison", 2).settle().adjust("eliminate", 1).answer("confirm")
    assert not offers(room, 1, "last poison")


def test_61_hemlock_may_take_her_own_life_and_then_poison_two():
    room = Room("Wise", "Hemlock").use(1, "suicide").answer("confirm")
    assert (room.fallen, offers(room, 1, "last poison")) == ([1], True)


def test_every_fallen_player_has_last_words_and_then_no_more_say():
    room = Room().adjust("eliminate", 3).answer("confirm")
    assert (room.prompt.seconds, room.may_step_forward) == (5, [3])
    assert 3 not in room.wait().may_step_forward


def test_64_the_informer_alone_learns_a_fallen_players_side_and_never_its_kind():
    room = Room("Informer")
    assert not offers(room, 0, "inform")
    room.eliminate(5).use(0, "inform", 5)
    assert "Purple is a mercenary." in room.knows(0)
    assert "mercenary" not in " ".join(room.log_of(1))


@pytest.mark.parametrize(("asker", "ability"), [("Informer", "inform"), ("Wise", "ask")])
def test_65_84_and_94_the_trustworthy_is_always_an_ally_even_blocked_and_only_the_story_tells(asker, ability):
    room = (
        Room(asker, "Fool", "Rogue", "Bowie", "Trustworthy")
        .adjust("disable", 4)
        .eliminate(*[4] * (ability == "inform"))
    )
    assert "Orange is an ally." in room.use(0, ability, 4).settle().knows(0)
    assert "lie" not in " ".join(room.log_of(0)).replace("allie", "")
    story = room.adjust("allies").view().story
    assert story[0].spell(room.players) == "Round 2, to Red: Orange is an ally. (A lie.)"


def test_66_an_informer_who_is_dm_alone_learns_what_an_event_reveals():
    room = Room("Informer", "Bowie").event("Tickets, Please").use(0, "keep").settle().answer(1).settle()
    assert "Yellow is the Bowie." in room.knows(0)
    assert room.view().seats[1].character == ""
    assert not offers(Room("Bowie", "Informer").event("Tickets, Please"), 1, "keep")


def test_67_the_mysterious_has_fresh_uses_for_two_rounds_and_the_owner_keeps_theirs():
    room = Room("Mysterious", "Wise").use(1, "spare").settle().use(0, "copy", 1).settle()
    assert offers(room, 0, "spare")
    assert offers(room, 1, "ask")
    assert offers(room.next_round(), 0, "ask")
    assert not offers(room.next_round(), 0, "ask")


def test_67_what_is_borrowed_from_a_face_down_card_stays_secret_until_it_is_shown():
    room = Room("Mysterious", "Coup de Grace").use(0, "copy", 1).settle()
    assert "Yellow is the Coup de Grace." in room.knows(0)
    assert "Coup" not in repr((room.view(), room.log))
    other = Room("Mysterious", "Sly").use(0, "copy", 1).settle()
    assert room.forward(0).prompt == other.forward(0).prompt
    assert room.answer("pass").use(0, "coup", 3).settle().fallen == [3]


def test_a_borrowed_coup_cannot_be_stopped_and_a_borrowed_undying_resists():
    room = Room("Mysterious", "Coup de Grace", "Sly").use(0, "copy", 1).settle().use(0, "coup", 2)
    assert not offers(room, 2, "counter")
    room = Room("Mysterious", "Bowie", "Undying").use(0, "copy", 2).settle().use(1, "stab", 0)
    assert room.settle().fallen == []


def test_68_the_old_can_use_what_he_took_from_the_mysterious():
    room = Room("Mysterious", "Old").use(0, "copy", 1).use(1, "neutralise").settle()
    assert offers(room, 1, "copy")


def test_71_chosen_by_the_quiet_the_old_gains_the_quiets_new_abilities():
    room = Room("Bowie", "Quiet", "Old").use(0, "stab", 1).use(1, "steal").settle()
    room.use(1, "stab", 2).use(2, "neutralise").settle()
    assert (room.fallen, offers(room, 2, "stab")) == ([], True)
    assert offers(room.next_round(), 1, "stab")


def test_72_chosen_by_the_wise_the_old_learns_the_wises_side():
    room = Room("Old", "Fool", "Rogue", "Bowie", "Wise").use(4, "ask", 0).use(0, "neutralise").settle()
    assert "Orange is a mercenary." in room.knows(0)
    assert len(room.knows(4)) == 1


def test_74_the_quiet_keeps_what_he_took_and_its_owner_has_it_no_more():
    room = Room("Bowie", "Quiet").use(0, "stab", 1).use(1, "steal").settle().next_round().next_round().next_round()
    assert (offers(room, 0, "stab"), offers(room, 1, "stab")) == (False, True)


def test_77_and_81_an_event_is_cancelled_only_in_its_five_seconds_and_is_not_replaced():
    room = Room("Wise", "Racketeer").event("Bitter Coffee")
    assert room.prompt.seconds == 5
    assert room.use(1, "cancel").prompt.key == "vote?"
    assert not offers(Room("Wise", "Racketeer").event().wait(), 1, "cancel")
    assert not offers(Room("Wise", "Rogue").event().wait(), 1, "sit out")


def test_78_a_block_covers_passives_and_lasts_for_the_round():
    room = Room("Racketeer", "Undying", "Bowie").use(0, "disable", 1).settle()
    assert not offers(room, 1, "contest")
    assert room.use(2, "stab", 1).settle().fallen == [1]
    assert offers(Room("Racketeer", "Undying").use(0, "disable", 1).settle().next_round(), 1, "contest")


def test_79_the_rogue_sits_an_event_out():
    assert 1 not in Room("Wise", "Rogue").event("Bitter Coffee").use(1, "sit out").wait().seats


def test_80_the_rogue_sends_another_in_his_place():
    room = Room("Wise", "Rogue").event("Bitter Coffee").use(1, "stand in", 3).settle().answer(1)
    assert (room.world[1].poisoned, room.world[3].poisoned) == (False, True)


def test_claims_are_served_in_the_order_pressed_and_one_that_lapses_spends_nothing():
    room = Room("Wise", "Rogue", "Racketeer").event().forward(2).forward(5).forward(1)
    assert room.prompt.seat == 2
    assert room.reply(room.prompts[1]).prompt.seat == 5
    assert room.answer("pass").prompt.seat == 1
    assert (room.answer("pass").prompt.seconds, room.world[2].card.spent) == (5, [])


def test_85_the_trustworthy_has_two_votes_and_cannot_be_voted_against_in_one_vote():
    room = Room("Wise", "Trustworthy").use(1, "double").to_the_tally().answer("use").settle()
    assert 1 not in room.seats
    assert "Yellow votes twice" in room.prompt.hint.spell(room.players)
    assert 1 in room.answer(3, "confirm").settle().answer(2).to_the_tally().seats


def test_86_the_undying_calls_a_duel_with_one_or_roulette_with_up_to_five_and_can_lose():
    room = Room("Undying").use(0, "contest", 1).settle()
    assert room.duel("fist fist knife knife money", "knife knife money money fist").settle().fallen == [0]
    room = Room("Undying").use(0, "contest", 1, 2, 3, 4, 5).settle()
    assert (room.prompt.key, sorted(room.view().marked)) == ("cube", [0, 1, 2, 3, 4, 5])


def test_63_and_88_poisoned_the_undying_dies_of_attacks_or_of_the_poison():
    poisoned = [Room("Bowie", "Undying", "Hemlock").show(1).use(2, "poison", 1).settle() for _ in range(2)]
    assert poisoned[0].use(0, "stab", 1).settle().fallen == [1]
    assert poisoned[1].next_round().answer(3).settle().fallen == [1]


def test_89_a_face_up_uzbek_answers_every_attack_and_a_switch_lets_both_die():
    room = Room("Bowie", "Uzbek", "Coup de Grace").show(1).use(0, "stab", 1).settle()
    assert room.use(2, "coup", 1).settle().fallen == [0, 2]
    assert Room("Wise", "Uzbek", "Bowie", uzbek="dies").show(1).use(2, "stab", 1).settle().fallen == [1, 2]


def test_90_the_uzbek_cannot_kill_an_attacker_who_is_undying():
    room = Room("Undying", "Uzbek", "Bowie").show(0).show(1)
    room.world[0].powers.append(type(room.world[0].card)("Bowie", shown=True))
    assert room.use(0, "stab", 1).settle().fallen == []


def test_91_the_doctor_saves_the_uzbeks_victim_even_the_coup():
    room = Room("Coup de Grace", "Uzbek", "Doctor").use(0, "coup", 1).show(1).use(2, "save", 0)
    assert room.settle().fallen == []


def test_95_the_wise_alone_sees_one_spare_card():
    room = Room("Wise").use(0, "spare")
    assert f"The {room.cards[7]} is one of the spare cards." in room.knows(0)
    assert room.cards[7] not in " ".join(room.log_of(1))


def test_32_no_ability_answers_a_vote():
    room = Room("Doctor", "Undying", "Uzbek").show(1).to_the_tally().answer(1, "confirm")
    assert (room.fallen, room.prompt.key) == ([1], "token")


def test_with_cardboard_an_event_can_name_any_of_the_sixteen_and_sides_are_whispered():
    assert len(Room(cardboard=True).adjust("show", 1).answer("show").prompt.outcomes) == 16
    room = Room("Wise", cardboard=True).forward(0).answer("show/0")
    room.answer("Wise", "ask/0", 4).wait()
    assert "whispers" in room.prompt.hint.template
    assert len(room.knows(0)) == 1


def test_67_the_mysterious_borrows_what_a_player_has_now():
    def after_a_theft():
        return Room("Bowie", "Quiet", "Mysterious").use(0, "stab", 1).use(1, "steal").settle()

    assert offers(after_a_theft().use(2, "copy", 1).settle(), 2, "stab")
    assert not offers(after_a_theft().use(2, "copy", 0).settle(), 2, "stab")


def test_113_the_fool_cannot_add_a_seventh_to_a_roulette():
    assert not offers(Room("Undying", "Fool").use(0, "contest", 1, 2, 3, 4, 5), 1, "share")
