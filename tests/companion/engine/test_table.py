import pytest
from msgspec.structs import replace

from companion.devices import SeenDie, Throw, Tray
from companion.engine.inputs import Reply, Undo
from companion.engine.rules import Setup
from companion.engine.session import Session
from companion.engine.table import Table
from companion.engine.words import Player
from companion.errors import Refused
from companion.games.skies import GAME
from companion.games.skies.cards import Luck
from tests import standoff
from tests.driver import Clock
from tests.voyage import CALM_PACK

TWO = Setup(tuple(map(Player, range(2))))


def answer(table, *values):
    for value in values:
        table.submit(Reply(table.sight.asked[0].number, (value,)))
    return table


def skies(pack=CALM_PACK):
    return answer(Table(Session.new(GAME, TWO, pack, "seed"), Clock()), "ready")


def throw(*pips, sure=True):
    return Throw(tuple(SeenDie(str(face), 50 * n, 50, 30, sure) for n, face in enumerate(pips)))


def asking(table):
    return table.sight.spell(table.sight.asked[0].prompt.text)


def window():
    table = Table(Session.new(standoff.STANDOFF, TWO, standoff.PACK, "seed"), Clock())
    for seat in (0, 1):
        table.submit(Reply(table.session.sight(seat).asked[0].number, ("fist",), viewer=seat))
    return table, *table.timers.values()


@pytest.mark.parametrize(("pips", "points", "island"), list(zip(range(1, 7), "123423", "ABCDEF", strict=True)))
def test_an_ordinary_die_stands_in_for_both_dice(pips, points, island):
    table = skies()
    table.thrown(throw(pips))
    assert asking(table) == f"Red, fly up to {points}"
    answer(table, "stay", "1", "stay").thrown(throw(pips))
    assert table.sight.readings[0].faces == (island,)


def test_the_same_face_thrown_twice_is_two_rolls():
    table = answer(skies(), "1", "stay", "1", "stay")
    for pips in (3, 3, 1):
        table.thrown(throw(pips))
    assert [reading.faces for reading in table.sight.readings[:3]] == [("A",), ("C",), ("C",)]


def test_a_throw_before_it_is_asked_for_is_not_counted_until_adopted():
    table = answer(skies(), "1")
    table.thrown(throw(6))
    answer(table, "stay")
    assert (asking(table), table.dice.offer) == ("Yellow, roll to fly", ("3",))
    table.submit(table.dice.adopt())
    assert (asking(table), table.dice.loose) == ("Yellow, fly up to 3", ())


def test_an_unsure_reading_asks():
    table = skies()
    table.thrown(throw(4, sure=False))
    assert (asking(table), table.dice.offer) == ("Red, roll to fly", ("4",))


def test_of_two_dice_only_the_unsure_one_is_asked_about():
    table = skies(replace(CALM_PACK, events=(Luck(title="Luck", text=""),)))
    table.thrown(Throw((*throw(1, sure=False).dice, *throw(2).dice)))
    assert (table.dice.faces, table.dice.in_doubt.face) == (["2"], "1")
    table.submit(table.dice.tap("4"))
    assert asking(table) == "Red, fly up to 4"


def test_a_hand_over_the_tray_while_a_face_is_tapped_costs_no_later_throw():
    table = answer(skies(), "1", "stay", "1", "stay")
    table.dice.see(Tray.ROLLING)
    table.submit(table.dice.tap("E"))
    table.dice.see(Tray.READ)
    table.thrown(throw(2))
    assert table.sight.readings[0].faces == ("B",)


def test_an_early_throw_read_as_pips_is_not_offered_for_a_taught_die():
    table = answer(skies(), "1", "stay", "1")
    table.dice.taught = {"island"}
    table.thrown(throw(3))
    assert answer(table, "stay").dice.offer == ()


def test_too_many_dice_count_for_nothing():
    table = skies()
    table.dice.see(Tray.READ)
    table.thrown(throw(1, 2))
    assert (asking(table), table.dice.status, table.dice.offer) == ("Red, roll to fly", "too many dice", ())
    table.thrown(throw(2))
    assert (asking(table), table.dice.status) == ("Red, fly up to 2", "read")


def test_dice_thrown_or_tapped_one_after_another_add_up():
    table = skies(replace(CALM_PACK, events=(Luck(title="Luck", text=""),)))
    table.thrown(throw(4))
    assert table.dice.missing == 1
    table.submit(table.dice.tap("1"))
    assert asking(table) == "Red, fly up to 4"


def test_the_kiosk_rolls_only_the_dice_that_are_missing():
    table = skies(replace(CALM_PACK, events=(Luck(title="Luck", text=""),)))
    table.thrown(throw(1))
    table.submit(table.dice.roll_the_rest())
    assert table.sight.readings[0].faces[0] == "1"
    assert len(table.sight.readings[0].faces) == 2


def test_a_rethrow_that_is_tapped_while_it_rolls_counts_once():
    table = answer(skies(), "1", "stay", "1", "stay")
    table.thrown(throw(2, sure=False))
    table.dice.see(Tray.ROLLING)
    table.submit(table.dice.tap("C"))
    table.thrown(throw(3))
    assert [reading.faces for reading in table.sight.readings[:2]] == [("C",), ("1",)]


def test_a_throw_that_was_tapped_while_it_rolled_counts_once():
    table = answer(skies(), "1", "stay", "1", "stay")
    table.dice.see(Tray.ROLLING)
    table.submit(table.dice.tap("E"))
    table.thrown(throw(5))
    assert [reading.faces for reading in table.sight.readings[:2]] == [("E",), ("1",)]


def test_a_countdown_runs_out_by_itself_and_can_be_paused_and_repeated():
    table, timer = window()
    table.clock.now += 4
    timer.pause()
    table.clock.now += 60
    table.tick()
    assert timer.left == 1
    timer.repeat()
    table.clock.now += 4.9
    table.tick()
    assert table.sight.view.outcome is None
    table.clock.now += 0.2
    table.tick()
    assert table.sight.view.outcome


def test_a_fixed_countdown_cannot_be_cut_short_but_can_be_reopened():
    table, _ = window()
    with pytest.raises(Refused, match="in full"):
        table.submit(Reply(table.sight.asked[0].number))
    table.clock.now += 5
    table.tick()
    table.submit(Undo(agreed=True, reopen=True))
    assert asking(table) == "Anyone?"


def test_a_countdown_stands_still_while_the_table_is_on_another_screen():
    table, timer = window()
    for away in (True, True, False):
        table.clock.now += 2
        table.step_away(away)
    assert (timer.running, timer.left) == (True, 3)


def test_after_a_restart_a_countdown_waits_for_ready_and_runs_in_full():
    table, _ = window()
    table.clock.now += 4
    again = Table(Session(standoff.STANDOFF, table.session.header, table.session.journal.entries), table.clock)
    table.clock.now += 60
    again.tick()
    assert [(timer.running, timer.left) for timer in again.timers.values()] == [(False, 5)]


def test_undo_passes_over_time_running_out_to_the_last_decision():
    table, _ = window()
    table.clock.now += 5
    table.tick()
    table.submit(Undo(agreed=True))
    assert asking(table) == "Yellow, pick"


def test_a_peek_is_logged_before_it_shows_and_times_out_even_while_held():
    table = answer(skies(), "4", "A:north")
    table.begin_peek(0)
    assert table.sight.spell(table.session.log()[-1].text) == "Red peeked."
    assert table.peeked.view.hand
    table.clock.now += 8
    assert table.peeked is None
