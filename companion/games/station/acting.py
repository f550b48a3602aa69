"""A player steps forward: to turn their card over, to use an ability, or to claim an event's perk."""

from msgspec.structs import replace

from companion.engine.prompts import NEVER_MIND, Choose, Countdown, Option, Prompt
from companion.engine.words import Line, Seat, say, who
from companion.games.station.abilities import ABILITIES, ANY_TIME, Use
from companion.games.station.cast import FACES, Character
from companion.games.station.deaths import LastWords, resolve_defences
from companion.games.station.eligibility import get_eligible_characters, iterate_face_up_abilities
from companion.games.station.events import Read
from companion.games.station.perks import claim_perk, get_claimable_perk
from companion.games.station.picks import BACK_OUT, build_seat_options
from companion.games.station.play import Play, Step
from companion.games.station.showing import TurnOver
from companion.games.station.succession import NAME_SUCCESSOR, NameSuccessor, get_successor_candidates
from companion.games.station.windows import Interruptible, Window

CLAIM_LASTS = 20
FORWARD = "forward"


class Acting(Step):
    """What is offered depends only on face-up cards. `moment` is the window that was claimed, if any.

    `requested_power_index` is the power that the seat has asked to turn over during this claim.
    """

    seat: Seat
    moment: str = ANY_TIME
    requested_power_index: int | None = None

    def ask(self, play: Play) -> Prompt | None:
        if not self.still_on(play):
            return None
        ability_options, has_turned_over = self._build_ability_options(play), self._has_turned_over(play)
        if has_turned_over and not ability_options:
            return None
        options = [*self._build_show_options(play), *ability_options]
        if self.moment in (ANY_TIME, "event") and get_claimable_perk(play, self.seat):
            options.append(Option("perk/0", say("Claim the perk for {who}", who=who(self.seat)), "star-four-points"))
        if self.seat == play.world.dm and get_successor_candidates(play):
            options.append(NAME_SUCCESSOR)
        if has_turned_over:
            options.append(replace(BACK_OUT, warning=say("Your card stays face up. Step back without using it?")))
        elif options and self.moment != ANY_TIME and not play.nearest(Window).can_release(self.seat):
            options.append(replace(BACK_OUT, warning=say("Step back? You cannot claim this window again.")))
        elif ability_options:
            options.append(BACK_OUT)
        else:
            options.append(NEVER_MIND if options else replace(NEVER_MIND, label=say("Carry on")))
        text = say("{who} steps forward", who=who(self.seat))
        return Choose(key="act", seat=self.seat, text=text, hint=self._get_hint(play), options=tuple(options))

    def also(self, play: Play) -> list[Prompt]:
        if self.moment == ANY_TIME or self._has_turned_over(play):
            return []
        return [Countdown(key=f"lapse {self.seat}", text=say("The claim lapses"), seconds=CLAIM_LASTS, aside=True)]

    def do(self, play: Play, *values: str) -> None:
        if not self.still_on(play):
            return
        if not values and self._has_turned_over(play):
            # The card had only a passive effect.
            if self.moment in ("doctor", "antidote"):
                resolve_defences(play)
            return
        # A claim that lapses has no values.
        key, _, number = (values or ("pass",))[0].partition("/")
        if key == "pass":
            self._release_claim(play)
            play.tell("{who} steps back.", who=who(self.seat))
        elif key == "show":
            self._turn_over(play, int(number))
        elif key == "perk":
            self._release_claim(play)
            claim_perk(play, self.seat)
        elif key == NAME_SUCCESSOR.id:
            play.tell("{who} is choosing the next DM.", who=who(self.seat))
            if self._has_turned_over(play):
                play.then(self)
            else:
                self._release_claim(play)
            play.then(NameSuccessor())
        elif ABILITIES[key].targets:
            play.tell("{who} is choosing a target.", who=who(self.seat))
            play.then(Aiming(self, key, int(number)))
        else:
            self.use_ability(play, key, int(number), [])

    def still_on(self, play: Play) -> bool:
        """An earlier claim, or an adjustment, can take the moment away."""
        traveller = play.world[self.seat]
        if self.moment == ANY_TIME:
            return traveller.alive
        return not traveller.retired and self.seat in play.nearest(Window).seats(play)

    def use_ability(self, play: Play, key: str, power_index: int, targets: list[Seat]) -> None:
        """Use the ability `key`. A seat answers once in a window, except that it may act again in an event's."""
        if self.moment == "event":
            self._release_claim(play)
        ABILITIES[key].use(Use(play, self.seat, power_index), targets)

    def get_characters(self, play: Play) -> list[Character]:
        """Return the characters for which this seat could turn a card over now."""
        characters: set[Character] = set()
        for index in play.world[self.seat].face_down_indices:
            characters.update(get_eligible_characters(play, self.seat, index, self.moment))
        return sorted(characters)

    def _is_early_for_event(self, play: Play) -> bool:
        """Return whether the event is still being read, and this seat may have an ability for its window."""
        if not any(isinstance(step, Read) for step in play.steps):
            return False
        abilities = iterate_face_up_abilities(play, self.seat, "event")
        is_usable = any(ability.moment == "event" and not ability.obstacle(use) for ability, use in abilities)
        return is_usable or bool(play.world[self.seat].face_down_indices)

    def _has_turned_over(self, play: Play) -> bool:
        index = self.requested_power_index
        return index is not None and play.world[self.seat].powers[index].shown

    def _release_claim(self, play: Play) -> None:
        if self.moment != ANY_TIME:
            play.nearest(Window).release_claim(self.seat)

    def _turn_over(self, play: Play, power_index: int) -> None:
        characters = get_eligible_characters(play, self.seat, power_index, self.moment)
        if play.world.cardboard or play.world[self.seat].powers[power_index].character in characters:
            self.requested_power_index = power_index
            play.then(TurnOver(self.seat, power_index, characters), self)
        else:
            # This depends on the card, so it is a Reveal, though a smaller one than the card itself.
            play.reveal("{who}'s card stays face down: turning it would do nothing.", who=who(self.seat))
            play.keep_on_screen()
            play.then(self)

    def _build_show_options(self, play: Play) -> list[Option]:
        return [
            Option(
                f"show/{index}",
                say("Hold: show what {who} borrowed" if index else "Hold: show {who}'s card", who=who(self.seat)),
                "cards-playing",
                hold=True,
            )
            for index in play.world[self.seat].face_down_indices
            if get_eligible_characters(play, self.seat, index, self.moment)
        ]

    def _build_ability_options(self, play: Play) -> list[Option]:
        abilities = iterate_face_up_abilities(play, self.seat, self.moment)
        usable = [(ability, use) for ability, use in abilities if not ability.obstacle(use)]
        has_default = len(usable) == 1 and not self._is_early_for_event(play)
        return [
            Option(
                f"{ability.key}/{use.number}",
                say("{who}: {label}", who=who(self.seat), label=ability.label),
                FACES[ability.character][0],
                # An any-time ability with no target is spent by this tap, after what may have been a stray one.
                primary=has_default and (ability.targets is not None or ability.moment != ANY_TIME),
                warning=say(ability.warning, who=who(self.seat)) if ability.warning and not ability.targets else None,
            )
            for ability, use in usable
        ]

    def _get_hint(self, play: Play) -> Line:
        if play.world[self.seat].disabled:
            return say("Your abilities are blocked.")
        if play.silenced:
            return say("This event forbids abilities.")
        obstacles = [ability.obstacle(use) for ability, use in iterate_face_up_abilities(play, self.seat, self.moment)]
        if self._is_early_for_event(play):
            return say("To cancel or sit out, wait for “It is read”.")
        if None in obstacles:
            return say("What will you do?")
        if self.get_characters(play):
            return say("Only {who} may hold the button.", who=who(self.seat))
        return Line(next(filter(None, obstacles), "You have nothing to use just now."))


