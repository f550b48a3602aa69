"""Faults that other companions shipped, or that the trials found here, and that no other test would catch."""

import gc
import weakref
from itertools import combinations
from random import Random

import numpy as np
import pytest
from PyQt6.QtGui import QColor

from companion.buttons import Control, Press
from companion.engine.inputs import Adjust
from companion.engine.journal import Journal
from companion.engine.packs import read_pack
from companion.engine.prompts import retire_key
from companion.engine.rules import Setup
from companion.engine.session import Session
from companion.engine.simulate import bot_reply
from companion.engine.words import COLOURS, Player
from companion.errors import Refused
from companion.games import GAMES
from tests.standoff import PACK, STANDOFF
from ui.icons import glyph
from ui.kiosk.look import SEAT_COLOURS, SEAT_SHAPES

STATION = GAMES["station"]


@pytest.mark.parametrize("page", ["Rules and rulings", "Log"])
def test_help_is_the_same_whoever_has_which_role(kiosk, page):
    roles, pictures = [], []
    for seed in "ab":
        kiosk.play(8, seed, game=STATION)
        roles.append([kiosk.table.session.sight(seat).view.hand for seat in range(8)])
        kiosk.tap("Menu")
        pictures.append([kiosk.picture()])
        kiosk.tap(page)
        for key in [key for key in kiosk.keys if key != "Back"]:
            kiosk.tap(*[key] * (key in kiosk.keys))
            pictures[-1].append(kiosk.picture())
        pictures[-1].append(kiosk.picture())
    assert roles[0] != roles[1]
    assert pictures[0] == pictures[1]


@pytest.mark.parametrize("name", ["skies", "station"])
def test_no_tap_or_mashing_makes_an_elimination_or_the_final_reveal(kiosk, name):
    kiosk.play(GAMES[name].seats[0], game=GAMES[name])
    random, table, held = Random(0), kiosk.table, 0
    while kiosk.prompt:
        reply, head = bot_reply(table.session, random), table.session.journal.now.head
        final = [each for each in getattr(kiosk.prompt, "options", ()) if each.hold and each.primary]
        if not final:
            table.submit(reply)
            continue
        kiosk.wait(0)
        kiosk.wait()
        kiosk.tap(key := table.sight.spell(final[0].label))
        for down in (True, False) * 8:
            kiosk.window.give(lambda down=down: kiosk.kiosk.press(Press(Control.CONFIRM, down)))
            kiosk.wait(0.35)
        assert table.session.journal.now.head == head
        kiosk.hold(key)
        held += table.session.journal.now.head > head
    assert held


def test_a_second_press_during_a_peek_leaves_no_secret_open_for_the_next_player(kiosk):
    kiosk.play(8, game=STATION)
    kiosk.tap("Confirm seat")
    kiosk.window.give(lambda: kiosk.kiosk.press(Press(Control.CONFIRM)))
    assert kiosk.table.peeked
    kiosk.down("Hold to peek")
    kiosk.up()
    kiosk.window.give(lambda: kiosk.kiosk.press(Press(Control.CONFIRM, down=False)))
    assert "For Red only" in kiosk.words
    assert not kiosk.table.peeked


def test_peek_can_be_pressed_when_every_seat_is_out(kiosk):
    kiosk.play(game=GAMES["tortuga"])
    for seat in range(2):
        [retire] = [each for each in kiosk.table.session.adjustments() if each.key == retire_key(seat)]
        kiosk.submit(Adjust(kiosk.table.sight.adjust_number, retire.key, retire.options[0].id))
    assert len(kiosk.table.sight.view.out) == 2
    kiosk.wait()
    kiosk.window.give(lambda: kiosk.kiosk.press(Press(Control.PEEK)))
    assert "seat:0" in kiosk.keys


