"""A round at sea: its order of steps, the Captain's wind and course, and the Midshipman's flags."""

from msgspec.structs import replace

from companion.engine.prompts import Choose, Option, Prompt, Roll
from companion.engine.words import Line, say, who
from companion.games.tortuga.enemy import EnemysTurn
from companion.games.tortuga.gunnery import Fire, in_sight
from companion.games.tortuga.mat import HEADINGS, Hex, course, wind_bonus
from companion.games.tortuga.orders import Order, list_boarding_options, make_boarding_option, mark_first_primary
from companion.games.tortuga.pack import FLAG_DIE, WIND_DIE
from companion.games.tortuga.play import BACK_OUT, Play, Step
from companion.games.tortuga.repairs import Repair
from companion.games.tortuga.world import Enemy, Role, World

SPEED = 5
SHORT = "short move"


class NextRound(Step):
    """Lies at the bottom of the stack until the game is over."""

    def do(self, play: Play, *values: str) -> None:
        play.world.round += 1
        play.new_round("Sea round {number}", number=play.world.round)
        play.then(RollWind(), Sail(), Spot(), Fire(), Repair(), EnemysTurn(), self)


class RollWind(Step):
    """With several dice the Captain picks one of the `faces`."""

    faces: list[str] = []

    def ask(self, play: Play) -> Prompt | None:
        seat = play.world.seat_of(Role.CAPTAIN)
        if self.faces:
            options = tuple(Option(face, say("Towards {face}", face=face), f"heading:{face}") for face in self.faces)
            return Choose(key="which wind", seat=seat, text=say("{who}, pick the wind", who=who(seat)), options=options)
        text = say("{who}, roll the wind", who=who(seat))
        return (
            None
            if play.world.wind
            else Roll(key="wind", seat=seat, text=text, die=WIND_DIE, count=play.world.dice(Role.CAPTAIN))
        )

    def do(self, play: Play, *values: str) -> None:
        if len(faces := list(dict.fromkeys(values))) > 1:
            play.tell("The wind dice show {faces}.", faces=", ".join(faces))
            play.then(RollWind(faces))
        elif faces:
            play.world.wind = faces[0]
            play.tell("The wind blows towards {wind}.", wind=faces[0])

    def skip(self, play: Play) -> None:
        play.world.wind = HEADINGS[0]


def speed(world: World, heading: str) -> int:
    return max(0, SPEED + wind_bonus(world.wind, heading) - world.fouled)


def courses(world: World) -> dict[str, list[Hex]]:
    return {heading: course(world.at, heading, speed(world, heading), world.occupied) for heading in HEADINGS}


def _move(world: World, heading: str, places: list[Hex], icon: str = "") -> Option:
    label = say("{n} {heading}, to {place}", n=len(places), heading=heading, place=str(places[-1]))
    return Option(f"{heading}/{len(places)}", label, icon or f"heading:{heading}", tuple(map(str, (world.at, *places))))


def approaches(world: World) -> dict[int, tuple[str, int]]:
    """For each ship that we can lie alongside this round, the shortest move there."""
    moves = [(0, "stay", world.at)]
    moves += [(n, heading, place) for heading, places in courses(world).items() for n, place in enumerate(places, 1)]
    near = {
        enemy.chip: min((move for move in moves if move[2].distance(enemy.at) == 1), default=None)
        for enemy in world.enemies
    }
    return {chip: (move[1], move[0]) for chip, move in near.items() if move}


def _find_closing_move(world: World, ways: dict[str, list[Hex]]) -> Option | None:
    """Return the move along `ways` that ends nearest to an enemy, or None if no move gets nearer to one."""

    def measure_gap(position: Hex) -> int:
        return min((position.distance(enemy.at) for enemy in world.enemies), default=0)

    moves = [(heading, places[:n]) for heading, places in ways.items() for n in range(1, len(places) + 1)]
    closing = [move for move in moves if measure_gap(move[1][-1]) < measure_gap(world.at)]
    best = min(closing, key=lambda move: (measure_gap(move[1][-1]), -len(move[1])), default=None)
    return replace(_move(world, *best), primary=True) if best else None