class Aiming(Step):
    """Picking an ability's targets; nothing is spent until they are picked."""

    acting: Acting
    ability: str
    power: int
    picked: list[Seat] = []

    def ask(self, play: Play) -> Prompt | None:
        if not self.acting.still_on(play):
            return None
        ability, seat = ABILITIES[self.ability], self.acting.seat
        candidates = self._open(play)
        is_last_pick = len(self.picked) + 1 == ability.most or len(candidates) == 1
        seats = build_seat_options(candidates, lambda target: self._get_warning(target) if is_last_pick else None)
        last = Option("go", say("That is all"), "check", warning=self._get_warning()) if self.picked else BACK_OUT
        return Choose(
            key="aim",
            seat=seat,
            text=say("{who}, tap a target", who=who(seat))
            if not self.picked
            else say("{who}, anyone else?", who=who(seat)),
            hint=say("So far: {who}.", who=who(*self.picked))
            if self.picked
            else say("The ability: {label}.", label=ability.label),
            options=(*seats, last),
        )

    def do(self, play: Play, *values: str) -> None:
        if not values:
            return
        ability, (choice,) = ABILITIES[self.ability], values
        if choice == "pass":
            play.tell("{who} thinks again.", who=who(self.acting.seat))
            play.then(self.acting)
            return
        self.picked += [] if choice == "go" else [int(choice)]
        if choice == "go" or len(self.picked) == ability.most or not self._open(play):
            self.acting.use_ability(play, self.ability, self.power, self.picked)
        else:
            play.tell("{who} points at {target}.", who=who(self.acting.seat), target=who(self.picked[-1]))
            play.then(self)

    def _get_warning(self, *last_targets: Seat) -> Line | None:
        template = ABILITIES[self.ability].warning
        return say(template, who=who(self.acting.seat), target=who(*self.picked, *last_targets)) if template else None

    def _open(self, play: Play) -> list[Seat]:
        targets = ABILITIES[self.ability].targets
        assert targets
        return [seat for seat in targets(Use(play, self.acting.seat, self.power)) if seat not in self.picked]


