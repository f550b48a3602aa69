"""Checks of the files in the data directory that people edit or copy in. None is changed."""

from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path

from companion.engine.packs import OwnPacks
from companion.errors import BadFile
from companion.games import GAMES
from companion.preferences import read_preferences
from companion.settings import FILE, look_at_settings
from hardware.boards import OwnBoard
from hardware.doctor import Check, Status
from hardware.lessons import Lessons


def check_user_files(data_directory: Path) -> Iterator[Check]:
    """Yield the check of the settings, and a warning for each problem in any other file."""
    yield _check_settings(data_directory)
    for name, read_files in (
        ("preferences", read_preferences),
        ("packs", _read_packs),
        ("boards", _read_boards),
        ("dice", _read_dice),
        ("files", _find_renamed_files),
    ):
        warnings: list[str] = []
        read_files(data_directory, warnings.append)
        yield from map(partial(Check, name, Status.WARNING), warnings)


def _check_settings(data_directory: Path) -> Check:
    warnings: list[str] = []
    try:
        look_at_settings(data_directory, warnings.append)
    except BadFile as error:
        return Check("settings", Status.FAILED, f"{error} Mend it, or delete it to get the defaults.")
    if warnings:
        return Check("settings", Status.FAILED, warnings[0])
    return Check("settings", Status.OK, f"{FILE} is in order.")


def _read_packs(data_directory: Path, report_warning: Callable[[str], None]) -> None:
    for game in GAMES.values():
        packs = OwnPacks(game, data_directory)
        for name in filter(None, dict.fromkeys([packs.read_chosen_name(report_warning), *packs.titles])):
            try:
                packs.read(name)
            except BadFile as error:
                report_warning(str(error))


def _read_boards(data_directory: Path, report_warning: Callable[[str], None]) -> None:
    for game_name in GAMES:
        OwnBoard(data_directory / "boards", game_name, report_warning)


def _read_dice(data_directory: Path, report_warning: Callable[[str], None]) -> None:
    for game_name in GAMES:
        Lessons(data_directory / "dice", report_warning).dice_of(game_name)


def _find_renamed_files(data_directory: Path, report_warning: Callable[[str], None]) -> None:
    """Report the edited files that a version up to 0.2.0 renamed."""
    for pattern in "*.toml.damaged-*", "*.json.damaged-*", "packs/*.damaged-*", "boards/*.json.damaged-*":
        for path in sorted(data_directory.glob(pattern)):
            report_warning(f"{path} was renamed by an earlier version. Give it its name back, or delete it.")
