"""Fumbles by real touch events: quick taps, double taps, late taps and resting fingers."""

from copy import copy
from random import Random

import pytest
from PyQt6.QtCore import QPoint, Qt
from PyQt6.QtTest import QTest

from companion.engine.announcer import Speech
from companion.engine.inputs import By, Reply
from companion.engine.prompts import Countdown
from companion.engine.session import Session
from companion.engine.simulate import bot_reply
from companion.games import GAMES
from tests import standoff
from tests.support.touchscreen import Touchscreen
from tests.voyage import CALM_PACK

FINGER, THUMB = 1, 2


@pytest.fixture
def screen(kiosk):
    touchscreen = Touchscreen(kiosk.window)
    yield touchscreen
    touchscreen.cancel()


@pytest.fixture
def tap(kiosk, screen):
    def tap_point(point, seconds=0.08):
        screen.press(FINGER, point)
        kiosk.wait(seconds)
        screen.release(FINGER)

    return tap_point


@pytest.fixture
def sky(kiosk):
    kiosk.play(pack=CALM_PACK)
    kiosk.tap("Ready")
    kiosk.wait(2)
    return kiosk


def get_peeked_hand(kiosk):
    return kiosk.table.peeked and kiosk.table.peeked.view.hand


def get_head(kiosk):
    return kiosk.table.session.journal.now.head


@pytest.mark.parametrize("first_hold_seconds", [0.08, 9])
def test_holding_again_shows_the_same_players_role(kiosk, screen, tap, first_hold_seconds):
    kiosk.play(8, game=GAMES["station"])
    kiosk.tap("Confirm seat")
    pad = kiosk.point("Hold to peek")
    tap(pad, first_hold_seconds)
    kiosk.wait(0.5)
    screen.press(FINGER, pad)
    assert get_peeked_hand(kiosk) == kiosk.table.session.sight(0).view.hand
    screen.release(FINGER)
    assert kiosk.log.count("Red peeked.") == 1


def test_the_next_player_must_say_who_they_are_somewhere_else_on_the_screen(kiosk, tap):
    kiosk.play(8, game=GAMES["station"])
    kiosk.look()
    kiosk.wait(1)
    kiosk.up()
    kiosk.wait()
    boxes = [kiosk.target(key).box for key in ("Hold to peek", "Done")]
    kiosk.tap("Done")
    assert "I am Yellow" in kiosk.words
    assert "Hold to peek" not in kiosk.keys
    confirmation = kiosk.target("Confirm seat").box
    assert all(box.right < confirmation.x for box in boxes)


def test_a_peek_out_of_turn_during_the_deal_stays_on_show_and_skips_nobody(kiosk):
    kiosk.play(8, game=GAMES["station"])
    kiosk.tap("Peek", "seat:5")
    kiosk.down("Hold to peek")
    kiosk.finish_looking()
    assert "Someone peeked as Purple." in kiosk.window.texts
    assert 5 in kiosk.table.awaited


def test_a_screen_that_is_passed_on_without_done_shows_the_next_holder_nothing(kiosk, screen):
    kiosk.play(8, game=GAMES["station"])
    kiosk.look()
    pad = kiosk.finger
    kiosk.wait(3)
    kiosk.up()
    kiosk.wait(2.1)
    kiosk.wait()
    screen.press(FINGER, pad)
    assert not kiosk.table.peeked
    screen.release(FINGER)
    kiosk.look()
    assert get_peeked_hand(kiosk) == kiosk.table.session.sight(0).view.hand


def test_each_visit_to_a_private_screen_is_logged(sky):
    for _ in range(2):
        sky.tap("Peek", "seat:1")
        sky.hold("Hold to peek")
        sky.tap("Done")
    assert sky.log.count("Yellow peeked.") == 2


def test_a_tap_on_the_pad_is_not_a_look(kiosk):
    kiosk.play(8, game=GAMES["station"])
    kiosk.tap("Confirm seat", "Hold to peek")
    assert "Done" not in kiosk.keys
    assert "Keep your finger on the pad" in kiosk.words


def test_a_private_screen_that_is_left_open_closes_and_answers_nothing(kiosk):
    kiosk.play(8, game=GAMES["station"])
    kiosk.look()
    kiosk.up()
    kiosk.wait(20.1)
    assert "I am Red" in kiosk.words
    assert "Hold to peek" not in kiosk.keys


