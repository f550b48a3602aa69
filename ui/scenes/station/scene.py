"""The waiting room: the ring of seats, and on the table whatever is being settled."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import TYPE_CHECKING, Any, cast

from companion.engine.prompts import Choose, Option
from companion.engine.sight import Sight
from companion.engine.words import say, who
from companion.games.station.contests import BEATS, ICONS, SETS
from companion.games.station.view import StationView
from ui.kiosk.box import Box
from ui.kiosk.canvas import Canvas, fit
from ui.kiosk.controls import Target
from ui.kiosk.look import Palette, colour
from ui.kiosk.widgets.cards import BRASS, paper
from ui.kiosk.widgets.marks import badge
from ui.scenes.plain import Scene
from ui.scenes.station import art, parties, ring
from ui.scenes.station.story import Story
from ui.scenes.station.timetable import draw_timetable

if TYPE_CHECKING:
    from ui.kiosk.screens.setup import SetupScreen

MARK_LABELS = {"blood": "Blood", "star": "Props", "X": "X: protection"}
MIN_RULING_PX = 14


class StationScene(Scene):
    palette = Palette(
        night="#091214", dusk="#16292c", panel="#1a3033", button="#29474a", soft="#bfd2cf", faint="#40625f"
    )
    layout_name = "Parties"
    seats_on_board = True

    def __init__(self) -> None:
        super().__init__()
        self.story = Story()

    def lights(self, option: Option) -> bool:
        return option.icon.startswith("seat:")

    def draw_board(
        self, canvas: Canvas, box: Box, sight: Sight, lit: Sequence[Option], choose: Callable[[Option], object]
    ) -> None:
        view = cast(StationView, sight.view)
        if view.outcome:
            self.story.draw(canvas, box, sight, view)
            return
        canvas.stamp(box, "station table", art.table)
        self._table(canvas, Box.around(box.centre, box.w * 0.44, box.h * 0.42), sight, view, inviting=not lit)
        self.seat_boxes = ring.seat_boxes(box, len(view.seats), canvas.north)
        options, awaited = {option.icon: option for option in lit}, {asked.prompt.seat for asked in sight.awaited}
        for seat, place in self.seat_boxes.items():
            option = options.get(f"seat:{seat}")
            ring.draw_seat(canvas, place, view, seat, sight.players[seat], option is not None, seat in awaited)
            if option and canvas.offer(Target(option.icon, place, partial(choose, option), prompt=True)) is not None:
                canvas.panel(place, colour("#ffffff", 0.2), radius=12)

    def draw_notes(self, canvas: Canvas, box: Box, sight: Sight) -> bool:
        view = cast(StationView, sight.view)
        if view.stages and box.h > 20 + 22 * len(view.stages):
            draw_timetable(canvas, box, sight, view)
        return True

    def draw_secrets(self, canvas: Canvas, box: Box, sight: Sight) -> None:
        """Three cards in one ink for everyone: no colour or length gives a party away."""
        view, ink, roomy = cast(StationView, sight.view), canvas.palette.sepia, box.h > 200
        prompts = [asked.prompt for asked in sight.awaited]
        options = next(
            (each.options for each in prompts if isinstance(each, Choose) and each.secret and each.options), ()
        )
        if view.duellists and options:
            if len(options) == 1:
                note_box, box = box.cut_bottom(34, 4)
                note = say("You have only {card} left. Let go, then tap Done to play it.", card=options[0].id)
                canvas.text(note_box, sight.spell(note), 22, canvas.palette.gold, "bold", "centre")
            self._duel_so_far(canvas, box, sight, view)
            return
        for cell, card in zip(box.grid(3, gap=10), sight.view.hand, strict=True):
            paper(canvas, cell)
            picture, words = cell.inset(14, 10).cut_top(76 if roomy else 0)
            if roomy:
                canvas.icon(picture.centre, card.icon, 60, BRASS)
            title, words = words.cut_top(40, 4)
            canvas.text(title, card.title, 24, ink, "title", "centre")
            canvas.text(words, card.text or " ".join(map(sight.spell, card.notes)), 18, ink, align="centre")

    def draw_cover(self, canvas: Canvas, box: Box) -> None:
        canvas.stamp(box, "station cover", art.cover)

    def draw_layout(self, canvas: Canvas, box: Box, setup: "SetupScreen") -> None:
        parties.draw_rows(canvas, box, setup)

    def sound_layout(self, layout: Any, players: int) -> Any:
        return layout if parties.row_of(layout, players) else None

    def _table(self, canvas: Canvas, box: Box, sight: Sight, view: StationView, inviting: bool) -> None:
        palette, alive = canvas.palette, sum(not seat.fate for seat in view.seats)
        heading, box = box.cut_top(24, 2)
        canvas.text(
            heading,
            f"Round {view.round} · {alive} left" if view.round else f"{alive} travellers",
            17,
            palette.gold,
            "title",
            "centre",
        )
        if view.queued_seats:
            foot, box = box.cut_bottom(22, 2)
            foot = foot.inset(18, 0)
            canvas.panel(foot, palette.paper, radius=6)
            text = sight.spell(say("{who} is next", who=who(view.queued_seats[0])))
            canvas.text(foot, text, 17, palette.night, "bold", "centre")
        elif view.marks:
            foot, box = box.cut_bottom(20, 2)
            text = " · ".join(MARK_LABELS.get(mark, mark) for mark in view.marks)
            canvas.text(foot, text, 16, art.BLOOD if "blood" in view.marks else palette.soft, align="centre")
        if view.duellists:
            picture, box = box.cut_top(76, 4)
            self._duel(canvas, picture, sight, view)
        elif view.blanks is not None:
            picture, box = box.cut_top(60 if view.rulings else box.h, 4)
            for place, cell in enumerate(
                Box.around(picture.centre, 33 * (view.blanks + 1), 40).grid(view.blanks + 1, gap=0)
            ):
                art.cube(canvas, cell.centre, 32, "#2b3238" if place else "#d8382b")
        speech = sight.awaited[0].prompt.speech if sight.awaited and sight.awaited[0].prompt.seat is None else None
        if speech:
            canvas.text(
                box, sight.spell(speech), 40 if len(speech.template) < 20 else 22, style="title", align="centre"
            )
        elif view.eligibility_lines:
            self._draw_eligible_characters(canvas, box.inset(-8, 0), sight, view)
        elif view.rulings:
            self._rulings(canvas, box.inset(-8, 0), [sight.spell(line) for line in view.rulings])
        elif sight.asides and inviting and not view.is_claim_open:
            canvas.text(box, "Tap your seat to use an ability.", 16, palette.soft, align="centre")
        elif not view.duellists and view.blanks is None:
            canvas.icon(box.centre, "train", 84, colour(art.LAMP, 0.25))

    def _draw_eligible_characters(self, canvas: Canvas, box: Box, sight: Sight, view: StationView) -> None:
        """Draw who can act, under the latest ruling if there is room for both."""
        text = "\n".join(map(sight.spell, view.eligibility_lines))
        list_height = fit(text, "plain", 16, box.w, box.h).height
        ruling = sight.spell(view.rulings[-1]) if view.rulings else ""
        fitted = fit(ruling, "bold", 17, box.w, max(1, box.h - list_height - 4))
        ruling_height = fitted.height if ruling and fitted.text == ruling and fitted.size >= MIN_RULING_PX else 0
        ruling_box, list_box = Box.around(box.centre, box.w, ruling_height + list_height + 4).cut_top(ruling_height, 4)
        if ruling_height:
            canvas.text(ruling_box, ruling, fitted.size, style="bold", align="centre")
        canvas.text(list_box, text, 16, canvas.palette.gold, align="centre")

    def _rulings(self, canvas: Canvas, box: Box, lines: list[str]) -> None:
        """The latest stands out from those that led to it."""
        earlier, latest = "\n".join(lines[:-1]), lines[-1]
        now = min(fit(latest, "bold", 19, box.w, box.h).height, box.h * (0.55 if earlier else 1))
        before = fit(earlier, "plain", 14, box.w, box.h - now - 4).height if earlier else 0
        above, below = Box.around(box.centre, box.w, before + now + 4).cut_top(before, 4)
        if earlier:
            canvas.text(above, earlier, 14, canvas.palette.soft, align="centre")
        canvas.text(below, latest, 19, style="bold", align="centre")

    def _duel_so_far(self, canvas: Canvas, box: Box, sight: Sight, view: StationView) -> None:
        """A duellist needs the cards already played, which the private screen hides, and not their own secrets."""
        rule, box = box.cut_bottom(34, 4)
        beats = ", ".join(f"{card} beats {beaten}" for card, beaten in BEATS.items())
        canvas.text(rule, f"{beats.capitalize()}. Each has two of each.", 18, align="centre")
        self._duel(canvas, Box.around(box.centre, 520, min(box.h, 164)), sight, view)

    def _duel(self, canvas: Canvas, box: Box, sight: Sight, view: StationView) -> None:
        for side, (row, seat) in enumerate(zip(box.grid(1, 2, 4), view.duellists, strict=True)):
            first, *cells = row.grid(SETS + 1, gap=3)
            badge(canvas, first.centre, first.w * 0.8, sight.players[seat])
            for number, cell in enumerate(cells):
                cards = view.sets[number] if number < len(view.sets) else None
                won = cards is not None and BEATS[cards[side]] == cards[1 - side]
                canvas.panel(cell, canvas.palette.gold if won else colour("#000000", 0.35), radius=5)
                if cards:
                    canvas.icon(cell.centre, ICONS[cards[side]], cell.w * 0.7, canvas.palette.sepia if won else "")
