from itertools import count

from companion.devices import Doubt, SeenDie, Throw
from companion.engine.dice import PIPS, Dice
from companion.engine.prompts import Die, Roll
from companion.engine.sight import Asked
from companion.engine.words import say

PLACES = count(0, 100)


def melee(die_count):
    dice, orange, red = Dice(), Die("combat", PIPS, "orange"), Die("combat", PIPS, "red")
    dice.ask(Asked(1, Roll(key="attack", text=say("Attack"), die=orange, count=die_count, against=red)))
    return dice


def die(face, colour="orange", doubt=None):
    return SeenDie(face, next(PLACES), 0, 30, doubt is None, colour, doubt, b"")


def throw(dice, *seen):
    reply = dice.thrown(Throw(seen, 0))
    return reply and reply.values


def test_throwing_one_doubtful_die_again_leaves_the_other_owed():
    dice = melee(2)
    throw(dice, die("1", "red", Doubt.COCKED), die("2"), die("3", doubt=Doubt.COCKED))
    assert (throw(dice, die("5")), dice.in_doubt.colour) == (None, "red")
    assert throw(dice, die("4", "red")) == ("2", "5", "4")


def test_a_taught_orange_die_that_looks_yellow_is_not_the_enemys():
    dice = melee(6)
    dice.taught = {"combat"}
    throw(dice, die("2"))
    assert (throw(dice, die("3", "yellow")), dice.faces) == (None, ["2", "3"])
