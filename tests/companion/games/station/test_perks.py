"""An event does to each character what its card says."""

import pytest
from msgspec.structs import replace

from companion.games.station import GAME
from companion.games.station.pack import EventCard
from tests.waiting_room import PACK, A, M, Room, S

PERKS = [(card, character.value) for card in PACK.events if card.perk for character in card.perk.characters]
PERK_IDS = [f"{card.title}-{character}" for card, character in PERKS]


def has_perk(room, effect):
    event, traveller = room.world.event, room.world[1]
    return {
        "exempt": 1 in event.excused,
        "drafted": 1 in event.involved,
        "shield": traveller.shielded,
        "refresh": not traveller.card.spent,
    }[effect]


@pytest.mark.parametrize("cardboard", [False, True])
@pytest.mark.parametrize(("card", "character"), PERKS, ids=PERK_IDS)
def test_a_face_up_characters_perk_is_automatic(card, character, cardboard):
    other = "Old" if character == "Wise" else "Wise"
    room = Room(other, character, parties=(A,) * 6 + (M, S), cardboard=cardboard).show(1)
    room.world[1].card.spent = ["a use"]
    assert has_perk(room.event(card.title).wait(), card.perk.effect)


@pytest.mark.parametrize(("card", "character"), PERKS, ids=PERK_IDS)
def test_a_face_down_character_can_claim_a_perk_exactly_when_the_card_says_so(card, character):
    room = Room("Old" if character == "Wise" else "Wise", character, parties=(A,) * 6 + (M, S)).event(card.title)
    note = room.view().card.notes[0].spell()
    assert room.forward(1).can("perk") == ("claimed" in note) != note.startswith("A face-up")
    if room.can("perk"):
        assert has_perk(room.answer("perk/0"), card.perk.effect)


def test_a_face_up_doctor_cannot_be_voted_out_when_the_inspector_calls():
    assert 1 not in Room("Wise", "Doctor").show(1).event("The Inspector Calls").wait().wait().settle().seats


def test_the_inspectors_shield_lasts_for_a_card_shown_or_claimed_during_the_discussion():
    room = Room("Wise", "Doctor", "Old").event("The Inspector Calls").wait()
    assert (room.prompt.key, room.view().card.title) == ("discuss 2", "The Inspector Calls")
    assert room.show(1).forward(2).answer("perk/0").wait().settle().seats == [0, 3, 4, 5, 6]


def test_a_cancelled_event_gives_no_perk():
    room = Room("Wise", "Racketeer", "Doctor").show(2).event("The Inspector Calls").use(1, "cancel")
    assert 2 in room.answer("yes").wait().settle().seats
    room = Room("Wise", "Racketeer").use(0, "spare").settle().event("Alibis").use(1, "cancel")
    assert room.world[0].card.spent == ["spare"]


@pytest.mark.parametrize("title", ["Tickets, Please", "Lightning"])
def test_an_event_that_turns_a_character_over_passes_over_face_up_ones(title):
    prompt = Room("Wise", "Bowie").show(1).event(title).wait().prompt
    assert "1" not in (prompt.pile if title == "Lightning" else [option.id for option in prompt.options])


def test_a_face_up_informer_who_is_dm_alone_learns_what_an_event_reveals():
    room = Room("Informer").show(0).event("Thin Walls").wait()
    assert "There is no mercenary among Yellow and Pink." in set(room.knows(0)) - set(room.log)


def test_each_of_many_sides_is_shown_until_it_is_acknowledged():
    room, hints = Room(), []
    card = EventCard("Roll Call", "All give their sides.", "show_side", "everyone", blood=True)
    room.rules = GAME.rules(replace(PACK, events=(card,) * len(PACK.events)))
    room.wait().answer(0, "told").wait()
    while room.prompt.key == "pause":
        hints.append(room.prompt.hint.spell(room.players))
        room.answer("done")
    assert (len(hints), hints[4]) == (7, "Orange is a mercenary.")


@pytest.mark.parametrize(
    ("title", "answers", "expected"),
    [("Lightning", [1, "Bowie"], "Yellow is the Bowie."), ("Mutiny", [3, "confirm"], "Green takes the DM token.")],
)
def test_what_the_table_must_copy_stays_among_the_rulings(title, answers, expected):
    room = Room("Wise", "Bowie").event(title).settle().answer(*answers)
    assert (room.prompt.key, room.view().rulings[-1].spell(room.players)) == ("vote?", expected)
