import pytest
from msgspec.structs import replace

from companion.engine.inputs import Adjust, HandOn, Peek, Undo
from companion.engine.packs import read_pack
from companion.engine.prompts import retire_key
from companion.engine.race import Runner, swings
from companion.engine.rules import Setup
from companion.engine.session import Session
from companion.engine.words import Player
from companion.errors import Refused
from companion.games import GAMES
from tests.finished import SHORT, play_on, recap_of
from tests.standoff import PACK, STANDOFF


def begun(name, players=None, box=False, seed="seed"):
    game = GAMES[name]
    seats = tuple(map(Player, range(players or game.seats[0] + 1)))
    return Session.new(game, Setup(seats, ours=tuple(game.decks) * box, switches=SHORT), read_pack(game), seed)


def told(recap):
    return [moment.text.spell(recap.players) for moment in recap.turning_points]


def test_swings_say_who_drew_level_who_led_and_who_led_for_good():
    found = swings([Runner([0, 2, 2, 2, 1], 0), Runner([0, 0, 2, 5, 5], 1)])
    assert sorted(swing[:4] for swing in found) == [
        (1, 0, 2, "lead"),
        (2, 1, 2, "level"),
        (3, 1, 3, "last lead"),
        (4, 0, -1, ""),
    ]


def test_a_leader_who_leaves_did_not_lead_for_good():
    assert [swing.brings for swing in swings([Runner([0, 2], 0), Runner([0, 0, 0], 1)])] == ["lead"]


@pytest.mark.parametrize("box", [False, True])
@pytest.mark.parametrize("name", GAMES)
def test_every_game_has_every_player_in_its_race_and_turning_points_in_order(name, box):
    session = play_on(begun(name, box=box))
    recap = recap_of(session)
    seats = [runner.seat for chart in recap.charts for runner in chart.runners if runner.seat is not None]
    assert sorted(seats) == list(range(len(recap.players)))
    steps = [moment.step for moment in recap.turning_points]
    assert 1 <= len(steps) <= 5
    assert steps == sorted(steps)
    assert all(sentence.endswith(".") for sentence in told(recap))
    assert recap.sight(len(recap.steps) - 1).view == session.sight().view


@pytest.mark.parametrize("box", [False, True])
def test_sky_islands_charts_the_values_that_were_secret_and_ends_on_the_totals(box):
    session = play_on(begun("skies", box=box))
    recap, ships = recap_of(session), session.sight().view.ships
    for runner, ship in zip(recap.charts[0].runners, ships, strict=True):
        values = [card.value for card in ship.shown]
        assert sorted(set(runner.scores)) == [sum(values[:count]) for count in range(len(values) + 1)]
    before_the_reveal = next(step for step in range(len(recap.steps)) if recap.sight(step).view.ended) - 1
    assert all(runner.scores[before_the_reveal] == runner.scores[-1] for runner in recap.charts[0].runners)
    assert any("the last turns begin" in sentence for sentence in told(recap))


def test_rum_charts_loot_to_the_winning_trade_and_blames_the_kraken_rightly():
    session = play_on(begun("rum", 4))
    recap = recap_of(session)
    assert [each.scores[-1] for each in recap.charts[0].runners] == [ship.loot for ship in session.sight().view.ships]
    assert told(recap)[-1].endswith("Loot and wins.")
    moments = session.game.race(session.referee.pack, recap.steps).moments
    krakens = [moment for moment in moments if "Kraken" in moment.text.template]
    assert krakens
    for moment in krakens:
        assert f"loses {moment.text.fields['loot']} Loot" in recap.steps[moment.step].news[0].text.spell(recap.players)


def test_the_last_station_sorts_players_by_side_and_ends_each_lane_where_they_fell():
    session = play_on(begun("station", 12))
    recap, seats = recap_of(session), session.sight().view.seats
    for chart in recap.charts:
        for runner in chart.runners:
            assert chart.title == f"The {seats[runner.seat].party.team}"
            fates = [recap.sight(step).view.seats[runner.seat].fate for step in range(len(recap.steps))]
            assert len(runner.scores) == fates.count("")


def test_tortuga_races_for_doubloons_against_its_wounds():
    session = play_on(begun("tortuga"))
    (gold, health), view = recap_of(session).charts, session.sight().view
    assert (gold.goal, gold.runners[0].scores[-1]) == (3, view.doubloons)
    assert [each.scores[-1] for each in health.runners] == [*(each.health for each in view.pirates), view.hull]


@pytest.mark.parametrize("name", GAMES)
def test_a_player_who_left_stops_short(name):
    session = play_on(begun(name), 30)
    retire = next(each for each in session.adjustments() if each.key == retire_key(1))
    session.submit(Adjust(session.sight().adjust_number, retire.key, retire.options[0].id))
    recap = recap_of(play_on(session))
    (runner,) = (runner for chart in recap.charts for runner in chart.runners if runner.seat == 1)
    assert len(runner.scores) < len(recap.steps)


def test_moves_that_were_undone_are_left_out_and_a_seat_has_its_last_name():
    straight, crooked = play_on(begun("skies"), 20), play_on(begun("skies"), 20)
    play_on(crooked, 1, seed=5)
    crooked.submit(Undo(agreed=True))
    crooked.submit(HandOn(0, "Zoë"))
    play_on(crooked).submit(Peek(1))
    assert recap_of(crooked).steps == recap_of(play_on(straight)).steps
    assert recap_of(crooked).players[0] == Player(0, "Zoë")


def test_no_rule_is_played_again(monkeypatch):
    session = play_on(begun("skies"))
    for method in ("start", "apply", "prompts"):
        monkeypatch.setattr(type(session.referee.rules), method, lambda *_: pytest.fail("A rule was played"))
    recap = recap_of(session)
    assert [recap.sight(step).view.round for step in recap.rounds] == list(range(1, len(recap.rounds) + 1))


def test_a_game_in_play_has_no_recap():
    with pytest.raises(Refused, match="not over"):
        recap_of(play_on(begun("station"), 40))


def test_a_game_that_tells_of_no_race_still_gets_one_without_its_private_lines():
    players = (Player(0), replace(Player(1), name="Ben"))
    recap = recap_of(play_on(Session.new(STANDOFF, Setup(players), PACK, "seed")))
    assert [runner.seat for runner in recap.charts[0].runners] == [0, 1]
    assert "Hands are shown." in told(recap)
    assert not [event for step in recap.steps for event in step.news if event.only]
