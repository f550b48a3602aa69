"""Which characters can act at a moment. Every result is computed from public facts only."""

from collections.abc import Iterator, Sequence

from companion.engine.words import Line, Seat, listed, say
from companion.games.station.abilities import ABILITIES, ANY_TIME, Ability, Use
from companion.games.station.cast import Character
from companion.games.station.clash import Clash
from companion.games.station.deaths import DoctorsWindow, Doom, Fall, get_attacked_seats, get_defences
from companion.games.station.perks import get_claimable_perk, get_open_perk
from companion.games.station.play import Play
from companion.games.station.showing import get_possible_characters
from companion.games.station.windows import Window
from companion.games.station.world import Power

MAX_LISTED_CHARACTERS = 8
EVENT_RESTRICTIONS = {
    Character.INFORMER: say("Informer: only as DM."),
    Character.ROGUE: say("Rogue: only if at risk."),
}
ABILITIES_BY_CHARACTER: dict[str, list[Ability]] = {
    character: [ability for ability in ABILITIES.values() if ability.character == character] for character in Character
}


def get_abilities(play: Play, seat: Seat, character: str, moment: str) -> list[Ability]:
    """Return the abilities of `character` that belong to `moment`. An event's window also admits any-time ones."""
    if play.world[seat].disabled or play.silenced:
        return []
    moments = (moment, ANY_TIME) if moment == "event" else (moment,)
    return [ability for ability in ABILITIES_BY_CHARACTER[character] if ability.moment in moments]


def iterate_face_up_abilities(play: Play, seat: Seat, moment: str) -> Iterator[tuple[Ability, Use]]:
    """Yield each ability that the face-up powers of `seat` have for `moment`, including the barred and spent ones."""
    for index, power in enumerate(play.world[seat].powers):
        if power.shown and not power.lost:
            for ability in get_abilities(play, seat, power.character, moment):
                yield ability, Use(play, seat, index)


def get_eligible_characters(play: Play, seat: Seat, power_index: int, moment: str) -> list[Character]:
    """Return the characters for which turning over this face-down power would have an effect at `moment`."""
    return _filter_eligible(play, seat, power_index, moment, get_possible_characters(play.world, power_index))


def get_window_characters(play: Play, window: Window) -> list[Character]:
    """Return the characters that can act in `window`, whether or not they were dealt."""
    world, eligible = play.world, set[Character]()
    for seat in window.waiting(play):
        for ability, use in iterate_face_up_abilities(play, seat, window.moment):
            if not ability.obstacle(use):
                eligible.add(ability.character)
        for index in world[seat].face_down_indices:
            candidates = [character for character in get_possible_characters(world, index) if character not in eligible]
            eligible.update(_filter_eligible(play, seat, index, window.moment, candidates))
        if window.moment == "event" and (perk := get_claimable_perk(play, seat)):
            eligible.update(set(perk.characters) & set(get_possible_characters(world, 0)))
    return sorted(eligible)


def describe_window(characters: Sequence[Character]) -> Line:
    """Return a sentence that says that `characters` can act. A long list is replaced by its complement."""
    if len(characters) <= MAX_LISTED_CHARACTERS:
        return say("Can act: {characters}.", characters=", ".join(characters))
    if excluded := _get_complement(characters):
        return say("All can act but the {characters}.", characters=listed(excluded))
    return say("Every character can act.")


def describe_claim(characters: Sequence[Character]) -> Line:
    """Return a sentence that says that only `characters` have a reason to turn over."""
    if len(characters) <= MAX_LISTED_CHARACTERS:
        return say("Can show a card: {characters}.", characters=", ".join(characters))
    return say("All can show a card but the {characters}.", characters=listed(_get_complement(characters)))


def describe_restrictions(play: Play, window: Window, characters: Sequence[Character]) -> list[Line]:
    """Return a sentence for each of `characters` that can act in an event's `window` only from some seats."""
    if window.moment != "event":
        return []
    seats = [seat for seat in window.waiting(play) if not (play.world[seat].card.shown or play.world[seat].disabled)]
    return [
        restriction
        for character, restriction in EVENT_RESTRICTIONS.items()
        if character in characters
        and character in get_possible_characters(play.world, 0)
        and not all(_filter_eligible(play, seat, 0, window.moment, [character]) for seat in seats)
    ]


def close_unusable_windows(play: Play) -> None:
    """Close each window that comes to the top when the whole table can tell that nobody can use it."""
    while isinstance(window := play.top, Window):
        characters = get_window_characters(play, window)
        if isinstance(window, DoctorsWindow) and Character.DOCTOR not in characters:
            # A cardboard Undying or Uzbek is still asked for, by the Fall step.
            if not get_attacked_seats(play, only_savable=True):
                play.rule("The Doctor cannot save anyone from the Coup de Grace.")
        elif characters:
            return
        window.claimed = window.seats(play)
        play.settle()


def _get_complement(characters: Sequence[Character]) -> list[Character]:
    return [character for character in Character if character not in characters]


def _filter_eligible(
    play: Play, seat: Seat, power_index: int, moment: str, candidates: Sequence[Character]
) -> list[Character]:
    passive_characters = _get_passive_characters(play, seat, moment)
    perk = get_open_perk(play, seat) if power_index == 0 and moment in (ANY_TIME, "event") else None
    if perk and len(perk.characters) == 1 and perk.effect != "refresh":
        passive_characters.update(perk.characters)

    def has_usable_ability(character: Character) -> bool:
        use = Use(play, seat, power_index, assumed_power=Power(character, shown=True))
        return any(not ability.obstacle(use) for ability in get_abilities(play, seat, character, moment))

    return [character for character in candidates if character in passive_characters or has_usable_ability(character)]


def _get_passive_characters(play: Play, seat: Seat, moment: str) -> set[Character]:
    """Return the characters that would protect `seat` at `moment` just by being face up."""
    traveller = play.world[seat]
    if traveller.disabled:
        return set()
    if moment == "reaction":
        clash = play.nearest(Clash)
        if clash.attack_fate:
            return set(get_defences(play, Doom(seat, clash.attack_fate, clash.actor)))
        return {Character.DOCTOR} if clash.ability in ("poison", "last poison") else set()
    if moment in ("doctor", "antidote") and play.world.cardboard:
        dooms = [doom for doom in play.nearest(Fall).dooms if doom.seat == seat]
        return {character for doom in dooms for character in get_defences(play, doom)}
    return {Character.DOCTOR} if traveller.poisoned and moment in (ANY_TIME, "event") else set()
