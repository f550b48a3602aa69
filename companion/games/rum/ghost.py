"""The Ghost's turn: gain, repair, hunt, attack."""

from companion.engine.events import Told
from companion.engine.prompts import Choose, Option, Prompt
from companion.engine.words import Line, listed, say, who
from companion.games.rum.harm import Kraken, Overboard, TakeDamage, curse
from companion.games.rum.hunt import Prey, hunt
from companion.games.rum.maps import replace_pair
from companion.games.rum.play import CARDS_A_TURN, Play, Step
from companion.games.rum.sea import HIDEOUT, NUMBERS
from companion.games.rum.tiles import turn_up
from companion.games.rum.turn import draw_action, take_action
from companion.games.rum.world import Ghost

POWER_AT = 5
MOST = 6
QUESTIONS = ("The Ghost gains how many doubloons?", "The Ghost has how many sails?", "The Ghost has how many attacks?")


def _ghost(play: Play) -> Ghost:
    assert play.world.ghost
    return play.world.ghost


class FindCave(Step):
    def ask(self, play: Play) -> Prompt | None:
        if self._cave(play) is not None:
            return None
        options = play.tile_options(tile for tile, spot in enumerate(play.world.spots) if not spot.up)
        return Choose(key="cave", text=say("Where is the Cave?"), hint=say("The Ghost starts there."), options=options)

    def do(self, play: Play, *values: str) -> None:
        if values:
            house = next(str(number) for number, tile in enumerate(play.pack.tiles) if tile.kind == "cave")
            turn_up(play, int(values[0]), "cave" if "maps" in play.world.ours else house)
        ghost = _ghost(play)
        ghost.at = ghost.cave = self._cave(play) or HIDEOUT
        play.tell("The Ghost lurks in the Cave, on tile {tile}.", tile=ghost.at)

    def skip(self, play: Play) -> None:
        ghost = _ghost(play)
        ghost.at = ghost.cave = NUMBERS[0]

    def _cave(self, play: Play) -> int | None:
        return next((tile for tile in range(len(play.world.spots)) if play.kind(tile) == "cave"), None)


class GhostDraws(Step):
    """The kiosk's cards; they lie in the turn's `played` until it ends."""

    def ask(self, play: Play) -> Prompt | None:
        wanted = len(play.world.turn.played) < CARDS_A_TURN and play.world.actions.pile
        return draw_action(play, say("The Ghost draws")) if wanted else None

    def do(self, play: Play, *values: str) -> None:
        if values:
            play.then(self)
            if card := take_action(play, values[0]):
                play.world.turn.played += values
                play.reveal("The Ghost turns up “{title}”.", title=card.title)
            return
        cards = [play.pack.actions[int(card)] for card in play.world.turn.played]
        gain, repair, sail, attack = (
            sum(getattr(card, each) for card in cards) for each in ("gain", "repair", "sail", "attack")
        )
        titles = listed([f"“{card.title}”" for card in cards])
        play.instruct(say("The Ghost plays {titles}.", titles=titles), is_informational=True)
        play.tell(
            "Gain {gain}, repair {repair}, sail {sail}, attack {attack}.",
            gain=gain,
            repair=repair,
            sail=sail,
            attack=attack,
        )
        play.then(Haunt(gain, repair), Hunt(sail, attack), GhostFires(attack))


class GhostIsTold(Step):
    """The totals on cardboard cards, in three taps: repairs are asked with the doubloons, and only if it has Damage."""

    totals: list[int] = []

    def ask(self, play: Play) -> Prompt:
        options = [Option(str(count), say("{count}", count=count)) for count in range(MOST + 1)]
        if not self.totals:
            repairs = range(_ghost(play).damage + 1)
            template = "Gain {gain}, repair {repair}" if len(repairs) > 1 else "{gain}"
            options = [
                Option(f"{gain}/{repair}", say(template, gain=gain, repair=repair))
                for gain in range(MOST + 1)
                for repair in repairs
            ]
            options.append(Option("kraken", say("Kraken card"), "jellyfish"))
        question = QUESTIONS[max(0, len(self.totals) - 1)]
        if not self.totals and _ghost(play).damage:
            question = "The Ghost's gain and repairs?"
        return Choose(
            key="ghost",
            text=Line(question),
            hint=say("Turn up two cards, and add them together."),
            options=tuple(options),
        )

    def do(self, play: Play, *values: str) -> None:
        if values == ("kraken",):
            play.tell("The Ghost has turned up a Kraken card.")
            play.then(Kraken(), self)
            return
        totals = [*self.totals, *map(int, values[0].split("/"))]
        play.tell("The Ghost's cards are noted.")
        if len(totals) == 4:
            play.then(Hunt(*totals[2:]), GhostFires(totals[3]))
        elif len(totals) == 2:
            # Its power comes before the next question, which gives the table its moment to apply it.
            play.then(Haunt(*totals), GhostIsTold(totals))
        else:
            play.then(GhostIsTold(totals))


