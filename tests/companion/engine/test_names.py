import pytest
from hypothesis import given
from hypothesis import strategies as st

from companion.engine.inputs import HandOn
from companion.engine.packs import read_pack
from companion.engine.rules import Setup
from companion.engine.session import Session
from companion.engine.words import COLOURS, Player, distinguish_players, normalise_name, say, who
from companion.games import GAMES


def start_game(*names):
    setup = Setup(tuple(Player(colour, name) for colour, name in enumerate(names)))
    return Session.new(GAMES["skies"], setup, read_pack(GAMES["skies"]), "seed")


@pytest.mark.parametrize(
    ("names", "expected"),
    [
        (("Sam", "Ada", "Sam"), ["Sam (Red)", "Ada", "Sam (Blue)"]),
        (("Zoë", "zoe "), ["Zoë (Red)", "zoe  (Yellow)"]),
        (("", "", "Green", ""), ["Red", "Yellow", "Green (Blue)", "Green"]),
        (("Red", "Ada"), ["Red", "Ada"]),
    ],
)
def test_a_name_that_could_mean_another_seat_is_shown_with_its_colour(names, expected):
    sight = start_game(*names).sight()
    assert list(map(str, sight.players)) == expected
    assert [sight.spell(say("{who}", who=who(seat))) for seat in range(len(names))] == expected


def test_a_seat_that_is_handed_on_to_a_namesake_is_distinguished():
    session = start_game("Sam", "Ada")
    session.submit(HandOn(1, "Sam"))
    assert session.sight().spell(session.log()[-1].text) == "Sam (Yellow) takes over from Ada."


@given(st.lists(st.sampled_from(["", "Sam", "sam!", "Sam (Red)", "Sam Blue", "?", *COLOURS[:4]]), max_size=6))
def test_no_two_seats_are_ever_displayed_alike(names):
    players = distinguish_players(tuple(Player(colour, name) for colour, name in enumerate(names)))
    assert len({normalise_name(str(player)) for player in players}) == len(names)
