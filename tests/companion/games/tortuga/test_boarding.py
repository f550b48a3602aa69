"""Melee, the three powers and upgrades."""

import pytest

from tests.raid import BLOCK, CAPTAIN, GUNNER, MIDSHIPMAN, PACK, SHOT, SLASH, SURGEON, Raid, boarding


def turn_of(seat, **options):
    return boarding(**options).then(*["stop"] * seat)


@pytest.mark.parametrize(
    ("mine", "theirs", "dealt", "taken"),
    [
        (SLASH, SHOT, 1, 0), (SHOT, SLASH, 0, 1), (SHOT, BLOCK, 2, 0), (BLOCK, SHOT, 0, 2), (BLOCK, SLASH, 0, 0),
        (SLASH, BLOCK, 0, 0), (SLASH, SLASH, 1, 1), (SHOT, SHOT, 2, 2), (BLOCK, BLOCK, 0, 0),
    ],
)  # fmt: skip
def test_64_to_68_all_nine_pairings(mine, theirs, dealt, taken):
    raid = boarding(crew=1).roll(mine, theirs)
    assert (4 - raid.foes[0], 8 - raid[CAPTAIN].health) == (dealt, taken)


def test_62_69_and_70_the_rulebooks_example():
    raid = Raid("K7 Pirate").adjust("pirate:0", "Combat dice/1").adjust("pirate:0", "Combat dice/1").board()
    raid.roll(SHOT, BLOCK)
    assert (raid.foes, raid.prompt.seat, raid.prompt.count) == ([0, 2, 4], CAPTAIN, 2)
    raid.roll(BLOCK, SHOT, SLASH)
    assert [option.id for option in raid.prompt.options if option.primary] == [BLOCK]
    assert (raid.answer(BLOCK).foes, raid[CAPTAIN].health, raid.prompt.seat) == ([0, 2, 4], 8, MIDSHIPMAN)


def test_59_and_60_a_target_is_declared_and_stays_and_one_red_die_meets_up_to_the_pool():
    raid = turn_of(MIDSHIPMAN).answer("foe/2")
    assert [raid.prompt.accepts((SHOT,) * dice) for dice in (1, 2, 3, 4)] == [False, True, True, False]
    assert raid.roll(SLASH, SHOT).roll(SLASH, SHOT).foes == [2, 2, 2]


def test_61_any_of_the_faces_may_be_picked():
    assert turn_of(MIDSHIPMAN).roll(SHOT, BLOCK, BLOCK).answer(BLOCK).foes == [2, 2, 4]


def test_the_foes_then_attack_at_most_two_to_a_pirate_and_pools_refill():
    raid, defenders = boarding(crew=10).then(*["stop"] * 4), []
    while raid.prompt.key == "defend":
        defenders.append(raid.prompt.seat)
        assert raid.prompt.count == 1
        raid.roll(BLOCK, BLOCK)
    assert defenders == [0, 1, 2, 3] * 2
    assert (raid.prompt.seat, raid[MIDSHIPMAN].unspent) == (CAPTAIN, 2)


def test_26_27_and_28_the_captain_lends_a_die_once_may_be_left_with_none_and_gets_it_back():
    raid = boarding().then("lend", str(MIDSHIPMAN))
    assert (raid.prompt.seat, raid.prompt.count, "lend" in raid.offered) == (MIDSHIPMAN, 3, False)
    raid.then("stop", "stop", "stop")
    assert (raid.prompt.against, raid.answer(SHOT)[CAPTAIN].health) == (None, 6)
    raid.then("block block", "block block").win()
    assert [raid.world.pool(seat) for seat in (CAPTAIN, MIDSHIPMAN)] == [1, 2]


def test_42_the_gunner_once_makes_a_slash_a_shot_after_seeing_the_red_die():
    raid = turn_of(GUNNER).roll(SLASH, BLOCK)
    assert raid.asides["swap"].options[0].label.spell() == "Gunner kills Hand\xa01"
    assert raid.then("swap").foes == [0, 2, 4]
    raid.then("stop", "block block", "block block", "stop", "stop", "slash block")
    assert "swap" not in raid.offered
    assert "swap" not in boarding().roll(SLASH, BLOCK).offered
    assert "swap" not in turn_of(GUNNER).then("slash block", "block block").offered


def test_42_against_a_shot_the_swap_is_shot_against_shot():
    raid = turn_of(GUNNER, crew=1).then("slash shot", "swap")
    assert (raid.foes, raid[GUNNER].health) == ([2], 5)


