"""Rounds, events, poison, votes, contests and the end. Seats 4 and 5 are the mercenaries."""

import pytest

from companion.engine.events import Reveal
from tests.waiting_room import PACK, A, H, M, Room, S

WINS = "fist fist knife knife money", "knife knife money money fist"


def poisoned(room):
    return [seat for seat, each in enumerate(room.world.travellers) if each.poisoned]


def tied(room, *seats):
    return room.to_the_tally().answer(*seats, "tie")


def last_two(ally="Wise", mercenary="Rogue", kind=M, **options):
    """Seat 0, an ally, and seat 1 are left, with the last event still to be drawn."""
    return Room(ally, mercenary, "Bowie", "Old", "Sly", parties=(A, kind, A, A, A), **options).eliminate(2, 3, 4)


def unmasked(room, card="final"):
    room.answer(card, "unmask")
    while room.prompt and room.prompt.key == "character":
        room.answer(room.prompt.pile[0])
    return room


def test_17_and_106_the_dm_talks_for_up_to_a_minute_or_by_a_switch_30_seconds():
    assert [(room.prompt.seat, room.prompt.seconds) for room in (Room(), Room(talk="30"))] == [(0, 60), (0, 30)]
    assert Room().prompt.done


def test_18_to_23_and_108_a_round_is_talk_event_question_discussion_vote_and_the_next_dm():
    room = Room().draw()
    keys = [room.prompt.key]
    for step in (lambda: room.answer("told"), room.wait, room.wait, lambda: room.answer("yes")):
        keys.append(step().prompt.key.split()[0])
    assert keys == ["read", "event", "event", "vote?", "discuss"]
    assert room.prompt.seconds == 120
    assert room.wait().settle().answer(3, "confirm").settle().fallen == [3]
    assert room.seats == [1, 2, 4, 5, 6]
    assert (room.answer(6).prompt.seat, room.view().round) == (6, 3)


def test_22_with_no_vote_wanted_the_round_ends_and_three_quiet_rounds_bring_a_nudge():
    room = Room().next_round().next_round().next_round()
    assert room.fallen == []
    assert "3 rounds without one" in room.to_the_question().prompt.hint.spell()


def test_110_hands_go_up_and_the_kiosk_counts_to_three():
    room, spoken = Room().to_the_question().answer("yes").wait(), []
    while room.prompt.key == "count":
        spoken.append(room.prompt.speech.template)
        room.wait()
    assert spoken == ["Hands up.", "One.", "Two.", "Three. Point!"]


def test_111_a_late_voter_falls_as_well_as_the_loser():
    assert Room().to_the_tally().answer("late", 2, 3, "confirm").settle().fallen == [2, 3]


def test_107_the_dm_may_settle_a_tie_even_one_that_they_are_in():
    assert tied(Room(), 0, 3).answer(3).settle().fallen == [3]


def test_99_to_103_and_105_an_unsettled_tie_of_two_is_a_duel_of_five_sets():
    room = tied(Room(), 2, 3).answer("onward")
    assert [(prompt.seat, prompt.secret) for prompt in room.prompts] == [(2, True), (3, True)]
    room.duel("fist fist", "money money")
    assert (room.offered, room.fallen) == (["knife", "money"], [])
    assert room.duel("knife money money", "fist fist knife").settle().fallen == [2]


@pytest.mark.parametrize(("one", "other"), [("fist", "knife"), ("knife", "money"), ("money", "fist")])
def test_100_and_101_both_cards_are_shown_at_once_and_one_beats_the_other(one, other):
    room = tied(Room(), 2, 3).answer("onward", other)
    assert other not in repr((room.view(), room.view(3), room.log_of(3)))
    assert room.answer(one).log[-1] == f"Green's {one} beats {other}."


def test_103_the_loser_of_more_sets_is_eliminated():
    assert tied(Room(), 2, 3).answer("onward").duel(*WINS).settle().fallen == [3]


def test_104_a_tied_duel_eliminates_both():
    assert tied(Room(), 2, 3).answer("onward").duel(WINS[0], WINS[0]).settle().fallen == [2, 3]
    assert tied(Room(duels="cards"), 2, 3).answer("onward", "tie").settle().fallen == [2, 3]


