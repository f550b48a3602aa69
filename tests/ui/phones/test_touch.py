"""Real touch and key events on a page that has the real timings."""

import pytest
from msgspec.structs import replace

from companion.engine.inputs import By, Reply
from companion.engine.prompts import Countdown
from companion.engine.words import Player, say
from companion.games import GAMES
from companion.games.tortuga.mat import HEXES
from tests.companion.test_conformance import after
from tests.handsets import get_scanned_url
from tests.support.bot_play import count_entries, find_seed, get_answers, get_routes, is_asking, play_until
from ui.kiosk.controls import HOLD
from ui.kiosk.guard import GUARD
from ui.phones import pages, pictures
from ui.scenes import scene_for

CORNER = {"x": 4, "y": 4}
LOOK_SECONDS = GUARD + 0.01
WARNING = "This wastes your turn."


@pytest.fixture
def change_options(monkeypatch):
    """Return a function that sets fields of every option that phones offer."""

    def change_options(**fields):
        get_options = pages.get_options
        monkeypatch.setattr(pages, "get_options", lambda prompt: [replace(o, **fields) for o in get_options(prompt)])

    return change_options


def hold_pad(phone):
    phone.press(phone.find("#peek"), LOOK_SECONDS)
    assert phone.is_secret_visible
    phone.wait(1)


def is_event_countdown(sight):
    return isinstance(sight.asked[0].prompt, Countdown) and sight.asked[0].prompt.key.startswith("event")


def go_to_prompt(kiosk, phone, predicate):
    """Play until `predicate` is true, and return the number of journal entries."""
    play_until(kiosk, predicate)
    phone.wait_for_guards()
    return count_entries(kiosk)


def test_a_name_is_typed_with_real_keys(kiosk, open_page, without_guards):
    kiosk.play(2)
    kiosk.tap("Menu", "Use phones")
    phone = open_page(get_scanned_url(kiosk))
    phone.type_text("#name", "Ann Leex")
    for key in ("Backspace", "Enter"):
        phone.run(phone.page.keyboard.press(key))
    assert phone.run(phone.page.input_value("#name")) == "Ann Lee"
    phone.find("#name:focus", there=False)


@pytest.mark.parametrize("event_type", ["touchend", "touchcancel"])
def test_secrets_hide_when_a_touch_ends_without_a_pointer_event(kiosk, sit_down, event_type):
    (phone,) = sit_down(kiosk, "station", 5, ["Ann"])
    drop_pointer_events = """() => {
      const dropEvent = (event) => event.stopImmediatePropagation();
      for (const type of ["pointerup", "pointercancel"]) addEventListener(type, dropEvent, true);
    }"""
    phone.run(phone.page.evaluate(drop_pointer_events))
    phone.peek()
    phone.touch("End" if event_type == "touchend" else "Cancel")
    phone.run(phone.page.wait_for_selector("#secrets", state="hidden", timeout=20_000))
    assert phone.run(phone.page.inner_html("#secrets")) == ""


def test_a_tap_on_the_pad_shows_nothing_and_a_glimpse_is_not_a_look(kiosk, seat_clocked_phone):
    phone = seat_clocked_phone("station", 5)
    entry_count = count_entries(kiosk)
    phone.tap(phone.find("#peek"), 0.25)
    assert (phone.was_secret_shown, count_entries(kiosk)) == (False, entry_count)
    phone.tap(phone.find("#peek"), LOOK_SECONDS)
    assert (phone.was_secret_shown, get_answers(kiosk, entry_count)) == (True, [])
    hold_pad(phone)
    phone.release()
    assert [answer.key for answer in get_answers(kiosk, entry_count)] == ["look"]


@pytest.mark.parametrize("selector", ["#peek", "#secrets [data-pick]"])
def test_a_second_finger_neither_chooses_nor_keeps_secrets_open(kiosk, seat_clocked_phone, selector):
    phone = seat_clocked_phone("rum", 2)
    entry_count = go_to_prompt(kiosk, phone, is_asking("cards"))
    hold_pad(phone)
    point = phone.find(selector)
    point["x"] += 20
    phone.tap(point, finger_id=1)
    assert phone.is_secret_visible
    phone.press(point, finger_id=1)
    phone.release()
    assert not phone.is_secret_visible
    phone.release(finger_id=1)
    assert get_answers(kiosk, entry_count) == []


def test_a_resting_finger_neither_blocks_a_tap_nor_chooses(kiosk, seat_clocked_phone):
    phone = seat_clocked_phone("rum", 2)
    entry_count = go_to_prompt(kiosk, phone, is_asking("captain"))
    first_point, second_point, *_ = phone.locate_all("#choices button")
    expected_id = kiosk.prompt.options[1].id
    phone.tap(first_point, 1.5)
    phone.press(first_point, 0.2, finger_id=1)
    phone.tap(second_point)
    phone.release(finger_id=1)
    assert [answer.values for answer in get_answers(kiosk, entry_count)] == [(expected_id,)]


