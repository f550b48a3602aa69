"""Only a Bounty that can be met is dealt."""

from itertools import product

import pytest
from msgspec.structs import replace

from companion.games.rum.pack import Bounty, numbers
from companion.games.rum.world import Deck, Spot
from tests.cruise import HOUSE, RED, Cruise

TITLES = {bounty.title for bounty in HOUSE.bounties}


def create_cruise(player_count=2, face_down_count=10, **switches):
    cruise = Cruise(player_count, bounties="on", **switches).tile(10, "Outpost")
    cruise.pack = cruise.rules.pack = replace(cruise.pack, actions=(*cruise.pack.actions, *HOUSE.actions))
    if not cruise.world.ghost:
        cruise.world.spots[31 - face_down_count :] = [Spot() for _ in range(face_down_count)]
    return cruise


def get_dealable_titles(cruise):
    return {cruise.pack.bounties[int(card)].title for card in cruise.play(sail=1).answer("sail/10").prompt.pile}


@pytest.mark.parametrize(("player_count", "weather", "ghost"), list(product((2, 3, 4, 5), *[("off", "on")] * 2)))
def test_every_house_bounty_is_dealt_unless_the_table_makes_it_impossible(player_count, weather, ghost):
    expected = set() if player_count > 2 else {"Chartmaker"} if ghost == "on" else {"Both broadsides"}
    assert TITLES - get_dealable_titles(create_cruise(player_count, weather=weather, ghost=ghost)) == expected


def test_a_bounty_is_no_longer_dealt_once_the_game_has_made_it_impossible():
    assert "Chartmaker" in get_dealable_titles(create_cruise(face_down_count=3))
    assert "Chartmaker" not in get_dealable_titles(create_cruise(face_down_count=2))
    assert "Both broadsides" not in get_dealable_titles(create_cruise(3).adjust("retire:2"))


@pytest.mark.parametrize("deed", ["sailed", "reefs", "shots", "hits", "repaired", "taken", "curses"])
def test_a_custom_bounty_beyond_what_the_pack_allows_is_not_dealt(deed):
    cruise = create_cruise()
    bounties = Bounty("Least", deed, 1), Bounty("Excessive", deed, 12)
    cruise.pack = cruise.rules.pack = replace(cruise.pack, bounties=bounties)
    cruise.world.bounties = Deck(numbers(bounties))
    assert get_dealable_titles(cruise) == {"Least"}


def test_the_discards_are_reshuffled_when_only_impossible_bounties_remain():
    cruise, impossible = create_cruise(), str([bounty.title for bounty in HOUSE.bounties].index("Both broadsides"))
    cruise.world.bounties, cruise.world.top_bounty = Deck([impossible], ["0", "1"]), impossible
    cruise.play(sail=1).sail(10).answer(0)
    assert (cruise[RED].bounties, cruise.world.top_bounty) == (["0"], "1")
    assert cruise.world.bounties.cards + cruise.world.bounties.discards == [impossible] * 2
