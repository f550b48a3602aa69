"""Sailing, tile by tile: flips, reefs, Maelstroms, Outposts and the Hideout."""

from companion.engine.prompts import Choose, Option, Prompt
from companion.engine.words import Line, say, who
from companion.games.rum.bounties import VisitOutpost
from companion.games.rum.harm import TakeDamage
from companion.games.rum.maps import list_takeable_pairs, take
from companion.games.rum.play import Play, Step
from companion.games.rum.sea import HIDEOUT
from companion.games.rum.tiles import pick_up_coin, start_flip
from companion.games.rum.world import BOUNTIES, LOOT_TO_WIN, MOST_DAMAGE, Damage

FURTHEST_UNCOUNTED = 6


def reach(play: Play) -> int:
    """How many more tiles the ship may sail this turn."""
    turn = play.world.turn
    actions = turn.actions.get("sail", 0) if turn.counted else FURTHEST_UNCOUNTED
    return min(actions, max(0, 1 - turn.deeds.get("sailed", 0))) if Damage.SAIL in play.ship.damage else actions


def _is_harmed_by_reefs(play: Play) -> bool:
    return play.can_take_damage(play.seat) and play.trait(play.seat, "reefproof") <= 0


def build_route_warning(play: Play, route: tuple[int, ...]) -> Line | None:
    """Return a warning if `route`, which starts at the ship's tile, is certain to deal Damage."""
    reef_count = sum(play.kind(tile) == "reef" for tile in route[1:])
    damage_count = reef_count if reef_count and _is_harmed_by_reefs(play) else 0
    if route[1] not in play.world.sea.beside[route[0]]:
        template, damage_count = "This route crosses the Maelstrom: {who} takes {count} Damage.", damage_count + 1
    elif reef_count > 1:
        template = "This route crosses Reefs: {who} takes {count} Damage."
    else:
        template = "This route enters a Reef: {who} takes {count} Damage."
    damage_count = min(damage_count, MOST_DAMAGE - len(play.ship.damage))
    return say(template, who=who(play.seat), count=damage_count) if damage_count else None


def routes(play: Play) -> dict[int, tuple[int, ...]]:
    """Return a route to each tile in reach: by fewest harmful Reefs, then by length, then by most treasures.

    With cardboard cards the number of sails is unknown, so length comes first. No route goes on past an unknown tile.
    A Maelstrom is crossed only from where the ship stands.
    """
    world, start = play.world, play.ship.at
    treasure_tiles = {pair.at for pair in world.pairs} if play.has_room() else set()
    can_detour = world.turn.counted and _is_harmed_by_reefs(play)
    found: dict[int, tuple[int, int, tuple[int, ...]]] = {start: (0, 0, (start,))}
    frontier, beside = [start], world.sea.beside
    for _ in range(reach(play)):
        further: dict[int, tuple[int, int, tuple[int, ...]]] = {}
        for tile in frontier:
            reef_count, treasure_rank, route = found[tile]
            for near in beside[tile]:
                if near in found and not (can_detour and reef_count < found[near][0]):
                    continue
                is_reef, has_treasure = play.kind(near) == "reef", near in treasure_tiles
                way = reef_count + is_reef, treasure_rank - has_treasure, (*route, near)
                if near not in found or way[0] < found[near][0]:
                    further[near] = min(way, further.get(near, way))
        found |= further
        frontier = [tile for tile in further if world.spots[tile].up]
    ways = {tile: route for tile, (_, _, route) in found.items() if tile != start}
    if start in world.maelstroms and reach(play):
        far = world.maelstroms[1 - world.maelstroms.index(start)]
        ways[far] = (start, far)
    return ways


class Sail(Step):
    """The tiles still to be entered. A treasure is offered before its tile is left; Damage can end the voyage."""

    route: list[int]

    def ask(self, play: Play) -> Prompt | None:
        slots = list_takeable_pairs(play) if self.route and reach(play) else []
        if not slots:
            return None
        treasures = {slot: play.pack.treasure(play.world.pairs[slot].treasure) for slot in slots}
        best_slot = max(slots, key=lambda slot: treasures[slot].value)
        options = (
            Option(
                f"take/{slot}",
                say("Take pair {number}", number=slot + 1),
                "treasure-chest",
                primary=slot == best_slot,
            )
            for slot in slots
        )
        return Choose(
            key="passing",
            seat=play.seat,
            text=say("{who}, take the treasure on the way?", who=who(play.seat)),
            hint=say(
                "It is worth {value}, at {place}.", value=treasures[best_slot].value, place=play.place(play.ship.at)
            ),
            options=(*options, Option("sail on", say("Sail on without it"), "sail-boat")),
        )

    def do(self, play: Play, *values: str) -> None:
        world, ship = play.world, play.ship
        if values == ("sail on",):
            play.tell("{who} leaves the treasure.", who=who(play.seat))
        elif values:
            play.then(self)
            take(play, int(values[0].removeprefix("take/")))
            return
        if not self.route:
            return
        if not reach(play):
            is_torn = Damage.SAIL in ship.damage
            template = "Torn sail: {who} stops at {place}." if is_torn else "With no sail left, {who} stops at {place}."
            play.instruct(say(template, who=who(play.seat), place=play.place(ship.at)), moved_seat=play.seat)
            return
        tile, *rest = self.route
        crossing = tile not in world.sea.beside[ship.at]
        world.wakes[play.seat] = [*world.wakes.get(play.seat, [ship.at]), tile]
        ship.at = tile
        play.allow("sail", -1)
        play.did("sailed")
        if crossing:
            play.tell("{who} is flung through the Maelstrom.", who=who(play.seat))
        play.then(*([TakeDamage(play.seat, 1, at_once=True)] if crossing else []), Arrive(), Sail(rest))
        start_flip(play, tile)


class Arrive(Step):
    def do(self, play: Play, *values: str) -> None:
        world, tile = play.world, play.ship.at
        pick_up_coin(play, tile)
        if play.kind(tile) == "reef":
            play.did("reefs")
            if play.trait(play.seat, "reefproof") <= 0:
                play.tell("{who} scrapes the reef.", who=who(play.seat))
                play.then(TakeDamage(play.seat, 1, at_once=True))
        elif play.kind(tile) == "outpost" and world.ruling(BOUNTIES) == "on" and not world.turn.took_bounty:
            play.then(VisitOutpost())
        elif tile == HIDEOUT:
            play.then(Trade())


class Trade(Step):
    def ask(self, play: Play) -> Prompt | None:
        if not play.ship.hold:
            return None
        value = play.cargo(play.seat)
        wins = play.ship.loot + value >= LOOT_TO_WIN
        trade = Option("trade", say("Hold to win" if wins else "Trade all"), primary=True, hold=wins)
        text = say("{who}, trade for {value} Loot?", who=who(play.seat), value=value)
        warning = say("To trade later, the ship must leave the Hideout and sail in again.")
        keep = Option("keep", say("Keep them" if play.ship.hold[1:] else "Keep it"), "treasure-chest", warning=warning)
        return Choose(key="trade", seat=play.seat, text=text, options=(trade, keep))

    def do(self, play: Play, *values: str) -> None:
        if values == ("trade",):
            value = play.cargo(play.seat)
            play.world.treasures.discard(*play.ship.hold)
            play.ship.hold = []
            play.did("traded", value)
            play.report_change(say("{who} trades for {value} Loot.", who=who(play.seat), value=value))
            play.score(play.seat, value)
        elif values:
            play.tell("{who} does not trade.", who=who(play.seat))
