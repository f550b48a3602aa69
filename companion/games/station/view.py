"""What one viewer may know of a game, built up fact by fact."""

from msgspec import Struct

from companion.engine.prompts import CARDBOARD
from companion.engine.rules import Card, Outcome, View
from companion.engine.words import Line, Seat, listed, say, who
from companion.games.station.abilities import ABILITIES, ANY_TIME
from companion.games.station.acting import Acting, Aiming, get_queued_seats
from companion.games.station.adjust import Enlist
from companion.games.station.cast import FACES, PARTY_FACES, Character, Party, join_alternatives
from companion.games.station.clash import Clash
from companion.games.station.contests import Duel, Roulette
from companion.games.station.deaths import Fall, LastWords
from companion.games.station.effects import EventOver
from companion.games.station.eligibility import (
    describe_claim,
    describe_restrictions,
    describe_window,
    get_window_characters,
)
from companion.games.station.events import DrawEvent, DrawOpening
from companion.games.station.pack import EventCard
from companion.games.station.perks import get_claimable_perk
from companion.games.station.play import TOLD, Play
from companion.games.station.poison import AntidoteWindow, DrawPoison
from companion.games.station.rounds import Discuss, Talk, VoteOnVoting
from companion.games.station.showing import TurnOver
from companion.games.station.votes import Tally, Tie, VoteOver
from companion.games.station.windows import Window
from companion.games.station.world import Power, World

PERKS = {
    "exempt": "sits it out",
    "shield": "cannot be voted out",
    "refresh": "gets every use back",
    "drafted": "must take part",
}
STAGES: dict[str, set[type]] = {
    "poison": {DrawPoison, AntidoteWindow},
    "talk": {Talk},
    "event": {DrawOpening, DrawEvent, EventOver},
    "vote": {VoteOnVoting, Discuss, Fall, LastWords},
}
USES = {
    character: [
        each.key
        for each in ABILITIES.values()
        if each.character == character and not each.unlimited and each.key != "last poison"
    ]
    for character in FACES
}


class PowerView(Struct, frozen=True):
    """A face-up character, and whether each of its uses is spent."""

    character: str
    spent: tuple[bool, ...]
    lost: bool


class SeatView(Struct, frozen=True):
    """`character` is "" while it is face down, and `party` is None until the end."""

    fate: str
    character: str
    powers: tuple[PowerView, ...]
    borrows: bool
    poisoned: bool
    disabled: bool
    safe: bool
    party: Party | None


class StationView(View, frozen=True, kw_only=True):
    """`marked` seats are targeted or tied, and `doomed` ones about to fall; `fellows` is private.

    `stages` are this round's, of which `stage` is under way, and `event` is the title of its event once that is drawn.
    `eligible_characters` are those that can act in the open window, or be turned over in the open claim,
    and `eligibility_lines` say so. `queued_seats` have claims that wait behind the open one.
    """

    seats: tuple[SeatView, ...]
    dm: Seat
    next_dm: Seat | None
    eligible_characters: tuple[Character, ...]
    eligibility_lines: tuple[Line, ...]
    is_claim_open: bool
    queued_seats: tuple[Seat, ...]
    round: int
    stages: tuple[str, ...]
    stage: str
    event: str
    marks: tuple[str, ...]
    marked: tuple[Seat, ...]
    doomed: tuple[Seat, ...]
    duellists: tuple[Seat, ...]
    sets: tuple[tuple[str, str], ...]
    blanks: int | None
    rulings: tuple[Line, ...]
    story: tuple[Line, ...]
    fellows: tuple[Seat, ...]

    @property
    def eliminated(self) -> tuple[Seat, ...]:
        return tuple(seat for seat, each in enumerate(self.seats) if each.fate)


