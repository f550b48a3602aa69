"""The Ghost. Its Cave is tile 30 unless a test moves it."""

import math
from random import Random

import pytest

from companion.games.rum.hunt import Prey, hunt
from companion.games.rum.sea import STANDARD, Sea, fault, within
from tests.cruise import HULL, RED, YELLOW, Cruise

GHOST = 2


def haunted(at=30, **ghost):
    cruise = Cruise(ghost="on")
    for name, value in {"at": at, **ghost}.items():
        setattr(cruise.world.ghost, name, value)
    return cruise


def ghost_turn(cruise, **actions):
    cruise.rest(2)
    card = cruise.card(**actions)
    cruise.world.actions.cards.append(card)
    return cruise.answer(card, "0")


def test_73_to_77_two_players_two_pairs_tiles_face_up_with_doubloons_and_the_ghost_in_the_cave():
    cruise = Cruise(ghost="on")
    spots, pairs = cruise.start
    assert all(spot.up and spot.coin == cruise.pack.tile(spot.tile).coin for spot in spots[1:])
    assert (len(pairs), cruise.pack.tile(spots[cruise.world.ghost.at].tile).kind) == (2, "cave")
    assert Cruise(3, ghost="on").world.ghost is None


def test_76_a_tiles_doubloon_goes_to_the_first_player_who_can_take_it():
    cruise = haunted().ship(RED, damage=(HULL,))
    cruise.world.spots[10].coin = True
    cruise.play(sail=1).sail(10).end().play(sail=3).sail(10, 11, 10)
    assert (cruise[RED].doubloons, cruise[YELLOW].doubloons) == (0, 1)


def test_with_cardboard_the_set_up_asks_only_for_the_cave_and_the_two_maps():
    cruise = Cruise(ghost="on", ours=("tiles", "maps", "actions"))
    assert sum(spot.up for spot in cruise.start[0][1:]) == 1
    assert all(pair.at for pair in cruise.start[1])


def test_77_78_and_90_it_plays_third_with_two_cards_which_are_then_discarded():
    cruise = ghost_turn(haunted())
    assert (cruise.view().active, len(cruise.view().played)) == (GHOST, 2)
    assert (len(cruise.answer("done").world.actions.discards), cruise.view().active) == (6, RED)


def test_79_80_and_81_it_gains_fires_its_power_at_five_then_repairs_before_it_hunts_and_attacks():
    cruise = haunted(doubloons=4, damage=2).pair(0, 1, at=27).ship(RED, at=28).ship(YELLOW, doubloons=3)
    ghost_turn(cruise, gain=2, repair=1, sail=1, attack=1)
    order = [
        word for line in cruise.log for word in ("spends", "mends", "sails to", "fires") if f"Ghost {word}" in line
    ]
    assert order == ["spends", "mends", "sails to"]
    assert (cruise.world.ghost.doubloons, cruise.world.ghost.damage, cruise[YELLOW].doubloons) == (1, 1, 1)
    assert cruise.draws().prompt.seat == RED


def test_82_and_83_it_hunts_the_most_valuable_on_an_island_or_a_ship_and_of_equals_the_nearest():
    assert ghost_turn(haunted().pair(0, 2, at=29).ship(RED, at=23, hold=(3,)), sail=1).world.ghost.at == 27
    assert ghost_turn(haunted().pair(0, 3, at=29).ship(RED, at=23, hold=(3,)), sail=1).world.ghost.at == 29
    assert ghost_turn(haunted().pair(0, 1, at=29).ship(RED, hold=(5,)), sail=1).world.ghost.at == 29


def test_84_and_88_it_goes_round_the_hideout_and_over_reefs():
    cruise = ghost_turn(haunted(at=15).pair(0, 3, at=16).tile(10, "Reef").tile(20, "Reef"), sail=2)
    assert (cruise.world.ghost.at in (11, 21), cruise.world.ghost.damage, cruise.prompt.key) == (True, 0, "pause")


@pytest.mark.parametrize(("player", "ends"), [(6, 11), (27, 21)])
def test_85_of_equal_routes_it_takes_one_that_ends_in_range(player, ends):
    assert ghost_turn(haunted(at=15).pair(0, 3, at=16).ship(RED, at=player), sail=2, attack=1).world.ghost.at == ends


def test_86_and_87_it_takes_what_it_reaches_and_hunts_again_with_no_treasures_effect():
    cruise = haunted().ship(RED, at=27, hold=(5,)).pair(0, 3, at=22)
    silk = next(n for n, each in enumerate(cruise.pack.treasures) if each.title == "Silk sails")
    ghost_turn(cruise.pair(1, silk + 1, at=17), sail=2).draws()
    assert (cruise.values(RED), cruise.view().ghost.stolen, cruise.world.ghost.at) == ([], (5, 3), 22)
    assert len(cruise.view().pairs) == 2


@pytest.mark.parametrize(("attacks", "hit"), [(0, []), (1, [RED]), (2, [RED, YELLOW])])
def test_89_it_deals_one_damage_to_everyone_within_as_many_tiles_as_it_has_attacks(attacks, hit):
    cruise = ghost_turn(haunted().ship(RED, at=30).ship(YELLOW, at=21), attack=attacks).answer(*[HULL] * len(hit))
    assert [seat for seat in (RED, YELLOW) if cruise[seat].damage == [HULL]] == hit
    assert ghost_turn(haunted(at=10), attack=3).prompt.key == "pause"


