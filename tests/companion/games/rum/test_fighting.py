"""Attacks, Damage, the Kraken, effects and the two expansions."""

import pytest

from tests.cruise import BLUE, BOWSPRIT, CANNONS, FIRE, GREEN, HOUSE, HULL, PLAIN, RED, SAIL, YELLOW, Cruise


def gunner(attack=1, at=10, doubloons=1, **switches):
    """Red at 10 with Yellow beside it, at 5."""
    return Cruise(**switches).ship(RED, at=at, doubloons=doubloons).ship(YELLOW, at=5).play(attack=attack)


def example():
    """Archie has two attacks; Humbolt and Grog are beside him, and Von Croakington is two tiles off."""
    cruise = Cruise(4, ("Archie Stoneshell", "Humbolt", "Grog Blackwater", "Von Croakington")).ship(
        RED, at=10, doubloons=2
    )
    return cruise.ship(YELLOW, at=5).ship(BLUE, at=9).ship(GREEN, at=12).play(attack=2)


def test_50_two_attacks_shoot_two_neighbours_for_two_doubloons():
    cruise = example().answer("fire", YELLOW, 0, "fire", 0)
    assert (cruise.log.count("Red rolls a miss."), cruise[RED].doubloons) == (2, 0)
    assert "Red pays a doubloon and fires at Blue." in cruise.log


def test_51_or_one_ship_two_tiles_off_for_one_doubloon():
    cruise = example()
    assert cruise.view().shots == ((YELLOW, 1, 1), (BLUE, 1, 1), (GREEN, 2, 1))
    assert (cruise.answer("fire", GREEN, 0)[RED].doubloons, "fire" in cruise.offered) == (1, False)


@pytest.mark.parametrize(("at", "needed"), [(5, 1), (10, 1), (15, 2), (20, 3), (29, 5)])
def test_41_and_42_one_attack_reaches_this_tile_or_the_next_and_each_further_tile_is_one_more(at, needed):
    assert "fire" in gunner(needed, at).offered
    assert "fire" not in gunner(needed - 1, at).offered


def test_43_and_44_each_ship_once_a_turn_and_each_shot_a_doubloon():
    assert "fire" not in gunner(3, doubloons=3).answer("fire", 0).offered
    assert "fire" not in gunner(doubloons=0).offered


@pytest.mark.parametrize("roll", [0, 1, 2])
def test_45_the_die_is_a_miss_or_one_or_two_damage_drawn_by_the_target(roll):
    cruise = gunner().answer("fire")
    assert cruise.prompt.die.different_faces == ("0", "1", "2")
    assert cruise.answer(roll, *[HULL] * roll)[YELLOW].damage == [HULL] * roll
    assert cruise.prompt.key == "act"


def test_14_and_47_tokens_come_from_the_bag_and_a_sixth_is_not_drawn():
    cruise = gunner().ship(YELLOW, at=5, damage=(HULL,) * 4).answer("fire", 2)
    assert cruise.prompt.pile.count(HULL) == 1
    assert (len(cruise.answer(HULL)[YELLOW].damage), cruise.prompt.key) == (5, "act")


def test_48_and_49_no_attack_from_the_hideout_or_into_it():
    assert "fire" not in gunner(6, at=0).offered
    assert "fire" not in gunner(6).ship(YELLOW, at=0).offered


def test_46_52_and_53_a_repair_returns_a_chosen_token_and_the_last_of_a_kind_ends_its_penalty():
    cruise = Cruise().ship(RED, damage=(SAIL, HULL, SAIL)).play(sail=2, repair=2)
    assert (len(cruise.lit), len(cruise.answer("repair", SAIL).lit), len(cruise.answer("repair", SAIL).lit)) == (
        6,
        6,
        18,
    )
    assert (cruise[RED].damage, "repair" in cruise.offered) == ([HULL], False)


def test_54_a_torn_sail_allows_one_tile_a_turn_and_bites_in_mid_voyage():
    assert Cruise().ship(RED, damage=(SAIL,)).play(sail=3).sail(10).lit == set()
    cruise = Cruise().tile(16, "Reef").play(sail=2).sail(17).answer(SAIL, "done")
    assert (cruise[RED].at, cruise.view().penalties[0].text.spell()) == (16, "Torn sail: 1 tile.")


