"""Tortuga's Treasure: one crew hunts eight doubloons, and the kiosk plays the enemy."""

from companion.engine.rules import Game
from companion.games.tortuga.audit import TortugaAudit
from companion.games.tortuga.bot import choose
from companion.games.tortuga.pack import CANNON_DIE, COMBAT_DIE, FLAG_DIE, REPAIR_DIE, WIND_DIE, Pack
from companion.games.tortuga.race import race
from companion.games.tortuga.rules import State, Tortuga
from companion.games.tortuga.surveyor import TortugaSurveyor
from companion.games.tortuga.world import DECKS, SWITCHES, crews

GAME = Game(
    name="tortuga",
    title="Tortuga's Treasure",
    blurb="One crew, eight doubloons, and the kiosk as the enemy.",
    seats=range(2, 5),
    version=1,
    state_type=State,
    pack_type=Pack,
    rules=Tortuga,
    audit=TortugaAudit(),
    bot=choose,
    decks=DECKS,
    dice=lambda pack: (COMBAT_DIE, WIND_DIE, FLAG_DIE, CANNON_DIE, REPAIR_DIE),
    switches=SWITCHES,
    surveyor=TortugaSurveyor,
    layouts=crews,
    first_player="",
    race=race,
)
