"""Set-up, cards, sailing and treasure. The numbers in the names are those of the rules in the rulebook's order."""

import pytest

from companion.engine.inputs import Reply
from companion.engine.rules import Setup
from companion.engine.session import Session
from companion.engine.words import Player
from companion.games.rum import GAME, sea
from companion.games.rum.pack import REAL_CAPTAINS, numbers
from tests.cruise import BLUE, BOWSPRIT, HOUSE, HULL, PLAIN, RED, SAIL, YELLOW, Cruise

AROUND = {10, 11, 15, 16, 20, 21}


def dealt(players=2, seed="seed", **setup):
    session = Session.new(GAME, Setup(tuple(map(Player, range(players))), **setup), HOUSE, seed)
    while session.sight().asked[0].prompt.key == "captain":
        asked = session.sight().asked[0]
        session.submit(Reply(asked.number, (asked.prompt.options[-1].id,)))
    return session


def test_1_to_4_the_pack_has_the_rulebooks_counts():
    islands = [tile for tile in HOUSE.tiles if tile.kind == "island"]
    counts = [len(numbers(cards)) for cards in (HOUSE.tiles, HOUSE.treasures, HOUSE.bounties, HOUSE.actions)]
    assert (counts, len(islands), len(Cruise().world.bag())) == ([30, 24, 20, 86], 20, 25)
    assert len({frozenset(captain.traits.items()) for captain in HOUSE.captains}) == 8 == len(REAL_CAPTAINS)
    assert not {captain.title for captain in HOUSE.captains} & set(REAL_CAPTAINS)
    assert sum(tile.copies for tile in HOUSE.tiles if tile.kind == "outpost") == 2


def test_only_humbolt_and_archie_have_traits_under_a_real_name_and_krabby_has_two_shells():
    assert [name for name, captain in REAL_CAPTAINS.items() if captain.traits] == ["Humbolt", "Archie Stoneshell"]
    cruise = Cruise(captains=("Krabby Jones", "Humbolt"))
    assert [cruise[RED].shells, cruise.adjust("count:0", "shells/-1")[RED].shells, cruise[YELLOW].shells] == [2, 1, 0]


def test_8_13_and_18_all_start_at_the_hideout_with_nothing_amid_thirty_tiles_face_down():
    view = dealt(3).sight().view
    assert view.tiles == (None,) * 31
    assert {(ship.at, ship.loot, ship.curses, ship.doubloons, ship.damage) for ship in view.ships} == {(0, 0, 0, 0, ())}


@pytest.mark.parametrize(("players", "pairs"), [(2, 3), (3, 3), (4, 4), (5, 4)])
def test_9_and_10_three_pairs_are_shown_or_four_for_four_or_five(players, pairs):
    assert len(dealt(players).sight().view.pairs) == pairs


def test_11_15_and_16_hands_are_four_shuffled_cards_with_no_kraken():
    hands = [dealt(5, str(seed)).sight(4).view.cards for seed in range(30)]
    assert not any(card.kraken for hand in hands for card in hand)
    assert len({tuple(card.title for card in hand) for hand in hands}) > 25
    assert [len(ship.hand) for ship in Cruise(captains=("Grog Blackwater", "Humbolt")).world.ships] == [4, 5]


def test_12_each_picks_a_captain_that_is_still_free():
    session = Session.new(GAME, Setup((Player(0), Player(1)), ours=("captains",)), HOUSE, "seed")
    session.submit(Reply(session.sight().asked[0].number, ("Humbolt",)))
    assert {option.id for option in session.sight().asked[0].prompt.options} == set(REAL_CAPTAINS) - {"Humbolt"}


def test_17_19_and_29_the_chosen_player_starts_and_turns_go_clockwise_with_the_cards_discarded():
    assert dealt(3, first=2).sight().asked[0].prompt.seat == BLUE
    cruise, order = Cruise(3), []
    for _ in range(4):
        order.append(cruise.draws().prompt.seat)
        cruise.rest()
    assert (order, len(cruise.world.actions.discards)) == ([0, 1, 2, 0], 8)


def test_20_and_23_two_cards_are_played_together_and_the_hand_is_filled_next_turn():
    cruise = Cruise(captains=("Humbolt", *PLAIN))
    assert (cruise.prompt.secret, len(cruise.offered)) == (True, 10)
    assert len(cruise.play()[RED].hand) == 3
    assert len(cruise.end().rest().draws()[RED].hand) == 5


