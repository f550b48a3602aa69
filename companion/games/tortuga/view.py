"""What the crew knows. Nothing is secret between them; ship cards are hidden from all until a ship is boarded."""

from msgspec import Struct

from companion.engine.rules import Card, Outcome, View
from companion.engine.words import Line, Seat, say, who
from companion.games.tortuga.boarding import Attack, Defend, Pick, attacker, target
from companion.games.tortuga.gunnery import Fire, aim
from companion.games.tortuga.mat import Hex
from companion.games.tortuga.play import Play
from companion.games.tortuga.powers import get_swappable_exchange
from companion.games.tortuga.world import Exchange, Role, World


class PirateView(Struct, frozen=True):
    roles: tuple[tuple[Role, int], ...]
    health: int
    most_health: int
    combat: int
    pool: int
    unspent: int


class EnemyView(Struct, frozen=True):
    chip: int
    at: Hex
    flag: str
    mood: str
    sails: int
    hull: int
    wake: tuple[Hex, ...]


class BattleView(Struct, frozen=True):
    """`foes` are each one's name, HP and most HP; `pair` is the seat and the foe now fighting.

    `gunner_target` is the index of the foe whom the Gunner can still shoot.
    """

    title: str
    foes: tuple[tuple[str, int, int], ...]
    pair: tuple[Seat, int] | None
    used: tuple[Role, ...]
    last: Exchange | None
    gunner_target: int | None


class TortugaView(View, frozen=True, kw_only=True):
    pirates: tuple[PirateView, ...]
    at: Hex
    wake: tuple[Hex, ...]
    hull: int
    most_hull: int
    wind: str
    doubloons: int
    goal: int
    enemies: tuple[EnemyView, ...]
    aim: int | None
    battle: BattleView | None
    enemy_reports: tuple[Line, ...]


def view(play: Play) -> TortugaView:
    world = play.world
    aimed = aim(world) if isinstance(play.top, Fire) else None
    return TortugaView(
        card=None if world.won is None else _ending(world),
        out=tuple(seat for seat, pirate in enumerate(world.pirates) if pirate.retired),
        outcome=_outcome(world),
        pirates=tuple(
            PirateView(
                tuple(each.roles.items()), each.health, each.most_health, each.combat, world.pool(seat), each.unspent
            )
            for seat, each in enumerate(world.pirates)
        ),
        at=world.at,
        wake=world.wake,
        hull=world.hull,
        most_hull=world.most_hull,
        wind=world.wind,
        doubloons=world.doubloons,
        goal=world.goal,
        enemies=tuple(EnemyView(e.chip, e.at, e.flag, e.mood, e.sails, e.hull, e.wake) for e in world.enemies),
        aim=aimed.chip if aimed else None,
        battle=_battle(play),
        enemy_reports=tuple(world.enemy_reports),
    )


def pieces(world: World) -> dict[str, Line]:
    lines = {"ours": say("Put our ship on {place}.", place=str(world.at))}
    lines |= {f"ship {e.chip}": say("Put ship {chip} on {place}.", chip=e.chip, place=str(e.at)) for e in world.enemies}
    lines |= {
        f"pirate {seat}": say("{who} has {hp} HP.", who=who(seat), hp=world.pirates[seat].health)
        for seat in world.aboard
    }
    return lines | {"mat": say("The mat is deck side up." if world.battle else "The mat is sea side up.")}


def _ending(world: World) -> Card:
    count = f"Doubloons won: {world.doubloons} of {world.goal}."
    return Card(
        "Tortuga's Treasure" if world.won else "Davy Jones's locker", count, "treasure-chest" if world.won else "skull"
    )


def _outcome(world: World) -> Outcome | None:
    if world.won is None:
        return None
    if world.won:
        return Outcome(say("The crew wins!"), tuple(range(len(world.pirates))), "crew")
    return Outcome(say("The crew is lost"), (), "sea")


def _battle(play: Play) -> BattleView | None:
    if (battle := play.world.battle) is None:
        return None
    pair = None
    match play.top:
        case Defend(seat=seat, foe=foe) | Pick(seat=seat, foe=foe):
            pair = seat, foe
        case Attack() if (active := attacker(play)) is not None:
            pair = active, target(play)
    foes = tuple((foe.name, foe.health, foe.most_health) for foe in battle.foes)
    swappable = get_swappable_exchange(play) if isinstance(play.top, Attack | Defend) else None
    return BattleView(battle.title, foes, pair, tuple(battle.used), battle.last, swappable.foe if swappable else None)
