"""Choices that belong to a player: a successor, a vote, a target. Risky ones are confirmed."""

import pytest

from tests.waiting_room import PACK, A, M, Room, S

HARMLESS_EFFECTS = ("refresh", "shield")


def get_warnings(room):
    return [option.warning for option in room.prompt.options if option.id.isdecimal()]


def test_the_fool_can_add_a_player_to_a_roulette_that_the_old_has_left():
    room = Room("Undying", "Fool", "Old").use(0, "contest", 1, 2, 3, 4, 5).use(2, "neutralise")
    assert sorted(room.use(1, "share", 6).settle().view().marked) == [0, 1, 3, 4, 5, 6]


def test_the_fool_cannot_add_the_undying_to_their_own_contest():
    assert 0 not in Room("Undying", "Fool").use(0, "contest", 1).turn_over(1).answer("share/0").seats


@pytest.mark.parametrize(
    "name_successor",
    [
        lambda room: room.forward(0).answer("successor", 3).to_the_question(),
        lambda room: room.event().forward(0).answer("successor", 3).wait().wait(),
        lambda room: room.to_the_question().answer("successor", 3),
        lambda room: room.to_the_question().adjust("successor", 3),
    ],
    ids=["talk", "event window", "before the vote", "adjustment"],
)
@pytest.mark.parametrize("voted_out", [0, 1])
def test_the_dm_names_a_successor_who_takes_over_when_the_round_ends(name_successor, voted_out):
    room = name_successor(Room())
    assert (room.world.dm, room.view().next_dm) == (0, 3)
    room.answer("yes").wait().settle().answer(voted_out, "confirm").settle()
    assert (room.prompt.key, room.prompt.seat, room.view().next_dm) == ("talk 3", 3, None)


def test_only_the_dm_names_a_successor_and_may_change_it_but_not_keep_the_token():
    assert "successor" not in Room().forward(1).offered
    room = Room().forward(0).answer("successor", 3).forward(0).answer("successor")
    assert 0 not in room.seats
    assert room.answer(4).to_the_question().answer("no").world.dm == 4


def test_the_dm_chooses_again_after_the_successor_falls_or_a_mutiny():
    room = Room().forward(0).answer("successor", 3).to_the_tally().answer(3, "confirm").settle()
    assert (room.prompt.key, room.prompt.seat) == ("token", 0)
    room = Room().forward(0).answer("successor", 3).event("Mutiny").settle().answer(2, "confirm", "no")
    assert (room.prompt.key, room.prompt.seat) == ("token", 2)


def test_a_successor_replaces_a_dm_who_falls_before_reading():
    room = Room().forward(0).answer("successor", 3).eliminate(0)
    assert (room.prompt.key, room.prompt.seat, room.view().round) == ("event", 3, 2)


def test_the_trustworthy_keeps_two_votes_through_a_mutiny():
    room = Room("Wise", "Trustworthy").use(1, "double").event("Mutiny").wait()
    assert (room.prompt.seat, room.offered) == (1, ["use", "keep"])
    assert "twice" not in room.answer("keep").settle().prompt.hint.template
    room.answer(3, "confirm", "yes").wait().answer("use").settle()
    assert 1 not in room.seats
    assert "Yellow votes twice" in room.prompt.hint.spell(room.players)


def test_the_trustworthy_may_vote_twice_for_a_dm_and_still_be_elected():
    room = Room("Wise", "Trustworthy").use(1, "double").eliminate(0).answer("count", "use").settle()
    assert "Yellow votes twice" in room.prompt.hint.spell(room.players)
    assert not room.answer(1, "confirm").world[1].doubled


def test_two_votes_declared_during_the_discussion_are_for_its_vote():
    room = Room("Wise", "Trustworthy").to_the_question().answer("yes").use(1, "double").wait().settle()
    assert (room.prompt.key, 1 in room.seats) == ("tally", False)


def test_two_borrowed_votes_expire_with_the_borrowing():
    room = Room("Mysterious", "Trustworthy").use(0, "copy", 1).settle().use(0, "double").next_round().next_round()
    assert (room.to_the_tally().prompt.key, 0 in room.seats) == ("tally", True)


@pytest.mark.parametrize(
    "card", [card for card in PACK.events if card.who in ("pick", "fallen")], ids=lambda card: card.title
)
def test_the_pick_that_completes_an_event_is_confirmed_unless_it_is_harmless(card):
    room = Room(parties=(A,) * 6 + (M, S), stars="in").eliminate(5).event(card.title).wait()
    for _ in range(card.count - 1):
        assert not any(get_warnings(room))
        room.answer(room.seats[0])
    assert {warning is None for warning in get_warnings(room)} == {card.effect in HARMLESS_EFFECTS}


def test_the_confirmation_names_everyone_picked_and_a_rogues_stand_in():
    room = Room("Wise", "Rogue").event("The Telegraph").use(1, "stand in", 4).settle().answer(1)
    assert get_warnings(room)[0].spell(room.players) == "Ask if there is a mercenary among Orange and Blue?"


@pytest.mark.parametrize(
    ("character", "ability"),
    [
        ("Bowie", "stab"),
        ("Coup de Grace", "coup"),
        ("Hemlock", "poison"),
        ("Informer", "inform"),
        ("Mysterious", "copy"),
        ("Wise", "ask"),
    ],
)
def test_a_target_that_is_revealed_or_endangered_is_confirmed_and_backing_out_is_not_primary(character, ability):
    room = Room(character).eliminate(3).turn_over(0).answer(f"{ability}/0")
    assert {warning is None for warning in get_warnings(room)} == {False}
    assert not any(option.primary for option in room.prompt.options)


def test_ending_a_list_of_targets_early_is_confirmed():
    room = Room("Wise", "Hemlock").adjust("eliminate", 1).answer("confirm").turn_over(1).answer("last poison/0", 2)
    assert room.prompt.options[-1].warning.spell(room.players) == "Yellow: poison Blue, and nobody else?"


def test_a_late_voter_and_a_fatal_poison_card_are_confirmed():
    assert {warning is None for warning in get_warnings(Room().to_the_tally().answer("late"))} == {False}
    assert [bool(option.warning) for option in Room().adjust("poison", 1).next_round().prompt.outcomes] == [False, True]


def test_the_uzbek_is_asked_before_holding_back_and_the_dms_pass_on_a_tie_is_not_primary():
    room = Room("Uzbek", "Rogue", "Bowie", "Old", "Sly", parties=(A, S, A, A, A)).eliminate(2, 3, 4)
    assert room.answer("final", "unmask", "Uzbek", "Rogue").prompt.options[1].warning
    assert not any(option.primary for option in Room().to_the_tally().answer(2, 3, "tie").prompt.options)
