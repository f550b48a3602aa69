"""Turning tiles over, and identifying the physical ones."""

from companion.engine.prompts import Answer, Choose, Draw, Option, Prompt
from companion.engine.words import say, verbatim
from companion.games.rum.pack import TOLD_TILES
from companion.games.rum.play import Play, Step
from companion.games.rum.world import TILE_SET

KINDS = tuple(
    Option(card, verbatim(tile.title), "circle-multiple" if card == "coin" else tile.icon)
    for card, tile in TOLD_TILES.items()
)
TILE_SET_OPTIONS = (Option("printed", say("Printed tiles"), "printer"), Option("bought", say("Bought tiles"), "store"))
FOUND = {
    "Plain": "Tile {tile} is plain.",
    "Doubloon": "Tile {tile} bears a doubloon.",
    "Open water": "Tile {tile} is open water.",
    "Reef": "Tile {tile} is a Reef.",
    "Outpost": "Tile {tile} is an Outpost.",
    "Cave": "Tile {tile} is the Cave.",
}
"""What is said of a tile whose title is no name of its own."""


def turn_up(play: Play, tile: int, card: str) -> None:
    spot = play.world.spots[tile]
    spot.tile, spot.up, spot.coin = card, True, play.pack.tile(card).coin
    for pair in play.world.pairs:
        pair.at = tile if pair.map == card else pair.at


def select_tile_set(play: Play, tile_set: str) -> None:
    play.world.switches = {**play.world.switches, TILE_SET.key: tile_set}
    play.tell("The tiles are the printed set." if tile_set == "printed" else "The tiles are from a bought box.")


class TileSetStep(Step):
    """A step that depends on `World.tile_set`, and asks for it first if set-up has not recorded it."""

    def ask(self, play: Play) -> Prompt | None:
        if play.world.tile_set != "ask":
            return self.build_prompt(play)
        hint = say("Printed tiles come from this kiosk, and bear its islands' names.")
        return Choose(key="tile set", text=say("Which tiles are on the table?"), hint=hint, options=TILE_SET_OPTIONS)

    def build_prompt(self, play: Play) -> Prompt | None:
        """Return the step's own prompt, once the tile set is known."""
        return None

    def take(self, play: Play, answer: Answer) -> None:
        if answer.key == "tile set":
            select_tile_set(play, answer.values[0])
        else:
            super().take(play, answer)


class ChooseTileSet(TileSetStep):
    def do(self, play: Play, *values: str) -> None:
        """Do nothing: `take` has recorded the answer."""


def name_island(play: Play, tile: int, island: str) -> None:
    """Make the bought `tile` the pack's `island`. The doubloon icon stays that of the physical tile."""
    has_coin = play.world.spots[tile].coin
    turn_up(play, tile, island)
    play.world.spots[tile].coin = has_coin
    play.reveal("It is {title}.", title=play.pack.tile(island).title)


class NameIsland(Step):
    """House Maps on bought tiles: a plain tile becomes one of the Maps' islands, while any is left."""

    tile: int

    def ask(self, play: Play) -> Prompt | None:
        found = {spot.tile for spot in play.world.spots if spot.up}
        pile = tuple(str(n) for n, tile in enumerate(play.pack.tiles) if tile.kind == "island" and str(n) not in found)
        return Draw(key="island", text=say("Which island is it?"), deck="islands", pile=pile) if pile else None

    def do(self, play: Play, *values: str) -> None:
        if values:
            name_island(play, self.tile, values[0])


def start_flip(play: Play, tile: int) -> None:
    """Push a Flip for `tile`. The table sees a physical tile before the kiosk does, so the Reveal comes first."""
    world = play.world
    if "tiles" in world.ours and not (world.spots[tile].up or world.ghost):
        play.reveal("Tile {tile} is turned over.", tile=tile)
    play.then(Flip(tile))


class Flip(TileSetStep):
    """Identifies `tile`. Naming it `again`, as a correction, pays nothing. If it is plain, it becomes `island`."""

    tile: int
    again: bool = False
    island: str | None = None

    def build_prompt(self, play: Play) -> Prompt | None:
        world = play.world
        if (spot := world.spots[self.tile]).up:
            return None
        hint, outcomes = say("Tap what its face shows."), KINDS
        if world.tile_set == "printed":
            hint, outcomes = say("Tap the name on its face."), _list_unfound_tiles(play)
        elif self.island:
            hint = say("The kiosk has drawn this tile for {island}.", island=play.pack.tile(self.island).title)
        return Draw(
            key="flip",
            seat=None if self.island or play.seat == world.ghost_seat else play.seat,
            text=say("What is tile {tile}?", tile=self.tile),
            hint=hint,
            deck="tiles",
            pile=(spot.tile,),
            outcomes=outcomes,
        )

    def do(self, play: Play, *values: str) -> None:
        if not values:
            return
        turn_up(play, self.tile, values[0])
        title = play.pack.tile(values[0]).title
        play.reveal(FOUND.get(title, "Tile {tile} is {title}."), tile=self.tile, title=title)
        if "tiles" not in play.world.ours:
            play.record_change(say(FOUND.get(title, "Tile {tile} is {title}."), tile=self.tile, title=title))
        if values[0] in ("plain", "coin") and play.world.tile_set == "bought":
            if self.island:
                name_island(play, self.tile, self.island)
            else:
                play.then(NameIsland(self.tile))
        if play.world.ghost and play.kind(self.tile) == "cave":
            play.world.ghost.cave = self.tile
            if not play.world.round:
                play.world.ghost.at = self.tile
        if self.again:
            play.world.spots[self.tile].coin = False
        elif not play.world.ghost:
            play.did("explored")
            if bonus := max(0, play.trait(play.seat, "explorer")):
                play.gain(play.seat, bonus)


class WhichTile(Flip):
    """The tag under which saves from 0.2.0 and earlier store the Flip of a printed tile."""


def _list_unfound_tiles(play: Play) -> tuple[Option, ...]:
    """Return an option for each of the pack's tiles that has a copy still unidentified."""
    found = [spot.tile for spot in play.world.spots if spot.up]
    return tuple(
        Option(str(index), verbatim(tile.title), tile.icon)
        for index, tile in enumerate(play.pack.tiles)
        if found.count(str(index)) < tile.copies
    )


def pick_up_coin(play: Play, tile: int) -> None:
    spot = play.world.spots[tile]
    if spot.coin:
        # In the Ghost's game the doubloon really lies there, and waits for someone who can take it.
        spot.coin = not play.gain(play.seat, 1) and play.world.ghost is not None
