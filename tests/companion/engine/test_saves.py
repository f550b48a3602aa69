import os
import shutil
import sqlite3
from contextlib import closing
from random import Random

import pytest
from msgspec.structs import replace

from companion.engine import savefile
from companion.engine.inputs import Redo, Undo
from companion.engine.rules import Setup
from companion.engine.savefile import backup_of, read
from companion.engine.shelf import LOOKED_INTO, Shelf
from companion.engine.simulate import bot_reply
from companion.engine.words import Player
from companion.errors import BadFile, Refused
from companion.games import GAMES
from companion.games.skies import GAME
from companion.games.skies.cards import Calm
from companion.games.skies.turn import Fly
from tests.voyage import PACK

SETUP = Setup(tuple(map(Player, range(3))))


@pytest.fixture
def complaints():
    return []


@pytest.fixture
def shelf(home, complaints):
    return Shelf(home, GAMES, complaints.append)


def played(shelf, rounds=3, pack=PACK):
    """A game a few answers into a round, closed."""
    session, random = shelf.start(GAME, SETUP, pack, "seed"), Random(0)
    while session.sight().view.round < rounds:
        session.submit(bot_reply(session, random))
    for _ in range(3):
        session.submit(bot_reply(session, random))
    shelf.put_away(session)
    return session, session.store.path


def test_undo_and_redo_survive_a_restart(shelf):
    session, path = played(shelf)
    again = shelf.open(path)
    again.submit(Undo(agreed=True))
    shelf.put_away(again)
    again = shelf.open(path)
    again.submit(Redo())
    assert again.sight().view == session.sight().view


def test_prompt_numbers_are_not_reused_after_a_restart(shelf):
    session, path = played(shelf)
    assert shelf.open(path).sight().asked[0].number > session.sight().asked[0].number


def test_loading_replays_nothing_and_uses_the_saves_own_pack(shelf, monkeypatch):
    session, path = played(shelf, pack=replace(PACK, events=(Calm(title="Our own", text=""),)))
    monkeypatch.setattr(Fly, "do", lambda *_: 1 / 0)
    assert shelf.open(path).sight().view == session.sight().view
    assert shelf.open(path).sight().view.card.title == "Our own"


def test_every_answer_is_synced_in_both_files(shelf):
    session = shelf.start(GAME, SETUP, PACK)
    session.submit(bot_reply(session, Random(0)))
    for replica in session.store._save, session.store._backup:
        pragmas = [
            replica._database.execute(f"PRAGMA {name}").fetchone()[0] for name in ("journal_mode", "synchronous")
        ]
        assert pragmas == ["persist", 2]


def flipped(data):
    at = data.rindex(b'"events"') + 3
    return data[:at] + bytes([data[at] ^ 1]) + data[at + 1 :]