def test_a_finger_beside_the_pad_or_gripping_its_edge_shows_nothing(seat_clocked_phone):
    phone = seat_clocked_phone("skies", 2)
    box = phone.phone.run(phone.phone.page.locator("#peek").bounding_box())
    left, top, right, bottom = box["x"], box["y"], box["x"] + box["width"], box["y"] + box["height"]
    for x, y in ((right + 8, top + 6), (left + 4, top + 24), (left + 99, bottom - 4), (left + 99, top - 3)):
        phone.tap({"x": x, "y": y}, 2)
        assert not phone.was_secret_shown, (x, y)
    hold_pad(phone)


def test_a_resting_finger_does_not_block_typing(kiosk, open_page):
    kiosk.play(2)
    kiosk.tap("Menu", "Use phones")
    phone = open_page(get_scanned_url(kiosk))
    phone.find("#name")
    phone.touch("Start", CORNER, finger_id=1)
    phone.type_text("#name", "Ann")
    assert phone.run(phone.page.input_value("#name")) == "Ann"


@pytest.mark.parametrize("selector", ["#choices .art", "#choices p"])
def test_the_whole_of_a_captains_card_is_the_target(kiosk, seat_clocked_phone, selector):
    phone = seat_clocked_phone("rum", 2)
    entry_count = go_to_prompt(kiosk, phone, is_asking("captain"))
    expected_id = kiosk.prompt.options[0].id
    phone.tap(phone.locate_all(selector)[0])
    assert [answer.values for answer in get_answers(kiosk, entry_count)] == [(expected_id,)]


@pytest.mark.parametrize("game_name", ["rum", "tortuga"])
def test_only_a_highlighted_cell_of_the_board_answers(kiosk, seat_clocked_phone, game_name):
    phone = seat_clocked_phone(game_name, 2)
    entry_count = go_to_prompt(kiosk, phone, lambda sight: len(get_routes(sight)) > 2)
    sight, scene = kiosk.table.sight, scene_for(GAMES[game_name])
    options = get_routes(sight)
    pictures.board(scene, sight, options, 0)
    frame = phone.phone.run(phone.phone.page.locator(".frame").bounding_box())

    def get_point(cell):
        x, y = (value * frame["width"] / pictures.BOARD.w for value in scene.where(cell).centre)
        return {"x": frame["x"] + x, "y": frame["y"] + y}

    def get_distance(cell):
        return sum(abs(get_point(cell)[axis] - get_point(options[0].route[-1])[axis]) for axis in "xy")

    cells = set(HEXES if game_name == "tortuga" else map(str, range(len(sight.view.tiles))))
    dark_cells = sorted(cells - {option.route[-1] for option in options}, key=get_distance)
    for cell in dark_cells[:8]:
        phone.tap(get_point(cell))
    assert get_answers(kiosk, entry_count) == []
    phone.tap(get_point(options[0].route[-1]))
    assert [answer.values for answer in get_answers(kiosk, entry_count)] == [(options[0].id,)]


@pytest.mark.parametrize(("delay_seconds", "expected_count"), [(0.1, 1), (0.5, 1), (1.0, 1), (1.2, 2)])
def test_a_second_tap_within_a_second_is_ignored(kiosk, seat_clocked_phone, delay_seconds, expected_count):
    phone = seat_clocked_phone("station", 5)
    entry_count = go_to_prompt(kiosk, phone, lambda sight: 0 in sight.asides)
    phone.tap(phone.find("#aside"))
    phone.wait(delay_seconds)
    # The bottom right corner of "Never mind" is just above the first tap.
    box = phone.phone.run(phone.phone.page.locator("#choices .primary").bounding_box())
    phone.tap({"x": phone.find("#aside")["x"], "y": box["y"] + box["height"] - 5})
    assert len(get_answers(kiosk, entry_count)) == expected_count


def test_a_tap_just_after_a_countdown_has_ended_is_ignored(kiosk, seat_clocked_phone):
    phone = seat_clocked_phone("station", 5)

    go_to_prompt(kiosk, phone, is_event_countdown)
    kiosk.wait(kiosk.prompt.seconds + 0.01)
    phone.wait()
    # The page's clock has not moved, so whatever is asked of this seat next comes straight after the countdown.
    play_until(kiosk, lambda sight: pages.Pages(kiosk.table).page(0).choices)
    phone.wait()
    entry_count, point = count_entries(kiosk), phone.find("#choices button:not(.hold)")
    phone.wait(1.5)
    phone.tap(point)
    assert (count_entries(kiosk), phone.locate_all("#confirmation")) == (entry_count, [])
    phone.wait_for_guards()
    phone.tap(point)
    assert get_answers(kiosk, entry_count) or phone.locate_all("#confirmation")


