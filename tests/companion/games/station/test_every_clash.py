"""Each ability that takes a target, against each of the sixteen characters doing the best that it can."""

import pytest

from companion.games.station.abilities import ABILITIES
from companion.games.station.cast import Character
from tests.waiting_room import Room

ACTOR, TARGET, BYSTANDER = 1, 2, 3
AIMED = {
    "stab": "Bowie",
    "coup": "Coup de Grace",
    "cure": "Doctor",
    "poison": "Hemlock",
    "last poison": "Hemlock",
    "inform": "Informer",
    "copy": "Mysterious",
    "disable": "Racketeer",
    "stand in": "Rogue",
    "contest": "Undying",
    "ask": "Wise",
}
ANSWERS = {"Old": "neutralise", "Quiet": "steal", "Sly": "counter", "Fool": "share"}


def rulebook(ability, target):
    """Whether it works on the target, whether the actor dies, and whether a bystander is hit too."""
    attack = ability in ("stab", "coup")
    if ability == "inform":
        return True, False, False
    if target in ("Old", "Quiet", "Sly") and ability != "coup" and (target, ability) != ("Quiet", "cure"):
        return False, target == "Sly" and ability != "contest", False
    if attack and target in ("Undying", "Uzbek"):
        return False, target == "Uzbek", False
    if target == "Doctor" and "poison" in ability:
        return False, False, False
    return True, False, target == "Fool" and ability != "stand in"


def was_hit(room, ability, seat):
    world = room.world
    match ability:
        case "stab" | "coup":
            return not world[seat].alive
        case "cure":
            return not world[seat].poisoned
        case "poison" | "last poison":
            return world[seat].poisoned
        case "inform" | "ask":
            return f"{room.players[seat]} is an ally." in room.knows(ACTOR)
        case "copy":
            return world[seat].card.character in [power.character for power in world[ACTOR].powers if power.until]
        case "disable":
            return world[seat].disabled
        case "stand in":
            return world.event.stand_ins.get(ACTOR) == seat
    return seat in room.view().marked and room.prompt.key in ("duel", "cube")


def test_the_table_has_every_ability_whose_target_can_answer():
    assert set(AIMED) == {key for key, each in ABILITIES.items() if each.targets and not each.effect}


@pytest.mark.parametrize("target", [character.value for character in Character])
@pytest.mark.parametrize("ability", AIMED)
def test_ability_against_character(ability, target):
    extras = [each for each in ("Informer", "Rogue", "Wise", "Racketeer") if each not in (AIMED[ability], target)]
    room = Room(extras[0], AIMED[ability], *([target] if target != AIMED[ability] else extras[2:3]), extras[1])
    # A character meets itself only as a copy.
    room.world[TARGET].card.character = target
    if target == AIMED[ability]:
        room.show(ACTOR).show(TARGET)
    if ability == "cure":
        room.world[TARGET].poisoned = room.world[BYSTANDER].poisoned = True
    elif ability == "inform":
        room.eliminate(TARGET)
    elif ability == "last poison":
        room.adjust("eliminate", ACTOR).answer("confirm")
    elif ability == "stand in":
        room.event()
    room.use(ACTOR, ability, TARGET)
    if room.prompt.key == "reaction":
        room.turn_over(TARGET)
        answer = ANSWERS.get(target)
        if answer and room.can(answer):
            room.answer(f"{answer}/0", *[BYSTANDER] * (target == "Fool"))
        else:
            room.step_back()
    room.settle()
    works, actor_dies, spreads = rulebook(ability, target)
    assert was_hit(room, ability, TARGET) == works
    assert (not room.world[ACTOR].alive) == (actor_dies or ability == "last poison")
    assert was_hit(room, ability, BYSTANDER) == spreads
    stolen = [power.character for power in room.world[TARGET].powers[1:]]
    gains = (target == "Quiet" and not works) or (target, ability) == ("Old", "copy")
    assert stolen == [AIMED[ability]] * gains
    assert room.world[ACTOR].card.lost == gains


@pytest.mark.parametrize("victim", [each.value for each in Character if each not in ("Undying", "Uzbek")])
def test_the_doctor_saves_each_character_from_the_bowie(victim):
    room = Room("Doctor", "Bowie")
    room.world[TARGET].card.character = victim
    assert room.use(1, "stab", TARGET).wait().use(0, "save", TARGET).settle().fallen == []


@pytest.mark.parametrize("other", [character.value for character in Character])
def test_the_fool_shares_an_attack_with_each_character(other):
    room = Room("Informer", "Bowie", "Fool")
    room.world[BYSTANDER].card.character = other
    room.use(1, "stab", 2).use(2, "share", BYSTANDER).turn_over(BYSTANDER)
    if other in ("Old", "Quiet", "Sly"):
        room.answer(f"{ANSWERS[other]}/0")
    room.step_back().settle()
    assert room.fallen == {"Old": [2], "Quiet": [2], "Undying": [2], "Sly": [1, 2], "Uzbek": [1, 2]}.get(other, [2, 3])
