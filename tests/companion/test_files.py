"""Settings and preferences, as people really save and break them."""

import pytest

from companion.buttons import Control
from companion.devices import Region
from companion.preferences import Preferences, read_preferences
from companion.settings import Wiring, read_settings


def written(path, data):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(data.encode() if isinstance(data, str) else data)
    return path


def test_the_first_start_leaves_a_settings_file_with_eight_buttons_and_lamps(home):
    settings = read_settings(home, pytest.fail)
    assert set(settings.wiring) == {*Control, 0, 1, 2, 3}
    assert all(wiring.lamp for wiring in settings.wiring.values())
    assert (home / "settings.toml").exists()


def test_settings_saved_on_windows_read_the_same_and_are_not_rewritten(home):
    path = written(home / "settings.toml", data := b'\xef\xbb\xbf# mine\r\n[buttons]\r\nblue = { pin = "4" }\r\n')
    assert read_settings(home, pytest.fail).wiring == {2: Wiring(4)}
    assert path.read_bytes() == data


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        ("screen = ", "Invalid value"),
        ("screen = “full”", "line 1, column 10) in 'screen = “full”', which has a left double quotation mark"),
        ('screen =\u00a0"full"', "no-break space"),
        ('sceen = "full"', "sceen"),
        ("[buttons]\nred = { pin = 40 }", "at most 27"),
        ("[buttons]\nred = { pin = 4, lamp = 4 }", "GPIO 4 is used twice"),
        ("[buttons]\nmauve = { pin = 4 }", "no button called 'mauve'"),
        (b"\xff\xfe\x00", "not UTF-8"),
        pytest.param("#" * 2_000_000, "larger than 1 MB", id="huge"),
        pytest.param("a = " + "[" * 5000, "cannot be used", id="deep"),
    ],
)
def test_damaged_settings_are_named_and_left_in_place(home, data, cause):
    before, complaints = written(home / "settings.toml", data).read_bytes(), []
    assert read_settings(home, complaints.append).screen == "auto"
    assert "settings.toml" in complaints[0]
    assert cause in complaints[0]
    assert {path.name: path.read_bytes() for path in home.iterdir()} == {"settings.toml": before}


def test_preferences_come_back_and_damaged_ones_are_left_in_place(home):
    preferences, complaints = Preferences(tray=Region(0.1, 0.2, 0.5, 0.9), names={2: "Zoë"}), []
    preferences.save(home)
    assert read_preferences(home, pytest.fail) == preferences
    path = written(home / "preferences.json", '{"north": 1')
    assert read_preferences(home, complaints.append) == Preferences()
    assert "preferences.json cannot be used" in complaints[0]
    assert path.read_text() == '{"north": 1'
