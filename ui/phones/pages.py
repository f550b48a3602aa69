"""A seat's page. It is made from the shared screen's sight; of the seat's own it takes only the prompts' numbers."""

from msgspec.structs import replace

from companion.engine.events import NewRound
from companion.engine.inputs import By, Reply
from companion.engine.prompts import Choose, Count, Countdown, Option, Prompt, Roll
from companion.engine.rules import Card
from companion.engine.sight import Asked
from companion.engine.table import Table
from companion.engine.words import Player, Seat, say
from companion.errors import Refused, Stale
from ui.icons import glyph
from ui.kiosk.box import Box
from ui.kiosk.look import SEAT_COLOURS, SEAT_SHAPES
from ui.kiosk.widgets.marks import ARROWS, COMPASS, HEADINGS
from ui.phones import messages, pictures
from ui.phones.content import content_for
from ui.phones.messages import Choice, Counter, Face, Label, Mark, Page, Pick, Secrets
from ui.scenes import scene_for

ROLL, DONE = "roll for me", "done"
NEWS = 3
INTERRUPT = "Now is the time to react."
PAUSED = "The kiosk is busy for a moment."
COUNTDOWN_PAUSED = "The countdown is paused. Start it on the kiosk."


def badge(player: Player) -> Mark:
    return Mark(glyph(SEAT_SHAPES[player.colour]), SEAT_COLOURS[player.colour])


def get_options(prompt: Prompt) -> tuple[Option, ...]:
    """What a phone offers for any kind of prompt. Real dice are read or tapped in at the kiosk, for all to see."""
    match prompt:
        case Choose():
            return prompt.options
        case Roll():
            return (*prompt.instead, Option(ROLL, say("Roll for me"), primary=True))
        case Countdown() if prompt.done:
            return (Option(DONE, prompt.done, primary=True),)
    return ()


def _is_secret(prompt: Prompt) -> bool:
    return isinstance(prompt, Choose) and prompt.secret


def _set_target(choice: Choice, box: Box, is_round: bool) -> Choice:
    """Return `choice` with its target at `box`, which is in the units of the board's image."""
    x, y, width, height = (round(value / pictures.BOARD.w, 4) for value in (*box.centre, box.w, box.h))
    return replace(choice, at=(x, y), size=(width, height), is_round=is_round)


