"""From a fatal blow to an elimination: the Doctor's window, the table's word, last words and the check for a win."""

from enum import StrEnum

from msgspec import Struct
from msgspec.structs import replace

from companion.engine.prompts import Choose, Option, Prompt
from companion.engine.words import Line, Seat, say, who
from companion.games.station.cast import ALLIES, FACES, MERCENARIES, Character, join_alternatives
from companion.games.station.play import Play, Step
from companion.games.station.showing import get_possible_characters, show_power
from companion.games.station.windows import Window
from companion.games.station.world import UZBEK


class Fate(StrEnum):
    BOWIE = "stabbed"
    COUP = "shot"
    SLY = "outfoxed"
    UZBEK = "cut down"
    VOTE = "voted out"
    LATE = "late to vote"
    DUEL = "lost a duel"
    ROULETTE = "drew red"
    POISON = "poisoned"
    EVENT = "by an event"
    SUICIDE = "own hand"
    TABLE = "eliminated"
    RETIRED = "has left"


ATTACKS = (Fate.BOWIE, Fate.COUP, Fate.SLY, Fate.UZBEK)
ONE_ELIMINATED, SEVERAL_ELIMINATED = "{who} is eliminated.", "{who} are eliminated."


class Doom(Struct, frozen=True, omit_defaults=True):
    """A pending elimination. `attacker` is set while an Uzbek can still answer it.

    `is_checked` records that the seat's face-down cards have been checked for a defence.
    """

    seat: Seat
    fate: Fate
    attacker: Seat | None = None
    is_checked: bool = False


class Fall(Step):
    """Gathers those who are about to be eliminated, who all fall together once the table confirms it."""

    dooms: list[Doom] = []
    confirmed: bool = False

    def seats(self, play: Play) -> list[Seat]:
        return sorted({doom.seat for doom in self.dooms if play.world[doom.seat].alive})

    def ask(self, play: Play) -> Prompt | None:
        if self.confirmed or not (seats := self.seats(play)):
            return None
        defences = self._get_cardboard_defences(play)
        hint = say("This is final: the kiosk then checks for a win.")
        if defences:
            characters = join_alternatives(sorted({character for _, character in defences}))
            hint = say("Is it the {characters}? If not, this is final.", characters=characters)
        options = [
            Option(
                f"defend/{seat}/{character}",
                say("Hold: {who} is the {character}", who=who(seat), character=character.value),
                FACES[character][0],
                hold=True,
            )
            for seat, character in defences
        ]
        return Choose(
            key="fall",
            text=say("{who} will fall", who=who(*seats))
            if len(seats) < 3
            else say("{count} will fall", count=len(seats)),
            hint=hint,
            options=(Option("confirm", say("Hold to confirm"), primary=True, hold=True), *options),
        )

    def do(self, play: Play, *values: str) -> None:
        seats, is_defended = self.seats(play), bool(values) and values != ("confirm",)
        if is_defended:
            _, seat, character = values[0].split("/")
            show_power(play, int(seat), play.world[int(seat)].face_down_indices[0], character)
        resolve_defences(play, self)
        if set(self.seats(play)) - set(seats):
            play.then(DoctorsWindow(), self)
        elif is_defended or self.seats(play) != seats:
            play.then(self)
        elif seats:
            for doom in reversed(self.dooms):
                if doom.seat in seats:
                    play.world[doom.seat].fate, play.world[doom.seat].poisoned = doom.fate.value, False
            play.ring(ONE_ELIMINATED if len(seats) == 1 else SEVERAL_ELIMINATED, who=who(*seats))
            play.keep_on_screen()
            play.then(LastWords(seats), WinCheck())

    def _get_cardboard_defences(self, play: Play) -> list[tuple[Seat, Character]]:
        """Return each doomed seat and character that a face-down cardboard card could protect it as."""
        world = play.world
        return sorted(
            {
                (doom.seat, character)
                for doom in self.dooms
                if world.cardboard and world[doom.seat].alive
                for index in world[doom.seat].face_down_indices[:1]
                for character in get_defences(play, doom)
                if character in get_possible_characters(world, index)
            }
        )


def doom(play: Play, seat: Seat, fate: Fate, attacker: Seat | None = None) -> None:
    play.nearest(Fall).dooms.append(Doom(seat, fate, attacker))


