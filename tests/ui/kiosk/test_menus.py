import pytest
from PyQt6.QtCore import Qt
from PyQt6.QtTest import QTest

from companion.devices import Region
from companion.engine.packs import OwnPacks, house_pack
from companion.games import GAMES
from companion.preferences import read_preferences
from tests.throws import RenderedTray


def test_three_taps_start_a_game_with_the_seats_named_for_their_colours(kiosk):
    kiosk.tap("New game", "Sky Islands", "Start")
    assert [str(player) for player in kiosk.table.sight.players] == ["Red", "Yellow", "Blue", "Green"]


def test_names_seats_and_house_rules_are_remembered(start_kiosk):
    kiosk = start_kiosk()
    kiosk.tap(
        "New game",
        "Sky Islands",
        "Name Blue",
        "Key z",
        "Key o",
        "áöñ",
        "Key ë",
        "Done",
        "Seat Green",
        "Blue earlier",
        "Blue starts",
    )
    kiosk.tap("House rules", "Staying in a dock: Must undock", "Events: Our box", "Back", "Start")
    first = kiosk.table.session.header.setup
    assert ([str(player) for player in first.players], first.first) == (["Red", "Zoë", "Yellow"], 1)
    assert (first.switches, first.ours) == ({"camping": "forbidden"}, ("events",))
    kiosk.window.close()
    again = start_kiosk()
    again.tap("New game", "Sky Islands", "Start")
    assert again.table.session.header.setup == first


def own_pack(home, title, new):
    path, text = OwnPacks(GAMES["skies"], home).path_for(title), house_pack(GAMES["skies"]).read_text(encoding="utf-8")
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text.replace("Calm skies", new), encoding="utf-8")


def test_a_pack_is_offered_only_when_there_is_one_to_choose_and_is_remembered(start_kiosk, home):
    kiosk = start_kiosk()
    kiosk.tap("New game", "Sky Islands")
    assert "Pack" not in kiosk.keys
    own_pack(home, "Stormy night", "Thunder")
    kiosk.tap("Back", "Sky Islands", "Pack", "Pack skies/Stormy night.toml", "Start")
    assert kiosk.table.session.referee.pack.events[0].title == "Thunder"
    kiosk.window.close()
    again = start_kiosk()
    again.tap("New game", "Sky Islands")
    assert "Stormy night" in again.window.texts


def test_a_wrong_pack_says_why_and_is_not_chosen(kiosk, home):
    own_pack(home, "Blank", "")
    kiosk.tap("New game", "Sky Islands", "Pack", "Pack skies/Blank.toml")
    assert "Blank.toml cannot be used: in events, entry 1, title" in kiosk.words
    kiosk.tap("OK", "Start")
    assert kiosk.table.session.referee.pack.events[0].title == "Calm skies"


def test_a_name_can_be_typed_on_a_real_keyboard(kiosk):
    kiosk.tap("New game", "Sky Islands", "Name Red")
    QTest.keyClicks(kiosk.window, "Pip 1x")
    kiosk.key(Qt.Key.Key_Backspace)
    kiosk.key(Qt.Key.Key_Return)
    assert "Pip 1" in kiosk.window.texts


def test_one_player_cannot_start(kiosk):
    kiosk.tap("New game", "Sky Islands", "Seat Red", "Seat Blue", "Seat Green")
    assert "Start" not in kiosk.keys
    assert "Needs 2 players" in kiosk.words


def test_the_editor_moves_islands_docks_and_weather_and_warns_of_a_sealed_dock(kiosk):
    kiosk.tap("New game", "Sky Islands", "Edit", "Add a current", "row 5, column 2")
    assert "A current seals every dock of A." in kiosk.words
    kiosk.tap("row 1, column 2", "row 1, column 1", "East dock", "row 2, column 4", "row 3, column 5", "Done", "Start")
    board = kiosk.table.sight.view.board
    assert (board.port("A").square, board.port("A").docks, board.port("D").square) == (
        (0, 0),
        ("north", "east"),
        (3, 1),
    )
    assert set(board.whirlpools) == {(2, 4), (3, 0)}
    assert [(current.square, current.flow) for current in board.currents] == [((4, 1), "east")]


