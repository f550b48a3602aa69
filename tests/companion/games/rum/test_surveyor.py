"""In the standard sea, tiles 10, 11, 15, 16, 20 and 21 lie beside the Hideout."""

from random import Random

import pytest

from companion.boards import BACK
from companion.engine.inputs import Undo
from companion.errors import NeedsAgreement
from companion.games.rum.cells import cells
from companion.games.rum.sea import TILES, WIDEST, apart, within
from companion.games.rum.world import DECKS
from tests.tabletop import Tabletop


def voyage(ours=("tiles",), **switches):
    sea = Tabletop("rum", ours=ours, switches=switches)
    sea.play_until(lambda: sea.prompt.key == "act")
    return sea


@pytest.fixture
def sea():
    return voyage(ours=("tiles", "actions"))


def test_a_ship_on_a_lit_tile_sails_and_the_printed_tile_is_named_with_no_tap(sea):
    sea.put("Red", "10")
    assert (sea.view.ships[0].at, sea.prompt.key) == (10, "flip")
    sea.lay({"10": "Cactus Key"})
    assert (sea.view.tiles[10].title, sea.prompt.key, sea.differences) == ("Cactus Key", "act", [])


def test_the_tile_may_be_flipped_before_the_ship_is_moved(sea):
    purse = sea.view.ships[0].doubloons
    sea.lay({"10": "Anchor Rock"}, wait=30)
    assert sea.differences == []
    sea.put("Red", "10", wait=3)
    assert (sea.view.tiles[10].title, sea.view.ships[0].doubloons) == ("Anchor Rock", purse + 1)


def test_a_learnt_tile_is_named_by_its_kind():
    sea = voyage(ours=tuple(DECKS))
    sea.tiles["10"] = "outpost", 0
    sea.put("Red", "10", wait=3)
    assert sea.view.tiles[10].kind == "outpost"


def test_an_unknown_tile_is_asked_for_and_its_name_kept_until_it_is_undone():
    sea = voyage(ours=("tiles", "actions"), tile_set="bought")
    sea.tiles["10"] = "?", 0
    sea.put("Red", "10", wait=30)
    assert sea.prompt.key == "flip"
    sea.answer("outpost")
    assert sea.lookout.named == {"10": ("outpost", 0)}
    sea.submit(Undo(agreed=True))
    assert sea.lookout.named == {}


def test_a_misread_tile_stays_undone(sea):
    sea.tiles["10"] = "cave", 0
    sea.put("Red", "10", wait=3)
    sea.submit(Undo(agreed=True))
    sea.show(wait=30)
    assert sea.view.tiles[10] is None


def test_a_tile_that_the_kiosk_holds_is_not_turned_over_without_a_press():
    sea = voyage(ours=("actions",))
    sea.put("Red", "10", wait=30)
    assert (sea.view.tiles[10], sea.differences) == (None, [])
    sea.lookout.take()
    assert sea.view.tiles[10]


def test_a_reef_waits_for_a_press_when_the_kiosk_holds_the_bag(sea):
    sea.put("Red", "10")
    sea.lay({"10": "Reef"}, wait=30)
    assert (sea.view.tiles[10], sea.view.ships[0].damage) == (None, ())
    sea.lookout.take()
    assert len(sea.view.ships[0].damage) == 1
    sea.put("Red", "0")
    sea.put("Red", "10", wait=30)
    assert (sea.view.ships[0].at, bool(sea.lookout.offer)) == (0, True)


def test_a_tile_that_is_said_to_be_no_reef_is_not_offered_again(sea):
    sea.tiles["10"] = "Reef", 0
    sea.put("Red", "10", wait=5)
    sea.lookout.decline()
    sea.show(wait=30)
    assert (sea.prompt.key, sea.lookout.offer) == ("flip", None)


def test_a_ship_sails_straight_on_over_the_tiles_that_were_flipped_for_it(sea):
    assert "Dolphin Bay" not in [pair.island for pair in sea.view.pairs]
    sea.tiles |= {"10": ("Dolphin Bay", 0), "5": ("Lone Palm", 0)}
    sea.put("Red", "5", wait=6)
    assert (sea.view.ships[0].wake, sea.differences) == ((0, 10, 5), [])
    assert [sea.view.tiles[number].title for number in (10, 5)] == ["Dolphin Bay", "Lone Palm"]


def test_a_ship_does_not_sail_over_a_tile_that_still_lies_face_down(sea):
    sea.tiles["5"] = "Lone Palm", 0
    sea.put("Red", "5", wait=6)
    assert "Red cannot sail to tile 5 from the Hideout." in sea.differences