@pytest.fixture
def picking(start_kiosk):
    """A secret choice, held open with Confirm, with the ring on an option."""
    kiosk = start_kiosk(games={**GAMES, "standoff": STANDOFF})
    kiosk.play(game=STANDOFF, pack=PACK)
    kiosk.tap("Confirm seat")
    for press in Press(Control.CONFIRM), Press(Control.NEXT), Press(Control.NEXT, down=False):
        kiosk.window.give(lambda press=press: kiosk.kiosk.press(press))
    return kiosk


def test_a_complaint_waits_for_a_peek_to_end_and_chooses_nothing(picking):
    picking.window.give(lambda: picking.kiosk.complain("The backup cannot be written."))
    assert picking.table.peeked
    assert picking.table.awaited == {0, 1}
    picking.window.give(lambda: picking.kiosk.press(Press(Control.CONFIRM, down=False)))
    assert "The backup cannot be written." in picking.words


def test_a_choice_that_cannot_be_saved_as_its_press_is_dropped_is_told(picking, monkeypatch):
    def full(entries):
        raise Refused("That could not be saved.")

    monkeypatch.setattr(picking.table.session.store, "append", full)
    picking.window.give(picking.kiosk.let_go)
    assert "That could not be saved." in picking.words
    assert not picking.table.peeked


def test_a_part_that_fails_after_every_input_is_told_once_and_locks_nobody_out(kiosk, monkeypatch, caplog):
    kiosk.play()
    monkeypatch.setattr(kiosk.kiosk.console, "follow", lambda: 1 / 0)
    kiosk.wait()
    kiosk.wait()
    kiosk.tap("OK", "Ready")
    assert kiosk.table.sight.undo
    assert "ZeroDivisionError" in caplog.text
    monkeypatch.undo()
    caplog.clear()


# What is left of linear RGB for the two kinds of red-green dichromat.
PROTAN = [[0.1124, 0.8876, 0], [0.1124, 0.8876, 0], [0.0040, -0.0040, 1]]
DEUTAN = [[0.2928, 0.7072, 0], [0.2928, 0.7072, 0], [-0.0223, 0.0223, 1]]


@pytest.mark.parametrize("eyes", [PROTAN, DEUTAN], ids=["protan", "deutan"])
def test_the_first_four_colours_stay_apart_for_colour_blind_players(eyes):
    linear = np.array([QColor(name).getRgbF()[:3] for name in SEAT_COLOURS[:4]]) ** 2.2
    seen = 255 * (linear @ np.transpose(eyes)).clip(0) ** (1 / 2.2)
    assert min(np.linalg.norm(one - other) for one, other in combinations(seen, 2)) > 50


def test_every_seat_has_a_shape_and_a_name_of_its_own(qapp):
    shapes = {glyph(shape) for shape in SEAT_SHAPES} - {glyph("no such")}
    assert len(shapes) == len(set(COLOURS)) == len(SEAT_COLOURS)


@pytest.mark.parametrize("game", GAMES.values(), ids=list(GAMES))
def test_an_answer_looks_at_no_more_of_a_long_journal_than_of_a_short_one(kiosk, game, monkeypatch):
    session, random = (
        Session.new(game, Setup(tuple(map(Player, range(game.seats[-1])))), read_pack(game), "1"),
        Random(1),
    )
    for _ in range(90):
        session.submit(bot_reply(session, random))
    kiosk.window.give(lambda: kiosk.kiosk.play(session))
    move, places = Journal.move, set()
    monkeypatch.setattr(Journal, "move", lambda journal, place: places.add(place) or move(journal, place))
    for _ in range(5):
        kiosk.submit(bot_reply(session, random))
    assert min(places) > 60


@pytest.mark.parametrize("game", GAMES.values(), ids=list(GAMES))
def test_a_game_that_is_left_is_let_go_of(kiosk, game):
    kiosk.play(game.seats[-1], game=game)
    kiosk.submit(bot_reply(kiosk.table.session, Random(0)))
    session = weakref.ref(kiosk.table.session)
    kiosk.tap("Menu", "Save and leave")
    gc.collect()
    assert session() is None
