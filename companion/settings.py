"""settings.toml, which is the host's own: the kiosk changes a value there only when asked to."""

import os
import re
from collections.abc import Callable, Mapping
from contextlib import suppress
from importlib.resources import files
from pathlib import Path
from typing import Annotated, Any, Literal

import msgspec
from msgspec import Meta, Struct, field

from companion.buttons import Button, Control
from companion.documents import (
    UNPARSED_LINE_PREFIX,
    apply_changes,
    describe_problems,
    mask_invalid_toml,
    parse_toml_leniently,
    write_document,
)
from companion.engine.words import COLOURS
from companion.errors import BadFile
from companion.files import read_toml, reading, write_whole
from companion.lenient import convert_table, drop_invalid_values, match_keys, match_keyword

type Pin = Annotated[int, Meta(ge=0, le=27)]

BUTTONS: dict[str, Button] = {
    **{control.value: control for control in Control},
    **{colour.lower(): number for number, colour in enumerate(COLOURS)},
}
FILE = "settings.toml"
DESCRIPTION = "settings file"
DEFAULTS = files("seeds") / "settings.toml"


class Wiring(Struct, frozen=True, forbid_unknown_fields=True, omit_defaults=True):
    """The GPIO numbers of one button and of its lamp."""

    pin: Pin
    lamp: Pin | None = None


class Settings(Struct, frozen=True, forbid_unknown_fields=True):
    """`console` says what a console's button does, by the name that it is wired as, where the two differ."""

    screen: Literal["auto", "full", "window"] = "auto"
    rotate: Literal["auto", 0, 90, 180, 270, "0", "90", "180", "270"] = "auto"
    mains_hz: Literal["auto", 50, 60, "50", "60"] = "auto"
    buttons: dict[str, Wiring] = field(default_factory=lambda: read_toml(DEFAULTS, Settings, DESCRIPTION).buttons)
    console: dict[str, str] = {}

    def __post_init__(self) -> None:
        for name in {*self.buttons, *self.console, *self.console.values()} - BUTTONS.keys():
            raise ValueError(f"There is no button called {name!r}; the buttons are {', '.join(BUTTONS)}")
        pins = [pin for wiring in self.buttons.values() for pin in (wiring.pin, wiring.lamp) if pin is not None]
        for pin in pins:
            if pins.count(pin) > 1:
                raise ValueError(f"GPIO {pin} is used twice")
        roles = list(self.console_roles.values())
        for name, button in BUTTONS.items():
            if roles.count(button) > 1:
                raise ValueError(f"Two of the console's buttons are {name}; they can only change places")

    @property
    def wiring(self) -> dict[Button, Wiring]:
        return {BUTTONS[name]: wiring for name, wiring in self.buttons.items()}

    @property
    def console_roles(self) -> dict[str, Button]:
        """What each of the console's buttons does, by the name that it is wired as."""
        return {name: BUTTONS[self.console.get(name, name)] for name in BUTTONS}

    def console_with(self, name: str, other: str) -> dict[str, str]:
        """The console once the buttons that now do these two things have changed places."""
        roles = {wired: self.console.get(wired, wired) for wired in BUTTONS}
        changed = {wired: {name: other, other: name}.get(role, role) for wired, role in roles.items()}
        return {wired: role for wired, role in changed.items() if wired != role}

    def buttons_with(self, name: str, pin: int) -> dict[str, Wiring]:
        """The buttons once `name` is on `pin`. If that was another's pin, the two change places, lamps and all."""
        old = self.buttons.get(name)
        holder = next((other for other, wiring in self.buttons.items() if wiring.pin == pin), None)
        if holder:
            changed = {holder: old, name: self.buttons[holder]}
        else:
            changed = {name: Wiring(pin, old.lamp if old else None)}
        return {
            each: Wiring(wiring.pin) if wiring.lamp == pin else wiring
            for each, wiring in (self.buttons | changed).items()
            if wiring
        }


def read_settings(data_directory: Path, report_warning: Callable[[str], None]) -> Settings:
    """Return the valid settings with defaults for the rest. If there is no file, write the default one."""
    if not os.path.lexists(data_directory / FILE):
        with suppress(OSError):
            write_whole(data_directory / FILE, DEFAULTS.read_bytes())
    try:
        return look_at_settings(data_directory, report_warning)
    except BadFile as error:
        report_warning(f"{error} The defaults are in use until it is corrected or deleted.")
        return Settings()


