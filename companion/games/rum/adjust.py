"""What the table may change at any time, which is how cardboard effects and captains' abilities are carried out."""

from collections.abc import Iterator
from functools import partial

from companion.engine.adjusting import Change, at_once, offer, retiring, skipping, to_a_seat
from companion.engine.prompts import CARDBOARD, Choose, Option, Prompt, seat_options
from companion.engine.words import Line, Seat, say, who
from companion.games.rum.actions import ACTION_ICONS
from companion.games.rum.effects import Apply
from companion.games.rum.ghost import GhostIsTold
from companion.games.rum.harm import DAMAGE_OPTIONS, Kraken, Overboard, TakeDamage, curse, hit, treasure_options
from companion.games.rum.maps import VALUES, Locate, replace_pair
from companion.games.rum.pack import KRABBY, SHELLS, TOLD_TREASURES
from companion.games.rum.play import EACH_TURN, Play, Step
from companion.games.rum.rounds import begin_turn
from companion.games.rum.sailing import Sail, Trade
from companion.games.rum.sea import HIDEOUT, NUMBERS
from companion.games.rum.tiles import TILE_SET_OPTIONS, Flip, select_tile_set
from companion.games.rum.turn import Act
from companion.games.rum.world import LOOT_TO_WIN, Damage, Spot


class SecondTile(Step):
    """The other of two tiles that are to be swapped, or linked by Maelstroms."""

    purpose: str
    one: int

    def ask(self, play: Play) -> Prompt:
        options = play.tile_options(tile for tile in NUMBERS if tile != self.one)
        return Choose(key="second tile", text=say("And which other tile?"), options=options)

    def do(self, play: Play, *values: str) -> None:
        world, one, other = play.world, self.one, int(values[0])
        if self.purpose == "maelstroms":
            play.link_maelstroms(one, other)
            return
        world.spots[one], world.spots[other] = world.spots[other], world.spots[one]
        moved = {one: other, other: one}
        for pair in world.pairs:
            pair.at = pair.at and moved.get(pair.at, pair.at)
        if world.ghost:
            world.ghost.cave = moved.get(world.ghost.cave, world.ghost.cave)
        play.tell("Adjusted: tiles {one} and {other} change places.", one=one, other=other)


def changes(play: Play) -> Iterator[Change]:
    for group in (_ships, _counts, _cargo, _sea, _turn) if play.world.round else ():
        yield from group(play)
    if _in_orders(play) or (isinstance(play.top, Locate) and "tiles" in play.world.ours):
        yield _offer_flip(play)
    if play.world.tile_set in ("printed", "bought"):
        yield offer(
            "Sea", "tile set", say("Say which tiles these are"), TILE_SET_OPTIONS, partial(select_tile_set, play)
        )
    yield skipping("Turn", play)
    yield from retiring(play, play.world.afloat, _retire)


def forget_choices(play: Play) -> None:
    """Drop what was picked or plotted on a board that has since changed."""
    for step in play.steps:
        if isinstance(step, Apply):
            step.picks = []
        elif isinstance(step, Sail):
            step.route = []


def _in_orders(play: Play) -> bool:
    return isinstance(play.top, Act)


def _ships(play: Play) -> Iterator[Change]:
    world = play.world

    def move(seat: Seat, to: str) -> None:
        if world.ghost and seat == world.ghost_seat:
            world.ghost.at = int(to)
        else:
            world.ships[seat].at = int(to)
        world.wakes.pop(seat, None)
        play.tell("Adjusted: {who} is at {place}.", who=play.name(seat), place=play.place(int(to)))
        if seat == play.seat != world.ghost_seat and int(to) == HIDEOUT and _in_orders(play):
            play.then(Trade())

    def damage(seat: Seat, choice: str) -> None:
        if choice == "draw":
            play.tell("Adjusted: {who} takes a Damage.", who=who(seat))
            play.then(TakeDamage(seat, 1))
        else:
            world.ships[seat].damage.remove(Damage(choice))
            play.tell("Adjusted: {who} is rid of {kind}.", who=who(seat), kind=choice)

    everywhere = play.tile_options([HIDEOUT, *NUMBERS])
    for seat in world.afloat:
        tiles = everywhere[: world.at(seat)] + everywhere[world.at(seat) + 1 :]
        yield offer("Ships", f"ship:{seat}", say("Move {who}", who=who(seat)), tiles, partial(move, seat))
        held = [DAMAGE_OPTIONS[kind] for kind in Damage if kind in world.ships[seat].damage]
        options = [Option("draw", say("Draw one more"), "plus"), *held]
        yield offer(
            "Ships",
            f"damage:{seat}",
            say("Add or remove {who}'s Damage", who=who(seat)),
            options,
            partial(damage, seat),
        )
    if world.ghost:
        yield offer(
            "Ships", "ghost", say("Move the Ghost"), play.tile_options(NUMBERS), partial(move, world.ghost_seat)
        )
        if _in_orders(play):
            yield at_once("Ships", "hit ghost", say("Deal the Ghost 1 Damage"), partial(hit, play, world.ghost_seat, 1))


