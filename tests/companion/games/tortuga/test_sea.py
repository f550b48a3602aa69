"""The crew and the Sea phase. The numbers in the names are those of the rules in the rulebook's order."""

import pytest

from companion.games.tortuga import GAME
from companion.games.tortuga.mat import HEXES, MIDDLE
from companion.games.tortuga.world import Role, crews
from tests.raid import CAPTAIN, GUNNER, MIDSHIPMAN, PACK, SURGEON, Raid, boarding

HEADINGS = ("N", "NE", "SE", "S", "SW", "NW")
SPEEDS = {
    "N": (7, 6, 5, 4, 5, 6),
    "NE": (6, 7, 6, 5, 4, 6),
    "SE": (5, 6, 7, 6, 6, 4),
    "S": (4, 5, 6, 7, 6, 5),
    "SW": (5, 4, 6, 6, 7, 6),
    "NW": (6, 6, 4, 5, 6, 7),
}


def test_11_29_36_and_43_each_role_starts_with_its_own_numbers():
    pirates = Raid().world.pirates
    assert [(each.health, each.combat) for each in pirates] == [(8, 1), (6, 2), (7, 1), (9, 1)]
    assert [each.roles for each in pirates] == [{role: 1} for role in ("Captain", "Midshipman", "Gunner", "Surgeon")]


def test_1_5_and_6_ten_characters_cover_every_role_for_two_to_four():
    assert len({roles for players in (2, 3, 4) for crew in crews(players) for roles in crew}) == 10
    assert all(sorted(role for roles in crew for role in roles) == sorted(Role) for n in (2, 3, 4) for crew in crews(n))
    with pytest.raises(ValueError, match="Every role"):
        Raid(players=2, crew=[["Captain"], ["Gunner", "Surgeon"]])


def test_7_a_captain_and_surgeon_steers_and_repairs_in_one_round_with_the_higher_numbers():
    raid = Raid(players=3)
    raid.world.hull -= 1
    assert (raid.prompt.seat, raid.answer("stay").prompt.key, raid.prompt.seat, raid[0].health) == (0, "repair", 0, 9)
    assert (Raid(players=2)[1].health, Raid(players=2)[1].combat) == (7, 2)


def test_8_and_10_four_ships_start_out_of_sight_and_there_are_eight_different_cards():
    assert [ship.at.distance(MIDDLE) > 10 for ship in Raid().first_ships] == [True] * 4
    assert len({(card.leader_health, card.hands, card.veterans) for card in PACK.ships}) == 8


def test_13_31_38_45_and_63_the_dice_have_their_faces():
    assert {die.name: set(die.faces) for die in GAME.dice(PACK)} == {
        "wind": set(HEADINGS),
        "flag": {"Spain", "England", "Pirate"},
        "cannon": {"sails", "hull", "water"},
        "repair": {"hand", "hammer", "saw"},
        "combat": {"slash", "shot", "block"},
    }


@pytest.mark.parametrize("heading", HEADINGS)
@pytest.mark.parametrize("wind", HEADINGS)
def test_15_to_23_speed_by_the_letters(wind, heading):
    speed, raid = SPEEDS[wind][HEADINGS.index(heading)], Raid(wind=wind)
    assert max(each for each in raid.offered if each.startswith(f"{heading}/")) == f"{heading}/{speed}"
    assert raid.answer(f"{heading}/{speed}").world.at.distance(MIDDLE) == speed


def test_12_and_14_the_captain_rolls_the_wind_once_a_phase_and_alone_steers():
    raid = Raid(wind="SE").answer("stay")
    assert (raid.prompt.key, raid.prompt.seat, raid.world.wind) == ("sail", CAPTAIN, "SE")


def test_a_move_may_stop_short_and_ends_at_the_edge_or_a_ship():
    assert str(Raid().then("short/", "short/SE", "SE/2").world.at) == "M9"
    assert {"N/2", "N/3"} & set(Raid("K5 Spain").offered) == {"N/2"}
    assert not any(each.startswith("N/") for each in Raid().then("N/7", "Spain", "Spain", "hold").offered)


def test_24_boarding_needs_a_ship_alongside_and_the_order():
    assert "board/1" not in Raid("K6 Pirate").answer("stay").offered
    raid = Raid("K6 Pirate").answer("N/1")
    assert "board/1" in raid.offered
    assert raid.then("hold", "decline").world.battle is None


@pytest.mark.parametrize(("place", "seen"), [("U8", True), ("U14", False)])
def test_30_and_37_flags_and_guns_reach_ten_hexes_and_idle_roles_are_skipped(place, seen):
    raid = Raid(place).answer("stay")
    assert (raid.prompt.key, raid.prompt.seat) == (("flag", MIDSHIPMAN) if seen else ("sail", CAPTAIN))
    if seen:
        assert (raid.answer("Spain").prompt.key, raid.prompt.seat) == ("fire", GUNNER)
        assert raid.then("hold", "stay").prompt.key == "fire"


def test_of_several_wind_or_flag_dice_one_is_picked():
    raid = Raid("U8").adjust("pirate:1", "Midshipman dice/1").then("stay", "Spain England")
    assert raid.offered == ["Spain", "England"]
    assert raid.answer("England").ship(1).flag == "England"


def test_nothing_moves_or_fires_until_it_is_attacked():
    raid = Raid("K4 Pirate").then("stay", "hold")
    assert (raid.prompt.key, str(raid.ship(1).at)) == ("sail", "K4")


