"""Tortuga's Treasure through the real window."""

from random import Random

import pytest
from PyQt6.QtCore import QPoint, QPointF, Qt
from PyQt6.QtGui import QPolygonF
from PyQt6.QtTest import QTest

from companion.devices import Region, SeenDie, Throw
from companion.engine.simulate import bot_reply
from companion.games.tortuga import GAME
from companion.games.tortuga.mat import HEXES
from hardware.vision.training.scenes import Die
from hardware.vision.training.tray import ORANGE, RED, WHITE
from tests.throws import RenderedTray
from ui.kiosk.box import Box
from ui.scenes.tortuga.sea import Mat, out_of_sight


def play_until(kiosk, reached, seed=0):
    random = Random(seed)
    while not reached(kiosk.prompt):
        kiosk.submit(bot_reply(kiosk.table.session, random))
    kiosk.taps = 0
    return kiosk


def throw(kiosk, *dice):
    seen = tuple(SeenDie(str(pips), 60 * n, 0, 30, True, colour) for n, (pips, colour) in enumerate(dice))
    kiosk.window.give(lambda: kiosk.kiosk.thrown(Throw(seen)))
    kiosk.wait()


def midshipmans_attack(kiosk):
    kiosk.play(4, game=GAME)
    play_until(kiosk, lambda prompt: prompt.key == "attack").tap("Stand back", "Confirm")
    kiosk.taps = 0
    return kiosk


@pytest.mark.parametrize("cards", ["Kiosk deals", "Our box"])
def test_a_short_game_from_the_home_screen_to_its_end(kiosk, monkeypatch, cards):
    monkeypatch.setattr("secrets.token_hex", lambda size: "1" * size)
    random = Random(0)
    kiosk.tap("New game", "Tortuga's Treasure", "Seat Green", "Other roles", "Play to: 3 doubloons", "Difficulty: Easy")
    kiosk.tap(f"Cards: {cards}", "Start")
    assert [role for role, _ in kiosk.table.sight.view.pirates[0].roles] == ["Captain", "Midshipman"]
    while kiosk.prompt:
        head = kiosk.table.session.journal.now.head
        kiosk.perform(bot_reply(kiosk.table.session, random))
        assert kiosk.table.session.journal.now.head > head
    assert (kiosk.table.sight.view.doubloons, "The crew wins!" in kiosk.words) == (3, True)


def test_orange_and_red_thrown_together_are_told_apart_by_the_camera_and_cost_no_tap(kiosk, qtbot):
    class TwoColours(RenderedTray):
        def _film(self, faces):
            makes = [self.studio.pip_dice(body, WHITE) for body in (RED, ORANGE)]
            dice = [
                Die(pose, make, face - 1) for pose, make, face in zip(self.studio.scatter(2), makes, faces, strict=True)
            ]
            yield from (
                self.studio.picture([self.studio.tumbling(die, away) for die in dice]) for away in (0.7, 0.4, 0.15)
            )
            yield from [self.studio.picture(dice)] * 30

    tray = TwoColours()
    midshipmans_attack(kiosk).tap("One at a time")
    kiosk.taps = 0
    kiosk.kiosk.devices.watch(lambda: tray, Region())
    qtbot.waitUntil(lambda: kiosk.kiosk.tray == "ready", timeout=30_000)
    tray.throw(5, 3)
    qtbot.waitUntil(lambda: "Yellow's shot meets a block." in kiosk.log, timeout=30_000)
    assert (kiosk.taps, kiosk.prompt.key, kiosk.prompt.count) == (0, "attack", 1)


def test_with_several_dice_the_best_is_ready_to_press_and_the_red_one_can_be_corrected(kiosk):
    throw(midshipmans_attack(kiosk), (5, "red"), (1, "orange"), (3, "orange"))
    assert kiosk.kiosk.controls.focus.key == "Shot: deal\xa02, take\xa00"
    kiosk.tap("Fix roll 1, die 3", "Face shot")
    assert kiosk.kiosk.controls.focus.key == "Slash: deal\xa01, take\xa00"


def test_the_red_die_may_come_after_or_be_tapped_and_two_reds_are_too_many(kiosk):
    midshipmans_attack(kiosk).tap("One at a time")
    throw(kiosk, (1, "red"), (1, "red"))
    assert "Too many dice" in kiosk.words
    throw(kiosk, (5, "white"))
    assert "Now the red die" in kiosk.words
    kiosk.tap("Enemy face slash")
    throw(kiosk, (5, "white"))
    throw(kiosk, (5, "white"))
    assert {"Yellow's block meets a slash.", "Yellow's block meets a block."} <= set(kiosk.log)


