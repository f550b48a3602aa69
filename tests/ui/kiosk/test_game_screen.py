import pytest
from msgspec.structs import replace
from PyQt6.QtCore import QEvent, QPoint, Qt
from PyQt6.QtGui import QKeyEvent
from PyQt6.QtTest import QTest

from companion.buttons import Control, Press
from companion.devices import SeenDie, Throw, Tray
from companion.engine.words import Player
from companion.games.skies.cards import Luck
from companion.games.skies.turn import Fly
from tests import standoff
from tests.voyage import CALM_PACK


@pytest.fixture
def game(kiosk):
    kiosk.play(pack=CALM_PACK)
    kiosk.tap("Ready")
    kiosk.taps = 0
    return kiosk


def throw(kiosk, *pips):
    dice = tuple(SeenDie(str(face), 0, 0, 30, sure=True) for face in pips)
    kiosk.window.give(lambda: (kiosk.kiosk.thrown(Throw(dice)), kiosk.kiosk.see(Tray.READ)))
    kiosk.wait()


def press(kiosk, button, down=True):
    kiosk.window.give(lambda: kiosk.kiosk.press(Press(button, down)))


def test_a_plain_turn_is_one_tap_with_a_camera_and_two_without(game):
    throw(game, 2)
    game.tap("Go to row 1, column 3")
    assert (game.taps, game.prompt.seat, game.prompt.key) == (1, 1, "roll")
    game.tap("Face 1", "Go to row 4, column 3")
    assert (game.taps, game.prompt.key) == (3, "islands")


@pytest.mark.parametrize("north", range(4))
def test_every_lit_place_can_be_tapped_however_the_board_is_turned(game, north):
    game.kiosk.remember(north=north)
    game.tap("Adjust", "Move Red (1)")
    places = [key for key in game.keys if key.startswith("At ")]
    assert len(places) == 20 + 6 + 2
    for place in places:
        game.tap(place, "Adjust", "Move Red (1)")
        assert game.log[-1] == f"Adjusted: Red is at {place[3:]}."


def test_a_misread_die_is_corrected_from_its_picture(game):
    throw(game, 1)
    game.tap("Fix roll 1, die 1", "Face 4")
    assert "Red, fly up to 4" in game.words
    assert "Red rolls 1." not in game.log


def test_the_trays_state_is_always_on_show(game):
    assert "no camera" in game.window.texts
    for tray in (Tray.READY, Tray.ROLLING):
        game.window.give(lambda tray=tray: game.kiosk.see(tray))
        assert tray.value in game.window.texts
    throw(game, 1, 2)
    assert "too many dice" in game.window.texts
    throw(game, 1)
    assert "read" in game.window.texts


def test_an_early_throw_shows_as_not_counted_and_one_tap_adopts_it(game):
    game.tap("Face 1")
    throw(game, 5)
    assert "not counted" in game.words
    game.tap("Stay here", "Confirm", "Use 2")
    assert "Yellow, fly up to 2" in game.words


def test_a_throw_under_a_sheet_moves_nothing(game):
    game.tap("Menu")
    throw(game, 4)
    game.tap("Close")
    assert "Use 4" in game.keys


def test_a_double_tap_does_not_answer_the_next_prompt(game):
    game.tap("Roll for me", wait=False)
    game.tap("Towards treasure")
    assert game.prompt.key == "fly"


def test_mashing_a_button_gets_no_further_than_one_answer(game):
    for _ in range(20):
        press(game, Control.CONFIRM)
        press(game, Control.CONFIRM, down=False)
        game.wait(0.15)
    assert (game.prompt.key, game.prompt.seat) == ("fly", 0)


def test_only_the_seat_whose_turn_it_is_can_confirm_with_its_button(game):
    for key in (Qt.Key.Key_2, Qt.Key.Key_4):
        game.key(key)
    assert game.prompt.key == "roll"
    game.key(Qt.Key.Key_1)
    assert game.prompt.key == "fly"


def test_keys_do_what_the_buttons_do(game):
    for key in (Qt.Key.Key_Tab, Qt.Key.Key_Tab, Qt.Key.Key_Tab, Qt.Key.Key_Left, Qt.Key.Key_Return):
        game.key(key)
    assert game.log[-1] == "Red rolls 2."
    game.key(Qt.Key.Key_U)
    assert game.prompt.key == "roll"


def test_a_key_that_repeats_as_releases_and_presses_stays_held(game):
    def send(kind, time):
        event = QKeyEvent(kind, Qt.Key.Key_P, Qt.KeyboardModifier.NoModifier)
        event.timestamp = lambda: time
        (game.window.keyPressEvent if kind == QEvent.Type.KeyPress else game.window.keyReleaseEvent)(event)

    game.tap("Peek", "seat:0")
    for kind, time in ((QEvent.Type.KeyPress, 1), (QEvent.Type.KeyRelease, 600), (QEvent.Type.KeyPress, 600)):
        send(kind, time)
    QTest.qWait(60)
    assert "Let go to hide" in game.words


def test_undo_first_clears_a_roll_that_is_half_entered(kiosk):
    kiosk.play(pack=replace(CALM_PACK, events=(Luck(title="Luck", text=""),)))
    kiosk.tap("Ready", "Face 4", "Undo", "Face 1", "Face 2")
    assert "Red, fly up to 2" in kiosk.words


