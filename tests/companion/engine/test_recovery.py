"""A game survives the loss of either of its two files, wherever it is kept."""

import os
import shutil
import sqlite3
from contextlib import closing
from random import Random

import pytest

from companion.engine import savefile
from companion.engine.savefile import backup_of
from companion.engine.shelf import Shelf
from companion.engine.simulate import bot_reply
from companion.errors import BadFile, Refused
from companion.games import GAMES
from tests.finished import play_on, shelve
from tests.support.saves import corrupt_row, flip_bit


@pytest.fixture
def warnings():
    return []


@pytest.fixture
def shelf(home, warnings):
    return Shelf(home / "saves", GAMES, warnings.append)


def test_the_save_and_the_backup_are_each_complete_as_soon_as_an_answer_returns(shelf, tmp_path):
    session = shelf.open(shelve(shelf, answers=0)[1])
    for _ in range(20):
        play_on(session, 1)
        for path in session.store.path, backup_of(session.store.path):
            shutil.copyfile(path, tmp_path / "copy.save")
            assert savefile.read(tmp_path / "copy.save")[1] == session.journal.entries
    shelf.put_away(session)
    assert {path.suffix for path in shelf.folder.glob("skies-*")} == {".save", ".backup"}


def test_renaming_the_backup_of_a_killed_kiosk_loses_nothing(shelf, tmp_path):
    session = play_on(shelf.open(shelve(shelf, answers=0)[1]), 30)
    copy = Shelf(shutil.copytree(shelf.folder, tmp_path / "copy"), GAMES, pytest.fail)
    path = copy.folder / session.store.path.name
    for file in copy.folder.glob("*.save*"):
        file.unlink()
    backup_of(path).rename(path)
    assert copy.open(path).journal.entries == session.journal.entries


def test_a_backup_without_its_save_is_listed_and_restored(shelf, warnings):
    session, path = shelve(shelf, answers=20)
    path.unlink()
    assert [saved.path for saved in shelf.in_play()] == [path]
    assert savefile.read(path)[1] == session.journal.entries
    assert "was missing" in warnings[0]


def test_an_answer_that_reached_only_the_backup_before_a_power_cut_is_kept(shelf, warnings):
    _, path = shelve(shelf, answers=5)
    old_data = path.read_bytes()
    shelf.put_away(session := play_on(shelf.open(path), 1))
    path.write_bytes(old_data)
    shelf.put_away(shelf.open(path))
    assert (savefile.read(path)[1], warnings) == (session.journal.entries, [])


def test_a_refused_answer_does_not_stay_in_the_backup(shelf):
    session = play_on(shelf.open(shelve(shelf, answers=0)[1]), 3)
    with closing(sqlite3.connect(session.store.path)) as other_connection:
        other_connection.execute("BEGIN IMMEDIATE")
        with pytest.raises(Refused):
            session.submit(bot_reply(session, Random(0)))
    assert savefile.read(backup_of(session.store.path))[1] == session.journal.entries
    shelf.put_away(play_on(session, 3, seed=1))
    assert savefile.read(backup_of(session.store.path))[1] == session.journal.entries


@pytest.mark.parametrize("answer_count", [20, 20_000], ids=["put away", "finished"])
def test_an_archived_game_is_recovered_from_its_backup(shelf, answer_count):
    session, path = shelve(shelf, answers=answer_count)
    if path.parent == shelf.folder:
        shelf.file_away(path, "abandoned")
        path = shelf.folder / "abandoned" / path.name
    corrupt_row(path, 7)
    assert shelf.open(path).journal.entries == session.journal.entries


@pytest.mark.parametrize("has_backup", [True, False])
def test_a_flipped_bit_in_the_format_number_is_not_taken_for_a_newer_version(shelf, has_backup):
    session, path = shelve(shelf, answers=5)
    for bit_index in range(32):
        flip_bit(path, 60 + bit_index // 8, bit_index % 8)
        if not has_backup:
            backup_of(path).unlink()
        shelf.put_away(reopened := shelf.open(path))
        assert reopened.journal.entries == session.journal.entries
        savefile.write(path, session.header, session.journal.entries)


def test_a_save_and_a_backup_that_are_both_damaged_are_merged(shelf):
    session, path = shelve(shelf, answers=30)
    corrupt_row(path, 25)
    corrupt_row(backup_of(path), 4)
    assert shelf.open(path).journal.entries == session.journal.entries
    assert len(list(shelf.folder.glob("*.damaged-1"))) == 2


def test_a_truncated_save_with_no_backup_opens_as_far_as_it_goes(shelf, warnings):
    session, path = shelve(shelf, answers=30)
    backup_of(path).unlink()
    path.write_bytes(path.read_bytes()[:-8192])
    entries = shelf.open(path).journal.entries
    assert 20 < len(entries) < len(session.journal.entries)
    assert entries == session.journal.entries[: len(entries)]
    assert "anything played after this is lost" in warnings[0]


def test_a_damaged_finished_game_with_no_backup_is_left_as_it_is(shelf):
    _, path = shelve(shelf)
    backup_of(path).unlink()
    corrupt_row(path, 7)
    data = path.read_bytes()
    with pytest.raises(BadFile, match="damaged"):
        shelf.repair_game(path)
    assert path.read_bytes() == data


def test_an_archived_game_with_no_backup_is_given_one(shelf):
    session, path = shelve(shelf)
    backup_of(path).unlink()
    assert list(shelf.back_up_archive()) == [path]
    assert savefile.read(backup_of(path))[1] == session.journal.entries
    assert list(shelf.back_up_archive()) == []


def test_archiving_a_game_replaces_no_file_of_the_same_name(shelf):
    _, path = shelve(shelf, answers=5)
    (shelf.folder / "abandoned").mkdir()
    other_session, other_path = shelve(shelf, seed="other", answers=9)
    other_path = other_path.rename(shelf.folder / "abandoned" / path.name)
    shelf.file_away(path, "abandoned")
    assert savefile.read(other_path)[1] == other_session.journal.entries
    assert len(list(other_path.parent.glob("*.save"))) == 2


def test_the_game_last_opened_is_listed_first_after_the_clock_goes_back(shelf, monkeypatch):
    _, first_path = shelve(shelf, answers=2)
    monkeypatch.setattr(savefile.time, "time", lambda: 1e9)
    _, second_path = shelve(shelf, answers=2)
    os.utime(second_path, (1e9, 1e9))
    assert [saved.path for saved in shelf.in_play()] == [second_path, first_path]
