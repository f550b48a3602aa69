"""Bots round the virtual table. They move pieces and throw dice, and press only where people would have to."""

from collections import Counter
from collections.abc import Callable, Generator, Iterator
from random import Random

from companion.engine.inputs import Reply
from companion.engine.prompts import Choose, Countdown, Option, Prompt, Roll
from companion.engine.simulate import bot_reply
from companion.engine.survey import options_of
from companion.engine.words import Seat
from ui.kiosk.screens.differences import BoardQuestion, DifferenceScreen, OfferScreen
from ui.kiosk.screens.game import GameScreen
from ui.virtual.pieces import Pieces
from ui.virtual.table import VirtualTable

THINKING, READING, GIVING_UP = 0.9, 2.8, 8.0
"""Seconds before an ordinary press, before one on a screen that wants reading, and before the camera is given up on."""


class Players:
    """`presses` counts what was not done on the table, by prompt; `slips` is how often a pawn is put down wrongly."""

    def __init__(self, game: GameScreen, table: VirtualTable, seed: str, slips: float = 0) -> None:
        self.game, self.table, self.random, self.slips = game, table, Random(seed), slips
        self.lookout = game.following.lookout if game.following else None
        self.pieces = self.lookout and Pieces(table, self.lookout.surveyor, game.sight, self.random)
        self.presses: Counter[str] = Counter()
        self.doing = "Bots sit down to play."
        self._acting: Iterator[None] = iter(())
        self._stopped_at = self._head

    def follow(self) -> None:
        """Do whatever is due; this is called often."""
        top = self.game.kiosk.top
        if (top is self.game or isinstance(top, BoardQuestion)) and next(self._acting, StopIteration) is StopIteration:
            self._acting = self._act()
        self._stopped_at = self._head

    def stand_by(self) -> None:
        """Make no choices, but move the pieces for someone who is playing by touch."""
        if self._head != self._stopped_at and not self.table.busy:
            self._acting = iter(())
            self._tidy()

    @property
    def _head(self) -> int:
        return self.game.table.session.journal.now.head

    def _act(self) -> Iterator[None]:
        yield from self._hands_off()
        yield from self._answer_the_board()
        head = self._head
        yield from self._wait(THINKING)
        if head == self._head and not self._tidy() and self.game.sight.asked:
            yield from self._play(bot_reply(self.game.table.session, self.random))

    def _tidy(self) -> bool:
        """Set about the next pieces that the screen wants moved, if there are any."""
        if not (self.pieces and self.lookout):
            return False
        sight = self.game.sight
        if carries := self.pieces.untidy(sight):
            self.doing = "The pieces are moved as the screen says."
            self.table.carry(self._colour(None), carries)
        elif flip := next(self.pieces.to_flip(sight, self.lookout.survey.naming), None):
            self.doing = "A tile is turned over, for the camera to name."
            self.table.flip(self._colour(None), *flip)
        return self.table.busy

    def _play(self, reply: Reply) -> Iterator[None]:
        session, lookout, head = self.game.table.session, self.lookout, self._head
        prompt = next(each.prompt for each in session.sight(reply.viewer).asked if each.number == reply.number)
        option = next(
            (
                each
                for each in getattr(prompt, "instead", ()) or options_of(self.game.sight)
                if (each.id,) == reply.values
            ),
            None,
        )
        who, colour = self._name(prompt.seat), self._colour(prompt.seat)
        if isinstance(prompt, Roll) and not reply.values:
            yield from self._throw(prompt, reply.number)
            return
        if lookout and self.pieces:
            pawn, naming = lookout.surveyor.mover(self.game.sight), lookout.survey.naming
            if pawn and option and (way := self._way(pawn, option)):
                if self.random.random() < self.slips:
                    yield from self._slip(pawn, prompt.seat)
                self.doing = f"{who} moves a piece, and touches nothing else."
                self.table.carry(colour, [self.pieces.along(pawn, way)])
            if self.table.busy or lookout.survey.done or naming:
                yield from self._hands_off()
                yield from self._wait(GIVING_UP, lambda: self._head != head or bool(lookout.offer))
                yield from self._answer_the_board()
                self.presses["unseen move"] += self._head == head
        if isinstance(prompt, Countdown):
            self.doing = "The players talk." if prompt.done else "The players listen, and wait."
            yield from self._wait(READING if prompt.done else prompt.seconds + 1, lambda: self._head != head)
        if self._head == head:
            self._press(prompt, option, reply)

    def _way(self, pawn: str, option: Option) -> list[tuple[float, float]]:
        """Where the pawn goes for an option, unless that is back to where it stands."""
        assert self.lookout
        way = self.lookout.surveyor.route(self.game.sight, option)
        return way[1:] if way and way[0] != way[-1] else []

    def _press(self, prompt: Prompt, option: Option | None, reply: Reply) -> None:
        who = self._name(prompt.seat)
        if isinstance(prompt, Choose) and prompt.secret:
            self.doing = f"{who} has had the screen in secret. Try Peek."
        elif option:
            self.doing = f"{who} presses “{self.game.sight.spell(option.label)}”."
        press_name = f"{prompt.key}: {option.id}" if option and (option.primary or option.warning) else prompt.key
        self.presses[press_name] += 2 if option and option.warning else 1
        self.game.table.submit(reply)

    def _throw(self, roll: Roll, number: int) -> Iterator[None]:
        head, table = self._head, self.game.table
        pips = [self.random.randint(1, 6) for _ in roll.dice]
        self.doing = f"{self._name(roll.seat)} throws {'the dice' if pips[1:] else 'the die'}."
        colours = [die.colour if roll.against else "" for die in roll.dice]
        self.table.throw(self._colour(roll.seat), list(zip(colours, pips, strict=True)))
        yield from self._hands_off()
        yield from self._wait(GIVING_UP / 2, lambda: self._head != head)
        if self._head == head:
            self.doing = "The camera was not sure of a die, so its face is tapped."
            self.presses["unsure die"] += 1
            table.submit(Reply(number, tuple(die.faces[n - 1] for die, n in zip(roll.dice, pips, strict=True))))

    def _slip(self, pawn: str, seat: Seat | None) -> Iterator[None]:
        assert self.lookout
        assert self.pieces
        lookout, cells = self.lookout, self.lookout.surveyor.cells
        routes = [lookout.surveyor.route(self.game.sight, option) for option in options_of(self.game.sight)]
        lit = {cells.at(spot) for route in routes for spot in route}
        wrong = [cell for cell in cells.centres if cell not in lit and not self.pieces.is_crowded(cell)]
        if wrong:
            self.doing = f"{self._name(seat)} makes a move that is not allowed."
            self.table.carry(self._colour(seat), [self.pieces.along(pawn, [cells.centres[self.random.choice(wrong)]])])
            yield from self._hands_off()
            yield from self._wait(GIVING_UP, lambda: bool(lookout.differences))
            yield from self._answer_the_board()

    def _answer_the_board(self) -> Iterator[None]:
        yield
        screen = self.game.kiosk.top
        if isinstance(screen, OfferScreen | DifferenceScreen):
            offered = isinstance(screen, OfferScreen)
            self.doing = "A secret waits for a press." if offered else "The kiosk has noticed."
            yield from self._wait(READING if offered else 2 * READING, lambda: not screen.stands)
            if screen.stands:
                self.presses["secret" if offered else "difference"] += 1
                screen.lookout.take() if offered else screen.decline()

    def _hands_off(self) -> Iterator[None]:
        while self.table.busy:
            yield

    def _wait(self, seconds: float, until: Callable[[], bool] = lambda: False) -> Generator[None]:
        clock = self.game.kiosk.clock
        end = clock() + seconds
        while clock() < end and not until():
            yield

    def _colour(self, seat: Seat | None) -> int:
        players = self.game.sight.players
        return (self.random.choice(players) if seat is None else players[seat]).colour

    def _name(self, seat: Seat | None) -> str:
        return "Someone" if seat is None else str(self.game.sight.players[seat])
