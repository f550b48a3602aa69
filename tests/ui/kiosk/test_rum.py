"""The Last Bottle of Rum through the real window."""

from random import Random

import pytest

from companion.engine.simulate import bot_reply
from companion.games.rum import GAME
from companion.games.rum.world import Damage
from tests.cruise import RED, YELLOW, Cruise
from ui.kiosk.canvas import Canvas

BOX = tuple(GAME.decks)


def with_our_box(kiosk, *set_up, **switches):
    kiosk.play(game=GAME, ours=BOX, switches=switches)
    kiosk.tap(*set_up, "Humbolt", "Grog Blackwater")
    return kiosk


def taps(kiosk, *keys):
    """Tap these, and check that nothing more is asked before someone's orders."""
    kiosk.tap(*keys)
    assert kiosk.prompt.key == "act"
    return len(keys)


@pytest.mark.parametrize(
    "choices",
    [["Cards: Kiosk deals", "Bounties", "Weather"], ["Cards: Our box", "Seat Blue", "Seat Green", "The Ghost"]],
)
def test_a_whole_game_from_the_home_screen(kiosk, monkeypatch, choices):
    monkeypatch.setattr("secrets.token_hex", lambda size: "3" * size)
    random = Random(1)
    kiosk.tap("New game", "The Last Bottle of Rum", *choices, "Start")
    while kiosk.prompt:
        head = kiosk.table.session.journal.now.head
        kiosk.perform(bot_reply(kiosk.table.session, random))
        assert kiosk.table.session.journal.now.head > head
    view = kiosk.table.sight.view
    assert view.ships[view.outcome.winners[0]].loot >= 10
    assert kiosk.table.sight.spell(view.outcome.text) in kiosk.words


def test_with_our_box_a_turn_is_two_taps_a_flip_one_more_and_a_treasure_three(kiosk):
    with_our_box(kiosk, "Worth 1", "Worth 2", "Worth 3")
    assert taps(kiosk, "Sail to tile 10", "Plain") + taps(kiosk, "Take pair 3", "Worth 2", "Not found yet") == 2 + 3
    assert taps(kiosk, "End turn") + taps(kiosk, "Sail to tile 10", "End turn") == 1 + 2
    assert [treasure.value for treasure in kiosk.table.sight.view.ships[0].hold] == [3]
    assert {"Tile 10 is plain.", "Red takes a treasure worth 3."} <= set(kiosk.log)


def test_a_ghost_turn_that_hits_both_players_is_six_taps(kiosk):
    with_our_box(kiosk, "At tile 5", "Worth 1", "At tile 30", "Worth 2", "At tile 29", ghost="on")
    kiosk.tap("Sail to tile 10", "Plain", "End turn", "Sail to tile 10", "End turn")
    kiosk.tap("5")
    assert "Apply the Ghost's power." in kiosk.words
    assert 1 + taps(kiosk, "1", "2", "Done", "Torn sail", "Cabin on fire") == 6
    view = kiosk.table.sight.view
    assert (view.ghost.wake, view.ships[0].damage) == ((5, view.ghost.at), ("Torn sail",))
    assert "Torn sail: 1 tile." in kiosk.words


def test_the_ghosts_theft_stays_on_the_screen_until_done_is_pressed(kiosk):
    with_our_box(kiosk, "At tile 5", "Worth 3", "At tile 10", "Worth 2", "At tile 9", ghost="on")
    kiosk.tap("Sail to tile 10", "Plain", "Take pair 1", "Worth 1", "At tile 30", "End turn")
    kiosk.tap("Sail to tile 21", "Plain", "End turn", "0", "2", "0")
    kiosk.wait(60)
    assert "The Ghost steals Red's treasure worth 3." in kiosk.words
    assert "The Ghost digs up the treasure worth 2." in kiosk.words
    kiosk.tap("Done")
    assert kiosk.prompt.key == "treasure"


def test_printed_tiles_are_declared_once_and_each_is_named_in_one_tap(kiosk):
    kiosk.play(game=GAME, ours=("tiles", "actions"))
    assert "Which tiles are on the table?" in kiosk.words
    kiosk.tap("Printed tiles", "Magpie Moll", "Beaver Bosun", "Sail to tile 10")
    assert not {"Doubloon", "More"} & set(kiosk.keys)
    assert taps(kiosk, "Turtle Beach") == 1
    assert kiosk.table.sight.view.tiles[10].title == "Turtle Beach"


def test_pressing_end_turn_again_does_not_end_the_next_players_turn(kiosk):
    with_our_box(kiosk, "Worth 1", "Worth 2", "Worth 3")
    kiosk.tap("Sail to tile 10", "Plain", "End turn")
    assert not kiosk.target("End turn").primary
    kiosk.tap("End turn")
    assert "Nothing has been done in this turn." in kiosk.words
    kiosk.tap("Go back")
    assert kiosk.prompt.seat == 1
    kiosk.tap("End turn", "Confirm")
    assert kiosk.prompt.seat == 0


def test_nothing_on_the_shared_screen_hints_at_a_face_down_tile_or_a_hand(kiosk):
    pictures = []
    for seed in "abc":
        kiosk.play(game=GAME, ours=("maps",), seed=seed)
        kiosk.tap("Worth 1", "Worth 2", "Worth 3", "Magpie Moll", "Beaver Bosun")
        pictures.append(kiosk.picture())
    assert pictures[0] == pictures[1] == pictures[2]


def test_the_sea_can_be_reshaped_but_only_to_thirty_joined_tiles(kiosk):
    kiosk.tap("New game", "The Last Bottle of Rum", "Edit the shape", "Place (1, -3)")
    assert "Done" not in kiosk.keys
    assert "needs 30 tiles, and has 29" in kiosk.words
    kiosk.tap("Place (3, 0)", "Done", "Start")
    assert (3, 0) in kiosk.table.sight.view.shape


def test_a_misnamed_tile_can_be_renamed_while_an_island_is_asked_for(kiosk):
    kiosk.play(game=GAME, ours=("tiles",), switches={"ghost": "on", "tile_set": "printed"})
    kiosk.tap("At tile 30", "At tile 5")
    island = kiosk.prompt.text.fields["island"]
    assert "5" not in [option.id for option in kiosk.prompt.options]
    kiosk.tap("Adjust", "Sea", "Flip or rename a tile (1)")
    kiosk.tap(next(key for key in kiosk.keys if key.endswith("(5)")), island)
    assert [pair.at for pair in kiosk.table.sight.view.pairs] == [None, 5]


@pytest.mark.parametrize("loot", [0, 9])
def test_the_banner_keeps_its_text_size_with_five_damage_and_a_rival_about_to_win(kiosk, monkeypatch, loot):
    cruise = Cruise().ship(RED, damage=tuple(Damage)).ship(YELLOW, loot=loot, hold=(1,)).play(sail=1)
    staged_view = cruise.view()
    monkeypatch.setattr("companion.games.rum.rules.view", lambda play, viewer: staged_view)
    sizes, draw_text = {}, Canvas.text

    def record_size(canvas, box, text, *arguments, **options):
        draw_text(canvas, box, text, *arguments, **options)
        sizes[text] = canvas.texts[text].size

    monkeypatch.setattr(Canvas, "text", record_size)
    kiosk.play(game=GAME, ours=BOX)
    kiosk.picture()
    assert sizes["Yellow can win by docking!" if loot else "1 tile"] >= 16
