"""One exchange of blows."""

from companion.engine.words import Seat, who
from companion.games.tortuga.play import Play
from companion.games.tortuga.world import Exchange, Role

WOUNDS = {("slash", "shot"): 1, ("slash", "slash"): 1, ("shot", "block"): 2, ("shot", "shot"): 2}
"""What the first face does to whoever shows the second; any other pairing does nothing."""
UNARMED = {"slash": 1, "shot": 2, "block": 0}


def dealt(face: str, against: str) -> int:
    return WOUNDS.get((face, against), 0)


def merit(play: Play, seat: Seat, foe: int, mine: str, theirs: str) -> tuple[float, int]:
    """How good a face is: wounds that count, less those taken, with a kill worth a little and a fall much."""
    health, taken = play.battle.foes[foe].health, dealt(theirs, mine)
    taken += 5 * (taken >= play.world.pirates[seat].health)
    return min(health, dealt(mine, theirs)) + 0.5 * (dealt(mine, theirs) >= health) - taken, -taken


def can_swap(play: Play, seat: Seat, theirs: str) -> bool:
    """Whether the Gunner's slash could become a shot to any purpose."""
    return Role.GUNNER in play.world.pirates[seat].roles and Role.GUNNER not in play.battle.used and theirs != "slash"


def wound(play: Play, seat: Seat, foe: int, to_foe: int, to_pirate: int) -> None:
    pirate, enemy = play.world.pirates[seat], play.battle.foes[foe]
    enemy.health, pirate.health = max(0, enemy.health - to_foe), max(0, pirate.health - to_pirate)
    if to_foe:
        play.tell("{foe} takes\xa0{count}." if enemy.health else "{foe} falls!", foe=enemy.name, count=to_foe)
    if to_pirate:
        play.tell("{who} takes\xa0{count}." if pirate.health else "{who} is down!", who=who(seat), count=to_pirate)


def exchange(play: Play, seat: Seat, foe: int, mine: str, theirs: str) -> None:
    play.battle.last = Exchange(seat, foe, mine, theirs)
    play.tell("{who}'s {mine} meets a {theirs}.", who=who(seat), mine=mine, theirs=theirs)
    wound(play, seat, foe, dealt(mine, theirs), dealt(theirs, mine))