def test_113_to_115_a_tie_of_three_is_roulette_clockwise_from_the_dm_with_six_cubes():
    room, order = tied(Room().next_round(3), 1, 2, 6).answer("onward"), []
    assert sorted(room.prompt.pile) == ["black"] * 5 + ["red"]
    while len(room.prompt.pile) > 1:
        order.append(room.prompt.seat)
        room.answer("black")
    assert order == [6, 1, 2, 6, 1]
    assert room.answer("red").settle().fallen == [2]


def test_113_seven_tied_vote_again_and_then_the_dm_cuts_them_to_six():
    room = tied(Room(), *range(7)).answer("onward").settle().answer(*range(7), "tie")
    assert (room.prompt.key, room.prompt.seat) == ("cut", 0)
    assert sorted(room.answer(0, "onward").view().marked) == [1, 2, 3, 4, 5, 6]


def test_109_and_112_a_dm_who_falls_before_choosing_is_replaced_by_a_vote():
    room = Room().to_the_tally().answer(0, "confirm").settle().answer("count").settle().answer(4, "confirm")
    assert (room.prompt.seat, room.view().round) == (4, 3)


def test_a_tied_vote_for_the_token_is_a_harmless_duel_and_a_dm_who_falls_early_is_replaced_at_once():
    room = Room().eliminate(0).answer("count").settle().answer(2, 3, "tie", "onward").duel(*WINS)
    assert (room.fallen, room.world.dm, room.prompt.key, room.view().round) == ([0], 2, "event", 2)


def test_96_and_97_only_the_poisoned_draw_from_the_next_round_on_clockwise_from_the_dm():
    assert Room().next_round().prompt.key == "talk 3"
    room = Room().adjust("poison", 1).adjust("poison", 6)
    assert room.prompt.key == "talk 2"
    assert room.next_round(3).prompt.seat == 6
    assert (room.answer(0).prompt.seat, room.prompt.pile) == (1, ("1", "2", "3"))
    assert (room.answer(3).settle().fallen, poisoned(room)) == ([1], [6])


def test_98_all_four_poison_cards_come_back_each_round_and_when_they_run_out():
    room = Room().adjust("poison", 1).next_round().answer(0).next_round()
    assert len(room.prompt.pile) == 4
    room = Room()
    for seat in (0, 1, 2, 3, 6):
        room.adjust("poison", seat)
    assert len(room.next_round().answer(0, 1, 2, 3).prompt.pile) == 4
    assert room.fallen == []


def test_43_an_event_that_needs_more_players_is_discarded_and_another_drawn():
    room = Room().draw("The Night Express")
    assert (room.prompt.key, room.view().card) == ("event", None)
    assert len(room.prompt.pile) == 25


def test_with_no_event_that_fits_there_is_none():
    room = Room()
    room.world.events = [card for card in room.world.events if PACK.events[int(card)].number > 7]
    assert room.wait().prompt.key == "vote?"


def test_45_an_x_protects_the_dm_and_those_taking_part_until_the_event_is_resolved():
    room = Room("Wise", "Coup de Grace").event("In the Dock").settle().answer(3, "confirm")
    assert room.turn_over(1).answer("coup/0").seats == [2, 4, 5, 6]
    assert room.answer("pass", "pass").wait().turn_over(1).answer("coup/0").seats == [0, 2, 3, 4, 5, 6]


def test_38_and_39_an_r_perk_or_penalty_is_only_for_a_card_that_is_face_up():
    assert 1 in Room("Wise", "Rogue").event("Handcuffs").settle().seats
    assert 1 not in Room("Wise", "Rogue").show(1).event("Handcuffs").settle().seats
    room = Room("Wise", "Bowie").show(1).event("Short Straws").wait().answer(2, 3, 4)
    assert sorted(room.view().marked) == [1, 2, 3, 4]


