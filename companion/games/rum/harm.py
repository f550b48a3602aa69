"""Damage, fires, curses and the Kraken."""

from companion.engine.events import Reveal, Told
from companion.engine.prompts import Choose, Draw, Option, Prompt, Roll
from companion.engine.words import Line, Seat, say, who
from companion.games.rum.play import Pause, Play, Step
from companion.games.rum.world import CALM_KRAKEN, FIRE, MOST_CURSES, MOST_DAMAGE, SHORTFALL, Damage

GHOST_SINKS_AT = 3
ICONS = {
    Damage.SAIL: "sail-boat-sink",
    Damage.FIRE: "fire",
    Damage.CANNONS: "bomb-off",
    Damage.HULL: "water-alert",
    Damage.BOWSPRIT: "cards-playing-outline",
}
DAMAGE_OPTIONS = {kind: Option(kind.value, Line(kind.value), icon) for kind, icon in ICONS.items()}


def treasure_options(play: Play, seat: Seat) -> tuple[Option, ...]:
    cards = {card: play.pack.treasure(card) for card in play.world.ships[seat].hold}
    return tuple(
        Option(card, say("{title} ({value})", title=each.title, value=each.value), "treasure-chest")
        for card, each in cards.items()
    )


class TakeDamage(Step):
    """`by` is the attacker, if it was a player. The first of the kiosk's tokens waits for a tap."""

    seat: Seat
    count: int
    by: Seat | None = None
    at_once: bool = False

    def ask(self, play: Play) -> Prompt | None:
        ship = play.world.ships[self.seat]
        if not self.count or len(ship.damage) >= MOST_DAMAGE or ship.retired:
            return None
        return Draw(
            key="damage",
            seat=self.seat,
            text=say("{who}, draw {count} Damage", who=who(self.seat), count=self.count),
            deck="damage",
            pile=play.world.bag(),
            outcomes=tuple(DAMAGE_OPTIONS.values()),
            button=None if self.at_once else say("Draw"),
        )

    def do(self, play: Play, *values: str) -> None:
        if values:
            play.world.ships[self.seat].damage.append(Damage(values[0]))
            text = say("{who} draws “{kind}”.", who=who(self.seat), kind=values[0])
            if "damage" in play.world.ours:
                play.events.append(Reveal(text))
            elif play.seat == play.world.ghost_seat:
                play.instruct(text, event=Reveal(text))
            else:
                play.report_change(text, event=Reveal(text))
            play.then(TakeDamage(self.seat, self.count - 1, self.by, at_once=True))
            return
        if self.count and not play.world.ships[self.seat].retired:
            play.tell("{who} has five Damage, and can take no more.", who=who(self.seat))
        play.then(Overboard(self.seat, self.by))


class Overboard(Step):
    """A hold with too much in it loses treasures until it fits."""

    seat: Seat
    by: Seat | None = None

    def ask(self, play: Play) -> Prompt | None:
        if not self._too_full(play) or len(options := treasure_options(play, self.seat)) < 2:
            return None
        attackers = self.by in play.world.afloat and play.world.ruling(FIRE) == "attacker"
        chooser = self.by if attackers and self.by is not None else self.seat
        hint = say("{who} has room for {count}.", who=who(self.seat), count=play.hold_size(self.seat))
        return Choose(
            key="overboard",
            seat=chooser,
            text=say("{who}, which is lost?", who=who(chooser)),
            hint=hint,
            options=options,
        )

    def do(self, play: Play, *values: str) -> None:
        if self._too_full(play):
            hold = play.world.ships[self.seat].hold
            card = values[0] if values else hold[0]
            hold.remove(card)
            play.world.treasures.discard(card)
            value = play.pack.treasure(card).value
            text = say("{who} loses a treasure worth {value} overboard.", who=who(self.seat), value=value)
            if values:
                play.report_change(text)
            else:
                play.instruct(text)
            play.then(self)

    def _too_full(self, play: Play) -> bool:
        return len(play.world.ships[self.seat].hold) > play.hold_size(self.seat)


