"""The Last Bottle of Rum: pirates race to dig up treasure and bring it home."""

from companion.engine.rules import Game
from companion.games.rum.audit import RumAudit
from companion.games.rum.bot import choose
from companion.games.rum.pack import Pack
from companion.games.rum.race import race
from companion.games.rum.rules import LastBottle, State
from companion.games.rum.surveyor import RumSurveyor
from companion.games.rum.world import DECKS, SWITCHES

GAME = Game(
    name="rum",
    title="The Last Bottle of Rum",
    blurb="Dig up treasure, dodge the Kraken, and be first home with ten Loot.",
    seats=range(2, 6),
    version=1,
    state_type=State,
    pack_type=Pack,
    rules=LastBottle,
    audit=RumAudit(),
    bot=choose,
    decks=DECKS,
    dice=lambda pack: (pack.die,),
    switches=SWITCHES,
    surveyor=RumSurveyor,
    usually_ours=("tiles",),
    race=race,
)