@pytest.mark.parametrize(
    ("captain", "hold", "kept"), [("Humbolt", (1, 3), [3]), ("Archie Stoneshell", (1, 2, 3), [2, 3])]
)
def test_55_a_fire_leaves_one_treasure_or_archie_two_and_the_owner_picks(captain, hold, kept):
    cruise = gunner(captains=(PLAIN[0], captain)).ship(YELLOW, at=5, hold=hold).answer("fire", 1, FIRE)
    assert cruise.prompt.seat == YELLOW
    assert cruise.answer("0").values(YELLOW) == kept
    assert gunner(fire="attacker").ship(YELLOW, at=5, hold=(1, 3)).answer("fire", 1, FIRE).prompt.seat == RED


def test_56_wrecked_cannons_cannot_attack():
    assert "fire" not in gunner().ship(RED, at=10, damage=(CANNONS,)).offered


def test_57_a_hole_stops_every_gain_until_it_is_repaired_but_not_spending():
    cruise = (
        Cruise()
        .tile(10, "Anchor Rock", up=False)
        .ship(RED, damage=(HULL,), doubloons=1, curses=1)
        .play(sail=1, gain=2, repair=1, effect="cleanse", cost=1)
    )
    assert cruise.sail(10).effect()[RED].doubloons == 0
    assert cruise.answer("repair")[RED].doubloons == 2


@pytest.mark.parametrize(("captain", "cards"), [(PLAIN[2], 3), ("Humbolt", 4)])
def test_58_a_broken_bowsprit_makes_a_hand_of_three_or_humbolts_four(captain, cards):
    assert len(Cruise(captains=(captain, *PLAIN)).ship(RED, damage=(BOWSPRIT,)).rest(2).draws()[RED].hand) == cards


def test_61_a_fifth_curse_brings_the_kraken_before_the_effect_and_again_at_each_further_one():
    card = {"effect": "gain", "amount": 2, "curse": True}
    cruise = Cruise().ship(RED, curses=4).play(**card, second={**card, "title": "Other"}).effect()
    assert (cruise.prompt.key, cruise[RED].doubloons) == ("kraken", 0)
    assert (cruise.answer(0, "done")[RED].doubloons, cruise.effect().prompt.key, cruise[RED].curses) == (2, "kraken", 5)


def test_62_and_63_every_tied_leader_rolls_and_loses_that_much_loot_and_curse_even_in_the_hideout():
    cruise = (
        Cruise(3)
        .ship(RED, curses=3, loot=4)
        .ship(YELLOW, curses=2, loot=4)
        .ship(BLUE, curses=3, loot=2)
        .adjust("kraken")
    )
    cruise.answer(1, 2, "done")
    assert [(ship.loot, ship.curses) for ship in cruise.world.ships] == [(3, 2), (4, 2), (0, 1)]


@pytest.mark.parametrize(("switch", "loot", "tokens"), [("damage", 1, 2), ("both", 0, 1)])
def test_64_short_of_loot_the_roll_is_damage_instead(switch, loot, tokens):
    cruise = Cruise(shortfall=switch).ship(RED, curses=1, loot=1).adjust("kraken").answer(2, *[HULL] * tokens, "done")
    assert (cruise[RED].loot, cruise[RED].curses, len(cruise[RED].damage)) == (loot, 0, tokens)


def test_with_nobody_cursed_the_kraken_hits_nobody_or_by_a_switch_everyone():
    assert Cruise().adjust("kraken").prompt.key == "cards"
    assert Cruise(kraken="all").adjust("kraken").answer(0).prompt.seat == YELLOW


@pytest.mark.parametrize("card", [card for card in HOUSE.actions if card.effect], ids=lambda card: card.title)
def test_the_kiosk_carries_out_every_house_effect(card):
    cruise = (
        Cruise()
        .tile(1, "Cave", up=False)
        .ship(RED, at=10, doubloons=6, curses=2, damage=(BOWSPRIT,))
        .ship(YELLOW, at=5, hold=(2,), doubloons=3)
    )
    before = cruise.play(effect=card.effect, amount=card.amount).view()
    cruise.effect()
    while cruise.draws().prompt.key != "act":
        cruise.answer(
            HULL if cruise.prompt.key == "damage" else 1 if cruise.prompt.key == "kraken" else cruise.offered[0]
        )
    assert cruise.view() != before