@pytest.mark.parametrize("damage", [lambda _: b"", lambda d: d[: len(d) // 2], lambda d: b"\xff" * len(d), flipped])
def test_a_damaged_save_is_set_aside_and_its_backup_says_how_far_it_goes(shelf, complaints, damage):
    session, path = played(shelf)
    path.write_bytes(damaged := damage(path.read_bytes()))
    (saved,) = shelf.in_play()
    assert shelf.open(saved.path).journal.entries == session.journal.entries
    (complaint,) = complaints
    assert str(path) in complaint
    assert f"after this is lost: “{session.sight().spell(session.log()[-1].text)}”" in complaint
    assert path.with_name(f"{path.name}.damaged-1").read_bytes() == damaged


def cut_off(shelf, answers):
    """A game as a power cut leaves it in version 0.2.0, with its answers still in the write-ahead logs."""
    live_shelf, random = Shelf(shelf.folder.parent / "live", GAMES, pytest.fail), Random(0)
    session = live_shelf.start(GAME, SETUP, PACK, "seed")
    live_shelf.put_away(session)
    path, session.store = session.store.path, None
    for _ in range(answers):
        session.submit(bot_reply(session, random))
    rows = savefile.encode_rows([session.header, *session.journal.entries])
    with closing(sqlite3.connect(path)) as save, closing(sqlite3.connect(backup_of(path))) as backup:
        for database in save, backup:
            database.execute("PRAGMA journal_mode = WAL")
            for row_count in range(2, len(rows)):
                savefile.insert_rows(database, rows[: row_count + 1], row_count)
        shutil.copytree(path.parent, shelf.folder, ignore=shutil.ignore_patterns("*-shm", "*.txt"))
    return session, shelf.folder / path.name


def test_listing_merges_old_write_ahead_logs_into_their_files(shelf):
    session, path = cut_off(shelf, 30)
    shelf.in_play()
    assert set(shelf.folder.iterdir()) == {path, backup_of(path)}
    assert read(path)[1] == read(backup_of(path))[1] == session.journal.entries


@pytest.mark.parametrize("at", [40, 3000, -100], ids=["first answer", "first page", "last answer"])
def test_a_damaged_log_left_by_a_power_cut_loses_nothing(shelf, at):
    session, path = cut_off(shelf, 30)
    log = savefile.get_sidecar_paths(path)[1]
    data = bytearray(log.read_bytes())
    data[at] ^= 1
    log.write_bytes(data)
    assert shelf.open(path).journal.entries == session.journal.entries
    assert read(path)[1] == session.journal.entries


def test_a_game_that_was_cut_off_is_put_away_with_the_answers_in_its_log(shelf):
    session, path = cut_off(shelf, 30)
    shelf.file_away(path, "abandoned")
    assert [file.name for file in shelf.folder.iterdir()] == ["abandoned"]
    assert read(shelf.folder / "abandoned" / path.name)[1] == session.journal.entries


def test_a_game_that_is_put_away_while_another_program_has_it_open_loses_no_answer(shelf):
    session, random = shelf.start(GAME, SETUP, PACK), Random(0)
    session.submit(bot_reply(session, random))
    shelf.file_away(session.store.path, "abandoned")
    assert read(shelf.folder / "abandoned" / session.store.path.name)[1] == session.journal.entries
    session.submit(bot_reply(session, random))
    assert read(session.store.path)[1] == session.journal.entries


def test_two_programs_on_one_save_cannot_overwrite_each_others_answers(shelf):
    _, path = played(shelf, rounds=1)
    first, second = shelf.open(path), shelf.open(path)
    first.submit(bot_reply(first, Random(0)))
    with pytest.raises(Refused, match="another program"):
        second.submit(Undo(agreed=True))
    assert read(path)[1] == first.journal.entries


def test_a_rescue_that_was_cut_short_is_finished_at_the_next_start(shelf, complaints):
    session, path = played(shelf)
    path.rename(f"{path}.damaged-1")
    assert shelf.open(shelf.in_play()[0].path).journal.entries == session.journal.entries
    assert "backup takes its place" in complaints[0]


@pytest.mark.parametrize("damage", [lambda _: b"", flipped])
def test_a_damaged_backup_is_written_again(shelf, complaints, damage):
    _, path = played(shelf)
    backup_of(path).write_bytes(damage(backup_of(path).read_bytes()))
    session = shelf.open(path)
    session.submit(bot_reply(session, Random(0)))
    shelf.put_away(session)
    assert (read(backup_of(path))[1], complaints) == (session.journal.entries, [])


def test_a_backup_that_only_seems_longer_does_not_condemn_a_sound_save(shelf, complaints):
    session, path = played(shelf)
    with closing(sqlite3.connect(backup_of(path))) as database, database:
        database.execute("UPDATE journal SET place = place + 64 WHERE place = (SELECT max(place) FROM journal)")
    assert (shelf.open(path).journal.entries, complaints) == (session.journal.entries, [])


def test_a_backup_that_cannot_be_written_is_told_and_the_game_goes_on(shelf, complaints):
    _, path = played(shelf)
    backup_of(path).unlink()
    backup_of(path).mkdir()
    session = shelf.open(path)
    session.submit(bot_reply(session, Random(0)))
    shelf.put_away(session)
    assert read(path)[1] == session.journal.entries
    assert "The game is saved, but its backup" in complaints[0]


def test_a_save_that_is_deleted_in_play_is_written_again(shelf):
    session, random = shelf.start(GAME, SETUP, PACK), Random(0)
    session.submit(bot_reply(session, random))
    session.store.path.unlink()
    session.submit(bot_reply(session, random))
    shelf.put_away(session)
    assert read(session.store.path)[1] == session.journal.entries


def test_any_flipped_bit_in_the_files_heading_leaves_a_game_that_can_be_played_on(shelf):
    session, path = played(shelf, rounds=1)
    whole, backup = path.read_bytes(), backup_of(path).read_bytes()
    for at in (*range(16, 72), *range(92, 108)):
        path.write_bytes(whole[:at] + bytes([whole[at] ^ 4]) + whole[at + 1 :])
        backup_of(path).write_bytes(backup)
        again = shelf.open(path)
        assert again.journal.entries == session.journal.entries
        again.submit(bot_reply(again, Random(0)))
        shelf.put_away(again)


def test_an_answer_adds_its_own_rows_and_never_writes_the_whole_game_again(shelf, monkeypatch):
    _, path = played(shelf, rounds=1)
    monkeypatch.setattr(savefile, "write_rows", lambda *_: 1 / 0)
    session, random = shelf.open(path), Random(0)
    while session.sight().view.round < 4:
        session.submit(bot_reply(session, random))
    shelf.put_away(session)
    assert read(backup_of(path))[1] == session.journal.entries


def test_opening_a_long_game_decodes_only_its_latest_moves(shelf):
    session, path = played(shelf, rounds=5)
    entries = shelf.open(path).journal.entries
    assert sum(not isinstance(entry, bytes) for entry in entries._each) < 10 < len(entries) / 4
    assert entries == session.journal.entries


def test_a_long_list_opens_only_the_newest_saves(shelf, monkeypatch):
    session, path = played(shelf, rounds=1)
    older = [shutil.copy(path, path.with_name(f"skies-{number}.save")) for number in range(3 * LOOKED_INTO)]
    for number, copy in enumerate(older):
        os.utime(copy, (0, 1000 - number))
    glance, opened = savefile.read_end_rows, []
    monkeypatch.setattr(savefile, "read_end_rows", lambda path: opened.append(path) or glance(path))
    saves = shelf.in_play()
    assert len(opened) == LOOKED_INTO
    assert [saved.path for saved in saves] == [path, *older]
    assert (saves[-1].game, saves[-1].players) == (GAME, session.sight().players)


def test_no_flipped_bit_gives_a_wrong_game_or_a_traceback(shelf, complaints):
    session, path = played(shelf, rounds=2)
    whole, random = path.read_bytes(), Random(0)
    for trial in range(60):
        data = bytearray(whole)
        data[random.randrange(200 if trial % 3 == 0 else len(data))] ^= 1 << random.randrange(8)
        path.write_bytes(data)
        complaints.clear()
        try:
            again = shelf.open(path)
        except BadFile as error:
            complaints.append(str(error))
        else:
            assert again.journal.entries == session.journal.entries
            shelf.put_away(again)
        assert all(str(path) in complaint for complaint in complaints)


def test_a_save_with_no_backup_is_kept_and_the_others_are_still_listed(shelf, complaints, home):
    _, path = played(shelf)
    (home / "junk.save").write_text("not a save")
    assert [saved.path for saved in shelf.in_play()] == [path]
    assert "junk.save is damaged" in complaints[0]
    assert (home / "junk.save.damaged-1").read_text() == "not a save"


def test_a_missing_save_and_one_from_a_newer_version_are_named_and_left_alone(shelf, home):
    _, path = played(shelf)
    with pytest.raises(BadFile, match=r"gone\.save cannot be opened"):
        shelf.open(home / "gone.save")
    with closing(sqlite3.connect(path)) as database:
        database.execute("PRAGMA user_version = 99")
    with pytest.raises(BadFile, match="newer version"):
        shelf.open(path)
    assert path.exists()


def test_an_answer_that_cannot_be_saved_is_not_shown(shelf):
    session = shelf.open(played(shelf, rounds=1)[1])
    before = session.sight()
    session.store._save._database.execute("PRAGMA max_page_count = 1")
    with pytest.raises(Refused, match="could not be saved, so it was not played: database or disk is full"):
        session.submit(bot_reply(session, Random(0)))
    assert session.sight() == before
    session.store._save._database.execute("PRAGMA max_page_count = 1000")
    session.submit(bot_reply(session, Random(0)))
    assert session.sight() != before


def test_a_finished_game_leaves_the_list_but_is_kept(shelf, home):
    session, random = shelf.start(GAME, SETUP, PACK), Random(0)
    while session.sight().asked:
        session.submit(bot_reply(session, random))
    shelf.put_away(session)
    assert shelf.in_play() == []
    assert shelf.open(home / "finished" / session.store.path.name).sight().view.outcome