def test_with_a_camera_no_sea_round_costs_more_than_four_taps(kiosk):
    kiosk.play(4, game=GAME, switches={"difficulty": "easy"})
    random, taps, in_rounds = Random(4), {}, False
    while kiosk.prompt:
        reply, log = bot_reply(kiosk.table.session, random), kiosk.table.session.log()
        in_rounds = kiosk.prompt.key == "sail" or (in_rounds and kiosk.prompt.key != "ship card")
        if in_rounds and reply.values:
            number = sum("Sea round" in event.text.template for event in log)
            taps[number] = taps.get(number, 0) + 1
        kiosk.table.submit(reply)
    assert len(taps) > 15
    assert max(taps.values()) <= 4


def test_each_role_has_its_seats_button_and_lamp(kiosk):
    kiosk.play(4, game=GAME)
    for key, seat in (("wind", 0), ("flag", 1), ("fire", 2)):
        assert play_until(kiosk, lambda prompt, key=key: prompt.key == key).kiosk.lamps & {0, 1, 2, 3} == {seat}


def test_the_kiosk_rolls_only_the_red_die_once_the_orange_is_in(kiosk):
    midshipmans_attack(kiosk).tap("One at a time", "Face block", "Roll for me")
    assert (len(kiosk.table.sight.readings[0].faces), kiosk.table.sight.view.pirates[1].unspent) == (2, 1)


def test_with_the_red_face_tapped_first_more_orange_ones_may_follow(kiosk):
    midshipmans_attack(kiosk).tap("Enemy face slash", "Face block")
    assert kiosk.table.dice.begun
    assert "Only 1 of 2 orange so far." in kiosk.words
    kiosk.tap("No more")
    assert "Yellow's block meets a slash." in kiosk.log


def test_with_the_red_die_thrown_first_orange_ones_thrown_one_by_one_add_up(kiosk):
    throw(midshipmans_attack(kiosk), (5, "red"))
    throw(kiosk, (1, "orange"))
    assert kiosk.table.dice.faces == ["slash"]
    throw(kiosk, (3, "orange"))
    assert kiosk.kiosk.controls.focus.key == "Shot: deal\xa02, take\xa00"


def test_the_first_blow_has_a_crib_and_the_next_shows_who_was_hurt(kiosk):
    assert "Slash beats shot for 1." in midshipmans_attack(kiosk).words
    kiosk.tap("Face shot", "Enemy face slash", "No more")
    assert {"Shot, takes 1", "Slash, unhurt"} <= set(kiosk.window.texts)


@pytest.mark.parametrize(
    ("face", "told"),
    [
        ("water", "We miss ship {}."),
        ("hull", "We hit ship {}: 1 in the hull."),
        ("sails", "We hit ship {}: 1 in the sails."),
    ],
)
def test_a_volley_is_told_by_what_it_did(kiosk, face, told):
    kiosk.play(4, game=GAME)
    chip = play_until(kiosk, lambda prompt: prompt.key == "fire").table.sight.view.aim
    kiosk.tap(f"Face {face}")
    assert told.format(chip) in kiosk.log


def test_an_upgrade_is_chosen_beside_the_crews_mats(kiosk):
    kiosk.play(2, game=GAME, switches={"difficulty": "easy"})
    play_until(kiosk, lambda prompt: prompt.key == "upgrade").tap("+1 HP")
    pirate = kiosk.table.sight.view.pirates[0]
    assert {"Captain and Surgeon", f"HP {pirate.health} of 10", "Wind dice", "Repair dice"} <= set(kiosk.window.texts)


@pytest.mark.parametrize("north", [0, 2])
@pytest.mark.parametrize("ours", ["A1", "K8", "T15", "U7"])
def test_the_sea_is_shaded_just_where_we_cannot_spot(north, ours):
    mat = Mat(Box(0, 0, 440, 360), north)
    shade = QPolygonF([QPointF(*point) for point in out_of_sight(mat.box, north, HEXES[ours])])
    for place in HEXES.values():
        # A centre is level with its neighbours' edges, where Qt miscounts crossings.
        shaded = shade.containsPoint(QPointF(*mat.point(place)) + QPointF(0, 1), Qt.FillRule.OddEvenFill)
        assert shaded == (place.distance(HEXES[ours]) > 10), place


def test_one_touch_on_the_mat_stops_short_and_shows_the_hex_first(kiosk):
    kiosk.play(4, game=GAME)
    play_until(kiosk, lambda prompt: prompt.key == "sail").down("Mat")
    finger = QPoint(*map(round, kiosk.kiosk.playing.scene.mat.point(HEXES["K6"])))
    QTest.mouseMove(kiosk.window, finger)
    assert "K6" in kiosk.window.texts
    kiosk.up(finger)
    assert "We sail 2 N, to K6." in kiosk.log
