"""The pairs of Map and Treasure."""

from companion.engine.events import Reveal
from companion.engine.prompts import CARDBOARD, Choose, Draw, Option, Prompt
from companion.engine.words import Seat, say, who
from companion.games.rum.harm import stow
from companion.games.rum.pack import TOLD_TREASURES
from companion.games.rum.play import Play, Step
from companion.games.rum.sea import HIDEOUT, NUMBERS
from companion.games.rum.tiles import Flip, TileSetStep, turn_up
from companion.games.rum.world import Pair

VALUES = tuple(
    Option(card, say("Worth {value}", value=each.value), "treasure-chest") for card, each in TOLD_TREASURES.items()
)
UNFOUND = Option("unfound", say("Not found yet"), primary=True)


class NewPair(Step):
    """The Map comes first, and its Treasure after; a new pair takes the `slot` of the old."""

    slot: int
    map: str | None = None

    def ask(self, play: Play) -> Prompt | None:
        world = play.world
        if not world.treasures.pile:
            return None
        if self.map is None:
            return Draw(key="map", text=say("Turn up a Map"), deck="maps", pile=world.maps.pile)
        text = say("What is Treasure {number} worth?", number=self.slot + 1)
        return Draw(key="treasure", text=text, deck="maps", pile=world.treasures.pile, outcomes=VALUES)

    def do(self, play: Play, *values: str) -> None:
        world = play.world
        if not values:
            if world.ghost and len(world.ghost.stolen) > 1:
                world.treasures.discard(*world.ghost.stolen[:-1])
                del world.ghost.stolen[:-1]
                play.instruct(say("The Treasures have run out, so all but the Ghost's last are buried again."))
                play.then(self)
            return
        deck, (card,) = world.maps if self.map is None else world.treasures, values
        if card.isdecimal():
            play.take_card(deck.cards, deck.discards, card, "Maps" if self.map is None else "Treasures")
        elif self.map is None and world.round:
            play.reveal("A new pair is turned up.")
        if self.map is None:
            play.then(NewPair(self.slot, card))
            return
        found = (tile for tile, spot in enumerate(world.spots) if spot.up and spot.tile == self.map != CARDBOARD)
        world.pairs.insert(self.slot, Pair(self.map, card, next(found, None)))
        treasure = play.pack.treasure(card)
        if self.map == CARDBOARD:
            play.tell("The new Treasure is worth {value}.", value=treasure.value)
        else:
            island = play.pack.tile(self.map).title
            play.reveal(
                "{title}, worth {value}, is buried on {island}.",
                title=treasure.title,
                value=treasure.value,
                island=island,
            )
            tile = world.pairs[min(self.slot, len(world.pairs) - 1)].at
            text = say(
                "Map {number} is now {place}, worth {value}.",
                number=self.slot + 1,
                place=island if tile is None else play.place(tile),
                value=treasure.value,
            )
            play.record_change(text, f"pair {self.slot}")
        play.then(Locate(min(self.slot, len(world.pairs) - 1)))

    def skip(self, play: Play) -> None:
        if self.map:
            play.world.maps.discard(self.map)


class Locate(TileSetStep):
    """Finds the tile of the Map in `slot`, if it may be face up without the kiosk knowing.

    The table points out an island that it can recognise. Bought tiles bear no house names, so the kiosk draws one.
    """

    slot: int

    def build_prompt(self, play: Play) -> Prompt | None:
        world = play.world
        if self.slot >= len(world.pairs) or (pair := world.pairs[self.slot]).at is not None:
            return None
        if pair.map == CARDBOARD:
            tiles = [tile for tile in NUMBERS if world.spots[tile].up or world.ghost]
            text = say("Where is that Map's island?")
        else:
            unknown_tiles = [tile for tile in NUMBERS if not world.spots[tile].up]
            tiles = unknown_tiles if world.ghost else []
            text = say("Where is {island}?", island=play.pack.tile(pair.map).title)
            if world.tile_set == "bought":
                # A bought box may have fewer plain tiles than the pack has Maps; two Maps then share an island.
                tiles = tiles if unknown_tiles else [tile for tile in NUMBERS if play.kind(tile) == "island"]
                pile = tuple(map(str, tiles))
                return Draw(key="island tile", text=text, deck="island tiles", pile=pile) if pile else None
        options = (*play.tile_options(tiles), *([] if world.ghost else [UNFOUND]))
        is_named = pair.map != CARDBOARD
        hint = say("Tap its tile. If that is not lit, rename it under Adjust.") if is_named else say("Tap its tile.")
        return Choose(key="locate", text=text, hint=hint, options=options) if tiles else None

    def do(self, play: Play, *values: str) -> None:
        if values == (UNFOUND.id,):
            play.tell("Its island has not been found.")
        elif values:
            pair, tile = play.world.pairs[self.slot], int(values[0])
            if play.world.tile_set == "bought":
                text = say("The kiosk draws tile {tile} for Map {number}.", tile=tile, number=self.slot + 1)
                play.report_change(text, f"marker {self.slot}", Reveal(text))
                if not play.world.spots[tile].up:
                    play.then(Flip(tile, island=pair.map), self)
                    return
            elif pair.map != CARDBOARD:
                turn_up(play, tile, pair.map)
            play.place_map(self.slot, tile)


def replace_pair(play: Play, slot: int) -> str:
    """Discard a Map and have a new pair shown; the result is the old one's Treasure."""
    pair = play.world.pairs.pop(slot)
    play.world.maps.discard(pair.map)
    play.then(NewPair(slot))
    return pair.treasure


def take(play: Play, slot: int) -> None:
    card = replace_pair(play, slot)
    treasure = play.pack.treasure(card)
    told = "{who} takes a treasure worth {value}." if card in TOLD_TREASURES else "{who} takes {title}, worth {value}."
    play.report_change(say(told, who=who(play.seat), title=treasure.title, value=treasure.value))
    stow(play, card)


def list_takeable_pairs(play: Play) -> list[int]:
    """Return the slots of the pairs known to be on the active ship's tile, or none if its hold is full."""
    slots = [slot for slot, pair in enumerate(play.world.pairs) if pair.at == play.ship.at]
    return slots if slots and play.has_room() else []


def pairs_here(play: Play, seat: Seat) -> list[int]:
    """The pairs on a ship's tile; a cardboard Map that nobody has placed may be any tile's."""
    at = play.world.ships[seat].at
    unplaced = at != HIDEOUT and play.kind(at) in ("island", "sea")
    return [
        slot
        for slot, pair in enumerate(play.world.pairs)
        if pair.at == at or (unplaced and pair.at is None and pair.map == CARDBOARD)
    ]
