"""The house events, each doing what its card says."""

import pytest

from companion.games.skies.board import Side
from tests.voyage import BLUE, PACK, RED, YELLOW, Voyage


@pytest.mark.parametrize("card", PACK.events, ids=lambda card: card.title)
def test_the_kiosk_carries_out_every_event_and_labels_it_house(card):
    voyage = Voyage(3).put(RED, "0,0").put(YELLOW, "3,3").give(YELLOW, hold=2).event(card.title)
    assert (voyage.view().card.title, voyage.view().card.house) == (card.title, True)
    while voyage.prompt.key.startswith("pick"):
        voyage.answer(voyage.prompt.options[0].id)
    assert (voyage.prompt.key, voyage.prompt.seat) == ("roll", RED)


@pytest.mark.parametrize(
    "card", [card for card in PACK.events if getattr(card, "towards", None)], ids=lambda c: c.title
)
def test_a_card_names_the_direction_that_it_uses(card):
    assert card.towards in card.text


@pytest.mark.parametrize(
    ("title", "rolls", "points"),
    [
        ("Tailwind", [4], 5),
        ("Dragon's sneeze", [1], 3),
        ("Pea-soup fog", [3], 2),
        ("Pea-soup fog", [1], 1),
        ("Lucky stars", [1, 3], 3),
    ],
)
def test_cards_that_change_the_roll_do_so_for_one_turn(title, rolls, points):
    voyage = Voyage().event(title).roll(*rolls)
    assert voyage.prompt.text.spell(voyage.players) == f"Red, fly up to {points}"
    assert voyage.answer("stay").roll(2).prompt.text.spell(voyage.players) == "Yellow, fly up to 2"


def test_a_turned_island_takes_its_docked_ships_round():
    voyage = Voyage().put(YELLOW, "B:north").event("Slipped anchor", "B")
    assert (voyage.at(YELLOW), set(voyage.world.board.port("B").docks)) == ("B:east", {Side.EAST, Side.WEST})
    assert Voyage().event("Restless turtle", "A").world.board.port("A").docks == (Side.WEST,)


def test_a_skyquake_swaps_two_islands():
    voyage = Voyage().event("Skyquake", "D", "A")
    assert (voyage.island("A"), voyage.island("D")) == ((3, 0), (0, 1))


def test_a_gust_pushes_a_rival_out_of_a_dock_or_into_one():
    assert Voyage().put(YELLOW, "A:north").event("Giant bellows").at(YELLOW) == "4,1"
    voyage = Voyage().put(YELLOW, "4,1").event("Giant bellows", "A:north")
    assert voyage.view().ships[YELLOW].carries
    assert (voyage.prompt.key, voyage.prompt.seat) == ("roll", RED)


def test_only_ships_in_open_sky_drift():
    voyage = Voyage(3).put(YELLOW, "0,4").put(BLUE, "4,2").event("Trade winds")
    assert [voyage.at(seat) for seat in (RED, YELLOW, BLUE)] == ["Depot:north", "0,0", "4,2"]


def test_magpies_rob_only_in_open_sky_and_only_into_an_empty_hold():
    robbed = Voyage().put(YELLOW, "0,0").give(YELLOW, hold=4).event("Magpie raid")
    assert [[card.value for card in robbed.view(seat).hand] for seat in (RED, YELLOW)] == [[4], []]
    for safe in (Voyage().give(YELLOW, hold=4), Voyage().put(YELLOW, "0,0").give(YELLOW, hold=4).give(RED, hold=1)):
        assert safe.event("Magpie raid").view(YELLOW).hand[0].value == 4
        assert safe.log[-1] == "It has no effect this time."


def test_a_spyglass_shows_one_player_a_top_card_while_it_is_on_top():
    voyage = Voyage().put(YELLOW, "2,0").event("Spyglass", "D")
    assert [(card.value, card.text) for card in voyage.view(RED).hand] == [(5, "On top of D")]
    assert voyage.view(YELLOW).hand == ()
    assert voyage.fly(1, "stay").fly(1, "D:north").view(RED).hand == ()


def test_a_dive_is_optional_and_comes_before_the_roll():
    assert Voyage().event("Down the funnel", "3,1").roll(1).lit == {"2,1", "4,1", "3,2"}
    assert Voyage().event("Down the funnel", "stay").at(RED) == "Depot:north"