class Pages:
    """`north` is how far the kiosk's board is turned, and the game is `paused` while the table is busy at the kiosk."""

    def __init__(self, table: Table) -> None:
        self.table, self.content = table, content_for(table.session.game)
        self.north, self.paused = 0, False

    def page(self, seat: Seat) -> Page:
        sight, content = self.table.sight, self.content
        numbers = [asked.number for asked in self.table.session.sight(seat).asked]
        mine = [
            Asked(number, asked.prompt)
            for number, asked in zip(numbers, sight.asked, strict=True)
            if asked.prompt.seat == seat and not self.paused
        ]
        called = next((asked for asked in mine if not asked.prompt.aside), None)
        asides = [choice for asked in mine if asked.prompt.aside for choice in self._choices(asked)]
        secret = called is not None and _is_secret(called.prompt)
        card, outcome = self._face(sight.view.card) if sight.view.card else None, sight.view.outcome
        news = [sight.spell(event.text) for event in sight.news if not isinstance(event, NewRound)]
        journal = self.table.session.journal
        page = Page(
            Label(str(sight.players[seat]), badge(sight.players[seat])),
            self._sentence(seat, called),
            tuple(Label(text, self._mark(icon)) for icon, text in content.facts(sight, seat)),
            card,
            tuple(map(self._face, content.cards(sight, seat))),
            tuple(map(self._standing, range(len(sight.players)))),
            tuple(line for line in news[-NEWS:] if not card or line not in card.notes),
            called.number if called else 0,
            self._countdown(),
            peek=Label(f"Hold to see your {content.secrets}", self._mark("eye"), dim=not secret)
            if content.secrets
            else None,
            reacts="" if outcome else content.reacts,
            aside=next(iter(asides), None),
            over=outcome is not None,
            won=outcome is not None and seat in outcome.winners,
            status=content.get_status(sight),
            has_timed_out=journal.move(journal.now.head).by is By.CLOCK,
        )
        return self._asking(page, called) if called and not secret else page

    def secrets(self, seat: Seat) -> Secrets:
        sight = self.table.glance(seat)
        cards = tuple(map(self._face, sight.view.hand))
        asked = next((each for each in sight.awaited if each.prompt.seat == seat and _is_secret(each.prompt)), None)
        if asked is None or self.paused:
            return Secrets(cards, "Let go to hide" if cards else "You hold no secrets yet.")
        assert isinstance(asked.prompt, Choose)
        choices = [
            replace(choice, cards=self.content.played(option))
            for choice, option in zip(self._choices(asked), asked.prompt.options, strict=True)
        ]
        if len(choices) == 1:
            return Secrets(cards, "Let go to hide", seen=choices[0].pick)
        return Secrets(cards, "Slide to your choice and let go", tuple(choices), asked.prompt.in_order)

    def reply(self, seat: Seat, pick: Pick) -> Reply:
        """What a pick means. The prompts that anyone may answer stay on the kiosk, where all can see who does."""
        prompt = next(
            (each.prompt for each in self.table.session.sight(seat).asked if each.number == pick.number), None
        )
        if prompt is None:
            raise Stale
        if prompt.seat != seat:
            raise Refused("That is not for you to answer.")
        if self.paused:
            raise Refused(PAUSED)
        if isinstance(prompt, Roll) and pick.value == ROLL and (rest := self.table.dice.roll_the_rest()):
            return replace(rest, number=pick.number, viewer=seat)
        ends_it = isinstance(prompt, Countdown) and pick.value == DONE
        if not (ends_it or isinstance(prompt, Count) or any(pick.value == each.id for each in get_options(prompt))):
            raise Refused("That is not one of the choices.")
        return Reply(pick.number, () if ends_it else (pick.value,), viewer=seat)

    def _standing(self, seat: Seat) -> Label:
        """Those who are out are dim, until the end, when all but the winners are."""
        sight, player = self.table.sight, self.table.sight.players[seat]
        dim = seat not in outcome.winners if (outcome := sight.view.outcome) else seat in sight.view.eliminated
        return Label(str(player), badge(player), self.content.standing(sight, seat), dim)

    def _sentence(self, seat: Seat, called: Asked | None) -> Label:
        sight = self.table.sight
        if outcome := sight.view.outcome:
            return Label(
                sight.spell(outcome.text), self._mark("trophy" if seat in outcome.winners else "flag-checkered")
            )
        if self.paused or not sight.awaited:
            return Label("Paused", self._mark("pause"), PAUSED)
        prompt = (called or sight.awaited[0]).prompt
        mark = None if prompt.seat is None else badge(sight.players[prompt.seat])
        if isinstance(prompt, Countdown) and not all(timer.running for timer in self.table.timers.values()):
            return Label(sight.spell(prompt.text), mark, COUNTDOWN_PAUSED)
        if isinstance(prompt, Countdown) and not prompt.done and sight.asides:
            # Its hint is about the kiosk's own ways of interrupting.
            return Label(sight.spell(prompt.text), mark, INTERRUPT if seat in sight.asides else "")
        if prompt.hint and (called or (isinstance(prompt, Countdown) and prompt.seat is None)):
            return Label(sight.spell(prompt.text), mark, sight.spell(prompt.hint))
        at_the_kiosk = prompt.seat is None and not isinstance(prompt, Countdown)
        return Label(sight.spell(prompt.text), mark, "On the kiosk." if at_the_kiosk else "")

    def _countdown(self) -> messages.Countdown | None:
        timer = next(iter(self.table.timers.values()), None)
        return messages.Countdown(timer.seconds, round(timer.left, 1), timer.running, timer.repeats) if timer else None

    def _asking(self, page: Page, asked: Asked) -> Page:
        """Add a prompt's choices, on the board where the kiosk has them there."""
        if isinstance(asked.prompt, Count):
            return replace(page, counter=Counter(asked.number, asked.prompt.most))
        # A scene of its own has no pieces on their way from anywhere.
        scene, choices = scene_for(self.table.session.game), self._choices(asked)
        lit = [
            option
            for option, choice in zip(get_options(asked.prompt), choices, strict=True)
            if not choice.face and (scene.lights(option) or scene.echoes(option))
        ]
        if scene.seats_on_board or not lit:
            return replace(page, choices=choices)
        picture, targets = pictures.board(scene, self.table.sight, lit, self.north)
        round_targets = self.content.get_round_targets(scene, lit)
        targets |= round_targets
        only_there = {option.id for option in lit if scene.lights(option)} & set(targets)
        on_board = [
            _set_target(choice, box, choice.pick.value in round_targets)
            for choice in choices
            if (box := targets.get(choice.pick.value))
        ]
        buttons = [choice for choice in choices if choice.pick.value not in only_there]
        sentence = replace(page.sentence, note=page.sentence.note or "".join(page.news[-1:]))
        return replace(page, sentence=sentence, board=picture, choices=(*buttons, *on_board))

    def _choices(self, asked: Asked) -> tuple[Choice, ...]:
        return tuple(self._create_choice(asked.number, option) for option in get_options(asked.prompt))

    def _create_choice(self, prompt_number: int, option: Option) -> Choice:
        sight = self.table.sight
        card = self.content.get_option_card(sight, option)
        return Choice(
            Pick(prompt_number, option.id),
            Label(sight.spell(option.label), self._mark(option.icon)),
            option.primary,
            option.hold,
            warning=sight.spell(option.warning) if option.warning else "",
            face=self._face(card) if card else None,
        )

    def _face(self, card: Card) -> Face:
        notes = tuple(filter(None, map(self.table.sight.spell, card.notes)))
        return Face(Label(card.title, self._mark(card.icon)), card.text, notes, card.value, card.house)

    def _mark(self, icon: str) -> Mark | None:
        kind, _, which = icon.partition(":")
        if kind == "seat":
            return badge(self.table.sight.players[int(which)])
        if kind == "side":
            return Mark(glyph(ARROWS[(COMPASS.index(which) + self.north) % 4]))
        if kind == "heading":
            return Mark(glyph(ARROWS[0]), turn=60 * HEADINGS.index(which) + 180 * (self.north >= 2))
        return Mark(glyph(icon)) if icon and not which else None