def look_at_settings(data_directory: Path, report_warning: Callable[[str], None] = lambda warning: None) -> Settings:
    """Return the valid settings with defaults for the rest, and write nothing. An unreadable file raises BadFile."""
    path = data_directory / FILE
    if not os.path.lexists(path):
        return Settings()
    problems: list[str] = []
    with reading(path, DESCRIPTION) as text:
        settings = _parse_settings(text, problems)
    if problems:
        report_warning(describe_problems(path, DESCRIPTION, problems))
    return settings


def _parse_settings(text: str, problems: list[str]) -> Settings:
    written = match_keys(parse_toml_leniently(text, problems), Settings.__struct_fields__)
    for section in "buttons", "console":
        if isinstance(written.get(section), dict):
            written[section] = match_keys(written[section], BUTTONS)
    default_buttons = msgspec.to_builtins(Settings().buttons)
    table = drop_invalid_values(written, Settings, problems, {"buttons": default_buttons})
    if "buttons" in table:
        # An entry that fell back on a default must not take a pin from one that is as written.
        names = sorted(table["buttons"], key=lambda name: table["buttons"][name] != written["buttons"][name])
        valid_buttons = _drop_conflicting_buttons({name: table["buttons"][name] for name in names}, problems)
        table["buttons"] = {name: valid_buttons[name] for name in table["buttons"] if name in valid_buttons}
    table["console"] = _drop_conflicting_swaps(table.get("console", {}), problems)
    return convert_table(table, Settings)


def _find_conflict(buttons: Mapping[str, Any], console: Mapping[str, str]) -> str | None:
    try:
        convert_table({"buttons": buttons, "console": console}, Settings)
    except msgspec.ValidationError as error:
        return str(error)
    return None


def _drop_conflicting_buttons(buttons: Mapping[str, Any], problems: list[str]) -> dict[str, Any]:
    """Return `buttons` without unknown names and repeated GPIO numbers. A button has priority over a lamp."""
    valid_buttons: dict[str, Any] = {}
    for name, wiring in buttons.items():
        if conflict := _find_conflict(valid_buttons | {name: {"pin": wiring["pin"]}}, {}):
            problems.append(f"in buttons.{name}: {conflict}")
        else:
            valid_buttons[name] = {"pin": wiring["pin"]}
    for name in valid_buttons:
        if conflict := _find_conflict(valid_buttons | {name: buttons[name]}, {}):
            problems.append(f"in buttons.{name}.lamp: {conflict}")
        else:
            valid_buttons[name] = buttons[name]
    return valid_buttons


def _drop_conflicting_swaps(console: Mapping[str, str], problems: list[str]) -> dict[str, str]:
    """Return the entries of `console` that form complete cycles of known buttons."""
    swaps = {name: match_keyword(role, BUTTONS) for name, role in console.items()}
    if conflict := _find_conflict({}, swaps):
        problems.append(f"in console: {conflict}")
        for _ in BUTTONS:
            roles = set(swaps.values()) & BUTTONS.keys()
            swaps = {name: role for name, role in swaps.items() if name in roles and role in swaps}
    return {} if _find_conflict({}, swaps) else swaps


def change_settings(data_directory: Path, previous: Settings | None = None, **changes: Any) -> Settings:
    """Write `changes` to the file, keeping its layout, its comments and its other values, valid or not.

    Of a table, only the entries that differ from `previous` are written, so an edit made since that was read stays.
    """
    import tomlkit

    path = data_directory / FILE
    with reading(path if os.path.lexists(path) else DEFAULTS, DESCRIPTION) as old_text:
        document = tomlkit.parse(mask_invalid_toml(old_text.replace("\r\n", "\n"), []))
        previous = previous or _parse_settings(old_text, [])
        previous_tables = {name: getattr(previous, name) for name in changes.keys() & {"buttons", "console"}}
        apply_changes(document, msgspec.to_builtins(previous_tables), msgspec.to_builtins(changes), _create_toml_value)
        new_text = document.as_string().replace(UNPARSED_LINE_PREFIX, "")
        # A comment outlives the line that it stood on.
        lost_comments = [comment for comment in re.findall(r"#[^\r\n]*", old_text) if comment not in new_text]
        new_text = "\n".join([new_text.removesuffix("\n"), *lost_comments, ""])
        settings = _parse_settings(new_text, [])
    write_document(path, new_text.replace("\n", "\r\n") if "\r\n" in old_text else new_text, DESCRIPTION)
    return settings


def _create_toml_value(value: Any, is_nested: bool) -> Any:
    """Return a mapping as a TOML table, which is inline if `is_nested`, and any other `value` unchanged."""
    import tomlkit

    if not isinstance(value, Mapping):
        return value
    table = tomlkit.inline_table() if is_nested else tomlkit.table()
    table.update({key: _create_toml_value(item, is_nested=True) for key, item in value.items()})
    return table
