"""Packs as people really save, break and choose them."""

import pytest
from msgspec.structs import replace

from companion.engine.packs import HOUSE, OwnPacks, house_pack, read_pack, table_pack
from companion.engine.playtest import fault_in_play, tables
from companion.errors import BadFile
from companion.games import GAMES
from tests.standoff import STANDOFF

SKIES = GAMES["skies"]


def edited(path, game="skies", old="", new="", encoding="utf-8"):
    text = house_pack(GAMES[game]).read_text(encoding="utf-8")
    assert old in text
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes((text.replace(old, new) if old else text).encode(encoding))
    return path


@pytest.mark.parametrize("game", GAMES)
def test_a_pack_saved_on_windows_is_the_same_pack(home, game):
    assert read_pack(GAMES[game], edited(home / "pack.toml", game, "\n", "\r\n", "utf-8-sig")) == read_pack(GAMES[game])


@pytest.mark.parametrize(
    ("game", "old", "new", "told"),
    [
        ("skies", '"luck"', '"lock"', r"events, entry 16 \(“.+”\), effect: there is no 'lock'; perhaps `luck` is"),
        ("skies", '"luck"', '"zzz"', "there is no 'zzz'; the choices are calm, wind, "),
        ("skies", "value = 5", "value = -5", r"treasures, entry 12 \(“Crown of dawn”\), value: .* number at least 0"),
        ("skies", "square = [0, 1]", "square = [1, 1]", "row and column"),
        ("skies", "[[1, 3], [3, 1]]", "[[1, 3], [2, 2]]", "Two pieces"),
        ("skies", 'towards = "north"', 'toward = "north"', "there is no field `toward`; perhaps `towards` is meant"),
        ("skies", 'towards = "north"', 'towards = "up"', "towards: .* the choices are north, east, south, west"),
        ("skies", 'docks = ["north"]', 'docks = ["nroth"]', r"islands, entry 1 \(“A”\), docks, entry 1: .* `north`"),
        ("rum", "{ harbour = 2 }", "{ harbor = 2 }", r"captains, entry 1 \(“Tern Quickwing”\), traits: .* `harbour`"),
        ("rum", "{ harbour = 2 }", "{ harbour = 9 }", r"Quickwing”\), traits: expected a whole number at most 3"),
        ("station", "allies = 3, normal = 1, special = 1", "allies = 3, normal = 1, special = 2", "parties, entry 1 "),
        ("tortuga", "hull = 12", "", "in easy: it needs a field `hull`"),
        ("tortuga", "[2.0, 3.5, 5.5]", "[2.0, nan, 5.5]", "in easy, hands, entry 2: expected a number"),
        ("tortuga", "hand_health = 2", "hand_health = two", r"line 3, column 15\) in 'hand_health = two'"),
    ],
)
def test_a_wrong_pack_is_named_with_the_entry_and_the_cause(home, game, old, new, told):
    with pytest.raises(BadFile, match=f"mine.toml.*{told}"):
        read_pack(GAMES[game], edited(home / "mine.toml", game, old, new))


def test_a_pack_in_an_old_windows_encoding_is_refused_with_the_cure(home):
    with pytest.raises(BadFile, match="save it as UTF-8"):
        read_pack(SKIES, edited(home / "mine.toml", "skies", "Calm skies", "Café", "cp1252"))


def test_the_pack_with_the_games_name_is_used_unless_it_is_damaged(home):
    path, complaints = edited(home / "packs" / "skies.toml", "skies", "Calm skies", "Zzz {who}"), []
    assert table_pack(SKIES, home, pytest.fail).events[0].title == "Zzz {who}"
    path.write_text("")
    assert table_pack(SKIES, home, complaints.append) == read_pack(SKIES)
    assert "skies.toml cannot be used" in complaints[0]
    assert path.read_text() == ""


def test_a_choice_is_remembered_and_outranks_the_pack_with_the_games_name(home):
    edited(home / "packs" / "skies.toml", "skies", "Calm skies", "Usual")
    edited(home / "packs" / "skies" / "Stormy night.toml", "skies", "Calm skies", "Stormy")
    packs = OwnPacks(SKIES, home)
    assert list(packs.titles.values()) == ["House pack", "skies.toml", "Stormy night"]
    for name, first_card in zip(packs.titles, ["Calm skies", "Usual", "Stormy"], strict=True):
        packs.choose(name)
        assert table_pack(SKIES, home, pytest.fail).events[0].title == first_card


def test_going_back_to_the_house_pack_leaves_room_for_one_with_the_games_name(home):
    packs = OwnPacks(SKIES, home)
    edited(packs.path_for("Mine"))
    packs.choose("skies/Mine.toml")
    packs.choose(HOUSE)
    edited(home / "packs" / "skies.toml", "skies", "Calm skies", "Later")
    assert table_pack(SKIES, home, pytest.fail).events[0].title == "Later"


def test_a_chosen_pack_that_goes_wrong_stays_where_it_is_and_is_used_again_once_mended(home):
    packs, complaints = OwnPacks(SKIES, home), []
    edited(packs.path_for("Mine"), "skies", "value = 5", "value = five")
    packs.choose("skies/Mine.toml")
    assert packs.chosen(complaints.append) == (HOUSE, read_pack(SKIES))
    assert "Mine.toml" in complaints[0]
    assert "five" in packs.path_for("Mine").read_text(encoding="utf-8")
    edited(packs.path_for("Mine"))
    assert packs.chosen(pytest.fail)[0] == "skies/Mine.toml"


@pytest.mark.parametrize("damage", [b"\xff\xfe", b"sk\0ies", b"skies/gone.toml"])
def test_a_damaged_choice_falls_back_on_the_house_pack(home, damage):
    complaints = []
    edited(home / "packs" / "skies.chosen").write_bytes(damage)
    assert table_pack(SKIES, home, complaints.append) == read_pack(SKIES)
    assert len(complaints) == 1


def test_bots_try_every_expansion_and_the_smallest_and_largest_table():
    tried = [(len(setup.players), setup.switches.get("ghost")) for setup in tables(GAMES["rum"])]
    assert {(2, None), (2, "on"), (5, None), (5, "on")} <= set(tried)


def test_bots_find_a_pack_that_runs_out_of_cards():
    largest = list(tables(STANDOFF))[-1]
    assert fault_in_play(STANDOFF, ["spy", "cook", "cook", "cook"], largest, "0") is None
    assert fault_in_play(STANDOFF, ["spy"], largest, "0").startswith("a game for 4 broke down")


def test_bots_find_a_pack_whose_game_never_ends(monkeypatch):
    monkeypatch.setattr("companion.engine.playtest.MOST_ANSWERS", 400)
    pack = read_pack(SKIES)
    gale = next(event for event in pack.events if getattr(event, "towards", None))
    assert "had not ended" in fault_in_play(SKIES, replace(pack, events=(gale,)), next(tables(SKIES)), "0")
