"""The kiosk's Maps on physical tiles, which are either printed, with island names, or bought, without them."""

from random import Random

import pytest

from companion.engine.inputs import Reply
from companion.engine.rules import Setup
from companion.engine.session import Session
from companion.engine.simulate import bot_reply
from companion.engine.survey import open_prompt
from companion.engine.words import Player
from companion.games.rum import GAME
from companion.games.rum.tiles import Flip, WhichTile
from companion.games.rum.world import Spot
from tests.cruise import HOUSE, RED, TILE, Cruise


def start_session(ours=("tiles",), seed="seed", **switches):
    return Session.new(GAME, Setup((Player(0), Player(1)), ours=ours, switches=switches), HOUSE, seed)


def submit_answers(session, *values):
    for value in values:
        session.submit(Reply(session.sight().asked[0].number, (value,)))
    return open_prompt(session.sight())


def test_the_tile_set_is_asked_once_and_has_no_default():
    session, rng = start_session(), Random(0)
    prompt = open_prompt(session.sight())
    assert [(option.id, option.primary) for option in prompt.options] == [("printed", False), ("bought", False)]
    keys = []
    while prompt := open_prompt(session.sight()):
        keys.append(prompt.key)
        session.submit(bot_reply(session, rng))
    assert (keys.count("tile set"), "flip" in keys) == (1, True)


@pytest.mark.parametrize(
    ("ours", "switches"), [((), {}), (("tiles", "maps"), {}), (("tiles",), {"tile_set": "bought"})]
)
def test_the_tile_set_is_not_asked_when_it_is_known_or_irrelevant(ours, switches):
    assert open_prompt(start_session(ours, **switches).sight()).key != "tile set"


def test_a_printed_tile_is_named_in_one_answer_and_never_by_the_kiosk():
    cruise = Cruise(ours=("tiles",), tile_set="printed")
    cruise.world.spots[10], cruise.world.spots[5] = Spot(), Spot()
    assert not {"plain", "coin"} & {option.id for option in cruise.play(sail=2).answer("sail/10").prompt.outcomes}
    cruise.answer(TILE["Dolphin Bay"])
    assert (cruise.view().tiles[10].title, cruise[RED].doubloons, cruise.prompt.key) == ("Dolphin Bay", 1, "act")
    assert TILE["Dolphin Bay"] not in [option.id for option in cruise.answer("sail/5").prompt.outcomes]


@pytest.mark.parametrize("step_type", [Flip, WhichTile])
def test_a_save_without_a_tile_set_asks_for_it_before_naming_a_tile(step_type):
    cruise = Cruise(ours=("tiles",)).play()
    cruise.world.spots[10], cruise.world.switches = Spot(), {}
    cruise.state.steps.append(step_type(10))
    assert cruise.prompt.key == "tile set"
    assert cruise.answer("printed", TILE["Lone Palm"]).view().tiles[10].title == "Lone Palm"


def test_a_wrong_tile_set_can_be_adjusted():
    cruise = Cruise(ours=("tiles",), tile_set="bought").play(sail=1)
    cruise.world.spots[10] = Spot()
    cruise.answer("sail/10").adjust("tile set", "printed")
    assert TILE["Lone Palm"] in [option.id for option in cruise.prompt.outcomes]


def test_with_the_ghost_and_bought_tiles_the_kiosk_decides_where_each_map_leads():
    positions = set()
    for seed in range(12):
        session = start_session(seed=str(seed), ghost="on", tile_set="bought")
        prompt = submit_answers(session, "30")
        assert prompt.key == "flip"
        assert not any(option.route for option in prompt.options)
        reef = prompt.text.fields["tile"]
        island = submit_answers(session, "reef").text.fields["tile"]
        assert submit_answers(session, "coin", "plain").key == "captain"
        view = session.sight().view
        assert (view.tiles[reef].kind, view.pairs[0].at, view.coins) == ("reef", island, (island,))
        assert [view.tiles[pair.at].title for pair in view.pairs] == [pair.island for pair in view.pairs]
        positions.add(island)
    assert len(positions) > 6


def test_with_the_ghost_and_printed_tiles_the_table_points_out_the_named_island():
    session = start_session(ghost="on", tile_set="printed")
    prompt = submit_answers(session, "30")
    assert prompt.text.spell() == f"Where is {session.sight().view.pairs[0].island}?"


def test_a_map_gets_an_island_when_the_last_bought_tile_is_not_one():
    cruise = Cruise(ours=("tiles",), tile_set="bought").tile(5, "Lone Palm")
    cruise.world.spots[10] = Spot()
    cruise.play(sail=1).answer("sail/10", "outpost").end().draws()
    assert [pair.at for pair in cruise.view().pairs] == [5, 5, 5]