def test_32_and_39_even_a_miss_makes_pirates_close_in_and_fight():
    raid = Raid("K1 Pirate").then("stay", "water", "go", "hull")
    assert (str(raid.ship(1).at), raid.ship(1).hull, raid.world.hull) == ("K4", 0, 9)
    assert "Ship 1: 3 S, to K4." in raid.log


@pytest.mark.parametrize(("wind", "face", "place"), [("N", "water", "K1"), ("S", "water", "G5"), ("N", "sails", "K2")])
def test_33_and_40_spaniards_flee_at_four_with_the_wind_and_less_sail_hits_and_do_not_fire(wind, face, place):
    raid = Raid("K7 Spain", wind=wind).then("stay", face, "decline", "go")
    assert (raid.ship(1).at.distance(MIDDLE), raid.prompt.key) == (HEXES[place].distance(MIDDLE), "sail")


def test_34_and_35_the_english_fight_and_the_next_closest_ship_comes_once_whatever_its_flag():
    raid = Raid("K3 England", "K15 Pirate", "Q3 Spain").then("stay", "water")
    assert [ship.mood for ship in raid.world.enemies] == ["hunting", "", "hunting", ""]
    raid.then("go", "water", "water", "stay", "water")
    assert [ship.mood for ship in raid.world.enemies] == ["hunting", "", "hunting", ""]


def test_41_three_hull_hits_sink_a_ship_with_no_boarding_and_no_doubloon_and_another_comes():
    raid = (
        Raid("K7 Pirate")
        .adjust("pirate:2", "Gunner dice/1")
        .then("stay", "hull hull", "decline", "go", "water", "stay")
    )
    assert raid.ship(1).hull == 2
    assert (raid.then("hull water").ship(1), raid.world.doubloons, raid.answer("go").prompt.key) == (
        None,
        0,
        "sighting",
    )


def test_a_hit_on_our_sails_slows_the_next_move_only():
    raid = Raid("U8 Pirate").then("stay", "water", "go", "sails")
    assert "N/7" not in raid.offered
    assert "N/7" in raid.then("stay", "water", "go", "water").offered


def damaged(hull):
    raid = Raid()
    raid.world.hull = hull
    return raid.answer("stay")


@pytest.mark.parametrize(("face", "hull", "again"), [("hand", 5, True), ("hammer", 6, False), ("saw", 7, False)])
def test_44_to_49_a_hand_returns_to_the_pool_and_a_hammer_or_saw_mends_once_a_phase(face, hull, again):
    raid = damaged(5)
    assert raid.prompt.seat == SURGEON
    assert (raid.answer(face).world.hull, raid.answer("stay").prompt.key == "repair") == (hull, again)
    assert (damaged(9).answer("saw").world.hull, damaged(10).prompt.key) == (10, "sail")


def test_4_25_and_50_the_sea_and_our_damage_are_remembered_through_a_boarding_and_the_dice_come_back():
    raid = Raid("K7 Pirate", "U8 Spain")
    raid.world.hull = 5
    raid.then("stay", "board/1", "saw", "crew 1").win().then(*["health"] * 4, "A1", "go", "S", "stay", "hold")
    assert (raid.world.hull, str(raid.world.at), str(raid.ship(2).at), raid.prompt.key) == (7, "K8", "U8", "repair")


def test_3_with_the_ship_destroyed_everyone_loses():
    raid = Raid("K7 Pirate")
    raid.world.hull, raid.world.repairs = 1, 1
    assert raid.then("stay", "water", "decline", "go", "hull").view().outcome.winners == ()


@pytest.mark.parametrize(("goal", "held", "won"), [("8", 6, False), ("8", 7, True), ("3", 2, True)])
def test_2_the_eighth_doubloon_wins_or_the_third_in_a_short_game(goal, held, won):
    raid = boarding(goal=goal)
    raid.world.doubloons = held
    assert (raid.win().view().outcome is not None) == won


def test_a_leavers_role_goes_to_a_crewmate():
    assert Raid().adjust("retire:0").prompt.seat == MIDSHIPMAN


def test_24_the_captain_can_come_alongside_and_board_in_one_order_after_the_flag_is_seen():
    raid = Raid("K4").answer("board/1")
    assert (str(raid.world.at), raid.prompt.key) == ("K5", "flag")
    # Sailing in also brings the ships that wait in the corners into sight.
    for _ in range(4):
        if raid.prompt.key == "flag":
            raid.answer("Pirate")
    assert raid.prompt.key == "ship card"


def test_the_captain_picks_among_wind_dice_and_the_gunner_among_targets():
    raid = boarding().win().then("Captain", "health", "health", "health", "A1", "go", "N S")
    assert (raid.offered, raid.answer("S").world.wind) == (["N", "S"], "S")
    assert Raid("K7 Pirate", "K3 Pirate").then("stay", "aim/2", "hull").ship(2).hull == 1


def test_35_a_ship_that_was_called_calls_nobody():
    raid = Raid("K3 England", "Q3 England", "K15 Pirate").then("stay", "water", "go", "water", "water")
    assert raid.then("stay", "aim/2", "water").ship(3).mood == ""


def test_a_cornered_or_crippled_spaniard_stays_and_the_enemys_moves_are_told_before_its_guns():
    raid = Raid("K7 Spain")
    raid.ship(1).sails = 6
    assert str(raid.then("stay", "water").ship(1).at) == "K7"
    raid = Raid("K1 Pirate").then("stay", "water")
    assert (raid.log[-1], raid.prompt.key) == ("Ship 1: 3 S, to K4.", "enemy")
    assert "1 hull" in raid.then("go", "hull").prompt.hint.spell()