@pytest.mark.parametrize(
    ("effect", "answers", "result"),
    [
        ("loot", [], lambda game: game[RED].loot == 2),
        ("cleanse", [], lambda game: game[RED].curses == 1),
        ("plunder", [], lambda game: (game[RED].doubloons, game[YELLOW].doubloons) == (2, 1)),
        ("hex", [], lambda game: game[YELLOW].curses == 2),
        ("broadside", [HULL], lambda game: game[YELLOW].damage == [HULL]),
        ("shove", [4, "done", HULL], lambda game: (game[YELLOW].at, game[YELLOW].damage) == (4, [HULL])),
        ("storm", [SAIL] * 4, lambda game: game[YELLOW].damage == [SAIL] * 2),
        ("scout", [0], lambda game: game.view().tiles[1].title == "Anchor Rock" and game[RED].doubloons == 1),
    ],
)
def test_an_effect_does_what_it_says_even_with_wrecked_cannons(effect, answers, result):
    cruise = Cruise().tile(1, "Anchor Rock", up=False).tile(4, "Reef").ship(RED, at=10, curses=3, damage=(CANNONS,))
    assert result(cruise.ship(YELLOW, at=5, doubloons=3).play(effect=effect, amount=2).effect().answer(*answers))


def test_effects_that_take_from_a_rival_respect_the_pirate_code_and_the_hold():
    def boarding(at=5, hold=()):
        return Cruise().ship(RED, at=10, hold=hold).ship(YELLOW, at=at, hold=(2, 4)).play(effect="board")

    assert boarding().effect().answer("3").values(RED) == [4]
    assert boarding(at=0).offered == boarding(at=1).offered == boarding(hold=(1, 1)).offered == ["end"]


def bounty(title):
    return [each.title for each in HOUSE.bounties].index(title)


def with_bounty(title="Fair wind", sail=3):
    cruise = Cruise(bounties="on").tile(10, "Outpost").tile(5, "Outpost").play(sail=sail).answer("sail/10")
    return cruise.answer(bounty("Splinters"), bounty(title), 1)


def test_65_66_and_67_an_outpost_gives_one_of_two_in_secret_once_a_turn_and_the_other_goes_on_top():
    cruise = with_bounty()
    assert "Fair wind" in [card.title for card in cruise.view(RED).hand]
    assert "Fair wind" not in repr((cruise.view(), cruise.view(YELLOW), cruise.log))
    assert cruise.answer("sail/5").prompt.key == "act"
    assert cruise.end().play(sail=1).answer("sail/10").prompt.pile == (str(bounty("Splinters")),)
    assert Cruise().tile(10, "Outpost").play(sail=1).answer("sail/10").prompt.key == "act"


def test_68_a_bounty_met_within_one_turn_is_shown_for_one_loot_and_discarded():
    cruise = with_bounty(sail=4).sail(9, 8, 14).end()
    assert (cruise[RED].loot, cruise[RED].bounties, cruise.world.bounties.discards) == (
        1,
        [],
        [str(bounty("Fair wind"))],
    )
    assert with_bounty().sail(9, 8).end().rest().play(sail=1).sail(14).answer("bounties")[RED].loot == 0


def test_a_cardboard_bounty_is_counted_and_scored_on_the_players_word():
    cruise = Cruise(bounties="on", ours=("bounties",)).tile(10, "Outpost").play(sail=1).answer("sail/10", "?", "?")
    assert (cruise.answer("bounty")[RED].loot, "bounty" in cruise.offered) == (1, False)


def test_69_weather_cards_have_one_or_two_actions_and_their_effect_must_be_used():
    assert {card.sail + card.attack + card.repair + bool(card.gain) for card in HOUSE.actions if card.weather} == {1, 2}
    cruise = Cruise().play(effect="windfall", amount=2, weather=True).end().answer("done")
    assert (cruise.prompt.seat, cruise[YELLOW].doubloons) == (RED, 2)


def test_70_71_and_72_maelstroms_link_two_tiles_for_a_sail_and_a_damage_until_they_are_moved():
    cruise = Cruise().ship(YELLOW, at=1).play(effect="maelstrom", weather=True).effect()
    assert cruise.lit == set(range(1, 31))
    cruise.answer(1, 30).end().play(sail=1).sail(30).answer(HULL)
    assert (cruise[YELLOW].at, cruise[YELLOW].damage, cruise.view().left[0]) == (30, [HULL], 0)
    assert cruise.end().play(effect="maelstrom", weather=True).effect().answer(2, 3).view().maelstroms == (2, 3)


@pytest.mark.parametrize("captain", range(8))
def test_3_each_house_captains_ability_changes_the_game(captain):
    def story(name):
        cruise = (
            Cruise()
            .tile(10, "Reef", up=False)
            .ship(RED, captain=name, doubloons=3, curses=1, damage=(BOWSPRIT,))
            .ship(YELLOW, at=6)
        )
        cruise.play(sail=1, attack=1, effect="cleanse", cost=1).effect().sail(10)
        view = cruise.view()
        return view.left, view.shots, view.ships[RED].doubloons, view.ships[RED].room, cruise.prompt.key

    assert story(str(captain)) != story(PLAIN[0])
