"""The Last Station: allies hunt the mercenaries among them, and the kiosk moderates."""

from companion.engine.rules import Game
from companion.games.station.audit import StationAudit
from companion.games.station.bot import choose
from companion.games.station.events import DIE
from companion.games.station.opening import BOTH_LOOK, SCRIPT
from companion.games.station.pack import SEATS, Pack
from companion.games.station.race import race
from companion.games.station.rules import LastStation, State
from companion.games.station.votes import BEATS
from companion.games.station.world import DECKS, SWITCHES

GAME = Game(
    name="station",
    title="The Last Station",
    blurb="Find the mercenaries among you before the last train leaves.",
    seats=SEATS,
    version=1,
    state_type=State,
    pack_type=Pack,
    rules=LastStation,
    audit=StationAudit(),
    bot=choose,
    decks=DECKS,
    dice=lambda pack: (DIE,),
    switches=SWITCHES,
    phrases=(*(words for words, _ in (*SCRIPT, *BEATS)), BOTH_LOOK),
    first_player="First DM",
    race=race,
)