def test_21_and_60_a_drawn_kraken_attacks_at_once_and_is_replaced():
    cruise = Cruise().rest(2).ship(YELLOW, curses=2, loot=3).answer("1")
    assert (cruise.prompt.key, cruise.prompt.seat) == ("kraken", YELLOW)
    assert (len(cruise.answer(1, "done").draws()[RED].hand), "1" in cruise[RED].hand) == (4, False)


def test_22_an_empty_deck_is_made_again_from_the_discards():
    cruise = Cruise().rest(2)
    cruise.world.actions.cards.clear()
    assert len(cruise.draws()[RED].hand) == 4
    assert "The used action cards are shuffled into a new deck." in cruise.log


def test_24_25_and_40_both_cards_actions_add_up_and_go_in_any_order():
    cruise = Cruise().ship(RED, damage=(BOWSPRIT,)).play(sail=1, repair=1, second={"sail": 1, "gain": 3})
    assert (cruise.view().left, cruise[RED].doubloons) == ((2, 0, 1), 3)
    assert cruise.sail(10).answer("repair").sail(5).view().left == (0, 0, 0)


def test_26_and_27_two_attacks_and_a_repair_make_one_sail():
    cruise = Cruise().play(attack=2, repair=1)
    assert cruise.lit == set()
    assert (cruise.answer("exchange", "sail").lit, cruise.view().left) == (AROUND, (1, 0, 0))
    assert "exchange" not in Cruise().play(attack=2).offered


def test_26_a_gain_is_one_action_whose_doubloons_go_back_and_an_exchange_gains_one():
    assert Cruise().play(attack=2, gain=3).answer("exchange", "gain")[RED].doubloons == 1
    assert "exchange" not in Cruise().play(gain=3).offered
    assert "exchange" in Cruise(gains="many").play(gain=3).offered
    assert (
        "exchange" not in Cruise().ship(RED, curses=1).play(attack=2, gain=1, effect="cleanse", cost=1).effect().offered
    )


def test_26_with_more_than_three_unused_the_player_picks_which():
    assert Cruise().play(sail=2, attack=2).answer("exchange", "sail/attack/attack", "repair").view().left == (1, 0, 1)


def test_28_and_59_an_effect_is_used_once_and_only_if_its_price_is_paid():
    card = {"effect": "sail", "amount": 2, "cost": 2, "curse": True}
    assert Cruise().ship(RED, doubloons=1).play(**card).offered == ["end"]
    cruise = Cruise().ship(RED, doubloons=5).play(**card).effect()
    assert (cruise[RED].doubloons, cruise[RED].curses, cruise.view().left[0]) == (3, 1, 2)
    assert not any(each.startswith("effect") for each in cruise.offered)


def test_30_one_sail_is_one_adjacent_tile():
    assert Cruise().play(sail=1).lit == AROUND
    assert len(Cruise().play(sail=2).lit) == 18


def test_31_and_32_a_face_down_tile_ends_a_route_is_flipped_and_pays_its_icon_once():
    cruise = Cruise().tile(16, "Anchor Rock", up=False).play(sail=3)
    assert cruise.view().tiles[16] is None
    assert all(16 not in map(int, option.route[1:-1]) for option in cruise.prompt.options)
    assert (cruise.sail(16).view().tiles[16].title, cruise[RED].doubloons) == ("Anchor Rock", 1)
    assert cruise.sail(17).answer("sail on").sail(16)[RED].doubloons == 1


def test_routes_are_the_same_whatever_lies_face_down():
    assert (
        Cruise().tile(10, "Reef", up=False).play(sail=3).prompt
        == Cruise().tile(10, "Cave", up=False).play(sail=3).prompt
    )


def test_33_every_entry_to_a_reef_is_a_damage_even_in_passing_and_routes_avoid_known_ones():
    cruise = Cruise().tile(16, "Reef").play(sail=2).sail(17).answer(HULL)
    assert (cruise[RED].at, cruise[RED].damage) == (17, [HULL])
    assert cruise.end().rest().play().prompt.key == "act"
    assert Cruise().tile(10, "Reef").play(sail=2).sail(5)[RED].at == 5


