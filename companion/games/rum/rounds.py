"""Setting up, and whose turn is next."""

from companion.engine.prompts import CARDBOARD, Choose, Draw, Option, Prompt
from companion.engine.words import Seat, say, verbatim, who
from companion.games.rum.ghost import GhostDraws, GhostIsTold
from companion.games.rum.maps import Locate, NewPair
from companion.games.rum.pack import KRABBY, REAL_CAPTAINS, SHELLS
from companion.games.rum.play import Play, Step, create_pause
from companion.games.rum.tiles import turn_up
from companion.games.rum.turn import Act, Bonuses, PlayCards, Refill
from companion.games.rum.world import Turn


class LayTile(Step):
    tile: int

    def ask(self, play: Play) -> Prompt:
        return Draw(key="lay", text=say("Lay the tiles"), deck="tiles", pile=tuple(play.world.tiles))

    def do(self, play: Play, *values: str) -> None:
        if values != (CARDBOARD,):
            play.world.tiles.remove(values[0])
            play.world.spots[self.tile].tile = values[0]
            if play.world.ghost:
                turn_up(play, self.tile, values[0])


class ChooseCaptain(Step):
    seat: Seat

    def ask(self, play: Play) -> Prompt | None:
        world = play.world
        if world.ships[self.seat].retired:
            return None
        names = REAL_CAPTAINS if "captains" in world.ours else map(str, range(len(play.pack.captains)))
        free = [name for name in names if all(ship.captain != name for ship in world.ships)]
        options = tuple(Option(name, verbatim(play.pack.captain(name).title), f"captain:{name}") for name in free)
        return Choose(
            key="captain", seat=self.seat, text=say("{who}, pick a captain", who=who(self.seat)), options=options
        )

    def do(self, play: Play, *values: str) -> None:
        if values:
            ship = play.world.ships[self.seat]
            ship.captain, ship.shells = values[0], SHELLS * (values[0] == KRABBY)
            play.tell("{who} sails as {captain}.", who=who(self.seat), captain=play.pack.captain(ship.captain).title)


class NextTurn(Step):
    """Lies at the bottom of the stack until the game is over."""

    def do(self, play: Play, *values: str) -> None:
        world = play.world
        play.then(self)
        if play.is_pause_due:
            play.then(create_pause(play))
            return
        count = len(world.ships)
        order = [*((world.first + step) % count for step in range(count)), *([count] if world.ghost else [])]
        later = [seat for seat in order[order.index(play.seat) + 1 :] if seat == count or seat in world.afloat]
        if not (later and world.round):
            world.round += 1
            play.new_round("Round {number}", number=world.round)
            later = [seat for seat in order if seat in world.afloat]
        begin_turn(play, later[0])
        # A pair that was skipped, or that the deck could not supply, is made up now.
        play.then(*map(NewPair, range(len(world.pairs), world.pairs_shown)))
        if world.tile_set:
            # Renaming a tile, or flipping the last one, can leave a Map with no island.
            play.then(*map(Locate, range(len(world.pairs))))


def begin_turn(play: Play, seat: Seat) -> None:
    world, counted = play.world, "actions" not in play.world.ours
    world.actions.discard(*world.turn.played)
    world.wakes = {each: wake for each, wake in world.wakes.items() if each == play.seat != seat}
    world.turn = Turn(seat, counted)
    world.instructions = [line for line in world.instructions if not line.is_optional]
    if seat == world.ghost_seat:
        play.then(GhostDraws() if counted else GhostIsTold())
    else:
        play.then(*([Refill(), PlayCards()] if counted else []), Bonuses(), Act())
