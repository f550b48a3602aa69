"""At a round's start each poisoned player draws a poison card."""

from msgspec.structs import replace

from companion.engine.prompts import CARDBOARD, Draw, Option, Prompt
from companion.engine.words import Line, Seat, say, who
from companion.games.station.deaths import Fall, Fate, doom, resolve_defences
from companion.games.station.play import Play, Step
from companion.games.station.windows import Window

HARMLESS, FATAL = Option("lives", say("Harmless"), "heart"), Option("dies", say("Fatal"), "skull")


class DrawPoison(Step):
    """Clockwise from the DM, from the cards that are `left`; all four come back when none is."""

    seats: list[Seat]
    left: list[str] = []

    def ask(self, play: Play) -> Prompt | None:
        if (seat := self._next(play)) is None:
            return None
        text = say("{who}, draw for poison", who=who(seat))
        # A fatal card turns a dealt Doctor over before the elimination is confirmed.
        warning = None if play.world.cardboard else say("Did {who} draw the fatal card?", who=who(seat))
        return Draw(
            key="poison",
            seat=seat,
            text=text,
            deck="poison",
            pile=self._pile(play),
            outcomes=(HARMLESS, replace(FATAL, warning=warning)),
            button=say("Draw"),
        )

    def do(self, play: Play, *values: str) -> None:
        if (seat := self._next(play)) is None:
            return
        (card,) = values
        poison = play.pack.poisons[int(card)] if card.isdecimal() else None
        fatal = poison.fatal if poison else card == "dies"
        if poison:
            template = "{who} draws “{title}”, which is fatal." if fatal else "{who} draws “{title}”, and lives."
            play.reveal(template, who=who(seat), title=poison.title)
        else:
            template = "{who} draws the fatal poison card." if fatal else "{who} draws a harmless card, and lives."
            play.reveal(template, who=who(seat))
        play.world.last_poison_round = play.world.round
        play.keep_on_screen()
        if fatal:
            doom(play, seat, Fate.POISON)
            resolve_defences(play)
        play.then(
            DrawPoison(self.seats[self.seats.index(seat) + 1 :], [each for each in self._pile(play) if each != card])
        )

    def _next(self, play: Play) -> Seat | None:
        return next((seat for seat in self.seats if play.world[seat].poisoned), None)

    def _pile(self, play: Play) -> tuple[str, ...]:
        return tuple(self.left or map(str, range(len(play.pack.poisons))))


class AntidoteWindow(Window):
    """The kiosk cannot see a cardboard Doctor, so it leaves time to turn one over."""

    moment = "antidote"

    def seats(self, play: Play) -> list[Seat]:
        doomed = play.nearest(Fall).seats(play)
        return [seat for seat in doomed if any(power.character == CARDBOARD for power in play.world[seat].powers)]

    def question(self, play: Play) -> Line:
        return say("Is any of them the Doctor?")

    def do(self, play: Play, *values: str) -> None:
        super().do(play, *values)
        resolve_defences(play)
