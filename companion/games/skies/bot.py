"""A plain player: heads for the nearest treasure, then for the Depot, and makes other choices at random."""

from random import Random

from companion.engine.prompts import Choose
from companion.games.skies.board import place_named
from companion.games.skies.navigation import get_flight_cost, get_goal_ports, measure_distances
from companion.games.skies.turn import STAY, SUGGESTED
from companion.games.skies.view import SkyView


def choose(view: SkyView, prompt: Choose, random: Random) -> str:
    if prompt.key != "fly" or prompt.seat is None:
        return random.choice(prompt.options).id
    ship = view.ships[prompt.seat]
    distances = measure_distances(view.board, get_goal_ports(ship.carries, view.piles))

    def get_cost(option_id: str) -> int:
        assert ship.place is not None
        return get_flight_cost(
            distances, ship.place if option_id == STAY else place_named(option_id), option_id == STAY
        )

    option_ids = [option.id for option in prompt.options if option.id != SUGGESTED]
    return min(option_ids, key=lambda option_id: (get_cost(option_id), random.random()))