def get_defences(play: Play, doom: Doom) -> list[Character]:
    """Return the characters whose passive ability would apply to `doom`. The result depends on no face-down card."""
    traveller, characters = play.world[doom.seat], []
    if traveller.disabled:
        return []
    if doom.fate is Fate.POISON:
        characters.append(Character.DOCTOR)
    if doom.fate in ATTACKS and not traveller.poisoned and doom.seat not in play.guarded:
        characters.append(Character.UNDYING)
    if doom.attacker not in (None, doom.seat):
        characters.append(Character.UZBEK)
    return characters


def resolve_defences(play: Play, fall: Fall | None = None) -> None:
    """Apply passive abilities and an event's X to the dooms of `fall`, which defaults to the innermost Fall."""
    fall = fall or play.nearest(Fall)
    pending, fall.dooms = fall.dooms, []
    while pending:
        doom = pending.pop(0)
        if not doom.is_checked:
            _show_dealt_defences(play, doom)
        attacker = doom.attacker
        if attacker is not None and attacker != doom.seat and play.world[doom.seat].has(Character.UZBEK):
            play.rule("The Uzbek answers any attack, and strikes {who}.", who=who(attacker))
            pending.append(Doom(attacker, Fate.UZBEK))
            attacker = None
            if play.world.ruling(UZBEK) == "lives":
                continue
        if _check_fatal(play, doom):
            fall.dooms.append(replace(doom, attacker=attacker, is_checked=True))


def _show_dealt_defences(play: Play, doom: Doom) -> None:
    """Turn over each dealt card that defends against `doom`. Finding none is a Reveal too."""
    traveller, defences = play.world[doom.seat], get_defences(play, doom)
    if play.world.cardboard or not (traveller.alive and defences and traveller.face_down_indices):
        return
    indices = [index for index in traveller.face_down_indices if traveller.powers[index].character in defences]
    for index in indices:
        show_power(play, doom.seat, index, traveller.powers[index].character)
    if not indices and doom.fate in ATTACKS:
        play.reveal("The attack reaches {who}.", who=who(doom.seat))


def _check_fatal(play: Play, doom: Doom) -> bool:
    """Return whether `doom` stands, and announce the rule if one prevents it."""
    traveller = play.world[doom.seat]
    if doom.fate not in ATTACKS:
        return doom.fate is not Fate.POISON or traveller.poisoned
    if doom.seat in play.guarded:
        play.rule("The event's X protects {who}.", who=who(doom.seat))
        return False
    if traveller.has(Character.UNDYING) and not traveller.poisoned:
        play.rule("The Undying resists fatal attacks, so {who} lives.", who=who(doom.seat))
        return False
    if traveller.has(Character.UNDYING) and not doom.is_checked:
        play.rule("Poisoned, the Undying can be killed.")
    return True


def get_attacked_seats(play: Play, only_savable: bool = False) -> list[Seat]:
    """Return the living victims of attacks. `only_savable` leaves out those of the Coup de Grace."""
    fall = play.nearest(Fall)
    victims = {doom.seat for doom in fall.dooms if doom.fate in ATTACKS}
    if only_savable:
        victims -= {doom.seat for doom in fall.dooms if doom.fate is Fate.COUP}
    return [seat for seat in fall.seats(play) if seat in victims]


class DoctorsWindow(Window):
    moment = "doctor"

    def seats(self, play: Play) -> list[Seat]:
        return play.world.alive if get_attacked_seats(play) else []

    def question(self, play: Play) -> Line:
        return say(
            "Will anyone save {who}?", who=who(*get_attacked_seats(play, only_savable=True) or get_attacked_seats(play))
        )

    def do(self, play: Play, *values: str) -> None:
        super().do(play, *values)
        resolve_defences(play)


class LastWords(Window):
    moment = "last words"
    fallen: list[Seat]

    def seats(self, play: Play) -> list[Seat]:
        return [seat for seat in self.fallen if not play.world[seat].alive]

    def question(self, play: Play) -> Line:
        return say("Last words, {who}?", who=who(*self.fallen)) if len(self.fallen) < 3 else say("Any last words?")


class WinCheck(Step):
    """Whatever it finds is a Reveal, so that it cannot be tried and then quietly undone."""

    def do(self, play: Play, *values: str) -> None:
        world = play.world
        teams = {world[seat].party.team for seat in world.alive}
        if not teams:
            play.finish(ALLIES, "Nobody is left, and so the allies win.")
        elif teams == {ALLIES}:
            play.finish(ALLIES, "The last mercenary is gone. The allies win!")
        elif teams == {MERCENARIES}:
            play.finish(MERCENARIES, "The last ally is gone. The mercenaries win!")
        else:
            play.reveal("Both sides are still here.")
            if (len(world.alive) == 2) != world.final:
                play.cut_short()
