"""Which orders are offered, what they are called, and why one is missing."""

import pytest

from companion.games.rum.view import describe
from tests.cruise import HULL, RED, YELLOW, Cruise


def get_labels(cruise):
    options = cruise.prompt.options
    return [option.label.spell(cruise.players).replace("\u00a0", " ") for option in options if not option.route]


def create_encounter(**fields):
    return Cruise().ship(RED, at=10, **fields).ship(YELLOW, at=5)


def test_a_shot_shows_its_price_and_says_why_it_is_missing():
    assert "Fire at Yellow (pay 1)" in get_labels(create_encounter(doubloons=1).play(attack=1))
    cruise = create_encounter().play(attack=1)
    assert cruise.prompt.hint.spell(cruise.players) == "A shot costs 1 doubloon, and Red has none."


def test_with_the_ghost_a_flip_effect_says_why_it_is_not_offered():
    cruise = Cruise(ghost="on").draws()
    cruise[RED].hand[0] = cruise.card(effect="scout")
    assert cruise.view(RED).hand[0].notes[0].spell() == "No effect: all tiles are face up"
    assert cruise.answer("1/2").prompt.hint.spell() == "No tile can be flipped: all are face up."


@pytest.mark.parametrize("card", [{"effect": "cleanse"}, {"effect": "repair"}, {"effect": "broadside"}, {"attack": 1}])
def test_a_useless_purchase_is_offered_only_to_the_holder_of_a_bounty(card):
    cruise = create_encounter(doubloons=3).ship(YELLOW, damage=(HULL,) * 5).play(cost=1, **card)
    assert get_labels(cruise) == ["End turn"]
    assert len(set(cruise.ship(RED, bounties=("0",)).offered) - {"end", "bounties"}) == 1


def test_spare_actions_that_complete_an_exchange_are_offered_as_such():
    cruise = Cruise().ship(RED, doubloons=1).play(repair=1, effect="repair", amount=2, cost=1)
    assert get_labels(cruise) == ["Get 2 to trade (pay 1)", "End turn"]
    assert "exchange" in cruise.effect().offered


@pytest.mark.parametrize("card", [{"attack": 1}, {"effect": "hex", "cost": 1}, {"effect": "hex", "curse": True}])
def test_ending_a_turn_does_not_warn_of_something_that_has_a_price(card):
    purchase, end = create_encounter(doubloons=1).play(**card).prompt.options
    assert (purchase.id != "end", end.warning) == (True, None)


def test_the_cards_played_are_the_hint_when_buttons_leave_no_room_for_events():
    cruise = create_encounter(doubloons=3, damage=(HULL,)).play(attack=2, repair=1, effect="hex")
    assert len(get_labels(cruise)) == 5
    assert cruise.prompt.hint.spell(cruise.players) == "Red plays “Card” and “Blank”."


def test_labels_agree_in_number_and_name_their_object():
    assert describe({"gain": 2, "sail": -1}) == "+2 doubloons a turn, -1 sail a turn"
    assert get_labels(Cruise().ship(RED, at=10, hold=(2,)).play(sail=1).sail(0)) == ["Trade all", "Keep it"]
    assert "Trade 3 actions for 1" in get_labels(Cruise().play(repair=3))
    cruise = create_encounter().play(effect="shove").effect()
    assert cruise.prompt.text.spell(cruise.players) == "Push Yellow where?"


def test_anyone_may_rename_a_tile_while_an_island_is_asked_for_in_the_ghosts_turn():
    cruise = Cruise(ghost="on", ours=("tiles", "maps", "actions")).pair(0, 3, at=27).end().end()
    cruise.world.ghost.at = 30
    assert cruise.answer("0/0", 1, 0, "?", "done").draws().prompt.key == "locate"
    assert cruise.adjust("flip", 5).prompt.seat is None
    assert cruise.answer("reef").prompt.key == "locate"
