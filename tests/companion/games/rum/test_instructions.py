"""What the table must copy or hand over stays in the view until it is acknowledged."""

import pytest

from tests.cruise import FIRE, HULL, RED, SAIL, YELLOW, Cruise

ALL_DECKS = ("tiles", "maps", "actions", "damage", "bounties")


def acknowledge_instructions(cruise):
    """Answer consecutive pauses, and return the instructions that they showed."""
    lines = []
    while cruise.prompt.key == "pause":
        lines += [instruction.text.spell(cruise.players) for instruction in cruise.view().instructions]
        cruise.answer("done")
    return lines


def test_a_theft_and_a_dig_are_shown_before_the_new_pair_is_asked_for():
    cruise = Cruise(ghost="on", ours=ALL_DECKS).ship(RED, at=27, hold=(5,)).pair(0, 3, at=22).end().end()
    cruise.world.ghost.at = 30
    cruise.answer("2/0", 2, 0, "?")
    assert acknowledge_instructions(cruise) == [
        "The Ghost gains 2 doubloons.",
        "The Ghost sails to tile 27.",
        "The Ghost steals Red's treasure worth 5.",
        "The Ghost sails to tile 22.",
        "The Ghost digs up the treasure worth 3.",
    ]
    assert cruise.prompt.key == "treasure"


def test_every_step_of_a_dealt_ghost_turn_is_shown_before_the_next_turn_starts():
    cruise = Cruise(ghost="on").ship(RED, at=28, doubloons=3).pair(0, 3, at=1).rest(2)
    ghost, card = cruise.world.ghost, cruise.card(gain=1, repair=1, sail=1, attack=3)
    ghost.at, ghost.doubloons, ghost.damage = 30, 4, 1
    cruise.world.actions.cards.append(card)
    cruise.answer(card, "0", HULL)
    assert cruise.view().active == 2
    destination = ghost.at
    assert cruise.prompt.hint.spell() == "Page 1 of 2. Copy these, then press Next."
    assert [option.label.spell() for option in cruise.prompt.options] == ["Next"]
    assert acknowledge_instructions(cruise) == [
        "The Ghost plays “Card” and “Blank”.",
        "The Ghost gains a doubloon.",
        "The Ghost spends five doubloons on “The Ferryman's Toll”.",
        "Each player loses up to 2 doubloons.",
        "The Ghost mends its ship, and has 0 Damage.",
        f"The Ghost sails to tile {destination}.",
        "The Ghost fires on Red.",
        "Red draws “Hole in the hull”.",
    ]
    assert cruise.view().active == RED


def test_every_kraken_victims_loss_is_shown_in_one_pause():
    cruise = Cruise(ours=ALL_DECKS).ship(RED, curses=3, loot=4).ship(YELLOW, curses=3).answer("kraken", 2, 1, HULL)
    assert [instruction.text.spell(cruise.players) for instruction in cruise.view().instructions] == [
        "Red goes to 2 Loot, 1 Curse.",
        "Yellow goes to 0 Loot, 2 Curse.",
    ]
    assert cruise.answer("done").prompt.key == "act"


@pytest.mark.parametrize(
    ("effect", "answers", "expected"),
    [
        ("shove", [4], ["Yellow is pushed to tile 4."]),
        ("board", [], ["Red takes Gold, worth 2, from Yellow."]),
        ("plunder", [], ["Red robs Yellow of 2 doubloons.", "Red now has 2 doubloons."]),
        ("hex", [], ["Yellow is at 2 on the Curse track."]),
        ("windfall", [], ["Red and Yellow each gain 2 doubloons.", "Red now has 2 doubloons."]),
    ],
)
def test_an_effect_on_a_rival_is_shown_until_it_is_acknowledged(effect, answers, expected):
    cruise = Cruise().ship(RED, at=10).ship(YELLOW, at=5, hold=(2,), doubloons=3).play(effect=effect, amount=2)
    assert acknowledge_instructions(cruise.effect().answer(*answers)) == expected
    assert (cruise.prompt.key, cruise.view().instructions) == ("act", ())


def test_sinking_the_ghost_shows_its_return_and_the_reward():
    cruise = Cruise(ghost="on").ship(RED, at=10, doubloons=1)
    cruise.world.ghost.at, cruise.world.ghost.damage, cruise.world.ghost.stolen = 5, 2, ["3"]
    assert acknowledge_instructions(cruise.play(attack=1).answer("fire", 1)) == [
        "Red now has 0 doubloons.",
        "Red sinks the Ghost, which returns to the Cave, on tile 30, with no Damage.",
        "Red wins its last treasure, worth 4.",
    ]


def test_a_shortened_voyage_and_a_loss_that_nobody_chose_are_shown():
    cruise = Cruise().tile(16, "Reef").play(sail=2).sail(17).answer(SAIL)
    assert acknowledge_instructions(cruise) == ["Red draws “Torn sail”.", "Torn sail: Red stops at Reef (16)."]
    cruise = Cruise().tile(16, "Reef").ship(RED, hold=(2, 2)).play(sail=1).sail(16).answer(FIRE)
    assert acknowledge_instructions(cruise) == ["Red draws “Cabin on fire”.", "Red loses a treasure worth 2 overboard."]


def test_skipping_a_pause_drops_its_instructions():
    cruise = Cruise().ship(RED, at=10).ship(YELLOW, at=5).play(effect="hex").effect()
    assert (cruise.prompt.key, cruise.adjust("skip").prompt.key) == ("pause", "act")


def test_a_robbery_by_a_holed_ship_lists_its_curse_and_where_the_doubloons_go():
    cruise = Cruise().ship(RED, at=10, damage=(HULL,)).ship(YELLOW, at=5, doubloons=3)
    assert acknowledge_instructions(cruise.play(effect="plunder", amount=2, curse=True).effect()) == [
        "Red is at 1 on the Curse track.",
        "Red robs Yellow of 2 doubloons.",
        "Hole in the hull: the supply gains them, not Red.",
    ]


def test_the_krakens_damage_and_the_treasure_that_it_burns_are_listed():
    cruise = Cruise(ours=("actions",)).ship(RED, curses=2, hold=(1, 2)).answer("kraken", 2, FIRE, HULL, "0")
    assert acknowledge_instructions(cruise) == [
        "Red goes to 0 Loot, 0 Curse.",
        "Red draws “Cabin on fire”.",
        "Red draws “Hole in the hull”.",
        "Red loses a treasure worth 1 overboard.",
    ]


def test_the_map_that_replaces_one_dug_up_by_the_ghost_is_listed():
    cruise = Cruise(ghost="on", ours=("actions",)).pair(1, 3, at=27).end().end()
    cruise.world.ghost.at = 30
    lines = acknowledge_instructions(cruise.answer("0/0", 1, 0).draws())
    pair = cruise.view().pairs[1]
    assert lines[-1] == f"Map 2 is now {pair.island}, worth {pair.treasure.value}."


def test_a_players_own_changes_cause_no_pause_and_are_not_listed_with_a_later_order():
    cruise = Cruise().ship(RED, at=11).ship(YELLOW, at=5).tile(10, "Reef").play(sail=1, gain=2, effect="hex")
    assert cruise.sail(10).answer(HULL).prompt.key == "act"
    assert acknowledge_instructions(cruise.effect()) == ["Yellow is at 1 on the Curse track."]