def test_a_kraken_that_it_turns_up_attacks_the_players_and_is_replaced():
    cruise = haunted().ship(RED, curses=1, loot=1).rest(2).answer("1", 1, "done").draws()
    assert (cruise[RED].loot, len(cruise.view().played)) == (0, 2)


@pytest.mark.parametrize(("hold", "after", "left"), [((), [2], (5,)), ((1, 1), [1, 1], (5,))])
def test_91_92_and_93_its_third_damage_sinks_it_for_its_last_treasure_and_it_returns_to_the_cave(hold, after, left):
    cruise = (
        haunted(at=10, damage=2, stolen=["4", "1"])
        .ship(RED, at=5, doubloons=2, hold=hold)
        .play(attack=2)
        .answer("fire", 2)
    )
    assert (cruise.values(RED), cruise.view().ghost.stolen) == (after, left)
    assert (cruise.world.ghost.at, cruise.world.ghost.damage) == (30, 0)


def brute_force(places, start, sails, attacks, prey, ships):
    """Tries every walk, on the tiles' real positions, and shares no code with the hunt."""
    points = [complex(across + down / 2, -down * math.sqrt(3) / 2) for across, down in places]
    tiles = range(1, len(points))

    def clockwise(one, other):
        way = points[other] - points[one]
        return round(math.degrees(math.atan2(way.real, way.imag))) % 360

    def beside(one):
        return [other for other in tiles if abs(abs(points[one] - points[other]) - 1) < 0.01]

    def flight(one, other):
        way = points[other] - points[one]
        return round(
            max(abs((way * complex(math.cos(a), math.sin(a))).imag) for a in (0, math.pi / 3, -math.pi / 3))
            / (math.sqrt(3) / 2)
        )

    walks, visited, arrivals = [(start,)], {start}, []
    while walks:
        arrivals += [(walk, each) for walk in walks for each in prey if each.at == walk[-1]]
        walks = [(*walk, near) for walk in walks for near in beside(walk[-1]) if near not in visited]
        visited |= {walk[-1] for walk in walks}
    if not arrivals:
        return (start,), None

    def score(arrival):
        walk, wanted = arrival
        route = walk[: sails + 1]
        near = len([at for at in ships if at and attacks and flight(route[-1], at) <= attacks])
        return (
            -wanted.value,
            len(walk),
            -near,
            wanted.seat is None,
            [clockwise(*route[n : n + 2]) for n in range(len(route) - 1)],
            prey.index(wanted),
        )

    walk, wanted = min(arrivals, key=score)
    return walk[: sails + 1], wanted if len(walk) <= sails + 1 else None


def test_its_choice_agrees_with_a_brute_force_search_on_1000_random_positions():
    random, shapes, caught = Random(0), [STANDARD], 0
    while len(shapes) < 8:
        shape = tuple(random.sample(within(4)[6:-6], 30))
        shapes += [shape] * (fault(shape) is None)
    for number in range(1000):
        sea, ships = Sea(shapes[number % 2 * random.randrange(8)]), [random.randrange(31) for _ in range(2)]
        prey = [
            Prey(random.randint(1, 3), at, seat, slot)
            for seat, at in enumerate(ships)
            for slot in range(random.randrange(3))
        ]
        prey += [Prey(random.randint(1, 3), random.randint(1, 30), None, slot) for slot in range(random.randrange(3))]
        position = random.randint(1, 30), random.randrange(5), random.randrange(4), prey, ships
        assert hunt(sea, *position) == brute_force(sea.places, *position), position
        caught += hunt(sea, *position)[1] is not None
    assert caught > 200


def test_when_it_has_hoarded_every_treasure_all_but_its_last_go_back():
    cruise = haunted().pair(0, 1, at=10).ship(RED, at=10)
    cruise.world.ghost.stolen, cruise.world.treasures.cards = cruise.world.treasures.cards, []
    view = cruise.play().answer("take/0").draws().view()
    assert (len(view.pairs), len(view.ghost.stolen)) == (2, 1)


def test_80_with_cardboard_cards_its_power_comes_before_its_hunt_and_a_kraken_can_be_reported():
    cruise = Cruise(ghost="on", ours=("actions",)).ship(RED, at=27, hold=(3,), curses=1).end().end()
    cruise.world.ghost.at = 30
    cruise.answer("kraken", 0, "done", "5/0")
    assert ([line.spell() for line in cruise.view().warnings], cruise.values(RED)) == (
        ["Apply the Ghost's power."],
        [3],
    )
    assert cruise.answer(1, 0).values(RED) == []


def test_it_is_shot_at_once_a_turn_and_takes_no_notice_of_maelstroms_or_doubloons():
    assert "fire" not in haunted(at=10).ship(RED, at=5, doubloons=2).play(attack=2).answer("fire", 0).offered
    cruise = haunted().pair(0, 3, at=1)
    cruise.world.maelstroms = [30, 1]
    for spot in cruise.world.spots[1:]:
        spot.coin = True
    assert (ghost_turn(cruise, sail=1).world.ghost.at in (26, 27), len(cruise.view().coins)) == (True, 30)


def test_its_counts_and_treasures_can_be_adjusted():
    cruise = haunted(damage=1).ship(RED, hold=(3,)).adjust("count:ghost", "damage/-1").adjust("hold:0:2", GHOST)
    assert (cruise.view().ghost.damage, cruise.view().ghost.stolen) == (0, (3,))
    assert cruise.adjust("hold:ghost", YELLOW).values(YELLOW) == [3]
