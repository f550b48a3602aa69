"""What can be done between blows: each role's power, once a boarding."""

from collections.abc import Sequence

from companion.engine.prompts import Choose, Option, Prompt, seat_options
from companion.engine.words import Seat, say, who
from companion.games.tortuga.melee import can_swap, dealt, wound
from companion.games.tortuga.play import BACK_OUT, Play, Step, make_asides
from companion.games.tortuga.world import Exchange, Role

HEALING = 5
MENU = "powers"
ORDERS = ("swap", "lend", "heal", MENU)
"""The ids of the options that `use` takes, up to any "/"."""
SWAP_LABELS = {
    (False, False): "Gunner shoots {foe}",
    (True, False): "Gunner kills {foe}",
    (False, True): "Gunner shoots {foe}, loses 2\xa0HP",
    (True, True): "Gunner kills {foe}, loses 2\xa0HP",
}
"""By whether the shot kills, and whether the Gunner is wounded in return."""
MENU_LABELS: dict[tuple[str, ...], str] = {
    ("lend", "heal"): "Lend or heal",
    ("swap", "lend"): "Shoot or lend",
    ("swap", "heal"): "Shoot or heal",
}


def _ready(play: Play, role: Role) -> bool:
    return role not in play.battle.used and play.world.seat_of(role) in play.world.standing


def borrowers(play: Play) -> list[Seat]:
    world, captain = play.world, play.world.seat_of(Role.CAPTAIN)
    able = _ready(play, Role.CAPTAIN) and world.pirates[captain].unspent
    return [seat for seat in world.standing if able and seat != captain]


def patients(play: Play) -> list[Seat]:
    world, surgeon = play.world, play.world.seat_of(Role.SURGEON)
    hurt = [seat for seat in world.standing if world.pirates[seat].health < world.pirates[seat].most_health]
    return [seat for seat in hurt if _ready(play, Role.SURGEON) and seat != surgeon and world.pirates[seat].unspent]


def get_swappable_exchange(play: Play) -> Exchange | None:
    """The Gunner's slash can be made a shot until the next throw, so that offering it costs no tap."""
    last = play.battle.last
    if last and last.mine == "slash" and can_swap(play, last.seat, last.theirs) and play.battle.foes[last.foe].health:
        return last if last.seat in play.world.standing else None
    return None


def list_powers(play: Play, seat: Seat) -> list[Option]:
    """Return an option for each power that `seat` owns and can use now."""
    roles, options = play.world.pirates[seat].roles, []
    if Role.GUNNER in roles and (last := get_swappable_exchange(play)):
        kills = dealt("shot", last.theirs) - dealt("slash", last.theirs) >= play.battle.foes[last.foe].health
        label = say(SWAP_LABELS[kills, bool(dealt(last.theirs, "shot"))], foe=play.battle.foes[last.foe].name)
        options.append(Option("swap", label, "pistol"))
    if Role.CAPTAIN in roles and borrowers(play):
        options.append(Option("lend", say("Lend a die"), "hand-coin"))
    if Role.SURGEON in roles and patients(play):
        options.append(Option("heal", say("Heal"), "medical-bag"))
    return options


def list_asides(play: Play, fighter: Seat) -> Sequence[Prompt]:
    """Return an aside for each seat but `fighter` that can use a power; several powers share one option."""
    options_by_seat = []
    for seat in play.world.standing:
        if seat != fighter and (options := list_powers(play, seat)):
            ids = tuple(option.id for option in options)
            merged = Option(f"{MENU}/{seat}", say(MENU_LABELS.get(ids, "Use a power")), options[0].icon)
            options_by_seat.append((seat, options[0] if len(options) == 1 else merged))
    return make_asides(options_by_seat)