def _counts(play: Play) -> Iterator[Change]:
    world = play.world

    def count(seat: Seat, choice: str) -> None:
        ship, (what, by) = world.ships[seat], choice.split("/")
        if what == "curses" and by == "1":
            curse(play, [seat])
        elif what == "room":
            ship.extra_room += int(by)
            play.tell("Adjusted: {who}'s hold takes {count}.", who=who(seat), count=play.hold_size(seat))
            play.then(Overboard(seat))
        elif what == "bounties":
            ship.bounties = [CARDBOARD] * (len(ship.bounties) + int(by))
            play.tell("Adjusted: {who} holds {count} Bounties.", who=who(seat), count=len(ship.bounties))
        else:
            setattr(ship, what, getattr(ship, what) + int(by))
            play.tell("Adjusted: {who} has {count} {what}.", who=who(seat), count=getattr(ship, what), what=what)
            play.score(seat, 0)

    def ghost_count(choice: str) -> None:
        what, by = choice.split("/")
        setattr(world.ghost, what, getattr(world.ghost, what) + int(by))
        play.tell("Adjusted: the Ghost has {count} {what}.", count=getattr(world.ghost, what), what=what)

    if ghost := world.ghost:
        steps = [("doubloons", 1), *[("doubloons", -1)] * bool(ghost.doubloons), *[("damage", -1)] * bool(ghost.damage)]
        labels = (Option(f"{what}/{by}", Line(f"{what.capitalize()} {by:+}")) for what, by in steps)
        yield offer("Counts", "count:ghost", say("Change the Ghost's counts"), labels, ghost_count)
    for seat in world.afloat:
        ship = world.ships[seat]
        counts = {
            "doubloons": ship.doubloons,
            "loot": ship.loot,
            "curses": ship.curses,
            "room": play.hold_size(seat) - 1,
        }
        counts |= {"shells": ship.shells} if ship.captain == KRABBY else {}
        counts |= {"bounties": len(ship.bounties)} if "bounties" in world.ours else {}
        options = [
            Option(f"{what}/{by}", Line(f"{what.capitalize()} {by:+}"), hold=what == "loot" and now + by >= LOOT_TO_WIN)
            for what, now in counts.items()
            for by in (-1, 1)
            if now + by >= 0 and (what != "shells" or now + by <= SHELLS)
        ]
        yield offer(
            "Counts", f"count:{seat}", say("Change {who}'s counts", who=who(seat)), options, partial(count, seat)
        )


