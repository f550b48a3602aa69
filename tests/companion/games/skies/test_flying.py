"""Flying, docking, whirlpools, currents and Strong Winds, on the standard board:

   0  1  2  3  4
0  .  A  .  .  .      A and C dock north;
1  .  .  .  @  B      B and D north and south.
2  .  .  #  .  .
3  D  @  .  .  .
4  .  .  .  C  .
"""

import pytest

from tests.voyage import RED, YELLOW, Voyage


def at(place, **switches):
    return Voyage(**switches).put(RED, place)


def test_19_and_20_a_turn_is_an_event_then_a_six_sided_die_showing_1_to_4():
    voyage = Voyage()
    assert voyage.prompt.key == "event"
    roll = voyage.event().prompt
    assert len(roll.die.faces) == 6
    assert [face for face in "0123456" if roll.accepts((face,))] == ["1", "2", "3", "4"]


def test_21_moves_are_never_diagonal():
    assert at("3,3").roll(1).lit == {"2,3", "3,2", "3,4", "C:north"}


def test_22_the_edges_wrap_round():
    assert at("4,4").roll(1).lit == {"3,4", "0,4", "4,0"}
    assert "A:north" in at("4,1").roll(1).lit


def test_23_points_may_be_left_unused():
    assert {"1,2", "1,1", "1,0", "0,0"} <= Voyage().roll(4).lit
    assert Voyage().fly(4, "stay").at(RED) == "Depot:north"


def test_the_roll_is_the_limit():
    assert Voyage().give(RED, 5).roll(2).lit == {"1,2", "0,2", "1,1", "3,1", "Depot:north"}


def test_flying_out_and_back_is_not_offered_when_it_equals_staying():
    assert Voyage().roll(2).lit == {"1,2", "0,2", "1,1", "3,1"}


def test_24_and_38_flying_past_an_island_collects_nothing():
    voyage = at("4,0").fly(2, "4,2")
    assert voyage.world.ships[RED].hold is None
    assert voyage.view().piles == (2, 4, 2, 4)


def test_25_26_and_28_docking_needs_no_exact_roll_draws_at_once_and_ends_the_turn():
    voyage = at("2,0").fly(4, "D:north")
    assert [card.value for card in voyage.view(RED).hand] == [5]
    assert voyage.view().piles == (2, 4, 2, 3)
    assert (voyage.prompt.key, voyage.prompt.seat) == ("event", YELLOW)


def test_29_a_dock_must_be_empty():
    assert "C:north" not in at("3,3").put(YELLOW, "C:north").roll(4).lit


def test_30_and_31_a_north_dock_is_entered_from_the_north_and_not_from_the_west():
    assert "C:north" in at("3,3").roll(1).lit
    assert "C:north" not in at("4,2").roll(2).lit
    assert "C:north" in at("4,2").roll(3).lit


def test_32_with_the_north_dock_taken_another_is_used_from_its_own_side():
    assert {"B:north", "B:south"} & at("0,4").put(YELLOW, "B:north").roll(1).lit == set()
    assert "B:south" in at("2,4").put(YELLOW, "B:north").roll(1).lit


def test_33_and_35_cargo_is_face_down_to_all_but_its_owner():
    voyage = at("2,0").fly(1, "D:north")
    assert voyage.view().ships[RED].carries
    assert voyage.view().hand == voyage.view(YELLOW).hand == ()
    assert "Crown" not in repr((voyage.view(), voyage.view(YELLOW), voyage.log))
    assert voyage.view(RED).hand[0].title == "Crown of dawn"


def test_34_a_full_hold_takes_nothing_more():
    voyage = at("2,0").give(RED, hold=1).fly(1, "D:north")
    assert [card.value for card in voyage.view(RED).hand] == [1]
    assert voyage.view().piles[3] == 4
    assert voyage.prompt.seat == YELLOW


def test_15_and_36_docking_at_the_depot_banks_the_cargo_and_ends_the_turn():
    voyage = at("1,2").give(RED, hold=3).fly(4, "Depot:north")
    assert (voyage.view().ships[RED].carries, voyage.view().ships[RED].banked) == (False, 1)
    assert voyage.prompt.seat == YELLOW


def test_an_empty_island_can_be_docked_at():
    voyage = at("3,3").give(YELLOW, bank=(3, 3)).fly(1, "C:north")
    assert (voyage.at(RED), voyage.world.ships[RED].hold) == ("C:north", None)


def test_a_dock_is_left_by_its_own_side_and_islands_are_solid():
    assert at("B:south").roll(1).lit == {"2,4"}
    assert "1,2" not in at("3,2").whirlpools("0,0", "4,4").put(YELLOW, "0,3").roll(2).lit


def test_sky_is_shared():
    assert {"1,2", "0,2"} <= Voyage().put(YELLOW, "1,2").roll(2).lit


def test_staying_docked_draws_nothing_but_out_and_back_does():
    assert at("D:north").fly(2, "stay").world.ships[RED].hold is None
    assert "D:north" not in at("D:north").roll(1).lit
    assert at("D:north").fly(2, "D:north").world.ships[RED].hold is not None