def test_40_a_shared_perk_is_claimed_face_down_and_on_trust_but_a_lone_one_is_not():
    room = (
        Room("Wise", "Rogue", "Bowie").event("Tickets, Please").forward(1).answer("perk/0").forward(2).answer("perk/0")
    )
    assert (room.wait().seats, room.view().seats[1].character) == ([3, 4, 5, 6], "")
    assert not Room("Doctor").event("The Hospital Car").forward(0).can("perk")


@pytest.mark.parametrize(
    ("title", "answers", "told"),
    [
        ("Tickets, Please", [1, "Bowie"], "Yellow is the Bowie."),
        ("Left Luggage", [], "is one of the spare cards."),
        ("The Telegraph", [1, 5], "There is a mercenary among Yellow and Purple."),
        ("Thin Walls", [], "There is no mercenary among Yellow and Pink."),
        ("The Signal Box", [4], "Orange tells Red their side, in secret."),
        ("Truce by the Stove", [], "There is no vote this round."),
        ("The Inspector Calls", [], "There will be a vote."),
        ("Second Wind", [1], "Yellow has every use back."),
        ("Handcuffs", [1, "confirm"], "Yellow's abilities are blocked for this round."),
        ("Safe Conduct", [1], "Nobody may vote Yellow out this round."),
        ("Mutiny", [3, "confirm"], "Green takes the DM token."),
        ("Lightning", [1, "Bowie"], "Yellow is the Bowie."),
        ("Supper", [2], "Blue is poisoned."),
        ("The Old Revolver", [1, 2, "black", "black", "red"], "Red is eliminated."),
        ("Drumhead Court", [3, "confirm"], "Green is eliminated."),
        ("Bad Water", [6], "Pink is poisoned."),
    ],
)
def test_112_and_116_an_event_does_what_its_card_says(title, answers, told):
    room = Room("Wise", "Bowie").event(title).settle()
    for answer in answers:
        room.answer(answer).settle()
    assert any(line.endswith(told) for line in room.log)


def test_the_die_counts_seats_from_the_dm_and_waits_to_be_corrected():
    room = Room(parties=(A,) * 6 + (M, S)).event("The Night Express").wait().answer(3)
    assert room.fallen == []
    assert room.answer("on").settle().fallen == [3]


def test_a_fallen_players_side_is_shown_only_by_an_event():
    room = Room().eliminate(4)
    assert (room.view().seats[4].party, room.view().seats[4].character) == (None, "")
    assert "Orange is a mercenary." in room.event("A Dead Man's Letters").wait().answer(4).log


@pytest.mark.parametrize("card", PACK.events, ids=lambda card: card.title)
def test_every_house_event_plays_out(card):
    room = Room(parties=(A,) * 6 + (M, S), stars="in").eliminate(*[5] * (card.who == "fallen")).event(card.title)
    assert room.view().card.house
    for _ in range(40):
        prompt = room.settle().prompt
        if prompt.key.split()[0] in ("vote?", "discuss", "token", "election"):
            return
        choices = getattr(prompt, "pile", None) or getattr(getattr(prompt, "die", None), "faces", None)
        if hasattr(prompt, "seconds"):
            room.wait()
        else:
            room.answer(choices[0] if choices else "confirm" if "confirm" in room.offered else room.offered[0])
    pytest.fail("The event did not end.")


def test_10_and_24_a_side_with_nobody_left_loses_and_the_fallen_win_with_theirs():
    assert Room().eliminate(1, 4, 5).view().outcome.winners == (0, 1, 2, 3, 6)
    room = Room(parties=(A, A, A, M, S)).eliminate(1, 2)
    assert room.view().outcome is None
    assert room.eliminate(0).view().outcome.side == "mercenaries"


def test_24_the_win_waits_for_last_words_and_is_a_reveal_either_way():
    for victim in (1, 4):
        room = Room(parties=(A, A, A, A, S)).adjust("eliminate", victim).answer("confirm")
        assert room.view().outcome is None
        assert isinstance(room.wait().events[-1], Reveal)


def test_25_with_two_left_the_last_event_comes_whatever_was_going_on():
    assert last_two().answer("final").view().card.title == "And Then There Were Two"


def test_26_with_no_survivors_the_allies_win():
    assert unmasked(last_two()).duel(WINS[0], WINS[0]).settle().view().outcome.side == "allies"


