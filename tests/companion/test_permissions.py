"""Everything in the data directory is for its owner only."""

import os
import stat

import pytest
from typer.testing import CliRunner

from companion.files import write_whole
from tests.finished import shelve
from ui.cli.commands import app


@pytest.fixture(autouse=True)
def default_umask():
    previous_umask = os.umask(0o022)
    yield
    os.umask(previous_umask)


def find_public_paths(directory):
    paths = [directory, *directory.rglob("*")]
    return {path.relative_to(directory).as_posix() for path in paths if path.lstat().st_mode & 0o077}


def create_files(directory, *names):
    for name in names:
        (directory / name).parent.mkdir(parents=True, exist_ok=True)
        (directory / name).touch()


def test_new_files_and_exported_saves_are_private(kiosk, home, tmp_path):
    _, path = shelve(kiosk.kiosk.shelf)
    kiosk.play()
    kiosk.kiosk.remember(volume=2)
    write_whole(kiosk.table.session.store.path.with_suffix(".phones"), b"{}")
    write_whole(home / "dice/rum/cannon.dice", b"{}")
    assert find_public_paths(home) == set()
    CliRunner().invoke(app, ["saves", "export", path.stem, str(tmp_path / "game.save")])
    assert stat.S_IMODE((tmp_path / "game.save").stat().st_mode) == 0o600


def test_an_existing_data_directory_is_restricted_at_start(start_kiosk, home):
    create_files(home, "settings.toml", "companion.log", "saves/finished/a.save", "saves/a.phones", "packs/notes.txt")
    start_kiosk()
    assert find_public_paths(home) == set()


def test_in_a_shared_directory_only_the_programs_own_files_are_restricted(start_kiosk, home):
    create_files(home, "letter.txt", "photos/a.jpg", "reports/tax.pdf", "saves/finished/a.save", "preferences.json")
    start_kiosk()
    assert find_public_paths(home) == {".", "letter.txt", "photos", "photos/a.jpg", "reports", "reports/tax.pdf"}


def test_the_target_of_a_symbolic_link_keeps_its_mode(start_kiosk, home, tmp_path):
    create_files(tmp_path, "elsewhere/mine.toml", "home/companion.log")
    (home / "packs").symlink_to(tmp_path / "elsewhere")
    start_kiosk()
    assert find_public_paths(tmp_path / "elsewhere") == {".", "mine.toml"}
