"""A mistake in a file that people edit costs only that value, and is reported until it is corrected."""

import json

import pytest
from typer.testing import CliRunner

from companion.engine.packs import house_pack, read_pack
from companion.games import GAMES
from companion.preferences import read_preferences
from companion.settings import Settings, Wiring, change_settings, read_settings
from hardware.boards import OwnBoard
from ui.cli.commands import app


def write_file(path, text):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text, encoding="utf-8")
    return path


def test_letter_case_is_ignored_in_settings_and_preferences(home):
    text = 'Screen = "Full"\nrotate = "AUTO"\n[Buttons]\nRed = { PIN = 4 }\n[console]\nRed = "Blue"\nblue = "RED"\n'
    path = write_file(home / "settings.toml", text)
    settings = read_settings(home, pytest.fail)
    assert settings == Settings("full", buttons={"red": Wiring(4)}, console={"red": "blue", "blue": "red"})
    change_settings(home, buttons={"red": Wiring(5)})
    assert path.read_text() == text.replace("4", "5")
    write_file(home / "preferences.json", '{"Volume": 2, "camera": "OFF"}')
    preferences = read_preferences(home, pytest.fail)
    assert (preferences.volume, preferences.camera) == (2, "off")


@pytest.mark.parametrize(
    ("game_name", "old", "new"),
    [
        ("skies", 'effect = "calm"', 'effect = "Calm"'),
        ("skies", 'towards = "north"', 'Towards = "NORTH"'),
        ("skies", 'docks = ["north"]', 'docks = ["North"]'),
        ("skies", 'effect = "luck"', 'EFFECT = "Luck"'),
        ("rum", "{ harbour = 2 }", "{ Harbour = 2 }"),
        ("tortuga", "[easy]", "[Easy]"),
    ],
)
def test_letter_case_is_ignored_in_a_packs_keywords(home, game_name, old, new):
    game = GAMES[game_name]
    text = house_pack(game).read_text(encoding="utf-8")
    assert old in text
    assert read_pack(game, write_file(home / "pack.toml", text.replace(old, new))) == read_pack(game)


@pytest.mark.parametrize(
    "line", ['screen = "ful"', "screen = full", "screen = “full”", 'sceen = "full"', "mains_hz = 55"]
)
def test_a_bad_setting_falls_back_alone_and_survives_a_change_to_another(home, line):
    text = f"{line} # check this\nrotate = 180\n[buttons]\nconfirm = {{ pin = 4 }}\n"
    path, warnings = write_file(home / "settings.toml", text), []
    assert read_settings(home, warnings.append) == Settings(rotate=180, buttons={"confirm": Wiring(4)})
    assert change_settings(home, rotate=90).rotate == 90
    assert path.read_text(encoding="utf-8") == text.replace("180", "90")
    read_settings(home, warnings.append)
    assert len(warnings) == 2


@pytest.mark.parametrize(
    ("line", "expected"),
    [
        ("red = { pin = 40, lamp = 9 }", {"red": Wiring(17, 9)}),
        ("red = { pin = 8, lamp = 99 }", {"red": Wiring(8)}),
        ("red = { pin = 8, lamp = 4 }", {"red": Wiring(8)}),
        ("red = { pin = 4 }", {}),
        ("mauve = { pin = 8 }", {}),
    ],
)
def test_a_bad_button_falls_back_alone_and_survives_assigning_another(home, line, expected):
    text = f"[buttons]\nblue = {{ pin = 4 }}\n{line}\ngreen = {{ pin = 7 }}\n"
    path, warnings = write_file(home / "settings.toml", text), []
    settings = read_settings(home, warnings.append)
    assert settings.buttons == {"blue": Wiring(4), "green": Wiring(7), **expected}
    assert f"buttons.{line.split()[0]}" in warnings[0]
    change_settings(home, buttons=settings.buttons_with("green", 6))
    assert path.read_text() == text.replace("7", "6")


def test_an_edit_made_while_the_kiosk_runs_survives_a_change_on_the_screen(kiosk, home):
    path = home / "settings.toml"
    path.write_text(path.read_text().replace("pin = 5,", "pin = 4,"))
    settings = kiosk.kiosk.settings
    assert change_settings(home, settings, buttons=settings.buttons_with("red", 7)).buttons["confirm"].pin == 4
    write_file(home / "preferences.json", '{"north": 2}')
    kiosk.kiosk.remember(muted=True)
    assert read_preferences(home, pytest.fail).north == 2