def test_a_finger_that_drifts_off_the_pad_chooses_nothing(start_kiosk):
    kiosk = start_kiosk(games={"standoff": standoff.STANDOFF})
    kiosk.play(game=standoff.STANDOFF, pack=standoff.PACK)
    kiosk.tap("Confirm seat")
    kiosk.down("Hold to peek", 0.5, 0.05)
    drifted = kiosk.finger - QPoint(0, 20)
    assert any(target.prompt and target.box.holds((400, drifted.y())) for target in kiosk.kiosk.controls.targets)
    kiosk.up(drifted)
    assert kiosk.table.awaited == {0, 1}


def test_letting_go_after_the_timeout_chooses_nothing(start_kiosk):
    kiosk = start_kiosk(games={"standoff": standoff.STANDOFF})
    kiosk.play(game=standoff.STANDOFF, pack=standoff.PACK)
    kiosk.look()
    choice = kiosk.point("knife")
    kiosk.wait(31)
    kiosk.up(choice)
    assert kiosk.table.awaited == {0, 1}


def test_a_peek_is_spoken_and_stays_on_the_shared_screen_until_play_moves_on(sky):
    cues, before = [], sky.picture()
    sky.kiosk.devices.speaker = type("Speaker", (), {"play": cues.extend, "has_voice": False})()
    sky.tap("Peek", "seat:1")
    sky.hold("Hold to peek")
    sky.wait(21)
    assert Speech("Yellow is peeking.") in cues
    assert sky.kiosk.top is sky.kiosk.playing
    assert "Someone peeked as Yellow." in sky.window.texts
    seats = [picture.copy(480, 330, 308, 76) for picture in (before, sky.picture())]
    assert seats[0] != seats[1]
    sky.wait()
    sky.tap("Face 4", "Go to A's north dock")
    assert "Someone peeked as Yellow." in sky.window.texts
    sky.tap("Face 2")
    assert "Someone peeked as Yellow." not in sky.window.texts


@pytest.mark.parametrize("gap_seconds", [0.1, 0.4, 1])
def test_a_double_tap_answers_once(sky, tap, gap_seconds):
    point, head = sky.point("Roll for me"), get_head(sky)
    tap(point)
    sky.wait(gap_seconds)
    tap(point)
    assert (get_head(sky), sky.kiosk.top) == (head + 1, sky.kiosk.playing)


def test_a_double_tap_on_leaving_a_game_opens_nothing_at_home(sky, tap):
    sky.tap("Menu")
    point = sky.point("Save and leave")
    tap(point)
    sky.wait(0.4)
    tap(point)
    assert "New game" in sky.keys


def test_a_name_can_be_typed_quickly_with_double_letters(kiosk, tap):
    kiosk.tap("New game", "Sky Islands", "Name Red")
    for letter in "aassa":
        tap(kiosk.point(f"Key {letter}"))
    assert "Aassa" in kiosk.words


def test_a_wrong_face_is_corrected_by_tapping_the_words_that_say_so(sky):
    sky.tap("Face 2", "Fix the latest roll", "Face 4")
    assert sky.table.sight.readings[0].faces == ("4",)


def test_a_quick_tap_elsewhere_is_no_double_tap(sky, tap):
    tap(sky.point("Face 4"))
    sky.wait(0.35)
    tap(sky.point("Go to A's north dock"))
    assert "Yellow, roll to fly" in sky.words


def test_a_double_press_of_confirm_answers_once_and_says_so(sky):
    head = get_head(sky)
    for _ in range(2):
        QTest.keyClick(sky.window, Qt.Key.Key_Return)
        sky.wait(0.5)
    assert (get_head(sky), sky.kiosk.top) == (head + 1, sky.kiosk.playing)


@pytest.mark.parametrize("resting_point", [(3, 240), (500, 462), (780, 20)], ids=["margin", "undo", "menu"])
def test_a_resting_thumb_neither_blocks_a_tap_nor_presses_anything(sky, screen, tap, resting_point):
    screen.press(THUMB, QPoint(*resting_point))
    sky.wait(0.6)
    tap(sky.point("Face 4"))
    screen.release(THUMB)
    assert (sky.prompt.key, sky.kiosk.top) == ("fly", sky.kiosk.playing)
    sky.wait(2)
    screen.press(THUMB, QPoint(*resting_point))
    sky.wait(2)
    screen.release(THUMB)
    assert (sky.prompt.key, sky.kiosk.top) == ("fly", sky.kiosk.playing)


