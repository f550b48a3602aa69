"""The sixteen characters and the four kinds of party card."""

from collections.abc import Sequence
from enum import StrEnum


class Party(StrEnum):
    ALLY = "ally"
    NORMAL = "mercenary"
    SPECIAL = "special mercenary"
    HIDDEN = "hidden mercenary"

    @property
    def team(self) -> str:
        return ALLIES if self is Party.ALLY else MERCENARIES


ALLIES, MERCENARIES = "allies", "mercenaries"


class Character(StrEnum):
    BOWIE = "Bowie"
    COUP = "Coup de Grace"
    DOCTOR = "Doctor"
    FOOL = "Fool"
    HEMLOCK = "Hemlock"
    INFORMER = "Informer"
    MYSTERIOUS = "Mysterious"
    OLD = "Old"
    QUIET = "Quiet"
    RACKETEER = "Racketeer"
    ROGUE = "Rogue"
    SLY = "Sly"
    TRUSTWORTHY = "Trustworthy"
    UNDYING = "Undying"
    UZBEK = "Uzbek"
    WISE = "Wise"


def join_alternatives(names: Sequence[str]) -> str:
    """Return `names` in the form "A, B or C"."""
    return " or ".join(filter(None, [", ".join(names[:-1]), *names[-1:]]))


# Each card's icon and reminder. They are of like length, so that nobody is seen to read for longer.
FACES: dict[str, tuple[str, str]] = {
    Character.BOWIE: ("knife-military", "Once a round, attack a neighbour. The Doctor can save your victim."),
    Character.COUP: ("pistol", "Once, attack anyone. No Doctor, Old, Quiet or Sly can stop you."),
    Character.DOCTOR: ("medical-bag", "Once, save another from an attack. Once, cure. Poison never takes you."),
    Character.FOOL: ("drama-masks", "Once, when targeted, add a target. In the last two, your side wins."),
    Character.HEMLOCK: ("bottle-tonic-skull", "Poison one player, or two as you fall. You may take your own life."),
    Character.INFORMER: ("ear-hearing", "Once, learn a fallen player's side. As DM, keep what events reveal."),
    Character.MYSTERIOUS: ("incognito", "Once, borrow a player's abilities for this round and the next."),
    Character.OLD: ("human-cane", "Once, stop an ability used on you. Some leave you a gift as well."),
    Character.QUIET: ("volume-off", "Once, stop an ability used on you, and take it for the whole game."),
    Character.RACKETEER: ("cash-multiple", "Once, cancel an event. Once, block a player's abilities for a round."),
    Character.ROGUE: ("domino-mask", "Once, sit out an event. Once, send someone else in your place."),
    Character.SLY: ("snake", "Once, stop a player who targets you, and kill them for trying it."),
    Character.TRUSTWORTHY: ("handshake", "Asked, you are always an ally. Once, vote twice and be safe in it."),
    Character.UNDYING: ("infinity", "Attacks fail on you unless you are poisoned. Once, call a contest."),
    Character.UZBEK: ("shield-sword", "Whoever attacks you dies. Unseen to the last two, you may strike."),
    Character.WISE: ("owl", "Once, learn a player's side. Once, see one of the spare characters."),
}

PARTY_FACES: dict[Party, tuple[str, str]] = {
    Party.ALLY: ("account-group", "Find the mercenaries, and see that every one is eliminated."),
    Party.NORMAL: ("account-cowboy-hat", "Blend in and outlast the allies. In the last two, you duel."),
    Party.SPECIAL: ("account-star", "Blend in and outlast the allies. Reach the last two to win."),
    Party.HIDDEN: ("account-question", "Your own side does not know you. Reach the last two to win."),
}