def _interrupted(play: Play) -> int:
    """The place on the stack of the step that is open, though perhaps held while claims are entered."""
    places = [place for place, step in enumerate(play.steps) if not isinstance(step, Acting | Aiming | TurnOver)]
    return places[-1]


def _free_to_act(play: Play, place: int) -> list[Seat]:
    """Those who may step forward outside a window. Two who do so at once both count, one after the other."""
    held = [step.acting if isinstance(step, Aiming) else step for step in play.steps[place + 1 :]]
    queue = [step.seat for step in held if isinstance(step, Acting)]
    free = isinstance(play.steps[place], Interruptible) and not play.silenced and (queue or not held)
    return [seat for seat in play.world.alive if free and seat not in queue]


def chances(play: Play) -> list[Prompt]:
    """Each seat's chance to step forward, the same for all whatever they hold."""
    place = _interrupted(play)
    if isinstance(window := play.steps[place], Window):
        moment, seats = window.moment, window.waiting(play)
    else:
        moment, seats = ANY_TIME, _free_to_act(play, place)
    text, options = say("Step forward"), (Option(FORWARD, say("Step forward")),)
    return [Choose(key=f"{FORWARD}: {moment}", seat=seat, text=text, options=options, aside=True) for seat in seats]


def get_queued_seats(play: Play) -> list[Seat]:
    """Return the seats whose claims have not been opened yet, in the order in which they will be."""
    return [
        step.seat
        for step in reversed(play.steps[:-1])
        if isinstance(step, Acting)
        and step.requested_power_index is None
        and (play.world[step.seat].alive or step.moment == LastWords.moment)
    ]


def step_forward(play: Play, seat: Seat) -> None:
    play.tell("{who} steps forward.", who=who(seat))
    place, moment = _interrupted(play), ANY_TIME
    if isinstance(window := play.steps[place], Window):
        window.claimed.append(seat)
        moment = window.moment
    # Going in just above the open step puts a claim behind those made before it.
    play.steps.insert(place + 1, Acting(seat, moment))