def test_a_secret_stays_with_the_finger_that_holds_it(sky, screen):
    sky.tap("Peek", "seat:0")
    screen.press(FINGER, sky.point("Hold to peek"))
    screen.press(THUMB, QPoint(4, 300))
    assert sky.table.peeked
    screen.release(FINGER)
    assert not sky.table.peeked
    screen.press(FINGER, sky.point("Hold to peek"))
    screen.cancel()
    assert not sky.table.peeked


@pytest.mark.parametrize("mouse_button", [Qt.MouseButton.RightButton, Qt.MouseButton.MiddleButton])
def test_only_the_left_mouse_button_answers(sky, mouse_button):
    QTest.mouseClick(sky.window, mouse_button, pos=sky.point("Face 4"))
    assert "Face 4" in sky.keys


def test_a_tap_in_place_of_a_hold_says_what_to_do(kiosk, tap):
    kiosk.tap("Settings", "Quit")
    tap(kiosk.point("Hold to quit"))
    assert "Press and hold" in kiosk.words
    assert kiosk.window.isVisible()


def play_to_a_window(kiosk, is_suitable):
    """Play The Last Station by bots until a fixed window is open whose end `is_suitable`."""
    for seed in range(20):
        kiosk.play(8, str(seed), game=GAMES["station"])
        session, rng = kiosk.table.session, Random(seed)
        while prompt := kiosk.prompt:
            if isinstance(prompt, Countdown) and not prompt.done and session.sight().asides:
                after = Session(session.game, session.header, copy(session.journal.entries))
                after.submit(Reply(after.sight().asked[0].number, by=By.CLOCK))
                if is_suitable(after.sight()):
                    kiosk.wait(0.5)
                    return
            kiosk.table.submit(bot_reply(session, rng))
    pytest.fail("No game had such a window")


def leads_to_a_pick(sight):
    options = getattr(sight.awaited[0].prompt, "options", ()) if sight.awaited else ()
    return any(option.icon.startswith("seat:") for option in options) and not sight.reopen.secrets


@pytest.mark.parametrize("delay_seconds", [0.2, 1.5])
def test_a_late_tap_on_a_seat_counts_as_its_claim_and_picks_nobody(kiosk, tap, delay_seconds):
    play_to_a_window(kiosk, leads_to_a_pick)
    seat, aside = next(iter(kiosk.table.sight.asides.items()))
    point, window_head = kiosk.point(f"aside:{seat}"), get_head(kiosk)
    kiosk.wait(kiosk.prompt.seconds)
    kiosk.wait(delay_seconds)
    tap(point)
    move = kiosk.table.session.journal.move(get_head(kiosk))
    assert (move.parent, move.answer.key, move.answer.seat) == (window_head, aside.prompt.key, seat)


def test_a_late_tap_on_pause_presses_nothing_that_has_replaced_it(kiosk, tap):
    play_to_a_window(kiosk, lambda sight: any(o.primary for o in getattr(sight.awaited[0].prompt, "options", ())))
    point = kiosk.point("Pause")
    kiosk.wait(kiosk.prompt.seconds)
    head = get_head(kiosk)
    kiosk.wait(1.4)
    tap(point)
    assert get_head(kiosk) == head
    assert "The countdown has ended" in kiosk.words


@pytest.mark.parametrize("ends_game", [False, True])
def test_a_late_claim_after_a_reveal_takes_the_tables_agreement(kiosk, tap, ends_game):
    play_to_a_window(kiosk, lambda sight: bool(sight.view.outcome) == ends_game and sight.reopen.secrets)
    seat = next(iter(kiosk.table.sight.asides))
    point, window_head = kiosk.point(f"aside:{seat}"), get_head(kiosk)
    kiosk.wait(kiosk.prompt.seconds)
    kiosk.wait(1)
    tap(point)
    kiosk.wait(5)
    kiosk.hold("Hold to agree")
    move = kiosk.table.session.journal.move(get_head(kiosk))
    assert (move.parent, move.answer.seat) == (window_head, seat)