class Haunt(Step):
    gain: int
    repair: int

    def do(self, play: Play, *values: str) -> None:
        ghost = _ghost(play)
        if self.gain:
            template = "The Ghost gains a doubloon." if self.gain == 1 else "The Ghost gains {count} doubloons."
            play.instruct(say(template, count=self.gain), is_informational="actions" not in play.world.ours)
        powers, ghost.doubloons = divmod(ghost.doubloons + self.gain, POWER_AT)
        play.then(*[GhostPower()] * powers, Mend(self.repair))


class GhostPower(Step):
    def do(self, play: Play, *values: str) -> None:
        world, power = play.world, play.pack.ghost
        if "actions" in world.ours:
            text = say("The Ghost spends five doubloons: apply the power on its board.")
            play.instruct(text, event=Told(text, sound="bell"))
            world.turn.deeds["power"] = 1
            return
        text = say("The Ghost spends five doubloons on “{title}”.", title=power.title)
        play.instruct(text, event=Told(text, sound="bell"))
        if power.effect == "curse":
            curse(play, world.afloat, power.amount, is_inflicted=True)
        elif power.effect == "damage":
            play.then(*(TakeDamage(seat, power.amount) for seat in world.in_the_open(world.ghost_seat)))
        else:
            for ship in world.ships:
                ship.doubloons = max(0, ship.doubloons - power.amount)
            play.instruct(say("Each player loses up to {count} doubloons.", count=power.amount))


class Mend(Step):
    count: int

    def do(self, play: Play, *values: str) -> None:
        ghost = _ghost(play)
        if self.count and ghost.damage:
            ghost.damage = max(0, ghost.damage - self.count)
            play.instruct(say("The Ghost mends its ship, and has {count} Damage.", count=ghost.damage))


class Hunt(Step):
    sails: int
    attacks: int

    def do(self, play: Play, *values: str) -> None:
        world, ghost, treasure = play.world, _ghost(play), play.pack.treasure
        prey = [
            Prey(treasure(card).value, world.ships[seat].at, seat, slot)
            for seat in world.afloat
            for slot, card in enumerate(world.ships[seat].hold)
        ]
        prey += [
            Prey(treasure(pair.treasure).value, pair.at, None, slot)
            for slot, pair in enumerate(world.pairs)
            if pair.at is not None
        ]
        route, caught = hunt(
            world.sea, ghost.at, self.sails, self.attacks, prey, [world.at(seat) for seat in world.afloat]
        )
        world.wakes[world.ghost_seat] = [*world.wakes.get(world.ghost_seat, [ghost.at]), *route[1:]]
        ghost.at = route[-1]
        if route[1:]:
            text = say("The Ghost sails to tile {tiles}.", tiles=", then ".join(map(str, route[1:])))
            play.instruct(text, moved_seat=world.ghost_seat)
        if caught is None:
            return
        play.then(Hunt(self.sails - len(route) + 1, self.attacks))
        if caught.seat is None:
            ghost.stolen.append(replace_pair(play, caught.slot))
            play.instruct(say("The Ghost digs up the treasure worth {value}.", value=caught.value))
        else:
            play.then(Overboard(caught.seat))
            ghost.stolen.append(world.ships[caught.seat].hold.pop(caught.slot))
            template = "The Ghost steals {who}'s treasure worth {value}."
            play.instruct(say(template, who=who(caught.seat), value=caught.value))


class GhostFires(Step):
    attacks: int

    def do(self, play: Play, *values: str) -> None:
        near = play.world.in_the_open(play.world.ghost_seat)
        if victims := [seat for seat, distance in near.items() if self.attacks and distance <= self.attacks]:
            play.instruct(say("The Ghost fires on {who}.", who=who(*victims)))
            play.then(*(TakeDamage(seat, 1, at_once=True) for seat in victims))
