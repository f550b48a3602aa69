"""A sensible crew: boards the nearest ship, shoots only at those that shoot or run, and arms itself first."""

from random import Random

from companion.engine.prompts import Choose
from companion.engine.words import Seat
from companion.games.tortuga.mat import HEXES
from companion.games.tortuga.play import BACK_OUT
from companion.games.tortuga.powers import HEALING, MENU
from companion.games.tortuga.sailing import SHORT
from companion.games.tortuga.view import TortugaView
from companion.games.tortuga.world import Exchange, Role


def choose(view: TortugaView, prompt: Choose, random: Random) -> str:
    """For a roll, "" means throwing the dice."""
    options = {option.id: option for option in prompt.options}
    hurt = [
        seat
        for seat, each in enumerate(view.pirates)
        if 0 < each.health <= each.most_health - HEALING and Role.SURGEON not in dict(each.roles)
    ]
    match prompt.key:
        case "sail":
            if boarding := [each for each in options if each.startswith("board")]:
                return boarding[0]
            moves, now = (
                [each for each in options if options[each].route and options[each].icon != SHORT],
                _gap(view, ()),
            )
            best = min(moves, key=lambda each: _gap(view, options[each].route), default=None)
            if best is None or now <= 1:
                return "stay"
            return best if _gap(view, options[best].route) < now else random.choice(moves)
        case "fire":
            boarding = [each for each in options if each.startswith("board")]
            is_alongside = any(enemy.at.distance(view.at) == 1 for enemy in view.enemies)
            roused = any(enemy.chip == view.aim and enemy.mood for enemy in view.enemies)
            return boarding[0] if boarding else "" if roused and not is_alongside else "hold"
        case "attack" | "defend" | "power" | "which power":
            return _choose_power(view, prompt, hurt)
        case "heal":
            return next((str(seat) for seat in hurt if str(seat) in options), "pass")
        case "repair":
            return ""
        case "which flag":
            return next(flag for flag in ("Spain", "Pirate", "England") if flag in options)
        case "upgrade":
            return next(each for each in ("combat", "health", *options) if each in options)
        case "ship card":
            return random.choice(list(options)[:4])
    return next((each for each, option in options.items() if option.primary), None) or random.choice(list(options))


def _choose_power(view: TortugaView, prompt: Choose, hurt: list[Seat]) -> str:
    """Return the option of `prompt` that boards, shoots through a block or heals one of `hurt`, or else decline."""
    assert prompt.seat is not None
    roles, battle = dict(view.pirates[prompt.seat].roles), view.battle
    useful = [option.id for option in prompt.options if option.id.startswith("board")]
    unused_roles = set(roles) - set(battle.used) if battle else set()
    last = battle.last if battle and Role.GUNNER in unused_roles else None
    if battle and last and last == Exchange(prompt.seat, last.foe, "slash", "block") and battle.foes[last.foe][1]:
        useful.append("swap")
    patients = [seat for seat in hurt if view.pirates[seat].unspent]
    if patients and Role.SURGEON in unused_roles:
        useful += ["heal", f"heal/{patients[0]}"]
    if useful:
        useful.append(f"{MENU}/{prompt.seat}")
    offered = {option.id for option in prompt.options}
    return next((option_id for option_id in useful if option_id in offered), "" if prompt.aside else BACK_OUT.id)


def _gap(view: TortugaView, route: tuple[str, ...]) -> float:
    """How far a move leaves the nearest ship; one that is firing on us counts as nearer."""
    end = HEXES[route[-1]] if route else view.at
    return min((end.distance(enemy.at) - 0.5 * (enemy.mood == "hunting") for enemy in view.enemies), default=0)
