"""A boarding: the enemy's crew and the rounds of melee. The enemy's side of it is house rules."""

from collections.abc import Sequence

from companion.engine.prompts import Choose, Draw, Option, Prompt, Roll
from companion.engine.words import Seat, say, who
from companion.games.tortuga import powers
from companion.games.tortuga.melee import UNARMED, can_swap, dealt, exchange, merit, wound
from companion.games.tortuga.pack import COMBAT_DIE, ENEMY_DIE, LARGEST_CREW, ShipCard
from companion.games.tortuga.play import Play, Step, difficulty, one_button
from companion.games.tortuga.spoils import leave, win_doubloon
from companion.games.tortuga.world import RETREAT, Battle, Foe, Role

TOLD = tuple(Option(f"crew {size}", say("Crew of {size}", size=size)) for size in range(1, LARGEST_CREW + 1))


def _crew(play: Play, card: str) -> tuple[str, list[Foe]]:
    """A ship's name and its crew, with the leader last. Each hand that the deck has no room for makes a veteran."""
    world, pack = play.world, play.pack
    if card.isdecimal():
        ship, level, players = pack.ships[int(card)], difficulty(pack, world.switches), max(0, len(world.aboard) - 2)
        size = max(1, int(level.hands[players] + level.growth[players] * world.doubloons) + ship.hands)
    else:
        ship, size = ShipCard("The enemy ship", "Leader"), int(card.split()[1])
    veterans = ship.veterans + max(0, size - LARGEST_CREW)
    ranks = [
        ("Veteran", pack.veteran_health) if n < veterans else ("Hand", pack.hand_health)
        for n in range(min(size, LARGEST_CREW) - 1)
    ]
    foes = [Foe(f"{rank}\xa0{n}", health, health) for n, (rank, health) in enumerate(ranks, 1)]
    return ship.title, [*foes, Foe(ship.leader, ship.leader_health, ship.leader_health)]


class Board(Step):
    chip: int

    def ask(self, play: Play) -> Prompt | None:
        if (enemy := play.world.enemy(self.chip)) is None:
            return None
        return Draw(
            key="ship card",
            text=say("Boarders away!"),
            hint=say("Flip the mat; the kiosk remembers the sea."),
            deck="ships",
            pile=(enemy.card,) if enemy.card.isdecimal() else tuple(play.world.cards or play.world.taken),
            outcomes=TOLD,
            button=say("Board her"),
        )

    def do(self, play: Play, *values: str) -> None:
        world, enemy = play.world, play.world.enemy(self.chip)
        if enemy is None:
            return
        if values[0].isdecimal() and values[0] != enemy.card:
            play.take_card(world.cards, world.taken, values[0], "ship cards")
        enemy.card, world.battle = values[0], Battle(self.chip, *_crew(play, values[0]))
        play.reveal("{title} has a crew\xa0of\xa0{size}.", title=world.battle.title, size=len(world.battle.foes))
        play.new_round("Boarding: {title}", title=world.battle.title)
        world.enemy_reports.clear()
        _refill(play)
        play.then(Attack())


def _refill(play: Play) -> None:
    play.battle.passed = []
    for seat, pirate in enumerate(play.world.pirates):
        pirate.unspent = play.world.pool(seat)


def foes_standing(play: Play) -> list[int]:
    return [number for number, foe in enumerate(play.battle.foes) if foe.health]


def _fighting(play: Play) -> bool:
    return bool(play.world.battle and play.world.standing and foes_standing(play))


def target(play: Play) -> int:
    """The foe picked last, or when that one has fallen, the weakest."""
    battle = play.battle
    return (
        battle.target
        if battle.foes[battle.target].health
        else min(foes_standing(play), key=lambda foe: battle.foes[foe].health)
    )


def attacker(play: Play) -> Seat | None:
    ready = (
        seat for seat in play.world.standing if play.world.pirates[seat].unspent and seat not in play.battle.passed
    )
    return next(ready, None) if _fighting(play) else None


class Attack(Step):
    """Each pirate in turn attacks until their dice are spent, or they stop."""

    def ask(self, play: Play) -> Prompt | None:
        if (seat := attacker(play)) is None:
            return None
        pirate, foes, aim = play.world.pirates[seat], play.battle.foes, target(play)
        others = [
            Option(f"foe/{n}", say("Attack {foe}", foe=foes[n].name), f"foe:{n}")
            for n in foes_standing(play)
            if n != aim
        ]
        handful = [Option("handful", say("All at once" if pirate.one_at_a_time else "One at a time"), "dice-multiple")]
        retreat = [Option("retreat", say("Hold: retreat"), "exit-run", hold=True)] * (
            play.world.ruling(RETREAT) == "yes"
        )
        stop_warning = say("{who} makes no more attacks this round, and the foes still will.", who=who(seat))
        return Roll(
            key="attack",
            seat=seat,
            text=say("{who} attacks {foe}", who=who(seat), foe=foes[aim].name),
            die=COMBAT_DIE,
            count=1 if pirate.one_at_a_time else pirate.unspent,
            against=ENEMY_DIE,
            instead=(
                *powers.list_powers(play, seat),
                *handful * (pirate.unspent > 1),
                Option("stop", say("Stand back"), "shield", warning=stop_warning),
                *retreat,
                *others,
            ),
        )

    def also(self, play: Play) -> Sequence[Prompt]:
        seat = attacker(play)
        return () if seat is None else powers.list_asides(play, seat)

    def do(self, play: Play, *values: str) -> None:
        if not values:
            _end_round(play)
            return
        seat, (order, _, foe) = attacker(play), values[0].partition("/")
        assert seat is not None
        pirate = play.world.pirates[seat]
        play.then(self)
        if order in powers.ORDERS:
            powers.use(play, values[0])
        elif order == "foe":
            play.battle.target = int(foe)
            play.tell("{who} turns on {foe}.", who=who(seat), foe=play.battle.foes[int(foe)].name)
        elif order == "handful":
            pirate.one_at_a_time = not pirate.one_at_a_time
            play.tell(
                "{who} rolls one die at a time." if pirate.one_at_a_time else "{who} rolls all at once.", who=who(seat)
            )
        elif order == "stop":
            play.battle.passed.append(seat)
            play.tell("{who} stands back.", who=who(seat))
        elif order == "retreat":
            play.tell("The crew falls back to its own ship.")
            leave(play, beaten=True)
        else:
            pirate.unspent -= len(values) - 1
            play.battle.target, play.battle.last = target(play), None
            if len(faces := list(dict.fromkeys(values[:-1]))) > 1:
                play.tell("{who} rolls {count} dice.", who=who(seat), count=len(values) - 1)
            play.then(Pick(seat, play.battle.target, faces, values[-1]))

    def skip(self, play: Play) -> None:
        leave(play)