def view(play: Play, viewer: Seat | None) -> StationView:
    world, card, top = play.world, play.card, play.top
    characters = _get_eligible_characters(play)
    return StationView(
        card=_card(play, card),
        hand=() if viewer is None else _hand(world, viewer),
        out=tuple(seat for seat, traveller in enumerate(world.travellers) if traveller.retired),
        outcome=_outcome(world),
        seats=tuple(_seat(play, seat) for seat in range(len(world.travellers))),
        dm=world.dm,
        next_dm=world.next_dm,
        eligible_characters=tuple(characters),
        eligibility_lines=_describe_eligibility(play, characters),
        is_claim_open=isinstance(top, Acting | Aiming | TurnOver),
        queued_seats=tuple(get_queued_seats(play)),
        round=world.round,
        stages=_stages(play),
        stage=_stage(play),
        event=card.title if card else "",
        marks=_marks(card) if card and world.event and world.event.live else (),
        marked=_marked(play),
        doomed=_get_doomed_seats(play),
        duellists=tuple(top.seats) if isinstance(top, Duel) else (),
        sets=tuple(top.sets) if isinstance(top, Duel) else (),
        blanks=top.blanks if isinstance(top, Roulette) else None,
        rulings=tuple(world.rulings),
        story=tuple(world.story) if world.winners else (),
        fellows=() if viewer is None else tuple(world.fellows(viewer)),
    )


def pieces(world: World) -> dict[str, Line]:
    lines = {"token": say("{who} has the DM token.", who=who(world.dm))}
    for seat, each in enumerate(world.travellers):
        lines[f"life {seat}"] = say("{who} is in the game." if each.alive else "{who} is out.", who=who(seat))
        lines[f"card {seat}"] = say(
            "{who}'s card is face up." if each.card.shown else "{who}'s card is face down.", who=who(seat)
        )
        lines[f"health {seat}"] = say(
            "{who} is poisoned." if each.poisoned else "{who} is not poisoned.", who=who(seat)
        )
    return lines


def _get_eligible_characters(play: Play) -> list[Character]:
    if isinstance(play.top, Window):
        return get_window_characters(play, play.top)
    return play.top.get_characters(play) if isinstance(play.top, Acting) else []


def _describe_eligibility(play: Play, characters: list[Character]) -> tuple[Line, ...]:
    if not characters:
        return ()
    if isinstance(top := play.top, Window):
        return (describe_window(characters), *describe_restrictions(play, top, characters))
    if isinstance(top, Acting) and top.moment in (ANY_TIME, "event") and get_claimable_perk(play, top.seat):
        return (describe_claim(characters), say("The perk needs no card."))
    return (describe_claim(characters),)


def _get_doomed_seats(play: Play) -> tuple[Seat, ...]:
    return tuple(seat for step in play.steps if isinstance(step, Fall) for seat in step.seats(play))


def _outcome(world: World) -> Outcome | None:
    if world.winners is None:
        return None
    winners = tuple(seat for seat, each in enumerate(world.travellers) if each.party.team == world.winners)
    return Outcome(say("The {team} win!", team=world.winners), winners, world.winners)


def _power(power: Power) -> PowerView:
    return PowerView(power.character, tuple(key in power.spent for key in USES[power.character]), power.lost)


def _seat(play: Play, seat: Seat) -> SeatView:
    traveller, over = play.world[seat], play.world.winners is not None
    card = traveller.card
    can_face_vote = traveller.alive and not play.world.final and seat not in _get_doomed_seats(play)
    return SeatView(
        traveller.fate,
        card.character if card.shown or (over and card.character != CARDBOARD) else "",
        tuple(_power(power) for power in traveller.powers if power.shown and (power is card or not power.lost)),
        any(not power.shown and not power.lost for power in traveller.powers[1:]),
        traveller.poisoned,
        traveller.disabled,
        can_face_vote and (traveller.shielded or traveller.is_voting_twice),
        traveller.party if over else None,
    )