@pytest.mark.parametrize(("health", "healed"), [(1, 6), (6, 8)])
def test_51_52_and_53_the_surgeon_once_heals_five_up_to_the_most_for_a_die_that_is_returned(health, healed):
    raid = boarding()
    raid[CAPTAIN].health = raid[GUNNER].health = health
    raid.then("heal", str(CAPTAIN))
    assert (raid[CAPTAIN].health, raid.world.pool(CAPTAIN), raid[SURGEON].unspent) == (healed, 0, 2)
    assert "heal" not in raid.offered
    assert [raid.win().world.pool(CAPTAIN), raid.world.pool(SURGEON)] == [1, 1]


def test_54_the_surgeon_cannot_heal_himself_nor_the_fallen():
    raid = boarding()
    raid[SURGEON].health, raid[GUNNER].health = 1, 0
    assert "heal" not in raid.offered


def test_55_each_doubloon_gives_everyone_one_of_three_upgrades():
    raid = boarding().win()
    assert raid.offered == ["health", "combat", "Captain"]
    raid.then("health", "combat", "Gunner", "health")
    assert (raid[CAPTAIN].health, raid[CAPTAIN].most_health, raid[MIDSHIPMAN].combat, raid[GUNNER].roles) == (
        9,
        9,
        3,
        {"Gunner": 2},
    )


def test_56_57_and_58_the_caps_are_12_4_and_4():
    raid = boarding()
    raid[CAPTAIN].most_health, raid[MIDSHIPMAN].combat, raid[GUNNER].roles = 12, 4, {"Gunner": 4}
    offers = [raid.win().offered, raid.answer("combat").offered, raid.answer("health").offered]
    assert offers == [["combat", "Captain"], ["health", "Midshipman"], ["health", "combat"]]


@pytest.mark.parametrize(
    ("wounds", "healths"), [("some", [2 + PACK.normal.rest, PACK.normal.rest]), ("all", [8, 7]), ("none", [2, 1])]
)
def test_recovery_after_a_boarding(wounds, healths):
    raid = boarding(wounds=wounds)
    raid[CAPTAIN].health, raid[GUNNER].health = 2, 0
    assert [raid.win()[CAPTAIN].health, raid[GUNNER].health] == healths


@pytest.mark.parametrize(("others", "side"), [(0, "sea"), (1, None)])
def test_a_last_exchange_that_fells_both_wins_only_if_someone_stands(others, side):
    raid = boarding(crew=1)
    for seat in range(4):
        raid[seat].health = others if seat else 1
    raid.world.battle.foes[0].health = 1
    outcome = raid.then("slash slash", "go").view().outcome
    assert (outcome and outcome.side, raid.world.doubloons) == (side, others)


def test_a_ship_card_is_unknown_until_boarded_and_is_the_same_after_a_retreat():
    raid = Raid("K7 Pirate", retreat="yes").then("stay", "board/1")
    assert (len(raid.prompt.pile), raid.view().battle) == (8, None)
    assert raid.answer("5").view().battle.title == "The Lone Wolf"
    assert raid.then("retreat", "go", "go", "water", "board/1").prompt.pile == ("5",)
    assert "retreat" not in boarding().offered


def test_the_best_face_is_never_one_that_fells_the_pirate_if_another_is_safe():
    raid = turn_of(MIDSHIPMAN)
    raid[MIDSHIPMAN].health = raid.world.battle.foes[0].health = 1
    assert [option.id for option in raid.roll(SLASH, BLOCK, SLASH).prompt.options if option.primary] == [BLOCK]


def test_42_the_gunners_shot_is_among_the_faces_to_pick():
    raid = Raid("K7 Pirate").adjust("pirate:2", "Combat dice/1").board().then("stop", "stop", "slash block block")
    assert raid.answer("swap").foes == [0, 2, 4]


def test_a_lone_foe_goes_round_the_crew():
    raid, defenders = boarding(crew=1), []
    for _ in range(4):
        defenders.append(raid.then(*["stop"] * 4).prompt.seat)
        raid.roll(BLOCK, BLOCK)
    assert defenders == [0, 1, 2, 3]


def test_crews_grow_with_doubloons_and_past_ten_they_harden():
    def crew(doubloons):
        raid = Raid("K7 Pirate")
        raid.world.doubloons = doubloons
        return raid.then("board/1", "2").foes

    assert (len(crew(0)), len(crew(7)), max(crew(0)[:-1]), max(crew(7)[:-1])) == (6, 10, 2, 4)
