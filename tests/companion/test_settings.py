"""Changing settings.toml from the kiosk."""

import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from companion.errors import BadFile
from companion.settings import BUTTONS, DEFAULTS, Settings, Wiring, change_settings, look_at_settings

STYLES = {
    "default": DEFAULTS.read_text(encoding="utf-8"),
    "no buttons": '# one\nscreen = "full" # two',
    "windows": '\ufeff# Zoë\r\n[buttons]\r\nred = { pin = "4", lamp = 9 } # loose\r\nblue = {pin=7} # new\r\n',
    "tables": "[buttons.red] # one\npin = 4 # two\nlamp = 9 # three\n\n# four\n[buttons.blue]\npin = 7\n",
    "dotted": "[buttons]\nred.pin = 4 # one\nblue.pin = 7\nred.lamp = 9 # two\n",
    "dotted from the top": 'buttons.red.pin = 4 # one\nscreen = "full"\nbuttons.blue = { pin = 7 }\n',
    "inline": "buttons = { red = { pin = 4, lamp = 9 }, blue = { pin = 7 } } # one\n",
    "empty": "[buttons] # none yet",
}


def test_taking_anothers_pin_changes_places_and_taking_a_lamps_pin_drops_that_lamp():
    wired = Settings(buttons={"red": Wiring(4, 9), "blue": Wiring(7)})
    assert wired.buttons_with("blue", 4) == {"red": Wiring(7), "blue": Wiring(4, 9)}
    assert wired.buttons_with("pink", 4) == {"blue": Wiring(7), "pink": Wiring(4, 9)}
    assert wired.buttons_with("blue", 9) == {"red": Wiring(4), "blue": Wiring(9)}
    assert wired.buttons_with("red", 4) == wired.buttons
    assert wired.buttons_with("red", 5)["red"] == Wiring(5, 9)


def test_the_consoles_buttons_change_places_and_back(home):
    home.mkdir()
    now = change_settings(home, console=Settings().console_with("purple", "green"))
    assert now.console == {"green": "purple", "purple": "green"}
    now = change_settings(home, console=now.console_with("red", "purple"))
    assert now.console == {"green": "red", "red": "purple", "purple": "green"}
    assert (now.console_roles["green"], now.console_roles["blue"], now.buttons) == (0, 2, Settings().buttons)
    assert Settings(console=now.console_with("red", "purple")).console_with("purple", "green") == {}


@pytest.mark.parametrize(("line", "told"), [('red = "blue"', "buttons are blue"), ('red = "mauve"', "called 'mauve'")])
def test_a_console_with_two_of_a_button_or_an_unknown_one_keeps_its_other_swaps(home, line, told):
    home.mkdir()
    (home / "settings.toml").write_text(f'[console]\n{line}\ngreen = "pink"\npink = "green"')
    warnings = []
    assert look_at_settings(home, warnings.append).console == {"green": "pink", "pink": "green"}
    assert told in warnings[0]


def test_only_the_value_changes(home):
    home.mkdir()
    (home / "settings.toml").write_text(mine := "# mine\n[buttons]\nred  = { pin = 4,  lamp = 9 }  # loose\n")
    change_settings(home, buttons={"red": Wiring(5, 9)})
    assert (home / "settings.toml").read_text() == mine.replace("4", "5")


@pytest.mark.parametrize("style", STYLES)
@settings(max_examples=25)
@given(st.lists(st.tuples(st.sampled_from(list(BUTTONS)[3:8]), st.sampled_from([4, 7, 9, 10, 17])), max_size=3))
def test_any_assignments_in_any_style_of_file_keep_every_comment(tmp_path_factory, style, assignments):
    path = tmp_path_factory.mktemp("home") / "settings.toml"
    path.write_bytes(STYLES[style].encode())
    before = look_at_settings(path.parent)
    buttons, console = before.buttons, {}
    for name, pin in assignments:
        buttons = Settings(buttons=buttons).buttons_with(name, pin)
        console = Settings(console=console).console_with(name, "red")
        change_settings(path.parent, buttons=buttons, console=console)
    assert change_settings(path.parent, rotate=180) == look_at_settings(path.parent)
    assert look_at_settings(path.parent) == Settings(before.screen, 180, buttons=buttons, console=console)
    after = path.read_bytes().decode()
    assert all(comment in after for comment in re.findall(r"#[^\r\n]*", STYLES[style]))
    assert after.count("\r\n") == (after.count("\n") if style == "windows" else 0)


def test_a_file_that_was_damaged_meanwhile_is_left_as_it_is(home):
    home.mkdir()
    (home / "settings.toml").write_text("[buttons\n")
    with pytest.raises(BadFile, match=r"settings\.toml cannot be used"):
        change_settings(home, rotate=90)
    assert (home / "settings.toml").read_text() == "[buttons\n"