def hit(play: Play, target: Seat, count: int) -> None:
    """Damage dealt by the player whose turn it is."""
    play.did("hits", count)
    ghost = play.world.ghost
    if ghost is None or target != play.world.ghost_seat:
        play.then(TakeDamage(target, count, play.seat))
        return
    ghost.damage += count
    if ghost.damage < GHOST_SINKS_AT:
        play.report_change(say("The Ghost has {count} Damage.", count=ghost.damage), "ghost damage")
        return
    ghost.damage, ghost.at = 0, ghost.cave
    play.world.wakes.pop(target, None)
    template = "{who} sinks the Ghost, which returns to the Cave, on tile {tile}, with no Damage."
    text = say(template, who=who(play.seat), tile=ghost.cave)
    play.instruct(text, event=Told(text, sound="bell"))
    if ghost.stolen and play.has_room():
        value = play.pack.treasure(ghost.stolen[-1]).value
        play.instruct(say("{who} wins its last treasure, worth {value}.", who=who(play.seat), value=value))
        stow(play, ghost.stolen.pop())
    elif ghost.stolen:
        play.instruct(say("With no room in the hold, its last treasure is lost."))
        play.world.treasures.discard(ghost.stolen.pop())


def stow(play: Play, card: str) -> None:
    """Bring a treasure aboard in its captain's own turn; its bonus or penalty works at once."""
    traits = play.pack.treasure(card).traits
    play.ship.hold.append(card)
    play.did("taken")
    play.bonuses(traits)
    play.then(Overboard(play.seat))
    if traits.get("cursed", 0) > 0:
        curse(play, [play.seat], traits["cursed"])


def curse(play: Play, seats: list[Seat], count: int = 1, is_inflicted: bool = False) -> None:
    """Add `count` curses to each of `seats`. One that `is_inflicted` by another ship becomes an Instruction."""
    for seat in seats:
        ship = play.world.ships[seat]
        ship.curses = min(MOST_CURSES, ship.curses + count)
        text = say("{who} is at {count} on the Curse track.", who=who(seat), count=ship.curses)
        if is_inflicted:
            play.instruct(text)
        else:
            play.report_change(text, f"curses {seat}")
    if play.seat in seats:
        play.did("curses", count)
    if any(play.world.ships[seat].curses == MOST_CURSES for seat in seats):
        play.then(Kraken())


class Kraken(Step):
    def do(self, play: Play, *values: str) -> None:
        world = play.world
        most = max(world.ships[seat].curses for seat in world.afloat)
        victims = [seat for seat in world.afloat if world.ships[seat].curses == most]
        if not most and world.ruling(CALM_KRAKEN) == "nobody":
            play.tell("The Kraken rises, finds nobody cursed, and sinks again.")
            return
        play.ring("The Kraken attacks {who}!", who=who(*victims))
        play.then(*map(KrakenRoll, victims), Pause(say("The Kraken is gone")))


class KrakenRoll(Step):
    seat: Seat

    def ask(self, play: Play) -> Prompt | None:
        text = say("{who}, roll for the Kraken", who=who(self.seat))
        hint = say("Lose that much Loot and Curse. Short of Loot, take Damage.")
        return (
            None
            if play.world.ships[self.seat].retired
            else Roll(key="kraken", seat=self.seat, text=text, hint=hint, die=play.pack.die)
        )

    def do(self, play: Play, *values: str) -> None:
        if not values:
            return
        ship, roll = play.world.ships[self.seat], int(values[0])
        lost_curses = min(roll, ship.curses)
        ship.curses -= lost_curses
        owed = max(0, roll - play.trait(self.seat, "ward"))
        paid = owed if ship.loot >= owed else ship.loot if play.world.ruling(SHORTFALL) == "both" else 0
        ship.loot -= paid
        template = (
            "{who} rolls {roll}, and is short of Loot: {damage} Damage."
            if paid < owed
            else "{who} rolls {roll}, and loses {paid} Loot."
            if paid
            else "{who} rolls {roll}, and loses no Loot."
        )
        play.tell(template, who=who(self.seat), roll=roll, paid=paid, damage=owed - paid)
        if paid or lost_curses:
            template = "{who} goes to {loot} Loot, {curses} Curse."
            play.instruct(say(template, who=who(self.seat), loot=ship.loot, curses=ship.curses))
        play.then(TakeDamage(self.seat, owed - paid))