def test_no_leg_is_sailed_of_a_voyage_that_is_too_long():
    sea = voyage()
    while sea.view.left[0] < 2:
        sea.adjust("allow", "sail")
    sea.tiles |= dict.fromkeys(["10", "5", "1"], ("Open water", 0))
    sea.put("Red", "1", wait=10)
    assert sea.view.ships[0].at == 0
    assert sea.differences


def test_an_undone_leg_is_not_sailed_again(sea):
    sea.tiles |= {"10": ("?", 0), "5": ("?", 0)}
    sea.put("Red", "5", wait=6)
    assert (sea.prompt.key, sea.view.ships[0].at) == ("flip", 10)
    sea.submit(Undo(agreed=True))
    sea.show(wait=30)
    assert sea.view.ships[0].at == 0


def create_ghost_table(tiles):
    """Return a box game with the Ghost, whose tiles are plain but for `tiles`, and unnamed but for the Cave."""
    sea = Tabletop("rum", ours=tuple(DECKS), switches={"ghost": "on", "bounties": "on"})
    for value in ("30", "worth 1", "29", "worth 1", "28"):
        sea.answer(value)
    sea.play_until(lambda: sea.prompt.key == "act")
    sea.lay({cell: "plain" for cell, (tile, _) in sea.tiles.items() if tile == BACK} | tiles)
    return sea


def test_in_the_ghosts_game_a_ship_sails_over_unnamed_tiles_when_its_routes_have_equal_effects():
    sea = create_ghost_table({})
    sea.put("Red", "5", wait=6)
    assert (sea.view.ships[0].wake, sea.differences) == ((0, 10, 5), [])


@pytest.mark.parametrize("face", ["reef", "coin", "outpost", "?"])
def test_the_route_is_asked_for_when_the_possible_routes_differ_in_effect(face):
    sea = create_ghost_table({"10": face})
    sea.put("Red", "5", wait=30)
    assert (sea.view.ships[0].at, sea.differences) == (0, [])
    assert sea.chores == ["Did Red go by tile 10? Tap it.", "Did Red go by tile 11? Tap it."]
    sea.answer("sail/11")
    sea.wait(6)
    assert (sea.view.ships[0].wake, sea.differences, sea.chores) == ((0, 11, 5), [], [])


def test_the_route_is_asked_for_when_two_tiles_were_flipped_and_only_one_was_entered(sea):
    sea.tiles |= {"10": ("Reef", 0), "11": ("Lone Palm", 0), "5": ("Open water", 0)}
    sea.put("Red", "5", wait=30)
    assert (sea.view.ships[0].at, len(sea.chores), sea.differences) == (0, 2, [])


def test_a_treasure_on_a_tile_that_was_flipped_in_passing_is_offered(sea):
    sea.tiles |= {"10": (sea.view.pairs[0].island, 0), "5": ("Open water", 0)}
    sea.put("Red", "5", wait=30)
    assert (sea.view.ships[0].at, sea.prompt.key, sea.differences) == (10, "passing", [])
    sea.answer("take/0")
    sea.wait(6)
    assert (sea.view.ships[0].at, len(sea.view.ships[0].hold), sea.differences) == (5, 1, [])


def test_a_move_onto_a_face_down_tile_needs_agreement_to_undo_even_before_the_tile_is_named(sea):
    sea.tiles["10"] = "Reef", 0
    sea.put("Red", "10", wait=5)
    assert sea.prompt.key == "flip"
    with pytest.raises(NeedsAgreement):
        sea.submit(Undo())


def test_moving_a_ship_again_after_a_flip_is_a_second_sail_and_never_a_change_of_the_first(sea):
    sea.tiles["10"] = "Open water", 0
    sea.put("Red", "10", wait=5)
    sea.tiles["11"] = "Open water", 0
    sea.put("Red", "11", wait=5)
    assert sea.view.ships[0].wake == (0, 10, 11)


def test_a_take_needs_agreement_to_undo_once_the_next_cardboard_pair_is_turned_up():
    sea = voyage(ours=tuple(DECKS))
    for value in ("sail/10", "plain", "take/0", "worth 2"):
        sea.answer(value)
    sea.submit(Undo())
    with pytest.raises(NeedsAgreement):
        sea.submit(Undo())


@pytest.mark.parametrize(("gain", "expected_key"), [("0/0", "act"), ("1/0", "pause")])
def test_the_camera_completes_a_pause_only_if_it_can_see_everything_that_was_asked_for(gain, expected_key):
    sea = create_ghost_table({})
    sea.adjust("ghost", "1")
    sea.tidy()
    for value in ("end", "end", gain, "1", "0"):
        sea.answer(value)
    sea.show(wait=30)
    assert sea.prompt.key == "pause"
    sea.put("Ghost", str(sea.view.ghost.at), wait=5)
    assert sea.prompt.key == expected_key


