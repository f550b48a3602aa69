"""A round's event: drawing it, reading it, its window, and who takes part."""

from companion.engine.prompts import Choose, Die, Draw, Option, Prompt, Roll
from companion.engine.words import Line, Seat, say, who
from companion.games.station.deaths import Fall
from companion.games.station.effects import EventOver, Happen, Resolve
from companion.games.station.perks import apply_refresh_perk, grant_face_up_perks
from companion.games.station.picks import build_seat_options, get_event_warning
from companion.games.station.play import OPENING, TOLD, Play, Step
from companion.games.station.votes import NeedDM, vote
from companion.games.station.windows import Interruptible, Window
from companion.games.station.world import Happening

DIE = Die("event", ("1", "2", "3", "4", "5", "6"))
READ = Option("told", say("It is read"), primary=True)


class DrawOpening(Step):
    def ask(self, play: Play) -> Prompt:
        text = say("{who}, read the first event", who=who(play.world.dm))
        return Draw(key="event", seat=play.world.chair, text=text, deck="events", pile=(OPENING,), outcomes=(READ,))

    def do(self, play: Play, *values: str) -> None:
        play.world.event = Happening(values[0])
        play.tell("The first event begins.")
        play.then(Resolve(), EventOver())


class DrawEvent(Step):
    def ask(self, play: Play) -> Prompt | None:
        world = play.world
        if not any(self._fits(play, card) for card in (*world.events, *world.discards)):
            return None
        return Draw(
            key="event",
            seat=world.chair,
            text=say("{who}, read an event", who=who(world.dm)),
            hint=say("If its number is above {alive}, draw again.", alive=len(world.alive)),
            deck="events",
            pile=tuple(world.events or world.discards),
            outcomes=(READ, Option("told x", say("It is read, and has an X"), "close-thick")),
        )

    def do(self, play: Play, *values: str) -> None:
        world = play.world
        if not values:
            play.rule("No event fits so few players.")
            return
        (card,) = values
        if card in TOLD:
            world.event = Happening(card)
            play.tell("The event begins.")
            play.then(EventWindow(), Resolve(), EventOver())
            return
        play.take_card(world.events, world.discards, card, "events")
        world.discards.append(card)
        title = play.pack.events[int(card)].title
        if self._fits(play, card):
            world.event = Happening(card)
            play.reveal("{who} draws “{title}”.", who=who(world.dm), title=title)
            play.then(Read(), EventWindow(), Gather(), Happen(), Fall(), EventOver())
        else:
            play.reveal("“{title}” needs more players, and is discarded.", title=title)
            play.then(self)

    def _fits(self, play: Play, card: str) -> bool:
        return play.pack.events[int(card)].number <= len(play.world.alive)


class Read(Interruptible):
    def ask(self, play: Play) -> Prompt | None:
        if (chair := play.world.chair) is None:
            return None
        text, hint = say("{who}, read it aloud", who=who(chair)), say("The event begins when the reading ends.")
        return Choose(key="read", seat=chair, text=text, hint=hint, options=(READ,))

    def do(self, play: Play, *values: str) -> None:
        if not values:
            play.then(NeedDM(), self)
            return
        play.tell("The event begins.")
        grant_face_up_perks(play, is_reading=True)


class EventWindow(Window):
    moment = "event"

    def seats(self, play: Play) -> list[Seat]:
        return play.world.alive if play.world.event else []

    def question(self, play: Play) -> Line:
        return say("The event begins. Anyone?")


class Gather(Step):
    """Finds those who take part; `left` counts the picks or lots still to come."""

    left: int | None = None

    def ask(self, play: Play) -> Prompt | None:
        card, pool, chair = play.card, self._pool(play), play.world.chair
        if card is None or not pool or not self.left:
            return None
        if card.who == "lots":
            return Draw(key="lot", text=say("Lots are drawn"), deck="lots", pile=tuple(map(str, pool)))
        if card.who == "die":
            hint = say("It counts from the DM's left, past any who are out of it.")
            return Roll(key="die", seat=chair, text=say("Roll the die"), hint=hint, die=DIE)
        more = "Pick a player" if card.count == 1 else "Pick one more" if self.left == 1 else "Pick {count} players"
        hint = say("The DM taps a lit seat.")
        is_last_pick = self.left == 1 or len(pool) == 1
        options = build_seat_options(pool, lambda seat: get_event_warning(play, [seat]) if is_last_pick else None)
        return Choose(key="pick", seat=chair, text=say(more, count=self.left), hint=hint, options=options)

    def do(self, play: Play, *values: str) -> None:
        world, card, pool = play.world, play.card, self._pool(play)
        if world.event is None or card is None:
            return
        if self.left is None:
            apply_refresh_perk(play)
            world.event.involved += [world.dm] if card.with_dm or card.who == "dm" else []
            if card.who == "vote":
                vote(play, "event", pool)
            elif card.who in ("everyone", "neighbours"):
                world.event.involved += world.alive if card.who == "everyone" else world.neighbours(world.dm)
            elif card.who not in ("nobody", "dm"):
                play.then(Gather(card.count))
        elif values and self.left:
            number = int(values[0])
            seat = pool[(number - 1) % len(pool)] if card.who == "die" else number
            world.event.involved.append(seat)
            if card.who == "lots":
                play.reveal("The lot falls on {who}.", who=who(seat))
            elif card.who == "die":
                play.tell("The die shows {roll}, which counts round to {who}.", roll=number, who=who(seat))
            else:
                play.tell("{who} is picked.", who=who(seat))
            play.then(*([Counted(seat)] if card.who == "die" else []), Gather(self.left - 1))

    def _pool(self, play: Play) -> list[Seat]:
        world, card = play.world, play.card
        if world.event is None or card is None:
            return []
        out = [*world.event.involved, *world.event.excused, *([world.dm] if card.who == "pick" else [])]
        # A Rogue and his stand-in fill one place between them.
        out += [
            seat for pair in world.event.stand_ins.items() if set(pair) & set(world.event.involved) for seat in pair
        ]
        pool = [
            seat
            for seat in (world.fallen if card.who == "fallen" else world.clockwise(world.dm + 1))
            if seat not in out
        ]
        face_down = [seat for seat in pool if not world[seat].card.shown]
        return face_down if card.effect == "show_character" and card.who != "die" and face_down else pool


class Counted(Step):
    """Leaves time to correct a misread die before anything comes of it."""

    seat: Seat

    def ask(self, play: Play) -> Prompt:
        options = (Option("on", say("Go on"), primary=True),)
        return Choose(key="counted", text=say("It falls on {who}", who=who(self.seat)), options=options)

    def do(self, play: Play, *values: str) -> None:
        play.tell("The roll stands.")


class RollDie(Step):
    """A die for a cardboard event that asks for one."""

    def ask(self, play: Play) -> Prompt:
        return Roll(key="die", text=say("Roll the die"), die=DIE)

    def do(self, play: Play, *values: str) -> None:
        play.rule("The die shows {roll}.", roll=values[0])
