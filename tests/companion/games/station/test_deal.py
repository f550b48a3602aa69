"""Parts, the deal and the introduction. The numbers in the names are those of the rules in the rulebook's order."""

from collections import Counter

import pytest
from msgspec.structs import replace

from companion.engine.prompts import Countdown
from companion.engine.rules import Setup
from companion.engine.session import Session
from companion.engine.words import Player
from companion.errors import Refused
from companion.games.station import GAME
from companion.games.station.cast import Character
from companion.games.station.pack import Parties
from tests.waiting_room import PACK, A, H, M, Room, S

WITH_HIDDEN = (A, M, A, S, A, H, A)


def dealt(players, seed="seed"):
    session = Session.new(GAME, Setup(tuple(map(Player, range(players)))), PACK, seed)
    return session.referee.state(session.journal.move(0).snapshot).world


def before_the_introduction(**options):
    room = Room(parties=WITH_HIDDEN, start=False, **options)
    return room.answer(*room.cards[:10], *["done"] * 7)


def test_1_there_are_16_characters_30_events_and_4_poison_cards():
    assert len(Character) == 16
    assert len({card.title for card in (PACK.opening, PACK.final, *PACK.events)}) == 30
    assert [poison.fatal for poison in PACK.poisons].count(True) == 1
    assert len(PACK.poisons) == 4


@pytest.mark.parametrize("players", [4, 13])
def test_2_it_is_for_5_to_12(players):
    with pytest.raises(Refused):
        Session.new(GAME, Setup((Player(0),) * players), PACK, "seed")


def test_3_4_5_and_27_twelve_players_get_different_characters_with_three_aside_and_one_boxed():
    world = dealt(12)
    cards = [each.card.character for each in world.travellers]
    assert (len(cards), len(world.spares), len(world.undealt)) == (12, 3, 1)
    assert sorted(cards + world.spares + world.undealt) == sorted(Character)


def test_6_and_27_parties_are_shuffled_and_say_nothing_of_characters():
    worlds = [dealt(5, str(seed)) for seed in range(300)]
    assert all(Counter(each.party for each in world.travellers) == {A: 3, M: 1, S: 1} for world in worlds)
    assert len({(world[0].party, world[0].card.character) for world in worlds}) >= 44


def test_7_each_sees_their_own_two_cards_and_nobody_else_does():
    room = Room("Bowie", "Doctor", "Fool", "Old", "Sly")
    assert [card.title for card in room.view(4).hand[:2]] == ["Mercenary", "The Sly"]
    assert "Sly" not in repr((room.view(), room.view(0), room.log))
    assert all(seat.party is None for seat in room.view(0).seats)


def test_8_9_and_16_the_first_dm_opens_with_here_we_go_and_then_passes_the_token():
    room = before_the_introduction().answer("skip")
    assert (room.prompt.seat, room.prompt.pile) == (1, ("opening",))
    assert room.answer("opening").view().card.title == "Here We Go"
    assert room.answer("resolved").prompt.key == "token"


def test_11_to_15_the_introduction_is_spoken_in_order_untouched_and_within_a_minute():
    room, spoken, seconds = before_the_introduction().answer("speak"), [], 0
    while isinstance(room.prompt, Countdown):
        assert (len(room.prompts), room.prompt.done) == (1, None)
        spoken.append(room.prompt.speech.template.lower())
        seconds += room.prompt.seconds
        room.wait()
    heard = [
        "close your eyes",
        "not the hidden one: open",
        "close",
        "thumb",
        "hidden mercenary, open",
        "thumbs down",
        "everyone, open",
    ]
    assert all(words in line for words, line in zip(heard, spoken, strict=True))
    assert seconds <= 60


def test_35_the_hidden_mercenary_knows_the_others_and_they_do_not_know_the_hidden_one():
    room = Room(parties=WITH_HIDDEN)
    assert [room.view(seat).fellows for seat in range(7)] == [(), (3,), (), (1,), (), (1, 3), ()]
    assert room.knows(5) == ["On your side: Yellow and Green."]


def test_123_a_switch_lets_the_special_and_the_hidden_open_their_eyes_together():
    assert [Room(parties=WITH_HIDDEN, together="yes").view(seat).fellows for seat in (1, 3)] == [(3,), (1, 5)]


def test_122_a_switch_lets_a_mercenary_pick_a_character_while_everyone_seems_to():
    room = Room(parties=(A, A, S, A, A), start=False, wish="yes")
    assert (room.prompt.secret, len(room.offered)) == (True, 16)
    room.answer("Bowie", "Bowie", "Uzbek", "Bowie", "Bowie")
    while room.prompt.key == "deal":
        room.answer(room.prompt.pile[-1])
    assert [each.card.character == "Uzbek" for each in room.world.travellers] == [False, False, True, False, False]


@pytest.mark.parametrize(
    ("players", "name", "counts"),
    [
        (5, "Normal", (3, 1, 1, 0)),
        (5, "Hard", (3, 1, 0, 1)),
        (5, "Man of the hour", (4, 0, 1, 0)),
        (6, "Easy", (4, 0, 1, 1)),
        (10, "Easy", (6, 3, 0, 1)),
    ],
)
def test_117_to_121_the_printed_rows_with_the_tenth_corrected(players, name, counts):
    assert Parties(*counts, name, house=False) in PACK.parties_for(players)
    assert sum(not row.house for row in PACK.parties) == 5


@pytest.mark.parametrize(
    "counts", [(3, 1, 1, 1), (5, 0, 0, 0), (5, 0, 2, 0), (5, 0, 0, 2), (6, 3, 2, 1), (12, 1, 0, 0)]
)
def test_33_and_36_allies_outnumber_mercenaries_with_at_most_one_special_and_one_hidden(counts):
    with pytest.raises(ValueError, match=r"mercenar|players"):
        Parties(*counts)


def test_37_twelve_players_have_one_to_five_mercenaries():
    assert len(Parties(11, 1, 0, 0).cards) == len(Parties(7, 3, 1, 1).cards) == 12


def test_41_and_44_only_starred_events_are_optional():
    assert len(Room(stars="in").world.events) == 28
    assert [card.star for card in PACK.events].count(False) == len(Room().world.events) == 26
    assert not any(PACK.events[int(card)].star for card in Room().world.events)


def test_42_a_third_of_the_events_must_be_blood():
    with pytest.raises(ValueError, match="blood"):
        type(PACK)(
            PACK.parties,
            PACK.poisons,
            PACK.opening,
            PACK.final,
            tuple(replace(card, blood=False) for card in PACK.events),
        )
