"""A game of Tortuga's Treasure played straight on the rules."""

from companion.engine.packs import read_pack
from companion.engine.prompts import Draw, Roll
from companion.games.tortuga import GAME
from companion.games.tortuga.mat import HEXES
from companion.games.tortuga.world import Enemy
from tests.staged import Staged

PACK = read_pack(GAME)
CAPTAIN, MIDSHIPMAN, GUNNER, SURGEON = range(4)
SLASH, SHOT, BLOCK = "slash", "shot", "block"


class Raid(Staged):
    """Our ship is on K8, and the Captain is about to set a course. Ships are "PLACE" or "PLACE FLAG", by chip."""

    def __init__(self, *ships, wind="N", players=4, crew=None, **switches):
        super().__init__(GAME.rules(PACK), players, switches=switches, layout=crew)
        while isinstance(self.prompt, Draw):
            self.answer(self.prompt.pile[0])
        self.first_ships = list(self.world.enemies)
        corners = iter(["A1", "U1", "A15", "U15"])
        places = [
            *(ship.split() for ship in ships),
            *([next(corners)] for _ in range(len(self.first_ships) - len(ships))),
        ]
        self.world.enemies = [Enemy(chip, HEXES[at], *flag) for chip, (at, *flag) in enumerate(places, 1)]
        self.answer("go").answer(wind)

    def __getitem__(self, seat):
        return self.world.pirates[seat]

    def ship(self, chip):
        return self.world.enemy(chip)

    @property
    def asides(self):
        """The open asides, by the id of each one's option."""
        return {prompt.options[0].id: prompt for prompt in self.prompts if prompt.aside}

    @property
    def offered(self):
        return [*super().offered, *self.asides]

    def then(self, *answers):
        """Give each of `answers` to the aside that offers it, or else to the awaited prompt."""
        for answer in answers:
            prompt = self.asides.get(answer, self.prompt)
            self.reply(prompt, *answer.split(" ") if isinstance(prompt, Roll) else [answer])
        return self

    @property
    def foes(self):
        return [foe.health for foe in self.world.battle.foes]

    def board(self, crew=3):
        """Board ship 1, which must be alongside; its hands have 2 HP, and its leader, who is last, 4."""
        return self.then("stay", "board/1", f"crew {crew}")

    def win(self):
        for foe in self.world.battle.foes:
            foe.health = 0
        self.world.battle.foes[-1].health = 1
        return self.then("shot block", "go")


def boarding(crew=3, **options):
    return Raid("K7 Pirate", **options).board(crew)