@pytest.mark.parametrize(("delay_seconds", "is_claim"), [(0.2, True), (1.4, True), (1.7, False)])
def test_stepping_forward_just_after_a_countdown_has_ended_is_a_claim(
    kiosk, seat_clocked_phone, delay_seconds, is_claim
):
    def is_followed_by_no_interruption(session):
        if not is_event_countdown(session.sight()):
            return False
        sight = after(session, Reply(session.sight().asked[0].number, by=By.CLOCK)).sight()
        return not sight.asides and sight.reopen and not sight.reopen.secrets

    players = tuple(map(Player, range(5)))
    phone = seat_clocked_phone(
        "station", players, seed=find_seed(GAMES["station"], players, is_followed_by_no_interruption)
    )
    go_to_prompt(kiosk, phone, lambda _: is_followed_by_no_interruption(kiosk.table.session))
    point, claim_prompt = phone.find("#aside"), kiosk.table.sight.asides[0].prompt
    kiosk.wait(kiosk.prompt.seconds + 0.01)
    phone.wait()
    entry_count = count_entries(kiosk)
    kiosk.wait(delay_seconds)
    phone.wait(delay_seconds)
    phone.tap(point)
    assert [answer.is_for(claim_prompt) for answer in get_answers(kiosk, entry_count)] == ([True] if is_claim else [])


@pytest.mark.parametrize("selector", ["#choices button", ".spot"])
def test_an_option_with_a_warning_is_confirmed_first(kiosk, seat_clocked_phone, change_options, selector):
    change_options(warning=say(WARNING), primary=False)
    phone = seat_clocked_phone("rum", 2)
    entry_count = go_to_prompt(kiosk, phone, get_routes)
    for button, expected_count in (("#confirmation .primary", 0), ("#confirmation [data-pick]", 1)):
        phone.tap(phone.find(selector))
        assert WARNING in phone.phone.text("#confirmation")
        phone.wait_for_guards()
        phone.tap(phone.find(button))
        phone.wait_for_guards()
        assert (len(get_answers(kiosk, entry_count)), phone.locate_all("#confirmation")) == (expected_count, [])


def test_a_confirmation_closes_with_its_prompt(kiosk, seat_clocked_phone, change_options):
    change_options(warning=say(WARNING))
    phone = seat_clocked_phone("rum", 2)
    go_to_prompt(kiosk, phone, is_asking("captain"))
    phone.tap(phone.find("#choices button"))
    assert phone.locate_all("#confirmation")
    go_to_prompt(kiosk, phone, is_asking("cards"))
    assert not phone.locate_all("#confirmation")


@pytest.mark.parametrize(
    ("game_name", "player_count", "predicate", "selector"),
    [
        ("rum", 2, is_asking("captain"), "#choices button"),
        ("rum", 2, get_routes, ".spot"),
        ("station", 5, lambda sight: 0 in sight.asides, "#aside"),
    ],
    ids=["button", "board", "interruption"],
)
def test_an_option_that_takes_a_hold_ignores_a_tap(
    kiosk, seat_clocked_phone, change_options, game_name, player_count, predicate, selector
):
    change_options(hold=True)
    phone = seat_clocked_phone(game_name, player_count)
    entry_count = go_to_prompt(kiosk, phone, predicate)
    phone.tap(phone.find(selector))
    phone.wait_for_guards()
    point = phone.find(".hold")
    phone.tap(point, HOLD - 0.1)
    assert get_answers(kiosk, entry_count) == []
    phone.tap(point, HOLD + 0.01)
    assert len(get_answers(kiosk, entry_count)) == 1


@pytest.mark.parametrize("fields", [{"hold": True}, {"warning": say(WARNING)}], ids=["hold", "warning"])
def test_a_secret_option_takes_its_hold_or_its_confirmation(kiosk, seat_clocked_phone, change_options, fields):
    change_options(**fields)
    phone = seat_clocked_phone("rum", 2)
    entry_count = go_to_prompt(kiosk, phone, is_asking("cards"))
    expected_id = kiosk.table.session.sight(0).asked[0].prompt.options[-1].id
    for seconds_on_choice, expected_values in ((0.1, []), (HOLD + 0.01, [(expected_id,)])):
        assert WARNING not in phone.phone.run(phone.phone.page.content())
        hold_pad(phone)
        assert (WARNING in phone.phone.text("#secrets")) == ("warning" in fields and bool(expected_values))
        phone.move(phone.find("#secrets [data-pick]"), seconds_on_choice)
        phone.release()
        assert [answer.values for answer in get_answers(kiosk, entry_count)] == expected_values
