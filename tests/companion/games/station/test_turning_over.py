"""Each character steps forward at each kind of moment, with dealt and with cardboard cards."""

import pytest

from companion.engine.events import Reveal
from companion.games.station.cast import Character
from tests.waiting_room import Room

SEAT = 2
CHARACTERS = [character.value for character in Character]
ANY_TIME = {"Bowie", "Coup de Grace", "Hemlock", "Mysterious", "Racketeer", "Trustworthy", "Undying", "Wise"}
REACTIONS = {"Fool", "Old", "Quiet", "Sly"}
# Each moment: the character of seat 1, which acts, how the moment is reached, and who can act in it by the rulebook.
MOMENTS = {
    "talk": (None, lambda room: room, ANY_TIME),
    "talk, poisoned": (None, lambda room: room.adjust("poison", SEAT), ANY_TIME | {"Doctor"}),
    "talk, one fallen": (None, lambda room: room.eliminate(6), ANY_TIME | {"Informer"}),
    "event with a pick": (None, lambda room: room.event("Second Wind"), ANY_TIME | {"Rogue"}),
    "event with nobody": (None, lambda room: room.event("Left Luggage"), ANY_TIME),
    "stabbed": ("Bowie", lambda room: room.use(1, "stab", SEAT), REACTIONS | {"Undying", "Uzbek"}),
    "shot": ("Coup de Grace", lambda room: room.use(1, "coup", SEAT), {"Fool", "Undying", "Uzbek"}),
    "poisoned": ("Hemlock", lambda room: room.use(1, "poison", SEAT), REACTIONS | {"Doctor"}),
    "asked": ("Wise", lambda room: room.use(1, "ask", SEAT), REACTIONS),
    "cured": ("Doctor", lambda room: room.adjust("poison", SEAT).use(1, "cure", SEAT), REACTIONS - {"Quiet"}),
    "pushed forward": ("Rogue", lambda room: room.event().use(1, "stand in", SEAT), REACTIONS - {"Fool"}),
    "another stabbed": ("Bowie", lambda room: room.use(1, "stab", 0).wait(), {"Doctor"}),
    "last words": (None, lambda room: room.adjust("eliminate", SEAT).answer("confirm"), {"Hemlock"}),
}
CASES = [(moment, character) for moment in MOMENTS for character in CHARACTERS if character != MOMENTS[moment][0]]


def stage_moment(moment, character, cardboard):
    actor, reach, _ = MOMENTS[moment]
    fillers = [each for each in ("Informer", "Old", "Quiet") if each != character]
    return reach(Room(fillers[0], actor or fillers[1], character, cardboard=cardboard))


def get_named_characters(room):
    """Return the characters that the view says can act."""
    hint = room.view().eligibility_lines[0].spell(room.players)
    named = {character for character in CHARACTERS if character in hint}
    return set(CHARACTERS) - named if hint.startswith("All can") else named


@pytest.mark.parametrize("cardboard", [False, True])
@pytest.mark.parametrize(("moment", "character"), CASES)
def test_a_card_is_turned_over_exactly_when_its_character_can_act(moment, character, cardboard):
    room, expected = stage_moment(moment, character, cardboard), MOMENTS[moment][2]
    assert get_named_characters(room.forward(SEAT)) == expected
    assert not room.world[SEAT].card.shown
    room.request_turn_over(SEAT)
    assert room.world[SEAT].card.shown == (character in expected)
    if room.world[SEAT].card.shown and room.prompt.key == "act":
        assert set(room.offered) - {"pass"}


@pytest.mark.parametrize("cardboard", [False, True])
@pytest.mark.parametrize("moment", MOMENTS)
def test_the_prompts_and_the_view_are_the_same_for_every_face_down_card(moment, cardboard):
    screens = []
    for character in (character for each, character in CASES if each == moment):
        room = stage_moment(moment, character, cardboard)
        screens.append((room.prompts, room.view(), room.forward(SEAT).prompts, room.view(), room.log))
    assert all(screen == screens[0] for screen in screens)


