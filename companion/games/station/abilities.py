"""Every ability that a player chooses to use: when, on whom, what forbids it, and what it starts."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import NamedTuple

from companion.engine.words import Seat, who
from companion.games.station.cast import Character
from companion.games.station.clash import Clash, declare
from companion.games.station.contests import CUBES
from companion.games.station.deaths import ATTACKS, Doom, Fall, Fate, doom, get_attacked_seats
from companion.games.station.effects import KEPT_BY_INFORMER
from companion.games.station.pack import REVEALING
from companion.games.station.perks import revoke_shield_perk
from companion.games.station.play import TOLD, Play
from companion.games.station.rounds import Discuss
from companion.games.station.world import CURE, Power

ANY_TIME = "any time"


class Use(NamedTuple):
    """A seat using one of its powers. `assumed_power` replaces a face-down one when checking what it could do."""

    play: Play
    seat: Seat
    number: int
    assumed_power: Power | None = None

    @property
    def power(self) -> Power:
        return self.assumed_power or self.play.world[self.seat].powers[self.number]

    @property
    def clash(self) -> Clash:
        return self.play.nearest(Clash)


@dataclass(frozen=True)
class Ability:
    """With `targets` and no `effect`, the targets get their window. `barred` gives the rule against using it now.

    `warning` is the template of the confirmation for an ability that reveals a secret or puts a life at risk.
    """

    key: str
    character: Character
    label: str
    declared: str
    moment: str = ANY_TIME
    targets: Callable[[Use], list[Seat]] | None = None
    most: int = 1
    effect: Callable[[Use, list[Seat]], None] | None = None
    barred: Callable[[Use], str | None] = lambda use: None
    unlimited: bool = False
    warning: str = ""

    def obstacle(self, use: Use) -> str | None:
        if self.key in use.power.spent:
            return "That use is spent."
        return self.barred(use) or ("There is nobody to use it on." if self.targets and not self.targets(use) else None)

    def use(self, use: Use, targets: list[Seat]) -> None:
        play, world = use.play, use.play.world
        if not self.unlimited:
            use.power.spent += _spent_with(self.key, world.ruling(CURE) == "shared")
        if self.moment == ANY_TIME:
            world.rulings = []
        play.rule(self.declared, who=who(use.seat), target=who(*targets))
        if self.effect:
            self.effect(use, targets)
        else:
            declare(play, Clash(use.seat, use.number, self.key, play.events[-1].text, targets))


def _spent_with(key: str, one_for_the_doctor: bool) -> list[str]:
    pairs = [["poison", "last poison"], *([["save", "cure"]] if one_for_the_doctor else [])]
    return next((pair for pair in pairs if key in pair), [key])


def _others(use: Use) -> list[Seat]:
    return use.play.world.others(use.seat)


def _unguarded(use: Use) -> list[Seat]:
    return [seat for seat in _others(use) if seat not in use.play.guarded]


def _neighbours(use: Use) -> list[Seat]:
    return [seat for seat in use.play.world.neighbours(use.seat) if seat not in use.play.guarded]


def _savable(use: Use) -> list[Seat]:
    return [seat for seat in get_attacked_seats(use.play, only_savable=True) if seat != use.seat]


def _no_saving(use: Use) -> str | None:
    if _savable(use):
        return None
    if set(get_attacked_seats(use.play)) - {use.seat}:
        return "The Doctor cannot save anyone from the Coup de Grace."
    return "The Doctor saves only others."


def _save(use: Use, targets: list[Seat]) -> None:
    fall = use.play.nearest(Fall)
    fall.dooms = [each for each in fall.dooms if each.seat not in targets or each.fate not in ATTACKS]


def _not_against(*characters: Character) -> Callable[[Use], str | None]:
    def barred(use: Use) -> str | None:
        attacker = use.clash.character(use.play)
        return f"The {use.power.character} cannot stop the {attacker}." if attacker in characters else None

    return barred


def _neutralise(use: Use, _: list[Seat]) -> None:
    play, clash = use.play, use.clash
    actor, character = play.world[clash.actor], clash.character(play)
    clash.stopped.append(use.seat)
    if clash.ability == "copy":
        actor.powers[clash.power].lost = True
        play.rule("The Old takes over the Mysterious's ability.")
    elif actor.card.character == Character.QUIET:
        play.rule("The Old gains what the Quiet had taken: the {character}'s abilities.", character=character)
    if clash.ability == "copy" or actor.card.character == Character.QUIET:
        play.world[use.seat].powers.append(Power(character, shown=True))
    if clash.ability == "ask":
        play.ask_side(use.seat, clash.actor)


def _steal(use: Use, _: list[Seat]) -> None:
    play, clash = use.play, use.clash
    clash.stopped.append(use.seat)
    play.world[clash.actor].powers[clash.power].lost = True
    play.world[use.seat].powers.append(Power(clash.character(play), shown=True))


def _counter(use: Use, _: list[Seat]) -> None:
    use.clash.stopped.append(use.seat)
    doom(use.play, use.clash.actor, Fate.SLY)


def _not_yet_targets(use: Use) -> list[Seat]:
    clash = use.clash
    excluded = [*clash.targets, clash.actor, *use.play.guarded] if clash.ability == "contest" else clash.targets
    return [seat for seat in _others(use) if seat not in excluded]


def _get_share_obstacle(use: Use) -> str | None:
    if use.clash.ability == "stand in":
        return "Only one player can take the Rogue's place."
    is_full = use.clash.ability == "contest" and len(use.clash.get_contestants(use.play)) >= CUBES
    return "Roulette has room for only six." if is_full else None


def _cancel(use: Use, _: list[Seat]) -> None:
    revoke_shield_perk(use.play)
    use.play.world.event = None


def _get_rogue_obstacle(use: Use) -> str | None:
    world, card = use.play.world, use.play.card
    if world.event is None or card is None or use.seat in (*world.event.excused, *world.event.stand_ins):
        return "You are out of this event already."
    can_take_part = {
        # The table acts a talk event out, so the kiosk cannot tell who takes part.
        "nobody": card.effect == "talk",
        "fallen": False,
        "dm": use.seat == world.dm,
        "pick": use.seat != world.dm,
        "neighbours": use.seat in world.neighbours(world.dm),
    }.get(card.who, True)
    is_drafted = use.seat in world.event.involved or (card.with_dm and use.seat == world.dm)
    return None if can_take_part or is_drafted else "This event cannot fall on you."


def _sit_out(use: Use, _: list[Seat]) -> None:
    if event := use.play.world.event:
        event.excused.append(use.seat)


def _nothing_to_keep(use: Use) -> str | None:
    card = use.play.card
    if use.play.world.event and use.play.world.event.only_for is not None:
        return "This event's secret is kept already."
    if use.seat != use.play.world.dm:
        return "The Informer keeps an event's secret only as DM."
    return None if card and (card.effect in REVEALING or card in TOLD.values()) else "This event reveals no card."


def _keep(use: Use, _: list[Seat]) -> None:
    if event := use.play.world.event:
        event.only_for = use.seat


def _double(use: Use, _: list[Seat]) -> None:
    traveller = use.play.world[use.seat]
    # Declared during the discussion, the two votes are meant for the vote that ends it.
    traveller.doubled = True
    traveller.is_vote_unchosen = not any(isinstance(step, Discuss) for step in use.play.steps)
    if traveller.is_vote_unchosen:
        use.play.rule("{who} will choose the vote.", who=who(use.seat))


C = Character
ABILITIES = {
    ability.key: ability
    for ability in (
        Ability(
            "stab",
            C.BOWIE,
            "Attack a neighbour",
            "{who} draws a knife on {target}.",
            targets=_neighbours,
            warning="{who}: attack {target}?",
        ),
        Ability(
            "coup",
            C.COUP,
            "Attack",
            "{who} takes aim at {target}.",
            targets=_unguarded,
            warning="{who}: attack {target}?",
        ),
        Ability(
            "save",
            C.DOCTOR,
            "Save",
            "{who}, the Doctor, saves {target}.",
            "doctor",
            _savable,
            effect=_save,
            barred=_no_saving,
        ),
        Ability(
            "cure",
            C.DOCTOR,
            "Cure",
            "{who} offers {target} a cure.",
            targets=lambda use: [seat for seat in _others(use) if use.play.world[seat].poisoned],
        ),
        Ability(
            "share",
            C.FOOL,
            "Add a target",
            "{who}, the Fool, makes {target} a target too.",
            "reaction",
            _not_yet_targets,
            effect=lambda use, targets: use.clash.targets.extend(targets),
            barred=_get_share_obstacle,
            warning="{who}: make {target} a target too?",
        ),
        Ability(
            "poison",
            C.HEMLOCK,
            "Poison",
            "{who} slips {target} poison.",
            targets=_others,
            warning="{who}: poison {target}?",
        ),
        Ability(
            "last poison",
            C.HEMLOCK,
            "Poison two",
            "Falling, {who} slips {target} poison.",
            "last words",
            _others,
            most=2,
            warning="{who}: poison {target}, and nobody else?",
        ),
        Ability(
            "suicide",
            C.HEMLOCK,
            "Take my life",
            "{who} drinks the hemlock.",
            effect=lambda use, _: use.play.then(Fall([Doom(use.seat, Fate.SUICIDE)])),
            warning="{who}: take your own life?",
            unlimited=True,
        ),
        Ability(
            "inform",
            C.INFORMER,
            "Ask the fallen",
            "{who} asks after {target}.",
            targets=lambda use: use.play.world.fallen,
            warning="{who}: learn the side of {target}?",
        ),
        Ability(
            "keep",
            C.INFORMER,
            "Keep it secret",
            KEPT_BY_INFORMER,
            "event",
            effect=_keep,
            barred=_nothing_to_keep,
            unlimited=True,
        ),
        Ability(
            "copy",
            C.MYSTERIOUS,
            "Borrow abilities",
            "{who} studies {target}.",
            targets=_others,
            warning="{who}: see the character of {target}, and borrow it?",
        ),
        Ability(
            "neutralise",
            C.OLD,
            "Stop it",
            "{who}, the Old, stops an ability used on them.",
            "reaction",
            effect=_neutralise,
            warning="{who}: spend your one use to stop this ability?",
            barred=_not_against(C.COUP),
        ),
        Ability(
            "steal",
            C.QUIET,
            "Stop and take it",
            "{who}, the Quiet, stops the ability and takes it.",
            "reaction",
            effect=_steal,
            barred=_not_against(C.COUP, C.DOCTOR),
        ),
        Ability(
            "cancel",
            C.RACKETEER,
            "Cancel the event",
            "{who}, the Racketeer, cancels the event.",
            "event",
            effect=_cancel,
        ),
        Ability("disable", C.RACKETEER, "Block a player", "{who} leans on {target}.", targets=_others),
        Ability(
            "sit out",
            C.ROGUE,
            "Sit this out",
            "{who}, the Rogue, sits this event out.",
            "event",
            effect=_sit_out,
            barred=_get_rogue_obstacle,
        ),
        Ability(
            "stand in",
            C.ROGUE,
            "Send another",
            "{who} pushes {target} forward.",
            "event",
            _others,
            barred=_get_rogue_obstacle,
            warning="{who}: send {target} in your place?",
        ),
        Ability(
            "counter",
            C.SLY,
            "Stop and kill",
            "{who}, the Sly, stops it and strikes back.",
            "reaction",
            effect=_counter,
            warning="{who}: stop the ability, and kill the player who used it?",
            barred=_not_against(C.COUP),
        ),
        Ability(
            "double",
            C.TRUSTWORTHY,
            "Vote twice",
            "{who} has two votes, and is safe, in one vote.",
            effect=_double,
            barred=lambda use: "Your two votes are declared." if use.play.world[use.seat].doubled else None,
        ),
        Ability(
            "contest",
            C.UNDYING,
            "Call a contest",
            "{who} challenges {target}.",
            targets=_unguarded,
            most=5,
            warning="{who}: stake your life in a contest with {target}?",
        ),
        Ability(
            "ask",
            C.WISE,
            "Ask a side",
            "{who} asks {target} their side.",
            targets=_others,
            warning="{who}: learn the side of {target}?",
        ),
        Ability(
            "spare",
            C.WISE,
            "See a spare card",
            "{who} looks at a spare character.",
            effect=lambda use, _: use.play.see_spare(use.seat),
            warning="{who}: use your one look at a spare character?",
        ),
    )
}