class Sail(Step):
    """Every move is on the mat; for buttons, stopping short asks for a `heading` first."""

    heading: str | None = None

    def waits(self, play: Play) -> bool:
        return True

    def ask(self, play: Play) -> Prompt | None:
        world, seat = play.world, play.world.seat_of(Role.CAPTAIN)
        ways = {heading: places for heading, places in courses(world).items() if places}
        if self.heading in ways:
            places = ways[self.heading]
            options = [_move(world, self.heading, places[:n]) for n in range(1, len(places) + 1)]
            return Choose(
                key="how far",
                seat=seat,
                text=say("How far {heading}?", heading=self.heading),
                options=(*options, BACK_OUT),
            )
        if self.heading == "":
            options = [Option(f"short/{heading}", Line(heading), f"heading:{heading}") for heading in ways]
            return Choose(key="which way", seat=seat, text=say("Stop short: which way?"), options=(*options, BACK_OUT))
        full = [_move(world, heading, places) for heading, places in ways.items()]
        on_the_mat = [
            _move(world, heading, places[:n], SHORT) for heading, places in ways.items() for n in range(1, len(places))
        ]
        options = mark_first_primary([make_boarding_option(chip) for chip in approaches(world)])
        if not options and (closing := _find_closing_move(world, ways)):
            options.append(closing)
        primary_ids = {option.id for option in options}
        options += [option for option in (*full, *on_the_mat) if option.id not in primary_ids]
        if ways:
            options.append(Option("short/", say("Stop short"), "ruler"))
        # Alongside a ship, staying is how the crew fires before it boards.
        stay_warning = say("The ship does not move this round.") if ways and not list_boarding_options(world) else None
        options.append(Option("stay", say("Stay here"), "anchor", warning=stay_warning))
        hits = say("Hits on us: {hull} hull, {sails} sails. Speeds allow for it.", hull=world.holed, sails=world.fouled)
        return Choose(
            key="sail",
            seat=seat,
            text=say("{who}, set a course", who=who(seat)),
            hint=hits if world.fouled or world.holed else None,
            options=tuple(options),
        )

    def do(self, play: Play, *values: str) -> None:
        world, (order, _, which) = play.world, values[0].partition("/")
        if order in ("short", BACK_OUT.id):
            play.tell("The Captain studies the chart.")
            play.then(Sail(which if order == "short" else None))
            return
        world.enemy_reports.clear()
        if order == "board":
            play.then(Spot(), Order(int(which)))
            heading, length = approaches(world)[int(which)]
            order, which = heading, str(length)
        places = courses(world)[order][: int(which)] if order != "stay" else []
        world.wake, world.at, world.fouled, world.holed = (world.at, *places), [world.at, *places][-1], 0, 0
        if places:
            play.tell("We sail {count} {heading}, to {place}.", count=len(places), heading=order, place=str(world.at))
        else:
            play.tell("We heave to.")


class Spot(Step):
    faces: list[str] = []

    def ask(self, play: Play) -> Prompt | None:
        enemy, seat = self._stranger(play), play.world.seat_of(Role.MIDSHIPMAN)
        if enemy is None:
            return None
        if self.faces:
            options = tuple(Option(face, Line(face), FLAG_DIE.icons[face]) for face in self.faces)
            return Choose(
                key="which flag", seat=seat, text=say("Pick ship {chip}'s flag", chip=enemy.chip), options=options
            )
        text = say("{who}, spot ship {chip}", who=who(seat), chip=enemy.chip)
        return Roll(key="flag", seat=seat, text=text, die=FLAG_DIE, count=play.world.dice(Role.MIDSHIPMAN))

    def do(self, play: Play, *values: str) -> None:
        if len(faces := list(dict.fromkeys(values))) > 1:
            play.tell("The flag dice show {faces}.", faces=", ".join(faces))
            play.then(Spot(faces))
        elif faces and (enemy := self._stranger(play)):
            enemy.flag = faces[0]
            flags = {
                "Spain": "Ship {chip} is Spanish.",
                "England": "Ship {chip} is English.",
                "Pirate": "Ship {chip} flies the Jolly Roger.",
            }
            play.tell(flags[enemy.flag], chip=enemy.chip)
            play.then(Spot())

    def _stranger(self, play: Play) -> Enemy | None:
        return next((enemy for enemy in in_sight(play.world) if not enemy.flag), None)