def _cargo(play: Play) -> Iterator[Change]:
    world = play.world

    def give(card: str, to: str) -> None:
        if world.ghost and to == str(world.ghost_seat):
            world.ghost.stolen.append(card)
            play.tell("Adjusted: the Ghost has {title}.", title=play.pack.treasure(card).title)
        elif to.isdecimal():
            world.ships[int(to)].hold.append(card)
            play.tell("Adjusted: {who} has {title}.", who=who(int(to)), title=play.pack.treasure(card).title)
            play.then(Overboard(int(to)))
        else:
            world.treasures.discard(card)
            play.tell("Adjusted: {title} is discarded.", title=play.pack.treasure(card).title)

    def from_hold(seat: Seat, card: str, to: str) -> None:
        world.ships[seat].hold.remove(card)
        play.then(Overboard(seat))
        give(*((to, str(seat)) if to in TOLD_TREASURES else (card, to)))

    def from_ghost(to: str) -> None:
        assert world.ghost
        give(world.ghost.stolen.pop(), to)

    def from_pair(slot: int, to: str) -> None:
        give(replace_pair(play, slot), to)

    def place(slot: int, tile: str) -> None:
        play.place_map(slot, int(tile))

    away, haunting = Option("away", say("Discard it"), "close"), [world.ghost_seat] * bool(world.ghost)
    if world.ghost and world.ghost.stolen:
        yield offer(
            "Treasure",
            "hold:ghost",
            say("Move the Ghost's last treasure"),
            [*seat_options(world.afloat), away],
            from_ghost,
        )
    for seat in world.afloat:
        for option in treasure_options(play, seat):
            text = say("Change {who}'s {title}", who=who(seat), title=option.label.spell())
            options = [
                *play.ship_options([*world.rivals(seat), *haunting]),
                away,
                *VALUES * (option.id in TOLD_TREASURES),
            ]
            yield offer("Treasure", f"hold:{seat}:{option.id}", text, options, partial(from_hold, seat, option.id))
    for slot, pair in enumerate(world.pairs):
        options = [*play.ship_options([*world.afloat, *haunting]), away]
        yield offer(
            "Treasure",
            f"pair:{slot}",
            say("Give pair {number} away", number=slot + 1),
            options,
            partial(from_pair, slot),
        )
        if pair.map == CARDBOARD:
            text = say("Say where Map {number} leads", number=slot + 1)
            yield offer("Treasure", f"place:{slot}", text, play.tile_options(NUMBERS), partial(place, slot))


def _offer_flip(play: Play) -> Change:
    world = play.world

    def flip(tile: str) -> None:
        if "tiles" in world.ours:
            for pair in world.pairs:
                pair.at = None if pair.at == int(tile) and pair.map != CARDBOARD else pair.at
            world.spots[int(tile)] = Spot()
        play.tell("Adjusted: tile {tile} is looked at.", tile=tile)
        play.then(Flip(int(tile), again=True))

    tiles = play.tile_options(tile for tile in NUMBERS if "tiles" in world.ours or not world.spots[tile].up)
    return offer("Sea", "flip", say("Flip or rename a tile"), tiles, flip)


def _sea(play: Play) -> Iterator[Change]:
    def start(purpose: str, tile: str) -> None:
        play.tell("Adjusted: tile {tile} is picked.", tile=tile)
        play.then(SecondTile(purpose, int(tile)))

    tiles = play.tile_options(NUMBERS)
    yield offer("Sea", "swap", say("Swap two tiles"), tiles, partial(start, "swap"))
    yield offer("Sea", "maelstroms", say("Place the Maelstroms"), tiles, partial(start, "maelstroms"))


def _turn(play: Play) -> Iterator[Change]:
    world = play.world

    def allow(action: str) -> None:
        play.allow(action, 1)
        play.tell("Adjusted: {who} has one more {action}.", who=who(play.seat), action=action)

    def give(seat: Seat) -> None:
        play.cut_short()
        play.tell("Adjusted: it is {who}'s turn.", who=who(seat))
        begin_turn(play, seat)

    yield at_once("Turn", "kraken", say("The Kraken attacks"), partial(play.then, Kraken()))
    if _in_orders(play) or isinstance(play.top, GhostIsTold):
        yield to_a_seat("Turn", "give", "Start a turn for…", world.afloat, give)
    if _in_orders(play) and world.turn.counted:
        options = (Option(action, Line(action.capitalize()), ACTION_ICONS[action]) for action in EACH_TURN)
        yield offer("Turn", "allow", say("Allow one more action"), options, allow)


def _retire(play: Play, seat: Seat) -> None:
    world, ship = play.world, play.world.ships[seat]
    for deck, cards in ((world.treasures, ship.hold), (world.actions, ship.hand), (world.bounties, ship.bounties)):
        deck.discard(*cards)
        cards.clear()
    ship.retired, ship.damage = True, []
    if len(world.afloat) == 1:
        _skip_down_to(play, 0)
        play.win(world.afloat[0])
    elif seat == play.seat and world.round:
        _skip_down_to(play, 1)


def _skip_down_to(play: Play, left: int) -> None:
    """Skipping a step puts back any card that it had drawn."""
    while len(play.steps) > left:
        play.steps.pop().skip(play)