def test_the_switch_against_camping_makes_a_ship_undock_if_it_can():
    offered = {option.id for option in at("A:north", camping="forbidden").roll(2).prompt.options}
    assert "4,1" in offered
    assert not offered & {"stay", "A:north"}
    assert at("A:north", camping="forbidden").current("4,1", "south").fly(2, "stay").at(RED) == "A:north"


def test_39_entering_a_whirlpool_leads_to_the_other_whether_stopping_or_passing():
    assert at("1,2").roll(1).lit & {"1,3", "3,1"} == {"3,1"}
    assert "4,1" in at("0,3").roll(2).lit


def test_40_entering_costs_one_the_transport_none_and_leaving_one():
    assert "2,1" not in at("0,3").roll(1).lit
    assert "2,1" in at("0,3").roll(2).lit
    assert "2,0" not in at("0,3").roll(2).lit


def test_41_a_ship_stays_when_its_whirlpool_moves():
    voyage = at("1,3").event("whirlpool", "1,3", "0,0")
    assert (voyage.at(RED), voyage.world.board.whirlpools) == ("1,3", ((0, 0), (3, 1)))


def test_a_whirlpool_moved_under_a_ship_does_not_transport_it():
    assert at("0,0").event("whirlpool", "1,3", "0,0").fly(1, "stay").at(RED) == "0,0"


def test_stepping_between_neighbouring_whirlpools_leads_back():
    assert at("0,3").whirlpools("0,3", "0,4").roll(1).lit == {"0,2", "1,3"}


@pytest.mark.parametrize(
    ("start", "flow", "beyond"), [("3,4", "west", "3,2"), ("3,2", "east", "3,4"), ("2,3", "south", "C:north")]
)
def test_43_44_and_45_a_current_costs_one_and_carries_a_ship_to_the_next_square(start, flow, beyond):
    assert beyond in at(start).current("3,3", flow).roll(1).lit
    assert "3,3" not in at(start).current("3,3", flow).roll(4).lit


@pytest.mark.parametrize(
    ("start", "flow", "others"),
    [
        ("0,4", "east", {"0,0", "4,4", "B:north"}),
        ("0,2", "west", {"1,2", "4,2"}),
    ],
)
def test_42_a_current_cannot_be_entered_against_an_east_west_flow(start, flow, others):
    assert at(start).current("0,3", flow).roll(1).lit == others


def test_42_nor_against_a_north_south_flow():
    assert at("4,4").current("3,4", "south").roll(1).lit == {"0,4", "4,0"}
    assert at("2,4").current("3,4", "north").roll(1).lit == {"2,3", "2,0", "B:south"}


def test_a_current_entered_from_the_side_sweeps_on():
    assert "3,2" in at("2,3").current("3,3", "west").roll(1).lit


def test_currents_chain_wrap_and_feed_whirlpools_for_nothing():
    assert "4,1" in at("3,4").current("4,4", "east").current("4,0", "east").roll(1).lit
    assert "3,1" in at("0,4").current("0,3", "south").roll(1).lit


def test_a_current_with_a_barred_or_looping_outflow_cannot_be_entered():
    assert at("3,4").put(YELLOW, "C:north").current("3,3", "south").roll(1).lit == {"2,4", "4,4"}
    assert at("3,4").current("4,4", "east").current("4,0", "west").roll(1).lit == {"2,4", "3,3"}


def test_no_current_is_laid_under_a_ship_or_on_another_tile():
    assert not at("0,0").event("Dawn stream").lit & {"0,0", "0,1", "1,3", "2,2"}


def test_strong_winds_blow_the_whole_roll_round_the_edge():
    assert at("4,4").blow("east", 3).at(RED) == "4,2"


def test_52_a_current_overrides_the_wind_and_then_the_wind_resumes():
    assert at("0,3").current("0,4", "north").blow("east", 3).at(RED) == "4,1"


def test_53_a_ship_docked_another_way_undocks_first():
    assert at("Depot:north").blow("west", 3).at(RED) == "1,0"


def test_the_wind_does_not_blow_a_ship_back_into_its_dock():
    assert at("Depot:north").blow("south", 4).at(RED) == "1,2"


def test_the_wind_stops_at_an_island_or_against_a_current():
    assert at("4,0").blow("east", 4).at(RED) == "4,2"
    assert at("4,4").current("4,1", "west").blow("east", 4).at(RED) == "4,0"


def test_the_wind_docks_a_ship_and_goes_on_through_a_whirlpool():
    voyage = at("0,0").blow("south", 4)
    assert (voyage.at(RED), voyage.view().ships[RED].carries) == ("D:north", True)
    assert at("1,2").blow("east", 3).at(RED) == "3,3"


def test_every_lit_place_has_a_route_from_the_ship():
    routes = {option.id: option.route for option in Voyage().roll(4).prompt.options if option.route}
    assert routes.pop("suggested") in routes.values()
    assert routes["A:north"] == ("Depot:north", "1,2", "1,3", "3,1", "4,1", "A:north")
    assert all(route[0] == "Depot:north" and route[-1] == end for end, route in routes.items())