def test_a_bad_preference_falls_back_alone_and_is_reported_at_each_start(start_kiosk, home):
    written = {"volume": 0, "north": 2, "names": {"0": "Ana", "1": "x" * 40}, "note": "mine"}
    path = write_file(home / "preferences.json", json.dumps(written))
    kiosk = start_kiosk()
    preferences = kiosk.kiosk.preferences
    assert (preferences.volume, preferences.north, preferences.names) == (4, 2, {0: "Ana"})
    assert "in volume: expected a whole number at least 1" in kiosk.words
    kiosk.kiosk.remember(names={0: "Ana", 2: "Ben"})
    assert json.loads(path.read_text()) == written | {"names": written["names"] | {"2": "Ben"}}
    assert "in volume" in start_kiosk().words


@pytest.mark.parametrize("line", ['"volume": loud,', '"muted": False,', "// mine", '"volume": 4'])
def test_preferences_with_a_syntax_error_keep_their_other_values_and_are_not_replaced(start_kiosk, home, line):
    path = write_file(home / "preferences.json", text := f'{{\n{line}\n"north": 2,\n}}')
    kiosk = start_kiosk()
    assert kiosk.kiosk.preferences.north == 2
    kiosk.window.give(lambda: kiosk.kiosk.remember(muted=True))
    assert "not saved until" in kiosk.words
    assert path.read_text() == text


def test_an_inside_out_tray_is_reported_with_its_rule(home):
    write_file(home / "preferences.json", '{"tray": {"left": 0.9, "right": 0.1}, "north": 1}')
    warnings = []
    assert read_preferences(home, warnings.append).north == 1
    assert "in tray: The tray needs 0 <= left < right <= 1" in warnings[0]


def test_a_bad_value_in_a_board_file_falls_back_alone_and_is_kept(home):
    written = {"corners": [[0.1, 0.2]], "ships": "red"}
    path, warnings = write_file(home / "boards/rum.json", json.dumps(written)), []
    board = OwnBoard(home / "boards", "rum", warnings.append)
    assert board.placing.corners == ((0.1, 0.2),)
    assert "in ships" in warnings[0]
    board.place(corners=())
    assert json.loads(path.read_text()) == written | {"corners": []}


def test_unreadable_tiles_stay_until_new_ones_are_saved_and_are_then_kept(home):
    path, warnings = write_file(home / "boards/rum.tiles", "{ half"), []
    board = OwnBoard(home / "boards", "rum", warnings.append)
    assert path.read_text() == "{ half"
    board.save_tiles()
    board.save_tiles()
    assert [file.read_text() for file in path.parent.glob("*.damaged-*")] == ["{ half"]


@pytest.mark.parametrize("name", ["packs/skies.toml", "packs/skies.chosen"])
def test_a_broken_pack_is_reported_at_each_setup(kiosk, home, name):
    path = write_file(home / name, "events = 5")
    kiosk.tap("New game")
    for _ in range(2):
        kiosk.tap("Sky Islands")
        assert "The house pack is in use" in kiosk.words
        kiosk.tap("OK", "Back")
    assert path.read_text() == "events = 5"


def test_doctor_reports_every_bad_file_each_time_and_changes_none(home):
    texts = {
        "settings.toml": "rotate = 45",
        "preferences.json": '{"volume": 0, "camera": "off"}',
        "packs/skies.toml": "events = 5",
        "packs/rum/Mine.toml": "= 5",
        "packs/station.chosen": "a\0b",
        "boards/rum.json": '{"ships": 5}',
        "dice/rum/cannon.dice": "{ half",
        "settings.toml.damaged-1": "rotate = 90",
    }
    for name, text in texts.items():
        write_file(home / name, text)
    for _ in range(2):
        checks = json.loads(CliRunner().invoke(app, ["doctor", "--json", "--camera", "off"]).stdout)["checks"]
        advice = "\n".join(check["advice"] for check in checks if check["status"] in ("warning", "failed"))
        assert [name for name in texts if str(home / name) not in advice] == []
    assert {name: (home / name).read_text() for name in texts} == texts
