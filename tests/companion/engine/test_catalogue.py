"""Listing saves, and carrying them between kiosks."""

import sqlite3
from contextlib import closing
from random import Random

import pytest
from msgspec.structs import replace

from companion.engine import savefile
from companion.engine.catalogue import INDEX, Catalogue, Record, standings
from companion.engine.import_checks import MAX_FILE_MB
from companion.engine.inputs import Peek
from companion.engine.shelf import Shelf
from companion.engine.transfer import export_save, import_save
from companion.engine.words import Player
from companion.errors import BadFile
from companion.games import GAMES
from tests.finished import play_on, shelve


@pytest.fixture
def shelf(home):
    return Shelf(home / "saves", GAMES, pytest.fail)


@pytest.fixture
def other(tmp_path):
    return Shelf(tmp_path / "other", GAMES, pytest.fail)


@pytest.fixture
def exported(shelf, tmp_path):
    export_save(shelve(shelf, answers=12)[1], tmp_path / "game.save", pytest.fail)
    return tmp_path / "game.save"


def records(shelf):
    return Catalogue(shelf).read().records


def run_sql(path, script):
    with closing(sqlite3.connect(path)) as database:
        database.executescript(script)


def test_games_are_listed_with_their_status_and_only_a_finished_one_has_a_result(shelf):
    over, _ = shelve(shelf)
    shelf.file_away(shelve(shelf, answers=5)[1], "abandoned")
    shelve(shelf, answers=5)
    playing, away, finished = records(shelf)
    assert [playing.status, away.status, finished.status] == ["in play", "put away", "finished"]
    assert (playing.result, playing.winners) == ("", ())
    outcome = over.sight().view.outcome
    assert (finished.result, finished.winners) == (over.sight().spell(outcome.text), outcome.winners)


def test_a_game_is_finished_even_if_the_kiosk_was_switched_off_at_its_end(shelf):
    session = shelf.open(shelve(shelf, answers=5)[1])
    assert records(shelf)[0].status == "in play"
    play_on(session).submit(Peek(0))
    assert records(shelf)[0].status == "finished"
    session.store.close()


def test_a_second_listing_opens_no_save_and_a_damaged_index_is_made_again(shelf, monkeypatch):
    shelve(shelf)
    first = records(shelf)
    (shelf.folder / INDEX).write_bytes(b'{"\xff')
    assert records(shelf) == first
    monkeypatch.setattr(savefile, "read_end_rows", pytest.fail)
    assert records(shelf) == first


def test_a_damaged_save_with_no_backup_is_named_and_left_as_it_is(shelf):
    path = shelve(shelf)[1]
    path.write_bytes(b"half a save")
    savefile.backup_of(path).unlink()
    catalogue = Catalogue(shelf).read()
    assert (catalogue.records, catalogue.problems) == ([], [f"The save {path} is damaged."])
    assert path.read_bytes() == b"half a save"


def test_wins_go_by_name_whatever_the_colour_and_by_colour_for_those_with_none():
    games = [
        ((Player(2, "ana"), Player(1)), (0,)),
        ((Player(0, "Ana"), Player(1), Player(2)), (0, 1)),
        ((Player(0, "Ana"), Player(3, "Ben")), ()),
    ]
    found = standings(Record("", "skies", players, 0, "Over", winners, "") for players, winners in games)
    assert found == [(Player(2, "ana"), 2, 3), (Player(1), 1, 2), (Player(3, "Ben"), 0, 1), (Player(2), 0, 1)]


def test_a_game_exported_in_the_middle_of_play_goes_on_the_same_elsewhere(shelf, other, tmp_path):
    session = play_on(shelf.open(shelve(shelf, answers=5)[1]), 15)
    export_save(session.store.path, tmp_path / "game.save", pytest.fail)
    path, new, *_ = import_save(tmp_path / "game.save", other)
    assert new
    assert [saved.path for saved in other.in_play()] == [path]
    assert records(other)[0].played == records(shelf)[0].played
    copy = other.open(path)
    assert play_on(copy).log() == play_on(session).log()
    for each in (session, copy):
        each.store.close()


