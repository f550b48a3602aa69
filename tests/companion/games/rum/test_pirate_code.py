"""Every card against the Ghost and the Hideout."""

import pytest
from msgspec.structs import replace

from companion.games.rum.effects import Apply
from companion.games.rum.pack import GhostPower
from companion.games.rum.world import Spot
from tests.cruise import HULL, RED, YELLOW, Cruise

HOSTILE_EFFECTS = ("broadside", "plunder", "board", "hex", "shove", "storm")


@pytest.mark.parametrize("effect", ["storm", "broadside"])
@pytest.mark.parametrize(("damage", "expected"), [(0, (1, 5, [])), (2, (0, 30, [4]))])
def test_a_card_damages_the_ghost_and_can_sink_it(effect, damage, expected):
    cruise = Cruise(ghost="on").ship(RED, at=10)
    ghost = cruise.world.ghost
    ghost.at, ghost.damage, ghost.stolen = 5, damage, ["3"]
    cruise.play(effect=effect).effect()
    assert (ghost.damage, ghost.at, cruise.values(RED)) == expected


@pytest.mark.parametrize("effect", HOSTILE_EFFECTS)
@pytest.mark.parametrize(("attacker_at", "victim_at"), [(0, 10), (10, 0)])
def test_no_card_harms_a_rival_from_or_in_the_hideout(effect, attacker_at, victim_at):
    cruise = Cruise().tile(5, "Reef").ship(RED, at=attacker_at).ship(YELLOW, at=victim_at, hold=(2,), doubloons=3)
    expected = cruise.view().ships[YELLOW]
    cruise.play(effect=effect, weather=True).end()
    while cruise.prompt.key != "act":
        cruise.answer(HULL if cruise.prompt.key == "damage" else cruise.offered[0])
    assert cruise.view().ships[YELLOW] == expected


@pytest.mark.parametrize("effect", HOSTILE_EFFECTS)
def test_a_hostile_effect_is_not_offered_in_the_hideout(effect):
    cruise = Cruise(ghost="on").ship(YELLOW, at=10, hold=(2,), doubloons=3)
    cruise.world.ghost.at = 11
    assert cruise.play(effect=effect).offered == ["end"]


def test_a_game_saved_while_choosing_a_target_from_the_hideout_plays_on():
    cruise = Cruise(3).ship(YELLOW, at=10).play()
    cruise.state.steps.append(Apply(cruise.card(effect="hex")))
    assert (cruise.answer("done").prompt.key, cruise[YELLOW].curses) == ("act", 0)


def test_the_ghosts_power_deals_no_damage_in_the_hideout():
    cruise = Cruise(ghost="on").ship(YELLOW, at=1).rest(2)
    cruise.pack = replace(cruise.pack, ghost=GhostPower("Wail", "damage"))
    card = cruise.card(gain=5)
    cruise.world.actions.cards.append(card)
    cruise.answer(card, "0", "done", HULL)
    assert (cruise[RED].damage, cruise[YELLOW].damage) == ([], [HULL])


def test_with_the_ghost_a_rival_can_be_pushed_onto_a_tile_that_nobody_has_named():
    cruise = Cruise(ghost="on", ours=("tiles", "maps")).ship(RED, at=10).ship(YELLOW, at=5)
    cruise.world.spots[4] = Spot()
    cruise.play(effect="shove").effect().answer(4, "done", "reef", HULL)
    assert (cruise[YELLOW].at, cruise[YELLOW].damage) == (4, [HULL])