def test_5_34_35_and_37_taking_is_free_optional_and_brings_a_new_pair_which_can_be_taken_too():
    cruise = Cruise().pair(0, 3, at=10).tile(10, "Lone Palm").play(sail=1).sail(10)
    assert cruise.values(RED) == []
    cruise.answer("take/0", 11, 4)
    assert (cruise.values(RED), cruise.view().pairs[0].at, len(cruise.view().pairs)) == ([3], 10, 3)
    assert cruise.answer("take/0").draws().values(RED) == [3, 5]


@pytest.mark.parametrize(("captain", "room"), [("Humbolt", False), ("Archie Stoneshell", True)])
def test_36_a_full_hold_takes_no_more_and_nothing_can_be_dropped(captain, room):
    cruise = Cruise(captains=(captain, *PLAIN)).pair(0, 3, at=10).ship(RED, at=10, hold=(1, 1)).play()
    assert cruise.offered == ["take/0", "end"][not room :]


def test_6_a_treasures_bonus_or_penalty_works_at_once_and_each_turn_aboard():
    def with_aboard(title):
        number = next(n for n, each in enumerate(Cruise().pack.treasures) if each.title == title)
        return Cruise().pair(0, number + 1, at=10).ship(RED, at=10).play(sail=1).answer("take/0").draws()

    assert with_aboard("Silk sails").view().left[0] == 2
    assert with_aboard("Silk sails").end().rest().play().view().left[0] == 1
    assert with_aboard("Golden anchor").view().left[0] == 0
    assert with_aboard("Golden anchor").end().rest().play(sail=2).view().left[0] == 1
    assert with_aboard("Weeping ruby")[RED].curses == 1


def test_38_and_39_all_treasures_may_be_traded_on_sailing_in_and_the_turn_goes_on():
    def docking():
        return Cruise().ship(RED, at=10, hold=(2, 3)).play(sail=2).sail(0)

    cruise = docking().answer("trade")
    assert (cruise[RED].loot, cruise.values(RED), cruise.world.treasures.discards, cruise.lit) == (
        5,
        [],
        ["1", "2"],
        AROUND,
    )
    assert (docking().answer("keep")[RED].loot, "trade" in docking().answer("keep").offered) == (0, False)


def test_7_ten_loot_wins_at_once_and_the_table_is_warned():
    cruise = Cruise().ship(RED, at=10, hold=(3,), loot=7).play(sail=1)
    assert cruise.view().warnings[0].spell(cruise.players) == "Red can win by docking!"
    assert cruise.sail(0).prompt.options[0].hold
    assert (cruise.answer("trade").view().outcome.winners, cruise.prompt) == ((RED,), None)


def test_with_cardboard_cards_nothing_is_counted_but_damage_still_bites():
    cruise = Cruise(ours=("actions",))
    assert len(cruise.sail(1, 30, 1).lit) == 30
    assert Cruise(ours=("actions",)).ship(RED, damage=(SAIL,)).sail(10).lit == set()


@pytest.mark.parametrize(
    ("shape", "fault"),
    [
        (sea.STANDARD[1:], "needs 30"),
        ((*sea.STANDARD[1:], (5, 0)), "within 4"),
        ((*sea.STANDARD[1:], (4, 0)), "cut off"),
    ],
)
def test_a_sea_has_thirty_tiles_joined_to_the_hideout(shape, fault):
    assert fault in sea.fault(shape)
    assert sea.fault((*sea.STANDARD[1:], (3, 0))) is None


def test_house_maps_work_on_any_cardboard_tiles():
    cruise = Cruise(ours=("tiles",))
    cruise.world.spots[10].up = False
    cruise.play(sail=1).answer("sail/10", "coin", cruise.world.pairs[0].map)
    assert (cruise.view().pairs[0].at, cruise[RED].doubloons) == (10, 1)


def test_adjust_can_dock_a_ship_widen_a_hold_and_correct_a_value():
    cruise = Cruise(ours=("actions",)).ship(RED, at=1, loot=7)
    cruise[RED].hold = ["worth 1"]
    assert cruise.adjust("count:0", "room/1").adjust("hold:0:worth 1", "worth 3").view().ships[RED].room == 3
    assert cruise.adjust("ship:0", 0).answer("trade").view().outcome.winners == (RED,)