def test_a_finished_game_is_imported_among_the_finished_once(shelf, other):
    path = shelve(shelf)[1]
    before = path.read_bytes()
    first, again = (import_save(path, other) for _ in range(2))
    assert (first.path.parent.name, first.new) == ("finished", True)
    assert again == (first.path, False, "", False)
    assert path.read_bytes() == before


def test_a_game_that_went_another_way_is_kept_beside_the_one_that_is_being_played(shelf, other, exported):
    elsewhere = play_on(other.open(import_save(exported, other).path), 20, seed=1, careless=True)
    here = play_on(shelf.open(shelf.in_play()[0].path), 20)
    assert not import_save(exported, shelf).new
    path, new, twin, _ = import_save(elsewhere.store.path, shelf)
    assert (new, twin) == (True, here.store.path.stem)
    play_on(here, 3)
    assert savefile.read(here.store.path)[1] == list(here.journal.entries)
    assert savefile.read(path)[1] == list(elsewhere.journal.entries)
    for each in (here, elsewhere):
        each.store.close()


def test_export_overwrites_nothing(shelf, exported):
    exported.write_text("mine")
    with pytest.raises(BadFile, match="already there"):
        export_save(shelf.in_play()[0].path, exported, pytest.fail)
    assert exported.read_text() == "mine"


def rewritten(path, header=None, last=None):
    old, entries = savefile.read(path)
    savefile.write(path, replace(old, **header or {}), [*entries[:-1], last(entries[-1]) if last else entries[-1]])


def grown(path):
    with path.open("ab") as file:
        file.truncate(MAX_FILE_MB * 1_000_000 + 1)


def newer(entry):
    return replace(entry, move=replace(entry.move, snapshot=replace(entry.move.snapshot, version=99)))


@pytest.mark.parametrize(
    ("spoil", "told"),
    [
        (lambda path: path.unlink(), "cannot be read"),
        (lambda path: path.write_bytes(b""), "not a Table Companion save"),
        (lambda path: path.write_text("Dear Ana,"), "not a Table Companion save"),
        (lambda path: run_sql(path, "ALTER TABLE journal RENAME TO songs"), "not a Table Companion save"),
        (lambda path: run_sql(path, "CREATE VIEW more AS SELECT 1"), "not a Table Companion save"),
        (lambda path: path.write_bytes(path.read_bytes()[:-5000]), "damaged"),
        (lambda path: run_sql(path, "DELETE FROM journal WHERE place = 3"), "damaged"),
        (lambda path: rewritten(path, last=lambda e: replace(e, move=replace(e.move, parent=e.head))), "damaged"),
        (lambda path: run_sql(path, "PRAGMA user_version = 99"), "newer version"),
        (lambda path: rewritten(path, {"game": "chess"}), "newer version"),
        (lambda path: rewritten(path, last=newer), "newer version"),
        (lambda path: rewritten(path, {"game": "rum"}), "does not fit"),
        (grown, "larger than 100 MB"),
    ],
)
def test_import_refuses_a_wrong_file_by_name_and_keeps_none_of_it(other, exported, spoil, told):
    spoil(exported)
    with pytest.raises(BadFile, match=f"{exported} .*{told}"):
        import_save(exported, other)
    assert [path for path in other.folder.rglob("*") if path.name != "finished"] == []


@pytest.mark.parametrize(("game", "told"), [("chess", "newer version"), ("rum", "does not fit")])
def test_the_shelf_refuses_what_an_import_would(other, exported, game, told):
    rewritten(exported, {"game": game})
    with pytest.raises(BadFile, match=f"{exported} .*{told}"):
        other.open(exported)


def test_a_flipped_bit_is_refused_or_changes_nothing(exported, tmp_path):
    random, sound, data, refused = Random(0), savefile.read(exported), exported.read_bytes(), 0
    for trial in range(60):
        flipped = bytearray(data)
        flipped[random.randrange(100 if trial < 20 else len(data))] ^= 1 << random.randrange(8)
        exported.write_bytes(flipped)
        try:
            assert savefile.read(import_save(exported, Shelf(tmp_path / str(trial), GAMES, pytest.fail)).path) == sound
        except BadFile:
            refused += 1
    assert refused > 20