def test_with_cardboard_the_table_is_told_to_take_the_treasure_and_can_type_its_worth(kiosk):
    kiosk.play(ours=("events", "treasure"))
    kiosk.tap("Ready", "Nothing", "Face 4", "Go to A's north dock")
    assert "Red takes A's top treasure" in kiosk.words
    kiosk.tap("Adjust", "Treasure", "Move Red's cargo (1)", "Bank it", "Adjust", "Seats", "Retire Yellow (2)")
    kiosk.hold("Hold to retire")
    kiosk.hold("Hold to reveal")
    QTest.keyClicks(kiosk.window, "17")
    kiosk.key(Qt.Key.Key_Return)
    assert "Red wins with 17!" in kiosk.words


def test_undo_past_a_card_takes_a_hold_then_says_what_to_move_and_play_goes_on(game):
    game.tap("Face 2", "Go to row 1, column 3", "Undo", "Hold to agree")
    assert "Does everyone agree?" in game.words
    game.hold("Hold to agree")
    assert "Took back: Red flies to row 1, column 3." in game.words
    assert "Put Red at the Depot's north dock." in game.words
    game.tap("Redo", "Face 1")
    assert "Yellow, fly up to 1" in game.words


def test_a_secret_shows_only_while_held_after_passing_the_screen(game):
    game.tap("Face 4", "Go to A's north dock", "Peek", "seat:0")
    title = game.table.session.sight(0).view.hand[0].title
    assert "For Red only" in game.words
    assert title not in game.words
    game.down("Hold to peek")
    assert {title, "Let go to hide"} <= set(game.window.texts)
    game.up(QPoint(5, 5))
    assert title not in game.words
    assert game.log[-1] == "Red peeked."


@pytest.mark.parametrize("ending", ["release", "time", "lost focus"])
def test_a_peek_by_button_ends(game, ending):
    game.tap("Face 4", "Go to A's north dock")
    game.key(Qt.Key.Key_P)
    game.key(Qt.Key.Key_1)
    QTest.keyPress(game.window, Qt.Key.Key_P)
    assert "In the hold" in game.words
    if ending == "release":
        QTest.keyRelease(game.window, Qt.Key.Key_P)
    elif ending == "time":
        game.wait(8)
    else:
        game.window.give(game.kiosk.let_go)
    assert "In the hold" not in game.words


def test_games_that_differ_only_in_secrets_draw_the_same_shared_screens(kiosk):
    pictures, hands = [], set()
    for seed in "abc":
        kiosk.play(pack=CALM_PACK, seed=seed)
        kiosk.tap("Ready", "Face 4", "Go to A's north dock")
        hands.add(kiosk.table.session.sight(0).view.hand[0].title)
        pictures.append([kiosk.picture()])
        for keys in (["Peek", "seat:0"], ["Close", "Adjust", "Treasure"], ["Close", "Menu", "Log"]):
            kiosk.tap(*keys)
            pictures[-1].append(kiosk.picture())
    assert len(hands) > 1
    assert pictures[0] == pictures[1] == pictures[2]


def test_a_failing_rule_is_announced_and_skipped_under_adjust(game, monkeypatch):
    monkeypatch.setattr(Fly, "do", lambda *_: 1 / 0)
    game.tap("Face 2", "Stay here", "Confirm")
    assert "skip it under Adjust" in game.words
    game.tap("Adjust", "Turn", "Skip this step (5)")
    game.hold("Skip this step")
    assert "Yellow, roll to fly" in game.words


def test_a_seat_is_handed_on_or_retired_with_a_hold(kiosk):
    kiosk.play(players=(Player(3, "Ann"), Player(1), Player(0)), pack=CALM_PACK)
    kiosk.tap("Ready", "Adjust", "Seats", "Hand Ann's seat on (4)", "Key j", "Key o", "Done")
    assert "Jo, roll to fly" in kiosk.words
    kiosk.tap("Adjust", "Seats", "Retire Jo (1)", "Hold to retire")
    assert not kiosk.table.sight.view.out
    kiosk.hold("Hold to retire")
    assert "Yellow, roll to fly" in kiosk.words


def test_a_game_with_no_scene_is_playable_with_secret_picks_and_a_countdown(start_kiosk):
    kiosk = start_kiosk(games={"standoff": standoff.STANDOFF})
    kiosk.play(game=standoff.STANDOFF, pack=standoff.PACK)
    for sign in ("knife", "money"):
        assert sign not in kiosk.words
        kiosk.look()
        kiosk.up(kiosk.point(sign))
        kiosk.wait()
    kiosk.tap("Pause")
    kiosk.wait(60)
    kiosk.tap("Someone else first")
    assert "show" in kiosk.keys
    kiosk.tap("Someone else first", "Someone else first", "Repeat")
    kiosk.wait(5)
    assert "Yellow wins." in kiosk.words


def test_one_tap_rolls_for_the_islands_however_many_throws_that_takes(game):
    game.tap(*["Face 1", "Stay here", "Confirm"] * 2, "Roll for me")
    assert game.prompt.key == "swap"
    game.tap("Done", "Roll for me")
    assert game.prompt.key == "fly"
