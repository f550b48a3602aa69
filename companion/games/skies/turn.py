"""Phase 1, one player's turn: an event, a roll and a flight."""

from msgspec import field
from msgspec.structs import replace

from companion.engine.prompts import DONE, Choose, Draw, Option, Prompt, Roll
from companion.engine.words import Line, say, who
from companion.games.skies.board import DEPOT, Dock, Place, Side, place_named
from companion.games.skies.cards import TOLD, TOLD_OPTIONS, Pick, Picks, Swap
from companion.games.skies.changes import BoardChanges, find_changes
from companion.games.skies.flight import Route, blown, routes
from companion.games.skies.navigation import UNREACHABLE, get_flight_cost, get_goal_ports, measure_distances
from companion.games.skies.play import Play, Step
from companion.games.skies.wording import route_option
from companion.games.skies.world import CAMPING

STAY, SUGGESTED = "stay", "suggested"


class DrawEvent(Step):
    def ask(self, play: Play) -> Prompt:
        return Draw(
            key="event",
            seat=play.seat,
            text=say("{who}, draw an event", who=who(play.seat)),
            deck="events",
            pile=tuple(play.world.events or play.world.discards),
            outcomes=TOLD_OPTIONS,
        )

    def do(self, play: Play, *values: str) -> None:
        world, (card,) = play.world, values
        world.turn.card, title = card, play.pack.event(card).title
        if card in TOLD:
            play.tell("{who}'s event: {title}.", who=who(play.seat), title=title)
        else:
            play.take_card(world.events, world.discards, card, "events")
            world.discards.append(card)
            play.reveal("{who} draws “{title}”.", who=who(play.seat), title=title)
        play.then(Obey(card))


class Obey(Step):
    """Gather the choices that a card leaves to its player, then carry it out."""

    card: str
    picks: Picks = field(default_factory=dict)

    def ask(self, play: Play) -> Prompt | None:
        pick = self._pick(play)
        if pick is None or len(pick.options) < 2:
            return None
        hint = say("Tap a lit square.") if pick.options[0].route else None
        return Choose(
            key=f"pick {pick.name}",
            seat=play.seat,
            text=say(pick.text, who=who(play.seat)),
            hint=hint,
            options=pick.options,
        )

    def do(self, play: Play, *values: str) -> None:
        pick, told = self._pick(play), len(play.events)
        if pick and pick.options:
            # A choice of one is not worth a tap.
            onward = Obey(self.card, {**self.picks, pick.name: values[0] if values else pick.options[0].id})
            play.then(onward)
            if values and onward.ask(play):
                play.tell(
                    "{who} makes a choice for “{title}”.", who=who(play.seat), title=play.pack.event(self.card).title
                )
            return
        if pick:
            play.tell("It has no effect this time.")
        else:
            self._apply_card(play)
        play.world.turn.notes = tuple(event.text for event in play.events[told:])
        if not in_a_turn(play):
            play.then(Moored())

    def _apply_card(self, play: Play) -> None:
        world = play.world
        old_board, old_positions = world.board, [ship.place for ship in world.ships]
        play.pack.event(self.card).happen(play, self.picks)
        changes = find_changes(old_board, world.board, old_positions, [ship.place for ship in world.ships])
        if changes != BoardChanges():
            world.turn.changes = changes

    def _pick(self, play: Play) -> Pick | None:
        return play.pack.event(self.card).next_pick(play, self.picks)


class Moored(Step):
    """A card has ended the turn; without this pause the next card would cover it before anyone had read it."""

    def ask(self, play: Play) -> Prompt:
        card = play.world.turn.card
        is_swap = card is not None and isinstance(play.pack.event(card), Swap)
        return Choose(
            key="moored",
            seat=play.seat,
            text=say("{who} is swapped into a dock" if is_swap else "{who} is carried into a dock", who=who(play.seat)),
            hint=say("Docking ends a turn, even by a card. Move the airships."),
            options=(DONE,),
        )

    def do(self, play: Play, *values: str) -> None:
        play.tell("{who}'s turn is over.", who=who(play.seat))


class RollToFly(Step):
    def ask(self, play: Play) -> Prompt:
        dice = play.world.turn.dice
        text = say("{who}, roll to fly" if dice == 1 else "{who}, roll twice", who=who(play.seat))
        return Roll(key="roll", seat=play.seat, text=text, die=play.pack.die, count=dice)

    def do(self, play: Play, *values: str) -> None:
        turn, roll = play.world.turn, max(map(int, values))
        points = max(1, roll + turn.bonus)
        if points == roll:
            play.tell("{who} rolls {roll}.", who=who(play.seat), roll=roll)
        else:
            play.tell("{who} rolls {roll}, which counts as {points}.", who=who(play.seat), roll=roll, points=points)
        play.then(Blow(points, turn.wind) if turn.wind else Fly(points))


def _make_suggestion(route: Route, has_cargo: bool) -> Option:
    """Return the primary option, which flies `route` as that route's own option does."""
    if not isinstance(end := route[-1], Dock):
        label = say("Towards the Depot" if has_cargo else "Towards treasure")
    else:
        label = say("Dock at the Depot") if end.port == DEPOT else say("Dock at {island}", island=end.port)
    return Option(SUGGESTED, label, route=tuple(map(str, route)), primary=True)