class Pick(Step):
    """Of several faces the player takes one, having seen the red die; the best is the one ready to press."""

    seat: Seat
    foe: int
    faces: list[str]
    theirs: str

    def ask(self, play: Play) -> Prompt | None:
        if len(self.faces) < 2 or not _fighting(play):
            return None
        best = max(self.faces, key=lambda face: merit(play, self.seat, self.foe, face, self.theirs))
        options = [
            Option(
                face,
                say(
                    "{face}: deal\xa0{dealt}, take\xa0{taken}",
                    face=face.capitalize(),
                    dealt=dealt(face, self.theirs),
                    taken=dealt(self.theirs, face),
                ),
                COMBAT_DIE.icons[face],
                primary=face == best,
            )
            for face in self.faces
        ]
        if "slash" in self.faces and "shot" not in self.faces and can_swap(play, self.seat, self.theirs):
            options.append(Option("swap", say("Make the slash a shot"), "pistol"))
        text, hint = say("{who}, use which face?", who=who(self.seat)), say("The foe has a {face}.", face=self.theirs)
        return Choose(key="pick", seat=self.seat, text=text, hint=hint, options=tuple(options))

    def do(self, play: Play, *values: str) -> None:
        if _fighting(play):
            play.battle.used += [Role.GUNNER] * (values == ("swap",))
            exchange(
                play, self.seat, self.foe, "shot" if values == ("swap",) else (*values, self.faces[0])[0], self.theirs
            )


def _end_round(play: Play) -> None:
    if play.world.battle is None:
        return
    if not _fighting(play):
        play.then(Aftermath())
        return
    _refill(play)
    # The foes go round the crew, carrying on from where they stopped last time.
    standing, battle = play.world.standing, play.battle
    count = min(len(foes_standing(play)), len(standing) * difficulty(play.pack, play.world.switches).gang)
    defenders = [standing[(battle.attacks + n) % len(standing)] for n in range(count)]
    battle.attacks += count
    play.then(*(Defend(seat, foe) for seat, foe in zip(defenders, foes_standing(play), strict=False)), Attack())


class Defend(Step):
    """A foe attacks a pirate, who answers with one die if they have any."""

    seat: Seat
    foe: int

    def ask(self, play: Play) -> Prompt | None:
        if not _fighting(play) or self.seat not in play.world.standing or self.foe not in foes_standing(play):
            return None
        text = say("{foe} attacks {who}", foe=play.battle.foes[self.foe].name, who=who(self.seat))
        die, against = (COMBAT_DIE, ENEMY_DIE) if play.world.pool(self.seat) else (ENEMY_DIE, None)
        hint = None if against else say("With no die to answer, roll only the red one.")
        return Roll(
            key="defend",
            seat=self.seat,
            text=text,
            hint=hint,
            die=die,
            against=against,
            instead=tuple(powers.list_powers(play, self.seat)),
        )

    def also(self, play: Play) -> Sequence[Prompt]:
        return powers.list_asides(play, self.seat)

    def do(self, play: Play, *values: str) -> None:
        if len(values) == 2:
            exchange(play, self.seat, self.foe, *values)
        elif values and values[0].partition("/")[0] in powers.ORDERS:
            play.then(self)
            powers.use(play, values[0])
        elif values:
            play.battle.last = None
            play.tell("{who} has nothing to meet a {theirs}.", who=who(self.seat), theirs=values[0])
            wound(play, self.seat, self.foe, 0, UNARMED[values[0]])


class Aftermath(Step):
    """Its tap leaves time to correct the last throw."""

    def ask(self, play: Play) -> Prompt | None:
        if play.world.battle is None or _fighting(play):
            return None
        if not play.world.standing:
            return one_button("aftermath", say("The whole crew is down"), "Hold to end", hold=True)
        last = play.world.doubloons + 1 >= play.world.goal
        return one_button("aftermath", say("The ship is ours!"), "Hold to win" if last else "Take the gold", hold=last)

    def do(self, play: Play, *values: str) -> None:
        world = play.world
        if not values:
            play.then(Attack())
        elif not world.standing:
            play.finish(False, "The boarding party is lost, and the voyage with it.")
        else:
            for enemy in filter(None, [world.enemy(play.battle.chip)]):
                world.enemies.remove(enemy)
                world.taken += [enemy.card] * enemy.card.isdecimal()
            leave(play)
            win_doubloon(play)

    def skip(self, play: Play) -> None:
        leave(play)
