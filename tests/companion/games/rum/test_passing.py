"""Sailing past a treasure, and ending a turn with something unused."""

import pytest

from tests.cruise import HULL, RED, SAIL, YELLOW, Cruise


def get_option(cruise, option_id):
    return next(option for option in cruise.prompt.options if option.id == option_id)


@pytest.mark.parametrize(("via", "destination"), [(16, 17), (10, 5), (11, 5)])
def test_a_treasure_on_the_way_is_offered_and_the_voyage_continues(via, destination):
    cruise = Cruise().pair(0, 3, at=via).play(sail=2).sail(destination)
    assert (cruise[RED].at, get_option(cruise, "take/0").primary) == (via, True)
    cruise.answer("take/0").draws()
    assert (cruise[RED].at, cruise.values(RED), cruise.prompt.key) == (destination, [3], "act")


def test_each_treasure_on_the_way_is_offered_once_and_can_be_declined():
    cruise = Cruise().ship(RED, at=15).pair(0, 3, at=15).pair(1, 2, at=10).play(sail=2).sail(5)
    assert (cruise.offered, cruise.answer("sail on").offered) == (["take/0", "sail on"], ["take/1", "sail on"])
    assert (cruise.answer("sail on")[RED].at, cruise.values(RED)) == (5, [])


def test_a_full_hold_is_offered_nothing_and_a_reef_is_not_entered_for_a_treasure():
    assert Cruise().pair(0, 3, at=16).ship(RED, hold=(1, 1)).play(sail=2).sail(17).prompt.key == "act"
    cruise = Cruise().ship(RED, at=15).tile(10, "Reef").pair(0, 3, at=10).play(sail=2).sail(11)
    assert cruise.view().ships[RED].wake == (15, 0, 11)


@pytest.mark.parametrize(
    ("ship", "card", "expected"),
    [
        ({}, {"sail": 1}, "1 sail is unused."),
        ({}, {"sail": 2}, "2 sails are unused."),
        ({"at": 16}, {}, "A treasure here has not been taken."),
        ({"at": 10, "captain": "6"}, {}, "A ship is in range."),
        ({"damage": (HULL,)}, {"repair": 1}, "Damage can be repaired."),
        ({}, {"attack": 2, "repair": 1}, "Three unused actions can be exchanged for one."),
        ({"curses": 1}, {"effect": "cleanse"}, "The effect of “Card” is unused."),
    ],
)
def test_ending_a_turn_with_something_useful_left_warns_and_is_not_primary(ship, card, expected):
    end = get_option(Cruise().pair(0, 3, at=16).ship(YELLOW, at=5).ship(RED, **ship).play(**card), "end")
    assert (end.warning.spell(), end.primary) == (expected, False)


@pytest.mark.parametrize(
    "card", [{"attack": 1, "repair": 1, "gain": 2}, {"effect": "repair"}, {"effect": "cleanse"}, {"effect": "attack"}]
)
def test_ending_a_turn_with_nothing_useful_left_is_one_press(card):
    end = get_option(Cruise().play(**card), "end")
    assert (end.warning, end.primary) == (None, True)


def test_sails_that_a_torn_sail_forbids_are_not_wasted():
    cruise = Cruise().ship(RED, damage=(SAIL,)).play(sail=2, effect="sail").sail(10)
    assert get_option(cruise, "end").warning is None


def test_with_cardboard_cards_an_empty_turn_or_an_untaken_treasure_warns():
    cruise = Cruise(ours=("actions",)).pair(0, 3, at=5)
    assert get_option(cruise, "end").warning.spell() == "Nothing has been done in this turn."
    assert get_option(cruise.sail(10), "end").primary
    assert get_option(cruise.sail(5), "end").warning


def test_end_turn_never_replaces_the_primary_button_that_was_just_pressed():
    cruise = Cruise(ours=("actions",)).ship(RED, at=10, doubloons=1, hold=(1,)).ship(YELLOW, at=5)
    assert not get_option(cruise.answer("fire", 0), "end").primary
    assert get_option(cruise.sail(11), "end").primary
    assert not get_option(cruise.sail(0).answer("trade"), "end").primary


def test_declining_to_trade_warns():
    assert get_option(Cruise().ship(RED, at=10, hold=(2,)).play(sail=1).sail(0), "keep").warning


def test_a_longer_route_round_a_reef_is_taken_if_the_sails_allow_it():
    cruise = Cruise().tile(16, "Reef").play(sail=3)
    assert get_option(cruise, "sail/17").warning is None
    assert (cruise.sail(17)[RED].at, cruise[RED].damage, cruise.prompt.key) == (17, [], "act")


def test_a_route_with_certain_damage_warns():
    cruise = Cruise().tile(16, "Reef").play(sail=2)
    for option_id in ("sail/16", "sail/17"):
        warning = get_option(cruise, option_id).warning
        assert warning.spell(cruise.players) == "This route enters a Reef: Red takes 1 Damage."
    cruise.ship(RED, at=1).world.maelstroms = [1, 30]
    assert "Maelstrom" in get_option(cruise, "sail/30").warning.spell(cruise.players)


def test_no_detour_is_made_if_reefs_are_harmless_or_sails_are_not_counted():
    option = get_option(Cruise().tile(16, "Reef").ship(RED, damage=(HULL,) * 5).play(sail=3), "sail/17")
    assert (option.route, option.warning) == (("0", "16", "17"), None)
    option = get_option(Cruise(ours=("actions",)).tile(16, "Reef"), "sail/17")
    assert (option.route, bool(option.warning)) == (("0", "16", "17"), True)


def test_a_face_down_reef_causes_no_warning():
    assert get_option(Cruise().tile(16, "Reef", up=False).play(sail=1), "sail/16").warning is None