def _card(play: Play, card: EventCard | None) -> Card | None:
    world = play.world
    if world.winners:
        return Card(
            "The whole story", "Every card is face up now.", "book-open-page-variant", notes=tuple(world.rulings)
        )
    if not world.round and not world.final:
        kinds = {"normal": Party.NORMAL, "special": Party.SPECIAL, "hidden": Party.HIDDEN}
        counts = [f"{count} {kind}" for kind, party in kinds.items() if (count := world.party_cards.count(party))]
        return Card("The last train is in", f"Mercenaries among you: {listed(counts)}. The rest are allies.", "train")
    top = play.top.acting if isinstance(play.top, Aiming) else play.top
    if isinstance(top, Acting) and (own := world[top.seat].card).shown:
        return Card(f"The {own.character}", FACES[own.character][1], FACES[own.character][0])
    # Naming a cardboard character needs the whole column.
    if card is None or world.event is None or (isinstance(top, TurnOver) and top.eligible_characters):
        return None
    # A resolved event leaves the screen, where its orders would contradict the next question, unless it still applies.
    is_shield_open = card.perk is not None and card.perk.effect == "shield" and _stage(play) == "vote"
    if not (world.event.live or card.silence or is_shield_open):
        return None
    notes = []
    if perk := card.perk:
        template = "A face-up {names} {perk}."
        if not perk.revealed and perk.effect != "refresh":
            template = "The {names} {perk}, if face up or claimed."
        notes.append(say(template, names=join_alternatives(perk.characters), perk=PERKS[perk.effect]))
    if card.silence:
        notes.append(say("No abilities this round."))
    return Card(card.title, card.text, "water" if card.blood else "ticket", world.event.card not in TOLD, tuple(notes))


def _stages(play: Play) -> tuple[str, ...]:
    world = play.world
    if world.final:
        return ("event",)
    if world.round < 2:
        return ("event", "token") * world.round
    stages = ("talk", "event", "vote", "token")
    return ("poison", *stages) if _stage(play) == "poison" or world.last_poison_round == world.round else stages


def _stage(play: Play) -> str:
    """The earliest part of the round that still has a step to come."""
    kinds = {type(step) for step in play.steps}
    if play.world.final:
        return "event"
    if play.world.round < 2:
        return "event" if kinds & STAGES["event"] else "token"
    if any(isinstance(step, VoteOver) and step.stake == "token" for step in play.steps):
        kinds -= {Fall}
    return next((stage for stage, steps in STAGES.items() if kinds & steps), "token")


def _marks(card: EventCard) -> tuple[str, ...]:
    marks = {"blood": card.blood, f"{card.number}+": card.number, "star": card.star, "X": card.x}
    return tuple(mark for mark, has in marks.items() if has)


def _marked(play: Play) -> tuple[Seat, ...]:
    for step in reversed(play.steps):
        match step:
            case Tally(top=seats) | Clash(targets=seats) | Aiming(picked=[_, *_] as seats):
                return tuple(seats)
            case Tie(seats=seats) | Duel(seats=seats) | Roulette(seats=seats) | Enlist(seats=seats):
                return tuple(seats)
    event = play.world.event
    return tuple(event.involved) if event and event.live else ()


def _hand(world: World, viewer: Seat) -> tuple[Card, ...]:
    """Three cards for everyone: party, character, and what they know."""
    traveller, fellows = world[viewer], world.fellows(viewer)
    icon, aim = PARTY_FACES[traveller.party]
    character = traveller.card.character
    unknown = "It is the card in your envelope." if world.cardboard else "It is dealt once everyone has wished."
    face, reminder = FACES.get(character, ("card-account-details", unknown))
    met = say("On your side: {who}.", who=who(*fellows)) if fellows else say("You have met nobody on your side.")
    return (
        Card(traveller.party.capitalize(), aim, icon),
        Card(f"The {character}" if character in FACES else "Your character", reminder, face),
        Card("What you know", "", "head-lightbulb", notes=(met, *traveller.told[::-1])),
    )