@pytest.mark.parametrize("kind", [S, H])
def test_34_a_special_or_hidden_mercenary_wins_the_last_two_and_a_normal_one_must_duel(kind):
    assert unmasked(last_two(kind=kind)).view().outcome.side == "mercenaries"
    assert unmasked(last_two()).duel(*WINS).settle().view().outcome.side == "mercenaries"
    assert unmasked(last_two()).duel(*WINS[::-1]).settle().view().outcome.side == "allies"


@pytest.mark.parametrize("card", ["final", "told"])
def test_59_a_fool_alive_at_the_end_wins_for_their_side(card):
    assert unmasked(last_two("Fool", "Uzbek", S), card).view().outcome.side == "allies"
    assert unmasked(last_two("Uzbek", "Fool"), card).view().outcome.side == "mercenaries"


def test_59_but_not_if_blocked_and_the_real_fool_beats_a_copy():
    assert unmasked(last_two("Fool", kind=S).adjust("disable", 0)).view().outcome.side == "mercenaries"
    room = last_two("Mysterious", "Fool")
    room.world[0].powers.append(type(room.world[0].card)("Fool", shown=True))
    assert unmasked(room).view().outcome.side == "mercenaries"


def test_90_and_92_only_an_uzbek_who_was_face_down_may_strike_at_the_end_and_not_the_undying():
    assert unmasked(last_two("Uzbek", kind=S)).answer("strike").settle().view().outcome.side == "allies"
    assert unmasked(last_two("Uzbek", "Undying", S)).answer("strike").view().outcome.side == "mercenaries"
    room = last_two("Uzbek", kind=S)
    room.world[0].card.shown = True
    assert unmasked(room).view().outcome.side == "mercenaries"


def test_25_a_cardboard_last_event_has_its_winner_entered():
    assert unmasked(last_two(kind=S), "told").answer("allies").view().outcome.side == "allies"


def test_the_end_shows_every_party_and_character():
    seats = Room("Wise", "Bowie").eliminate(4, 5).view().seats
    assert [seat.party for seat in seats] == [A, A, A, A, M, S, A]
    assert [seat.character for seat in seats[:2]] == ["Wise", "Bowie"]


def test_26_those_doomed_under_adjust_before_the_table_confirms_fall_together():
    room = Room(parties=(A, A, A, M, S)).eliminate(1, 2, 4).answer("told").adjust("eliminate", 3).adjust("eliminate", 0)
    assert room.settle().view().outcome.side == "allies"


def test_a_tied_vote_for_a_prize_goes_to_the_duels_winner():
    assert Room().event("Mutiny").settle().answer(2, 3, "tie", "onward").duel(*WINS).world.dm == 2


def test_84_a_cardboard_trustworthy_who_is_face_up_passes_for_an_ally_in_a_group():
    room = Room("Wise", "Bowie", "Old", "Sly", "Trustworthy", cardboard=True).show(4).event("The Telegraph")
    assert "There is no mercenary among Orange and Yellow." in room.settle().answer(4, 1, "no").log


@pytest.mark.parametrize(("answer", "expected"), [("yes", "There is no mercenary"), ("no", "There is a mercenary")])
def test_84_a_face_down_cardboard_trustworthy_says_so_in_secret_and_passes_for_an_ally(answer, expected):
    room = Room(cardboard=True).event("The Telegraph").settle().answer(4, 1, answer, "no")
    assert f"{expected} among Orange and Yellow." in room.log
    assert not any("Trustworthy" in line for line in room.log)


def test_66_a_cardboard_event_can_show_a_side_and_the_informer_can_keep_it():
    assert "Purple is a mercenary." in Room().adjust("show_side", 5).answer("show").log
    room = Room("Informer").wait().answer("told").use(0, "keep").wait().adjust("show_side", 5).answer("show")
    assert "Purple is a mercenary." in set(room.knows(0)) - set(room.log)


def test_a_rogue_and_his_stand_in_are_never_both_picked():
    room = Room("Wise", "Rogue").event("Pistols at Dawn").use(1, "stand in", 2).settle()
    assert 2 not in room.answer(1).seats