def use(play: Play, option_id: str) -> None:
    power, _, seat = option_id.partition("/")
    if power == MENU:
        play.tell("{who} weighs up a power.", who=who(int(seat)))
        play.then(ChoosePower(int(seat)))
    elif power != "swap":
        play.tell("The Captain offers a die." if power == "lend" else "The Surgeon offers to heal.")
        play.then(Lend() if power == "lend" else Heal())
    elif last := get_swappable_exchange(play):
        play.battle.used.append(Role.GUNNER)
        play.battle.last = Exchange(last.seat, last.foe, "shot", last.theirs)
        play.tell("{who} makes that slash a shot.", who=who(last.seat))
        more = dealt("shot", last.theirs) - dealt("slash", last.theirs)
        wound(play, last.seat, last.foe, more, dealt(last.theirs, "shot") - dealt(last.theirs, "slash"))


def _hand_over(play: Play, role: Role, lender: Seat, borrower: Seat) -> None:
    play.battle.used.append(role)
    play.battle.loans.append((lender, borrower))
    play.world.pirates[lender].unspent -= 1
    play.world.pirates[borrower].unspent += 1


class ChoosePower(Step):
    """A seat with several powers picks one together with its target."""

    seat: Seat

    def ask(self, play: Play) -> Prompt | None:
        targets = {"lend": ("Lend to {who}", borrowers(play)), "heal": ("Heal {who}", patients(play))}
        options = []
        for power in list_powers(play, self.seat):
            if power.id in targets:
                template, seats = targets[power.id]
                options += [Option(f"{power.id}/{seat}", say(template, who=who(seat)), power.icon) for seat in seats]
            else:
                options.append(power)
        if not options:
            return None
        can_heal = any(option.id.startswith("heal") for option in options)
        text = say("{who}, use which power?", who=who(self.seat))
        hint = say("Whoever is healed must agree, and lends you a die.") if can_heal else None
        return Choose(key="which power", seat=self.seat, text=text, hint=hint, options=(*options, BACK_OUT))

    def do(self, play: Play, *values: str) -> None:
        power, _, target = (*values, "")[0].partition("/")
        if power == "lend":
            Lend().do(play, target)
        elif power == "heal":
            Heal().do(play, target)
        elif power == "swap":
            use(play, power)
        else:
            play.tell("No power is used.")


class Lend(Step):
    def ask(self, play: Play) -> Prompt | None:
        captain, seats = play.world.seat_of(Role.CAPTAIN), borrowers(play)
        text, hint = say("{who}, lend a die to whom?", who=who(captain)), say("It comes back after the boarding.")
        return (
            Choose(key="lend", seat=captain, text=text, hint=hint, options=(*seat_options(seats), BACK_OUT))
            if seats
            else None
        )

    def do(self, play: Play, *values: str) -> None:
        captain = play.world.seat_of(Role.CAPTAIN)
        if values and values[0].isdecimal():
            _hand_over(play, Role.CAPTAIN, captain, int(values[0]))
            play.tell("{who} lends {other} a die.", who=who(captain), other=who(int(values[0])))
        else:
            play.tell("No die is lent.")


class Heal(Step):
    def ask(self, play: Play) -> Prompt | None:
        surgeon, seats = play.world.seat_of(Role.SURGEON), patients(play)
        text, hint = (
            say("{who}, heal whom?", who=who(surgeon)),
            say("They must agree, and give you a die until the end."),
        )
        return (
            Choose(key="heal", seat=surgeon, text=text, hint=hint, options=(*seat_options(seats), BACK_OUT))
            if seats
            else None
        )

    def do(self, play: Play, *values: str) -> None:
        surgeon = play.world.seat_of(Role.SURGEON)
        if values and values[0].isdecimal():
            patient = play.world.pirates[seat := int(values[0])]
            _hand_over(play, Role.SURGEON, seat, surgeon)
            patient.health = min(patient.most_health, patient.health + HEALING)
            play.tell(
                "{who} heals {other} to {health}\xa0HP. {other} lends {who} a die.",
                who=who(surgeon),
                other=who(seat),
                health=patient.health,
            )
        else:
            play.tell("Nobody is healed.")