def _get_docking_warning(play: Play, destination: Place) -> Line | None:
    """Return a warning if `destination` is a dock where the active seat would neither take nor bank a treasure."""
    if not isinstance(destination, Dock):
        return None
    has_cargo, player = play.world.ships[play.seat].hold is not None, who(play.seat)
    if destination.port == DEPOT:
        return None if has_cargo else say("{who} has nothing to bank, and docking ends the turn.", who=player)
    if has_cargo:
        return say("{who} has a full hold and takes nothing, and docking ends the turn.", who=player)
    if not play.world.piles[destination.port]:
        return say("{island} has no treasure left, and docking ends the turn.", island=destination.port)
    return None


class Fly(Step):
    points: int

    def waits(self, play: Play) -> bool:
        return True

    def ask(self, play: Play) -> Choose:
        start, reach = play.world.place(play.seat), self._routes(play)
        if _get_docking_warning(play, start):
            # Flying out and back for nothing has the same result as staying.
            reach.pop(start, None)
        options = [
            replace(route_option(reach[position]), warning=_get_docking_warning(play, position))
            for position in sorted(reach, key=lambda position: self._rank(play, position))
        ]
        must_undock = isinstance(start, Dock) and play.world.ruling(CAMPING) == "forbidden"
        if must_undock and set(reach) - {start}:
            options = [option for option in options if option.id != str(start)]
        elif reach:
            warning = say("{who} does not move, and the turn ends.", who=who(play.seat))
            options.append(Option(STAY, say("Stay here"), "anchor", warning=warning))
        else:
            options.append(Option(STAY, say("Go on"), primary=True))
        if route := self._suggest_route(play, [reach[place_named(option.id)] for option in options if option.route]):
            options.append(_make_suggestion(route, has_cargo=play.world.ships[play.seat].hold is not None))
        return Choose(
            key="fly",
            seat=play.seat,
            text=say("{who}, fly up to {points}", who=who(play.seat), points=self.points),
            hint=say("Tap a lit square, then move your airship." if reach else "There is no way out this turn."),
            options=tuple(options),
        )

    def do(self, play: Play, *values: str) -> None:
        if values == (STAY,):
            play.tell("{who} stays put.", who=who(play.seat))
        elif values == (SUGGESTED,):
            route = next(option.route for option in self.ask(play).options if option.id == SUGGESTED)
            self.do(play, route[-1])
        else:
            play.fly(play.seat, self._routes(play)[place_named(values[0])])

    def _routes(self, play: Play) -> dict[Place, Route]:
        world = play.world
        return routes(world.board, world.docks_barred_to(play.seat), world.place(play.seat), self.points)

    def _suggest_route(self, play: Play, candidates: list[Route]) -> Route | None:
        """Return the route of `candidates` that ends nearest to a useful free dock, if that is better than staying."""
        world = play.world
        goal_ports = get_goal_ports(world.ships[play.seat].hold is not None, map(len, world.piles.values()))
        distances = measure_distances(world.board, goal_ports, world.docks_barred_to(play.seat))
        max_cost = min(UNREACHABLE, get_flight_cost(distances, world.place(play.seat), is_staying=True))
        closing = [route for route in candidates if get_flight_cost(distances, route[-1]) < max_cost]
        return min(closing, key=lambda route: (get_flight_cost(distances, route[-1]), len(route)), default=None)

    def _rank(self, play: Play, place: Place) -> tuple[int, str]:
        """Useful docks come first, for those who step through the choices with a button."""
        if not isinstance(place, Dock):
            return 2, str(place)
        return (place.port == DEPOT) != bool(play.world.ships[play.seat].hold), str(place)


class Blow(Step):
    """The wind leaves no choice, but the tap leaves time to correct a misread die before anything is drawn."""

    points: int
    wind: Side

    def ask(self, play: Play) -> Prompt:
        route = self._route(play)
        lit = (route_option(route),) if len(route) > 1 else ()
        return Choose(
            key="blow",
            seat=play.seat,
            text=say("{who} is blown {side}", who=who(play.seat), side=self.wind.value),
            hint=say("Move your airship along the route." if lit else "The way is blocked, so you stay."),
            options=(*lit, Option("go", say("Blow away" if lit else "Go on"), primary=True)),
        )

    def do(self, play: Play, *values: str) -> None:
        if len(route := self._route(play)) > 1:
            play.fly(play.seat, route)
        else:
            play.tell("{who} is pinned by the wind.", who=who(play.seat))

    def _route(self, play: Play) -> Route:
        world = play.world
        return blown(world.board, world.docks_barred_to(play.seat), world.place(play.seat), self.wind, self.points)


def in_a_turn(play: Play) -> bool:
    """Whether a player's turn is under way, as opposed to the set-up, the islands' phase or the end."""
    return isinstance(play.top, DrawEvent | Obey | Moored | RollToFly | Fly | Blow)