def test_continue_picks_up_where_the_game_was_left(start_kiosk):
    kiosk = start_kiosk()
    assert "Continue" not in kiosk.keys
    kiosk.play()
    kiosk.tap("Ready")
    before = kiosk.picture()
    kiosk.window.close()
    again = start_kiosk()
    again.tap("Continue")
    assert again.picture() == before


def test_with_several_games_one_is_picked_or_put_away(kiosk, home):
    for players in (2, 3):
        kiosk.play(players)
    kiosk.tap("Menu", "Save and leave", "Continue")
    newest = kiosk.keys[1]
    kiosk.tap(f"Put away {newest}")
    kiosk.hold("Hold to put away")
    assert (home / "saves" / "abandoned" / newest).exists()
    kiosk.tap(next(key for key in kiosk.keys if key.endswith(".save")))
    assert len(kiosk.table.sight.players) == 2


@pytest.mark.parametrize("name", ["settings.toml", "preferences.json", "saves/old.save", "packs/skies.toml"])
def test_the_kiosk_starts_with_any_file_damaged_and_names_it(start_kiosk, home, name):
    (home / name).parent.mkdir(parents=True, exist_ok=True)
    (home / name).write_text("{ half")
    kiosk = start_kiosk()
    told = ""
    for key in ("New game", "Sky Islands", "Start"):
        if "OK" in kiosk.keys:
            told += kiosk.words
            kiosk.tap("OK")
        kiosk.tap(key)
    assert str(home / name) in told
    assert (home / name.replace(".save", ".save.damaged-1")).read_text() == "{ half"
    assert kiosk.prompt


def test_with_nowhere_to_save_the_kiosk_says_so(start_kiosk, home):
    home.write_text("a file where the folder should be")
    kiosk = start_kiosk()
    kiosk.tap("New game", "Sky Islands", "Start")
    assert "cannot be written" in kiosk.words


def test_the_tray_is_marked_on_the_live_picture(kiosk, qtbot, home):
    tray = RenderedTray()
    kiosk.kiosk.devices.watch(lambda: tray, Region())
    kiosk.tap("Settings", "Camera")
    qtbot.waitUntil(lambda: "Tray" in kiosk.keys, timeout=30_000)
    end = kiosk.point("Tray", 0.25, 0.9)
    kiosk.down("Tray", 0.75, 0.2)
    kiosk.up(end)
    marked = read_preferences(home, pytest.fail).tray
    assert (marked.left, marked.top, marked.right, marked.bottom) == pytest.approx((0.25, 0.2, 0.75, 0.9), abs=0.01)
    assert kiosk.kiosk.devices.watcher.region == marked
    kiosk.tap("Camera: No camera")
    qtbot.waitUntil(lambda: "No picture" in kiosk.words)


def test_quitting_takes_a_hold(kiosk):
    kiosk.tap("Settings", "Quit", "Hold to quit")
    assert kiosk.window.isVisible()
    kiosk.hold("Hold to quit")
    assert not kiosk.window.isVisible()


def test_one_tap_seats_a_large_table_and_its_names_are_typed_in_one_run(kiosk):
    kiosk.tap("New game", "The Last Station", "Seat 9 players", "Seat Pink", "Name")
    kiosk.tap("Key a", "Next player", "Next player", "Key b")
    assert "Next player" not in kiosk.keys
    kiosk.tap("Done", "Start")
    assert [str(player) for player in kiosk.table.sight.players[5:]] == ["Purple", "A", "Teal", "B"]


def test_continue_says_which_game_is_waiting(kiosk):
    for told in ("Sky Islands", "One of 2 games"):
        kiosk.play()
        kiosk.tap("Menu", "Save and leave")
        assert told in kiosk.window.texts
