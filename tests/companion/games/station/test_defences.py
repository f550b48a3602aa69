"""The Undying, the Uzbek and the Doctor are protected even if they touch nothing."""

import pytest

from companion.engine.events import Reveal
from companion.games.station.deaths import Doom, Fall, Fate
from tests.waiting_room import Room

ATTACKS = [("Bowie", "stab"), ("Coup de Grace", "coup")]
DEFENDERS = [("Undying", []), ("Uzbek", [0])]


def wait_for_fall(room):
    while room.prompt.key != "fall":
        room.wait()
    return room


@pytest.mark.parametrize(("defender", "expected_fallen"), DEFENDERS)
@pytest.mark.parametrize(("attacker", "ability"), ATTACKS)
def test_a_dealt_defender_is_turned_over_after_the_usual_window(attacker, ability, defender, expected_fallen):
    room = Room(attacker, defender).use(0, ability, 1)
    assert (room.prompt.seconds, room.view().seats[1].character) == (5, "")
    assert room.wait().view().seats[1].character == defender
    assert room.settle().fallen == expected_fallen


@pytest.mark.parametrize(("defender", "expected_fallen"), DEFENDERS)
@pytest.mark.parametrize(("attacker", "ability"), ATTACKS)
def test_a_cardboard_defender_is_asked_for_before_the_death_is_final(attacker, ability, defender, expected_fallen):
    room = wait_for_fall(Room(attacker, defender, cardboard=True).use(0, ability, 1))
    assert room.prompt.hint.spell() == "Is it the Undying or Uzbek? If not, this is final."
    assert all(option.hold for option in room.prompt.options)
    assert room.answer(f"defend/1/{defender}").settle().fallen == expected_fallen


@pytest.mark.parametrize(("defender", "expected_fallen"), DEFENDERS)
def test_a_cardboard_defender_may_turn_over_in_the_doctors_window(defender, expected_fallen):
    room = Room("Bowie", defender, cardboard=True).use(0, "stab", 1).wait().turn_over(1)
    assert room.settle().fallen == expected_fallen


def test_the_doctor_can_save_the_attacker_of_an_uzbek_who_is_shown_at_the_last_moment():
    room = wait_for_fall(Room("Coup de Grace", "Uzbek", "Doctor", cardboard=True).use(0, "coup", 1))
    assert room.answer("defend/1/Uzbek").use(2, "save", 0).settle().fallen == []


def test_a_cardboard_doctor_is_asked_for_before_poison_kills():
    room = Room("Wise", "Doctor", cardboard=True).adjust("poison", 1).next_round().answer("dies").wait()
    assert room.answer("defend/1/Doctor").settle().fallen == []


def test_the_fools_extra_target_is_protected_too():
    assert Room("Bowie", "Fool", "Undying").use(0, "stab", 1).use(1, "share", 2).settle().fallen == [1]
    assert Room("Bowie", "Fool", "Uzbek").use(0, "stab", 1).use(1, "share", 2).settle().fallen == [0, 1]


def test_a_borrowed_face_down_undying_resists_the_sly():
    room = Room("Mysterious", "Undying", "Sly").use(0, "copy", 1).settle().adjust("refresh", 0)
    room.forward(0).answer("copy/0", 2)
    assert not room.world[0].powers[1].shown
    assert room.use(2, "counter").settle().fallen == []


@pytest.mark.parametrize(("defender", "state"), [("Undying", "poison"), ("Undying", "disable"), ("Uzbek", "disable")])
def test_a_defender_whose_ability_does_not_work_falls_face_down(defender, state):
    room = Room("Bowie", defender).adjust(state, 1).use(0, "stab", 1).settle()
    assert (room.fallen, room.view().seats[1].character) == ([1], "")


def test_with_the_switch_a_face_down_uzbek_and_the_attacker_both_die_once():
    room = Room("Bowie", "Uzbek", uzbek="dies").use(0, "stab", 1).settle()
    assert (room.fallen, room.log.count("The Uzbek answers any attack, and strikes Red.")) == ([0, 1], 1)


def test_a_saved_attack_that_was_never_checked_is_checked_when_the_death_is_confirmed():
    room = Room("Bowie", "Undying")
    room.state.steps.append(Fall([Doom(1, Fate.BOWIE)]))
    assert room.answer("confirm").fallen == []


def test_finding_no_defence_is_a_reveal_so_an_attack_cannot_be_tried_and_quietly_undone():
    room = Room("Bowie", "Wise").use(0, "stab", 1).wait()
    assert isinstance(room.events[-1], Reveal)
    assert not isinstance(room.wait().events[-1], Reveal)