@pytest.mark.parametrize(
    ("moment", "expected"),
    [
        *((moment, MOMENTS[moment][2]) for moment in MOMENTS if not moment.startswith(("talk", "event with nobody"))),
        ("event with nobody", ANY_TIME | {"Informer"}),
    ],
)
def test_each_window_names_the_characters_that_can_act(moment, expected):
    room = stage_moment(moment, "Sly", cardboard=False)
    assert (room.prompt.seconds, get_named_characters(room)) == (5, expected)


def test_a_window_names_those_who_can_claim_a_perk_and_leaves_out_a_spent_character():
    assert {"Sly", "Rogue"} <= get_named_characters(Room().event("Tickets, Please"))
    room = Room("Wise", "Bowie").use(1, "stab", 2).settle().event()
    assert get_named_characters(room) & {"Bowie", "Wise"} == {"Wise"}


@pytest.mark.parametrize("character", CHARACTERS)
def test_after_a_fatal_poison_card_only_a_cardboard_doctor_turns_over(character):
    room = Room(*[each for each in ("Old", "Sly", "Wise") if each != character][:2], character, cardboard=True)
    room.adjust("poison", SEAT).next_round().answer("dies")
    assert get_named_characters(room) == {"Doctor"}
    assert room.turn_over(SEAT).world[SEAT].card.shown == (character == "Doctor")


@pytest.mark.parametrize("cardboard", [False, True])
def test_no_window_opens_for_the_doctor_after_a_coup_de_grace(cardboard):
    room = Room("Coup de Grace", "Doctor", cardboard=cardboard).use(0, "coup", 3).wait()
    assert (room.prompt.key, room.may_step_forward) == ("fall", [])
    assert "The Doctor cannot save anyone from the Coup de Grace." in room.log


def test_a_blocked_player_and_an_event_that_forbids_abilities_offer_no_turning_over():
    assert Room("Old", "Wise").adjust("disable", 1).forward(1).offered == ["pass"]
    assert Room().event("Truce by the Stove").may_step_forward == []


@pytest.mark.parametrize(("character", "ability", "targets"), [("Wise", "ask", [3]), ("Bowie", "stab", [2])])
def test_an_any_time_ability_works_in_an_events_window_which_then_reruns(character, ability, targets):
    room = Room("Old", character).event("Second Wind").use(1, ability, *targets)
    while room.prompt.key != "event":
        room.wait() if hasattr(room.prompt, "seconds") else room.answer(room.offered[0])
    assert room.fallen == [2] if ability == "stab" else "Green is an ally." in room.knows(1)
    assert room.wait().prompt.key == "pick"


def test_the_third_claim_of_a_window_is_the_last_and_says_so():
    room = Room().event().forward(1).answer("pass").forward(1).answer("pass").forward(1)
    assert room.prompt.options[-1].warning
    assert 1 not in room.answer("pass").may_step_forward


def test_a_card_that_stays_face_down_is_a_reveal_that_does_not_name_it():
    room = Room("Old", "Sly").event().turn_over(1)
    assert isinstance(room.events[-1], Reveal)
    assert "Sly" not in " ".join(room.log)


def test_a_claim_does_not_lapse_once_its_card_is_face_up_and_stepping_back_asks_first():
    room = Room("Wise", "Sly").use(0, "ask", 1).turn_over(1)
    assert not any(prompt.key.startswith("lapse") for prompt in room.prompts)
    counter, step_back = room.prompt.options
    assert (counter.primary, step_back.primary, bool(step_back.warning)) == (True, False, True)


@pytest.mark.parametrize("has_lapsed", [False, True])
def test_a_claim_that_lapses_or_is_withdrawn_can_be_made_again(has_lapsed):
    room = Room("Bowie", "Sly").use(0, "stab", 1).forward(1)
    room.reply(room.prompts[1]) if has_lapsed else room.answer("pass")
    assert room.use(1, "counter").settle().fallen == [0]