def test_a_tile_that_is_being_renamed_is_not_given_the_cameras_name_again(sea):
    sea.tiles["10"] = "cave", 0
    sea.put("Red", "10", wait=3)
    sea.adjust("flip", "10")
    sea.put("Yellow", (0.2, 0.2), wait=30)
    assert sea.prompt.key == "flip"


def test_a_ship_that_left_before_its_turn_is_one_tap_from_its_move(sea):
    sea.put("Yellow", "10")
    sea.lookout.dismiss()
    sea.answer("end")
    sea.show(wait=30)
    assert (sea.view.ships[1].at, sea.differences, sea.lookout.could_be_meant) == (0, [], True)


def test_any_shape_of_sea_has_four_corners_to_tap_clockwise():
    for seed in range(100):
        random, shape = Random(seed), {(0, 0)}
        while len(shape) <= TILES:
            shape.add(random.choice([new for new in within(WIDEST) if any(apart(new, old) == 1 for old in shape)]))
        sea = cells(tuple(shape - {(0, 0)}))
        corners = [complex(*sea.centres[cell]) for cell in sea.anchors]
        assert all(
            ((corners[n - 1] - corners[n - 2]).conjugate() * (corners[n] - corners[n - 1])).imag > 3 for n in range(4)
        )


def test_a_ship_beyond_its_reach_and_a_stray_flip_are_caught(sea):
    sea.tiles["1"] = "Reef", 0
    sea.put("Red", "30")
    assert sea.differences == [
        "Tile 1 is a Reef, but should be face down.",
        "Red cannot sail to tile 30 from the Hideout.",
    ]
    sea.lookout.believe_the_board()
    sea.wait(3)
    assert (sea.view.ships[0].at, sea.view.tiles[1].kind, sea.differences) == (30, "reef", [])


def test_a_tile_that_was_named_but_not_flipped_is_asked_for():
    sea = voyage(ours=("tiles", "actions"), tile_set="bought")
    sea.answer("sail/10")
    sea.answer("outpost")
    sea.put("Red", "10")
    assert sea.tiles["10"] == (BACK, 0)
    assert sea.chores == ["Turn tile 10 face up."]


def test_the_ghosts_game_finds_its_cave_and_islands_and_follows_the_ghost():
    sea = Tabletop("rum", ours=("tiles", "actions"), switches={"ghost": "on", "tile_set": "printed"})
    titles = [tile.title for tile in sea.surveyor.pack.tiles for _ in range(tile.copies)]
    sea.lay({str(number): title for number, title in enumerate(titles, 1)}, wait=10)
    assert (sea.view.ghost.at, sea.prompt.key) == (titles.index("Cave") + 1, "captain")
    assert all(titles[pair.at - 1] == pair.island for pair in sea.view.pairs)
    sea.play_until(lambda: sea.prompt.key == "act")
    sea.put("Ghost", "2")
    assert sea.differences == ["The Ghost is at tile 2, but belongs at tile 30."]
    assert sea.lookout.believe_the_board()
    assert sea.view.ghost.at == 2


def test_a_learnt_tile_that_the_ghost_would_hunt_on_from_waits_for_a_press():
    sea = Tabletop("rum", ours=("tiles", "actions"), switches={"ghost": "on", "tile_set": "bought"})
    for value in ("30", "plain", "plain", "0", "1"):
        sea.answer(value)
    sea.adjust("ghost", str(max(sea.view.pairs, key=lambda pair: pair.treasure.value).at))
    for value in ("end", "end", "0/0", "0", "0", "done"):
        sea.answer(value)
    sea.tidy(wait=0)
    sea.lay({str(sea.prompt.text.fields["tile"]): "plain"}, wait=30)
    assert (sea.prompt.key, sea.lookout.offer.press.spell()) == ("flip", "Let it hunt")


def test_an_island_that_the_ghost_would_hunt_on_from_waits_for_a_press():
    sea = Tabletop("rum", ours=("tiles",), switches={"ghost": "on"})
    sea.play_until(lambda: sea.prompt.key == "locate" and sea.view.round and sea.view.active == 2)
    sea.lay({sea.prompt.options[0].id: sea.prompt.text.fields["island"]}, wait=30)
    assert (sea.prompt.key, sea.lookout.offer.press.spell()) == ("locate", "Let it hunt")
