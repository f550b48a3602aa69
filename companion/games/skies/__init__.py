"""Sky Islands: airships fetch treasure from islands that will not stay put."""

from companion.engine.rules import Game
from companion.games.skies.audit import SkyAudit
from companion.games.skies.bot import choose
from companion.games.skies.islands import ISLAND_DIE
from companion.games.skies.pack import Pack
from companion.games.skies.race import race
from companion.games.skies.rules import SkyIslands, State
from companion.games.skies.surveyor import SkySurveyor
from companion.games.skies.world import DECKS, SWITCHES

GAME = Game(
    name="skies",
    title="Sky Islands",
    blurb="Fly for treasure among islands that will not stay put.",
    seats=range(2, 5),
    version=1,
    state_type=State,
    pack_type=Pack,
    rules=SkyIslands,
    audit=SkyAudit(),
    bot=choose,
    decks=DECKS,
    dice=lambda pack: (pack.die, ISLAND_DIE),
    switches=SWITCHES,
    surveyor=SkySurveyor,
    race=race,
)
