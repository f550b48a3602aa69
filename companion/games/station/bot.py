"""A player with no cunning: uses what their own cards allow, spares the mercenaries they know, and else guesses."""

from random import Random

from companion.engine.prompts import Choose
from companion.games.station.abilities import ABILITIES, ANY_TIME
from companion.games.station.acting import FORWARD
from companion.games.station.cast import FACES
from companion.games.station.view import StationView

EAGERNESS = {ANY_TIME: 0.08, "event": 0.15}


def choose(view: StationView, prompt: Choose, random: Random) -> str:
    ids = [option.id for option in prompt.options]
    if prompt.aside and prompt.seat is not None:
        mine = [view.hand[1].title.removeprefix("The "), *(power.character for power in view.seats[prompt.seat].powers)]
        moment = prompt.key.removeprefix(f"{FORWARD}: ")
        if moment == ANY_TIME:
            useful = any(each.character in mine and each.moment == moment for each in ABILITIES.values())
        else:
            useful = any(character in mine for character in view.eligible_characters)
        # A borrowed or a cardboard card may be anything.
        useful |= (view.seats[prompt.seat].borrows or mine[0] not in FACES) and random.random() < 0.2
        return FORWARD if useful and random.random() < EAGERNESS.get(moment, 0.9) else ""
    match prompt.key:
        case "act":
            return random.choice(_get_useful_actions(view, ids, random) or ["pass"])
        case "fall" if random.random() < 0.9:
            return "confirm"
        case "vote?":
            return "yes" if random.random() < 0.8 else "no"
        case "tally" if "confirm" in ids and random.random() < 0.85:
            return "confirm"
        case "tally" if "tie" in ids:
            return "tie"
    strangers = [each for each in ids if each.isdecimal() and int(each) not in view.fellows]
    if prompt.key in ("aim", "tally") and strangers and not ("go" in ids and random.random() < 0.5):
        return random.choice(strangers)
    return random.choice(ids)


def _get_useful_actions(view: StationView, option_ids: list[str], random: Random) -> list[str]:
    """Return the `option_ids` of a claim that are worth taking. A card that the bot cannot read is tried at random."""
    character = view.hand[1].title.removeprefix("The ")
    is_unknown = character not in FACES or "show/0" not in option_ids
    should_show = random.random() < 0.5 if is_unknown else character in view.eligible_characters
    excluded = ("pass", "suicide", "successor") if should_show else ("pass", "suicide", "successor", "show")
    return [option_id for option_id in option_ids if not option_id.startswith(excluded)]
