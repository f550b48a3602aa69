"""An event's perk: automatic for a face-up character, and claimed by a face-down one."""

from companion.engine.words import Seat, who
from companion.games.station.pack import Perk
from companion.games.station.play import Play
from companion.games.station.windows import Window


def get_open_perk(play: Play, seat: Seat) -> Perk | None:
    """Return the event's perk if `seat` can still receive it, whatever its character.

    A shield is open for the whole round, and any other perk until the event's window closes. An (R) perk is never
    open, because it is granted only at the reading.
    """
    event, perk = play.world.event, play.card.perk if play.card else None
    if event is None or perk is None or perk.revealed or seat in event.claimed or not play.world[seat].alive:
        return None
    is_window_pending = any(isinstance(step, Window) and step.moment == "event" for step in play.steps)
    return perk if perk.effect == "shield" or is_window_pending else None


def get_claimable_perk(play: Play, seat: Seat) -> Perk | None:
    """Return the perk that `seat` may claim face down. The claim is not checked, which would disclose the card."""
    perk = get_open_perk(play, seat)
    # A face-down card has no spent uses to refresh.
    if perk is None or perk.effect == "refresh" or len(perk.characters) == 1 or play.world[seat].card.shown:
        return None
    return perk


def claim_perk(play: Play, seat: Seat) -> None:
    perk = get_claimable_perk(play, seat)
    assert perk
    if not play.world.cardboard and play.world[seat].card.character not in perk.characters:
        play.record("Round {round}: {who} claimed a perk that was not theirs.", who=who(seat))
    _grant_perk(play, seat, perk)


def grant_face_up_perks(play: Play, is_reading: bool = False) -> None:
    """Grant the event's perk to each face-up character that it names. An (R) perk requires `is_reading`."""
    event, perk = play.world.event, play.card.perk if play.card else None
    if event is None or perk is None:
        return
    for seat in play.world.alive:
        card = play.world[seat].card
        is_named = card.shown and card.character in perk.characters
        if is_named and seat not in event.claimed and (is_reading or get_open_perk(play, seat)):
            _grant_perk(play, seat, perk)


def apply_refresh_perk(play: Play) -> None:
    """Refresh the seats that hold a refresh perk. Call it once the event can no longer be cancelled."""
    for seat in _get_perk_holders(play, "refresh"):
        play.refresh(seat)


def revoke_shield_perk(play: Play) -> None:
    """Remove the shields that the event has granted. Call it before cancelling the event."""
    for seat in _get_perk_holders(play, "shield"):
        play.world[seat].shielded = False


def _get_perk_holders(play: Play, effect: str) -> list[Seat]:
    event, perk = play.world.event, play.card.perk if play.card else None
    return event.claimed if event and perk and perk.effect == effect else []


def _grant_perk(play: Play, seat: Seat, perk: Perk) -> None:
    event = play.world.event
    assert event
    event.claimed.append(seat)
    match perk.effect:
        case "exempt":
            event.excused.append(seat)
            play.rule("The event's perk excuses {who}.", who=who(seat))
        case "drafted":
            event.involved.append(seat)
            play.rule("The event drags {who} in.", who=who(seat))
        case "shield":
            play.shield(seat)
