"""Who may give each order in Tortuga's Treasure, which one is primary, and what stays on the screen."""

import pytest

from companion.games.tortuga import GAME
from tests.raid import CAPTAIN, GUNNER, SURGEON, Raid, boarding
from tests.support.positions import get_primary_key, open_position
from ui.phones.pages import Pages


def get_phone_choices(kiosk, seat):
    page = Pages(kiosk.table).page(seat)
    return [*page.choices, *filter(None, [page.aside])]


def find_seats_offered(kiosk, label):
    """Return the seats whose phones have a choice that starts with `label`."""
    seats = range(len(kiosk.table.sight.players))
    return [s for s in seats if any(choice.label.text.startswith(label) for choice in get_phone_choices(kiosk, s))]


def tap_on_phone(kiosk, seat, label):
    choice = next(choice for choice in get_phone_choices(kiosk, seat) if choice.label.text.startswith(label))
    kiosk.submit(Pages(kiosk.table).reply(seat, choice.pick))


@pytest.mark.parametrize("keys", [["Face hull"], ["Face water"], ["Hold fire"]])
def test_the_captain_may_board_after_the_gunner_has_acted(kiosk, keys):
    open_position(kiosk, GAME, Raid("K7 Pirate").answer("stay")).tap(*keys)
    assert (get_primary_key(kiosk), find_seats_offered(kiosk, "Board")) == ("Board ship 1", [CAPTAIN])
    kiosk.tap("Board ship 1", "Board her")
    assert kiosk.table.sight.view.battle


def test_declining_to_board_gives_the_enemy_its_turn(kiosk):
    open_position(kiosk, GAME, Raid("K7 Pirate").answer("stay")).tap("Face water", "Do not board")
    assert kiosk.prompt.key == "enemy"


def test_the_captain_may_board_one_ship_after_another_is_fired_on(kiosk):
    open_position(kiosk, GAME, Raid("K7 Pirate", "K3 Spain").then("stay", "aim/2")).tap("Face sails")
    assert get_primary_key(kiosk) == "Board ship 1"


def test_a_ship_that_the_volley_sinks_is_not_offered_for_boarding(kiosk):
    raid = Raid("K7 Pirate").answer("stay")
    raid.ship(1).hull = 2
    open_position(kiosk, GAME, raid).tap("Face hull")
    assert kiosk.prompt.key == "enemy"


def test_the_order_to_board_is_the_captains_while_the_gunner_aims(kiosk):
    open_position(kiosk, GAME, Raid("K7 Pirate").answer("stay"))
    assert find_seats_offered(kiosk, "Board") == [CAPTAIN]
    tap_on_phone(kiosk, CAPTAIN, "Board")
    assert kiosk.prompt.key == "ship card"


def test_the_gunners_shot_with_her_last_die_is_on_her_phone_alone(kiosk):
    open_position(kiosk, GAME, boarding().then("stop", "stop", "slash block"))
    assert (kiosk.prompt.seat, find_seats_offered(kiosk, "Gunner kills")) == (SURGEON, [GUNNER])
    tap_on_phone(kiosk, GUNNER, "Gunner kills")
    assert kiosk.table.sight.view.battle.foes[0][1] == 0


@pytest.mark.parametrize("stop_count", [0, 1, 3, 4])
def test_lending_and_healing_are_on_their_owners_phones_in_attack_and_defence(kiosk, stop_count):
    raid = boarding().then(*["stop"] * stop_count)
    raid[GUNNER].health = 1
    open_position(kiosk, GAME, raid)
    assert (find_seats_offered(kiosk, "Lend"), find_seats_offered(kiosk, "Heal")) == ([CAPTAIN], [SURGEON])


def test_the_kiosk_has_a_button_for_another_seats_power(kiosk):
    raid = boarding()
    raid[GUNNER].health = 1
    open_position(kiosk, GAME, raid)
    assert "Heal" in kiosk.window.texts
    kiosk.tap(f"aside:{SURGEON}", f"seat:{GUNNER}")
    assert kiosk.table.sight.view.pirates[GUNNER].health == 6


def test_a_seats_button_pressed_twice_does_not_spend_its_power(kiosk):
    open_position(kiosk, GAME, boarding().then("stop", "stop", "slash shot"))
    kiosk.window.give(lambda: kiosk.kiosk.playing.asking.seat_pressed(GUNNER))
    assert kiosk.table.sight.view.battle.used == ()


@pytest.mark.parametrize(("label", "pools"), [("Lend to Yellow", [0, 3]), ("Heal Yellow", [2, 1])])
def test_a_seat_with_two_powers_reaches_either_in_two_taps(kiosk, label, pools):
    raid = boarding(players=2).answer("stop")
    raid[1].health = 1
    open_position(kiosk, GAME, raid)
    assert find_seats_offered(kiosk, "Lend or heal") == [0]
    tap_on_phone(kiosk, 0, "Lend or heal")
    tap_on_phone(kiosk, 0, label)
    assert [pirate.pool for pirate in kiosk.table.sight.view.pirates] == pools


@pytest.mark.parametrize("seed", ["1", "2", "3"])
def test_pressing_the_primary_button_forty_times_reaches_a_boarding(kiosk, seed):
    kiosk.play(4, seed, game=GAME)
    for _ in range(40):
        if key := get_primary_key(kiosk):
            kiosk.tap(key)
    assert any(line.startswith("Boarding:") for line in kiosk.log)
    assert "We heave to." not in kiosk.log


def stage_last_repair():
    raid = Raid("K7 Pirate")
    raid.world.hull = 5
    return raid.answer("board/1")


def stage_hunter():
    raid = Raid("K3 Pirate").answer("stay")
    raid.ship(1).mood = "hunting"
    return raid


@pytest.mark.parametrize(
    ("stage", "key"),
    [(Raid, "Stay here"), (boarding, "Stand back"), (stage_last_repair, "Not now"), (stage_hunter, "Hold fire")],
)
def test_a_pass_that_wastes_something_asks_first(kiosk, stage, key):
    open_position(kiosk, GAME, stage()).tap(key)
    assert kiosk.log == []
    kiosk.tap("Confirm")
    assert kiosk.log


def test_a_new_ship_and_the_enemys_shot_are_shown_until_we_sail(kiosk):
    raid = Raid("K7 Pirate", "K3 Pirate").answer("stay")
    raid.ship(1).hull, raid.ship(2).mood = 2, "hunting"
    open_position(kiosk, GAME, raid.answer("aim/1")).tap("Face hull", "Let them fire")
    shot, sighting = kiosk.log[-3:-1]
    assert sighting.startswith("Put ship 1 on")
    kiosk.tap("Stop short", "Never mind")
    assert (shot in kiosk.words, sighting in kiosk.words) == (True, True)
    kiosk.tap(get_primary_key(kiosk))
    assert sighting not in kiosk.words


def test_a_sinking_is_shown_until_the_chips_have_been_moved(kiosk):
    raid = Raid("K7 Pirate").answer("stay")
    raid.ship(1).hull, raid.world.hull = 2, 5
    open_position(kiosk, GAME, raid).tap("Face hull", "Face saw")
    assert "Ship 1 sinks." in kiosk.words
    kiosk.tap("Go on")
    assert "Ship 1 sinks." not in kiosk.words
